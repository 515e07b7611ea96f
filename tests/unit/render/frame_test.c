/* Targets, groups, scaling, resets and screenshots, and the back ends against each other. */
#include "stage.h"

#include "data/file.h"
#include "dunlin/memory.h"
#include "render/image_file.h"
#include "render/renderer_state.h"

#include <stdlib.h>
#include <string.h>

static const dn_color transparent = {0};

static dn_id make_target(int width, int height) {
    return stage_texture((dn_texture_desc){.width = width, .height = height, .target = true});
}

static void paint_target(dn_canvas *canvas, dn_id target, const dn_color *clear, dn_rect rect,
                         dn_color color) {
    assert_true(dn_draw_begin_target(canvas, target, clear));
    dn_draw_rect(canvas, rect, color);
    dn_draw_end_target(canvas);
}

static void show(dn_id texture) {
    dn_draw_texture(stage_screen(), texture, (dn_vec2){0, 0});
    stage_finish();
}

PICTURE_TEST(a_target_is_upright_and_is_not_darkened_twice) {
    dn_id target = make_target(20, 10);
    dn_canvas *canvas = stage_screen();

    dn_draw_rect(canvas, (dn_rect){50, 50, 5, 5}, BLUE);
    paint_target(canvas, target, &transparent, (dn_rect){2, 1, 4, 3}, dn_color_fade(RED, 0.5f));
    dn_draw_texture(canvas, target, (dn_vec2){30, 20});
    stage_finish();

    assert_block(dn_rgb(0x800000), 32, 21, 4, 3);
    assert_block(BLUE, 50, 50, 5, 5);
}

PICTURE_TEST(a_target_keeps_what_any_frame_drew_until_it_is_cleared) {
    dn_id target = make_target(20, 10);

    dn_renderer_begin_frame(stage.renderer, &(dn_frame_desc){.count_only = true});
    paint_target(dn_renderer_begin_screen(stage.renderer, stage.assets), target, NULL,
                 (dn_rect){0, 0, 3, 3}, RED);
    dn_renderer_end_pass(stage.renderer);
    dn_renderer_end_frame(stage.renderer);

    paint_target(stage_screen(), target, NULL, (dn_rect){5, 0, 3, 3}, GREEN);
    stage_finish();
    show(target);
    assert_block(RED, 0, 0, 3, 3);
    assert_block(GREEN, 5, 0, 3, 3);

    dn_color blue = BLUE;
    paint_target(stage_screen(), target, &blue, (dn_rect){0}, RED);
    stage_finish();
    show(target);
    assert_block(BLUE, 0, 0, 20, 10);
}

PICTURE_TEST(targets_nest_but_never_within_themselves) {
    dn_id outer = make_target(20, 20);
    dn_id inner = make_target(8, 8);
    dn_canvas *canvas = stage_screen();

    assert_true(dn_draw_begin_target(canvas, outer, &transparent));
    assert_vec2(dn_canvas_size(canvas), 20, 20);
    paint_target(canvas, inner, &transparent, SCREEN, RED);
    dn_draw_texture(canvas, inner, (dn_vec2){3, 4});
    dn_draw_texture(canvas, outer, (dn_vec2){1, 1});
    assert_false(dn_draw_begin_target(canvas, outer, NULL));
    assert_false(dn_draw_begin_target(canvas, stage_solid(2, 2, RED), NULL));
    dn_draw_end_target(canvas);

    dn_draw_texture(canvas, outer, (dn_vec2){10, 10});
    stage_finish();

    assert_block(RED, 13, 14, 8, 8);
    assert_logged_once("cannot be drawn into itself");
    assert_logged_once("already being drawn into");
    assert_logged_once(".target = true");
}

PICTURE_TEST(textures_and_targets_survive_resets) {
    dn_id texture = stage_coded(5, 5);
    dn_id target = make_target(10, 10);

    paint_target(stage_screen(), target, NULL, (dn_rect){1, 2, 3, 4}, RED);
    stage_finish();
    show(texture);

    for (dn_raw_kind kind = DN_RAW_TARGETS_RESET; kind <= DN_RAW_DEVICE_RESET; kind++) {
        dn_renderer_handle_event(stage.renderer, &(dn_raw_event){.kind = kind});

        show(texture);
        assert_pixel(4, 3, coded_texel(4, 3));
        show(target);
        assert_block(RED, 1, 2, 3, 4);
    }
}

PICTURE_TEST(a_target_that_every_frame_adds_to_keeps_its_older_part_over_a_reset) {
    dn_id target = make_target(10, 10);

    for (int frame = 0; frame < 125; frame++) {
        dn_rect dab = frame == 0 ? (dn_rect){1, 2, 3, 4} : (dn_rect){8, 8, 1, 1};
        paint_target(stage_screen(), target, NULL, dab, RED);
        stage_finish();
    }

    dn_renderer_handle_event(stage.renderer, &(dn_raw_event){.kind = DN_RAW_DEVICE_RESET});
    show(target);
    assert_pixel(2, 3, RED);
}

static void draw_group(bool count_only) {
    dn_renderer_begin_frame(stage.renderer,
                            &(dn_frame_desc){.clear = BLUE, .count_only = count_only});
    dn_renderer_begin_group(stage.renderer, 0.6f, (dn_vec2){10, -5});

    for (int pass = 0; pass < 2; pass++) {
        dn_canvas *canvas = dn_renderer_begin_screen(stage.renderer, stage.assets);
        dn_draw_rect(canvas, (dn_rect){0, 10, 20, 20}, pass == 0 ? GREEN : RED);
        dn_renderer_end_pass(stage.renderer);
    }

    dn_renderer_end_group(stage.renderer);
}

PICTURE_TEST(a_group_fades_and_moves_as_one_picture) {
    draw_group(false);
    stage_end_frame();
    assert_block(((dn_color){153, 0, 102, 255}), 10, 5, 20, 20);

    draw_group(false);
    dn_renderer_fill(stage.renderer, dn_color_fade(DN_BLACK, 0.6f));
    stage_end_frame();
    assert_pixel_near(90, 60, dn_rgb(0x000066), 1);
}

PICTURE_TEST(a_frame_that_only_counts_gives_the_same_stats) {
    draw_group(false);
    stage_end_frame();
    dn_render_stats drawn = dn_renderer_stats(stage.renderer);

    draw_group(true);
    dn_renderer_end_frame(stage.renderer);
    dn_render_stats counted = dn_renderer_stats(stage.renderer);

    assert_int_equal(drawn.draw_calls, 3);
    assert_memory_equal(&counted, &drawn, sizeof drawn);
}

static void keep_frame(dn_color color, dn_vec2 offset_of_last) {
    dn_renderer_begin_frame(stage.renderer, &(dn_frame_desc){.clear = color, .keep = true});
    dn_renderer_draw_kept(stage.renderer, 1, offset_of_last);
    dn_renderer_end_frame(stage.renderer);
}

PICTURE_TEST(a_kept_frame_can_be_drawn_by_later_ones) {
    keep_frame(RED, (dn_vec2){STAGE_WIDTH, 0});
    keep_frame(GREEN, (dn_vec2){50, 0});

    dn_renderer_begin_frame(stage.renderer, &(dn_frame_desc){.clear = DN_BLACK});
    dn_renderer_draw_kept(stage.renderer, 0.6f, (dn_vec2){0, 4});
    stage_end_frame();

    assert_block(dn_rgb(0x009900), 0, 4, 50, 60);
    assert_block(dn_rgb(0x990000), 50, 4, 46, 60);
}

PICTURE_TEST(a_screenshot_keeps_transparency) {
    dn_renderer_begin_frame(stage.renderer, &(dn_frame_desc){0});
    dn_draw_rect(dn_renderer_begin_screen(stage.renderer, stage.assets), (dn_rect){0, 0, 1, 1},
                 (dn_color){255, 85, 0, 153});
    stage_finish();
    assert_true(dn_renderer_screenshot(stage.renderer, test_path("shot.png")));

    size_t size = 0;
    uint8_t *bytes = dn_file_read(test_path("shot.png"), &size);
    dn_bitmap *shot = dn_bitmap_decode(bytes, size);

    assert_int_equal(shot->width, STAGE_WIDTH);
    assert_int_equal(color_distance(shot->pixels[0], (dn_color){255, 85, 0, 153}), 0);
    assert_int_equal(shot->pixels[1].a, 0);
    dn_free(shot);
    dn_free(bytes);
}

/* A logical screen of 40 by 20 in a window of 100 by 70, with a mark at (10, 4). */
static void draw_scaled(dn_scaling scaling) {
    stage_open((dn_renderer_desc){.window = {.width = 100, .height = 70},
                                  .width = 40,
                                  .height = 20,
                                  .scaling = scaling,
                                  .backend = DN_BACKEND_SOFTWARE});

    dn_draw_rect(stage_screen(), (dn_rect){10, 4, 2, 2}, RED);
    stage_finish();
}

TEST(a_letterbox_fits_the_screen_between_bars) {
    draw_scaled(DN_SCALING_LETTERBOX);

    assert_int_equal(stage.height, 50);
    assert_block(RED, 25, 10, 5, 5);
    assert_vec2(dn_renderer_to_window(stage.renderer, (dn_vec2){10, 4}), 25, 20);
    assert_vec2(dn_renderer_to_logical(stage.renderer, (dn_vec2){100, 0}), 40, -4);
}

TEST(integer_scaling_uses_a_whole_multiple) {
    draw_scaled(DN_SCALING_INTEGER);

    assert_int_equal(stage.width, 80);
    assert_block(RED, 20, 8, 4, 4);
    assert_vec2(dn_renderer_to_logical(stage.renderer, (dn_vec2){10, 15}), 0, 0);
}

TEST(the_screen_can_follow_the_window) {
    draw_scaled(DN_SCALING_WINDOW);
    assert_vec2(dn_renderer_size(stage.renderer), 100, 70);
    assert_block(RED, 10, 4, 2, 2);

    dn_window_resize(dn_renderer_window(stage.renderer), 64, 80);
    dn_draw_rect(stage_screen(), (dn_rect){0, 0, 999, 999}, RED);
    stage_finish();
    assert_block(RED, 0, 0, 64, 80);
}

TEST(a_back_end_that_cannot_start_gives_way_with_one_message) {
    stage_close();
    test_set_variable("SDL_RENDER_DRIVER", "software");
    stage_open((dn_renderer_desc){.width = 8, .height = 8, .backend = DN_BACKEND_SDL});
    test_set_variable("SDL_RENDER_DRIVER", NULL);

    assert_string_equal(dn_renderer_name(stage.renderer), "software");
    assert_logged_once("using the software renderer, because sdl is not available");
}

SHADER_TEST(an_error_of_opengl_is_logged_once) {
    typedef void enable_fn(unsigned capability);

    for (int i = 0; i < 2; i++) {
        ((enable_fn *)dn_window_gl_function("glEnable"))(1);
        stage_screen();
        stage_finish();
    }

    assert_logged_once("OpenGL reports GL_INVALID_ENUM");
}

SHADER_TEST(a_target_that_the_driver_cannot_make_is_reported) {
    dn_backend *backend = stage.renderer->backend;
    dn_page too_wide = {.width = backend->side_limit + 1, .height = 1, .target = true};

    backend->clear(backend, &too_wide, DN_BLACK);
    backend->release(backend, &too_wide);
    stage_screen();
    stage_finish();

    assert_logged_once("its framebuffer is incomplete");
    assert_logged_once("GL_INVALID_VALUE");
}

static void draw_some_of_everything(void) {
    dn_color pixels[8 * 8];
    for (int i = 0; i < 8 * 8; i++) {
        pixels[i] = dn_color_fade(coded_texel(i % 8, i / 8), (float)(i % 5) / 4);
    }

    dn_texture_desc desc = {.width = 8, .height = 8, .pixels = pixels, .filter = DN_FILTER_LINEAR};
    dn_id textures[] = {stage_texture(desc), stage_coded(8, 8)};
    dn_camera camera = dn_camera_of(SCREEN);
    camera.zoom = 1.3f;
    camera.rotation = 0.2f;
    camera.background = dn_rgb(0x305070);

    dn_random random = {7};
    dn_canvas *canvas = stage_world(&camera, 1);

    for (int i = 0; i < 24; i++) {
        dn_vec2 at = {dn_random_float(&random, 5, 85), dn_random_float(&random, 5, 55)};
        dn_image image = dn_image_at(textures[i % 2], at);
        image.size = DN_SOME((dn_vec2){dn_random_float(&random, -20, 20), 14});
        image.rotation = dn_random_float(&random, 0, 6);
        image.flash = dn_color_fade(YELLOW, i % 3 == 0 ? 0.4f : 0);

        dn_draw_set_layer(canvas, i % 4, 0);
        dn_draw_set_blend(canvas, (dn_blend)(i % 3));
        dn_draw_image(canvas, &image);
        dn_draw_circle_outline(canvas, at, 6, 1.5f, (dn_color){250, 200, 90, 140});
    }

    stage_finish();
}

TEST(the_back_ends_agree_with_each_other) {
    static dn_color reference[STAGE_WIDTH * STAGE_HEIGHT];

    stage_use(DN_BACKEND_SOFTWARE);
    draw_some_of_everything();
    memcpy(reference, stage.pixels, sizeof reference);
    assert_true(stage_count(dn_rgb(0x305070)) < STAGE_WIDTH * STAGE_HEIGHT * 2 / 3);

    for (dn_backend_kind kind = DN_BACKEND_GL; kind <= DN_BACKEND_SDL; kind++) {
        int unlike = 0;
        if (!stage_has(kind)) {
            continue;
        }

        stage_use(kind);
        draw_some_of_everything();

        for (size_t i = 0; i < DN_COUNT_OF(reference); i++) {
            unlike += color_distance(stage.pixels[i], reference[i]) > 4;
        }

        /* A pixel whose centre is on an edge may go either way. */
        assert_in_range(unlike, 0, 12);
    }
}
