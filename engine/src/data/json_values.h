/* A described struct in JSON, taken one value at a time, so that a bad value costs only itself.
 * Each item of an array, and each member of a nested struct, a vector or a rectangle, is a value.
 */
#ifndef DUNLIN_DATA_JSON_VALUES_H
#define DUNLIN_DATA_JSON_VALUES_H

#include "data/json.h"

/* Reads what it can of an object, and logs a warning for each value that it cannot, which keeps
 * what it held. Keys in `skip`, which may be NULL, are left to the caller. */
void dn_json_read_values(const dn_json *at, const dn_type *type, void *value,
                         const char *const *skip);

/* Returns a new object: `stored`, with the values that it lacks and those that differ from `base`.
 * All else in it stays, understood or not. A changed value that could not be read back is warned
 * of, and replaced by the nearest that could or else left out. `stored->value` may be NULL. */
json_t *dn_json_merge_values(const dn_json *stored, const dn_type *type, const void *value,
                             const void *base);

/* These two ignore the fields' ranges, to carry values as they are. Writing warns of a value that
 * has no JSON form, and leaves it out; `name` begins that message. Reading fails at a fault. */
json_t *dn_json_write_exactly(const char *name, const dn_type *type, const void *value);
bool dn_json_read_exactly(const dn_json *at, const dn_type *type, void *value);

/* As dn_json_version, but a "version" that is no number is one more bad value, and passes. */
bool dn_json_expect_not_newer(const dn_json *object, int newest);

/* Logs dn_error as a warning about a value that is passed over. */
void dn_json_warn_unused(void);

#endif
