/* The lesser and the greater of two numbers. Unlike fminf and fmaxf, those for floats are one
 * instruction, and give `b` if either is a NaN. */
#ifndef DUNLIN_CORE_MIN_MAX_H
#define DUNLIN_CORE_MIN_MAX_H

static inline int dn_min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int dn_max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int dn_clamp_int(int value, int low, int high) {
    return dn_min_int(dn_max_int(value, low), high);
}

static inline float dn_min(float a, float b) {
    return a < b ? a : b;
}

static inline float dn_max(float a, float b) {
    return a > b ? a : b;
}

#endif
