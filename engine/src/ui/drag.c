/* What may be dragged where, and the command that a drop posts. */
#include "core/causes.h"
#include "event/words.h"
#include "ui/widgets/list.h"

#include <stdio.h>
#include <string.h>

dn_drag_end dn_drag_end_of(dn_ui_node *node) {
    if (node->stock == &dn_item_widget) {
        return (dn_drag_end){dn_node_parent(node)->handle, dn_item_index(node)};
    }

    return (dn_drag_end){node->handle,
                         node->stock == &dn_ui_list_widget ? dn_list_of(node)->count : -1};
}

bool dn_drag_is_source(const dn_ui *ui, dn_drag_end end) {
    return dn_node_equal(end.node, ui->drag.source.node) && end.index == ui->drag.source.index;
}

/* A list's kind is that of its items. */
static bool is_draggable(const dn_ui_node *node) {
    return *dn_chars_text(node->drag) != '\0' && node->stock != &dn_ui_list_widget;
}

bool dn_drag_arm(dn_ui *ui, dn_ui_node *node) {
    dn_drag_cancel(ui);

    while (node && !is_draggable(node)) {
        node = dn_node_container(node);
    }

    if (!node || !dn_node_is_usable(node)) {
        return false;
    }

    dn_ui_drag *drag = &ui->drag;
    dn_rect rect = dn_ui_place(ui, node).rect;

    drag->source = dn_drag_end_of(node);
    drag->size = dn_box_size(&node->box);
    drag->pressed_at = ui->input.pressed_at;
    drag->grip = dn_vec2_sub(drag->pressed_at, (dn_vec2){rect.x, rect.y});
    dn_chars_set(&drag->kind, node->drag);

    if (drag->source.index < 0 ||
        dn_items_mark(ui, dn_node_parent(node), drag->source.index, &drag->item)) {
        drag->phase = DN_DRAG_ARMED;
    }

    return drag->phase == DN_DRAG_ARMED;
}

void dn_drag_begin(dn_ui *ui, dn_drag_phase phase) {
    dn_ui_drag *drag = &ui->drag;
    dn_ui_node *source = dn_ui_get(ui, drag->source.node);

    drag->phase = phase;
    if (drag->source.index >= 0) {
        drag->ghost = dn_node_handle(dn_item_build_ghost(ui, source, drag->size));
    }

    dn_ui_play_focus_sound(ui, source);
    dn_drag_check(ui);
}

void dn_drag_cancel(dn_ui *ui) {
    ui->drag.phase = DN_DRAG_NONE;
    dn_ui_discard(ui, dn_ui_get(ui, ui->drag.ghost));
}

void dn_drag_check(dn_ui *ui) {
    dn_ui_drag *drag = &ui->drag;
    if (drag->phase == DN_DRAG_NONE) {
        return;
    }

    dn_ui_node *source = dn_ui_get(ui, drag->source.node);
    bool is_item = drag->source.index >= 0;
    bool is_there = dn_node_is_usable(source) && dn_node_is_within(source, dn_ui_scope(ui)) &&
                    (is_item ? dn_items_follow(ui, source, &drag->item, &drag->source.index)
                             : strcmp(dn_chars_text(source->drag), drag->kind) == 0);

    if (!is_there || (drag->phase == DN_DRAG_BY_FOCUS && !dn_ui_focus_node(ui))) {
        dn_drag_cancel(ui);
    } else if (dn_ui_get(ui, drag->ghost)) {
        dn_item_show_ghost(ui, source, dn_ui_get(ui, drag->ghost), drag->source.index);
    }
}

static const char *accepts_of(const dn_ui_node *node) {
    return (node->stock == &dn_item_widget ? dn_node_parent(node) : node)->accepts;
}

static dn_ui_node *pointed_at(const dn_ui *ui) {
    if (ui->drag.phase == DN_DRAG_BY_FOCUS) {
        return dn_ui_focus_face(ui);
    }

    dn_ui_node *node = ui->input.pointer_inside ? dn_ui_hit(ui, ui->input.pointer) : NULL;
    return node && node->stock == &dn_ui_list_widget
               ? dn_list_target_at(ui, node, ui->input.pointer)
               : node;
}

dn_ui_node *dn_drag_target(const dn_ui *ui) {
    dn_ui_node *node = dn_drag_is_active(&ui->drag) ? pointed_at(ui) : NULL;

    while (node && !accepts_of(node) && !dn_drag_is_source(ui, dn_drag_end_of(node))) {
        node = dn_node_container(node);
    }

    return node;
}

static bool has_word(const char *words, const char *word) {
    while (words && *words) {
        size_t length = strcspn(words, " ,");

        if (length == strlen(word) && strncmp(words, word, length) == 0) {
            return true;
        }

        words += length + (words[length] != '\0');
    }

    return false;
}

static dn_drag describe(const dn_ui *ui, dn_ui_node *target) {
    dn_drag_end from = ui->drag.source;
    dn_drag_end to = dn_drag_end_of(target);

    return (dn_drag){ui->drag.kind,
                     {dn_ui_id(ui, from.node), from.index, dn_ui_id(ui, to.node), to.index},
                     ui->drag.user};
}

bool dn_drag_is_accepted(const dn_ui *ui, dn_ui_node *target) {
    if (!target || !dn_node_is_usable(target) || !has_word(accepts_of(target), ui->drag.kind) ||
        dn_drag_is_source(ui, dn_drag_end_of(target))) {
        return false;
    }

    dn_drag drag = describe(ui, target);
    return !ui->drag.allows || ui->drag.allows(&drag);
}

static void append_end(char **line, const char *id, int index) {
    char number[16];

    snprintf(number, sizeof number, "%d", index);
    dn_words_quote(line, id);
    dn_words_quote(line, number);
}

static void post(dn_ui *ui, const char *command, const dn_drop *drop) {
    char *line = NULL;

    for (const char *at = command; *at; at++) {
        arrput(line, *at);
    }

    append_end(&line, drop->from, drop->from_index);
    append_end(&line, drop->to, drop->to_index);
    arrput(line, '\0');
    dn_ui_post(ui, line, NULL);
    arrfree(line);
}

bool dn_drag_drop(dn_ui *ui) {
    dn_drag_check(ui);

    dn_ui_node *target = dn_drag_target(ui);
    if (!target || !dn_drag_is_accepted(ui, target)) {
        return false;
    }

    dn_drop drop = describe(ui, target).drop;
    dn_ui_node *owner = target->stock == &dn_item_widget ? dn_node_parent(target) : target;

    dn_drag_cancel(ui);
    dn_ui_play_sound(ui, target);

    if (owner->drop && *owner->drop) {
        post(ui, owner->drop, &drop);
    }

    return true;
}

bool dn_ui_dragging(const dn_ui *ui) {
    if (!ui) {
        return DN_REFUSE("the UI is NULL");
    }

    return dn_drag_is_active(&ui->drag);
}

void dn_ui_set_drag(dn_ui *ui, dn_node node, const char *kind) {
    dn_ui_node *found = DN_UI_REQUIRE(ui, node);

    /* A list's callback cannot tell the ghost from an item. */
    if (!found || dn_node_equal(node, ui->drag.ghost)) {
        return;
    }

    if (kind && !found->id && found->stock != &dn_item_widget) {
        DN_REFUSE("a node that drags needs an ID, for the drop's command");
    } else {
        dn_chars_set(&found->drag, dn_chars_text(kind));
    }
}

void dn_ui_filter_drops(dn_ui *ui, dn_drop_filter_fn *allows, void *user) {
    if (!ui) {
        DN_REFUSE("the UI is NULL");
        return;
    }

    ui->drag.allows = allows;
    ui->drag.user = user;
}

bool dn_command_drop(const dn_command_call *call, dn_drop *drop) {
    if (DN_REFUSED_NULL(call) || DN_REFUSED_NULL(drop)) {
        return false;
    }

    int first = call->count - 4;
    if (first < 0) {
        return dn_fail("expected " DN_DROP_USAGE);
    }

    drop->from = call->args[first];
    drop->to = call->args[first + 2];
    return dn_command_int(call, first + 1, &drop->from_index) &&
           dn_command_int(call, first + 3, &drop->to_index);
}
