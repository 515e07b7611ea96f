#include "unit/app/rig.h"

static bool enter_menu(dn_scene *scene) {
    dn_node list = dn_ui_column(scene->ui, NULL);

    dn_ui_button(
        scene->ui,
        &(dn_node_desc){
            .parent = list, .id = "go", .text = "Go", .command = "push play", .focused = true});
    dn_ui_button(scene->ui, &(dn_node_desc){
                                .parent = list, .id = "typo", .text = "?", .command = "psuh play"});
    dn_ui_field(scene->ui, &(dn_node_desc){.parent = list, .id = "name"});
    dn_ui_set_back(scene->ui, "quit");

    return DN_BIND(scene->controls, "jump", "Space", "pad:x", "mouse:right") &&
           DN_BIND(scene->controls, "save", "Ctrl+S");
}

static void note_actions(dn_scene *scene) {
    static const char *const actions[] = {"jump", "save"};

    for (size_t i = 0; i < DN_COUNT_OF(actions); i++) {
        if (dn_input_pressed(scene->input, actions[i])) {
            rig_note("%s@%d", actions[i], (int)scene->steps);
        }
    }
}

static const dn_scene_desc menu = {.name = "menu", .enter = enter_menu};
static const dn_scene_desc play = {.name = "play",
                                   .step = note_actions,
                                   .transition = DN_TRANSITION_CROSS_FADE,
                                   .transition_seconds = 0.5f};
static const dn_app_desc game = {.scenes = {&menu, &play}};

static int play_at(const char *fps, const char *script) {
    return RIG_MAIN(&game, "--fps", fps, "--script", test_write("t.script", script));
}

TEST(steps_fall_on_the_same_ticks_at_any_frame_rate) {
    static const char *const rates[] = {"20", "60", "144"};
    static const char script[] = "click go\nexpect stack menu play\nkey Space\nwait 10\npad x\n"
                                 "key mouse:right\ndown Left Ctrl\nkey S\nup Left Ctrl\nkey S\n";

    /* The transition takes 30 ticks, a tap two, and `down` one. */
    for (size_t i = 0; i < DN_COUNT_OF(rates); i++) {
        assert_int_equal(play_at(rates[i], script), 0);
        assert_notes("jump@30 jump@42 jump@44 save@47");
    }
}

static void leave_late(dn_scene *scene) {
    if (scene->steps == 9) {
        dn_scene_replace(scene, "next", NULL);
    }
}

TEST(an_await_lasts_until_its_expectation_holds_or_its_time_is_up) {
    /* Scene "late" gives way in its 10th tick. The await takes one more, so a press meets step 1.
     */
    static const dn_scene_desc late = {.name = "late", .enter = enter_menu, .step = leave_late};
    static const dn_scene_desc next = {.name = "next", .step = note_actions};
    static const dn_app_desc waiting = {.scenes = {&late, &next}};

    const char *patient = test_write("a.script", "await 10 scene next\nkey Space\n");
    assert_int_equal(RIG_MAIN(&waiting, "--script", patient), 0);
    assert_notes("jump@1");

    assert_int_equal(RIG_MAIN(&waiting, "--script", test_write("b.script", "await 9 scene next")),
                     1);
    assert_logged_once(
        "b.script:1: await: after 9 ticks: scene: expected \"next\", found \"late\"");
}

static bool enter_tally(dn_scene *scene) {
    dn_ui_progress(scene->ui,
                   &(dn_node_desc){.id = "bar", .value = 1234567, .max = DN_SOME(2000000)});
    return true;
}

TEST(an_expected_value_tells_large_whole_numbers_apart) {
    static const dn_scene_desc tally = {.name = "tally", .enter = enter_tally};
    const char *script =
        test_write("a.script", "expect value bar 1234567\nexpect value bar 1234568");

    assert_int_equal(RIG_MAIN(&(dn_app_desc){.scenes = {&tally}}, "--script", script), 1);
    assert_logged_once("a.script:2: expect: value: bar: expected 1234568, found 1234567");
}

TEST(a_script_may_be_saved_as_people_save_files) {
    assert_int_equal(play_at("60",
                             "\xEF\xBB\xBF# a comment\r\n\r\n\tclick name # here too\r\n"
                             "type \"A #1 \\\"ä\\\"\"\r\nexpect text name \"A #1 \\\"ä\\\"\"\r\n"
                             "expect focus name"),
                     0);
}

TEST(a_failed_step_names_its_line_and_what_was_found) {
    static const char *const cases[][2] = {
        {"\n\nexpect scene play", "t.script:3: expect: scene: expected \"play\", found \"menu\""},
        {"expect text go Stop", "t.script:1: expect: text: go: expected \"Stop\", found \"Go\""},
        {"wiat 3", "t.script:1: unknown command \"wiat\" (the nearest is \"wait\")"},
        {"wait", "t.script:1: wait: expected TICKS, found 0 arguments"},
        {"key Escpae", "unknown key \"Escpae\" (the nearest is \"Escape\")"},
        {"click stop", "expected a widget \"stop\", found none in scene \"menu\""},
        {"click go\nclick go", "t.script:2: click: expected \"go\" within reach"},
        {"type \"open", "t.script:1: a quote is not closed"},
        {"click 320 5", "expected a point on the screen, which is 320 by 180"},
        {"type Ada", "expected a text field that is being edited"},
        {"run pusj play", "t.script:1: run: unknown command \"pusj\""},
        {"key Escape\nwait 1",
         "t.script:2: expected to play this step, found that the game had ended"},
        {"wait 1\nclick typo", "t.script:2: a command failed"},
    };

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        assert_int_equal(play_at("60", cases[i][0]), 1);
        assert_logged_once(cases[i][1]);
    }

    assert_logged_once("unknown command \"psuh\"");
}

TEST(a_script_may_end_by_quitting) {
    assert_int_equal(play_at("60", "key Escape\n# that was all\n"), 0);
}

TEST(a_utf16_script_is_refused_rather_than_passed) {
    assert_int_equal(RIG_MAIN(&game, "--script", test_write_bytes("t.script", "#\0\n\0x\0", 6)), 1);
    assert_logged_once("save it as UTF-8");
}
