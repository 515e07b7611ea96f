/* The pointer: hovering, presses that capture it, and the wheel. */
#include "ui/hooks.h"
#include "ui/tree.h"
#include "ui/widgets/widgets.h"

/* In logical pixels: how far a hand drifts during a double click. */
static const float DRIFT = 4;

static bool send(dn_ui *ui, dn_ui_node *node, dn_gesture_kind kind, const dn_raw_event *event) {
    return dn_ui_send(ui, node, (dn_gesture){.kind = kind, .raw = event});
}

static dn_ui_node *under_pointer(const dn_ui *ui) {
    const dn_ui_input *input = &ui->input;
    if (!input->pointer_inside) {
        return NULL;
    }

    return input->pointer_is_finger ? dn_ui_hit_by_finger(ui, input->pointer)
                                    : dn_ui_hit(ui, input->pointer);
}

void dn_ui_update_hover(dn_ui *ui) {
    dn_ui_input *input = &ui->input;
    dn_ui_node *node = under_pointer(ui);
    dn_node holder = dn_ui_get(ui, input->grabber) ? input->grabber : input->captured;
    bool is_held = dn_ui_get(ui, holder) || input->pointer_is_finger; /* which never hovers */
    bool is_held_elsewhere =
        (is_held && dn_ui_get(ui, holder) != node) || dn_drag_is_active(&ui->drag);

    input->hovered = dn_node_is_usable(node) && !is_held_elsewhere ? node->handle : DN_NO_NODE;
}

static void move(dn_ui *ui, const dn_raw_event *event) {
    bool is_swiping = event->touch && dn_swipe_move(ui);
    dn_node before = ui->input.hovered;
    dn_ui_update_hover(ui);

    const dn_ui_node *hovered = dn_ui_get(ui, ui->input.hovered);
    if (hovered && !event->touch && !dn_node_equal(before, hovered->handle)) {
        dn_ui_play_focus_sound(ui, hovered);
    }

    if (!is_swiping && !dn_drag_move(ui)) {
        send(ui, dn_ui_get(ui, ui->input.captured), DN_GESTURE_DRAG, event);
    }
}

/* In a menu the focus follows clicks. In a tree without the focus, such as a HUD, only a field
 * takes it, so that the game keeps its keys. */
static void focus_clicked(dn_ui *ui, dn_ui_node *clicked) {
    dn_ui_node *target = dn_node_is_usable(clicked) ? clicked : NULL;

    while (target && !dn_node_takes_focus(target)) {
        target = dn_node_container(target);
    }

    dn_ui_node *focused = dn_ui_focus_node(ui);
    bool is_menu = focused && !ui->focus.current.borrowed;

    if (target == focused) {
        return;
    }

    if (is_menu && !target) {
        send(ui, focused, DN_GESTURE_CANCEL, NULL);
    } else if (is_menu) {
        dn_ui_move_focus(ui, target);
    } else {
        ui->focus.current.borrowed = true;
        dn_ui_move_focus(ui, target && target->stock == &dn_field_widget ? target : NULL);
    }

    /* Scrolling now would slide the widget out from under the pointer. */
    ui->focus.unrevealed = false;
}

/* Whether this is the second half of a double click whose first half changed the scene, or opened
 * or closed a layer. The player has not yet seen what is under the pointer. */
static bool is_stray(const dn_ui *ui, const dn_raw_event *event) {
    const dn_ui_input *input = &ui->input;

    if (event->clicks != 2 || dn_node_equal(input->pressed_in, dn_ui_scope(ui)->handle)) {
        return false;
    }

    return dn_node_is_null(input->pressed_in) ||
           dn_vec2_distance(input->pressed_at, event->position) <= DRIFT;
}

bool dn_ui_deliver_press(dn_ui *ui, dn_ui_node *node, const dn_raw_event *event) {
    focus_clicked(ui, node);

    return dn_node_is_usable(node) && dn_node_equal(ui->input.captured, node->handle) &&
           (send(ui, node, DN_GESTURE_PRESS, event) || dn_drag_arm(ui, node));
}

static bool press(dn_ui *ui, const dn_raw_event *event) {
    dn_ui_node *node = under_pointer(ui);

    bool was_dragging = dn_drag_is_active(&ui->drag);
    dn_drag_cancel(ui);

    if (event->code != DN_MOUSE_LEFT) {
        return node || was_dragging || dn_ui_get(ui, ui->input.captured);
    }

    ui->focus.ring_hidden = true;
    ui->input.using_pad = false;

    if (is_stray(ui, event)) {
        return true;
    }

    ui->input.pressed_in = dn_ui_scope(ui)->handle;
    ui->input.pressed_at = event->position;
    dn_ui_cut_short(ui, &ui->input.captured);

    if (event->touch) {
        ui->tooltip = (dn_tooltip){0};
    } else {
        dn_tooltip_dismiss(ui);
        ui->input.swipe = (dn_swipe){0};
    }

    if (dn_node_is_usable(node)) {
        ui->input.captured = node->handle;
        ui->input.captured_at = dn_ui_place(ui, node);
        dn_ui_update_hover(ui);
    }

    if (!event->touch || !dn_swipe_begin(ui, node, event)) {
        dn_ui_deliver_press(ui, node, event);
    }

    return node != NULL;
}

static void release(dn_ui *ui, const dn_raw_event *event) {
    /* A finger that rested until a tooltip showed was there to read it. */
    bool was_reading = event->touch && dn_tooltip_is_showing(ui);
    dn_swipe_end(ui);
    dn_drag_release(ui);

    dn_ui_node *node = dn_ui_get(ui, ui->input.captured);
    bool is_click = node && node == under_pointer(ui) && !was_reading;

    send(ui, node, DN_GESTURE_RELEASE, event);
    ui->input.captured = DN_NO_NODE;

    if (is_click && dn_node_is_usable(node)) {
        send(ui, node, DN_GESTURE_ACTIVATE, event);
    }

    dn_ui_update_hover(ui);
}

static bool handle_button(dn_ui *ui, const dn_raw_event *event) {
    if (event->code < 0 || event->code >= 32) {
        return false;
    }

    uint32_t bit = UINT32_C(1) << event->code;
    bool was_taken = (ui->input.taken_buttons & bit) != 0;
    bool is_grabbed = dn_ui_give_to_grabber(ui, event);
    ui->input.taken_buttons &= ~bit;

    if (event->down) {
        bool taken = is_grabbed || press(ui, event);
        ui->input.taken_buttons |= taken ? bit : 0;
        return taken;
    }

    if (event->code == DN_MOUSE_LEFT && is_grabbed) {
        ui->input.captured = DN_NO_NODE;
        dn_drag_cancel(ui);
        ui->input.swipe = (dn_swipe){0};
    } else if (event->code == DN_MOUSE_LEFT) {
        release(ui, event);
    }

    return was_taken;
}

static bool handle_wheel(dn_ui *ui, const dn_raw_event *event) {
    if (dn_ui_give_to_grabber(ui, event)) {
        return true;
    }

    dn_ui_node *node = under_pointer(ui);
    dn_ui_bubble(ui, node,
                 (dn_gesture){.kind = DN_GESTURE_WHEEL, .direction = event->wheel, .raw = event});
    return node != NULL;
}

bool dn_ui_handle_pointer(dn_ui *ui, const dn_raw_event *event) {
    ui->input.pointer_inside = event->kind != DN_RAW_POINTER_LEAVE;

    if (event->kind == DN_RAW_POINTER_LEAVE) {
        ui->input.hovered = DN_NO_NODE;
        return false;
    }

    ui->input.pointer = event->position;
    ui->input.pointer_is_finger = event->touch;
    ui->tooltip.follows_focus &= ui->activity->pressed_last;

    if (event->kind == DN_RAW_MOUSE_BUTTON) {
        return handle_button(ui, event);
    }

    if (event->kind == DN_RAW_WHEEL) {
        return handle_wheel(ui, event);
    }

    if (!dn_ui_give_to_grabber(ui, event)) {
        move(ui, event);
    }

    return false;
}

bool dn_ui_has_pointer(dn_ui *ui) {
    dn_ui_settle(ui);

    return under_pointer(ui) || dn_ui_top_layer(ui) || dn_ui_get(ui, ui->input.captured) ||
           dn_ui_get(ui, ui->input.grabber) || ui->drag.phase == DN_DRAG_BY_POINTER;
}
