/* The two types that tile maps, collision and navigation share: a tile, and a place in a grid. */
#ifndef DUNLIN_CELL_H
#define DUNLIN_CELL_H

#include "dunlin/base.h"

/* Tiled's global tile ID, with the flags of map_data.h in its top bits. Zero is no tile. */
typedef uint32_t dn_tile;

/* A column and a row. */
typedef struct dn_cell {
    int x, y;
} dn_cell;

#endif
