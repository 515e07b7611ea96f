/* A courtyard at night: coloured lamps, a turning searchlight, shadows, a normal map and bloom. */
#include <dunlin/dunlin.h>
#include <math.h>

enum {
    WALLS = 1,
    LAYER_LAMPS = 1,
    SLAB = 80,
};

typedef struct Spin {
    float speed;
} Spin;
DN_TYPE_DEFINE(Spin, DN_FIELDS(DN_FIELD(Spin, speed)));

/* From 0 in the joints between slabs to 1 on top, with a few dents. */
static float height_at(int x, int y) {
    int along = (x + (y / (SLAB / 2) % 2) * SLAB / 2) % SLAB;
    float across = dn_sin(DN_PI * ((float)(y % (SLAB / 2)) + 0.5f) / (SLAB / 2.0f));
    float dome = 2 * dn_sin(DN_PI * ((float)along + 0.5f) / SLAB);
    float dents = dn_sin((float)(x - y) * DN_PI / 20) * dn_sin((float)(3 * y + x) * DN_PI / 40);

    return (1 - dn_exp(-4 * across)) * (1 - dn_exp(-4 * dome)) + 0.03f * dents;
}

/* Normal maps usually come from an art tool. This one is the slope of the heights. */
static void spawn_floor(dn_scene *scene) {
    static dn_color colors[SLAB * SLAB], normals[SLAB * SLAB];

    for (int i = 0; i < SLAB * SLAB; i++) {
        int x = SLAB + i % SLAB;
        int y = SLAB + i / SLAB;
        float right = 1.5f * (height_at(x - 1, y) - height_at(x + 1, y));
        float up = 1.5f * (height_at(x, y + 1) - height_at(x, y - 1));
        float scale = 127 / sqrtf(right * right + up * up + 1);

        colors[i] = dn_color_lerp(dn_rgb(0x6a6470), dn_rgb(0xb9b0a8), height_at(x, y));
        normals[i] = (dn_color){(uint8_t)(128 + right * scale), (uint8_t)(128 + up * scale),
                                (uint8_t)(128 + scale), 255};
    }

    dn_texture_desc desc = {"slabs", SLAB, SLAB, colors, .repeat = true};
    dn_sprite sprite = dn_sprite_of(dn_texture_define(scene->assets, &desc));

    desc = (dn_texture_desc){"slab normals", SLAB, SLAB, normals, .repeat = true};
    sprite.source = (dn_rect){0, 0, 1280, 720};
    sprite.layer = -1;

    DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(640, 360)),
             DN_VALUE(dn_sprite, sprite),
             DN_VALUE(dn_normal_map, {.normals = dn_texture_define(scene->assets, &desc)}));
}

/* Each lamp is the child of a pivot that turns. */
static void spawn_lamp(dn_registry *world, dn_light light, dn_vec2 pivot, float arm, float spin) {
    dn_sprite bulb = dn_sprite_of(dn_asset("art/glow.png"));

    bulb.size = (dn_vec2){56, 56};
    bulb.layer = LAYER_LAMPS;
    bulb.blend = DN_BLEND_ADD;
    light.shadows = WALLS;
    light.height = 70;
    light.softness = 20;

    dn_entity lamp = DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(arm, 0)),
                              DN_VALUE(dn_sprite, bulb), DN_VALUE(dn_light, light));
    dn_set_parent(world, lamp,
                  DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(pivot.x, pivot.y)),
                           DN_VALUE(Spin, {spin})),
                  DN_KEEP_LOCAL);
}

static bool enter(dn_scene *scene) {
    dn_registry *world = scene->world;
    dn_bloom bloom = dn_bloom_of(0.7f);

    bloom.threshold = 0.9f;
    DN_SPAWN(world, DN_VALUE(dn_ambient_light, {dn_rgb(0x262c4c)}),
             DN_VALUE(dn_unlit_layers, {LAYER_LAMPS, LAYER_LAMPS}), DN_VALUE(dn_bloom, bloom));

    spawn_floor(scene);
    spawn_lamp(world, dn_point_light(dn_rgb(0xffa860), 600), (dn_vec2){330, 360}, 70, 0.9f);
    spawn_lamp(world, dn_point_light(dn_rgb(0x68b8ff), 540), (dn_vec2){980, 400}, 60, -1.2f);
    spawn_lamp(world, dn_cone_light(dn_rgb(0xc8c0a0), 1000, 0.6f), (dn_vec2){620, 90}, 0, 0.7f);

    for (int i = 0; i < 7; i++) {
        dn_vec2 way = dn_vec2_from_angle((float)i * 2 * DN_PI / 7);

        DN_SPAWN(world,
                 DN_VALUE(dn_transform, dn_transform_at(330 + 180 * way.x, 360 + 180 * way.y)),
                 DN_VALUE(dn_collider, {.radius = 22, .layers = WALLS}));
        DN_SPAWN(world,
                 DN_VALUE(dn_transform, dn_transform_at(980 - 190 * way.x, 400 + 190 * way.y)),
                 DN_VALUE(dn_collider, {.size = {48, 48}, .layers = WALLS}));
    }

    return true;
}

static void step(dn_scene *scene) {
    for (dn_iter it = DN_QUERY(scene->world, DN_READ(Spin), DN_WRITE(dn_transform));
         dn_iter_each(&it);) {
        DN_ITEM_MUT(&it, dn_transform)->rotation += DN_ITEM(&it, Spin)->speed * scene->dt;
    }
}

static void draw(dn_scene *scene) {
    for (dn_iter it = DN_QUERY(scene->world, DN_READ(dn_collider)); dn_iter_each(&it);) {
        float corner = DN_ITEM(&it, dn_collider)->radius + 3;
        dn_rect box;

        dn_collider_bounds(scene->world, it.entity, &box);
        box = (dn_rect){box.x - 2, box.y - 2, box.w + 4, box.h + 4}; /* over the shadow's start */
        dn_draw_rounded(scene->canvas, box, corner, dn_rgb(0xa8a0a0));
        dn_draw_rounded_outline(scene->canvas, box, corner, 5, dn_rgb(0x201c2c));
    }
}

int main(int argc, char **argv) {
    dn_scene_desc scene = {.name = "lights", .enter = enter, .step = step, .draw = draw};
    return dn_main(&(dn_app_desc){.scenes = {&scene}, .filter = DN_FILTER_LINEAR}, argc, argv);
}
