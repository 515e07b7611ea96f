#include "core/type_hash.h"

#include "core/float_bits.h"
#include "core/list_field.h"
#include "core/walk.h"
#include "dunlin/log.h"

#include <string.h>

typedef struct rows {
    const char *values;
    size_t stride;
    size_t count;
    uint64_t *hashes;
    dn_pool *pool;
} rows;

/* Turns bytes into a word that is the same on every platform. */
typedef uint64_t word_reader(uint64_t bytes);

static uint64_t as_they_are(uint64_t bytes) {
    return bytes;
}

static uint64_t sign_extended(uint64_t bytes) {
    return (bytes ^ UINT32_C(0x80000000)) - UINT32_C(0x80000000);
}

/* Folds in as many words of `size` bytes as fit before `end`, and returns where it stopped. With a
 * constant `size` and `read`, each is a single load and no call. */
static inline size_t fold_words(rows all, size_t offset, size_t end, size_t size,
                                word_reader *read) {
    for (; end - offset >= size; offset += size) {
        for (size_t i = 0; i < all.count; i++) {
            uint64_t bytes = 0;

            memcpy(&bytes, all.values + i * all.stride + offset, size);
            all.hashes[i] = dn_hash_word(all.hashes[i], read(bytes));
        }
    }

    return offset;
}

static void fold_bytes(rows all, size_t offset, size_t end) {
    offset = fold_words(all, offset, end, sizeof(uint64_t), as_they_are);
    offset = fold_words(all, offset, end, sizeof(uint32_t), as_they_are);
    fold_words(all, offset, end, 1, as_they_are);
}

static void fold_floats(rows all, size_t offset, size_t end) {
    offset = fold_words(all, offset, end, 2 * sizeof(float), dn_one_nan_floats);
    fold_words(all, offset, end, sizeof(float), dn_one_nan_floats);
}

/* By value, so that a long or a size_t hashes alike whether it has four bytes or eight. */
static void fold_integers(rows all, const dn_field *field, size_t offset, size_t end) {
    if (field->size == sizeof(uint64_t)) {
        fold_words(all, offset, end, sizeof(uint64_t), as_they_are);
    } else if (dn_encoding_of(field) == DN_ENCODING_SIGNED) {
        fold_words(all, offset, end, sizeof(uint32_t), sign_extended);
    } else {
        fold_words(all, offset, end, sizeof(uint32_t), as_they_are);
    }
}

static void fold_text(rows all, const dn_field *field, size_t offset) {
    for (size_t i = 0; i < all.count; i++) {
        const char *text = all.values + i * all.stride + offset;
        size_t length = dn_field_text_length(field, text);

        all.hashes[i] = dn_hash_word(all.hashes[i], length);
        fold_bytes((rows){text, 0, 1, &all.hashes[i], NULL}, 0, length);
    }
}

static bool fold_span(const dn_field_span *span, void *user);

/* The count, and then the items as an array of them would be. */
static bool fold_lists(const rows *all, const dn_field *field, size_t offset) {
    bool folded = true;

    for (size_t i = 0; folded && i < all->count; i++) {
        dn_list_view view;
        if (!dn_list_open(all->pool, field, all->values + i * all->stride + offset, &view)) {
            return dn_fail_in("%s", field->name);
        }

        rows items = {view.data, 0, 1, &all->hashes[i], all->pool};
        all->hashes[i] = dn_hash_word(all->hashes[i], view.items.count);
        folded = view.items.count == 0 || dn_walk_field_spans(&view.items, fold_span, &items);
        dn_list_leave();
    }

    return folded;
}

static bool fold_span(const dn_field_span *span, void *user) {
    const rows *all = user;
    size_t end = span->offset + span->size;

    switch (span->content) {
    case DN_SPAN_BYTES:
        fold_bytes(*all, span->offset, end);
        break;
    case DN_SPAN_FLOATS:
        fold_floats(*all, span->offset, end);
        break;
    case DN_SPAN_DOUBLES:
        fold_words(*all, span->offset, end, sizeof(double), dn_one_nan_double);
        break;
    case DN_SPAN_INTEGERS:
        fold_integers(*all, span->field, span->offset, end);
        break;
    case DN_SPAN_TEXT:
        fold_text(*all, span->field, span->offset);
        break;
    case DN_SPAN_LIST:
        return fold_lists(all, span->field, span->offset);
    case DN_SPAN_STRUCT:
        return dn_type_check_described(span->field->type, "hashed");
    }

    return true;
}

bool dn_type_hash_each(dn_pool *pool, const dn_type *type, const void *values, size_t count,
                       uint64_t *hashes) {
    rows all = {values, type->size, count, hashes, pool};

    return dn_type_check_described(type, "hashed") &&
           (dn_walk_spans(type->fields, fold_span, &all) ||
            (dn_type_holds_lists(type) && dn_fail_in("%s", type->name)));
}

bool dn_pool_hash(dn_pool *pool, const dn_type *type, const void *value, uint64_t *hash) {
    return dn_type_hash_each(pool, type, value, 1, hash);
}

bool dn_type_hash(const dn_type *type, const void *value, uint64_t *hash) {
    return dn_pool_hash(NULL, type, value, hash);
}
