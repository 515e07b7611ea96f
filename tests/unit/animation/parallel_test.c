#include "unit/scene/bare_scene.h"

#include "platform/thread.h"

enum {
    BIRDS = 9000 /* more than two slices */
};

/* Now and then switches a bird's clip, and starts a tween and a timer, all from a worker. */
static void stir(const dn_step *step) {
    dn_animator *animators = DN_COLUMN_MUT(step->batch, dn_animator);

    for (size_t i = 0; i < step->batch->count; i++) {
        dn_entity bird = step->batch->entities[i];

        if (bird.index % 97 == 0 && animators[i].frame == 2) {
            dn_animator_switch(&animators[i], dn_id_of("land"));
            dn_timer_cancel(step->world, dn_timer_after(step->world, 0.1f, "never"));
            dn_timer_after(step->world, 0.1f, "rested");
            DN_TWEEN(step->world, bird, dn_transform, .field = "rotation", .by = dn_tween_number(1),
                     .seconds = 0.1f, .event = "turned");
        }
    }
}

static void fly_flock(int threads, uint64_t *state, uint64_t *history) {
    dn_tasks pool = dn_thread_pool_create(threads);
    bare_scene *s = bare_scene_create_with_tasks(pool);

    dn_clip_grid_desc grid = {"bird",
                              "sheet.png",
                              {16, 16},
                              DN_CLIPS({"fly", .count = 4, DN_FRAME_EVENTS({"flap", 1})},
                                       {"land", .count = 2, .mode = DN_CLIP_ONCE})};
    dn_animator animator = dn_animator_of(dn_clips_define(s->assets, &grid), "fly");

    for (int i = 0; i < BIRDS; i++) {
        animator.speed = 1 + i % 7 * 0.1f;
        DN_SPAWN(s->world, DN_DEFAULT(dn_transform), DN_VALUE(dn_animator, animator));
    }

    dn_system_add(s->world, &(dn_system_desc){.name = "stir",
                                              .run = stir,
                                              .query = {{DN_WRITE(dn_animator)}},
                                              .parallel = true});
    bare_scene_step(s, 12, 0.05f);
    assert_true(s->heard_count > 2 * BIRDS);
    assert_int_equal(dn_entity_count(s->world), BIRDS);

    *state = bare_scene_hash(s);
    *history = s->history;
    bare_scene_destroy(s);
    dn_thread_pool_destroy(&pool);
}

TEST(state_and_events_are_the_same_on_any_number_of_threads) {
    uint64_t states[2];
    uint64_t histories[2];

    fly_flock(1, &states[0], &histories[0]);
    fly_flock(4, &states[1], &histories[1]);

    assert_int_equal(states[0], states[1]);
    assert_int_equal(histories[0], histories[1]);
}

static void land_in_red(const dn_step *step) {
    dn_sprite red = dn_sprite_of(0);
    red.tint = dn_rgb(0xff0000);

    for (size_t i = 0; i < step->batch->count; i++) {
        DN_SET(step->world, step->batch->entities[i], dn_sprite, red);
        dn_animator_play(step->world, step->batch->entities[i], "land");
    }
}

TEST(a_parallel_system_may_set_sprites_and_play_clips) {
    bare_scene *s = bare_scene_create();
    dn_clip_grid_desc grid = {"bird",
                              "sheet.png",
                              {16, 16},
                              DN_CLIPS({"fly", .count = 4}, {"land", .row = 1, .count = 2})};
    dn_id clips = dn_clips_define(s->assets, &grid);
    dn_entity bird = DN_SPAWN(s->world, DN_ANIMATOR(clips, "fly"));

    dn_system_add(s->world,
                  &(dn_system_desc){.name = "land",
                                    .run = land_in_red,
                                    .query = {{DN_WRITE(dn_animator), DN_WRITE(dn_sprite)}},
                                    .uses = {{DN_WRITE(dn_animator), DN_WRITE(dn_sprite)}},
                                    .parallel = true});
    bare_scene_step(s, 1, 0.05f);

    assert_int_equal(DN_GET(s->world, bird, dn_sprite)->tint.g, 0);
    assert_near(DN_GET(s->world, bird, dn_sprite)->source.y, 16, 0);
    bare_scene_destroy(s);
}
