/* File paths as text. Nothing here touches the disk. */
#ifndef DUNLIN_CORE_PATH_H
#define DUNLIN_CORE_PATH_H

#include "dunlin/base.h"

enum {
    DN_PATH_SIZE = 1024
};

/* Each of these three writes a path with forward slashes and without needless "." and ".." parts,
 * and fails if it does not fit. An absolute `name` is taken as it is. */
bool dn_path_normalize(const char *path, char out[DN_PATH_SIZE]);
bool dn_path_join(const char *folder, const char *name, char out[DN_PATH_SIZE]);
bool dn_path_beside(const char *file, const char *name, char out[DN_PATH_SIZE]);

bool dn_path_is_absolute(const char *path);

/* The rest of a path that lies inside a folder, or NULL. Both must be normalised. */
const char *dn_path_within(const char *folder, const char *path);

/* The part after the last slash. */
const char *dn_path_file_name(const char *path);

/* Ignores the case of ASCII letters. */
bool dn_path_has_suffix(const char *path, const char *suffix);

#endif
