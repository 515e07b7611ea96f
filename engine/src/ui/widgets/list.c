/* Which rows of a list are built, and where they lie among those that are not. */
#include "ui/widgets/list.h"

#include "core/refuse.h"
#include "core/string.h"
#include "dunlin/ui_list.h"
#include "ui/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    NODE_LIMIT = 8192, /* of items in view */
    MOST_ROUNDS = 4    /* in which the items' size and their number settle each other */
};

static dn_box_axis axis_of(const dn_ui_node *list) {
    return dn_box_scroll_axis(&list->box);
}

static float *part_along(dn_vec2 *size, dn_box_axis axis) {
    return axis == DN_X ? &size->x : &size->y;
}

double dn_list_pitch(dn_ui_node *list) {
    const dn_list_state *self = dn_list_of(list);
    float given = dn_along(self->given_size, axis_of(list));

    return fmax(
        (given > 0 ? given : dn_along(self->grown_size, axis_of(list))) + list->box.spec.gap, 1);
}

static int rows_of(dn_ui_node *list) {
    int columns = dn_box_columns(&list->box);
    return (dn_list_of(list)->count + columns - 1) / columns;
}

static double length_of(dn_ui_node *list) {
    return fmax(rows_of(list) * dn_list_pitch(list) - list->box.spec.gap, 0);
}

/* The length of the view, less its padding. */
static double room_of(const dn_ui_node *list) {
    dn_edges padding = list->box.spec.padding;
    float both =
        axis_of(list) == DN_X ? padding.left + padding.right : padding.top + padding.bottom;

    return list->box.span[axis_of(list)].size - both;
}

dn_ui_node *dn_list_node_of(dn_ui_node *list, int index) {
    const dn_list_state *self = dn_list_of(list);
    int slot = index - self->first;

    return slot >= 0 && slot < arrlen(self->nodes) && index < self->count ? self->nodes[slot]
                                                                          : NULL;
}

static dn_layout item_layout(dn_ui_node *list) {
    const dn_list_state *self = dn_list_of(list);
    dn_vec2 given = self->given_size;
    dn_vec2 grown = self->grown_size;
    dn_size across = axis_of(list) == DN_Y ? DN_GROW(1) : (dn_size){0};

    return (dn_layout){.width = given.x > 0 ? DN_FIXED(given.x) : across,
                       .height = given.y > 0 ? DN_FIXED(given.y) : (dn_size){0},
                       .min_width = grown.x > 0 ? DN_SOME(grown.x) : DN_NONE(number),
                       .min_height = grown.y > 0 ? DN_SOME(grown.y) : DN_NONE(number),
                       .flow = dn_item_flow(list)};
}

/* Items keep the largest size that any has needed, so that nothing jumps as the list scrolls. */
static bool grow_items(dn_ui *ui, dn_ui_node *list) {
    dn_list_state *self = dn_list_of(list);
    dn_vec2 before = self->grown_size;

    for (dn_box_axis axis = DN_X; axis <= DN_Y; axis++) {
        dn_size rule = axis == DN_X ? list->layout.width : list->layout.height;
        bool matters = axis == axis_of(list) || rule.kind == DN_SIZE_FIT;
        float *grown = part_along(&self->grown_size, axis);

        for (int i = 0; matters && i < arrlen(self->nodes); i++) {
            *grown = dn_clamp(self->nodes[i]->box.span[axis].natural, *grown, DN_UI_LENGTH_LIMIT);
        }
    }

    bool has_grown = before.x != self->grown_size.x || before.y != self->grown_size.y;
    for (int i = 0; has_grown && i < arrlen(self->nodes); i++) {
        self->nodes[i]->layout = item_layout(list);
        dn_ui_respecify(ui, self->nodes[i]);
    }

    return has_grown;
}

static void set_node_count(dn_ui *ui, dn_ui_node *list, int count) {
    dn_list_state *self = dn_list_of(list);

    while (arrlen(self->nodes) > count) {
        dn_ui_discard(ui, arrpop(self->nodes));
    }

    while (arrlen(self->nodes) < count) {
        dn_ui_node *item = dn_item_build(ui, list, item_layout(list));
        if (!item) {
            return;
        }

        arrput(self->nodes, item);
    }
}

static void start_over_if_changed(dn_ui *ui, dn_ui_node *list) {
    dn_list_state *self = dn_list_of(list);
    int index =
        self->item_style ? dn_style_sheet_index(&ui->sheet, self->item_style) : DN_STYLE_ITEM;
    const dn_style *style = dn_ui_style_at(ui, index);
    dn_vec2 screen = ui->boxes.screen;

    if (self->is_outdated || screen.x != self->screen.x || screen.y != self->screen.y ||
        memcmp((const char *)style, (const char *)&self->sized_for, sizeof *style) != 0) {
        set_node_count(ui, list, 0);
        dn_ui_respecify(ui, list);
        memcpy(&self->sized_for, style, sizeof *style);
        self->screen = screen;
        self->grown_size = (dn_vec2){0, 0};
        self->is_outdated = false;
    }

    /* Inside another view, nothing else would stop it from showing every item. */
    float *most = part_along(&list->box.spec.max_size, axis_of(list));
    if (*most > dn_along(screen, axis_of(list))) {
        *most = dn_along(screen, axis_of(list));
        dn_box_respecify(&ui->boxes, &list->box);
    }
}

/* Enough for any position, so that scrolling builds nothing. Until an item has a size, one. */
static int rows_to_build(dn_ui_node *list) {
    bool is_sized = dn_along(dn_list_of(list)->grown_size, axis_of(list)) > 0;
    double in_view = ceil(list->box.span[axis_of(list)].size / dn_list_pitch(list)) + 2;
    int most = NODE_LIMIT / dn_box_columns(&list->box);

    return (int)fmin(fmin(is_sized ? in_view : 1, most), rows_of(list));
}

/* How far it is scrolled from the start of the whole list. */
static double offset_of(dn_ui_node *list) {
    const dn_list_state *self = dn_list_of(list);
    double offset = list->unbuilt_before + list->scroll;

    if (self->reveals_cursor) {
        int row = self->cursor / dn_box_columns(&list->box);
        double start = row * dn_list_pitch(list);
        double end = start + dn_list_pitch(list) - list->box.spec.gap;

        offset = fmin(fmax(offset, end - room_of(list)), start);
    }

    return fmax(fmin(offset, length_of(list) - room_of(list)), 0);
}

/* Returns whether the nodes now stand for other items. The row above the view may show in its
 * padding. */
static bool place_rows(dn_ui *ui, dn_ui_node *list) {
    dn_list_state *self = dn_list_of(list);
    int columns = dn_box_columns(&list->box);
    int rows = rows_to_build(list);
    double pitch = dn_list_pitch(list);
    int row = (int)fmax(fmin(floor(offset_of(list) / pitch) - 1, rows_of(list) - rows), 0);
    bool has_moved = row * columns != self->first || rows * columns != arrlen(self->nodes);

    list->scroll += list->unbuilt_before - row * pitch;
    list->unbuilt_before = row * pitch;
    list->unbuilt_after = (rows_of(list) - row - rows) * pitch;
    self->first = row * columns;
    set_node_count(ui, list, rows * columns);
    return has_moved;
}

static void show_items(dn_ui *ui, dn_ui_node *list) {
    dn_list_state *self = dn_list_of(list);
    dn_item_span items = dn_items_read(ui, list);

    for (int i = 0; i < arrlen(self->nodes) && !list->removed; i++) {
        dn_item_show(ui, self->nodes[i], &items, self->first + i);
    }
}

static void count_items(dn_ui *ui, dn_ui_node *list) {
    dn_list_state *self = dn_list_of(list);
    int count = dn_items_read(ui, list).count;

    if (count != self->count) {
        self->count = count;
        dn_box_invalidate(&ui->boxes, &list->box);
        dn_ui_lay_out(ui);
    }

    if (self->cursor >= count) {
        self->cursor = count > 0 ? count - 1 : 0;
        list->value = (float)self->cursor;
    }
}

static void settle(dn_ui *ui, dn_ui_node *list) {
    dn_list_state *self = dn_list_of(list);
    bool is_unread = self->is_unread;

    self->is_unread = false;
    start_over_if_changed(ui, list);

    if (is_unread) {
        count_items(ui, list);
    }

    for (int round = 0; round < MOST_ROUNDS && !list->removed; round++) {
        if (!place_rows(ui, list) && !is_unread) {
            break;
        }

        show_items(ui, list);
        dn_ui_lay_out(ui);
        is_unread = false;

        if (!list->removed && grow_items(ui, list)) {
            dn_box_invalidate(&ui->boxes, &list->box);
            dn_ui_lay_out(ui);
        }
    }

    list->scroll = offset_of(list) - list->unbuilt_before;
    list->face = dn_node_handle(dn_list_node_of(list, self->cursor));
    self->reveals_cursor = false;
}

void dn_ui_settle_lists(dn_ui *ui) {
    if (ui->settling_lists) {
        return;
    }

    dn_ui_hold(ui);
    ui->settling_lists = true;

    for (ptrdiff_t i = arrlen(ui->lists) - 1; i >= 0; i--) {
        if (dn_node_is_shown(ui->lists[i])) {
            settle(ui, ui->lists[i]);
        }
    }

    ui->settling_lists = false;
    dn_ui_release(ui);
}

void dn_ui_reread_lists(dn_ui *ui) {
    for (int i = 0; i < arrlen(ui->lists); i++) {
        dn_list_of(ui->lists[i])->is_unread = true;
    }
}

void dn_ui_seek_item(dn_ui *ui, const char *id) {
    const char *dot = strrchr(id, '.');
    char *end = NULL;
    long index = dot ? strtol(dot + 1, &end, 10) : -1;

    for (int i = 0; index >= 0 && end != dot + 1 && *end == '\0' && i < arrlen(ui->lists); i++) {
        dn_ui_node *list = ui->lists[i];
        size_t length = (size_t)(dot - id);

        if (list->id && strlen(list->id) == length && strncmp(list->id, id, length) == 0) {
            dn_list_of(list)->is_unread = true;
            dn_ui_settle(ui);

            if (index < dn_list_of(list)->count && !dn_list_node_of(list, (int)index)) {
                long row = index / dn_box_columns(&list->box);
                list->scroll = (double)row * dn_list_pitch(list) - list->unbuilt_before;
                dn_ui_settle(ui);
            }
        }
    }
}

static void set_value(dn_ui *ui, dn_ui_node *node, float value) {
    dn_list_state *self = dn_list_of(node);
    int cursor = (int)dn_clamp(value, 0, DN_LIST_BYTE_LIMIT);
    (void)ui;

    if (cursor != self->cursor) {
        self->cursor = cursor;
        self->reveals_cursor = true;
        self->is_unread = true;
    }

    node->value = (float)cursor;
}

static bool create(const dn_widget *widget) {
    const dn_node_desc *desc = widget->desc;
    dn_list_state *self = widget->state;
    dn_ui *ui = widget->ui;
    int style;

    dn_chars_set(&self->items, dn_chars_text(desc->items));
    self->key_field = dn_string_copy(desc->key_field);
    self->drag_field = dn_string_copy(desc->drag_field);
    self->item_style = dn_string_copy(desc->item_style);
    self->given_size = desc->item_size;
    self->is_unread = true;
    set_value(ui, dn_widget_node(widget), desc->value);
    arrput(ui->lists, dn_widget_node(widget));

    if (desc->layout.flow == DN_FLOW_OVERLAY) {
        return dn_fail("flow: a list is a column, a row or a grid");
    }

    return dn_ui_check_size("item_size", desc->item_size) &&
           (!desc->item_style || dn_style_sheet_find(&ui->sheet, desc->item_style, &style));
}

static void destroy(const dn_widget *widget) {
    dn_list_state *self = widget->state;
    dn_ui *ui = widget->ui;

    for (size_t i = 0; i < arrlenu(ui->lists); i++) {
        if (ui->lists[i] == dn_widget_node(widget)) {
            arrdelswap(ui->lists, i);
        }
    }

    arrfree(self->items);
    arrfree(self->nodes);
    dn_free(self->key_field);
    dn_free(self->drag_field);
    dn_free(self->item_style);
}

static dn_vec2 measure(const dn_widget *widget) {
    dn_ui_node *list = dn_widget_node(widget);
    dn_vec2 size = {0, 0};

    *part_along(&size, axis_of(list)) = (float)length_of(list);
    return size;
}

static void draw(const dn_widget *widget) {
    dn_scroll_widget.type.draw(widget);
}

static void child_changed(dn_ui *ui, dn_ui_node *node, dn_ui_node *child) {
    if (child->stock != &dn_item_widget) {
        dn_ui_conceal(ui, child, true);
        dn_list_of(node)->is_outdated = true;
    }
}

static void inherit(dn_ui *ui, dn_ui_node *node, dn_ui_node *old) {
    if (dn_list_of(old)->game_gives_items) {
        dn_ui_set_items(ui, node->handle, dn_list_of(old)->items);
    }
}

const dn_stock_widget dn_ui_list_widget = {
    .type = {.name = "list",
             .style = "list",
             .state_size = sizeof(dn_list_state),
             .focusable = true,
             .solid = true,
             .clips = true,
             .create = create,
             .destroy = destroy,
             .measure = measure,
             .input = dn_list_input,
             .draw = draw},
    .scrolls = true,
    .set_value = set_value,
    .child_changed = child_changed,
    .inherit = inherit,
};

dn_node dn_ui_list(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_ui_list_widget, desc, __func__);
}

void dn_ui_set_items(dn_ui *ui, dn_node list, const char *items) {
    dn_list_state *self = dn_ui_state(ui, list, &dn_ui_list_widget.type);

    if (self && dn_chars_set(&self->items, dn_chars_text(items))) {
        set_value(ui, dn_ui_get(ui, list), 0);
        self->reveals_cursor = true;
        self->is_unread = true;
        self->has_looked = false;
        self->has_complained = false;
        self->game_gives_items = true;

        if (dn_node_equal(ui->drag.source.node, list)) {
            dn_drag_cancel(ui);
        }
    }
}
