/* Scrolling with a finger. A press in a view that can scroll is held back from its widget until it
 * is clear what the finger means: it lifts, rests, or moves along the view or across it. */
#include "ui/hooks.h"
#include "ui/tree.h"
#include "ui/widgets/widgets.h"

#include <math.h>

static const float SLOP = 12;            /* units that a tap may wander */
static const float REST = 0.3f;          /* seconds */
static const float SMOOTHING = 0.03f;    /* seconds over which the speed is averaged */
static const float FRICTION = 3;         /* share of its speed that a glide loses in a second */
static const float SLOWEST_GLIDE = 20;   /* units a second */
static const float SLOWEST_CAUGHT = 120; /* a finger that stops a faster glide presses nothing */

/* The nearest view, from the node outwards, that has somewhere to go along an axis. */
static dn_ui_node *view_around(dn_ui_node *node, dn_box_axis axis) {
    while (node && !(dn_node_scroll_range(node) > 0 && dn_box_scroll_axis(&node->box) == axis &&
                     dn_node_is_usable(node))) {
        node = dn_node_container(node);
    }

    return node;
}

static void take_for_view(dn_ui *ui, const dn_ui_node *view) {
    dn_swipe *swipe = &ui->input.swipe;

    if (swipe->press.kind == 0) {
        dn_ui_cut_short(ui, &ui->input.captured);
    }

    ui->input.captured = DN_NO_NODE;
    swipe->press.kind = 0;
    swipe->view = view->handle;
    swipe->is_decided = true;
}

/* A widget that takes the press, as a slider does, keeps the finger. */
static void give_to_widget(dn_ui *ui) {
    dn_swipe *swipe = &ui->input.swipe;
    dn_raw_event press = swipe->press;
    dn_ui_node *node = dn_ui_get(ui, swipe->landed_on);

    swipe->press.kind = 0;
    if (press.kind != 0 && dn_ui_deliver_press(ui, node, &press)) {
        swipe->is_decided = true;
    }
}

bool dn_swipe_begin(dn_ui *ui, dn_ui_node *node, const dn_raw_event *event) {
    dn_swipe *swipe = &ui->input.swipe;
    const dn_ui_node *gliding = dn_ui_get(ui, swipe->view);
    bool catches =
        gliding && fabsf(swipe->velocity) > SLOWEST_CAUGHT && dn_node_is_within(node, gliding);

    *swipe =
        (dn_swipe){.is_down = true, .landed_on = dn_node_handle(node), .last = event->position};
    if (!view_around(node, DN_X) && !view_around(node, DN_Y)) {
        return false;
    }

    /* The view's own way with a press is for a mouse, which can aim at its bar. */
    if (node->box.scrolls) {
        ui->input.captured = DN_NO_NODE;
    }

    swipe->press = *event;
    swipe->wait = REST;

    if (catches) {
        take_for_view(ui, gliding);
    }

    return true;
}

static void decide(dn_ui *ui, dn_vec2 way) {
    dn_swipe *swipe = &ui->input.swipe;
    dn_ui_node *node = dn_ui_get(ui, swipe->landed_on);
    dn_box_axis axis = fabsf(way.x) > fabsf(way.y) ? DN_X : DN_Y;
    bool slides = node && node->stock == &dn_slider_widget && axis == DN_X;
    const dn_ui_node *view = slides ? NULL : view_around(node, axis);

    if (view) {
        take_for_view(ui, view);
    } else {
        give_to_widget(ui);
    }
}

bool dn_swipe_move(dn_ui *ui) {
    dn_swipe *swipe = &ui->input.swipe;
    if (!swipe->is_down) {
        return false;
    }

    dn_vec2 way = dn_vec2_sub(swipe->last, ui->input.pointer);
    if (dn_vec2_length(way) > SLOP * ui->scale) {
        dn_tooltip_dismiss(ui);

        if (!swipe->is_decided) {
            decide(ui, way);
        }
    }

    dn_ui_node *view = dn_ui_get(ui, swipe->view);
    if (!view) {
        return swipe->press.kind != 0;
    }

    float scale = dn_ui_place(ui, view).scale;
    way.x = dn_ui_is_mirrored(ui, view) ? -way.x : way.x;
    float distance = scale > 0 ? dn_along(way, dn_box_scroll_axis(&view->box)) / scale : 0;

    dn_node_scroll_to(view, dn_node_scrolled(view) + distance);
    swipe->travel += distance;
    swipe->last = ui->input.pointer;
    return true;
}

void dn_swipe_end(dn_ui *ui) {
    give_to_widget(ui);
    ui->input.swipe.is_down = false;
}

static void glide(dn_ui *ui, float dt) {
    dn_swipe *swipe = &ui->input.swipe;
    dn_ui_node *view = dn_ui_get(ui, swipe->view);

    swipe->velocity /= 1 + FRICTION * dt;
    if (!view || fabsf(swipe->velocity) < SLOWEST_GLIDE ||
        !dn_node_scroll_to(view, dn_node_scrolled(view) + swipe->velocity * dt)) {
        *swipe = (dn_swipe){0};
    }
}

void dn_swipe_update(dn_ui *ui, float dt) {
    dn_swipe *swipe = &ui->input.swipe;
    if (dt == 0) {
        return;
    }

    if (!swipe->is_down) {
        glide(ui, dt);
        return;
    }

    swipe->velocity = (swipe->velocity * SMOOTHING + swipe->travel) / (SMOOTHING + dt);
    swipe->travel = 0;
    swipe->wait -= dt;

    if (swipe->wait <= 0) {
        give_to_widget(ui);
    }
}
