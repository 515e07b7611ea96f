/* Random maps of every orientation, changed tile by tile, against a search by brute force. That
 * knows only the map's own neighbours and middles, and nothing of the grid's layout. */
#include "unit/nav/yard.h"

#include <math.h>

enum {
    MOST_SIDE = 11,
    MOST_CELLS = MOST_SIDE * MOST_SIDE,
    NO_WAY = 1 << 28,
    SHAPES = 10,
};

enum {
    FLOOR = 1,
    MUD = 2,
    WALL = 3,
    FENCE = 4,
    LEDGE = 5,
    BOULDER = 6,
};

typedef struct board {
    dn_tiles tiles;
    dn_entity grid;
    int columns, count;
    bool is_hex;
    int costs[MOST_CELLS];
} board;

static dn_cell cell_of(const board *b, int i) {
    return (dn_cell){i % b->columns, i / b->columns};
}

/* Negative outside. */
static int index_of(const board *b, dn_cell cell) {
    int i = cell.y * b->columns + cell.x;
    return cell.x >= 0 && cell.x < b->columns && i >= 0 && i < b->count ? i : -1;
}

static void set_tile(board *b, int i, dn_tile tile) {
    assert_true(dn_tile_set(&b->tiles, cell_of(b, i), tile));
    b->costs[i] = tile == WALL ? 0 : (tile == MUD ? 3 : 1);
}

static dn_map_spawn_desc map_of_shape(int shape) {
    static const dn_orientation kinds[] = {DN_ORIENTATION_STAGGERED, DN_ORIENTATION_HEXAGONAL};
    static const dn_property dear = {.name = "cost", .kind = DN_PROPERTY_INT, .number = 3};
    static const dn_vec2 fence[] = {{0, 0}, {1, 0}, {1, 16}, {0, 16}};
    static const dn_vec2 ledge[] = {{0, 15.9f}, {16, 15.9f}, {16, 16.1f}, {0, 16.1f}};
    static const dn_vec2 boulder[] = {{8, -14}, {30, 8}, {8, 20}, {-9, 8}};
    static const dn_tile_desc tiles[] = {
        {MUD - 1, .properties = {.items = &dear, .count = 1}},
        {WALL - 1, .solid = true},
        {FENCE - 1, .outline = fence, .outline_count = 4},
        {LEDGE - 1, .outline = ledge, .outline_count = 4},
        {BOULDER - 1, .outline = boulder, .outline_count = 4},
    };
    dn_map_spawn_desc desc = {
        .cell_width = shape == 0 ? 16 : 32,
        .cell_height = shape < 2 ? 16 : 24,
        .position = {-70, 33},
        .orientation = shape < 2 ? (dn_orientation)shape : kinds[(shape - 2) / 4],
        .hex_side = 12,
        .stagger_x = shape & 1,
        .stagger_even = shape & 2,
        .tilesets = {{.texture = dn_asset("sheet"),
                      .tile_width = 16,
                      .tile_height = 16,
                      .tiles = tiles,
                      .tile_count = DN_COUNT_OF(tiles)}},
        .layers = {{.name = "ground"}},
    };

    return desc;
}

/* The grid is made first, so all that it knows comes from following the tiles. */
static board make_board(int shape, dn_random *random) {
    dn_map_spawn_desc desc = map_of_shape(shape);

    dn_registry_clear(yard.world);
    desc.columns = dn_random_int(random, 1, MOST_SIDE);
    desc.rows = dn_random_int(random, 1, MOST_SIDE);

    if (shape > 0 && dn_random_int(random, 0, 2) == 0) {
        desc.cell_width++;
        desc.cell_height++;
    }

    dn_entity map = dn_map_spawn(yard.world, &desc);
    board b = {dn_map_tiles(yard.world, map, "ground"),
               dn_nav_grid_from_walls(yard.world, map, DN_ALL_LAYERS, "cost"),
               desc.columns,
               desc.columns * desc.rows,
               desc.orientation == DN_ORIENTATION_HEXAGONAL,
               {0}};
    int walls = dn_random_int(random, 0, 8);

    for (int i = 0; i < b.count; i++) {
        set_tile(&b, i,
                 dn_random_int(random, 0, 24) < walls ? WALL : dn_random_int(random, 0, MUD));
    }

    return b;
}

static void open_yard(void) {
    yard_open();
    dn_texture_define(yard.scene->assets, &(dn_texture_desc){"sheet", .width = 96, .height = 16});
}

static bool are_neighbors(const board *b, dn_cell cell, dn_cell other) {
    dn_cell around[6];
    bool found = false;

    for (int i = dn_cell_neighbors(&b->tiles, cell, around); i-- > 0;) {
        found |= around[i].x == other.x && around[i].y == other.y;
    }

    return found;
}

/* A diagonal joins two cells that have two neighbours in common, which must be open. */
static int move_cost(const board *b, const int *costs, int from, int to) {
    if (from == to || !costs[from] || !costs[to]) {
        return NO_WAY;
    }

    if (are_neighbors(b, cell_of(b, from), cell_of(b, to))) {
        return 70 * costs[to];
    }

    dn_cell around[6];
    int shared = 0;

    for (int i = dn_cell_neighbors(&b->tiles, cell_of(b, from), around); i-- > 0;) {
        int side = index_of(b, around[i]);
        shared += side >= 0 && costs[side] && are_neighbors(b, around[i], cell_of(b, to));
    }

    return shared == 2 && !b->is_hex ? 99 * costs[to] : NO_WAY;
}

/* Relaxes every pair of cells until nothing improves. */
static void solve(const board *b, const int *costs, int goal, int *totals) {
    static int moves[MOST_CELLS][MOST_CELLS];

    for (int i = 0; i < b->count; i++) {
        totals[i] = i == goal && costs[i] ? 0 : NO_WAY;

        for (int k = 0; k < b->count; k++) {
            moves[i][k] = move_cost(b, costs, i, k);
        }
    }

    for (bool improved = true; improved;) {
        improved = false;

        for (int i = 0; i < b->count * b->count; i++) {
            int total = moves[i / b->count][i % b->count] + totals[i % b->count];

            improved |= total < totals[i / b->count];
            totals[i / b->count] = total < totals[i / b->count] ? total : totals[i / b->count];
        }
    }
}

static void check_routes(const board *b, dn_entity grid, const int *costs, int goal) {
    const dn_nav_grid shape = *DN_GET(yard.world, grid, dn_nav_grid);
    dn_entity field = yard_goal(grid, dn_nav_cell_center(&shape, cell_of(b, goal)));
    int totals[MOST_CELLS] = {0};

    solve(b, costs, goal, totals);
    for (int from = 0; from < b->count; from++) {
        dn_cell cells[MOST_CELLS];
        size_t count = dn_nav_find_cells(yard.world, grid, cell_of(b, from), cell_of(b, goal),
                                         cells, MOST_CELLS);
        int64_t total = count > 0 ? 0 : NO_WAY;

        for (size_t i = 1; i < count; i++) {
            total += move_cost(b, costs, index_of(b, cells[i - 1]), index_of(b, cells[i]));
        }

        assert_int_equal(dn_nav_cost(yard.world, grid, cell_of(b, from)), costs[from]);
        assert_int_equal(total, totals[from]);
        assert_true(count == 0 ||
                    (index_of(b, cells[0]) == from && index_of(b, cells[count - 1]) == goal));

        float cost =
            dn_flow_field_cost(yard.world, field, dn_nav_cell_center(&shape, cell_of(b, from)));
        assert_true(!costs[goal] ||
                    cost == (total == NO_WAY ? INFINITY : (float)((double)total / 70)));
    }

    dn_destroy(yard.world, field);
}

TEST(routes_and_fields_are_cheapest_on_every_kind_of_map_as_its_tiles_change) {
    dn_random random = {11};
    open_yard();

    for (int round = 0; round < 8 * SHAPES; round++) {
        board b = make_board(round % SHAPES, &random);

        for (int edit = 0; edit < 3; edit++) {
            check_routes(&b, b.grid, b.costs, dn_random_int(&random, 0, b.count - 1));

            int changed = dn_random_int(&random, 0, b.count - 1);
            set_tile(&b, changed, b.costs[changed] ? WALL : MUD);
        }
    }
}

static bool is_within(const board *b, dn_cell from, dn_cell to, int steps) {
    dn_cell around[6];
    bool found = from.x == to.x && from.y == to.y;

    for (int i = steps > 0 ? dn_cell_neighbors(&b->tiles, from, around) : 0; i-- > 0;) {
        found = found || is_within(b, around[i], to, steps - 1);
    }

    return found;
}

/* Whether a cell's middle is under a square of `width` cells about a point. */
static bool is_under_square(const board *b, dn_vec2 point, dn_cell cell, int width) {
    dn_cell around[6];
    dn_vec2 middle = dn_cell_center(&b->tiles, cell);

    dn_cell_neighbors(&b->tiles, cell, around);

    dn_affine axes = {dn_vec2_sub(dn_cell_center(&b->tiles, around[0]), middle),
                      dn_vec2_sub(dn_cell_center(&b->tiles, around[1]), middle), middle};
    assert_true(dn_affine_invert(axes, &axes));

    dn_vec2 steps = dn_affine_apply(axes, point);
    return 2 * fabsf(steps.x) < (float)width && 2 * fabsf(steps.y) < (float)width;
}

static int cost_for_width(const board *b, const dn_nav_grid *wide, int i, int width) {
    int rings = width / 2;
    int missing = b->is_hex ? 1 + 3 * rings * (rings + 1) : width * width;
    int dearest = 0;

    for (int k = 0; k < b->count; k++) {
        bool is_under = b->is_hex ? is_within(b, cell_of(b, i), cell_of(b, k), rings)
                                  : is_under_square(b, dn_nav_cell_center(wide, cell_of(b, i)),
                                                    cell_of(b, k), width);

        missing -= is_under && b->costs[k];
        dearest = is_under && b->costs[k] > dearest ? b->costs[k] : dearest;
    }

    return missing == 0 ? dearest : 0;
}

TEST(a_wide_agent_goes_only_where_all_of_it_fits) {
    dn_random random = {12};
    int open = 0;
    open_yard();

    for (int round = 0; round < 6 * SHAPES; round++) {
        board b = make_board(round % SHAPES, &random);
        int width = 2 + round / SHAPES % 3;
        dn_entity wide = dn_nav_grid_for_width(yard.world, b.grid, width);
        int costs[MOST_CELLS] = {0};
        int goal = 0;

        for (int i = 0; i < b.count; i++) {
            int chance = dn_random_int(&random, 0, 39);

            if (chance == 0 || (chance > 10 && !b.costs[i])) {
                set_tile(&b, i, chance == 0 ? WALL : FLOOR);
            }
        }

        for (int i = 0; i < b.count; i++) {
            costs[i] = cost_for_width(&b, DN_GET(yard.world, wide, dn_nav_grid), i, width);
            goal = costs[i] ? i : goal;
            open += costs[i] != 0;
        }

        check_routes(&b, wide, costs, goal);
    }

    assert_true(open > 200);
}

static void assert_no_wall_between(const board *b, dn_cell from, dn_cell to) {
    dn_hit hit = dn_cast(yard.world, dn_cell_center(&b->tiles, from), dn_cell_center(&b->tiles, to),
                         DN_ALL_LAYERS, NULL);

    assert_true(dn_entity_is_null(hit.entity));
}

TEST(shapes_leave_no_step_that_a_cast_would_hit_and_a_followed_grid_is_as_a_new_one) {
    dn_random random = {13};
    int steps = 0;
    open_yard();

    for (int round = 0; round < 5 * SHAPES; round++) {
        board b = make_board(round % SHAPES, &random);

        for (int edit = 0; edit < b.count / 3; edit++) {
            dn_tile flip = dn_random_int(&random, 0, 1) ? DN_TILE_FLIP_X : 0;
            dn_tile tile = (dn_tile)dn_random_int(&random, FLOOR, BOULDER) | flip;

            set_tile(&b, dn_random_int(&random, 0, b.count - 1), tile);
        }

        dn_entity fresh = dn_nav_grid_from_walls(yard.world, b.tiles.entity, DN_ALL_LAYERS, "cost");
        for (int i = 0; i < b.count; i++) {
            dn_cell cell = cell_of(&b, i);
            dn_cell around[6];
            int cost = dn_nav_cost(yard.world, b.grid, cell);

            assert_int_equal(cost, dn_nav_cost(yard.world, fresh, cell));
            for (int k = cost ? dn_cell_neighbors(&b.tiles, cell, around) : 0; k-- > 0;) {
                if (dn_nav_cost(yard.world, b.grid, around[k]) != DN_NAV_BLOCKED) {
                    assert_no_wall_between(&b, cell, around[k]);
                    steps++;
                }
            }
        }
    }

    assert_true(steps > 1000);
}

static bool is_open(const board *b, dn_vec2 point) {
    int i = index_of(b, dn_cell_at(&b->tiles, point));
    return i >= 0 && b->costs[i];
}

static dn_entity spawn_agent(const board *b, int from, dn_entity goal, dn_random *random) {
    dn_steering steering = dn_steering_of(goal, (float[]){40, 400}[from % 2]);
    dn_vec2 start = dn_vec2_add(dn_cell_center(&b->tiles, cell_of(b, from)),
                                dn_vec2_scale(dn_random_direction(random), 5));

    steering.clearance = (float[]){0, 2, 5}[dn_random_int(random, 0, 2)];
    return DN_SPAWN(yard.world, DN_VALUE(dn_transform, {start, {1, 1}, 0}),
                    DN_VALUE(dn_steering, steering));
}

TEST(on_every_kind_of_map_an_agent_arrives_if_it_can_and_never_enters_a_wall) {
    dn_random random = {14};
    open_yard();

    for (int round = 0; round < 3 * SHAPES; round++) {
        board b = make_board(round % SHAPES, &random);
        int end = dn_random_int(&random, 0, b.count - 1);
        dn_entity goal = yard_goal(b.grid, dn_cell_center(&b.tiles, cell_of(&b, end)));
        dn_entity agents[MOST_CELLS] = {0};
        int totals[MOST_CELLS] = {0};

        set_tile(&b, end, FLOOR);
        solve(&b, b.costs, end, totals);
        for (int i = 0; i < b.count; i++) {
            agents[i] = b.costs[i] ? spawn_agent(&b, i, goal, &random) : DN_NO_ENTITY;
        }

        for (int step = 0; step < 250; step++) {
            dn_registry_step(yard.world, 0.1f);

            for (int i = 0; i < b.count; i++) {
                assert_true(!b.costs[i] || is_open(&b, position_of(agents[i])));
            }
        }

        for (int i = 0; i < b.count; i++) {
            bool arrived =
                b.costs[i] && dn_vec2_distance(position_of(agents[i]), position_of(goal)) < 0.5f;

            if (arrived != (totals[i] != NO_WAY)) {
                fail_msg("round %d, cell %d: arrived is %d", round, i, arrived);
            }
        }
    }
}
