/* Adding nodes. */
#include "core/causes.h"
#include "core/string.h"
#include "ui/check.h"
#include "ui/hooks.h"
#include "ui/widgets/widgets.h"

enum {
    STATE_SIZE_LIMIT = 16 << 20
};

static const dn_stock_widget no_extras = {0};

static bool check_type(const dn_widget_type *type) {
    if (!type || !type->name || !*type->name) {
        return dn_fail("a widget type needs a name");
    }

    return type->state_size <= STATE_SIZE_LIMIT ||
           dn_fail("the state of \"%s\" is over the limit of %d bytes", type->name,
                   STATE_SIZE_LIMIT);
}

static bool check_id(const dn_ui *ui, const char *id) {
    return !id || !*id || !dn_id_map_get(&ui->ids, dn_id_hash(id)) ||
           dn_fail("the ID \"%s\" is in use", id);
}

/* The root, which is built first, has no parent. */
static bool find_parent(const dn_ui *ui, dn_node handle, dn_ui_node **parent) {
    *parent = dn_node_is_null(handle) ? ui->root : dn_ui_get(ui, handle);

    if (!*parent) {
        return dn_node_is_null(handle) || dn_fail("the parent is stale");
    }

    return (*parent)->box.depth < DN_BOX_DEPTH_LIMIT ||
           dn_fail("nodes are nested past the limit of %d", DN_BOX_DEPTH_LIMIT);
}

static bool find_style(const dn_ui *ui, const dn_widget_type *type, const char *name, int *style) {
    name = name ? name : type->style;
    return dn_style_sheet_find(&ui->sheet, name ? name : "box", style);
}

static dn_node take_slot(dn_ui *ui, dn_ui_node *node) {
    if (arrlen(ui->free_slots) == 0) {
        arrput(ui->free_slots, (uint32_t)arrlen(ui->slots));
        arrput(ui->slots, ((dn_node_slot){.generation = 1}));
    }

    uint32_t index = arrpop(ui->free_slots);
    ui->slots[index].node = node;
    return (dn_node){index, ui->slots[index].generation};
}

static void *user_of(const dn_ui *ui, const dn_widget_type *type) {
    void *user = dn_id_map_get(&ui->type_users, (uintptr_t)type);
    return user ? user : type->user;
}

static void copy_desc(dn_ui_node *node, const dn_node_desc *desc) {
    node->id = desc->id && *desc->id ? dn_string_copy(desc->id) : NULL;
    node->command = dn_string_copy(desc->command);
    node->on_event = desc->on_event;
    node->user = desc->user;
    node->accepts = desc->accepts && *desc->accepts ? dn_string_copy(desc->accepts) : NULL;
    node->drop = dn_string_copy(desc->drop);
    node->field = dn_string_copy(desc->field);
    dn_chars_set(&node->drag, dn_chars_text(desc->drag));

    dn_node_set_text(node, dn_chars_text(desc->text));
    dn_chars_set(&node->tooltip, dn_chars_text(desc->tooltip));
    node->value = desc->value;
    node->images = (dn_node_images){desc->image, desc->hover_image, desc->pressed_image,
                                    desc->disabled_image, desc->source};

    node->layout = desc->layout;
    node->text_size = desc->text_size;
    node->text_align = desc->text_align;
    node->wraps = desc->wrap;
    node->markup = desc->markup && node->stock != &dn_field_widget;
    node->sound = desc->sound;
    node->look = (dn_look){.opacity = 1, .scale = 1, .color = desc->color};

    node->hidden = desc->hidden;
    node->disabled = desc->disabled;
    node->prefers_focus = desc->focused;
    node->preferences = desc->focused;
}

void dn_ui_tell_parent(dn_ui *ui, dn_ui_node *child) {
    dn_ui_node *parent = dn_node_parent(child);

    if (parent && parent->stock->child_changed) {
        parent->stock->child_changed(ui, parent, child);
    }
}

static void enlist(dn_ui *ui, dn_ui_node *node, dn_ui_node *parent) {
    node->handle = take_slot(ui, node);

    if (node->id) {
        dn_id_map_put(&ui->ids, dn_id_hash(node->id), node);
    }

    if (node->type->update && !node->stock->updates_with_focus) {
        arrput(ui->updating, node->handle);
    }

    if (node->stock->floats) {
        arrput(ui->focus.layers, node->handle);
    }

    dn_ui_inherit_handle(ui, node, parent);

    if (parent) {
        dn_box_attach(&ui->boxes, &parent->box, &node->box);
    }

    dn_node_share_preferences(node, 1);
    dn_ui_join_style(ui, node);
    dn_ui_respecify(ui, node);
    ui->focus.unchecked = true;
    dn_ui_tell_parent(ui, node);
}

static bool create(dn_ui *ui, dn_ui_node *node, const dn_node_desc *desc) {
    dn_widget_call hook;
    dn_widget_call_prepare(&hook, ui, node)->desc = desc;

    if ((arrlen(ui->lists) > 0 && !dn_list_admit(node)) ||
        (node->type->create && !node->type->create(&hook.widget))) {
        dn_ui_discard(ui, node);
        return false;
    }

    dn_ui_link_setting(ui, node);

    if (desc->focused) {
        arrput(ui->focus.wanted, node->handle);
    }

    return !node->removed || dn_fail("the node was removed while it was being made");
}

static dn_ui_node *build(dn_ui *ui, const dn_widget_type *type, const dn_stock_widget *stock,
                         const dn_node_desc *desc) {
    static const dn_node_desc defaults = {0};
    desc = desc ? desc : &defaults;

    dn_ui_node *parent;
    int style;

    if (!check_type(type) || !dn_ui_check_desc(desc) || !check_id(ui, desc->id) ||
        !find_parent(ui, desc->parent, &parent) || !find_style(ui, type, desc->style, &style)) {
        return NULL;
    }

    if (dn_node_is_null(desc->parent)) {
        dn_ui_check_null_parent(ui, desc->id);
    }

    dn_ui_node *node = dn_alloc(sizeof *node + type->state_size);
    node->type = type;
    node->stock = stock;
    node->type_user = user_of(ui, type);
    node->style = style;
    copy_desc(node, desc);
    dn_ui_take_phrases(ui, node, desc);

    dn_ui_hold(ui);
    enlist(ui, node, parent);
    dn_node handle = create(ui, node, desc) ? node->handle : DN_NO_NODE;
    dn_ui_release(ui);

    return dn_ui_get(ui, handle);
}

dn_ui_node *dn_ui_build(dn_ui *ui, const dn_stock_widget *stock, const dn_node_desc *desc) {
    return build(ui, &stock->type, stock, desc);
}

dn_ui_node *dn_ui_build_custom(dn_ui *ui, const dn_widget_type *type, const dn_node_desc *desc) {
    return build(ui, type, &no_extras, desc);
}

dn_ui_node *dn_ui_build_child(dn_ui *ui, const dn_stock_widget *stock, const dn_ui_node *owner,
                              const char *suffix, dn_node_desc desc) {
    char *id = owner->id ? dn_string_format("%s.%s", owner->id, suffix) : NULL;

    /* The game's own use of the name comes first. */
    desc.id = id && !dn_id_map_get(&ui->ids, dn_id_hash(id)) ? id : NULL;
    dn_ui_node *child = dn_ui_build(ui, stock, &desc);

    dn_free(id);
    return child;
}

static dn_node add(dn_ui *ui, const dn_widget_type *type, const dn_stock_widget *stock,
                   const dn_node_desc *desc, const char *call) {
    if (!ui) {
        dn_refuse(call, "the UI is NULL");
        return DN_NO_NODE;
    }

    dn_ui_node *node = build(ui, type, stock, desc);
    if (!node) {
        dn_ui_refuse_failure(call);
    }

    return dn_node_handle(node);
}

dn_node dn_ui_add_stock(dn_ui *ui, const dn_stock_widget *stock, const dn_node_desc *desc,
                        const char *call) {
    return add(ui, &stock->type, stock, desc, call);
}

dn_node dn_ui_add(dn_ui *ui, const dn_widget_type *type, const dn_node_desc *desc) {
    return add(ui, type, &no_extras, desc, __func__);
}

bool dn_ui_register(dn_ui *ui, const dn_widget_type *type, void *user) {
    if (DN_REFUSED_NULL(ui) || DN_REFUSED_NULL(type) || DN_REFUSED_NULL(type->name) ||
        DN_REFUSED(!*type->name, "type->name is empty")) {
        return false;
    }

    arrput(ui->registered, type);
    dn_id_map_put(&ui->types_by_name, dn_id_hash(type->name), (void *)type);

    if (user) {
        dn_id_map_put(&ui->type_users, (uintptr_t)type, user);
    }

    return true;
}
