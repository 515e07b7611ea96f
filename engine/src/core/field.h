/* Reading and writing described fields whose C type is known only at run time. Each `at` points to
 * one element of the field. */
#ifndef DUNLIN_CORE_FIELD_H
#define DUNLIN_CORE_FIELD_H

#include "dunlin/type.h"

/* One for a field that is not an array. */
static inline size_t dn_field_elements(const dn_field *field) {
    return field->count > 0 ? field->count : 1;
}

/* A dn_id is a 64-bit integer to the compiler, so a field that is described as one may hold either.
 */
static inline bool dn_field_is_wide_integer(dn_field_kind kind, size_t size) {
    return (kind == DN_KIND_INT || kind == DN_KIND_UINT || kind == DN_KIND_ENUM) &&
           size == sizeof(dn_id);
}

/* The fields inside a struct, vector, rectangle or colour; NULL for other kinds. */
const dn_field *dn_field_parts(const dn_field *field);

/* Finds a field by its name or former name. Fails with the nearest name. `fields` may be NULL. */
const dn_field *dn_field_named(const dn_field *fields, const char *name);

/* For the integer and enum kinds. Unsigned values above INT64_MAX pass through as their bits. */
int64_t dn_field_get_int(const dn_field *field, const void *at);
void dn_field_set_int(const dn_field *field, void *at, int64_t value);

/* For the integer and float kinds. Integers are rounded, and clamped to what their type holds. */
double dn_field_get_number(const dn_field *field, const void *at);
void dn_field_set_number(const dn_field *field, void *at, double value);

/* Fails, giving the range, if a number is outside the field's own or what its type holds. */
bool dn_field_check_range(const dn_field *field, double value);

/* Whether two descriptions are of one type, which their names decide. */
bool dn_type_equal(const dn_type *a, const dn_type *b);

#endif
