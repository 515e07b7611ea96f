/* An arena: many allocations that are freed together. All zero is an empty one. */
#ifndef DUNLIN_MAP_ARENA_H
#define DUNLIN_MAP_ARENA_H

#include "core/array.h"

typedef struct dn_arena {
    void **blocks;
} dn_arena;

/* Takes over a block from dn_alloc, and returns it. */
static inline void *dn_arena_adopt(dn_arena *arena, void *block) {
    arrput(arena->blocks, block);
    return block;
}

/* Zeroed, and never NULL. */
static inline void *dn_arena_alloc(dn_arena *arena, size_t size) {
    return dn_arena_adopt(arena, dn_alloc(size > 0 ? size : 1));
}

static inline const char *dn_arena_text(dn_arena *arena, const char *text) {
    size_t size = strlen(text) + 1;
    return size == 1 ? "" : memcpy(dn_arena_alloc(arena, size), text, size);
}

static inline void dn_arena_free(dn_arena *arena) {
    for (size_t i = 0; i < arrlenu(arena->blocks); i++) {
        dn_free(arena->blocks[i]);
    }

    arrfree(arena->blocks);
}

#endif
