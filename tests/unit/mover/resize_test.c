/* A mover keeps its floor when either changes size. */
#include "unit/mover/yard.h"

#include <math.h>
#include <stdio.h>

static dn_collider *collider_of(dn_entity entity) {
    return DN_MUT(yard.world, entity, dn_collider);
}

static dn_rect bounds_of(dn_entity entity) {
    dn_rect bounds;

    assert_true(dn_collider_bounds(yard.world, entity, &bounds));
    return bounds;
}

static void assert_stands_at(dn_entity mover, double y) {
    assert_true(yard_mover(mover)->on_floor);
    assert_near(bounds_of(mover).y + bounds_of(mover).h, y, 0.01);
}

static dn_entity centred_walker(float x, float y) {
    dn_entity walker = yard_walker(x, y, 900);

    collider_of(walker)->offset = (dn_vec2){0, 0};
    yard_steps(20);
    return walker;
}

enum {
    BY_SIZE,
    BY_RADIUS,
    BY_SCALE,
    BY_OFFSET,
    MEANS
};

static void resize(dn_entity mover, int means, float factor) {
    dn_collider *collider = collider_of(mover);

    if (means == BY_SIZE) {
        collider->size = (dn_vec2){8 * factor, 12 * factor};
    } else if (means == BY_RADIUS) {
        collider->radius = 6 * factor;
    } else if (means == BY_OFFSET) {
        collider->offset.y = 20 * (factor - 1);
    } else {
        DN_MUT(yard.world, mover, dn_transform)->scale = (dn_vec2){factor, factor};
    }
}

static const float factors[] = {1.02f, 1.5f, 3, 0.25f, 1, 0.9f};

TEST(it_keeps_level_tiles_and_moving_solids) {
    for (int i = 0; i < 4 * MEANS; i++) {
        bool one_way = i % 2;
        bool tiles = i / 2 % 2;

        YARD(tiles ? (one_way ? "----" : "####") : ".");
        dn_entity raft = yard_solid((dn_rect){tiles ? 500 : 0, 0, 64, 2}, one_way);
        dn_entity hero = centred_walker(32, -7);

        for (size_t k = 0; k < DN_COUNT_OF(factors); k++) {
            yard_set_velocity(raft, 60, k % 2 ? 200 : -200);
            resize(hero, i / 4, factors[k]);
            yard_steps(1);
            assert_stands_at(hero, tiles ? 0 : yard_place(raft).y);
            assert_near(yard_place(hero).x, tiles ? 32 : yard_place(raft).x + 32, 0.01);
        }
    }
}

static void open_ground(const char *points, bool one_way) {
    char layer[512];

    snprintf(layer, sizeof layer,
             "<objectgroup id='1'><properties><property name='solid' type='bool' value='true'/>"
             "<property name='one_way' type='bool' value='%s'/></properties><object id='1'>"
             "<polyline points='%s'/></object></objectgroup>",
             one_way ? "true" : "false", points);
    yard_open_tmx("orientation='orthogonal' width='1' height='1'", layer);
}

TEST(one_that_throbs_walks_over_hills_on_the_ground) {
    for (int i = 0; i < 20 * MEANS; i++) {
        open_ground("0,100 50,100 80,70 100,70 140,90 160,70 190,100 300,100", i % 2);
        dn_entity hero = centred_walker(10 + (float)(i % 20) * 0.37f, 93);

        for (int step = 0; step < 200; step++) {
            resize(hero, i / 20, 1 + 0.4f * sinf((float)step * 0.7f));
            yard_walk(hero, 70, 1);
            assert_true(yard_mover(hero)->on_floor && !yard_mover(hero)->crushed);
        }

        assert_true(yard_place(hero).x > 220);
        assert_stands_at(hero, 100);
    }
}

/* The slope is the line y = 100 - x / 2. */
TEST(it_keeps_a_slope_and_does_not_slide) {
    for (int i = 0; i < 2 * MEANS; i++) {
        open_ground("0,100 200,0", i % 2);
        dn_entity hero = centred_walker(100, 40);

        for (size_t k = 0; k < DN_COUNT_OF(factors); k++) {
            resize(hero, i / 2, factors[k]);
            yard_steps(1);

            dn_rect box = bounds_of(hero);
            double round = box.h / 2 * (sqrt(1.25) - 1);

            assert_true(yard_mover(hero)->on_floor);
            assert_near(yard_place(hero).x, 100, 0.01);
            assert_near(box.y + box.h, 50 - (i / 2 == BY_RADIUS ? round : box.w / 4),
                        i / 2 == BY_RADIUS ? box.h / 80 : 0.01);
        }

        /* A circle, and then the box round it. */
        *collider_of(hero) = (dn_collider){.radius = 6, .size = {12, 12}};
        yard_steps(1);
        collider_of(hero)->radius = 0;
        yard_steps(1);
        assert_stands_at(hero, 50 - bounds_of(hero).w / 4);
    }
}

TEST(a_game_may_move_it_to_match) {
    YARD("----");
    dn_entity hero = centred_walker(32, -7);

    for (int i = 0; i < 2; i++) {
        float sign = i == 0 ? 1 : -1;

        collider_of(hero)->size.y += 8 * sign;
        DN_MUT(yard.world, hero, dn_transform)->position.y -= 4 * sign;
        yard_steps(1);
        assert_stands_at(hero, 0);
    }
}

TEST(feet_that_grow_in_the_air_do_not_pass_a_platform) {
    YARD("----");
    dn_entity hero = centred_walker(32, -7);

    dn_teleport(yard.world, hero, (dn_vec2){32, -8});
    yard_steps(1);
    assert_false(yard_mover(hero)->on_floor);

    collider_of(hero)->size.y = 30;
    yard_steps(1);
    assert_stands_at(hero, 0);
}

TEST(under_a_low_ceiling_it_stands_crushed_until_it_has_room) {
    YARD("------");
    dn_entity hero = centred_walker(48, -7);

    yard_solid((dn_rect){0, -15, 96, 1}, false);
    collider_of(hero)->size.y = 24;
    yard_steps(3);
    assert_true(yard_mover(hero)->crushed);
    assert_stands_at(hero, 0);

    collider_of(hero)->size.y = 12;
    yard_steps(1);
    assert_false(yard_mover(hero)->crushed);
    assert_stands_at(hero, 0);
}

TEST(it_keeps_a_floor_that_is_overhead) {
    YARD("####");
    dn_entity hero = centred_walker(32, 23);

    dn_teleport(yard.world, hero, (dn_vec2){32, 23});
    yard_set_velocity(hero, 0, 0);
    yard_mover(hero)->gravity = -900;
    yard_steps(10);
    collider_of(hero)->size.y = 4;
    yard_steps(1);
    assert_true(yard_mover(hero)->on_floor);
    assert_near(bounds_of(hero).y, 16, 0.01);
}

TEST(it_keeps_a_floor_that_changes_size) {
    for (int i = 0; i < 4 * MEANS; i++) {
        YARD(".");
        dn_entity raft = yard_solid((dn_rect){0, 0, 8, 12}, i % 2);

        collider_of(raft)->offset = (dn_vec2){0, 0};
        dn_entity hero = centred_walker(0, -13);

        if (i / 2 % 2) {
            dn_set_parent(yard.world, hero, raft, DN_KEEP_WORLD);
        }

        for (size_t k = 0; k < DN_COUNT_OF(factors); k++) {
            resize(raft, i / 4, factors[k]);
            yard_steps(1);
            assert_stands_at(hero, bounds_of(raft).y);
        }
    }
}

TEST(a_crate_that_changes_size_keeps_its_floor_and_its_rider) {
    for (int means = 0; means < MEANS; means++) {
        YARD("----");
        dn_entity crate = centred_walker(32, -7);

        DN_ADD(yard.world, crate, dn_solid);
        dn_entity upper = centred_walker(32, -19);
        DN_ADD(yard.world, upper, dn_solid);

        for (size_t k = 0; k < DN_COUNT_OF(factors); k++) {
            resize(crate, means, factors[k]);
            yard_steps(1);
            assert_stands_at(crate, 0);
            assert_stands_at(upper, bounds_of(crate).y);
        }
    }
}
