/* Loading a grid's costs into a search, and running it with a binary heap as its frontier. */
#include "nav/search.h"

#include "core/array.h"

#include <stdlib.h>
#include <string.h>

enum {
    TIE_BITS = 20,  /* hold the distance across the largest grid */
    LINE_BORDER = 2 /* lines, and half cells: as far as a diagonal move goes */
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

int dn_search_place(const dn_search *search, dn_cell cell) {
    dn_cell_range cells = search->grid.cells;
    dn_cell at = {cell.x - cells.x, cell.y - cells.y};

    if (!search->layout.in_lines) {
        return (at.y + 1) * search->stride + at.x + 1;
    }

    bool is_column = search->grid.stagger_x_;
    int line = is_column ? at.x : at.y;
    bool first_is_shifted = dn_map_grid_is_shifted(&search->layout, is_column ? cells.x : cells.y);
    int half_cells = 2 * (is_column ? at.y : at.x) + (line % 2 == 1 ? 1 : 2 * first_is_shifted);

    return ((line + LINE_BORDER) * search->stride + half_cells + LINE_BORDER) / 2;
}

dn_cell dn_search_steps_to(const dn_search *search, int place) {
    if (!search->layout.in_lines) {
        return (dn_cell){place % search->stride, place / search->stride};
    }

    int line = 2 * place / search->stride;
    int half_cells = 2 * place % search->stride;
    int down = (line - half_cells) / 2;

    return (dn_cell){(line + half_cells) / 2, search->grid.stagger_x_ ? -down : down};
}

static void lay_out(dn_search *search) {
    const dn_nav_grid *grid = &search->grid;
    dn_cell size = grid->stagger_x_ ? (dn_cell){grid->cells.h, grid->cells.w}
                                    : (dn_cell){grid->cells.w, grid->cells.h};
    bool in_lines = search->layout.in_lines;

    search->stride = in_lines ? 2 * (size.x + LINE_BORDER) + 1 : size.x + 2;
    search->place_count = in_lines ? (search->stride * (size.y + 2 * LINE_BORDER) + 1) / 2
                                   : search->stride * (size.y + 2);
    search->diagonal_move = grid->hex_side_ > 0 ? DN_STRAIGHT_MOVE : DN_DIAGONAL_MOVE;
    search->no_moves = 0;

    for (int move = 0; move < DN_MOVES; move++) {
        dn_cell step = dn_moves[move];
        int lines = dn_nav_lines_crossed(grid, step);
        int half_cells = 2 * step.x - lines;

        search->offsets[move] =
            in_lines ? (lines * search->stride + half_cells) / 2 : step.y * search->stride + step.x;
        search->no_moves |= (uint8_t)((grid->hex_side_ > 0 && abs(lines) == 2) << move);
    }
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

static void take_costs(dn_search *search, const uint8_t *costs) {
    dn_cell_range cells = search->grid.cells;

    memset(search->cells_by_cost, 0, sizeof search->cells_by_cost);
    for (dn_cell at = {0, cells.y}; costs && at.y < cells.y + cells.h; at.y++) {
        for (at.x = cells.x; at.x < cells.x + cells.w; at.x++) {
            search->costs[dn_search_place(search, at)] = *costs;
            search->cells_by_cost[*costs++]++;
        }
    }

    for (dn_cell at = {0, cells.y}; at.y < cells.y + cells.h; at.y++) {
        for (at.x = cells.x; at.x < cells.x + cells.w; at.x++) {
            find_walls(search, dn_search_place(search, at));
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
        dn_cell neighbor = dn_map_grid_step(&search->layout, cell, dn_moves[move]);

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

    search->layout = dn_nav_layout(grid);
    lay_out(search);

    size_t count = (size_t)search->place_count;
    search->costs = memset(dn_realloc(search->costs, count), DN_NAV_BLOCKED, count);
    search->walls = memset(dn_realloc(search->walls, count), 0, count);
    search->ways = memset(dn_realloc(search->ways, count), 0, count);
    search->totals = memset(dn_realloc(search->totals, count * sizeof(uint64_t)), UINT8_MAX,
                            count * sizeof(uint64_t));
    arrclear(search->reached);

    take_costs(search, dn_nav_grid_costs(world, grid));
    return true;
}

/* What the way between two places would cost over open ground. */
static uint64_t distance_between(const dn_search *search, int place, int other) {
    dn_cell from = dn_search_steps_to(search, place);
    dn_cell to = dn_search_steps_to(search, other);
    dn_cell steps = {to.x - from.x, to.y - from.y};
    int across = abs(steps.x);
    int down = abs(steps.y);
    int diagonals = across < down ? across : down;

    if (search->no_moves != 0 && abs(dn_nav_lines_crossed(&search->grid, steps)) == across + down) {
        diagonals = 0;
    }

    return (uint64_t)diagonals * (uint64_t)search->diagonal_move +
           (uint64_t)(across + down - 2 * diagonals) * DN_STRAIGHT_MOVE;
}

/* A*'s estimate of the whole way. Among equals, the place nearest the start goes first. */
static uint64_t rank_of(const dn_search *search, int place, int start) {
    if (start == DN_EVERY_PLACE) {
        return search->totals[place];
    }

    uint64_t rest = distance_between(search, place, start);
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

/* A wall to one side also closes the diagonals next to it. Hexagons have no such corners. */
static unsigned closed_moves(const dn_search *search, unsigned walls) {
    unsigned sides = search->no_moves != 0 ? 0 : walls & 0x55;
    return walls | search->no_moves | sides << 1 | sides >> 1 | sides << 7;
}

/* Offers each neighbour the move into `place`. */
static void spread(dn_search *search, int place, int start) {
    unsigned closed = closed_moves(search, search->walls[place]);
    uint64_t cost = search->costs[place] != DN_NAV_BLOCKED ? search->costs[place] : 1;
    uint64_t totals[2] = {search->totals[place] + cost * DN_STRAIGHT_MOVE,
                          search->totals[place] + cost * (uint64_t)search->diagonal_move};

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
