#include "unit/scene/bare_scene.h"

#include <math.h>

#define TICK (1.0f / 60)

TEST(a_timer_fires_once_on_the_very_tick_and_leaves_nothing) {
    bare_scene *s = bare_scene_create();
    dn_entity timer = dn_timer_after(s->world, 0.7f, "ring");

    assert_string_equal(bare_scene_step(s, 41, TICK), "");
    assert_near(dn_timer_left(s->world, timer), TICK, 1e-6);
    assert_string_equal(bare_scene_step(s, 1, TICK), "ring ");
    assert_string_equal(bare_scene_step(s, 100, TICK), "");

    assert_near(dn_timer_left(s->world, timer), 0, 0);
    assert_int_equal(dn_entity_count(s->world), 0);
    bare_scene_destroy(s);
}

TEST(a_repeating_timer_does_not_drift) {
    bare_scene *s = bare_scene_create();
    dn_timer_every(s->world, 0.03f, "beat");

    for (int tick = 1; tick <= 36000; tick++) {
        bare_scene_step(s, 1, TICK);
        assert_int_equal(s->heard_count, tick * 5 / 9 - (tick - 1) * 5 / 9);
    }

    bare_scene_destroy(s);
}

TEST(a_long_step_fires_timers_as_they_fell_due) {
    bare_scene *s = bare_scene_create();
    dn_entity early = dn_timer_after(s->world, 0, "never");
    dn_timer_every(s->world, 0.3f, "a");
    dn_timer_start(s->world, &(dn_timer_desc){"b", .seconds = 0.2f, .delay = 0.2f, .repeat = 1});
    dn_timer_cancel(s->world, early);

    assert_string_equal(bare_scene_step(s, 1, 1), "a b a b a ");
    assert_string_equal(bare_scene_step(s, 1, 0.2f), "a ");
    bare_scene_destroy(s);
}

TEST(a_huge_step_counts_every_firing) {
    bare_scene *s = bare_scene_create();
    dn_entity endless = dn_timer_every(s->world, 0.001f, "a");

    bare_scene_step(s, 1, 100000);
    assert_int_equal(s->heard_count, 100000000);
    dn_timer_cancel(s->world, endless);

    dn_timer_start(s->world, &(dn_timer_desc){"b", .seconds = 0.001f, .repeat = 4999});
    bare_scene_step(s, 2, 1e30f);
    assert_int_equal(s->heard_count, 5000);
    bare_scene_destroy(s);
}

TEST(a_timer_ends_with_its_owner) {
    bare_scene *s = bare_scene_create();
    dn_entity crab = dn_spawn(s->world, NULL, 0);
    dn_timer_start(s->world, &(dn_timer_desc){"nip", 1, .repeat = DN_FOREVER, .owner = crab});

    assert_string_equal(bare_scene_step(s, 1, 1), "nip ");
    assert_true(dn_entity_equal(s->heard_entity, crab));

    dn_destroy(s->world, crab);
    assert_string_equal(bare_scene_step(s, 1, 1), "");
    assert_int_equal(dn_entity_count(s->world), 0);
    bare_scene_destroy(s);
}

TEST(cancelling_touches_only_a_running_timer) {
    bare_scene *s = bare_scene_create();
    dn_entity crab = dn_spawn(s->world, NULL, 0);
    dn_entity timer = dn_timer_after(s->world, 1, "ring");

    assert_true(dn_timer_cancel(s->world, timer));
    assert_false(dn_timer_cancel(s->world, timer));
    assert_false(dn_timer_cancel(s->world, DN_NO_ENTITY));
    assert_false(dn_timer_cancel(s->world, crab));

    assert_string_equal(bare_scene_step(s, 1, 2), "");
    assert_true(dn_alive(s->world, crab));
    bare_scene_destroy(s);
}

TEST(timers_start_and_stop_inside_a_loop) {
    bare_scene *s = bare_scene_create();
    DN_SPAWN(s->world, DN_DEFAULT(dn_transform));

    for (dn_iter it = DN_QUERY(s->world, DN_READ(dn_transform)); dn_iter_each(&it);) {
        dn_timer_after(s->world, 1, "kept");
        assert_true(dn_timer_cancel(s->world, dn_timer_after(s->world, 1, "dropped")));
    }

    assert_string_equal(bare_scene_step(s, 1, 1), "kept ");
    bare_scene_destroy(s);
}

TEST(the_time_left_is_in_the_state_hash) {
    bare_scene *s = bare_scene_create();
    dn_timer_after(s->world, 1, "ring");
    uint64_t before = bare_scene_hash(s);

    bare_scene_step(s, 1, TICK);
    assert_int_not_equal(bare_scene_hash(s), before);
    bare_scene_destroy(s);
}

TEST(a_timer_that_cannot_work_is_refused) {
    bare_scene *s = bare_scene_create();

    assert_true(dn_entity_is_null(dn_timer_after(s->world, 1, NULL)));
    assert_logged_once("the name of an event");
    assert_true(dn_entity_is_null(dn_timer_after(s->world, NAN, "a")));
    assert_logged_once("must be finite");
    assert_true(dn_entity_is_null(dn_timer_every(s->world, 0, "a")));
    assert_logged_once("must take time");
    bare_scene_destroy(s);
}
