#include "unit/app/rig.h"

#include "app/app_state.h"

enum {
    TICKS = 90
};

typedef struct Score {
    int rings, echoes, jumps, finished;
    dn_entity hero;
} Score;
DN_TYPE_DEFINE(Score,
               DN_FIELDS(DN_FIELD(Score, rings), DN_FIELD(Score, echoes), DN_FIELD(Score, jumps),
                         DN_FIELD(Score, finished), DN_FIELD(Score, hero)));

/* Each delivery posts the next, so that one is always queued between steps. */
typedef struct Echo {
    int loudness;
} Echo;
DN_TYPE_DEFINE(Echo, DN_FIELDS(DN_FIELD(Echo, loudness)));

typedef struct Blank {
    int value;
} Blank;
DN_TYPE_DEFINE(Blank);

static Score *score_of(const dn_scene *scene) {
    return scene->state;
}

static void on_echo(const Echo *echo, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;

    score_of(scene)->echoes += echo->loudness;
    DN_POST(scene->bus, Echo, {dn_random_int(scene->random, 1, 9)});
}

/* Gives the hero a child that fades, among sparks. */
static void on_ring(const dn_timer_fired *fired, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    dn_vec2 place = dn_vec2_scale(dn_random_direction(scene->random), 40);
    dn_entity child = DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(place.x, 0)));

    score_of(scene)->rings += fired->count;
    dn_set_parent(scene->world, child, score_of(scene)->hero, DN_KEEP_LOCAL);
    DN_TWEEN(scene->world, child, dn_transform, .field = "position.y",
             .to = dn_tween_number(place.y), .seconds = 0.4f, .event = "arrived");
    dn_particles_burst(scene->particles, dn_asset("sparks"), scene->camera->position);
    dn_camera_shake(scene->camera, 3, 0.2f);
}

static void on_arrival(const dn_tween_finished *finished, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;

    score_of(scene)->finished++;
    dn_destroy(scene->world, finished->entity);
}

static bool enter(dn_scene *scene) {
    dn_particle_effect sparks = {
        .burst = 20, .speed = {20, 90}, .lifetime = DN_SOME((dn_particle_range){0.3f, 0.9f})};

    score_of(scene)->hero =
        DN_SPAWN(scene->world, DN_DEFAULT(dn_transform), DN_VALUE(dn_velocity, {30, 0}));
    scene->camera->follow = score_of(scene)->hero;
    scene->camera->smoothing = 0.2f;

    dn_particles_define(scene->assets, "sparks", &sparks);
    dn_timer_every(scene->world, 0.15f, "ring");
    DN_SUBSCRIBE(scene->bus, dn_timer_fired, on_ring, scene);
    DN_SUBSCRIBE(scene->bus, dn_tween_finished, on_arrival, scene);
    DN_SUBSCRIBE(scene->bus, Echo, on_echo, scene);
    DN_POST(scene->bus, Echo, {1});
    return DN_BIND(scene->controls, "jump", "Space");
}

/* A press waits in the buffer for up to nine steps. */
static void step(dn_scene *scene) {
    if (scene->steps % 10 == 9 && dn_input_take(scene->input, "jump", 10)) {
        score_of(scene)->jumps++;
    }
}

static void note_restore(dn_scene *scene) {
    rig_note("restored@%d", (int)scene->steps);
}

static const dn_scene_desc play = {
    .name = "play",
    .enter = enter,
    .step = step,
    .state = DN_TYPE(Score),
    .restored = note_restore,
};

typedef struct session {
    dn_app *app;
    dn_scene *scene;
    dn_snapshot *snapshot;
} session;

static session open_after(int ticks) {
    dn_app *app = RIG_SCENES(&play);

    rig_frames(app, ticks);
    return (session){app, dn_app_scene(app, 0), dn_snapshot_create()};
}

static void close_session(session run) {
    dn_app_destroy(run.app);
    dn_snapshot_destroy(run.snapshot);
}

static uint64_t hash_of(const dn_scene *scene) {
    uint64_t hash = 0;

    assert_true(dn_scene_hash(scene, &hash));
    return hash;
}

static dn_color *picture_of(dn_app *app, size_t *size) {
    int width;
    int height;

    dn_scene_stack_draw(app->stack, &(dn_frame_desc){.clear = DN_BLACK}, 0.5f);
    dn_color *pixels = dn_renderer_capture(app->renderer, &width, &height);

    *size = (size_t)width * (size_t)height * sizeof *pixels;
    return pixels;
}

TEST(a_restored_scene_runs_on_as_it_did_at_any_time_scale) {
    const float scales[] = {1, 0.3f, 2.5f};

    for (size_t i = 0; i < DN_COUNT_OF(scales); i++) {
        session run = open_after(40);
        uint64_t hashes[TICKS];
        dn_vec2 views[TICKS];

        run.scene->time_scale = scales[i];
        rig_frames(run.app, 1);
        assert_true(dn_scene_capture(run.scene, run.snapshot));
        int finished = score_of(run.scene)->finished;

        for (int t = 0; t < TICKS; t++) {
            rig_frames(run.app, 1);
            hashes[t] = hash_of(run.scene);
            views[t] = run.scene->camera->position;
        }

        assert_true(score_of(run.scene)->finished > finished);
        run.scene->time_scale = 0;
        assert_true(dn_scene_restore(run.scene, run.snapshot));

        for (int t = 0; t < TICKS; t++) {
            rig_frames(run.app, 1);
            assert_int_equal(hash_of(run.scene), hashes[t]);
            assert_memory_equal(&run.scene->camera->position, &views[t], sizeof views[t]);
        }

        close_session(run);
    }
}

TEST(the_picture_comes_back_with_its_particles_and_shake) {
    session run = open_after(40);
    size_t size;
    dn_color *before = picture_of(run.app, &size);

    dn_scene_capture(run.scene, run.snapshot);
    rig_frames(run.app, 25);
    dn_color *later = picture_of(run.app, &size);
    dn_scene_restore(run.scene, run.snapshot);
    dn_color *after = picture_of(run.app, &size);

    assert_memory_not_equal(before, later, size);
    assert_memory_equal(before, after, size);
    assert_notes("restored@40");

    dn_free(before);
    dn_free(later);
    dn_free(after);
    close_session(run);
}

TEST(a_buffered_press_comes_back) {
    session run = open_after(2);

    rig_key(run.app, "Space", true);
    rig_key(run.app, "Space", false);
    rig_frames(run.app, 1);
    dn_scene_capture(run.scene, run.snapshot);

    rig_frames(run.app, 20);
    assert_int_equal(score_of(run.scene)->jumps, 1);

    dn_scene_restore(run.scene, run.snapshot);
    assert_int_equal(score_of(run.scene)->jumps, 0);
    rig_frames(run.app, 20);
    assert_int_equal(score_of(run.scene)->jumps, 1);
    close_session(run);
}

TEST(a_key_that_was_let_go_since_is_released_by_the_next_step) {
    session run = open_after(2);

    rig_key(run.app, "Space", true);
    rig_frames(run.app, 2);
    dn_scene_capture(run.scene, run.snapshot);
    rig_key(run.app, "Space", false);
    rig_frames(run.app, 2);

    dn_scene_restore(run.scene, run.snapshot);
    assert_true(dn_input_held(run.scene->input, "jump"));
    rig_frames(run.app, 1);
    assert_true(dn_input_released(run.scene->input, "jump"));
    close_session(run);
}

TEST(an_action_defined_after_the_capture_is_idle_again) {
    session run = open_after(2);

    dn_scene_capture(run.scene, run.snapshot);
    DN_BIND(run.scene->controls, "duck", "Down");
    rig_key(run.app, "Down", true);
    rig_frames(run.app, 1);
    assert_true(dn_input_held(run.scene->input, "duck"));

    dn_scene_restore(run.scene, run.snapshot);
    assert_false(dn_input_held(run.scene->input, "duck"));
    close_session(run);
}

static void assert_differs(session run, const char *message) {
    dn_snapshot *now = dn_snapshot_create();
    dn_difference difference;
    uint64_t changed = hash_of(run.scene);

    dn_scene_capture(run.scene, now);
    assert_false(dn_snapshot_equal(run.snapshot, now, &difference));
    assert_string_equal(difference.message, message);

    dn_scene_restore(run.scene, run.snapshot);
    assert_int_not_equal(hash_of(run.scene), changed);
    dn_snapshot_destroy(now);
}

TEST(hashes_and_comparisons_see_the_state_steps_random_numbers_and_events) {
    session run = open_after(3);

    run.scene->random->state = 7;
    DN_POST(run.scene->bus, Echo, {4});
    dn_scene_capture(run.scene, run.snapshot);

    score_of(run.scene)->jumps = 2;
    assert_differs(run, "Score.jumps is 0 in the first and 2 in the second");

    run.scene->steps++;
    assert_differs(run, "scene.steps is 3 in the first and 4 in the second");

    run.scene->random->state = 8;
    assert_differs(run, "scene.random.state is 7 in the first and 8 in the second");

    DN_POST(run.scene->bus, Echo, {5});
    assert_differs(run, "events[2] is absent in the first and present in the second");
    close_session(run);
}

TEST(the_camera_and_the_time_scale_are_not_hashed) {
    session run = open_after(3);
    uint64_t hash = hash_of(run.scene);

    run.scene->camera->zoom = 3;
    run.scene->time_scale = 4;
    assert_int_equal(hash_of(run.scene), hash);
    close_session(run);
}

TEST(a_scenes_hash_owes_nothing_to_what_its_variable_held) {
    session run = open_after(3);
    uint64_t hash = 5;

    assert_true(dn_scene_hash(run.scene, &hash));
    assert_int_equal(hash, hash_of(run.scene));
    close_session(run);
}

TEST(a_queued_event_without_fields_is_restored_but_cannot_be_hashed) {
    session run = open_after(3);
    uint64_t hash = 5;

    DN_POST(run.scene->bus, Blank, {1});
    assert_true(dn_scene_capture(run.scene, run.snapshot));
    rig_frames(run.app, 1);
    assert_true(dn_scene_restore(run.scene, run.snapshot));

    assert_false(dn_scene_hash(run.scene, &hash));
    assert_error("Blank has no described fields");
    assert_int_equal(hash, 5);
    close_session(run);
}

TEST(capturing_restoring_and_hashing_again_allocate_nothing) {
    session run = open_after(40);

    dn_scene_capture(run.scene, run.snapshot);
    dn_scene_restore(run.scene, run.snapshot);
    size_t allocations = test_allocation_count();

    dn_scene_capture(run.scene, run.snapshot);
    dn_scene_restore(run.scene, run.snapshot);
    hash_of(run.scene);
    assert_int_equal(test_allocation_count(), allocations);
    close_session(run);
}

static void try_both(const Echo *echo, dn_delivery *delivery) {
    const session *run = delivery->user;
    (void)echo;

    assert_false(dn_scene_capture(run->scene, run->snapshot));
    assert_false(dn_scene_restore(run->scene, run->snapshot));
}

TEST(neither_is_allowed_in_a_step) {
    session run = open_after(3);

    dn_scene_capture(run.scene, run.snapshot);
    DN_SUBSCRIBE(run.scene->bus, Echo, try_both, &run);
    rig_frames(run.app, 1);
    assert_int_equal(test_count_logged("not allowed in the scene's own step"), 2);

    assert_true(dn_scene_restore(run.scene, run.snapshot));
    assert_notes("restored@3");
    close_session(run);
}

static bool undo(const dn_command_call *call) {
    const session *run = call->user;
    return dn_scene_restore(run->scene, run->snapshot);
}

TEST(a_queued_command_restores_before_the_next_step) {
    session run = open_after(3);

    dn_scene_capture(run.scene, run.snapshot);
    dn_commands_add(run.scene->commands,
                    &(dn_command_desc){.name = "undo", .run = undo, .user = &run});
    rig_frames(run.app, 10);

    dn_commands_post(run.scene->commands, "undo", NULL);
    rig_frames(run.app, 1);
    assert_notes("restored@3");
    assert_int_equal(run.scene->steps, 4);
    close_session(run);
}

TEST(a_snapshot_is_only_for_the_scene_that_it_was_taken_of) {
    session run = open_after(3);

    dn_registry_capture(run.scene->world, run.snapshot);
    assert_false(dn_scene_restore(run.scene, run.snapshot));

    dn_scene_capture(run.scene, run.snapshot);
    assert_false(dn_registry_restore(run.scene->world, run.snapshot));
    assert_logged_once("use dn_scene_restore");

    dn_app_destroy(run.app);
    run.app = RIG_SCENES(&play);
    assert_false(dn_scene_restore(dn_app_scene(run.app, 0), run.snapshot));
    assert_int_equal(test_count_logged("was not taken of scene \"play\" since it entered"), 2);
    close_session(run);
}
