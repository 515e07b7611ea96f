#include "data/file.h"

#include "core/path.h"
#include "core/string.h"
#include "data/disk.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"

#include <errno.h>
#include <string.h>

static bool fail_with_errno(const char *path, const char *action) {
    return dn_fail("%s: cannot %s: %s", path, action, strerror(errno));
}

bool dn_file_exists(const char *path) {
    return dn_disk_inspect(path, NULL) == DN_DISK_FILE;
}

bool dn_folder_exists(const char *path) {
    return dn_disk_inspect(path, NULL) == DN_DISK_FOLDER;
}

static bool folder_of(const char *path, char folder[DN_PATH_SIZE]) {
    if (!dn_path_beside(path, "", folder)) {
        return false;
    }

    if (!folder[0]) {
        memcpy(folder, ".", sizeof ".");
    }

    return true;
}

/* Rewrites a path with the letter case that it has on the disk, if it is there at all. */
static bool correct_case(char *path) {
    char folder[DN_PATH_SIZE];
    char *name = path + (dn_path_file_name(path) - path);

    if (dn_disk_inspect(path, NULL) != DN_DISK_ABSENT) {
        return true;
    }

    if (name - path > 1) {
        name[-1] = '\0';
        bool folder_found = correct_case(path);
        name[-1] = '/';

        if (!folder_found) {
            return false;
        }
    }

    return folder_of(path, folder) && dn_disk_find_folded(folder, name);
}

/* A name in the wrong case works on Windows and macOS, so it is worth pointing out. */
static bool fail_as_absent(const char *path) {
    int cause = errno;
    char corrected[DN_PATH_SIZE];

    if (cause == ENOENT && dn_path_normalize(path, corrected) && correct_case(corrected)) {
        return dn_fail("%s: no such file; %s differs only in letter case", path, corrected);
    }

    /* In JSON, "art\tiles.png" holds a tab. */
    if (cause == ENOENT && strpbrk(path, "\b\f\n\r\t")) {
        return dn_fail(
            "%s: no such file; the name holds a control character, so perhaps a backslash "
            "should be doubled or be a slash",
            path);
    }

    errno = cause;
    return cause == ENOENT ? dn_fail("%s: no such file", path) : fail_with_errno(path, "open");
}

static bool check_size(const char *path, uint64_t size) {
    return size <= DN_FILE_SIZE_LIMIT ||
           dn_fail("%s: is larger than the limit of %d MiB", path, DN_FILE_SIZE_LIMIT >> 20);
}

bool dn_file_expect(const char *path) {
    uint64_t size = 0;

    switch (dn_disk_inspect(path, &size)) {
    case DN_DISK_ABSENT:
        return fail_as_absent(path);
    case DN_DISK_FOLDER:
        return dn_fail("%s: is a folder, not a file", path);
    case DN_DISK_OTHER:
        return dn_fail("%s: is not an ordinary file", path);
    default:
        return check_size(path, size);
    }
}

/* The size is asked of the open file, since its path may have been given to another meanwhile. */
static uint8_t *read_whole(FILE *file, const char *path, size_t *size) {
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (length < 0 || fseek(file, 0, SEEK_SET) != 0) {
        fail_with_errno(path, "read");
        return NULL;
    }

    if (!check_size(path, (uint64_t)length)) {
        return NULL;
    }

    uint8_t *bytes = dn_realloc(NULL, (size_t)length + 1);
    *size = fread(bytes, 1, (size_t)length, file);
    bytes[*size] = 0;

    if (ferror(file)) {
        fail_with_errno(path, "read");
        dn_free(bytes);
        return NULL;
    }

    return bytes;
}

uint8_t *dn_file_read(const char *path, size_t *size) {
    if (!dn_file_expect(path)) {
        return NULL;
    }

    FILE *file = dn_disk_open(path, "rb");
    if (!file) {
        fail_with_errno(path, "open");
        return NULL;
    }

    uint8_t *bytes = read_whole(file, path, size);
    fclose(file);
    return bytes;
}

size_t dn_file_mark_size(const void *bytes, size_t size) {
    return size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

const char *dn_file_as_text(const void *bytes, size_t *size) {
    if (*size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0)) {
        dn_fail("is UTF-16; save it as UTF-8");
        return NULL;
    }

    if (*size > 0 && memchr(bytes, 0, *size)) {
        dn_fail("holds zero bytes, as UTF-16 does; save it as UTF-8");
        return NULL;
    }

    size_t mark = dn_file_mark_size(bytes, *size);
    *size -= mark;
    return *size > 0 ? (const char *)bytes + mark : "";
}

static bool make_folders(char *folder) {
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        dn_disk_make_folder(folder);
        *slash = '/';
    }

    return dn_disk_make_folder(folder) || fail_with_errno(folder, "make the folder");
}

/* Messages name `path`, which is the file that the caller knows of. */
static bool write_whole(const char *target, const char *path, const void *bytes, size_t size,
                        bool sync) {
    FILE *file = dn_disk_open(target, "wb");
    if (!file) {
        return fail_with_errno(path, "write");
    }

    bool written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                   (!sync || dn_disk_sync_file(file));
    if (!written) {
        fail_with_errno(path, "write");
    }

    bool closed = fclose(file) == 0;
    return written && (closed || fail_with_errno(path, "write"));
}

bool dn_file_rename(const char *from, const char *to) {
    return dn_disk_rename(from, to) || fail_with_errno(to, "replace");
}

/* It is the file behind a link that is replaced, not the link. */
static const char *behind_links(const char *path, char resolved[DN_PATH_SIZE]) {
    return dn_disk_resolve(path, resolved) ? resolved : path;
}

static bool take_lock(dn_file_lock *lock, const char *path, const char *suffix) {
    char folder[DN_PATH_SIZE];
    if (!folder_of(path, folder) || !make_folders(folder)) {
        return false;
    }

    lock->path = dn_string_format("%s%s", path, suffix);
    if (!dn_disk_lock(lock->path, &lock->handle)) {
        fail_with_errno(path, "write");
        dn_free(lock->path);
        return false;
    }

    return true;
}

bool dn_file_lock_take(dn_file_lock *lock, const char *path) {
    char resolved[DN_PATH_SIZE];
    return take_lock(lock, behind_links(path, resolved), ".lock");
}

void dn_file_lock_release(dn_file_lock *lock) {
    dn_disk_unlock(lock->path, lock->handle);
    dn_free(lock->path);
}

/* All writers of a file use one draft, so that those who are killed leave no pile of them. This
 * returns its path, or fails with NULL. */
static char *claim_draft(dn_file_lock *lock, const char *path) {
    return take_lock(lock, path, ".part.lock") ? dn_string_format("%s.part", path) : NULL;
}

/* Deletes it too, unless it has been renamed. */
static void release_draft(dn_file_lock *lock, char *draft) {
    dn_disk_delete(draft);
    dn_free(draft);
    dn_file_lock_release(lock);
}

bool dn_file_write(const char *path, const void *bytes, size_t size) {
    if (dn_disk_is_stream(path)) {
        return write_whole(path, path, bytes, size, false);
    }

    char resolved[DN_PATH_SIZE];
    char folder[DN_PATH_SIZE];
    dn_file_lock lock;

    path = behind_links(path, resolved);
    char *draft = folder_of(path, folder) ? claim_draft(&lock, path) : NULL;
    if (!draft) {
        return false;
    }

    bool replaced = write_whole(draft, path, bytes, size, true) && dn_file_rename(draft, path);

    release_draft(&lock, draft);
    return replaced && (dn_disk_sync_folder(folder) || fail_with_errno(path, "flush"));
}

bool dn_file_delete(const char *path) {
    dn_file_lock lock;
    char *draft = claim_draft(&lock, path);
    if (!draft) {
        return false;
    }

    bool deleted = dn_disk_delete(path) || errno == ENOENT || fail_with_errno(path, "delete");
    release_draft(&lock, draft);
    return deleted;
}
