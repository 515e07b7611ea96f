/* Random yards, checked against brute force. The check shares no geometry with the engine: it has
 * its own list of each tile's edges, and measures distances to them at many points of a path. */
#include "unit/mover/yard.h"

#include <math.h>
#include <string.h>

enum {
    SIDE = 10,
    CELL = 16,
    MOST_EDGES = SIDE * SIDE * 6,
    MOVERS = 8,
    SOLIDS = 3,
};

/* What the engine may differ by: its tolerance. */
static const double slack = 0.02;

typedef struct edge {
    double x0, y0, x1, y1;
} edge;

static const struct {
    char letter;
    int count;
    double points[6][2];
} outlines[] = {
    {'#', 4, {{0, 0}, {16, 0}, {16, 16}, {0, 16}}},
    {'B', 4, {{0, 0}, {16, 0}, {16, 16}, {0, 16}}},
    {'/', 3, {{0, 16}, {16, 0}, {16, 16}}},
    {'\\', 3, {{16, 16}, {0, 0}, {0, 16}}},
    {'v', 3, {{0, 0}, {16, 16}, {16, 0}}},
    {'r', 3, {{0, 16}, {16, 16}, {16, 8}}},
    {'t', 3, {{16, 0}, {16, 16}, {8, 16}}},
    {'R', 4, {{0, 8}, {16, 0}, {16, 16}, {0, 16}}},
    {'Z', 3, {{8, 16}, {0, 0}, {0, 16}}},
    {'|', 2, {{8, 0}, {8, 16}}},
    {'L', 6, {{0, 0}, {4, 0}, {4, 12}, {16, 12}, {16, 16}, {0, 16}}},
};

static char rows[SIDE][SIDE + 1];
static edge edges[MOST_EDGES];
static int edge_count;
static dn_random dice;

static int roll(int sides) {
    return dn_random_int(&dice, 0, sides - 1);
}

static void put_tile(int x, int y, int kind) {
    rows[y][x] = outlines[kind].letter;

    for (int i = 0; i < outlines[kind].count; i++) {
        const double *a = outlines[kind].points[i];
        const double *b = outlines[kind].points[(i + 1) % outlines[kind].count];

        edges[edge_count++] =
            (edge){x * CELL + a[0], y * CELL + a[1], x * CELL + b[0], y * CELL + b[1]};
    }
}

/* It is walled all round. */
static void open_random_yard(uint64_t seed) {
    const char *lines[SIDE + 1] = {NULL};

    dice = (dn_random){seed};
    edge_count = 0;

    for (int y = 0; y < SIDE; y++) {
        memset(rows[y], '.', SIDE);
        lines[y] = rows[y];

        for (int x = 0; x < SIDE; x++) {
            if (x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0) {
                put_tile(x, y, 0);
            } else if (dn_random_float(&dice, 0, 1) < 0.3f) {
                put_tile(x, y, roll(DN_COUNT_OF(outlines)));
            }
        }
    }

    yard_open(lines);
}

static bool edge_meets_circle(edge e, double x, double y, double radius) {
    double dx = e.x1 - e.x0;
    double dy = e.y1 - e.y0;
    double t = fmin(fmax(((x - e.x0) * dx + (y - e.y0) * dy) / (dx * dx + dy * dy), 0), 1);

    return hypot(e.x0 + t * dx - x, e.y0 + t * dy - y) < radius;
}

/* For an edge whose bounds meet the box: whether the box has corners on both sides of it. */
static bool edge_meets_box(edge e, double x, double y, double half_w, double half_h) {
    int left = 0;

    for (int corner = 0; corner < 4; corner++) {
        double cx = x + (corner & 1 ? half_w : -half_w) - e.x0;
        double cy = y + (corner & 2 ? half_h : -half_h) - e.y0;

        left += (e.x1 - e.x0) * cy > (e.y1 - e.y0) * cx;
    }

    return left % 4 != 0;
}

static bool meets_tiles(const dn_collider *shape, double x, double y, double growth) {
    double radius = shape->radius + growth;
    double half_w = shape->radius > 0 ? radius : shape->size.x / 2 + growth;
    double half_h = shape->radius > 0 ? radius : shape->size.y / 2 + growth;

    for (int i = 0; i < edge_count; i++) {
        edge e = edges[i];

        if ((e.x0 > x + half_w && e.x1 > x + half_w) || (e.x0 < x - half_w && e.x1 < x - half_w) ||
            (e.y0 > y + half_h && e.y1 > y + half_h) || (e.y0 < y - half_h && e.y1 < y - half_h)) {
            continue;
        }

        if (shape->radius > 0 ? edge_meets_circle(e, x, y, radius)
                              : edge_meets_box(e, x, y, half_w, half_h)) {
            return true;
        }
    }

    return false;
}

/* Whole numbers half of the time, since exact contacts are where such code goes wrong. */
static float random_number(float low, float high) {
    float number = dn_random_float(&dice, low, high);
    return roll(2) ? roundf(number) : number;
}

static dn_entity spawn_in_the_clear(float gravity) {
    dn_collider shape = {.size.x = random_number(1, 20)};
    dn_vec2 at;

    shape.size.y = random_number(1, 20);
    shape.radius = roll(3) == 0 ? random_number(1, 8) : 0;

    do {
        at.x = random_number(CELL, (SIDE - 1) * CELL - 1);
        at.y = random_number(CELL, (SIDE - 1) * CELL - 1);
    } while (rows[(int)at.y / CELL][(int)at.x / CELL] != '.' ||
             meets_tiles(&shape, at.x, at.y, slack));

    return DN_SPAWN(yard.world, DN_VALUE(dn_transform, dn_transform_at(at.x, at.y)),
                    DN_VALUE(dn_collider, shape), DN_VALUE(dn_mover, {.gravity = gravity}));
}

static dn_vec2 random_vector(float most) {
    dn_vec2 v;

    v.x = roll(5) ? random_number(-most, most) : 0;
    v.y = roll(5) ? random_number(-most, most) : 0;
    return v;
}

/* The whole way is clear, and at its end something is touching. */
static void check_sweep(dn_entity mover, dn_vec2 motion, int *blocked) {
    const dn_collider *shape = DN_GET(yard.world, mover, dn_collider);
    dn_vec2 from = yard_place(mover);
    dn_sweep sweep = dn_mover_sweep(yard.world, mover, (dn_vec2){0, 0}, motion);
    int samples = (int)(dn_vec2_length(sweep.travel) * 4) + 1;

    for (int i = 1; i <= samples; i++) {
        dn_vec2 at = dn_vec2_add(from, dn_vec2_scale(sweep.travel, (float)i / (float)samples));
        assert_false(meets_tiles(shape, at.x, at.y, -slack));
    }

    if (sweep.blocked) {
        assert_true(meets_tiles(shape, from.x + sweep.travel.x, from.y + sweep.travel.y, slack));
        assert_true(dn_vec2_dot(sweep.surface.normal, motion) < 0);
        ++*blocked;
    } else {
        assert_vec2(sweep.travel, motion.x, motion.y);
    }
}

TEST(a_sweep_stops_where_small_steps_would) {
    int blocked = 0;

    for (uint64_t seed = 0; seed < 20; seed++) {
        open_random_yard(seed);

        for (int i = 0; i < 200; i++) {
            dn_entity mover = spawn_in_the_clear(0);
            check_sweep(mover, random_vector(i % 2 ? 20 : 5000), &blocked);
        }
    }

    assert_in_range(blocked, 2000, 3700);
}

static bool is_in_solid(dn_entity mover, dn_entity solid) {
    const dn_collider *shape = DN_GET(yard.world, mover, dn_collider);
    dn_vec2 at = yard_place(mover);
    dn_rect box;

    dn_collider_bounds(yard.world, solid, &box);
    double dx = fabs(box.x + box.w / 2.0 - at.x) - box.w / 2.0;
    double dy = fabs(box.y + box.h / 2.0 - at.y) - box.h / 2.0;

    if (shape->radius > 0) {
        return hypot(fmax(dx, 0), fmax(dy, 0)) < shape->radius - slack;
    }

    return dx < shape->size.x / 2 - slack && dy < shape->size.y / 2 - slack;
}

typedef struct tally {
    int floors, rides, crushes, turns;
} tally;

static void check_mover(dn_entity entity, const dn_entity *solids, int solid_count, tally *seen) {
    const dn_collider *shape = DN_GET(yard.world, entity, dn_collider);
    const dn_mover *mover = yard_mover(entity);
    dn_vec2 at = yard_place(entity);

    assert_true(dn_rect_contains((dn_rect){CELL, CELL, (SIDE - 2) * CELL, (SIDE - 2) * CELL}, at));
    assert_false(meets_tiles(shape, at.x, at.y, -slack));
    assert_false(strchr("#B", rows[(int)at.y / CELL][(int)at.x / CELL]));
    assert_true(!mover->crushed || solid_count > 0);

    for (int i = 0; i < solid_count && !mover->crushed; i++) {
        assert_true(DN_GET(yard.world, solids[i], dn_solid)->one_way ||
                    !is_in_solid(entity, solids[i]));
    }

    if (mover->on_floor && dn_entity_equal(mover->floor.entity, yard.map)) {
        assert_true(meets_tiles(shape, at.x, at.y, slack));
        seen->floors++;
    }

    seen->rides += mover->floor_velocity.x != 0;
    seen->crushes += mover->crushed;
    seen->turns++;
}

static void stir(const dn_entity *movers, const dn_entity *solids, int solid_count) {
    static const float speeds[] = {1, 200, 200, 3000, 1e6f};

    for (int i = 0; i < MOVERS; i++) {
        if (roll(8) == 0) {
            dn_vec2 v = random_vector(speeds[roll(DN_COUNT_OF(speeds))]);
            yard_set_velocity(movers[i], v.x, v.y);
        }
    }

    for (int i = 0; i < solid_count; i++) {
        dn_vec2 goal = dn_vec2_add((dn_vec2){70, 90}, random_vector(70));
        dn_vec2 way = dn_vec2_sub(goal, yard_place(solids[i]));

        if (fabsf(yard_velocity(solids[i]).x) + fabsf(yard_velocity(solids[i]).y) > 500 ||
            roll(30) == 0) {
            float rate = roll(8) ? 1 : 60;
            yard_set_velocity(solids[i], way.x * rate, way.y * rate);
        }
    }
}

static void play_random_yard(uint64_t seed, int solid_count, tally *seen) {
    dn_entity movers[MOVERS];
    dn_entity solids[SOLIDS];

    open_random_yard(seed);

    for (int i = 0; i < MOVERS; i++) {
        movers[i] = spawn_in_the_clear(i % 3 ? 900 : 0);
        yard_mover(movers[i])->step_height = i % 2 ? 4 : 0;
    }

    for (int i = 0; i < solid_count; i++) {
        solids[i] = yard_solid((dn_rect){60, 200, 40, random_number(1, 12)}, i == 0);
    }

    for (int step = 0; step < 400; step++) {
        stir(movers, solids, solid_count);
        yard_steps(1);

        for (int i = 0; i < MOVERS; i++) {
            check_mover(movers[i], solids, solid_count, seen);
        }
    }
}

TEST(movers_never_end_a_step_in_a_tile_or_beyond_the_walls) {
    tally seen = {0};

    for (uint64_t seed = 100; seed < 115; seed++) {
        play_random_yard(seed, 0, &seen);
    }

    assert_true(seen.floors > seen.turns / 10);
}

TEST(nor_in_a_moving_solid_unless_they_are_crushed) {
    tally seen = {0};

    for (uint64_t seed = 200; seed < 220; seed++) {
        play_random_yard(seed, SOLIDS, &seen);
    }

    assert_true(seen.rides > 300);
    assert_in_range(seen.crushes, 100, seen.turns / 10);
}
