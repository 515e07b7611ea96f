/* Dynamic arrays (lists) and strings, as fields of components and other described structs.
 *
 *     typedef DN_LIST(Card) Cards;
 *     typedef struct Player { dn_string name; Cards deck, hand; } Player;
 *     DN_TYPE_DEFINE(Player, DN_FIELDS(DN_FIELD(Player, name),
 *                                      DN_STRUCT_LIST_FIELD(Player, deck, Card),
 *                                      DN_STRUCT_LIST_FIELD(Player, hand, Card)));
 *
 *     Player *player = DN_MUT(world, hero, Player);
 *     player->name = DN_STRING(world, "Ada");
 *     DN_LIST_APPEND(world, player->deck, {.cost = 3});
 *
 * They are values, as numbers are. All zero is empty, assignment copies, a change to one copy never
 * shows in another, and there is nothing to free. The field is a small handle, and the items are in
 * a pool. So each call takes an `owner`: a registry, which has a pool, or a dn_pool itself.
 *
 * As a step begins, and in each tick of a paused scene, a registry frees the lists that no
 * described field holds. A handle that was kept anywhere else is then stale. Calls refuse a stale
 * handle, and one of another pool. */
#ifndef DUNLIN_LIST_H
#define DUNLIN_LIST_H

#include "dunlin/type.h"

DN_BEGIN_API

typedef struct dn_pool dn_pool;
typedef struct dn_registry dn_registry;

enum {
    DN_LIST_BYTE_LIMIT = 1 << 30, /* in one list or string */
    DN_LIST_DEPTH_LIMIT = 50      /* of lists within lists, to be hashed, saved or printed */
};

/* Lists */

/* The type of a list of T. Each use is a type of its own, so name it with a typedef in order to
 * assign one list to another or to pass it to a function. */
#define DN_LIST(T)              \
    union {                     \
        dn_list_handle handle_; \
        __typeof__(T) *item_;   \
    }

/* Zero if it is refused. */
#define DN_LIST_COUNT(owner, list) dn_list_count(DN_LIST_TO_READ_(owner, list))
int dn_list_count(dn_pool *pool, const dn_list_handle *list, size_t item_size);

/* The items as a plain array, which is NULL if there are none; and one item, which is NULL if there
 * is no such index. The pointers are good until this list is changed or the next step begins. */
#define DN_LIST_ITEMS(owner, list) DN_LIST_GET(owner, list, 0)
#define DN_LIST_GET(owner, list, index) \
    ((const DN_LIST_ITEM_(list) *)dn_list_get(DN_LIST_TO_READ_(owner, list), index))
const void *dn_list_get(dn_pool *pool, const dn_list_handle *list, size_t item_size, int index);

/* One item to write to, and no other. Refuses an index that the list does not have, with NULL.
 * Write before the list is next copied, or changed by any call but this one. */
#define DN_LIST_MUT(owner, list, index) \
    ((DN_LIST_ITEM_(list) *)dn_list_mut(DN_LIST_TO_CHANGE_(owner, list), index))
void *dn_list_mut(dn_pool *pool, dn_list_handle *list, size_t item_size, int index);

/* The same for all the items as a plain array. It copies them, so call it outside a loop. */
#define DN_LIST_MUT_ALL(owner, list) \
    ((DN_LIST_ITEM_(list) *)dn_list_mut_all(DN_LIST_TO_CHANGE_(owner, list)))
void *dn_list_mut_all(dn_pool *pool, dn_list_handle *list, size_t item_size);

/* Add an item, given in braces or as an expression, or `count` of them from an array. */
#define DN_LIST_APPEND(owner, list, ...) \
    dn_list_append(DN_LIST_TO_CHANGE_(owner, list), DN_ADDRESS(DN_LIST_ITEM_(list), __VA_ARGS__), 1)
#define DN_LIST_APPEND_MANY(owner, list, items, count) \
    dn_list_append(DN_LIST_TO_CHANGE_(owner, list), DN_LIST_ARRAY_(list, items), count)
bool dn_list_append(dn_pool *pool, dn_list_handle *list, size_t item_size, const void *items,
                    int count);

/* Adds an item at an index from zero to the count. */
#define DN_LIST_INSERT(owner, list, index, ...)            \
    dn_list_insert(DN_LIST_TO_CHANGE_(owner, list), index, \
                   DN_ADDRESS(DN_LIST_ITEM_(list), __VA_ARGS__))
bool dn_list_insert(dn_pool *pool, dn_list_handle *list, size_t item_size, int index,
                    const void *item);

/* The other items keep their order. */
#define DN_LIST_REMOVE(owner, list, index) dn_list_remove(DN_LIST_TO_CHANGE_(owner, list), index)
bool dn_list_remove(dn_pool *pool, dn_list_handle *list, size_t item_size, int index);

/* Drops items from the end, or adds items that are all zero. */
#define DN_LIST_RESIZE(owner, list, count) dn_list_resize(DN_LIST_TO_CHANGE_(owner, list), count)
bool dn_list_resize(dn_pool *pool, dn_list_handle *list, size_t item_size, int count);

/* Empties a list, even a stale one. */
#define DN_LIST_CLEAR(list) ((void)((list).handle_ = DN_LITERAL(dn_list_handle){0, 0, 0}))

/* Given two items, returns less than zero if `a` goes first, and more than zero if `b` does. */
typedef int dn_compare_fn(const void *a, const void *b, void *user);

/* Equal items keep their order, and the result is the same on every platform. */
#define DN_LIST_SORT(owner, list, compare, user) \
    dn_list_sort(DN_LIST_TO_CHANGE_(owner, list), compare, user)
bool dn_list_sort(dn_pool *pool, dn_list_handle *list, size_t item_size, dn_compare_fn *compare,
                  void *user);

/* Strings */

/* A dn_string with a copy of some text, or of what printf would write. NULL gives an empty one. */
#define DN_STRING(owner, text) dn_string_of(DN_POOL_(owner), text)
#define DN_STRING_PRINTF(owner, ...) dn_string_printf(DN_POOL_(owner), __VA_ARGS__)
dn_string dn_string_of(dn_pool *pool, const char *text);
dn_string dn_string_printf(dn_pool *pool, const char *format, ...) DN_PRINTF(2, 3);

/* Its text, with a terminator, which is good until the next step begins. "" if it is refused. */
#define DN_STRING_TEXT(owner, string) dn_string_text(DN_POOL_(owner), string)
const char *dn_string_text(dn_pool *pool, dn_string string);

#define DN_STRING_APPEND(owner, string, text) \
    dn_string_append(DN_POOL_(owner), DN_WRITABLE_(dn_string, string), text)
bool dn_string_append(dn_pool *pool, dn_string *string, const char *text);

/* Pools */

/* The pool of a registry's components, singletons and events, and of its scene's state. */
dn_pool *dn_registry_pool(const dn_registry *world);

/* A pool for values outside any registry, as in a tool. Destroying it frees all its lists.
 * It belongs to one thread at a time, though parallel systems may read from it. */
dn_pool *dn_pool_create(void);
void dn_pool_destroy(dn_pool *pool);

/* Copies a value whose lists are in another pool. `to` may be `from`. Refuses a stale list. */
#define DN_COPY(to_owner, to, from_owner, from, T)                             \
    dn_pool_copy(DN_POOL_(to_owner), DN_POINTER_(T, to), DN_POOL_(from_owner), \
                 DN_CONST_POINTER_(T, from), DN_TYPE(T))
bool dn_pool_copy(dn_pool *to_pool, void *to, dn_pool *from_pool, const void *from,
                  const dn_type *type);

/* Makes a variable a root: the pool keeps its lists until dn_pool_forget. It must not move or end
 * before then. Snapshots do not cover it, and a restore leaves its lists as they are. */
bool dn_pool_keep(dn_pool *pool, const dn_type *type, void *value);
void dn_pool_forget(dn_pool *pool, const void *value);

/* Frees the lists that neither a kept variable nor the pool's registry holds, and ends the life of
 * every pointer to items. Call it now and then on a pool that keeps changing and has no steps.
 * Refused in a registry's steps, loops and hooks, and while its deferred commands wait. */
bool dn_pool_collect(dn_pool *pool);

/* The bytes that it has in use, with those of lists that are yet to be freed. */
size_t dn_pool_bytes(const dn_pool *pool);

/* As dn_type_hash, for a value that may hold lists. They count by their contents. */
bool dn_pool_hash(dn_pool *pool, const dn_type *type, const void *value, uint64_t *hash);

DN_END_API

#include "dunlin/detail/list_macros.h"

#endif
