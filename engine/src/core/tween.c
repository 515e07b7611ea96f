/* Runs tweens: where in its passes a step is, and what that makes of its field. */
#include "core/tween.h"

#include "core/field.h"
#include "core/seconds.h"

#include "core/min_max.h"

#include <string.h>

enum {
    STEPS_PER_CALL = 1000
};

/* A field as one to four numbers. */
typedef struct numbers {
    dn_field field;
    char *at;
} numbers;

static bool locate(const dn_tween_step *step, const dn_tween_host *host, numbers *found) {
    if (host->locate) {
        found->at = host->locate(step, &found->field, host->user);
    } else if (dn_type_find_field(host->type, dn_id_name(step->field), &found->field)) {
        found->at = (char *)host->value + found->field.offset;
    }

    return found->at && dn_tween_kind_for(&found->field) != 0;
}

static void read_numbers(const numbers *source, double values[4]) {
    const dn_field *members = dn_field_members(&source->field);

    if (!members) {
        values[0] = dn_field_get_number(&source->field, source->at);
    }

    for (int i = 0; members && members[i].name; i++) {
        values[i] = dn_field_get_number(&members[i], source->at + members[i].offset);
    }
}

static void write_numbers(const numbers *target, const double values[4]) {
    const dn_field *members = dn_field_members(&target->field);

    if (!members) {
        dn_field_set_number(&target->field, target->at, values[0]);
    }

    for (int i = 0; members && members[i].name; i++) {
        dn_field_set_number(&members[i], target->at + members[i].offset, values[i]);
    }
}

/* The delay and all passes. */
static double length_of(const dn_tween_step *step) {
    if (step->repeat == DN_FOREVER) {
        return INFINITY;
    }

    return step->delay + step->seconds * (step->repeat + 1.0);
}

/* How far from `from` to `to` the field is, `time` after the step was reached. */
static double share_at(const dn_tween_step *step, double time) {
    if (time + DN_TIME_SLACK >= length_of(step)) {
        return step->yoyo && step->repeat % 2 == 1 ? 0 : 1;
    }

    double moving = time - step->delay;
    double pass = floor((moving + DN_TIME_SLACK) / step->seconds);
    double progress = moving / step->seconds - pass;
    bool backwards = step->yoyo && fmod(pass, 2) == 1;

    return dn_ease(step->easing, (float)(backwards ? 1 - progress : progress));
}

static void blend(const dn_tween_step *step, const double initial[4], double share, double out[4]) {
    for (int i = 0; i < 4; i++) {
        double from = step->has_from ? step->from[i] : initial[i];
        double to = step->has_to ? step->to[i] : initial[i];

        if (step->relative) {
            to += from;
        }

        out[i] = share == 1 ? to : from + (to - from) * share;
    }
}

/* The pass, from zero, that is under way `time` after the step was reached. */
static double pass_at(const dn_tween_step *step, double time) {
    double pass = dn_fmax_double(floor((time - step->delay + DN_TIME_SLACK) / step->seconds), 0);
    return step->repeat == DN_FOREVER ? pass : dn_fmin_double(pass, step->repeat);
}

/* Tells the host if the field has skipped from the values `left` to those at `share`. */
static void report_jump(const dn_tween *tween, const dn_tween_step *step, const dn_tween_host *host,
                        const double left[4], double share) {
    double reached[4];
    double gap = 0;

    blend(step, tween->initial, share, reached);
    for (int i = 0; i < 4; i++) {
        gap += fabs(reached[i] - left[i]);
    }

    if (gap > 0) {
        host->jumped(step, gap, host->user);
    }
}

/* A field jumps when it starts from elsewhere, takes no time, or goes back for another pass. */
static void report_jumps(const dn_tween *tween, const dn_tween_step *step,
                         const dn_tween_host *host, bool begins, double dt) {
    if (begins) {
        report_jump(tween, step, host, tween->initial,
                    step->seconds > 0 ? 0 : share_at(step, tween->time));
    }

    if (step->repeat != 0 && !step->yoyo && step->seconds > 0 &&
        pass_at(step, tween->time) != pass_at(step, tween->time - dt)) {
        double end[4];

        blend(step, tween->initial, 1, end);
        report_jump(tween, step, host, end, 0);
    }
}

/* Returns false if the field is gone. */
static bool move_field(dn_tween *tween, const dn_tween_step *step, const dn_tween_host *host,
                       double dt) {
    numbers target = {.at = NULL};
    if (!locate(step, host, &target)) {
        return false;
    }

    bool begins = !tween->moving;
    if (begins) {
        memset(tween->initial, 0, sizeof tween->initial);
        read_numbers(&target, tween->initial);
        tween->moving = true;
    }

    double values[4];
    blend(step, tween->initial, share_at(step, tween->time), values);
    write_numbers(&target, values);

    if (host->jumped) {
        report_jumps(tween, step, host, begins, dt);
    }

    return true;
}

static void begin_next_step(dn_tween *tween) {
    tween->moving = false;
    tween->current++;

    if (tween->current == tween->count && tween->repeat != 0) {
        tween->current = 0;

        if (tween->repeat > 0) {
            tween->repeat--;
        }
    }
}

static bool is_running(const dn_tween *tween) {
    return tween->current >= 0 && tween->current < tween->count &&
           tween->count <= DN_TWEEN_STEP_LIMIT;
}

bool dn_tween_advance(dn_tween *tween, float dt, const dn_tween_host *host) {
    double seconds = dn_exact_seconds(dt);
    tween->time += seconds;

    for (int taken = 0; taken < STEPS_PER_CALL && is_running(tween); taken++) {
        const dn_tween_step *step = &tween->steps[tween->current];
        double now = tween->time + DN_TIME_SLACK;

        if (step->field && now >= step->delay && !move_field(tween, step, host, seconds)) {
            tween->current = tween->count;
            break;
        }

        if (now < length_of(step)) {
            break;
        }

        tween->time -= length_of(step);
        begin_next_step(tween);

        if (step->event && host->signal) {
            host->signal(step->event, host->user);
        }
    }

    return is_running(tween);
}
