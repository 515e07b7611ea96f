#include "core/list_field.h"

#include "core/causes.h"
#include "core/walk.h"
#include "dunlin/memory.h"

#include <string.h>

static _Thread_local int depth;

void dn_item_type_init(dn_item_type *item, const dn_field *list) {
    *item = (dn_item_type){
        .type = {.name = list->name,
                 .size = list->item_size,
                 .fields = item->fields,
                 .defaults = list->type ? list->type->defaults : NULL},
        .fields = {dn_field_item(list)},
    };

    item->fields[0].name = "item";
    item->fields[0].former_name = NULL;
}

static bool is_not_list(const dn_field_span *span, void *user) {
    (void)user;
    return span->content != DN_SPAN_LIST;
}

bool dn_field_holds_lists(const dn_field *field) {
    return !dn_walk_field_spans(field, is_not_list, NULL);
}

bool dn_type_holds_lists(const dn_type *type) {
    return !dn_walk_spans(type->fields, is_not_list, NULL);
}

bool dn_list_enter(void) {
    if (depth == DN_LIST_DEPTH_LIMIT) {
        return dn_fail("lists lie more than %d deep within each other", DN_LIST_DEPTH_LIMIT);
    }

    depth++;
    return true;
}

void dn_list_leave(void) {
    depth--;
}

bool dn_list_open(dn_pool *pool, const dn_field *field, const void *at, dn_list_view *view) {
    const dn_list_handle *list = at;

    view->items = dn_field_item(field);
    view->items.count = list->size_ / view->items.size;
    view->data = dn_pool_read(pool, list);
    return view->data && dn_list_enter();
}

void dn_list_init_items(const dn_field *list, void *items, size_t count) {
    for (size_t i = 0; list->item_kind == DN_KIND_STRUCT && i < count; i++) {
        dn_type_init(list->type, (char *)items + i * list->item_size);
    }
}

bool dn_string_make(dn_pool *pool, dn_string *string, const char *text, size_t length) {
    char *bytes = dn_pool_make(pool, &string->handle_, NULL, length > 0 ? length + 1 : 0, 1);

    if (bytes) {
        memcpy(bytes, text, length);
    }

    return bytes != NULL;
}

typedef struct column {
    char *values;
    size_t stride, count;
    dn_list_visitor *visitor;
    void *user;
} column;

static bool visit_column(const dn_field_span *span, void *user) {
    if (span->content != DN_SPAN_LIST) {
        return true;
    }

    const column *all = user;
    dn_field item = dn_field_item(span->field);
    dn_held_list held = {span->field, NULL, dn_field_holds_lists(&item)};

    for (size_t i = 0; i < all->count; i++) {
        held.handle = (dn_list_handle *)(void *)(all->values + i * all->stride + span->offset);

        if (!dn_list_is_empty(held.handle) && !all->visitor(&held, all->user)) {
            return false;
        }
    }

    return true;
}

bool dn_lists_each(const dn_field *field, void *values, size_t count, dn_list_visitor *visitor,
                   void *user) {
    return dn_walk_field_spans(field, visit_column,
                               &(column){values, dn_field_size(field), count, visitor, user});
}

typedef struct importer {
    dn_pool *to, *from;
    bool is_whole;
} importer;

static bool import_list(const dn_held_list *held, void *user) {
    importer *run = user;
    dn_list_view view;

    if (!dn_list_open(run->from, held->field, held->handle, &view)) {
        run->is_whole = dn_fail_in("%s", held->field->name);
        return !view.data; /* going on from too deep a list could take for ever */
    }

    dn_field item = dn_field_item(held->field);
    void *items = dn_pool_make(run->to, held->handle, view.data, view.items.count, item.size);
    bool goes_on =
        items && (!held->nests || dn_lists_each(&item, items, view.items.count, import_list, run));

    dn_list_leave();
    return goes_on;
}

bool dn_lists_import(dn_pool *to, dn_pool *from, const dn_field *field, void *values,
                     size_t count) {
    importer run = {to, from, true};
    return dn_lists_each(field, values, count, import_list, &run) && run.is_whole;
}

static bool is_readable(const dn_held_list *held, void *pool) {
    return dn_pool_read(pool, held->handle) || dn_fail_in("%s", held->field->name);
}

bool dn_lists_check(dn_pool *pool, const dn_type *type, const void *value) {
    dn_field whole = dn_field_of_type(type);

    return dn_lists_each(&whole, (void *)value, 1, is_readable, pool) ||
           dn_fail_in("%s", type->name);
}

static bool is_sound(const dn_held_list *held, void *pool) {
    dn_list_view view;
    if (!dn_list_open(pool, held->field, held->handle, &view)) {
        return dn_fail_in("%s", held->field->name);
    }

    dn_field item = dn_field_item(held->field);
    bool sound =
        !held->nests || dn_lists_each(&item, (void *)view.data, view.items.count, is_sound, pool);

    dn_list_leave();

    /* Only the outermost is added, since a long chain of names would crowd out the cause. */
    return sound || (depth == 0 && dn_fail_in("%s", held->field->name));
}

bool dn_lists_check_all(dn_pool *pool, const dn_type *type, const void *values, size_t count) {
    dn_field whole = dn_field_of_type(type);

    return dn_lists_each(&whole, (void *)values, count, is_sound, pool) ||
           dn_fail_in("%s", type->name);
}

/* The old bytes of `to` wait in its pool, so that a failure can put them back. */
bool dn_pool_copy(dn_pool *to_pool, void *to, dn_pool *from_pool, const void *from,
                  const dn_type *type) {
    if (DN_REFUSED_NULL(to_pool) || DN_REFUSED_NULL(to) || DN_REFUSED_NULL(from_pool) ||
        DN_REFUSED_NULL(from) || DN_REFUSED_NULL(type)) {
        return false;
    }

    dn_field whole = dn_field_of_type(type);
    dn_list_handle unused;
    const void *old = dn_pool_make(to_pool, &unused, to, type->size, 1);

    memmove(to, from, type->size);
    if (!dn_lists_import(to_pool, from_pool, &whole, to, 1)) {
        memcpy(to, old, type->size);
        dn_fail_in("%s", type->name);
        return dn_refuse_with_error(__func__);
    }

    return true;
}
