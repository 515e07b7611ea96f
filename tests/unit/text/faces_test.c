/* Colour glyphs, and outlines that are made of pixels. */
#include "fixture.h"

#include "core/array.h"
#include "data/file.h"
#include "text/layout.h"

#include <math.h>
#include <string.h>

typedef struct new_table {
    const char *tag;
    const uint16_t *words;
    size_t count;
} new_table;

static void add_table(hb_face_t *builder, hb_tag_t tag, hb_blob_t *blob) {
    if (hb_blob_get_length(blob) > 0) {
        assert_true(hb_face_builder_add_table(builder, tag, blob));
    }

    hb_blob_destroy(blob);
}

static hb_blob_t *big_endian(new_table table) {
    uint8_t *bytes = NULL;

    for (size_t i = 0; i < table.count; i++) {
        arrput(bytes, table.words[i] >> 8);
        arrput(bytes, table.words[i] & 0xFF);
    }

    hb_blob_t *blob = hb_blob_create((char *)bytes, arrlenu(bytes), HB_MEMORY_MODE_DUPLICATE, 0, 0);
    arrfree(bytes);
    return blob;
}

/* Makes an asset of the default font's tables that are named in `kept`, and of new ones. */
static dn_id make_font(const char *kept, const new_table *tables, size_t count) {
    size_t size;
    char *file = (char *)dn_file_read(DEFAULT_FONT, &size);
    hb_blob_t *blob = hb_blob_create(file, size, HB_MEMORY_MODE_READONLY, file, dn_free);
    hb_face_t *source = hb_face_create(blob, 0);
    hb_face_t *builder = hb_face_builder_create();

    for (const char *name = kept; *name; name += 5) {
        hb_tag_t tag = hb_tag_from_string(name, 4);
        add_table(builder, tag, hb_face_reference_table(source, tag));
    }

    for (size_t i = 0; i < count; i++) {
        add_table(builder, hb_tag_from_string(tables[i].tag, 4), big_endian(tables[i]));
    }

    hb_blob_t *made = hb_face_reference_blob(builder);
    test_write_bytes("made.ttf", hb_blob_get_data(made, NULL), hb_blob_get_length(made));

    hb_blob_destroy(made);
    hb_face_destroy(builder);
    hb_face_destroy(source);
    hb_blob_destroy(blob);
    return dn_asset("made.ttf");
}

static int count_pixels(const press *shop, bool (*test)(dn_color)) {
    int count = 0;

    for (int i = 0; i < shop->width * shop->height; i++) {
        count += test(shop->pixels[i]);
    }

    return count;
}

static bool is_yellow(dn_color c) {
    return c.r > 200 && c.g > 160 && c.b < 100;
}

static bool is_blue(dn_color c) {
    return c.r == 0 && c.g == 0 && c.b == 255;
}

static bool is_grey(dn_color c) {
    return c.g > 0 && c.g < 255;
}

static dn_text_style with_emoji(press *shop) {
    copy_font(DEFAULT_FONT, "own.ttf");
    copy_font(CJK_FONT, "plain.ttc");
    copy_font(EMOJI_FONT, "emoji.ttf");
    list_assets(shop, "\"own.ttf\": {\"fallbacks\": [\"plain.ttc\", \"emoji.ttf\"]}");
    return (dn_text_style){.font = dn_asset("own.ttf"), .size = DN_SOME(50)};
}

TEST(an_emoji_keeps_its_colours_and_casts_a_plain_shadow) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = with_emoji(&shop);

    style.color = DN_SOME(dn_rgb(0x0000ff));
    page_of_text(&shop, "🟡", (dn_vec2){20, 20}, style);

    dn_rect disc = ink_box(&shop);
    double area = M_PI * disc.w * disc.h / 4;
    assert_in_range(disc.w, 50, dn_text_measure(shop.assets, "🟡", &style).x);
    assert_near(disc.h, disc.w, 2);
    assert_true(count_pixels(&shop, is_yellow) > area * 0.7);

    style.shadow = (dn_vec2){100, 0};
    style.shadow_color = DN_SOME(dn_rgb(0x0000ff));
    page_of_text(&shop, "🟡", (dn_vec2){20, 20}, style);
    assert_near(count_pixels(&shop, is_blue), area, area * 0.2);

    style.fade = 0.5f;
    page_of_text(&shop, "🟡", (dn_vec2){20, 20}, style);
    assert_int_equal(count_pixels(&shop, is_yellow), 0);
    press_close(&shop);
}

TEST(a_series_of_emoji_is_one_cluster_and_one_picture) {
    const char *series[] = {"👩‍👩‍👧", "🇯🇵", "👍🏽", "1\uFE0F\u20E3", "©\uFE0F"};
    press shop = press_for_measuring();
    dn_text_style style = with_emoji(&shop);

    for (size_t i = 0; i < DN_COUNT_OF(series); i++) {
        const dn_text_layout *layout =
            dn_layout_text("test", shop.assets, (dn_text_source){series[i], 0}, &style);

        assert_int_equal(arrlen(layout->clusters), 2);
        assert_int_equal(arrlen(layout->glyphs), 1);
        assert_true(layout->runs[0].face->has_colors);
    }

    const dn_text_layout *plain =
        dn_layout_text("test", shop.assets, (dn_text_source){"1©©\uFE0E", 0}, &style);
    assert_int_equal(arrlen(plain->runs), 1);
    assert_false(plain->runs[0].face->has_colors);
    assert_int_equal(test_count_logged("no font has"), 0);
    press_close(&shop);
}

TEST(plain_digits_do_not_come_from_a_font_of_emoji) {
    press shop = press_for_measuring();
    dn_text_style style = {.font = copy_font(HEBREW_FONT, "own.ttf")};

    copy_font(EMOJI_FONT, "emoji.ttf");
    list_assets(&shop, "\"own.ttf\": {\"fallbacks\": [\"emoji.ttf\"]}");

    assert_int_equal(reference_glyph(HEBREW_FONT, '8'), 0);
    assert_near(dn_text_measure(shop.assets, "8", &style).x,
                reference_advance(DEFAULT_FONT, 16, '8'), 0.001);
    press_close(&shop);
}

TEST(the_layers_of_a_colour_glyph_are_painted_from_the_back) {
    /* "A" is a blue "l" with a yellow "-" over it. */
    const uint16_t layers[] = {0,
                               1,
                               0,
                               14,
                               0,
                               20,
                               2,
                               reference_glyph(DEFAULT_FONT, 'A'),
                               0,
                               2,
                               reference_glyph(DEFAULT_FONT, 'l'),
                               0,
                               reference_glyph(DEFAULT_FONT, '-'),
                               1};
    const uint16_t palette[] = {0, 2, 1, 2, 0, 14, 0, 0xFF00, 0x00FF, 0x00FF, 0xFFFF};
    const new_table tables[] = {{"COLR", layers, DN_COUNT_OF(layers)},
                                {"CPAL", palette, DN_COUNT_OF(palette)}};
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = {.font = make_font("cmap glyf head hhea hmtx loca maxp ", tables, 2),
                           .size = DN_SOME(200),
                           .color = DN_SOME(dn_rgb(0xff0000))};
    dn_rect stem = reference_box(DEFAULT_FONT, 200, 'l');
    dn_rect dash = reference_box(DEFAULT_FONT, 200, '-');

    page_of_text(&shop, "A", (dn_vec2){20, 0}, style);
    assert_near(count_pixels(&shop, is_yellow), dash.w * dash.h, 80);
    assert_near(count_pixels(&shop, is_blue), stem.w * (stem.h - dash.h), 300);
    press_close(&shop);
}

/* A font of 8 pixels to the em, in which every character is the same step: a column of three
 * pixels, and one beside its foot. With `slope`, it is a triangle in the same box. */
static dn_id make_stepped_font(bool slope) {
    enum {
        U = 256,
        GLYPHS = 128,
        WORDS = 22
    };
    const int16_t across[2][6] = {{0, 0, U, 0, U, 0}, {0, 0, U, U, 0, 0}};
    const int16_t up[2][6] = {{0, 3 * U, 0, -2 * U, 0, -U},
                              {0, 3 * U, -3 * U / 2, -3 * U / 2, 0, 0}};
    uint16_t shape[WORDS] = {1, 0, 0, 2 * U, 3 * U, 5, 0, 0x0101, 0x0101, 0x0101};
    uint16_t shapes[GLYPHS][WORDS], places[GLYPHS + 1] = {0};

    memcpy(shape + 10, across[slope], sizeof *across);
    memcpy(shape + 16, up[slope], sizeof *up);

    /* The first glyph, which is for missing characters, is blank. */
    for (int i = 0; i < GLYPHS; i++) {
        memcpy(shapes[i], shape, sizeof shape);
        places[i + 1] = i * WORDS;
    }

    const uint16_t line[18] = {1, 0, 6 * U, (uint16_t)(-2 * U), [17] = 1};
    const uint16_t advances[GLYPHS + 1] = {3 * U};
    const uint16_t profile[16] = {1, 0, GLYPHS, 6, 1, 0, 0, 2};
    const new_table tables[] = {{"glyf", shapes[0], sizeof shapes / 2},
                                {"loca", places, GLYPHS + 1},
                                {"hhea", line, 18},
                                {"hmtx", advances, GLYPHS + 1},
                                {"maxp", profile, 16}};
    return make_font("cmap head ", tables, DN_COUNT_OF(tables));
}

TEST(a_font_of_pixels_is_crisp_at_the_nearest_whole_multiple) {
    const float sizes[] = {7, 8, 15.3f, 18, 26, 56, 150};
    const int multiples[] = {1, 1, 2, 2, 3, 7, 19};
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = {.font = make_stepped_font(false), .align = DN_TEXT_CENTER};

    for (size_t i = 0; i < DN_COUNT_OF(sizes); i++) {
        int m = multiples[i];
        style.size = DN_SOME(sizes[i]);

        page_of_text(&shop, "abc", (dn_vec2){200.3f, 20.6f}, style);
        assert_vec2(dn_text_measure(shop.assets, "abc", &style), 9 * m, 8 * m);
        assert_near(ink_area(&shop), 3 * 4 * m * m, 0.001);
        assert_int_equal(count_pixels(&shop, is_grey), 0);
    }

    style.size = DN_SOME(8);
    style.outline = 1;
    style.outline_color = DN_SOME(dn_rgb(0x0000ff));
    page_of_text(&shop, "a", (dn_vec2){200, 20}, style);
    assert_int_equal(count_pixels(&shop, is_blue), 4 * 5 - 2 - 4);
    assert_near(ink_area(&shop), 4 + 14 / 3.0, 0.001);
    press_close(&shop);
}

TEST(a_font_of_pixels_is_crisp_at_any_zoom_and_keeps_its_lines) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = {
        .font = make_stepped_font(false), .size = DN_SOME(8), .wrap = DN_SOME(9)};

    dn_draw_text_source(page_begin(&shop), (dn_text_source){"abc", 0}, (dn_vec2){20, 20}, 2.4f,
                        &style);
    page_end(&shop);

    assert_int_equal(count_pixels(&shop, is_grey), 0);
    assert_near(ink_box(&shop).w, 8 * 2.4, 1);
    assert_near(ink_box(&shop).h, 3 * 2.4, 1);
    press_close(&shop);
}

static float line_height_at_18(bool slope, const char *listing) {
    press shop = press_for_measuring();
    dn_text_style style = {.font = make_stepped_font(slope), .size = DN_SOME(18)};

    list_assets(&shop, listing);
    float height = dn_text_measure(shop.assets, "a", &style).y;

    press_close(&shop);
    return height;
}

TEST(a_font_with_slopes_is_not_taken_for_pixels_and_a_manifest_can_say_otherwise) {
    assert_near(line_height_at_18(true, ""), 18, 0.001);
    assert_near(line_height_at_18(true, "\"made.ttf\": {\"pixel_size\": 8}"), 16, 0.001);
    assert_near(line_height_at_18(false, "\"made.ttf\": {\"smooth\": true}"), 18, 0.001);
}

TEST(a_missing_character_shows_although_the_font_has_no_box) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = {.font = make_stepped_font(false), .size = DN_SOME(8)};

    page_of_text(&shop, "\U00013000\U00013000", (dn_vec2){20, 20}, style);
    assert_near(ink_area(&shop), 2 * (3 * 5 - 3), 0.001);
    assert_near(ink_box(&shop).w, 8, 0);
    assert_logged_once("U+13000");
    press_close(&shop);
}
