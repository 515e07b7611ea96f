/* Markup and the reveal. Lengths are stb_truetype's, and pictures are compared with those of plain
 * text. */
#include "fixture.h"

#include "dunlin/texture.h"
#include "input/drive.h"
#include "text/markup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define VALUE(text) "\xE2\x81\xA8" text "\xE2\x81\xA9"
#define PROMPT(label) VALUE("\xC2\xA0" label "\xC2\xA0")
#define RICH(...) ((dn_text_style){.markup = true, __VA_ARGS__})

static const dn_vec2 corner = {20, 20};

static void assert_shows(const dn_controls *controls, const char *source, const char *shown) {
    dn_markup markup = {0};

    assert_true(dn_markup_read(&markup, source, 16, (dn_prompts){.controls = controls}));
    assert_string_equal(markup.text, shown);
    dn_markup_free(&markup);
}

static dn_color *copy_page(const press *shop) {
    size_t size = sizeof(dn_color) * shop->width * shop->height;
    return memcpy(malloc(size), shop->pixels, size);
}

static bool is_same_page(const press *shop, const dn_color *other) {
    return memcmp(shop->pixels, other, sizeof(dn_color) * shop->width * shop->height) == 0;
}

static void assert_looks_like(press *shop, const char *text, dn_text_style style, const char *plain,
                              dn_text_style plain_style) {
    page_of_text(shop, plain, corner, plain_style);
    assert_true(ink_area(shop) > 0);
    dn_color *expected = copy_page(shop);

    page_of_text(shop, text, corner, style);
    assert_true(is_same_page(shop, expected));
    free(expected);
}

/* Its left half is red, and its right half green. */
static void define_flag(press *shop) {
    const dn_color pixels[] = {{255, 0, 0, 255}, {0, 255, 0, 255}};
    dn_texture_define(shop->assets, &(dn_texture_desc){"flag", 2, 1, .pixels = pixels});
}

static dn_rect box_of_red(const press *shop) {
    int left = shop->width;
    int right = -1;
    int top = shop->height;
    int bottom = -1;

    for (int i = 0; i < shop->width * shop->height; i++) {
        if (shop->pixels[i].r > 128 && shop->pixels[i].g < 64) {
            left = fmin(left, i % shop->width);
            right = fmax(right, i % shop->width);
            top = bottom < 0 ? i / shop->width : top;
            bottom = i / shop->width;
        }
    }

    return (dn_rect){left, top, right + 1 - left, bottom + 1 - top};
}

TEST(tags_are_taken_out_and_values_stay_text) {
    assert_shows(NULL, "a[wave]b[color=#ff0000]c[/color][/wave]d", "abcd");
    assert_shows(NULL, "[[wave] ]", "[wave] ]");
    assert_shows(NULL, "[wave]" VALUE("[/wave][[x") "[/wave]", VALUE("[/wave][[x"));
    assert_shows(NULL, VALUE(VALUE("a") "[shake]"), VALUE(VALUE("a") "[shake]"));
}

TEST(each_fault_is_named) {
    const char *const cases[][2] = {
        {"[colour=#ff0000]a[/colour]", "the nearest is \"color\""},
        {"[color=red]a[/color]", "[color=red]: expected"},
        {"[wave]a", "[wave] has no [/wave]"},
        {"a[/wave]", "no tag is open"},
        {"[wave][shake]a[/wave][/shake]", "expected [/shake]"},
        {"a [ b", "write [[ for a bracket"},
        {"[size=0]a[/size]", "from 1 to 1000"},
        {"[size=%]a[/size]", "from 1 to 1000"},
        {"[size]a[/size]", "needs a value"},
        {"[wave=2]a[/wave]", "takes no value"},
        {"[image=a.png:1,2,3]", "X,Y,WIDTH,HEIGHT"},
        {"[" VALUE("wave") "]a[/wave]", "a value cannot be part of a tag"},
    };

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        assert_false(dn_markup_check(cases[i][0]));
        assert_error(cases[i][1]);
    }

    assert_false(dn_markup_check_translation("[wave]a[/wave]", "[wave]b"));
    assert_true(dn_markup_check_translation("a", "b [sic]"));
    assert_true(dn_markup_check_translation("[1] a", "[1] b"));
}

TEST(markup_is_read_only_when_asked_for_and_broken_markup_shows_as_text) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);

    assert_int_equal(dn_text_length(shop.assets, "[wave]ab[/wave]", NULL), 15);
    assert_int_equal(dn_text_length(shop.assets, "[wave]ab[/wave]", &RICH()), 2);

    assert_looks_like(&shop, "[wave]a[/shake]", RICH(), "[wave]a[/shake]", (dn_text_style){0});
    page_of_text(&shop, "[wave]a[/shake]", corner, RICH());
    assert_logged_once("broken markup shows as text: [/shake]: expected [/wave]");
    press_close(&shop);
}

TEST(a_span_looks_as_a_style_does) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_run run = {2, 4, dn_rgb(0x20c040)};
    dn_id other = copy_font(CJK_FONT, "other.ttf");

    assert_looks_like(&shop, "AV[color=#20c040]AV[/color]A", RICH(.outline = 1), "AVAVA",
                      (dn_text_style){.outline = 1, .runs = &run, .run_count = 1});
    assert_looks_like(&shop, "[size=40]Tide[/size]", RICH(), "Tide",
                      (dn_text_style){.size = DN_SOME(40)});
    assert_looks_like(&shop, "[size=20][size=200%][font=other.ttf]Tide[/font][/size][/size]",
                      RICH(.font = other), "Tide", (dn_text_style){other, .size = DN_SOME(40)});

    /* The same letters, of which the cache must not take one for the other. */
    float plain = dn_text_measure(shop.assets, "HH", &RICH(.size = DN_SOME(100))).x;
    float mixed =
        dn_text_measure(shop.assets, "H[font=other.ttf]H[/font]", &RICH(.size = DN_SOME(100))).x;
    assert_near(plain, 2 * reference_advance(DEFAULT_FONT, 100, 'H'), 0.1);
    assert_near(mixed,
                reference_advance(DEFAULT_FONT, 100, 'H') + reference_advance(CJK_FONT, 100, 'H'),
                0.1);
    press_close(&shop);
}

TEST(a_line_is_as_high_as_its_largest_span) {
    press shop = press_for_measuring();
    const char *text = "H\nH[size=48]H[/size]H\nH";
    float small = reference_line_height(DEFAULT_FONT, 16);
    float large = reference_line_height(DEFAULT_FONT, 48);
    dn_vec2 size = dn_text_measure(shop.assets, text, &RICH());

    assert_near(size.x, reference_advance(DEFAULT_FONT, 16 + 48 + 16, 'H'), 0.1);
    assert_near(size.y, small + large + small, 0.1);
    assert_near(dn_text_caret(shop.assets, text, 2, &RICH()).h, large, 0.1);
    assert_near(dn_text_caret(shop.assets, text, 6, &RICH()).y, small + large, 0.1);
    press_close(&shop);
}

TEST(an_image_is_an_em_high_and_takes_its_place_in_either_direction) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = RICH(.size = DN_SOME(30));
    dn_text_style hebrew = RICH(.font = copy_font(HEBREW_FONT, "he.ttf"), .size = DN_SOME(30));
    float letter = reference_advance(DEFAULT_FONT, 30, 'H');
    define_flag(&shop);

    assert_near(dn_text_measure(shop.assets, "H[image=flag]H", &style).x, 2 * letter + 60, 0.1);
    assert_near(dn_text_measure(shop.assets, "[image=flag:1,0,1,1]", &style).x, 30, 0.1);

    page_of_text(&shop, "H[image=flag]H", corner, style);
    assert_near(box_of_red(&shop).x, corner.x + letter, 1);
    assert_near(box_of_red(&shop).w, 30, 1);
    assert_near(box_of_red(&shop).h, 30, 1);

    /* Two letters come before it, so only the one that comes after lies to its left. */
    page_of_text(&shop, "םם[image=flag]ם", corner, hebrew);
    assert_near(box_of_red(&shop).x, corner.x + reference_advance(HEBREW_FONT, 30, 0x05DD), 1);

    style.reveal = DN_SOME(1);
    page_of_text(&shop, "H[image=flag]H", corner, style);
    assert_true(box_of_red(&shop).w <= 0);
    press_close(&shop);
}

TEST(arabic_letters_join_across_a_tag) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_id font = copy_font(ARABIC_FONT, "ar.ttf");

    assert_looks_like(&shop, "بب[color=#ffffff]ب[/color]ب", RICH(.font = font), "بببب",
                      (dn_text_style){.font = font});
    assert_near(dn_text_measure(shop.assets, "بب[size=16.01]ب[/size]ب", &RICH(.font = font)).x,
                dn_text_measure(shop.assets, "بببب", &(dn_text_style){.font = font}).x, 0.1);
    press_close(&shop);
}

static void page_at_time(press *shop, const char *text, float seconds) {
    dn_renderer_begin_frame(shop->renderer, &(dn_frame_desc){.clear = DN_BLACK, .time = seconds});
    dn_draw_text(dn_renderer_begin_screen(shop->renderer, shop->assets), text, corner,
                 &RICH(.size = DN_SOME(50), .outline = 2, .outline_color = DN_SOME(DN_WHITE)));
    page_end(shop);
}

TEST(a_wave_and_a_shake_move_letters_with_their_outlines_and_nothing_else) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    page_at_time(&shop, "H", 0);
    dn_rect still = ink_box(&shop);

    /* A wave takes 0.8 seconds, and rises by 0.12 of the size. */
    for (int quarter = 0; quarter < 4; quarter++) {
        page_at_time(&shop, "[wave]H[/wave]", 0.2f * quarter);
        dn_rect moved = {still.x, still.y + (float[]){0, -6, 0, 6}[quarter], still.w, still.h};
        dn_rect found = ink_box(&shop);

        assert_memory_equal(&found, &moved, sizeof moved);
    }

    float travel = 0;

    for (int moment = 0; moment < 8; moment++) {
        page_at_time(&shop, "[shake]H[/shake]", 0.05f * moment + 0.01f);
        assert_near(ink_box(&shop).x, still.x, 3);
        assert_near(ink_box(&shop).h, still.h, 0);
        travel += fabsf(ink_box(&shop).x - still.x);
    }

    assert_true(travel > 4);
    press_close(&shop);
}

TEST(a_reveal_counts_graphemes_and_hides_every_coat) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);

    assert_int_equal(
        dn_text_length(shop.assets, "e\xCC\x81" VALUE("🇫🇷") "👩‍👩‍👧 ", NULL), 4);

    /* The first size is kept as a label, and the second is too large for that. */
    for (int size = 24; size < 200; size += 110) {
        dn_text_style whole = {.size = DN_SOME(size),
                               .outline = 2,
                               .outline_color = DN_SOME(dn_rgb(0xff0000)),
                               .shadow = {3, 3},
                               .shadow_color = DN_SOME(dn_rgb(0x0000ff))};
        dn_text_style part = whole;

        part.reveal = DN_SOME(2.9f);
        assert_looks_like(&shop, "Hq\xCC\x81HH", part, "Hq\xCC\x81", whole);

        part.reveal = DN_SOME(0);
        page_of_text(&shop, "HH", corner, part);
        assert_true(ink_box(&shop).w <= 0);
    }

    press_close(&shop);
}

TEST(a_reveal_moves_no_word_and_starts_where_the_text_does) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = {.wrap = DN_SOME(reference_advance(DEFAULT_FONT, 16, 'H') * 5)};
    dn_text_style hebrew = {copy_font(HEBREW_FONT, "he.ttf"), DN_SOME(30), .reveal = DN_SOME(1)};

    style.reveal = DN_SOME(4);
    assert_looks_like(&shop, "HH HHHH", style, "HH\nH", (dn_text_style){0});

    page_of_text(&shop, "םםם", corner, hebrew);
    assert_true(ink_box(&shop).x >= corner.x + 2 * reference_advance(HEBREW_FONT, 30, 0x05DD));
    press_close(&shop);
}

TEST(a_prompt_follows_the_bindings_and_the_device_in_use) {
    dn_controls *controls = dn_controls_create();
    dn_raw_event pad = {.kind = DN_RAW_PAD_ADDED, .pad = 3};

    DN_BIND(controls, "jump", "Space", "pad:a");
    DN_BIND(controls, "move", "WASD", "pad:leftxy");
    DN_BIND(controls, "map", "M");
    dn_controls_handle(controls, &pad, false);
    assert_shows(controls, "[action=jump][action=move]", PROMPT("Space") PROMPT("W/A/S/D"));

    dn_controls_rebind(controls, (dn_binding_slot){.control = "jump"}, "[", DN_CONFLICT_FAIL, NULL);
    pad = (dn_raw_event){.kind = DN_RAW_PAD_AXIS, .pad = 3, .value = 0.2f};
    dn_controls_handle(controls, &pad, false);
    assert_shows(controls, "[action=jump][action=move.left]", PROMPT("[") PROMPT("A"));

    pad.value = 1;
    dn_controls_handle(controls, &pad, true);
    assert_shows(controls, "[action=jump][action=move][action=map]",
                 PROMPT("A") PROMPT("L-stick") PROMPT("M"));

    dn_controls_rebind(controls, (dn_binding_slot){.control = "map"}, "", DN_CONFLICT_FAIL, NULL);
    pad.kind = DN_RAW_PAD_REMOVED;
    dn_controls_handle(controls, &pad, false);
    assert_shows(controls, "[action=move.up][action=map]", PROMPT("W") PROMPT("?"));

    dn_markup markup = {0};
    assert_false(dn_markup_read(&markup, "[action=jmup]", 16, (dn_prompts){.controls = controls}));
    assert_error("the nearest is \"jump\"");
    dn_markup_free(&markup);
    dn_controls_destroy(controls);
}

TEST(steady_markup_allocates_nothing) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    const char *text = "[wave]a[/wave] [size=30]b[/size] [image=flag] [action=jump]";
    define_flag(&shop);
    page_of_text(&shop, text, corner, RICH());

    dn_canvas *canvas = page_begin(&shop);
    size_t before = test_allocation_count();

    for (int shown = 0; shown < 3; shown++) {
        dn_draw_text(canvas, text, corner, &RICH(.reveal = DN_SOME(shown * 4)));
    }

    assert_int_equal(test_allocation_count(), before);
    page_end(&shop);
    press_close(&shop);
}
