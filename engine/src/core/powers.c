/* Powers and logarithms from the operations that IEEE 754 defines exactly, so that all platforms
 * agree. All go through base 2, in doubles, and round to a float once. */
#include "dunlin/math.h"

#include "core/float_bits.h"

#include <math.h>

#define LN_2 0.6931471805599453
#define LOG10_2 0.3010299956639812
#define SQRT_HALF 0.7071067811865476

enum {
    STEPS = 32, /* in a doubling */
    FRACTION_BITS = 52,
    EXPONENT_BIAS = 1023,
};

/* 2 to the power of i / STEPS. */
// clang-format off
static const double roots_of_two[STEPS] = {
    1.0,                1.0218971486541166, 1.0442737824274138, 1.0671404006768237,
    1.0905077326652577, 1.1143867425958924, 1.1387886347566916, 1.1637248587775775,
    1.189207115002721,  1.215247359980469,  1.241857812073484,  1.2690509571917332,
    1.2968395546510096, 1.3252366431597413, 1.3542555469368927, 1.383909881963832,
    1.4142135623730951, 1.4451808069770467, 1.4768261459394993, 1.5091644275934228,
    1.5422108254079407, 1.5759808451078865, 1.6104903319492543, 1.645755478153965,
    1.681792830507429,  1.718619298122478,  1.7562521603732995, 1.7947090750031072,
    1.8340080864093424, 1.8741676341103,    1.9152065613971474, 1.9571441241754002,
};
// clang-format on

/* Whole doublings go into the exponent, the table gives the nearest step, and Taylor's series for
 * e^x gives the rest, which is below 0.011. */
static inline float two_to_the(double power) {
    if (!(fabs(power) < 200)) {
        return power < 0 ? 0 : (float)power * INFINITY;
    }

    dn_whole steps = dn_nearest_whole(power * STEPS);
    double rest = (power * STEPS - steps.value) * (LN_2 / STEPS);
    double square = rest * rest;
    double series = 1 + rest + square * (1.0 / 2 + rest * (1.0 / 6) + square * (1.0 / 24));

    uint64_t doublings = (uint64_t)(steps.bits / STEPS) << FRACTION_BITS;
    uint64_t root = dn_double_bits(roots_of_two[steps.bits % STEPS]);

    return (float)(dn_double_from_bits(root + doublings) * series);
}

/* The exponent is taken out to leave m between the square roots of 1/2 and 2. Then ln m is
 * 2 (s + s^3/3 + s^5/5 + ...), where s = (m - 1) / (m + 1) is below 0.172. Seven terms give 39
 * bits, which dn_pow needs since it multiplies the error. */
static inline double log2_of(float x) {
    if (!(x > 0 && x < INFINITY)) {
        return x == 0 ? -INFINITY : (x < 0 ? NAN : x);
    }

    uint64_t bits = dn_double_bits(x);
    uint64_t raised = bits + (dn_double_bits(1) - dn_double_bits(SQRT_HALF));
    int exponent = (int)(raised >> FRACTION_BITS) - EXPONENT_BIAS;
    double m = dn_double_from_bits(bits - ((uint64_t)exponent << FRACTION_BITS));

    double s = (m - 1) / (m + 1);
    double s2 = s * s;
    double s4 = s2 * s2;
    double early = 1 + s2 * (1.0 / 3) + s4 * (1.0 / 5 + s2 * (1.0 / 7));
    double late = 1.0 / 9 + s2 * (1.0 / 11) + s4 * (1.0 / 13);

    return exponent + s * (2 / LN_2) * (early + s4 * s4 * late);
}

float dn_exp2(float x) {
    return two_to_the(x);
}

float dn_exp(float x) {
    return two_to_the(x * (1 / LN_2));
}

float dn_log2(float x) {
    return (float)log2_of(x);
}

float dn_ln(float x) {
    return (float)(log2_of(x) * LN_2);
}

float dn_log10(float x) {
    return (float)(log2_of(x) * LOG10_2);
}

float dn_cbrt(float x) {
    return copysignf(two_to_the(log2_of(fabsf(x)) * (1.0 / 3)), x);
}

/* A negative base has only whole powers, and the odd ones keep its sign. */
static float power_of_negative(float base, float exponent) {
    float rest = isinf(exponent) ? 0 : fabsf(exponent - 2 * truncf(exponent / 2));

    if (rest != 0 && rest != 1 && base != 0 && !isinf(base)) {
        return NAN;
    }

    float size = dn_pow(-base, exponent);
    return rest == 1 ? -size : size;
}

float dn_pow(float base, float exponent) {
    if (signbit(base) && !isnan(base)) {
        return power_of_negative(base, exponent);
    }

    return base == 1 || exponent == 0 ? 1 : two_to_the(exponent * log2_of(base));
}
