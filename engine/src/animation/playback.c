/* Moving an animator's frame on by its time, in each mode of playing. */
#include "animation/playback.h"

#include "core/array.h"
#include "core/float_bits.h"
#include "core/min_max.h"

#include <float.h>

enum {
    /* A step that holds more laps than this reports each frame event once, with a count. */
    LAPS_REPORTED_SINGLY = 256
};

static int opening_frame(const dn_clip *clip) {
    return clip->starts_reversed ? clip->count - 1 : 0;
}

static void enter_frame(dn_animator *animator, const dn_clip *clip, int frame,
                        const dn_playback_listener *listener) {
    animator->frame = frame;

    if (!listener || !clip->frames[frame].has_events) {
        return;
    }

    for (size_t i = 0; i < arrlenu(clip->events); i++) {
        if (clip->events[i].frame == frame) {
            listener->reached(&clip->events[i], 1, listener->user);
        }
    }
}

/* The game may have written anything to the animator, or the clip may have been reloaded. */
static void bring_into_clip(dn_animator *animator, const dn_clip *clip) {
    if (animator->frame < 0 || animator->frame >= clip->count) {
        animator->frame = animator->frame < 0 ? 0 : clip->count - 1;
    }

    if (animator->pass < 0) {
        animator->pass = 0;
    }

    if (!isfinite(animator->time)) {
        animator->time = animator->time > 0 ? DBL_MAX : 0;
    }
}

static void report_laps(const dn_clip *clip, double laps, const dn_playback_listener *listener) {
    for (size_t i = 0; listener && i < arrlenu(clip->events); i++) {
        double count = laps * dn_clip_visits(clip, clip->events[i].frame);
        listener->reached(&clip->events[i], (int)dn_fmin_double(count, INT32_MAX), listener->user);
    }
}

/* Takes whole laps out of the time by arithmetic, so that no step is too long. */
static void skip_laps(dn_animator *animator, const dn_clip *clip,
                      const dn_playback_listener *listener) {
    double laps_to_walk = listener && clip->events ? LAPS_REPORTED_SINGLY : 1;
    if (animator->time <= clip->lap_seconds * laps_to_walk) {
        return;
    }

    double rest = fmod(animator->time, clip->lap_seconds);
    double laps = dn_round_double((animator->time - rest) / clip->lap_seconds);

    if (clip->passes > 0) {
        int laps_before_last = (clip->passes - 1 - animator->pass) / clip->lap_passes;

        if (laps > laps_before_last) {
            laps = laps_before_last;
            rest = animator->time - laps * clip->lap_seconds;
        }

        if (laps < 1) {
            return;
        }

        animator->pass += (int)laps * clip->lap_passes;
    }

    animator->time = rest;
    report_laps(clip, laps, listener);
}

static void leave_frame(dn_animator *animator, const dn_clip *clip,
                        const dn_playback_listener *listener) {
    bool is_returning = clip->bounces && animator->pass % 2 == 1;
    int direction = clip->starts_reversed == is_returning ? 1 : -1;
    int next = animator->frame + direction;

    if (next < 0 || next == clip->count) {
        if (clip->passes > 0 && animator->pass >= clip->passes - 1) {
            animator->pass = clip->passes;
            animator->finished = true;
            return;
        }

        animator->pass = clip->passes > 0 ? animator->pass + 1 : !is_returning && clip->bounces;
        next = clip->bounces ? animator->frame - direction : opening_frame(clip);
    }

    enter_frame(animator, clip, next, listener);
}

bool dn_playback_catch_up(dn_animator *animator, const dn_clip *clip,
                          const dn_playback_listener *listener) {
    bring_into_clip(animator, clip);

    if (animator->finished) {
        return false;
    }

    if (!animator->started) {
        int first = animator->frame > 0 ? animator->frame : opening_frame(clip);
        animator->started = true;
        enter_frame(animator, clip, first, listener);
    }

    skip_laps(animator, clip, listener);

    while (animator->time + DN_TIME_SLACK >= clip->frames[animator->frame].seconds) {
        animator->time -= clip->frames[animator->frame].seconds;
        leave_frame(animator, clip, listener);

        if (animator->finished) {
            animator->time = 0;
            return true;
        }
    }

    return false;
}
