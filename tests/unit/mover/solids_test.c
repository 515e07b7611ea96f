/* Solid entities: standing on them, and being carried, pushed and crushed. */
#include "unit/mover/yard.h"

#include <math.h>

static dn_entity rider_on(dn_entity platform) {
    dn_vec2 corner = yard_place(platform);
    dn_entity rider = yard_walker(corner.x + 10, corner.y, 900);

    yard_steps(1);
    assert_true(dn_entity_equal(yard_mover(rider)->floor.entity, platform));
    return rider;
}

TEST(a_platform_carries_its_rider_every_way_at_any_speed) {
    const dn_vec2 velocities[] = {{60, 0}, {0, -60}, {0, 60}, {-9000, 9000}, {6000, -60000}};

    for (size_t i = 0; i < 2 * DN_COUNT_OF(velocities); i++) {
        YARD(".");
        dn_vec2 velocity = velocities[i / 2];
        dn_entity platform = yard_solid((dn_rect){0, 0, 32, 4}, i % 2);
        dn_entity rider = rider_on(platform);

        yard_set_velocity(platform, velocity.x, velocity.y);

        for (int step = 0; step < 8; step++) {
            yard_steps(1);
            assert_vec2(yard_place(rider), yard_place(platform).x + 10, yard_place(platform).y);
            assert_true(yard_mover(rider)->on_floor && !yard_mover(rider)->crushed);
            assert_near(yard_mover(rider)->floor_velocity.y, velocity.y, 0.1);
        }
    }
}

TEST(tweens_and_parents_move_platforms_too) {
    YARD(".");
    dn_entity tweened = yard_solid((dn_rect){0, 0, 32, 4}, false);
    dn_entity child = yard_solid((dn_rect){100, 0, 32, 4}, false);
    dn_entity parent = DN_SPAWN(yard.world, DN_DEFAULT(dn_transform), DN_DEFAULT(dn_velocity));

    dn_set_parent(yard.world, child, parent, DN_KEEP_WORLD);
    dn_entity first = rider_on(tweened);
    dn_entity second = rider_on(child);

    DN_TWEEN(yard.world, tweened, dn_transform, .field = "position.x", .by = dn_tween_number(-50),
             .seconds = 0.2f);
    yard_set_velocity(parent, 60, 120);
    yard_steps(20);
    assert_vec2(yard_place(first), -40, 0);
    assert_vec2(yard_place(second), 130, 40);
}

TEST(solids_that_abut_make_one_floor_and_one_wall) {
    for (int one_way = 0; one_way < 2; one_way++) {
        YARD(".");

        for (int i = 0; i < 40; i++) {
            float at = 1000.7f + 3.3f * (float)i;

            yard_set_velocity(yard_solid((dn_rect){at, 0.1f, 3.3f, 3.3f}, one_way), 0, -30);
            yard_solid((dn_rect){-0.1f, at, 3.3f, 3.3f}, false);
        }

        dn_entity walker = yard_walker(1005, 0, 900);
        dn_entity slider = yard_walker(-5, 1015, 0);

        for (int step = 0; step < 60; step++) {
            yard_set_velocity(slider, 100, 100);
            yard_walk(walker, 100, 1);
            assert_true(yard_mover(walker)->on_floor && !yard_mover(walker)->on_wall);
        }

        assert_near(yard_place(walker).x, 1105, 0.02);
        assert_near(yard_place(slider).x, -4.1, 0.02);
        assert_near(yard_place(slider).y, 1115, 0.02);
    }
}

typedef struct errand {
    dn_entity platform;
    dn_vec2 stride;
    bool teleports;
} errand;

static void run_errand(const dn_step *step) {
    const errand *job = step->user;
    dn_vec2 *position = &DN_MUT(step->world, job->platform, dn_transform)->position;

    *position = dn_vec2_add(*position, job->stride);
    if (job->teleports) {
        dn_teleport(step->world, job->platform, *position);
    }
}

TEST(a_platform_that_moves_late_in_a_step_carries_its_rider_once) {
    for (int i = 0; i < 4; i++) {
        YARD(".");
        errand job = {yard_solid((dn_rect){0, 0, 32, 4}, true), {2, i % 2 ? 7 : -7}, false};
        dn_entity rider = rider_on(job.platform);

        if (i >= 2) {
            dn_set_parent(yard.world, rider, job.platform, DN_KEEP_WORLD);
        }

        dn_system_add(yard.world, &(dn_system_desc){.name = "errand",
                                                    .run = run_errand,
                                                    .user = &job,
                                                    .phase = DN_PHASE_LATE});
        yard_set_velocity(job.platform, 60, 0);
        rig_frames(yard.app, 5);
        assert_vec2(yard_place(rider), 25, 5 * job.stride.y);
        assert_true(yard_mover(rider)->on_floor);
        assert_near(yard_mover(rider)->floor_velocity.x, 180, 0.01);

        job = (errand){job.platform, {2, 0}, true};
        rig_frames(yard.app, 1);
        assert_near(yard_place(rider).x, i >= 2 ? 28 : 26, 0.01);
    }
}

static void jump_right(const dn_step *step) {
    dn_teleport(step->world, *(dn_entity *)step->user, (dn_vec2){500, 0});
}

TEST(a_platform_that_teleports_leaves_its_rider) {
    YARD(".");
    dn_entity platform = yard_solid((dn_rect){0, 0, 32, 4}, false);
    dn_entity rider = rider_on(platform);

    dn_system_add(yard.world,
                  &(dn_system_desc){.name = "jump", .run = jump_right, .user = &platform});
    yard_steps(1);
    assert_vec2(yard_place(rider), 10, 0.25);
}

TEST(a_rider_that_teleports_is_not_carried) {
    YARD(".");
    dn_entity platform = yard_solid((dn_rect){0, 0, 32, 4}, false);
    dn_entity rider = rider_on(platform);

    yard_set_velocity(platform, 600, 0);
    dn_teleport(yard.world, rider, (dn_vec2){10, -50});
    yard_steps(1);
    assert_vec2(yard_place(rider), 10, -49.75);
}

TEST(a_wall_scrapes_a_rider_off) {
    YARD("..#");
    dn_entity platform = yard_solid((dn_rect){0, 16, 32, 4}, false);
    dn_entity rider = rider_on(platform);

    yard_set_velocity(platform, 60, 0);
    yard_steps(25);
    assert_vec2(yard_place(rider), 28, 16);
    assert_false(yard_mover(rider)->crushed);
}

TEST(a_solid_pushes_what_is_in_its_way_at_any_speed) {
    for (int power = 2; power <= 5; power++) {
        YARD(".");
        dn_entity blade = yard_solid((dn_rect){0, -20, 1, 40}, false);
        dn_entity puck = yard_walker(6, 0, 0);

        yard_set_velocity(blade, powf(10, (float)power), 0);
        yard_steps(2);
        assert_vec2(yard_place(puck), yard_place(blade).x + 5, 0);
        assert_true(dn_entity_equal(yard_mover(puck)->wall.entity, blade));
    }
}

TEST(a_push_goes_up_a_slope) {
    YARD("....", "../#", "####");
    dn_entity blade = yard_solid((dn_rect){0, 0, 4, 32}, false);
    dn_entity hero = yard_walker(10, 32, 900);

    yard_set_velocity(blade, 120, 0);
    yard_steps(16);
    assert_vec2(yard_place(hero), 40, 20);
    assert_false(yard_mover(hero)->crushed);
}

TEST(a_rising_platform_catches_a_faller_that_it_would_pass) {
    YARD(".");
    dn_entity platform = yard_solid((dn_rect){0, 50, 32, 2}, true);
    dn_entity hero = yard_walker(10, 0, 900);

    yard_set_velocity(platform, 0, -6000);
    yard_steps(1);
    assert_vec2(yard_place(hero), 10, -50);
    assert_true(yard_mover(hero)->on_floor);
}

TEST(with_no_room_it_is_crushed_and_not_put_through_the_wall) {
    for (int power = 3; power <= 6; power++) {
        YARD("..|..");
        dn_entity blade = yard_solid((dn_rect){20, 0, 2, 16}, false);
        dn_entity puck = yard_walker(30, 14, 0);

        yard_set_velocity(blade, powf(10, (float)power), 0);
        yard_steps(1);
        assert_vec2(yard_place(puck), 36, 14);
        assert_true(yard_mover(puck)->crushed);
    }
}

TEST(only_a_full_solid_crushes_against_a_ceiling) {
    for (int one_way = 0; one_way < 2; one_way++) {
        YARD("##");
        dn_entity lift = yard_solid((dn_rect){0, 30, 32, 4}, one_way);
        dn_entity rider = rider_on(lift);

        yard_set_velocity(lift, 0, -180);
        yard_steps(1);
        assert_int_equal(yard_mover(rider)->crushed, !one_way);
        assert_near(yard_place(rider).y, 28, 0.26);
    }
}

TEST(a_cage_that_moves_as_one_crushes_nobody) {
    YARD(".");
    dn_entity roof = yard_solid((dn_rect){0, -16, 32, 4}, false);
    dn_entity floor = yard_solid((dn_rect){0, 0, 32, 4}, false);
    dn_entity rider = rider_on(floor);

    for (int i = 0; i < 6; i++) {
        yard_set_velocity(roof, 0, i % 2 ? 1200 : -3000);
        yard_set_velocity(floor, 0, i % 2 ? 1200 : -3000);
        yard_steps(1);
        assert_false(yard_mover(rider)->crushed);
        assert_vec2(yard_place(rider), 10, yard_place(floor).y);
    }
}

TEST(a_pile_of_solid_movers_rides_a_lift) {
    YARD(".");
    dn_entity lift = yard_solid((dn_rect){0, 0, 32, 4}, false);
    dn_entity pile[3];

    for (int i = 2; i >= 0; i--) {
        pile[i] = yard_walker(10, -12.5f * (float)i, 900);
        DN_ADD(yard.world, pile[i], dn_solid);
    }

    yard_steps(10);

    for (int step = 0; step < 20; step++) {
        yard_set_velocity(lift, 90, step < 10 ? -300 : 300);
        yard_steps(1);

        for (int i = 0; i < 3; i++) {
            dn_vec2 corner = yard_place(lift);

            assert_vec2(yard_place(pile[i]), corner.x + 10, corner.y - 12.0 * i);
            assert_true(yard_mover(pile[i])->on_floor);
        }
    }
}

TEST(a_drop_outruns_a_sinking_platform) {
    YARD(".");
    dn_entity lift = yard_solid((dn_rect){0, 0, 32, 4}, true);
    dn_entity rider = rider_on(lift);

    yard_set_velocity(lift, 0, 200);
    yard_mover(rider)->drop = true;
    yard_steps(20);
    assert_true(yard_place(rider).y > yard_place(lift).y + 40);
}

TEST(a_rider_at_rest_can_keep_whole_pixels_from_its_floor) {
    YARD(".");
    dn_entity raft = yard_solid((dn_rect){0.2f, 0, 32, 4}, false);
    dn_entity rider = rider_on(raft);

    yard_mover(rider)->whole_pixels = true;
    yard_set_velocity(raft, 17, 0);
    yard_walk(rider, 20, 4);
    assert_near(yard_place(rider).x - yard_place(raft).x, 11.333, 0.001);

    yard_walk(rider, 0, 9);
    assert_near(yard_place(rider).x - yard_place(raft).x, 11, 0.001);
}

static uint64_t hash_after_a_ride(void) {
    uint64_t hash = 0;

    yard_steps(60);
    assert_true(dn_registry_hash(yard.world, &hash));
    return hash;
}

TEST(a_ride_goes_on_the_same_from_a_snapshot_or_a_save) {
    YARD("....", "...#", "./##");
    dn_entity raft = yard_solid((dn_rect){0, 0, 32, 4}, true);
    dn_entity rider = rider_on(raft);
    dn_snapshot *snapshot = dn_snapshot_create();

    yard_set_velocity(raft, 13, 50);
    yard_walk(rider, 5, 3);
    assert_true(dn_registry_capture(yard.world, snapshot));
    assert_true(dn_scene_save(yard.scene, "ride"));
    uint64_t expected = hash_after_a_ride();
    dn_vec2 end = yard_place(rider);

    assert_true(dn_registry_restore(yard.world, snapshot));
    assert_int_equal(hash_after_a_ride(), expected);
    dn_snapshot_destroy(snapshot);

    assert_true(dn_scene_load(yard.scene, "ride"));
    rig_frames(yard.app, 1);
    yard.world = dn_app_scene(yard.app, 0)->world;
    yard_steps(60);
    assert_true(yard_place(rider).x == end.x && yard_place(rider).y == end.y);
}
