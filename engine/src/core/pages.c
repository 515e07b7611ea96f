#include "core/pages.h"

#include "dunlin/memory.h"

enum {
    FIRST_PAGE_SIZE = 1024,
    DOUBLINGS = 20,
};

static size_t page_size(size_t page) {
    return (size_t)FIRST_PAGE_SIZE << (page < DOUBLINGS ? page : DOUBLINGS);
}

static void set_used(dn_pages *arena, size_t page, size_t used) {
    if (used > 0 && !arena->pages[page]) {
        arena->pages[page] = dn_realloc(NULL, page_size(page));
    }

    atomic_store_explicit(&arena->used[page], (uint32_t)used, memory_order_relaxed);
}

dn_page_place dn_pages_take(dn_pages *arena, size_t size) {
    size = dn_pages_padded(size);

    for (size_t page = 0; page < DN_PAGE_LIMIT; page++) {
        size_t used = dn_pages_used(arena, page);

        if (size <= page_size(page) - used) {
            set_used(arena, page, used + size);
            arena->total += size;
            return dn_page_place_of(page, used);
        }
    }

    /* Thirteen gibibytes are taken. No allocator can give this, so its fatal handler runs. */
    dn_free(dn_realloc(NULL, PTRDIFF_MAX));
    return 0;
}

void dn_pages_shorten(dn_pages *arena, size_t page, size_t used) {
    arena->total -= dn_pages_used(arena, page) - used;
    set_used(arena, page, used);
}

/* One page more than was used stays, so that a steady use near a page's end allocates nothing. */
void dn_pages_reset(dn_pages *arena) {
    for (size_t page = DN_PAGE_LIMIT - 1;
         page > 0 && dn_pages_used(arena, page) == 0 && dn_pages_used(arena, page - 1) == 0;
         page--) {
        dn_free(arena->pages[page]);
        arena->pages[page] = NULL;
    }

    for (size_t page = 0; page < DN_PAGE_LIMIT; page++) {
        set_used(arena, page, 0);
    }

    arena->total = 0;
}

void dn_pages_assign(dn_pages *to, const dn_pages *from, dn_copy_fn *copy) {
    for (size_t page = 0; page < DN_PAGE_LIMIT; page++) {
        size_t used = dn_pages_used(from, page);

        set_used(to, page, used);
        if (used > 0) {
            copy(to->pages[page], from->pages[page], used);
        }
    }

    to->total = from->total;
}

size_t dn_pages_reserved(const dn_pages *arena) {
    size_t size = 0;

    for (size_t page = 0; page < DN_PAGE_LIMIT; page++) {
        size += arena->pages[page] ? page_size(page) : 0;
    }

    return size;
}

void dn_pages_free(dn_pages *arena) {
    for (size_t page = 0; page < DN_PAGE_LIMIT; page++) {
        dn_free(arena->pages[page]);
    }
}
