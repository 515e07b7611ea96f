/* The geometry of a sweep test. An obstacle grown by a mover's shape, their Minkowski sum, is a
 * hull: the places that the mover's centre cannot be. Sweeping the shape is then casting a ray at
 * hulls. A hull is kept as one slab for each separating axis of the two shapes, and a ray is in it
 * while it is in every slab (Ericson, "Real-Time Collision Detection", chapter 5).
 *
 * A ray counts as a hit only if it would get deeper than a tolerance. The hulls of neighbouring
 * tiles overlap by the mover's size, so no ray can find the seam between them, and rounding a
 * position to floats does not put a mover inside its floor. */
#ifndef DUNLIN_MOVER_HULL_H
#define DUNLIN_MOVER_HULL_H

#include "dunlin/math.h"

#include <math.h>

enum {
    DN_ROUND_SIDES = 16 /* of the polygon that stands for a circle, and the most of any outline */
};

/* Unlike fmin and fmax, these are one instruction. */
static inline double dn_least(double a, double b) {
    return a < b ? a : b;
}

static inline double dn_most(double a, double b) {
    return a > b ? a : b;
}

/* In doubles, so that a long motion stays far more exact than the tolerance. */
typedef struct dn_xy {
    double x, y;
} dn_xy;

static inline dn_xy dn_xy_of(dn_vec2 v) {
    return (dn_xy){v.x, v.y};
}

static inline dn_vec2 dn_xy_narrow(dn_xy v) {
    return (dn_vec2){(float)v.x, (float)v.y};
}

static inline dn_xy dn_xy_add(dn_xy a, dn_xy b) {
    return (dn_xy){a.x + b.x, a.y + b.y};
}

static inline dn_xy dn_xy_sub(dn_xy a, dn_xy b) {
    return (dn_xy){a.x - b.x, a.y - b.y};
}

static inline dn_xy dn_xy_scale(dn_xy v, double factor) {
    return (dn_xy){v.x * factor, v.y * factor};
}

static inline double dn_xy_dot(dn_xy a, dn_xy b) {
    return a.x * b.x + a.y * b.y;
}

static inline double dn_xy_length(dn_xy v) {
    return sqrt(dn_xy_dot(v, v));
}

static inline bool dn_xy_is_zero(dn_xy v) {
    return v.x == 0 && v.y == 0;
}

/* A direction, and a point, under a transform. */
static inline dn_xy dn_xy_linear(const dn_affine *pose, dn_xy v) {
    return dn_xy_add(dn_xy_scale(dn_xy_of(pose->x_axis), v.x),
                     dn_xy_scale(dn_xy_of(pose->y_axis), v.y));
}

static inline dn_xy dn_xy_apply(const dn_affine *pose, dn_xy point) {
    return dn_xy_add(dn_xy_linear(pose, point), dn_xy_of(pose->origin));
}

/* A box, or the polygon around the circle that fills it. */
typedef struct dn_figure {
    dn_xy center, half;
    bool round;
} dn_figure;

/* How far a figure reaches from its centre along a unit vector. */
double dn_figure_reach(const dn_figure *figure, dn_xy axis);

/* A convex polygon, wound either way, or a segment. */
typedef struct dn_outline {
    int count;
    dn_xy points[DN_ROUND_SIDES];
} dn_outline;

dn_outline dn_figure_outline(const dn_figure *figure);

/* The point that lies farthest along a unit vector. False if a whole side does. */
bool dn_outline_tip(const dn_outline *outline, dn_xy direction, dn_xy *tip);

bool dn_outline_has_point(const dn_outline *outline, dn_xy point);

/* The points whose dot product with `axis` lies between `low` and `high`. */
typedef struct dn_slab {
    dn_xy axis;
    double low, high;
} dn_slab;

/* What a run of slabs have in common. */
typedef struct dn_hull {
    const dn_slab *slabs;
    size_t count;
} dn_hull;

/* Appends the slabs of an obstacle's hull to a dynamic array. */
void dn_hull_build(dn_slab **slabs, const dn_outline *obstacle, const dn_figure *mover);

/* How far a point is from the nearest side, and that side's normal. Negative outside. */
double dn_hull_depth(dn_hull hull, dn_xy point, dn_xy *normal);

/* How far a point inside must go along a unit vector to be out. */
double dn_hull_exit(dn_hull hull, dn_xy point, dn_xy direction);

/* Times are fractions of the motion. */
typedef struct dn_crossing {
    double time;      /* at which it touches */
    double deep_time; /* at which it would pass the tolerance; this orders the hits of a ray */
    dn_xy normal;
    double sunk; /* how far behind that side the ray starts; negative if it starts before it */
} dn_crossing;

/* Finds nothing for a ray that starts well inside. */
bool dn_hull_cast(dn_hull hull, dn_xy from, dn_xy motion, double tolerance, dn_crossing *entry);

#endif
