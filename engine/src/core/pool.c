#include "core/pool.h"

#include "core/array.h"
#include "core/refuse.h"

#include <string.h>

/* How to take back one splice. */
typedef struct undo_record {
    uint64_t stamp; /* these two are the block's before it */
    uint32_t size;
    uint32_t at, removed, added;
    dn_page_place earlier;
    char bytes[]; /* those removed */
} undo_record;

_Static_assert(sizeof(dn_pool_block) % DN_PAGE_ALIGN == 0,
               "blocks lie side by side in their pages");

enum {
    TAG_BITS = 16
};

static _Atomic uint64_t next_stamp = 1;
static _Atomic unsigned next_tag;

/* Stands for the bytes of an empty list. */
static char nothing[1];

/* The count is in the high bits, so that stamps compare by age. */
static uint64_t new_stamp(const dn_pool *pool) {
    return atomic_fetch_add_explicit(&next_stamp, 1, memory_order_relaxed) << TAG_BITS | pool->tag;
}

static void lock_if_shared(dn_pool *pool) {
    if (pool->shared_at) {
        dn_mutex_lock(&pool->lock);
    }
}

static void unlock_if_shared(dn_pool *pool) {
    if (pool->shared_at) {
        dn_mutex_unlock(&pool->lock);
    }
}

dn_pool *dn_pool_create(void) {
    dn_pool *pool = dn_alloc(sizeof *pool);

    pool->first_tag = (uint16_t)atomic_fetch_add_explicit(&next_tag, 1, memory_order_relaxed);
    pool->tag = pool->first_tag;
    dn_mutex_init(&pool->lock);
    return pool;
}

void dn_pool_destroy(dn_pool *pool) {
    if (!pool) {
        return;
    }

    if (pool->owner) {
        dn_refuse(__func__, "the pool is a registry's, and goes with that");
        return;
    }

    dn_pages_free(&pool->blocks);
    dn_pages_free(&pool->bytes);
    dn_pages_free(&pool->spare);
    dn_id_map_free(&pool->revived);
    arrfree(pool->kept);
    arrfree(pool->unscanned);
    dn_pool_destroy(pool->aside);
    dn_mutex_destroy(&pool->lock);
    dn_free(pool);
}

size_t dn_pool_bytes(const dn_pool *pool) {
    return pool ? pool->blocks.total + pool->bytes.total : 0;
}

size_t dn_pool_size(const dn_pool *pool) {
    return pool ? sizeof *pool + dn_pages_reserved(&pool->blocks) +
                      dn_pages_reserved(&pool->bytes) + dn_pages_reserved(&pool->spare)
                : 0;
}

void dn_pool_share(dn_pool *pool) {
    pool->shared_at = new_stamp(pool);
}

void dn_pool_unshare(dn_pool *pool) {
    pool->shared_at = 0;
}

void dn_pool_assign(dn_pool *to, const dn_pool *from, dn_copy_fn *copy) {
    static const dn_pool empty;

    to->tag = from ? from->tag : to->tag;
    if (dn_pool_is_empty(to) && dn_pool_is_empty(from)) {
        return;
    }

    from = from ? from : &empty;
    dn_pages_assign(&to->blocks, &from->blocks, copy);
    dn_pages_assign(&to->bytes, &from->bytes, copy);
    dn_id_map_clear(&to->revived);
    to->first_free = from->first_free;
    to->restored_at = new_stamp(to);
}

static char *bytes_of(const dn_pool *pool, const dn_pool_block *block) {
    return dn_pages_at(&pool->bytes, block->bytes);
}

/* The caller has the lock, if that is needed. */
static dn_page_place take_block(dn_pool *pool, size_t size, size_t room) {
    dn_page_place place =
        pool->first_free ? pool->first_free : dn_pages_take(&pool->blocks, sizeof(dn_pool_block));
    dn_pool_block *block = dn_pages_at(&pool->blocks, place);

    pool->first_free = pool->first_free ? block->link : 0;
    *block = (dn_pool_block){.stamp = new_stamp(pool),
                             .bytes = dn_pages_take(&pool->bytes, room),
                             .size = (uint32_t)size,
                             .room = (uint32_t)dn_pages_padded(room)};
    return place;
}

/* The record that leads back to a handle's version, and the most bytes on the way there. */
static const undo_record *find_version(const dn_pool *pool, const dn_pool_block *block,
                                       const dn_list_handle *list, size_t *room) {
    *room = block->size;

    for (dn_page_place place = block->link; place;) {
        const undo_record *record = dn_pages_at(&pool->bytes, place);

        *room = record->size > *room ? record->size : *room;
        if (record->stamp <= list->stamp_) {
            return record->stamp == list->stamp_ ? record : NULL;
        }

        place = record->earlier;
    }

    return NULL;
}

static void undo(char *bytes, const undo_record *record) {
    char *at = bytes + record->at;

    memmove(at + record->removed, at + record->added, record->size - record->at - record->removed);
    memcpy(at, record->bytes, record->removed);
}

/* Null if the block never had the handle's version. */
static dn_page_place revive(dn_pool *pool, const dn_pool_block *block, const dn_list_handle *list) {
    size_t room;
    const undo_record *last = find_version(pool, block, list, &room);
    if (!last) {
        return 0;
    }

    dn_page_place place = take_block(pool, last->size, room);
    char *bytes = bytes_of(pool, dn_pages_at(&pool->blocks, place));
    const undo_record *record = NULL;

    memcpy(bytes, bytes_of(pool, block), block->size);
    while (record != last) {
        record = dn_pages_at(&pool->bytes, record ? record->earlier : block->link);
        undo(bytes, record);
    }

    dn_id_map_put_index(&pool->revived, list->stamp_, place);
    return place;
}

/* It locks even a pool that is not shared, since any thread may read from that. */
static dn_page_place find_old(dn_pool *pool, const dn_pool_block *block,
                              const dn_list_handle *list) {
    dn_mutex_lock(&pool->lock);
    ptrdiff_t known = dn_id_map_get_index(&pool->revived, list->stamp_);
    dn_page_place place = known != -1 ? (dn_page_place)known : revive(pool, block, list);

    dn_mutex_unlock(&pool->lock);
    return place;
}

dn_pool_block *dn_pool_find(dn_pool *pool, const dn_list_handle *list, dn_page_place *place) {
    size_t offset = dn_page_offset_of(list->block_);

    if (!pool || list->stamp_ == 0 || offset % sizeof(dn_pool_block) != 0 ||
        offset >= dn_pages_used(&pool->blocks, dn_page_of(list->block_))) {
        return NULL;
    }

    *place = list->block_;
    dn_pool_block *block = dn_pages_at(&pool->blocks, *place);

    if (block->stamp != list->stamp_) {
        *place = block->stamp > list->stamp_ ? find_old(pool, block, list) : 0;
        block = *place ? dn_pages_at(&pool->blocks, *place) : NULL;
    }

    return block && list->size_ <= block->size ? block : NULL;
}

static void *fail_without_pool(void) {
    dn_fail("a list or a string needs a pool, and there is none here");
    return NULL;
}

static const char *explain_staleness(const dn_pool *pool, const dn_list_handle *list) {
    uint16_t tag = (uint16_t)list->stamp_;

    return tag == pool->tag || tag == pool->first_tag
               ? "it was kept where no described field held it, and has been freed"
               : "it is another pool's and needs DN_COPY";
}

static dn_pool_block *find_or_fail(dn_pool *pool, const dn_list_handle *list) {
    if (!pool) {
        return fail_without_pool();
    }

    dn_page_place place;
    dn_pool_block *block = dn_pool_find(pool, list, &place);

    if (!block) {
        dn_fail("the list or string is stale: %s", explain_staleness(pool, list));
    }

    return block;
}

const void *dn_pool_read(dn_pool *pool, const dn_list_handle *list) {
    return dn_pool_lend(pool, list, DN_NO_BORROWER);
}

static uintptr_t borrower_of(const dn_pool_block *block) {
    return atomic_load_explicit(&block->borrower, memory_order_relaxed);
}

static void note_borrower(dn_pool_block *block, uintptr_t borrower) {
    uintptr_t known = borrower_of(block);

    if (borrower != DN_NO_BORROWER && known != borrower && known != DN_MANY_BORROWERS) {
        atomic_store_explicit(&block->borrower, known ? DN_MANY_BORROWERS : borrower,
                              memory_order_relaxed);
    }
}

const void *dn_pool_lend(dn_pool *pool, const dn_list_handle *list, uintptr_t borrower) {
    if (dn_list_is_empty(list)) {
        return nothing;
    }

    dn_pool_block *block = find_or_fail(pool, list);
    if (!block) {
        return NULL;
    }

    note_borrower(block, borrower);
    return bytes_of(pool, block);
}

static size_t size_after(const dn_list_handle *list, const dn_splice *change) {
    return list->size_ - change->removed + change->added;
}

static bool is_append(const dn_list_handle *list, const dn_splice *change) {
    return change->at == list->size_;
}

/* Whether moving the bytes would spoil the source. Bytes that replace themselves do not move. */
static bool spoils_source(const char *bytes, size_t size, const dn_splice *change) {
    bool stays = change->source == bytes + change->at && change->added == change->removed;
    return !stays && (uintptr_t)change->source - (uintptr_t)bytes < size;
}

/* A list that grows gets room for half as much again. */
static size_t room_after(const dn_list_handle *list, const dn_splice *change) {
    size_t size = size_after(list, change);
    size_t room = size > list->size_ ? size + list->size_ / 2 : size;

    return room < DN_LIST_BYTE_LIMIT ? room : size;
}

static bool can_change_in_place(const dn_pool *pool, const dn_pool_block *block,
                                const dn_list_handle *list, const dn_splice *change) {
    if (block->stamp != list->stamp_ || block->stamp < pool->shared_at ||
        block->size != list->size_) {
        return false;
    }

    bool is_unwatched =
        borrower_of(block) == DN_NO_BORROWER || borrower_of(block) == (uintptr_t)list;
    return is_append(list, change) || (is_unwatched && size_after(list, change) <= block->room &&
                                       !spoils_source(bytes_of(pool, block), block->size, change));
}

static void log_undo(dn_pool *pool, dn_pool_block *block, const dn_splice *change) {
    lock_if_shared(pool);
    dn_page_place place =
        dn_pages_take(&pool->bytes, offsetof(undo_record, bytes) + change->removed);
    unlock_if_shared(pool);

    undo_record *record = dn_pages_at(&pool->bytes, place);
    *record = (undo_record){.stamp = block->stamp,
                            .size = block->size,
                            .at = (uint32_t)change->at,
                            .removed = (uint32_t)change->removed,
                            .added = (uint32_t)change->added,
                            .earlier = block->link};
    memcpy(record->bytes, bytes_of(pool, block) + change->at, change->removed);

    block->link = place;
    block->stamp = new_stamp(pool);
}

/* `from` has the list's bytes, and may be `to`. */
static char *apply(char *to, const char *from, size_t size, const dn_splice *change) {
    size_t end = change->at + change->removed;
    char *added = to + change->at;

    if (to != from) {
        memcpy(to, from, change->at);
    }

    if (added + change->added != from + end) {
        memmove(added + change->added, from + end, size - end);
    }

    if (!change->source) {
        memset(added, 0, change->added);
    } else if (change->source != added) {
        memcpy(added, change->source, change->added);
    }

    return added;
}

/* The old bytes stay as they are for any pointer to them. Keeping the block leaves no hole among
 * the others, which cannot move, and which every snapshot would copy. */
static void move_to_more_room(dn_pool *pool, dn_pool_block *block, size_t room) {
    const char *old = bytes_of(pool, block);

    lock_if_shared(pool);
    block->bytes = dn_pages_take(&pool->bytes, room);
    unlock_if_shared(pool);

    block->room = (uint32_t)dn_pages_padded(room);
    memcpy(bytes_of(pool, block), old, block->size);
}

/* The first append after a restore is logged too. Without a new stamp, a longer handle from the
 * abandoned future would pass for the result. */
static void *change_in_place(dn_pool *pool, dn_pool_block *block, dn_list_handle *list,
                             const dn_splice *change) {
    if (!is_append(list, change) || block->stamp < pool->restored_at) {
        log_undo(pool, block, change);
    }

    if (size_after(list, change) > block->room) {
        move_to_more_room(pool, block, room_after(list, change));
    }

    char *bytes = bytes_of(pool, block);
    char *added = apply(bytes, bytes, block->size, change);

    block->size = (uint32_t)size_after(list, change);
    *list = (dn_list_handle){list->block_, block->size, block->stamp};
    return added;
}

static void *change_a_copy(dn_pool *pool, const char *bytes, dn_list_handle *list,
                           const dn_splice *change) {
    lock_if_shared(pool);
    dn_page_place place = take_block(pool, size_after(list, change), room_after(list, change));
    unlock_if_shared(pool);

    const dn_pool_block *block = dn_pages_at(&pool->blocks, place);
    char *added = apply(bytes_of(pool, block), bytes, list->size_, change);

    *list = (dn_list_handle){place, block->size, block->stamp};
    return added;
}

static void *fail_too_long(void) {
    dn_fail("a list or a string may take at most %d bytes", DN_LIST_BYTE_LIMIT);
    return NULL;
}

void *dn_pool_splice(dn_pool *pool, dn_list_handle *list, dn_splice change) {
    dn_pool_block *block = dn_list_is_empty(list) ? NULL : find_or_fail(pool, list);
    if (!block && !dn_list_is_empty(list)) {
        return NULL;
    }

    if (change.added > DN_LIST_BYTE_LIMIT || size_after(list, &change) > DN_LIST_BYTE_LIMIT) {
        return fail_too_long();
    }

    if (size_after(list, &change) == 0) {
        *list = (dn_list_handle){0};
        return nothing;
    }

    if (!pool) {
        return fail_without_pool();
    }

    return block && can_change_in_place(pool, block, list, &change)
               ? change_in_place(pool, block, list, &change)
               : change_a_copy(pool, block ? bytes_of(pool, block) : nothing, list, &change);
}

void *dn_pool_write(dn_pool *pool, dn_list_handle *list, size_t at, size_t size) {
    const char *bytes = dn_pool_read(pool, list);
    void *written =
        bytes ? dn_pool_splice(pool, list, (dn_splice){at, size, size, bytes + at}) : NULL;

    if (written) {
        dn_pool_lend(pool, list, (uintptr_t)list);
    }

    return written;
}

void *dn_pool_write_sole(dn_pool *pool, dn_list_handle *list) {
    dn_pool_block *block = dn_list_is_empty(list) ? NULL : find_or_fail(pool, list);

    if (!block || block->stamp != list->stamp_ || pool->shared_at) {
        return dn_pool_write(pool, list, 0, list->size_);
    }

    block->link = 0;
    block->stamp = list->stamp_ = new_stamp(pool);
    return bytes_of(pool, block);
}

void *dn_pool_make(dn_pool *pool, dn_list_handle *list, const void *source, size_t count,
                   size_t item_size) {
    if (count > DN_LIST_BYTE_LIMIT / item_size) {
        return fail_too_long();
    }

    dn_list_handle made = {0};
    void *items = dn_pool_splice(pool, &made, (dn_splice){0, 0, count * item_size, source});

    if (items) {
        *list = made;
    }

    return items;
}
