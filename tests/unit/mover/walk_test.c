/* Movers under gravity: floors, walls, slopes and one-way platforms. */
#include "unit/mover/yard.h"

#include <math.h>
#include <stdio.h>

static dn_entity standing_at(float x, float y) {
    dn_entity hero = yard_walker(x, y, 900);

    yard_steps(1);
    assert_true(yard_mover(hero)->on_floor);
    return hero;
}

TEST(a_fall_ends_exactly_on_the_floor_and_names_its_tile) {
    YARD("...", "...", "#B#");
    dn_entity hero = yard_walker(24, 5.3f, 900);

    yard_steps(2);
    assert_vec2(yard_place(hero), 24, 5.3 + 0.25 + 0.5);
    assert_near(yard_mover(hero)->air_time, 2 * STEP, 1e-6);

    yard_steps(30);
    const dn_mover *mover = yard_mover(hero);
    assert_true(yard_place(hero).y == 32);
    assert_vec2(yard_velocity(hero), 0, 0);
    assert_true(mover->on_floor && !mover->on_wall && mover->air_time == 0);
    assert_true(dn_entity_equal(mover->floor.entity, yard.map));
    assert_int_equal(mover->floor.tile, yard_tile('B'));
    assert_true(mover->floor.cell.x == 1 && mover->floor.cell.y == 2);
    assert_vec2(mover->floor.normal, 0, -1);
}

TEST(gravity_stops_adding_at_the_fastest_fall) {
    YARD(".");
    dn_entity hero = yard_walker(0, 0, 900);

    yard_mover(hero)->max_fall = 100;
    yard_steps(20);
    assert_vec2(yard_velocity(hero), 0, 100);

    yard_set_velocity(hero, 0, 500);
    yard_steps(1);
    assert_vec2(yard_velocity(hero), 0, 500);
}

TEST(a_walk_loses_nothing_at_seams_and_stops_at_a_wall) {
    YARD(".........#", "#B#BB##B##");
    dn_entity hero = standing_at(4, 16);

    for (int i = 1; i <= 136; i++) {
        yard_walk(hero, 60, 1);
        assert_vec2(yard_place(hero), 4 + i, 16);
        assert_true(yard_mover(hero)->on_floor);
    }

    yard_walk(hero, 60, 2);
    assert_vec2(yard_place(hero), 140, 16);
    assert_vec2(yard_mover(hero)->wall.normal, -1, 0);
    assert_vec2(yard_velocity(hero), 0, 0);
}

TEST(pressing_on_a_wall_changes_nothing_about_a_jump) {
    YARD("..#", "..B", "..#", "..B", "..#", "###");
    dn_entity presser = standing_at(28, 80);
    dn_entity other = standing_at(8, 80);

    yard_set_velocity(presser, 0, -330);
    yard_set_velocity(other, 0, -330);

    for (int i = 0; i < 50; i++) {
        yard_walk(presser, 240, 1);
        assert_vec2(yard_place(presser), 28, yard_place(other).y);
    }
}

TEST(a_ceiling_ends_a_jump_but_not_the_run) {
    YARD("####", "....", "####");
    dn_entity hero = standing_at(8, 32);

    yard_set_velocity(hero, 120, -600);
    yard_steps(1);
    assert_vec2(yard_place(hero), 10, 28);
    assert_vec2(yard_velocity(hero), 120, 0);
    assert_vec2(yard_mover(hero)->ceiling.normal, 0, 1);
}

/* The ground under the leading or trailing corner, whichever is higher. */
static float hill_height(float x) {
    float up = dn_clamp((x + 4 - 32) / 2, 0, 16) + dn_clamp(x + 4 - 64, 0, 16);
    float down = 32 - dn_clamp(x - 4 - 96, 0, 32);

    return 48 - fminf(up, down);
}

TEST(it_keeps_its_speed_and_the_ground_over_a_hill_at_any_pace) {
    const float speeds[] = {7, 60, 173, 900, 4000};

    for (size_t i = 0; i < 2 * DN_COUNT_OF(speeds); i++) {
        YARD("..............", "..../#\\.......", "..rR###\\......", "##############");
        float start = i % 2 ? 150 : 10;
        float speed = speeds[i / 2] * (i % 2 ? -1.0f : 1.0f);
        dn_entity hero = standing_at(start, 48);

        for (int step = 1; fabsf(speed) * STEP * (float)step < 140; step++) {
            yard_walk(hero, speed, 1);
            dn_vec2 place = yard_place(hero);

            assert_true(yard_mover(hero)->on_floor && !yard_mover(hero)->on_wall);
            assert_near(place.x, start + speed * STEP * (float)step, 0.02);
            assert_near(place.y, hill_height(place.x), 0.001);
        }
    }
}

TEST(it_neither_slides_nor_creeps_on_a_slope) {
    YARD("...", "./#", "/##");
    dn_entity hero = yard_walker(17.3f, 0, 900);

    yard_steps(30);
    dn_vec2 rest = yard_place(hero);
    assert_vec2(rest, 17.3, 48 - 21.3);
    assert_vec2(yard_mover(hero)->floor.normal, -sqrt(0.5), -sqrt(0.5));

    yard_steps(600);
    assert_true(yard_place(hero).x == rest.x && yard_place(hero).y == rest.y);
}

TEST(a_steep_slope_is_a_wall_unless_the_mover_says_otherwise) {
    YARD("....", ".S##", "####");
    dn_entity hero = standing_at(8, 32);

    yard_walk(hero, 120, 30);
    assert_vec2(yard_place(hero), 20, 32);

    dn_teleport(yard.world, hero, (dn_vec2){26, 10});
    yard_steps(30);
    assert_vec2(yard_place(hero), 20, 32);

    yard_mover(hero)->max_slope = 1.2f;
    yard_walk(hero, 120, 15);
    assert_vec2(yard_place(hero), 50, 16);
}

TEST(with_a_steepest_slope_of_zero_only_level_ground_is_a_floor) {
    YARD("....", "./##", "####");
    dn_entity hero = standing_at(8, 32);

    yard_mover(hero)->max_slope = 0;
    yard_walk(hero, 120, 30);
    assert_vec2(yard_place(hero), 12, 32);
    assert_true(yard_mover(hero)->on_floor && yard_mover(hero)->on_wall);
}

TEST(it_stands_where_it_is_wedged_between_steep_slopes) {
    YARD("Z", ".", "#");
    dn_entity other = dn_map_place(yard.world, dn_asset("yard.tmx"), NULL);
    dn_tiles mirrored = dn_map_tiles(yard.world, other, "ground");

    dn_tile_set(&mirrored, (dn_cell){0, 0}, yard_tile('S'));
    dn_entity hero = yard_walker(7, -10, 900);

    yard_steps(40);
    assert_near(yard_place(hero).x, 8, 0.02);
    assert_near(yard_place(hero).y, 8, 0.04);
    assert_true(yard_mover(hero)->on_floor);
}

TEST(it_walks_off_a_ledge_into_a_fall) {
    YARD("....", "#...", "####");
    dn_entity hero = standing_at(18, 16);

    yard_walk(hero, 180, 1);
    assert_vec2(yard_place(hero), 21, 16.25);
    assert_false(yard_mover(hero)->on_floor);
}

TEST(it_takes_steps_up_to_its_step_height) {
    YARD("......", "......", "######");
    yard_solid((dn_rect){24, 28, 16, 4}, false);
    yard_solid((dn_rect){72, 27, 16, 5}, false);
    dn_entity hero = standing_at(8, 32);

    yard_walk(hero, 120, 10);
    assert_vec2(yard_place(hero), 20, 32);

    yard_mover(hero)->step_height = 4;
    yard_walk(hero, 120, 5);
    assert_vec2(yard_place(hero), 30, 28);
    assert_false(yard_mover(hero)->on_wall);

    for (int i = 0; i < 30; i++) {
        yard_walk(hero, 120, 1);
        assert_true(yard_mover(hero)->on_floor);
    }

    assert_vec2(yard_place(hero), 68, 32);
}

TEST(a_one_way_platform_is_only_a_floor) {
    YARD("....", ".--.", "....", "####");
    dn_entity hero = standing_at(24, 48);

    yard_set_velocity(hero, 0, -300);
    yard_steps(60);
    assert_vec2(yard_place(hero), 24, 16);

    dn_entity flier = yard_walker(0, 22, 0);
    yard_walk(flier, 600, 6);
    assert_vec2(yard_place(flier), 60, 22);
}

TEST(a_drop_passes_one_platform_and_no_solid_floor) {
    YARD(".", "-", "-", "#");
    dn_entity hero = standing_at(8, 16);
    const float floors[] = {32, 48, 48};

    yard_mover(hero)->gravity = 10;

    for (size_t i = 0; i < DN_COUNT_OF(floors); i++) {
        yard_mover(hero)->drop = true;
        yard_steps(150);
        assert_vec2(yard_place(hero), 8, floors[i]);
    }
}

/* A one-way hill of four tiles, whose top is at (32, 16), over a floor at 80. */
static void open_one_way_hill(void) {
    char layers[512];
    dn_tile up = yard_tile('/');
    dn_tile down = yard_tile('\\');

    snprintf(layers, sizeof layers,
             "<layer id='1' name='hill'><properties>"
             "<property name='one_way' type='bool' value='true'/></properties>"
             "<data encoding='csv'>0,0,0,0, 0,%u,%u,0, %u,0,0,%u, 0,0,0,0, 0,0,0,0</data></layer>",
             up, down, up, down);
    yard_open_tmx("orientation='orthogonal' width='4' height='5'", layers);
    yard_solid((dn_rect){-100, 80, 300, 10}, false);
}

TEST(a_drop_through_a_slope_of_several_tiles_catches_on_no_corner) {
    open_one_way_hill();

    for (int i = 0; i < 2 * 56; i++) {
        int x = 4 + i / 2;
        dn_entity hero = yard_walker((float)x, 0, 900);

        if (i % 2 == 1) {
            DN_SET(yard.world, hero, dn_collider, {.radius = 6, .offset = {0, -6}});
        }

        yard_steps(30);
        assert_true(yard_mover(hero)->on_floor && yard_place(hero).y < 48);

        yard_mover(hero)->drop = true;
        yard_steps(30);
        assert_vec2(yard_place(hero), x, 80);
        dn_destroy(yard.world, hero);
    }
}

TEST(it_walks_over_a_one_way_hill) {
    open_one_way_hill();
    dn_entity hero = standing_at(4, 40);

    for (int x = 5; x <= 60; x++) {
        yard_walk(hero, 60, 1);
        assert_vec2(yard_place(hero), x, 16 + fmax(fabs(x - 32.0) - 4, 0));
    }
}

TEST(asking_to_drop_does_not_loosen_it_from_a_solid_slope) {
    YARD("\\..", "#\\.", "###");
    dn_entity hero = standing_at(4, 0);

    for (int i = 1; i <= 10; i++) {
        yard_mover(hero)->drop = true;
        yard_walk(hero, 180, 1);
        assert_vec2(yard_place(hero), 4 + 3 * i, 3 * i);
    }
}

TEST(nothing_tunnels_at_any_speed) {
    for (int power = 4; power <= 38; power += 2) {
        YARD("...|.", ".....", "---..");
        dn_entity faller = yard_walker(8, -100, 900);
        dn_entity shot = yard_walker(-100, 14, 0);
        float speed = powf(10, (float)power);

        yard_set_velocity(faller, 0, speed);
        yard_set_velocity(shot, speed, 0);
        yard_steps(1);
        assert_vec2(yard_place(faller), 8, 32);
        assert_vec2(yard_place(shot), 52, 14);
    }
}

TEST(negative_gravity_walks_on_the_ceiling) {
    YARD("###", "...", "...");
    dn_entity hero = yard_walker(8, 44, -900);

    yard_walk(hero, 60, 30);
    assert_vec2(yard_place(hero), 38, 28);
    assert_vec2(yard_mover(hero)->floor.normal, 0, 1);
}

TEST(seams_stay_smooth_far_from_the_origin) {
    YARD("......", "../###", "######");
    DN_MUT(yard.world, yard.map, dn_tilemap)->position = (dn_vec2){-200000.3f, 150000.7f};
    dn_entity hero = standing_at(-199990, 150032.7f);

    for (int i = 0; i < 70; i++) {
        yard_walk(hero, 60, 1);
        assert_true(yard_mover(hero)->on_floor && !yard_mover(hero)->on_wall);
    }

    assert_near(yard_place(hero).x, -199920, 0.1);
    assert_near(yard_place(hero).y, 150016.7, 0.1);
}
