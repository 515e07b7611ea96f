/* The public calls on lists and strings. They check what they are given, and turn items into the
 * bytes that pool.h deals in. */
#include "dunlin/list.h"

#include "core/causes.h"
#include "core/list_field.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Turns the failure of a pool's call into a refusal. */
static void *or_refuse(const void *result, const char *call) {
    if (!result) {
        dn_refuse_with_error(call);
    }

    return (void *)result;
}

static bool check_list(const dn_list_handle *list, size_t item_size, const char *call) {
    if (list && item_size > 0) {
        return true;
    }

    dn_refuse(call, list ? "the list's items have no size" : "the list is NULL");
    return false;
}

static bool has_item(const dn_list_handle *list, size_t item_size, int index) {
    return index >= 0 && ((uint64_t)index + 1) * item_size <= list->size_;
}

static bool refuse_index(const dn_list_handle *list, size_t item_size, int index,
                         const char *call) {
    return dn_refuse(call, "the index is %d, and the list has %zu items", index,
                     list->size_ / item_size);
}

static bool check_item(const dn_list_handle *list, size_t item_size, int index, const char *call) {
    return check_list(list, item_size, call) &&
           (has_item(list, item_size, index) || refuse_index(list, item_size, index, call));
}

/* More than the limit stays more than the limit, even where a size_t has 32 bits. */
static size_t bytes_for(int count, size_t item_size) {
    uint64_t size = (uint64_t)count * item_size;
    return size <= DN_LIST_BYTE_LIMIT ? (size_t)size : (size_t)DN_LIST_BYTE_LIMIT + 1;
}

static bool splice(dn_pool *pool, dn_list_handle *list, dn_splice change, const char *call) {
    bool changes = change.removed > 0 || change.added > 0;
    return or_refuse(changes ? dn_pool_splice(pool, list, change) : dn_pool_read(pool, list), call);
}

int dn_list_count(dn_pool *pool, const dn_list_handle *list, size_t item_size) {
    return check_list(list, item_size, __func__) && or_refuse(dn_pool_read(pool, list), __func__)
               ? (int)(list->size_ / (uint32_t)item_size)
               : 0;
}

const void *dn_list_get(dn_pool *pool, const dn_list_handle *list, size_t item_size, int index) {
    if (!check_list(list, item_size, __func__)) {
        return NULL;
    }

    const char *items = or_refuse(dn_pool_lend(pool, list, (uintptr_t)list), __func__);
    return items && has_item(list, item_size, index) ? items + (size_t)index * item_size : NULL;
}

void *dn_list_mut(dn_pool *pool, dn_list_handle *list, size_t item_size, int index) {
    return check_item(list, item_size, index, __func__)
               ? or_refuse(dn_pool_write(pool, list, (size_t)index * item_size, item_size),
                           __func__)
               : NULL;
}

void *dn_list_mut_all(dn_pool *pool, dn_list_handle *list, size_t item_size) {
    return check_list(list, item_size, __func__) && !dn_list_is_empty(list)
               ? or_refuse(dn_pool_write(pool, list, 0, list->size_), __func__)
               : NULL;
}

bool dn_list_append(dn_pool *pool, dn_list_handle *list, size_t item_size, const void *items,
                    int count) {
    if (DN_REFUSED(count < 0, "the count is negative") ||
        DN_REFUSED(count > 0 && !items, "the items are NULL")) {
        return false;
    }

    return check_list(list, item_size, __func__) &&
           splice(pool, list, (dn_splice){list->size_, 0, bytes_for(count, item_size), items},
                  __func__);
}

bool dn_list_insert(dn_pool *pool, dn_list_handle *list, size_t item_size, int index,
                    const void *item) {
    if (!check_list(list, item_size, __func__)) {
        return false;
    }

    if (index < 0 || (index > 0 && !has_item(list, item_size, index - 1))) {
        return refuse_index(list, item_size, index, __func__);
    }

    return splice(pool, list, (dn_splice){(size_t)index * item_size, 0, item_size, item}, __func__);
}

bool dn_list_remove(dn_pool *pool, dn_list_handle *list, size_t item_size, int index) {
    return check_item(list, item_size, index, __func__) &&
           splice(pool, list, (dn_splice){(size_t)index * item_size, item_size, 0, NULL}, __func__);
}

bool dn_list_resize(dn_pool *pool, dn_list_handle *list, size_t item_size, int count) {
    if (!check_list(list, item_size, __func__)) {
        return false;
    }

    if (count < 0) {
        return DN_REFUSE("the count is %d", count);
    }

    size_t size = bytes_for(count, item_size);
    size_t kept = size < list->size_ ? size : list->size_;
    return splice(pool, list, (dn_splice){kept, list->size_ - kept, size - kept, NULL}, __func__);
}

typedef struct sorter {
    size_t item_size;
    dn_compare_fn *compare;
    void *user;
    char *scratch; /* for half of the items */
} sorter;

/* The C library's qsort is not stable, and each library orders equal items in its own way. */
static void merge_sort(const sorter *by, char *items, size_t count) {
    if (count < 2) {
        return;
    }

    size_t size = by->item_size;
    size_t half = count / 2 * size;
    const char *end = items + count * size;
    const char *right = items + half;

    merge_sort(by, items, count / 2);
    merge_sort(by, items + half, count - count / 2);

    const char *left = memcpy(by->scratch, items, half);
    for (; left < by->scratch + half; items += size) {
        const char **next = right < end && by->compare(left, right, by->user) > 0 ? &right : &left;

        memcpy(items, *next, size);
        *next += size;
    }
}

/* It sorts a copy, so that `compare` may look at the list. */
bool dn_list_sort(dn_pool *pool, dn_list_handle *list, size_t item_size, dn_compare_fn *compare,
                  void *user) {
    if (!compare) {
        return DN_REFUSE("the function is NULL");
    }

    const void *items = check_list(list, item_size, __func__)
                            ? or_refuse(dn_pool_read(pool, list), __func__)
                            : NULL;
    if (!items) {
        return false;
    }

    size_t count = list->size_ / item_size;
    dn_list_handle sorted;
    dn_list_handle scratch;
    sorter by = {item_size, compare, user,
                 dn_pool_make(pool, &scratch, NULL, count / 2, item_size)};

    merge_sort(&by, dn_pool_make(pool, &sorted, items, count, item_size), count);
    *list = sorted;
    return true;
}

dn_string dn_string_of(dn_pool *pool, const char *text) {
    dn_string string = {0};

    if (text && !dn_string_make(pool, &string, text, strlen(text))) {
        dn_refuse_with_error(__func__);
    }

    return string;
}

dn_string dn_string_printf(dn_pool *pool, const char *format, ...) {
    dn_string string = {0};
    va_list values;

    va_start(values, format);
    int length = format ? vsnprintf(NULL, 0, format, values) : 0;
    va_end(values);

    size_t size = length > 0 ? (size_t)length + 1 : 0;
    char *text = or_refuse(dn_pool_make(pool, &string.handle_, NULL, size, 1), __func__);

    if (text && size > 0) {
        va_start(values, format);
        vsnprintf(text, size, format, values);
        va_end(values);
    }

    return string;
}

const char *dn_string_text(dn_pool *pool, dn_string string) {
    const char *text = or_refuse(dn_pool_lend(pool, &string.handle_, DN_MANY_BORROWERS), __func__);
    return text ? text : "";
}

/* The new text, with its terminator, takes the place of the old terminator. */
bool dn_string_append(dn_pool *pool, dn_string *string, const char *text) {
    if (!string) {
        return DN_REFUSE("the string is NULL");
    }

    dn_list_handle *bytes = &string->handle_;
    size_t added = text && *text ? strlen(text) + 1 : 0;
    size_t removed = added > 0 && !dn_list_is_empty(bytes) ? 1 : 0;

    return splice(pool, bytes, (dn_splice){bytes->size_ - removed, removed, added, text}, __func__);
}
