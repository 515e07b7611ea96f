#include "light/system.h"

#include "core/array.h"
#include "dunlin/ecs.h"
#include "ecs/module_state.h"
#include "light/shadows.h"
#include "render/quads.h"
#include "sprite/system.h"

/* Scratch space, filled for each camera. */
typedef struct light_drawing {
    dn_light_mesh mesh;
    dn_placed_light *lights;
    dn_casters casters;
} light_drawing;

static uint8_t add_channel(uint8_t sum, uint8_t channel, uint8_t alpha) {
    return (uint8_t)dn_fmin((float)sum + dn_round((float)(channel * alpha) / 255), 255);
}

/* False if the scene has none. */
static bool find_ambient(dn_registry *world, dn_color *sum) {
    *sum = (dn_color){0};

    for (dn_iter it = DN_QUERY(world, DN_READ(dn_ambient_light)); dn_iter_each(&it);) {
        dn_color more = DN_ITEM(&it, dn_ambient_light)->color;

        *sum = (dn_color){add_channel(sum->r, more.r, more.a), add_channel(sum->g, more.g, more.a),
                          add_channel(sum->b, more.b, more.a), 255};
    }

    return sum->a > 0;
}

static void add_unlit_layers(dn_registry *world, dn_canvas *canvas) {
    for (dn_iter it = DN_QUERY(world, DN_READ(dn_unlit_layers)); dn_iter_each(&it);) {
        dn_canvas_leave_unlit(canvas, *DN_ITEM(&it, dn_unlit_layers));
    }
}

static void add_normal_maps(dn_registry *world, dn_canvas *canvas) {
    for (dn_iter it = DN_QUERY(world, DN_READ(dn_normal_map), DN_OPTIONAL(dn_sprite));
         dn_iter_each(&it);) {
        dn_normal_map map = *DN_ITEM(&it, dn_normal_map);
        const dn_sprite *sprite = DN_ITEM(&it, dn_sprite);

        map.texture = map.texture == 0 && sprite ? sprite->texture : map.texture;
        dn_canvas_add_normal_map(canvas, map);
    }
}

static dn_placed_light place(const dn_light *light, dn_affine pose) {
    dn_vec2 own_way = dn_vec2_from_angle(light->direction);
    dn_placed_light placed = {
        .light = *light,
        .center = dn_affine_apply(pose, light->offset),
        .way = dn_vec2_normalize(dn_xy_narrow(dn_xy_linear(&pose, dn_xy_of(own_way)))),
    };

    placed.light.radius *= dn_fmax(dn_vec2_length(pose.x_axis), dn_vec2_length(pose.y_axis));
    return placed;
}

/* Whatever is not a number fails one of these tests. */
static bool shines_on(const dn_placed_light *placed, dn_extent view) {
    const dn_light *light = &placed->light;

    return light->intensity > 0 && light->color.a > 0 && light->spread > 0 && light->radius > 0 &&
           isfinite(light->radius) && dn_extents_meet(dn_light_extent(placed), view);
}

static void find_lights(dn_registry *world, dn_canvas *canvas, dn_extent view,
                        dn_placed_light **lights) {
    arrclear(*lights);

    for (dn_iter it = DN_QUERY(world, DN_READ(dn_light)); dn_iter_each(&it);) {
        dn_affine pose = dn_drawn_affine(canvas, world, it.entity);
        pose.origin = dn_vec2_add(pose.origin, dn_hosted_shift(world, canvas, it.entity));

        dn_placed_light placed = place(DN_ITEM(&it, dn_light), pose);
        if (shines_on(&placed, view)) {
            arrput(*lights, placed);
        }
    }
}

/* What can shade the view lies within the light's reach, and between its source and the view. */
static dn_extent shading_area(const dn_placed_light *placed, dn_extent view) {
    double size = dn_fmax(placed->light.softness, 0);
    dn_xy center = dn_xy_of(placed->center);
    dn_extent reach = dn_light_extent(placed);

    dn_extent_enclose(&view,
                      dn_extent_grow(dn_extent_between(center, center), (dn_xy){size, size}));
    return (dn_extent){dn_most(view.left, reach.left), dn_most(view.top, reach.top),
                       dn_least(view.right, reach.right), dn_least(view.bottom, reach.bottom)};
}

static void add_lights(dn_registry *world, dn_canvas *canvas) {
    light_drawing *drawing = dn_module_state_of(world, &dn_light_module);
    dn_extent view = dn_extent_of_rect(dn_canvas_lit_view(canvas));
    dn_extent area = DN_NOWHERE;
    uint32_t mask = 0;

    find_lights(world, canvas, view, &drawing->lights);

    for (size_t i = 0; i < arrlenu(drawing->lights); i++) {
        if (drawing->lights[i].light.shadows != 0) {
            mask |= drawing->lights[i].light.shadows;
            dn_extent_enclose(&area, shading_area(&drawing->lights[i], view));
        }
    }

    dn_casters_gather(&drawing->casters, world, area, mask, dn_canvas_alpha(canvas));

    for (size_t i = 0; i < arrlenu(drawing->lights); i++) {
        dn_light_mesh_make(&drawing->mesh, &drawing->lights[i], &drawing->casters);
        dn_canvas_add_light(canvas, &drawing->lights[i], &drawing->mesh);
    }
}

static void draw(dn_registry *world, dn_canvas *canvas) {
    dn_color ambient;

    for (dn_iter it = DN_QUERY(world, DN_READ(dn_bloom)); dn_iter_each(&it);) {
        dn_canvas_set_bloom(canvas, *DN_ITEM(&it, dn_bloom));
    }

    if (find_ambient(world, &ambient) && dn_canvas_begin_lights(canvas, ambient)) {
        add_unlit_layers(world, canvas);
        add_normal_maps(world, canvas);
        add_lights(world, canvas);
    }
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    (void)setup;
    DN_REQUIRE(world, dn_light, dn_transform);
    DN_REQUIRE(world, dn_light, dn_previous_transform);
}

static void release(void *state) {
    light_drawing *drawing = state;

    arrfree(drawing->lights);
    dn_light_mesh_free(&drawing->mesh);
    dn_casters_free(&drawing->casters);
}

const dn_module dn_light_module = {
    .components =
        DN_MODULE_TYPES(DN_TYPE(dn_ambient_light), DN_TYPE(dn_light), DN_TYPE(dn_unlit_layers),
                        DN_TYPE(dn_normal_map), DN_TYPE(dn_bloom)),
    .state = {.name = "lights", .size = sizeof(light_drawing), .release = release},
    .install = install,
    .draw = draw,
};
