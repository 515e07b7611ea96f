/* Four floats worked on at once: with SSE2 where there is that, and otherwise one by one. Both give
 * the same results. A rectangle's x, y, width and height fit, and so do its four edges. */
#ifndef DUNLIN_CORE_LANES_H
#define DUNLIN_CORE_LANES_H

#include "dunlin/math.h"

#include <math.h>
#include <string.h>

/* Comparisons give a bit for each lane. */
enum {
    DN_LOW_LANES = 3,
    DN_HIGH_LANES = 12,
    DN_ALL_LANES = 15,
};

#if defined(__SSE2__) || defined(_M_X64)

#include <emmintrin.h>

typedef __m128 dn_lanes;

#define DN_LANES_OPERATION(name, sse2, plain)                        \
    static inline dn_lanes dn_lanes_##name(dn_lanes a, dn_lanes b) { \
        return sse2;                                                 \
    }

#define DN_LANES_COMPARISON(name, sse2, plain)                  \
    static inline int dn_lanes_##name(dn_lanes a, dn_lanes b) { \
        return _mm_movemask_ps(sse2);                           \
    }

static inline dn_lanes dn_lanes_of(float a, float b, float c, float d) {
    return _mm_setr_ps(a, b, c, d);
}

static inline void dn_prefetch(const void *address) {
    _mm_prefetch(address, _MM_HINT_T1);
}

#else

typedef struct dn_lanes {
    float at[4];
} dn_lanes;

#define DN_LANES_OPERATION(name, sse2, plain)                        \
    static inline dn_lanes dn_lanes_##name(dn_lanes a, dn_lanes b) { \
        dn_lanes result;                                             \
        for (int i = 0; i < 4; i++) {                                \
            result.at[i] = plain;                                    \
        }                                                            \
        return result;                                               \
    }

#define DN_LANES_COMPARISON(name, sse2, plain)                  \
    static inline int dn_lanes_##name(dn_lanes a, dn_lanes b) { \
        int bits = 0;                                           \
        for (int i = 0; i < 4; i++) {                           \
            bits |= (plain) << i;                               \
        }                                                       \
        return bits;                                            \
    }

static inline dn_lanes dn_lanes_of(float a, float b, float c, float d) {
    return (dn_lanes){{a, b, c, d}};
}

static inline void dn_prefetch(const void *address) {
    (void)address;
}

#endif

// clang-format off
DN_LANES_OPERATION(add, _mm_add_ps(a, b), a.at[i] + b.at[i])
DN_LANES_OPERATION(sub, _mm_sub_ps(a, b), a.at[i] - b.at[i])
DN_LANES_OPERATION(mul, _mm_mul_ps(a, b), a.at[i] * b.at[i])

/* Each gives b if either is a NaN. */
DN_LANES_OPERATION(min, _mm_min_ps(a, b), a.at[i] < b.at[i] ? a.at[i] : b.at[i])
DN_LANES_OPERATION(max, _mm_max_ps(a, b), a.at[i] > b.at[i] ? a.at[i] : b.at[i])

/* The size of a with the sign of b. */
DN_LANES_OPERATION(with_sign,
                   _mm_or_ps(_mm_andnot_ps(_mm_set1_ps(-0.0f), a), _mm_and_ps(_mm_set1_ps(-0.0f), b)),
                   copysignf(a.at[i], b.at[i]))

/* Two lanes of a, and then two of b. */
DN_LANES_OPERATION(lows, _mm_movelh_ps(a, b), i < 2 ? a.at[i] : b.at[i - 2])
DN_LANES_OPERATION(highs, _mm_movehl_ps(b, a), i < 2 ? a.at[i + 2] : b.at[i])

/* The lanes a0, a1, b2, b1: from a box's edges and itself, two of its corners. */
DN_LANES_OPERATION(corners, _mm_shuffle_ps(a, b, _MM_SHUFFLE(1, 2, 1, 0)), i < 2 ? a.at[i] : b.at[4 - i])

/* The lanes a2, a1, b0, b3: from a box's edges and itself, those of its mirror image. */
DN_LANES_OPERATION(mirror, _mm_shuffle_ps(a, b, _MM_SHUFFLE(3, 0, 1, 2)), i < 2 ? a.at[2 - i] : b.at[3 * (i - 2)])

/* The lanes a0, b0, a1, b1: from xs and ys, two points. */
DN_LANES_OPERATION(zip, _mm_unpacklo_ps(a, b), i % 2 ? b.at[i / 2] : a.at[i / 2])

/* The lanes a2, a3, b0, b1. */
DN_LANES_OPERATION(cross, _mm_shuffle_ps(a, b, _MM_SHUFFLE(1, 0, 3, 2)), i < 2 ? a.at[i + 2] : b.at[i - 2])

DN_LANES_COMPARISON(less, _mm_cmplt_ps(a, b), a.at[i] < b.at[i])
DN_LANES_COMPARISON(equal, _mm_cmpeq_ps(a, b), a.at[i] == b.at[i])

static inline dn_lanes dn_lanes_all(float value) {
    // clang-format on
    return dn_lanes_of(value, value, value, value);
}

/* From four floats in a row, such as a dn_rect or two dn_vec2. */
static inline dn_lanes dn_lanes_load(const void *floats) {
    dn_lanes lanes;

    memcpy(&lanes, floats, sizeof lanes);
    return lanes;
}

static inline void dn_lanes_store(void *floats, dn_lanes lanes) {
    memcpy(floats, &lanes, sizeof lanes);
}

/* x, y, x, y. */
static inline dn_lanes dn_lanes_twice(dn_vec2 v) {
    return dn_lanes_of(v.x, v.y, v.x, v.y);
}

static inline dn_lanes dn_lanes_swap(dn_lanes a) {
    return dn_lanes_cross(a, a);
}

static inline dn_lanes dn_lanes_abs(dn_lanes a) {
    return dn_lanes_with_sign(a, dn_lanes_all(0));
}

/* From x, y, width and height to left, top, right and bottom. */
static inline dn_lanes dn_lanes_edges(dn_lanes rect) {
    return dn_lanes_lows(rect, dn_lanes_add(rect, dn_lanes_swap(rect)));
}

/* From edges to width, height, width, height, none of them negative. */
static inline dn_lanes dn_lanes_extent(dn_lanes edges) {
    return dn_lanes_abs(dn_lanes_sub(edges, dn_lanes_swap(edges)));
}

/* Rounds to whole numbers. Halves go up whatever their sign, and so do those that rounding errors
 * have left just short. The large constant pushes the fraction out. */
static inline dn_lanes dn_lanes_snap(dn_lanes a) {
    dn_lanes large = dn_lanes_all(12582912.0f);
    dn_lanes raised = dn_lanes_add(a, dn_lanes_all(0.01f));

    return dn_lanes_sub(dn_lanes_add(raised, large), large);
}

static inline float dn_lanes_at(dn_lanes a, int lane) {
    float lanes[4];

    dn_lanes_store(lanes, a);
    return lanes[lane];
}

static inline float dn_snap(float value) {
    return dn_lanes_at(dn_lanes_snap(dn_lanes_all(value)), 0);
}

#endif
