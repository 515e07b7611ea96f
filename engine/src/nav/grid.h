/* A grid's costs are a list in its component, in rows from the top. */
#ifndef DUNLIN_NAV_GRID_H
#define DUNLIN_NAV_GRID_H

#include "dunlin/migration.h"
#include "dunlin/navigation.h"
#include "map/grid.h"

/* NULL unless the entity is a grid within the limits, which one from a save might not be. */
const dn_nav_grid *dn_nav_grid_get(const dn_registry *world, dn_entity grid);

/* Of such a grid, for use before any list is next changed. */
const uint8_t *dn_nav_grid_costs(const dn_registry *world, const dn_nav_grid *grid);

static inline int dn_nav_place_of(const dn_nav_grid *grid, dn_cell cell) {
    return (cell.y - grid->cells.y) * grid->cells.w + cell.x - grid->cells.x;
}

/* Where the cells of such a grid lie. An orthogonal one, whose cells need not be whole pixels, has
 * only its steps. */
dn_map_grid dn_nav_layout(const dn_nav_grid *grid);

/* Takes the steps of dn_map_grid_step to pixels. */
dn_affine dn_nav_axes(const dn_nav_grid *grid);

/* How many lines of hexagons those steps cross. */
static inline int dn_nav_lines_crossed(const dn_nav_grid *grid, dn_cell steps) {
    return grid->stagger_x_ ? steps.x - steps.y : steps.x + steps.y;
}

/* Whether two grids have the same cells at the same costs. */
bool dn_nav_same_costs(const dn_nav_grid *a, const dn_nav_grid *b);

/* Gives a grid new costs, for the cells and the cell size that it now has. */
void dn_nav_grid_fill(dn_pool *pool, dn_nav_grid *grid, const uint8_t *given);

/* Spawns a grid of that shape with those costs. Null if the shape is not sound. */
dn_entity dn_nav_grid_spawn_as(dn_registry *world, dn_nav_grid grid, const uint8_t *costs);

/* Sets a cost in that grid alone. The cell must be in it. */
void dn_nav_grid_put(dn_registry *world, dn_entity grid, dn_cell cell, uint8_t cost);

/* Bring the wide grids over a base up to date: with one of its cells, and with all of it. */
void dn_nav_wide_grids_follow(dn_registry *world, dn_entity base, dn_cell changed);
void dn_nav_wide_grids_refit(dn_registry *world, dn_entity base);

void dn_nav_grids_migrate(dn_registry *world, const dn_migration *old);

#endif
