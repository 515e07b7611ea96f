/* The pictures of pictures.h on every back end, and what else their calls promise. */
#include "pictures.h"
#include "stage.h"

#include <math.h>

static void check(const picture *pictures) {
    int faults = 0;

    for (const picture *wanted = pictures; wanted->name; wanted++) {
        for (int variant = 0; variant < wanted->variants; variant++) {
            wanted->draw(stage_screen(), stage.assets, variant);
            stage_finish();

            const char *fault = picture_fault(wanted, variant, stage.pixels);
            if (fault) {
                print_error("%s\n", fault);
                faults++;
            }
        }
    }

    assert_int_equal(faults, 0);
}

PICTURE_TEST(strokes_have_their_joins_and_caps_and_blend_once) {
    check(stroke_pictures);
}

PICTURE_TEST(shapes_gradients_transforms_and_subtraction_are_right) {
    check(shape_pictures);
}

PICTURE_TEST(masks_show_one_side_and_nest) {
    check(mask_pictures);
}

PICTURE_TEST(textures_and_targets_change_in_the_order_of_the_calls) {
    check(texture_pictures);
}

SHADER_TEST(shaders_get_textures_arrays_and_matrices) {
    check(shader_pictures);
}

PICTURE_TEST(masked_draws_keep_their_places_among_the_layers) {
    static const dn_vec2 loop[] = {{60, 40}, {90, 40}, {90, 60}, {70, 60}, {70, 30}};
    dn_camera camera = dn_camera_of(SCREEN);
    dn_canvas *canvas = stage_world(&camera, 1);

    dn_draw_set_layer(canvas, 9, 0);
    dn_draw_begin_mask(canvas);
    dn_draw_rect(canvas, (dn_rect){0, 10, 96, 10}, DN_WHITE);
    dn_draw_push_mask(canvas, DN_MASK_INSIDE);
    dn_draw_set_layer(canvas, 3, 0);
    dn_draw_rect(canvas, (dn_rect){20, 0, 20, 64}, BLUE);
    dn_draw_set_layer(canvas, 1, 0);
    dn_draw_rect(canvas, (dn_rect){0, 0, 40, 64}, RED);
    dn_draw_pop_mask(canvas);

    dn_draw_set_layer(canvas, 3, 0);
    dn_draw_polyline(canvas, loop, 5, 4, (dn_color){255, 0, 0, 128}, NULL);
    dn_draw_set_layer(canvas, 2, 0);
    dn_draw_rect(canvas, (dn_rect){10, 0, 86, 64}, GREEN);
    stage_finish();

    assert_block(RED, 0, 10, 10, 10);
    assert_block(BLUE, 20, 10, 20, 10);
    assert_pixel(25, 5, GREEN);
    assert_pixel_near(70, 40, dn_rgb(0x807f00), 1);
}

TEST(strokes_that_cannot_blend_twice_share_one_draw_call) {
    static const dn_vec2 star[] = {{48, 4}, {64, 58}, {20, 24}, {76, 24}, {32, 58}};
    static const dn_vec2 wave[] = {{5, 50}, {30, 10}, {60, 50}, {90, 10}};
    dn_color veil = dn_color_fade(DN_WHITE, 0.5f);

    stage_use(DN_BACKEND_SOFTWARE);
    dn_canvas *canvas = stage_screen();
    dn_draw_polyline(canvas, star, 5, 3, DN_WHITE, &(dn_stroke){.closed = true});
    dn_draw_polygon_outline(canvas, star, 3, 3, veil);
    dn_draw_curve(canvas, DN_CURVE_B_SPLINE, wave, 4, 4, veil, NULL);
    dn_draw_circle_gradient(canvas, (dn_vec2){9, 9}, 9, veil, RED);
    stage_finish();

    assert_int_equal(dn_renderer_stats(stage.renderer).draw_calls, 1);
}

/* Random lines are tight, sharp and crossed in every way. */
TEST(no_translucent_polyline_is_brighter_than_its_colour) {
    dn_random random = {7};
    stage_use(DN_BACKEND_SOFTWARE);

    for (int i = 0; i < 300; i++) {
        dn_vec2 points[6];
        for (int k = 0; k < 6; k++) {
            points[k] = (dn_vec2){dn_random_float(&random, 0, 96), dn_random_float(&random, 0, 64)};
        }

        dn_draw_polyline(
            stage_screen(), points, 2 + i % 5, dn_random_float(&random, 1, 12),
            (dn_color){255, 255, 255, 100},
            &(dn_stroke){i % 3, i / 3 % 3, i / 9 % 2, i % 11, i % 7 == 0 ? 1 + i % 13 : 0});
        stage_finish();

        for (int k = 0; k < STAGE_WIDTH * STAGE_HEIGHT; k++) {
            assert_in_range(stage.pixels[k].r, 0, 100);
        }
    }
}

TEST(lines_that_are_malformed_are_refused_and_those_not_finite_are_skipped) {
    const dn_vec2 points[] = {{10, 10}, {50, 50}, {NAN, 9}};
    const dn_ribbon_point wide[] = {{{10, 10}, 9, RED}, {{50, 50}, NAN, RED}};

    stage_use(DN_BACKEND_SOFTWARE);
    dn_canvas *canvas = stage_screen();
    dn_draw_polyline(canvas, NULL, 2, 4, RED, NULL);
    dn_draw_polyline(canvas, points, 2, 4, RED, &(dn_stroke){.cap = 3});
    dn_draw_curve(canvas, DN_CURVE_CUBIC, points, 2, 4, RED, NULL);
    dn_draw_curve(canvas, 4, points, 2, 4, RED, NULL);
    dn_draw_ribbon(canvas, NULL);
    dn_draw_polyline(canvas, points, 2, 4, RED, &(dn_stroke){.gap = -1});

    dn_draw_polyline(canvas, points, 3, 4, RED, NULL);
    dn_draw_polyline(canvas, points, 2, 0, RED, NULL);
    dn_draw_polyline(canvas, NULL, 0, 4, RED, NULL);
    dn_draw_curve(canvas, DN_CURVE_QUADRATIC, points, 3, 4, RED, NULL);
    dn_draw_curve(canvas, DN_CURVE_B_SPLINE, NULL, 0, 4, RED, NULL);
    dn_draw_ribbon(canvas, &(dn_ribbon){.points = wide, .count = 2});
    dn_draw_ribbon(canvas, &(dn_ribbon){0});
    stage_finish();

    assert_int_equal(stage_count(DN_BLACK), STAGE_WIDTH * STAGE_HEIGHT);
    assert_logged_once("dn_draw_polyline: it needs an array of points");
    assert_logged_once("the stroke needs a dn_cap");
    assert_logged_once("a start and 3 more points for each piece, not 2 in all");
    assert_logged_once("4 is not a dn_curve");
    assert_logged_once("the ribbon is NULL");
    assert_logged_once("gap must be zero or more");
}

TEST(unbalanced_masks_and_transforms_are_refused_and_end_with_their_pass) {
    stage_use(DN_BACKEND_SOFTWARE);
    dn_canvas *canvas = stage_screen();
    dn_draw_pop_transform(canvas);
    dn_draw_pop_mask(canvas);
    dn_draw_push_mask(canvas, DN_MASK_INSIDE);
    dn_draw_push_transform(canvas, dn_affine_from((dn_vec2){9, 9}, 1, (dn_vec2){1, 1}));
    dn_draw_begin_mask(canvas);
    dn_draw_push_mask(canvas, DN_MASK_INSIDE);
    dn_draw_begin_mask(canvas);
    dn_draw_begin_mask(canvas);
    dn_draw_rect(canvas, SCREEN, GREEN);
    dn_renderer_end_pass(stage.renderer);

    dn_draw_rect(dn_renderer_begin_screen(stage.renderer, stage.assets), (dn_rect){1, 2, 3, 4},
                 RED);
    stage_finish();

    assert_block(RED, 1, 2, 3, 4);
    assert_int_equal(stage_count(GREEN), 0);
    assert_logged_once("no transform has been pushed");
    assert_logged_once("no mask has been pushed");
    assert_logged_once("dn_draw_begin_mask before it");
    assert_logged_once("the last mask has not been pushed");
    assert_logged_once("a transform was never popped");
    assert_logged_once("a mask was never pushed");
    assert_logged_once("a mask was never popped");
}

TEST(a_steady_frame_of_strokes_and_masks_allocates_nothing) {
    const picture *frame[] = {&stroke_pictures[0], &stroke_pictures[2], &stroke_pictures[3],
                              &mask_pictures[0]};
    size_t before = 0;

    stage_use(DN_BACKEND_SOFTWARE);

    for (int round = 0; round < 3; round++) {
        before = test_allocation_count();
        dn_canvas *canvas = stage_screen();

        for (size_t i = 0; i < DN_COUNT_OF(frame); i++) {
            for (int variant = 0; variant < frame[i]->variants; variant++) {
                frame[i]->draw(canvas, stage.assets, variant);
            }
        }

        dn_renderer_end_pass(stage.renderer);
        dn_renderer_end_frame(stage.renderer);
    }

    assert_int_equal(test_allocation_count(), before);
    stage_close();
}
