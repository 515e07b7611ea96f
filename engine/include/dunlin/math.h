/* Vectors, rectangles, colours, affine transforms, easing, and elementary functions such as the
 * sine. All give the same results on every platform.
 * Units are pixels with y down, and radians, clockwise. */
#ifndef DUNLIN_MATH_H
#define DUNLIN_MATH_H

#include "dunlin/base.h"

DN_BEGIN_API

#define DN_PI 3.14159265358979323846f

typedef struct dn_vec2 {
    float x, y;
} dn_vec2;

typedef struct dn_rect {
    float x, y, w, h;
} dn_rect;

typedef struct dn_edges {
    float left, top, right, bottom;
} dn_edges;

/* Each particle takes a random value in it. `max` counts only if it is above `min`. */
typedef struct dn_particle_range {
    float min, max;
} dn_particle_range;

/* sRGB, with straight (not premultiplied) alpha. */
typedef struct dn_color {
    uint8_t r, g, b, a;
} dn_color;

/* Takes a point p to x_axis * p.x + y_axis * p.y + origin. */
typedef struct dn_affine {
    dn_vec2 x_axis, y_axis, origin;
} dn_affine;

typedef enum dn_easing {
    DN_EASE_LINEAR = 0,
    DN_EASE_SINE_IN = 1,
    DN_EASE_SINE_OUT = 2,
    DN_EASE_SINE_IN_OUT = 3,
    DN_EASE_QUAD_IN = 4,
    DN_EASE_QUAD_OUT = 5,
    DN_EASE_QUAD_IN_OUT = 6,
    DN_EASE_CUBIC_IN = 7,
    DN_EASE_CUBIC_OUT = 8,
    DN_EASE_CUBIC_IN_OUT = 9,
    DN_EASE_QUART_IN = 10,
    DN_EASE_QUART_OUT = 11,
    DN_EASE_QUART_IN_OUT = 12,
    DN_EASE_QUINT_IN = 13,
    DN_EASE_QUINT_OUT = 14,
    DN_EASE_QUINT_IN_OUT = 15,
    DN_EASE_EXPO_IN = 16,
    DN_EASE_EXPO_OUT = 17,
    DN_EASE_EXPO_IN_OUT = 18,
    DN_EASE_CIRC_IN = 19,
    DN_EASE_CIRC_OUT = 20,
    DN_EASE_CIRC_IN_OUT = 21,
    DN_EASE_BACK_IN = 22,
    DN_EASE_BACK_OUT = 23,
    DN_EASE_BACK_IN_OUT = 24,
    DN_EASE_ELASTIC_IN = 25,
    DN_EASE_ELASTIC_OUT = 26,
    DN_EASE_ELASTIC_IN_OUT = 27,
    DN_EASE_BOUNCE_IN = 28,
    DN_EASE_BOUNCE_OUT = 29,
    DN_EASE_BOUNCE_IN_OUT = 30,
} dn_easing;

/* The easings as data files spell them ("linear", "sine_in", ...), for DN_ENUM_FIELD. */
extern const char *const dn_easing_names[];

/* Eases `t`, which is clamped to 0..1. The ends are exactly 0 and 1. */
float dn_ease(dn_easing easing, float t);

/* Use these in game logic instead of sinf, powf and the rest, whose last bits differ between C
 * libraries and would spoil a replay. They treat zeros, infinities and NaN as C's do, and never set
 * errno. For every argument, however large, a result is within 0.51 units in the last place of the
 * true value, so one that a float can hold, such as dn_pow(10, 3), is exact.
 *
 * sqrtf, fabsf, floorf, ceilf, truncf, fmodf and remainderf are the same everywhere. */
float dn_sin(float angle);
float dn_cos(float angle);
float dn_tan(float angle);
float dn_asin(float sine);
float dn_acos(float cosine);
float dn_atan(float tangent);
float dn_atan2(float y, float x);
float dn_exp(float x);
float dn_exp2(float x);
float dn_pow(float base, float exponent);
float dn_cbrt(float x);
float dn_hypot(float x, float y);

/* Logarithms. dn_ln is the natural one; dn_log writes to the log. */
float dn_ln(float x);
float dn_log2(float x);
float dn_log10(float x);

/* As roundf: halves go away from zero. Use it in play, since MinGW's is wrong just below 0.5. */
float dn_round(float x);

/* Like fminf and fmaxf, these pass over a NaN. Of 0 and -0 they give `b`, where C allows either. */
static inline float dn_fmin(float a, float b) {
    return a < b || b != b ? a : b;
}

static inline float dn_fmax(float a, float b) {
    return a > b || b != b ? a : b;
}

static inline float dn_lerp(float from, float to, float t) {
    return from + (to - from) * t;
}

static inline float dn_clamp(float value, float low, float high) {
    return value < low ? low : (value > high ? high : value);
}

/* Goes by at most `step` towards `goal`, and ends exactly on it. */
static inline float dn_approach(float value, float goal, float step) {
    return dn_clamp(goal, value - step, value + step);
}

static inline dn_vec2 dn_vec2_add(dn_vec2 a, dn_vec2 b) {
    return DN_LITERAL(dn_vec2){a.x + b.x, a.y + b.y};
}

static inline dn_vec2 dn_vec2_sub(dn_vec2 a, dn_vec2 b) {
    return DN_LITERAL(dn_vec2){a.x - b.x, a.y - b.y};
}

static inline dn_vec2 dn_vec2_scale(dn_vec2 v, float factor) {
    return DN_LITERAL(dn_vec2){v.x * factor, v.y * factor};
}

static inline dn_vec2 dn_vec2_lerp(dn_vec2 from, dn_vec2 to, float t) {
    return DN_LITERAL(dn_vec2){dn_lerp(from.x, to.x, t), dn_lerp(from.y, to.y, t)};
}

static inline float dn_vec2_dot(dn_vec2 a, dn_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

float dn_vec2_length(dn_vec2 v);
float dn_vec2_distance(dn_vec2 a, dn_vec2 b);

/* Zero stays zero. */
dn_vec2 dn_vec2_normalize(dn_vec2 v);

dn_vec2 dn_vec2_rotate(dn_vec2 v, float angle);

/* The cosine and sine of an angle, as x and y, for about the price of one. */
dn_vec2 dn_vec2_from_angle(float angle);

/* The direction of `v`, from -pi to pi. Zero points right. */
float dn_vec2_angle(dn_vec2 v);

/* The shortest turn from one angle to another, from -pi to pi. */
float dn_angle_between(float from, float to);

/* The left and top edges are inside; the right and bottom edges are not. */
static inline bool dn_rect_contains(dn_rect rect, dn_vec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.w && point.y >= rect.y &&
           point.y < rect.y + rect.h;
}

/* The area that two rectangles share. Its width or height is zero if there is none. */
dn_rect dn_rect_intersect(dn_rect a, dn_rect b);

#define DN_WHITE (DN_LITERAL(dn_color){255, 255, 255, 255})
#define DN_BLACK (DN_LITERAL(dn_color){0, 0, 0, 255})

/* An opaque colour from 0xRRGGBB. */
static inline dn_color dn_rgb(uint32_t hex) {
    return DN_LITERAL(dn_color){(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, 255};
}

/* Multiplies a colour's alpha by `opacity`, which is clamped to 0..1. */
dn_color dn_color_fade(dn_color color, float opacity);

/* `t` is clamped to 0..1. */
dn_color dn_color_lerp(dn_color from, dn_color to, float t);

#define DN_AFFINE_IDENTITY (DN_LITERAL(dn_affine){{1, 0}, {0, 1}, {0, 0}})

/* Scales, then rotates, then moves. */
dn_affine dn_affine_from(dn_vec2 position, float rotation, dn_vec2 scale);

/* The transform that applies `inner`, then `outer`. */
dn_affine dn_affine_multiply(dn_affine outer, dn_affine inner);

/* Returns false, leaving `inverse` alone, if the transform flattens the plane. */
bool dn_affine_invert(dn_affine transform, dn_affine *inverse);

static inline dn_vec2 dn_affine_apply(dn_affine transform, dn_vec2 point) {
    return DN_LITERAL(dn_vec2){
        transform.x_axis.x * point.x + transform.y_axis.x * point.y + transform.origin.x,
        transform.x_axis.y * point.x + transform.y_axis.y * point.y + transform.origin.y,
    };
}

DN_END_API

#endif
