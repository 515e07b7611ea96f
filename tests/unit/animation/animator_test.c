#include "unit/scene/bare_scene.h"

static dn_id make_clips(bare_scene *s) {
    return dn_clips_define(
        s->assets, &(dn_clip_grid_desc){
                       .name = "crab",
                       .image = "sheet.png",
                       .cell = {16, 16},
                       .pivot = {4, 16},
                       DN_CLIPS({"walk", .count = 4, DN_FRAME_EVENTS({"left", 0}, {"right", 2})},
                                {"die", .row = 1, .count = 3, .mode = DN_CLIP_ONCE,
                                 DN_FRAME_EVENTS({"fall", 1}, {"thud", 2})},
                                {"rise", .row = 1, .count = 3, .mode = DN_CLIP_REVERSE}),
                   });
}

static dn_entity spawn(bare_scene *s, const char *clip) {
    return DN_SPAWN(s->world, DN_DEFAULT(dn_transform), DN_ANIMATOR(make_clips(s), clip));
}

static dn_vec2 corner_of(const bare_scene *s, dn_entity entity) {
    dn_rect source = DN_GET(s->world, entity, dn_sprite)->source;
    return (dn_vec2){source.x, source.y};
}

TEST(a_new_entity_shows_its_frame_before_any_step) {
    bare_scene *s = bare_scene_create();
    dn_entity crab = spawn(s, "rise");
    const dn_sprite *sprite = DN_GET(s->world, crab, dn_sprite);

    assert_int_equal(sprite->texture, dn_asset("sheet.png"));
    assert_memory_equal(&sprite->source, (&(dn_rect){32, 16, 16, 16}), sizeof(dn_rect));
    assert_vec2(sprite->pivot, 0.25, 1);
    assert_true(sprite->visible);

    DN_SET(s->world, crab, dn_sprite, dn_sprite_of(0));
    assert_vec2(corner_of(s, crab), 32, 16);
    bare_scene_destroy(s);
}

TEST(a_head_start_shows_at_once_in_a_bulk_spawn) {
    bare_scene *s = bare_scene_create();
    dn_animator animator = dn_animator_of(make_clips(s), NULL);
    animator.time = 0.75;

    dn_entity crabs[3];
    DN_SPAWN_MANY(s->world, 3, crabs, DN_VALUE(dn_animator, animator));
    assert_vec2(corner_of(s, crabs[2]), 48, 0);

    bare_scene_step(s, 1, 0.05f);
    assert_vec2(corner_of(s, crabs[2]), 0, 0);
    bare_scene_destroy(s);
}

TEST(playing_switches_at_once_and_does_not_restart_what_is_playing) {
    bare_scene *s = bare_scene_create();
    dn_entity crab = spawn(s, "walk");
    DN_MUT(s->world, crab, dn_animator)->speed = 2;

    assert_true(dn_animator_play(s->world, crab, "die"));
    assert_vec2(corner_of(s, crab), 0, 16);

    bare_scene_step(s, 1, 0.05f);
    assert_true(dn_animator_play(s->world, crab, "die"));
    assert_vec2(corner_of(s, crab), 16, 16);

    assert_true(dn_animator_restart(s->world, crab, "die"));
    assert_vec2(corner_of(s, crab), 0, 16);
    bare_scene_destroy(s);
}

TEST(a_long_step_posts_every_event_in_order) {
    bare_scene *s = bare_scene_create();
    dn_entity crab = spawn(s, "walk");

    assert_string_equal(bare_scene_step(s, 1, 0.85f), "left right left right left ");
    assert_true(dn_entity_equal(s->heard_entity, crab));

    bare_scene_step(s, 1, 4000);
    assert_int_equal(s->heard_count, 20000);
    bare_scene_destroy(s);
}

TEST(a_clip_finishes_exactly_once_and_can_be_played_again) {
    bare_scene *s = bare_scene_create();
    dn_entity crab = spawn(s, "die");

    assert_string_equal(bare_scene_step(s, 5, 10), "fall thud finished:die ");
    assert_vec2(corner_of(s, crab), 32, 16);

    dn_animator_play(s->world, crab, "die");
    assert_string_equal(bare_scene_step(s, 17, 1.0f / 60), "fall thud ");
    assert_string_equal(bare_scene_step(s, 1, 1.0f / 60), "finished:die ");
    bare_scene_destroy(s);
}

TEST(a_flipped_sprite_turns_about_its_pivot) {
    bare_scene *s = bare_scene_create();
    dn_entity crab = spawn(s, "walk");

    DN_MUT(s->world, crab, dn_sprite)->flip_x = true;
    bare_scene_step(s, 1, 0);
    assert_vec2(DN_GET(s->world, crab, dn_sprite)->pivot, 0.75, 1);
    bare_scene_destroy(s);
}

TEST(a_set_without_a_pivot_leaves_the_sprite_its_own) {
    bare_scene *s = bare_scene_create();
    dn_clip_grid_desc grid = {"plain", "sheet.png", {16, 16}, DN_CLIPS({"a", .count = 2})};
    dn_entity crab = DN_SPAWN(s->world, DN_VALUE(dn_sprite, {.pivot = {0.1f, 0.2f}}),
                              DN_ANIMATOR(dn_clips_define(s->assets, &grid), "a"));

    bare_scene_step(s, 1, 0.1f);
    assert_vec2(corner_of(s, crab), 16, 0);
    assert_vec2(DN_GET(s->world, crab, dn_sprite)->pivot, 0.1, 0.2);
    bare_scene_destroy(s);
}

TEST(a_change_through_a_pointer_takes_effect_in_the_step) {
    bare_scene *s = bare_scene_create();
    dn_entity crab = DN_SPAWN(s->world, DN_DEFAULT(dn_animator));

    DN_MUT(s->world, crab, dn_animator)->clips = make_clips(s);
    dn_animator_switch(DN_MUT(s->world, crab, dn_animator), dn_id_of("die"));

    assert_string_equal(bare_scene_step(s, 1, 0.1f), "fall ");
    assert_vec2(corner_of(s, crab), 16, 16);
    bare_scene_destroy(s);
}

TEST(an_unknown_clip_or_set_is_reported_once) {
    bare_scene *s = bare_scene_create();
    dn_entity crab = spawn(s, "rise");

    dn_animator_play(s->world, crab, "wakl");
    spawn(s, "wakl");
    DN_SPAWN(s->world, DN_ANIMATOR(dn_asset("absent.clips.json"), "walk"));
    bare_scene_step(s, 3, 0.1f);

    assert_logged_once("crab: unknown clip \"wakl\" (the nearest is \"walk\")");
    assert_logged_once("absent.clips.json");
    assert_vec2(corner_of(s, crab), 32, 16);
    bare_scene_destroy(s);
}

TEST(playing_on_what_has_no_animator_is_refused) {
    bare_scene *s = bare_scene_create();

    assert_false(dn_animator_play(s->world, dn_spawn(s->world, NULL, 0), "walk"));
    assert_false(dn_animator_restart(s->world, DN_NO_ENTITY, "walk"));
    assert_false(dn_animator_play(NULL, DN_NO_ENTITY, "walk"));
    assert_logged_once("has no dn_animator");
    assert_logged_once("the entity is null");
    assert_logged_once("the registry is NULL");
    bare_scene_destroy(s);
}

TEST(steady_animation_allocates_nothing) {
    bare_scene *s = bare_scene_create();
    DN_SPAWN_MANY(s->world, 500, NULL, DN_ANIMATOR(make_clips(s), "walk"));
    bare_scene_step(s, 60, 1.0f / 60);

    size_t before = test_allocation_count();
    bare_scene_step(s, 120, 1.0f / 60);

    assert_int_equal(s->heard_count, 500 * 10);
    assert_int_equal(test_allocation_count(), before);
    bare_scene_destroy(s);
}

/* A large table is searched for its clips in parts, each of which notes only so many. */
TEST(every_clip_of_a_large_crowd_plays) {
    enum {
        CROWD = 16387,
        SETS = 150
    };
    static dn_entity crabs[CROWD];
    bare_scene *s = bare_scene_create();

    DN_SPAWN_MANY(s->world, CROWD, crabs, DN_ANIMATOR(make_clips(s), "rise"));

    for (int i = 0; i < SETS; i++) {
        char name[] = {(char)('a' + i / 26), (char)('a' + i % 26), 0};
        dn_id clips = dn_clips_define(s->assets, &(dn_clip_grid_desc){.name = name,
                                                                      .image = "sheet.png",
                                                                      .cell = {16, 16},
                                                                      DN_CLIPS({"a", .count = 2})});

        DN_SET(s->world, crabs[CROWD - 1 - i * 70], dn_animator, dn_animator_of(clips, NULL));
    }

    bare_scene_step(s, 1, 0.15f);

    for (int i = 0; i < CROWD; i++) {
        assert_int_equal(corner_of(s, crabs[i]).x, 16);
    }

    bare_scene_destroy(s);
}
