/* The one search behind routes and flow fields. Towards one start it is A* (Hart, Nilsson and
 * Raphael, 1968) with the octile distance as its heuristic; over the whole grid it is Dijkstra's
 * algorithm. It spreads out from the goal, in whole numbers, and marks in each cell every move
 * that begins a cheapest way from there.
 *
 * A cell is known by its place in rows that have a blocked border, so no move leaves the arrays.
 */
#ifndef DUNLIN_NAV_SEARCH_H
#define DUNLIN_NAV_SEARCH_H

#include "dunlin/navigation.h"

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
    int stride;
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
static inline int dn_search_place(const dn_search *search, dn_cell cell) {
    return (cell.y - search->grid.cells.y + 1) * search->stride + cell.x - search->grid.cells.x + 1;
}

#endif
