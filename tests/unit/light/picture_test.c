/* Lights, shadows, normal maps and bloom on every back end, against pixels that are worked out here
 * from what docs/lights.md says. */
#include "unit/render/pictures.h"
#include "unit/render/stage.h"

#include "ecs/module_state.h"
#include "light/system.h"
#include "sprite/system.h"

#include <math.h>

enum {
    SLACK = 5, /* a light map has 128 levels up to white, and each light is rounded to them */
    WALLS = 2,
};

static const dn_color floor_color = {200, 160, 120, 255};
static const dn_color dusk = {40, 60, 80, 255};
static const dn_color amber = {255, 200, 100, 255};

static dn_registry *world;
static dn_camera camera;
static dn_light lamp;
static dn_vec2 lamp_at;

static void destroy_world(void) {
    dn_registry_destroy(world);
    world = NULL;
}

static void start_unlit(void) {
    destroy_world();
    world = dn_registry_create(NULL);
    dn_collision_install(world);
    dn_module_install(world, &dn_sprite_module, (dn_module_setup){0});
    dn_module_install(world, &dn_light_module, (dn_module_setup){0});

    camera = dn_camera_of(SCREEN);
    camera.background = floor_color;
}

static void start(void) {
    start_unlit();
    DN_SPAWN(world, DN_VALUE(dn_ambient_light, {dusk}));

    lamp = dn_point_light(amber, 80);
    lamp.shadows = WALLS;
    lamp.softness = 0;
    lamp_at = (dn_vec2){20, 30};
}

static dn_entity spawn_lamp(void) {
    return DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(lamp_at.x, lamp_at.y)),
                    DN_VALUE(dn_light, lamp));
}

static void spawn_collider(float x, float y, dn_collider collider) {
    DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(x, y)), DN_VALUE(dn_collider, collider));
}

static void spawn_wall(dn_rect box) {
    spawn_collider(box.x + box.w / 2, box.y + box.h / 2,
                   (dn_collider){.size = {box.w, box.h}, .layers = WALLS});
}

static dn_entity spawn_sprite(dn_id texture, dn_rect box, int8_t layer) {
    dn_sprite sprite = dn_sprite_of(texture);

    sprite.size = (dn_vec2){box.w, box.h};
    sprite.layer = layer;
    return DN_SPAWN(world,
                    DN_VALUE(dn_transform, dn_transform_at(box.x + box.w / 2, box.y + box.h / 2)),
                    DN_VALUE(dn_sprite, sprite));
}

static void draw_modules(dn_canvas *canvas) {
    dn_sprite_module.draw(world, canvas);
    dn_light_module.draw(world, canvas);
}

static void draw_at(float alpha) {
    draw_modules(stage_world(&camera, alpha));
    stage_finish();
}

static void draw_another(const dn_camera *other) {
    dn_renderer_end_pass(stage.renderer);
    draw_modules(dn_renderer_begin_world(stage.renderer, stage.assets, other, 1));
}

/* A pixel may have the colour of any point within it, since edges are not smoothed. */
static void expect_picture(shade (*expect)(double x, double y)) {
    static const double points[] = {0.001, 0.5, 0.999};

    for (int i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
        int x = i % STAGE_WIDTH, y = i / STAGE_WIDTH;
        dn_color drawn = stage_pixel(x, y);
        shade low = {255, 255, 255}, high = {0, 0, 0};

        for (int j = 0; j < 9; j++) {
            shade one = expect(x + points[j % 3], y + points[j / 3]);

            low = (shade){fmin(low.r, one.r), fmin(low.g, one.g), fmin(low.b, one.b)};
            high = (shade){fmax(high.r, one.r), fmax(high.g, one.g), fmax(high.b, one.b)};
        }

        if (drawn.a != 255 ||
            fmax(fmax(low.r - drawn.r, low.g - drawn.g), low.b - drawn.b) > SLACK ||
            fmax(fmax(drawn.r - high.r, drawn.g - high.g), drawn.b - high.b) > SLACK) {
            fail_msg("(%d, %d) is %d %d %d %d, not from %.0f %.0f %.0f to %.0f %.0f %.0f", x, y,
                     drawn.r, drawn.g, drawn.b, drawn.a, low.r, low.g, low.b, high.r, high.g,
                     high.b);
        }
    }

    destroy_world();
}

static void check(shade (*expect)(double x, double y)) {
    draw_at(1);
    expect_picture(expect);
}

static double falloff(double x, double y) {
    double d = fmin(hypot(x - lamp_at.x, y - lamp_at.y) / lamp.radius, 1);
    return pow(1 - d * d, 2) / (1 + 2 * d * d);
}

static double lit_channel(int surface, int ambient, int light, double share) {
    return fmin(surface * fmin((ambient + light * share * lamp.intensity) / 255, 2), 255);
}

/* A surface that gets the ambient light and a share of the lamp's. */
static shade lit(dn_color surface, double share) {
    return (shade){lit_channel(surface.r, dusk.r, lamp.color.r, share),
                   lit_channel(surface.g, dusk.g, lamp.color.g, share),
                   lit_channel(surface.b, dusk.b, lamp.color.b, share)};
}

static double smoothstep(double t) {
    t = fmin(fmax(t, 0), 1);
    return t * t * (3 - 2 * t);
}

static bool within(dn_rect box, double x, double y) {
    return x >= box.x && x < box.x + box.w && y >= box.y && y < box.y + box.h;
}

static shade open_floor(double x, double y) {
    return lit(floor_color, falloff(x, y));
}

PICTURE_TEST(a_point_light_adds_to_the_ambient_light_up_to_twice_white) {
    static const float intensities[] = {0, 0.4f, 1, 3};

    for (size_t i = 0; i < DN_COUNT_OF(intensities); i++) {
        start();
        lamp.intensity = intensities[i];
        spawn_lamp();
        check(open_floor);
    }
}

PICTURE_TEST(a_scene_without_an_ambient_light_draws_nothing_more) {
    start_unlit();
    DN_SPAWN(world, DN_VALUE(dn_light, dn_point_light(amber, 80)));
    draw_at(1);
    destroy_world();

    assert_block(floor_color, 0, 0, STAGE_WIDTH, STAGE_HEIGHT);
    assert_int_equal(dn_renderer_stats(stage.renderer).draw_calls, 1);
}

PICTURE_TEST(lights_that_are_empty_or_not_numbers_give_none) {
    start();
    dn_light broken[] = {lamp, lamp, lamp, lamp, lamp, lamp, lamp};

    broken[0].radius = 0;
    broken[1].radius = NAN;
    broken[2].radius = INFINITY;
    broken[3].intensity = -1;
    broken[4].spread = 0;
    broken[5].offset.x = NAN;
    broken[6].spread = 1;
    broken[6].direction = NAN;

    for (size_t i = 0; i < DN_COUNT_OF(broken); i++) {
        DN_SPAWN(world, DN_VALUE(dn_light, broken[i]));
    }

    lamp.intensity = 0;
    check(open_floor);
}

PICTURE_TEST(a_light_follows_its_parent_between_steps) {
    start();
    dn_entity parent = DN_SPAWN(world, DN_VALUE(dn_transform, {{10, 10}, {2, 2}, DN_PI / 2}));

    lamp.radius = 20;
    lamp.offset = (dn_vec2){4, 0};
    lamp_at = (dn_vec2){6, 0};
    dn_set_parent(world, spawn_lamp(), parent, DN_KEEP_LOCAL);
    assert_true(dn_registry_step(world, 1));
    DN_SET(world, parent, dn_velocity, {40, 0});
    assert_true(dn_registry_step(world, 1));

    lamp.radius = 40;
    lamp_at = (dn_vec2){20, 30};
    draw_at(0.25f);
    expect_picture(open_floor);
}

static shade cone(double x, double y) {
    double off = fabs(remainder(atan2(y - lamp_at.y, x - lamp_at.x) - 0.5, 2 * DN_PI));
    double inside = lamp.spread / 2 - off;
    double feather = lamp.feather * lamp.spread / 2;
    double share = inside <= 0 ? 0 : inside >= feather ? 1 : smoothstep(tan(inside) / tan(feather));

    return lit(floor_color, falloff(x, y) * share);
}

PICTURE_TEST(a_cone_turns_with_its_entity_and_fades_at_its_sides) {
    static const dn_vec2 spreads_and_feathers[] = {{1.2f, 0}, {1.2f, 0.5f}, {1, 1}, {5, 0.3f}};

    for (size_t i = 0; i < DN_COUNT_OF(spreads_and_feathers); i++) {
        start();
        lamp.spread = spreads_and_feathers[i].x;
        lamp.feather = spreads_and_feathers[i].y;
        lamp.direction = 0.2f;
        DN_MUT(world, spawn_lamp(), dn_transform)->rotation = 0.3f;
        check(cone);
    }
}

static dn_rect wall;

/* By the slab method. A caster is lit itself. */
static bool is_behind_wall(double x, double y) {
    double left = (wall.x - lamp_at.x) / (x - lamp_at.x), right = left + wall.w / (x - lamp_at.x);
    double top = (wall.y - lamp_at.y) / (y - lamp_at.y), bottom = top + wall.h / (y - lamp_at.y);
    double enter = fmax(fmin(left, right), fmin(top, bottom));
    double leave = fmin(fmax(left, right), fmax(top, bottom));

    return enter < leave && enter > 0 && leave < 1;
}

static shade hard_shadow(double x, double y) {
    return lit(floor_color, is_behind_wall(x, y) ? 0 : falloff(x, y));
}

PICTURE_TEST(abutting_colliders_cast_one_shadow_and_do_not_shade_each_other) {
    start();
    lamp_at = (dn_vec2){20.25f, 12.25f};
    wall = (dn_rect){40, 20, 16, 24};
    spawn_lamp();

    for (int i = 0; i < 6; i++) {
        int column = i % 2, row = i / 2;
        spawn_wall((dn_rect){wall.x + 8 * (float)column, wall.y + 8 * (float)row, 8, 8});
    }

    check(hard_shadow);
}

PICTURE_TEST(a_long_wall_beside_a_light_and_one_out_of_view_both_hide_it) {
    start();
    lamp_at = (dn_vec2){48.25f, 30.25f};
    spawn_wall(wall = (dn_rect){-200, 31, 500, 2});
    spawn_lamp();
    check(hard_shadow);

    start();
    lamp_at = (dn_vec2){-20.25f, 30.25f};
    spawn_wall(wall = (dn_rect){-10, 28, 4, 4});
    spawn_lamp();
    check(hard_shadow);
}

PICTURE_TEST(a_chain_casts_a_shadow_from_either_side) {
    for (int side = 0; side < 2; side++) {
        dn_collider chain = {.shape = DN_SHAPE_CHAIN, .layers = WALLS};

        start();
        DN_LIST_APPEND(world, chain.points, ((dn_vec2){0, 0}));
        DN_LIST_APPEND(world, chain.points, ((dn_vec2){0, 16}));
        spawn_collider(40, 20, chain);

        wall = (dn_rect){40, 20, 0.001f, 16};
        lamp_at = (dn_vec2){side ? 60.25f : 20.25f, 30.25f};
        spawn_lamp();
        check(hard_shadow);
    }
}

PICTURE_TEST(a_light_ignores_its_bearer_and_other_layers) {
    start();
    DN_SET(world, spawn_lamp(), dn_collider, {.radius = 6, .layers = WALLS});
    spawn_collider(50, 30, (dn_collider){.radius = 6, .layers = 1});
    check(open_floor);
}

/* The second lamp, at the same place, shines through the wall. */
static shade half_shadow(double x, double y) {
    return lit(floor_color, falloff(x, y) * (is_behind_wall(x, y) ? 1 : 2));
}

PICTURE_TEST(the_shadow_of_one_light_does_not_dim_another) {
    start();
    lamp_at = (dn_vec2){20.25f, 30.25f};
    lamp.intensity = 0.5f;
    spawn_wall(wall = (dn_rect){40, 20, 8, 16});
    spawn_lamp();

    /* A sliver at the screen's edge makes the second read the stencil too. */
    spawn_collider(0.2f, 30, (dn_collider){.size = {0.2f, 4}, .layers = 4});
    lamp.shadows = 4;
    spawn_lamp();
    check(half_shadow);
}

static shade disc_shadow(double x, double y) {
    double dx = x - lamp_at.x, dy = y - lamp_at.y;
    double along = fmin(fmax((25 * dx + 4 * dy) / (dx * dx + dy * dy), 0), 1);
    bool is_hidden = hypot(dx * along - 25, dy * along - 4) < 8 && hypot(dx - 25, dy - 4) > 8;

    return lit(floor_color, is_hidden ? 0 : falloff(x, y));
}

PICTURE_TEST(a_circle_casts_a_shadow_between_its_tangents) {
    start();
    spawn_lamp();
    spawn_collider(lamp_at.x + 25, lamp_at.y + 4, (dn_collider){.radius = 8, .layers = WALLS});
    check(disc_shadow);
}

/* How much light gets past a corner. `side` is 1 if the wall is anticlockwise of it. */
static double past_corner(double x, double y, double corner_x, double corner_y, double side) {
    double away = hypot(corner_x - lamp_at.x, corner_y - lamp_at.y);
    double angle = side * remainder(atan2(y - corner_y, x - corner_x) -
                                        atan2(corner_y - lamp_at.y, corner_x - lamp_at.x),
                                    2 * DN_PI);

    return angle < 0 || angle > 1 ? 1 : smoothstep(tan(angle) * away / lamp.softness);
}

static shade soft_shadow(double x, double y) {
    double share = past_corner(x, y, wall.x, wall.y, -1) *
                   past_corner(x, y, wall.x, wall.y + wall.h, 1) * !is_behind_wall(x, y);

    return lit(floor_color, falloff(x, y) * share);
}

PICTURE_TEST(a_wide_source_blurs_the_edges_of_a_shadow) {
    start();
    lamp_at = (dn_vec2){12.25f, 30.25f};
    lamp.softness = 9;
    wall = (dn_rect){32, 26, 6, 10};
    spawn_wall((dn_rect){32, 26, 6, 6});
    spawn_wall((dn_rect){32, 32, 6, 4});
    spawn_lamp();
    check(soft_shadow);
}

static const dn_rect sky = {0, 0, 96, 20}, hill = {10, 10, 30, 30}, spark = {30, 30, 20, 20},
                     roof = {44, 44, 30, 10};

static shade layered(double x, double y) {
    if (within(roof, x, y) || (within(hill, x, y) && !within(spark, x, y))) {
        return lit(DN_WHITE, falloff(x, y));
    }

    return within(spark, x, y) ? shade_of(YELLOW)
           : within(sky, x, y) ? shade_of(BLUE)
                               : open_floor(x, y);
}

PICTURE_TEST(unlit_layers_keep_their_colours_behind_and_among_lit_ones) {
    start();
    spawn_lamp();
    spawn_sprite(stage_solid(1, 1, DN_WHITE), roof, 4);
    spawn_sprite(stage_solid(1, 1, YELLOW), spark, 3);
    spawn_sprite(stage_solid(1, 1, DN_WHITE), hill, 0);
    spawn_sprite(stage_solid(1, 1, BLUE), sky, -5);
    DN_SPAWN(world, DN_VALUE(dn_unlit_layers, {-5, -5}));
    DN_SPAWN(world, DN_VALUE(dn_unlit_layers, {2, 3}));
    check(layered);
}

/* The right half is zoomed by 2 and turned a quarter, about the lamp. The inset, which has no
 * background, shows only the sprite. */
static shade three_views(double x, double y) {
    if (within((dn_rect){4, 44, 8, 8}, x, y)) {
        return lit(DN_WHITE, 0);
    }

    return x < 48 ? hard_shadow(x, y)
                  : hard_shadow(lamp_at.x - (y - 32) / 2, lamp_at.y + (x - 72) / 2);
}

PICTURE_TEST(each_camera_lights_its_own_viewport_once) {
    dn_camera right = dn_camera_of((dn_rect){48, 0, 48, 64});
    dn_camera inset = dn_camera_of((dn_rect){0, 40, 30, 24});

    start();
    lamp_at = (dn_vec2){20.1f, 30.1f};
    spawn_lamp();
    spawn_wall(wall = (dn_rect){26, 28, 4, 6});
    spawn_sprite(stage_solid(1, 1, DN_WHITE), (dn_rect){504, 504, 8, 8}, 0);

    camera = dn_camera_of((dn_rect){0, 0, 48, 64});
    camera.background = right.background = floor_color;
    right.zoom = 2;
    right.rotation = DN_PI / 2;
    dn_camera_jump(&right, lamp_at);
    dn_camera_jump(&inset, (dn_vec2){515, 512});

    draw_modules(stage_world(&camera, 1));
    draw_another(&right);
    draw_another(&inset);
    stage_finish();
    expect_picture(three_views);
}

static dn_color upper_background;

/* Both scenes have the same light, so lighting each is as lighting their blend. */
static shade two_floors(double x, double y) {
    shade below = open_floor(x, y), above = lit(upper_background, falloff(x, y));
    double share = upper_background.a / 255.0;

    return (shade){below.r + (above.r - below.r) * share, below.g + (above.g - below.g) * share,
                   below.b + (above.b - below.b) * share};
}

PICTURE_TEST(the_background_of_a_scene_or_a_camera_is_lit_over_another_lit_one) {
    for (int i = 0; i < 4; i++) {
        dn_camera upper = dn_camera_of(SCREEN);
        bool is_cameras = i % 2 == 1;

        start();
        lamp.intensity = 0.5f;
        spawn_lamp();
        upper_background = (dn_color){90, 220, 250, i < 2 ? 255 : 140};
        upper.background = is_cameras ? upper_background : (dn_color){0};

        draw_modules(stage_world(&camera, 1));
        dn_renderer_end_pass(stage.renderer);
        dn_renderer_fill(stage.renderer, is_cameras ? (dn_color){0} : upper_background);
        draw_modules(dn_renderer_begin_world(stage.renderer, stage.assets, &upper, 1));
        upper.background = (dn_color){0};
        draw_another(&upper);
        stage_finish();
        expect_picture(two_floors);
    }
}

static shade through_target(double x, double y) {
    return within(hill, x, y) ? lit(DN_WHITE, falloff(x, y)) : shade_of(GREEN);
}

PICTURE_TEST(a_camera_into_a_target_is_lit_and_what_is_clear_stays_clear) {
    start();
    spawn_lamp();
    spawn_sprite(stage_solid(1, 1, DN_WHITE), hill, 0);
    camera = dn_camera_of((dn_rect){0, 0, 120, 70});
    camera.texture = stage_texture((dn_texture_desc){.width = 120, .height = 70, .target = true});

    draw_modules(stage_world(&camera, 1));
    dn_renderer_end_pass(stage.renderer);

    dn_canvas *canvas = dn_renderer_begin_screen(stage.renderer, stage.assets);
    dn_draw_rect(canvas, SCREEN, GREEN);
    dn_draw_texture(canvas, camera.texture, (dn_vec2){0, 0});
    stage_finish();
    expect_picture(through_target);
}

static const dn_rect slab = {30, 10, 40, 40}, cover = {60, 40, 20, 20};
static const dn_color grey = {150, 150, 150, 255};
static dn_vec2 tilt; /* of the slab's normal on the screen, whose z is 0.6 */

static shade relief(double x, double y) {
    double facing = 0.6 + (tilt.x * (lamp_at.x - x) + tilt.y * (lamp_at.y - y)) / lamp.height;

    if (within(cover, x, y) || stage.backend >= DN_BACKEND_SDL) {
        facing = 1;
    }

    return within(slab, x, y) || within(cover, x, y)
               ? lit(grey, fmin(falloff(x, y) * fmax(facing, 0), 1))
               : open_floor(x, y);
}

/* The map's normal is (0.64, 0.48, 0.6), with y up. */
PICTURE_TEST(a_normal_map_turns_and_flips_with_its_sprite_where_shaders_run) {
    static const dn_vec2 tilts[] = {{0.64f, -0.48f}, {-0.64f, -0.48f}, {0.48f, 0.64f}};

    for (size_t i = 0; i < DN_COUNT_OF(tilts); i++) {
        start();
        tilt = tilts[i];
        lamp.height = 40;
        spawn_lamp();
        spawn_sprite(stage_solid(4, 4, grey), cover, 1);

        dn_entity sprite = spawn_sprite(stage_solid(8, 8, DN_WHITE), slab, 0);
        DN_SET(world, sprite, dn_normal_map,
               {.normals = stage_solid(2, 2, (dn_color){209, 189, 204, 255})});
        DN_MUT(world, sprite, dn_sprite)->tint = grey;
        DN_MUT(world, sprite, dn_sprite)->flip_x = i == 1;
        DN_MUT(world, sprite, dn_transform)->rotation = i == 2 ? DN_PI / 2 : 0;
        check(relief);
    }
}

PICTURE_TEST(a_frame_of_a_sheet_reads_its_own_part_of_the_normal_map) {
    static const dn_color halves[] = {{128, 128, 255, 255}, {26, 128, 204, 255}};

    start();
    tilt = (dn_vec2){-0.8f, 0};
    spawn_lamp();
    spawn_sprite(stage_solid(4, 4, grey), cover, 1);

    dn_id sheet = stage_solid(16, 8, grey);
    dn_id normals = stage_texture((dn_texture_desc){.width = 2, .height = 1, .pixels = halves});

    DN_MUT(world, spawn_sprite(sheet, slab, 0), dn_sprite)->source = (dn_rect){8, 0, 8, 8};
    DN_SPAWN(world, DN_VALUE(dn_normal_map, {normals, sheet}));
    check(relief);
}

PICTURE_TEST(a_texture_that_a_hook_changes_keeps_its_normal_map_before_and_after) {
    static const dn_color halves[] = {{128, 128, 255, 255}, {26, 128, 204, 255}};
    const dn_color pixels[] = {grey, grey};
    dn_texture_desc desc = {"sheet", .width = 2, .height = 1, .pixels = pixels};

    for (int i = 0; i < 4; i++) {
        bool is_drawn_after = i % 2 == 1;

        start();
        tilt = (dn_vec2){-0.8f, 0};
        spawn_lamp();
        spawn_sprite(stage_solid(4, 4, grey), cover, 1);

        dn_id sheet = dn_texture_define(stage.assets, &desc);
        dn_id normals = stage_texture((dn_texture_desc){.width = 2, .height = 1, .pixels = halves});

        DN_MUT(world, spawn_sprite(sheet, slab, 0), dn_sprite)->source = (dn_rect){1, 0, 1, 1};
        DN_SPAWN(world, DN_VALUE(dn_normal_map, {normals, sheet}));

        dn_canvas *canvas = stage_world(&camera, 1);
        draw_modules(canvas);
        dn_draw_texture(canvas, sheet, (dn_vec2){64, 44});
        assert_true(i < 2 ? dn_texture_update(stage.assets, sheet, pixels)
                          : dn_texture_define(stage.assets, &desc) == sheet);

        if (is_drawn_after) {
            dn_sprite_module.draw(world, canvas);
        }

        stage_finish();
        expect_picture(relief);
    }
}

/* Bloom's filters are separable, so that of a rectangle is a sum of products of two profiles. */
typedef struct profile {
    double at[STAGE_WIDTH];
    int count;
} profile;

/* The mean of `taps` values about each pair, with zero beyond the ends. */
static profile halved(profile whole, int taps) {
    profile half = {.count = whole.count / 2};

    for (int i = 0; i < half.count * taps; i++) {
        int from = i / taps * 2 + i % taps - (taps - 2) / 2;
        half.at[i / taps] += from >= 0 && from < whole.count ? whole.at[from] / taps : 0;
    }

    return half;
}

static profile enlarged(profile few, int factor) {
    profile many = {.count = few.count * factor};

    for (int i = 0; i < many.count; i++) {
        double from = fmin(fmax((i + 0.5) / factor - 0.5, 0), few.count - 1);
        int first = (int)from;

        many.at[i] = few.at[first] + (few.at[first + 1] - few.at[first]) * (from - first);
    }

    return many;
}

static profile blurred(int count, float from, float length, int halvings) {
    profile line = {.count = count};

    for (int i = 0; i < count; i++) {
        line.at[i] = (float)i >= from && (float)i < from + length;
    }

    line = halved(halved(line, 2), 4);
    return enlarged(halvings == 2 ? line : enlarged(halved(line, 4), 2), 4);
}

PICTURE_TEST(bloom_spreads_what_passes_the_threshold_below_its_last_layer) {
    const dn_rect bright = {40, 24, 16, 12}, caption = {60, 24, 4, 4};
    const dn_color orange = {255, 204, 0, 255};
    dn_bloom bloom = {.intensity = 1.5f, .threshold = 0.6f, .radius = 8, .last_layer = 1};
    profile across[2], down[2];

    start_unlit();
    camera.background = (dn_color){20, 40, 140, 255};
    spawn_sprite(stage_solid(1, 1, orange), bright, 1);
    spawn_sprite(stage_solid(1, 1, GREEN), caption, 2);
    DN_SPAWN(world, DN_VALUE(dn_bloom, bloom));
    draw_at(1);
    destroy_world();

    for (int i = 0; i < 2; i++) {
        across[i] = blurred(STAGE_WIDTH, bright.x, bright.w, 2 + i);
        down[i] = blurred(STAGE_HEIGHT, bright.y, bright.h, 2 + i);
    }

    for (int i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
        int x = i % STAGE_WIDTH, y = i / STAGE_WIDTH;
        dn_color color = within(bright, x, y) ? orange : camera.background;
        double glow =
            1.5 * (0.4 * across[0].at[x] * down[0].at[y] + 0.6 * across[1].at[x] * down[1].at[y]);

        /* Red is all the way from the threshold to white, and green half of it. */
        color.r = (uint8_t)fmin(color.r + 255 * glow, 255);
        color.g = (uint8_t)fmin(color.g + 255 * glow / 2, 255);
        assert_pixel_near(x, y, within(caption, x, y) ? GREEN : color, SLACK);
    }
}

PICTURE_TEST(trimming_frees_the_light_map_and_lights_come_back) {
    start();
    spawn_lamp();
    draw_at(1);

    size_t lit_bytes = test_bytes_in_use();
    dn_renderer_trim(stage.renderer);
    assert_true(test_bytes_in_use() < lit_bytes);
    check(open_floor);
}

PICTURE_TEST(a_steady_frame_allocates_nothing) {
    start();
    lamp.softness = 4;
    spawn_lamp();
    spawn_wall((dn_rect){40, 20, 8, 8});
    DN_SET(world, spawn_sprite(stage_solid(2, 2, grey), slab, 0), dn_normal_map,
           {.normals = stage_solid(1, 1, grey)});
    DN_SPAWN(world, DN_VALUE(dn_bloom, dn_bloom_of(1)), DN_VALUE(dn_unlit_layers, {-1, -1}));

    size_t before = 0;
    for (int frame = 0; frame < 4; frame++) {
        before = test_allocation_count();
        dn_renderer_begin_frame(stage.renderer, &(dn_frame_desc){.clear = DN_BLACK});
        draw_modules(dn_renderer_begin_world(stage.renderer, stage.assets, &camera, 1));
        dn_renderer_end_pass(stage.renderer);
        dn_renderer_end_frame(stage.renderer);
    }

    assert_int_equal(test_allocation_count(), before);
    destroy_world();
}
