/* Defining actions, in C and in the config. */
#include "rig.h"

#include "input/source.h"

#include <stdio.h>

static void assert_refused(const char *binding, const char *message) {
    assert_false(DN_BIND(controls, "bad", binding));
    assert_logged(message);
}

static void assert_config_fails(const char *text, const char *message) {
    assert_false(read_json(dn_controls_read_config, text));
    assert_error(message);
}

TEST(key_names_may_hold_the_signs_of_the_syntax) {
    rig_start();
    assert_true(DN_BIND(controls, "odd", "ctrl+keypad +", "Keypad :", "Shift+/", "Keypad +/-"));
    assert_string_equal(bound("odd", DN_DEVICE_KEYBOARD, 0), "Ctrl+Keypad +");
    assert_string_equal(bound("odd", DN_DEVICE_KEYBOARD, 1), "Keypad :");
    assert_string_equal(bound("odd", DN_DEVICE_KEYBOARD, 2), "Shift+/");
    assert_string_equal(bound("odd", DN_DEVICE_KEYBOARD, 3), "Keypad +/-");

    assert_true(DN_BIND(controls, "pair", "Keypad //Keypad *", ".//"));
    assert_string_equal(bound("pair.negative", DN_DEVICE_KEYBOARD, 0), "Keypad /");
    assert_string_equal(bound("pair.positive", DN_DEVICE_KEYBOARD, 0), "Keypad *");
    assert_string_equal(bound("pair.positive", DN_DEVICE_KEYBOARD, 1), "/");
}

TEST(the_name_of_every_key_and_pad_button_reads_back_as_one_binding) {
    int named = 0;

    for (int code = 0; code < DN_KEY_LIMIT + DN_PAD_BUTTON_LIMIT; code++) {
        bool is_key = code < DN_KEY_LIMIT;
        dn_source source = {.kind = is_key ? DN_SOURCE_KEY : DN_SOURCE_PAD_BUTTON,
                            .code = code % DN_KEY_LIMIT};
        dn_binding_text text = dn_source_text(source);
        dn_binding binding;

        if (*text.label) {
            assert_true(dn_binding_parse(text.name, &binding));
            assert_int_equal(binding.direction_count, 1);

            dn_binding_text again = dn_source_text(binding.directions[0]);
            assert_string_equal(again.name, text.name);
            named++;
        }
    }

    assert_true(named > 200);
}

TEST(shorthands_stand_for_their_directions) {
    rig_start();
    DN_BIND(controls, "move", "Shift+Arrows", "pad:rightxy", "pad:dpad");

    assert_string_equal(bound("move.left", DN_DEVICE_KEYBOARD, 0), "Shift+Left");
    assert_string_equal(bound("move.up", DN_DEVICE_PAD, 0), "pad:righty-");
    assert_string_equal(bound("move.right", DN_DEVICE_PAD, 0), "pad:rightx+");
    assert_string_equal(bound("move.down", DN_DEVICE_PAD, 1), "pad:dpdown");
}

TEST(bad_bindings_are_refused_with_the_cause) {
    rig_start();

    assert_refused("Spcae", "\"bad\": unknown key or button \"Spcae\" (the nearest is \"Space\")");
    assert_refused("mouse:lft", "(the nearest is \"mouse:left\")");
    assert_refused("Q/Eee", "unknown key or button \"Eee\"");
    assert_refused("Qqq/E", "unknown key or button \"Qqq\"");
    assert_refused("A/B/C", "\"A/B/C\": an axis has two parts, and a vector four");
    assert_refused("A/B/C/D/E", "\"A/B/C/D/E\": an axis has two parts");
    assert_refused("Ctrl+", "needs a key after its modifiers");
    assert_refused("Ctrl+pad:a", "\"Ctrl+pad:a\": a pad's binding cannot have modifier keys");
    assert_refused("Alt+pad:dpad", "\"Alt+pad:dpad\": a pad's binding");
    assert_refused("p8:A", "the players are p0 to p7");
    assert_refused("", "a binding needs a key or button");

    assert_false(DN_BIND(controls, "bad", "Space", "WASD"));
    assert_logged("\"WASD\" is a vector, but the action's first binding is a button");
    assert_false(DN_BIND(controls, "bad", "A", "B", "C", "D", "E"));
    assert_logged("limited to 4 bindings");
    assert_false(DN_BIND(controls, "a.b", "A"));
    assert_logged("cannot hold");
    assert_false(dn_controls_define(controls, NULL));
    assert_logged("desc is NULL");

    assert_true(DN_BIND(controls, "bad", "B"));
    assert_string_equal(bound("bad", DN_DEVICE_KEYBOARD, 0), "B");
}

TEST(the_first_definition_of_a_name_stays) {
    rig_start();

    assert_true(DN_BIND(controls, "jump", "Space"));
    assert_true(DN_BIND(controls, "jump", "J"));
    assert_true(read_json(dn_controls_read_config, "{'actions': {'jump': 'K'}}"));
    assert_string_equal(bound("jump", DN_DEVICE_KEYBOARD, 0), "Space");
}

TEST(a_button_held_while_its_action_is_defined_is_no_press) {
    rig_start();
    pad_button(1, DN_PAD_A, true);

    DN_BIND(controls, "jump", "pad:a");
    step();
    assert_seen("jump", "");
}

TEST(every_action_up_to_the_limit_works_for_every_player) {
    rig_start();
    dn_controls_set_players(controls, DN_PLAYER_LIMIT);

    for (int i = 0; i <= DN_ACTION_LIMIT; i++) {
        char name[16];
        snprintf(name, sizeof name, "a%d", i);
        assert_int_equal(DN_BIND(controls, name, "pad:a"), i < DN_ACTION_LIMIT);
    }
    assert_logged("limited to 128 actions");
    assert_config_fails("{'actions': {'more': 'A'}}", "limited to 128 actions");

    for (int pad = 0; pad < DN_PLAYER_LIMIT; pad++) {
        pad_button(pad, DN_PAD_A, true);
    }
    step();
    assert_true(dn_input_pressed(dn_input_player(input, 7), "a127"));
}

TEST(the_config_sets_players_and_dead_zones) {
    rig_start();
    assert_true(read_json(dn_controls_read_config,
                          "{'players': 2, 'dead_zone': 0.5, 'actions': {'coarse': ['pad:leftx'],"
                          " 'exact': {'bindings': ['pad:leftx'], 'dead_zone': 0}, 'spare': []}}"));

    pad_axis(10, DN_AXIS_LEFT_X, 0);
    pad_axis(11, DN_AXIS_LEFT_X, 0.75f);
    step();
    assert_near(dn_input_axis(input, "coarse"), 0, 0);
    assert_near(dn_input_axis(dn_input_player(input, 1), "coarse"), 0.5, 0);
    assert_near(dn_input_axis(dn_input_player(input, 1), "exact"), 0.75, 0);
    assert_seen("spare", "");
}

TEST(a_bad_config_names_the_place_and_defines_nothing) {
    rig_start();
    DN_BIND(controls, "warm", "W");
    size_t before = test_bytes_in_use();
    assert_config_fails("{'actions': {'warm': ['A', 'Bee']}}", "\"Bee\"");
    assert_int_equal(test_bytes_in_use(), before);

    assert_config_fails("{'actions': {'good': 'G', 'jump': ['W', 'pad:aa']}}",
                        "game.json: input.actions.jump[1]: unknown key or button \"pad:aa\"");
    assert_config_fails("{'actions': {'jump': 3}}", "input.actions.jump: ");
    assert_config_fails("{'actions': {'jump': {'binding': 'W'}}}", "\"bindings\"");
    assert_config_fails("{'actions': {'jump': {}}}", "input.actions.jump.bindings: ");
    assert_config_fails("{'actions': {'': 'W'}}", "an action needs a name");
    assert_config_fails("{'actions': []}", "input.actions: ");
    assert_config_fails("{'dead_zone': 1}", "input.dead_zone: must be from 0 to 0.95");
    assert_config_fails("{'players': 9}", "input.players: ");
    assert_config_fails("[]", "game.json: input: ");

    assert_false(dn_input_held(input, "good"));
    assert_logged("unknown action \"good\"");
}
