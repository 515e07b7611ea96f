/* Random grids, against a plain Dijkstra that shares nothing with the engine's search. */
#include "unit/nav/yard.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_SIDE = 20,
    MOST_CELLS = MOST_SIDE * MOST_SIDE,
    NO_WAY = 1 << 30,
};

typedef struct maze {
    dn_nav_grid shape;
    uint8_t costs[MOST_CELLS];
    int count;
    dn_entity grid;
    int goal;
    int totals[MOST_CELLS]; /* to the goal, in seventieths */
} maze;

static dn_cell cell_of(const maze *m, int i) {
    dn_cell_range cells = m->shape.cells;
    return (dn_cell){cells.x + i % cells.w, cells.y + i / cells.w};
}

static int index_of(const maze *m, dn_cell cell) {
    dn_cell_range cells = m->shape.cells;

    assert_in_range(cell.x - cells.x, 0, cells.w - 1);
    assert_in_range(cell.y - cells.y, 0, cells.h - 1);
    return (cell.y - cells.y) * cells.w + cell.x - cells.x;
}

static int move_cost(const maze *m, int from, int to) {
    int w = m->shape.cells.w;
    int dx = to % w - from % w;
    int dy = to / w - from / w;

    if (from == to || abs(dx) > 1 || abs(dy) > 1 || !m->costs[from] || !m->costs[to] ||
        !m->costs[from + dx] || !m->costs[from + dy * w]) {
        return NO_WAY;
    }

    return m->costs[to] * (dx != 0 && dy != 0 ? 99 : 70);
}

static void solve(maze *m) {
    bool done[MOST_CELLS] = {0};

    for (int i = 0; i < m->count; i++) {
        m->totals[i] = i == m->goal ? 0 : NO_WAY;
    }

    for (int nearest = m->goal; nearest >= 0;) {
        int settled = nearest;
        done[settled] = true;
        nearest = -1;

        for (int i = 0; i < m->count; i++) {
            int total = m->totals[settled] + move_cost(m, i, settled);
            m->totals[i] = total < m->totals[i] ? total : m->totals[i];

            if (!done[i] && m->totals[i] < (nearest < 0 ? NO_WAY : m->totals[nearest])) {
                nearest = i;
            }
        }
    }
}

/* From open ground, where every way ties, to rubble, and from one cost to all of them. */
static maze make_maze(dn_random *random) {
    maze m = {.shape.origin = {-35, 12}};
    dn_cell_range *cells = &m.shape.cells;

    cells->x = dn_random_int(random, -30, 5);
    cells->y = dn_random_int(random, -30, 5);
    cells->w = dn_random_int(random, 1, MOST_SIDE);
    cells->h = dn_random_int(random, 1, MOST_SIDE);
    m.shape.cell_size = (dn_vec2){16, 8 * (float)dn_random_int(random, 1, 3)};
    m.count = cells->w * cells->h;
    m.goal = dn_random_int(random, 0, m.count - 1);

    int walls = dn_random_int(random, 0, 4);
    int lowest = dn_random_int(random, 1, 3);
    int highest = (int[]){lowest, 4, 255}[dn_random_int(random, 0, 2)];

    for (int i = 0; i < m.count; i++) {
        bool blocked = i != m.goal && dn_random_int(random, 0, 9) < walls;
        m.costs[i] = blocked ? DN_NAV_BLOCKED : dn_random_int(random, lowest, highest);
    }

    m.grid = dn_nav_grid_spawn(
        yard.world, &(dn_nav_grid_desc){*cells, m.shape.cell_size, m.shape.origin, m.costs});
    solve(&m);
    return m;
}

static dn_vec2 point_in(const maze *m, int i, dn_random *random) {
    dn_vec2 point = dn_nav_cell_center(&m->shape, cell_of(m, i));

    point.x += dn_random_float(random, -0.49f, 0.49f) * m->shape.cell_size.x;
    point.y += dn_random_float(random, -0.49f, 0.49f) * m->shape.cell_size.y;
    return point;
}

static bool is_open(const maze *m, dn_vec2 point) {
    return m->costs[index_of(m, dn_nav_cell_at(&m->shape, point))] != DN_NAV_BLOCKED;
}

static void check_route(const maze *m, int from) {
    dn_cell cells[MOST_CELLS];
    size_t count = dn_nav_find_cells(yard.world, m->grid, cell_of(m, from), cell_of(m, m->goal),
                                     cells, MOST_CELLS);
    int64_t total = count > 0 ? 0 : NO_WAY;

    for (size_t i = 1; i < count; i++) {
        total += move_cost(m, index_of(m, cells[i - 1]), index_of(m, cells[i]));
    }

    assert_int_equal(total, m->totals[from]);
    assert_true(count == 0 ||
                (index_of(m, cells[0]) == from && index_of(m, cells[count - 1]) == m->goal));
}

static void check_path(const maze *m, int from, dn_random *random) {
    dn_vec2 start = point_in(m, from, random);
    dn_entity path = dn_nav_find_path(yard.world, m->grid, start, point_in(m, m->goal, random));

    assert_int_equal(dn_entity_is_null(path), m->totals[from] == NO_WAY);
    if (dn_entity_is_null(path)) {
        return;
    }

    /* A diagonal through the middles of cells passes through corners, of open cells only. */
    for (int i = 0; i < (int)DN_GET(yard.world, path, dn_path)->length; i++) {
        assert_true(is_open(m, dn_path_at(yard.world, path, (float)i)));
    }

    dn_destroy(yard.world, path);
}

static void check_field(const maze *m, dn_entity goal, dn_random *random) {
    for (int i = 0; i < m->count; i++) {
        float cost = dn_flow_field_cost(yard.world, goal, point_in(m, i, random));

        assert_true(cost == (m->totals[i] == NO_WAY ? INFINITY : (float)(m->totals[i] / 70.0)));
    }
}

TEST(routes_paths_and_fields_are_as_cheap_as_dijkstra_finds) {
    dn_random random = {1};
    yard_open();

    for (int round = 0; round < 300; round++) {
        maze m = make_maze(&random);
        dn_entity goal = yard_goal(m.grid, point_in(&m, m.goal, &random));

        /* The same grid again, after one cell has changed. */
        for (int edit = 0; edit < 2; edit++) {
            check_field(&m, goal, &random);

            for (int i = 0; i < 8; i++) {
                check_route(&m, dn_random_int(&random, 0, m.count - 1));
                check_path(&m, dn_random_int(&random, 0, m.count - 1), &random);
            }

            int changed = dn_random_int(&random, 0, m.count - 1);
            m.costs[changed] = m.costs[changed] && changed != m.goal ? DN_NAV_BLOCKED : 2;
            assert_true(
                dn_nav_set_cost(yard.world, m.grid, cell_of(&m, changed), m.costs[changed]));
            solve(&m);
        }

        dn_registry_clear(yard.world);
    }
}

static dn_entity spawn_agent(const maze *m, dn_entity goal, int from, dn_random *random) {
    dn_steering steering = dn_steering_of(goal, (float[]){40, 70, 400}[from % 3]);

    steering.turn_rate = (float[]){DN_NO_LIMIT, 5}[dn_random_int(random, 0, 1)];
    steering.clearance = (float[]){0, 2, 3.9f}[dn_random_int(random, 0, 2)];
    return DN_SPAWN(yard.world, DN_VALUE(dn_transform, {point_in(m, from, random), {1, 1}, 0}),
                    DN_VALUE(dn_steering, steering));
}

TEST(an_agent_from_any_cell_arrives_if_it_can_and_never_enters_a_wall) {
    dn_random random = {2};
    yard_open();

    for (int round = 0; round < 30; round++) {
        maze m = make_maze(&random);
        dn_entity goal = yard_goal(m.grid, dn_nav_cell_center(&m.shape, cell_of(&m, m.goal)));
        dn_entity agents[MOST_CELLS] = {0};

        for (int i = 0; i < m.count; i++) {
            agents[i] = m.costs[i] ? spawn_agent(&m, goal, i, &random) : DN_NO_ENTITY;
        }

        for (int step = 0; step < 400; step++) {
            dn_registry_step(yard.world, 0.1f);

            for (int i = 0; i < m.count; i++) {
                assert_true(!m.costs[i] || is_open(&m, position_of(agents[i])));
            }
        }

        for (int i = 0; i < m.count; i++) {
            bool arrived =
                m.costs[i] && dn_vec2_distance(position_of(agents[i]), position_of(goal)) < 0.5f;

            if (arrived != (m.totals[i] != NO_WAY)) {
                fail_msg("round %d, cell %d: arrived is %d", round, i, arrived);
            }
        }

        dn_registry_clear(yard.world);
    }
}
