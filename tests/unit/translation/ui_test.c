/* Nodes follow the language, and a right-to-left one mirrors them. */
#include "unit/translation/fixture.h"

#include "text/markup.h"

#include <stdio.h>

static const char french[] =
    "msgid \"Play\"\nmsgstr \"Commencer\"\n"
    "msgid \"Wave {n}\"\nmsgstr \"Vague {n}\"\n"
    "msgid \"Easy\"\nmsgstr \"Facile\"\nmsgid \"Hard\"\nmsgstr \"Dur\"\n"
    "msgctxt \"theatre\"\nmsgid \"Play\"\nmsgstr \"Pièce\"\n"
    "msgctxt \"controls\"\nmsgid \"Reset to defaults\"\nmsgstr \"Rétablir\"\n"
    "msgctxt \"save menu\"\nmsgid \"Slot {number}\"\nmsgstr \"Case {number}\"\n"
    "msgctxt \"save menu\"\nmsgid \"Empty\"\nmsgstr \"Vide\"\n";

static dn_ui *ui;

#define assert_text(id, expected) assert_string_equal(dn_ui_text(ui, dn_ui_find(ui, id)), expected)

static dn_rect rect_of(const char *id) {
    return dn_ui_rect(ui, dn_ui_find(ui, id));
}

static dn_vec2 center_of(const char *id) {
    dn_rect rect = rect_of(id);
    return (dn_vec2){rect.x + rect.w / 2, rect.y + rect.h / 2};
}

static void press(const char *key) {
    rig_key(app, key, true);
    rig_key(app, key, false);
    rig_frames(app, 1);
}

static void start_in_english(void) {
    write_po("ar", "");
    write_po("fr", french);
    ui = start_in(NULL);
}

TEST(a_phrase_follows_the_language_and_plain_text_does_not) {
    start_in_english();
    dn_ui_label(ui, &(dn_node_desc){.id = "name", .text = "Play"});
    dn_ui_label(ui, &(dn_node_desc){.id = "play", .phrase = DN_PHRASE("Play")});
    dn_ui_field(ui, &(dn_node_desc){.id = "typed", .text = "Play", .translate = true});
    dn_node wave = dn_ui_label(ui, &(dn_node_desc){.id = "wave"});
    float width = rect_of("play").w;

    dn_ui_set_phrase(ui, wave, DN_PHRASE("Wave {n}", DN_NUMBER("n", 3)));
    rig_run(app, "setting language fr");

    assert_text("name", "Play");
    assert_text("typed", "Play");
    assert_text("play", "Commencer");
    assert_text("wave", "Vague 3");
    assert_true(rect_of("play").w > width);

    dn_ui_set_text(ui, wave, "Easy");
    rig_run(app, "setting language en");
    assert_text("wave", "Easy");
    assert_text("play", "Play");

    dn_ui_set_phrase(ui, dn_ui_find(ui, "typed"), DN_PHRASE("Play"));
    assert_logged("a field takes no phrase");
    dn_app_destroy(app);
}

TEST(a_marked_text_and_a_line_of_dialogue_are_translated_in_their_context) {
    start_in_english();
    dn_ui_label(ui, &(dn_node_desc){.id = "bill",
                                    .text = DN_WORDS_IN("theatre", "Play"),
                                    .translate = true,
                                    .context = "theatre"});
    dn_ui_say(ui, dn_ui_dialogue(ui, &(dn_node_desc){.id = "box"}),
              &(dn_dialogue_line){.phrase = DN_PHRASE_IN("theatre", "Play")});
    assert_text("bill", "Play");

    rig_run(app, "setting language fr");
    assert_text("bill", "Pièce");
    assert_text("box.text", "Pièce");
    dn_app_destroy(app);
}

TEST(a_phrase_in_every_frame_allocates_nothing) {
    start_in_english();
    dn_node wave = dn_ui_label(ui, NULL);
    size_t allocations = 0;

    rig_run(app, "setting language fr");

    for (int i = 0; i < 12; i++) {
        allocations = i == 4 ? test_allocation_count() : allocations;
        dn_ui_set_phrase(ui, wave, DN_PHRASE("Wave {n}", DN_NUMBER("n", 7)));
        said(DN_PHRASE("Wave {n}", DN_NUMBER("n", i * i * i)));
        rig_frames(app, 1);
    }

    assert_int_equal(test_allocation_count(), allocations);
    dn_app_destroy(app);
}

static void write_menu(const char *first) {
    char text[512];

    snprintf(text, sizeof text,
             "{'root': {'type': 'column', 'children': [{'type': 'label', 'id': 'a', 'text': '%s'},"
             "{'type': 'label', 'id': 'b', 'text': 'Play', 'context': 'theatre'},"
             "{'type': 'label', 'id': 'c', 'text': 'Play', 'translate': false},"
             "{'type': 'label', 'id': 'd', 'text': 'Wave {n}'}]}}",
             first);
    write_json("menu.ui.json", text);
}

TEST(a_file_is_translated_and_it_and_its_translation_both_reload) {
    write_menu("Play");
    start_in_english();
    dn_ui_load(ui, DN_NO_NODE, dn_asset("menu.ui.json"));
    dn_ui_set_phrase(ui, dn_ui_find(ui, "d"), DN_PHRASE("Wave {n}", DN_NUMBER("n", 2)));
    rig_run(app, "setting language fr");

    assert_text("a", "Commencer");
    assert_text("b", "Pièce");
    assert_text("c", "Play");

    write_menu("Hard");
    write_po("fr",
             "msgid \"Hard\"\nmsgstr \"Difficile\"\nmsgid \"Wave {n}\"\nmsgstr \"{n}e vague\"");
    assert_int_equal(dn_resources_reload(dn_app_resources(app)), 2);
    rig_frames(app, 1);
    assert_text("a", "Difficile");
    assert_text("d", "2e vague");

    write_po("fr", "msgid \"Hard");
    dn_resources_reload(dn_app_resources(app));
    rig_frames(app, 1);
    assert_text("a", "Difficile");
    assert_logged("fr.po:1: the closing quote");
    dn_app_destroy(app);
}

static void note_choice(const dn_ui_event *event) {
    rig_note("%s", event->text);
}

TEST(options_show_their_translations_and_give_their_sources) {
    start_in_english();
    dn_ui_tabs(ui, &(dn_node_desc){.id = "level",
                                   .options = DN_OPTIONS("Easy", "Hard"),
                                   .translate = true,
                                   .on_event = note_choice,
                                   .focused = true});
    rig_run(app, "setting language fr");

    assert_text("level", "Facile");
    assert_text("level.1", "Dur");
    press("Right");
    assert_text("level", "Dur");
    assert_notes("Hard");
    dn_app_destroy(app);
}

TEST(the_list_of_languages_shows_and_changes_the_setting) {
    start_in_english();
    dn_ui_languages(ui, &(dn_node_desc){.id = "language", .focused = true});
    rig_frames(app, 1);
    assert_text("language", "Automatic");

    press("Return");
    press("End");
    press("Return");
    assert_text("language", "Français");
    assert_said(DN_PHRASE("Play"), "Commencer");

    press("Return");
    press("Home");
    press("Return");
    assert_string_equal(dn_app_settings(app)->language, "");
    assert_said(DN_PHRASE("Play"), "Play");
    dn_app_destroy(app);
}

TEST(the_engines_own_widgets_follow) {
    start_in_english();
    dn_ui_rebind(ui, dn_app_controls(app), 0, &(dn_node_desc){.id = "keys"});
    assert_true(dn_save_menu(dn_app_scene(app, 0), &(dn_save_menu_desc){.saves = true}));
    assert_text("save_menu.slot.2.name", "Slot 2");
    rig_run(app, "setting language fr");

    assert_text("keys.reset", "Rétablir");
    assert_text("save_menu.slot.2.name", "Case 2");
    assert_text("save_menu.slot.2.summary", "Vide");
    dn_app_destroy(app);
}

/* Buttons of 100 units in a row that starts 10 from the top left. */
static void add_row(dn_node (*add)(dn_ui *, const dn_node_desc *), dn_layout layout) {
    static const char *const ids[] = {"a", "b", "c", "d", "e", "f"};

    layout.anchor = DN_ANCHOR_TOP_LEFT;
    layout.margin = (dn_vec2){10, 10};
    layout.flow = DN_FLOW_ROW;
    layout.gap = DN_SOME(0);
    layout.padding = DN_SOME(dn_edges_of(0, 0));
    dn_node row = add(ui, &(dn_node_desc){.id = "row", .layout = layout});

    for (size_t i = 0; i < DN_COUNT_OF(ids); i++) {
        dn_ui_button(
            ui, &(dn_node_desc){row, ids[i], .layout.width = DN_FIXED(100), .focused = i == 0});
    }

    rig_run(app, "setting language ar");
}

#define assert_focus(id) assert_true(dn_node_equal(dn_ui_focused(ui), dn_ui_find(ui, id)))

TEST(right_to_left_mirrors_places_and_arrows_go_by_what_shows) {
    start_in_english();
    add_row(dn_ui_row, (dn_layout){0});

    assert_near(rect_of("a").x, 690, 0.01);
    assert_near(rect_of("b").x, 590, 0.01);
    press("Left");
    press("Left");
    assert_focus("c");
    press("Right");
    assert_focus("b");
    press("Tab");
    assert_focus("c");

    rig_run(app, "setting language en");
    assert_near(rect_of("a").x, 10, 0.01);
    dn_app_destroy(app);
}

static void note_direction(const dn_widget *widget) {
    *(bool *)widget->state = widget->right_to_left;
}

TEST(a_games_own_widget_learns_that_it_is_mirrored) {
    static const dn_widget_type gauge = {
        .name = "gauge", .state_size = sizeof(bool), .update = note_direction};

    start_in_english();
    const bool *is_mirrored = dn_ui_state(ui, dn_ui_add(ui, &gauge, NULL), &gauge);

    rig_run(app, "setting language ar");
    rig_frames(app, 1);
    assert_true(*is_mirrored);

    rig_run(app, "setting language en");
    rig_frames(app, 1);
    assert_false(*is_mirrored);
    dn_app_destroy(app);
}

TEST(a_node_can_keep_its_side_or_its_order) {
    start_in_english();
    add_row(dn_ui_row, (dn_layout){.keeps_side = true});
    assert_near(rect_of("row").x, 10, 0.01);
    assert_near(rect_of("a").x, 510, 0.01);

    dn_ui_clear(ui, DN_NO_NODE);
    add_row(dn_ui_row, (dn_layout){.left_to_right = true});
    assert_near(rect_of("row").x, 190, 0.01);
    assert_near(rect_of("a").x, 190, 0.01);
    dn_app_destroy(app);
}

TEST(a_mirrored_view_starts_at_the_right_and_scrolls_to_the_focus) {
    start_in_english();
    add_row(dn_ui_scroll, (dn_layout){.width = DN_FIXED(150)});
    assert_near(rect_of("a").x, 690, 0.01);

    for (int i = 0; i < 5; i++) {
        press("Left");
    }

    assert_focus("f");
    assert_near(rect_of("f").x, 640, 0.01);

    rig_click(app, (dn_vec2){770, 25});
    assert_focus("e");
    dn_app_destroy(app);
}

TEST(a_mirrored_slider_grows_to_the_left) {
    start_in_english();
    dn_node slider = dn_ui_slider(ui, &(dn_node_desc){.id = "s",
                                                      .value = 0.5f,
                                                      .step = 0.25f,
                                                      .focused = true,
                                                      .layout.width = DN_FIXED(400)});
    rig_run(app, "setting language ar");
    dn_color bar = rig_pixel(app, 550, 300);
    dn_color track = rig_pixel(app, 250, 300);

    rig_run(app, "setting language en");
    assert_memory_not_equal(&bar, &track, sizeof bar);
    dn_color at_left = rig_pixel(app, 250, 300);
    assert_memory_equal(&bar, &at_left, sizeof bar);

    rig_run(app, "setting language ar");
    press("Left");
    assert_near(dn_ui_value(ui, slider), 0.75, 0.001);
    rig_click(app, (dn_vec2){500, 300});
    assert_near(dn_ui_value(ui, slider), 0.25, 0.001);
    dn_app_destroy(app);
}

TEST(a_dropdowns_list_hangs_under_it_and_the_keyboard_keeps_its_order) {
    start_in_english();
    rig_run(app, "setting language ar");
    dn_ui_dropdown(ui, &(dn_node_desc){.id = "list",
                                       .options = DN_OPTIONS("Easy"),
                                       .focused = true,
                                       .layout.anchor = DN_ANCHOR_TOP_LEFT});
    dn_ui_field(ui, &(dn_node_desc){.id = "name"});

    press("Return");
    assert_true(rect_of("list").x > 400);
    assert_near(center_of("list.0").x, center_of("list").x, 2);
    press("Escape");

    assert_true(rect_of("name.keyboard").x < center_of("name").x);
    rig_click(app, center_of("name.keyboard"));
    rig_frames(app, 1);
    assert_true(rect_of("keyboard.q").x < rect_of("keyboard.p").x);
    dn_app_destroy(app);
}

TEST(each_key_of_a_prompt_is_translated) {
    write_po("de", "msgctxt \"a key or button\"\nmsgid \"Ctrl\"\nmsgstr \"Strg\"\n"
                   "msgctxt \"a key or button\"\nmsgid \"Up\"\nmsgstr \"Auf\"\n"
                   "msgctxt \"a key or button\"\nmsgid \"Keypad +\"\nmsgstr \"Num +\"\n");
    start_in("de");
    const dn_scene *scene = dn_app_scene(app, 0);
    dn_markup markup = {0};

    DN_BIND(scene->controls, "zoom", "Ctrl+Keypad +");
    DN_BIND(scene->controls, "move", "Arrows");
    assert_true(dn_markup_read(&markup, "[action=zoom][action=move]", 16,
                               (dn_prompts){scene->controls, scene->translator}));
    assert_contains(markup.text, "Strg+Num +");
    assert_contains(markup.text, "Auf/Left/");
    dn_markup_free(&markup);
    dn_app_destroy(app);
}
