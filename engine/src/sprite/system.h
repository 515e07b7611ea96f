/* `sprite` is the component that shows a picture at an entity's transform. A sprite is plain data
 * and has no system: drawing reads it where the registry stores it.
 *
 * A sprite's way to the screen runs in one direction:
 *
 *     sprite/culling.h         passes over what is at rest far from the view, in a large table
 *     sprite/draw.c            hands each table's columns to the canvas, through render/quads.h
 *     render/draw_sprites.c    blends its last two poses, culls it, and writes a quad
 *     render/draw_list.c       sorts the pass's quads, and cuts them into batches
 *     render/backends/         draws each batch */
#ifndef DUNLIN_SPRITE_SYSTEM_H
#define DUNLIN_SPRITE_SYSTEM_H

#include "core/module.h"
#include "dunlin/sprite.h"

/* A sprite's `start_`. Prefabs, files and saves may lack `keeps_zeros` as a bare initialiser does,
 * but they begin with the type's defaults. */
typedef enum dn_sprite_start {
    DN_START_UNKNOWN,
    DN_START_GOOD, /* it began with the defaults, or has been set with a tint and `visible` */
    DN_START_BARE,
} dn_sprite_start;

/* Adds every visible sprite to the current world pass, at that pass's alpha. */
void dn_sprites_draw(dn_registry *world, dn_canvas *canvas);

/* On an entity whose sprite a higher module may show elsewhere, as a map does in its own layers. */
DN_TAG_DECLARE(dn_hosted_sprite);

/* Changes the layers and depths of copies of such sprites, and says how far to move each. It leaves
 * the canvas at layer zero. */
typedef void dn_sprite_host(dn_registry *world, dn_canvas *canvas, const dn_entity *entities,
                            dn_sprite *sprites, dn_vec2 *shifts, size_t count);

/* Does nothing in a registry without sprites. */
void dn_sprites_set_host(dn_registry *world, dn_sprite_host *host);

/* How far the host moves an entity's picture, whether or not it has a sprite. */
dn_vec2 dn_hosted_shift(dn_registry *world, dn_canvas *canvas, dn_entity entity);

extern const dn_module dn_sprite_module;

#endif
