/* A list's cursor, and what moves it. The rest of its input is a scroll view's. */
#include "ui/widgets/list.h"

#include <math.h>
#include <stdio.h>

void dn_list_put_cursor(dn_ui *ui, dn_ui_node *list, int index) {
    dn_list_state *self = dn_list_of(list);
    self->reveals_cursor = true;

    if (index != self->cursor) {
        self->cursor = index;
        list->value = (float)index;
        dn_ui_raise(ui, list, (dn_ui_event){.kind = DN_UI_CHANGED, .index = index});
    }
}

void dn_list_activate(dn_ui *ui, dn_ui_node *list, int index) {
    const dn_ui_node *item = dn_list_node_of(list, index);
    char text[16];

    if (dn_node_is_usable(item)) {
        snprintf(text, sizeof text, "%d", index);
        dn_ui_play_sound(ui, item);
        dn_ui_post(ui, list->command, text);
        dn_ui_raise(ui, list, (dn_ui_event){.kind = DN_UI_ACTIVATED, .text = text, .index = index});
    }
}

static bool go_to(dn_ui *ui, dn_ui_node *list, int64_t index) {
    const dn_list_state *self = dn_list_of(list);
    int within = (int)(index < 0 ? 0 : (index < self->count ? index : self->count - 1));

    if (within != self->cursor && arrlen(self->nodes) > 0) {
        dn_ui_play_focus_sound(ui, self->nodes[0]);
    }

    dn_list_put_cursor(ui, list, within);
    return true;
}

/* False at an edge, so that the focus leaves the list. */
static bool move(dn_ui *ui, dn_ui_node *list, dn_vec2 direction) {
    const dn_list_state *self = dn_list_of(list);
    int columns = dn_box_columns(&list->box);
    int step = direction.x + direction.y < 0 ? -1 : 1;

    if (dn_along(direction, dn_box_scroll_axis(&list->box)) != 0) {
        int row = self->cursor / columns + step;
        return row >= 0 && row * columns < self->count &&
               go_to(ui, list, self->cursor + step * columns);
    }

    int column = self->cursor % columns + step;
    return column >= 0 && column < columns && self->cursor + step < self->count &&
           go_to(ui, list, self->cursor + step);
}

static bool jump(const dn_widget *widget, dn_ui_node *list) {
    const dn_list_state *self = dn_list_of(list);
    const dn_gesture *gesture = widget->gesture;
    float length = dn_along(widget->size, dn_box_scroll_axis(&list->box));
    int64_t page = (int64_t)fmax(length / dn_list_pitch(list), 1) * dn_box_columns(&list->box);

    if (dn_gesture_is_key(gesture, DN_KEY_HOME) || dn_gesture_is_key(gesture, DN_KEY_END)) {
        return go_to(widget->ui, list, gesture->raw->code == DN_KEY_END ? self->count : 0);
    }

    if (dn_gesture_is_key(gesture, DN_KEY_PAGE_UP)) {
        return go_to(widget->ui, list, self->cursor - page);
    }

    return dn_gesture_is_key(gesture, DN_KEY_PAGE_DOWN) &&
           go_to(widget->ui, list, self->cursor + page);
}

static bool shows(const dn_ui *ui, const dn_ui_node *item) {
    dn_placement placement = item ? dn_ui_place(ui, item) : (dn_placement){0};
    return dn_placement_shows(&placement);
}

/* An item that has been scrolled out of sight is first brought back. */
static bool activate(dn_ui *ui, dn_ui_node *list) {
    dn_list_state *self = dn_list_of(list);

    self->reveals_cursor = true;
    if (shows(ui, dn_list_node_of(list, self->cursor))) {
        dn_list_activate(ui, list, self->cursor);
    }

    return true;
}

bool dn_list_input(const dn_widget *widget) {
    dn_ui_node *list = dn_widget_node(widget);
    const dn_gesture *gesture = widget->gesture;
    bool has_items = dn_list_of(list)->count > 0;

    switch (gesture->kind) {
    case DN_GESTURE_MOVE:
        return has_items && move(widget->ui, list, gesture->direction);
    case DN_GESTURE_RAW:
        return has_items && jump(widget, list);
    case DN_GESTURE_ACTIVATE:
        return gesture->raw->kind != DN_RAW_MOUSE_BUTTON && activate(widget->ui, list);
    default:
        return dn_scroll_widget.type.input(widget);
    }
}

static dn_vec2 middle_of(const dn_ui *ui, const dn_ui_node *node) {
    dn_rect rect = dn_ui_place(ui, node).rect;
    return (dn_vec2){rect.x + rect.w / 2, rect.y + rect.h / 2};
}

static dn_ui_node *nearest_item(const dn_ui *ui, dn_ui_node *list, dn_vec2 point) {
    const dn_list_state *self = dn_list_of(list);
    dn_ui_node *best = NULL;
    float least = INFINITY;

    for (int i = 0; i < arrlen(self->nodes) && self->first + i < self->count; i++) {
        float distance = dn_vec2_distance(middle_of(ui, self->nodes[i]), point);

        if (distance < least && shows(ui, self->nodes[i])) {
            best = self->nodes[i];
            least = distance;
        }
    }

    return best;
}

void dn_list_approach(dn_ui *ui, dn_ui_node *node, const dn_ui_node *from) {
    bool is_list = node && !node->removed && node->stock == &dn_ui_list_widget;
    dn_ui_node *item = is_list ? nearest_item(ui, node, middle_of(ui, from)) : NULL;

    if (item) {
        dn_list_put_cursor(ui, node, dn_item_index(item));
    }
}

dn_ui_node *dn_list_target_at(const dn_ui *ui, dn_ui_node *list, dn_vec2 point) {
    dn_ui_node *item = nearest_item(ui, list, point);
    if (!item) {
        return list;
    }

    dn_placement placement = dn_ui_place(ui, item);
    float reach = list->box.spec.gap * placement.scale;
    dn_rect around = dn_rect_inset(placement.rect, dn_edges_of(-reach, -reach));
    bool end_shows = shows(ui, dn_list_node_of(list, dn_list_of(list)->count - 1));

    return end_shows && !dn_rect_contains(around, point) ? list : item;
}
