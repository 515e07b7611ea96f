/* The primitives of the format: little-endian numbers, and text with its length in front. */
#ifndef DUNLIN_SAVE_BYTES_H
#define DUNLIN_SAVE_BYTES_H

#include "dunlin/base.h"

typedef struct dn_bytes {
    const uint8_t *data;
    size_t size;
} dn_bytes;

/* Each appends to an array of core/array.h. */
void dn_put_bytes(uint8_t **out, const void *bytes, size_t size);
void dn_put_number(uint8_t **out, uint64_t number, size_t size);
void dn_put_count(uint8_t **out, size_t count);
void dn_put_text(uint8_t **out, const char *text, size_t length);
void dn_put_name(uint8_t **out, const char *name);
void dn_put_block(uint8_t **out, dn_bytes block); /* with its size in front */

/* Over bytes that are already there. */
void dn_store_number(uint8_t *bytes, uint64_t number, size_t size);

/* A list whose length is not known in advance. Its count is written first, and kept up to date. */
typedef struct dn_counted_list {
    uint8_t **out;
    size_t start, count;
} dn_counted_list;

dn_counted_list dn_put_list(uint8_t **out);
void dn_count_item(dn_counted_list *list);

/* Once anything is wrong, `fault` says what, and all reads give zero or "". A caller therefore
 * looks only at the end. */
typedef struct dn_cursor {
    const uint8_t *at, *end;
    const char *fault;
} dn_cursor;

static inline dn_cursor dn_cursor_of(dn_bytes bytes) {
    return (dn_cursor){bytes.data, bytes.data + bytes.size, NULL};
}

/* Fails with the fault, if there is one. */
bool dn_cursor_check(const dn_cursor *in);

/* Keeps the first cause, which must be a constant. */
void dn_cursor_fail(dn_cursor *in, const char *cause);

uint64_t dn_take_number(dn_cursor *in, size_t size);

/* A count of things that take `least` bytes or more each, so never more than the file can hold. */
size_t dn_take_count(dn_cursor *in, size_t least);

/* Both lie within the cursor's own bytes. Text is terminated. */
const char *dn_take_text(dn_cursor *in);
dn_bytes dn_take_block(dn_cursor *in);

#endif
