#include "ecs/column.h"

#include "dunlin/memory.h"
#include "ecs/kept_pointers.h"

#include <stdlib.h>

enum {
    ALLOCATOR_ALIGN = 16,
    FIRST_CAPACITY = 8,
    REPEAT_BYTES = 4096, /* small enough for the source of each copy to stay in the first cache */
};

/* Under the sanitizer, a column is in its heap whatever the game's allocator; see kept_pointers.h.
 */
static char *resize_block(void *block, size_t size) {
    if (!DN_HAS_ASAN) {
        return dn_realloc(block, size);
    }

    /* No allocator can give the second, so its fatal handler runs. */
    char *resized = realloc(block, size > 0 ? size : 1);
    return resized ? resized : dn_realloc(NULL, PTRDIFF_MAX);
}

void dn_column_resize(dn_column *column, size_t count, size_t capacity) {
    size_t slack = column->align > ALLOCATOR_ALIGN ? column->align : 0;
    size_t old_offset = column->block ? (size_t)(column->data - (char *)column->block) : 0;

    char *block = resize_block(column->block, capacity * column->size + slack);
    size_t offset = slack > 0 ? slack - (uintptr_t)block % slack : 0;

    if (offset != old_offset) {
        memmove(block + offset, block + old_offset, count * column->size);
    }

    column->block = block;
    column->data = block + offset;
}

void dn_column_repeat(dn_column *column, size_t first, size_t count) {
    char *start = dn_column_at(column, first);
    size_t total = count * column->size;
    size_t run = column->size;

    for (size_t filled = run; filled < total;) {
        size_t bytes = run < total - filled ? run : total - filled;
        memcpy(start + filled, start, bytes);
        filled += bytes;

        if (run < REPEAT_BYTES) {
            run = filled;
        }
    }
}

void dn_column_free(dn_column *column) {
    if (DN_HAS_ASAN) {
        free(column->block);
    } else {
        dn_free(column->block);
    }

    column->block = NULL;
    column->data = NULL;
}

size_t dn_next_capacity(size_t capacity, size_t needed) {
    size_t doubled = capacity > 0 ? capacity * 2 : FIRST_CAPACITY;
    return doubled > needed ? doubled : needed;
}
