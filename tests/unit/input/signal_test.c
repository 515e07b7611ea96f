/* Signals on the scene's bus, action sets, and misuse of polling. */
#include "rig.h"

#include <stdio.h>
#include <string.h>

static char heard[256];

static void note(const dn_action_signal *signal, dn_delivery *delivery) {
    (void)delivery;
    size_t used = strlen(heard);
    snprintf(heard + used, sizeof heard - used, "%s:%c%s ", dn_id_name(signal->action),
             "phr"[signal->phase], signal -> paused ? "(paused)" : "");
}

static void consume_jump_press(const dn_action_signal *signal, dn_delivery *delivery) {
    delivery->consumed = dn_action_is(signal, "jump", DN_ACTION_PRESSED);
}

static void consume_all(const dn_action_signal *signal, dn_delivery *delivery) {
    *(dn_action_signal *)delivery->user = *signal;
    delivery->consumed = true;
}

static void toggle_map(const dn_action_signal *signal, dn_delivery *delivery) {
    (void)delivery;
    if (dn_action_is(signal, "open_map", DN_ACTION_PRESSED)) {
        dn_input_use_set(input, "map");
    } else if (dn_action_is(signal, "close_map", DN_ACTION_PRESSED)) {
        dn_input_use_set(input, "play");
    }
}

static void start(void) {
    rig_start();
    heard[0] = '\0';
    assert_true(read_json(dn_controls_read_config,
                          "{'actions': {'jump': 'Space', 'move': 'WASD',"
                          " 'open_map': {'bindings': 'Tab', 'sets': 'play'},"
                          " 'close_map': {'bindings': 'Tab', 'sets': 'map'},"
                          " 'zoom': {'bindings': 'Z', 'sets': 'play map'}}}"));
}

TEST(signals_come_in_the_order_that_things_happened) {
    start();
    DN_SUBSCRIBE(bus, dn_action_signal, note, NULL);

    tap("Space");
    step();
    key_down("Space");
    step();
    key_up("Space");
    key_down("Space");
    step();

    assert_string_equal(heard, "jump:p jump:r jump:p jump:h jump:r jump:p jump:h ");
}

TEST(a_consumed_signal_is_hidden_from_later_listeners_and_polling) {
    start();
    DN_SUBSCRIBE(bus, dn_action_signal, consume_jump_press, NULL);
    DN_SUBSCRIBE(bus, dn_action_signal, note, NULL);

    key_down("Space");
    step();

    assert_string_equal(heard, "jump:h ");
    assert_seen("jump", "h");
    assert_false(dn_input_buffered(input, "jump", 5));
}

TEST(consuming_a_held_direction_hides_its_value) {
    start();
    dn_action_signal last = {0};
    DN_SUBSCRIBE(bus, dn_action_signal, consume_all, &last);

    key_down("A");
    step();

    assert_true(dn_action_is(&last, "move", DN_ACTION_HELD));
    assert_vec2(last.value, -1, 0);
    assert_vec2(dn_input_vector(input, "move"), 0, 0);
}

TEST(a_paused_scene_hears_signals_and_saves_up_no_presses) {
    start();
    DN_SUBSCRIBE(bus, dn_action_signal, note, NULL);

    tap("Space");
    tick();
    dn_input_paused_tick(input);
    assert_string_equal(heard, "jump:p(paused) jump:r(paused) ");

    step();
    assert_seen("jump", "");
    assert_false(dn_input_buffered(input, "jump", 100));
}

static void let_go_of_jump_in_a_pause(void) {
    key_down("Space");
    step();
    key_up("Space");

    for (int i = 0; i < 3; i++) {
        tick();
        dn_input_paused_tick(input);
    }
}

TEST(the_step_after_a_pause_sees_the_release_of_what_the_one_before_held) {
    start();
    DN_SUBSCRIBE(bus, dn_action_signal, note, NULL);
    let_go_of_jump_in_a_pause();

    step();
    assert_seen("jump", "r");
    step();
    assert_seen("jump", "");
    assert_string_equal(heard, "jump:p jump:h jump:r(paused) ");
}

TEST(a_release_consumed_in_a_pause_stays_hidden) {
    start();
    dn_action_signal last;
    DN_SUBSCRIBE(bus, dn_action_signal, consume_all, &last);
    let_go_of_jump_in_a_pause();

    step();
    assert_seen("jump", "");
}

TEST(a_scene_hears_its_set_and_the_actions_in_none) {
    start();

    tap("Z");
    tap("Space");
    step();
    assert_seen("zoom", "");
    assert_seen("jump", "pr");

    assert_true(dn_input_use_set(input, "map"));
    tap("Z");
    tap("Tab");
    tap("Space");
    step();
    assert_seen("zoom", "pr");
    assert_seen("close_map", "pr");
    assert_seen("open_map", "");
    assert_seen("jump", "pr");
}

TEST(the_press_that_changes_the_set_does_nothing_in_the_new_one) {
    start();
    dn_input_use_set(input, "play");
    DN_SUBSCRIBE(bus, dn_action_signal, toggle_map, NULL);
    DN_SUBSCRIBE(bus, dn_action_signal, note, NULL);

    key_down("Tab");
    step();
    step();
    key_up("Tab");
    step();
    key_down("Tab");
    step();

    assert_string_equal(heard, "open_map:p open_map:r close_map:p ");
}

TEST(an_action_in_both_sets_stays_held_across_the_change) {
    start();
    dn_input_use_set(input, "play");
    key_down("Z");
    step();

    dn_input_use_set(input, "map");
    step();
    assert_seen("zoom", "h");

    dn_input_use_set(input, NULL);
    step();
    assert_seen("zoom", "r");
}

TEST(an_unknown_action_is_reported_once_with_the_nearest_name) {
    start();

    for (int i = 0; i < 3; i++) {
        assert_seen("jmup", "");
        assert_vec2(dn_input_vector(input, "jmup"), 0, 0);
    }

    assert_logged_once("unknown action \"jmup\" (the nearest is \"jump\")");
}

TEST(misuse_is_refused) {
    start();

    assert_false(dn_input_use_set(input, "paly"));
    assert_logged("unknown action set \"paly\" (the nearest is \"play\")");
    assert_false(dn_input_held(NULL, "jump"));
    assert_logged("dn_input_held: the input is NULL");
    assert_false(dn_input_take(input, NULL, 1));
    assert_logged("dn_input_take: unknown action");
    assert_null(dn_input_player(input, DN_PLAYER_LIMIT));
    assert_logged("dn_input_player");
    assert_null(dn_input_create(&(dn_input_desc){0}));
    assert_logged("dn_input_create");
}
