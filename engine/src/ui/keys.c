/* The keyboard. */
#include "ui/hooks.h"
#include "ui/tree.h"

static dn_intent intent_of(const dn_raw_event *event) {
    /* Chords such as Alt+Return are the game's shortcuts. */
    if (event->modifiers & (DN_MOD_CTRL | DN_MOD_ALT | DN_MOD_GUI)) {
        return DN_INTENT_NONE;
    }

    switch (event->code) {
    case DN_KEY_LEFT:
        return DN_INTENT_LEFT;
    case DN_KEY_RIGHT:
        return DN_INTENT_RIGHT;
    case DN_KEY_UP:
        return DN_INTENT_UP;
    case DN_KEY_DOWN:
        return DN_INTENT_DOWN;
    case DN_KEY_TAB:
        return event->modifiers & DN_MOD_SHIFT ? DN_INTENT_PREVIOUS : DN_INTENT_NEXT;
    case DN_KEY_RETURN:
    case DN_KEY_KEYPAD_ENTER:
    case DN_KEY_SPACE:
        return DN_INTENT_ACTIVATE;
    case DN_KEY_ESCAPE:
        return DN_INTENT_BACK;
    default:
        return DN_INTENT_NONE;
    }
}

static bool offer_to_focus(dn_ui *ui, const dn_raw_event *event) {
    return dn_ui_bubble(ui, dn_ui_focus_node(ui),
                        (dn_gesture){.kind = DN_GESTURE_RAW, .raw = event});
}

static bool handle_text(dn_ui *ui, const dn_raw_event *event) {
    return event->text &&
           (dn_ui_give_to_grabber(ui, event) || offer_to_focus(ui, event) || dn_ui_top_layer(ui));
}

bool dn_ui_handle_key(dn_ui *ui, const dn_raw_event *event) {
    if (event->kind != DN_RAW_KEY) {
        return handle_text(ui, event);
    }

    if (event->code < 0 || event->code >= DN_KEY_LIMIT) {
        return false;
    }

    bool *taken = &ui->input.taken_keys[event->code];
    bool was_taken = *taken;
    bool is_grabbed = dn_ui_give_to_grabber(ui, event);

    if (!event->down) {
        *taken = false;
        dn_ui_let_go(ui, event);
        return was_taken;
    }

    /* The system's repeats serve text editing. Moving the focus has its own, as pads do. */
    if (event->repeat) {
        if (was_taken && !is_grabbed && ui->input.held.intent == DN_INTENT_NONE) {
            offer_to_focus(ui, event);
        }

        return was_taken;
    }

    *taken = is_grabbed || dn_ui_press(ui, event, intent_of(event));
    return *taken;
}
