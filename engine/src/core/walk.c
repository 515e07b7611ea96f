#include "core/walk.h"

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

static bool walk_spans(const dn_field *fields, size_t start, dn_span_visitor *visitor, void *user) {
    for (const dn_field *field = fields; field && field->name; field++) {
        dn_field_span span = {field, start + field->offset, field->size};
        size_t end = field->offset + dn_field_size(field);
        const dn_field *members = NULL;

        if (dn_field_is_solid(field)) {
            while (field[1].name && field[1].offset == end && dn_field_is_solid(&field[1])) {
                end += dn_field_size(++field);
            }

            span.size = start + end - span.offset;
        } else {
            members = dn_field_parts(field);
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

typedef struct pair {
    const char *a, *b;
} pair;

static bool spans_agree(const dn_field_span *span, void *user) {
    const char *a = ((const pair *)user)->a + span->offset;
    const char *b = ((const pair *)user)->b + span->offset;

    if (dn_encoding_of(span->field) == DN_ENCODING_CHARS) {
        return strncmp(a, b, span->size) == 0;
    }

    return !dn_field_is_solid(span->field) || memcmp(a, b, span->size) == 0;
}

bool dn_field_equal(const dn_field *field, const void *a, const void *b) {
    dn_field alone[2] = {*field};

    alone[0].name = "";
    alone[0].offset = 0;
    return dn_walk_spans(alone, spans_agree, &(pair){a, b});
}

typedef struct transfer {
    char *to;
    const char *from;
} transfer;

static bool copy_span(const dn_field_span *span, void *user) {
    const transfer *values = user;

    if (dn_encoding_of(span->field) != DN_ENCODING_MEMBERS) {
        memcpy(values->to + span->offset, values->from + span->offset, span->size);
    }

    return true;
}

void dn_copy_fields(const dn_type *type, void *to, const void *from) {
    dn_walk_spans(type->fields, copy_span, &(transfer){to, from});
}
