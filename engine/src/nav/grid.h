/* A grid's costs are a list in its component, in rows from the top. */
#ifndef DUNLIN_NAV_GRID_H
#define DUNLIN_NAV_GRID_H

#include "dunlin/migration.h"
#include "dunlin/navigation.h"

/* NULL unless the entity is a grid within the limits, which one from a save might not be. */
const dn_nav_grid *dn_nav_grid_get(const dn_registry *world, dn_entity grid);

/* Writes every cost, with rows `stride` apart. */
void dn_nav_grid_read(const dn_registry *world, const dn_nav_grid *grid, uint8_t *costs,
                      int stride);

/* Whether two grids have the same cells at the same costs. */
bool dn_nav_same_costs(const dn_nav_grid *a, const dn_nav_grid *b);

/* Gives a grid new costs, for the cells and the cell size that it now has. */
void dn_nav_grid_fill(dn_pool *pool, dn_nav_grid *grid, const uint8_t *given);

/* On a grid that was made from a map, so that it can follow a new version of that. */
typedef struct dn_nav_source {
    dn_entity map;
    dn_string property;
    DN_LIST(uint8_t)
    costs;              /* as the map gave them; the grid's differ where the game has set them */
    uint64_t signature; /* of all in the map's file that decides costs */
    uint64_t serial;    /* of the map; unsaved, so a load looks again */
} dn_nav_source;
DN_TYPE_DECLARE(dn_nav_source);

void dn_nav_follow_maps(dn_registry *world);

void dn_nav_grids_migrate(dn_registry *world, const dn_migration *old);

#endif
