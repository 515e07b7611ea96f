/* The sprite component, and where an entity is drawn. */
#include "dunlin/sprite.h"

#include "core/all_zero.h"
#include "core/causes.h"
#include "dunlin/ecs.h"
#include "render/quads.h"
#include "sprite/system.h"
#include "transform/family.h"

static void complete(void *value) {
    dn_sprite *sprite = value;
    bool is_shown = sprite->visible && !dn_color_is_zero(sprite->tint);

    if (is_shown) {
        sprite->start_ = DN_START_GOOD;
    }

    if (sprite->keeps_zeros) {
        return;
    }

    if (sprite->start_ == DN_START_UNKNOWN) {
        sprite->start_ = DN_START_BARE;
    }

    if (dn_rect_is_zero(sprite->source)) {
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
                                       .visible = true,
                                       .start_ = DN_START_GOOD}),
               DN_UNSAVED(DN_MEMBER(dn_sprite, start_)),
               .complete_ = complete);
// clang-format on

dn_sprite dn_sprite_of(dn_id texture) {
    dn_sprite sprite = *(const dn_sprite *)DN_TYPE(dn_sprite)->defaults;

    sprite.texture = texture;
    complete(&sprite);
    return sprite;
}

static bool can_tell(const dn_canvas *canvas, const dn_registry *world, const char *call) {
    return !DN_REFUSED_FOR(call, !dn_canvas_in_pass(canvas),
                           "it needs the canvas of a draw hook") &&
           !DN_REFUSED_NULL_FOR(call, world);
}

/* Of an entity that is not in a hierarchy. */
static dn_transform own_drawn_pose(const dn_registry *world, dn_entity entity, float alpha) {
    const dn_transform *pose = DN_GET(world, entity, dn_transform);
    const dn_previous_transform *previous = DN_GET(world, entity, dn_previous_transform);

    if (!pose) {
        return dn_transform_at(0, 0);
    }

    return previous ? dn_transform_blend(previous, pose, alpha) : *pose;
}

static bool is_mirrored_in_x(const dn_registry *world, dn_entity entity) {
    bool mirrored = false;

    for (const dn_transform *pose; (pose = DN_GET(world, entity, dn_transform));) {
        mirrored ^= pose->scale.x < 0;
        entity = dn_parent(world, entity);
    }

    return mirrored;
}

dn_vec2 dn_drawn_position(const dn_canvas *canvas, const dn_registry *world, dn_entity entity) {
    if (!can_tell(canvas, world, __func__)) {
        return (dn_vec2){0, 0};
    }

    const dn_world_transform *in_family = DN_GET(world, entity, dn_world_transform);
    return in_family ? dn_world_transform_blend(in_family, dn_canvas_alpha(canvas)).origin
                     : own_drawn_pose(world, entity, dn_canvas_alpha(canvas)).position;
}

dn_transform dn_drawn_pose(const dn_canvas *canvas, const dn_registry *world, dn_entity entity) {
    if (!can_tell(canvas, world, __func__)) {
        return dn_transform_at(0, 0);
    }

    const dn_world_transform *in_family = DN_GET(world, entity, dn_world_transform);
    if (!in_family) {
        return own_drawn_pose(world, entity, dn_canvas_alpha(canvas));
    }

    return dn_pose_of(dn_world_transform_blend(in_family, dn_canvas_alpha(canvas)),
                      is_mirrored_in_x(world, entity));
}

dn_affine dn_drawn_affine(const dn_canvas *canvas, const dn_registry *world, dn_entity entity) {
    if (!can_tell(canvas, world, __func__)) {
        return DN_AFFINE_IDENTITY;
    }

    const dn_world_transform *in_family = DN_GET(world, entity, dn_world_transform);
    if (in_family) {
        return dn_world_transform_blend(in_family, dn_canvas_alpha(canvas));
    }

    dn_transform pose = own_drawn_pose(world, entity, dn_canvas_alpha(canvas));
    return dn_affine_of(&pose);
}
