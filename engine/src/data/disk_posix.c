#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): POSIX names it
#endif

/* Without this, macOS hides flock, F_FULLFSYNC and the fine parts of a file's times. */
#ifdef __APPLE__
#define _DARWIN_C_SOURCE
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

#include "data/disk.h"

#include "core/hash.h"
#include "data/utf8.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const int64_t second = 1000000000;

dn_disk_kind dn_disk_inspect(const char *path, uint64_t *size) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return DN_DISK_ABSENT;
    }

    if (size) {
        *size = (uint64_t)status.st_size;
    }

    if (S_ISDIR(status.st_mode)) {
        return DN_DISK_FOLDER;
    }

    return S_ISREG(status.st_mode) ? DN_DISK_FILE : DN_DISK_OTHER;
}

static int64_t nanoseconds(struct timespec time) {
    const int64_t latest = INT64_MAX / second / 4;
    return time.tv_sec % latest * second + time.tv_nsec;
}

dn_disk_stamp dn_disk_stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return (dn_disk_stamp){0};
    }

    return (dn_disk_stamp){.identity = status.st_ino,
                           .size = (uint64_t)status.st_size,
                           .modified = nanoseconds(status.st_mtim),
                           .changed = nanoseconds(status.st_ctim)};
}

int64_t dn_disk_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

FILE *dn_disk_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool dn_disk_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool dn_disk_delete(const char *path) {
    return remove(path) == 0;
}

uint64_t dn_disk_hash(const char *path) {
    uint64_t hash = DN_HASH_START;
    uint8_t block[16384];

    int file = open(path, O_RDONLY | O_NONBLOCK);
    if (file < 0) {
        return 0;
    }

    for (ssize_t size; (size = read(file, block, sizeof block)) > 0;) {
        hash = dn_hash_bytes(hash, block, (size_t)size);
    }

    close(file);
    return hash;
}

bool dn_disk_is_stream(const char *path) {
    return dn_disk_inspect(path, NULL) == DN_DISK_OTHER || strcmp(path, "/dev/stdout") == 0 ||
           strcmp(path, "/dev/stderr") == 0 || strncmp(path, "/dev/fd/", 8) == 0;
}

bool dn_disk_resolve(const char *path, char out[DN_PATH_SIZE]) {
    char *resolved = realpath(path, NULL);
    bool fits = resolved && snprintf(out, DN_PATH_SIZE, "%s", resolved) < DN_PATH_SIZE;

    free(resolved);
    return fits;
}

bool dn_disk_make_folder(const char *path) {
    if (mkdir(path, 0777) == 0) {
        return true;
    }

    int cause = errno;
    bool is_there = dn_disk_inspect(path, NULL) == DN_DISK_FOLDER;

    errno = cause;
    return is_there;
}

/* A holder deletes the file before letting go, so whoever waited on that one must start again. */
static bool wait_for_lock(int file, const char *path) {
    /* A file system that has no locks is still written to. */
    if (flock(file, LOCK_EX) != 0) {
        return errno != EINTR;
    }

    struct stat held;
    struct stat named;
    return fstat(file, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

bool dn_disk_lock(const char *path, intptr_t *handle) {
    for (;;) {
        int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (file < 0) {
            return false;
        }

        if (wait_for_lock(file, path)) {
            *handle = file;
            return true;
        }

        close(file);
    }
}

void dn_disk_unlock(const char *path, intptr_t handle) {
    unlink(path);
    close((int)handle);
}

static bool sync_to_medium(int file) {
#ifdef __APPLE__
    /* There, fsync leaves data in the drive's cache, but is all that some file systems offer. */
    if (fcntl(file, F_FULLFSYNC) != -1) {
        return true;
    }

    if (errno == EIO || errno == ENOSPC || errno == EDQUOT) {
        return false;
    }
#endif

    return fsync(file) == 0;
}

bool dn_disk_sync_file(FILE *file) {
    return sync_to_medium(fileno(file));
}

bool dn_disk_sync_folder(const char *path) {
    int folder = open(path, O_RDONLY);
    if (folder < 0) {
        return false;
    }

    /* Some file systems cannot sync a folder, and have no need to. */
    bool synced = sync_to_medium(folder) || errno == EINVAL || errno == ENOTSUP;
    return close(folder) == 0 && synced;
}

bool dn_disk_list(const char *folder, void (*visit)(const char *name, void *user), void *user) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return false;
    }

    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            visit(entry->d_name, user);
        }
    }

    closedir(listing);
    return true;
}

typedef struct search {
    char *name;
    bool found;
} search;

static void match_folded(const char *entry, void *user) {
    search *wanted = user;

    if (!wanted->found && strlen(entry) == strlen(wanted->name) &&
        dn_utf8_equal_folded(entry, wanted->name)) {
        memcpy(wanted->name, entry, strlen(wanted->name));
        wanted->found = true;
    }
}

bool dn_disk_find_folded(const char *folder, char *name) {
    search wanted = {.name = name};
    return dn_disk_list(folder, match_folded, &wanted) && wanted.found;
}
