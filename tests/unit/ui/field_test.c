#include "fixture.h"

#include "dunlin/memory.h"
#include "dunlin/text.h"
#include "platform/window.h"

enum {
    KEY_W = 26
};

/* A menu of a field, which has the focus, and a button. */
static dn_node add_field(const char *text, int max_length) {
    start();
    dn_ui_set_back(ui, "say back");

    dn_node panel = dn_ui_panel(ui, NULL);
    dn_node field =
        dn_ui_field(ui, DESC(.parent = panel, .id = "name", .text = text, .max_length = max_length,
                             .command = "say name", .focused = true));
    add_button(panel, "ok");
    return field;
}

static void compose(const char *text) {
    assert_true(
        dn_ui_handle(ui, &(dn_raw_event){.kind = DN_RAW_COMPOSITION, .text = text, .code = 1}));
}

TEST(typed_text_is_submitted_as_one_argument_and_never_parsed) {
    add_field(NULL, 0);

    type("A \"b\\ %s");
    assert_said("");
    key(DN_KEY_RETURN);
    assert_said("name,A \"b\\ %s;");
}

TEST(typing_fires_no_game_actions) {
    add_field(NULL, 0);

    assert_true(key(KEY_W) && type("w") && key(DN_KEY_SPACE) && type(" "));
    assert_true(key(DN_KEY_LEFT) && key(DN_KEY_LEFT_SHIFT) && chord(DN_KEY_UP, DN_MOD_CTRL));
    assert_text("name", "w ");
}

TEST(escape_ends_editing_and_keeps_the_text_and_only_then_goes_back) {
    add_field("A", 0);

    type("da");
    key(DN_KEY_ESCAPE);
    assert_said("name,Ada;");
    key(DN_KEY_ESCAPE);
    assert_said("back;");
}

TEST(leaving_submits_a_changed_field_but_not_an_untouched_one) {
    add_field("A", 0);

    key(DN_KEY_DOWN);
    key(DN_KEY_UP);
    assert_said("");

    type("d");
    click("ok");
    assert_said("name,Ad;ok;");

    click("name");
    type("a");
    dn_ui_cancel(ui);
    assert_said("name,Ada;");
}

TEST(a_field_in_a_hud_has_the_keys_only_while_it_is_edited) {
    start();
    dn_rect area;
    dn_ui_field(ui, DESC(.id = "chat", .command = "say", .layout = AT(10, 20, 200, 40)));
    assert_false(key(KEY_W) || dn_ui_text_area(ui, &area));

    click("chat");
    assert_true(key(KEY_W) && type("w") && dn_ui_text_area(ui, &area));
    assert_rect(area, 10, 20, 200, 40);
    key(DN_KEY_RETURN);
    assert_false(key(KEY_W) || dn_ui_text_area(ui, &area));

    click("chat");
    assert_false(click_at(400, 400));
    assert_false(key(KEY_W));

    click("chat.keyboard");
    click("keyboard.done");
    assert_false(key(KEY_W));
}

TEST(the_caret_steps_over_whole_characters_and_their_accents) {
    add_field("a日e\xCC\x81z", 0);
    key(DN_KEY_END);

    key(DN_KEY_LEFT);
    key(DN_KEY_LEFT);
    type("|");
    assert_text("name", "a日|e\xCC\x81z");

    key(DN_KEY_DELETE);
    key(DN_KEY_BACKSPACE);
    key(DN_KEY_BACKSPACE);
    assert_text("name", "az");

    key(DN_KEY_HOME);
    key(DN_KEY_BACKSPACE);
    key(DN_KEY_END);
    key(DN_KEY_DELETE);
    assert_text("name", "az");
}

TEST(an_emoji_or_a_flag_is_stepped_over_erased_and_cut_off_whole) {
    add_field("🇯🇵🇫🇷👩‍👩‍👧", 11);
    key(DN_KEY_END);

    key(DN_KEY_LEFT);
    key(DN_KEY_BACKSPACE);
    assert_text("name", "🇯🇵👩‍👩‍👧");

    type("a👍🏽👍🏽");
    assert_text("name", "🇯🇵a👍🏽👩‍👩‍👧");

    key(DN_KEY_DELETE);
    assert_text("name", "🇯🇵a👍🏽");
}

TEST(a_line_that_runs_from_the_right_starts_there_and_the_arrows_follow_it) {
    add_field("\u05D0\u05D1", 0);
    draw();
    dn_rect box = rect_of("name");

    /* The left of the field is past the end of the text. */
    click_at(box.x + box.w / 3, box.y + box.h / 2);
    key(DN_KEY_RIGHT);
    type("-");
    assert_text("name", "\u05D0-\u05D1");

    key(DN_KEY_LEFT);
    type("!");
    assert_text("name", "\u05D0-\u05D1!");

    dn_color ink = dn_ui_style(ui, "field")->pressed.color;
    draw();
    assert_int_equal(count_pixels((dn_rect){box.x + 4, box.y + 4, box.w / 3, box.h - 8}, ink), 0);
    assert_true(count_pixels((dn_rect){box.x + box.w / 2, box.y + 4, box.w / 3, box.h - 8}, ink) >
                0);
}

TEST(a_held_backspace_repeats) {
    add_field("abcd", 0);

    key_event(DN_KEY_BACKSPACE, true, 0);
    dn_ui_handle(ui,
                 &(dn_raw_event){
                     .kind = DN_RAW_KEY, .code = DN_KEY_BACKSPACE, .down = true, .repeat = true});
    assert_text("name", "ab");
}

TEST(words_are_selected_cut_copied_and_pasted) {
    add_field("low tide", 0);
    key(DN_KEY_END);

    chord(DN_KEY_LEFT, DN_MOD_CTRL | DN_MOD_SHIFT);
    chord(DN_KEY_X, DN_MOD_CTRL);
    key(DN_KEY_HOME);
    chord(DN_KEY_V, DN_MOD_CTRL);
    assert_text("name", "tidelow ");

    chord(DN_KEY_A, DN_MOD_CTRL);
    chord(DN_KEY_C, DN_MOD_GUI);
    type("x");
    assert_text("name", "x");

    char *copied = dn_clipboard_get();
    assert_string_equal(copied, "tidelow ");
    dn_free(copied);
}

TEST(what_comes_in_is_cleaned_and_cut_to_length_between_characters) {
    add_field("日本語のなまえです", 6);
    assert_text("name", "日本語のなま");

    chord(DN_KEY_A, DN_MOD_CTRL);
    type("a\r\nb\x01\xFF語語語");
    assert_text("name", "a b\xEF\xBF\xBD語語");
}

static float x_after(const char *prefix) {
    const dn_style *style = dn_ui_style(ui, "field");
    float width =
        dn_text_measure(assets, prefix, &(dn_text_style){.size = DN_SOME(style->text_size)}).x;

    return rect_of("name").x + style->padding.left + width;
}

TEST(the_mouse_places_the_caret_and_selects_by_dragging_or_double_clicking) {
    add_field("one two six", 0);
    float y = rect_of("name").y + 10;

    press_at(x_after("one "), y);
    move_to(x_after("one tw"), y + 200);
    release_at(x_after("one tw"), y + 200);
    type("zo");
    assert_text("name", "one zoo six");

    dn_ui_handle(ui, &(dn_raw_event){.kind = DN_RAW_MOUSE_BUTTON,
                                     .code = DN_MOUSE_LEFT,
                                     .down = true,
                                     .clicks = 2,
                                     .position = {x_after("o"), y}});
    type("a");
    assert_text("name", "a zoo six");
}

TEST(a_composition_shows_but_is_not_text_until_it_is_committed) {
    add_field("", 0);
    dn_color ink = dn_ui_style(ui, "field")->normal.color;
    dn_rect line = {x_after(""), rect_of("name").y, 80, rect_of("name").h};

    compose("にほん");
    draw();
    assert_true(count_pixels(line, ink) > 0);
    assert_text("name", "");

    assert_true(key(DN_KEY_RETURN) && key(DN_KEY_ESCAPE) && key(DN_KEY_DOWN));
    assert_said("");
    assert_focus("name");

    type("日本");
    compose("");
    assert_text("name", "日本");
}

TEST(a_long_line_slides_to_keep_the_caret_in_sight) {
    add_field("a line that is a good deal longer than the field that holds it", 0);
    dn_rect inside = rect_of("name");
    inside = (dn_rect){inside.x + 8, inside.y + 8, inside.w - 16, inside.h - 16};

    key(DN_KEY_END);
    draw();
    assert_true(count_pixels(inside, dn_ui_style(ui, "selection")->normal.color) > 10);
}

TEST(a_name_can_be_entered_by_pad_alone) {
    add_field("", 0);
    dn_rect area;

    pad(DN_PAD_A);
    assert_focus("keyboard.q");
    assert_false(dn_ui_text_area(ui, &area));

    pad(DN_PAD_DOWN);
    pad(DN_PAD_A);
    pad(DN_PAD_RIGHT);
    pad(DN_PAD_A);
    pad(DN_PAD_X);
    pad(DN_PAD_RIGHT);
    pad(DN_PAD_A);
    assert_said("");

    pad(DN_PAD_START);
    assert_said("name,Ad;");
    assert_focus("name");

    pad(DN_PAD_A);
    pad(DN_PAD_Y);
    pad(DN_PAD_B);
    assert_said("name,Ad ;");
}

TEST(a_name_can_be_entered_by_mouse_alone_even_on_a_tiny_screen) {
    add_field("", 0);
    dn_ui_set_screen(ui, (dn_vec2){640, 360}, 2);

    click("name.keyboard");
    click("keyboard.z");
    click("keyboard.o");
    click("keyboard.o");
    click("keyboard.erase");
    click("keyboard.symbols");
    click("keyboard.x");
    draw();
    click("keyboard.done");

    assert_said("name,Zoë;");
}

TEST(setting_the_text_while_it_is_edited_leaves_the_caret_inside_it) {
    dn_node field = add_field("a long name", 0);
    chord(DN_KEY_A, DN_MOD_CTRL);

    dn_ui_set_text(ui, field, "é");
    type("!");
    assert_text("name", "é!");
}
