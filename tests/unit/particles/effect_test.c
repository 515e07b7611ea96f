#include "unit/scene/bare_scene.h"

#include "core/array.h"
#include "core/type_saved.h"
#include "dunlin/data.h"
#include "dunlin/memory.h"
#include "particles/particles.h"
#include "resource/owners.h"

#include <math.h>
#include <stdio.h>

#define TICK (1.0f / 60)
#define DEFINE(s, ...) dn_particles_define((s)->assets, "fx", &(dn_particle_effect){__VA_ARGS__})

/* Of the first effect that was used. */
static dn_stamp stamp_at(const bare_scene *s, int index, double time) {
    const dn_particle_pool *pool = &s->particles->pools[0];
    const dn_particle_effect *effect = dn_particles_effect(s->particles, pool->effect);
    dn_stamp stamp;

    assert_true(index < arrlen(pool->particles));
    assert_true(dn_particle_stamp(&pool->particles[index], effect, time, &stamp));
    return stamp;
}

static void draw(bare_scene *s, float alpha) {
    dn_camera camera = dn_camera_of((dn_rect){0, 0, BARE_SCENE_SIDE, BARE_SCENE_SIDE});

    dn_renderer_begin_frame(s->renderer, &(dn_frame_desc){.clear = DN_BLACK});
    dn_particles_draw(s->world, dn_renderer_begin_world(s->renderer, s->assets, &camera, alpha));
    dn_renderer_end_pass(s->renderer);
    dn_renderer_end_frame(s->renderer);
}

static uint32_t pixel_at(bare_scene *s, int x, int y) {
    int width;
    int height;
    dn_color *pixels = dn_renderer_capture(s->renderer, &width, &height);
    dn_color pixel = pixels[y * width + x];

    dn_free(pixels);
    return (uint32_t)(pixel.r << 16 | pixel.g << 8 | pixel.b);
}

TEST(a_burst_lives_for_its_lifetime_and_makes_no_entities) {
    bare_scene *s = bare_scene_create();
    uint64_t hash = bare_scene_hash(s);
    dn_particles_burst(
        s->particles, DEFINE(s, .burst = 30, .lifetime = DN_SOME((dn_particle_range){.min = 0.5f})),
        (dn_vec2){0, 0});

    bare_scene_step(s, 29, TICK);
    assert_int_equal(dn_particles_count(s->particles), 30);
    assert_int_equal(dn_entity_count(s->world), 0);
    assert_int_equal(bare_scene_hash(s), hash);

    bare_scene_step(s, 1, TICK);
    assert_int_equal(dn_particles_count(s->particles), 0);
    bare_scene_destroy(s);
}

TEST(flight_agrees_with_tiny_steps_of_gravity_and_drag) {
    const float drags[] = {0, 1e-5f, 2};

    for (size_t i = 0; i < DN_COUNT_OF(drags); i++) {
        bare_scene *s = bare_scene_create();
        dn_id effect = DEFINE(s, .burst = 1, .lifetime = DN_SOME((dn_particle_range){.min = 2}),
                              .speed.min = 50, .direction = {3, -4}, .gravity = {0, 90},
                              .drag = drags[i], .spin.min = 2, .align = true);
        dn_particles_burst(s->particles, effect, (dn_vec2){5, 7});

        double x = 5, y = 7, vx = 30, vy = -40;
        for (int tick = 0; tick < 100000; tick++) {
            x += vx * 1e-5;
            y += vy * 1e-5;
            vx -= drags[i] * vx * 1e-5;
            vy += (90 - drags[i] * vy) * 1e-5;
        }

        dn_stamp stamp = stamp_at(s, 0, 1);
        assert_near(stamp.center.x, x, 0.01);
        assert_near(stamp.center.y, y, 0.01);
        assert_near(stamp.rotation, 2 + atan2(vy, vx), 0.001);
        bare_scene_destroy(s);
    }
}

TEST(size_and_colour_change_over_life) {
    bare_scene *s = bare_scene_create();
    dn_id effect =
        DEFINE(s, .size = DN_SOME((dn_particle_range){.min = 8}), .grow = -1, .fade_in = 0.5f,
               .fade_out = 0.3f, .texture = dn_asset("sheet.png"),
               .colors = DN_COLORS(dn_rgb(0xc80000), dn_rgb(0x006400), dn_rgb(0x000064)));
    dn_particles_burst_with(
        s->particles, effect,
        &(dn_burst_desc){.count = DN_SOME(1), .tint = DN_SOME((dn_color){255, 51, 255, 200})});

    dn_stamp early = stamp_at(s, 0, 0.25);
    assert_vec2(early.size, 6, 3);
    assert_memory_equal(&early.tint, (&(dn_color){100, 10, 0, 100}), sizeof(dn_color));

    dn_stamp late = stamp_at(s, 0, 0.85);
    assert_memory_equal(&late.tint, (&(dn_color){0, 6, 70, 100}), sizeof(dn_color));
    bare_scene_destroy(s);
}

/* The red of a particle that is halfway through its life. */
static int red_halfway(bare_scene *s, dn_id effect) {
    dn_particles_burst_with(s->particles, effect, &(dn_burst_desc){.count = DN_SOME(1)});
    int red = stamp_at(s, 0, 0.5).tint.r;

    bare_scene_destroy(s);
    return red;
}

static int red_halfway_in_file(int version) {
    char text[80];
    snprintf(text, sizeof text, "{\"version\": %d, \"colors\": [\"#c80000\", \"#00000000\"]}",
             version);

    bare_scene *s = bare_scene_create();
    test_write("a.particles.json", text);
    return red_halfway(s, dn_asset("a.particles.json"));
}

TEST(a_last_colour_of_transparent_black_is_faded_to) {
    bare_scene *s = bare_scene_create();
    dn_id effect = DEFINE(s, .colors = DN_COLORS(dn_rgb(0xc80000), {0, 0, 0, 0}));

    assert_int_equal(red_halfway(s, effect), 100);
    assert_int_equal(red_halfway_in_file(2), 100);
}

TEST(in_a_file_of_version_1_transparent_black_at_the_end_is_padding) {
    assert_int_equal(red_halfway_in_file(1), 200);
}

TEST(each_shape_is_filled_evenly) {
    /* The share within half the radius: pi / 16 of a box, a quarter of a disc, none of a ring. */
    const double inner_shares[] = {DN_PI / 16, 0.25, 0};

    for (dn_emit_shape shape = DN_EMIT_BOX; shape <= DN_EMIT_RING; shape++) {
        bare_scene *s = bare_scene_create();
        dn_id effect = DEFINE(s, .burst = 2000, .shape = shape, .area = {40, 20});
        dn_particles_burst(s->particles, effect, (dn_vec2){100, 0});
        int inner = 0;

        for (int i = 0; i < 2000; i++) {
            dn_vec2 at = stamp_at(s, i, 0).center;
            dn_vec2 unit = {(at.x - 100) / 20, at.y / 10};
            float radius = dn_vec2_length(unit);

            assert_true(shape == DN_EMIT_BOX ? fmaxf(fabsf(unit.x), fabsf(unit.y)) <= 1
                                             : radius < 1.001f);
            inner += radius < 0.5f;
        }

        assert_near(inner / 2000.0, inner_shares[shape], 0.03);
        bare_scene_destroy(s);
    }
}

TEST(spread_and_speed_span_their_ranges) {
    bare_scene *s = bare_scene_create();
    dn_id effect = DEFINE(s, .burst = 500, .speed = {20, 40}, .direction = {1, 0}, .spread = 1);
    dn_particles_burst_with(s->particles, effect, &(dn_burst_desc){.rotation = 2});
    dn_vec2 least = {INFINITY, INFINITY};
    dn_vec2 most = {0, 0};

    for (int i = 0; i < 500; i++) {
        dn_vec2 at = stamp_at(s, i, 0.5).center;
        least = (dn_vec2){fminf(least.x, dn_vec2_angle(at)), fminf(least.y, dn_vec2_length(at))};
        most = (dn_vec2){fmaxf(most.x, dn_vec2_angle(at)), fmaxf(most.y, dn_vec2_length(at))};
    }

    assert_near(least.x, 1.51, 0.01);
    assert_near(most.x, 2.49, 0.01);
    assert_near(least.y, 10.1, 0.1);
    assert_near(most.y, 19.9, 0.1);
    bare_scene_destroy(s);
}

TEST(an_emitter_makes_the_same_number_at_any_step_size) {
    const int rates[] = {1, 7, 60};

    for (size_t i = 0; i < DN_COUNT_OF(rates); i++) {
        bare_scene *s = bare_scene_create();
        dn_id effect =
            DEFINE(s, .rate = 25, .burst = 100, .burst_interval = 0.5f, .duration = DN_SOME(2),
                   .lifetime = DN_SOME((dn_particle_range){.min = 9}));
        DN_SPAWN(s->world, DN_DEFAULT(dn_transform), DN_VALUE(dn_emitter, {.effect = effect}));

        bare_scene_step(s, 3 * rates[i], 1.0f / rates[i]);
        assert_int_equal(dn_particles_count(s->particles), 2 * 25 + 4 * 100);
        bare_scene_destroy(s);
    }
}

TEST(particles_outlive_an_emitter_which_can_pause_and_start_again) {
    bare_scene *s = bare_scene_create();
    dn_emitter emitter = {.effect = DEFINE(s, .burst = 5), .paused = true};
    dn_entity torch = DN_SPAWN(s->world, DN_DEFAULT(dn_transform), DN_VALUE(dn_emitter, emitter));

    bare_scene_step(s, 5, TICK);
    assert_int_equal(dn_particles_count(s->particles), 0);

    DN_MUT(s->world, torch, dn_emitter)->paused = false;
    uint64_t hash = bare_scene_hash(s);
    bare_scene_step(s, 5, TICK);
    assert_int_equal(dn_particles_count(s->particles), 5);
    assert_int_equal(bare_scene_hash(s), hash);

    DN_MUT(s->world, torch, dn_emitter)->time = 0;
    bare_scene_step(s, 5, TICK);
    dn_destroy(s->world, torch);
    bare_scene_step(s, 5, TICK);
    assert_int_equal(dn_particles_count(s->particles), 10);

    dn_particles_clear(s->particles);
    assert_int_equal(dn_particles_count(s->particles), 0);
    bare_scene_destroy(s);
}

TEST(an_emitter_without_a_transform_is_given_one) {
    bare_scene *s = bare_scene_create();

    DN_SPAWN(s->world, DN_VALUE(dn_emitter, {.effect = DEFINE(s, .burst = 5)}));
    bare_scene_step(s, 1, TICK);

    assert_int_equal(dn_particles_count(s->particles), 5);
    bare_scene_destroy(s);
}

TEST(a_moving_emitter_leaves_an_even_trail) {
    bare_scene *s = bare_scene_create();
    dn_emitter emitter = {
        .effect = DEFINE(s, .rate = 4, .lifetime = DN_SOME((dn_particle_range){.min = 9})),
        .offset = {0, 3}};
    DN_SPAWN(s->world, DN_DEFAULT(dn_transform), DN_VALUE(dn_velocity, {40, 0}),
             DN_VALUE(dn_emitter, emitter));

    bare_scene_step(s, 2, 1);

    for (int i = 0; i < 8; i++) {
        assert_vec2(stamp_at(s, i, 2).center, 10 * i, 3);
    }

    bare_scene_destroy(s);
}

TEST(a_child_emitter_is_carried_and_turned_by_its_parent) {
    bare_scene *s = bare_scene_create();
    dn_emitter emitter = {.effect = DEFINE(s, .burst = 1, .speed.min = 10, .direction = {1, 0})};
    dn_entity ship = DN_SPAWN(s->world, DN_VALUE(dn_transform, {{100, 0}, {2, 2}, DN_PI / 2}));
    dn_entity jet = DN_SPAWN(s->world, DN_VALUE(dn_transform, dn_transform_at(4, 0)),
                             DN_VALUE(dn_emitter, emitter));
    dn_set_parent(s->world, jet, ship, DN_KEEP_LOCAL);

    bare_scene_step(s, 1, 0.5f);
    assert_vec2(stamp_at(s, 0, 0.5).center, 100, 13);
    bare_scene_destroy(s);
}

TEST(a_flood_stops_at_the_limit) {
    bare_scene *s = bare_scene_create();
    dn_id effect = DEFINE(s, .rate = 1e6f, .limit = DN_SOME(50),
                          .lifetime = DN_SOME((dn_particle_range){.min = 100}));
    DN_SPAWN(s->world, DN_DEFAULT(dn_transform), DN_VALUE(dn_emitter, {.effect = effect}));

    dn_particles_burst_with(s->particles, effect, &(dn_burst_desc){.count = DN_SOME(INT32_MAX)});
    bare_scene_step(s, 3, 1);
    assert_int_equal(dn_particles_count(s->particles), 50);

    bare_scene_step(s, 3, 1e30f);
    assert_true(dn_particles_count(s->particles) <= 50);
    bare_scene_destroy(s);
}

TEST(a_frame_between_steps_draws_them_part_way) {
    for (int look = 0; look < 3; look++) {
        bare_scene *s = bare_scene_create();
        dn_id effect = DEFINE(s, .burst = 1, .lifetime = DN_SOME((dn_particle_range){.min = 2}),
                              .speed.min = 40, .direction = {1, 0},
                              .size = DN_SOME((dn_particle_range){.min = 12}),
                              .colors = DN_COLORS(dn_rgb(0xff0000)), .look = look % 2,
                              .texture = look == 2 ? dn_asset("sheet.png") : 0);
        dn_particles_burst(s->particles, effect, (dn_vec2){10, 30});
        bare_scene_step(s, 1, 1);
        draw(s, 0.5f);

        assert_int_equal(pixel_at(s, 30, 30), 0xff0000);
        assert_int_equal(pixel_at(s, 22, 30), 0);
        assert_int_equal(pixel_at(s, 37, 30), 0);
        assert_int_equal(pixel_at(s, 35, 35) > 0x800000, look == DN_PARTICLE_SQUARE);
        bare_scene_destroy(s);
    }
}

TEST(layer_and_blend_decide_what_shows) {
    bare_scene *s = bare_scene_create();
    dn_particle_effect glow = {.burst = 1,
                               .size = DN_SOME((dn_particle_range){.min = 20}),
                               .colors = DN_COLORS(dn_rgb(0x0000ff)),
                               .blend = DN_BLEND_ADD,
                               .layer = 1};
    dn_particles_burst(s->particles, dn_particles_define(s->assets, "glow", &glow),
                       (dn_vec2){30, 30});
    dn_particles_burst(s->particles,
                       DEFINE(s, .burst = 1, .size = DN_SOME((dn_particle_range){.min = 20}),
                              .colors = DN_COLORS(dn_rgb(0xff0000))),
                       (dn_vec2){30, 30});

    draw(s, 1);
    assert_int_equal(pixel_at(s, 30, 30), 0xff00ff);
    bare_scene_destroy(s);
}

TEST(steady_emitting_allocates_nothing) {
    bare_scene *s = bare_scene_create();
    dn_id effect =
        DEFINE(s, .rate = 300, .burst = 20, .lifetime = DN_SOME((dn_particle_range){0.1f, 2}));
    DN_SPAWN(s->world, DN_DEFAULT(dn_transform), DN_VALUE(dn_emitter, {.effect = effect}));
    bare_scene_step(s, 2, TICK);

    size_t before = test_allocation_count();
    bare_scene_step(s, 300, TICK);
    dn_particles_burst(s->particles, effect, (dn_vec2){0, 0});

    assert_in_range(dn_particles_count(s->particles), 280, 390);
    assert_int_equal(test_allocation_count(), before);
    bare_scene_destroy(s);
}

TEST(a_file_describes_an_effect) {
    bare_scene *s = bare_scene_create();
    test_write("a.particles.json",
               "{\"version\": 1, \"burst\": 3, \"speed\": {\"min\": 10}, \"direction\": [0, 1],"
               " \"colors\": [\"#ff8000\"], \"texture\": \"sheet.png\", \"blend\": \"add\"}");
    dn_particles_burst(s->particles, dn_asset("a.particles.json"), (dn_vec2){0, 0});

    dn_stamp stamp = stamp_at(s, 2, 0.5);
    assert_vec2(stamp.center, 0, 5);
    assert_vec2(stamp.size, 64, 32);
    assert_int_equal(stamp.tint.g, 0x80);
    bare_scene_destroy(s);
}

TEST(a_bad_effect_is_reported_and_makes_nothing) {
    bare_scene *s = bare_scene_create();
    test_write("a.particles.json", "{\"burst\": 3, \"lifetime\": {\"min\": -1}}");
    test_write("b.particles.json", "{\"version\": 3}");

    for (int i = 0; i < 4; i++) {
        dn_id effect = dn_asset(i % 2 ? "a.particles.json" : "b.particles.json");
        dn_particles_burst_with(s->particles, effect, &(dn_burst_desc){.count = DN_SOME(5)});
    }

    assert_logged_once("a.particles.json: lifetime: must not be negative");
    assert_logged_once("b.particles.json: version");

    assert_int_equal(DEFINE(s, .gravity = {0, NAN}), 0);
    assert_logged_once("fx: gravity.y: ");
    assert_int_equal(DEFINE(s, .limit = DN_SOME(-1)), 0);
    assert_logged_once("fx: limit: -1 is outside");
    assert_int_equal(DEFINE(s, .blend = 9), 0);
    assert_logged_once("fx: blend: 9 is not");

    dn_particles_burst(s->particles, DEFINE(s, .burst = 1), (dn_vec2){NAN, 0});
    assert_logged_once("the position is not finite");
    assert_int_equal(dn_particles_count(s->particles), 0);
    bare_scene_destroy(s);
}

TEST(defining_an_effect_again_replaces_it) {
    bare_scene *s = bare_scene_create();

    dn_particles_define(s->assets, "snow", &(dn_particle_effect){.burst = 3});
    dn_id snow = dn_particles_define(s->assets, "snow", &(dn_particle_effect){.burst = 7});
    dn_particles_burst(s->particles, snow, (dn_vec2){0, 0});

    assert_int_equal(dn_particles_count(s->particles), 7);
    bare_scene_destroy(s);
}

TEST(another_owner_that_defines_an_effect_leaves_the_first_its_own) {
    bare_scene *s = bare_scene_create();
    dn_assets *overlay = dn_assets_create(s->resources);

    dn_id snow = dn_particles_define(s->assets, "snow", &(dn_particle_effect){.burst = 3});
    dn_particles_define(overlay, "snow", &(dn_particle_effect){.burst = 7});
    dn_particles_burst(s->particles, snow, (dn_vec2){0, 0});

    assert_int_equal(dn_particles_count(s->particles), 3);
    dn_assets_destroy(overlay);
    bare_scene_destroy(s);
}

TEST(a_burst_of_none_makes_none_and_a_faded_tint_hides_it) {
    bare_scene *s = bare_scene_create();
    dn_id effect = DEFINE(s, .burst = 7, .texture = dn_asset("sheet.png"));

    dn_particles_burst_with(s->particles, effect, &(dn_burst_desc){.count = DN_SOME(0)});
    assert_int_equal(dn_particles_count(s->particles), 0);

    dn_particles_burst_with(s->particles, effect,
                            &(dn_burst_desc){.tint = DN_SOME(dn_color_fade(DN_BLACK, 0))});
    assert_int_equal(dn_particles_count(s->particles), 7);
    assert_int_equal(stamp_at(s, 0, 0.25).tint.a, 0);
    bare_scene_destroy(s);
}

static int count_emitted(bare_scene *s, dn_id effect) {
    dn_entity torch =
        DN_SPAWN(s->world, DN_DEFAULT(dn_transform), DN_VALUE(dn_emitter, {.effect = effect}));

    dn_particles_clear(s->particles);
    bare_scene_step(s, 3, 0.25f);
    dn_destroy(s->world, torch);
    return dn_particles_count(s->particles);
}

TEST(a_computed_duration_or_limit_of_zero_makes_none_and_a_files_is_the_default) {
    bare_scene *s = bare_scene_create();

    assert_int_equal(count_emitted(s, DEFINE(s, .rate = 8, .duration = DN_SOME(0))), 0);
    assert_int_equal(count_emitted(s, DEFINE(s, .rate = 8, .limit = DN_SOME(0))), 0);

    test_write("a.particles.json", "{\"rate\": 8, \"duration\": 0, \"limit\": 0}");
    test_write("b.particles.json", "{\"rate\": 8, \"duration\": 0.5}");
    test_write("c.particles.json", "{\"rate\": 8, \"limit\": 3}");
    assert_int_equal(count_emitted(s, dn_asset("a.particles.json")), 6);
    assert_int_equal(count_emitted(s, dn_asset("b.particles.json")), 4);
    assert_int_equal(count_emitted(s, dn_asset("c.particles.json")), 3);
    assert_true(dn_type_check_saved(DN_TYPE(dn_particle_effect)));
    bare_scene_destroy(s);
}

static bool shows_red(bare_scene *s, dn_id effect) {
    dn_particles_clear(s->particles);
    dn_particles_burst(s->particles, effect, (dn_vec2){30, 30});
    draw(s, 1);
    return pixel_at(s, 30, 30) == 0xff0000;
}

TEST(a_size_or_lifetime_that_is_scaled_to_zero_shows_nothing) {
    bare_scene *s = bare_scene_create();

    for (int power = 0; power < 2; power++) {
        dn_optional_range range = DN_SOME((dn_particle_range){6 * (float)power, 9 * (float)power});
        dn_particle_colors red = DN_COLORS(dn_rgb(0xff0000));

        assert_int_equal(shows_red(s, DEFINE(s, .burst = 1, .colors = red, .size = range)), power);
        assert_int_equal(shows_red(s, DEFINE(s, .burst = 1, .colors = red, .lifetime = range)),
                         power);
        assert_int_equal(dn_particles_count(s->particles), power);
    }

    bare_scene_destroy(s);
}

TEST(a_zero_is_the_default_in_a_file_of_version_1_and_nothing_in_version_2) {
    const char *const zeros[] = {"\"size\": {\"min\": 0}", "\"lifetime\": {\"min\": 0}",
                                 "\"limit\": 0"};
    bare_scene *s = bare_scene_create();
    char name[40];
    char text[120];

    for (int i = 0; i < 6; i++) {
        int version = 1 + i % 2;

        snprintf(name, sizeof name, "%d.particles.json", i);
        snprintf(text, sizeof text,
                 "{\"version\": %d, \"burst\": 1, \"colors\": [\"#ff0000\"], %s}", version,
                 zeros[i / 2]);
        test_write(name, text);
        assert_int_equal(shows_red(s, dn_asset(name)), version == 1);
    }

    test_write("a.particles.json", "{\"version\": 2, \"rate\": 8, \"duration\": 0}");
    test_write("b.particles.json", "{\"version\": 2, \"rate\": 8}");
    assert_int_equal(count_emitted(s, dn_asset("a.particles.json")), 0);
    assert_int_equal(count_emitted(s, dn_asset("b.particles.json")), 6);
    bare_scene_destroy(s);
}

TEST(an_empty_source_is_the_whole_texture) {
    bare_scene *s = bare_scene_create();
    dn_id effect = DEFINE(s, .burst = 1, .texture = dn_asset("sheet.png"), .source = {8, 8, 0, 0});

    dn_particles_burst(s->particles, effect, (dn_vec2){0, 0});
    assert_vec2(stamp_at(s, 0, 0.5).size, 64, 32);
    bare_scene_destroy(s);
}

TEST(a_data_file_replaces_an_effects_colours_with_more) {
    bare_scene *s = bare_scene_create();
    dn_particle_effect effect = {.burst = 1, .colors = DN_COLORS(DN_WHITE)};

    test_write("a.json", "{\"colors\": [\"#000000\", \"#640000\", \"#c80000\"]}");
    assert_true(dn_data_load(test_path("a.json"), DN_TYPE(dn_particle_effect), &effect));
    dn_particles_burst(s->particles, dn_particles_define(s->assets, "fx", &effect),
                       (dn_vec2){0, 0});

    assert_int_equal(stamp_at(s, 0, 0.75).tint.r, 150);
    bare_scene_destroy(s);
}

TEST(a_colour_that_fades_to_transparent_black_is_not_white) {
    bare_scene *s = bare_scene_create();
    dn_id effect = DEFINE(s, .burst = 1, .colors = DN_COLORS(dn_color_fade(DN_BLACK, 0)));

    dn_particles_burst(s->particles, effect, (dn_vec2){0, 0});
    assert_int_equal(stamp_at(s, 0, 0.5).tint.a, 0);

    assert_int_equal(DEFINE(s, .colors = DN_COLORS({0}, {0}, {0}, {0}, {0})), 0);
    assert_logged_once("fx: colors: 5 is over the limit of 4");
    bare_scene_destroy(s);
}

TEST(an_effect_in_a_games_own_data_keeps_its_ranges_and_colours) {
    bare_scene *s = bare_scene_create();
    dn_particle_effect made = {.burst = 1,
                               .lifetime = DN_SOME((dn_particle_range){4, 4}),
                               .size = DN_SOME((dn_particle_range){9, 9}),
                               .colors = DN_COLORS({200, 0, 0, 255}, {0})};
    dn_particle_effect read = {.rate = 0};

    assert_true(dn_data_save(test_path("a.json"), DN_TYPE(dn_particle_effect), &made));
    assert_true(dn_data_load(test_path("a.json"), DN_TYPE(dn_particle_effect), &read));
    assert_true(DN_IS_SOME(read.lifetime) && !DN_IS_SOME(read.duration));
    assert_near(DN_VALUE_OR(read.size, (dn_particle_range){1, 1}).max, 9, 0);
    dn_particles_burst(s->particles, dn_particles_define(s->assets, "fx", &read), (dn_vec2){0, 0});

    assert_vec2(stamp_at(s, 0, 2).size, 9, 9);
    assert_int_equal(stamp_at(s, 0, 2).tint.r, 100);
    bare_scene_destroy(s);
}
