/* How a grid's costs are stored: in chunks, each an entity, which link to each other as a tree. */
#ifndef DUNLIN_NAV_GRID_H
#define DUNLIN_NAV_GRID_H

#include "dunlin/navigation.h"

enum {
    DN_NAV_CHUNK_CELLS = 1024,
    DN_NAV_CHUNK_BRANCHES = 16,
};

/* Chunk n has the nth run of cells, in rows from the top. Its branches are chunks 16 n + 1 on. */
typedef struct dn_nav_chunk {
    dn_entity grid;
    dn_entity branches[DN_NAV_CHUNK_BRANCHES];
    uint8_t costs[DN_NAV_CHUNK_CELLS];
} dn_nav_chunk;
DN_TYPE_DECLARE(dn_nav_chunk);

/* NULL unless the entity is a grid within the limits, which one from a save might not be. */
const dn_nav_grid *dn_nav_grid_get(const dn_registry *world, dn_entity grid);

/* Writes every cost, with rows `stride` apart. */
void dn_nav_grid_read(const dn_registry *world, const dn_nav_grid *grid, uint8_t *costs,
                      int stride);

/* Whether two grids have the same cells at the same costs. */
bool dn_nav_same_costs(const dn_nav_grid *a, const dn_nav_grid *b);

/* Makes a grid's chunks go with it. */
void dn_nav_grids_install(dn_registry *world);

#endif
