#include "debug/panels/list.h"

#include "debug/panels/style.h"
#include "dunlin/draw.h"
#include "ui/widgets/widgets.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    ROW = DN_LIST_ROW_HEIGHT,
    TOP = ROW + 2, /* under the titles */
    MARGIN = 6,
    BAR_WIDTH = 12,
    SHORTEST_THUMB = 20,
    INDENT = 12,
    DEEPEST_INDENT = 12,
    ROWS_A_NOTCH = 3
};

static size_t last_first(const dn_list *list) {
    return list->count > list->capacity ? list->count - list->capacity : 0;
}

static dn_list *fitted(dn_ui *ui, dn_node node) {
    dn_list *list = dn_ui_state(ui, node, &dn_list_widget);
    float height = dn_ui_rect(ui, node).h / ui->scale;

    list->capacity = (size_t)fmaxf((height - TOP) / ROW + 0.01f, 1);
    return list;
}

dn_list *dn_list_begin(dn_ui *ui, dn_node node, size_t count) {
    dn_list *list = fitted(ui, node);

    list->count = count;
    list->first = list->first < last_first(list) ? list->first : last_first(list);
    list->end = count < list->capacity ? count : list->first + list->capacity;

    arrclear(list->rows);
    for (size_t i = list->first; i < list->end; i++) {
        arrput(list->rows, (dn_list_row){0});
    }

    return list;
}

dn_list_row *dn_list_row_at(const dn_list *list, size_t index) {
    return index >= list->first && index < list->end ? &list->rows[index - list->first] : NULL;
}

void dn_list_print(dn_list_row *row, int column, const char *format, ...) {
    va_list values;

    va_start(values, format);
    vsnprintf(row->cells[column], sizeof row->cells[column], format, values);
    va_end(values);

    for (char *at = row->cells[column]; (at = strpbrk(at, "\r\n")) != NULL;) {
        *at = ' ';
    }
}

void dn_list_reveal(dn_ui *ui, dn_node node, size_t index) {
    dn_list *list = fitted(ui, node);

    if (index < list->first) {
        list->first = index;
    } else if (index >= list->first + list->capacity) {
        list->first = index + 1 - list->capacity;
    }
}

static void scroll_to(dn_list *list, double first) {
    list->first = (size_t)fmin(fmax(round(first), 0), (double)last_first(list));
}

static dn_rect thumb_of(const dn_widget *widget) {
    const dn_list *list = widget->state;
    float track = widget->size.y - TOP - 2;
    float length = fmaxf(track * (float)list->capacity / (float)list->count, SHORTEST_THUMB);
    float start = (track - length) * (float)list->first / (float)last_first(list);

    return (dn_rect){widget->size.x - 8, TOP + start, 5, length};
}

static void drag_bar(const dn_widget *widget) {
    dn_list *list = widget->state;
    float travel = widget->size.y - TOP - 2 - thumb_of(widget).h;
    float fraction = (widget->gesture->position.y - list->grip - TOP) / fmaxf(travel, 1);

    scroll_to(list, (double)fraction * (double)last_first(list));
}

static float indent_of(const dn_list_row *row) {
    return (float)(MARGIN + INDENT * (row->depth < DEEPEST_INDENT ? row->depth : DEEPEST_INDENT));
}

static const dn_list_row *row_under(const dn_list *list, float y) {
    float place = floorf((y - TOP) / ROW);
    return place >= 0 && place < (float)arrlenu(list->rows) ? &list->rows[(size_t)place] : NULL;
}

static void press(const dn_widget *widget) {
    dn_list *list = widget->state;
    dn_vec2 at = widget->gesture->position;
    const dn_list_row *row = row_under(list, at.y);

    list->holds_bar = last_first(list) > 0 && at.x >= widget->size.x - BAR_WIDTH;

    if (list->holds_bar) {
        dn_rect thumb = thumb_of(widget);
        list->grip = at.y >= thumb.y && at.y < thumb.y + thumb.h ? at.y - thumb.y : thumb.h / 2;
        drag_bar(widget);
    } else if (row && list->desc->choose) {
        bool on_fold = at.x < indent_of(row) + INDENT || widget->gesture->raw->clicks == 2;
        list->desc->choose(dn_widget_node(widget)->user, row, on_fold && row->fold != DN_FOLD_NONE);
    }
}

static bool input(const dn_widget *widget) {
    dn_list *list = widget->state;
    dn_gesture_kind kind = widget->gesture->kind;

    if (kind == DN_GESTURE_PRESS) {
        press(widget);
    } else if (kind == DN_GESTURE_DRAG && list->holds_bar && last_first(list) > 0) {
        drag_bar(widget);
    } else if (kind == DN_GESTURE_WHEEL) {
        list->wheel -= widget->gesture->direction.y * ROWS_A_NOTCH;
        scroll_to(list, (double)list->first + (double)truncf(list->wheel));
        list->wheel -= truncf(list->wheel);
    }

    return kind == DN_GESTURE_WHEEL;
}

static void draw_backing(const dn_widget *widget, const dn_list_row *row, float y) {
    const dn_list *list = widget->state;
    float pointer = (widget->ui->input.pointer.y - widget->screen.y) / widget->ui->scale;
    dn_rect area = {2, y, widget->size.x - BAR_WIDTH, ROW};
    dn_rect bar = {2, y + 2, area.w * dn_clamp(row->share, 0, 1), ROW - 4};

    dn_widget_draw_rect(widget, bar, 2, dn_color_fade(DN_INK_BLUE, 0.22f));

    if (row->selected) {
        dn_widget_draw_rect(widget, area, 3, dn_color_fade(DN_INK_ACCENT, 0.24f));
    } else if (widget->hovered && list->desc->choose && row == row_under(list, pointer)) {
        dn_widget_draw_rect(widget, area, 3, dn_color_fade(DN_INK_TEXT, 0.07f));
    }

    if (row->fold != DN_FOLD_NONE) {
        dn_widget_draw_fold(widget, (dn_vec2){indent_of(row) + 4, y + ROW / 2.0f},
                            row->fold == DN_FOLD_OPEN, DN_INK_MUTED);
    }
}

static void draw_column(const dn_widget *widget, int column, float left, float right) {
    const dn_list *list = widget->state;
    const dn_list_column *spec = &list->desc->columns[column];
    dn_rect area = {left + MARGIN, 1, right - left - MARGIN, ROW};

    dn_draw_push_clip(widget->canvas,
                      dn_widget_to_screen(widget, (dn_rect){area.x, 0, area.w, widget->size.y}));
    dn_widget_draw_line(widget, spec->title, area, spec->align, DN_INK_MUTED);

    for (size_t i = 0; i < arrlenu(list->rows); i++) {
        const dn_list_row *row = &list->rows[i];
        dn_color color = column == 0 && row->color.a > 0 ? row->color : DN_INK_TEXT;

        area.y = (float)(TOP + ROW * i);
        if (column == 0) {
            area.x = indent_of(row) + (list->desc->is_tree ? INDENT : 0);
        }

        dn_widget_draw_line(widget, row->cells[column], area, spec->align,
                            column == 0 ? color : dn_color_lerp(color, DN_INK_MUTED, 0.5f));
    }

    dn_draw_pop_clip(widget->canvas);
}

static void draw(const dn_widget *widget) {
    const dn_list *list = widget->state;
    float right = widget->size.x - BAR_WIDTH - 2;

    dn_widget_draw_background(widget);
    dn_widget_draw_rect(widget, (dn_rect){0, TOP - 1, widget->size.x, 1}, 0,
                        dn_color_fade(DN_INK_LINE, 0.6f));

    for (size_t i = 0; i < arrlenu(list->rows); i++) {
        draw_backing(widget, &list->rows[i], (float)(TOP + ROW * i));
    }

    for (int column = DN_LIST_COLUMNS - 1; column >= 0; column--) {
        float left = column > 0 ? right - list->desc->columns[column].width : 0;

        if (list->desc->columns[column].title) {
            draw_column(widget, column, left, right);
            right = left;
        }
    }

    if (last_first(list) > 0) {
        dn_widget_draw_rect(widget, thumb_of(widget), 2.5f,
                            widget->pressed && list->holds_bar ? DN_INK_ACCENT : dn_rgb(0x52647a));
    }
}

static void destroy(const dn_widget *widget) {
    arrfree(((dn_list *)widget->state)->rows);
}

const dn_widget_type dn_list_widget = {
    .name = "list",
    .style = "well",
    .state_size = sizeof(dn_list),
    .solid = true,
    .destroy = destroy,
    .input = input,
    .draw = draw,
};
