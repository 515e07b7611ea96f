/* Rebinding, conflicts, and the player's saved changes. */
#include "rig.h"

#include <string.h>

static dn_binding_slot other;
static json_t *stored; /* the changes as a settings file would hold them */

static bool read_changes(dn_controls *into, const dn_json *saved) {
    json_decref(stored);
    stored = json_incref(saved->value);
    return dn_controls_read_changes(into, saved);
}

static void start(void) {
    rig_start();
    json_decref(stored);
    stored = NULL;
    assert_true(read_json(dn_controls_read_config,
                          "{'actions': {'move': ['WASD', 'p1:Arrows', 'pad:leftxy'],"
                          " 'jump': {'bindings': ['Space', 'J', 'pad:a'], 'sets': 'walk'},"
                          " 'honk': {'bindings': ['H', 'pad:b'], 'sets': 'drive'},"
                          " 'leave': {'bindings': 'E', 'sets': 'drive'},"
                          " 'pause': {'bindings': 'Escape', 'fixed': true}}}"));
    dn_input_use_set(input, "walk");
}

static bool rebind_key(const char *control, const char *binding, dn_conflict_rule rule) {
    dn_binding_slot slot = {.control = control};
    return dn_controls_rebind(controls, slot, binding, rule, &other);
}

static const char *key_of(const char *control) {
    return bound(control, DN_DEVICE_KEYBOARD, 0);
}

/* `expected` is the "changes" object, with single quotes. */
static void assert_changes(const char *expected) {
    json_t *saved = dn_controls_merge_changes(controls, stored);
    char text[512] = {0};
    json_dumpb(json_object_get(saved, "changes"), text, sizeof text - 1, JSON_SORT_KEYS);
    assert_int_equal(json_integer_value(json_object_get(saved, "version")), 1);
    json_decref(saved);

    for (char *quote = strchr(text, '"'); quote; quote = strchr(quote, '"')) {
        *quote = '\'';
    }
    assert_string_equal(text, expected);
}

static void assert_changes_fail(const char *text, const char *message) {
    assert_false(read_json(dn_controls_read_changes, text));
    assert_error(message);
}

TEST(the_new_key_works_and_the_old_one_lets_go) {
    start();
    key_down("Space");
    step();

    assert_true(rebind_key("jump", "K", DN_CONFLICT_FAIL));
    assert_null(other.control);
    step();
    assert_seen("jump", "r");

    tap("Space");
    step();
    assert_seen("jump", "");
    tap("K");
    step();
    assert_seen("jump", "pr");
}

TEST(a_conflict_is_reported_and_changes_nothing) {
    start();

    assert_false(rebind_key("jump", "W", DN_CONFLICT_FAIL));
    assert_error("\"W\" is already bound to \"move.up\"");
    assert_string_equal(other.control, "move.up");
    assert_changes("{}");
    assert_int_equal(dn_controls_change_count(controls), 0);
}

TEST(actions_that_are_never_active_together_do_not_conflict) {
    start();

    assert_true(rebind_key("jump", "H", DN_CONFLICT_FAIL));
    assert_true(rebind_key("leave", "Ctrl+H", DN_CONFLICT_FAIL));
    assert_false(rebind_key("leave", "H", DN_CONFLICT_FAIL));
    assert_string_equal(other.control, "honk");
}

TEST(players_conflict_on_the_keyboard_but_not_on_their_pads) {
    start();

    assert_false(rebind_key("jump", "Up", DN_CONFLICT_FAIL));
    assert_int_equal(other.player, 1);

    dn_binding_slot jump = {"jump", 0, DN_DEVICE_PAD, 0};
    dn_binding_slot up = {"move.up", 1, DN_DEVICE_PAD, 1};
    assert_true(dn_controls_rebind(controls, jump, "pad:x", DN_CONFLICT_FAIL, NULL));
    assert_true(dn_controls_rebind(controls, up, "pad:x", DN_CONFLICT_FAIL, NULL));
}

TEST(a_swap_gives_the_other_control_the_old_key) {
    start();

    assert_true(rebind_key("move.up", "S", DN_CONFLICT_SWAP));
    assert_string_equal(other.control, "move.down");
    assert_string_equal(key_of("move.up"), "S");
    assert_string_equal(key_of("move.down"), "W");
}

TEST(a_swap_never_makes_a_new_conflict) {
    start();
    rebind_key("honk", "Space", DN_CONFLICT_FAIL);

    /* Moving would get Space, which honks while driving. */
    assert_true(rebind_key("jump", "W", DN_CONFLICT_SWAP));
    assert_string_equal(key_of("move.up"), "");
}

TEST(a_swap_settles_every_conflict) {
    start();
    rebind_key("honk", "Space", DN_CONFLICT_FAIL);

    assert_true(rebind_key("move.up", "Space", DN_CONFLICT_SWAP));
    assert_string_equal(key_of("jump"), "W");
    assert_string_equal(key_of("honk"), "W");
}

TEST(a_shared_key_fires_both) {
    start();

    assert_true(rebind_key("jump", "W", DN_CONFLICT_SHARE));
    assert_string_equal(other.control, "move.up");
    tap("W");
    step();
    assert_seen("jump", "pr");
    assert_seen("move", "pr");
}

TEST(a_key_that_the_control_has_already_changes_slots) {
    start();

    assert_true(rebind_key("jump", "J", DN_CONFLICT_FAIL));
    assert_string_equal(key_of("jump"), "J");
    assert_string_equal(bound("jump", DN_DEVICE_KEYBOARD, 1), "Space");
}

TEST(a_fixed_action_keeps_its_key) {
    start();

    assert_false(rebind_key("pause", "P", DN_CONFLICT_SWAP));
    assert_error("\"pause\" is fixed");
    assert_false(rebind_key("jump", "Escape", DN_CONFLICT_SWAP));
    assert_error("already bound to \"pause\", which is fixed");

    assert_true(read_json(dn_controls_read_changes, "{'changes': {'pause': {'keyboard': []}}}"));
    assert_string_equal(key_of("pause"), "Escape");
}

TEST(bad_slots_and_bindings_change_nothing) {
    start();

    assert_false(rebind_key("jump", "pad:x", DN_CONFLICT_FAIL));
    assert_error("another device");
    assert_false(rebind_key("jump", "Q/E", DN_CONFLICT_FAIL));
    assert_false(rebind_key("move", "K", DN_CONFLICT_FAIL));
    assert_logged("unknown control \"move\" (the nearest is \"move.up\")");
    assert_string_equal(bound("jump", DN_DEVICE_PAD, DN_BINDING_LIMIT), "");
    assert_logged("there is no slot 4");
    assert_false(dn_controls_reset(controls, -1));
    assert_logged("dn_controls_reset");
    assert_changes("{}");
}

TEST(only_differences_are_saved_and_they_load_again) {
    start();
    rebind_key("jump", "", DN_CONFLICT_FAIL);
    rebind_key("honk", "K", DN_CONFLICT_FAIL);
    rebind_key("honk", "H", DN_CONFLICT_FAIL);
    dn_binding_slot up = {"move.up", 1, DN_DEVICE_PAD, 0};
    dn_controls_rebind(controls, up, "pad:righty-", DN_CONFLICT_FAIL, NULL);

    const char *expected =
        "{'jump': {'keyboard': ['', 'J']}, 'p1:move.up': {'pad': ['pad:righty-']}}";
    assert_changes(expected);
    assert_int_equal(dn_controls_change_count(controls), 4);

    dn_json saved = {.value = dn_controls_merge_changes(controls, NULL), .key = "settings.json"};
    start();
    rebind_key("leave", "L", DN_CONFLICT_FAIL);
    assert_true(read_changes(controls, &saved));
    json_decref(saved.value);

    assert_changes(expected);
    assert_string_equal(bound("jump", DN_DEVICE_PAD, 0), "pad:a");
}

TEST(changes_to_unknown_actions_are_kept_and_apply_once_they_are_defined) {
    start();
    assert_true(read_json(read_changes, "{'changes': {'dash': {'keyboard': ['X']}}}"));
    rebind_key("honk", "K", DN_CONFLICT_FAIL);
    assert_changes("{'dash': {'keyboard': ['X']}, 'honk': {'keyboard': ['K']}}");

    DN_BIND(controls, "dash", "Left Shift");
    assert_string_equal(key_of("dash"), "X");

    rebind_key("dash", "Left Shift", DN_CONFLICT_FAIL);
    assert_changes("{'honk': {'keyboard': ['K']}}");
}

TEST(a_reset_restores_one_player) {
    start();
    assert_true(read_json(read_changes, "{'changes': {'jump': {'pad': []}, 'old': {'pad': []},"
                                        " 'p1:jump': {'pad': []}, 'p1:old': {'pad': []}}}"));

    assert_true(dn_controls_reset(controls, 0));
    assert_changes("{'p1:jump': {'pad': []}, 'p1:old': {'pad': []}}");
    assert_int_equal(dn_controls_change_count(controls), 1);
}

TEST(a_reset_takes_keys_back_from_another_player) {
    start();
    dn_binding_slot second_jump = {.control = "jump", .player = 1};
    dn_controls_rebind(controls, second_jump, "Return", DN_CONFLICT_FAIL, NULL);
    assert_true(rebind_key("move.up", "Up", DN_CONFLICT_SWAP));

    dn_controls_reset(controls, 0);
    assert_changes("{'p1:jump': {'keyboard': ['Return']}}");
}

TEST(what_is_not_a_set_of_changes_leaves_the_bindings) {
    start();
    rebind_key("honk", "K", DN_CONFLICT_FAIL);

    assert_changes_fail("{'version': 2}", "version");
    assert_changes_fail("{'changes': []}", "input.changes: ");
    assert_changes_fail("7", "game.json: input: ");

    assert_changes("{'honk': {'keyboard': ['K']}}");
}

TEST(a_bad_binding_is_named_and_kept_and_costs_only_its_slot) {
    start();
    assert_true(read_json(read_changes,
                          "{'changes': {'jump': {'keyboard': ['Zz', 'K'], 'pad': ['K']},"
                          " 'honk': ['K'], 'move.up': {'pad': ['pad:y', '', '', '', '']},"
                          " 'leave': {'keyboard': ['L'], 'wheel': 1}}}"));

    assert_logged_once("game.json: input.changes.jump.keyboard[0]: unknown key or button");
    assert_logged_once("\"K\" is not a pad binding");
    assert_logged_once("input.changes.honk: ");
    assert_logged_once("limited to 4");
    assert_string_equal(key_of("jump"), "Space");
    assert_string_equal(bound("jump", DN_DEVICE_KEYBOARD, 1), "K");
    assert_string_equal(bound("move.up", DN_DEVICE_PAD, 0), "pad:y");
    assert_string_equal(key_of("leave"), "L");

    dn_binding_slot second = {.control = "jump", .index = 1};
    dn_controls_rebind(controls, second, "M", DN_CONFLICT_FAIL, NULL);
    assert_changes("{'honk': ['K'], 'jump': {'keyboard': ['Zz', 'M'], 'pad': ['K']},"
                   " 'leave': {'keyboard': ['L'], 'wheel': 1},"
                   " 'move.up': {'pad': ['pad:y', '', '', '', '']}}");

    dn_controls_reset(controls, 0);
    rebind_key("leave", "L", DN_CONFLICT_FAIL);
    assert_changes("{'leave': {'keyboard': ['L']}}");
}

TEST(an_action_that_is_defined_later_swaps_a_key_that_the_player_has_taken) {
    start();
    assert_true(rebind_key("jump", "F", DN_CONFLICT_FAIL));
    assert_true(rebind_key("honk", "G", DN_CONFLICT_SHARE));
    assert_true(rebind_key("leave", "P", DN_CONFLICT_SWAP));
    assert_true(DN_BIND(controls, "use", "F", "G", "J"));
    assert_true(dn_controls_define(
        controls, &(dn_action_desc){.name = "photo", .bindings = {"P"}, .fixed = true}));

    assert_string_equal(key_of("photo"), "P");
    assert_changes("{'honk': {'keyboard': ['G']}, 'jump': {'keyboard': ['F', 'J']}, "
                   "'use': {'keyboard': ['Space', 'G', 'J']}}");
}
