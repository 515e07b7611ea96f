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

void dn_nav_grids_migrate(dn_registry *world, const dn_migration *old);

#endif
