/* The bits of IEEE 754 numbers, and rounding that is the same on every platform. */
#ifndef DUNLIN_CORE_FLOAT_BITS_H
#define DUNLIN_CORE_FLOAT_BITS_H

#include <math.h>
#include <stdint.h>
#include <string.h>

static inline uint32_t dn_float_bits(float value) {
    uint32_t bits = 0;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline uint64_t dn_double_bits(double value) {
    uint64_t bits = 0;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double dn_double_from_bits(uint64_t bits) {
    double value = 0;

    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Processors give a NaN different signs and payloads, so each becomes one pattern here. */
static inline uint64_t dn_one_nan_double(uint64_t bits) {
    return bits << 1 > UINT64_C(0x7ff) << 53 ? UINT64_C(0x7ff8) << 48 : bits;
}

static inline uint32_t dn_one_nan_float(uint32_t bits) {
    return bits << 1 > UINT32_C(0xff) << 24 ? UINT32_C(0x7fc) << 20 : bits;
}

/* The same for two floats side by side. Adding a full significand carries into the sign's place
 * only from a NaN, so the usual case takes one test. */
static inline uint64_t dn_one_nan_floats(uint64_t pair) {
    const uint64_t signs = UINT64_C(0x8000000080000000);

    if ((((pair & ~signs) + UINT64_C(0x007fffff007fffff)) & signs) == 0) {
        return pair;
    }

    return (uint64_t)dn_one_nan_float((uint32_t)(pair >> 32)) << 32 |
           dn_one_nan_float((uint32_t)pair);
}

/* A whole number, as a double and as the low bits of its two's complement. */
typedef struct dn_whole {
    double value;
    uint32_t bits;
} dn_whole;

/* For sizes below 2^51. The large constant pushes the fraction out of the significand, which is
 * quicker than a call to rint. */
static inline dn_whole dn_nearest_whole(double value) {
    double shifted = value + 0x1.8p52;
    return (dn_whole){shifted - 0x1.8p52, (uint32_t)dn_double_bits(shifted)};
}

/* As dn_round. It adds the double just below a half, so that the sum's own rounding carries a true
 * half over and nothing less. */
static inline double dn_round_double(double value) {
    return trunc(value + copysign(0x1.fffffffffffffp-2, value));
}

#endif
