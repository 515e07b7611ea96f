#include "unit/scene/bare_scene.h"

#include "tween/system.h"

static dn_entity spawn(bare_scene *s) {
    return DN_SPAWN(s->world, DN_DEFAULT(dn_transform), DN_DEFAULT(dn_sprite));
}

static dn_entity slide(dn_registry *world, dn_entity entity, float x, const char *event) {
    return DN_TWEEN(world, entity, dn_transform, .field = "position.x", .to = dn_tween_number(x),
                    .seconds = 1, .event = event);
}

static float x_of(const bare_scene *s, dn_entity entity) {
    return DN_GET(s->world, entity, dn_transform)->position.x;
}

TEST(several_tweens_share_an_entity_and_each_finishes_once) {
    bare_scene *s = bare_scene_create();
    dn_entity box = spawn(s);
    slide(s->world, box, 100, "slid");
    DN_TWEEN(s->world, box, dn_sprite, .field = "tint", .to = dn_tween_color(dn_rgb(0x37ff9b)),
             .seconds = 2, .event = "tinted");

    assert_string_equal(bare_scene_step(s, 1, 0.5f), "");
    assert_near(x_of(s, box), 50, 1e-4);
    assert_memory_equal(&DN_GET(s->world, box, dn_sprite)->tint, (&(dn_color){205, 255, 230, 255}),
                        sizeof(dn_color));

    assert_string_equal(bare_scene_step(s, 10, 5), "slid tinted ");
    assert_true(dn_entity_equal(s->heard_entity, box));
    assert_near(x_of(s, box), 100, 0);
    assert_int_equal(dn_entity_count(s->world), 1);
    bare_scene_destroy(s);
}

TEST(a_sequence_crosses_components_and_repeats) {
    bare_scene *s = bare_scene_create();
    dn_entity box = spawn(s);
    const dn_tween_desc steps[] = {
        {DN_TYPE(dn_transform), "position.x", .by = dn_tween_number(8), .seconds = 1, .event = "a"},
        {DN_TYPE(dn_sprite), "depth", .by = dn_tween_number(2), .seconds = 1, .event = "b"},
    };
    dn_tween_sequence(s->world, box, steps, 2, 1);

    assert_string_equal(bare_scene_step(s, 1, 3.5f), "a b a ");
    assert_near(x_of(s, box), 16, 0);
    assert_near(DN_GET(s->world, box, dn_sprite)->depth, 3, 1e-4);
    assert_string_equal(bare_scene_step(s, 9, 1), "b ");
    bare_scene_destroy(s);
}

TEST(a_starting_value_shows_before_the_first_step) {
    bare_scene *s = bare_scene_create();
    dn_entity box = spawn(s);
    DN_TWEEN(s->world, box, dn_transform, .field = "scale", .from = dn_tween_vec2(0, 0),
             .seconds = 1);

    assert_vec2(DN_GET(s->world, box, dn_transform)->scale, 0, 0);
    bare_scene_step(s, 1, 1);
    assert_vec2(DN_GET(s->world, box, dn_transform)->scale, 1, 1);
    bare_scene_destroy(s);
}

TEST(a_cancelled_tween_stops_where_it_is) {
    bare_scene *s = bare_scene_create();
    dn_entity box = spawn(s);
    dn_entity tween = slide(s->world, box, 100, "slid");
    bare_scene_step(s, 1, 0.25f);

    assert_true(dn_tween_cancel(s->world, tween));
    assert_false(dn_tween_cancel(s->world, tween));
    assert_string_equal(bare_scene_step(s, 1, 1), "");
    assert_near(x_of(s, box), 25, 1e-4);
    bare_scene_destroy(s);
}

TEST(cancelling_all_spares_other_entities_and_later_tweens) {
    bare_scene *s = bare_scene_create();
    dn_entity box = spawn(s);
    slide(s->world, spawn(s), 1, "other");
    slide(s->world, box, 1, "first");
    slide(s->world, box, 1, "second");
    dn_tween_cancel_all(s->world, box);
    slide(s->world, box, 1, "later");

    assert_string_equal(bare_scene_step(s, 1, 1), "other later ");
    bare_scene_destroy(s);
}

TEST(a_tween_ends_silently_with_its_entity_or_component) {
    bare_scene *s = bare_scene_create();
    dn_entity doomed = spawn(s);
    dn_entity bare = DN_SPAWN(s->world, DN_DEFAULT(dn_velocity));
    slide(s->world, doomed, 100, "slid");
    DN_TWEEN(s->world, bare, dn_velocity, .field = "x", .to = dn_tween_number(1), .event = "sped");

    dn_destroy(s->world, doomed);
    DN_REMOVE(s->world, bare, dn_velocity);
    dn_entity successor = spawn(s);

    assert_string_equal(bare_scene_step(s, 1, 1), "");
    assert_near(x_of(s, successor), 0, 0);
    assert_int_equal(dn_entity_count(s->world), 2);
    bare_scene_destroy(s);
}

TEST(the_newer_tween_wins_however_the_table_is_shuffled) {
    bare_scene *s = bare_scene_create();
    dn_entity box = spawn(s);
    dn_entity others[40];

    for (size_t i = 0; i < DN_COUNT_OF(others); i++) {
        others[i] = slide(s->world, box, 1, NULL);
    }

    slide(s->world, box, 100, "older");
    slide(s->world, box, -100, "newer");

    for (size_t i = 0; i < DN_COUNT_OF(others); i += 3) {
        dn_tween_cancel(s->world, others[i]);
    }

    assert_string_equal(bare_scene_step(s, 1, 1), "older newer ");
    assert_near(x_of(s, box), -100, 0);
    bare_scene_destroy(s);
}

TEST(an_entity_can_be_tweened_while_its_spawn_is_deferred) {
    bare_scene *s = bare_scene_create();
    spawn(s);
    slide(s->world, DN_DEFER_SPAWN(s->world, DN_DEFAULT(dn_transform)), 1, "outside");

    for (dn_iter it = DN_QUERY(s->world, DN_READ(dn_sprite)); dn_iter_each(&it);) {
        slide(s->world, it.entity, 1, "dropped");
        dn_tween_cancel_all(s->world, it.entity);
        slide(s->world, DN_DEFER_SPAWN(s->world, DN_DEFAULT(dn_transform)), 1, "inside");
    }

    assert_string_equal(bare_scene_step(s, 1, 1), "outside inside ");
    bare_scene_destroy(s);
}

TEST(a_tween_copied_to_another_registry_carries_on) {
    bare_scene *s = bare_scene_create();
    dn_entity tween = slide(s->world, spawn(s), 100, "slid");
    bare_scene_step(s, 1, 0.25f);
    dn_entity_tween saved = *DN_GET(s->world, tween, dn_entity_tween);
    bare_scene_destroy(s);

    s = bare_scene_create();
    saved.target = spawn(s);
    DN_SPAWN(s->world, DN_VALUE(dn_entity_tween, saved));

    uint64_t before = bare_scene_hash(s);
    bare_scene_step(s, 1, 0.5f);
    assert_near(x_of(s, saved.target), 75, 1e-4);
    assert_int_not_equal(bare_scene_hash(s), before);
    bare_scene_destroy(s);
}

TEST(a_tween_that_cannot_work_is_refused) {
    bare_scene *s = bare_scene_create();
    dn_entity bare = dn_spawn(s->world, NULL, 0);

    assert_true(dn_entity_is_null(slide(s->world, bare, 1, NULL)));
    assert_logged_once("dn_tween_start: the entity has no dn_transform");

    DN_TWEEN(s->world, spawn(s), dn_sprite, .field = "tnit", .to = dn_tween_number(0));
    assert_logged_once("the nearest is \"tint\"");

    dn_destroy(s->world, bare);
    assert_true(dn_entity_is_null(slide(s->world, bare, 1, NULL)));
    assert_error("dn_tween_start");

    assert_true(dn_entity_is_null(dn_tween_start(s->world, spawn(s), NULL)));
    assert_logged_once("1 to 8 steps");
    bare_scene_destroy(s);
}

TEST(tweens_and_timers_that_come_and_go_allocate_nothing) {
    bare_scene *s = bare_scene_create();
    dn_entity box = spawn(s);
    size_t before = 0;

    for (int tick = 0; tick < 600; tick++) {
        if (tick == 200) {
            before = test_allocation_count();
        }

        slide(s->world, box, tick, "slid");
        dn_timer_after(s->world, 1, "ring");
        bare_scene_step(s, 1, 1.0f / 60);
    }

    assert_string_equal(s->heard, "ring slid ");
    assert_int_equal(test_allocation_count(), before);
    bare_scene_destroy(s);
}

TEST(cancelling_all_goes_by_the_order_of_the_calls_whichever_is_deferred) {
    bare_scene *s = bare_scene_create();
    dn_entity box = spawn(s);

    for (dn_iter it = DN_QUERY(s->world, DN_READ(dn_sprite)); dn_iter_each(&it);) {
        slide(s->world, box, 1, "before");
    }

    dn_tween_cancel_all(s->world, box);
    slide(s->world, box, 1, "after");
    assert_string_equal(bare_scene_step(s, 1, 1), "after ");

    slide(s->world, box, 1, "before");
    for (dn_iter it = DN_QUERY(s->world, DN_READ(dn_sprite)); dn_iter_each(&it);) {
        dn_tween_cancel_all(s->world, box);
        slide(s->world, box, 1, "inside");
    }

    slide(s->world, box, 1, "after");
    assert_string_equal(bare_scene_step(s, 1, 1), "after inside ");
    bare_scene_destroy(s);
}

TEST(cancelling_all_reaches_tweens_that_were_restored_or_cloned) {
    bare_scene *s = bare_scene_create();
    dn_snapshot *snapshot = dn_snapshot_create();
    dn_entity box = spawn(s);
    dn_entity tween = slide(s->world, box, 1, "slid");
    slide(s->world, box, 1, "slid");
    slide(s->world, spawn(s), 1, "other");
    assert_true(dn_registry_capture(s->world, snapshot));

    assert_true(dn_registry_clear(s->world));
    dn_tween_cancel_all(s->world, box);
    assert_true(dn_registry_restore(s->world, snapshot));
    dn_tween_cancel_all(s->world, box);
    assert_string_equal(bare_scene_step(s, 1, 1), "other ");

    assert_true(dn_registry_restore(s->world, snapshot));
    dn_tween_cancel_all(s->world, spawn(s));
    dn_clone(s->world, tween);
    dn_tween_cancel_all(s->world, box);
    assert_string_equal(bare_scene_step(s, 1, 1), "other ");

    dn_snapshot_destroy(snapshot);
    bare_scene_destroy(s);
}

TEST(replacing_a_tween_again_and_again_leaves_the_last_and_allocates_no_more) {
    bare_scene *s = bare_scene_create();
    dn_entity box = spawn(s);
    size_t allocations = 0;

    for (int i = 0; i < 1000; i++) {
        allocations = i == 500 ? test_allocation_count() : allocations;
        dn_tween_cancel_all(s->world, box);
        slide(s->world, box, 1, "slid");
        assert_string_equal(bare_scene_step(s, 1, 0.75f), "");
    }

    assert_int_equal(test_allocation_count(), allocations);
    assert_string_equal(bare_scene_step(s, 1, 0.75f), "slid ");
    bare_scene_destroy(s);
}
