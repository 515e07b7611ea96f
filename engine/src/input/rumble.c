#include "input/rumble.h"

#include "core/array.h"
#include "core/causes.h"
#include "input/input.h"
#include "platform/desktop.h"

#include <math.h>

/* Every pad serves a lone player, and none should rattle on the desk. */
static bool is_in_hand(const dn_controls *controls, const dn_pad *pad, int player) {
    const dn_pads *pads = &controls->pads;
    bool is_last_used = controls->last_device == DN_DEVICE_PAD && pad->device == pads->last_used;

    return dn_pad_serves(pads, pad, player) && (pads->players > 1 || is_last_used);
}

void dn_input_rumble(dn_input *input, float low, float high, float seconds) {
    if (DN_REFUSED_NULL(input) || DN_REFUSED(isnan(low), "low is NaN") ||
        DN_REFUSED(isnan(high), "high is NaN") || DN_REFUSED(isnan(seconds), "seconds is NaN")) {
        return;
    }

    dn_controls *controls = input->scene->controls;
    dn_rumble wish = {dn_clamp(low, 0, 1), dn_clamp(high, 0, 1), seconds, true};

    for (ptrdiff_t i = 0; i < arrlen(controls->pads.list); i++) {
        dn_pad *pad = &controls->pads.list[i];

        if (is_in_hand(controls, pad, input->player)) {
            pad->rumble = seconds > 0 ? wish : (dn_rumble){.is_new = true};
        }
    }
}

void dn_controls_scale_rumble(dn_controls *controls, float scale) {
    dn_pads *pads = &controls->pads;

    for (ptrdiff_t i = 0; scale != pads->rumble_scale && i < arrlen(pads->list); i++) {
        pads->list[i].rumble.is_new |= pads->list[i].rumble.seconds > 0;
    }

    pads->rumble_scale = scale;
}

static dn_rumble as_felt(const dn_pads *pads, dn_rumble rumble) {
    rumble.low *= pads->rumble_scale;
    rumble.high *= pads->rumble_scale;
    return rumble;
}

void dn_controls_update_rumble(dn_controls *controls, float seconds, bool is_muted) {
    for (ptrdiff_t i = 0; i < arrlen(controls->pads.list); i++) {
        dn_pad *pad = &controls->pads.list[i];
        dn_rumble *rumble = &pad->rumble;

        if (rumble->is_new && !is_muted) {
            dn_rumble felt = as_felt(&controls->pads, *rumble);
            dn_pad_rumble(pad->device, felt.low, felt.high, felt.seconds);
        }

        rumble->seconds -= rumble->is_new ? 0 : seconds;
        rumble->is_new = false;

        if (rumble->seconds <= 0) {
            *rumble = (dn_rumble){0};
        }
    }
}

dn_rumble dn_controls_rumble(const dn_controls *controls, int device) {
    for (ptrdiff_t i = 0; i < arrlen(controls->pads.list); i++) {
        if (controls->pads.list[i].device == device) {
            return as_felt(&controls->pads, controls->pads.list[i].rumble);
        }
    }

    return (dn_rumble){0};
}
