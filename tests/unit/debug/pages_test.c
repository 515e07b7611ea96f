#include "unit/debug/lab.h"

#include "core/clock.h"
#include "core/string.h"
#include "data/json.h"
#include "debug/state.h"
#include "ui/tree.h"

#include <stdio.h>
#include <string.h>

TEST(f1_opens_and_closes_it_and_other_keys_stay_the_games) {
    dn_app *app = lab_open();
    const dn_input *input = dn_app_scene(app, 0)->input;
    DN_BIND(dn_app_controls(app), "jump", "Space", "F2");

    lab_tap(app, "F2");
    assert_true(dn_input_pressed(input, "jump"));
    assert_null(dn_inspector_ui(app->inspector));

    lab_tap(app, "F1");
    lab_click(app, "inspector.tabs.1");
    lab_tap(app, "Space");
    assert_true(dn_input_pressed(input, "jump"));

    lab_tap(app, "F4");
    lab_tap(app, "Space");
    assert_false(dn_input_pressed(input, "jump"));

    lab_tap(app, "F1");
    assert_null(dn_inspector_ui(app->inspector));
    dn_app_destroy(app);
}

TEST(looking_changes_no_state_and_no_count_of_draw_calls) {
    static const char *const ids[] = {
        "inspector.colliders", "inspector.paths",  "inspector.console", "inspector.move",
        "inspector.tabs.1",    "inspector.tabs.2", "inspector.tabs.3",  "inspector.tabs.4"};
    char draws[64];

    dn_app *app = lab_open();
    rig_frames(app, 2 + DN_COUNT_OF(ids));
    uint64_t unseen = lab_hash(app);
    size_t held = app->inspector->timeline.bytes;
    snprintf(draws, sizeof draws, "Draw calls: %d ", dn_app_stats(app).draw_calls);
    dn_app_destroy(app);

    app = lab_open();
    lab_tap(app, "F1");
    lab_click_at(app, 300, 300);

    for (size_t i = 0; i < DN_COUNT_OF(ids); i++) {
        lab_click(app, ids[i]);
    }

    assert_true(lab_hash(app) == unseen);
    assert_contains(lab_text(app, "inspector.draws"), draws);

    /* This decides which moments are kept, and so where a recorded rewind goes. */
    assert_int_equal(app->inspector->timeline.bytes, held);
    dn_app_destroy(app);
}

TEST(it_is_as_large_in_a_game_of_few_pixels) {
    dn_app_desc small = lab_desc;
    small.width = 320;
    small.height = 180;

    dn_app *app = rig_open(&small);
    dn_window_resize(dn_renderer_window(app->renderer), 1280, 720);
    lab_tap(app, "F1");

    assert_near(lab_rect(app, "inspector").w, 390 / 4.0, 0.01);
    dn_app_destroy(app);
}

TEST(the_scenes_page_has_the_stack_and_memory_by_component) {
    dn_app *app = lab_open();
    DN_SPAWN_MANY(lab_world(app), 1024, NULL, DN_DEFAULT(Slot));
    rig_run(app, "push cover");
    lab_tap(app, "F1");
    lab_click(app, "inspector.tabs.1");

    assert_string_equal(lab_rows(app, "inspector.stack"), "cover|running|2|0\nlab|held|1|1,025\n");
    assert_string_equal(lab_rows(app, "inspector.components"), "");

    dn_rect stack = lab_rect(app, "inspector.stack");
    lab_click_at(app, stack.x + 50, stack.y + 50);
    assert_contains(lab_text(app, "inspector.totals"), "1,025 entities");
    assert_contains(lab_rows(app, "inspector.components"), "Slot|1,024|12.0 KiB|");
    dn_app_destroy(app);
}

TEST(the_assets_page_puts_failures_first) {
    dn_app *app = lab_open();
    dn_assets *assets = dn_app_scene(app, 0)->assets;
    dn_texture_define(assets, &(dn_texture_desc){.name = "a dot", .width = 1, .height = 1});
    dn_assets_require(assets, "texture", dn_asset("gone.png"));

    lab_tap(app, "F1");
    lab_click(app, "inspector.tabs.2");

    assert_ptr_equal(strstr(lab_rows(app, "inspector.assets"), "gone.png|texture|failed\n"),
                     lab_rows(app, "inspector.assets"));
    assert_contains(lab_rows(app, "inspector.assets"), "a dot|texture|1\n");
    dn_app_destroy(app);
}

TEST(the_ui_page_has_the_tree_and_a_click_picks_a_node) {
    dn_app *app = lab_open();
    dn_ui *ui = dn_app_scene(app, 0)->ui;
    dn_ui_label(ui, &(dn_node_desc){.parent = dn_ui_panel(ui, NULL), .id = "hi", .text = "a\nb"});

    lab_tap(app, "F1");
    lab_click(app, "inspector.tabs.3");
    assert_string_equal(lab_rows(app, "inspector.tree"),
                        "button  lab.button|Cover\npanel  |\n.label  hi|a b\n");

    dn_rect button = dn_ui_rect(ui, dn_ui_find(ui, "lab.button"));
    lab_click_at(app, button.x + 5, button.y + 5);
    assert_contains(lab_text(app, "inspector.node"), "Command: push cover");
    assert_string_equal(rig_stack(app), "lab");
    dn_app_destroy(app);
}

static void take_a_millisecond(const dn_step *step) {
    double start = dn_clock();
    (void)step;

    while (dn_clock() - start < 0.001) {
    }
}

/* Five ticks, each of two steps of a system that takes at least a millisecond. */
static dn_app *open_with_slow_system(void) {
    dn_app *app = lab_open();

    dn_system_add(lab_world(app), &(dn_system_desc){.name = "\"slow\"", .run = take_a_millisecond});
    lab_run(app, "debug.set scene time.time_scale 2");
    rig_frames(app, 5);
    lab_run(app, "debug.pause");
    return app;
}

TEST(the_frame_page_sums_a_system_over_the_steps_of_a_tick) {
    dn_app *app = open_with_slow_system();
    double mean = 0;

    lab_tap(app, "F1");
    lab_click(app, "inspector.tabs.4");

    const char *row = strstr(lab_rows(app, "inspector.systems"), "\"slow\"|");
    assert_non_null(row);
    assert_true(dn_string_to_double(strtok((char *)row + strlen("\"slow\"|"), "|"), &mean));
    assert_true(mean >= 2);
    dn_app_destroy(app);
}

static double number_in(const json_t *event, const char *key) {
    return json_number_value(json_object_get(event, key));
}

static bool is_named(const json_t *event, const char *name) {
    return strcmp(json_string_value(json_object_get(event, "name")), name) == 0;
}

/* How many events named `inner` lie wholly within one named `outer`. */
static int count_nested(const json_t *events, const char *inner, const char *outer) {
    int count = 0;

    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *a = json_array_get(events, i);

        for (size_t j = 0; is_named(a, inner) && j < json_array_size(events); j++) {
            const json_t *b = json_array_get(events, j);

            count += is_named(b, outer) && number_in(a, "ts") >= number_in(b, "ts") &&
                     number_in(a, "ts") + number_in(a, "dur") <=
                         number_in(b, "ts") + number_in(b, "dur");
        }
    }

    return count;
}

TEST(a_trace_nests_systems_in_ticks_in_frames_in_microseconds) {
    dn_app *app = open_with_slow_system();
    dn_json trace;

    assert_true(
        dn_inspector_run(app->inspector, (const char *[]){"debug.trace", test_path("t.json")}, 2));
    assert_true(dn_json_load(test_path("t.json"), &trace));

    const json_t *events = json_object_get(trace.value, "traceEvents");
    assert_int_equal(count_nested(events, "\"slow\"", "tick"), 10);
    assert_int_equal(count_nested(events, "draw", "frame"), 5);

    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        assert_true(!is_named(event, "\"slow\"") || number_in(event, "dur") >= 999);
    }

    assert_false(
        dn_inspector_run(app->inspector, (const char *[]){"debug.trace", test_folder()}, 2));
    assert_error(test_folder());
    dn_json_free(&trace);
    dn_app_destroy(app);
}

static const char *enter_line(dn_app *app, const char *line) {
    dn_ui *ui = dn_inspector_ui(app->inspector);
    const dn_ui_node *log = dn_ui_get(ui, dn_ui_find(ui, "inspector.log"));

    lab_type(app, line);
    lab_tap(app, "Return");
    return dn_node_child(log, dn_node_child_count(log) - 1)->text;
}

static bool run_greet(const dn_command_call *call) {
    dn_log(DN_LOG_INFO, "hello, %s", call->args[0]);
    return true;
}

static dn_app *open_console(void) {
    dn_app *app = lab_open();

    dn_scene_add_command(dn_app_scene(app, 0), "greet", "WHO", run_greet);
    dn_scene_add_command(dn_app_scene(app, 0), "greed", "WHO", run_greet);
    lab_tap(app, "F1");
    lab_tap(app, "F4");
    return app;
}

TEST(the_console_runs_commands_and_shows_what_they_log_or_why_they_fail) {
    dn_app *app = open_console();

    assert_string_equal(enter_line(app, "greet \"%n you\""), "hello, %n you");
    assert_logged_once("hello, %n you");
    assert_string_equal(enter_line(app, "greet"), "greet: expected WHO, found 0 arguments");
    assert_contains(enter_line(app, "greet \"you"), "quote");
    assert_contains(enter_line(app, "debug.paws"), "the nearest is \"debug.pause\"");
    assert_string_equal(enter_line(app, "help greet"), "greet WHO");

    enter_line(app, "help");
    assert_logged("push SCENE [@KEY] [FIELD=VALUE]...");
    assert_logged("debug.trace FILE");

    for (int i = 0; i < 500; i++) {
        dn_log(DN_LOG_INFO, "line %d", i);
    }

    assert_string_equal(enter_line(app, ""), "line 499");
    dn_app_destroy(app);
}

TEST(the_console_completes_as_far_as_names_agree_and_recalls_lines) {
    dn_app *app = open_console();

    lab_type(app, "g");
    lab_tap(app, "Tab");
    assert_string_equal(lab_text(app, "inspector.command"), "gree");
    assert_string_equal(lab_text(app, "inspector.hint"), "greed   greet");

    lab_type(app, "t");
    lab_tap(app, "Tab");
    assert_string_equal(lab_text(app, "inspector.hint"), "greet WHO");
    enter_line(app, "one");
    enter_line(app, "greet two");

    for (int i = 0; i < 3; i++) {
        lab_tap(app, "Up");
    }

    assert_string_equal(lab_text(app, "inspector.command"), "greet one");
    lab_tap(app, "Down");
    assert_string_equal(lab_text(app, "inspector.command"), "greet two");
    lab_tap(app, "Down");
    assert_string_equal(lab_text(app, "inspector.command"), "");
    dn_app_destroy(app);
}

TEST(it_outlives_the_last_scene) {
    dn_app *app = open_console();

    enter_line(app, "pop");
    assert_string_equal(lab_text(app, "inspector.scene"), "No scene yet");
    lab_click(app, "inspector.timeline");
    assert_false(lab_try(app, "debug.set scene state.rate 1"));
    dn_app_destroy(app);
}
