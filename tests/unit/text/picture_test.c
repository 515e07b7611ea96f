#include "fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ON_BACKEND(name, suffix, backend, density)        \
    TEST(name##_on_##suffix) {                            \
        press shop = press_for_drawing(backend, density); \
        name(&shop);                                      \
        press_close(&shop);                               \
    }

/* A case that runs on each back end, with a window of `density` pixels to each of the page's. */
#define PICTURE_TEST(name, density)                          \
    static void name(press *shop);                           \
    ON_BACKEND(name, gl, DN_BACKEND_GL, density)             \
    ON_BACKEND(name, sdl, DN_BACKEND_SDL, density)           \
    ON_BACKEND(name, software, DN_BACKEND_SOFTWARE, density) \
    static void name(press *shop)

static void assert_box(dn_rect box, dn_rect expected, float slack) {
    assert_near(box.x, expected.x, slack);
    assert_near(box.y, expected.y, slack);
    assert_near(box.x + box.w, expected.x + expected.w, slack);
    assert_near(box.y + box.h, expected.y + expected.h, slack);
}

static void assert_color(dn_color color, int r, int g, int b) {
    assert_near(color.r, r, 2);
    assert_near(color.g, g, 2);
    assert_near(color.b, b, 2);
}

/* Where a glyph of the default font lies when the text's top left is at `corner`. */
static dn_rect expected_box(int code_point, float size, dn_vec2 corner) {
    dn_rect box = reference_box(DEFAULT_FONT, size, code_point);

    box.x += corner.x;
    box.y += corner.y + roundf(reference_ascent(DEFAULT_FONT, size));
    return box;
}

/* Compares every pixel with stb_truetype's drawing. A glyph scaled up from a smaller one, or out of
 * place by a pixel, is off by 100 or more along its edges. */
static void assert_shows_glyph(press *shop, const char *font, int code_point, float size,
                               dn_vec2 corner) {
    uint8_t *expected = calloc(shop->width, shop->height);
    dn_vec2 pen = {corner.x, corner.y + roundf(reference_ascent(DEFAULT_FONT, size))};
    int worst = 0;

    reference_draw(font, size, code_point, pen, expected, shop->width, shop->height);

    for (int i = 0; i < shop->width * shop->height; i++) {
        worst = fmax(worst, abs(shop->pixels[i].g - expected[i]));
    }

    free(expected);
    assert_in_range(worst, 0, 24);
}

static dn_color *keep_pixels(press *shop) {
    size_t size = (size_t)shop->width * shop->height * sizeof(dn_color);
    return memcpy(malloc(size), shop->pixels, size);
}

/* Frees `kept`. */
static void assert_same_pixels(press *shop, dn_color *kept, int slack) {
    int worst = 0;

    for (int i = 0; i < shop->width * shop->height; i++) {
        worst = fmax(worst, abs(shop->pixels[i].r - kept[i].r));
        worst = fmax(worst, abs(shop->pixels[i].g - kept[i].g));
        worst = fmax(worst, abs(shop->pixels[i].b - kept[i].b));
    }

    free(kept);
    assert_in_range(worst, 0, slack);
    assert_true(ink_area(shop) > 10);
}

PICTURE_TEST(glyphs_match_an_independent_rasteriser, 1) {
    dn_vec2 corner = {30, 20};

    page_of_text(shop, "g", corner, (dn_text_style){.size = DN_SOME(100)});
    assert_shows_glyph(shop, DEFAULT_FONT, 'g', 100, corner);

    page_of_text(shop, "E\u0301", corner, (dn_text_style){.size = DN_SOME(60.5f)});
    assert_shows_glyph(shop, DEFAULT_FONT, 0xC9, 60.5f, corner);

    page_of_text(shop, "\xFF", corner, (dn_text_style){.size = DN_SOME(64)});
    assert_shows_glyph(shop, DEFAULT_FONT, 0xFFFD, 64, corner);

    page_of_text(shop, "\U0001F426", corner, (dn_text_style){.size = DN_SOME(64)});
    assert_shows_glyph(shop, DEFAULT_FONT, 0x1F426, 64, corner);

    page_of_text(shop, "潮", corner, (dn_text_style){.size = DN_SOME(80)});
    assert_shows_glyph(shop, CJK_FONT, 0x6F6E, 80, corner);
}

PICTURE_TEST(text_is_sharp_on_a_dense_display, 2) {
    page_of_text(shop, "g", (dn_vec2){30, 20}, (dn_text_style){.size = DN_SOME(40)});
    assert_shows_glyph(shop, DEFAULT_FONT, 'g', 80, (dn_vec2){60, 40});
}

PICTURE_TEST(text_is_sharp_under_zoom, 1) {
    dn_camera camera = dn_camera_of((dn_rect){0, 0, PAGE_WIDTH, PAGE_HEIGHT});
    camera.zoom = 5;

    dn_renderer_begin_frame(shop->renderer, &(dn_frame_desc){.clear = DN_BLACK});
    dn_canvas *canvas = dn_renderer_begin_world(shop->renderer, shop->assets, &camera, 1);
    dn_draw_text(canvas, "g", (dn_vec2){190, 130}, NULL);
    page_end(shop);

    /* The page's centre, (200, 150), stays where it is. */
    assert_shows_glyph(shop, DEFAULT_FONT, 'g', 80, (dn_vec2){150, 50});
}

PICTURE_TEST(small_glyphs_sit_between_pixels, 1) {
    const char *text = "l l l l l l l l l l l l";
    dn_text_style style = {.size = DN_SOME(13)};
    dn_rect stem = expected_box('l', 13, (dn_vec2){10, 10});
    page_of_text(shop, text, (dn_vec2){10, 10}, style);

    for (size_t i = 0; i < strlen(text); i += 2) {
        float middle = stem.x + stem.w / 2 + dn_text_caret(shop->assets, text, i, &style).x;
        double ink = 0;
        double moment = 0;

        for (int x = (int)middle - 2; x <= (int)middle + 2; x++) {
            double cover = pixel_at(shop, x, stem.y + stem.h / 2).g / 255.0;
            ink += cover;
            moment += cover * (x + 0.5);
        }

        assert_near(ink, stem.w, 0.1);
        assert_near(moment / ink, middle, 0.2);
    }
}

PICTURE_TEST(huge_text_keeps_its_size, 1) {
    dn_rect dot = expected_box('.', 1200, (dn_vec2){20, -1050});

    page_of_text(shop, ".", (dn_vec2){20, -1050}, (dn_text_style){.size = DN_SOME(1200)});
    assert_box(ink_box(shop), dot, 5);
}

PICTURE_TEST(all_ink_is_inside_the_measured_box, 1) {
    const char *texts[] = {"hi\nho\nha", "jÅf\nJy潮", "To a friend of", "äöü"};
    const float sizes[] = {13, 47.5f};

    for (int i = 0; i < 24; i++) {
        dn_text_style style = {
            .size = DN_SOME(sizes[i / 12]), .align = i % 3, .wrap = DN_SOME(150)};
        dn_vec2 size = dn_text_measure(shop->assets, texts[i % 4], &style);
        dn_rect box = {200 - roundf(size.x * (i % 3) / 2), 20, size.x, size.y};

        page_of_text(shop, texts[i % 4], (dn_vec2){200, 20}, style);
        dn_rect ink = ink_box(shop);

        assert_true(ink.x >= box.x && ink.x + ink.w <= ceilf(box.x + box.w));
        assert_true(ink.y >= box.y && ink.y + ink.h <= ceilf(box.y + box.h));
        assert_box(ink, box, DN_VALUE_OR(style.size, 0) * 0.45f);

        dn_color *before = keep_pixels(shop);
        style.wrap = DN_SOME(size.x);
        page_of_text(shop, texts[i % 4], (dn_vec2){200, 20}, style);
        assert_same_pixels(shop, before, 0);
    }
}

PICTURE_TEST(an_outline_surrounds_the_fill_and_a_shadow_lies_behind_both, 1) {
    dn_vec2 corner = {50, 20};
    dn_rect stem = expected_box('l', 100, corner);
    dn_text_style style = {
        .size = DN_SOME(100), .outline = 6, .outline_color = DN_SOME(dn_rgb(0xFF0000))};
    int y = stem.y + stem.h / 2;

    page_of_text(shop, "l", corner, style);
    assert_box(ink_box(shop), (dn_rect){stem.x - 6, stem.y - 6, stem.w + 12, stem.h + 12}, 1);
    assert_color(pixel_at(shop, stem.x + 2, y), 255, 255, 255);
    assert_color(pixel_at(shop, stem.x - 3, y), 255, 0, 0);
    assert_color(pixel_at(shop, stem.x - 5.5f, stem.y - 5.5f), 0, 0, 0);

    /* Red is a third of white. The ring is four strips and four quarters of a disc. */
    double ring = 2 * 6 * (stem.w + stem.h) + M_PI * 6 * 6;
    assert_near(ink_area(shop), stem.w * stem.h + ring / 3, 10);

    style.shadow = (dn_vec2){10, 4};
    style.shadow_color = DN_SOME((dn_color){0, 0, 255, 128});
    page_of_text(shop, "l", corner, style);
    assert_box(ink_box(shop), (dn_rect){stem.x - 6, stem.y - 6, stem.w + 22, stem.h + 16}, 1);
    assert_color(pixel_at(shop, stem.x + stem.w + 3, y), 255, 0, 0);
    assert_color(pixel_at(shop, stem.x + stem.w + 9, y), 0, 0, 128);
}

PICTURE_TEST(runs_colour_their_bytes_and_fade_applies_to_all, 1) {
    const char *text = "lÍll";
    const size_t offsets[] = {0, 1, 3, 4};
    const dn_color expected[] = {{100, 100, 0, 0}, {100, 0, 0, 0}, {0, 0, 100, 0}, {100, 0, 0, 0}};
    const dn_text_run runs[] = {{1, 999, dn_rgb(0xC80000)}, {3, 4, dn_rgb(0x0000C8)}};
    dn_text_style style = {.size = DN_SOME(100),
                           .color = DN_SOME(dn_rgb(0xC8C800)),
                           .fade = 0.5f,
                           .runs = runs,
                           .run_count = 2};
    dn_rect stem = expected_box('l', 100, (dn_vec2){20, 20});

    page_of_text(shop, text, (dn_vec2){20, 20}, style);

    for (int i = 0; i < 4; i++) {
        float x = stem.x + stem.w / 2 + dn_text_caret(shop->assets, text, offsets[i], &style).x;
        assert_color(pixel_at(shop, x, 100), expected[i].r, expected[i].g, expected[i].b);
    }
}

PICTURE_TEST(glyphs_that_cross_the_edge_are_not_culled, 1) {
    dn_vec2 corners[] = {{-50, -80}, {PAGE_WIDTH - 30, PAGE_HEIGHT - 60}};

    for (int i = 0; i < 2; i++) {
        dn_rect page = {0, 0, PAGE_WIDTH, PAGE_HEIGHT};
        dn_rect shown = dn_rect_intersect(expected_box('H', 100, corners[i]), page);

        page_of_text(shop, "H", corners[i], (dn_text_style){.size = DN_SOME(100)});
        assert_near(ink_box(shop).h, shown.h, 1);
    }
}

PICTURE_TEST(text_survives_a_device_reset, 1) {
    page_of_text(shop, "Low tide", (dn_vec2){20, 20}, (dn_text_style){0});
    dn_color *before = keep_pixels(shop);

    dn_renderer_handle_event(shop->renderer, &(dn_raw_event){.kind = DN_RAW_DEVICE_RESET});
    page_of_text(shop, "Low tide", (dn_vec2){20, 20}, (dn_text_style){0});
    assert_same_pixels(shop, before, 0);
}

PICTURE_TEST(a_frame_that_overflows_the_cache_loses_no_glyph, 1) {
    page_of_text(shop, "Low\ntide", (dn_vec2){20, 20}, (dn_text_style){0});
    dn_color *alone = keep_pixels(shop);

    /* About six of these fill a sheet. They lie just past the page's right edge. */
    dn_canvas *canvas = page_begin(shop);
    dn_draw_text(canvas, "Low", (dn_vec2){20, 20}, NULL);

    for (int i = 0; i < 84; i++) {
        dn_text_style style = {.size = DN_SOME(512 - 4 * (i % 14))};
        const char *wide[] = {"W", "@", "M", "Œ", "Ж", "%"};
        dn_draw_text(canvas, wide[i / 14], (dn_vec2){PAGE_WIDTH + 1, -200}, &style);
    }

    dn_draw_text(canvas, "\ntide", (dn_vec2){20, 20}, NULL);
    page_end(shop);
    assert_same_pixels(shop, alone, 0);
}

TEST(the_back_ends_agree) {
    const char *text = "The tide is turning, 潮が満ちる. AVATAR 0123456789";
    dn_text_style style = {
        .size = DN_SOME(21.5f),
        .color = DN_SOME(dn_rgb(0xFFC53D)),
        .wrap = DN_SOME(300),
        .outline = 1.5f,
        .outline_color = DN_SOME(dn_rgb(0x2F4A7D)),
        .shadow = {2, 2},
        .shadow_color = DN_SOME((dn_color){200, 0, 0, 128}),
    };

    for (dn_backend_kind other = DN_BACKEND_SDL; other <= DN_BACKEND_SOFTWARE; other++) {
        press shop = press_for_drawing(DN_BACKEND_GL, 1);
        page_of_text(&shop, text, (dn_vec2){20.3f, 20.7f}, style);
        dn_color *from_gl = keep_pixels(&shop);
        press_close(&shop);

        shop = press_for_drawing(other, 1);
        page_of_text(&shop, text, (dn_vec2){20.3f, 20.7f}, style);
        assert_same_pixels(&shop, from_gl, 6);
        press_close(&shop);
    }
}

TEST(a_soft_hyphen_shows_only_where_a_line_breaks) {
    const char *word = "Hum\u00admel\u00adhonig";
    const dn_vec2 corner = {10, 10};
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style plain = {.size = DN_SOME(30)};
    dn_text_style narrow = {.size = DN_SOME(30),
                            .wrap = DN_SOME(dn_text_measure(shop.assets, "Hummel-", &plain).x)};

    page_of_text(&shop, "Hummelhonig", corner, plain);
    dn_color *expected = keep_pixels(&shop);
    page_of_text(&shop, word, corner, plain);
    assert_same_pixels(&shop, expected, 0);

    page_of_text(&shop, "Hummel-\nhonig", corner, plain);
    expected = keep_pixels(&shop);
    page_of_text(&shop, word, corner, narrow);
    assert_same_pixels(&shop, expected, 0);

    /* "Hummel" still fits, but its hyphen would not. */
    narrow.wrap = DN_SOME(DN_VALUE_OR(narrow.wrap, 0) - 4);
    page_of_text(&shop, "Hum-\nmel-\nhonig", corner, plain);
    expected = keep_pixels(&shop);
    page_of_text(&shop, word, corner, narrow);
    assert_same_pixels(&shop, expected, 0);
    press_close(&shop);
}

static double ink_of(press *shop, dn_text_style style) {
    page_of_text(shop, "Tide", (dn_vec2){20, 20}, style);
    return ink_area(shop);
}

PICTURE_TEST(text_that_shrinks_or_fades_to_nothing_is_not_drawn, 1) {
    assert_true(ink_of(shop, (dn_text_style){0}) > 20);
    assert_true(ink_of(shop, (dn_text_style){.size = DN_SOME(0)}) == 0);
    assert_true(ink_of(shop, (dn_text_style){.color = DN_SOME(dn_color_fade(DN_BLACK, 0))}) == 0);
}

/* Of white text on a white page. */
static bool darkens_the_page(press *shop, dn_text_style style) {
    dn_canvas *canvas = page_begin(shop);
    dn_draw_rect(canvas, (dn_rect){0, 0, PAGE_WIDTH, PAGE_HEIGHT}, DN_WHITE);
    dn_draw_text(canvas, "Tide", (dn_vec2){20, 20}, &style);
    page_end(shop);

    return ink_area(shop) < PAGE_WIDTH * PAGE_HEIGHT - 1;
}

PICTURE_TEST(an_outline_or_a_shadow_that_fades_to_nothing_is_not_drawn, 1) {
    dn_optional_color faded = DN_SOME(dn_color_fade(DN_BLACK, 0));

    assert_true(darkens_the_page(shop, (dn_text_style){.outline = 2}));
    assert_false(darkens_the_page(shop, (dn_text_style){.outline = 2, .outline_color = faded}));
    assert_true(darkens_the_page(shop, (dn_text_style){.shadow = {2, 2}}));
    assert_false(darkens_the_page(shop, (dn_text_style){.shadow = {2, 2}, .shadow_color = faded}));
}

PICTURE_TEST(a_glyph_that_is_turned_and_enlarged_is_as_sharp_as_one_of_that_size, 1) {
    dn_canvas *canvas = page_begin(shop);

    dn_draw_push_transform(
        canvas, dn_affine_from((dn_vec2){PAGE_WIDTH, PAGE_HEIGHT}, DN_PI, (dn_vec2){3, 3}));
    dn_draw_text(canvas, "R", (dn_vec2){10, 20}, &(dn_text_style){.size = DN_SOME(20)});
    dn_draw_pop_transform(canvas);
    page_end(shop);

    /* Half a turn about the middle of the page reverses its pixels. */
    for (int low = 0, high = shop->width * shop->height - 1; low < high; low++, high--) {
        dn_color held = shop->pixels[low];
        shop->pixels[low] = shop->pixels[high];
        shop->pixels[high] = held;
    }

    assert_shows_glyph(shop, DEFAULT_FONT, 'R', 60, (dn_vec2){30, 60});
}
