/* The sprite component. An entity with a sprite and a transform is drawn by every camera, between
 * its last two steps. A dn_material component gives it a shader. */
#ifndef DUNLIN_SPRITE_H
#define DUNLIN_SPRITE_H

#include "dunlin/draw.h"
#include "dunlin/transform.h"

DN_BEGIN_API

/* A sprite's default `source` and `size`. Zero, in either, draws nothing. */
#define DN_WHOLE_TEXTURE (DN_LITERAL(dn_rect){0, 0, DN_AUTO_, DN_AUTO_})
#define DN_SOURCE_SIZE (DN_LITERAL(dn_vec2){DN_AUTO_, DN_AUTO_})

/* Start from dn_sprite_of. */
typedef struct dn_sprite {
    dn_id texture;  /* from dn_asset */
    dn_rect source; /* in texels; by default DN_WHOLE_TEXTURE */
    dn_vec2 size;   /* before the transform's scale; by default DN_SOURCE_SIZE */
    dn_vec2 pivot;  /* the point at the entity's position; (0.5, 0.5), the default, is the middle */
    dn_vec2 offset; /* moves the picture, in the entity's own scaled and rotated space */
    dn_color tint;
    dn_color flash;      /* replaces the sprite's colours, as far as its alpha says */
    float depth;         /* within the layer; lower is behind */
    int8_t layer;        /* lower is behind */
    uint8_t blend;       /* a dn_blend */
    bool flip_x, flip_y; /* turn the picture over within its box */
    bool visible;
    bool keeps_zeros; /* a zero `source` or `size` is meant, not left out; see dunlin/registry.h */
    uint8_t start_;   /* whether it began as a bare initialiser, for a warning */
} dn_sprite;
DN_TYPE_DECLARE(dn_sprite);

/* A whole texture at its natural size, centred and untinted. */
dn_sprite dn_sprite_of(dn_id texture);

/* In a scene's `draw`: where an entity is shown in this frame, between its last two steps, so that
 * a health bar can keep to its sprite. Without a dn_previous_transform, which every sprite has, it
 * is the present place; without a transform, the origin. */
dn_vec2 dn_drawn_position(const dn_canvas *canvas, const dn_registry *world, dn_entity entity);

/* The same with its rotation and scale, all in the world's space. Only the matrix holds the shear
 * that a stretched parent gives a turned child. */
dn_transform dn_drawn_pose(const dn_canvas *canvas, const dn_registry *world, dn_entity entity);
dn_affine dn_drawn_affine(const dn_canvas *canvas, const dn_registry *world, dn_entity entity);

DN_END_API

#endif
