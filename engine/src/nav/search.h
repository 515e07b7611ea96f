/* The one search behind routes and flow fields. Towards one start it is A* (Hart, Nilsson and
 * Raphael, 1968) with the octile distance as its heuristic; over the whole grid it is Dijkstra's
 * algorithm. It spreads out from the goal, in whole numbers, and marks in each cell every move
 * that begins a cheapest way from there.
 *
 * A cell is known by its place in rows that have a blocked border, so no move leaves the arrays.
 * Staggered and hexagonal cells lie in lines, of which every second is shifted. Counted in half
 * cells, with an odd number to a line, each of those has an even number, and its place is half of
 * that. So on every grid, a move adds the same to any place.
 */
#ifndef DUNLIN_NAV_SEARCH_H
#define DUNLIN_NAV_SEARCH_H

#include "nav/grid.h"

enum {
    DN_MOVES = 8,
    DN_STRAIGHT_MOVE = 70,
    DN_DIAGONAL_MOVE = 99,
    DN_EVERY_PLACE = -1,
};

#define DN_UNREACHED UINT64_MAX

/* Clockwise from the right, so the odd ones are diagonal. A set of moves has a bit for each. */
static const dn_cell dn_moves[DN_MOVES] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                           {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

/* All zero is one that has no grid yet. */
typedef struct dn_search {
    dn_nav_grid grid;
    dn_map_grid layout;
    int stride; /* in cells, or in half cells if they lie in lines */
    int place_count;
    uint8_t no_moves;      /* the two diagonals that a hexagon lacks */
    int diagonal_move;     /* what one costs; between hexagons, no more than any other */
    int offsets[DN_MOVES]; /* from a place to its neighbours */
    uint8_t *costs;
    uint8_t *walls; /* the moves that lead into a blocked cell */
    int cells_by_cost[UINT8_MAX + 1];
    uint8_t lowest_cost;

    uint64_t *totals; /* to the goal, in the units of the moves above */
    uint8_t *ways;    /* the cheapest moves; none at the goal and where it is not reached */

    /* Arrays of core/array.h. */
    int *reached;
    struct dn_frontier_item *frontier;
} dn_search;

/* Takes a grid. Returns whether its costs are new, which forgets the last search. */
bool dn_search_load(dn_search *search, const dn_registry *world, const dn_nav_grid *grid);

/* Follows a change of one cell, after which the grid is `grid`, as a load would but in constant
 * time. Run the search again before reading it. */
void dn_search_set_cost(dn_search *search, const dn_nav_grid *grid, dn_cell cell, uint8_t cost);

/* Searches until the way from `start` is known, or from all over for DN_EVERY_PLACE. */
void dn_search_run(dn_search *search, int goal, int start);

void dn_search_free(dn_search *search);

/* The cell must be in the grid. */
int dn_search_place(const dn_search *search, dn_cell cell);

/* Where a place is, in the steps of dn_map_grid_step from place zero. */
dn_cell dn_search_steps_to(const dn_search *search, int place);

static inline bool dn_search_is_open(const dn_search *search, dn_cell cell) {
    return dn_range_contains(search->grid.cells, cell) &&
           search->costs[dn_search_place(search, cell)] != DN_NAV_BLOCKED;
}

/* The cell of a point or, if a wide agent does not fit there, the nearest from which it covers the
 * point. */
dn_cell dn_nav_standing_cell(const dn_search *search, dn_vec2 point);

#endif
