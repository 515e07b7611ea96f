/* Acting on what a key, pad button or stick asks for: moving the focus, activating, or going back.
 * A direction repeats while it is held. */
#include "ui/hooks.h"
#include "ui/tree.h"
#include "ui/widgets/widgets.h"

static const float REPEAT_DELAY = 0.4f;
static const float REPEAT_INTERVAL = 0.09f;

static const dn_vec2 directions[] = {
    [DN_INTENT_LEFT] = {-1, 0},
    [DN_INTENT_RIGHT] = {1, 0},
    [DN_INTENT_UP] = {0, -1},
    [DN_INTENT_DOWN] = {0, 1},
};

bool dn_ui_wants_keys(const dn_ui *ui) {
    return dn_ui_focus_node(ui) || dn_ui_top_layer(ui);
}

static void go_to(dn_ui *ui, dn_ui_node *node) {
    if (node && node != dn_ui_focus_node(ui)) {
        dn_ui_play_focus_sound(ui, node);
        dn_ui_move_focus(ui, node);
    }
}

/* A held direction stops at the end of a menu; a fresh press goes round to the other end. */
static void move(dn_ui *ui, dn_ui_node *focused, dn_vec2 direction, const dn_raw_event *event) {
    dn_gesture gesture = {.kind = DN_GESTURE_MOVE, .direction = direction, .raw = event};

    if (!dn_ui_bubble(ui, focused, gesture) && !focused->removed) {
        dn_ui_node *next = dn_focus_toward(ui, focused, direction, event && direction.y != 0);
        const dn_ui_node *face = dn_ui_get(ui, focused->face);

        dn_list_approach(ui, next, face ? face : focused);
        go_to(ui, next && !next->removed ? next : NULL);
    }
}

static bool lies_in_faded(const dn_ui *ui, const dn_ui_node *node) {
    while (node && !dn_ui_has_faded(ui, node)) {
        node = dn_node_container(node);
    }

    return node != NULL;
}

/* What has been scrolled out of sight is first brought back, so that nothing unseen is pressed. */
static void activate(dn_ui *ui, dn_ui_node *focused, const dn_raw_event *event) {
    dn_placement placement = dn_ui_place(ui, focused);
    dn_placement frame = dn_ui_place(ui, dn_ui_scope(ui));
    bool is_clipped = placement.clip.w < frame.clip.w || placement.clip.h < frame.clip.h;

    if (is_clipped && !dn_placement_shows(&placement)) {
        dn_node_reveal(focused);
    } else if (!lies_in_faded(ui, focused)) {
        dn_ui_send(ui, focused, (dn_gesture){.kind = DN_GESTURE_ACTIVATE, .raw = event});
    }
}

static bool takes_all_keys(const dn_ui_node *layer) {
    return layer && !layer->stock->is_sheer;
}

static bool go_back(dn_ui *ui, const dn_raw_event *event) {
    dn_ui_node *layer = dn_ui_top_layer(ui);
    dn_ui_node *focused = dn_ui_focus_node(ui);
    dn_gesture gesture = {.kind = DN_GESTURE_BACK, .raw = event};
    bool taken = dn_ui_bubble(ui, focused ? focused : layer, gesture);

    if (dn_ui_return_focus(ui) || taken || takes_all_keys(layer)) {
        return true;
    }

    dn_ui_post(ui, ui->back_command, NULL);
    return *dn_chars_text(ui->back_command) != '\0';
}

/* `event` is NULL for a repeat. */
static void act(dn_ui *ui, dn_ui_node *focused, dn_intent intent, const dn_raw_event *event) {
    ui->focus.ring_hidden = false;
    ui->tooltip.follows_focus = true;

    if (intent == DN_INTENT_ACTIVATE) {
        dn_tooltip_dismiss(ui);
        activate(ui, focused, event);
    } else if (intent == DN_INTENT_NEXT || intent == DN_INTENT_PREVIOUS) {
        go_to(ui, dn_focus_next(focused, intent == DN_INTENT_PREVIOUS));
    } else {
        move(ui, focused, directions[intent], event);
    }
}

bool dn_ui_press(dn_ui *ui, const dn_raw_event *event, dn_intent intent) {
    dn_ui_node *layer = dn_ui_top_layer(ui);
    dn_ui_node *focused = dn_ui_focus_node(ui);
    dn_gesture raw = {.kind = DN_GESTURE_RAW, .raw = event};

    if (focused || layer) {
        ui->input.using_pad = event->kind != DN_RAW_KEY;
    }

    if (event->kind != DN_RAW_PAD_AXIS && dn_ui_bubble(ui, focused ? focused : layer, raw)) {
        return true;
    }

    if (dn_drag_press(ui, event, intent)) {
        return true;
    }

    if (intent == DN_INTENT_BACK) {
        return go_back(ui, event);
    }

    if (intent == DN_INTENT_ACTIVATE && !focused && dn_node_is_usable(layer)) {
        dn_ui_send(ui, layer, (dn_gesture){.kind = DN_GESTURE_ACTIVATE, .raw = event});
    }

    if (intent == DN_INTENT_NONE || !focused || !dn_node_is_usable(focused)) {
        return intent == DN_INTENT_NONE ? takes_all_keys(layer) : layer != NULL;
    }

    ui->input.held = (dn_held_intent){intent,     event->kind,     event->code,
                                      event->pad, focused->handle, REPEAT_DELAY};
    act(ui, focused, intent, event);
    return true;
}

void dn_ui_let_go(dn_ui *ui, const dn_raw_event *event) {
    dn_held_intent *held = &ui->input.held;
    bool is_same_control = event->kind == DN_RAW_PAD_AXIS || event->code == held->code;

    if (event->kind == held->kind && event->pad == held->pad && is_same_control) {
        held->intent = DN_INTENT_NONE;
    }
}

void dn_ui_update_repeat(dn_ui *ui, float dt) {
    dn_held_intent *held = &ui->input.held;
    dn_ui_node *focused = dn_ui_focus_node(ui);

    if (held->intent == DN_INTENT_NONE || held->intent == DN_INTENT_ACTIVATE || !focused) {
        return;
    }

    held->wait -= dt;

    /* Once a frame at most, so that a hitch does not send the focus flying. */
    if (held->wait <= 0) {
        held->wait = held->wait > -REPEAT_INTERVAL ? held->wait + REPEAT_INTERVAL : REPEAT_INTERVAL;
        act(ui, focused, held->intent, NULL);
    }
}
