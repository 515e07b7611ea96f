/* Finding the way over a grid of costs: A* for one traveller, and flow fields for a crowd.
 *
 *     dn_entity grid = dn_nav_grid_from_map(world, level, "cost");
 *     dn_entity path = dn_nav_find_path(world, grid, here, there);
 *     DN_SET(world, player, dn_flow_field, {grid});    // see steering.h
 *
 * A move goes to one of a cell's eight neighbours, and costs what that neighbour does, times 99/70
 * if it is diagonal. A diagonal move needs both cells beside it open, so no way cuts a corner. A
 * hexagon has six neighbours, and no diagonals. Of equally cheap ways, the same is chosen in every
 * run.
 *
 * A grid is an entity, so saves and snapshots hold it, and dn_destroy ends it. Answers are about
 * the present. The calls that search are refused in a parallel system. */
#ifndef DUNLIN_NAVIGATION_H
#define DUNLIN_NAVIGATION_H

#include "dunlin/map.h"
#include "dunlin/path.h"

DN_BEGIN_API

enum {
    DN_NAV_BLOCKED = 0, /* the cost of a cell that cannot be entered; the others are 1 to 255 */
    DN_NAV_SIDE_LIMIT = 2048,
    DN_NAV_WIDTH_LIMIT = 16, /* of an agent, in cells */
};

/* Grids */

/* The component, which is read-only. */
typedef struct dn_nav_grid {
    dn_cell_range cells;
    dn_vec2 cell_size;
    dn_vec2 origin; /* in the world: the top left of cell (0, 0), or a slanted map's origin */

    DN_LIST(uint8_t) costs_;
    uint64_t checksum_;

    dn_orientation orientation; /* that of its map */
    int rows_, hex_side_;
    bool stagger_x_, stagger_even_;
    dn_vec2 skew_;

    dn_entity base_;
    int width_;
} dn_nav_grid;
DN_TYPE_DECLARE(dn_nav_grid);

typedef struct dn_nav_grid_desc {
    dn_cell_range cells; /* required */
    dn_vec2 cell_size;   /* required */
    dn_vec2 origin;
    const uint8_t *costs; /* copied, in rows from the top; NULL is 1 everywhere */
} dn_nav_grid_desc;

/* Returns null if refused. Structural. */
dn_entity dn_nav_grid_spawn(dn_registry *world, const dn_nav_grid_desc *desc);

/* A grid with the cells of a placed map. The topmost tile that has `property`, or whose layer or
 * group has, gives a cell's cost: a whole number to 255, or a bool, of which true is blocked. Any
 * other cell costs 1. With "solid", whatever stops movers is blocked. Fails with null, naming the
 * map, layer and cell of a bad value. The grid follows the map's tiles and its file, but for costs
 * that the game has set. Structural. */
dn_entity dn_nav_grid_from_map(dn_registry *world, dn_entity map, const char *property);

/* The same, but whatever stops movers on the collision layers of `mask` is blocked, and `property`,
 * which may be NULL, gives the costs of the other cells. */
dn_entity dn_nav_grid_from_walls(dn_registry *world, dn_entity map, uint32_t mask,
                                 const char *property);

/* A grid for agents that are `width` cells wide, in which a cell is open where one fits. It follows
 * `grid`, and costs are set there. If the width is even, the middles of its cells lie at the
 * corners of that grid's. Returns null if refused. Structural. */
dn_entity dn_nav_grid_for_width(dn_registry *world, dn_entity grid, int width);

/* Blocked outside the grid, and if there is no grid. */
uint8_t dn_nav_cost(const dn_registry *world, dn_entity grid, dn_cell cell);

/* Flow fields follow the change; paths already found do not. Fails outside the grid. Refused for
 * anything but a grid, and in a parallel system. */
bool dn_nav_set_cost(dn_registry *world, dn_entity grid, dn_cell cell, uint8_t cost);

/* The cell that a point of the world lies in, in the grid or not, and the middle of a cell. */
dn_cell dn_nav_cell_at(const dn_nav_grid *grid, dn_vec2 point);
dn_vec2 dn_nav_cell_center(const dn_nav_grid *grid, dn_cell cell);

/* A* */

/* Returns how many cells the cheapest way has, with both ends, and writes the first `capacity` of
 * them. Fails with zero if there is no way. `cells` may be NULL if `capacity` is zero. */
size_t dn_nav_find_cells(dn_registry *world, dn_entity grid, dn_cell from, dn_cell to,
                         dn_cell *cells, size_t capacity);

/* The same way as a new path, from one point to the other, which turns at the middles of cells.
 * For a wide agent, it ends at the middle of the nearest cell where that fits. Fails with null.
 * Structural. */
dn_entity dn_nav_find_path(dn_registry *world, dn_entity grid, dn_vec2 from, dn_vec2 to);

/* Flow fields */

/* Makes its entity a goal, with the cheapest way to it known from every cell. That is worked out
 * again when the goal enters another cell or a cost changes. A goal in a blocked cell is approached
 * as if that were open, and one outside the grid through the nearest cell. */
typedef struct dn_flow_field {
    dn_entity grid;
} dn_flow_field;
DN_TYPE_DECLARE(dn_flow_field);

/* Which way to go from a point, of length 1: straight at the goal if that is among the cheapest.
 * Zero at the goal itself, where there is no way, and unless `goal` has a field with a grid. */
dn_vec2 dn_flow_field_direction(dn_registry *world, dn_entity goal, dn_vec2 point);

/* What the cheapest way from a point's cell costs, where a straight move into a cell of cost 1 is
 * 1. INFINITY where there is no way. */
float dn_flow_field_cost(dn_registry *world, dn_entity goal, dn_vec2 point);

DN_END_API

#endif
