/* Asking for memory before it is needed. A crowd outgrows the caches, and a processor's own guesses
 * stop at the end of each page. */
#ifndef DUNLIN_CORE_PREFETCH_H
#define DUNLIN_CORE_PREFETCH_H

#include "dunlin/base.h"

enum {
    DN_CACHE_LINE = 64
};

/* Into the second cache, for a scattered read that is some way off. */
static inline void dn_prefetch(const void *address) {
    __builtin_prefetch(address, 0, 2);
}

/* Some rows of an array, into the nearest cache. They may lie past its end, since nothing is read.
 * Those that are fetched for use once push less else out of the other caches. */
#define DN_PREFETCH(array, first, count) dn_prefetch_rows_(array, sizeof *(array), first, count, false)
#define DN_PREFETCH_ONCE(array, first, count) dn_prefetch_rows_(array, sizeof *(array), first, count, true)

static inline __attribute__((always_inline)) void dn_prefetch_rows_(const void *array, size_t size,
                                                                   size_t first, size_t count, bool once) {
    for (size_t at = 0; at < count * size; at += DN_CACHE_LINE) {
        const void *address = (const void *)((uintptr_t)array + first * size + at);

        if (once) {
            __builtin_prefetch(address, 0, 0);
        } else {
            __builtin_prefetch(address, 0, 3);
        }
    }
}

#endif
