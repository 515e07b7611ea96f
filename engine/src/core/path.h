/* File paths as text. Nothing here touches the disk. */
#ifndef DUNLIN_CORE_PATH_H
#define DUNLIN_CORE_PATH_H

#include "dunlin/base.h"

enum {
    DN_PATH_SIZE = 1024
};

/* Each of these three writes a path with forward slashes and without needless "." and ".." parts,
 * and fails if it does not fit. An absolute `name` is taken as it is. The two slashes that start a
 * network path are kept. */
bool dn_path_normalize(const char *path, char out[DN_PATH_SIZE]);
bool dn_path_join(const char *folder, const char *name, char out[DN_PATH_SIZE]);
bool dn_path_beside(const char *file, const char *name, char out[DN_PATH_SIZE]);

bool dn_path_is_absolute(const char *path);

/* Whether a normalised path has no folder above it: "/", "C:/" or "//server/share". */
bool dn_path_is_root(const char *path);

/* The rest of a path that lies inside a folder, or NULL. Both must be normalised. */
const char *dn_path_within(const char *folder, const char *path);

/* The part after the last slash. */
const char *dn_path_file_name(const char *path);

/* Ignores the case of ASCII letters. */
bool dn_path_has_suffix(const char *path, const char *suffix);

/* Whether Windows takes a file's name for a device's, as it does "con", "NUL.txt" and "com1 .x". */
bool dn_path_is_device_name(const char *name);

/* Fails on the first character that some system forbids in a file's name. `what` is the subject of
 * the message. */
bool dn_path_check_characters(const char *name, const char *what);

/* Makes any text into a name that Windows allows, by writing as %XX each byte that stands in the
 * way. Fails if that does not fit. */
bool dn_path_escape_for_windows(const char *name, char out[DN_PATH_SIZE]);

#endif
