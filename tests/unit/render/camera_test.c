#include "stage.h"

#include "render/camera/motion.h"

#include <math.h>

static const float dt = 1.0f / 60;

static void step_after(dn_camera *camera, float x, float y) {
    dn_camera_advance(camera, &(dn_camera_target){{x, y}, camera->target_}, dt);
}

TEST(a_new_camera_shows_the_world_as_the_screen) {
    dn_camera camera = dn_camera_of((dn_rect){0, 0, 640, 360});
    assert_vec2(dn_camera_to_screen(&camera, (dn_vec2){12, 34}), 12, 34);
}

TEST(conversions_allow_for_viewport_zoom_and_rotation) {
    dn_camera camera = dn_camera_of((dn_rect){100, 50, 200, 100});
    camera.position = (dn_vec2){1000, 2000};
    camera.zoom = 2;
    camera.rotation = DN_PI / 2;

    /* The camera is turned clockwise, so what lies below it is seen to the right. */
    assert_vec2(dn_camera_to_screen(&camera, (dn_vec2){1000, 2010}), 220, 100);
    assert_vec2(dn_camera_to_world(&camera, (dn_vec2){220, 100}), 1000, 2010);

    dn_rect view = dn_camera_view(&camera);
    assert_vec2(((dn_vec2){view.x, view.y}), 975, 1950);
    assert_vec2(((dn_vec2){view.w, view.h}), 50, 100);
}

TEST(zooming_at_a_point_keeps_it_in_its_place) {
    dn_camera camera = dn_camera_of((dn_rect){0, 0, 640, 360});

    dn_camera_zoom_at(&camera, (dn_vec2){20, 80}, 4);
    assert_vec2(dn_camera_to_screen(&camera, (dn_vec2){20, 80}), 20, 80);
    assert_vec2(dn_camera_to_screen(&camera, (dn_vec2){30, 80}), 60, 80);

    dn_camera_zoom_at(&camera, (dn_vec2){0, 0}, 0);
    assert_logged_once("above zero");
    assert_near(camera.zoom, 4, 0);
}

TEST(a_zoom_that_is_not_positive_counts_as_one) {
    dn_camera camera = dn_camera_of(SCREEN);
    const float bad[] = {0, -2, NAN};

    for (size_t i = 0; i < DN_COUNT_OF(bad); i++) {
        camera.zoom = bad[i];
        assert_vec2(dn_camera_to_world(&camera, (dn_vec2){5, 6}), 5, 6);
    }
}

TEST(smoothing_halves_the_distance_in_its_time) {
    dn_camera camera = dn_camera_of(SCREEN);
    camera.smoothing = 0.5f;

    step_after(&camera, 0, 0);
    assert_vec2(camera.position, 0, 0);

    for (int i = 0; i < 30; i++) {
        step_after(&camera, 100, -40);
    }

    assert_vec2(camera.position, 50, -20);
}

TEST(a_target_moves_freely_within_the_dead_zone) {
    dn_camera camera = dn_camera_of(SCREEN);
    camera.position = (dn_vec2){0, 0};
    camera.dead_zone = (dn_vec2){20, 10};
    camera.follow_offset = (dn_vec2){0, -3};

    step_after(&camera, 9, 7);
    assert_vec2(camera.position, 0, 0);
    step_after(&camera, 25, -10);
    assert_vec2(camera.position, 15, -8);
}

TEST(the_view_stays_within_bounds_or_is_centred_on_them) {
    dn_camera camera = dn_camera_of(SCREEN);
    camera.bounds = (dn_rect){0, 0, 500, 20};
    camera.zoom = 2;

    step_after(&camera, -50, 300);
    assert_vec2(camera.position, 24, 10);
    step_after(&camera, 999, 0);
    assert_vec2(camera.position, 476, 10);
}

TEST(bounds_that_close_to_nothing_hold_the_view) {
    dn_camera camera = dn_camera_of(SCREEN);

    camera.bounds = (dn_rect){0, 30, 500, 0};
    step_after(&camera, 200, 300);
    assert_vec2(camera.position, 200, 30);

    camera.bounds = (dn_rect){40, 30, 0, 0};
    step_after(&camera, 200, 300);
    assert_vec2(camera.position, 40, 30);

    camera.bounds = (dn_rect){0};
    step_after(&camera, 200, 300);
    assert_vec2(camera.position, 200, 300);
}

TEST(a_shake_repeats_dies_away_and_leaves_the_position_alone) {
    dn_camera camera = dn_camera_of(SCREEN);
    dn_camera_shake(&camera, 8, 0.5f);
    dn_camera_shake(&camera, 1, 9);
    dn_camera twin = camera;

    for (int i = 0; i < 40; i++) {
        dn_camera_advance(&camera, NULL, dt);
        dn_camera_advance(&twin, NULL, dt);

        dn_vec2 shake = dn_camera_pose_at(&camera, 1).shake;
        assert_near(dn_vec2_length(shake), fmax(8 * (1 - i / 30.0), 0), 1e-3);
        assert_vec2(dn_camera_pose_at(&twin, 1).shake, shake.x, shake.y);
        assert_vec2(camera.position, 48, 32);
    }
}

TEST(a_camera_glides_between_steps_unless_it_jumps) {
    dn_camera camera = dn_camera_of(SCREEN);

    step_after(&camera, 0, 0);
    camera.zoom = 1.4f;
    step_after(&camera, 8, 4);
    assert_vec2(dn_camera_pose_at(&camera, 0.25f).position, 2, 1);
    assert_near(dn_camera_pose_at(&camera, 0.25f).zoom, 1.1, 1e-6);

    dn_camera_jump(&camera, (dn_vec2){500, 0});
    dn_camera_advance(&camera, NULL, dt);
    assert_vec2(dn_camera_pose_at(&camera, 0.25f).position, 500, 0);
}

TEST(rules_past_the_limit_are_refused_harmlessly) {
    dn_camera camera = dn_camera_of(SCREEN);

    for (int layer = 0; layer <= DN_CAMERA_RULE_LIMIT; layer++) {
        dn_camera_rule_for(&camera, layer)->y_sort = true;
    }

    assert_ptr_equal(dn_camera_rule_for(&camera, 3), &camera.rules[3]);
    assert_int_equal(camera.rule_count, DN_CAMERA_RULE_LIMIT);
    assert_logged_once("at most 16 layers");
}

PICTURE_TEST(each_camera_keeps_to_its_viewport) {
    dn_camera cameras[] = {dn_camera_of((dn_rect){0, 0, 48, 64}),
                           dn_camera_of((dn_rect){60, 10, 20, 20})};
    cameras[1].position = (dn_vec2){0, 0};
    cameras[1].zoom = 0.25f;
    cameras[1].background = BLUE;

    dn_draw_rect(stage_world(&cameras[0], 1), (dn_rect){20, 8, 400, 16}, RED);
    dn_renderer_end_pass(stage.renderer);

    dn_canvas *canvas = dn_renderer_begin_world(stage.renderer, stage.assets, &cameras[1], 1);
    dn_draw_set_layer(canvas, DN_LAYER_MIN, 0);
    dn_draw_rect(canvas, (dn_rect){20, 8, 400, 16}, GREEN);
    assert_near(dn_canvas_view(canvas).w, 80, 1e-3);
    stage_finish();

    assert_block(RED, 20, 8, 28, 16);
    assert_block(GREEN, 75, 22, 5, 4);
    assert_int_equal(stage_count(BLUE), 20 * 20 - 5 * 4);
}

PICTURE_TEST(the_picture_agrees_with_the_conversions) {
    dn_camera camera = dn_camera_of(SCREEN);
    camera.position = (dn_vec2){0, 0};
    camera.rotation = DN_PI / 2;
    camera.zoom = 2;

    dn_draw_rect(stage_world(&camera, 1), (dn_rect){0, 10, 3, 5}, RED);
    stage_finish();

    assert_vec2(dn_camera_to_screen(&camera, (dn_vec2){3, 10}), 68, 26);
    assert_block(RED, 68, 26, 10, 6);
}

PICTURE_TEST(layers_scroll_by_their_parallax_and_can_be_hidden) {
    const dn_color colors[] = {RED, GREEN, BLUE, YELLOW};
    dn_camera camera = dn_camera_of(SCREEN);

    camera.position.x += 20;
    dn_camera_rule_for(&camera, 1)->parallax.x = 0.5f;
    dn_camera_rule_for(&camera, 2)->parallax.x = 0;
    dn_camera_rule_for(&camera, 3)->hidden = true;

    dn_canvas *canvas = stage_world(&camera, 1);
    for (int layer = 0; layer < 4; layer++) {
        dn_draw_set_layer(canvas, layer, 0);
        dn_draw_rect(canvas, (dn_rect){30, 0, 4, 4}, colors[layer]);
    }
    stage_finish();

    assert_block(RED, 10, 0, 4, 4);
    assert_block(GREEN, 20, 0, 4, 4);
    assert_block(BLUE, 30, 0, 4, 4);
    assert_int_equal(stage_count(YELLOW), 0);
}

PICTURE_TEST(pixel_exact_keeps_images_on_one_grid_of_whole_pixels) {
    dn_id texture = stage_solid(1, 1, RED);
    dn_camera camera = dn_camera_of(SCREEN);
    camera.pixel_exact = true;
    camera.zoom = 3.8f;
    camera.position = (dn_vec2){0.3f, -0.4f};

    dn_draw_texture(stage_world(&camera, 1), texture, (dn_vec2){2.4f, 0.6f});
    stage_finish();
    assert_block(RED, 48 + 2 * 4, 32 + 1 * 4, 4, 4);
}

TEST(rounding_to_pixels_shows_nothing_outside_the_bounds) {
    const float zooms[] = {1, 1.37f, 3, 5, 7};
    stage_use(DN_BACKEND_SOFTWARE);

    for (size_t i = 0; i < 4 * DN_COUNT_OF(zooms); i++) {
        dn_camera camera = dn_camera_of(SCREEN);
        float corner = i & 1 ? 199.5f : 0.5f;

        camera.bounds = (dn_rect){0, 0, 200, 200};
        camera.pixel_exact = i & 2;
        camera.zoom = zooms[i / 4];
        step_after(&camera, corner, corner);

        dn_draw_rect(stage_world(&camera, 1), camera.bounds, GREEN);
        stage_finish();
        assert_int_equal(stage_count(GREEN), STAGE_WIDTH * STAGE_HEIGHT);
    }
}

/* A green tile in the middle of a sheet of red ones. */
static dn_id tile_sheet(dn_filter filter) {
    dn_color pixels[24 * 24];

    for (int i = 0; i < 24 * 24; i++) {
        pixels[i] = i % 24 / 8 == 1 && i / 24 / 8 == 1 ? GREEN : RED;
    }

    return stage_texture(
        (dn_texture_desc){.width = 24, .height = 24, .pixels = pixels, .filter = filter});
}

static void assert_only_tiles_show(dn_id sheet, const dn_camera *camera) {
    dn_canvas *canvas = stage_world(camera, 1);

    for (int i = 0; i < 12 * 12; i++) {
        int column = i % 12 - 6, row = i / 12 - 6;
        dn_image tile = dn_image_at(sheet, (dn_vec2){column * 8, row * 8});

        tile.source = DN_SOME((dn_rect){8, 8, 8, 8});
        dn_draw_image(canvas, &tile);
    }

    stage_finish();
    assert_int_equal(stage_count(GREEN), STAGE_WIDTH * STAGE_HEIGHT);
}

static void sweep_for_seams(float rotation) {
    dn_id sheets[] = {tile_sheet(DN_FILTER_NEAREST), tile_sheet(DN_FILTER_LINEAR)};
    dn_camera camera = dn_camera_of(SCREEN);
    camera.zoom = 1.9392626f;
    camera.rotation = rotation;

    for (int i = 0; i < 20; i++) {
        camera.position = (dn_vec2){i * 0.0625f - 0.6f, i * 0.137f};
        assert_only_tiles_show(sheets[0], &camera);
        assert_only_tiles_show(sheets[1], &camera);
    }
}

PICTURE_TEST(tiles_have_no_seams_at_a_fractional_zoom) {
    sweep_for_seams(0);
}

PICTURE_TEST(a_map_at_45_degrees_has_no_seams_and_loses_nothing_to_culling) {
    sweep_for_seams(DN_PI / 4);
}
