/* The bytes that a description leaves out are either padding or a forgotten member. Only the type's
 * layout decides which, never a value, because padding may hold anything. */
#include "core/type_saved.h"

#include "core/field.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"

#include <string.h>

/* A table written by hand may give none. The size is then a multiple of the true one. */
static size_t alignment_of(const dn_type *type) {
    return type->align > 0 ? type->align : type->size & (0 - type->size);
}

static void account_for(const dn_type *type, uint8_t *left, size_t offset, size_t size) {
    if (offset < type->size) {
        memset(left + offset, 0, size < type->size - offset ? size : type->size - offset);
    }
}

/* For when the compiler cannot say where the padding is. A gap may be padding if it is shorter than
 * the strictest alignment that what follows it could have. */
static void excuse_short_gaps(const dn_type *type, uint8_t *left) {
    for (size_t start = 0; start < type->size; start++) {
        const uint8_t *next = memchr(left + start, 0, type->size - start);
        size_t end = next ? (size_t)(next - left) : type->size;
        size_t gap = end - start;

        if (gap < alignment_of(type) && gap < (end & (0 - end))) {
            memset(left + start, 0, gap);
        }

        start = end;
    }
}

/* The offset of the first byte that is left out, or the type's size if there is none. */
static size_t first_left_out(const dn_type *type) {
    size_t align = alignment_of(type);
    uint8_t *block = dn_alloc(type->size + align);
    uint8_t *left = memset(block + (align - (uintptr_t)block % align), UINT8_MAX, type->size);

    for (const dn_field *field = type->fields; field->name; field++) {
        account_for(type, left, field->offset, dn_field_size(field));
    }

    for (const dn_member *member = type->unsaved; member && member->size > 0; member++) {
        account_for(type, left, member->offset, member->size);
    }

    if (type->clear_padding_) {
        type->clear_padding_(left);
    } else {
        excuse_short_gaps(type, left);
    }

    size_t offset = 0;
    while (offset < type->size && left[offset] == 0) {
        offset++;
    }

    dn_free(block);
    return offset;
}

static bool fail_at(const dn_type *type, size_t offset) {
    const dn_field *before = NULL;

    for (const dn_field *field = type->fields; field->name; field++) {
        if (field->offset < offset && (!before || field->offset > before->offset)) {
            before = field;
        }
    }

    return dn_fail("%s has a member at offset %zu (%s%s) that is not described, so it cannot be "
                   "saved; list the member in DN_FIELDS or in DN_UNSAVED",
                   type->name, offset, before ? "after " : "before its fields",
                   before ? before->name : "");
}

/* The types that are being checked, since a list's items may be of one of them. */
typedef struct trail {
    const dn_type *type;
    const struct trail *outer;
} trail;

static bool check(const dn_type *type, bool needs_fields, const trail *outer) {
    for (const trail *at = outer; at; at = at->outer) {
        if (at->type == type) {
            return true;
        }
    }

    bool is_bare = !type->fields || (needs_fields && !type->fields->name);

    if (is_bare && (needs_fields || (type->size > 0 && !type->transient))) {
        return dn_fail("%s has no described fields, so it cannot be saved", type->name);
    }

    if (is_bare || type->size == 0) {
        return true;
    }

    for (const dn_field *field = type->fields; field->name; field++) {
        if (field->type && !check(field->type, needs_fields, &(trail){type, outer})) {
            return dn_fail_in("%s.%s", type->name, field->name);
        }
    }

    size_t offset = first_left_out(type);
    return offset == type->size || fail_at(type, offset);
}

bool dn_type_check_saved(const dn_type *type) {
    return check(type, false, NULL);
}

bool dn_type_check_saved_whole(const dn_type *type) {
    return check(type, true, NULL);
}
