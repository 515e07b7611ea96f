/* Several numbers worked on at once, through the vector extension of GCC and Clang. The arithmetic
 * operators apply lane by lane, and a comparison gives a mask: all ones in each lane where it
 * holds.
 *
 * There are four lanes, for which the compiler uses SSE2, NEON or plain instructions. A file that
 * is compiled for AVX2 gets eight by defining DN_WIDE_LANES first. All give the same results. */
#ifndef DUNLIN_CORE_LANES_H
#define DUNLIN_CORE_LANES_H

#include "dunlin/math.h"

#include <string.h>

#ifdef DN_WIDE_LANES
#define DN_LANES 8
#define DN_EACH_LANE(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#define DN_SSE(name) _mm256_##name
#include <immintrin.h>
#else
#define DN_LANES 4
#define DN_EACH_LANE(f) f(0), f(1), f(2), f(3)
#ifdef __SSE2__
#define DN_SSE(name) _mm_##name
#include <emmintrin.h>
#endif
#endif

/* For the parts of an inner loop, whose values must stay in registers. */
#define DN_ALWAYS_INLINE static inline __attribute__((always_inline))

enum {
    DN_ALL_LANES = (1 << DN_LANES) - 1, /* from dn_lanes_bits */
};

typedef float dn_lanes __attribute__((vector_size(DN_LANES * sizeof(float))));
typedef int32_t dn_int_lanes __attribute__((vector_size(DN_LANES * sizeof(int32_t))));

/* A dn_vec2 in each lane. */
typedef struct dn_vec2_lanes {
    dn_lanes x, y;
} dn_vec2_lanes;

/* A dn_rect in each lane, or any other four words. */
typedef struct dn_rect_lanes {
    dn_lanes x, y, w, h;
} dn_rect_lanes;

/* Picks lanes by number: those of a, and then those of b. */
#ifdef __clang__
#define DN_LANES_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define DN_LANES_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (dn_int_lanes){__VA_ARGS__})
#endif

/* The same within each four lanes, from numbers that are given as if there were no more. */
#ifdef DN_WIDE_LANES
#define DN_PICK_(i, four) ((i) % 4 + (i) / 4 * 8 + 4 * (four))
#define DN_LANES_PICK(a, b, i, j, k, l)                                                    \
    DN_LANES_SHUFFLE(a, b, DN_PICK_(i, 0), DN_PICK_(j, 0), DN_PICK_(k, 0), DN_PICK_(l, 0), \
                     DN_PICK_(i, 1), DN_PICK_(j, 1), DN_PICK_(k, 1), DN_PICK_(l, 1))
#else
#define DN_LANES_PICK DN_LANES_SHUFFLE
#endif

DN_ALWAYS_INLINE dn_lanes dn_lanes_all(float value) {
    return value - (dn_lanes){0};
}

DN_ALWAYS_INLINE dn_int_lanes dn_int_lanes_all(int32_t value) {
    return value - (dn_int_lanes){0};
}

DN_ALWAYS_INLINE dn_vec2_lanes dn_vec2_lanes_all(dn_vec2 v) {
    return (dn_vec2_lanes){dn_lanes_all(v.x), dn_lanes_all(v.y)};
}

DN_ALWAYS_INLINE dn_rect_lanes dn_rect_lanes_all(dn_rect rect) {
    return (dn_rect_lanes){dn_lanes_all(rect.x), dn_lanes_all(rect.y), dn_lanes_all(rect.w),
                           dn_lanes_all(rect.h)};
}

/* From words in a row, which need no alignment. */
DN_ALWAYS_INLINE dn_lanes dn_lanes_load(const void *words) {
    dn_lanes lanes;

    memcpy(&lanes, words, sizeof lanes);
    return lanes;
}

DN_ALWAYS_INLINE void dn_lanes_store(void *words, dn_lanes lanes) {
    memcpy(words, &lanes, sizeof lanes);
}

/* `a` where the mask is set, and otherwise `b`. */
DN_ALWAYS_INLINE dn_lanes dn_lanes_select(dn_int_lanes mask, dn_lanes a, dn_lanes b) {
#ifdef DN_WIDE_LANES
    return _mm256_blendv_ps(b, a, (dn_lanes)mask);
#else
    return (dn_lanes)(((dn_int_lanes)a & mask) | ((dn_int_lanes)b & ~mask));
#endif
}

/* `a` where the mask is set, and otherwise zero. */
DN_ALWAYS_INLINE dn_lanes dn_lanes_where(dn_int_lanes mask, dn_lanes a) {
    return (dn_lanes)((dn_int_lanes)a & mask);
}

/* Exchanges the lanes of the mask. */
DN_ALWAYS_INLINE void dn_lanes_swap(dn_int_lanes mask, dn_lanes *a, dn_lanes *b) {
    dn_int_lanes change = ((dn_int_lanes)*a ^ (dn_int_lanes)*b) & mask;

    *a = (dn_lanes)((dn_int_lanes)*a ^ change);
    *b = (dn_lanes)((dn_int_lanes)*b ^ change);
}

/* The extension has no words for these three, and SSE2 has one instruction for each. The least and
 * the greatest give b if either is a NaN, and dn_lanes_bits gives a bit for each lane of a mask. */
#ifdef DN_SSE

DN_ALWAYS_INLINE dn_lanes dn_lanes_min(dn_lanes a, dn_lanes b) {
    return DN_SSE(min_ps)(a, b);
}

DN_ALWAYS_INLINE dn_lanes dn_lanes_max(dn_lanes a, dn_lanes b) {
    return DN_SSE(max_ps)(a, b);
}

DN_ALWAYS_INLINE int dn_lanes_bits(dn_int_lanes mask) {
    return DN_SSE(movemask_ps)((dn_lanes)mask);
}

#else

DN_ALWAYS_INLINE dn_lanes dn_lanes_min(dn_lanes a, dn_lanes b) {
    return dn_lanes_select(a < b, a, b);
}

DN_ALWAYS_INLINE dn_lanes dn_lanes_max(dn_lanes a, dn_lanes b) {
    return dn_lanes_select(a > b, a, b);
}

DN_ALWAYS_INLINE int dn_lanes_bits(dn_int_lanes mask) {
    dn_int_lanes bits = mask & (dn_int_lanes){1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
}

#endif

DN_ALWAYS_INLINE dn_lanes dn_lanes_abs(dn_lanes a) {
    return (dn_lanes)((dn_int_lanes)a & INT32_MAX);
}

/* `a`, negated where the highest bit of `sign` is set. */
DN_ALWAYS_INLINE dn_lanes dn_lanes_negate(dn_int_lanes sign, dn_lanes a) {
    return (dn_lanes)((dn_int_lanes)a ^ (sign & INT32_MIN));
}

/* Adding this pushes the fraction out of a number that is under a third of it. */
#define DN_ROUNDER 12582912.0f

/* To the nearest whole number. */
DN_ALWAYS_INLINE dn_lanes dn_lanes_round(dn_lanes a) {
    return a + DN_ROUNDER - DN_ROUNDER;
}

/* The same, but halves go up whatever their sign, and so do those that rounding errors have left
 * just short. */
DN_ALWAYS_INLINE dn_lanes dn_lanes_snap(dn_lanes a) {
    return dn_lanes_round(a + 0.01f);
}

DN_ALWAYS_INLINE float dn_snap(float value) {
    return dn_lanes_snap(dn_lanes_all(value))[0];
}

/* Makes rows of columns, within each four lanes: from four rectangles to their xs, ys, widths and
 * heights, or back. */
DN_ALWAYS_INLINE dn_rect_lanes dn_lanes_transpose(dn_lanes a, dn_lanes b, dn_lanes c, dn_lanes d) {
    dn_lanes ab_low = DN_LANES_PICK(a, b, 0, 4, 1, 5);
    dn_lanes cd_low = DN_LANES_PICK(c, d, 0, 4, 1, 5);
    dn_lanes ab_high = DN_LANES_PICK(a, b, 2, 6, 3, 7);
    dn_lanes cd_high = DN_LANES_PICK(c, d, 2, 6, 3, 7);

    return (dn_rect_lanes){
        DN_LANES_PICK(ab_low, cd_low, 0, 1, 4, 5), DN_LANES_PICK(ab_low, cd_low, 2, 3, 6, 7),
        DN_LANES_PICK(ab_high, cd_high, 0, 1, 4, 5), DN_LANES_PICK(ab_high, cd_high, 2, 3, 6, 7)};
}

/* Four words from `low` for the first four lanes, and from `high` for the rest, if there are more.
 */
DN_ALWAYS_INLINE dn_lanes dn_lanes_load_fours(const void *low, const void *high) {
#ifdef DN_WIDE_LANES
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(low)), _mm_loadu_ps(high), 1);
#else
    (void)high;
    return dn_lanes_load(low);
#endif
}

DN_ALWAYS_INLINE void dn_lanes_store_fours(void *low, void *high, dn_lanes lanes) {
#ifdef DN_WIDE_LANES
    _mm_storeu_ps(low, _mm256_castps256_ps128(lanes));
    _mm_storeu_ps(high, _mm256_extractf128_ps(lanes, 1));
#else
    (void)high;
    dn_lanes_store(low, lanes);
#endif
}

/* Gives each lane the four words at `offset` in a row of its own. */
DN_ALWAYS_INLINE dn_rect_lanes dn_lanes_gather(const void *const rows[DN_LANES], size_t offset) {
#define DN_ROWS_(i)                                     \
    dn_lanes_load_fours((const char *)rows[i] + offset, \
                        (const char *)rows[DN_LANES - 4 + (i)] + offset)
    return dn_lanes_transpose(DN_ROWS_(0), DN_ROWS_(1), DN_ROWS_(2), DN_ROWS_(3));
#undef DN_ROWS_
}

/* The same for rows that are `stride` apart. */
DN_ALWAYS_INLINE dn_rect_lanes dn_lanes_gather_array(const void *first, size_t stride,
                                                     size_t offset) {
#define DN_ROW_(i) ((const char *)first + (i)*stride)
    return dn_lanes_gather((const void *[]){DN_EACH_LANE(DN_ROW_)}, offset);
#undef DN_ROW_
}

/* The same for an array of structs, from one of their members on. */
#define DN_LANES_GATHER(rows, type, member) \
    dn_lanes_gather_array(rows, sizeof(type), offsetof(type, member))

/* The reverse, for the first lane alone or for `all`. */
DN_ALWAYS_INLINE void dn_lanes_scatter(void *rows, size_t stride, size_t offset, bool all,
                                       dn_rect_lanes words) {
    dn_rect_lanes turned = dn_lanes_transpose(words.x, words.y, words.w, words.h);
    char *low = (char *)rows + offset;
    char *high = low + (DN_LANES - 4) * stride;

    if (!all) {
        memcpy(low, &turned.x, 4 * sizeof(float));
        return;
    }

    dn_lanes_store_fours(low, high, turned.x);
    dn_lanes_store_fours(low + stride, high + stride, turned.y);
    dn_lanes_store_fours(low + 2 * stride, high + 2 * stride, turned.w);
    dn_lanes_store_fours(low + 3 * stride, high + 3 * stride, turned.h);
}

/* The cosine and sine of each angle, good to about a millionth. Whole half turns are taken off in
 * two steps (Cody and Waite, "Software Manual for the Elementary Functions", 1980), and Taylor's
 * series do the rest. That is too coarse for an angle of thousands of turns. */
DN_ALWAYS_INLINE dn_vec2_lanes dn_lanes_from_angle(dn_lanes angle) {
    const float pi_high = 3.140625f;
    const float pi_low = 9.67653589793e-4f;

    dn_lanes raised = angle * (1 / DN_PI) + DN_ROUNDER;
    dn_lanes halves = raised - DN_ROUNDER;
    dn_int_lanes odd = ((dn_int_lanes)raised & 1) != 0;
    dn_lanes x = angle - halves * pi_high - halves * pi_low;
    dn_lanes x2 = x * x;
    dn_lanes x4 = x2 * x2;

    dn_lanes cosine = (1 - x2 * (1.0f / 2)) + x4 * ((1.0f / 24 - x2 * (1.0f / 720)) +
                                                    x4 * (1.0f / 40320 - x2 * (1.0f / 3628800)));
    dn_lanes sine = (1 - x2 * (1.0f / 6)) + x4 * ((1.0f / 120 - x2 * (1.0f / 5040)) +
                                                  x4 * (1.0f / 362880 - x2 * (1.0f / 39916800.0f)));
    dn_vec2_lanes turn = {dn_lanes_negate(odd, cosine), dn_lanes_negate(odd, sine * x)};

    /* Only those lanes, so that no result depends on its neighbours. */
    for (int large = dn_lanes_bits(dn_lanes_abs(angle) > 1e4f); large != 0; large &= large - 1) {
        int i = __builtin_ctz((unsigned)large);
        dn_vec2 exact = dn_vec2_from_angle(angle[i]);

        turn.x[i] = exact.x;
        turn.y[i] = exact.y;
    }

    return turn;
}

#endif
