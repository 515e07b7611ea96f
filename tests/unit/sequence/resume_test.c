/* Saves, rewinds, edits, languages and replays, in the middle of a sequence. */
#include "unit/sequence/inn.h"

#include <stdio.h>
#include <string.h>

static const char cutscene[] =
    "{'fade': 0.5, 'seconds': 0.2, 'meanwhile': true}, {'walk': 'hero', 'to': [6, 8]},"
    "{'set': 'app.gold += 1'}, {'wait': 0.1},"
    "{'say': 'Tea, {name}?', 'speaker': 'Ada', 'choices': [{'text': 'No', 'goto': 'end'}, {'text': "
    "'Yes'}]},"
    "{'set': 'app.gold -= 3'}, {'say': 'There.'}";

static uint64_t hash(void) {
    uint64_t value = 0;

    assert_true(dn_game_hash(scene(), &value));
    return value;
}

/* The question comes in step 17. */
static void play_on_from(int step) {
    rig_frames(game, 24 - step);
    assert_string_equal(shown("dialogue.1"), "Yes");
    rig_run(game, "answer 1");
    assert_string_equal(shown("dialogue"), "There.");
    assert_int_equal(story()->gold, 8);
    assert_vec2(position_of("hero"), 6, 8);
}

static void load(const char *slot) {
    INN_START(NULL);
    assert_true(dn_game_load(scene(), slot));
    rig_frames(game, 1);
}

TEST(a_save_from_any_part_resumes_with_its_box) {
    play(cutscene);
    play_on_from(1);
    uint64_t straight = hash();

    for (int step = 1; step < 24; step += 4) {
        play(cutscene);
        rig_frames(game, step - 1);
        dn_color seen = rig_pixel(game, 5, 5);
        assert_true(dn_game_save(scene(), "part"));

        load("part");
        assert_string_equal(shown("dialogue.speaker"), step > 17 ? "Ada" : "-");
        assert_int_equal(rig_pixel(game, 5, 5).r, seen.r);
        play_on_from(step);
        assert_int_equal(hash(), straight);
    }

    inn_end();
}

TEST(a_rewind_brings_back_the_box_and_takes_it_away) {
    dn_game_snapshot *walking = dn_game_snapshot_create();
    dn_game_snapshot *asking = dn_game_snapshot_create();

    play(cutscene);
    dn_game_capture(scene(), walking);
    rig_frames(game, 19);
    dn_game_capture(scene(), asking);
    play_on_from(20);
    uint64_t straight = hash();

    dn_game_restore(scene(), asking);
    play_on_from(20);
    assert_int_equal(hash(), straight);

    dn_game_restore(scene(), walking);
    rig_frames(game, 1);
    assert_string_equal(shown("dialogue"), "-");
    play_on_from(2);
    assert_int_equal(hash(), straight);

    dn_game_snapshot_destroy(walking);
    dn_game_snapshot_destroy(asking);
    inn_end();
}

static void play_intro(dn_scene *own) {
    dn_sequence_play(own->world, dn_asset("a.sequence.json"), NULL);
}

TEST(an_intro_that_enter_plays_does_not_come_again_in_a_load) {
    on_enter = play_intro;
    write_steps("{'set': 'app.gold += 1'}");
    INN_START(NULL);
    rig_frames(game, 2);
    dn_game_save(scene(), "after");

    load("after");
    rig_frames(game, 2);
    assert_int_equal(story()->gold, 11);
    inn_end();
}

TEST(a_save_finds_its_step_in_a_file_that_has_been_edited) {
    const char *const cases[][2] = {
        {"{'say': 'New'}, {'say': 'A'}, {'label': 'x', 'say': 'B'}, {'say': 'New'}, {'say': 'C'}",
         "C"},
        {"{'say': 'C'}, {'label': 'x', 'say': 'B'}, {'say': 'C, mended'}", "C, mended"},
        {"{'say': 'A'}, {'label': 'renamed', 'say': 'C'}", "C"},
        {"{'label': 'x', 'say': 'B'}, {'label': 'other', 'say': 'D'}", "B"},
        {"{'say': 'Rewritten'}", "-"},
    };

    play("{'say': 'A', 'if': 'app.met'}, {'label': 'x', 'say': 'B'}, {'say': 'C'}, {'say': 'D'}");
    rig_run(game, "answer");
    dn_game_save(scene(), "old");

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        write_steps(cases[i][0]);
        load("old");
        rig_frames(game, 1);
        assert_string_equal(shown("dialogue"), cases[i][1]);
    }

    assert_logged_once("the label \"x\" has gone");
    inn_end();
}

TEST(an_edit_never_does_again_what_was_done) {
    play("{'label': 'x', 'set': 'app.gold += 5'}, {'say': 'Cut'}, {'label': 'y', 'say': 'No'}");
    dn_game_save(scene(), "old");

    write_steps("{'label': 'x', 'set': 'app.gold += 5'}, {'label': 'y', 'say': 'Next'}");
    load("old");
    rig_frames(game, 1);
    assert_int_equal(story()->gold, 15);
    assert_string_equal(shown("dialogue"), "Next");
    inn_end();
}

TEST(a_reload_shows_the_new_line_and_a_broken_file_changes_nothing) {
    play("{'say': 'Helo'}");
    write_steps("{'say': 'Hello there'}");
    assert_int_equal(dn_resources_reload(dn_app_resources(game)), 1);
    rig_frames(game, 1);
    assert_string_equal(shown("dialogue"), "Hello there");

    write_steps("{'goto': 'nowhere at all'}");
    dn_resources_reload(dn_app_resources(game));
    rig_frames(game, 1);
    assert_logged("unknown label");
    assert_string_equal(shown("dialogue"), "Hello there");
    inn_end();
}

static void load_hud(dn_scene *own) {
    dn_ui_load(own->ui, DN_NO_NODE, dn_asset("hud.ui.json"));
}

static void reload_hud(const char *extra) {
    char text[512];

    snprintf(text, sizeof text,
             "{'root': {'type': 'overlay', 'children': [{'type': 'list', 'id': 'list'},"
             " {'type': 'dialogue', 'id': 'dialogue', 'reveal_delay': 0 %s}]}}",
             extra);
    write_json("hud.ui.json", text);

    if (game) {
        assert_int_equal(dn_resources_reload(dn_app_resources(game)), 1);
        rig_frames(game, 1);
    }
}

TEST(a_reload_of_the_file_that_has_the_box_keeps_the_line_and_its_choices) {
    on_enter = load_hud;
    reload_hud("");
    play(cutscene);
    rig_frames(game, 20);

    reload_hud(", 'text_size': 20");
    assert_string_equal(shown("dialogue"), "Tea, Jo Bloggs?");
    assert_string_equal(shown("dialogue.speaker"), "Ada");
    press("Down");
    press("Return");
    assert_string_equal(shown("dialogue"), "There.");
    inn_end();
}

TEST(a_reload_keeps_a_lists_items_and_a_files_own_choices_still_answer) {
    on_enter = load_hud;
    reload_hud(", 'text': 'Well?', 'options': ['Yes'], 'command': 'note'");
    play("{'set': 'app.bag += lamp'}");
    dn_ui_set_items(scene()->ui, dn_ui_find(scene()->ui, "list"), "app.bag");

    reload_hud(", 'text': 'Well?', 'options': ['Aye'], 'values': ['aye'], 'command': 'note'");
    assert_string_equal(shown("list.0"), "lamp");
    press("Return");
    assert_notes("end: aye@2");
    inn_end();
}

static void write_german(void) {
    write_json("translations/de.po",
               "msgid ''\nmsgstr 'Content-Type: text/plain; charset=UTF-8\\n'\n\n"
               "msgid 'Tea, {name}?'\nmsgstr '{name}, darf es vielleicht noch "
               "eine [wave]schöne heiße[/wave] Tasse Tee sein?'\n\n"
               "msgid 'Yes'\nmsgstr 'Ja'\n");
}

TEST(a_line_follows_the_language_and_its_values_stay_text) {
    write_german();
    play(cutscene);
    snprintf(story()->name, sizeof story()->name, "[/wave]");
    rig_frames(game, 20);
    assert_string_equal(shown("dialogue"), "Tea, \xE2\x81\xA8[/wave]\xE2\x81\xA9?");

    rig_run(game, "setting language de");
    assert_contains(shown("dialogue"), "\xE2\x81\xA8[/wave]\xE2\x81\xA9, darf es");
    assert_string_equal(shown("dialogue.1"), "Ja");
    rig_pixel(game, 0, 0);
    assert_int_equal(test_count_logged("broken markup"), 0);
    inn_end();
}

TEST(a_recording_replays_in_another_language) {
    write_german();
    write_steps(cutscene);
    on_enter = play_intro;
    INN_START("--record", test_path("run"), "--hash-every", "1");

    /* By now the English has all appeared, and the German would not have. */
    rig_frames(game, 50);
    press("Down");
    press("Return");
    assert_int_equal(story()->gold, 8);
    uint64_t recorded = hash();

    INN_START("--replay", test_path("run"), "--language", "de");
    rig_frames(game, 50);
    assert_true(dn_ui_is_revealing(scene()->ui, dn_ui_find(scene()->ui, "dialogue")));
    rig_frames(game, 2);
    assert_int_equal(hash(), recorded);
    inn_end();
}
