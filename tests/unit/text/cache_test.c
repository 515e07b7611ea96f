#include "fixture.h"

#include "resource/owners.h"
#include "text/label_cache.h"

#include <SDL_stdinc.h>
#include <stdio.h>
#include <string.h>

static SDL_malloc_func sdl_malloc;
static int sdl_allocations;

static void *count_sdl_malloc(size_t size) {
    sdl_allocations++;
    return sdl_malloc(size);
}

/* Makes no picture, and counts only what SDL allocates for the text: on the SDL3 compatibility
 * layer, even asking for a window's size allocates. */
static void draw_frame(press *shop, const char *text, dn_text_style style) {
    int before = sdl_allocations;
    dn_renderer_begin_frame(shop->renderer, &(dn_frame_desc){.count_only = true});
    dn_canvas *canvas = dn_renderer_begin_screen(shop->renderer, shop->assets);
    sdl_allocations = before;

    dn_draw_text(canvas, text, (dn_vec2){0}, &style);
    dn_renderer_end_pass(shop->renderer);
    dn_renderer_end_frame(shop->renderer);
}

TEST(a_changing_counter_allocates_nothing) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = {.outline = 1, .shadow = {1, 1}, .wrap = DN_SOME(200)};
    draw_frame(&shop, "Score 0", style);
    draw_frame(&shop, "Score 0", style);

    SDL_calloc_func sdl_calloc;
    SDL_realloc_func sdl_realloc;
    SDL_free_func sdl_free;
    SDL_GetMemoryFunctions(&sdl_malloc, &sdl_calloc, &sdl_realloc, &sdl_free);
    SDL_SetMemoryFunctions(count_sdl_malloc, sdl_calloc, sdl_realloc, sdl_free);
    size_t allocations = test_allocation_count();

    for (int score = 1; score < 100000; score += 37) {
        char text[32];
        snprintf(text, sizeof text, "Score %d", score);
        draw_frame(&shop, text, style);
    }

    int for_digits = sdl_allocations;
    draw_frame(&shop, "Score X", style);
    SDL_SetMemoryFunctions(sdl_malloc, sdl_calloc, sdl_realloc, sdl_free);

    assert_int_equal(test_allocation_count(), allocations);
    assert_int_equal(for_digits, 0);
    assert_true(sdl_allocations > 0);
    press_close(&shop);
}

static void zoom_through(press *shop, const char *text) {
    for (int step = 0; step < 120; step++) {
        draw_frame(shop, text, (dn_text_style){.size = DN_SOME(10 + 3.1f * step)});
    }
}

TEST(memory_stops_growing_under_an_endless_zoom) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    size_t empty = test_bytes_in_use();

    /* Each of these draws about ten sheets of glyphs. */
    zoom_through(&shop, "W@M\nŒ%Ж");
    size_t full = test_bytes_in_use();
    zoom_through(&shop, "ÆQШ\nÅ&Ю");
    zoom_through(&shop, "OGЩ\nÖ©Ф");

    size_t sheet = 4 << 20;
    assert_true(full - empty >= DN_GLYPH_SHEET_LIMIT * sheet / 2);
    assert_true(test_bytes_in_use() <= full + sheet);

    dn_rect stem = reference_box(DEFAULT_FONT, 100, 'l');
    page_of_text(&shop, "l", (dn_vec2){20, 20}, (dn_text_style){.size = DN_SOME(100)});
    assert_near(ink_area(&shop), stem.w * stem.h, 5);
    press_close(&shop);
}

TEST(a_paragraph_in_two_fonts_is_one_draw_call) {
    press shop = press_for_drawing(DN_BACKEND_GL, 1);

    page_of_text(&shop, "Low tide\n潮が引く", (dn_vec2){20, 20}, (dn_text_style){.outline = 1});
    assert_int_equal(dn_renderer_stats(shop.renderer).quads, 2 * 11);
    assert_int_equal(dn_renderer_stats(shop.renderer).draw_calls, 1);

    press_close(&shop);
}

TEST(a_font_loaded_later_does_not_show_a_freed_fonts_glyphs) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    const char *fonts[] = {DEFAULT_FONT, CJK_FONT};

    for (int i = 0; i < 2; i++) {
        dn_text_style style = {.font = copy_font(fonts[i], "font.ttf"), .size = DN_SOME(100)};
        dn_rect stem = reference_box(fonts[i], 100, 'l');

        page_of_text(&shop, "l", (dn_vec2){20, 20}, style);
        assert_near(ink_area(&shop), stem.w * stem.h, 5);

        dn_assets_destroy(shop.assets);
        shop.assets = dn_assets_create(shop.resources);
    }

    press_close(&shop);
}

TEST(a_long_text_is_measured_afresh_when_its_letters_or_its_style_change) {
    press shop = press_for_measuring();
    char text[4001] = {0};

    for (int i = 0; i < 4000; i++) {
        text[i] = i % 2 == 0 ? 'a' : '\n';
    }

    float line = dn_text_measure(shop.assets, "a", NULL).y;
    assert_near(dn_text_measure(shop.assets, text, NULL).y, 2001 * line, 0.1);
    assert_near(dn_text_measure(shop.assets, text, &(dn_text_style){.size = DN_SOME(32)}).y,
                4002 * line, 0.1);

    text[3001] = 'a';
    assert_near(dn_text_measure(shop.assets, text, NULL).y, 2000 * line, 0.1);
    assert_near(dn_text_caret(shop.assets, text, 2000, NULL).y, 1000 * line, 0.1);
    press_close(&shop);
}

TEST(a_long_text_that_changes_in_every_frame_allocates_nothing) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    char text[3001] = {0};
    memset(text, 'a', 3000);

    draw_frame(&shop, text, (dn_text_style){.wrap = DN_SOME(300)});
    draw_frame(&shop, text, (dn_text_style){.wrap = DN_SOME(300)});
    size_t before = test_allocation_count();

    for (int i = 0; i < 10; i++) {
        text[2999 - i] = '\0';
        draw_frame(&shop, text, (dn_text_style){.wrap = DN_SOME(300)});
    }

    assert_int_equal(test_allocation_count(), before);
    press_close(&shop);
}

/* Labels */

static dn_color first_page[PAGE_WIDTH * PAGE_HEIGHT];

/* Trailing spaces make a text too long to be kept as a label, and show nothing. */
static void assert_label_looks_as_if_painted_afresh(press *shop, const char *text, dn_vec2 at,
                                                    dn_text_style style) {
    char padded[DN_LONG_TEXT + 1];
    snprintf(padded, sizeof padded, "%-*s", DN_LONG_TEXT, text);

    page_of_text(shop, text, at, style);
    memcpy(first_page, shop->pixels, sizeof first_page);
    assert_true(ink_area(shop) > 0);

    page_of_text(shop, padded, at, style);
    assert_memory_equal(shop->pixels, first_page, sizeof first_page);
}

TEST(a_label_that_is_drawn_again_takes_on_every_change_of_style_and_place) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    const dn_text_run runs[] = {{4, 7, {255, 0, 0, 255}}};
    const dn_text_style styles[] = {
        {0},
        {.color = DN_SOME(dn_rgb(0x00ff00))},
        {.runs = runs, .run_count = 1},
        {.fade = 0.5f},
        {.size = DN_SOME(17)},
        {.wrap = DN_SOME(50)},
        {.wrap = DN_SOME(50), .line_spacing = DN_SOME(2)},
        {.valign = DN_TEXT_MIDDLE},
        {.outline = 1, .outline_color = DN_SOME(dn_rgb(0x0000ff))},
        {.outline = 2, .outline_color = DN_SOME(dn_rgb(0xff00ff))},
        {.shadow = {2, 2}, .shadow_color = DN_SOME(DN_WHITE)},
        {.shadow = {2, -9}, .shadow_color = DN_SOME(DN_WHITE)},
    };

    for (size_t i = 0; i < DN_COUNT_OF(styles); i++) {
        /* First out of view, then partly in it, and then wholly. */
        page_of_text(&shop, "Low tide 潮", (dn_vec2){-900, 50}, styles[i]);
        assert_label_looks_as_if_painted_afresh(&shop, "Low tide 潮", (dn_vec2){-20, 50},
                                                styles[i]);
        assert_label_looks_as_if_painted_afresh(&shop, "Low tide 潮", (dn_vec2){90.4f, 70},
                                                styles[i]);
    }

    press_close(&shop);
}

TEST(a_label_shows_if_only_its_shadow_or_its_far_end_is_in_view) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    char wide[901] = {0};
    memset(wide, 'W', 900);

    assert_label_looks_as_if_painted_afresh(
        &shop, "Eel", (dn_vec2){-900, 50},
        (dn_text_style){.shadow = {950, 0}, .shadow_color = DN_SOME(DN_WHITE)});
    assert_label_looks_as_if_painted_afresh(&shop, wide, (dn_vec2){-60000, 50},
                                            (dn_text_style){.size = DN_SOME(100)});
    press_close(&shop);
}

TEST(a_label_is_rasterised_again_for_a_zoomed_camera) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_camera camera = dn_camera_of((dn_rect){0, 0, PAGE_WIDTH, PAGE_HEIGHT});
    dn_rect stem = reference_box(DEFAULT_FONT, 100, 'l');

    page_of_text(&shop, "l", camera.position, (dn_text_style){.size = DN_SOME(25)});
    camera.zoom = 4;
    dn_camera_jump(&camera, camera.position);

    page_begin(&shop);
    dn_renderer_end_pass(shop.renderer);
    dn_draw_text(dn_renderer_begin_world(shop.renderer, shop.assets, &camera, 1), "l",
                 camera.position, &(dn_text_style){.size = DN_SOME(25)});
    page_end(&shop);

    assert_near(ink_area(&shop), stem.w * stem.h, 5);
    press_close(&shop);
}

TEST(a_label_outlives_the_sheet_that_its_glyphs_were_on) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);

    page_of_text(&shop, "Low tide", (dn_vec2){20, 20}, (dn_text_style){0});
    zoom_through(&shop, "W@M\nŒ%Ж");
    assert_label_looks_as_if_painted_afresh(&shop, "Low tide", (dn_vec2){20, 20},
                                            (dn_text_style){0});
    press_close(&shop);
}

TEST(a_label_in_use_stays_while_any_number_of_others_pass_through) {
    const dn_full_style style = {.size = 16};
    dn_label_cache cache = {0};
    dn_label_key kept = dn_label_key_of(NULL, &style, 1, "kept");
    dn_label_key unused = dn_label_key_of(NULL, &style, 1, "unused");

    dn_label_cache_add(&cache, &kept, 4)->size.x = 7;
    dn_label_cache_add(&cache, &unused, 6);
    size_t allocations = test_allocation_count();

    for (int i = 0; i < 100000; i++) {
        char text[16];
        snprintf(text, sizeof text, "%d", i);
        dn_label_key passing = dn_label_key_of(NULL, &style, 1, text);

        assert_null(dn_label_cache_find(&cache, &passing));
        dn_label_cache_add(&cache, &passing, i < 50000 ? 0 : 20);

        if (i % 2000 == 0) {
            assert_near(dn_label_cache_find(&cache, &kept)->size.x, 7, 0);
        }
    }

    assert_null(dn_label_cache_find(&cache, &unused));
    assert_int_equal(test_allocation_count(), allocations);
    dn_label_cache_clear(&cache);
}
