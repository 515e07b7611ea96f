/* Whole files. Every failure names the file and the cause. */
#ifndef DUNLIN_DATA_FILE_H
#define DUNLIN_DATA_FILE_H

#include "dunlin/base.h"

enum {
    DN_FILE_SIZE_LIMIT = 256 << 20
};

/* Returns the contents and a final zero, for dn_free, or NULL. */
uint8_t *dn_file_read(const char *path, size_t *size);

/* The text in a file's contents: it starts after any byte order mark, which is taken off `*size`.
 * Fails with NULL on UTF-16 and on zero bytes, and leaves it to the caller to name the file. */
const char *dn_file_as_text(const void *bytes, size_t *size);

/* The size of the UTF-8 byte order mark that the contents start with, or zero. */
size_t dn_file_mark_size(const void *bytes, size_t size);

/* Replaces a file in one step, after flushing the new contents to disk, so that a crash leaves
 * either the old file or the new one. Writers of one file take turns. Makes any missing folders. A
 * stream is simply written to. */
bool dn_file_write(const char *path, const void *bytes, size_t size);

/* Deletes a file, if it is there, and whatever an interrupted write of it left. */
bool dn_file_delete(const char *path);

typedef struct dn_file_lock {
    char *path;
    intptr_t handle;
} dn_file_lock;

/* For a change that takes several steps, such as reading a file and writing it back: waits until no
 * other thread or process is between these two calls for `path`. Makes any missing folders. */
bool dn_file_lock_take(dn_file_lock *lock, const char *path);
void dn_file_lock_release(dn_file_lock *lock);

/* Replaces `to` if it exists. */
bool dn_file_rename(const char *from, const char *to);

/* Fails as dn_file_read would, without reading. */
bool dn_file_expect(const char *path);

bool dn_file_exists(const char *path);
bool dn_folder_exists(const char *path);

#endif
