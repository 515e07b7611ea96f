#include "core/walk.h"

#include "core/float_bits.h"
#include "core/list_field.h"
#include "core/string.h"
#include "dunlin/memory.h"

#include <string.h>

static bool walk_children(const dn_visit *parent, dn_visitor *visitor, void *user) {
    size_t count = dn_field_child_count(&parent->field);
    dn_visit child = {.parent = parent};

    for (; child.index < count; child.index++) {
        child.field = dn_field_child(&parent->field, child.index);
        child.offset = parent->offset + child.field.offset;

        dn_walk_step step = visitor(&child, user);
        if (step == DN_WALK_INTO ? !walk_children(&child, visitor, user) : step == DN_WALK_STOP) {
            return false;
        }
    }

    return true;
}

bool dn_walk(dn_field root, dn_visitor *visitor, void *user) {
    dn_visit visit = {.field = root};
    dn_walk_step step = visitor(&visit, user);

    return step == DN_WALK_INTO ? walk_children(&visit, visitor, user) : step != DN_WALK_STOP;
}

char *dn_visit_path(const dn_visit *visit) {
    if (!visit->parent) {
        return dn_string_copy("");
    }

    char *above = dn_visit_path(visit->parent);
    char *path = visit->parent->field.count > 0
                     ? dn_string_format("%s[%zu]", above, visit->index)
                     : dn_string_format("%s%s%s", above, *above ? "." : "", visit->field.name);

    dn_free(above);
    return path;
}

static dn_span_content content_of(const dn_field *field) {
    switch (dn_encoding_of(field)) {
    case DN_ENCODING_REAL:
        return field->size == sizeof(float) ? DN_SPAN_FLOATS : DN_SPAN_DOUBLES;
    case DN_ENCODING_PACKED:
        return dn_field_members(field) ? content_of(dn_field_members(field)) : DN_SPAN_BYTES;
    case DN_ENCODING_CHARS:
        return DN_SPAN_TEXT;
    case DN_ENCODING_MEMBERS:
        return DN_SPAN_STRUCT;
    case DN_ENCODING_LIST:
        return DN_SPAN_LIST;
    default:
        return field->size >= sizeof(int32_t) ? DN_SPAN_INTEGERS : DN_SPAN_BYTES;
    }
}

static bool joins(const dn_field_span *span, size_t end, const dn_field *next) {
    return (span->content == DN_SPAN_BYTES || span->content == DN_SPAN_FLOATS) && next->name &&
           next->offset == end && content_of(next) == span->content;
}

static bool walk_spans(const dn_field *fields, size_t start, dn_span_visitor *visitor, void *user) {
    for (const dn_field *field = fields; field && field->name; field++) {
        dn_field_span span = {field, start + field->offset, field->size, content_of(field)};
        size_t end = field->offset + dn_field_size(field);
        const dn_field *members = NULL;

        if (dn_field_is_solid(field)) {
            while (joins(&span, end, &field[1])) {
                end += dn_field_size(++field);
            }

            span.size = start + end - span.offset;
        } else {
            members = dn_field_members(field);
        }

        for (; span.offset < start + end; span.offset += span.size) {
            if (members ? !walk_spans(members, span.offset, visitor, user)
                        : !visitor(&span, user)) {
                return false;
            }
        }
    }

    return true;
}

bool dn_walk_spans(const dn_field *fields, dn_span_visitor *visitor, void *user) {
    return walk_spans(fields, 0, visitor, user);
}

bool dn_walk_field_spans(const dn_field *field, dn_span_visitor *visitor, void *user) {
    dn_field alone[2] = {*field};

    alone[0].name = field->name ? field->name : "";
    alone[0].offset = 0;
    return walk_spans(alone, 0, visitor, user);
}

typedef struct pair {
    const char *a, *b;
    dn_pool *a_pool, *b_pool;
} pair;

static bool reals_agree(const char *a, const char *b, size_t size, size_t each) {
    for (size_t offset = 0; offset < size; offset += each) {
        uint64_t first = 0;
        uint64_t second = 0;

        memcpy(&first, a + offset, each);
        memcpy(&second, b + offset, each);
        if (each == sizeof(float) ? dn_one_nan_floats(first) != dn_one_nan_floats(second)
                                  : dn_one_nan_double(first) != dn_one_nan_double(second)) {
            return false;
        }
    }

    return true;
}

static bool lists_agree(const dn_field *field, const pair *of) {
    const dn_list_handle *other = (const void *)of->b;
    dn_list_view view;

    if (((const dn_list_handle *)(const void *)of->a)->size_ != other->size_ ||
        !dn_list_open(of->a_pool, field, of->a, &view)) {
        return false;
    }

    const void *items = dn_pool_read(of->b_pool, other);
    bool agree =
        items && (view.items.count == 0 ||
                  dn_field_equal_in(&view.items, of->a_pool, view.data, of->b_pool, items));

    dn_list_leave();
    return agree;
}

static bool spans_agree(const dn_field_span *span, void *user) {
    const pair *whole = user;
    const char *a = whole->a + span->offset;
    const char *b = whole->b + span->offset;

    switch (span->content) {
    case DN_SPAN_FLOATS:
        return reals_agree(a, b, span->size, sizeof(float));
    case DN_SPAN_DOUBLES:
        return reals_agree(a, b, span->size, sizeof(double));
    case DN_SPAN_TEXT:
        return strncmp(a, b, span->size) == 0;
    case DN_SPAN_LIST:
        return lists_agree(span->field, &(pair){a, b, whole->a_pool, whole->b_pool});
    case DN_SPAN_STRUCT:
        return true;
    default:
        return memcmp(a, b, span->size) == 0;
    }
}

bool dn_field_equal_in(const dn_field *field, dn_pool *a_pool, const void *a, dn_pool *b_pool,
                       const void *b) {
    return dn_walk_field_spans(field, spans_agree, &(pair){a, b, a_pool, b_pool});
}

bool dn_field_equal(const dn_field *field, const void *a, const void *b) {
    return dn_field_equal_in(field, NULL, a, NULL, b);
}

typedef struct transfer {
    char *to;
    const char *from;
} transfer;

static bool copy_span(const dn_field_span *span, void *user) {
    const transfer *values = user;

    if (span->content != DN_SPAN_STRUCT) {
        memcpy(values->to + span->offset, values->from + span->offset, span->size);
    }

    return true;
}

void dn_copy_fields(const dn_type *type, void *to, const void *from) {
    dn_walk_spans(type->fields, copy_span, &(transfer){to, from});
}
