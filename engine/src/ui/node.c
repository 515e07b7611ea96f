/* Questions about one node, and finding nodes by handle and by ID. */
#include "ui/node.h"

#include "core/causes.h"
#include "core/suggest.h"
#include "core/utf8.h"
#include "ui/tree.h"

#include <string.h>

/* Enough that a counter gaining digits never has to grow. */
enum {
    SPARE_CAPACITY = 32
};

bool dn_node_is_shown(const dn_ui_node *node) {
    while (node && !node->box.hidden) {
        node = dn_node_parent(node);
    }

    return node == NULL;
}

bool dn_node_is_enabled(const dn_ui_node *node) {
    while (node && !node->disabled) {
        node = dn_node_parent(node);
    }

    return node == NULL;
}

bool dn_node_is_usable(const dn_ui_node *node) {
    return node && dn_node_is_shown(node) && dn_node_is_enabled(node);
}

bool dn_node_is_within(const dn_ui_node *node, const dn_ui_node *ancestor) {
    while (node && node != ancestor) {
        node = dn_node_container(node);
    }

    return node != NULL;
}

void dn_node_share_preferences(const dn_ui_node *node, int sign) {
    for (dn_ui_node *above = dn_node_parent(node); above && node->preferences > 0;
         above = dn_node_parent(above)) {
        above->preferences += sign * node->preferences;
    }
}

int dn_node_index(const dn_ui_node *node) {
    const dn_ui_node *parent = dn_node_parent(node);
    int slot = dn_node_slot_in_parent(node);

    return parent ? dn_children_before(&parent->box.children, DN_CHILD_ANY, slot) : 0;
}

bool dn_chars_set(char **chars, const char *text) {
    if (strcmp(dn_chars_text(*chars), text) == 0) {
        return false;
    }

    /* `text` may be the tail of the old text, which never makes the array move. */
    size_t size = strlen(text) + 1;

    if (!*chars || size > arrcap(*chars)) {
        arrsetcap(*chars, size + SPARE_CAPACITY);
    }

    memmove(*chars, text, size);
    return true;
}

bool dn_node_set_text(dn_ui_node *node, const char *text) {
    static uint64_t last_version;
    bool changed = dn_chars_set(&node->text, text);

    if (changed) {
        node->text_version = ++last_version;
    }

    return changed;
}

dn_ui_node *dn_ui_get(const dn_ui *ui, dn_node handle) {
    if (handle.index >= arrlenu(ui->slots)) {
        return NULL;
    }

    const dn_node_slot *slot = &ui->slots[handle.index];
    return slot->generation == handle.generation ? slot->node : NULL;
}

static dn_suggestion suggest_id(const dn_ui *ui, const char *id) {
    /* Weighing every name is too slow for a game that probes a large tree each frame. */
    enum {
        MOST_SLOTS_SEARCHED = 500
    };

    dn_suggestion suggestion = {.word = id};

    for (int i = 0; i < arrlen(ui->slots) && i < MOST_SLOTS_SEARCHED; i++) {
        if (ui->slots[i].node && ui->slots[i].node->id) {
            dn_suggest(&suggestion, ui->slots[i].node->id);
        }
    }

    return suggestion;
}

static void fail_unknown_id(const dn_ui *ui, const char *id) {
    dn_suggestion suggestion = suggest_id(ui, id);
    dn_fail_unknown("widget", &suggestion);
}

static bool is_still_missed(const dn_ui *ui) {
    return ui->missed_id[0] && !dn_id_map_get(&ui->ids, dn_id_hash(ui->missed_id));
}

void dn_ui_check_null_parent(dn_ui *ui, const char *child_id) {
    bool is_news = ui->is_miss_new;
    ui->is_miss_new = false;

    if (!is_news || !is_still_missed(ui) || (child_id && strcmp(child_id, ui->missed_id) == 0)) {
        return;
    }

    const char *nearest = suggest_id(ui, ui->missed_id).nearest;
    if (nearest && dn_is_plain_slip(ui->missed_id, nearest)) {
        dn_log(DN_LOG_WARNING,
               "no widget has the ID \"%s\", so its children go to the root; write \"%s\" if you "
               "meant that",
               ui->missed_id, nearest);
    }
}

void dn_ui_refuse_node(const dn_ui *ui, dn_node handle, const char *call) {
    if (!ui) {
        dn_refuse(call, "the UI is NULL");
    } else if (!dn_node_is_null(handle)) {
        dn_refuse(call, "the node is stale");
    } else if (!is_still_missed(ui)) {
        dn_refuse(call, "the node is null");
    } else {
        fail_unknown_id(ui, ui->missed_id);
        dn_refuse(call, "the node is null; dn_ui_find last failed with: %s", dn_error());
    }
}

bool dn_ui_alive(const dn_ui *ui, dn_node node) {
    return ui && dn_ui_get(ui, node);
}

dn_node dn_ui_find(const dn_ui *ui, const char *id) {
    if (DN_REFUSED_NULL(ui) || DN_REFUSED_NULL(id)) {
        return DN_NO_NODE;
    }

    const dn_ui_node *node = *id ? dn_id_map_get(&ui->ids, dn_id_hash(id)) : NULL;
    if (!node) {
        dn_utf8_copy(((dn_ui *)ui)->missed_id, sizeof ui->missed_id, id);
        ((dn_ui *)ui)->is_miss_new = true;
        fail_unknown_id(ui, id);
    }

    return dn_node_handle(node);
}

const char *dn_ui_id(const dn_ui *ui, dn_node node) {
    const dn_ui_node *found = dn_ui_get(ui, node);
    return found && found->id ? found->id : "";
}

dn_node dn_ui_parent(const dn_ui *ui, dn_node node) {
    const dn_ui_node *found = DN_UI_REQUIRE(ui, node);
    const dn_ui_node *parent = found ? dn_node_parent(found) : NULL;

    return parent && parent != ui->root ? parent->handle : DN_NO_NODE;
}
