/* A level that moves to its target in a straight line, since a sudden change is heard as a click.
 */
#ifndef DUNLIN_AUDIO_RAMP_H
#define DUNLIN_AUDIO_RAMP_H

#include "audio/samples.h"

#include <math.h>

#define DN_QUICKEST_RAMP 0.01f /* in seconds */

typedef struct dn_ramp {
    double value, target;
    double speed; /* in each frame */
} dn_ramp;

static inline dn_ramp dn_ramp_at(double value) {
    return (dn_ramp){value, value, 0};
}

/* Asking again for the same target, as a game may in every step, can only hurry it. */
static inline void dn_ramp_to(dn_ramp *ramp, double target, float seconds) {
    double frames = (double)fmaxf(seconds, DN_QUICKEST_RAMP) * DN_MIX_RATE;
    double speed = fabs(target - ramp->value) / frames;

    ramp->speed = target == ramp->target ? fmax(ramp->speed, speed) : speed;
    ramp->target = target;
}

/* The same, but while nothing is heard, a change that is wanted at once is made at once. */
static inline void dn_ramp_set(dn_ramp *ramp, double target, float seconds, bool is_heard) {
    if (is_heard || seconds > 0) {
        dn_ramp_to(ramp, target, seconds);
    } else {
        *ramp = dn_ramp_at(target);
    }
}

static inline float dn_ramp_seconds_left(const dn_ramp *ramp) {
    double gap = fabs(ramp->target - ramp->value);
    return ramp->speed > 0 ? (float)(gap / ramp->speed / DN_MIX_RATE) : 0;
}

static inline void dn_ramp_advance(dn_ramp *ramp, int frames) {
    double gap = ramp->target - ramp->value;
    double most = ramp->speed * frames;

    ramp->value = fabs(gap) <= most ? ramp->target : ramp->value + copysign(most, gap);
}

#endif
