/* Gamepads: buttons, the left stick as a direction pad, and the right stick as a wheel. */
#include "ui/hooks.h"
#include "ui/tree.h"

#include <math.h>

/* An axis nearer its centre than this is at rest. The stick must go past the second to move the
 * focus, and come back within the third to stop, so that it cannot flutter at the edge. */
static const float AT_REST = 0.2f;
static const float TILT_STARTS = 0.55f;
static const float TILT_ENDS = 0.4f;

static const float NOTCHES_A_SECOND = 16;

static dn_ui_pad *pad_of(dn_ui *ui, int device) {
    for (int i = 0; i < arrlen(ui->input.pads); i++) {
        if (ui->input.pads[i].device == device) {
            return &ui->input.pads[i];
        }
    }

    arrput(ui->input.pads, (dn_ui_pad){.device = device});
    return &arrlast(ui->input.pads);
}

static dn_intent intent_of(int button) {
    switch (button) {
    case DN_PAD_LEFT:
        return DN_INTENT_LEFT;
    case DN_PAD_RIGHT:
        return DN_INTENT_RIGHT;
    case DN_PAD_UP:
        return DN_INTENT_UP;
    case DN_PAD_DOWN:
        return DN_INTENT_DOWN;
    case DN_PAD_A:
        return DN_INTENT_ACTIVATE;
    case DN_PAD_B:
        return DN_INTENT_BACK;
    default:
        return DN_INTENT_NONE;
    }
}

static bool handle_button(dn_ui *ui, const dn_raw_event *event) {
    uint32_t bit = UINT32_C(1) << event->code;
    bool was_taken = (pad_of(ui, event->pad)->taken & bit) != 0;
    bool is_grabbed = dn_ui_give_to_grabber(ui, event);
    pad_of(ui, event->pad)->taken &= ~bit;

    if (!event->down) {
        dn_ui_let_go(ui, event);
        return was_taken;
    }

    bool taken = is_grabbed || dn_ui_press(ui, event, intent_of(event->code));
    pad_of(ui, event->pad)->taken |= taken ? bit : 0;
    return taken;
}

static dn_intent tilt_of(const dn_ui_pad *pad) {
    float x = pad->axes[DN_AXIS_LEFT_X];
    float y = pad->axes[DN_AXIS_LEFT_Y];
    float reach[] = {
        [DN_INTENT_LEFT] = -x, [DN_INTENT_RIGHT] = x, [DN_INTENT_UP] = -y, [DN_INTENT_DOWN] = y};

    if (reach[pad->tilt] > TILT_ENDS) {
        return pad->tilt;
    }

    dn_intent across = x < 0 ? DN_INTENT_LEFT : DN_INTENT_RIGHT;
    dn_intent down = y < 0 ? DN_INTENT_UP : DN_INTENT_DOWN;
    dn_intent strongest = reach[across] > reach[down] ? across : down;

    return reach[strongest] > TILT_STARTS ? strongest : DN_INTENT_NONE;
}

static bool handle_axis(dn_ui *ui, const dn_raw_event *event) {
    bool is_grabbed = dn_ui_give_to_grabber(ui, event);
    bool is_stick = event->code <= DN_AXIS_RIGHT_Y;
    bool is_wanted = is_grabbed || dn_ui_top_layer(ui) || (is_stick && dn_ui_wants_keys(ui));
    bool is_moved = fabsf(event->value) > AT_REST;

    dn_ui_pad *pad = pad_of(ui, event->pad);
    bool is_games = pad->axis_is_games[event->code] || event->repeat;
    bool taken = is_wanted && is_moved && !is_games;
    pad->axis_is_games[event->code] = is_moved && !taken;
    pad->axes[event->code] = taken ? event->value : 0;

    bool is_centred = pad->axes[DN_AXIS_LEFT_X] == 0 && pad->axes[DN_AXIS_LEFT_Y] == 0;
    pad->stick_is_spent = !is_centred && (pad->stick_is_spent || is_grabbed);

    dn_intent tilt = tilt_of(pad);
    if (tilt != pad->tilt) {
        pad->tilt = tilt;
        dn_ui_let_go(ui, event);

        if (tilt != DN_INTENT_NONE && !pad->stick_is_spent) {
            dn_ui_press(ui, event, tilt);
        }
    }

    return taken;
}

static void forget_pad(dn_ui *ui, int device) {
    dn_held_intent *held = &ui->input.held;

    if (held->kind != DN_RAW_KEY && held->pad == device) {
        held->intent = DN_INTENT_NONE;
    }

    const dn_ui_pad *pad = pad_of(ui, device);
    size_t index = (size_t)(pad - ui->input.pads);
    arrdel(ui->input.pads, index);
}

bool dn_ui_handle_pad(dn_ui *ui, const dn_raw_event *event) {
    if (event->kind == DN_RAW_PAD_REMOVED) {
        forget_pad(ui, event->pad);
        return false;
    }

    if (event->kind == DN_RAW_PAD_BUTTON) {
        return event->code >= 0 && event->code < DN_PAD_BUTTON_LIMIT && handle_button(ui, event);
    }

    return event->code >= 0 && event->code < DN_UI_PAD_AXES && handle_axis(ui, event);
}

void dn_ui_update_sticks(dn_ui *ui, float dt) {
    dn_vec2 tilt = {0, 0};

    for (int i = 0; i < arrlen(ui->input.pads); i++) {
        tilt.x += ui->input.pads[i].axes[DN_AXIS_RIGHT_X];
        tilt.y -= ui->input.pads[i].axes[DN_AXIS_RIGHT_Y];
    }

    if ((tilt.x != 0 || tilt.y != 0) && !dn_ui_get(ui, ui->input.grabber)) {
        dn_vec2 notches = dn_vec2_scale(tilt, NOTCHES_A_SECOND * dt);
        dn_ui_bubble(ui, dn_ui_focus_node(ui),
                     (dn_gesture){.kind = DN_GESTURE_WHEEL, .direction = notches});
    }
}
