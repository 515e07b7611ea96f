#include "unit/nav/yard.h"

#include <math.h>

static dn_entity spawn_at(float x, float y) {
    return DN_SPAWN(yard.world, DN_VALUE(dn_transform, dn_transform_at(x, y)));
}

static dn_entity spawn_agent(dn_vec2 position, dn_steering steering, float radius) {
    return DN_SPAWN(yard.world, DN_VALUE(dn_transform, {position, {1, 1}, 0}),
                    DN_VALUE(dn_steering, steering),
                    DN_VALUE(dn_collider, {.radius = radius, .layers = 1, .mask = 1}));
}

TEST(an_agent_goes_at_top_speed_and_stops_exactly_short_of_its_goal) {
    yard_open();
    dn_steering steering = dn_steering_of(spawn_at(60, 80), 150);

    steering.arrival = 20;
    dn_entity crab = spawn_agent((dn_vec2){0, 0}, steering, 1);

    yard_run(2);
    assert_vec2(position_of(crab), 18, 24);
    yard_run(10);
    assert_vec2(position_of(crab), 48, 64);

    dn_destroy(yard.world, steering.goal);
    DN_MUT(yard.world, crab, dn_steering)->arrival = 0;
    yard_run(1);
    assert_vec2(position_of(crab), 48, 64);
}

TEST(an_agent_turns_no_faster_than_its_rate_and_does_not_circle_a_near_goal) {
    yard_open();
    dn_steering steering = dn_steering_of(spawn_at(0, -10), 100);

    steering.turn_rate = 1;
    steering.heading = (dn_vec2){1, 0};
    dn_entity crab = spawn_agent((dn_vec2){0, 0}, steering, 1);

    yard_run(5);
    assert_vec2(DN_GET(yard.world, crab, dn_steering)->heading, cos(0.5), -sin(0.5));
    yard_run(100);
    assert_vec2(position_of(crab), 0, -10);
}

TEST(an_agent_whose_turn_rate_is_run_down_to_zero_keeps_its_heading) {
    yard_open();
    dn_steering bare = {.goal = spawn_at(0, -1000), .top_speed = 10, .heading = {1, 0}};
    dn_entity nimble = spawn_agent((dn_vec2){0, 0}, bare, 1);
    dn_entity stiff = spawn_agent((dn_vec2){50, 0}, bare, 1);

    DN_MUT(yard.world, stiff, dn_steering)->turn_rate = 0;
    yard_run(5);
    assert_vec2(DN_GET(yard.world, nimble, dn_steering)->heading, 0, -1);
    assert_vec2(DN_GET(yard.world, stiff, dn_steering)->heading, 1, 0);
    assert_logged_once("turn_rate is zero");
}

TEST(overlapping_agents_part_equally_and_other_colliders_do_not_push) {
    yard_open_with(60, "1");
    dn_entity left = spawn_agent((dn_vec2){-1, 0}, dn_steering_of(DN_NO_ENTITY, 100), 5);
    dn_entity right = spawn_agent((dn_vec2){1, 0}, dn_steering_of(DN_NO_ENTITY, 100), 5);

    DN_SET(yard.world, spawn_at(0, 2), dn_collider, {.radius = 9, .layers = 1, .mask = 1});
    yard_run(60);
    assert_vec2(position_of(left), -5, 0);
    assert_vec2(position_of(right), 5, 0);
}

TEST(an_agent_keeps_its_clearance_and_rounds_a_corner_that_it_meets_head_on) {
    yard_open_with(60, "1");
    dn_steering steering =
        dn_steering_of(yard_goal(yard_grid("..#.. ....."), (dn_vec2){45, 15}), 20);

    steering.clearance = 4;
    dn_entity crab = spawn_agent((dn_vec2){5, 10}, steering, 1);

    for (int i = 0; i < 200; i++) {
        yard_run(1);
        dn_vec2 at = position_of(crab);
        dn_vec2 nearest = {dn_clamp(at.x, 20, 30), dn_clamp(at.y, 0, 10)};

        assert_true(dn_vec2_distance(at, nearest) > 3.9f);
    }

    assert_vec2(position_of(crab), 45, 15);
}

/* Rows of agents 8 apart, of radius 3, and a goal among posts. */
static void open_crowd(const char *threads, int side) {
    yard_open_with(60, threads);

    dn_nav_grid_desc desc = {{0, 0, side / 2, side / 2}, .cell_size = {16, 16}};
    dn_entity grid = dn_nav_grid_spawn(yard.world, &desc);
    dn_entity goal = yard_goal(grid, (dn_vec2){(float)side * 4, (float)side * 4});
    dn_steering steering = dn_steering_of(goal, 30);

    steering.turn_rate = 8;
    DN_SET(yard.world, goal, dn_velocity, {9, 4});

    for (int i = 0; i < side * side; i++) {
        int x = i % side;
        int y = i / side;

        if (x / 2 % 4 == 1 && y / 2 % 3 == 1) {
            dn_nav_set_cost(yard.world, grid, (dn_cell){x / 2, y / 2}, DN_NAV_BLOCKED);
        } else {
            spawn_agent((dn_vec2){(float)x * 8 + 4, (float)y * 8 + 4}, steering, 3);
        }
    }
}

TEST(a_deep_crowd_neither_crushes_its_front_nor_breaks_the_speed_limit) {
    open_crowd("1", 30);
    yard_run(300);

    dn_contact_list contacts = dn_contacts(yard.world);
    float overlap = 0;

    for (size_t i = 0; i < contacts.count; i++) {
        overlap += contacts.items[i].depth;
    }

    /* Packed discs touch in 3 pairs each, and an overlap of 1.5 takes all of an agent's speed. */
    assert_in_range(contacts.count, 900, 3 * 900);
    assert_true(overlap / (float)contacts.count < 1.5f);

    for (dn_iter it = DN_QUERY(yard.world, DN_READ(dn_velocity)); dn_iter_each(&it);) {
        const dn_velocity *velocity = DN_ITEM(&it, dn_velocity);
        assert_true(hypotf(velocity->x, velocity->y) < 30.001f);
    }
}

TEST(a_crowd_goes_the_same_way_on_any_threads_and_after_a_restore_or_a_load) {
    open_crowd("1", 60);
    yard_run(60);
    uint64_t expected = yard_hash();

    open_crowd("4", 60);
    dn_snapshot *half = dn_snapshot_create();

    yard_run(30);
    assert_true(dn_registry_capture(yard.world, half));
    assert_true(dn_scene_save(yard.scene, "half"));
    yard_run(30);
    assert_int_equal(yard_hash(), expected);

    assert_true(dn_registry_restore(yard.world, half));
    yard_run(30);
    assert_int_equal(yard_hash(), expected);

    yard_command("load half");
    yard_run(30);
    assert_int_equal(yard_hash(), expected);
    dn_snapshot_destroy(half);
}

static void give_odd_parent(dn_entity child) {
    dn_entity parent = DN_SPAWN(yard.world, DN_VALUE(dn_transform, {{300, -70}, {2, 2}, 1}));
    assert_true(dn_set_parent(yard.world, child, parent, DN_KEEP_WORLD));
}

TEST(agents_and_goals_with_parents_go_the_same_way_in_the_world) {
    dn_vec2 expected = {0, 0};

    for (int variant = 0; variant < 4; variant++) {
        yard_open();
        dn_entity goal = yard_goal(yard_grid(".#... .#... ....."), (dn_vec2){45, 5});
        dn_entity agent = DN_SPAWN(yard.world, DN_VALUE(dn_transform, dn_transform_at(5, 5)),
                                   DN_VALUE(dn_steering, dn_steering_of(goal, 17)));

        if (variant & 1) {
            give_odd_parent(goal);
        }

        if (variant & 2) {
            give_odd_parent(agent);
        }

        yard_run(1);
        assert_vec2(dn_world_affine(yard.world, agent).origin, 5, 6.7);

        yard_run(24);
        dn_vec2 reached = dn_world_affine(yard.world, agent).origin;
        expected = variant == 0 ? reached : expected;

        assert_true(reached.x > 20);
        assert_near(dn_vec2_distance(reached, expected), 0, 0.01);
    }
}
