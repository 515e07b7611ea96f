/* Passing over the sprites of a large table that are out of view and have not been written. Those
 * at rest are kept in a grid, and ecs/writes.h says which no longer are where it has them. */
#ifndef DUNLIN_SPRITE_CULLING_H
#define DUNLIN_SPRITE_CULLING_H

#include "core/id_map.h"
#include "ecs/writes.h"
#include "render/quads.h"
#include "sprite/grid.h"

/* Of one table. All zero has no grid yet. */
typedef struct dn_sprite_culler {
    dn_sprite_grid grid;
    size_t capacity; /* of the grid; zero while there is none */

    /* Those whose sizes the grid relies on: an array of core/array.h, and places in it. */
    struct dn_measured_texture *textures;
    dn_id_map texture_places;

    int quiet_passes; /* since every row was written */
    int patience;     /* how many of those it takes to make a grid worth building */
} dn_sprite_culler;

/* The rows of a tracked table that the canvas may show, in no order. They last until the next call.
 */
dn_rows dn_sprites_cull(dn_sprite_culler *culler, const dn_iter *table,
                        const dn_sprite_columns *columns, dn_canvas *canvas);

void dn_sprite_culler_free(dn_sprite_culler *culler);

#endif
