/* Points and boxes in doubles, in which no square of a float overflows, and a long motion stays far
 * more exact than a position. */
#ifndef DUNLIN_COLLISION_XY_H
#define DUNLIN_COLLISION_XY_H

#include "dunlin/math.h"

#include <math.h>

/* Unlike fmin and fmax, these are one instruction. */
static inline double dn_least(double a, double b) {
    return a < b ? a : b;
}

static inline double dn_most(double a, double b) {
    return a > b ? a : b;
}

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

/* Positive if `b` points clockwise of `a`. */
static inline double dn_xy_cross(dn_xy a, dn_xy b) {
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn clockwise. */
static inline dn_xy dn_xy_turn(dn_xy v) {
    return (dn_xy){-v.y, v.x};
}

static inline dn_xy dn_xy_negate(dn_xy v) {
    return (dn_xy){-v.x, -v.y};
}

static inline bool dn_xy_equal(dn_xy a, dn_xy b) {
    return a.x == b.x && a.y == b.y;
}

typedef struct dn_extent {
    double left, top, right, bottom;
} dn_extent;

#define DN_NOWHERE ((dn_extent){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline void dn_extent_enclose(dn_extent *outer, dn_extent inner) {
    outer->left = inner.left < outer->left ? inner.left : outer->left;
    outer->top = inner.top < outer->top ? inner.top : outer->top;
    outer->right = inner.right > outer->right ? inner.right : outer->right;
    outer->bottom = inner.bottom > outer->bottom ? inner.bottom : outer->bottom;
}

static inline bool dn_extents_meet(dn_extent a, dn_extent b) {
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline dn_extent dn_extent_between(dn_xy a, dn_xy b) {
    return (dn_extent){dn_least(a.x, b.x), dn_least(a.y, b.y), dn_most(a.x, b.x),
                       dn_most(a.y, b.y)};
}

static inline dn_extent dn_extent_grow(dn_extent area, dn_xy by) {
    return (dn_extent){area.left - by.x, area.top - by.y, area.right + by.x, area.bottom + by.y};
}

static inline dn_extent dn_extent_move(dn_extent area, dn_xy by) {
    return (dn_extent){area.left + by.x, area.top + by.y, area.right + by.x, area.bottom + by.y};
}

static inline dn_xy dn_extent_center(dn_extent area) {
    return (dn_xy){(area.left + area.right) / 2, (area.top + area.bottom) / 2};
}

static inline dn_xy dn_extent_half(dn_extent area) {
    return (dn_xy){(area.right - area.left) / 2, (area.bottom - area.top) / 2};
}

static inline dn_extent dn_extent_of_rect(dn_rect rect) {
    return (dn_extent){rect.x, rect.y, (double)rect.x + rect.w, (double)rect.y + rect.h};
}

static inline dn_rect dn_extent_narrow(dn_extent area) {
    return (dn_rect){(float)area.left, (float)area.top, (float)(area.right - area.left),
                     (float)(area.bottom - area.top)};
}

#endif
