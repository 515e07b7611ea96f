/* Joined letters, ligatures and mixed directions. Unicode gives some ligatures and joined forms
 * code points of their own, by which stb_truetype finds them without shaping. */
#include "fixture.h"

#include "core/array.h"
#include "text/layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ALEF "\u05D0"
#define BET "\u05D1"
#define GIMEL "\u05D2"
#define DALET "\u05D3"

static dn_text_style style_in(const char *path) {
    return (dn_text_style){.font = copy_font(path, "font.ttf"), .size = DN_SOME(100)};
}

static float caret_x(press *shop, const char *text, size_t offset, dn_text_style style) {
    return dn_text_caret(shop->assets, text, offset, &style).x;
}

static float advance_of(press *shop, const char *text, dn_text_style style) {
    return fabsf(caret_x(shop, text, strlen(text), style) - caret_x(shop, text, 0, style));
}

static const dn_text_layout *layout_of(press *shop, const char *text, dn_text_style style) {
    return dn_layout_text("test", shop->assets, (dn_text_source){text, 0}, &style);
}

/* The clusters of each line from the left, with "|" between lines. */
static const char *as_shown(press *shop, const char *text, dn_text_style style) {
    static char shown[256];
    const dn_text_layout *layout = layout_of(shop, text, style);
    char *end = shown;

    for (const dn_text_line *line = layout->lines; line <= &arrlast(layout->lines); line++) {
        float left = -INFINITY;

        for (int i = line->first; i < line->end; i++) {
            const dn_cluster *cluster = &layout->clusters[layout->order[i]];
            size_t size =
                cluster->kind == DN_CLUSTER_NEWLINE ? 0 : cluster[1].offset - cluster->offset;

            assert_true(cluster->left >= left - 0.001f);
            left = cluster->left;
            end = (char *)memcpy(end, text + cluster->offset, size) + size;
        }

        *end++ = '|';
    }

    end[-1] = '\0';
    return shown;
}

TEST(every_glyph_is_drawn_by_its_index_whether_or_not_it_has_a_code_point) {
    press shop = press_for_measuring();
    const dn_font *font = dn_assets_get(shop.assets, "font", copy_font(DEVANAGARI_FONT, "a.ttf"));
    int count = (int)hb_face_get_glyph_count(hb_font_get_face(font->face->shaper));
    dn_glyph_image image = {0};

    assert_true(count > 500);

    for (int index = 0; index < count; index += 7) {
        dn_rect box = reference_glyph_box(DEVANAGARI_FONT, 60, index);
        dn_glyph_form form = {.index = index, .size = 60};

        assert_int_equal(dn_rasterize(font->face->rasterizer, form, &image), box.w > 0);

        if (box.w > 0) {
            assert_near(image.left, box.x, 1.1);
            assert_near(image.top, box.y, 1.1);
            assert_near(image.left + image.width, box.x + box.w, 1.1);
            assert_near(image.top + image.height, box.y + box.h, 1.1);
        }
    }

    arrfree(image.pixels);
    press_close(&shop);
}

TEST(a_ligature_is_one_glyph_with_a_caret_in_its_middle) {
    press shop = press_for_measuring();
    dn_text_style style = {.size = DN_SOME(100)};
    float width = reference_advance(DEFAULT_FONT, 100, 0xFB01);
    const dn_text_layout *layout = layout_of(&shop, "fi", style);

    assert_int_equal(arrlen(layout->glyphs), 1);
    assert_int_equal(layout->glyphs[0].index, reference_glyph(DEFAULT_FONT, 0xFB01));
    assert_near(caret_x(&shop, "fi", 1, style) - caret_x(&shop, "fi", 0, style), width / 2, 0.001);
    assert_int_equal(dn_text_offset_at(shop.assets, "fi", (dn_vec2){width / 2, 0}, &style), 1);

    style.wrap = DN_SOME(1);
    assert_string_equal(as_shown(&shop, "fifi", style), "fi|fi");
    style.wrap = DN_SOME(170);
    assert_string_equal(as_shown(&shop, "of\u00ADish", style), "of\u00AD|ish");
    press_close(&shop);
}

TEST(arabic_letters_join_and_run_from_the_right) {
    /* Seen, lam and meem, as shown from the left: final, medial and initial. */
    const int forms[] = {0xFEE2, 0xFEE0, 0xFEB3};
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = style_in(ARABIC_FONT);
    static uint8_t expected[PAGE_WIDTH * PAGE_HEIGHT], glyph[PAGE_WIDTH * PAGE_HEIGHT];
    float pen = caret_x(&shop, "سلم", 6, style);
    int worst = 0;

    for (size_t i = 0; i < DN_COUNT_OF(forms); i++) {
        dn_vec2 at = {20 + roundf(pen), roundf(reference_ascent(ARABIC_FONT, 100))};
        reference_draw(ARABIC_FONT, 100, forms[i], at, glyph, PAGE_WIDTH, PAGE_HEIGHT);
        pen += reference_advance(ARABIC_FONT, 100, forms[i]);

        for (size_t k = 0; k < sizeof glyph; k++) {
            expected[k] += glyph[k] * (255 - expected[k]) / 255;
        }
    }

    page_of_text(&shop, "سلم", (dn_vec2){20, 0}, style);

    for (size_t k = 0; k < sizeof expected; k++) {
        worst = fmax(worst, abs(shop.pixels[k].g - expected[k]));
    }

    assert_in_range(worst, 0, 24);
    assert_near(caret_x(&shop, "سلم", 0, style), pen, 0.001);
    press_close(&shop);
}

TEST(a_ligature_that_runs_from_the_right_lies_within_its_carets) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = style_in(ARABIC_FONT);
    dn_rect box = reference_box(ARABIC_FONT, 100, 0xFEFB);

    page_of_text(&shop, "لا", (dn_vec2){20, 0}, style);
    assert_near(ink_box(&shop).x, 20 + caret_x(&shop, "لا", 4, style) + box.x, 1.5);
    assert_near(ink_box(&shop).w, box.w, 2);
    press_close(&shop);
}

TEST(devanagari_has_conjuncts_and_a_vowel_that_goes_before_its_consonant) {
    press shop = press_for_measuring();
    dn_text_style style = style_in(DEVANAGARI_FONT);
    const dn_text_layout *layout = layout_of(&shop, "कि", style);

    assert_int_equal(arrlen(layout->glyphs), 2);
    assert_int_equal(layout->glyphs[1].index, reference_glyph(DEVANAGARI_FONT, 0x915));
    assert_true(layout->glyphs[1].offset.x > layout->glyphs[0].offset.x + 10);
    assert_int_equal(arrlen(layout_of(&shop, "क्ष", style)->glyphs), 1);
    press_close(&shop);
}

TEST(a_thai_tone_mark_rises_over_a_vowel) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = style_in(THAI_FONT);

    page_of_text(&shop, "ที", (dn_vec2){20, 40}, style);
    float vowel_top = ink_box(&shop).y;
    page_of_text(&shop, "ที่", (dn_vec2){20, 40}, style);

    assert_true(ink_box(&shop).y < vowel_top - 10);
    assert_near(advance_of(&shop, "ที่", style), reference_advance(THAI_FONT, 100, 0xE17), 0.001);
    press_close(&shop);
}

TEST(each_paragraph_runs_as_its_first_letter_does_unless_the_style_says) {
    press shop = press_for_measuring();
    dn_text_style style = style_in(HEBREW_FONT);

    assert_string_equal(as_shown(&shop, "ab " ALEF BET " 12!\r\n" ALEF BET " ab 12!", style),
                        "ab 12 " BET ALEF "!|!ab 12 " BET ALEF);
    assert_string_equal(as_shown(&shop, "ab!", style), "ab!");

    float natural = dn_text_caret(shop.assets, "ab!", 3, &style).x;
    style.direction = DN_TEXT_RIGHT_TO_LEFT;
    assert_string_equal(as_shown(&shop, "ab!", style), "!ab");
    assert_true(caret_x(&shop, "ab!", 3, style) < natural / 10);
    press_close(&shop);
}

TEST(brackets_are_mirrored_where_text_runs_from_the_right) {
    press shop = press_for_measuring();
    const dn_text_layout *layout = layout_of(&shop, "(" ALEF, style_in(HEBREW_FONT));
    const dn_face *face = layout->runs[0].face;

    assert_int_equal(layout->glyphs[0].index, dn_face_glyph(face, ')'));
    assert_int_not_equal(layout->glyphs[0].index, dn_face_glyph(face, '('));
    press_close(&shop);
}

TEST(lines_are_filled_in_the_order_of_the_text_and_spaces_hang_at_the_far_end) {
    press shop = press_for_measuring();
    dn_text_style style = style_in(HEBREW_FONT);
    const char *text = ALEF BET " ab cd " GIMEL DALET;

    style.wrap = DN_SOME(300);
    style.align = DN_TEXT_RIGHT;
    assert_string_equal(as_shown(&shop, text, style), " ab " BET ALEF "|" DALET GIMEL " cd");
    assert_near(caret_x(&shop, text, 0, style), 0, 3);
    assert_near(caret_x(&shop, text, 8, style), 0, 3);
    press_close(&shop);
}

TEST(each_gap_of_a_mixed_line_has_its_own_caret) {
    const char *texts[] = {"ab" ALEF BET "cd", ALEF BET "ab" GIMEL, ALEF BET "12", "a" ALEF BET};
    press shop = press_for_measuring();
    dn_text_style style = style_in(HEBREW_FONT);

    for (int i = 0; i < 12; i++) {
        const char *text = texts[i % 4];
        style.direction = i / 4;

        for (size_t offset = 0; offset <= strlen(text); offset += (text[offset] & 0x80) ? 2 : 1) {
            dn_vec2 near_it = {caret_x(&shop, text, offset, style) + (i % 2 ? 9 : -9), 0};
            assert_int_equal(dn_text_offset_at(shop.assets, text, near_it, &style), offset);
        }
    }

    press_close(&shop);
}

TEST(a_selection_across_a_change_of_direction_is_in_pieces) {
    press shop = press_for_measuring();
    dn_text_style style = style_in(HEBREW_FONT);
    const char *text = "HH" ALEF DALET "\nH";
    float h = reference_advance(DEFAULT_FONT, 100, 'H');
    float alef = reference_advance(HEBREW_FONT, 100, 0x5D0);
    float dalet = reference_advance(HEBREW_FONT, 100, 0x5D3);
    float line = reference_line_height(HEBREW_FONT, 100);
    dn_rect boxes[2];

    assert_int_equal(dn_text_selection(shop.assets, text, 4, 1, &style, boxes, 2), 2);
    assert_vec2(((dn_vec2){boxes[0].x, boxes[0].w}), h, h);
    assert_vec2(((dn_vec2){boxes[1].x, boxes[1].w}), 2 * h + dalet, alef);

    assert_int_equal(dn_text_selection(shop.assets, text, 0, 99, &style, boxes, 2), 2);
    assert_vec2(((dn_vec2){boxes[0].w, boxes[0].h}), 2 * h + dalet + alef, line);
    assert_vec2(((dn_vec2){boxes[1].y, boxes[1].w}), line, h);

    assert_int_equal(dn_text_selection(shop.assets, text, 0, 99, &style, NULL, 0), 2);
    assert_int_equal(dn_text_selection(shop.assets, text, 2, 2, &style, boxes, 2), 0);
    press_close(&shop);
}

TEST(a_long_line_from_the_right_shows_the_part_that_is_in_view) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = style_in(HEBREW_FONT);
    char text[2003] = ALEF;

    for (size_t i = 2; i < 2002; i += 2) {
        memcpy(text + i, BET, 3);
    }

    style.align = DN_TEXT_RIGHT;
    page_of_text(&shop, ALEF BET BET BET BET BET BET BET BET, (dn_vec2){390, 20}, style);
    double expected = ink_area(&shop);

    for (int pass = 0; pass < 2; pass++) {
        page_of_text(&shop, text, (dn_vec2){390, 20}, style);
        assert_near(ink_area(&shop), expected, expected / 50);
    }

    press_close(&shop);
}

TEST(a_letter_and_its_accent_come_from_one_font) {
    press shop = press_for_measuring();
    dn_text_style style = {.font = dn_asset("body"), .size = DN_SOME(100)};

    /* Only the fallback has the vowel sign, but both have the dash. */
    copy_font(DEFAULT_FONT, "own.ttf");
    copy_font(DEVANAGARI_FONT, "other.ttf");
    list_assets(&shop, "\"body\": {\"path\": \"own.ttf\", \"fallbacks\": [\"other.ttf\"]}");

    const dn_text_layout *layout = layout_of(&shop, "--\u0941", style);
    assert_int_equal(arrlen(layout->runs), 2);
    assert_int_equal(layout->runs[1].first, 1);
    assert_int_equal(test_count_logged("no font has"), 0);
    press_close(&shop);
}

TEST(a_fallback_is_scaled_and_shifted_only_where_it_stands_in) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = {.font = dn_asset("own.ttf"), .size = DN_SOME(100)};
    dn_rect box = reference_box(HEBREW_FONT, 150, 0x5D0);

    copy_font(DEFAULT_FONT, "own.ttf");
    copy_font(HEBREW_FONT, "other.ttf");
    list_assets(&shop, "\"own.ttf\": {\"fallbacks\": [\"other.ttf\"]},"
                       "\"other.ttf\": {\"fallback_scale\": 1.5, \"fallback_shift\": 0.25}");

    page_of_text(&shop, ALEF, (dn_vec2){20, 20}, style);
    assert_near(ink_box(&shop).y, 20 + reference_ascent(DEFAULT_FONT, 100) + 25 + box.y, 1.5);
    assert_near(ink_box(&shop).h, box.h, 2);
    assert_near(advance_of(&shop, ALEF, style), reference_advance(HEBREW_FONT, 150, 0x5D0), 0.001);

    style.font = dn_asset("other.ttf");
    assert_near(advance_of(&shop, ALEF, style), reference_advance(HEBREW_FONT, 100, 0x5D0), 0.001);
    press_close(&shop);
}
