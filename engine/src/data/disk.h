/* Every call on the file system, in disk_posix.c and disk_windows.c. Paths are UTF-8, and each call
 * sets errno when it fails. */
#ifndef DUNLIN_DATA_DISK_H
#define DUNLIN_DATA_DISK_H

#include "core/path.h"

#include <stdio.h>

typedef enum dn_disk_kind {
    DN_DISK_ABSENT,
    DN_DISK_FILE,
    DN_DISK_FOLDER,
    DN_DISK_OTHER, /* a device or a pipe */
} dn_disk_kind;

/* `size` may be NULL. */
dn_disk_kind dn_disk_inspect(const char *path, uint64_t *size);

/* What tells one version of a file from the next. All zero if there is no file. */
typedef struct dn_disk_stamp {
    uint64_t identity, size;
    int64_t modified, changed; /* its contents, and anything about it; in nanoseconds */
} dn_disk_stamp;

dn_disk_stamp dn_disk_stamp_of(const char *path);

/* The present, on the clock of stamps. */
int64_t dn_disk_now(void);

/* Whether the file is so new that saving it again could leave its stamp the same. */
bool dn_disk_stamp_is_fresh(const dn_disk_stamp *stamp);

/* As fopen, rename and remove. Renaming replaces `to` in one step. */
FILE *dn_disk_open(const char *path, const char *mode);
bool dn_disk_rename(const char *from, const char *to);
bool dn_disk_delete(const char *path);

/* A hash of a file's contents, made without allocating. */
uint64_t dn_disk_hash(const char *path);

/* Whether a path is a device, a pipe, or a name for an open stream, such as /dev/stdout. */
bool dn_disk_is_stream(const char *path);

/* The file that a path leads to through any links. Fails if there is none. */
bool dn_disk_resolve(const char *path, char out[DN_PATH_SIZE]);

/* Succeeds if the folder is already there. */
bool dn_disk_make_folder(const char *path);

/* Waits until no other thread or process holds the lock at `path`, and takes it. The lock is an
 * empty file that is there while it is held. One that a killed process left is free to take. */
bool dn_disk_lock(const char *path, intptr_t *handle);
void dn_disk_unlock(const char *path, intptr_t handle);

/* Waits until a flushed file, or a folder's list of names, is on the disk. */
bool dn_disk_sync_file(FILE *file);
bool dn_disk_sync_folder(const char *path);

/* Calls `visit` with the name of each entry of a folder but "." and "..", in no order. */
bool dn_disk_list(const char *folder, void (*visit)(const char *name, void *user), void *user);

/* Finds the entry of `folder` that is `name` apart from letter case, and writes it over `name`. */
bool dn_disk_find_folded(const char *folder, char *name);

#endif
