#include "fixture.h"

#include "dunlin/random.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define REPLACEMENT "\xEF\xBF\xBD"

static float width_of(press *shop, const char *text, float size) {
    return dn_text_measure(shop->assets, text, &(dn_text_style){.size = DN_SOME(size)}).x;
}

static float caret_x(press *shop, const char *text, size_t offset, float size) {
    return dn_text_caret(shop->assets, text, offset, &(dn_text_style){.size = DN_SOME(size)}).x;
}

/* The text with "|" wherever the caret moves down a line. */
static const char *lines_of(press *shop, const char *text, float wrap) {
    static char marked[512];
    dn_text_style style = {.size = DN_SOME(20), .wrap = DN_SOME(wrap)};
    size_t length = 0;
    float y = 0;

    for (size_t i = 0; i <= strlen(text); i++) {
        float line_y = dn_text_caret(shop->assets, text, i, &style).y;

        if (line_y > y) {
            marked[length++] = '|';
        }

        marked[length++] = text[i];
        y = line_y;
    }

    return marked;
}

TEST(sizes_come_from_the_font_and_scale_exactly) {
    press shop = press_for_measuring();
    const float sizes[] = {0.25f, 7.3f, 16, 33.5f, 2000};

    for (size_t i = 0; i < DN_COUNT_OF(sizes); i++) {
        dn_vec2 box =
            dn_text_measure(shop.assets, "HHH", &(dn_text_style){.size = DN_SOME(sizes[i])});
        assert_vec2(box, 3 * reference_advance(DEFAULT_FONT, sizes[i], 'H'),
                    reference_line_height(DEFAULT_FONT, sizes[i]));
    }

    assert_vec2(dn_text_measure(shop.assets, "", NULL), 0, reference_line_height(DEFAULT_FONT, 16));
    press_close(&shop);
}

TEST(the_default_font_is_kerned) {
    press shop = press_for_measuring();
    const char *pairs[] = {"AV", "To", "LT", "P."};

    for (size_t i = 0; i < DN_COUNT_OF(pairs); i++) {
        const char *pair = pairs[i];
        float kerning = reference_kerning(DEFAULT_FONT, 100, pair[0], pair[1]);
        float step = caret_x(&shop, pair, 1, 100) - caret_x(&shop, pair, 0, 100);
        float whole = caret_x(&shop, pair, 2, 100) - caret_x(&shop, pair, 0, 100);
        float first = reference_advance(DEFAULT_FONT, 100, pair[0]);

        assert_true(kerning < -1);
        assert_true(step < first);
        assert_near(whole, first + kerning + reference_advance(DEFAULT_FONT, 100, pair[1]), 0.001);
    }

    press_close(&shop);
}

TEST(line_spacing_goes_between_lines) {
    press shop = press_for_measuring();
    float line = reference_line_height(DEFAULT_FONT, 20);
    dn_text_style style = {.size = DN_SOME(20), .line_spacing = DN_SOME(1.5f)};

    assert_near(dn_text_measure(shop.assets, "a", &style).y, line, 0.001);
    assert_near(dn_text_measure(shop.assets, "a\nb\r\nc", &style).y, 4 * line, 0.001);

    press_close(&shop);
}

TEST(lines_break_where_unicode_allows) {
    press shop = press_for_measuring();

    assert_string_equal(lines_of(&shop, "one two three", 80), "one two |three");
    assert_string_equal(lines_of(&shop, "one     two", 45), "one     |two");
    assert_string_equal(lines_of(&shop, "well-known", 80), "well-|known");
    assert_string_equal(lines_of(&shop, "go 10\u00A0km", 70), "go |10\u00A0km");
    assert_string_equal(lines_of(&shop, "one\u200Btwo", 55), "one\u200B|two");

    /* Three characters fit, but a full stop may not start a line, nor an opening bracket end one.
     */
    assert_string_equal(lines_of(&shop, "潮が満ちる", 61), "潮が満|ちる");
    assert_string_equal(lines_of(&shop, "潮来了。走", 61), "潮来|了。走");
    assert_string_equal(lines_of(&shop, "他说「好」", 61), "他说|「好」");

    press_close(&shop);
}

TEST(awkward_strings_break_between_characters) {
    press shop = press_for_measuring();
    float three = 3 * reference_advance(DEFAULT_FONT, 20, 'm');

    assert_string_equal(lines_of(&shop, "mmmmmmmm", three + 1), "mmm|mmm|mm");
    assert_string_equal(lines_of(&shop, "a mmmm", three + 1), "a |mmm|m");
    assert_string_equal(lines_of(&shop, "\n\n", 1), "\n|\n|");
    assert_string_equal(lines_of(&shop, "äöü", 1), "ä|ö|ü");
    assert_string_equal(lines_of(&shop, "a\u0308x\u0301", 1), "a\u0308|x\u0301");

    press_close(&shop);
}

TEST(lines_break_between_flags_and_between_families_of_emoji) {
    press shop = press_for_measuring();

    assert_string_equal(lines_of(&shop,
                                 "🇯🇵🇫🇷👩‍👧\xEF\xBF\xBF"
                                 "a",
                                 1),
                        "🇯🇵|🇫🇷|👩‍👧|\xEF\xBF\xBF|a");
    assert_string_equal(lines_of(&shop, "a 🤦🤦", 2 * width_of(&shop, "🤦", 20) + 8),
                        "a 🤦|🤦");

    press_close(&shop);
}

TEST(a_wrapped_line_does_not_count_the_spaces_at_its_break) {
    press shop = press_for_measuring();
    dn_text_style style = {.size = DN_SOME(20), .wrap = DN_SOME(45)};

    assert_near(dn_text_measure(shop.assets, "HH   H", &style).x, width_of(&shop, "HH", 20), 0.001);
    assert_near(width_of(&shop, "H ", 20) - width_of(&shop, "H", 20),
                reference_advance(DEFAULT_FONT, 20, ' '), 0.001);

    press_close(&shop);
}

TEST(wrapping_at_the_measured_width_adds_no_line) {
    static const char *const pieces[] = {"لا", "ש",  "(",    "fi",      "a",  "fj", "To",
                                         "W",  " ",  " ",    "-",       "\n", "ö",  "潮",
                                         "。", "\t", "\xFF", "e\u0301", "J",  "AV"};
    press shop = press_for_measuring();
    dn_random random = {7};

    for (int round = 0; round < 1000; round++) {
        char text[128] = "";
        char *end = text;

        for (int i = 0; i < 30; i++) {
            end += sprintf(end, "%s", pieces[dn_random_int(&random, 0, DN_COUNT_OF(pieces) - 1)]);
        }

        float size = dn_random_float(&random, 6, 60);
        float wrap = round % 2 ? size * dn_random_float(&random, 1.5f, 12) : INFINITY;
        dn_text_style style = {.size = DN_SOME(size), .wrap = DN_SOME(wrap)};

        dn_vec2 box = dn_text_measure(shop.assets, text, &style);
        assert_true(box.x < wrap + 0.02f);

        style.wrap = DN_SOME(box.x);
        assert_vec2(dn_text_measure(shop.assets, text, &style), box.x, box.y);
    }

    press_close(&shop);
}

TEST(alignment_moves_each_line_about_the_position) {
    press shop = press_for_measuring();
    float letter = reference_advance(DEFAULT_FONT, 16, 'H');
    float line = reference_line_height(DEFAULT_FONT, 16);
    dn_text_style middle = {.align = DN_TEXT_CENTER, .valign = DN_TEXT_MIDDLE};
    dn_text_style corner = {.align = DN_TEXT_RIGHT, .valign = DN_TEXT_BOTTOM};

    dn_rect caret = dn_text_caret(shop.assets, "HHHH\nHH", 0, &middle);
    assert_vec2(((dn_vec2){caret.x, caret.y}), -2 * letter, -line);
    caret = dn_text_caret(shop.assets, "HHHH\nHH", 5, &middle);
    assert_vec2(((dn_vec2){caret.x, caret.y}), -letter, 0);
    caret = dn_text_caret(shop.assets, "HHHH\nHH", 999, &corner);
    assert_vec2(((dn_vec2){caret.x, caret.y}), 0, -line);
    assert_vec2(((dn_vec2){caret.w, caret.h}), 0, line);

    press_close(&shop);
}

TEST(a_click_near_a_caret_finds_its_offset) {
    press shop = press_for_measuring();
    const char *text = "Tö x\u0301潮\nab";
    const size_t stops[] = {0, 1, 3, 4, 7, 10, 11, 12, 13};
    dn_text_style style = {
        .size = DN_SOME(24), .align = DN_TEXT_CENTER, .line_spacing = DN_SOME(2)};

    for (size_t i = 0; i < DN_COUNT_OF(stops); i++) {
        dn_rect caret = dn_text_caret(shop.assets, text, stops[i], &style);
        dn_vec2 before = {caret.x - 2, caret.y - 5};
        dn_vec2 after = {caret.x + 2, caret.y + caret.h + 5};

        assert_int_equal(dn_text_offset_at(shop.assets, text, before, &style), stops[i]);
        assert_int_equal(dn_text_offset_at(shop.assets, text, after, &style), stops[i]);
    }

    assert_int_equal(dn_text_offset_at(shop.assets, text, (dn_vec2){999, -999}, &style), 10);
    assert_int_equal(dn_text_offset_at(shop.assets, text, (dn_vec2){-999, 999}, &style), 11);
    assert_int_equal(dn_text_offset_at(shop.assets, "", (dn_vec2){5, 5}, &style), 0);

    press_close(&shop);
}

TEST(invalid_utf8_measures_as_replacement_characters) {
    press shop = press_for_measuring();

    assert_near(width_of(&shop, "H\xFFH", 20), width_of(&shop, "H" REPLACEMENT "H", 20), 0);
    assert_near(width_of(&shop, "H\xE6\xBD", 20), width_of(&shop, "H" REPLACEMENT, 20), 0);
    assert_near(width_of(&shop, "\xC0\xAF", 20), width_of(&shop, REPLACEMENT REPLACEMENT, 20), 0);

    press_close(&shop);
}

TEST(formats_and_markup_are_plain_characters) {
    press shop = press_for_measuring();
    const char *text = "%s%n<b>[red]";
    float advances = 0;

    for (const char *at = text; *at; at++) {
        advances += reference_advance(DEFAULT_FONT, 20, at[0]);
        advances += at[1] ? reference_kerning(DEFAULT_FONT, 20, at[0], at[1]) : 0;
    }

    assert_near(caret_x(&shop, text, strlen(text), 20) - caret_x(&shop, text, 0, 20), advances,
                0.001);
    press_close(&shop);
}

TEST(controls_take_no_room_and_a_tab_is_four_spaces) {
    press shop = press_for_measuring();

    assert_near(width_of(&shop, "H\x01\x1B\x7FH\u200D", 20), width_of(&shop, "HH", 20), 0.001);
    assert_near(width_of(&shop, "H\tH", 20), width_of(&shop, "H    H", 20), 0.001);

    press_close(&shop);
}

TEST(any_number_of_invisible_characters_take_no_room) {
    static char text[200003] = "H";
    press shop = press_for_measuring();

    for (int i = 1; i < 200000; i += 2) {
        memcpy(text + i, "\u00ADH", 4);
    }

    assert_near(width_of(&shop, text, 20), width_of(&shop, "HH", 20), 0.001);
    press_close(&shop);
}

TEST(any_bytes_wrap_within_the_width) {
    press shop = press_for_measuring();
    dn_random random = {11};
    dn_text_style style = {.wrap = DN_SOME(200)};

    for (int round = 0; round < 500; round++) {
        char text[201] = "";

        /* Mostly three-byte sequences, which reach nearly every script. */
        for (int i = 0; i < 200; i++) {
            int shaped = i % 3 == 0 ? dn_random_int(&random, 0xE0, 0xE3)
                                    : dn_random_int(&random, 0x80, 0xBF);
            text[i] = (char)(round % 4 ? shaped : dn_random_int(&random, 1, 255));
        }

        dn_vec2 box = dn_text_measure(shop.assets, text, &style);
        assert_true(box.x > 0 && box.x < 200.02f);
        assert_in_range(dn_text_offset_at(shop.assets, text, box, &style), 1, 200);
    }

    press_close(&shop);
}

TEST(misuse_is_refused_by_name) {
    press shop = press_for_measuring();
    const dn_text_style bad[] = {
        {.size = DN_SOME(-1)},
        {.size = DN_SOME(NAN)},
        {.size = DN_SOME(1e30f)},
        {.wrap = DN_SOME(NAN)},
        {.outline = -2},
        {.shadow = {INFINITY, 0}},
        {.run_count = 1},
        {.line_spacing = DN_SOME(-1.f)},
        {.align = (dn_text_align)3},
        {.direction = (dn_text_direction)3},
    };

    for (size_t i = 0; i < DN_COUNT_OF(bad); i++) {
        assert_vec2(dn_text_measure(shop.assets, "a", &bad[i]), 0, 0);
    }

    assert_int_equal(test_count_logged("dn_text_measure"), DN_COUNT_OF(bad));

    dn_text_caret(shop.assets, NULL, 0, NULL);
    assert_logged_once("dn_text_caret: text is NULL");
    dn_text_offset_at(NULL, "a", (dn_vec2){0}, NULL);
    assert_logged_once("dn_text_offset_at: assets is NULL");
    dn_draw_text(NULL, "a", (dn_vec2){0}, NULL);
    assert_logged_once("dn_draw_text");

    press_close(&shop);
}

TEST(a_size_a_width_or_a_spacing_of_zero_is_zero) {
    press shop = press_for_measuring();
    float line = reference_line_height(DEFAULT_FONT, 16);
    dn_text_style gone = {.size = DN_SOME(0)};
    dn_text_style narrow = {.wrap = DN_SOME(0)};
    dn_text_style piled = {.line_spacing = DN_SOME(0)};

    assert_vec2(dn_text_measure(shop.assets, "a\nb", &gone), 0, 0);
    assert_near(dn_text_caret(shop.assets, "a\nb", 3, &gone).h, 0, 0);
    assert_in_range(dn_text_offset_at(shop.assets, "a\nb", (dn_vec2){0, 0}, &gone), 0, 3);
    assert_near(dn_text_measure(shop.assets, "a b c", &narrow).y, 3 * line, 0.01);
    assert_near(dn_text_measure(shop.assets, "a\nb\nc", &piled).y, line, 0.01);
    press_close(&shop);
}
