/* Finding the rows of a table whose sprites may lie in a rectangle, without reading the others.
 *
 * It is a hierarchical hash grid (Ericson, Real-Time Collision Detection, 7.2). A row is listed in
 * the one cell that holds its centre, in a grid whose cells are at least its size. Each layer
 * has its own grids, since parallax gives each its own view. */
#ifndef DUNLIN_SPRITE_GRID_H
#define DUNLIN_SPRITE_GRID_H

#include "dunlin/draw.h"

/* A square that holds a sprite, in its layer's units. */
typedef struct dn_footprint {
    dn_vec2 center;
    float reach; /* half its side */
    int layer;
} dn_footprint;

/* All zero has room for no row. The pointers are arrays of core/array.h. */
typedef struct dn_sprite_grid {
    struct dn_grid_level *levels;
    struct dn_grid_bucket *buckets;
    struct dn_grid_link *links; /* by row */
    int finest;                 /* no cell's side is less than two to this power */
    uint32_t searches;

    uint32_t *found; /* by the last search */
} dn_sprite_grid;

/* Empties it, and makes room. `view` is about as large as those that will be searched. */
void dn_sprite_grid_reset(dn_sprite_grid *grid, size_t rows, dn_rect view);
void dn_sprite_grid_free(dn_sprite_grid *grid);

/* Lists a row, in place of where it was. With NULL, or a place that is not finite, it is nowhere.
 */
void dn_sprite_grid_put(dn_sprite_grid *grid, uint32_t row, const dn_footprint *place);

/* Fills `found` with the rows that the canvas may show, once each. It has room for every row.
 * Returns false if that takes more than `limit` rows or cells. */
bool dn_sprite_grid_search(dn_sprite_grid *grid, dn_canvas *canvas, size_t limit);

#endif
