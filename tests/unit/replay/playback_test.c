/* What a recording carries. The expected figures follow from the input of each case. */
#include "unit/replay/tally_game.h"

#include "app/app_state.h"
#include "core/array.h"
#include "data/file.h"
#include "platform/system.h"
#include "replay/record.h"
#include "resource/owners.h"

#include <string.h>

static void send(dn_app *app, dn_raw_event event) {
    dn_app_send(app, &event);
}

static void click_on(dn_app *app, const char *id) {
    dn_ui *ui = dn_app_scene(app, 0)->ui;
    dn_rect box = dn_ui_rect(ui, dn_ui_find(ui, id));

    rig_click(app, (dn_vec2){box.x + box.w / 2, box.y + box.h / 2});
}

TEST(a_replay_has_the_scene_arguments_and_seed_of_its_recording) {
    dn_app *app = TALLY_RECORD("--scene", "field", "--arg", "start=7", "--seed", "99");
    rig_frames(app, 5);
    Tally recorded = tally_close(app);

    app = TALLY_REPLAY("--scene", "form", "--seed", "1");
    assert_true(dn_app_run(app));
    assert_int_equal(dn_app_stats(app).ticks, 5);

    Tally replayed = tally_close(app);
    assert_int_equal(replayed.added, 7);
    assert_true(replayed.luck != 0 && replayed.luck == recorded.luck);
    assert_logged_once("have no effect on a replay");
    assert_logged_once("replayed 5 ticks, and 6 hashes agreed");
}

TEST(taps_holds_sticks_and_the_wheel_replay_at_any_frame_rate) {
    dn_app *app = TALLY_RECORD(NULL);

    rig_key(app, "Space", true);
    rig_key(app, "Space", false);
    rig_frames(app, 2);
    rig_key(app, "Space", true);
    rig_key(app, "D", true);
    rig_frames(app, 10);
    rig_key(app, "Space", false);
    rig_key(app, "D", false);
    send(app, (dn_raw_event){.kind = DN_RAW_WHEEL, .wheel = {0, 3}});
    send(app, (dn_raw_event){.kind = DN_RAW_PAD_ADDED, .pad = 5});
    send(app, (dn_raw_event){DN_RAW_PAD_AXIS, .pad = 5, .code = DN_AXIS_LEFT_Y, .value = 0.6f});
    rig_frames(app, 4);
    tally_close(app);

    const char *rates[] = {"7", "60", "144"};
    for (size_t i = 0; i < DN_COUNT_OF(rates); i++) {
        Tally tally = tally_play(TALLY_REPLAY("--fps", rates[i]));

        assert_int_equal(tally.jumps, 2);
        assert_int_equal(tally.holds, 10);
        assert_vec2(tally.walked, 10, 4 * (0.6 - 0.2) / (1 - 0.2));
        assert_near(tally.zoomed, 3, 0);
        assert_true(tally.has_pad);
    }
}

TEST(input_that_stays_the_same_costs_ten_bytes_a_tick_and_no_allocation) {
    dn_app *app = TALLY_RECORD(NULL);
    rig_key(app, "D", true);

    /* The inspector's timeline takes ten seconds to fill. */
    rig_frames(app, 660);

    size_t size = strlen(test_read(test_path("run.rec")));
    size_t allocations = test_allocation_count();
    rig_frames(app, 600);

    assert_int_equal(test_allocation_count(), allocations);
    assert_in_range(strlen(test_read(test_path("run.rec"))) - size, 6000, 6400);
    tally_close(app);
}

TEST(a_button_is_recorded_as_its_command) {
    dn_app *app = TALLY_RECORD(NULL);
    rig_frames(app, 1);
    click_on(app, "more");
    rig_frames(app, 1);
    tally_close(app);

    assert_contains(test_read(test_path("run.rec")), "\nrun add 1\n");
    assert_int_equal(tally_play(TALLY_REPLAY(NULL)).added, 1);
}

TEST(commands_that_play_runs_or_queues_replay_once) {
    dn_app *app = TALLY_RECORD(NULL);
    rig_run(app, "echo");
    rig_frames(app, 2);
    assert_true(dn_commands_run(dn_app_commands(app), "add 1000"));
    tally_close(app);

    assert_int_equal(tally_play(TALLY_REPLAY(NULL)).added, 1110);
}

TEST(any_text_in_a_command_comes_back_as_it_was) {
    const char *texts[] = {"", " a \"b\" \\ ", "100%s %25", "\xC3\xA9\xFF", "x\r\nend\t#"};

    for (size_t i = 0; i < DN_COUNT_OF(texts); i++) {
        dn_app *app = TALLY_RECORD(NULL);
        rig_run(app, "name before");
        dn_commands_post(dn_app_commands(app), "name", texts[i]);
        rig_frames(app, 1);
        tally_close(app);

        Tally tally = tally_play(TALLY_REPLAY(NULL));
        assert_string_equal(tally.name, texts[i]);
    }
}

TEST(text_that_a_leaving_scene_submits_arrives_on_the_same_tick) {
    dn_app *app = TALLY_RECORD(NULL);
    rig_run(app, "push form");
    click_on(app, "name");
    send(app, (dn_raw_event){.kind = DN_RAW_TEXT, .text = "Ada"});
    rig_run(app, "pop");
    tally_close(app);

    Tally tally = tally_play(TALLY_REPLAY(NULL));
    assert_string_equal(tally.name, "Ada");
}

TEST(whoever_watches_a_replay_cannot_affect_it) {
    dn_app *app = TALLY_RECORD(NULL);
    rig_frames(app, 10);
    tally_close(app);

    app = TALLY_REPLAY(NULL);
    rig_frames(app, 1);
    rig_key(app, "Space", true);
    click_on(app, "more");
    dn_commands_post(dn_app_commands(app), "add 2", NULL);
    assert_false(dn_commands_run(dn_app_commands(app), "add 3"));
    assert_error("a replay takes no commands but its own");

    Tally tally = tally_play(app);
    assert_int_equal(tally.jumps + tally.added, 0);
}

TEST(the_screen_and_the_pointer_are_those_recorded_in_a_window_of_any_size) {
    dn_app *app = TALLY_RECORD(NULL);
    rig_frames(app, 2);
    dn_window_resize(dn_renderer_window(app->renderer), 500, 400);
    rig_frames(app, 2);

    /* The camera is no part of play, so only the recording can say where this points. */
    dn_app_scene(app, 0)->camera->position = (dn_vec2){1000, 2000};
    send(app, (dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = {260, 230}});
    rig_frames(app, 2);
    tally_close(app);

    app = TALLY_REPLAY(NULL);
    dn_window_resize(dn_renderer_window(app->renderer), 90, 700);

    Tally tally = tally_play(app);
    assert_vec2(tally.screen, 500, 400);
    assert_vec2(tally.pointer, 260, 230);
    assert_vec2(tally.aim, 1010, 2030);
}

TEST(the_games_settings_are_those_recorded_and_the_players_are_left_alone) {
    test_write("maker/settings.json", "{\"game\": {\"bonus\": 10}}");
    dn_app *app = TALLY_RECORD("--user-dir", test_path("maker"));
    rig_run(app, "add 1");
    rig_run(app, "setting bonus 200");
    rig_run(app, "add 1");
    ((Taste *)dn_app_game_settings(app))->bonus = 10;
    rig_run(app, "add 1");
    tally_close(app);

    const char *own = test_write("watcher/settings.json", "{\"game\": {\"bonus\": 5}}");
    assert_int_equal(tally_play(TALLY_REPLAY("--user-dir", test_path("watcher"))).added, 223);
    assert_string_equal(test_read(own), "{\"game\": {\"bonus\": 5}}");
}

TEST(a_recording_carries_the_save_that_it_went_on_from) {
    dn_app *app = RIG_TRY(&tally_game, "--user-dir", test_path("maker"), "--arg", "start=40");
    rig_run(app, "add 2");
    rig_run(app, "save slot");
    tally_close(app);

    app = TALLY_RECORD("--user-dir", test_path("maker"));
    rig_frames(app, 3);
    rig_run(app, "load slot");
    rig_run(app, "keep slot");
    rig_run(app, "keep other");
    rig_run(app, "forget slot");
    rig_frames(app, 5);
    tally_close(app);

    const char *own = test_write("watcher/slot.save", "mine");
    Tally tally = tally_play(TALLY_REPLAY("--user-dir", test_path("watcher")));

    assert_int_equal(tally.added, 42);
    assert_int_equal(tally.ticks_with_save, 2);
    assert_string_equal(test_read(own), "mine");
    assert_false(dn_file_exists(test_path("watcher/other.save")));
    assert_int_equal(tally_play(TALLY_REPLAY(NULL)).added, 42);
}

TEST(a_save_that_failed_fails_in_the_replay) {
    test_write("maker/full.save.new/in the way", "");
    dn_app *app = TALLY_RECORD("--user-dir", test_path("maker"));
    rig_run(app, "keep full");
    rig_run(app, "keep fine");
    tally_close(app);

    assert_int_equal(tally_play(TALLY_REPLAY(NULL)).saves_failed, 1);
    assert_int_equal(test_count_logged("cannot save \"full\""), 2);
}

static void count_save(const dn_save_finished *event, dn_delivery *delivery) {
    ((Tally *)delivery->user)->added += event->succeeded ? 1 : 100;
}

static bool listen_for_saves(dn_scene *scene) {
    DN_SUBSCRIBE(scene->bus, dn_save_finished, count_save, scene->state);
    return true;
}

static void save_twice(dn_scene *scene) {
    if (scene->steps == 4) {
        dn_game_save(scene, "slot");
        dn_game_save(scene, "full");
    }
}

static void draw_hint(dn_scene *scene) {
    dn_save_exists(scene, "slot");
    dn_assets_progress(scene->assets);
}

/* Returns what the saves counted for, which must be the same in a replay. */
static int record_and_replay(const dn_scene_desc *scene, dn_scene_fn *between_frames) {
    dn_app_desc desc = {.scenes = {scene}};

    test_write("maker/full.save.new/in the way", "");
    dn_app *app =
        RIG_TRY(&desc, "--record", test_path("run.rec"), "--user-dir", test_path("maker"));
    rig_frames(app, 6);
    if (between_frames) {
        between_frames(dn_app_scene(app, 0));
    }

    rig_frames(app, 2);
    int counted = tally_close(app).added;

    assert_int_equal(tally_play(RIG_TRY(&desc, "--replay", test_path("run.rec"))).added, counted);
    return counted;
}

TEST(what_a_draw_hook_asks_for_a_thumbnail_is_no_part_of_the_recording) {
    dn_scene_desc scene = {.name = "field",
                           .state = DN_TYPE(Tally),
                           .enter = listen_for_saves,
                           .step = save_twice,
                           .draw_screen = draw_hint};

    assert_int_equal(record_and_replay(&scene, NULL), 101);
    assert_logged("cannot save \"full\"");
}

static void save_in_both_ways(dn_scene *scene) {
    assert_true(dn_game_save(scene, "slot"));
    assert_false(dn_scene_save(scene, "full"));
}

TEST(play_hears_of_a_save_from_outside_it_in_the_replay_too) {
    dn_scene_desc scene = {.name = "field", .state = DN_TYPE(Tally), .enter = listen_for_saves};

    assert_int_equal(record_and_replay(&scene, save_in_both_ways), 101);
    assert_logged("cannot save \"full\"");
}

TEST(a_recording_does_not_say_where_the_folders_are) {
    test_write("ann lee/full.save.new/in the way", "");
    test_write("ann lee/Quick.save", "");
    test_write("ann lee/odd.save/a folder", "");

    dn_app *app = TALLY_RECORD("--user-dir", test_path("ann lee"), "--reload");
    rig_run(app, "keep full");
    assert_false(dn_commands_run(dn_app_commands(app), "load absent"));
    assert_false(dn_commands_run(dn_app_commands(app), "load quick"));
    assert_false(dn_commands_run(dn_app_commands(app), "forget odd"));

    dn_id elsewhere = dn_asset(test_write("a.slow", "a"));
    assert_non_null(dn_assets_require(dn_app_scene(app, 0)->assets, "slow", elsewhere));
    test_write("a.slow", "longer");
    rig_frames(app, 5);
    tally_close(app);

    const char *text = test_read(test_path("run.rec"));
    assert_non_null(strstr(text, " absent.save: no such file\n"));
    assert_true(TEST_IGNORES_CASE || strstr(text, " quick.save: no such file; Quick.save differs"));
    assert_non_null(strstr(text, " odd.save: cannot delete"));
    assert_non_null(strstr(text, "stopped the asset a.slow changed"));
    assert_null(strchr(text, '/'));
    assert_logged("cannot save");
    assert_logged("cannot delete");
    assert_logged("the recording ends");
}

static void record_slow_load(const char *command) {
    test_write("a.slow", "a");
    test_write("b.slow", "b");

    dn_app *app = TALLY_RECORD(NULL);
    dn_scene_stack_wait_for_loads(app->stack, false);
    tally_may_decode = false;
    rig_run(app, command);
    rig_frames(app, 19);
    tally_may_decode = true;

    for (int i = 0; i < 20000 && dn_resources_count(dn_app_resources(app)) == 0; i++) {
        dn_sleep(0.001);
        rig_frames(app, 1);
    }

    rig_frames(app, 30);
    tally_close(app);
}

TEST(a_scene_that_loaded_in_the_background_enters_on_the_recorded_tick) {
    record_slow_load("push far");

    dn_app *app = TALLY_REPLAY(NULL);
    rig_frames(app, 20);
    assert_string_equal(rig_stack(app), "field");

    assert_true(dn_app_run(app));
    assert_string_equal(rig_stack(app), "field far");
    tally_close(app);
}

TEST(a_games_own_preload_takes_as_many_ticks_as_it_did) {
    record_slow_load("fetch");
    assert_true(tally_play(TALLY_REPLAY(NULL)).ticks_loading >= 20);
}

TEST(a_reload_ends_a_recording_cleanly) {
    test_write("b.slow", "b");
    dn_app *app = TALLY_RECORD("--reload");
    dn_assets_get(dn_app_scene(app, 0)->assets, "slow", dn_asset("b.slow"));
    rig_frames(app, 4);

    test_write("b.slow", "edited");
    rig_frames(app, 4);
    tally_close(app);
    assert_logged_once("the recording ends after tick 4: the asset b.slow changed");

    test_write("b.slow", "b");
    tally_play(TALLY_REPLAY(NULL));
    assert_logged_once("replayed 4 ticks, and 5 hashes agreed");
    assert_logged_once("the game went on unrecorded");
}

TEST(live_reload_is_off_unless_it_is_asked_for) {
    assert_true(dn_flags_want_reload(&(dn_flags){0}, false));
    assert_false(dn_flags_want_reload(&(dn_flags){.record = "a"}, false));
    assert_false(dn_flags_want_reload(&(dn_flags){.replay = "a"}, false));
}

TEST(a_recording_of_version_1_plays_as_it_always_did) {
    test_write("a.slow", "a");
    dn_app *app = RIG_TRY(&tally_game, "--replay", PROJECT_DIR "/tests/compat/1.0/every_line.rec");
    assert_non_null(app);

    Tally tally = tally_play(app);
    assert_int_equal(tally.added, 7 + 1 + 100);
    assert_int_equal(tally.jumps, 1);
    assert_int_equal(tally.ticks_loading, 1);
    assert_int_equal(tally.ticks_with_save, 1);
    assert_vec2(tally.walked, 2 * 0.5, 2 * 0.25);
    assert_vec2(tally.pointer, 20, 30);
    assert_vec2(tally.aim, -1.5, 2);
    assert_vec2(tally.screen, 640, 360.5);
    assert_near(tally.zoomed, 2, 0);
    assert_string_equal(tally.name, "Zo\xC3\xAB B");
    assert_logged_once("the disk is 100% full");

    uint8_t *bytes = NULL;
    assert_true(dn_record_unpack("eJzLSM3JyQcABiwCFQ", &bytes));
    assert_int_equal(arrlen(bytes), 5);
    assert_memory_equal(bytes, "hello", 5);
    arrfree(bytes);
}
