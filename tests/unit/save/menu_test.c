/* The ready-made save and load menu, as a player uses it. */
#include "unit/save/voyage.h"

#include "data/file.h"

#include <stdio.h>
#include <string.h>

static bool has(const char *id) {
    dn_ui *ui = voyage_top()->ui;
    return dn_ui_alive(ui, dn_ui_find(ui, id)) && dn_ui_visible(ui, dn_ui_find(ui, id));
}

static const char *text_of(const char *id) {
    return dn_ui_text(voyage_top()->ui, dn_ui_find(voyage_top()->ui, id));
}

static void click(const char *id) {
    dn_rect area = dn_ui_rect(voyage_top()->ui, dn_ui_find(voyage_top()->ui, id));

    rig_click(voyage, (dn_vec2){area.x + area.w / 2, area.y + area.h / 2});
    rig_frames(voyage, 3);
}

static int day_in(const char *slot) {
    dn_save_list *list = dn_save_list_create(voyage_top(), DN_OPTIONS(slot));
    int day = list->count > 0 ? ((const Logbook *)list->items->summary)->day : -1;

    dn_save_list_destroy(list);
    return day;
}

static void play_script(const char *steps) {
    voyage_start("--script", test_write("menu.script", steps));
    assert_true(dn_app_run(voyage));
}

TEST(an_empty_slot_is_saved_at_once_and_a_full_one_only_after_asking) {
    voyage_start(NULL, NULL);
    *voyage_logbook() = (Logbook){"Ushant", 3, .ship = DN_STRING(voyage_top()->app_pool, "Petrel")};
    rig_frames(voyage, 130);
    rig_run(voyage, "push save");
    assert_string_equal(text_of("save_menu.slot.2.summary"), "Empty");

    click("save_menu.slot.2");
    assert_string_equal(text_of("save_menu.status"), "Saved.");
    assert_string_equal(text_of("save_menu.slot.2.name"), "Slot 2");
    assert_string_equal(text_of("save_menu.slot.2.summary"), "Ushant  ·  Day 3  ·  Petrel");
    assert_string_equal(text_of("save_menu.slot.2.play_time"), "0:00:02");

    voyage_logbook()->day = 4;
    click("save_menu.slot.2");
    click("save_menu.cancel");
    assert_false(has("save_menu.question"));
    assert_int_equal(day_in("slot_2"), 3);

    click("save_menu.slot.2");
    click("save_menu.confirm");
    assert_int_equal(day_in("slot_2"), 4);

    click("save_menu.back");
    assert_string_equal(rig_stack(voyage), "sea");
    dn_app_destroy(voyage);
}

TEST(keys_a_pad_and_a_finger_each_save_overwrite_and_load) {
    play_script("run push save\n"
                "key Down\nkey Return\nawait 9 text save_menu.status Saved.\n"
                "expect focus save_menu.slot.2\n"
                "key Return\nexpect focus save_menu.cancel\n"
                "key Escape\nexpect focus save_menu.slot.2\n"
                "pad a\npad dpright\npad a\nwait 3\nexpect focus save_menu.slot.2\n"
                "tap save_menu.slot.3\nwait 3\n"
                "pad b\nexpect stack sea\n"
                "run replace load\ntap save_menu.slot.1\nexpect stack sea\n");

    assert_true(voyage_top()->from_save);
    assert_false(dn_save_exists(voyage_top(), "slot_1"));
    assert_true(dn_save_exists(voyage_top(), "slot_2.previous"));
    assert_true(dn_save_exists(voyage_top(), "slot_3"));
    dn_app_destroy(voyage);
}

TEST(a_failed_save_is_shown_with_its_cause) {
    test_write("user/slot_1.save/in the way", "");
    voyage_start(NULL, NULL);
    rig_run(voyage, "push save");
    click("save_menu.slot.1");

    assert_logged("cannot save \"slot_1\"");
    assert_string_equal(text_of("save_menu.status"), "The game could not be saved.");
    assert_true(has("save_menu.cause"));
    assert_null(strstr(text_of("save_menu.cause"), test_folder()));

    click("save_menu.slot.2");
    assert_false(has("save_menu.cause"));
    dn_app_destroy(voyage);
}

TEST(a_damaged_slot_offers_its_previous_save_and_a_replay_needs_neither_file) {
    voyage_start(NULL, NULL);
    voyage_save("a", "Ushant", 3);
    voyage_save("a", "Sein", 4);
    voyage_damage("a");
    dn_app_destroy(voyage);

    voyage_start("--record", test_path("run.rec"));
    rig_run(voyage, "replace load");
    assert_string_equal(text_of("save_menu.slot.1.summary"), "This save is damaged.");

    click("save_menu.slot.1");
    assert_string_equal(text_of("save_menu.question.summary"), "Ushant  ·  Day 3");
    click("save_menu.confirm");
    assert_string_equal(rig_stack(voyage), "sea");
    assert_int_equal(voyage_logbook()->day, 3);
    dn_app_destroy(voyage);

    assert_true(dn_file_delete(test_path("user/a.save")) &&
                dn_file_delete(test_path("user/a.previous.save")));
    voyage_start("--replay", test_path("run.rec"));
    assert_true(dn_app_run(voyage));
    assert_int_equal(voyage_logbook()->day, 3);
    dn_app_destroy(voyage);
}

TEST(a_damaged_slot_with_no_sound_previous_save_offers_nothing) {
    voyage_start(NULL, NULL);
    voyage_save("a", "Ushant", 3);
    voyage_save("a", "Sein", 4);
    voyage_damage("a");
    voyage_damage("a.previous");
    rig_run(voyage, "replace load");

    click("save_menu.slot.1");
    assert_false(has("save_menu.question"));
    assert_string_equal(text_of("save_menu.status"), "This save is damaged.");
    dn_app_destroy(voyage);
}

TEST(a_long_list_stays_on_the_screen_and_an_empty_one_says_so) {
    voyage_start(NULL, NULL);
    rig_run(voyage, "push load");
    assert_true(has("save_menu.none"));
    rig_run(voyage, "pop");

    voyage_menu.slots = DN_OPTIONS("a", "b", "c", "d", "e", "f", "g", "h", "i");
    rig_run(voyage, "push save");
    dn_rect panel = dn_ui_rect(voyage_top()->ui, dn_ui_find(voyage_top()->ui, "save_menu"));
    assert_true(panel.y >= 0 && panel.y + panel.h <= 540);
    dn_app_destroy(voyage);
}

static void caption_in_french(dn_save_caption *caption) {
    snprintf(caption->name, sizeof caption->name, "%s %s", (const char *)caption->user,
             caption->slot);
}

TEST(a_game_gives_its_own_captions_and_slots) {
    voyage_start(NULL, NULL);
    voyage_menu = (dn_save_menu_desc){
        .slots = DN_OPTIONS("100%s"), .caption = caption_in_french, .user = "Partie"};
    rig_run(voyage, "push save");

    assert_string_equal(text_of("save_menu.slot.1.name"), "Partie 100%s");
    assert_string_equal(text_of("save_menu.slot.1.summary"), "Empty");
    assert_false(has("save_menu.slot.2"));

    assert_false(dn_commands_run(dn_app_commands(voyage), "save_menu choose 2"));
    assert_false(dn_save_menu(voyage_top(), NULL));
    assert_logged("has a save menu already");
    assert_false(
        dn_save_menu(dn_app_scene(voyage, 1), &(dn_save_menu_desc){.slots = DN_OPTIONS("a/b")}));
    assert_logged("a slot's name cannot hold");
    dn_app_destroy(voyage);
}

static void caption_with_ship(dn_save_caption *caption) {
    const Logbook *logbook = caption->info->summary;

    snprintf(caption->date, sizeof caption->date, "aboard %s",
             DN_STRING_TEXT(caption->pool, logbook->ship));
}

TEST(a_caption_can_read_the_strings_of_a_summary) {
    voyage_start(NULL, NULL);
    voyage_logbook()->ship = DN_STRING(voyage_top()->app_pool, "Petrel");
    voyage_save("a", "Ushant", 3);

    voyage_menu.caption = caption_with_ship;
    rig_run(voyage, "push load");
    assert_contains(text_of("save_menu.slot.1.date"), "aboard Petrel");
    dn_app_destroy(voyage);
}

TEST(a_list_in_a_summary_reads_as_words) {
    voyage_start(NULL, NULL);
    DN_LIST_APPEND(voyage_top()->app_pool, voyage_logbook()->crew, {"Ada", 5});
    DN_LIST_APPEND(voyage_top()->app_pool, voyage_logbook()->crew, {"Bo", 4});
    voyage_save("a", "Ushant", 3);

    rig_run(voyage, "push load");
    assert_string_equal(text_of("save_menu.slot.1.summary"), "Ushant  ·  Day 3  ·  Crew Ada, Bo");
    dn_app_destroy(voyage);
}
