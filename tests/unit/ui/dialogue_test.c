#include "fixture.h"

#include "dunlin/texture.h"
#include "dunlin/ui_dialogue.h"

#include <stdio.h>
#include <string.h>

static dn_node box;

/* Ten letters take a second. */
static void start_box(void) {
    start();
    box = dn_ui_dialogue(ui, DESC(.id = "box", .command = "say", .reveal_delay = DN_SOME(0.1f)));
}

static void ask(void) {
    dn_ui_say(ui, box,
              &(dn_dialogue_line){"[wave]0123456789[/wave]", "Ada",
                                  .choices = DN_OPTIONS("Yes", "No"),
                                  .values = DN_OPTIONS("yes", "no"), .markup = true});
}

static bool tap(float x, float y) {
    dn_raw_event event = {.kind = DN_RAW_MOUSE_BUTTON,
                          .code = DN_MOUSE_LEFT,
                          .down = true,
                          .position = {x, y},
                          .touch = true};
    bool taken = dn_ui_handle(ui, &event);

    event.down = false;
    dn_ui_handle(ui, &event);
    return taken;
}

TEST(a_portrait_shows_the_part_of_its_texture_that_the_line_names) {
    start_box();
    dn_color faces[2][8] = {0};

    for (int i = 0; i < 16; i++) {
        faces[i / 8][i % 8] = dn_rgb(i % 8 < 4 ? 0xff0000 : 0x00ff00);
    }

    dn_id sheet = dn_texture_define(assets, &(dn_texture_desc){"faces", 8, 2, .pixels = faces[0]});
    dn_ui_say(ui, box, &(dn_dialogue_line){"Hello", .portrait = sheet, .source = {5, 0, 2, 2}});
    run(0.01f);
    draw();

    assert_true(count_pixels(rect_of("box.portrait"), dn_rgb(0x00ff00)) > 100);
    assert_int_equal(count_pixels(rect_of("box"), dn_rgb(0xff0000)), 0);
}

TEST(a_line_appears_at_its_pace_and_nothing_moves) {
    start_box();
    assert_false(dn_ui_visible(ui, box));
    ask();

    run(0.45f);
    dn_rect before = rect_of("box");
    dn_rect line = rect_of("box.text");
    dn_color ink = dn_ui_style(ui, "speech")->normal.color;
    assert_near(DN_VALUE_OR(dn_ui_look(ui, node("box.text"))->reveal, -1), 4.5, 0.15);
    assert_false(dn_ui_enabled(ui, node("box.0")));
    assert_near(before.x + before.w / 2, 320, 1);
    assert_in_range(before.y + before.h, 455, 475);

    draw();
    int early = count_pixels(line, ink);
    run(0.5f);
    assert_true(dn_ui_is_revealing(ui, box));
    run(0.1f);
    assert_false(dn_ui_is_revealing(ui, box));
    assert_rect(rect_of("box"), before.x, before.y, before.w, before.h);
    assert_focus("box.0");

    draw();
    assert_in_range(early, 1, count_pixels(line, ink) * 2 / 3);
    assert_said("");
}

TEST(one_press_shows_the_rest_and_the_next_answers_on_every_device) {
    start_box();

    for (int device = 0; device < 4; device++) {
        dn_ui_say(ui, box, &(dn_dialogue_line){"0123456789", .command = "say next"});

        for (int press = 0; press < 2; press++) {
            assert_int_equal(dn_ui_is_revealing(ui, box), press == 0);
            assert_true(device == 0   ? key(DN_KEY_SPACE)
                        : device == 1 ? pad(DN_PAD_A)
                        : device == 2 ? click_at(5, 5)
                                      : tap(320, 430));
            assert_said(press == 0 ? "" : "next;");
        }
    }
}

TEST(choices_wait_for_the_line_and_work_on_every_device) {
    start_box();
    ask();
    dn_rect second = rect_of("box.1");

    click_at(second.x + 5, second.y + 5);
    click_at(5, 5);
    assert_said("");
    click("box.1");
    assert_said("no;");
    assert_near(dn_ui_value(ui, box), 1, 0);

    ask();
    key(DN_KEY_RETURN);
    key(DN_KEY_RETURN);
    assert_said("yes;");

    ask();
    pad(DN_PAD_A);
    pad(DN_PAD_DOWN);
    pad(DN_PAD_A);
    assert_said("no;");

    ask();
    tap(5, 5);
    tap(second.x + 5, second.y + 5);
    assert_said("no;");
}

TEST(the_game_keeps_its_other_keys_and_gets_the_focus_back) {
    start_box();
    dn_ui_focus(ui, add_button(DN_NO_NODE, "bag"));
    ask();

    assert_false(key(DN_KEY_ESCAPE));
    assert_false(pad(DN_PAD_START));
    assert_true(key(DN_KEY_DOWN));
    dn_ui_set_back(ui, "say back");
    assert_true(key(DN_KEY_ESCAPE));
    assert_said("back;");

    dn_ui_set_visible(ui, box, false);
    assert_focus("bag");
}

TEST(many_choices_scroll_and_stay_on_the_screen) {
    const char *choices[31] = {0};
    start_box();

    for (int i = 0; i < 30; i++) {
        choices[i] = "Maybe";
    }

    dn_ui_set_reveal_delay(ui, box, 0);
    dn_ui_say(ui, box, &(dn_dialogue_line){"Which?", .choices = choices});
    run(0.01f);
    assert_true(rect_of("box").y >= 0);

    for (int i = 0; i < 29; i++) {
        key(DN_KEY_DOWN);
    }

    key(DN_KEY_RETURN);
    assert_said("29;");
}

/* Forty lines, of which only the first is red and only the last is green. */
static void make_a_speech(void) {
    char text[512] = "[color=#ff0000]IIII[/color]";

    for (int i = 1; i < 40; i++) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used,
                 i < 39 ? "\nabcd" : "\n[color=#00ff00]II[/color]");
    }

    dn_ui_say(ui, box,
              &(dn_dialogue_line){text, "Ada", .choices = DN_OPTIONS("Yes", "No"), .markup = true});
}

static bool shows(uint32_t rgb) {
    draw();
    return count_pixels((dn_rect){0, 0, 640, 480}, dn_rgb(rgb)) > 0;
}

TEST(a_speech_taller_than_the_screen_has_pages_and_is_answered_once) {
    start_box();
    dn_ui_set_reveal_delay(ui, box, 0);
    ask();
    float line_height = rect_of("box.text").h;
    float choices_height = rect_of("box.choices").h;

    make_a_speech();
    dn_rect frame = rect_of("box");
    int lines = (int)(rect_of("box.text").h / line_height);

    assert_true(frame.y >= 0 && frame.y + frame.h <= 480);
    assert_near(rect_of("box.choices").h, choices_height, 0.01);
    assert_in_range(lines, 10, 19);

    for (int first = 0; first < 40; first += lines) {
        bool is_last = first + lines >= 40;

        assert_int_equal(shows(0xff0000), first == 0);
        assert_int_equal(shows(0x00ff00), is_last);
        assert_int_equal(dn_ui_enabled(ui, node("box.0")), is_last);
        assert_int_equal(dn_ui_is_revealing(ui, box), !is_last);
        assert_said("");
        key(DN_KEY_RETURN);
    }

    assert_said("0;");
}

TEST(a_box_of_a_fixed_height_reveals_a_page_and_waits) {
    start();
    box = dn_ui_dialogue(ui, DESC(.id = "box", .command = "say", .reveal_delay = DN_SOME(0.1f),
                                  .layout.height = DN_FIXED(90)));
    dn_ui_say(ui, box, &(dn_dialogue_line){"abcd\nabcd\nabcd", .command = "say next"});

    /* Two lines fit, and each is five graphemes with its break. */
    run(5);
    assert_true(dn_ui_is_revealing(ui, box));
    click_at(5, 5);
    run(0.2f);
    assert_near(DN_VALUE_OR(dn_ui_look(ui, node("box.text"))->reveal, -1), 12, 0.2);

    run(0.3f);
    assert_false(dn_ui_is_revealing(ui, box));
    assert_said("");
    tap(320, 430);
    assert_said("next;");
}

TEST(a_file_can_hold_a_box_and_markup) {
    start();
    test_write(
        "a.ui.json",
        "{\"root\": {\"type\": \"overlay\", \"children\": ["
        "{\"type\": \"label\", \"id\": \"rich\", \"markup\": true, \"text\": \"[wave]a[/wave]\"},"
        "{\"type\": \"label\", \"id\": \"plain\", \"text\": \"a\"},"
        "{\"type\": \"dialogue\", \"id\": \"box\", \"speaker\": \"Ada\", \"text\": \"Well?\","
        " \"options\": [\"Yes\"], \"reveal_delay\": 0, \"closes\": true, \"command\": \"say\"}]}}");
    dn_ui_load(ui, DN_NO_NODE, dn_asset("a.ui.json"));

    assert_near(rect_of("rich").w, rect_of("plain").w, 0);
    assert_text("box", "Well?");
    assert_text("box.speaker", "Ada");
    key(DN_KEY_RETURN);
    assert_said("0;");
    assert_false(dn_ui_visible(ui, node("box")));
}

TEST(a_formatted_value_and_a_fields_text_are_never_markup) {
    start();
    dn_node rich = dn_ui_label(ui, DESC(.id = "rich", .markup = true));
    dn_node plain = dn_ui_label(ui, DESC(.id = "plain"));
    const char *const names[] = {"[size=99]Bo[/size]", "[[", "\xFFsize=99]Bo\xFF/size]"};

    for (size_t i = 0; i < 2; i++) {
        dn_ui_format(ui, rich, "[wave]%s[/wave] %d", names[i], 7);
        dn_ui_format(ui, plain, "%s %d", names[i], 7);
        assert_vec2(((dn_vec2){rect_of("rich").w, rect_of("rich").h}), rect_of("plain").w,
                    rect_of("plain").h);
    }

    dn_ui_format(ui, rich, "[wave]%s[/wave]", names[2]);
    assert_near(rect_of("rich").h, rect_of("plain").h, 0);

    dn_ui_field(ui, DESC(.id = "field", .text = "[broken", .markup = true));
    draw();
    assert_int_equal(test_count_logged("broken markup"), 0);
}

TEST(an_isolate_in_a_formatted_value_changes_neither_it_nor_the_tags_after_it) {
    start();
    dn_node rich = dn_ui_label(ui, DESC(.id = "rich", .markup = true));
    dn_node plain = dn_ui_label(ui, DESC(.id = "plain"));
    const char *const names[] = {"\xE2\x81\xA8[x]\xE2\x81\xA9[x]", "\xE2\x81\xA8[cut short"};

    for (size_t i = 0; i < DN_COUNT_OF(names); i++) {
        dn_ui_format(ui, rich, "[wave]%s[/wave] %s", names[i], "[size=99]");
        dn_ui_format(ui, plain, "%s %s", names[i], "[size=99]");
        assert_near(rect_of("rich").w, rect_of("plain").w, 0.5);
    }
}

TEST(a_line_with_markup_does_not_make_the_boxs_next_text_markup) {
    start_box();
    ask();
    dn_ui_format(ui, box, "%s", "[broken");
    run(0.01f);
    draw();

    assert_text("box.text", "[broken");
    assert_int_equal(test_count_logged("broken markup"), 0);
}

static void ask_again(const dn_ui_event *event) {
    dn_ui_say(ui, box, &(dn_dialogue_line){"Sure?", .choices = DN_OPTIONS("A", "B", "C")});
    dn_ui_set_text(ui, node("heard"), event->text);
}

TEST(a_callback_keeps_its_value_after_it_has_said_the_next_line) {
    start_box();
    dn_ui_label(ui, DESC(.id = "heard"));
    dn_ui_listen(ui, box, ask_again, NULL);
    ask();
    key(DN_KEY_RETURN);
    key(DN_KEY_RETURN);

    assert_text("box", "Sure?");
    assert_text("heard", "yes");
}

TEST(a_tween_reveals_any_label) {
    start();
    dn_node label = dn_ui_label(ui, DESC(.text = "0123456789"));

    dn_ui_tween(ui, label,
                &(dn_tween_desc){.field = "reveal", .to = dn_tween_number(10), .seconds = 1});
    run(0.5f);
    assert_near(DN_VALUE_OR(dn_ui_look(ui, label)->reveal, -1), 5, 0.15);
}

TEST(misuse_is_refused) {
    start_box();

    assert_false(dn_ui_say(ui, dn_ui_label(ui, NULL), &(dn_dialogue_line){.text = "a"}));
    assert_logged("not a dialogue box");
    assert_false(dn_ui_say(
        ui, box,
        &(dn_dialogue_line){"a", .choices = DN_OPTIONS("a", "b"), .values = DN_OPTIONS("a")}));
    assert_logged("there are 1, for 2");
    assert_false(dn_ui_visible(ui, box));
}
