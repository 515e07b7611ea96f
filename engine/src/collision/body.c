#include "collision/body.h"

#include "core/array.h"
#include "transform/family.h"

/* Where a collider is, and how much it is stretched. */
typedef struct placing {
    dn_vec2 center, scale;
} placing;

/* Most colliders have no offset, and then need no sine or cosine. */
static inline placing place_alone(const dn_collider *collider, const dn_transform *pose) {
    placing placed = {pose->position, {fabsf(pose->scale.x), fabsf(pose->scale.y)}};

    if (fabsf(collider->offset.x) + fabsf(collider->offset.y) != 0) {
        placed.center = dn_affine_apply(dn_affine_of(pose), collider->offset);
    }

    return placed;
}

static placing place_in_family(const dn_collider *collider, dn_affine affine) {
    return (placing){dn_affine_apply(affine, collider->offset),
                     {dn_vec2_length(affine.x_axis), dn_vec2_length(affine.y_axis)}};
}

/* Returns false if the body is not finite. */
static inline bool make_upright(const dn_collider *collider, dn_entity entity, placing placed,
                                dn_body *body) {
    bool round = !(collider->radius <= 0);
    dn_vec2 half = round ? (dn_vec2){collider->radius, collider->radius}
                         : (dn_vec2){fabsf(collider->size.x) / 2, fabsf(collider->size.y) / 2};

    half = (dn_vec2){half.x * placed.scale.x, half.y * placed.scale.y};

    /* Zero times anything but a finite number is NaN. */
    bool finite = 0 * placed.center.x * placed.center.y * half.x * half.y == 0;

    if (round) {
        half.x = half.y = half.x > half.y ? half.x : half.y;
    }

    *body = (dn_body){placed.center,  half,
                      entity,         dn_layers_of(collider),
                      collider->mask, collider->events,
                      round,          collider->stay,
                      false,          0};
    return finite;
}

typedef struct adding {
    dn_body **bodies;
    dn_convex_list *list;
    dn_body model;
} adding;

/* The box must hold the piece in spite of rounding to floats. */
static float half_about(float center, double low, double high) {
    return (float)(dn_most(high - center, center - low) * (1 + 0x1p-22));
}

static void add_piece(dn_convex piece, void *user) {
    adding *to = user;
    dn_extent extent = dn_convex_extent(piece);
    dn_vec2 center = dn_xy_narrow(dn_extent_center(extent));
    dn_vec2 half = {half_about(center.x, extent.left, extent.right),
                    half_about(center.y, extent.top, extent.bottom)};

    if (isfinite(half.x) && isfinite(half.y)) {
        dn_body *body = arraddnptr(*to->bodies, 1);

        *body = to->model;
        body->center = center;
        body->half = half;
        body->convex = (dn_convex_list_add(to->list, piece) + 1) & 0x1fffffff;
    }
}

void dn_bodies_add(dn_body **bodies, dn_convex_list *list, dn_split_cache *cache,
                   const dn_figure *figure, dn_body model) {
    size_t first = arrlenu(*bodies);

    dn_figure_split(figure, cache, add_piece, &(adding){bodies, list, model});

    for (size_t i = first; arrlenu(*bodies) > first + 1 && i < arrlenu(*bodies); i++) {
        (*bodies)[i].is_part = true;
        list->items[(*bodies)[i].convex - 1u].follows = i > first;
    }
}

/* Returns whether any collider is of another shape. */
static bool add_upright(dn_body **bodies, const dn_iter *batch) {
    const dn_collider *colliders = DN_COLUMN(batch, dn_collider);
    const dn_transform *poses = DN_COLUMN(batch, dn_transform);
    const dn_world_transform *in_family = DN_COLUMN(batch, dn_world_transform);
    dn_body *body = arraddnptr(*bodies, batch->count);
    bool has_others = false;

    for (size_t i = 0; i < batch->count; i++) {
        if (colliders[i].shape != DN_SHAPE_UPRIGHT) {
            has_others = true;
            continue;
        }

        placing placed = in_family ? place_in_family(&colliders[i], in_family[i].current)
                                   : place_alone(&colliders[i], &poses[i]);

        if (make_upright(&colliders[i], batch->entities[i], placed, body)) {
            body++;
        }
    }

    arrsetlen(*bodies, (size_t)(body - *bodies));
    return has_others;
}

void dn_bodies_add_batch(dn_body **bodies, dn_convex_list *list, dn_split_cache *cache,
                         const dn_registry *world, const dn_iter *batch) {
    if (!add_upright(bodies, batch)) {
        return;
    }

    const dn_collider *colliders = DN_COLUMN(batch, dn_collider);
    const dn_transform *poses = DN_COLUMN(batch, dn_transform);
    const dn_world_transform *in_family = DN_COLUMN(batch, dn_world_transform);

    for (size_t i = 0; i < batch->count; i++) {
        if (colliders[i].shape == DN_SHAPE_UPRIGHT) {
            continue;
        }

        dn_affine pose = in_family ? in_family[i].current : dn_affine_of(&poses[i]);
        dn_figure figure;

        if (dn_figure_at(world, &colliders[i], &pose, &figure)) {
            dn_bodies_add(bodies, list, cache, &figure,
                          dn_body_for(batch->entities[i], &colliders[i]));
        }
    }
}

bool dn_bodies_extent(const dn_registry *world, const dn_collider *collider,
                      const dn_transform *pose, const dn_affine *in_family, dn_extent *extent) {
    if (collider->shape == DN_SHAPE_UPRIGHT) {
        dn_body body;
        placing placed =
            in_family ? place_in_family(collider, *in_family) : place_alone(collider, pose);
        bool finite = make_upright(collider, DN_NO_ENTITY, placed, &body);

        *extent = dn_round_box_extent(dn_round_box_of(&body));
        return finite;
    }

    dn_affine affine = in_family ? *in_family : dn_affine_of(pose);
    dn_figure figure;

    if (!dn_figure_at(world, collider, &affine, &figure)) {
        return false;
    }

    *extent = dn_figure_extent(&figure);
    return true;
}
