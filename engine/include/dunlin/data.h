/* JSON files to and from described types. An error names the file, the line or key path, and the
 * cause. docs/data.md shows how each kind of field is written.
 *
 * These calls are for tools, and take a path as fopen does. A game has data_table.h for its assets
 * and user_file.h for what it writes. While there is an app, a relative path is refused unless it
 * starts with "./" or "../", or is one that a loader was given. */
#ifndef DUNLIN_DATA_H
#define DUNLIN_DATA_H

#include "dunlin/list.h"

DN_BEGIN_API

/* Reads a file into `value`. Fields that the file leaves out keep what they held, and on failure
 * nothing changes. */
bool dn_data_load(const char *path, const dn_type *type, void *value);

/* Writes a value's described fields. Fails if the type leaves out a member that is not in
 * DN_UNSAVED, or if a value is outside its field's range. On failure the file stays as it was. */
bool dn_data_save(const char *path, const dn_type *type, const void *value);

/* The same for a type with lists or strings, which are in `pool`. */
bool dn_data_load_in(dn_pool *pool, const char *path, const dn_type *type, void *value);
bool dn_data_save_in(dn_pool *pool, const char *path, const dn_type *type, const void *value);

DN_END_API

#endif
