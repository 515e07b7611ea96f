/* The pool that holds the items of lists and strings. It deals in bytes, and knows no types.
 *
 * C copies a struct without telling anyone, so a pool cannot count the handles to a list. It makes
 * every handle a value instead. A handle names a block, a size, and the stamp that the block had
 * when the handle was made. A change is made in place, but it first logs how to undo it, and gives
 * the block and that one handle a new stamp. Other copies of the handle still have the old stamp.
 * If one is ever used, its version is revived: the block is copied, and the log undone on the copy.
 * This is the persistent array of Henry Baker's "Shallow Binding Makes Functional Arrays Fast"
 * (1991). An append needs no log, since older handles see only their own shorter size.
 *
 * No stamp is used twice in the process. So a handle from another pool, from a freed list, or from
 * the future that a restore abandoned, matches nothing and is refused.
 *
 * Nothing is freed by hand. A collection goes over the described values of the pool's owner, gives
 * each old version that they hold a block of its own, and frees the other blocks and all the logs.
 *
 *     pages.h          the memory
 *     pool.c           reading and changing
 *     pool_collect.c   freeing
 *     list.c           the public calls on lists and strings
 *     list_field.h     lists as described fields */
#ifndef DUNLIN_CORE_POOL_H
#define DUNLIN_CORE_POOL_H

#include "core/id_map.h"
#include "core/mutex.h"
#include "core/pages.h"
#include "dunlin/list.h"

typedef struct dn_pool_block {
    uint64_t stamp; /* zero if it is free */

    /* The address of the handle through which a game was given a pointer to the bytes. A change
     * through any other handle leaves them alone, and makes a new block. No result depends on it.
     */
    _Atomic uintptr_t borrower;

    dn_page_place bytes;
    uint32_t size, room;
    dn_page_place link; /* its latest undo record or, if it is free, the next free block */
} dn_pool_block;

enum {
    DN_NO_BORROWER = 0,
    DN_MANY_BORROWERS = 1,
    DN_BLOCK_MARKED = 2, /* during a collection */
};

/* Passes each of an owner's values to dn_pool_mark. Fails, before the first, if it is too busy. */
typedef bool dn_pool_roots_fn(dn_pool *pool, void *owner);

struct dn_pool {
    /* What dn_pool_assign copies. */
    dn_pages blocks;
    dn_pages bytes; /* items and undo records */
    dn_page_place first_free;
    uint16_t tag; /* the low bits of its stamps, only so that a refusal can tell whose a list is */

    uint16_t first_tag;   /* before any dn_pool_assign */
    dn_id_map revived;    /* from an old version's stamp to the place of a block that holds it */
    uint64_t restored_at; /* the next stamp, as it was at the last dn_pool_assign */
    uint64_t shared_at;   /* likewise at dn_pool_share; zero while one thread has the pool */
    dn_mutex lock;

    dn_pool_roots_fn *roots;
    void *owner;
    dn_value *kept;

    /* For collections. */
    dn_pages spare;
    struct dn_unscanned *unscanned;
    size_t work;        /* of the last one, in handles and blocks */
    size_t credit;      /* towards the next one, in the same units */
    size_t bytes_after; /* the last one */

    dn_pool *aside; /* where the lists of `kept` wait during dn_pool_restore */
};

static inline bool dn_list_is_empty(const dn_list_handle *list) {
    return list->size_ == 0;
}

static inline bool dn_pool_is_empty(const dn_pool *pool) {
    return !pool || pool->blocks.total == 0;
}

/* The block that holds a list that is not empty. Its stamp differs from the handle's if it was
 * revived. NULL if the handle is stale or the pool is NULL; dn_error is left alone. */
dn_pool_block *dn_pool_find(dn_pool *pool, const dn_list_handle *list, dn_page_place *place);

/* The calls below fail with NULL on a stale handle. What they return for an empty list is not NULL.
 */

/* The bytes, for use before any list is next changed. */
const void *dn_pool_read(dn_pool *pool, const dn_list_handle *list);

/* The same, but they stay as they are until a change through this very handle. With a `borrower` of
 * DN_MANY_BORROWERS, no change disturbs them. */
const void *dn_pool_lend(dn_pool *pool, const dn_list_handle *list, uintptr_t borrower);

/* A change to a list: at byte `at`, `removed` bytes give way to `added` bytes. */
typedef struct dn_splice {
    size_t at, removed, added;
    const void *source; /* NULL for zeros */
} dn_splice;

/* Returns the added bytes, which may be written to. The range must lie in the list. Fails past
 * DN_LIST_BYTE_LIMIT. */
void *dn_pool_splice(dn_pool *pool, dn_list_handle *list, dn_splice change);

/* Makes some of a list's bytes fit to be written to, and returns them. */
void *dn_pool_write(dn_pool *pool, dn_list_handle *list, size_t at, size_t size);

/* The same for all the bytes, without an undo record. It is for the only handle to a list: a copy
 * of it goes stale. */
void *dn_pool_write_sole(dn_pool *pool, dn_list_handle *list);

/* Sets a handle to a new list of `count` items, from `source` or else zeroed, and returns them. A
 * failure leaves the handle alone. */
void *dn_pool_make(dn_pool *pool, dn_list_handle *list, const void *source, size_t count,
                   size_t item_size);

/* Between these, any thread may read and change lists. A block from before stays as it is, and a
 * change to it makes a new one. */
void dn_pool_share(dn_pool *pool);
void dn_pool_unshare(dn_pool *pool);

/* Gives `to` the lists of `from`, under the same handles, in place of its own. NULL has none. */
void dn_pool_assign(dn_pool *to, const dn_pool *from, dn_copy_fn *copy);

/* The same, but the variables that `to` keeps have the same items afterwards. */
void dn_pool_restore(dn_pool *to, const dn_pool *from);

/* All the memory that it holds. Zero for NULL. */
size_t dn_pool_size(const dn_pool *pool);

/* For a dn_pool_roots_fn: keeps the lists of an array of values. It may rewrite their handles. */
void dn_pool_mark(dn_pool *pool, const dn_type *type, const void *values, size_t count);

/* To be called once a tick. A small pool is collected every time. A large one waits until that
 * costs little beside the ticks, the bytes taken and the `changes` that may have orphaned a list.
 */
void dn_pool_collect_if_due(dn_pool *pool, size_t changes);

#endif
