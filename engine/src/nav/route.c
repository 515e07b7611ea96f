/* A*: the way between two cells, as cells or as a path. */
#include "core/array.h"
#include "core/refuse.h"
#include "ecs/guard.h"
#include "map/grid.h"
#include "nav/grid.h"
#include "nav/navigator.h"

typedef struct walk {
    const dn_search *search; /* NULL if there is no way */
    dn_cell cell;
    int move; /* the last */
} walk;

static bool check_end(const dn_search *search, dn_cell cell) {
    if (!dn_range_contains(search->grid.cells, cell)) {
        return dn_fail("cell (%d, %d) is outside the grid", cell.x, cell.y);
    }

    return search->costs[dn_search_place(search, cell)] != DN_NAV_BLOCKED ||
           dn_fail("cell (%d, %d) is blocked", cell.x, cell.y);
}

/* NULL if it is refused. */
static dn_search *search_of(dn_registry *world, dn_entity grid, const char *call) {
    dn_navigator *navigator = dn_navigator_of(world, call);
    const dn_nav_grid *found = navigator ? dn_nav_grid_get(world, grid) : NULL;

    if (navigator && !found) {
        dn_refuse(call, "entity %u is not a grid", grid.index);
    }

    if (!found) {
        return NULL;
    }

    dn_search *search = &dn_searches_for(&navigator->routes, grid)->search;
    dn_search_load(search, world, found);
    return search;
}

static walk find_way(dn_search *search, dn_cell from, dn_cell to) {
    if (!search || !check_end(search, from) || !check_end(search, to)) {
        return (walk){0};
    }

    int start = dn_search_place(search, from);
    dn_search_run(search, dn_search_place(search, to), start);

    if (search->totals[start] == DN_UNREACHED) {
        dn_fail("there is no way from cell (%d, %d) to (%d, %d)", from.x, from.y, to.x, to.y);
        return (walk){0};
    }

    return (walk){search, from, 0};
}

/* Goes straight on where that is as cheap as turning. Returns false at the end. */
static bool advance(walk *way) {
    unsigned moves = way->search->ways[dn_search_place(way->search, way->cell)];
    if (moves == 0) {
        return false;
    }

    while (!(moves >> way->move & 1)) {
        way->move = (way->move + 1) % DN_MOVES;
    }

    way->cell = dn_map_grid_step(&way->search->layout, way->cell, dn_moves[way->move]);
    return true;
}

size_t dn_nav_find_cells(dn_registry *world, dn_entity grid, dn_cell from, dn_cell to,
                         dn_cell *cells, size_t capacity) {
    if (!cells && capacity > 0) {
        (void)DN_REFUSE("`cells` is NULL");
        return 0;
    }

    walk way = find_way(search_of(world, grid, __func__), from, to);
    size_t count = 0;

    for (bool more = way.search != NULL; more; more = advance(&way)) {
        if (count < capacity) {
            cells[count] = way.cell;
        }

        count++;
    }

    return count;
}

/* The middles of the cells where the way turns. A row of hexagons has narrow waists, so there the
 * way also keeps to the middle from its second cell to its last but one. */
static void add_turns(dn_vec2 **points, walk way, dn_cell goal) {
    bool has_waists = way.search->no_moves != 0;
    bool is_second = true;

    advance(&way);
    for (walk before = way; advance(&way); before = way, is_second = false) {
        bool is_last = way.cell.x == goal.x && way.cell.y == goal.y;

        if (way.move != before.move || (has_waists && (is_second || is_last))) {
            arrput(*points, dn_nav_cell_center(&way.search->grid, before.cell));
        }
    }
}

dn_entity dn_nav_find_path(dn_registry *world, dn_entity grid, dn_vec2 from, dn_vec2 to) {
    if (!dn_begin_change(world, __func__, "dn_defer_call")) {
        return DN_NO_ENTITY;
    }

    dn_search *search = search_of(world, grid, __func__);
    if (!search) {
        return DN_NO_ENTITY;
    }

    const dn_nav_grid *found = &search->grid;
    dn_cell start = dn_nav_standing_cell(search, from);
    dn_cell goal = dn_nav_standing_cell(search, to);
    walk way = find_way(search, start, goal);

    if (!way.search) {
        return DN_NO_ENTITY;
    }

    dn_vec2 *points = NULL;
    arrput(points, from);

    if (!dn_search_is_open(search, dn_nav_cell_at(found, from))) {
        arrput(points, dn_nav_cell_center(found, start));
    }

    add_turns(&points, way, goal);
    arrput(points, found->width_ > 1 ? dn_nav_cell_center(found, goal) : to);

    dn_entity path = dn_path_spawn(world, points, (int)arrlen(points), false);
    arrfree(points);
    return path;
}
