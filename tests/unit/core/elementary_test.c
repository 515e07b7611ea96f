/* dn_sin and the rest, against the C library's doubles, whose error is 2^29 times smaller. */
#include "support/test.h"

#include "core/float_bits.h"
#include "core/hash.h"
#include "dunlin/random.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const double most_ulps = 0.51;

enum {
    SAMPLES = 40000
};

typedef struct unary {
    const char *name;
    float (*ours)(float);
    double (*exact)(double);
    float low, high; /* where it is mostly used */
} unary;

typedef struct binary {
    const char *name;
    float (*ours)(float, float);
    double (*exact)(double, double);
} binary;

/* MinGW reduces an angle with only 66 bits of pi, so its sine is no reference for large ones. */
#ifdef _WIN32
static const float widest_angle = 100;
#else
static const float widest_angle = FLT_MAX;
#endif

static bool has_reference(const unary *function, float x) {
    bool is_periodic = function->exact == sin || function->exact == cos || function->exact == tan;
    return !(is_periodic && isfinite(x) && fabsf(x) > widest_angle);
}

static const unary unaries[] = {
    {"sin", dn_sin, sin, -7, 7},      {"cos", dn_cos, cos, -7, 7},
    {"tan", dn_tan, tan, -7, 7},      {"asin", dn_asin, asin, -1, 1},
    {"acos", dn_acos, acos, -1, 1},   {"atan", dn_atan, atan, -4, 4},
    {"exp", dn_exp, exp, -105, 90},   {"exp2", dn_exp2, exp2, -152, 130},
    {"ln", dn_ln, log, 0, 4},         {"log2", dn_log2, log2, 0, 4},
    {"log10", dn_log10, log10, 0, 4}, {"cbrt", dn_cbrt, cbrt, -9, 9},
};

static const binary binaries[] = {
    {"atan2", dn_atan2, atan2},
    {"pow", dn_pow, pow},
    {"hypot", dn_hypot, hypot},
};

/* Each is tried with both signs. */
static const float edges[] = {
    0,       FLT_TRUE_MIN, FLT_MIN, 0.5f,    1 - 0x1p-24f, 1,   1 + 0x1p-23f,
    2,       2.5f,         3,       128,     149,          150, 0x1p19f - 0x1p-5f,
    0x1p19f, 0x1p24f - 1,  0x1p24f, FLT_MAX, INFINITY,     NAN,
};

static float edge(size_t index) {
    return index % 2 ? -edges[index / 2] : edges[index / 2];
}

/* Every bit pattern is as likely, so huge and tiny numbers are common. */
static float any_float(dn_random *random) {
    uint32_t bits = (uint32_t)dn_random_bits(random);
    float value = 0;

    memcpy(&value, &bits, sizeof value);
    return isnan(value) ? NAN : value;
}

/* In units in the last place. A wrong NaN, infinity or sign of zero is infinitely wrong. */
static double error_of(float found, double exact) {
    if (isnan(found) || isnan(exact)) {
        return isnan(found) && isnan(exact) ? 0 : INFINITY;
    }

    if (!signbit(found) != !signbit(exact)) {
        return INFINITY;
    }

    int exponent = 0;
    frexp(fmax(fabs(exact), FLT_MIN), &exponent);
    return found == (float)exact ? 0 : fabs(found - exact) / ldexp(1, exponent - FLT_MANT_DIG);
}

static void check_unary(const unary *function, float x) {
    float found = function->ours(x);

    if (has_reference(function, x) && !(error_of(found, function->exact(x)) <= most_ulps)) {
        fail_msg("dn_%s(%a) is %a, not %a", function->name, x, found, function->exact(x));
    }
}

static void check_binary(const binary *function, float x, float y) {
    float found = function->ours(x, y);

    if (!(error_of(found, function->exact(x, y)) <= most_ulps)) {
        fail_msg("dn_%s(%a, %a) is %a, not %a", function->name, x, y, found, function->exact(x, y));
    }
}

/* The pinned hash is of the same samples as the bounds are, so it pins results that are right. */
static void for_each_sample(void (*one)(const unary *, float),
                            void (*two)(const binary *, float, float)) {
    dn_random random = {1};

    for (int i = 0; i < SAMPLES; i++) {
        for (const unary *each = unaries; each < unaries + DN_COUNT_OF(unaries); each++) {
            one(each, any_float(&random));
            one(each, dn_random_float(&random, each->low, each->high));
        }

        float far[2];
        float near[2];
        for (int k = 0; k < 2; k++) {
            far[k] = any_float(&random);
            near[k] = dn_random_float(&random, -30, 30);
        }

        for (const binary *each = binaries; each < binaries + DN_COUNT_OF(binaries); each++) {
            two(each, far[0], far[1]);
            two(each, far[0], near[1] / 20);
            two(each, near[0], near[1]);
            two(each, near[0], floorf(near[1]));
        }
    }
}

TEST(results_are_within_the_stated_bound) {
    for_each_sample(check_unary, check_binary);
}

TEST(zeros_infinities_and_nans_are_treated_as_in_c) {
    for (size_t i = 0; i < 2 * DN_COUNT_OF(edges); i++) {
        for (size_t f = 0; f < DN_COUNT_OF(unaries); f++) {
            check_unary(&unaries[f], edge(i));
        }

        for (size_t k = 0; k < 2 * DN_COUNT_OF(edges); k++) {
            for (size_t f = 0; f < DN_COUNT_OF(binaries); f++) {
                check_binary(&binaries[f], edge(i), edge(k));
            }
        }
    }
}

TEST(the_bound_holds_where_a_sine_or_cosine_nearly_vanishes) {
    for (int quarters = 1; quarters < 400000; quarters += 1 + quarters / 1000) {
        for (size_t f = 0; f < 3; f++) {
            check_unary(&unaries[f], (float)(quarters * (M_PI / 2)));
        }
    }
}

/* A base near 1 with a huge exponent magnifies the logarithm's error most. */
TEST(the_bound_holds_for_powers_at_the_ends_of_the_range) {
    dn_random random = {2};

    for (int i = 0; i < SAMPLES; i++) {
        float base = 1 + ldexpf(dn_random_float(&random, -0.5f, 0.5f), -(i % 20));
        check_binary(&binaries[1], base, (float)((i % 3 ? 127.5 : -125.5) / log2(base)));
    }
}

TEST(results_that_a_float_can_hold_are_exact) {
    float power = 1;

    for (int i = 0; i <= 10; i++, power *= 10) {
        assert_true(dn_pow(10, (float)i) == power && dn_log10(power) == (float)i);
    }

    for (int i = -149; i <= 127; i++) {
        assert_true(dn_exp2((float)i) == ldexpf(1, i) && dn_log2(ldexpf(1, i)) == (float)i);
    }

    assert_true(dn_pow(-3, 5) == -243 && dn_pow(81, 0.25f) == 3 && dn_cbrt(-343) == -7);
    assert_true(dn_hypot(0x3p100f, -0x4p100f) == 0x5p100f);
    assert_true(dn_cos(0) == 1 && dn_sin(DN_PI / 2) == 1 && dn_atan2(0, -1) == DN_PI);
}

TEST(a_vector_from_an_angle_is_its_very_cosine_and_sine) {
    dn_random random = {3};

    for (int i = 0; i < 1000; i++) {
        float angle = ldexpf(dn_random_float(&random, -1, 1), i % 40);
        dn_vec2 way = dn_vec2_from_angle(angle);

        assert_true(way.x == dn_cos(angle) && way.y == dn_sin(angle));
    }
}

TEST(rounding_takes_halves_away_from_zero_and_nothing_less) {
    assert_true(dn_round(0.5f) == 1 && dn_round(2.5f) == 3 && dn_round(-1.5f) == -2);
    assert_true(dn_round(0.5f - 0x1p-25f) == 0 && signbit(dn_round(-0.25f)));
    assert_true(dn_round(0x1p23f + 1) == 0x1p23f + 1 && dn_round(-INFINITY) == -INFINITY);
    assert_true(dn_round_double(0.5 - 0x1p-54) == 0 && dn_round_double(0.5) == 1);
    assert_true(dn_round_double(0x1p52 - 0.5) == 0x1p52 && dn_round_double(0x1p52 + 1) > 0x1p52);
}

TEST(the_lesser_and_greater_pass_over_a_nan_and_settle_ties) {
    assert_true(dn_fmin(2, -3) == -3 && dn_fmin(NAN, 1) == 1 && dn_fmin(1, NAN) == 1);
    assert_true(dn_fmax(2, -3) == 2 && dn_fmax(NAN, 1) == 1 && dn_fmax(1, NAN) == 1);
    assert_true(signbit(dn_fmin(0, -0.0f)) && signbit(dn_fmax(0, -0.0f)));
    assert_false(signbit(dn_fmin(-0.0f, 0)) || signbit(dn_fmax(-0.0f, 0)));
}

static uint64_t results;

static void fold(float result) {
    results = dn_hash_number(results, dn_one_nan_float(dn_float_bits(result)));
}

static void fold_unary(const unary *function, float x) {
    fold(function->ours(x));
}

static void fold_binary(const binary *function, float x, float y) {
    fold(function->ours(x, y));
}

/* If a change moves this hash, it also breaks replays, and needs a new version of Dunlin. */
TEST(every_platform_and_compiler_gives_the_same_bits) {
    results = DN_HASH_START;
    for_each_sample(fold_unary, fold_binary);

    for (int easing = 0; dn_easing_names[easing]; easing++) {
        for (int i = 0; i <= 1000; i++) {
            fold(dn_ease((dn_easing)easing, (float)i / 1000));
        }
    }

    assert_int_equal(results, 0xeeb772204c0d9cdd);
}
