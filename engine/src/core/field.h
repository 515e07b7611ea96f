/* `core` is what every other module stands on: the allocator and arrays, errors and the log, IDs,
 * text, maths, and descriptions of types. Most of those are one small file each. The descriptions
 * are the idea that the engine is built round.
 *
 * A game describes a struct once, as a list of fields (dunlin/type.h). The engine sees that
 * description as a tree. A struct's children are its fields, an array's are its elements, and a
 * vector's are its numbers; the leaves are numbers, flags, words and entities. Hashing, comparing,
 * printing, JSON, saves and the inspector all go over this one tree, so they agree on what a value
 * is.
 *
 *     kind.h         the table that says what each kind of field is like
 *     field.h        one field: its children, its value as a number, and its value as text
 *     walk.h         visiting the whole tree; comparing and copying by it
 *     list_field.h   the items of lists and strings, which lie in a pool
 *     field_path.h   finding a field by a path such as "rules[2].parallax.x"
 *     type_hash.h    state hashes
 *     type_saved.h   whether a description leaves a member out
 *
 * Throughout, `at` is the address of the field's own memory, not of the struct that holds it. */
#ifndef DUNLIN_CORE_FIELD_H
#define DUNLIN_CORE_FIELD_H

#include "core/kind.h"

/* A whole value, as the root of its tree. */
static inline dn_field dn_field_of_type(const dn_type *type) {
    return (dn_field){.name = type->name, .size = type->size, .kind = DN_KIND_STRUCT, .type = type};
}

/* In bytes, with all of an array's elements. */
static inline size_t dn_field_size(const dn_field *field) {
    return field->count > 0 ? field->size * field->count : field->size;
}

/* A colour is a leaf, although it has members, and so is a list. */
static inline bool dn_field_is_leaf(const dn_field *field) {
    return dn_form_of(field) < DN_FORM_VECTOR;
}

/* Whether every one of its bytes counts. */
static inline bool dn_field_is_solid(const dn_field *field) {
    return dn_encoding_of(field) < DN_ENCODING_CHARS;
}

static inline bool dn_field_has_range(const dn_field *field) {
    return field->min != 0 || field->max != 0;
}

/* Whether a real number is written "auto". */
static inline bool dn_field_is_auto(const dn_field *field, const void *at) {
    return field->takes_auto_ && *(const float *)at == DN_AUTO_;
}

/* True of flags and enums too. */
static inline bool dn_field_is_integer(const dn_field *field) {
    return dn_encoding_of(field) == DN_ENCODING_UNSIGNED ||
           dn_encoding_of(field) == DN_ENCODING_SIGNED;
}

/* A dn_id is a 64-bit integer to the compiler, so a field that is described as one may hold either.
 */
static inline bool dn_field_is_wide_integer(const dn_field *field) {
    return dn_field_is_integer(field) && field->size == sizeof(dn_id);
}

/* The fields inside a struct, vector, rectangle or colour; NULL for other kinds. */
static inline const dn_field *dn_field_members(const dn_field *field) {
    return field->kind == DN_KIND_STRUCT ? field->type->fields : dn_kind_of(field)->members;
}

/* The children of an array are its elements, and those of any other field are its members. */
static inline size_t dn_field_child_count(const dn_field *whole) {
    size_t count = whole->count;

    for (const dn_field *member = count > 0 ? NULL : dn_field_members(whole);
         member && member->name; member++) {
        count++;
    }

    return count;
}

/* A child's offset counts from the start of `whole`. Only a struct's have ranges of their own. */
static inline dn_field dn_field_child(const dn_field *whole, size_t index) {
    dn_field child = whole->count > 0 ? *whole : dn_field_members(whole)[index];

    if (whole->count > 0) {
        child.offset = index * whole->size;
        child.count = 0;
    } else if (dn_encoding_of(whole) != DN_ENCODING_MEMBERS) {
        child.min = whole->min;
        child.max = whole->max;
        child.takes_auto_ = whole->takes_auto_;
    }

    return child;
}

/* The same, with its offset counted from where that of `whole` is. */
static inline dn_field dn_field_placed_child(const dn_field *whole, size_t index) {
    dn_field child = dn_field_child(whole, index);

    child.offset += whole->offset;
    return child;
}

/* For a leaf of up to eight bytes. Unsigned values above INT64_MAX pass through as their bits. */
int64_t dn_field_get_int(const dn_field *field, const void *at);
void dn_field_set_int(const dn_field *field, void *at, int64_t value);

/* For integers and reals. Integers are rounded, and clamped to what their type holds. */
double dn_field_get_number(const dn_field *field, const void *at);
void dn_field_set_number(const dn_field *field, void *at, double value);

/* Fails, giving the range, if a number is outside the field's own or what its type holds. */
bool dn_field_check_range(const dn_field *field, double value);

/* Of text in a char array, which may lack its terminator. */
size_t dn_field_text_length(const dn_field *field, const char *at);

/* Appends any field, such as {hp: 3, home: [0, 8]}, to a string that is an array of core/array.h.
 * `spelling` is short or exact. `pool` has its lists, and may be NULL if it has none. */
void dn_field_print(char **text, dn_pool *pool, const dn_field *field, const void *at,
                    dn_spelling spelling);

/* Makes a value what it would be as a component. */
static inline void dn_type_complete(const dn_type *type, void *value) {
    if (type->complete_) {
        type->complete_(value);
    }
}

/* Whether two descriptions are of one type, which their names decide. */
bool dn_type_equal(const dn_type *a, const dn_type *b);

/* Fails, saying that it cannot be `used` ("saved"), if a type has data but no described fields. */
bool dn_type_check_described(const dn_type *type, const char *used);

#endif
