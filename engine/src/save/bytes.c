/* Appending numbers and text to a buffer, and taking them from a cursor that checks its bounds. */
#include "save/bytes.h"

#include "core/array.h"
#include "dunlin/log.h"

#include <string.h>

void dn_put_bytes(uint8_t **out, const void *bytes, size_t size) {
    arrappend(*out, bytes, size);
}

void dn_store_number(uint8_t *bytes, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(number >> 8 * i);
    }
}

void dn_put_number(uint8_t **out, uint64_t number, size_t size) {
    dn_store_number(arraddnptr(*out, size), number, size);
}

void dn_put_count(uint8_t **out, size_t count) {
    dn_put_number(out, count, sizeof(uint32_t));
}

void dn_put_text(uint8_t **out, const char *text, size_t length) {
    dn_put_count(out, length);
    dn_put_bytes(out, text, length);
    dn_put_number(out, 0, 1);
}

void dn_put_name(uint8_t **out, const char *name) {
    dn_put_text(out, name, strlen(name));
}

void dn_put_block(uint8_t **out, dn_bytes block) {
    dn_put_count(out, block.size);
    dn_put_bytes(out, block.data, block.size);
}

dn_counted_list dn_put_list(uint8_t **out) {
    dn_counted_list list = {out, arrlenu(*out), 0};

    dn_put_count(out, 0);
    return list;
}

void dn_count_item(dn_counted_list *list) {
    list->count++;
    dn_store_number(*list->out + list->start, list->count, sizeof(uint32_t));
}

bool dn_cursor_check(const dn_cursor *in) {
    return !in->fault || dn_fail("cannot be read: %s", in->fault);
}

void dn_cursor_fail(dn_cursor *in, const char *cause) {
    in->fault = in->fault ? in->fault : cause;
    in->at = in->end;
}

uint64_t dn_take_number(dn_cursor *in, size_t size) {
    uint64_t number = 0;

    if ((size_t)(in->end - in->at) < size) {
        dn_cursor_fail(in, "it ends too soon");
        return 0;
    }

    for (size_t i = 0; i < size; i++) {
        number |= (uint64_t)*in->at++ << 8 * i;
    }

    return number;
}

size_t dn_take_count(dn_cursor *in, size_t least) {
    size_t count = (size_t)dn_take_number(in, sizeof(uint32_t));

    if (count > (size_t)(in->end - in->at) / least) {
        dn_cursor_fail(in, "a list is longer than the file");
        return 0;
    }

    return count;
}

dn_bytes dn_take_block(dn_cursor *in) {
    size_t size = dn_take_count(in, 1);

    in->at += size;
    return (dn_bytes){in->at - size, size};
}

const char *dn_take_text(dn_cursor *in) {
    const char *text = (const char *)dn_take_block(in).data;

    if (dn_take_number(in, 1) != 0) {
        dn_cursor_fail(in, "a text has no end");
    }

    return in->fault ? "" : text;
}
