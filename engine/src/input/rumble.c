#include "input/rumble.h"

#include "core/array.h"
#include "core/refuse.h"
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
    if (!input || isnan(low) || isnan(high) || isnan(seconds)) {
        DN_REFUSE("the input is NULL, or a number is NaN");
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

void dn_controls_update_rumble(dn_controls *controls, float seconds, bool is_muted) {
    for (ptrdiff_t i = 0; i < arrlen(controls->pads.list); i++) {
        dn_pad *pad = &controls->pads.list[i];
        dn_rumble *rumble = &pad->rumble;

        if (rumble->is_new && !is_muted) {
            dn_pad_rumble(pad->device, rumble->low, rumble->high, rumble->seconds);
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
            return controls->pads.list[i].rumble;
        }
    }

    return (dn_rumble){0};
}
