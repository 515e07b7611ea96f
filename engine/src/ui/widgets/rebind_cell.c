/* One slot of the rebinding list: a button that shows its binding. */
#include "ui/widgets/rebind.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINES_SIZE = 256
};

/* In multiples of the text size. */
static const float margin = 0.25f;
static const float timer_height = 0.15f;

static bool asks_to_clear(const dn_raw_event *event) {
    if (event->kind == DN_RAW_KEY) {
        return event->down && (event->code == DN_KEY_DELETE || event->code == DN_KEY_BACKSPACE);
    }

    return event->kind == DN_RAW_PAD_BUTTON && event->down && event->code == DN_PAD_X;
}

static bool take_raw(dn_rebind_cell *cell, const dn_raw_event *event) {
    if (cell->list->wait.cell == cell) {
        dn_rebind_wait_handle(cell->list, event);
        return true;
    }

    if (asks_to_clear(event)) {
        dn_rebind_assign(cell, (dn_source){0});
        return true;
    }

    return false;
}

static bool input(const dn_widget *widget) {
    dn_rebind_cell *cell = widget->state;

    switch (widget->gesture->kind) {
    case DN_GESTURE_ACTIVATE:
        dn_ui_notify(widget->ui, widget->node, DN_UI_ACTIVATED, NULL);
        dn_rebind_wait_begin(cell);
        return true;
    case DN_GESTURE_RAW:
        return take_raw(cell, widget->gesture->raw);
    case DN_GESTURE_CANCEL:
        if (cell->list->wait.cell == cell) {
            dn_rebind_wait_cancel(cell->list);
        }
        return true;
    case DN_GESTURE_FOCUS:
        /* Moving away answers no to "Really reset?". */
        if (cell->list->confirming_reset) {
            dn_rebind_show(cell->list, NULL);
        }
        return true;
    default:
        return false;
    }
}

/* Its group decides the width. */
static dn_vec2 measure(const dn_widget *widget) {
    return (dn_vec2){0, dn_widget_measure_text(widget, "").y};
}

/* Breaks the line at the space, or after the plus, that is nearest to its middle. */
static void break_in_two(const char *text, char lines[LINES_SIZE]) {
    int length = (int)strlen(text);
    int best = 0;

    for (int i = 1; i < length; i++) {
        bool can_break = text[i - 1] == ' ' || text[i - 1] == '+';
        best = can_break && abs(2 * i - length) < abs(2 * best - length) ? i : best;
    }

    int first = best > 0 && text[best - 1] == ' ' ? best - 1 : best;
    snprintf(lines, LINES_SIZE, "%.*s%s%s", first, text, best > 0 ? "\n" : "", text + best);
}

/* How much the text must shrink to fit the cell. */
static float scale_to_fit(const dn_widget *widget, const char *text) {
    dn_vec2 size = dn_widget_measure_text(widget, text);
    float room = widget->size.x - 2 * margin * widget->style->text_size;

    return fminf(fminf(room / fmaxf(size.x, 1), widget->size.y / fmaxf(size.y, 1)), 1);
}

/* A long name is drawn smaller, or on two lines if that is larger, so that it stays in its cell. */
static void draw_label(const dn_widget *widget, const char *text, dn_color color) {
    char lines[LINES_SIZE];
    float scale = scale_to_fit(widget, text);

    if (scale < 1) {
        break_in_two(text, lines);

        float broken_scale = scale_to_fit(widget, lines);
        text = broken_scale > scale ? lines : text;
        scale = fmaxf(scale, broken_scale);
    }

    dn_style style = *widget->style;
    style.text_size = scale < 1 ? fmaxf(floorf(style.text_size * scale), 1) : style.text_size;

    dn_widget fitted = *widget;
    fitted.style = &style;
    dn_widget_draw_text(&fitted, text, (dn_rect){0, 0, widget->size.x, widget->size.y}, color);
}

static void draw_timer(const dn_widget *widget, float left) {
    float inset = margin * widget->style->text_size;
    float height = timer_height * widget->style->text_size;
    dn_rect bar = {inset, widget->size.y - 2 * height, (widget->size.x - 2 * inset) * left, height};

    dn_widget_draw_rect(widget, bar, height / 2, widget->paint.color);
}

static void draw(const dn_widget *widget) {
    const dn_rebind_cell *cell = widget->state;
    const char *text = dn_ui_text(widget->ui, widget->node);
    dn_widget_draw_background(widget);

    if (*text) {
        draw_label(widget, text, widget->paint.color);
    } else {
        draw_label(widget, "\xe2\x80\x93", dn_color_fade(widget->paint.color, 0.35f));
    }

    float left = dn_rebind_wait_left(cell);
    if (left > 0) {
        draw_timer(widget, left);
    }
}

const dn_widget_type dn_rebind_cell_type = {
    .name = "binding",
    .style = "button",
    .state_size = sizeof(dn_rebind_cell),
    .focusable = true,
    .measure = measure,
    .input = input,
    .draw = draw,
};
