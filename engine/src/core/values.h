/* Lists of dn_values that own their data, in arrays of core/array.h. */
#ifndef DUNLIN_CORE_VALUES_H
#define DUNLIN_CORE_VALUES_H

#include "dunlin/list.h"

/* Appends a copy of a value, and returns that copy's data. */
void *dn_values_add(dn_value **values, dn_value value);

/* The data of the first value of a type, or NULL. */
void *dn_values_find(const dn_value *values, const dn_type *type);

/* Does nothing if there is none of that type. */
void dn_values_remove(dn_value *values, const dn_type *type);

dn_value *dn_values_copy(const dn_value *values);

/* Copies the lists that the values hold from one pool to another. */
void dn_values_import(dn_value *values, dn_pool *to, dn_pool *from);

void dn_values_free(dn_value *values);

#endif
