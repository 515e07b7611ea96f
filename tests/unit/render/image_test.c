/* Images, against pixels that are worked out here. */
#include "stage.h"

#include "render/quads.h"

#include <math.h>

static void draw_alone(const dn_image *image) {
    dn_draw_image(stage_screen(), image);
    stage_finish();
}

PICTURE_TEST(a_texture_is_drawn_texel_for_pixel) {
    dn_id texture = stage_coded(7, 5);

    dn_draw_texture(stage_screen(), texture, (dn_vec2){11, 3});
    stage_finish();

    for (int i = 0; i < 7 * 5; i++) {
        assert_pixel(11 + i % 7, 3 + i / 7, coded_texel(i % 7, i / 7));
    }

    assert_int_equal(stage_count(DN_BLACK), STAGE_WIDTH * STAGE_HEIGHT - 7 * 5);
}

PICTURE_TEST(a_source_rectangle_is_scaled_about_the_pivot) {
    dn_image image = dn_image_at(stage_coded(9, 9), (dn_vec2){40, 30});
    image.source = DN_SOME((dn_rect){2, 3, 4, 2});
    image.size = DN_SOME((dn_vec2){12, 10});
    image.pivot = (dn_vec2){0.5f, 1};
    draw_alone(&image);

    for (int i = 0; i < 4 * 2; i++) {
        int x = i % 4, y = i / 4;
        assert_block(coded_texel(2 + x, 3 + y), 34 + x * 3, 20 + y * 5, 3, 5);
    }
}

PICTURE_TEST(the_diagonal_flip_comes_before_the_other_two) {
    dn_image image = dn_image_at(stage_coded(3, 2), (dn_vec2){10, 10});

    for (image.flip = 0; image.flip < 8; image.flip++) {
        bool diagonal = image.flip & DN_FLIP_DIAGONAL;
        draw_alone(&image);

        for (int i = 0; i < 3 * 2; i++) {
            int x = diagonal ? i / 3 : i % 3;
            int y = diagonal ? i % 3 : i / 3;

            x = image.flip & DN_FLIP_X ? (diagonal ? 1 : 2) - x : x;
            y = image.flip & DN_FLIP_Y ? (diagonal ? 2 : 1) - y : y;
            assert_pixel(10 + x, 10 + y, coded_texel(i % 3, i / 3));
        }
    }
}

PICTURE_TEST(a_negative_size_mirrors_about_the_pivot) {
    dn_image image = dn_image_at(stage_coded(4, 1), (dn_vec2){20, 5});
    image.size = DN_SOME((dn_vec2){-4, 1});
    draw_alone(&image);

    for (int x = 0; x < 4; x++) {
        assert_pixel(19 - x, 5, coded_texel(x, 0));
    }
}

PICTURE_TEST(rotation_is_clockwise_about_the_pivot) {
    dn_image image = dn_image_at(stage_coded(8, 6), (dn_vec2){50, 25});
    image.size = DN_SOME((dn_vec2){32, 24});
    image.pivot = (dn_vec2){0.25f, 0.5f};
    image.rotation = 0.6f;
    draw_alone(&image);

    for (int i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
        int x = i % STAGE_WIDTH, y = i / STAGE_WIDTH;
        double dx = x + 0.5 - 50, dy = y + 0.5 - 25;
        double u = (dx * cos(0.6) + dy * sin(0.6) + 8) / 4;
        double v = (dy * cos(0.6) - dx * sin(0.6) + 12) / 4;
        bool inside = u > 0 && u < 8 && v > 0 && v < 6;

        /* On a texel's very edge, either side is right. */
        if (fabs(u - round(u)) > 0.02 && fabs(v - round(v)) > 0.02) {
            assert_pixel(x, y, inside ? coded_texel((int)u, (int)v) : DN_BLACK);
        }
    }
}

/* Draws (200, 100, 50) at an alpha of 0.6 over (40, 80, 120). */
static void draw_translucent(dn_blend blend, dn_color tint, dn_color flash) {
    dn_image image = dn_image_at(stage_solid(4, 4, (dn_color){200, 100, 50, 153}), (dn_vec2){0, 0});
    image.tint = tint;
    image.flash = flash;

    dn_canvas *canvas = stage_screen();
    dn_draw_rect(canvas, SCREEN, (dn_color){40, 80, 120, 255});
    dn_draw_set_blend(canvas, blend);
    dn_draw_image(canvas, &image);
    stage_finish();
}

PICTURE_TEST(blend_modes_follow_their_equations) {
    draw_translucent(DN_BLEND_NORMAL, DN_WHITE, (dn_color){0});
    assert_pixel_near(1, 1, ((dn_color){120 + 16, 60 + 32, 30 + 48, 255}), 1);

    draw_translucent(DN_BLEND_ADD, DN_WHITE, (dn_color){0});
    assert_pixel_near(1, 1, ((dn_color){120 + 40, 60 + 80, 30 + 120, 255}), 1);

    /* under * (0.6 * colour / 255 + 0.4) */
    draw_translucent(DN_BLEND_MULTIPLY, DN_WHITE, (dn_color){0});
    assert_pixel_near(1, 1, ((dn_color){35, 51, 62, 255}), 1);
}

PICTURE_TEST(a_tint_multiplies_colour_and_alpha) {
    /* (200, 50, 0) at 0.6 * 0.5 */
    draw_translucent(DN_BLEND_NORMAL, (dn_color){255, 128, 0, 128}, (dn_color){0});
    assert_pixel_near(1, 1, ((dn_color){60 + 28, 15 + 56, 0 + 84, 255}), 1);
}

PICTURE_TEST(a_flash_replaces_colour_and_keeps_alpha) {
    draw_translucent(DN_BLEND_NORMAL, DN_WHITE, DN_WHITE);
    assert_pixel_near(1, 1, ((dn_color){153 + 16, 153 + 32, 153 + 48, 255}), 1);
    assert_pixel(5, 1, ((dn_color){40, 80, 120, 255}));

    /* Halfway to blue is (100, 50, 152). */
    draw_translucent(DN_BLEND_NORMAL, DN_WHITE, (dn_color){0, 0, 255, 128});
    assert_pixel_near(1, 1, ((dn_color){60 + 16, 30 + 32, 91 + 48, 255}), 2);
}

PICTURE_TEST(the_draw_calls_of_flashing_images_are_counted) {
    dn_image image = dn_image_at(stage_solid(4, 4, RED), (dn_vec2){0, 0});
    image.flash = DN_WHITE;

    dn_canvas *canvas = stage_screen();
    for (int i = 0; i < 5; i++) {
        dn_draw_image(canvas, &image);
    }

    stage_finish();
    assert_int_equal(dn_renderer_stats(stage.renderer).draw_calls,
                     stage.backend == DN_BACKEND_SDL ? 10 : 1);
}

static dn_id linear_row(const dn_color *pixels, int width) {
    return stage_texture((dn_texture_desc){
        .width = width, .height = 1, .pixels = pixels, .filter = DN_FILTER_LINEAR});
}

PICTURE_TEST(linear_filtering_blends_texels_but_never_their_neighbours) {
    dn_id whole = linear_row((dn_color[]){DN_BLACK, DN_WHITE}, 2);
    dn_id sheet = linear_row((dn_color[]){RED, DN_BLACK, DN_WHITE, RED}, 4);
    stage_solid(8, 8, GREEN);

    dn_image images[] = {dn_image_at(whole, (dn_vec2){0, 0}), dn_image_at(sheet, (dn_vec2){0, 0})};
    images[1].source = DN_SOME((dn_rect){1, 0, 2, 1});

    for (size_t i = 0; i < DN_COUNT_OF(images); i++) {
        images[i].size = DN_SOME((dn_vec2){32, 8});
        draw_alone(&images[i]);

        for (int x = 0; x < 32; x++) {
            uint8_t grey = (uint8_t)lround(255 * dn_clamp((x + 0.5f) / 16 - 0.5f, 0, 1));

            assert_pixel_near(x, 0, ((dn_color){grey, grey, grey, 255}), 2);
            assert_pixel_near(x, 7, ((dn_color){grey, grey, grey, 255}), 2);
        }
    }
}

PICTURE_TEST(a_transparent_texel_leaves_no_dark_fringe) {
    dn_image image = dn_image_at(linear_row((dn_color[]){DN_WHITE, {0}}, 2), (dn_vec2){0, 0});
    image.size = DN_SOME((dn_vec2){32, 8});

    dn_canvas *canvas = stage_screen();
    dn_draw_rect(canvas, SCREEN, DN_WHITE);
    dn_draw_image(canvas, &image);
    stage_finish();

    for (int x = 0; x < 32; x++) {
        assert_pixel_near(x, 4, DN_WHITE, 1);
    }
}

PICTURE_TEST(each_image_keeps_its_own_filter) {
    dn_color pixels[] = {DN_BLACK, DN_WHITE};
    dn_id sharp = stage_texture((dn_texture_desc){.width = 2, .height = 1, .pixels = pixels});
    dn_id smooth = linear_row(pixels, 2);

    dn_canvas *canvas = stage_screen();
    for (int i = 0; i < 4; i++) {
        dn_image image = dn_image_at(i % 2 ? smooth : sharp, (dn_vec2){0, 4 * i});
        image.size = DN_SOME((dn_vec2){32, 4});
        dn_draw_image(canvas, &image);
    }
    stage_finish();

    for (int y = 0; y < 16; y += 8) {
        assert_pixel(15, y, DN_BLACK);
        assert_pixel(16, y, DN_WHITE);
        assert_pixel_near(15, y + 4, dn_rgb(0x787878), 2);
    }
}

PICTURE_TEST(a_repeating_texture_wraps_in_every_direction) {
    dn_color pixels[3 * 2];
    for (int i = 0; i < 3 * 2; i++) {
        pixels[i] = coded_texel(i % 3, i / 3);
    }

    dn_texture_desc desc = {.width = 3, .height = 2, .pixels = pixels, .repeat = true};
    dn_image image = dn_image_at(stage_texture(desc), (dn_vec2){0, 0});
    image.source = DN_SOME((dn_rect){-4, 3001, 20, 9});
    draw_alone(&image);

    for (int i = 0; i < 20 * 9; i++) {
        assert_pixel(i % 20, i / 20, coded_texel((i % 20 + 2) % 3, (i / 20 + 1) % 2));
    }

    /* Thousands of repeats, of which the screen shows a few. */
    image.position = (dn_vec2){-9001, -6001};
    image.source = DN_SOME((dn_rect){0, 0, 20000, 20000});
    draw_alone(&image);

    for (int i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
        int x = i % STAGE_WIDTH, y = i / STAGE_WIDTH;
        assert_pixel(x, y, coded_texel((x + 1) % 3, (y + 1) % 2));
    }
}

PICTURE_TEST(a_source_outside_the_texture_never_shows_another) {
    dn_image image = dn_image_at(stage_solid(4, 4, RED), (dn_vec2){0, 0});
    stage_solid(40, 40, GREEN);

    image.source = DN_SOME((dn_rect){-9, -9, 40, 40});
    draw_alone(&image);
    assert_int_equal(stage_count(RED) + stage_count(DN_BLACK), STAGE_WIDTH * STAGE_HEIGHT);

    image.source = DN_SOME((dn_rect){10, 0, 4, 4});
    draw_alone(&image);
    assert_int_equal(stage_count(DN_BLACK), STAGE_WIDTH * STAGE_HEIGHT);
}

PICTURE_TEST(a_nine_slice_keeps_its_corners_and_stretches_the_rest) {
    dn_nine_slice slice = {stage_coded(3, 3), 1, 1, 1, 1, .scale = DN_SOME(4)};
    const int xs[] = {5, 9, 41, 45}, ys[] = {6, 10, 22, 26};

    dn_draw_nine_slice(stage_screen(), &slice, (dn_rect){5, 6, 40, 20}, DN_WHITE);
    stage_finish();

    for (int i = 0; i < 9; i++) {
        int x = i % 3, y = i / 3;
        assert_block(coded_texel(x, y), xs[x], ys[y], xs[x + 1] - xs[x], ys[y + 1] - ys[y]);
    }

    dn_draw_nine_slice(stage_screen(), &slice, (dn_rect){0, 0, 6, 20}, DN_WHITE);
    stage_finish();
    assert_block(coded_texel(0, 0), 0, 0, 3, 4);
    assert_block(coded_texel(2, 0), 3, 0, 3, 4);
}

PICTURE_TEST(a_nine_slice_whose_borders_meet_has_no_hole) {
    dn_nine_slice slice = {stage_coded(4, 4), 2, 2, 2, 2, .scale = DN_SOME(1)};

    dn_draw_nine_slice(stage_screen(), &slice, (dn_rect){5, 6, 40, 20}, DN_WHITE);
    stage_finish();
    assert_block(coded_texel(1, 1), 6, 7, 37, 17);
    assert_block(coded_texel(3, 3), 44, 25, 1, 1);
}

PICTURE_TEST(clips_nest_and_are_restored) {
    dn_canvas *canvas = stage_screen();

    dn_draw_push_clip(canvas, (dn_rect){10, 5, 30, 20});
    dn_draw_push_clip(canvas, (dn_rect){30, 0, 50, 15});
    dn_draw_rect(canvas, SCREEN, RED);

    dn_draw_push_clip(canvas, (dn_rect){0, 40, 10, 10});
    dn_draw_rect(canvas, SCREEN, BLUE);
    dn_draw_pop_clip(canvas);

    dn_draw_pop_clip(canvas);
    dn_draw_rect(canvas, (dn_rect){0, 20, 96, 44}, GREEN);
    dn_draw_pop_clip(canvas);
    dn_draw_rect(canvas, (dn_rect){60, 50, 4, 4}, YELLOW);
    stage_finish();

    assert_block(RED, 30, 5, 10, 10);
    assert_int_equal(stage_count(BLUE), 0);
    assert_block(GREEN, 10, 20, 30, 5);
    assert_block(YELLOW, 60, 50, 4, 4);
}

PICTURE_TEST(stamps_are_centred_and_tinted) {
    dn_id texture = stage_solid(2, 2, DN_WHITE);
    dn_stamp stamps[] = {{.center = {10, 10}, .size = {4, 6}, .tint = RED},
                         {.center = {30, 10}, .size = {4, 8}, .rotation = DN_PI / 2, .tint = BLUE}};

    dn_canvas_add_stamps(stage_screen(), texture, stamps, 2);
    stage_finish();

    assert_block(RED, 8, 7, 4, 6);
    assert_block(BLUE, 26, 8, 8, 4);
}

PICTURE_TEST(a_sheet_can_be_recycled_in_mid_frame) {
    dn_canvas *canvas = stage_screen();

    for (int i = 0; i < 2; i++) {
        dn_texture *sheet = dn_sheet_create(stage.renderer, 16, 16);
        dn_glyph_quad glyph = {.source_x = 3, .width = 1, .height = 1, .color = DN_WHITE};

        dn_sheet_write(sheet, 3, 0, 1, 1, i == 0 ? &DN_WHITE : &(dn_color){51, 51, 51, 51});
        dn_canvas_add_glyphs(canvas, sheet, (dn_vec2){i + 0.3f, 0}, &glyph, 1);
        dn_sheet_destroy(sheet);
    }

    stage_finish();
    assert_pixel(0, 0, DN_WHITE);
    assert_pixel(1, 0, dn_rgb(0x333333));
}

PICTURE_TEST(what_is_not_finite_is_skipped) {
    const float bad[] = {NAN, INFINITY, -INFINITY, 3e38f};
    dn_id texture = stage_solid(4, 4, RED);
    dn_canvas *canvas = stage_screen();

    for (size_t i = 0; i < DN_COUNT_OF(bad); i++) {
        dn_image images[] = {dn_image_at(texture, (dn_vec2){bad[i], 0}),
                             dn_image_at(texture, (dn_vec2){0, 0}),
                             dn_image_at(texture, (dn_vec2){0, 0})};
        images[1].size = DN_SOME((dn_vec2){4, bad[i]});
        images[2].source = DN_SOME((dn_rect){bad[i], 0, 4, 4});

        for (size_t j = 0; j < DN_COUNT_OF(images); j++) {
            dn_draw_image(canvas, &images[j]);
            images[j].rotation = 1;
            dn_draw_image(canvas, &images[j]);
        }

        dn_draw_rounded(canvas, (dn_rect){bad[i], 0, 9, 9}, 3, RED);
        dn_draw_circle(canvas, (dn_vec2){9, 9}, bad[i], RED);
        dn_draw_line(canvas, (dn_vec2){0, 0}, (dn_vec2){bad[i], 5}, 2, RED);
        dn_draw_polygon(canvas, (dn_vec2[]){{0, 0}, {9, 0}, {bad[i], bad[i]}}, 3, RED);
    }

    stage_finish();
    assert_int_equal(stage_count(DN_BLACK), STAGE_WIDTH * STAGE_HEIGHT);
}

TEST(misuse_of_a_canvas_is_refused_by_name) {
    stage_use(DN_BACKEND_SOFTWARE);

    dn_canvas *canvas = stage_screen();
    dn_draw_image(canvas, NULL);
    dn_draw_pop_clip(canvas);
    dn_draw_end_target(canvas);
    dn_draw_set_layer(canvas, 500, 0);
    dn_draw_set_blend(canvas, (dn_blend)9);
    dn_draw_polygon(canvas, NULL, 3, RED);
    dn_draw_nine_slice(canvas, &(dn_nine_slice){.left = -1}, SCREEN, RED);
    dn_draw_push_clip(canvas, SCREEN);
    stage_finish();

    dn_draw_rect(canvas, SCREEN, RED);
    dn_draw_texture(NULL, 0, (dn_vec2){0, 0});

    const char *calls[] = {"image:",     "pop_clip:", "end_target:", "set_layer:", "set_blend:",
                           "push_clip:", "polygon:",  "nine_slice:", "rect:",      "texture:"};
    for (size_t i = 0; i < DN_COUNT_OF(calls); i++) {
        assert_logged_once(calls[i]);
    }
}

PICTURE_TEST(an_image_that_shrinks_or_is_cropped_to_nothing_is_not_drawn) {
    dn_image whole = dn_image_at(stage_solid(8, 8, RED), (dn_vec2){10, 10});
    dn_image images[] = {whole, whole, whole};

    images[0].size = DN_SOME((dn_vec2){0, 0});
    images[1].source = DN_SOME((dn_rect){0, 0, 0, 0});
    images[2].source = DN_SOME((dn_rect){0, 0, 0, 8});
    images[2].size = DN_SOME((dn_vec2){8, 8});

    for (size_t i = 0; i < DN_COUNT_OF(images); i++) {
        draw_alone(&images[i]);
        assert_int_equal(stage_count(RED), 0);
    }

    draw_alone(&whole);
    assert_block(RED, 10, 10, 8, 8);
}

PICTURE_TEST(a_nine_slice_whose_borders_shrink_to_nothing_is_all_middle) {
    dn_nine_slice slice = {stage_coded(3, 3), 1, 1, 1, 1, .scale = DN_SOME(0)};

    dn_draw_nine_slice(stage_screen(), &slice, (dn_rect){5, 6, 40, 20}, DN_WHITE);
    stage_finish();
    assert_block(coded_texel(1, 1), 5, 6, 40, 20);
}

PICTURE_TEST(a_nine_slice_that_is_cropped_to_nothing_draws_nothing) {
    dn_nine_slice slice = {stage_coded(3, 3), 1, 1, 1, 1, .source = {0, 0, 0, 3}};

    dn_draw_nine_slice(stage_screen(), &slice, (dn_rect){5, 6, 40, 20}, DN_WHITE);
    stage_finish();
    assert_int_equal(stage_count(coded_texel(1, 1)), 0);
}
