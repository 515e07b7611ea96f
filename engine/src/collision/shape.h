/* The geometry of colliders. A box, a circle and a point are each a rounded box, so one measure of
 * distance serves every pair. It is done in doubles, in which no square of a float overflows. */
#ifndef DUNLIN_COLLISION_SHAPE_H
#define DUNLIN_COLLISION_SHAPE_H

#include "dunlin/collision.h"

#include <math.h>

/* A bare initialiser may have been written over the component, where nothing completes it. */
static inline uint32_t dn_layers_of(const dn_collider *collider) {
    return collider->layers != 0 || collider->keeps_zeros ? collider->layers : 1;
}

/* A collider as placed in the world. Its numbers are finite, and `half` is not negative. */
typedef struct dn_body {
    dn_vec2 center;
    dn_vec2 half; /* of its size; both are the radius of a circle */
    dn_entity entity;
    uint32_t layers, mask, events;
    bool round;
    bool stay;
} dn_body;

/* All that is within `radius` of a box. */
typedef struct dn_shape {
    double x, y;
    double half_x, half_y;
    double radius;
} dn_shape;

static inline dn_shape dn_shape_of(const dn_body *body) {
    if (body->round) {
        return (dn_shape){body->center.x, body->center.y, .radius = body->half.x};
    }

    return (dn_shape){body->center.x, body->center.y, body->half.x, body->half.y, 0};
}

typedef struct dn_gap {
    double distance; /* negative, by the depth, if the shapes overlap */
    dn_vec2 normal;  /* from the second shape to the first; along x or y if they have one centre */
} dn_gap;

static inline float dn_sign_of(double value) {
    return value < 0 ? -1.0f : 1.0f;
}

static inline dn_gap dn_shape_gap(dn_shape shape, dn_shape other) {
    double dx = shape.x - other.x;
    double dy = shape.y - other.y;
    double gap_x = fabs(dx) - (shape.half_x + other.half_x);
    double gap_y = fabs(dy) - (shape.half_y + other.half_y);
    double radius = shape.radius + other.radius;

    if (gap_x > 0 && gap_y > 0) {
        double corners = sqrt(gap_x * gap_x + gap_y * gap_y);
        double inverse = 1 / corners;
        dn_vec2 normal = {(float)copysign(gap_x * inverse, dx),
                          (float)copysign(gap_y * inverse, dy)};

        return (dn_gap){corners - radius, normal};
    }

    if (gap_x >= gap_y) {
        return (dn_gap){gap_x - radius, {dn_sign_of(dx), 0}};
    }

    return (dn_gap){gap_y - radius, {0, dn_sign_of(dy)}};
}

typedef struct dn_ray {
    double x, y;
    double along_x, along_y; /* of length 1 */
    double length;
} dn_ray;

/* How far a body lies to one side of a ray's line. Negative if the line cuts it. */
static inline double dn_ray_clearance(const dn_ray *ray, const dn_body *body) {
    double aside =
        (body->center.y - ray->y) * ray->along_x - (body->center.x - ray->x) * ray->along_y;
    double box = body->half.x * fabs(ray->along_y) + body->half.y * fabs(ray->along_x);

    return fabs(aside) - (body->round ? body->half.x : box);
}

/* A stretch of a ray's line, by distances from its start. */
typedef struct dn_span {
    double enter, leave;
} dn_span;

/* The span that lies between two opposite sides of a box, whose centre is `offset` away. */
static inline dn_span dn_span_between(double offset, double half, double along) {
    if (along == 0) {
        return fabs(offset) < half ? (dn_span){-INFINITY, INFINITY}
                                   : (dn_span){INFINITY, -INFINITY};
    }

    double side = copysign(half, along);
    return (dn_span){(offset - side) / along, (offset + side) / along};
}

/* The span that lies in a body, and the normal where it enters. False if there is none. */
bool dn_ray_crosses(const dn_ray *ray, const dn_body *body, dn_span *span, dn_vec2 *normal);

/* How far a ray goes before it enters a body, and the normal there. Both are zero from inside.
 * Returns false if it misses, only grazes, or ends too soon. */
bool dn_ray_enters(const dn_ray *ray, const dn_body *body, dn_gap *entry);

#endif
