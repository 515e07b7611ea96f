/* How much of a pixel a dn_smooth_box covers. The fragment shader in gl_source.c says the same in
 * GLSL.
 *
 * Coverage falls from 1 to 0 over the pixel that straddles an edge. The distance to an elliptical
 * corner is its implicit function divided by that function's gradient (Taubin, "Distance
 * Approximations for Rasterizing Implicit Curves", 1994), which is exact for a circle. */
#ifndef DUNLIN_RENDER_BACKENDS_COVERAGE_H
#define DUNLIN_RENDER_BACKENDS_COVERAGE_H

#include "render/backend.h"

#include <math.h>

/* A rounded box about the origin. */
typedef struct dn_rounded_box {
    dn_vec2 half, radii;
} dn_rounded_box;

/* A shape in its own pixels, about its centre. */
typedef struct dn_shape_form {
    dn_rounded_box outer, hole;
    dn_vec2 first, last; /* unit vectors along the sides of a part */
    float sweep;
} dn_shape_form;

static inline float dn_saturate(float value) {
    return dn_min(dn_max(value, 0), 1);
}

static inline dn_rounded_box dn_rounded_box_inset(dn_rounded_box box, dn_vec2 by) {
    return (dn_rounded_box){dn_vec2_sub(box.half, by),
                            {dn_max(box.radii.x - by.x, 0), dn_max(box.radii.y - by.y, 0)}};
}

static inline dn_vec2 dn_ellipse_point(dn_vec2 half, float angle) {
    return (dn_vec2){half.x * cosf(angle), half.y * sinf(angle)};
}

static inline dn_shape_form dn_shape_form_of(const dn_smooth_box *shape) {
    dn_vec2 along = dn_vec2_sub(shape->corners[1], shape->corners[0]);
    dn_vec2 across = dn_vec2_sub(shape->corners[3], shape->corners[0]);
    float area = fabsf(dn_cross(along, across));
    dn_vec2 half = {(area / dn_vec2_length(across) - 1) / 2,
                    (area / dn_vec2_length(along) - 1) / 2};
    dn_shape_form form = {.outer = {half, shape->radii}, .sweep = shape->sweep};

    form.hole = dn_rounded_box_inset(form.outer, shape->border);

    if (shape->sweep > 0) {
        form.first = dn_vec2_normalize(dn_ellipse_point(half, shape->start));
        form.last = dn_vec2_normalize(dn_ellipse_point(half, shape->start + shape->sweep));
    }

    return form;
}

/* A box under a pixel across is fainter to match. */
static inline float dn_box_strength(const dn_rounded_box *box) {
    return dn_saturate(2 * box->half.x) * dn_saturate(2 * box->half.y);
}

static inline float dn_box_coverage(const dn_rounded_box *box, dn_vec2 point) {
    dn_vec2 past = {fabsf(point.x) - box->half.x, fabsf(point.y) - box->half.y};
    dn_vec2 corner = dn_vec2_add(past, box->radii);
    float coverage = dn_saturate(0.5f - past.x) * dn_saturate(0.5f - past.y);

    if (dn_min(dn_min(corner.x, corner.y), dn_min(box->radii.x, box->radii.y)) > 1e-3f) {
        dn_vec2 unit = {corner.x / box->radii.x, corner.y / box->radii.y};
        dn_vec2 slope = {unit.x / box->radii.x, unit.y / box->radii.y};
        float reach = sqrtf(dn_vec2_dot(unit, unit));

        coverage = dn_saturate(0.5f - (reach - 1) * reach / sqrtf(dn_vec2_dot(slope, slope)));
    }

    return coverage * dn_box_strength(box);
}

/* The part between two sides. Over half a turn, it is what the rest leaves. */
static inline float dn_wedge_coverage(const dn_shape_form *form, dn_vec2 point) {
    float side = form->sweep > DN_PI ? -1 : 1;
    float a = dn_saturate(0.5f + side * dn_cross(form->first, point));
    float b = dn_saturate(0.5f + side * dn_cross(point, form->last));
    float both = dn_vec2_dot(form->first, form->last) > 0 ? dn_max(a + b - 1, 0) : dn_min(a, b);

    return side > 0 ? both : 1 - both;
}

/* Two parts that each cover half of a pixel would let a quarter of what is behind them through.
 * Taking `share` as the thickness of a filter instead makes neighbours add up to their opacity. */
static inline float dn_side_coverage(float share, float opacity) {
    float clearness = dn_max(1 - opacity, 0.008f);
    return opacity > 0.01f ? (1 - powf(clearness, share)) / (1 - clearness) : share;
}

#endif
