#include "unit/app/rig.h"

#include "app/app_state.h"
#include "platform/system.h"
#include "resource/owners.h"

#include <stdatomic.h>

/* Decoding waits for a permit, so that a test decides when each file is done. */
static atomic_int permits;
static int decoded_asset;

static void *decode_slowly(const dn_load *load) {
    (void)load;

    while (permits == 0) {
        dn_sleep(0.001);
    }

    permits--;
    return &decoded_asset;
}

static void *create_slow(const dn_load *load) {
    rig_note("%s", load->name);
    return load->decoded;
}

static bool add_loader(dn_app *app) {
    dn_loader_desc slow = {
        .kind = "slow", .suffixes = ".slow", .decode = decode_slowly, .create = create_slow};
    return dn_resources_add_loader(dn_app_resources(app), &slow);
}

static bool note_enter(dn_scene *scene) {
    rig_note("enter");
    return dn_assets_find(scene->assets, "slow", dn_asset("b.slow")) != NULL;
}

static const dn_scene_desc menu = {.name = "menu"};
static const dn_scene_desc level = {
    .name = "level", .enter = note_enter, .preload = (const char *[]){"a.slow", "b.slow", NULL}};

static void reach_the_exit_and_then_die(dn_scene *scene) {
    dn_scene_replace(scene, scene->steps < 5 ? "level" : "menu", NULL);
}

static const dn_scene_desc doomed = {.name = "doomed", .step = reach_the_exit_and_then_die};

static dn_app *open_with_slow_files(void) {
    test_write("a.slow", "a");
    test_write("b.slow", "b");

    dn_app_desc desc = {.scenes = {&menu, &level, &doomed}, .start = add_loader};
    dn_app *app = RIG_TRY(&desc, "--user-dir", test_path("user"));
    assert_non_null(app);
    return app;
}

static void step_until_loaded(dn_app *app, int count) {
    for (int i = 0; i < 20000 && dn_resources_count(dn_app_resources(app)) < count; i++) {
        rig_frames(app, 1);
        dn_sleep(0.001);
    }
}

TEST(the_old_scene_stands_still_under_a_progress_bar_while_assets_decode) {
    dn_app *app = open_with_slow_files();
    dn_scene_stack_wait_for_loads(app->stack, false);
    permits = 1;

    rig_run(app, "replace level");
    step_until_loaded(app, 1);
    rig_frames(app, 30);

    assert_string_equal(rig_stack(app), "menu");
    assert_int_equal(dn_app_scene(app, 0)->steps, 1);
    assert_true(rig_pixel(app, 150, 90).r > 240);
    assert_in_range(rig_pixel(app, 170, 90).r, 40, 90);

    permits = 1;
    step_until_loaded(app, 2);
    assert_notes("a.slow b.slow enter");
    assert_string_equal(rig_stack(app), "level");
    assert_int_equal(rig_pixel(app, 150, 90).r, 0);
    dn_app_destroy(app);
}

TEST(a_slow_load_ends_as_a_quick_one_would) {
    dn_app *app = open_with_slow_files();
    dn_scene_stack_wait_for_loads(app->stack, false);
    rig_run(app, "replace doomed");
    rig_frames(app, 10);

    permits = 2;
    for (int i = 0; i < 20000 && dn_scene_stack_is_busy(app->stack); i++) {
        rig_frames(app, 1);
        dn_sleep(0.001);
    }

    assert_notes("a.slow b.slow enter");
    assert_string_equal(rig_stack(app), "level");
    dn_app_destroy(app);
}

TEST(a_headless_run_waits_so_that_the_change_falls_on_a_known_tick) {
    dn_app *app = open_with_slow_files();
    permits = 2;

    rig_run(app, "replace level");
    assert_string_equal(rig_stack(app), "level");
    dn_app_destroy(app);
}

TEST(a_game_that_was_captured_while_a_load_waited_runs_again_once_restored) {
    dn_app *app = open_with_slow_files();
    permits = 2;
    rig_run(app, "push level");
    rig_run(app, "save quick");
    rig_run(app, "replace menu");

    dn_scene_stack_wait_for_loads(app->stack, false);
    dn_scene *bottom = dn_app_scene(app, 1);
    assert_true(dn_game_load(bottom, "quick"));
    rig_run(app, "pop");

    dn_game_snapshot *waiting = dn_game_snapshot_create();
    assert_true(dn_game_capture(bottom, waiting));
    permits = 2;
    assert_true(dn_game_restore(bottom, waiting));
    rig_frames(app, 1);
    assert_string_equal(rig_stack(app), "menu");

    uint64_t steps = bottom->steps;
    rig_frames(app, 3);
    assert_int_equal(bottom->steps, steps + 3);

    dn_game_snapshot_destroy(waiting);
    dn_app_destroy(app);
    permits = 0;
}

TEST(a_scene_that_a_restore_brings_back_finds_what_it_preloads) {
    dn_app *app = open_with_slow_files();
    dn_game_snapshot *in_level = dn_game_snapshot_create();
    permits = 4;

    rig_run(app, "replace level");
    assert_true(dn_game_capture(dn_app_scene(app, 0), in_level));
    rig_run(app, "replace menu");
    rig_take_notes();

    assert_true(dn_game_restore(dn_app_scene(app, 0), in_level));
    assert_notes("a.slow b.slow enter");
    dn_game_snapshot_destroy(in_level);
    dn_app_destroy(app);
}

TEST(a_scene_from_a_save_has_done_with_its_preloads_and_can_let_an_asset_go) {
    dn_app *app = open_with_slow_files();
    permits = 2;

    rig_run(app, "replace level");
    rig_run(app, "save quick");
    rig_run(app, "load quick");
    dn_assets_release(dn_app_scene(app, 0)->assets, "slow", dn_asset("a.slow"));
    assert_null(dn_assets_find(dn_app_scene(app, 0)->assets, "slow", dn_asset("a.slow")));
    dn_app_destroy(app);
}
