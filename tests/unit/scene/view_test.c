/* What a scene's cameras show. */
#include "unit/app/rig.h"

static bool follow_a_far_player(dn_scene *scene) {
    dn_id white =
        dn_texture_define(scene->assets, &(dn_texture_desc){"white", 1, 1, .pixels = &DN_WHITE});
    dn_sprite sprite = dn_sprite_of(white);
    sprite.size = (dn_vec2){8, 8};

    dn_camera map = dn_camera_of((dn_rect){0, 0, 40, 40});
    map.follow = DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(5000, 5000)),
                          DN_VALUE(dn_sprite, sprite));
    DN_SPAWN(scene->world, DN_VALUE(dn_camera, map));

    scene->camera->follow = map.follow;
    return true;
}

static const dn_scene_desc title = {.name = "title"};
static const dn_scene_desc level = {.name = "level", .enter = follow_a_far_player};

TEST(the_first_frame_of_a_scene_already_shows_what_its_cameras_follow) {
    dn_app *app = RIG_SCENES(&title, &level);

    rig_run(app, "replace level");
    assert_int_equal(dn_app_scene(app, 0)->steps, 0);
    assert_int_equal(rig_pixel(app, 160, 90).r, 255);
    assert_int_equal(rig_pixel(app, 20, 20).r, 255);
    dn_app_destroy(app);
}

/* Far away are a white sprite and, below it, a red particle. The screen has only a monitor. */
static bool watch_from_afar(dn_scene *scene) {
    dn_texture_desc picture = {"picture", 40, 40, .target = true};
    dn_particle_effect dot = {.burst = 1,
                              .lifetime = DN_SOME((dn_particle_range){9, 9}),
                              .size = DN_SOME((dn_particle_range){6, 6}),
                              .colors = DN_COLORS({255, 0, 0, 255}),
                              .look = DN_PARTICLE_SQUARE};
    dn_sprite white = dn_sprite_of(
        dn_texture_define(scene->assets, &(dn_texture_desc){"white", 1, 1, .pixels = &DN_WHITE}));
    dn_camera spy = dn_camera_of((dn_rect){0, 0, 40, 40});

    white.size = (dn_vec2){8, 8};
    spy.texture = dn_texture_define(scene->assets, &picture);
    spy.position = (dn_vec2){5000, 5000};

    DN_SPAWN(scene->world, DN_VALUE(dn_camera, spy));
    DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(5000, 5000)),
             DN_VALUE(dn_sprite, white));
    DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(200, 100)),
             DN_VALUE(dn_sprite, dn_sprite_of(spy.texture)));
    dn_particles_burst_with(scene->particles, dn_particles_define(scene->assets, "dot", &dot),
                            &(dn_burst_desc){.position = {5000, 5012}});
    return true;
}

TEST(a_sprite_shows_this_frame_of_a_camera_that_draws_into_its_texture) {
    dn_app *app = RIG_SCENES(&(dn_scene_desc){.name = "spy", .enter = watch_from_afar});

    assert_int_equal(rig_pixel(app, 200, 100).g, 255);
    assert_int_equal(rig_pixel(app, 20, 20).g, 0);

    rig_frames(app, 2);
    dn_color particle = rig_pixel(app, 200, 112);
    assert_true(particle.r == 255 && particle.g == 0);
    dn_app_destroy(app);
}

/* A square of 120 pixels in the middle of the screen. */
static void spawn_square(dn_scene *scene, int layer, dn_color tint) {
    dn_sprite sprite = dn_sprite_of(
        dn_texture_define(scene->assets, &(dn_texture_desc){"white", 1, 1, .pixels = &DN_WHITE}));

    sprite.size = (dn_vec2){120, 120};
    sprite.layer = layer;
    sprite.tint = tint;
    DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(160, 90)),
             DN_VALUE(dn_sprite, sprite));
}

/* These follow "Masks" in docs/drawing.md. */
static dn_id define_lens(dn_scene *scene) {
    dn_rect view = scene->camera->viewport;

    return dn_texture_define(scene->assets,
                             &(dn_texture_desc){"lens", (int)view.w, (int)view.h, .target = true});
}

static bool mask_one_layer(dn_scene *scene) {
    dn_camera lens = *scene->camera;

    lens.texture = define_lens(scene);
    dn_camera_rule_for(&lens, 0)->hidden = true;
    dn_camera_rule_for(scene->camera, 1)->hidden = true;
    DN_SPAWN(scene->world, DN_VALUE(dn_camera, lens));

    spawn_square(scene, 0, dn_rgb(0xff0000));
    spawn_square(scene, 1, dn_rgb(0x00ff00));
    return true;
}

static bool mask_the_world(dn_scene *scene) {
    scene->camera->texture = define_lens(scene);
    spawn_square(scene, 0, dn_rgb(0x00ff00));
    return true;
}

static void draw_lens(dn_scene *scene) {
    dn_draw_begin_mask(scene->canvas);
    dn_draw_circle(scene->canvas, (dn_vec2){160, 90}, 40, DN_WHITE);
    dn_draw_push_mask(scene->canvas, DN_MASK_INSIDE);
    dn_draw_texture(scene->canvas, dn_asset("lens"), (dn_vec2){0, 0});
    dn_draw_pop_mask(scene->canvas);
}

TEST(sprites_are_masked_through_the_target_of_a_camera) {
    static const dn_scene_desc scenes[] = {
        {.name = "world", .enter = mask_the_world, .draw_screen = draw_lens},
        {.name = "layer", .enter = mask_one_layer, .draw_screen = draw_lens},
    };

    for (int has_red = 0; has_red <= 1; has_red++) {
        dn_app *app = RIG_SCENES(&scenes[has_red]);
        dn_color inside = rig_pixel(app, 195, 90);
        dn_color outside = rig_pixel(app, 195, 125);

        assert_true(inside.r == 0 && inside.g == 255);
        assert_true(outside.r == 255 * has_red && outside.g == 0);
        dn_app_destroy(app);
    }
}

static dn_vec2 drawn_at;

static bool spawn_runner(dn_scene *scene) {
    DN_SPAWN(scene->world, DN_DEFAULT(dn_transform), DN_VALUE(dn_velocity, {600, 0}),
             DN_DEFAULT(dn_sprite));
    return true;
}

static void note_runner(dn_scene *scene) {
    dn_entity runner = DN_FIRST(scene->world, DN_WITH(dn_velocity));
    drawn_at = dn_drawn_position(scene->canvas, scene->world, runner);
}

TEST(a_draw_hook_learns_where_an_entity_is_between_two_steps) {
    static const dn_scene_desc race = {.name = "race", .enter = spawn_runner, .draw = note_runner};
    dn_app *app = RIG_SCENES(&race);

    /* Nine ticks make two steps of 10 pixels, and the frame is half-way through the second. */
    dn_app_scene(app, 0)->time_scale = 0.25f;
    for (int i = 0; i < 9; i++) {
        dn_app_step(app, 1.0 / 60);
    }

    assert_vec2(drawn_at, 15, 0);
    dn_app_destroy(app);
}
