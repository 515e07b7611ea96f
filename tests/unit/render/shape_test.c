/* Shapes, against their true coverage of each pixel, found by sampling it many times. */
#include "stage.h"

#include <math.h>
#include <string.h>

typedef bool shape_fn(double x, double y);

/* A fringe is a straight ramp, so it differs a little from true coverage, and most at corners. */
static void assert_shape(shape_fn *inside, int slack) {
    enum {
        SAMPLES = 8
    };
    double drawn = 0, expected = 0;

    for (int i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
        int x = i % STAGE_WIDTH, y = i / STAGE_WIDTH;
        int hits = 0;

        for (int row = 0; row < SAMPLES; row++) {
            for (int column = 0; column < SAMPLES; column++) {
                hits += inside(x + (column + 0.5) / SAMPLES, y + (row + 0.5) / SAMPLES);
            }
        }

        uint8_t grey = (uint8_t)(255 * hits / (SAMPLES * SAMPLES));
        assert_pixel_near(x, y, ((dn_color){grey, grey, grey, 255}), slack);
        drawn += stage_pixel(x, y).r;
        expected += grey;
    }

    assert_near(drawn / expected, 1, 0.015);
}

static bool in_rounded(double x, double y, dn_rect rect, double radius) {
    double dx = fmax(fabs(x - rect.x - rect.w / 2) - (rect.w / 2 - radius), 0);
    double dy = fmax(fabs(y - rect.y - rect.h / 2) - (rect.h / 2 - radius), 0);
    return dx * dx + dy * dy <= radius * radius;
}

static bool in_panel(double x, double y) {
    return in_rounded(x, y, (dn_rect){8, 6, 70, 40}, 12);
}

static bool in_border(double x, double y) {
    return in_panel(x, y) && !in_rounded(x, y, (dn_rect){11, 9, 64, 34}, 9);
}

static bool in_disc(double x, double y) {
    return in_rounded(x, y, (dn_rect){40.3 - 21.4, 30.6 - 21.4, 42.8, 42.8}, 21.4);
}

static bool in_ring(double x, double y) {
    return in_disc(x, y) && hypot(x - 40.3, y - 30.6) > 21.4 - 2.5;
}

/* From (10, 10) along (0.8, 0.6) for 60, and 5 thick. */
static bool in_line(double x, double y) {
    double along = (x - 10) * 0.8 + (y - 10) * 0.6;
    return along > 0 && along < 60 && fabs((y - 10) * 0.8 - (x - 10) * 0.6) < 2.5;
}

static const dn_vec2 notched[] = {{10, 8}, {70, 8}, {70, 50}, {40, 28}, {10, 50}};

static bool in_notched(double x, double y) {
    return x > 10 && x < 70 && y > 8 && y < 28 + fabs(x - 40) * 22 / 30;
}

/* Within 2 of the edge of a square turned by 45 degrees. */
static bool in_diamond_outline(double x, double y) {
    return fabs(fabs(x - 40) + fabs(y - 30) - 24) < 2 * sqrt(2);
}

/* The border, 2 thick, of a 40 by 30 box in the middle, seen by a camera turned by 0.3. */
static bool in_turned_frame(double x, double y) {
    double across = fabs((x - 48) * cos(0.3) - (y - 32) * sin(0.3));
    double down = fabs((x - 48) * sin(0.3) + (y - 32) * cos(0.3));

    return across < 20 && down < 15 && (across > 18 || down > 13);
}

PICTURE_TEST(an_outline_is_smooth_under_a_turned_camera) {
    dn_camera camera = dn_camera_of(SCREEN);
    camera.rotation = 0.3f;

    dn_draw_rect_outline(stage_world(&camera, 1), (dn_rect){28, 17, 40, 30}, 2, DN_WHITE);
    stage_finish();
    assert_shape(in_turned_frame, 64);
}

PICTURE_TEST(rectangles_are_crisp_and_outlines_lie_inside) {
    dn_canvas *canvas = stage_screen();
    dn_draw_rect(canvas, (dn_rect){4, 4, 20, 10}, RED);
    dn_draw_rect_outline(canvas, (dn_rect){4, 4, 20, 10}, 2, DN_WHITE);
    dn_draw_rect(canvas, (dn_rect){30.4f, 4.6f, 10, 5}, GREEN);
    dn_draw_rect(canvas, (dn_rect){50.1f, 4, 0.2f, 5}, BLUE);
    stage_finish();

    assert_block(RED, 6, 6, 16, 6);
    assert_int_equal(stage_count(DN_WHITE), 20 * 10 - 16 * 6);
    assert_block(GREEN, 30, 5, 10, 5);
    assert_block(BLUE, 50, 4, 1, 5);
}

PICTURE_TEST(rounded_rectangles_are_smooth) {
    dn_draw_rounded(stage_screen(), (dn_rect){8, 6, 70, 40}, 12, DN_WHITE);
    stage_finish();
    assert_shape(in_panel, 28);
    assert_pixel(40, 6, DN_WHITE);
    assert_pixel(40, 5, DN_BLACK);

    dn_draw_rounded_outline(stage_screen(), (dn_rect){8, 6, 70, 40}, 12, 3, DN_WHITE);
    stage_finish();
    assert_shape(in_border, 28);
}

PICTURE_TEST(circles_are_smooth) {
    dn_draw_circle(stage_screen(), (dn_vec2){40.3f, 30.6f}, 21.4f, DN_WHITE);
    stage_finish();
    assert_shape(in_disc, 32);

    dn_draw_circle_outline(stage_screen(), (dn_vec2){40.3f, 30.6f}, 21.4f, 2.5f, DN_WHITE);
    stage_finish();
    assert_shape(in_ring, 32);
}

PICTURE_TEST(sloped_lines_are_smooth_and_level_ones_crisp) {
    dn_draw_line(stage_screen(), (dn_vec2){10, 10}, (dn_vec2){58, 46}, 5, DN_WHITE);
    stage_finish();
    assert_shape(in_line, 64);

    dn_canvas *canvas = stage_screen();
    dn_draw_line(canvas, (dn_vec2){30, 10}, (dn_vec2){10, 10}, 1, RED);
    dn_draw_line(canvas, (dn_vec2){40, 10}, (dn_vec2){40, 30}, 4, GREEN);
    dn_draw_line(canvas, (dn_vec2){0, 50}, (dn_vec2){9, 50}, 0.2f, DN_WHITE);
    stage_finish();

    assert_block(RED, 10, 10, 20, 1);
    assert_block(GREEN, 38, 10, 4, 20);
    assert_block(dn_rgb(0x333333), 0, 50, 9, 1);
}

static void draw_rounded_fills(dn_canvas *canvas) {
    dn_draw_circle(canvas, (dn_vec2){20.3f, 20.6f}, 14.4f, dn_color_fade(YELLOW, 0.6f));
    dn_draw_circle(canvas, (dn_vec2){70.4f, 5.2f}, 0.5f, DN_WHITE);
    dn_draw_rounded(canvas, (dn_rect){25, 20, 50, 30}, 9, GREEN);
    dn_draw_rounded(canvas, (dn_rect){5, 45, 12, 7}, 0.5f, RED);
}

static void draw_fills(dn_canvas *canvas) {
    draw_rounded_fills(canvas);
    dn_draw_circle(canvas, (dn_vec2){60.2f, 5.7f}, 0.3f, DN_WHITE);
    dn_draw_set_blend(canvas, DN_BLEND_ADD);
    dn_draw_line(canvas, (dn_vec2){10, 60}, (dn_vec2){80, 16}, 3, RED);
}

static void assert_same_beside_a_rect(void (*draw)(dn_canvas *canvas)) {
    static dn_color alone[STAGE_WIDTH * STAGE_HEIGHT];

    draw(stage_screen());
    stage_finish();
    memcpy(alone, stage.pixels, sizeof alone);

    dn_canvas *canvas = stage_screen();
    draw(canvas);
    dn_draw_rect(canvas, (dn_rect){0, 0, 1, 1}, DN_BLACK);
    stage_finish();

    for (size_t i = 0; i < sizeof alone; i++) {
        assert_near(((const uint8_t *)stage.pixels)[i], ((const uint8_t *)alone)[i], 1);
    }
}

/* The gl back end has shorter shaders for batches that are nothing but these. */
PICTURE_TEST(fills_look_the_same_in_a_batch_with_something_else) {
    assert_same_beside_a_rect(draw_fills);
    assert_same_beside_a_rect(draw_rounded_fills);
}

/* The ring, 3 wide, of a circle of radius 12, through the transform in the test below. */
static bool in_sheared_ring(double x, double y) {
    double v = (y - 30) / 1.5, u = (x - 45 - v) / -3;
    return hypot(u, v) < 12 && hypot(u, v) > 9;
}

PICTURE_TEST(a_shape_follows_a_transform_that_stretches_shears_and_mirrors) {
    dn_canvas *canvas = stage_screen();

    dn_draw_push_transform(canvas, (dn_affine){{-3, 0}, {1, 1.5f}, {45, 30}});
    dn_draw_circle_outline(canvas, (dn_vec2){0, 0}, 12, 3, DN_WHITE);
    dn_draw_pop_transform(canvas);
    stage_finish();
    assert_shape(in_sheared_ring, 64);
}

PICTURE_TEST(a_transform_applies_to_images_and_rectangles_until_it_is_popped) {
    dn_id texture = stage_coded(2, 1);
    dn_canvas *canvas = stage_screen();

    dn_draw_push_transform(canvas, dn_affine_from((dn_vec2){20, 10}, DN_PI / 2, (dn_vec2){4, 4}));
    dn_draw_texture(canvas, texture, (dn_vec2){1, 0});
    dn_draw_pop_transform(canvas);
    dn_draw_push_transform(canvas, dn_affine_from((dn_vec2){40.3f, 10}, 0, (dn_vec2){2, 2}));
    dn_draw_rect(canvas, (dn_rect){1, 1, 5, 3}, RED);
    dn_draw_pop_transform(canvas);
    dn_draw_push_transform(canvas, dn_affine_from((dn_vec2){9, 9}, 0, (dn_vec2){0, 1}));
    dn_draw_circle(canvas, (dn_vec2){0, 0}, 9, YELLOW);
    dn_draw_pop_transform(canvas);
    dn_draw_rect(canvas, (dn_rect){1, 1, 5, 3}, GREEN);
    stage_finish();

    assert_block(coded_texel(0, 0), 16, 14, 4, 4);
    assert_block(coded_texel(1, 0), 16, 18, 4, 4);
    assert_block(RED, 42, 12, 10, 6);
    assert_block(GREEN, 1, 1, 5, 3);
    assert_int_equal(stage_count(DN_BLACK), STAGE_WIDTH * STAGE_HEIGHT - 32 - 60 - 15);
}

PICTURE_TEST(a_concave_polygon_is_filled_whichever_way_it_winds) {
    dn_draw_polygon(stage_screen(), notched, 5, DN_WHITE);
    stage_finish();
    assert_shape(in_notched, 64);

    /* Backwards, and with its first point repeated at the end. */
    dn_vec2 reversed[] = {notched[4], notched[3], notched[2], notched[1], notched[0], notched[4]};
    dn_draw_polygon(stage_screen(), reversed, 6, DN_WHITE);
    stage_finish();
    assert_shape(in_notched, 64);
}

PICTURE_TEST(a_polygon_outline_has_mitred_corners) {
    dn_vec2 diamond[] = {{40, 6}, {64, 30}, {40, 54}, {16, 30}};

    dn_draw_polygon_outline(stage_screen(), diamond, 4, 4, DN_WHITE);
    stage_finish();

    for (int i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
        int x = i % STAGE_WIDTH, y = i / STAGE_WIDTH;
        assert_int_equal(stage_pixel(x, y).r > 128, in_diamond_outline(x + 0.5, y + 0.5));
    }
}

PICTURE_TEST(a_translucent_shape_covers_no_pixel_twice) {
    dn_color half = {255, 255, 255, 128};
    dn_canvas *canvas = stage_screen();

    dn_draw_rounded(canvas, (dn_rect){1, 52, 30, 11}, 99, half);
    dn_draw_rounded_outline(canvas, (dn_rect){72, 1, 23, 30}, 3, 6, half);
    dn_draw_circle(canvas, (dn_vec2){84.5f, 50.5f}, 10, half);
    dn_draw_polygon(canvas, notched, 5, half);
    stage_finish();

    for (int i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
        assert_in_range(stage.pixels[i].r, 0, 128);
    }

    assert_pixel(84, 50, dn_rgb(0x808080));
}

PICTURE_TEST(shapes_batch_with_images) {
    dn_id first = stage_solid(4, 4, RED);
    dn_id second = stage_solid(9, 3, GREEN);
    dn_canvas *canvas = stage_screen();

    for (int i = 0; i < 5; i++) {
        dn_draw_rounded(canvas, (dn_rect){i, i, 30, 20}, 6, BLUE);
        dn_draw_texture(canvas, first, (dn_vec2){i, 0});
        dn_draw_circle_outline(canvas, (dn_vec2){40, 30}, 9, 2, YELLOW);
        dn_draw_texture(canvas, second, (dn_vec2){i, 9});
    }

    stage_finish();
    assert_int_equal(dn_renderer_stats(stage.renderer).draw_calls, 1);
}
