/* The components of dunlin/light.h. */
#include "dunlin/light.h"

#include "dunlin/camera.h"
#include "render/lights.h"

#define ANY_LAYER .min = DN_LAYER_MIN, .max = DN_LAYER_MAX
#define ANY_LENGTH .max = 1e6

// clang-format off
DN_TYPE_DEFINE(dn_ambient_light,
               DN_FIELDS(DN_FIELD(dn_ambient_light, color)),
               DN_DEFAULTS(dn_ambient_light, {.color = {255, 255, 255, 255}}));

DN_TYPE_DEFINE(dn_light,
               DN_FIELDS(DN_FIELD(dn_light, color),
                         DN_FIELD(dn_light, intensity, .max = DN_INTENSITY_LIMIT),
                         DN_FIELD(dn_light, radius, ANY_LENGTH),
                         DN_FIELD(dn_light, offset),
                         DN_FIELD(dn_light, spread, .max = 6.3),
                         DN_FIELD(dn_light, direction),
                         DN_FIELD(dn_light, feather, .max = 1),
                         DN_FIELD(dn_light, shadows),
                         DN_FIELD(dn_light, softness, ANY_LENGTH),
                         DN_FIELD(dn_light, height, ANY_LENGTH)),
               DN_DEFAULTS(dn_light, {.color = {255, 255, 255, 255},
                                      .intensity = 1,
                                      .radius = 200,
                                      .spread = 2 * DN_PI,
                                      .feather = 0.5f,
                                      .softness = 8,
                                      .height = 100}));

DN_TYPE_DEFINE(dn_unlit_layers,
               DN_FIELDS(DN_FIELD(dn_unlit_layers, first, ANY_LAYER),
                         DN_FIELD(dn_unlit_layers, last, ANY_LAYER)),
               DN_DEFAULTS(dn_unlit_layers, {DN_LAYER_MIN, DN_LAYER_MAX}));

DN_TYPE_DEFINE(dn_normal_map,
               DN_FIELDS(DN_ASSET_FIELD(dn_normal_map, normals, "texture"),
                         DN_ASSET_FIELD(dn_normal_map, texture, "texture")));

DN_TYPE_DEFINE(dn_bloom,
               DN_FIELDS(DN_FIELD(dn_bloom, intensity, .max = DN_INTENSITY_LIMIT),
                         DN_FIELD(dn_bloom, threshold, .max = 1),
                         DN_FIELD(dn_bloom, radius, ANY_LENGTH),
                         DN_FIELD(dn_bloom, last_layer, ANY_LAYER)),
               DN_DEFAULTS(dn_bloom, {.intensity = 1,
                                      .threshold = 0.7f,
                                      .radius = 32,
                                      .last_layer = DN_LAYER_MAX}));
// clang-format on

dn_light dn_cone_light(dn_color color, float radius, float spread) {
    dn_light light = *(const dn_light *)DN_TYPE(dn_light)->defaults;

    light.color = color;
    light.radius = radius;
    light.spread = spread;
    return light;
}

dn_light dn_point_light(dn_color color, float radius) {
    return dn_cone_light(color, radius, 2 * DN_PI);
}

dn_bloom dn_bloom_of(float intensity) {
    dn_bloom bloom = *(const dn_bloom *)DN_TYPE(dn_bloom)->defaults;

    bloom.intensity = intensity;
    return bloom;
}
