/* A scroll view. Layout and geometry do the scrolling; this is the bar, and what moves it. */
#include "ui/widgets/widgets.h"

#include <math.h>

static const float NOTCH_IN_EMS = 3;
static const float PAGE_PART = 0.9f;

/* The bar, along the axis that scrolls. */
typedef struct scrollbar {
    dn_box_axis axis;
    float length;
    float thumb_start, thumb_length;
} scrollbar;

static const dn_style *bar_style(const dn_widget *widget) {
    return dn_ui_style_at(widget->ui, DN_STYLE_SCROLLBAR);
}

/* From the start of the content, built or not. */
static double offset_of(const dn_ui_node *node) {
    return node->unbuilt_before + dn_node_scrolled(node);
}

static scrollbar bar_of(const dn_widget *widget) {
    const dn_ui_node *node = dn_widget_node(widget);
    dn_box_axis axis = dn_box_scroll_axis(&node->box);
    float range = (float)dn_node_scroll_range(node);
    float length = dn_along(widget->size, axis);

    if (range == 0) {
        return (scrollbar){axis, length, 0, length};
    }

    float shortest = fminf(bar_style(widget)->min_size.y, length / 2);
    float thumb = fmaxf(length * length / (length + range), shortest);
    return (scrollbar){axis, length, (length - thumb) * (float)offset_of(node) / range, thumb};
}

static bool scroll_by(const dn_widget *widget, float distance) {
    dn_ui_node *node = dn_widget_node(widget);
    return dn_node_scroll_to(node, dn_node_scrolled(node) + distance);
}

static void drag(const dn_widget *widget) {
    const dn_scroll_state *self = widget->state;
    dn_ui_node *node = dn_widget_node(widget);
    scrollbar bar = bar_of(widget);
    float at = dn_along(widget->gesture->position, bar.axis);
    float travel = bar.length - bar.thumb_length;

    if (!self->holds_bar) {
        dn_node_scroll_to(node, self->grip - at - node->unbuilt_before);
    } else if (travel > 0) {
        dn_node_scroll_to(node, (at - self->grip) / travel * dn_node_scroll_range(node) -
                                    node->unbuilt_before);
    }
}

static void press(const dn_widget *widget) {
    dn_scroll_state *self = widget->state;
    scrollbar bar = bar_of(widget);
    dn_box_axis across = bar.axis == DN_X ? DN_Y : DN_X;
    float at = dn_along(widget->gesture->position, bar.axis);
    float from_edge = dn_along(dn_vec2_sub(widget->size, widget->gesture->position), across);
    bool is_on_thumb = at >= bar.thumb_start && at < bar.thumb_start + bar.thumb_length;

    self->holds_bar = from_edge <= bar_style(widget)->min_size.x + bar_style(widget)->gap;

    if (self->holds_bar) {
        self->grip = is_on_thumb ? at - bar.thumb_start : bar.thumb_length / 2;
    } else {
        self->grip = at + offset_of(dn_widget_node(widget));
    }

    drag(widget);
}

static float notch_of(const dn_widget *widget) {
    return dn_widget_em(widget) * NOTCH_IN_EMS;
}

/* Most mice have no sideways wheel, so the usual one serves a row too. */
static bool turn_wheel(const dn_widget *widget, dn_box_axis axis) {
    dn_vec2 notches = widget->gesture->direction;
    float forwards = axis == DN_X ? notches.x - notches.y : -notches.y;

    return scroll_by(widget, forwards * notch_of(widget));
}

/* Past the last thing in the view that takes the focus, there may still be text to read. */
static bool scroll_by_key(const dn_widget *widget, dn_box_axis axis) {
    dn_vec2 direction = widget->gesture->direction;
    dn_ui_node *focused = dn_ui_focus_node(widget->ui);
    if (!focused || dn_along(direction, axis) == 0) {
        return false;
    }

    dn_vec2 on_screen = {widget->right_to_left ? -direction.x : direction.x, direction.y};
    const dn_ui_node *next = dn_focus_toward(widget->ui, focused, on_screen, false);

    return !dn_node_is_within(next, dn_widget_node(widget)) &&
           scroll_by(widget, dn_along(direction, axis) * notch_of(widget));
}

static bool turn_page(const dn_widget *widget, dn_box_axis axis) {
    bool is_up = dn_gesture_is_key(widget->gesture, DN_KEY_PAGE_UP);
    bool is_down = dn_gesture_is_key(widget->gesture, DN_KEY_PAGE_DOWN);
    float page = dn_along(widget->size, axis) * PAGE_PART;

    if (is_up || is_down) {
        scroll_by(widget, is_up ? -page : page);
    }

    return is_up || is_down;
}

static bool input(const dn_widget *widget) {
    dn_box_axis axis = dn_box_scroll_axis(&dn_widget_node(widget)->box);

    switch (widget->gesture->kind) {
    case DN_GESTURE_PRESS:
        press(widget);
        return true;
    case DN_GESTURE_DRAG:
        drag(widget);
        return true;
    case DN_GESTURE_WHEEL:
        return turn_wheel(widget, axis);
    case DN_GESTURE_MOVE:
        return scroll_by_key(widget, axis);
    default:
        return turn_page(widget, axis);
    }
}

static dn_rect bar_area(const dn_widget *widget, dn_box_axis axis, float start, float length) {
    float width = bar_style(widget)->min_size.x;

    if (axis == DN_X) {
        return (dn_rect){start, widget->size.y - width, length, width};
    }

    return (dn_rect){widget->size.x - width, start, width, length};
}

static void draw(const dn_widget *widget) {
    dn_widget_draw_background(widget);

    if (dn_node_scroll_range(dn_widget_node(widget)) == 0) {
        return;
    }

    const dn_style *style = bar_style(widget);
    dn_paint paint = dn_widget_paint_of(widget, style);
    scrollbar bar = bar_of(widget);

    dn_widget_draw_box(widget, bar_area(widget, bar.axis, 0, bar.length), style, paint);
    dn_widget_draw_rect(widget, bar_area(widget, bar.axis, bar.thumb_start, bar.thumb_length),
                        style->radius, paint.color);
}

const dn_stock_widget dn_scroll_widget = {
    .type = {.name = "scroll",
             .style = "scroll",
             .state_size = sizeof(dn_scroll_state),
             .solid = true,
             .clips = true,
             .input = input,
             .draw = draw},
    .scrolls = true,
};

dn_node dn_ui_scroll(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_scroll_widget, desc, __func__);
}
