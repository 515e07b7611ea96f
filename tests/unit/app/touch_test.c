/* Fingers, from raw events to the UI and to play. The screen is 320 by 180. */
#include "unit/app/rig.h"

#include "ui/host.h"

#include <stdio.h>

enum {
    ROWS = 30,
    ROW_HEIGHT = 30
};

static const dn_vec2 on_button = {280, 20};
static const dn_vec2 in_world = {200, 120};

static void note_event(const dn_ui_event *event) {
    rig_note("%s", dn_ui_id(event->ui, event->node));
}

static dn_layout at(float x, float y, float width, float height) {
    return (dn_layout){.width = DN_FIXED(width),
                       .height = DN_FIXED(height),
                       .anchor = DN_ANCHOR_TOP_LEFT,
                       .margin = {x, y}};
}

/* A button at the top right, and on the left a list of a slider and then buttons. */
static bool enter(dn_scene *scene) {
    dn_ui *ui = scene->ui;
    dn_ui_button(ui, &(dn_node_desc){.id = "go",
                                     .tooltip = "Goes",
                                     .on_event = note_event,
                                     .layout = at(240, 0, 80, 40)});

    dn_node list = dn_ui_scroll(ui, &(dn_node_desc){.layout = at(0, 0, 150, 180)});
    for (int i = 0; i < ROWS; i++) {
        char id[16];
        snprintf(id, sizeof id, "row%d", i);

        dn_node_desc row = {.parent = list, .id = id, .layout.height = DN_FIXED(ROW_HEIGHT)};
        row.on_event = i == 2 ? NULL : note_event;
        (i == 2 ? dn_ui_slider : dn_ui_button)(ui, &row);
    }

    return DN_BIND(scene->controls, "fire", "mouse:left");
}

/* Notes each finger that does something as ID, phases and place, and the left button as "fire". */
static void step(dn_scene *scene) {
    for (int i = 0; i < dn_input_finger_count(scene->input); i++) {
        dn_finger finger = dn_input_finger(scene->input, i);

        if (finger.pressed || finger.released || finger.motion.x != 0) {
            rig_note("%d%s%s%s%s@%g", finger.id, finger.pressed ? "p" : "", finger.held ? "h" : "",
                     finger.released ? "r" : "", finger.cancelled ? "c" : "",
                     (double)finger.world.x);
        }
    }

    if (dn_input_pressed(scene->input, "fire")) {
        rig_note("fire");
    }
}

static const dn_scene_desc field = {.name = "field", .enter = enter, .step = step};
static const dn_scene_desc cover = {.name = "cover"};
static const dn_app_desc game = {.scenes = {&field, &cover}};
static dn_app *app;

static void close_app(void) {
    dn_app_destroy(app);
    app = NULL;
}

static void open_app(void) {
    app = rig_open(&game);
    rig_frames(app, 1);
}

static void send(dn_raw_kind kind, int finger, bool down, dn_vec2 position) {
    dn_app_send(app, &(dn_raw_event){kind, finger, down, .position = position});
}

static void land(int finger, dn_vec2 position) {
    send(DN_RAW_FINGER, finger, true, position);
}

static void lift(int finger, dn_vec2 position) {
    send(DN_RAW_FINGER, finger, false, position);
}

static void tap(int finger, dn_vec2 position) {
    land(finger, position);
    lift(finger, position);
}

/* Moves by `stride` in each frame, and returns where it ends. */
static dn_vec2 drag(int finger, dn_vec2 from, dn_vec2 stride, int frames) {
    for (int i = 0; i < frames; i++) {
        from = dn_vec2_add(from, stride);
        send(DN_RAW_FINGER_MOVE, finger, false, from);
        rig_frames(app, 1);
    }

    return from;
}

static dn_scene *top(void) {
    return dn_app_scene(app, 0);
}

static dn_node node(const char *id) {
    return dn_ui_find(top()->ui, id);
}

static dn_vec2 middle_of(const char *id) {
    dn_rect box = dn_ui_rect(top()->ui, node(id));
    return (dn_vec2){box.x + box.w / 2, box.y + box.h / 2};
}

static bool shows(int x, int y, dn_color color) {
    dn_color found = rig_pixel(app, x, y);
    return found.r == color.r && found.g == color.g && found.b == color.b;
}

TEST(the_first_finger_is_the_pointer_and_the_left_button) {
    open_app();
    land(7, in_world);
    rig_frames(app, 1);
    land(8, (dn_vec2){300, 100});
    dn_vec2 end = drag(7, in_world, (dn_vec2){5, 0}, 1);
    lift(8, (dn_vec2){300, 100});
    rig_frames(app, 1);

    assert_notes("1ph@200 fire 1h@205 2ph@300 2r@300");
    assert_true(dn_input_held(top()->input, "fire"));
    assert_vec2(dn_input_pointer(top()->input), 205, 120);

    lift(7, end);
    rig_frames(app, 1);
    assert_true(dn_input_released(top()->input, "fire") && dn_input_pointer_free(top()->input));

    rig_frames(app, 1);
    assert_false(dn_input_pointer_free(top()->input));
    assert_int_equal(dn_input_finger_count(top()->input), 0);
    close_app();
}

TEST(no_tap_or_flick_is_lost_between_steps) {
    open_app();
    top()->time_scale = 0.25f;
    land(9, (dn_vec2){160, 100});
    lift(9, (dn_vec2){170, 100});
    tap(9, (dn_vec2){180, 100});
    tap(9, (dn_vec2){190, 100});
    rig_frames(app, 12);

    assert_notes("1ph@160 2pr@180 3pr@190 fire 1r@170 fire fire");
    close_app();
}

TEST(a_second_finger_presses_a_button_while_the_first_steers) {
    open_app();
    land(1, in_world);
    rig_frames(app, 1);
    land(2, on_button);
    drag(1, in_world, (dn_vec2){5, 0}, 1);
    lift(2, on_button);
    rig_frames(app, 1);

    assert_notes("1ph@200 fire 1h@205 go");
    assert_true(dn_input_held(top()->input, "fire"));
    assert_vec2(dn_input_pointer(top()->input), 205, 120);
    close_app();
}

TEST(a_finger_in_play_leaves_a_held_button_alone) {
    open_app();
    land(1, on_button);
    tap(2, in_world);
    rig_frames(app, 1);
    lift(1, on_button);

    assert_notes("1pr@200 fire go");
    close_app();
}

TEST(a_tap_leaves_no_hover_and_a_long_press_only_reads_the_tooltip) {
    open_app();
    dn_color bare = rig_pixel(app, 280, 60);
    dn_color button = rig_pixel(app, 280, 20);

    tap(1, on_button);
    rig_frames(app, 60);
    assert_notes("go");
    assert_true(shows(280, 60, bare));
    assert_true(shows(280, 20, button));

    land(1, on_button);
    rig_frames(app, 60);
    assert_false(shows(280, 60, bare));

    lift(1, on_button);
    rig_frames(app, 1);
    assert_notes("");
    assert_true(shows(280, 60, bare));
    close_app();
}

TEST(a_list_follows_a_finger_without_pressing_and_takes_an_unsteady_tap) {
    open_app();
    dn_vec2 from = middle_of("row3");

    land(1, from);
    dn_vec2 end = drag(1, from, (dn_vec2){0, -10}, 6);
    rig_frames(app, 30);
    lift(1, end);
    rig_frames(app, 30);
    assert_near(middle_of("row3").y, from.y - 60, 0.01);
    assert_notes("");

    land(1, end);
    lift(1, drag(1, end, (dn_vec2){1, -2}, 2));
    assert_notes("row3");
    assert_near(middle_of("row3").y, from.y - 60, 0.01);
    close_app();
}

TEST(a_flung_list_glides_and_the_finger_that_catches_it_presses_nothing) {
    open_app();
    dn_vec2 from = middle_of("row3");

    land(1, from);
    lift(1, drag(1, from, (dn_vec2){0, -10}, 6));
    rig_frames(app, 10);

    /* It began at nearly 10 pixels a frame, and slows. */
    float caught = middle_of("row3").y;
    assert_in_range((int)(from.y - 60 - caught), 50, 100);

    tap(1, middle_of("row6"));
    rig_frames(app, 30);
    assert_near(middle_of("row3").y, caught, 0);
    assert_notes("");
    close_app();
}

TEST(a_slider_in_a_list_slides_across_it_and_keeps_its_value_in_a_scroll) {
    open_app();
    dn_vec2 from = middle_of("row2");

    land(1, from);
    dn_vec2 end = drag(1, from, (dn_vec2){0, -10}, 3);
    rig_frames(app, 30);
    lift(1, end);
    assert_near(dn_ui_value(top()->ui, node("row2")), 0, 0);

    tap(1, end);
    assert_near(dn_ui_value(top()->ui, node("row2")), 0.5, 0.01);

    land(1, end);
    lift(1, drag(1, drag(1, end, (dn_vec2){20, 0}, 5), (dn_vec2){0, 20}, 3));
    assert_near(dn_ui_value(top()->ui, node("row2")), 1, 0);
    assert_near(middle_of("row2").y, end.y, 0.01);
    close_app();
}

TEST(a_finger_that_just_misses_a_button_on_a_panel_presses_it_and_a_mouse_does_not) {
    open_app();
    dn_node panel = dn_ui_panel(top()->ui, &(dn_node_desc){.layout = at(170, 50, 140, 130)});
    dn_ui_button(top()->ui, &(dn_node_desc){.parent = panel,
                                            .id = "ok",
                                            .on_event = note_event,
                                            .layout.height = DN_FIXED(30)});
    dn_vec2 middle = middle_of("ok");

    tap(1, (dn_vec2){middle.x, middle.y + 15 + 10});
    assert_notes("ok");

    tap(1, (dn_vec2){middle.x, middle.y + 15 + 20});
    rig_click(app, (dn_vec2){middle.x, middle.y + 15 + 10});
    assert_notes("");
    close_app();
}

TEST(the_list_of_a_dropdown_scrolls_under_a_finger_and_stays_open) {
    open_app();
    dn_node box = dn_ui_dropdown(
        top()->ui,
        &(dn_node_desc){.id = "size",
                        .options = DN_OPTIONS("a", "b", "c", "d", "e", "f", "g", "h", "i"),
                        .layout = at(160, 0, 70, 30)});
    tap(1, middle_of("size"));
    dn_vec2 from = middle_of("size.2");

    land(1, from);
    dn_vec2 end = drag(1, from, (dn_vec2){0, -10}, 4);
    rig_frames(app, 30);
    lift(1, end);
    assert_near(middle_of("size.2").y, end.y, 0.01);
    assert_near(dn_ui_value(top()->ui, box), 0, 0);

    tap(1, middle_of("size.3"));
    assert_near(dn_ui_value(top()->ui, box), 3, 0);
    close_app();
}

TEST(a_snapshot_holds_the_fingers) {
    open_app();
    land(1, in_world);
    rig_frames(app, 1);
    dn_snapshot *snapshot = dn_snapshot_create();
    assert_true(dn_scene_capture(top(), snapshot));

    lift(1, in_world);
    rig_frames(app, 2);
    assert_true(dn_scene_restore(top(), snapshot));
    assert_true(dn_input_finger(top()->input, 0).held);

    /* The real finger has gone, so the next step lets go of it. */
    rig_frames(app, 1);
    assert_notes("1ph@200 fire 1r@200 1rc@200");
    dn_snapshot_destroy(snapshot);
    close_app();
}

TEST(a_finger_is_cancelled_by_a_covering_scene_or_by_losing_the_focus) {
    open_app();
    land(1, in_world);
    rig_frames(app, 1);
    rig_run(app, "push cover");
    rig_frames(app, 1);
    rig_run(app, "pop");
    lift(1, drag(1, in_world, (dn_vec2){5, 0}, 2));
    rig_frames(app, 1);
    assert_notes("1ph@200 fire 1rc@200");

    land(1, in_world);
    rig_frames(app, 1);
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_FOCUS_LOST});
    rig_frames(app, 1);
    assert_notes("2ph@200 fire 2rc@200");
    close_app();
}

TEST(fingers_past_the_limit_are_ignored) {
    open_app();
    for (int i = 0; i < DN_FINGER_LIMIT + 5; i++) {
        land(i, in_world);
    }

    rig_frames(app, 1);
    assert_int_equal(dn_input_finger_count(top()->input), DN_FINGER_LIMIT);
    assert_int_equal(dn_input_finger(top()->input, DN_FINGER_LIMIT).id, 0);
    close_app();
}

static void shift_camera(dn_scene *scene) {
    scene->camera->position.x = scene->screen.x / 2 + 1000;
}

TEST(a_replay_has_the_fingers_of_its_recording_wherever_the_camera_is) {
    static const dn_scene_desc shifted = {
        .name = "field", .enter = enter, .step = step, .update = shift_camera};
    static const dn_app_desc recorded = {.scenes = {&shifted}};
    static const char seen[] = "1ph@1200 fire 2ph@1300 1h@1210 3ph@1250 3r@1250 1r@1210 2r@1300";

    const char *script =
        test_write("t.script", "touch 1 200 120\ntouch 2 300 120\ntouch 1 210 120\n"
                               "tap 250 90\nrelease 1\nrelease 2\n");
    const char *path = test_write("run.rec", "dunlin-recording 2\n");

    assert_int_equal(RIG_MAIN(&recorded, "--script", script, "--record", path), 0);
    assert_notes(seen);
    assert_int_equal(RIG_MAIN(&game, "--replay", path, "--fps", "7"), 0);
    assert_notes(seen);
}

TEST(a_recording_of_version_1_still_plays) {
    const char *path = test_write(
        "old.rec", "dunlin-recording 1\ngame old\nengine 1.0.0\nrate 60\nseed 0\nscreen 320 180\n"
                   "check 0 3b3eb86d\npointer 200 120 1\naction 0 5 1 0 0 0 "
                   "fire\ntick\ntick\nend\ncheck 2 e28816f6\n");
    static const dn_app_desc old = {.name = "old", .scenes = {&field}};

    assert_int_equal(RIG_MAIN(&old, "--replay", path), 0);
    assert_notes("fire");
    assert_logged_once("replayed 2 ticks");
}

TEST(a_script_names_a_finger_that_it_cannot_use) {
    assert_int_equal(RIG_MAIN(&game, "--script", test_write("a.script", "touch 11 5 5")), 1);
    assert_logged_once("a.script:1: touch: expected a finger from 1 to 10, found 11");
    assert_int_equal(RIG_MAIN(&game, "--script", test_write("b.script", "release 2")), 1);
    assert_logged_once("b.script:1: release: expected finger 2 to be down");
}
