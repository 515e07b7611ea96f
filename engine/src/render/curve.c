/* Each piece of any kind of curve is first written as a cubic Bezier curve. That is cut into equal
 * steps, as many as Wang's formula asks for (Goldman, "Pyramid Algorithms", 2003, section 5.6). */
#include "render/curve.h"

#include "core/array.h"
#include "core/min_max.h"
#include "dunlin/log.h"

#include <math.h>

enum {
    STEP_LIMIT = 256
};

typedef struct basis {
    int stride;          /* points from one piece to the next */
    float weights[4][4]; /* in sixths: of a piece's points, for each of the Bezier curve's */
} basis;

static const basis bases[] = {
    [DN_CURVE_CATMULL_ROM] = {1, {{0, 6, 0, 0}, {-1, 6, 1, 0}, {0, 1, 6, -1}, {0, 0, 6, 0}}},
    [DN_CURVE_B_SPLINE] = {1, {{1, 4, 1, 0}, {0, 4, 2, 0}, {0, 2, 4, 0}, {0, 1, 4, 1}}},
    [DN_CURVE_QUADRATIC] = {2, {{6, 0, 0, 0}, {2, 4, 0, 0}, {0, 4, 2, 0}, {0, 0, 6, 0}}},
    [DN_CURVE_CUBIC] = {3, {{6, 0, 0, 0}, {0, 6, 0, 0}, {0, 0, 6, 0}, {0, 0, 0, 6}}},
};

bool dn_curve_check(const dn_curve_desc *curve) {
    if ((unsigned)curve->kind >= DN_COUNT_OF(bases)) {
        return dn_fail("%d is not a dn_curve", (int)curve->kind);
    }

    int stride = bases[curve->kind].stride;
    if (curve->count > 0 && (curve->count - 1) % stride != 0) {
        return dn_fail("this kind takes a start and %d more points for each piece, not %d in all",
                       stride, curve->count);
    }

    return true;
}

/* Past an open end, a spline goes on as its own reflection, so that it reaches that end. */
static dn_vec2 point_of(const dn_curve_desc *curve, int index) {
    int last = curve->count - 1;
    int end = dn_clamp_int(index, 0, last);

    if (curve->closed || index == end) {
        return curve->points[(index + curve->count) % curve->count];
    }

    return dn_vec2_sub(dn_vec2_scale(curve->points[end], 2), curve->points[2 * end - index]);
}

static void find_piece(const dn_curve_desc *curve, int first, dn_vec2 bezier[4]) {
    for (int i = 0; i < 4; i++) {
        bezier[i] = (dn_vec2){0, 0};

        for (int k = 0; k < 4; k++) {
            float weight = bases[curve->kind].weights[i][k] / 6;
            bezier[i] = dn_vec2_add(bezier[i], dn_vec2_scale(point_of(curve, first + k), weight));
        }
    }
}

static float bend_of(const dn_vec2 three[3]) {
    return dn_vec2_distance(dn_vec2_add(three[0], three[2]), dn_vec2_scale(three[1], 2));
}

/* By de Casteljau's algorithm. */
static dn_vec2 point_along(const dn_vec2 bezier[4], float t) {
    dn_vec2 middle = dn_vec2_lerp(bezier[1], bezier[2], t);

    return dn_vec2_lerp(dn_vec2_lerp(dn_vec2_lerp(bezier[0], bezier[1], t), middle, t),
                        dn_vec2_lerp(middle, dn_vec2_lerp(bezier[2], bezier[3], t), t), t);
}

static void add_piece(const dn_vec2 bezier[4], float tolerance, dn_vec2 **line) {
    float bend = dn_max(bend_of(bezier), bend_of(bezier + 1));
    int steps = (int)dn_fmin(dn_fmax(ceilf(sqrtf(0.75f * bend / tolerance)), 1), STEP_LIMIT);

    if (arrlen(*line) == 0) {
        arrput(*line, bezier[0]);
    }

    for (int i = 1; i < steps; i++) {
        arrput(*line, point_along(bezier, (float)i / (float)steps));
    }

    arrput(*line, bezier[3]);
}

void dn_curve_flatten(const dn_curve_desc *curve, float tolerance, dn_vec2 **line) {
    int stride = bases[curve->kind].stride;
    bool is_spline = stride == 1;
    int end = is_spline && curve->closed ? curve->count : curve->count - 1;

    arrclear(*line);
    if (curve->count == 1) {
        arrput(*line, curve->points[0]);
        return;
    }

    for (int i = 0; i < end; i += stride) {
        dn_vec2 bezier[4];

        find_piece(curve, is_spline ? i - 1 : i, bezier);
        add_piece(bezier, tolerance, line);
    }
}
