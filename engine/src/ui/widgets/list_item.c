/* The node that shows one item of a list: a button's face, holding a copy of the template. */
#include "dunlin/ui_list.h"

#include "core/refuse.h"
#include "ui/widgets/list.h"

#include <stdio.h>
#include <string.h>

/* What an item's ID adds to its list's: a dot, any index and the terminator. */
enum {
    INDEX_SUFFIX_SIZE = 13
};

static dn_vec2 measure(const dn_widget *widget) {
    bool has_parts = dn_node_child_count(dn_widget_node(widget)) > 0;
    return has_parts ? (dn_vec2){0, 0} : dn_button_widget.type.measure(widget);
}

static void draw(const dn_widget *widget) {
    dn_widget shown = *widget;

    if (dn_ui_focus_face(widget->ui) == dn_widget_node(widget) && !widget->ui->focus.ring_hidden) {
        shown.paint = widget->style->hover;
    }

    dn_button_widget.type.draw(&shown);
}

static bool input(const dn_widget *widget) {
    dn_ui_node *item = dn_widget_node(widget);
    dn_ui_node *list = dn_node_parent(item);

    /* A click counts only if the wheel has not put another item under it meanwhile. */
    if (widget->gesture->kind == DN_GESTURE_PRESS) {
        dn_list_put_cursor(widget->ui, list, dn_item_index(item));
        dn_list_of(list)->reveals_cursor = false;
    } else if (widget->gesture->kind == DN_GESTURE_ACTIVATE &&
               dn_item_index(item) == dn_list_of(list)->cursor) {
        dn_list_activate(widget->ui, list, dn_item_index(item));
    }

    return false;
}

const dn_stock_widget dn_item_widget = {
    .type = {.name = "item",
             .style = "item",
             .state_size = sizeof(int),
             .solid = true,
             .measure = measure,
             .input = input,
             .draw = draw},
};

/* It lies unseen in the root, to be laid out, and is drawn by the drag. */
static const dn_stock_widget ghost_widget = {
    .type = {.name = "ghost", .style = "item", .measure = measure, .draw = draw},
};

bool dn_list_admit(dn_ui_node *node) {
    dn_ui_node *above = dn_node_parent(node);

    while (above && above->stock != &dn_ui_list_widget && above->stock != &dn_item_widget) {
        above = dn_node_parent(above);
    }

    if (!above || above->stock == &dn_item_widget || node->stock == &dn_item_widget) {
        return true;
    }

    dn_list_of(above)->is_outdated = true;
    return !(node->type->input || node->type->focusable || node->type->solid) ||
           dn_fail("a %s cannot be in a list, whose items take all input themselves",
                   node->type->name);
}

static bool copy_children(dn_ui *ui, const dn_ui_node *from, dn_ui_node *to);

static bool copy_node(dn_ui *ui, dn_ui_node *model, dn_ui_node *parent) {
    dn_node_desc desc = {.parent = parent->handle,
                         .style = ui->sheet.styles[model->style].name,
                         .layout = model->layout,
                         .hidden = model->hidden,
                         .text_size = model->text_size,
                         .text_align = model->text_align,
                         .wrap = model->wraps,
                         .markup = model->markup};
    bool is_stock = model->stock->type.name != NULL;
    dn_ui_node *copy = is_stock ? dn_ui_build(ui, model->stock, &desc)
                                : dn_ui_build_custom(ui, model->type, &desc);
    if (!copy) {
        return false;
    }

    /* The stock widgets that a list admits hold no pointers. */
    if (is_stock) {
        memcpy(copy->state, model->state, model->type->state_size);
    }

    copy->model = model->handle;
    copy->value = model->value;
    copy->images = model->images;
    copy->look = model->look;
    return !is_stock || copy_children(ui, model, copy);
}

static bool copy_children(dn_ui *ui, const dn_ui_node *from, dn_ui_node *to) {
    for (int i = 0; i < dn_node_child_count(from); i++) {
        dn_ui_node *model = dn_node_child(from, i);

        if (!model->removed && model->stock != &dn_item_widget && !copy_node(ui, model, to)) {
            return false;
        }
    }

    return true;
}

static dn_ui_node *build(dn_ui *ui, dn_ui_node *list, const dn_stock_widget *stock,
                         dn_node_desc desc) {
    desc.style = dn_list_of(list)->item_style;
    desc.layout.flow = dn_item_flow(list);
    desc.sound = list->sound;
    desc.markup = list->markup;

    dn_ui_node *node = dn_ui_build(ui, stock, &desc);
    if (!node || !copy_children(ui, list, node)) {
        dn_list_complain(list);
        dn_ui_discard(ui, node);
        return NULL;
    }

    return node;
}

dn_ui_node *dn_item_build(dn_ui *ui, dn_ui_node *list, dn_layout layout) {
    dn_ui_node *item =
        build(ui, list, &dn_item_widget, (dn_node_desc){list->handle, .layout = layout});

    if (item) {
        item->is_internal = true;
        *(int *)dn_node_state(item) = -1;
    }

    return item;
}

dn_ui_node *dn_item_build_ghost(dn_ui *ui, dn_ui_node *list, dn_vec2 size) {
    dn_ui_node *ghost =
        build(ui, list, &ghost_widget,
              (dn_node_desc){.layout = {.width = DN_FIXED(size.x), .height = DN_FIXED(size.y)}});

    if (ghost) {
        ghost->look.opacity = 0;
    }

    return ghost;
}

static void show_value(dn_ui *ui, dn_ui_node *node, const dn_item_span *items, dn_reached value) {
    const dn_field *field = &value.field;
    bool is_number = dn_field_is_integer(field) || field->kind == DN_KIND_FLOAT;

    if (field->kind == DN_KIND_ASSET) {
        dn_ui_set_image(ui, node->handle, (dn_id)dn_field_get_int(field, value.at),
                        node->images.source);
    } else if (field->kind == DN_KIND_COLOR) {
        node->look.color = DN_SOME(*(const dn_color *)value.at);
    } else if (field->kind == DN_KIND_BOOL && node->stock != &dn_item_widget) {
        dn_ui_set_visible(ui, node->handle, *(const bool *)value.at);
    } else if (is_number && node->stock == &dn_progress_widget) {
        dn_ui_set_value(ui, node->handle, (float)dn_field_get_number(field, value.at));
    } else {
        dn_phrase phrase = {.text = dn_items_text(ui, items, value)};
        dn_ui_store_text(ui, node,
                         field->translate ? dn_translator_look_up(ui->translator, &phrase)
                                          : phrase.text);
    }
}

static void show_parts(dn_ui *ui, dn_ui_node *list, const dn_ui_node *parent,
                       const dn_item_span *items, int index) {
    for (int i = 0; i < dn_node_child_count(parent); i++) {
        dn_ui_node *part = dn_node_child(parent, i);
        const dn_ui_node *model = part->removed ? NULL : dn_ui_get(ui, part->model);
        if (!model) {
            dn_list_of(list)->is_outdated |= !part->removed && !dn_node_is_null(part->model);
            continue;
        }

        /* The template's own texts change with the language. */
        if (part->model_version != model->text_version) {
            part->model_version = model->text_version;
            dn_ui_store_text(ui, part, dn_chars_text(model->text));
        }

        if (model->tooltip) {
            dn_chars_set(&part->tooltip, model->tooltip);
        }

        dn_reached value =
            model->field ? dn_items_reach(list, items, index, model->field) : (dn_reached){0};
        if (value.at) {
            show_value(ui, part, items, value);
        }

        show_parts(ui, list, part, items, index);
    }
}

static void fill(dn_ui *ui, dn_ui_node *list, dn_ui_node *node, const dn_item_span *items,
                 int index) {
    dn_list_state *self = dn_list_of(list);
    dn_reached whole = dn_items_reach(list, items, index, NULL);

    if (dn_node_child_count(node) > 0) {
        show_parts(ui, list, node, items, index);
    } else if (dn_field_is_leaf(&whole.field) && !self->game_gives_text) {
        show_value(ui, node, items, whole);
    }

    /* Play may have made the tree settle, but showing an item is no part of play. */
    bool was_playing = dn_translator_set_playing(ui->translator, false);
    uint64_t version = node->text_version;

    dn_ui_raise(
        ui, list,
        (dn_ui_event){.node = node->handle, .kind = DN_UI_ITEM, .index = index, .item = whole.at});
    dn_translator_set_playing(ui->translator, was_playing);
    self->game_gives_text |= node->text_version != version;
}

/* In place, so that scrolling allocates nothing. The game's own use of an ID comes first. */
static void rename_item(dn_ui *ui, dn_ui_node *item, const char *list_id, int index) {
    size_t size = strlen(list_id) + INDEX_SUFFIX_SIZE;

    if (!item->id) {
        item->id = dn_alloc(size);
    } else if (*item->id && dn_id_map_get(&ui->ids, dn_id_hash(item->id)) == item) {
        dn_id_map_remove(&ui->ids, dn_id_hash(item->id));
    }

    snprintf(item->id, size, "%s.%d", list_id, index);
    const dn_ui_node *other = index >= 0 ? dn_id_map_get(&ui->ids, dn_id_hash(item->id)) : NULL;

    if (index < 0 || (other && other->stock != &dn_item_widget)) {
        *item->id = '\0';
    } else {
        dn_id_map_put(&ui->ids, dn_id_hash(item->id), item);
    }
}

static const char *kind_of(dn_ui *ui, dn_ui_node *list, const dn_item_span *items, int index) {
    const char *field = dn_list_of(list)->drag_field;
    if (!field) {
        return dn_chars_text(list->drag);
    }

    const char *kind = dn_items_text(ui, items, dn_items_reach(list, items, index, field));
    return strcmp(kind, "none") == 0 ? "" : kind;
}

void dn_item_show(dn_ui *ui, dn_ui_node *item, const dn_item_span *items, int index) {
    dn_ui_node *list = dn_node_parent(item);
    index = index < items->count ? index : -1;

    if (index != dn_item_index(item)) {
        *(int *)dn_node_state(item) = index;

        if (list->id) {
            rename_item(ui, item, list->id, index);
        }
    }

    item->look.opacity = index >= 0 ? 1 : 0;
    if (index >= 0) {
        dn_chars_set(&item->drag, kind_of(ui, list, items, index));
        fill(ui, list, item, items, index);
    }
}

void dn_item_show_ghost(dn_ui *ui, dn_ui_node *list, dn_ui_node *ghost, int index) {
    dn_item_span items = dn_items_read(ui, list);

    dn_ui_hold(ui);
    fill(ui, list, ghost, &items, index);
    dn_ui_release(ui);
}

int dn_ui_item_index(const dn_ui *ui, dn_node node) {
    dn_ui_node *found = ui ? dn_ui_get(ui, node) : NULL;

    while (found && found->stock != &dn_item_widget) {
        found = dn_node_container(found);
    }

    return found ? dn_item_index(found) : -1;
}

static const dn_ui_node *find_part(const dn_ui *ui, const dn_ui_node *node, const char *id) {
    const dn_ui_node *found = *id && strcmp(dn_ui_id(ui, node->model), id) == 0 ? node : NULL;

    for (int i = 0; !found && i < dn_node_child_count(node); i++) {
        found = find_part(ui, dn_node_child(node, i), id);
    }

    return found;
}

dn_node dn_ui_item_part(const dn_ui *ui, dn_node item, const char *id) {
    const dn_ui_node *node = DN_UI_REQUIRE(ui, item);
    const dn_ui_node *part = node && id ? find_part(ui, node, id) : NULL;

    if (node && !part) {
        DN_REFUSE("the item has no part \"%s\"", dn_chars_text(id));
    }

    return dn_node_handle(part);
}
