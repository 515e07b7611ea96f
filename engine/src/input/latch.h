/* Carries presses and releases from a writer to a reader that runs at another rate, so that the
 * reader sees each exactly once. All zero is up. */
#ifndef DUNLIN_INPUT_LATCH_H
#define DUNLIN_INPUT_LATCH_H

#include "dunlin/math.h"

#include <string.h>

/* Past this, further presses merge, so that a stalled reader does not lag for long. */
enum {
    DN_WAITING_EDGE_LIMIT = 16
};

typedef struct dn_latch {
    bool held;       /* as the reader last saw it */
    uint8_t waiting; /* presses and releases alternate, so their count says everything */
} dn_latch;

typedef struct dn_phases {
    bool pressed, held, released;
} dn_phases;

/* As the writer last set it. */
static inline bool dn_latch_down(dn_latch latch) {
    return latch.held != (latch.waiting % 2 == 1);
}

static inline void dn_latch_set(dn_latch *latch, bool down) {
    if (down == dn_latch_down(*latch)) {
        return;
    }

    if (latch->waiting < DN_WAITING_EDGE_LIMIT) {
        latch->waiting++;
    } else {
        latch->waiting--;
    }
}

/* Goes down without a press: takes back the last release, or starts held. */
static inline void dn_latch_resume(dn_latch *latch) {
    if (dn_latch_down(*latch)) {
        return;
    }

    if (latch->waiting > 0) {
        latch->waiting--;
    } else {
        latch->held = true;
    }
}

/* Goes up, and forgets the presses that the reader has not seen. */
static inline void dn_latch_cancel(dn_latch *latch) {
    latch->waiting = latch->held ? 1 : 0;
}

/* Takes at most one press and one release. */
static inline dn_phases dn_latch_take(dn_latch *latch) {
    dn_phases phases = {0};

    for (int i = 0; i < 2 && latch->waiting > 0; i++) {
        latch->waiting--;
        latch->held = !latch->held;
        phases.pressed |= latch->held;
        phases.released |= !latch->held;
    }

    phases.held = latch->held;
    return phases;
}

/* What a latch's presses were worth: the one that the reader saw last, then those that wait. */
typedef struct dn_press_values {
    dn_vec2 at[1 + DN_WAITING_EDGE_LIMIT / 2];
} dn_press_values;

/* Sets the value of the latest press. */
static inline void dn_press_values_set(dn_press_values *values, dn_latch latch, dn_vec2 value) {
    values->at[(latch.waiting + !latch.held) / 2] = value;
}

/* The value that goes with what dn_latch_take has just given. */
static inline dn_vec2 dn_press_values_take(dn_press_values *values, dn_phases phases) {
    if (phases.pressed) {
        memmove(values->at, values->at + 1, sizeof values->at - sizeof values->at[0]);
    }

    return phases.pressed || phases.held ? values->at[0] : (dn_vec2){0};
}

#endif
