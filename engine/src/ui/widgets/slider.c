/* Sliders, and progress bars, which hold the same values and take no input. */
#include "ui/widgets/range.h"
#include "ui/widgets/widgets.h"

#include <math.h>

/* How many presses cross a slider that has no step, and the most that cross any. */
enum {
    USUAL_PRESSES = 20,
    MOST_PRESSES = 100
};

static void set_value(dn_ui *ui, dn_ui_node *node, float value) {
    (void)ui;
    node->value = dn_range_fit(dn_node_state(node), value);
}

static bool create(const dn_widget *widget) {
    *(dn_range *)widget->state = dn_range_of(widget->desc);
    set_value(widget->ui, dn_widget_node(widget), widget->desc->value);
    return true;
}

static dn_vec2 knob_size(const dn_widget *widget) {
    return dn_ui_style_at(widget->ui, DN_STYLE_KNOB)->min_size;
}

/* How far the knob can go without leaving the track. */
static float travel_of(const dn_widget *widget) {
    return fmaxf(dn_widget_content(widget).w - knob_size(widget).x, 1);
}

/* Returns whether the value changed. */
static bool change(const dn_widget *widget, float wanted) {
    dn_ui_node *node = dn_widget_node(widget);
    float value = dn_range_fit(widget->state, wanted);
    if (value == node->value) {
        return false;
    }

    char text[DN_RANGE_TEXT_SIZE];
    dn_range_format(widget->state, value, text);
    node->value = value;

    dn_ui_post(widget->ui, node->command, text);
    dn_ui_call_back(widget->ui, node, DN_UI_CHANGED, text);
    return true;
}

static void drag(const dn_widget *widget) {
    const dn_range *range = widget->state;
    float start = dn_widget_content(widget).x + knob_size(widget).x / 2;
    float fraction = (widget->gesture->position.x - start) / travel_of(widget);

    change(widget,
           fraction >= 1 ? range->max : dn_lerp(range->min, range->max, fmaxf(fraction, 0)));
}

static void jump(const dn_widget *widget, float value) {
    if (change(widget, value)) {
        dn_ui_play_sound(widget->ui, dn_widget_node(widget));
    }
}

/* Goes to the next multiple of the stride, so that repeated presses gather no rounding. */
static void nudge(const dn_widget *widget, float direction) {
    const float rounding = 0.01f;
    const dn_range *range = widget->state;
    float span = range->max - range->min;
    dn_range strides = {range->min, range->max, span / USUAL_PRESSES};

    if (range->step > 0) {
        strides.step = range->step * fmaxf(ceilf(span / range->step / MOST_PRESSES - rounding), 1);
    }

    float leap = strides.step * (0.5f + rounding);
    jump(widget, dn_range_fit(&strides, dn_widget_node(widget)->value + direction * leap));
}

static bool input(const dn_widget *widget) {
    const dn_gesture *gesture = widget->gesture;
    const dn_range *range = widget->state;

    if (gesture->kind == DN_GESTURE_PRESS || gesture->kind == DN_GESTURE_DRAG) {
        drag(widget);
    } else if (gesture->kind == DN_GESTURE_RELEASE) {
        dn_ui_play_sound(widget->ui, dn_widget_node(widget));
    } else if (gesture->kind == DN_GESTURE_MOVE && gesture->direction.x != 0) {
        nudge(widget, gesture->direction.x);
    } else if (dn_gesture_is_key(gesture, DN_KEY_HOME)) {
        jump(widget, range->min);
    } else if (dn_gesture_is_key(gesture, DN_KEY_END)) {
        jump(widget, range->max);
    } else {
        return false;
    }

    return true;
}

static void draw(const dn_widget *widget) {
    const dn_style *knob_style = dn_ui_style_at(widget->ui, DN_STYLE_KNOB);
    dn_vec2 size = knob_style->min_size;
    dn_rect track = dn_widget_content(widget);
    float along =
        dn_range_fraction(widget->state, dn_widget_node(widget)->value) * travel_of(widget);

    dn_rect bar = {track.x, track.y, along + size.x / 2, track.h};
    dn_rect knob = {track.x + along, track.y + (track.h - size.y) / 2, size.x, size.y};

    dn_widget_draw_box(widget, track, widget->style, widget->paint);
    dn_widget_draw_rect(widget, bar, widget->style->radius, widget->paint.color);
    dn_widget_draw_box(widget, knob, knob_style, dn_widget_paint_of(widget, knob_style));
}

const dn_stock_widget dn_slider_widget = {
    .type = {.name = "slider",
             .style = "slider",
             .state_size = sizeof(dn_range),
             .focusable = true,
             .create = create,
             .input = input,
             .draw = draw},
    .set_value = set_value,
};

dn_node dn_ui_slider(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_slider_widget, desc, __func__);
}

static void draw_progress(const dn_widget *widget) {
    dn_rect bar = dn_widget_content(widget);
    float radius = fmaxf(widget->style->radius - widget->style->padding.top, 0);
    bar.w *= dn_range_fraction(widget->state, dn_widget_node(widget)->value);

    dn_widget_draw_background(widget);
    dn_widget_draw_rect(widget, bar, radius, widget->paint.color);
}

const dn_stock_widget dn_progress_widget = {
    .type = {.name = "progress",
             .style = "progress",
             .state_size = sizeof(dn_range),
             .create = create,
             .draw = draw_progress},
    .set_value = set_value,
};

dn_node dn_ui_progress(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_progress_widget, desc, __func__);
}
