/* An arena: memory that is handed out piece by piece and given back all at once. Each page is twice
 * the size of the one before, so a piece never moves. A piece is known by its place and not its
 * address, so a copy of the pages is a copy of the arena. All zero is an empty arena. */
#ifndef DUNLIN_CORE_PAGES_H
#define DUNLIN_CORE_PAGES_H

#include "core/copy.h"
#include "dunlin/base.h"

#include <stdatomic.h>

enum {
    DN_PAGE_LIMIT = 32,
    DN_PAGE_ALIGN = 16,
    DN_PAGE_OFFSET_BITS = 27, /* of a place; they count in units of DN_PAGE_ALIGN */
};

/* A page and an offset, plus one so that zero is null. */
typedef uint32_t dn_page_place;

/* One thread may take a piece while others use theirs. */
typedef struct dn_pages {
    char *pages[DN_PAGE_LIMIT];
    _Atomic uint32_t used[DN_PAGE_LIMIT]; /* in bytes */
    size_t total;                         /* of `used` */
} dn_pages;

static inline size_t dn_pages_padded(size_t size) {
    return (size + DN_PAGE_ALIGN - 1) / DN_PAGE_ALIGN * DN_PAGE_ALIGN;
}

static inline dn_page_place dn_page_place_of(size_t page, size_t offset) {
    return (dn_page_place)(page << DN_PAGE_OFFSET_BITS | offset / DN_PAGE_ALIGN) + 1;
}

static inline size_t dn_page_of(dn_page_place place) {
    return (place - 1) >> DN_PAGE_OFFSET_BITS;
}

static inline size_t dn_page_offset_of(dn_page_place place) {
    return (size_t)((place - 1) & ((1u << DN_PAGE_OFFSET_BITS) - 1)) * DN_PAGE_ALIGN;
}

static inline size_t dn_pages_used(const dn_pages *arena, size_t page) {
    return atomic_load_explicit(&arena->used[page], memory_order_relaxed);
}

static inline void *dn_pages_at(const dn_pages *arena, dn_page_place place) {
    return arena->pages[dn_page_of(place)] + dn_page_offset_of(place);
}

/* Takes from 1 byte to 1 GiB, which are not zeroed. */
dn_page_place dn_pages_take(dn_pages *arena, size_t size);

/* Gives back what lies past the first `used` bytes of a page. */
void dn_pages_shorten(dn_pages *arena, size_t page, size_t used);

/* Gives every piece back. It keeps about as many pages as were in use. */
void dn_pages_reset(dn_pages *arena);

/* Makes `to` a copy of `from`, in the pages that it has if they are enough. */
void dn_pages_assign(dn_pages *to, const dn_pages *from, dn_copy_fn *copy);

/* The size of its pages. */
size_t dn_pages_reserved(const dn_pages *arena);

void dn_pages_free(dn_pages *arena);

#endif
