/* Sending each raw event to the code for its device. A widget may grab all input, as when it waits
 * for a new binding, and a press or a grab is cancelled when the window or the scene loses the
 * focus. */
#include "ui/hooks.h"
#include "ui/tree.h"

#include <math.h>

void dn_ui_cut_short(dn_ui *ui, dn_node *holder) {
    dn_ui_node *node = dn_ui_get(ui, *holder);

    *holder = DN_NO_NODE;
    dn_ui_send(ui, node, (dn_gesture){.kind = DN_GESTURE_CANCEL});
}

void dn_ui_grab(dn_ui *ui, dn_node node) {
    if (ui && dn_node_is_null(node)) {
        ui->input.grabber = DN_NO_NODE;
        return;
    }

    if (!DN_UI_REQUIRE(ui, node) || dn_node_equal(ui->input.grabber, node)) {
        return;
    }

    dn_ui_cut_short(ui, &ui->input.grabber);
    ui->input.grabber = node;
    ui->input.held.intent = DN_INTENT_NONE;
    ui->focus.unchecked = true;
}

bool dn_ui_give_to_grabber(dn_ui *ui, const dn_raw_event *event) {
    dn_ui_node *grabber = dn_ui_get(ui, ui->input.grabber);

    dn_ui_send(ui, grabber, (dn_gesture){.kind = DN_GESTURE_RAW, .raw = event});
    return grabber != NULL;
}

/* No release will come for what is down. */
static void forget_devices(dn_ui *ui) {
    dn_drag_cancel(ui);
    dn_ui_cut_short(ui, &ui->input.captured);
    dn_ui_cut_short(ui, &ui->input.grabber);

    dn_ui_input *input = &ui->input;
    arrclear(input->pads);
    *input = (dn_ui_input){.pads = input->pads, .using_pad = input->using_pad};
    ui->tooltip = (dn_tooltip){.follows_focus = ui->tooltip.follows_focus};
}

void dn_ui_cancel(dn_ui *ui) {
    dn_ui_hold(ui);
    dn_ui_settle(ui);
    forget_devices(ui);

    dn_ui_send(ui, dn_ui_top_layer(ui), (dn_gesture){.kind = DN_GESTURE_CANCEL});
    dn_ui_settle(ui);

    dn_ui_send(ui, dn_ui_focus_node(ui), (dn_gesture){.kind = DN_GESTURE_CANCEL});
    dn_ui_return_focus(ui);
    dn_ui_release(ui);
}

/* A repeat only says again what is down, or where the pointer rests. */
void dn_ui_activity_note(dn_ui_activity *activity, const dn_raw_event *event) {
    const float deliberate_tilt = 0.5f;
    dn_raw_kind kind = event->kind;
    bool is_press = ((kind == DN_RAW_KEY || kind == DN_RAW_PAD_BUTTON) && event->down) ||
                    (kind == DN_RAW_PAD_AXIS && fabsf(event->value) >= deliberate_tilt);
    bool is_click = kind == DN_RAW_MOUSE_BUTTON;

    if (event->repeat) {
        return;
    }

    if (is_press) {
        *activity = (dn_ui_activity){.pressed_last = true};
    } else if (is_click || kind == DN_RAW_POINTER_MOVE || kind == DN_RAW_WHEEL) {
        activity->pressed_last = false;
        activity->clicked_last |= is_click;
    }
}

static bool dispatch(dn_ui *ui, const dn_raw_event *event) {
    switch (event->kind) {
    case DN_RAW_POINTER_MOVE:
    case DN_RAW_POINTER_LEAVE:
    case DN_RAW_MOUSE_BUTTON:
    case DN_RAW_WHEEL:
        return dn_ui_handle_pointer(ui, event);
    case DN_RAW_FINGER:
        return dn_ui_hit(ui, event->position) || dn_ui_get(ui, ui->input.grabber);
    case DN_RAW_KEY:
    case DN_RAW_TEXT:
    case DN_RAW_COMPOSITION:
        return dn_ui_handle_key(ui, event);
    case DN_RAW_PAD_BUTTON:
    case DN_RAW_PAD_AXIS:
    case DN_RAW_PAD_REMOVED:
        return dn_ui_handle_pad(ui, event);
    case DN_RAW_FOCUS_LOST:
        forget_devices(ui);
        return false;
    default:
        return false;
    }
}

bool dn_ui_handle(dn_ui *ui, const dn_raw_event *event) {
    dn_ui_hold(ui);
    dn_ui_settle(ui);
    dn_ui_activity_note(ui->activity, event);
    bool consumed = dispatch(ui, event);
    dn_ui_release(ui);

    return consumed;
}
