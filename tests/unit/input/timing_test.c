/* Presses and releases on their way from events to ticks, steps and scenes. */
#include "rig.h"

#include "dunlin/random.h"

#include <string.h>

static void start(void) {
    rig_start();
    DN_BIND(controls, "jump", "W", "Up", "pad:a");
    DN_BIND(controls, "run", "Right");
    DN_BIND(controls, "move", "I/J/K/L");
    DN_BIND(controls, "fire", "mouse:left");
}

static void covered_tick(void) {
    dn_controls_tick(controls);
    dn_input_feed(input, NULL, (dn_vec2){0});
}

TEST(a_press_is_seen_once_then_held_then_released) {
    start();

    key_down("W");
    step();
    assert_seen("jump", "ph");
    step();
    assert_seen("jump", "h");

    key_up("W");
    step();
    assert_seen("jump", "r");
    step();
    assert_seen("jump", "");
}

TEST(a_tap_within_one_frame_is_pressed_and_released_but_not_held) {
    start();

    tap("W");
    step();
    assert_seen("jump", "pr");
}

TEST(presses_on_frames_of_no_ticks_and_three_ticks_each_reach_one_step) {
    start();

    tap("W");
    tap("W");

    step();
    assert_seen("jump", "pr");
    step();
    assert_seen("jump", "pr");
    step();
    assert_seen("jump", "");
}

TEST(presses_on_ticks_of_no_steps_and_three_steps_each_reach_one_step) {
    start();

    tap("W");
    tick();
    key_down("W");

    step();
    assert_seen("jump", "pr");
    dn_input_begin_step(input);
    assert_seen("jump", "ph");
    dn_input_begin_step(input);
    assert_seen("jump", "h");
}

TEST(no_press_is_lost_or_doubled_at_any_mix_of_rates) {
    start();
    dn_random random = {7};
    int made = 0;
    int presses = 0;
    int releases = 0;
    bool down = false;

    for (int i = 0; i < 20020; i++) {
        int choice = i < 20000 ? dn_random_int(&random, 0, 9) : 9;

        if (choice < 2) {
            down = !down;
            made += down;
            (down ? key_down : key_up)("W");
        } else {
            tick();
        }

        for (int steps = choice < 5 ? 0 : choice % 3 + 1; steps > 0; steps--) {
            dn_input_begin_step(input);
            presses += dn_input_pressed(input, "jump");
            releases += dn_input_released(input, "jump");
        }
    }

    assert_true(made > 1000);
    assert_int_equal(presses, made);
    assert_int_equal(releases, made - down);
}

TEST(a_flood_of_presses_neither_sticks_nor_lags_for_long) {
    start();

    for (int i = 0; i < 1000; i++) {
        tap("W");
    }
    for (int i = 0; i < 10; i++) {
        step();
    }

    assert_seen("jump", "");
}

TEST(two_keys_of_one_action_make_one_press_and_one_release) {
    start();

    key_down("W");
    step();
    assert_seen("jump", "ph");
    key_down("Up");
    step();
    assert_seen("jump", "h");
    key_up("W");
    step();
    assert_seen("jump", "h");
    key_up("Up");
    step();
    assert_seen("jump", "r");
}

TEST(key_repeat_presses_nothing) {
    start();

    send_event((dn_raw_event){.kind = DN_RAW_KEY, .code = DN_KEY_UP, .down = true, .repeat = true});
    step();
    assert_seen("jump", "");
}

TEST(a_key_released_under_a_pushed_scene_does_not_stick) {
    start();
    key_down("Right");
    step();

    covered_tick();
    assert_seen("run", "");
    key_up("Right");
    covered_tick();

    step();
    assert_seen("run", "r");
    key_down("Right");
    step();
    assert_seen("run", "ph");
}

TEST(losing_the_focus_without_a_key_up_does_not_stick) {
    start();
    key_down("Right");
    pad_button(1, DN_PAD_A, true);
    step();

    send_event((dn_raw_event){.kind = DN_RAW_FOCUS_LOST});
    step();
    assert_seen("run", "r");
    assert_seen("jump", "r");

    key_down("Right");
    step();
    assert_seen("run", "ph");
}

TEST(the_press_that_pushed_a_scene_does_nothing_in_it) {
    start();
    key_down("W");
    step();

    dn_input *pushed = dn_input_create(&(dn_input_desc){.controls = controls});
    const char *expected[] = {"", "", "ph"};

    for (int i = 0; i < 3; i++) {
        dn_input_feed(pushed, dn_controls_tick(controls), (dn_vec2){0});
        dn_input_begin_step(pushed);
        assert_string_equal(seen_by(pushed, "jump"), expected[i]);
        (i == 0 ? key_up : key_down)("W");
    }

    dn_input_destroy(pushed);
}

TEST(the_press_that_popped_a_scene_does_nothing_below_it) {
    start();

    key_down("W");
    covered_tick();
    step();
    assert_seen("jump", "");

    key_up("W");
    step();
    assert_seen("jump", "");
}

TEST(a_direction_held_across_a_pop_carries_on_without_a_press) {
    start();
    key_down("L");
    step();

    covered_tick();
    assert_vec2(dn_input_vector(input, "move"), 0, 0);

    step();
    assert_seen("move", "h");
    assert_vec2(dn_input_vector(input, "move"), 1, 0);
}

TEST(covering_a_scene_drops_the_presses_that_no_step_saw) {
    start();

    tap("W");
    tick();
    covered_tick();
    step();
    assert_seen("jump", "");
}

TEST(a_click_that_the_ui_consumed_does_not_reach_the_world) {
    start();
    dn_raw_event click = {.kind = DN_RAW_MOUSE_BUTTON, .code = DN_MOUSE_LEFT, .down = true};

    send_consumed(click);
    step();
    assert_seen("fire", "");

    click.down = false;
    send_event(click);
    step();
    assert_seen("fire", "");
}

TEST(a_consumed_release_still_releases) {
    start();
    key_down("Right");
    pad_button(1, DN_PAD_A, true);
    step();

    send_consumed((dn_raw_event){.kind = DN_RAW_KEY, .code = DN_KEY_RIGHT});
    send_consumed((dn_raw_event){.kind = DN_RAW_PAD_BUTTON, .pad = 1, .code = DN_PAD_A});
    step();
    assert_seen("run", "r");
    assert_seen("jump", "r");
}

TEST(a_press_is_buffered_for_as_many_steps_as_asked) {
    start();
    step();
    assert_false(dn_input_buffered(input, "jump", 1000));

    tap("W");
    step();
    assert_true(dn_input_buffered(input, "jump", 1));
    assert_false(dn_input_buffered(input, "jump", 0));

    step();
    step();
    assert_true(dn_input_buffered(input, "jump", 3));
    assert_false(dn_input_buffered(input, "jump", 2));
    assert_false(dn_input_buffered(input, "jump", -1));
}

TEST(a_buffered_press_can_be_taken_once) {
    start();
    tap("W");
    step();
    step();

    assert_false(dn_input_take(input, "jump", 1));
    assert_true(dn_input_take(input, "jump", 5));
    assert_false(dn_input_take(input, "jump", 5));
}

TEST(restored_state_gives_the_same_steps_again) {
    start();
    tap("W");
    step();
    key_down("L");
    tick();

    static char snapshot[8192];
    size_t size;
    void *bytes = dn_input_state(input, &size);
    assert_in_range(size, 1, sizeof snapshot);
    memcpy(snapshot, bytes, size);

    for (int run = 0; run < 2; run++) {
        dn_input_begin_step(input);
        assert_seen("move", "ph");
        assert_true(dn_input_take(input, "jump", 2));
        memcpy(bytes, snapshot, size);
    }
}

TEST(a_frame_alone_drives_a_scene) {
    start();
    static dn_input_frame recorded;
    key_down("K");
    recorded = *dn_controls_tick(controls);

    /* Another run, with other bindings, defined in another order. */
    rig_start();
    DN_BIND(controls, "move", "WASD");
    dn_input_feed(input, &recorded, (dn_vec2){0});
    dn_input_begin_step(input);
    assert_vec2(dn_input_vector(input, "move"), 0, 1);
}

TEST(steady_play_allocates_nothing) {
    start();
    send_event((dn_raw_event){.kind = DN_RAW_PAD_ADDED, .pad = 1});
    size_t before = test_allocation_count();

    for (int i = 0; i < 100; i++) {
        tap("W");
        pad_axis(1, DN_AXIS_LEFT_X, (float)i / 100);
        step();
        assert_seen("jump", "pr");
    }

    assert_int_equal(test_allocation_count(), before);
}

TEST(taps_that_wait_their_turn_each_keep_their_own_direction) {
    for (int ticks_between = 0; ticks_between <= 1; ticks_between++) {
        const char *const keys[] = {"J", "I", "L"};
        start();

        for (size_t i = 0; i < DN_COUNT_OF(keys); i++) {
            tap(keys[i]);

            if (ticks_between) {
                tick();
            }
        }

        key_down("K");
        step();
        assert_vec2(dn_input_vector(input, "move"), -1, 0);
        step();
        assert_vec2(dn_input_vector(input, "move"), 0, -1);
        step();
        assert_vec2(dn_input_vector(input, "move"), 1, 0);
        step();
        assert_vec2(dn_input_vector(input, "move"), 0, 1);

        key_up("K");
        step();
        assert_vec2(dn_input_vector(input, "move"), 0, 0);
    }
}

TEST(a_flood_of_taps_ends_on_the_direction_that_is_held) {
    start();

    for (int i = 0; i < 40; i++) {
        tap("J");
    }

    key_down("L");
    for (int i = 0; i < 10; i++) {
        step();
    }

    assert_vec2(dn_input_vector(input, "move"), 1, 0);
}

TEST(a_click_in_slow_motion_acts_where_it_was_made) {
    start();
    dn_raw_event click = {
        .kind = DN_RAW_MOUSE_BUTTON, .code = DN_MOUSE_LEFT, .down = true, .position = {10, 20}};

    send_event(click);
    click.down = false;
    send_event(click);
    tick();
    send_consumed((dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = {90, 70}});
    tick();
    assert_vec2(dn_input_pointer(input), 90, 70);

    step();
    assert_seen("fire", "pr");
    assert_vec2(dn_input_pointer(input), 10, 20);
    assert_vec2(dn_input_pointer_world(input), 20, 40);
    assert_true(dn_input_pointer_free(input));

    step();
    assert_vec2(dn_input_pointer(input), 90, 70);
    assert_false(dn_input_pointer_free(input));
}
