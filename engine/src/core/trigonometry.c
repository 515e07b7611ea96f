/* Trigonometry from the operations that IEEE 754 defines exactly, so that all platforms agree.
 *
 * Each function splits its argument into a table's entry and a small rest, for which a few terms of
 * Taylor's series are enough. It works in doubles to about 32 bits, and rounds to a float once. */
#include "dunlin/math.h"

#include "core/float_bits.h"

#include <math.h>

#define PI 3.141592653589793

enum {
    STEP_BITS = 6,
    STEPS = 1 << STEP_BITS, /* in a turn */
};

/* sin(2 pi i / STEPS). The first is negative so that adding it keeps the sign of either zero. */
// clang-format off
static const double sines[STEPS] = {
    -0.0,                 0.0980171403295606,   0.19509032201612828,  0.2902846772544624,
    0.3826834323650898,   0.47139673682599764,  0.5555702330196022,   0.6343932841636455,
    0.7071067811865476,   0.773010453362737,    0.8314696123025452,   0.881921264348355,
    0.9238795325112867,   0.9569403357322088,   0.9807852804032304,   0.9951847266721969,
    1.0,                  0.9951847266721969,   0.9807852804032304,   0.9569403357322088,
    0.9238795325112867,   0.881921264348355,    0.8314696123025452,   0.773010453362737,
    0.7071067811865476,   0.6343932841636455,   0.5555702330196022,   0.47139673682599764,
    0.3826834323650898,   0.2902846772544624,   0.19509032201612828,  0.0980171403295606,
    0.0,                  -0.0980171403295606,  -0.19509032201612828, -0.2902846772544624,
    -0.3826834323650898,  -0.47139673682599764, -0.5555702330196022,  -0.6343932841636455,
    -0.7071067811865476,  -0.773010453362737,   -0.8314696123025452,  -0.881921264348355,
    -0.9238795325112867,  -0.9569403357322088,  -0.9807852804032304,  -0.9951847266721969,
    -1.0,                 -0.9951847266721969,  -0.9807852804032304,  -0.9569403357322088,
    -0.9238795325112867,  -0.881921264348355,   -0.8314696123025452,  -0.773010453362737,
    -0.7071067811865476,  -0.6343932841636455,  -0.5555702330196022,  -0.47139673682599764,
    -0.3826834323650898,  -0.2902846772544624,  -0.19509032201612828, -0.0980171403295606,
};
// clang-format on

/* An angle of so many steps, and at most half a step more or less, in radians. */
typedef struct split_angle {
    uint32_t steps;
    double rest;
} split_angle;

/* The 32 bits of 1 / (2 pi) that come `place` bits after the point, for a place from -32 on. */
static uint64_t turns_a_radian(int place) {
    static const uint32_t words[] = {
        0, 0x28be60db, 0x9391054a, 0x7f09d5f4, 0x7d4d3770, 0x36d8a566, 0x4f10e410, 0x7f9458ea,
    };
    int word = (place + 32) / 32;
    uint64_t pair = (uint64_t)words[word] << 32 | words[word + 1];

    return (pair << (place + 32) % 32) >> 32;
}

/* Payne and Hanek's reduction. A float is a whole number times a power of two, so the early bits of
 * 1 / (2 pi) give only whole turns, and the next 96 give the fraction of a turn to 64 bits. */
static split_angle split_huge(float angle) {
    if (!isfinite(angle)) {
        return (split_angle){0, NAN};
    }

    uint32_t bits = dn_float_bits(angle);
    uint64_t whole = (bits & 0x7fffff) | 0x800000;
    int power = (int)(bits >> 23 & 0xff) - 150;

    uint64_t turn = (whole * turns_a_radian(power) << 32) + whole * turns_a_radian(power + 32) +
                    (whole * turns_a_radian(power + 64) >> 32);
    turn = angle < 0 ? 0 - turn : turn;

    uint64_t step = UINT64_C(1) << (64 - STEP_BITS);
    uint64_t raised = turn + step / 2;
    int64_t rest = (int64_t)(raised % step) - (int64_t)(step / 2);

    return (split_angle){(uint32_t)(raised / step), (double)rest * (2 * PI / 0x1p64)};
}

/* Cody and Waite's reduction. A step is given in two parts, the first so short that its multiples
 * are exact. */
static inline split_angle split(float angle) {
    if (!(fabsf(angle) < 0x1p19f)) {
        return split_huge(angle);
    }

    dn_whole steps = dn_nearest_whole(angle * (STEPS / (2 * PI)));
    double rest = angle - steps.value * 0x1.921fb54p-4 - steps.value * 0x1.10b4611a62633p-34;

    return (split_angle){steps.bits, rest};
}

/* sin(a + b) = sin a cos b + cos a sin b. */
static inline double sine_of(split_angle angle) {
    double square = angle.rest * angle.rest;
    double rest_sine = angle.rest * (1 + square * (-1.0 / 6 + square * (1.0 / 120)));
    double rest_cosine = 1 + square * (-1.0 / 2 + square * (1.0 / 24));

    return sines[angle.steps % STEPS] * rest_cosine +
           sines[(angle.steps + STEPS / 4) % STEPS] * rest_sine;
}

static inline double cosine_of(split_angle angle) {
    return sine_of((split_angle){angle.steps + STEPS / 4, angle.rest});
}

float dn_sin(float angle) {
    return (float)sine_of(split(angle));
}

float dn_cos(float angle) {
    return (float)cosine_of(split(angle));
}

float dn_tan(float angle) {
    split_angle parts = split(angle);
    return (float)(sine_of(parts) / cosine_of(parts));
}

dn_vec2 dn_vec2_from_angle(float angle) {
    split_angle parts = split(angle);
    return (dn_vec2){(float)cosine_of(parts), (float)sine_of(parts)};
}

/* For a slope from 0 to 1: atan t = atan c + atan((t - c) / (1 + t c)), with c the nearest eighth.
 */
static inline double angle_of_slope(double slope) {
    static const double of_eighths[] = {
        0.0,
        0.12435499454676144,
        0.24497866312686414,
        0.35877067027057225,
        0.4636476090008061,
        0.5585993153435624,
        0.6435011087932844,
        0.7188299996216245,
        0.7853981633974483,
    };
    dn_whole eighths = dn_nearest_whole(slope * 8);
    double nearest = eighths.value / 8;
    double rest = (slope - nearest) / (1 + slope * nearest);
    double square = rest * rest;

    return of_eighths[eighths.bits] +
           rest * (1 + square * (-1.0 / 3 + square * (1.0 / 5 + square * (-1.0 / 7))));
}

/* Mirrors the point into the first eighth of a turn, and its angle back. */
static inline float angle_of(double y, double x) {
    static const double starts[] = {0, PI / 2, PI, PI / 2};
    static const double directions[] = {1, -1, -1, 1};

    double across = fabs(x);
    double down = fabs(y);
    double slope = (across < down ? across : down) / (across > down ? across : down);

    if (isunordered(x, y)) {
        return NAN;
    }

    if (isnan(slope)) { /* both are zero, or both infinite */
        slope = across == 0 ? 0 : 1;
    }

    int octant = (down > across) + 2 * (signbit(x) != 0);
    return (float)copysign(starts[octant] + directions[octant] * angle_of_slope(slope), y);
}

float dn_atan2(float y, float x) {
    return angle_of(y, x);
}

float dn_atan(float tangent) {
    return angle_of(tangent, 1);
}

/* Of a right triangle whose hypotenuse is 1. */
static double other_side(double side) {
    return fabs(side) <= 1 ? sqrt(1 - side * side) : NAN;
}

float dn_asin(float sine) {
    return angle_of(sine, other_side(sine));
}

float dn_acos(float cosine) {
    return angle_of(other_side(cosine), cosine);
}

float dn_hypot(float x, float y) {
    return isinf(x) || isinf(y) ? INFINITY : (float)sqrt((double)x * x + (double)y * y);
}
