#include "unit/nav/yard.h"

#include <math.h>

/* 30 to the right, then 40 down. Closed, it is 120 round. */
static const dn_vec2 corner[] = {{0, 0}, {30, 0}, {30, 40}};

static dn_entity spawn_follower(dn_entity path, float speed) {
    return DN_SPAWN(yard.world, DN_VALUE(dn_follower, dn_follower_of(path, speed)));
}

static dn_follower *follower_of(dn_entity entity) {
    return DN_MUT(yard.world, entity, dn_follower);
}

static dn_entity open_with_corner(bool closed) {
    yard_open();
    return dn_path_spawn(yard.world, corner, DN_COUNT_OF(corner), closed);
}

/* Stairs of one pixel: right, down, right, down... */
static dn_entity make_stairs(int count) {
    dn_vec2 points[100];

    for (int i = 0; i < count; i++) {
        points[i] = (dn_vec2){ceilf((float)i / 2), floorf((float)i / 2)};
    }

    return dn_path_spawn(yard.world, points, count, false);
}

static void note_arrival(const dn_path_finished *event, dn_delivery *delivery) {
    (void)delivery;
    rig_note("%g", (double)position_of(event->entity).y);
}

TEST(a_follower_carries_what_is_left_of_a_step_round_a_corner) {
    dn_entity crab = spawn_follower(open_with_corner(false), 200);

    follower_of(crab)->rotates = true;
    yard_run(2);

    assert_vec2(position_of(crab), 30, 10);
    assert_vec2(follower_of(crab)->heading, 0, 1);
    assert_near(follower_of(crab)->remaining, 30, 1e-4);
    assert_near(DN_GET(yard.world, crab, dn_transform)->rotation, DN_PI / 2, 1e-6);
}

TEST(each_arrival_is_told_once_in_either_direction) {
    dn_entity crab = spawn_follower(open_with_corner(false), 300);

    DN_SUBSCRIBE(yard.scene->bus, dn_path_finished, note_arrival, NULL);
    yard_run(2);
    assert_notes("");

    yard_run(5);
    assert_notes("40");
    assert_true(follower_of(crab)->finished);

    follower_of(crab)->speed = -300;
    yard_run(7);
    assert_notes("0");
    assert_vec2(follower_of(crab)->heading, -1, 0);
}

TEST(a_closed_path_is_followed_for_ever) {
    dn_entity path = open_with_corner(true);
    dn_entity crab = spawn_follower(path, 1000);

    follower_of(crab)->pace = 0.5f;
    yard_run(5);

    assert_vec2(position_of(crab), 10, 0);
    assert_false(follower_of(crab)->finished);
    assert_vec2(dn_path_at(yard.world, path, -25), 15, 20);
}

TEST(an_offset_keeps_to_the_right_and_never_jumps) {
    dn_entity path = open_with_corner(false);
    dn_entity crab = spawn_follower(path, 5);

    follower_of(crab)->offset = -4;
    assert_true(dn_follow_path(yard.world, crab, path, 10));
    assert_vec2(position_of(crab), 10, -4);

    for (int i = 0; i < 100; i++) {
        dn_vec2 before = position_of(crab);
        yard_run(1);
        assert_true(dn_vec2_distance(before, position_of(crab)) < 1);
    }

    assert_vec2(position_of(crab), 34, 30);
}

TEST(a_path_of_any_size_keeps_every_point_and_goes_as_a_whole) {
    yard_open();

    for (int count = 1; count <= 50; count++) {
        dn_entity path = make_stairs(count);
        assert_near(DN_GET(yard.world, path, dn_path)->length, count - 1, 0);

        for (int i = 0; i < count; i++) {
            assert_vec2(dn_path_point(yard.world, path, i), ceil(i / 2.0), floor(i / 2.0));
            assert_vec2(dn_path_at(yard.world, path, (float)i), ceil(i / 2.0), floor(i / 2.0));
        }

        dn_destroy(yard.world, path);
        assert_int_equal(dn_entity_count(yard.world), 0);
    }
}

TEST(repeated_points_leave_a_heading_and_a_lost_path_leaves_a_follower_be) {
    static const dn_vec2 points[] = {{5, 5}, {5, 5}, {5, 25}, {5, 25}};

    yard_open();
    dn_entity path = dn_path_spawn(yard.world, points, 4, false);
    dn_entity crab = spawn_follower(path, 0);

    yard_run(1);
    assert_vec2(follower_of(crab)->heading, 0, 1);

    follower_of(crab)->speed = 1000;
    yard_run(1);
    assert_vec2(follower_of(crab)->heading, 0, 1);

    dn_destroy(yard.world, path);
    follower_of(crab)->speed = -1000;
    yard_run(1);
    assert_vec2(position_of(crab), 5, 25);
}

TEST(a_polyline_is_placed_as_its_map_layer_and_rotation_say) {
    yard_open();
    dn_entity map = yard_place(
        "<map orientation='orthogonal' tilewidth='4' tileheight='4' width='1' height='1'>"
        "<objectgroup offsetx='1'>"
        "<object id='1' name='route' x='10' y='20' rotation='90'><polyline points='0,0 8,0'/>"
        "</object><object id='2' name='ring'><polygon points='0,0 3,0 3,4'/></object>"
        "<object id='3' name='box' width='2' height='2'/></objectgroup></map>");

    assert_vec2(dn_path_point(yard.world, dn_path_from_map(yard.world, map, "route"), 1), 111, 228);
    assert_near(DN_GET(yard.world, dn_path_from_map(yard.world, map, "ring"), dn_path)->length, 12,
                0);

    assert_true(dn_entity_is_null(dn_path_from_map(yard.world, map, "box")));
    assert_error("yard.tmx: the object \"box\" is not a polyline");
    assert_true(dn_entity_is_null(dn_path_from_map(yard.world, map, "rout")));
    assert_error("\"route\"");
}

TEST(a_save_goes_on_from_the_middle_of_a_long_path) {
    yard_open();
    dn_entity crab = spawn_follower(make_stairs(100), 10);

    yard_run(40);
    assert_true(dn_scene_save(yard.scene, "half"));
    yard_run(20);

    yard_command("load half");
    yard_run(10);
    assert_vec2(position_of(crab), 25, 25);
}

TEST(misuse_is_refused) {
    dn_entity path = open_with_corner(false);

    assert_true(dn_entity_is_null(dn_path_spawn(yard.world, corner, 0, false)));
    assert_logged_once("a path has from 1 to");
    assert_true(dn_entity_is_null(dn_path_spawn(yard.world, &(dn_vec2){NAN, 0}, 1, false)));
    assert_logged_once("must be finite");
    assert_false(dn_follow_path(yard.world, path, path, 0));
    assert_logged_once("has no dn_follower");
    assert_false(dn_follow_path(yard.world, spawn_follower(path, 1), DN_NO_ENTITY, 0));
    assert_logged_once("is not a path");
}

TEST(every_point_and_place_of_a_long_path_is_found) {
    static dn_vec2 points[1000];
    static const int counts[] = {16, 17, 46, 47, 61, 62, 121, 1000};

    yard_open();
    for (int i = 0; i < 1000; i++) {
        points[i] = (dn_vec2){2 * i, 0};
    }

    for (size_t k = 0; k < DN_COUNT_OF(counts); k++) {
        dn_entity path = dn_path_spawn(yard.world, points, counts[k], false);

        for (int i = 0; i < counts[k]; i++) {
            assert_vec2(dn_path_point(yard.world, path, i), 2 * i, 0);
            assert_vec2(dn_path_at(yard.world, path, 2 * i), 2 * i, 0);
            assert_vec2(dn_path_at(yard.world, path, 2 * i - 1), fmax(2 * i - 1, 0), 0);
        }
    }
}
