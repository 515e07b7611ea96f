/* Removing nodes. A removed node is stale and hidden at once, but it stays linked, and its memory
 * stays good, until no callback is running. That is what makes removal safe from anywhere. */
#include "core/refuse.h"
#include "ui/hooks.h"
#include "ui/tree.h"

static void free_slot(dn_ui *ui, uint32_t index) {
    dn_node_slot *slot = &ui->slots[index];
    slot->node = NULL;
    slot->tweens = 0;

    /* A slot that has run out of generations is retired. */
    if (slot->generation < UINT32_MAX) {
        slot->generation++;
        arrput(ui->free_slots, index);
    }
}

static void mark_removed(dn_ui *ui, dn_ui_node *node) {
    if (node->removed) {
        return;
    }

    node->removed = true;
    node->box.removed = true;
    node->box.hidden = true;
    dn_ui_leave_style(ui, node);
    free_slot(ui, node->handle.index);

    /* An item of a list may have lost its ID to another. */
    if (node->id && dn_id_map_get(&ui->ids, dn_id_hash(node->id)) == node) {
        dn_id_map_remove(&ui->ids, dn_id_hash(node->id));
    }

    for (int i = 0; i < dn_node_child_count(node); i++) {
        mark_removed(ui, dn_node_child(node, i));
    }
}

void dn_ui_discard(dn_ui *ui, dn_ui_node *node) {
    if (!node || node->removed) {
        return;
    }

    dn_ui_hold(ui);
    dn_node_share_preferences(node, -1);
    mark_removed(ui, node);
    arrput(ui->removed, node);
    dn_box_respecify(&ui->boxes, &node->box);
    ui->focus.unchecked = true;
    dn_ui_tell_parent(ui, node);
    dn_ui_release(ui);
}

static void free_subtree(dn_ui *ui, dn_ui_node *node) {
    while (dn_node_child_count(node) > 0) {
        free_subtree(ui, dn_node_child(node, dn_node_child_count(node) - 1));
    }

    if (node->type->destroy) {
        dn_widget_call hook;
        node->type->destroy(dn_widget_call_prepare(&hook, ui, node));
    }

    dn_box_detach(&ui->boxes, &node->box);
    dn_free(node->id);
    dn_free(node->command);
    arrfree(node->text);
    arrfree(node->tooltip);
    dn_node_free_phrases(node);
    arrfree(node->drag);
    dn_free(node->accepts);
    dn_free(node->drop);
    dn_free(node->field);
    dn_free(node);
}

void dn_ui_hold(dn_ui *ui) {
    ui->callbacks++;
}

/* In the order of removal, which has any descendant before its ancestor. A destroy hook may add to
 * the list. */
void dn_ui_release(dn_ui *ui) {
    if (ui->callbacks == 1) {
        for (int i = 0; i < arrlen(ui->removed); i++) {
            free_subtree(ui, ui->removed[i]);
        }

        arrclear(ui->removed);
    }

    ui->callbacks--;
}

void dn_ui_remove(dn_ui *ui, dn_node node) {
    if (!ui) {
        DN_REFUSE("the UI is NULL");
        return;
    }

    dn_ui_node *found = dn_ui_get(ui, node);

    if (found && found->is_internal) {
        DN_REFUSE("the node is a part of a widget, and goes only with that");
    } else {
        dn_ui_discard(ui, found);
    }
}

void dn_ui_clear(dn_ui *ui, dn_node node) {
    dn_ui_node *parent = ui && dn_node_is_null(node) ? ui->root : DN_UI_REQUIRE(ui, node);
    if (!parent) {
        return;
    }

    dn_ui_hold(ui);

    for (int i = dn_node_child_count(parent) - 1; i >= 0; i--) {
        if (!dn_node_child(parent, i)->is_internal) {
            dn_ui_discard(ui, dn_node_child(parent, i));
        }
    }

    dn_ui_release(ui);
}
