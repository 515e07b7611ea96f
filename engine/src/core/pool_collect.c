/* Freeing lists, by mark and sweep. When a third of the bytes are dead, the living ones move to a
 * second arena, so that a snapshot copies little else. */
#include "core/pool.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/list_field.h"

#include <string.h>

enum {
    CREDIT_OF_A_TICK = 512,
    CREDIT_OF_A_CHANGE = 4,
    BYTES_FOR_A_CREDIT = 16,
};

/* A marked block whose items hold lists. They wait here, so that no depth overflows the stack. */
typedef struct dn_unscanned {
    const dn_field *field;
    const dn_pool_block *block;
} dn_unscanned;

static bool is_marked(const dn_pool_block *block) {
    return atomic_load_explicit(&block->borrower, memory_order_relaxed) == DN_BLOCK_MARKED;
}

/* A stale handle stays as it is, and is refused when it is used. */
static bool mark_list(const dn_held_list *held, void *user) {
    dn_pool *pool = user;
    dn_page_place place;
    dn_pool_block *block = dn_pool_find(pool, held->handle, &place);

    if (!block) {
        return true;
    }

    if (block->stamp != held->handle->stamp_) {
        *held->handle = (dn_list_handle){place, held->handle->size_, block->stamp};
    }

    if (held->nests && !is_marked(block)) {
        arrput(pool->unscanned, ((dn_unscanned){held->field, block}));
    }

    atomic_store_explicit(&block->borrower, DN_BLOCK_MARKED, memory_order_relaxed);
    return true;
}

static void mark_values(dn_pool *pool, dn_field field, const void *values, size_t count) {
    pool->work += count;
    dn_lists_each(&field, (void *)values, count, mark_list, pool);
}

void dn_pool_mark(dn_pool *pool, const dn_type *type, const void *values, size_t count) {
    mark_values(pool, dn_field_of_type(type), values, count);

    while (arrlenu(pool->unscanned) > 0) {
        dn_unscanned next = arrpop(pool->unscanned);

        mark_values(pool, dn_field_item(next.field), dn_pages_at(&pool->bytes, next.block->bytes),
                    next.block->size / next.field->item_size);
    }
}

static size_t room_to_keep(const dn_pool_block *block) {
    size_t most = dn_pages_padded(block->size + block->size / 2);
    return block->room < most ? block->room : most;
}

/* Goes from the last block to the first. Free blocks at the end of a page leave it, and the others
 * are listed so that the lowest is used first. Returns the bytes that the living ones need. */
static size_t sweep_page(dn_pool *pool, size_t page) {
    dn_pool_block *blocks = (dn_pool_block *)(void *)pool->blocks.pages[page];
    size_t count = dn_pages_used(&pool->blocks, page) / sizeof *blocks;
    size_t living = 0;

    while (count > 0 && !is_marked(&blocks[count - 1])) {
        count--;
    }

    dn_pages_shorten(&pool->blocks, page, count * sizeof *blocks);
    pool->work += count;

    while (count-- > 0) {
        dn_pool_block *block = &blocks[count];

        if (is_marked(block)) {
            atomic_store_explicit(&block->borrower, DN_NO_BORROWER, memory_order_relaxed);
            block->link = 0;
            living += room_to_keep(block);
        } else {
            *block = (dn_pool_block){.link = pool->first_free};
            pool->first_free = dn_page_place_of(page, count * sizeof *blocks);
        }
    }

    return living;
}

static void move_to_spare(dn_pool *pool, dn_pool_block *block) {
    const void *bytes = dn_pages_at(&pool->bytes, block->bytes);

    block->room = (uint32_t)room_to_keep(block);
    block->bytes = dn_pages_take(&pool->spare, block->room);
    memcpy(dn_pages_at(&pool->spare, block->bytes), bytes, block->size);
}

static void compact(dn_pool *pool) {
    for (size_t page = 0; page < DN_PAGE_LIMIT; page++) {
        dn_pool_block *blocks = (dn_pool_block *)(void *)pool->blocks.pages[page];

        for (size_t i = 0; i < dn_pages_used(&pool->blocks, page) / sizeof *blocks; i++) {
            if (blocks[i].stamp != 0) {
                move_to_spare(pool, &blocks[i]);
            }
        }
    }

    dn_pages old = pool->bytes;
    pool->bytes = pool->spare;
    pool->spare = old;
    dn_pages_reset(&pool->spare);
}

static bool collect(dn_pool *pool) {
    pool->work = 0;
    if (pool->roots && !pool->roots(pool, pool->owner)) {
        return false;
    }

    for (size_t i = 0; i < arrlenu(pool->kept); i++) {
        dn_pool_mark(pool, pool->kept[i].type, pool->kept[i].data, 1);
    }

    size_t living = 0;
    pool->first_free = 0;
    for (size_t page = DN_PAGE_LIMIT; page-- > 0;) {
        living += sweep_page(pool, page);
    }

    if (pool->bytes.total > living + living / 2) {
        compact(pool);
    }

    dn_id_map_clear(&pool->revived);
    pool->credit = 0;
    pool->bytes_after = pool->bytes.total;
    return true;
}

bool dn_pool_collect(dn_pool *pool) {
    if (!pool) {
        return DN_REFUSE("the pool is NULL");
    }

    if (pool->shared_at) {
        return DN_REFUSE("not allowed in a parallel system");
    }

    return collect(pool) ||
           DN_REFUSE("not allowed until the registry is at rest, with its deferred commands "
                     "applied; call dn_registry_flush between steps first");
}

void dn_pool_collect_if_due(dn_pool *pool, size_t changes) {
    if (dn_pool_is_empty(pool)) {
        return;
    }

    size_t total = pool->bytes.total;
    size_t taken = total > pool->bytes_after ? total - pool->bytes_after : 0;

    pool->credit += CREDIT_OF_A_TICK + changes * CREDIT_OF_A_CHANGE;
    if (pool->credit + taken / BYTES_FOR_A_CREDIT >= pool->work) {
        collect(pool);
    }
}

bool dn_pool_keep(dn_pool *pool, const dn_type *type, void *value) {
    if (DN_REFUSED_NULL(pool) || DN_REFUSED_NULL(type) || DN_REFUSED_NULL(value)) {
        return false;
    }

    if (pool->shared_at) {
        return DN_REFUSE("not allowed in a parallel system");
    }

    if (dn_type_holds_lists(type)) {
        arrput(pool->kept, ((dn_value){type, value}));
    }

    return true;
}

void dn_pool_forget(dn_pool *pool, const void *value) {
    for (size_t i = pool ? arrlenu(pool->kept) : 0; i-- > 0;) {
        if (pool->kept[i].data == value) {
            arrdelswap(pool->kept, i);
        }
    }
}

static void move_kept(const dn_pool *keeper, dn_pool *to, dn_pool *from) {
    for (size_t i = 0; i < arrlenu(keeper->kept); i++) {
        dn_field whole = dn_field_of_type(keeper->kept[i].type);
        dn_lists_import(to, from, &whole, (void *)keeper->kept[i].data, 1);
    }
}

void dn_pool_restore(dn_pool *to, const dn_pool *from) {
    if (arrlenu(to->kept) > 0) {
        to->aside = to->aside ? to->aside : dn_pool_create();
        dn_pool_assign(to->aside, NULL, memcpy);
    }

    move_kept(to, to->aside, to);
    dn_pool_assign(to, from, memcpy);
    move_kept(to, to, to->aside);
}
