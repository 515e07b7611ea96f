/* Picking up, moving and dropping, by each device. swipe.c decides whether a finger in a view
 * scrolls it: only a press that reaches its widget can start a drag. */
#include "ui/widgets/list.h"

#include <math.h>

/* In units: how far a click or a tap may wander, and the strip of a view in which it scrolls. */
static const float MOUSE_SLOP = 5;
static const float FINGER_SLOP = 12;
static const float SCROLL_EDGE = 28;
static const float SCROLL_SPEED = 600; /* units a second, at the very edge */

bool dn_drag_move(dn_ui *ui) {
    float slop = (ui->input.pointer_is_finger ? FINGER_SLOP : MOUSE_SLOP) * ui->scale;

    if (ui->drag.phase == DN_DRAG_ARMED &&
        dn_vec2_distance(ui->drag.pressed_at, ui->input.pointer) > slop) {
        dn_ui_cut_short(ui, &ui->input.captured);
        dn_drag_check(ui);

        if (ui->drag.phase == DN_DRAG_ARMED) {
            dn_drag_begin(ui, DN_DRAG_BY_POINTER);
        }
    }

    return ui->drag.phase == DN_DRAG_BY_POINTER;
}

void dn_drag_release(dn_ui *ui) {
    if (ui->drag.phase != DN_DRAG_BY_FOCUS && !dn_drag_drop(ui)) {
        dn_drag_cancel(ui);
    }
}

static bool is_pick_button(const dn_raw_event *event, dn_intent intent) {
    return (event->kind == DN_RAW_PAD_BUTTON && event->code == DN_PAD_X) ||
           (event->kind == DN_RAW_KEY && event->code == DN_KEY_SPACE && intent != DN_INTENT_NONE);
}

/* Return and pad a pick up only what has no other use for them. */
static bool pick_up(dn_ui *ui, bool insists) {
    dn_ui_node *focused = dn_ui_focus_node(ui);
    dn_ui_node *face = dn_ui_focus_face(ui);
    if (!focused || !(insists || (*dn_chars_text(face->drag) && !focused->command))) {
        return false;
    }

    if (!dn_drag_arm(ui, face)) {
        return false;
    }

    ui->focus.ring_hidden = false;
    ui->focus.unrevealed = true;
    dn_drag_begin(ui, DN_DRAG_BY_FOCUS);
    return true;
}

/* On its own place, it is put back. Where it is refused, the player keeps it to try elsewhere. */
static void put_down(dn_ui *ui) {
    dn_ui_node *target = dn_drag_target(ui);

    if (target && dn_drag_is_source(ui, dn_drag_end_of(target))) {
        dn_drag_cancel(ui);
    } else {
        dn_drag_drop(ui);
    }
}

bool dn_drag_press(dn_ui *ui, const dn_raw_event *event, dn_intent intent) {
    bool insists = is_pick_button(event, intent);
    bool acts = insists || intent == DN_INTENT_ACTIVATE;

    if (!dn_drag_is_active(&ui->drag)) {
        return acts && pick_up(ui, insists);
    }

    if (intent == DN_INTENT_BACK) {
        dn_drag_cancel(ui);
    } else if (acts && ui->drag.phase == DN_DRAG_BY_FOCUS) {
        put_down(ui);
    }

    return acts || intent == DN_INTENT_BACK;
}

/* From -1 at a view's start to 1 at its end, and zero away from both. */
static float edge_pull(const dn_ui *ui, const dn_ui_node *view) {
    dn_placement placement = dn_ui_place(ui, view);
    dn_box_axis axis = dn_box_scroll_axis(&view->box);
    float at = dn_along(dn_placement_to_local(&placement, ui->input.pointer), axis);
    float length = view->box.span[axis].size;
    float edge = fmaxf(fminf(SCROLL_EDGE, length / 4), 1);
    float pull = (fmaxf(at - (length - edge), 0) - fmaxf(edge - at, 0)) / edge;

    return axis == DN_X && placement.mirrored ? -pull : pull;
}

static void scroll_at_edges(dn_ui *ui, float dt) {
    for (dn_ui_node *view = dn_ui_hit(ui, ui->input.pointer); view;
         view = dn_node_container(view)) {
        if (dn_node_scroll_range(view) > 0 && dn_node_is_usable(view) &&
            dn_node_scroll_to(view,
                              dn_node_scrolled(view) + edge_pull(ui, view) * SCROLL_SPEED * dt)) {
            return;
        }
    }
}

void dn_drag_update(dn_ui *ui, float dt) {
    dn_drag_check(ui);

    if (ui->drag.phase == DN_DRAG_BY_POINTER && ui->input.pointer_inside) {
        scroll_at_edges(ui, dt);
    }
}
