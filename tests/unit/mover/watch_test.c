/* Sweeps share a list of the solids, which must change no result. */
#include "mover/watch.h"
#include "unit/mover/yard.h"

#include "ecs/writes.h"

enum {
    MANY = DN_TRACKED_ROWS + 500,
    BUSY = 24, /* the solids that change, all near the walkers */
    WALKERS = 4,
    FIELD = 160,
};

static dn_entity solids[MANY], walkers[WALKERS], carts[2];
static dn_random dice;

static void run_in_a_step(void (*run)(const dn_step *step)) {
    dn_system_add(yard.world, &(dn_system_desc){.name = "sweeps", .run = run});
    yard_steps(1);
}

/* Far from the field. The steps let the new rows settle. */
static void spawn_row_of_solids(int count) {
    for (int i = 0; i < count; i++) {
        solids[i] = yard_solid((dn_rect){(float)i * 40, 1000, 20, 4}, false);
    }

    yard_steps(2);
}

static float roll(float low, float high) {
    return dn_random_float(&dice, low, high);
}

static int pick(int count) {
    return dn_random_int(&dice, 0, count - 1);
}

static dn_vec2 somewhere(void) {
    float x = roll(0, FIELD);
    return (dn_vec2){x, roll(0, FIELD)};
}

static dn_sweep sweep_afresh(dn_entity mover, dn_vec2 offset, dn_vec2 motion) {
    dn_obstacles fresh = {0};
    dn_affine pose = dn_world_affine(yard.world, mover);
    dn_sweep sweep;
    dn_impact impact;

    dn_obstacles_list(&fresh, yard.world, NULL);
    assert_true(dn_obstacles_begin(&fresh, yard.world, mover, &pose));
    fresh.subject.form.center = dn_xy_add(fresh.subject.form.center, dn_xy_of(offset));

    const dn_obstacle *overlap = dn_obstacles_first_overlap(&fresh);
    if (overlap) {
        sweep = (dn_sweep){.blocked = true, .surface = overlap->surface};
    } else {
        sweep.blocked = dn_obstacles_cast(&fresh, dn_xy_of(motion), &impact);
        sweep.travel = dn_xy_narrow(dn_xy_scale(dn_xy_of(motion), impact.entry.time));
        sweep.surface = impact.surface;
    }

    dn_obstacles_free(&fresh);
    return sweep;
}

/* Aimed at a place, so that what has changed there is likely to matter. */
static void check_sweep_at(dn_vec2 target) {
    dn_entity mover = walkers[pick(WALKERS)];
    dn_vec2 motion = dn_vec2_scale(dn_random_direction(&dice), 60);
    dn_vec2 start = dn_vec2_sub(target, dn_vec2_scale(motion, 0.5f));
    dn_vec2 offset = dn_vec2_sub(start, dn_world_affine(yard.world, mover).origin);
    dn_sweep got = dn_mover_sweep(yard.world, mover, offset, motion);
    dn_sweep expected = sweep_afresh(mover, offset, motion);

    assert_int_equal(got.blocked, expected.blocked);
    assert_true(dn_entity_equal(got.surface.entity, expected.surface.entity));
    assert_true(got.travel.x == expected.travel.x && got.travel.y == expected.travel.y);
}

typedef struct pointers {
    dn_entity entity;
    dn_transform *pose;
    dn_collider *collider;
    dn_solid *solid;
} pointers;

/* Only one is asked for, so that each type must be tracked by itself. */
static pointers point_at(dn_entity entity) {
    int which = pick(3);

    return (pointers){entity, which == 0 ? DN_MUT(yard.world, entity, dn_transform) : NULL,
                      which == 1 ? DN_MUT(yard.world, entity, dn_collider) : NULL,
                      which == 2 ? DN_MUT(yard.world, entity, dn_solid) : NULL};
}

static void change(pointers to) {
    if (to.pose) {
        to.pose->position = pick(20) ? somewhere() : (dn_vec2){NAN, 0};
        to.pose->rotation = roll(0, 3);
    } else if (to.solid) {
        to.solid->one_way = !to.solid->one_way;
    } else if (to.collider && pick(2)) {
        to.collider->layers = !to.collider->layers;
    } else if (to.collider) {
        to.collider->size = dn_vec2_scale(somewhere(), 0.2f);
        to.collider->shape = pick(2) ? DN_SHAPE_BOX : DN_SHAPE_UPRIGHT;
    }
}

static void change_by_column(dn_entity entity) {
    for (dn_iter it = DN_QUERY(yard.world, DN_WRITE(dn_collider), DN_WITH(dn_solid));
         dn_iter_next(&it);) {
        dn_collider *colliders = DN_COLUMN_MUT(&it, dn_collider);

        for (size_t i = 0; i < it.count; i++) {
            if (dn_entity_equal(it.entities[i], entity)) {
                check_sweep_at(somewhere());
                change((pointers){.collider = &colliders[i]});
                check_sweep_at(somewhere());
            }
        }
    }
}

static dn_vec2 place_in_world(dn_entity entity) {
    dn_vec2 place = dn_world_affine(yard.world, entity).origin;
    return isfinite(place.x) ? place : somewhere();
}

static void change_and_sweep(const dn_step *step) {
    pointers kept = point_at(solids[pick(BUSY)]);

    for (int i = 0; i < 40; i++) {
        dn_entity entity = solids[pick(BUSY)];
        dn_entity parents[] = {DN_NO_ENTITY, carts[0], carts[1], walkers[0]};
        dn_vec2 before = place_in_world(entity);
        int kind = pick(40);

        if (kind == 0) {
            change_by_column(entity);
        } else if (kind < 3) {
            dn_set_parent(step->world, entity, parents[pick(4)], DN_KEEP_LOCAL);
            kept = point_at(solids[pick(BUSY)]);
        } else if (kind < 6) {
            DN_MUT(step->world, carts[pick(2)], dn_transform)->position.x = roll(-30, 30);
        } else if (kind < 9) {
            DN_SET(step->world, entity, dn_solid, {.one_way = pick(2)});
        } else if (kind < 12) {
            entity = yard.map;
            DN_MUT(step->world, entity, dn_transform)->position = somewhere();
        } else if (kind < 24) {
            entity = kept.entity;
            before = place_in_world(entity);
            change(kept);
        } else {
            change(point_at(entity));
        }

        check_sweep_at(before);
        check_sweep_at(place_in_world(entity));
    }
}

static void try_changes_among(int count, int steps) {
    YARD("#");
    dice = (dn_random){(uint64_t)count};
    DN_ADD(yard.world, yard.map, dn_solid);
    spawn_row_of_solids(count);

    for (int i = 0; i < WALKERS; i++) {
        walkers[i] = yard_walker(-20 * (float)i, -20, 0);
    }

    for (int i = 0; i < 2; i++) {
        carts[i] = DN_SPAWN(yard.world, DN_DEFAULT(dn_transform));
    }

    for (int i = 0; i < BUSY; i++) {
        dn_teleport(yard.world, solids[i], somewhere());
    }

    run_in_a_step(change_and_sweep);
    yard_steps(steps);
    change_and_sweep(&(dn_step){.world = yard.world});
}

TEST(sweeps_among_a_few_changing_solids_are_as_if_listed_afresh) {
    try_changes_among(BUSY, 100);
}

TEST(sweeps_among_thousands_of_solids_are_as_if_listed_afresh) {
    try_changes_among(MANY, 8);
}

static float gap_below(dn_entity mover) {
    return dn_mover_sweep(yard.world, mover, (dn_vec2){0, 0}, (dn_vec2){0, 50}).travel.y;
}

static void lower_by_kept_pointers(const dn_step *step) {
    dn_solid *solid = DN_MUT(step->world, solids[0], dn_solid);
    dn_collider *collider = DN_MUT(step->world, solids[1], dn_collider);
    dn_vec2 ends[] = {{-10, 0}, {10, 0}};

    collider->shape = DN_SHAPE_CHAIN;
    collider->offset = (dn_vec2){10, 0};
    DN_LIST_APPEND_MANY(step->world, collider->points, ends, 2);

    dn_vec2 *first = DN_LIST_MUT(step->world, collider->points, 0);
    dn_vec2 *second = DN_LIST_MUT(step->world, collider->points, 1);

    for (int i = 0; i < 20; i++) {
        dn_sweep up =
            dn_mover_sweep(step->world, walkers[0], (dn_vec2){-40, 40}, (dn_vec2){0, -30});

        assert_int_equal(up.blocked, i % 2 == 0);
        assert_near(gap_below(walkers[0]), 10 + i, 0.02);
        first->y = second->y = (float)i + 1;
        solid->one_way = !solid->one_way;
    }
}

TEST(a_sweep_sees_points_and_flags_that_are_written_through_kept_pointers) {
    for (int count = 2; count <= MANY; count += MANY - 2) {
        YARD(".");
        walkers[0] = yard_walker(50, 990, 0);
        spawn_row_of_solids(count);
        run_in_a_step(lower_by_kept_pointers);
    }
}

static void lift_the_rider_off(const dn_step *step) {
    for (int i = 0; i < 20; i++) {
        DN_MUT(step->world, walkers[1], dn_mover)->floor.entity = i % 2 ? walkers[0] : DN_NO_ENTITY;

        dn_sweep up = dn_mover_sweep(step->world, walkers[0], (dn_vec2){0, 0}, (dn_vec2){0, -30});
        assert_int_equal(up.blocked, i % 2 == 0);
    }
}

TEST(a_solid_mover_stops_a_sweep_as_soon_as_it_is_no_rider) {
    YARD(".");

    for (int i = 0; i < 2; i++) {
        walkers[i] = yard_walker(100, 100 - 20 * (float)i, 0);
        DN_ADD(yard.world, walkers[i], dn_solid);
    }

    run_in_a_step(lift_the_rider_off);
}

static void scroll_the_map(const dn_step *step) {
    for (int i = 0; i < 20; i++) {
        DN_MUT(step->world, yard.map, dn_tilemap)->position.x = i % 2 ? 0 : 200;
        assert_near(gap_below(walkers[0]), i % 2 ? 10 : 50, 0.02);
    }
}

TEST(a_sweep_sees_where_a_solid_map_has_been_put) {
    YARD("#");
    DN_ADD(yard.world, yard.map, dn_solid);
    walkers[0] = yard_walker(8, -10, 0);
    spawn_row_of_solids(BUSY);
    run_in_a_step(scroll_the_map);
}

static void sweep_in_a_hook(const dn_hook_call *call) {
    (void)call;
    assert_near(gap_below(walkers[0]), 10, 0.02);
}

TEST(a_solid_that_a_hook_has_swept_at_is_gone_once_it_is_removed) {
    YARD(".");
    walkers[0] = yard_walker(50, 990, 0);
    spawn_row_of_solids(2);

    dn_hook hook =
        dn_hook_add(yard.world, &(dn_hook_desc){DN_TYPE(dn_solid), .on_remove = sweep_in_a_hook});

    DN_REMOVE(yard.world, solids[1], dn_solid);
    assert_near(gap_below(walkers[0]), 50, 0.02);
    dn_hook_remove(yard.world, hook);
}

static void count_work(const dn_step *step) {
    enum {
        MOVED = 5
    };

    dn_solid_watch watch = {0};

    for (int i = 0; i < MANY; i++) {
        dn_solid_watch_update(&watch, step->world);
    }

    assert_int_equal(watch.listed, MANY);
    assert_int_equal(watch.compared, 0);

    for (int i = 0; i < MANY; i++) {
        DN_MUT(step->world, solids[i % MOVED], dn_transform)->position.y += i < MOVED ? 1 : 0;
        dn_solid_watch_update(&watch, step->world);
    }

    assert_int_equal(watch.listed, MANY + MOVED);
    assert_true(watch.compared <= (size_t)MANY * MOVED);
    dn_solid_watch_free(&watch);
}

TEST(among_thousands_only_written_solids_are_compared_and_changed_ones_listed) {
    YARD(".");
    spawn_row_of_solids(MANY);
    run_in_a_step(count_work);
}
