/* Reloading a UI file: its nodes are replaced by those of the new version. A new node takes over
 * the handle of the old one with the same ID, and is called its heir. That keeps the focus, tweens,
 * open dialogs and the handles that a game holds. */
#include "ui/files/mount.h"

#include "ui/tree.h"

typedef struct inheritance {
    dn_ui_node *old;
    dn_ui_node *heir;
} inheritance;

typedef struct dn_succession {
    dn_ui_node *old_top;
    dn_id_map old_by_id;
    inheritance *pairs;
} dn_succession;

/* What a file gave is the same in every language. Values can only have come from the game. */
static dn_id text_id(const dn_ui_node *node) {
    const dn_phrase *phrase = dn_node_phrase(node);
    bool is_bare = phrase && !phrase->plural && !(phrase->values && phrase->values->name);

    return dn_id_hash(is_bare ? phrase->text : node->text);
}

void dn_ui_mark_origin(dn_ui_node *top, uint32_t mount) {
    if (top->origin.mount != 0) {
        return;
    }

    top->origin = (dn_node_origin){.mount = mount,
                                   .text = text_id(top),
                                   .image = top->images.normal,
                                   .value = top->value,
                                   .style = top->style,
                                   .hidden = top->hidden,
                                   .disabled = top->disabled};

    for (int i = 0; i < dn_node_child_count(top); i++) {
        dn_ui_mark_origin(dn_node_child(top, i), mount);
    }
}

/* A node that the game put among the file's. What a custom widget holds is its own affair. */
static bool is_guest(const dn_ui_node *node) {
    const dn_ui_node *parent = dn_node_parent(node);
    return node->origin.mount != parent->origin.mount && !node->is_internal &&
           parent->stock->type.name;
}

static void move_ids(dn_ui_node *node, dn_id_map *from, dn_id_map *to) {
    if (node->removed) {
        return;
    }

    if (node->id && *node->id) {
        dn_id_map_remove(from, dn_id_hash(node->id));
        dn_id_map_put(to, dn_id_hash(node->id), node);
    }

    for (int i = 0; i < dn_node_child_count(node); i++) {
        if (!is_guest(dn_node_child(node, i))) {
            move_ids(dn_node_child(node, i), from, to);
        }
    }
}

/* The tree lists layers and updating nodes by handle. */
static void trade_listings(dn_node *list, dn_node a, dn_node b) {
    for (size_t i = 0; i < arrlenu(list); i++) {
        if (dn_node_equal(list[i], a) || dn_node_equal(list[i], b)) {
            list[i] = dn_node_equal(list[i], a) ? b : a;
        }
    }
}

static void trade_handles(dn_ui *ui, dn_ui_node *old, dn_ui_node *heir) {
    dn_node kept = old->handle;
    trade_listings(ui->updating, kept, heir->handle);
    trade_listings(ui->focus.layers, kept, heir->handle);

    /* A dialog that is no longer one must close, which it does as the old node goes. */
    for (size_t i = 0; !heir->stock->floats && i < arrlenu(ui->focus.open); i++) {
        if (dn_node_equal(ui->focus.open[i].node, kept)) {
            ui->focus.open[i].node = heir->handle;
        }
    }

    old->handle = heir->handle;
    heir->handle = kept;
    ui->slots[old->handle.index].node = old;
    ui->slots[heir->handle.index].node = heir;
}

void dn_ui_inherit_handle(dn_ui *ui, dn_ui_node *node, const dn_ui_node *parent) {
    dn_succession *succession = ui->mounts.succession;
    if (!succession) {
        return;
    }

    dn_ui_node *top = succession->old_top;
    dn_ui_node *old = node->id ? dn_id_map_get(&succession->old_by_id, dn_id_hash(node->id)) : NULL;

    /* The top node is the old top's heir, whatever their IDs. */
    if (!succession->pairs && parent == dn_node_parent(top)) {
        old = top;
    } else if (!old || old == top) {
        return;
    }

    trade_handles(ui, old, node);
    arrput(succession->pairs, ((inheritance){old, node}));
}

static void carry_contents(dn_ui *ui, const dn_ui_node *old, dn_ui_node *heir) {
    if (old->value != old->origin.value) {
        dn_ui_set_value(ui, heir->handle, old->value);
    }

    if (text_id(old) == old->origin.text) {
        return;
    }

    /* An option that has gone is no fault of anyone's. */
    if (heir->stock->set_text) {
        heir->stock->set_text(ui, heir, dn_chars_text(old->text));
    } else if (dn_node_phrase(old)) {
        dn_ui_set_phrase(ui, heir->handle, dn_node_phrase(old));
    } else {
        dn_ui_set_text(ui, heir->handle, dn_chars_text(old->text));
    }
}

/* What has been changed since the old node was built stays, and the file decides the rest. */
static void carry_state(dn_ui *ui, dn_ui_node *old, dn_ui_node *heir) {
    if (old->type == heir->type && heir->stock->inherit) {
        heir->stock->inherit(ui, heir, old);
    }

    if (old->type == heir->type) {
        carry_contents(ui, old, heir);
    }

    if (old->images.normal != old->origin.image) {
        dn_ui_set_image(ui, heir->handle, old->images.normal, old->images.source);
    }

    if (old->style != old->origin.style) {
        dn_ui_restyle(ui, heir, old->style);
    }

    if (old->hidden != old->origin.hidden) {
        dn_ui_set_visible(ui, heir->handle, !old->hidden);
    }

    if (old->disabled != old->origin.disabled) {
        dn_ui_set_enabled(ui, heir->handle, !old->disabled);
    }

    dn_optional_color color = heir->look.color;
    heir->look = old->look;
    heir->look.color = color;

    heir->on_event = old->on_event;
    heir->user = old->user;
    heir->scroll = old->unbuilt_before + old->scroll;
}

static int height_of(const dn_ui_node *node) {
    int height = 0;

    for (int i = 0; i < dn_node_child_count(node); i++) {
        int below = 1 + height_of(dn_node_child(node, i));
        height = below > height ? below : height;
    }

    return height;
}

static void adopt_guests(dn_ui *ui, dn_ui_node *old, dn_ui_node *heir) {
    for (int i = 0; i < dn_node_child_count(old); i++) {
        dn_ui_node *child = dn_node_child(old, i);

        if (child->removed || !is_guest(child) ||
            heir->box.depth + height_of(child) >= DN_BOX_DEPTH_LIMIT) {
            continue;
        }

        /* A box may change its depth only while it waits for no layout. */
        dn_ui_lay_out(ui);
        dn_node_share_preferences(child, -1);
        dn_box_reparent(&ui->boxes, &heir->box, &child->box);
        dn_node_share_preferences(child, 1);
        i--;

        dn_ui_conceal(ui, child, false);
        dn_ui_tell_parent(ui, child);
    }
}

static void take_place(dn_ui *ui, dn_ui_node *old_top, dn_ui_node *top) {
    dn_box *parent = top->box.parent;

    dn_children_swap(&parent->children, &old_top->box, &top->box);
    dn_box_invalidate(&ui->boxes, parent);
    dn_ui_tell_parent(ui, old_top);
    dn_ui_tell_parent(ui, top);
}

/* Removing a node frees its ID, which may be an heir's by now. */
static void forget_ids(dn_ui_node *node) {
    dn_free(node->id);
    node->id = NULL;

    for (int i = 0; i < dn_node_child_count(node); i++) {
        if (!is_guest(dn_node_child(node, i))) {
            forget_ids(dn_node_child(node, i));
        }
    }
}

static void hand_over(dn_ui *ui, const dn_succession *succession, dn_ui_node *top) {
    dn_ui_mark_origin(top, succession->old_top->origin.mount);
    take_place(ui, succession->old_top, top);

    for (size_t i = 0; i < arrlenu(succession->pairs); i++) {
        inheritance pair = succession->pairs[i];

        if (!pair.heir->removed && !pair.heir->is_internal) {
            carry_state(ui, pair.old, pair.heir);
        }
    }

    for (size_t i = 0; i < arrlenu(succession->pairs); i++) {
        if (!succession->pairs[i].heir->removed) {
            adopt_guests(ui, succession->pairs[i].old, succession->pairs[i].heir);
        }
    }

    forget_ids(succession->old_top);
    dn_ui_discard(ui, succession->old_top);

    /* The file's `focused` applies only if the focus has been lost. */
    if (dn_ui_focus_node(ui)) {
        arrclear(ui->focus.wanted);
    }
}

bool dn_ui_rebuild_file(dn_ui *ui, dn_ui_node *old_top, dn_id asset) {
    dn_succession succession = {.old_top = old_top};
    dn_node parent = dn_node_parent(old_top)->handle;

    dn_ui_hold(ui);
    dn_ui_cancel(ui);
    move_ids(old_top, &ui->ids, &succession.old_by_id);

    /* A trial comes first, since handles that have been handed over cannot be taken back. */
    dn_ui_node *top = dn_ui_build_file(ui, parent, asset);

    if (top && !old_top->removed) {
        dn_ui_discard(ui, top);
        ui->mounts.succession = &succession;
        top = dn_ui_build_file(ui, parent, asset);
        ui->mounts.succession = NULL;
    }

    if (top && !old_top->removed) {
        hand_over(ui, &succession, top);
    } else {
        dn_ui_discard(ui, top);
        move_ids(old_top, &succession.old_by_id, &ui->ids);
    }

    dn_id_map_free(&succession.old_by_id);
    arrfree(succession.pairs);
    dn_ui_release(ui);
    return top != NULL;
}
