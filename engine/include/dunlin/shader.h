/* Custom fragment shaders: the asset kind "shader". A file, such as wave.glsl, defines one
 * function:
 *
 *     uniform float height;
 *     vec4 shade(vec2 uv) { return dn_sample(uv + vec2(0.0, height * sin(uv.x * 9.0))); }
 *
 * Only the gl back end runs shaders. The others draw without them, and say so once. */
#ifndef DUNLIN_SHADER_H
#define DUNLIN_SHADER_H

#include "dunlin/resource.h"

DN_BEGIN_API

enum {
    DN_UNIFORM_LIMIT = 8,
    DN_MATERIAL_TEXTURE_LIMIT = 4
};

/* Up to four numbers of a uniform. A matrix or an array takes several, under one name. */
typedef struct dn_uniform {
    dn_id name;
    float value[4];
} dn_uniform;
DN_TYPE_DECLARE(dn_uniform);

/* The texture for a `uniform dn_texture`, which a shader reads with dn_sample(name, uv). */
typedef struct dn_material_texture {
    dn_id name;
    dn_id texture;
} dn_material_texture;
DN_TYPE_DECLARE(dn_material_texture);

/* A shader and its uniforms; those not given are zero. As a component, it shades the entity's
 * sprite. Neighbours in the drawing order share a draw call if their materials are equal. */
typedef struct dn_material {
    dn_id shader;
    dn_uniform uniforms[DN_UNIFORM_LIMIT];
    dn_material_texture textures[DN_MATERIAL_TEXTURE_LIMIT];
} dn_material;
DN_TYPE_DECLARE(dn_material);

/* Each sets a uniform, and is refused if the material has no room for another. */
bool dn_material_set(dn_material *material, const char *name, float value);
bool dn_material_set_vec2(dn_material *material, const char *name, dn_vec2 value);
/* As a vec4, from 0 to 1. */
bool dn_material_set_color(dn_material *material, const char *name, dn_color value);
/* As a mat3, which takes three of the material's `uniforms`. */
bool dn_material_set_affine(dn_material *material, const char *name, dn_affine value);
/* Any vector, array or matrix (column by column), which takes one for each four numbers. For
 * longer arrays there is dn_draw_set_uniform. */
bool dn_material_set_floats(dn_material *material, const char *name, const float *values,
                            int count);
bool dn_material_set_texture(dn_material *material, const char *name, dn_id texture);

/* Makes a shader from text, or replaces the one of that name. Returns its ID, or zero if it does
 * not compile: it then logs the name and line, and the last good shader stays. */
dn_id dn_shader_define(dn_assets *assets, const char *name, const char *source);

DN_END_API

#endif
