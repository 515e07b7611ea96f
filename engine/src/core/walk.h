/* The walk over a described value: depth first, each field before its children, in the order of the
 * description. It reads no data, so one walk can serve two values or a whole column of them. */
#ifndef DUNLIN_CORE_WALK_H
#define DUNLIN_CORE_WALK_H

#include "core/field.h"

/* Where the walk is. It lasts as long as the call that it is passed to. */
typedef struct dn_visit {
    dn_field field;
    size_t offset;                 /* from the start of the root */
    const struct dn_visit *parent; /* NULL at the root */
    size_t index;                  /* among its parent's children */
} dn_visit;

typedef enum dn_walk_step {
    DN_WALK_INTO, /* on to the field's children, if it has any */
    DN_WALK_OVER, /* on to what follows them */
    DN_WALK_STOP,
} dn_walk_step;

typedef dn_walk_step dn_visitor(const dn_visit *visit, void *user);

/* Visits `root` and what lies below it. Returns false if the visitor stopped it. */
bool dn_walk(dn_field root, dn_visitor *visitor, void *user);

/* The way from the root, such as "rules[2].parallax.x", for dn_free. */
char *dn_visit_path(const dn_visit *visit);

/* What a span holds. Only bytes and floats join their neighbours. The size of a long or a size_t,
 * and so the padding round wide numbers, differs between platforms, and spans must not. */
typedef enum dn_span_content {
    DN_SPAN_BYTES, /* integers of one or two bytes, colours and entities */
    DN_SPAN_FLOATS,
    DN_SPAN_DOUBLES,
    DN_SPAN_INTEGERS, /* of four or eight bytes, and IDs */
    DN_SPAN_TEXT,
    DN_SPAN_LIST,   /* or a string */
    DN_SPAN_STRUCT, /* one without described fields, so that it can be refused */
} dn_span_content;

/* Bytes that count: one field, or several that lie side by side in one struct. */
typedef struct dn_field_span {
    const dn_field *field; /* the first in it */
    size_t offset, size;
    dn_span_content content;
} dn_field_span;

typedef bool dn_span_visitor(const dn_field_span *span, void *user);

/* The same walk in larger strides, for work that needs bytes and no names. `fields` may be NULL.
 * Returns false as soon as the visitor does. State hashes depend on where the spans divide. */
bool dn_walk_spans(const dn_field *fields, dn_span_visitor *visitor, void *user);

/* The same for one field, with offsets from its own start. */
bool dn_walk_field_spans(const dn_field *field, dn_span_visitor *visitor, void *user);

/* Whether a state hash would take two values of a field alike. Numbers go by their bits, except
 * that all NaNs are alike. Padding, and what follows a text's end, do not count. */
bool dn_field_equal(const dn_field *field, const void *a, const void *b);

/* The same for values with lists, which go by their items. One that is stale equals no other. */
bool dn_field_equal_in(const dn_field *field, dn_pool *a_pool, const void *a, dn_pool *b_pool,
                       const void *b);

/* Copies the described fields, and leaves the rest of `to` as it is. Both use one pool. */
void dn_copy_fields(const dn_type *type, void *to, const void *from);

#endif
