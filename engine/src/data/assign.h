/* Setting a described field from text, as given on a command line. Text fields, IDs and enums take
 * the text as it is; the rest read it as JSON, where a vector or a list may leave out its brackets.
 * On failure the error names the field, and the value is unchanged. */
#ifndef DUNLIN_DATA_ASSIGN_H
#define DUNLIN_DATA_ASSIGN_H

#include "dunlin/list.h"

/* `at` is the field's own memory, and `label` its name in errors. */
bool dn_assign_field(const dn_field *field, void *at, const char *label, const char *text);

/* The same for a field that may have lists or strings. */
bool dn_assign_field_in(dn_pool *pool, const dn_field *field, void *at, const char *label,
                        const char *text);

/* Returns, for dn_free, the text that would give a field its value; empty if none would. */
char *dn_assigned_text(const dn_field *field, const void *at);

/* Sets the field of `value` that "path=text" names. */
bool dn_assign_pair(const dn_type *type, void *value, const char *pair);

#endif
