/* World transforms. A member is dirty when its pose differs from the one that its world transform
 * was computed from. Comparing finds exactly the entities that moved, however they were written,
 * and costs writers nothing. */
#include "transform/family.h"

#include "dunlin/query.h"
#include "ecs/guard.h"
#include "ecs/writes.h"
#include "transform/jump.h"

#include <string.h>

DN_TYPE_DEFINE(dn_world_transform,
               DN_DEFAULTS(dn_world_transform, {.current = {.x_axis = {1, 0}, .y_axis = {0, 1}},
                                                .previous = {.x_axis = {1, 0}, .y_axis = {0, 1}}}),
               .transient = true);

DN_TYPE_DEFINE(dn_hierarchy_state, .transient = true);

/* By bytes, so that a NaN does not count as a change for ever. */
static bool is_dirty(const dn_family *family, const dn_transform *pose) {
    return !family->computed ||
           memcmp((const char *)&family->pose, (const char *)pose, sizeof *pose) != 0;
}

static bool same_point(dn_vec2 a, dn_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static bool same_shape(const dn_transform *a, const dn_transform *b) {
    return a->rotation == b->rotation && same_point(a->scale, b->scale);
}

/* A blend of 0, but with the previous rotation exact, since solids read their travel from it. */
static dn_transform start_of(const dn_previous_transform *previous, const dn_transform *pose) {
    dn_transform start = dn_transform_blend(previous, pose, 0);

    if (start.rotation != pose->rotation) {
        start.rotation = previous->transform.rotation;
    }

    return start;
}

static bool is_straight(const dn_world_transform *motion) {
    return same_point(motion->previous.x_axis, motion->current.x_axis) &&
           same_point(motion->previous.y_axis, motion->current.y_axis) &&
           same_point(motion->bow_.origin, (dn_vec2){0, 0});
}

/* A straight blend of two matrices shrinks what turns. A parabola through the true middle of the
 * step is within 1% of the arc for a quarter turn, and costs a frame no trigonometry. */
static dn_affine bow_through(const dn_world_transform *straight, dn_affine middle) {
    dn_affine half = dn_world_transform_blend(straight, 0.5f);

    return (dn_affine){dn_vec2_sub(middle.x_axis, half.x_axis),
                       dn_vec2_sub(middle.y_axis, half.y_axis),
                       dn_vec2_sub(middle.origin, half.origin)};
}

/* The usual case, in which nothing turns or grows and so the way is straight. */
static dn_world_transform straight_motion(dn_vec2 start, const dn_transform *pose,
                                          const dn_world_transform *above) {
    dn_affine local = dn_affine_of(pose);
    dn_affine current = above ? dn_affine_multiply(above->current, local) : local;
    dn_vec2 origin = above ? dn_affine_apply(above->previous, start) : start;

    return (dn_world_transform){.current = current,
                                .previous = {current.x_axis, current.y_axis, origin}};
}

dn_world_transform dn_motion_of(const dn_previous_transform *previous, const dn_transform *pose,
                                const dn_world_transform *above) {
    const dn_transform *from = previous->known ? &previous->transform : pose;

    if (same_shape(from, pose) && (!above || is_straight(above))) {
        return straight_motion(from->position, pose, above);
    }

    dn_transform start = start_of(previous, pose);
    dn_transform halfway = dn_transform_blend(previous, pose, 0.5f);
    dn_world_transform motion = {.current = dn_affine_of(pose), .previous = dn_affine_of(&start)};
    dn_affine middle = dn_affine_of(&halfway);

    if (above) {
        motion.current = dn_affine_multiply(above->current, motion.current);
        motion.previous = dn_affine_multiply(above->previous, motion.previous);
        middle = dn_affine_multiply(dn_world_transform_blend(above, 0.5f), middle);
    }

    motion.bow_ = bow_through(&motion, middle);
    return motion;
}

static void recompute(dn_registry *world, dn_entity entity, dn_family *family) {
    const dn_world_transform *above = DN_GET(world, family->parent, dn_world_transform);

    family->pose = *DN_GET(world, entity, dn_transform);
    family->computed = true;
    family->slides = family->previous.known && (!above || DN_FAMILY(world, family->parent)->slides);

    dn_previous_transform previous = {family->previous.transform, family->slides};
    *DN_MUT(world, entity, dn_world_transform) = dn_motion_of(&previous, &family->pose, above);
}

static size_t recompute_subtree(dn_registry *world, dn_entity root) {
    size_t count = 0;

    for (dn_entity at = root; !dn_entity_is_null(at); at = dn_next_in_subtree(world, at, root)) {
        recompute(world, at, DN_FAMILY(world, at));
        count++;
    }

    return count;
}

/* Climbs from a dirty member to the highest dirty one above it. The way is marked, so that no link
 * is climbed twice in one update. */
static dn_entity highest_dirty(dn_registry *world, dn_entity entity, uint64_t update) {
    dn_entity highest = entity;
    dn_family *family = DN_FAMILY(world, entity);

    while (family && family->checked_in != update) {
        family->checked_in = update;

        if (is_dirty(family, DN_GET(world, entity, dn_transform))) {
            highest = entity;
        }

        entity = family->parent;
        family = DN_FAMILY(world, entity);
    }

    return highest;
}

size_t dn_hierarchy_update(dn_registry *world) {
    dn_hierarchy_state *state =
        dn_check_alone(world, __func__) ? DN_SINGLETON_MUT(world, dn_hierarchy_state) : NULL;
    if (!state) {
        return 0;
    }

    uint64_t update = ++state->updates;
    size_t recomputed = 0;

    for (dn_iter it = DN_QUERY(world, DN_READ(dn_transform), DN_READ(dn_family));
         dn_iter_next(&it);) {
        const dn_transform *poses = DN_COLUMN(&it, dn_transform);
        const dn_family *families = DN_COLUMN(&it, dn_family);
        dn_rows rows = dn_written_rows(&it);

        for (size_t i = 0; i < rows.count; i++) {
            size_t row = dn_row_at(rows, i);

            if (is_dirty(&families[row], &poses[row])) {
                recomputed +=
                    recompute_subtree(world, highest_dirty(world, it.entities[row], update));
            }
        }
    }

    return recomputed;
}

void dn_hierarchy_begin_step(dn_registry *world) {
    dn_hierarchy_update(world);
    DN_SINGLETON_MUT(world, dn_hierarchy_state)->watched_count = 0;

    /* The columns are asked for as if to read, so that this does not itself count as a write. */
    for (dn_iter it = DN_QUERY(world, DN_READ(dn_world_transform), DN_READ(dn_family));
         dn_iter_next(&it);) {
        dn_world_transform *placed = (dn_world_transform *)DN_COLUMN(&it, dn_world_transform);
        dn_family *families = (dn_family *)DN_COLUMN(&it, dn_family);
        dn_rows rows = dn_written_rows(&it);

        for (size_t i = 0; i < rows.count; i++) {
            size_t row = dn_row_at(rows, i);

            placed[row].previous = placed[row].current;
            placed[row].bow_ = (dn_affine){0};
            families[row].previous = (dn_previous_transform){families[row].pose, true};
            families[row].slides = true;
        }
    }
}

dn_affine dn_world_affine(const dn_registry *world, dn_entity entity) {
    dn_affine transform = DN_AFFINE_IDENTITY;

    for (const dn_transform *pose; (pose = DN_GET(world, entity, dn_transform));) {
        transform = dn_affine_multiply(dn_affine_of(pose), transform);
        entity = dn_parent(world, entity);
    }

    return transform;
}

bool dn_world_affine_at_start(const dn_registry *world, dn_entity entity, dn_affine *start) {
    dn_affine now = DN_AFFINE_IDENTITY;
    *start = now;

    for (const dn_transform *pose; (pose = DN_GET(world, entity, dn_transform));) {
        const dn_family *family = DN_GET(world, entity, dn_family);
        const dn_previous_transform *previous =
            family ? &family->previous : DN_GET(world, entity, dn_previous_transform);

        now = dn_affine_multiply(dn_affine_of(pose), now);
        if (!previous) {
            *start = now;
            return false;
        }

        dn_transform first = start_of(previous, pose);
        *start = previous->known ? dn_affine_multiply(dn_affine_of(&first), *start) : now;
        entity = dn_parent(world, entity);
    }

    return true;
}
