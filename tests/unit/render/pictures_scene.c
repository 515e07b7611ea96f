/* Scenes with lights, shadows, normal maps and bloom, as docs/lights.md describes them. */
#include "pictures.h"

#include <math.h>

enum {
    RADIUS = 80,
    HEIGHT = 40,
    LIGHT_SLACK = 3, /* a light map has 128 levels up to white */
};

enum {
    POINT,
    CONE,
    SHADOW,
    RELIEF,
    LAMP_KINDS
};

static const dn_color sand = {200, 160, 120, 255};
static const dn_color dusk = {40, 60, 80, 255};
static const dn_color amber = {255, 200, 100, 255};

static dn_id dot_of(dn_assets *assets, const char *name, dn_color color) {
    return dn_texture_define(
        assets, &(dn_texture_desc){.name = name, .width = 1, .height = 1, .pixels = &color});
}

static dn_entity spawn_floor(dn_registry *world, dn_id texture) {
    dn_sprite sprite = dn_sprite_of(texture);

    sprite.pivot = (dn_vec2){0, 0};
    sprite.size = (dn_vec2){PICTURE_WIDTH, PICTURE_WIDTH}; /* a stretch would bend its normals */
    return DN_SPAWN(world, DN_DEFAULT(dn_transform), DN_VALUE(dn_sprite, sprite));
}

static void spawn_lamp(dn_registry *world, dn_assets *assets, int kind) {
    dn_entity floor = spawn_floor(world, dot_of(assets, "sand", sand));
    dn_light lamp = kind == CONE ? dn_cone_light(amber, RADIUS, 1) : dn_point_light(amber, RADIUS);

    lamp.feather = lamp.softness = 0;
    lamp.height = HEIGHT;
    lamp.shadows = kind == SHADOW ? DN_ALL_LAYERS : 0;

    DN_SPAWN(world, DN_VALUE(dn_ambient_light, {dusk}));
    DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(20, 30)), DN_VALUE(dn_light, lamp));
    DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(45, 30)),
             DN_VALUE(dn_collider, {.size = {10, 16}, .layers = 1}));

    /* It leans left and up: (-0.48, 0.36, 0.8), with y up. */
    if (kind == RELIEF) {
        DN_SET(world, floor, dn_normal_map,
               {.normals = dot_of(assets, "slope", (dn_color){67, 174, 230, 255})});
    }
}

static shade expect_lamp(double x, double y, int kind) {
    double across = x - 20, down = y - 30;
    double d = fmin(hypot(across, down) / RADIUS, 1);
    double share = pow(1 - d * d, 2) / (1 + 2 * d * d);
    bool in_wall = x < 50 && fabs(down) < 8;

    if ((kind == CONE && fabs(atan2(down, across)) > 0.5) ||
        (kind == SHADOW && x > 40 && fabs(down) < across * 8 / 20 && !in_wall)) {
        share = 0;
    }

    if (kind == RELIEF) {
        share *= fmax(0.8 + (0.48 * across + 0.36 * down) / HEIGHT, 0);
    }

    return (shade){fmin(sand.r * (dusk.r + amber.r * share) / 255, 255),
                   sand.g * (dusk.g + amber.g * share) / 255,
                   sand.b * (dusk.b + amber.b * share) / 255};
}

static void spawn_bloom(dn_registry *world, dn_assets *assets, int variant) {
    (void)assets;
    (void)variant;
    DN_SPAWN(world, DN_VALUE(dn_bloom, {0.5f, 0.6f, 4, DN_LAYER_MAX}));
}

static void draw_ember(dn_canvas *canvas, dn_assets *assets, int variant) {
    (void)assets;
    (void)variant;
    dn_draw_rect(canvas, (dn_rect){32, 16, 32, 32}, dn_rgb(0xcc6600));
}

/* At the smallest radius, the glow is the mean of 8 pixels, taken at every fourth and blended in
 * between: a ramp from 6 outside an edge, through 1/4 and 3/4 at 2 either side, to 6 inside. */
static double glow_at(double inside) {
    double middle = fmin(fmax(inside, -2), 2);
    return 0.5 + middle / 8 + (fmin(fmax(inside, -6), 6) - middle) / 16;
}

/* Red is half-way from the threshold to white, and green is below it. */
static shade expect_bloom(double x, double y, int variant) {
    double across = 16 - fabs(x - 48), down = 16 - fabs(y - 32);
    double glow = 0.5 * 127.5 * glow_at(across) * glow_at(down);
    (void)variant;

    return across > 0 && down > 0 ? (shade){fmin(204 + glow, 255), 102, 0} : (shade){glow, 0, 0};
}

/* Sprites are gathered before the hook runs, but show what it does to their textures. */
static void spawn_screen(dn_registry *world, dn_assets *assets, int is_target) {
    dn_texture_desc desc = {.name = "screen", .width = 1, .height = 1, .target = is_target};
    spawn_floor(world, dn_texture_define(assets, &desc));
}

static void draw_on_screen(dn_canvas *canvas, dn_assets *assets, int is_target) {
    if (!is_target) {
        dn_texture_update(assets, dn_asset("screen"), &amber);
    } else if (dn_draw_begin_target(canvas, dn_asset("screen"), &amber)) {
        dn_draw_end_target(canvas);
    }
}

static shade expect_screen(double x, double y, int variant) {
    (void)x;
    (void)y;
    (void)variant;
    return shade_of(amber);
}

const scene_picture scene_pictures[] = {
    {{"lamp", NULL, expect_lamp, LAMP_KINDS, 128, LIGHT_SLACK}, spawn_lamp},
    {{"bloom", draw_ember, expect_bloom, 1, 0, 1}, spawn_bloom},
    {{"sprite of a texture that the hook changes", draw_on_screen, expect_screen, 2, 0, 0},
     spawn_screen},
    {{0}, NULL},
};
