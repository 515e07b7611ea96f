/* The sprite component, and handing a registry's sprites to the renderer. */
#include "dunlin/sprite.h"

#include "core/refuse.h"
#include "dunlin/ecs.h"
#include "ecs/tasks.h"
#include "render/quads.h"
#include "sprite/system.h"

static void complete(void *value) {
    dn_sprite *sprite = value;
    dn_rect source = sprite->source;

    if (sprite->keeps_zeros) {
        return;
    }

    if (source.x == 0 && source.y == 0 && source.w == 0 && source.h == 0) {
        sprite->source = DN_WHOLE_TEXTURE;
    }

    if (sprite->size.x == 0 && sprite->size.y == 0) {
        sprite->size = DN_SOURCE_SIZE;
    }

    sprite->keeps_zeros = true;
}

// clang-format off
DN_TYPE_DEFINE(dn_sprite,
               DN_FIELDS(DN_ASSET_FIELD(dn_sprite, texture, "texture"),
                         DN_FIELD(dn_sprite, source, .takes_auto_ = true),
                         DN_FIELD(dn_sprite, size, .takes_auto_ = true),
                         DN_FIELD(dn_sprite, pivot),
                         DN_FIELD(dn_sprite, offset),
                         DN_FIELD(dn_sprite, tint),
                         DN_FIELD(dn_sprite, flash),
                         DN_FIELD(dn_sprite, depth),
                         DN_FIELD(dn_sprite, layer),
                         DN_ENUM_FIELD(dn_sprite, blend, dn_blend_names),
                         DN_FIELD(dn_sprite, flip_x),
                         DN_FIELD(dn_sprite, flip_y),
                         DN_FIELD(dn_sprite, visible),
                         DN_FIELD(dn_sprite, keeps_zeros)),
               DN_DEFAULTS(dn_sprite, {.pivot = {0.5f, 0.5f},
                                       .tint = {255, 255, 255, 255},
                                       .visible = true}),
               .complete_ = complete);
// clang-format on

dn_sprite dn_sprite_of(dn_id texture) {
    dn_sprite sprite = *(const dn_sprite *)DN_TYPE(dn_sprite)->defaults;

    sprite.texture = texture;
    complete(&sprite);
    return sprite;
}

dn_vec2 dn_drawn_position(const dn_canvas *canvas, const dn_registry *world, dn_entity entity) {
    if (!dn_canvas_in_pass(canvas) || !world) {
        (void)DN_REFUSE("it needs the canvas of a draw hook, and a registry");
        return (dn_vec2){0, 0};
    }

    const dn_world_transform *in_family = DN_GET(world, entity, dn_world_transform);
    if (in_family) {
        return dn_world_transform_blend(in_family, dn_canvas_alpha(canvas)).origin;
    }

    const dn_transform *pose = DN_GET(world, entity, dn_transform);
    const dn_previous_transform *previous = DN_GET(world, entity, dn_previous_transform);
    if (!pose || !previous) {
        return pose ? pose->position : (dn_vec2){0, 0};
    }

    return dn_transform_blend(previous, pose, dn_canvas_alpha(canvas)).position;
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    (void)setup;
    DN_REQUIRE(world, dn_sprite, dn_transform);
    DN_REQUIRE(world, dn_sprite, dn_previous_transform);
}

void dn_sprites_draw(dn_registry *world, dn_canvas *canvas) {
    static const dn_query_desc drawn = {{
        DN_READ(dn_sprite),
        DN_READ(dn_transform),
        DN_READ(dn_previous_transform),
        DN_OPTIONAL(dn_world_transform),
        DN_OPTIONAL(dn_material),
    }};

    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    dn_hierarchy_update(world);
    dn_canvas_begin_sprites(canvas, dn_query_count(world, &drawn));

    for (dn_iter it = dn_query(world, &drawn); dn_iter_next(&it);) {
        dn_sprite_columns columns = {
            .entities = it.entities,
            .sprites = DN_COLUMN(&it, dn_sprite),
            .transforms = DN_COLUMN(&it, dn_transform),
            .previous = DN_COLUMN(&it, dn_previous_transform),
            .world_transforms = DN_COLUMN(&it, dn_world_transform),
            .materials = DN_COLUMN(&it, dn_material),
        };

        dn_canvas_add_sprites(canvas, &columns, it.count, dn_registry_tasks(world));
    }
}

const dn_module dn_sprite_module = {
    .components = DN_MODULE_TYPES(DN_TYPE(dn_sprite)),
    .install = install,
    .draw = dn_sprites_draw,
};
