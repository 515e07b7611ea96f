/* Many blocks that are freed together. All zero is an empty pool. */
#ifndef DUNLIN_MAP_POOL_H
#define DUNLIN_MAP_POOL_H

#include "core/array.h"

typedef struct dn_block_pool {
    void **blocks;
} dn_block_pool;

/* Zeroed, and never NULL. */
static inline void *dn_block_new(dn_block_pool *pool, size_t size) {
    void *block = dn_alloc(size > 0 ? size : 1);

    arrput(pool->blocks, block);
    return block;
}

static inline const char *dn_block_text(dn_block_pool *pool, const char *text) {
    size_t size = strlen(text) + 1;
    return size == 1 ? "" : memcpy(dn_block_new(pool, size), text, size);
}

static inline void dn_block_pool_free(dn_block_pool *pool) {
    for (size_t i = 0; i < arrlenu(pool->blocks); i++) {
        dn_free(pool->blocks[i]);
    }

    arrfree(pool->blocks);
}

#endif
