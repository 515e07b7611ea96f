/* Triangles, against pixels that are worked out here. */
#include "stage.h"

#include "core/min_max.h"

#include <math.h>

static const int two_triangles[] = {0, 1, 2, 0, 2, 3};

/* A rectangle that shows the part `uv` of a texture. */
static void draw_sheet(dn_canvas *canvas, dn_id texture, dn_rect at, dn_rect uv, dn_color color) {
    dn_vertex corners[] = {
        {{at.x, at.y}, {uv.x, uv.y}, color},
        {{at.x + at.w, at.y}, {uv.x + uv.w, uv.y}, color},
        {{at.x + at.w, at.y + at.h}, {uv.x + uv.w, uv.y + uv.h}, color},
        {{at.x, at.y + at.h}, {uv.x, uv.y + uv.h}, color},
    };

    dn_draw_triangles(canvas, &(dn_triangles){texture, corners, 4, two_triangles, 6});
}

PICTURE_TEST(colours_blend_across_a_triangle_whichever_way_it_winds) {
    dn_vertex corners[] = {{{0, 0}, .color = RED},
                           {{81, 0}, .color = GREEN},
                           {{0, 50}, .color = {0, 0, 255, 0}},
                           {{0, 0}, .color = RED},
                           {{0, 50}, .color = {0, 0, 255, 0}},
                           {{81, 0}, .color = GREEN}};

    for (int first = 0; first < 6; first += 3) {
        dn_draw_triangles(stage_screen(),
                          &(dn_triangles){.vertices = &corners[first], .vertex_count = 3});
        stage_finish();

        for (int i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
            int x = i % STAGE_WIDTH, y = i / STAGE_WIDTH;
            double green = (x + 0.5) / 81, red = 1 - green - (y + 0.5) / 50;

            /* The transparent corner lends no blue. */
            dn_color inside = {(uint8_t)lround(255 * fmax(red, 0)),
                               (uint8_t)lround(255 * fmin(green, 1)), 0, 255};
            assert_pixel_near(x, y, red > 0 ? inside : DN_BLACK, 1);
        }
    }
}

PICTURE_TEST(triangles_that_share_edges_cover_each_pixel_once) {
    enum {
        SIDE = 12
    };
    dn_vertex grid[SIDE * SIDE];
    int indices[(SIDE - 1) * (SIDE - 1) * 6];
    int count = 0;
    dn_random random = {3};

    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        dn_vec2 at = {x * 12 - 18 + dn_random_float(&random, -2.5f, 2.5f),
                      y * 12 - 34 + dn_random_float(&random, -2.5f, 2.5f)};

        grid[i] = (dn_vertex){at, {at.x / 31, at.y / 17}, {255, 255, 255, 128}};
        for (int k = 0; k < 6 && x > 0 && y > 0; k++) {
            indices[count++] = i - (int[]){0, 1, SIDE + 1, SIDE}[two_triangles[k]];
        }
    }

    dn_color white = DN_WHITE;
    dn_id textures[] = {0, stage_solid(3, 3, DN_WHITE),
                        stage_texture((dn_texture_desc){
                            .width = 1, .height = 1, .pixels = &white, .repeat = true})};
    dn_camera camera = dn_camera_of(SCREEN);
    camera.rotation = 0.37f;

    for (size_t i = 0; i < DN_COUNT_OF(textures); i++) {
        dn_draw_triangles(stage_world(&camera, 1),
                          &(dn_triangles){textures[i], grid, SIDE * SIDE, indices, count});
        stage_finish();
        assert_int_equal(stage_count(dn_rgb(0x808080)), STAGE_WIDTH * STAGE_HEIGHT);
    }
}

PICTURE_TEST(past_its_edges_a_texture_holds_its_last_texels_or_repeats) {
    dn_color pixels[4 * 2];
    for (int i = 0; i < 4 * 2; i++) {
        pixels[i] = coded_texel(i % 4, i / 4);
    }

    for (int repeat = 0; repeat < 2; repeat++) {
        stage_solid(9, 9, RED);
        dn_id texture = stage_texture(
            (dn_texture_desc){.width = 4, .height = 2, .pixels = pixels, .repeat = repeat});
        stage_solid(9, 9, RED);

        /* Each texel is 4 pixels by 8. */
        draw_sheet(stage_screen(), texture, SCREEN, (dn_rect){-2, -1, 6, 4}, DN_WHITE);
        stage_finish();

        for (int i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
            int x = i % STAGE_WIDTH, y = i / STAGE_WIDTH;
            int u = repeat ? x / 4 % 4 : dn_clamp_int(x / 4 - 8, 0, 3);
            int v = repeat ? y / 8 % 2 : dn_clamp_int(y / 8 - 2, 0, 1);

            assert_pixel(x, y, coded_texel(u, v));
        }
    }
}

PICTURE_TEST(a_filtered_texture_blends_on_triangles_and_takes_their_colour) {
    dn_id ramp = stage_texture((dn_texture_desc){.width = 2,
                                                 .height = 1,
                                                 .pixels = (dn_color[]){DN_BLACK, DN_WHITE},
                                                 .filter = DN_FILTER_LINEAR});

    draw_sheet(stage_screen(), ramp, (dn_rect){0, 0, 32, 8}, (dn_rect){0, 0, 1, 1}, YELLOW);
    stage_finish();

    for (int x = 0; x < 32; x++) {
        uint8_t level = (uint8_t)lround(255 * dn_clamp((x + 0.5f) / 16 - 0.5f, 0, 1));
        assert_pixel_near(x, 0, ((dn_color){level, level, 0, 255}), 2);
    }
}

PICTURE_TEST(triangles_are_ordered_and_batched_among_images) {
    const dn_rect whole = {0, 0, 1, 1};
    dn_id red = stage_solid(20, 20, RED);
    dn_id blue = stage_solid(2, 2, BLUE);
    dn_camera camera = dn_camera_of(SCREEN);
    dn_camera_rule_for(&camera, 0)->y_sort = true;

    /* They stand at 15, 10 and 5. */
    dn_canvas *canvas = stage_world(&camera, 1);
    draw_sheet(canvas, 0, (dn_rect){0, 0, 10, 15}, whole, GREEN);
    dn_draw_texture(canvas, red, (dn_vec2){0, 10});
    draw_sheet(canvas, blue, (dn_rect){0, 0, 20, 5}, whole, DN_WHITE);
    stage_finish();

    assert_block(GREEN, 0, 0, 10, 15);
    assert_block(BLUE, 10, 0, 10, 5);
    assert_int_equal(stage_count(RED), 20 * 20 - 10 * 5);
    assert_int_equal(dn_renderer_stats(stage.renderer).draw_calls, 1);

    canvas = stage_screen();
    draw_sheet(canvas, red, (dn_rect){0, 0, 8, 8}, whole, DN_WHITE);
    dn_draw_set_blend(canvas, DN_BLEND_ADD);
    draw_sheet(canvas, blue, (dn_rect){4, 0, 8, 8}, whole, DN_WHITE);
    stage_finish();
    assert_block(dn_rgb(0xff00ff), 4, 0, 4, 8);
}

TEST(a_mesh_that_is_not_whole_is_refused_and_a_corner_that_is_not_finite_is_skipped) {
    dn_vertex corners[] = {{{0, 0}, .color = RED},
                           {{50, 0}, .color = RED},
                           {{0, 50}, .color = RED},
                           {{NAN, 9}, .color = RED},
                           {{9, 9}, {INFINITY, 0}, RED}};

    stage_use(DN_BACKEND_SOFTWARE);
    dn_canvas *canvas = stage_screen();
    dn_draw_triangles(canvas, NULL);
    dn_draw_triangles(canvas, &(dn_triangles){0, corners, 4, NULL, 0});
    dn_draw_triangles(canvas, &(dn_triangles){0, corners, 3, NULL, 3});
    dn_draw_triangles(canvas, &(dn_triangles){0, corners, 3, two_triangles, 6});
    dn_draw_triangles(canvas, &(dn_triangles){0, corners, 5, (int[]){1, 2, 3, 1, 2, 4}, 6});
    stage_finish();

    assert_int_equal(stage_count(RED), 0);
    assert_logged_once("it needs an array of vertices");
    assert_logged_once("4 vertices do not make whole triangles");
    assert_logged_once("index_count is 3");
    assert_logged_once("indices[5] is 3, but there are 3 vertices");
}
