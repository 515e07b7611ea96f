/* The lesser and the greater of two numbers. Unlike dn_fmin and dn_fmax, dn_min and dn_max are one
 * instruction, and give `b` if either is a NaN. */
#ifndef DUNLIN_CORE_MIN_MAX_H
#define DUNLIN_CORE_MIN_MAX_H

#include <stdbool.h>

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

/* As dn_fmin and dn_fmax, for doubles. */
static inline double dn_fmin_double(double a, double b) {
    return a < b || b != b ? a : b;
}

static inline double dn_fmax_double(double a, double b) {
    return a > b || b != b ? a : b;
}

/* A limit in a component that has a `keeps_zeros`. One that has run below zero is zero. */
static inline float dn_limit_or(float limit, bool keeps_zeros, float usual) {
    return limit > 0 ? limit : (keeps_zeros ? 0 : usual);
}

#endif
