/* A body is one convex piece of a collider, as placed in the world for a step. Most colliders are
 * circles or upright boxes. Those need no edges, and are measured by a shorter formula. */
#ifndef DUNLIN_COLLISION_BODY_H
#define DUNLIN_COLLISION_BODY_H

#include "collision/figure.h"
#include "dunlin/query.h"

/* Its numbers are finite, and `half` is not negative. */
typedef struct dn_body {
    dn_vec2 center, half; /* of the box round it */
    dn_entity entity;
    uint32_t layers, mask, events;

    unsigned round : 1; /* it is the circle in that box */
    unsigned stay : 1;
    unsigned is_part : 1; /* its collider has other bodies */
    unsigned convex : 29; /* one more than its place in the space's list; zero if it has no edges */
} dn_body;

static inline uint32_t dn_wants_of(const dn_body *body) {
    return body->mask | body->events;
}

/* Of two that a query finds equally good, whichever order they are tried in. `best` may be NULL. */
static inline bool dn_body_wins_tie(const dn_body *body, const dn_body *best) {
    if (best && body->entity.index == best->entity.index) {
        return body->convex < best->convex;
    }

    return !best || body->entity.index < best->entity.index;
}

/* All that is within `radius` of an upright box. */
typedef struct dn_round_box {
    dn_xy center, half;
    double radius;
} dn_round_box;

/* The body itself if it has no edges, and otherwise the box round it. */
static inline dn_round_box dn_round_box_of(const dn_body *body) {
    if (body->round) {
        return (dn_round_box){dn_xy_of(body->center), .radius = body->half.x};
    }

    return (dn_round_box){dn_xy_of(body->center), dn_xy_of(body->half), 0};
}

static inline dn_round_box dn_round_box_in(dn_extent extent) {
    return (dn_round_box){dn_extent_center(extent), dn_extent_half(extent), 0};
}

static inline dn_extent dn_round_box_extent(dn_round_box box) {
    return dn_extent_grow(dn_extent_between(box.center, box.center),
                          (dn_xy){box.half.x + box.radius, box.half.y + box.radius});
}

/* The normal is along x or y if they have one centre. */
static inline dn_gap dn_round_box_gap(dn_round_box box, dn_round_box other) {
    dn_xy apart = dn_xy_sub(box.center, other.center);
    double gap_x = fabs(apart.x) - (box.half.x + other.half.x);
    double gap_y = fabs(apart.y) - (box.half.y + other.half.y);
    double radius = box.radius + other.radius;

    if (gap_x > 0 && gap_y > 0) {
        double corners = sqrt(gap_x * gap_x + gap_y * gap_y);
        double inverse = 1 / corners;
        dn_xy normal = {copysign(gap_x * inverse, apart.x), copysign(gap_y * inverse, apart.y)};

        return (dn_gap){corners - radius, normal};
    }

    if (gap_x >= gap_y) {
        return (dn_gap){gap_x - radius, {apart.x < 0 ? -1 : 1, 0}};
    }

    return (dn_gap){gap_y - radius, {0, apart.y < 0 ? -1 : 1}};
}

/* `edges` is used if the body has none in the list. */
static inline dn_convex dn_convex_of(const dn_convex_list *list, const dn_body *body,
                                     dn_edge edges[4]) {
    if (body->convex) {
        return dn_convex_list_at(list, body->convex - 1u);
    }

    dn_round_box box = dn_round_box_of(body);
    return dn_convex_box(edges, box.center, box.half, box.radius);
}

/* Adds a body for each piece of a figure. `model` gives all but their shapes. */
void dn_bodies_add(dn_body **bodies, dn_convex_list *list, dn_split_cache *cache,
                   const dn_figure *figure, dn_body model);

/* A body with no shape yet. */
static inline dn_body dn_body_for(dn_entity entity, const dn_collider *collider) {
    return (dn_body){.entity = entity,
                     .layers = dn_layers_of(collider),
                     .mask = collider->mask,
                     .events = collider->events,
                     .stay = collider->stay};
}

/* Adds the bodies of a query's batch, which has dn_collider, dn_transform and, optionally,
 * dn_world_transform. */
void dn_bodies_add_batch(dn_body **bodies, dn_convex_list *list, dn_split_cache *cache,
                         const dn_registry *world, const dn_iter *batch);

/* The box round a collider's bodies. `in_family` is NULL outside a hierarchy. False if it has none.
 */
bool dn_bodies_extent(const dn_registry *world, const dn_collider *collider,
                      const dn_transform *pose, const dn_affine *in_family, dn_extent *extent);

#endif
