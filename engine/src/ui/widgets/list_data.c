/* Reading the described data that a list shows. No pointer into it is kept from frame to frame. */
#include "core/list_field.h"
#include "core/refuse.h"
#include "ui/widgets/list.h"

#include <string.h>

/* How many places away a dragged item is looked for, so that losing one is cheap in any list. */
enum {
    SEARCH_REACH = 1024
};

void dn_list_complain(dn_ui_node *list) {
    if (!dn_list_of(list)->has_complained) {
        dn_list_of(list)->has_complained = true;
        dn_fail_in("the list \"%s\"", list->id ? list->id : dn_list_of(list)->items);
        dn_log_error();
    }
}

static bool open_items(dn_reached found, dn_item_span *items) {
    dn_list_view view = {found.field, found.at};

    if (found.field.count == 0) {
        if (found.field.kind != DN_KIND_LIST) {
            return dn_fail("\"%s\" is neither a list nor an array", found.field.name);
        }

        if (!dn_list_open(items->pool, &found.field, found.at, &view)) {
            return false;
        }

        dn_list_leave();
    }

    items->item = view.items;
    items->item.count = 0;
    items->item.offset = 0;
    items->data = view.data;
    items->count = (int)view.items.count;
    return true;
}

dn_item_span dn_items_read(const dn_ui *ui, dn_ui_node *list) {
    dn_ui_data root = {.path = dn_chars_text(dn_list_of(list)->items)};
    if (*root.path == '\0' || !ui->find_data) {
        return (dn_item_span){0};
    }

    bool is_good = ui->find_data(&root, ui->data_user);
    dn_item_span items = {.pool = root.pool};

    if (is_good && root.value.data) {
        dn_reached found = dn_field_reach(root.pool, root.value.type, (void *)root.value.data,
                                          root.path, DN_FIND_STRICT, false);
        is_good = found.at && open_items(found, &items);
    }

    if (!is_good) {
        dn_list_complain(list);
    } else if (!root.value.data && !dn_list_of(list)->has_looked) {
        dn_log(DN_LOG_WARNING, "a list's items, \"%s\", do not exist yet", dn_list_of(list)->items);
    }

    dn_list_of(list)->has_looked = true;
    return items;
}

dn_reached dn_items_reach(dn_ui_node *list, const dn_item_span *items, int index,
                          const char *path) {
    dn_reached whole = {items->item, (void *)(items->data + (size_t)index * items->item.size)};
    dn_reached found = {0};

    if (!path || strcmp(path, ".") == 0) {
        return whole;
    }

    if (whole.field.kind == DN_KIND_STRUCT) {
        found =
            dn_field_reach(items->pool, whole.field.type, whole.at, path, DN_FIND_STRICT, false);
    } else {
        dn_fail("its items have no field \"%s\"; \".\" is the item itself", path);
    }

    if (!found.at) {
        dn_list_complain(list);
    }

    return found;
}

const char *dn_items_text(dn_ui *ui, const dn_item_span *items, dn_reached value) {
    if (!value.at) {
        return "";
    }

    if (value.field.kind == DN_KIND_ID && dn_field_get_int(&value.field, value.at) == 0) {
        return "";
    }

    arrclear(ui->formatted);
    dn_field_print(&ui->formatted, items->pool, &value.field, value.at, DN_SPELL_SHORT);
    return ui->formatted;
}

static bool hash_item(dn_ui_node *list, const dn_item_span *items, int index, uint64_t *hash) {
    if (index < 0 || index >= items->count) {
        return false;
    }

    dn_reached key = dn_items_reach(list, items, index, dn_list_of(list)->key_field);
    key.field.offset = 0;

    const dn_field fields[2] = {key.field};
    dn_type type = {.name = "item", .size = dn_field_size(&key.field), .fields = fields};

    *hash = 0;
    return key.at && dn_pool_hash(items->pool, &type, key.at, hash);
}

bool dn_items_mark(const dn_ui *ui, dn_ui_node *list, int index, dn_item_mark *mark) {
    dn_item_span items = dn_items_read(ui, list);

    mark->count = items.count;
    return hash_item(list, &items, index, &mark->hash);
}

static bool is_marked(dn_ui_node *list, const dn_item_span *items, int index, uint64_t wanted) {
    uint64_t hash;
    return hash_item(list, items, index, &hash) && hash == wanted;
}

/* Outwards from where it was, and from where it would be if all that came or went lay before it. */
bool dn_items_follow(const dn_ui *ui, dn_ui_node *list, dn_item_mark *mark, int *index) {
    dn_item_span items = dn_items_read(ui, list);
    int shifted = *index + items.count - mark->count;
    mark->count = items.count;

    for (int away = 0; away <= SEARCH_REACH; away++) {
        const int places[] = {*index + away, *index - away, shifted + away, shifted - away};

        for (size_t i = 0; i < DN_COUNT_OF(places); i++) {
            if (is_marked(list, &items, places[i], mark->hash)) {
                *index = places[i];
                return true;
            }
        }
    }

    return false;
}
