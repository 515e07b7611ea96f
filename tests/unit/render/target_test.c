/* Changing and reading textures, and the order in which targets act. */
#include "stage.h"

#include "render/renderer_state.h"

static const dn_color transparent = {0};

static dn_id make_target(int width, int height) {
    return stage_texture((dn_texture_desc){.width = width, .height = height, .target = true});
}

static void paint(dn_canvas *canvas, dn_id target, const dn_color *clear, dn_rect rect,
                  dn_color color) {
    assert_true(dn_draw_begin_target(canvas, target, clear));
    dn_draw_rect(canvas, rect, color);
    dn_draw_end_target(canvas);
}

static void assert_read(dn_id texture, int x, int y, dn_color expected, int slack) {
    dn_bitmap *bitmap = dn_texture_read(stage.assets, texture);

    assert_in_range(color_distance(dn_bitmap_get(bitmap, x, y), expected), 0, slack);
    dn_bitmap_destroy(bitmap);
}

static dn_bitmap *coded_bitmap(int width, int height) {
    dn_bitmap *bitmap = dn_bitmap_create(width, height);

    for (int i = 0; i < width * height; i++) {
        bitmap->pixels[i] = coded_texel(i % width, i / width);
    }

    return bitmap;
}

PICTURE_TEST(part_of_a_texture_is_replaced_and_the_rest_stays) {
    dn_id texture = stage_solid(8, 6, BLUE);
    dn_bitmap *coded = coded_bitmap(5, 5);

    dn_draw_texture(stage_screen(), texture, (dn_vec2){0, 0});
    stage_finish();

    /* The second runs off the bitmap's left and the texture's bottom, and the rest miss. */
    assert_true(dn_texture_update_part(stage.assets, texture, coded, (dn_rect){1, 2, 3, 2}, 4, 1));
    assert_true(dn_texture_update_part(stage.assets, texture, coded, (dn_rect){-1, 0, 3, 5}, 0, 4));
    assert_true(dn_texture_update_part(stage.assets, texture, coded, SCREEN, -5, 0));
    assert_true(dn_texture_update_part(stage.assets, texture, coded, SCREEN, 0, INT32_MAX));

    dn_draw_texture(stage_screen(), texture, (dn_vec2){0, 0});
    stage_finish();

    for (int y = 0; y < 6; y++) {
        for (int x = 0; x < 8; x++) {
            dn_color expected = x >= 4 && x < 7 && y >= 1 && y < 3 ? coded_texel(x - 3, y + 1)
                                : x >= 1 && x < 3 && y >= 4        ? coded_texel(x - 1, y - 4)
                                                                   : BLUE;
            assert_pixel(x, y, expected);
            assert_read(texture, x, y, expected, 0);
        }
    }

    dn_bitmap_destroy(coded);
}

PICTURE_TEST(a_filtered_edge_follows_a_part_that_was_replaced) {
    dn_color pixels[] = {BLUE, BLUE, BLUE, BLUE};
    dn_id texture = stage_texture(
        (dn_texture_desc){.width = 2, .height = 2, .pixels = pixels, .filter = DN_FILTER_LINEAR});
    dn_bitmap red = {1, 1, (dn_color[]){RED}};
    dn_image image = dn_image_at(texture, (dn_vec2){0, 0});

    dn_texture_update_part(stage.assets, texture, &red, SCREEN, 1, 1);
    image.size = DN_SOME((dn_vec2){40, 40});
    dn_draw_image(stage_screen(), &image);
    stage_finish();

    assert_pixel(0, 0, BLUE);
    assert_pixel(39, 0, BLUE);
    assert_pixel(39, 39, RED);
}

PICTURE_TEST(a_target_is_read_upright_as_it_is_at_the_call) {
    dn_id target = make_target(7, 5);
    dn_canvas *canvas = stage_screen();

    assert_read(target, 0, 0, transparent, 0);
    paint(canvas, target, NULL, (dn_rect){1, 0, 1, 1}, (dn_color){255, 100, 0, 128});
    assert_read(target, 1, 0, (dn_color){255, 100, 0, 128}, 2);

    assert_true(dn_draw_begin_target(canvas, target, NULL));
    assert_null(dn_texture_read(stage.assets, target));
    assert_logged_once("is being drawn into");
    dn_draw_set_blend(canvas, DN_BLEND_ADD);
    dn_draw_rect(canvas, (dn_rect){6, 4, 1, 1}, dn_rgb(0x804000));
    dn_draw_end_target(canvas);

    dn_draw_texture(canvas, target, (dn_vec2){0, 0});
    stage_finish();

    assert_pixel(6, 4, dn_rgb(0x804000));
    assert_read(target, 6, 4, (dn_color){255, 128, 0, 128}, 1);
    assert_read(target, 1, 4, transparent, 0);
}

static void read_nothing(dn_backend *backend, dn_page *target, dn_color *pixels) {
    (void)backend, (void)target, (void)pixels;
}

/* OpenGL loses its textures only in a browser, so it is told here that it can. */
PICTURE_TEST(updates_and_reads_survive_a_lost_device) {
    dn_backend *backend = stage.renderer->backend;
    dn_backend usual = *backend;
    dn_id texture = stage_solid(4, 4, BLUE);
    dn_id target = make_target(4, 4);

    backend->can_lose_pages = stage.backend != DN_BACKEND_SOFTWARE;
    dn_texture_update_part(stage.assets, texture, &(dn_bitmap){1, 1, (dn_color[]){RED}}, SCREEN, 2,
                           1);

    for (int frame = 0; frame < 2; frame++) {
        dn_canvas *canvas = stage_screen();

        if (frame == 0 && dn_draw_begin_target(canvas, target, NULL)) {
            dn_draw_texture(canvas, texture, (dn_vec2){0, 0});
            dn_draw_end_target(canvas);
        }

        stage_finish();
    }

    backend->read = backend->can_lose_pages ? read_nothing : usual.read;
    assert_read(target, 2, 1, RED, 0);
    backend->read = usual.read;

    dn_renderer_handle_event(stage.renderer, &(dn_raw_event){.kind = DN_RAW_DEVICE_RESET});
    assert_read(target, 2, 1, RED, 0);
    assert_read(target, 1, 2, BLUE, 0);

    dn_draw_texture(stage_screen(), texture, (dn_vec2){0, 0});
    stage_finish();
    assert_block(RED, 2, 1, 1, 1);
    backend->can_lose_pages = usual.can_lose_pages;
}

static void stamp_three_colors(dn_canvas *canvas, dn_id scratch) {
    const dn_color colors[] = {RED, GREEN, BLUE};

    for (int i = 0; i < 3; i++) {
        paint(canvas, scratch, &transparent, (dn_rect){(float)i, 0, 4, 4}, colors[i]);
        dn_draw_set_layer(canvas, -i, 0);
        dn_draw_texture(canvas, scratch, (dn_vec2){20 * (float)i, 0});
    }

    stage_finish();
}

PICTURE_TEST(each_draw_of_a_target_shows_what_it_held_at_the_call) {
    dn_id scratch = make_target(8, 8);
    dn_camera camera = dn_camera_of(SCREEN);

    for (int sorted = 0; sorted < 2; sorted++) {
        stamp_three_colors(sorted ? stage_world(&camera, 1) : stage_screen(), scratch);
        assert_block(RED, 0, 0, 4, 4);
        assert_block(GREEN, 21, 0, 4, 4);
        assert_block(BLUE, 42, 0, 4, 4);
    }
}

PICTURE_TEST(the_order_holds_for_a_target_that_is_added_to_and_within_another) {
    dn_id outer = make_target(40, 10);
    dn_id inner = make_target(8, 8);
    dn_canvas *canvas = stage_screen();

    paint(canvas, inner, NULL, (dn_rect){0, 0, 2, 2}, RED);
    dn_draw_texture(canvas, inner, (dn_vec2){0, 20});

    assert_true(dn_draw_begin_target(canvas, outer, NULL));
    dn_draw_texture(canvas, inner, (dn_vec2){0, 0});
    paint(canvas, inner, NULL, (dn_rect){4, 4, 2, 2}, GREEN);
    dn_draw_texture(canvas, inner, (dn_vec2){10, 0});
    dn_draw_end_target(canvas);

    dn_draw_texture(canvas, outer, (dn_vec2){0, 0});
    paint(canvas, outer, NULL, SCREEN, BLUE);
    stage_finish();

    assert_block(GREEN, 14, 4, 2, 2);
    assert_int_equal(stage_count(RED), 12);
    assert_int_equal(stage_count(BLUE), 0);
}

TEST(a_scratch_target_needs_no_memory_after_the_first_frame) {
    stage_use(DN_BACKEND_SDL);
    dn_id scratch = make_target(8, 8);
    size_t before = 0;

    for (int frame = 0; frame < 3; frame++) {
        before = test_allocation_count();
        stamp_three_colors(stage_screen(), scratch);
    }

    /* That one is the test's own picture. */
    assert_int_equal(test_allocation_count() - before, 1);
}

/* One channel, by the W3C's formula. Everything is from 0 to 1, and not premultiplied. */
static uint8_t multiplied(double source, double source_alpha, double under, double under_alpha) {
    double shown = source_alpha * (1 - under_alpha) * source +
                   source_alpha * under_alpha * source * under +
                   (1 - source_alpha) * under_alpha * under;

    return (uint8_t)(255 * shown / (source_alpha + under_alpha - source_alpha * under_alpha) + 0.5);
}

PICTURE_TEST(multiplying_keeps_the_source_where_the_target_is_transparent) {
    dn_id target = make_target(12, 3);
    dn_canvas *canvas = stage_screen();
    dn_color orange = {255, 102, 0, 255};

    /* Columns that are transparent, faint and opaque, under rows that are multiplied in by an
     * opaque colour, a faint one, and two that overlap. */
    assert_true(dn_draw_begin_target(canvas, target, &transparent));
    dn_draw_rect(canvas, (dn_rect){4, 0, 4, 3}, (dn_color){51, 204, 255, 153});
    dn_draw_rect(canvas, (dn_rect){8, 0, 4, 3}, (dn_color){51, 204, 255, 255});
    dn_draw_set_blend(canvas, DN_BLEND_MULTIPLY);
    dn_draw_rect(canvas, (dn_rect){1, 0, 11, 1}, orange);
    dn_draw_rect(canvas, (dn_rect){1, 1, 11, 1}, dn_color_fade(orange, 0.8f));
    dn_draw_rect(canvas, (dn_rect){1, 2, 3, 1}, orange);
    dn_draw_rect(canvas, (dn_rect){2, 2, 2, 1}, (dn_color){153, 255, 255, 255});
    dn_draw_end_target(canvas);
    stage_finish();

    for (int i = 0; i < 6; i++) {
        double a = i < 3 ? 1 : 0.8;
        double b = (double[]){0, 0.6, 1}[i % 3];
        dn_color expected = {multiplied(1, a, 0.2, b), multiplied(0.4, a, 0.8, b),
                             multiplied(0, a, 1, b), (uint8_t)(255 * (a + b - a * b) + 0.5)};

        assert_read(target, 2 + 4 * (i % 3), i / 3, expected, 2);
    }

    assert_read(target, 0, 0, transparent, 0);
    assert_read(target, 1, 2, orange, 0);
    assert_read(target, 2, 2, (dn_color){153, 102, 0, 255}, 1);
}

PICTURE_TEST(multiplying_into_an_opaque_picture_takes_one_draw_call) {
    dn_canvas *canvas = stage_screen();

    dn_draw_set_blend(canvas, DN_BLEND_MULTIPLY);
    dn_draw_rect(canvas, SCREEN, RED);
    dn_draw_rect(canvas, SCREEN, YELLOW);
    stage_finish();

    assert_int_equal(dn_renderer_stats(stage.renderer).draw_calls, 1);
    assert_pixel(0, 0, DN_BLACK);
}

SHADER_TEST(a_material_reads_a_target_as_it_is_at_each_draw) {
    dn_id scratch = make_target(2, 2);
    dn_material material = {
        .shader = dn_shader_define(stage.assets, "other",
                                   "uniform dn_texture other;\n"
                                   "vec4 shade(vec2 uv) { return dn_sample(other, uv); }")};
    dn_canvas *canvas = stage_screen();

    dn_material_set_texture(&material, "other", scratch);
    dn_draw_set_material(canvas, &material);

    for (int i = 0; i < 2; i++) {
        paint(canvas, scratch, NULL, SCREEN, i == 0 ? RED : BLUE);
        dn_draw_rect(canvas, (dn_rect){10 * (float)i, 0, 4, 4}, DN_WHITE);
    }

    stage_finish();
    assert_block(RED, 0, 0, 4, 4);
    assert_block(BLUE, 10, 0, 4, 4);
}

SHADER_TEST(a_material_follows_a_texture_that_is_updated_or_defined_again) {
    dn_texture_desc desc = {.name = "dot", .width = 1, .height = 1, .pixels = &(dn_color){0}};
    dn_id dot = dn_texture_define(stage.assets, &desc);
    dn_color colors[] = {RED, GREEN, BLUE, YELLOW};
    dn_material material = {
        .shader = dn_shader_define(stage.assets, "other",
                                   "uniform dn_texture other;\n"
                                   "vec4 shade(vec2 uv) { return dn_sample(other, uv); }")};
    dn_canvas *canvas = stage_screen();

    dn_material_set_texture(&material, "other", dot);
    dn_draw_set_material(canvas, &material);

    for (int i = 0; i < 4; i++) {
        desc.pixels = &colors[i];
        assert_true(i == 2 ? dn_texture_define(stage.assets, &desc) == dot
                           : dn_texture_update(stage.assets, dot, &colors[i]));
        dn_draw_rect(canvas, (dn_rect){10 * (float)i, 0, 4, 4}, DN_WHITE);
    }

    stage_finish();
    for (int i = 0; i < 4; i++) {
        assert_block(colors[i], 10 * (float)i, 0, 4, 4);
    }
}

TEST(a_texture_that_changes_between_draws_needs_no_memory_after_the_first_frame) {
    stage_use(DN_BACKEND_SDL);
    dn_id dot = stage_solid(1, 1, RED);
    size_t before = 0;

    for (int frame = 0; frame < 3; frame++) {
        before = test_allocation_count();
        dn_canvas *canvas = stage_screen();

        for (int i = 0; i < 3; i++) {
            dn_draw_texture(canvas, dot, (dn_vec2){(float)i, 0});
            dn_texture_update(stage.assets, dot, &(dn_color){(uint8_t)i, 0, 0, 255});
        }

        dn_renderer_end_pass(stage.renderer);
        dn_renderer_end_frame(stage.renderer);
    }

    assert_int_equal(test_allocation_count(), before);
    stage_close();
}

PICTURE_TEST(a_camera_draws_afresh_into_a_target_in_its_pixels) {
    dn_camera camera = dn_camera_of((dn_rect){4, 0, 16, 10});

    camera.texture = make_target(20, 10);
    camera.position = (dn_vec2){100, 100};
    camera.zoom = 2;

    for (int frame = 0; frame < 2; frame++) {
        dn_canvas *canvas = stage_world(&camera, 1);

        dn_draw_rect(canvas, (dn_rect){98 + 3 * (float)frame, 99, 1, 2}, RED);
        dn_draw_texture(canvas, camera.texture, (dn_vec2){96, 98});
        dn_renderer_end_pass(stage.renderer);

        canvas = dn_renderer_begin_screen(stage.renderer, stage.assets);
        dn_draw_texture(canvas, camera.texture, (dn_vec2){50, 20});
        stage_finish();
    }

    /* The viewport's middle is (12, 5), and the rectangle starts (1, -1) from the camera. */
    assert_block(RED, 64, 23, 2, 4);

    camera.texture = stage_solid(2, 2, BLUE);
    dn_draw_rect(stage_world(&camera, 1), (dn_rect){0, 0, 200, 200}, RED);
    stage_finish();
    assert_logged_once("was not made with .target = true");
    assert_int_equal(stage_count(RED), 0);
}

static void draw_miniature(void *camera) {
    dn_draw_rect(dn_renderer_begin_world(stage.renderer, stage.assets, camera, 1),
                 (dn_rect){0, 0, 2, 2}, RED);
    dn_renderer_end_pass(stage.renderer);
}

PICTURE_TEST(a_miniature_leaves_no_trace_in_the_next_picture_of_a_camera) {
    dn_camera camera = dn_camera_of((dn_rect){0, 0, 8, 8});
    camera.texture = make_target(8, 8);

    dn_bitmap_destroy(dn_renderer_miniature(stage.renderer, 16, draw_miniature, &camera));
    assert_read(camera.texture, 1, 1, RED, 0);

    dn_draw_rect(stage_world(&camera, 1), (dn_rect){4, 4, 2, 2}, BLUE);
    stage_finish();
    assert_read(camera.texture, 5, 5, BLUE, 0);
    assert_read(camera.texture, 1, 1, transparent, 0);
}
