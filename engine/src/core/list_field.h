/* Lists and strings as described fields. In the tree of field.h a list is a leaf, because what lies
 * below it depends on the value. Code that wants the items opens the list, and goes over them as it
 * would over an array. A string is a list of bytes, which ends in a terminator unless it is empty.
 */
#ifndef DUNLIN_CORE_LIST_FIELD_H
#define DUNLIN_CORE_LIST_FIELD_H

#include "core/field.h"
#include "core/pool.h"

/* True of strings too, and of arrays of either. */
static inline bool dn_field_is_pooled(const dn_field *field) {
    return dn_encoding_of(field) == DN_ENCODING_LIST;
}

/* Describes one item of a list, or one byte of a string. */
static inline dn_field dn_field_item(const dn_field *list) {
    dn_field item = *list;

    item.offset = 0;
    item.count = 0;
    item.kind = list->item_kind ? list->item_kind : DN_KIND_UINT;
    item.size = list->item_kind ? list->item_size : 1;
    item.item_kind = 0;
    item.item_size = 0;
    return item;
}

/* A type whose one field, "item", is an item of a list. It points into itself, so it cannot move.
 */
typedef struct dn_item_type {
    dn_type type;
    dn_field fields[2];
} dn_item_type;

void dn_item_type_init(dn_item_type *item, const dn_field *list);

/* Whether there is a list or a string anywhere in it. */
bool dn_field_holds_lists(const dn_field *field);
bool dn_type_holds_lists(const dn_type *type);

/* Go round the work on a list's items, which may hold lists of their own type. The first fails past
 * DN_LIST_DEPTH_LIMIT, and then needs no second. */
bool dn_list_enter(void);
void dn_list_leave(void);

typedef struct dn_list_view {
    dn_field items; /* as an array; but with a `count` of zero there are none */
    const char *data;
} dn_list_view;

/* Reads a list and enters it, so dn_list_leave must follow. Fails if it is stale or too deep. */
bool dn_list_open(dn_pool *pool, const dn_field *field, const void *at, dn_list_view *view);

/* Gives the items of a list their defaults. */
void dn_list_init_items(const dn_field *list, void *items, size_t count);

/* Sets a string from text that needs no terminator. A failure changes nothing. */
bool dn_string_make(dn_pool *pool, dn_string *string, const char *text, size_t length);

typedef struct dn_held_list {
    const dn_field *field;
    dn_list_handle *handle;
    bool nests; /* its items hold lists */
} dn_held_list;

typedef bool dn_list_visitor(const dn_held_list *held, void *user);

/* Visits the lists and strings that are not empty in `count` values of a field, but not those
 * within their items. Returns false as soon as the visitor does. */
bool dn_lists_each(const dn_field *field, void *values, size_t count, dn_list_visitor *visitor,
                   void *user);

/* Copies the lists of `count` values from one pool to another, and rewrites their handles. A handle
 * that cannot be read stays as it is, and makes the call fail once it has done the others. */
bool dn_lists_import(dn_pool *to, dn_pool *from, const dn_field *field, void *values, size_t count);

/* Fails, naming the field, if one of a value's own lists is stale. */
bool dn_lists_check(dn_pool *pool, const dn_type *type, const void *value);

/* The same for `count` values and all the lists within theirs, which must not lie too deep. */
bool dn_lists_check_all(dn_pool *pool, const dn_type *type, const void *values, size_t count);

#endif
