/* Where things are and how they move: the stock pose and velocity components, and the previous pose
 * that lets a frame be drawn between two steps. */
#ifndef DUNLIN_TRANSFORM_H
#define DUNLIN_TRANSFORM_H

#include "dunlin/registry.h"

DN_BEGIN_API

/* Relative to the parent, if the entity has one. A scale of zero means zero, so start from
 * dn_transform_at or from the type's defaults. */
typedef struct dn_transform {
    dn_vec2 position;
    dn_vec2 scale;
    float rotation;
} dn_transform;
DN_TYPE_DECLARE(dn_transform);

/* Pixels a second, in the same space as the position. */
typedef struct dn_velocity {
    float x, y;
} dn_velocity;
DN_TYPE_DECLARE(dn_velocity);

/* The pose at the start of the last step. Whatever is drawn asks for it through DN_REQUIRE. */
typedef struct dn_previous_transform {
    dn_transform transform;
    bool known; /* false from a spawn or a teleport until the next step */
} dn_previous_transform;
DN_TYPE_DECLARE(dn_previous_transform);

/* Adds the systems "movement" and "hierarchy", and those that record previous poses. A scene's
 * registry has them already, and a second call does nothing. */
bool dn_transform_install(dn_registry *world);

static inline dn_transform dn_transform_at(float x, float y) {
    return DN_LITERAL(dn_transform){{x, y}, {1, 1}, 0};
}

/* Moves an entity, with its children, so that it is not drawn sliding there. A parallel system must
 * defer it. Refuses an entity without a dn_transform, and a position that is not finite. */
bool dn_teleport(dn_registry *world, dn_entity entity, dn_vec2 position);
bool dn_defer_teleport(dn_registry *world, dn_entity entity, dn_vec2 position);

/* The turn that is drawn between two steps: the shorter way round, or none if that is over a third
 * of a turn, which is a jump. */
static inline float dn_drawn_turn_(float from, float to) {
    float turn = from == to ? 0 : dn_angle_between(from, to);
    return turn * turn < (2 * DN_PI / 3) * (2 * DN_PI / 3) ? turn : 0;
}

/* The pose to draw, `blend` of the way (0 to 1) from the previous one to the current one. It turns
 * the shorter way round. A mirroring, or more than a third of a turn, shows at once. */
static inline dn_transform dn_transform_blend(const dn_previous_transform *previous,
                                              const dn_transform *current, float blend) {
    const dn_transform *from = &previous->transform;
    dn_transform blended = *current;

    if (!previous->known) {
        return blended;
    }

    blended.position = dn_vec2_lerp(from->position, current->position, blend);

    if (from->scale.x * current->scale.x >= 0 && from->scale.y * current->scale.y >= 0) {
        blended.scale = dn_vec2_lerp(from->scale, current->scale, blend);
        blended.rotation -= dn_drawn_turn_(from->rotation, current->rotation) * (1 - blend);
    }

    return blended;
}

DN_END_API

#endif
