/* Counting time without drift. A float holds neither 1/60 nor 0.1, so six steps of one would not
 * add up to the other. */
#ifndef DUNLIN_CORE_SECONDS_H
#define DUNLIN_CORE_SECONDS_H

#include "dunlin/base.h"

#include "core/float_bits.h"
#include "core/min_max.h"

#include <math.h>

/* A time this close to a deadline, in seconds, has reached it. */
#define DN_TIME_SLACK 1e-8

/* The time that a float stands for: whole milliseconds or one tick of a whole rate, if it is the
 * nearest float to one of those. Negative, infinite and NaN times give zero. */
static inline double dn_exact_seconds(float seconds) {
    if (!(seconds > 0) || isinf(seconds)) {
        return 0;
    }

    double in_milliseconds = dn_round_double(seconds * 1000.0) / 1000;
    if ((float)in_milliseconds == seconds) {
        return in_milliseconds;
    }

    double tick = 1 / dn_fmax_double(dn_round_double(1.0 / seconds), 1);
    return (float)tick == seconds ? tick : seconds;
}

static inline bool dn_is_duration(float seconds) {
    return seconds >= 0 && isfinite(seconds);
}

#endif
