/* Parents and children. A child's dn_transform is relative to its parent, so it moves, turns and
 * scales with it, and destroying a parent destroys all below it. Needs dn_transform_install. */
#ifndef DUNLIN_HIERARCHY_H
#define DUNLIN_HIERARCHY_H

#include "dunlin/transform.h"

DN_BEGIN_API

/* An entity has this while it has a parent or a child. For any other, dn_transform is already the
 * world pose. Read only. */
typedef struct dn_world_transform {
    dn_affine current;  /* as of the end of the last step, or a later dn_hierarchy_update */
    dn_affine previous; /* at the start of the last step, with any jump since then already made */
    dn_affine bow_;     /* how far the middle of a turn lies off the straight way between them */
} dn_world_transform;
DN_TYPE_DECLARE(dn_world_transform);

typedef enum dn_keep {
    DN_KEEP_LOCAL = 0, /* its dn_transform stays, so it jumps to its place on the new parent */
    DN_KEEP_WORLD = 1, /* it stays where it is, but for any shear, which a pose cannot hold */
} dn_keep;

/* Makes `child` the last child of `parent`, or detaches it if that is null. Either gains a
 * dn_transform if it has none. Refuses a cycle, and keeping the world pose under a parent whose
 * scale is zero. Structural. */
bool dn_set_parent(dn_registry *world, dn_entity child, dn_entity parent, dn_keep keep);
bool dn_defer_set_parent(dn_registry *world, dn_entity child, dn_entity parent, dn_keep keep);

/* Each gives null if there is none. Children are in the order in which they were attached. */
dn_entity dn_parent(const dn_registry *world, dn_entity entity);
dn_entity dn_first_child(const dn_registry *world, dn_entity entity);
dn_entity dn_next_sibling(const dn_registry *world, dn_entity entity);

/* Works out any entity's world transform as of now, from its ancestors' poses. The identity if it
 * has no dn_transform. */
dn_affine dn_world_affine(const dn_registry *world, dn_entity entity);

/* Brings every dn_world_transform up to date, and returns how many it had to recompute: those at or
 * below a changed pose. Each step ends with this, and drawing starts with it. Refused in a parallel
 * system. */
size_t dn_hierarchy_update(dn_registry *world);

static inline dn_vec2 dn_bowed_lerp_(dn_vec2 from, dn_vec2 to, dn_vec2 bow, float t) {
    return dn_vec2_add(dn_vec2_lerp(from, to, t), dn_vec2_scale(bow, 4 * t * (1 - t)));
}

/* The world transform to draw, `blend` of the way (0 to 1) from the previous one. What turns keeps
 * its size, and carries its children round in an arc. */
static inline dn_affine dn_world_transform_blend(const dn_world_transform *transform, float blend) {
    const dn_affine *from = &transform->previous;
    const dn_affine *to = &transform->current;

    return DN_LITERAL(dn_affine){
        dn_bowed_lerp_(from->x_axis, to->x_axis, transform->bow_.x_axis, blend),
        dn_bowed_lerp_(from->y_axis, to->y_axis, transform->bow_.y_axis, blend),
        dn_bowed_lerp_(from->origin, to->origin, transform->bow_.origin, blend),
    };
}

DN_END_API

#endif
