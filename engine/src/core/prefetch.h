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
 * Those that are fetched for use once push less out of the other caches, and those to write are
 * taken away from other cores. */
#define DN_PREFETCH(array, first, count) DN_PREFETCH_(array, first, count, 0, 3)
#define DN_PREFETCH_ONCE(array, first, count) DN_PREFETCH_(array, first, count, 0, 0)
#define DN_PREFETCH_TO_WRITE(array, first, count) DN_PREFETCH_(array, first, count, 1, 3)

/* A macro, since the builtin takes only constants. */
#define DN_PREFETCH_(array, first, count, write, locality)                                   \
    for (size_t at_ = 0; at_ < (count) * sizeof *(array); at_ += DN_CACHE_LINE)              \
    __builtin_prefetch((const void *)((uintptr_t)(array) + (first) * sizeof *(array) + at_), \
                       write, locality)

#endif
