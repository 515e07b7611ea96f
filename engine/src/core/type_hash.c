#include "core/type_hash.h"

#include "core/walk.h"

#include <string.h>

typedef struct rows {
    const char *values;
    size_t stride;
    size_t count;
    uint64_t *hashes;
} rows;

/* With a constant `size`, the copy is a single load. */
static inline void fold_word(rows all, size_t offset, size_t size) {
    for (size_t i = 0; i < all.count; i++) {
        uint64_t word = 0;

        memcpy(&word, all.values + i * all.stride + offset, size);
        all.hashes[i] = dn_hash_word(all.hashes[i], word);
    }
}

static void fold_bytes(rows all, size_t offset, size_t size) {
    size_t end = offset + size;

    for (; end - offset >= sizeof(uint64_t); offset += sizeof(uint64_t)) {
        fold_word(all, offset, sizeof(uint64_t));
    }

    if (end - offset >= sizeof(uint32_t)) {
        fold_word(all, offset, sizeof(uint32_t));
        offset += sizeof(uint32_t);
    }

    for (; offset < end; offset++) {
        fold_word(all, offset, 1);
    }
}

static void fold_text(rows all, const dn_field *field, size_t offset) {
    for (size_t i = 0; i < all.count; i++) {
        const char *text = all.values + i * all.stride + offset;
        size_t length = dn_field_text_length(field, text);

        all.hashes[i] = dn_hash_word(all.hashes[i], length);
        fold_bytes((rows){text, 0, 1, &all.hashes[i]}, 0, length);
    }
}

static bool fold_span(const dn_field_span *span, void *user) {
    const rows *all = user;

    switch (dn_encoding_of(span->field)) {
    case DN_ENCODING_MEMBERS:
        return dn_type_check_described(span->field->type, "hashed");
    case DN_ENCODING_CHARS:
        fold_text(*all, span->field, span->offset);
        return true;
    default:
        fold_bytes(*all, span->offset, span->size);
        return true;
    }
}

bool dn_type_hash_each(const dn_type *type, const void *values, size_t count, uint64_t *hashes) {
    return dn_type_check_described(type, "hashed") &&
           dn_walk_spans(type->fields, fold_span, &(rows){values, type->size, count, hashes});
}

bool dn_type_hash(const dn_type *type, const void *value, uint64_t *hash) {
    return dn_type_hash_each(type, value, 1, hash);
}
