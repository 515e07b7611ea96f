/* Axes, vectors, dead zones, the wheel, chords and the pointer. */
#include "rig.h"

#include <math.h>

static void start(void) {
    rig_start();
    DN_BIND(controls, "move", "WASD", "pad:leftxy", "pad:dpad");
    DN_BIND(controls, "turn", "Q/E", "pad:rightx");
    DN_BIND(controls, "duck", "pad:righty+");
    DN_BIND(controls, "gas", "pad:righttrigger");
    DN_BIND(controls, "zoom", "wheel:y");
    DN_BIND(controls, "next", "wheel:up");
}

static dn_vec2 move_with_stick(float x, float y) {
    pad_axis(1, DN_AXIS_LEFT_X, x);
    pad_axis(1, DN_AXIS_LEFT_Y, y);
    step();
    return dn_input_vector(input, "move");
}

static void roll(float notches) {
    send_event((dn_raw_event){.kind = DN_RAW_WHEEL, .wheel = {0, notches}});
}

TEST(diagonals_are_no_faster) {
    start();

    key_down("W");
    step();
    assert_vec2(dn_input_vector(input, "move"), 0, -1);

    key_down("D");
    step();
    assert_vec2(dn_input_vector(input, "move"), sqrt(0.5), -sqrt(0.5));
    assert_vec2(move_with_stick(1, -1), sqrt(0.5), -sqrt(0.5));
}

TEST(opposite_keys_cancel) {
    start();

    key_down("Q");
    step();
    assert_near(dn_input_axis(input, "turn"), -1, 0);

    key_down("E");
    step();
    assert_near(dn_input_axis(input, "turn"), 0, 0);
}

TEST(a_tap_within_one_frame_moves_for_one_step) {
    start();

    tap("A");
    tick();
    step();
    assert_vec2(dn_input_vector(input, "move"), -1, 0);
    dn_input_begin_step(input);
    assert_vec2(dn_input_vector(input, "move"), 0, 0);
}

TEST(a_vectors_dead_zone_is_round_and_keeps_the_direction) {
    start();

    assert_vec2(move_with_stick(0.14f, -0.14f), 0, 0);
    assert_seen("move", "");

    /* Both parts are inside 0.2, but the length is 0.25, which leaves 0.05 / 0.8. */
    assert_vec2(move_with_stick(0.15f, 0.2f), 0.6 * 0.0625, 0.8 * 0.0625);
    assert_vec2(move_with_stick(-0.36f, 0.48f), -0.3, 0.4);
}

TEST(an_axis_ignores_drift_while_the_stick_is_pushed_across_it) {
    start();

    pad_axis(1, DN_AXIS_RIGHT_Y, -1);
    pad_axis(1, DN_AXIS_RIGHT_X, 0.15f);
    step();
    assert_near(dn_input_axis(input, "turn"), 0, 0);

    pad_axis(1, DN_AXIS_RIGHT_X, -0.6f);
    step();
    assert_near(dn_input_axis(input, "turn"), -0.5, 1e-6);
}

TEST(a_stick_that_wavers_at_the_threshold_presses_once) {
    start();
    const float positions[] = {0.45f, 0.55f, 0.48f, 0.55f, 0.3f};
    const char *expected[] = {"", "ph", "h", "h", "r"};

    for (size_t i = 0; i < DN_COUNT_OF(positions); i++) {
        pad_axis(1, DN_AXIS_RIGHT_Y, positions[i]);
        step();
        assert_seen("duck", expected[i]);
    }
}

TEST(a_trigger_is_a_button_with_a_strength) {
    start();

    pad_axis(1, DN_AXIS_RIGHT_TRIGGER, 0.4f);
    step();
    assert_seen("gas", "ph");
    assert_near(dn_input_axis(input, "gas"), 0.25, 1e-6);
}

TEST(consumed_stick_motion_can_only_release) {
    start();
    dn_raw_event motion = {.kind = DN_RAW_PAD_AXIS, .pad = 1, .code = DN_AXIS_RIGHT_X, .value = 1};
    pad_axis(1, DN_AXIS_RIGHT_X, 0.6f);

    send_consumed(motion);
    step();
    assert_near(dn_input_axis(input, "turn"), 0.5, 1e-6);

    motion.value = -1;
    send_consumed(motion);
    step();
    assert_seen("turn", "r");
}

TEST(the_wheels_notches_reach_an_axis_in_exactly_one_step) {
    start();

    roll(2);
    tick();
    roll(0.5f);
    step();
    assert_near(dn_input_axis(input, "zoom"), 2.5, 0);
    dn_input_begin_step(input);
    assert_near(dn_input_axis(input, "zoom"), 0, 0);

    roll(-1);
    send_consumed((dn_raw_event){.kind = DN_RAW_WHEEL, .wheel = {0, -5}});
    step();
    assert_near(dn_input_axis(input, "zoom"), -1, 0);
}

TEST(the_wheel_taps_a_button_for_each_whole_notch) {
    start();

    roll(0.75f);
    step();
    assert_seen("next", "");

    roll(1.5f);
    step();
    assert_seen("next", "pr");
    step();
    assert_seen("next", "pr");

    roll(-3);
    step();
    assert_seen("next", "");
}

TEST(a_chord_does_not_also_fire_its_key_or_a_shorter_chord) {
    start();
    DN_BIND(controls, "save", "Ctrl+S");
    DN_BIND(controls, "save_as", "shift+ctrl+s");

    key_down("Right Ctrl");
    tap("S");
    step();
    assert_seen("save", "pr");
    assert_seen("save_as", "");
    assert_seen("move", "");

    key_down("Left Shift");
    tap("S");
    step();
    assert_seen("save", "");
    assert_seen("save_as", "pr");

    key_up("Right Ctrl");
    tap("S");
    step();
    assert_seen("save", "");
    assert_seen("move", "pr");
}

TEST(a_chord_lasts_as_long_as_its_key) {
    start();
    DN_BIND(controls, "select", "Ctrl+mouse:left");
    dn_raw_event click = {.kind = DN_RAW_MOUSE_BUTTON, .code = DN_MOUSE_LEFT, .down = true};

    click.modifiers = DN_MOD_CTRL;
    send_event(click);
    key_up("Left Ctrl");
    step();
    assert_seen("select", "ph");

    send_event((dn_raw_event){.kind = DN_RAW_MOUSE_BUTTON, .code = DN_MOUSE_LEFT});
    step();
    assert_seen("select", "r");
}

TEST(a_chord_in_another_set_leaves_its_key_alone) {
    rig_start();
    dn_controls_define(controls, &(dn_action_desc){"save", {"Ctrl+S"}, .sets = "edit"});
    dn_controls_define(controls, &(dn_action_desc){"back", {"S"}, .sets = "play"});
    dn_input_use_set(input, "play");

    key_down("Left Ctrl");
    key_down("S");
    step();
    assert_seen("back", "ph");
}

TEST(a_chord_hides_its_key_only_while_a_scene_hears_it) {
    rig_start();
    dn_controls_define(controls, &(dn_action_desc){"save", {"Ctrl+S"}, .sets = "edit"});
    DN_BIND(controls, "back", "S");
    key_down("Left Ctrl");
    step();

    tap("S");
    step();
    assert_seen("back", "pr");

    dn_input_use_set(input, "edit");
    for (int i = 0; i < 2; i++) {
        tap("S");
        step();
        assert_seen("save", "pr");
        assert_seen("back", "");
    }
}

TEST(a_direction_that_is_held_as_it_is_defined_carries_on_and_a_button_does_not) {
    rig_start();
    key_down("D");
    key_down("Space");
    tap("W");
    send_consumed((dn_raw_event){.kind = DN_RAW_KEY, .code = DN_KEY_UP, .down = true});
    step();

    DN_BIND(controls, "move", "WASD", "Arrows");
    DN_BIND(controls, "jump", "Space");
    step();
    assert_vec2(dn_input_vector(input, "move"), 1, 0);
    assert_seen("move", "h");
    assert_seen("jump", "");

    key_up("D");
    step();
    assert_seen("move", "r");

    key_down("E");
    send_event((dn_raw_event){.kind = DN_RAW_FOCUS_LOST});
    DN_BIND(controls, "turn", "Q/E");
    step();
    assert_seen("turn", "");
}

TEST(a_modifier_does_not_stick_when_the_focus_is_lost) {
    start();
    DN_BIND(controls, "alt_zoom", "Alt+wheel:y");

    key_down("Left Alt");
    roll(1);
    send_event((dn_raw_event){.kind = DN_RAW_FOCUS_LOST});
    roll(3);
    step();
    assert_near(dn_input_axis(input, "alt_zoom"), 1, 0);
    assert_near(dn_input_axis(input, "zoom"), 3, 0);
}

TEST(a_click_acts_where_it_was_made) {
    start();

    send_event((dn_raw_event){
        .kind = DN_RAW_MOUSE_BUTTON, .code = DN_MOUSE_LEFT, .down = true, .position = {10, 20}});
    send_event((dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = {300, 200}});
    step();
    assert_vec2(dn_input_pointer(input), 10, 20);
    assert_vec2(dn_input_pointer_world(input), 20, 40);

    step();
    assert_vec2(dn_input_pointer(input), 300, 200);
}

TEST(the_pointer_is_free_only_in_the_window_and_off_the_ui) {
    start();
    dn_raw_event move = {.kind = DN_RAW_POINTER_MOVE, .position = {5, 6}};

    send_consumed(move);
    step();
    assert_false(dn_input_pointer_free(input));
    assert_vec2(dn_input_pointer(input), 5, 6);

    send_event(move);
    step();
    assert_true(dn_input_pointer_free(input));

    send_event((dn_raw_event){.kind = DN_RAW_POINTER_LEAVE});
    step();
    assert_false(dn_input_pointer_free(input));
}

TEST(absurd_events_do_no_harm) {
    start();

    pad_axis(1, DN_AXIS_LEFT_X, NAN);
    assert_logged("finite");
    pad_axis(1, (dn_pad_axis)99, 1);
    pad_button(1, (dn_pad_button)-1, true);
    send_event((dn_raw_event){.kind = DN_RAW_KEY, .code = 1 << 30, .down = true});
    roll(1e30f);

    assert_vec2(move_with_stick(50, 0), 1, 0);
}
