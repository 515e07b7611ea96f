/* The renderer's two kinds of asset. */
#ifndef DUNLIN_RENDER_LOADERS_H
#define DUNLIN_RENDER_LOADERS_H

#include "render/atlas.h"

typedef struct dn_shader {
    dn_backend *backend;
    dn_program *program; /* NULL until it has compiled, and where the back end runs no shaders */
    bool said_unused;
} dn_shader;

/* Frees its program, if it has one. */
void dn_shader_release(dn_shader *shader);

/* Warns, once for a shader that has a program, of a uniform that would have no effect. */
void dn_shader_check_uniforms(dn_shader *shader, const dn_material *material);

/* The caller keeps each placeholder, through which the public calls also find the renderer. */
dn_texture *dn_texture_placeholder_create(dn_atlas *atlas);
bool dn_texture_add_loader(dn_resources *resources, dn_texture *placeholder);
bool dn_shader_add_loader(dn_resources *resources, dn_shader *placeholder);

#endif
