/* Loading a grid's costs into a search, and running it with a binary heap as its frontier. */
#include "nav/search.h"

#include "core/array.h"
#include "map/grid.h"
#include "nav/grid.h"

#include <stdlib.h>
#include <string.h>

enum {
    TIE_BITS = 20 /* hold the distance across the largest grid */
};

/* The frontier is a binary heap. A place is added again if it is reached more cheaply. */
typedef struct dn_frontier_item {
    uint64_t rank;
    int place;
} dn_frontier_item;

static void push(dn_search *search, dn_frontier_item item) {
    size_t at = arrlenu(search->frontier);

    arrput(search->frontier, item);
    dn_frontier_item *heap = search->frontier;

    for (; at > 0 && item.rank < heap[(at - 1) / 2].rank; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }

    heap[at] = item;
}

static dn_frontier_item pop(dn_search *search) {
    dn_frontier_item *heap = search->frontier;
    dn_frontier_item first = heap[0];
    dn_frontier_item last = arrpop(heap);
    size_t count = arrlenu(heap);
    size_t at = 0;

    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += heap[child + 1].rank < heap[child].rank; /* `last` still stands past the end */
        if (last.rank <= heap[child].rank) {
            break;
        }

        heap[at] = heap[child];
        at = child;
    }

    heap[at] = last;
    return first;
}

static void find_lowest_cost(dn_search *search) {
    search->lowest_cost = 1;

    while (search->lowest_cost < UINT8_MAX && search->cells_by_cost[search->lowest_cost] == 0) {
        search->lowest_cost++;
    }
}

static void find_walls(dn_search *search, int place) {
    unsigned walls = 0;

    for (int move = 0; move < DN_MOVES; move++) {
        walls |= (unsigned)(search->costs[place + search->offsets[move]] == DN_NAV_BLOCKED) << move;
    }

    search->walls[place] = (uint8_t)walls;
}

static void survey(dn_search *search) {
    memset(search->cells_by_cost, 0, sizeof search->cells_by_cost);

    for (int y = 1; y <= search->grid.cells.h; y++) {
        for (int x = 1; x <= search->grid.cells.w; x++) {
            int place = y * search->stride + x;

            find_walls(search, place);
            search->cells_by_cost[search->costs[place]]++;
        }
    }

    find_lowest_cost(search);
}

void dn_search_set_cost(dn_search *search, const dn_nav_grid *grid, dn_cell cell, uint8_t cost) {
    int place = dn_search_place(search, cell);

    search->grid = *grid;
    search->cells_by_cost[search->costs[place]]--;
    search->cells_by_cost[cost]++;
    search->costs[place] = cost;
    find_lowest_cost(search);

    for (int move = 0; move < DN_MOVES; move++) {
        dn_cell neighbor = {cell.x + dn_moves[move].x, cell.y + dn_moves[move].y};

        if (dn_range_contains(grid->cells, neighbor)) {
            find_walls(search, place + search->offsets[move]);
        }
    }
}

bool dn_search_load(dn_search *search, const dn_registry *world, const dn_nav_grid *grid) {
    bool same = dn_nav_same_costs(&search->grid, grid);

    search->grid = *grid;
    if (same) {
        return false;
    }

    search->stride = grid->cells.w + 2;
    for (int move = 0; move < DN_MOVES; move++) {
        search->offsets[move] = dn_moves[move].y * search->stride + dn_moves[move].x;
    }

    size_t count = (size_t)search->stride * (size_t)(grid->cells.h + 2);
    search->costs = memset(dn_realloc(search->costs, count), DN_NAV_BLOCKED, count);
    search->walls = memset(dn_realloc(search->walls, count), 0, count);
    search->ways = memset(dn_realloc(search->ways, count), 0, count);
    search->totals = memset(dn_realloc(search->totals, count * sizeof(uint64_t)), UINT8_MAX,
                            count * sizeof(uint64_t));
    arrclear(search->reached);

    dn_nav_grid_read(world, grid, search->costs + search->stride + 1, search->stride);
    survey(search);
    return true;
}

/* A*'s estimate of the whole way. Among equals, the place nearest the start goes first. */
static uint64_t rank_of(const dn_search *search, int place, int start) {
    if (start == DN_EVERY_PLACE) {
        return search->totals[place];
    }

    int across = abs(place % search->stride - start % search->stride);
    int down = abs(place / search->stride - start / search->stride);
    int diagonals = across < down ? across : down;
    uint64_t rest =
        (uint64_t)diagonals * DN_DIAGONAL_MOVE + (uint64_t)abs(across - down) * DN_STRAIGHT_MOVE;

    return (search->totals[place] + rest * search->lowest_cost) << TIE_BITS | rest;
}

static void reach(dn_search *search, int place, uint64_t total, int start) {
    if (search->totals[place] == DN_UNREACHED) {
        arrput(search->reached, place);
    }

    search->totals[place] = total;
    search->ways[place] = 0;
    push(search, (dn_frontier_item){rank_of(search, place, start), place});
}

/* A wall to one side also closes the diagonals next to it. */
static unsigned closed_moves(unsigned walls) {
    unsigned sides = walls & 0x55;
    return walls | sides << 1 | sides >> 1 | sides << 7;
}

/* Offers each neighbour the move into `place`. */
static void spread(dn_search *search, int place, int start) {
    unsigned closed = closed_moves(search->walls[place]);
    uint64_t cost = search->costs[place] != DN_NAV_BLOCKED ? search->costs[place] : 1;
    uint64_t totals[2] = {search->totals[place] + cost * DN_STRAIGHT_MOVE,
                          search->totals[place] + cost * DN_DIAGONAL_MOVE};

    for (int move = 0; move < DN_MOVES; move++) {
        int neighbor = place + search->offsets[move];
        uint64_t total = totals[move % 2];

        if (closed >> move & 1 || total > search->totals[neighbor]) {
            continue;
        }

        if (total < search->totals[neighbor]) {
            reach(search, neighbor, total, start);
        }

        search->ways[neighbor] |= (uint8_t)(1 << (move + DN_MOVES / 2) % DN_MOVES);
    }
}

void dn_search_run(dn_search *search, int goal, int start) {
    for (size_t i = 0; i < arrlenu(search->reached); i++) {
        search->totals[search->reached[i]] = DN_UNREACHED;
        search->ways[search->reached[i]] = 0;
    }

    arrclear(search->reached);
    arrclear(search->frontier);
    reach(search, goal, 0, start);

    while (arrlenu(search->frontier) > 0) {
        dn_frontier_item next = pop(search);

        if (next.place == start) {
            return;
        }

        if (next.rank == rank_of(search, next.place, start)) {
            spread(search, next.place, start);
        }
    }
}

void dn_search_free(dn_search *search) {
    dn_free(search->costs);
    dn_free(search->walls);
    dn_free(search->totals);
    dn_free(search->ways);
    arrfree(search->reached);
    arrfree(search->frontier);
}
