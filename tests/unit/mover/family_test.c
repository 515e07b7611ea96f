/* Movers in a hierarchy: as children, as parents, and as carriers. */
#include "unit/mover/yard.h"

static void adopt(dn_entity child, dn_entity parent) {
    assert_true(dn_set_parent(yard.world, child, parent, DN_KEEP_WORLD));
}

static dn_entity node(dn_transform pose) {
    return DN_SPAWN(yard.world, DN_VALUE(dn_transform, pose), DN_DEFAULT(dn_velocity));
}

static void assert_rides(dn_entity rider, dn_entity floor, float x, float y) {
    assert_vec2(dn_vec2_sub(yard_place(rider), yard_place(floor)), x, y);
    assert_true(yard_mover(rider)->on_floor && !yard_mover(rider)->crushed);
    assert_true(dn_entity_equal(yard_mover(rider)->floor.entity, floor));
}

static const dn_vec2 ways[] = {{60, 0}, {0, -60}, {0, 60}, {-900, 1500}, {600, -3000}};

/* The mover is a child of the raft, its grandchild through a strange pose, or its sibling. */
static void ride_as_kin(int kinship, dn_vec2 velocity, bool one_way) {
    YARD(".");
    dn_entity rider = yard_walker(10, 0, 900);
    dn_entity raft = yard_solid((dn_rect){0, 0, 32, 4}, one_way);
    dn_entity other = node((dn_transform){{5, 7}, {-2, 2}, 0.7f});

    adopt(rider, kinship == 0 ? raft : other);
    if (kinship > 0) {
        adopt(kinship == 1 ? other : raft, kinship == 1 ? raft : other);
    }

    yard_steps(1);
    yard_set_velocity(kinship == 2 ? other : raft, velocity.x, velocity.y);

    for (int step = 0; step < 10; step++) {
        yard_steps(1);
        assert_rides(rider, raft, 10, 0);
    }

    assert_vec2(yard_place(raft), velocity.x / 6, velocity.y / 6);
}

TEST(a_rider_that_is_kin_to_its_platform_is_carried_once) {
    for (int kinship = 0; kinship < 3; kinship++) {
        for (size_t i = 0; i < 2 * DN_COUNT_OF(ways); i++) {
            ride_as_kin(kinship, ways[i / 2], i % 2);
        }
    }
}

TEST(a_child_stays_on_the_upright_box_of_a_parent_that_spins) {
    YARD(".");
    dn_entity raft = yard_solid((dn_rect){0, 0, 32, 4}, true);
    dn_entity rider = yard_walker(10, -8, 900);

    DN_MUT(yard.world, rider, dn_collider)->offset = (dn_vec2){0, 0};
    DN_MUT(yard.world, raft, dn_collider)->offset = (dn_vec2){0, 0};
    adopt(rider, raft);
    yard_steps(1);
    DN_TWEEN(yard.world, raft, dn_transform, .field = "rotation", .by = dn_tween_number(6),
             .seconds = 1);

    for (int step = 0; step < 60; step++) {
        yard_steps(1);
        assert_rides(rider, raft, 10, -8);
    }
}

TEST(a_child_that_is_asleep_does_not_fall) {
    YARD(".");
    dn_entity parent = yard_walker(10, 0, 0);
    dn_entity child = yard_walker(40, 0, 900);

    adopt(child, parent);
    DN_ADD(yard.world, child, dn_asleep);
    yard_steps(10);
    assert_vec2(DN_GET(yard.world, child, dn_transform)->position, 30, 0);
}

TEST(a_child_that_jumps_comes_down_where_it_stood) {
    YARD(".");
    dn_entity raft = yard_solid((dn_rect){0, 0, 32, 4}, true);
    dn_entity rider = yard_walker(10, 0, 900);

    adopt(rider, raft);
    yard_set_velocity(raft, 300, -120);
    yard_steps(2);
    yard_set_velocity(rider, 0, -200);
    yard_steps(10);
    assert_false(yard_mover(rider)->on_floor);
    yard_steps(30);
    assert_rides(rider, raft, 10, 0);
}

TEST(a_parent_cannot_take_its_child_through_a_wall) {
    YARD("..|..");
    dn_entity parent = node(dn_transform_at(0, 0));
    dn_entity puck = yard_walker(10, 14, 0);

    adopt(puck, parent);
    yard_set_velocity(parent, 600, 0);
    yard_steps(1);
    assert_vec2(yard_place(puck), 20, 14);

    yard_set_velocity(parent, 6000, 0);
    yard_steps(1);
    assert_vec2(yard_place(puck), 36, 14);
    assert_true(yard_mover(puck)->on_wall);
}

TEST(a_solid_child_neither_blocks_nor_pushes_its_mover) {
    YARD("....", "####");
    dn_entity hero = yard_walker(10, 16, 900);
    dn_entity shield = yard_solid((dn_rect){12, 0, 4, 14}, false);
    dn_entity puck = yard_walker(30, 14, 0);

    adopt(shield, hero);
    assert_false(dn_mover_sweep(yard.world, hero, (dn_vec2){0, 0}, (dn_vec2){9, 0}).blocked);
    yard_walk(hero, 60, 20);
    assert_vec2(yard_place(hero), 30, 16);
    assert_vec2(yard_place(puck), 40, 14);
}

/* The tray hangs below its mover, and so the crate on it is the lower of the two. */
TEST(a_solid_child_of_a_mover_carries_riders_in_any_order) {
    for (size_t i = 0; i < 2 * DN_COUNT_OF(ways); i++) {
        YARD(".");
        dn_entity drone = i % 2 ? yard_walker(0, -50, 0) : DN_NO_ENTITY;
        dn_entity hero = yard_walker(10, -12, 900);
        dn_entity crate = yard_walker(10, 0, 900);
        dn_entity tray = yard_solid((dn_rect){0, 0, 32, 4}, false);

        drone = i % 2 ? drone : yard_walker(0, -50, 0);
        DN_ADD(yard.world, crate, dn_solid);
        adopt(tray, drone);
        yard_steps(1);
        yard_set_velocity(drone, ways[i / 2].x, ways[i / 2].y);

        for (int step = 0; step < 10; step++) {
            yard_steps(1);
            assert_rides(crate, tray, 10, 0);
            assert_rides(hero, crate, 0, -12);
        }
    }
}

TEST(a_pile_in_which_each_is_a_child_of_the_one_below_moves_as_one) {
    for (size_t way = 0; way < DN_COUNT_OF(ways); way++) {
        dn_entity pile[50];
        YARD(".");

        for (int i = 49; i >= 0; i--) {
            pile[i] = yard_walker(0, -12 * (float)i, i > 0 ? 900 : 0);
            DN_ADD(yard.world, pile[i], dn_solid);
        }

        for (int i = 1; i < 50; i++) {
            adopt(pile[i], pile[i - 1]);
        }

        yard_steps(1);
        yard_set_velocity(pile[0], ways[way].x, ways[way].y);
        yard_steps(6);
        assert_vec2(yard_place(pile[0]), ways[way].x / 10, ways[way].y / 10);

        for (int i = 1; i < 50; i++) {
            assert_rides(pile[i], pile[i - 1], 0, -12);
        }
    }
}

TEST(two_movers_that_are_parent_and_child_ride_one_platform) {
    for (size_t way = 0; way < DN_COUNT_OF(ways); way++) {
        YARD(".");
        dn_entity pet = yard_walker(20, 0, 900);
        dn_entity hero = yard_walker(10, 0, 900);
        dn_entity raft = yard_solid((dn_rect){0, 0, 32, 4}, true);

        adopt(pet, hero);
        yard_steps(1);
        yard_set_velocity(raft, ways[way].x, ways[way].y);
        yard_steps(10);
        assert_rides(hero, raft, 10, 0);
        assert_rides(pet, raft, 20, 0);

        yard_walk(hero, 30, 10);
        assert_rides(hero, raft, 15, 0);
        assert_rides(pet, raft, 25, 0);
    }
}

TEST(a_solid_mover_lifts_the_solid_movers_that_stand_on_it) {
    for (size_t i = 0; i < 3 * DN_COUNT_OF(ways); i++) {
        dn_entity pile[3];
        YARD(".");

        for (size_t k = 0; k < 3; k++) {
            size_t level = (i + k) % 3;

            pile[level] = yard_walker(0, -12 * (float)level, level > 0 ? 900 : 0);
            DN_ADD(yard.world, pile[level], dn_solid);
        }

        yard_steps(1);
        yard_set_velocity(pile[0], ways[i / 3].x, ways[i / 3].y);
        yard_steps(6);
        assert_vec2(yard_place(pile[0]), ways[i / 3].x / 10, ways[i / 3].y / 10);
        assert_rides(pile[1], pile[0], 0, -12);
        assert_rides(pile[2], pile[1], 0, -12);
    }
}

TEST(a_child_that_is_led_downhill_stays_on_the_ground) {
    YARD("#\\..", "##\\.", "####");
    dn_entity parent = node(dn_transform_at(0, 0));
    dn_entity pet = yard_walker(10, 0, 900);

    adopt(pet, parent);
    yard_steps(1);
    yard_set_velocity(parent, 120, 0);

    for (int step = 0; step < 15; step++) {
        yard_steps(1);
        assert_true(yard_mover(pet)->on_floor);
    }

    assert_vec2(yard_place(pet), 40, 20);
}

TEST(a_child_that_is_stuck_in_its_parent_goes_along) {
    YARD(".");
    dn_entity hull = yard_solid((dn_rect){0, 0, 100, 100}, false);
    dn_entity cargo = yard_walker(50, 50, 900);

    adopt(cargo, hull);
    yard_set_velocity(hull, 60, 120);
    yard_steps(10);
    assert_vec2(yard_place(cargo), 60, 70);
}
