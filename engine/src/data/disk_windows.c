/* Every path is widened first: Windows' narrow calls may not take UTF-8, and only its extended
 * form, which starts with \\?\, is sure to pass 260 characters. */
#include "data/disk.h"

#include "core/hash.h"

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum {
    PAUSE_MILLISECONDS = 2,
    MOST_PAUSES = 500,
    WIDE_PATH_SIZE = 2 * DN_PATH_SIZE /* with the working directory in front */
};

typedef struct wide_path {
    wchar_t text[WIDE_PATH_SIZE + sizeof "\\\\?\\UNC\\*"];
} wide_path;

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

static bool make_absolute(const wchar_t *path, wchar_t out[WIDE_PATH_SIZE]) {
    DWORD length = GetFullPathNameW(path, WIDE_PATH_SIZE, out, NULL);
    return length > 0 && length < WIDE_PATH_SIZE;
}

/* Windows treats a path's last part specially: it trims it, and takes "saves/con.save" for the
 * console. With a part added and then removed, a name means the same wherever it stands. */
static bool make_absolute_as_written(wchar_t *path, wchar_t out[WIDE_PATH_SIZE]) {
    size_t length = wcslen(path);
    wcscpy(path + length, wcschr(L"/\\", path[length - 1]) ? L"x" : L"\\x");

    if (!make_absolute(path, out)) {
        return false;
    }

    /* A drive keeps its slash, without which it names the volume. */
    wchar_t *slash = wcsrchr(out, L'\\');
    slash[slash[-1] == L':'] = L'\0';
    return true;
}

/* A path that is too long or is not UTF-8 becomes empty, which names no file. */
static wide_path widen(const char *path) {
    wide_path wide = {L""};
    wchar_t given[WIDE_PATH_SIZE + 2];
    wchar_t full[WIDE_PATH_SIZE];

    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, WIDE_PATH_SIZE) < 2) {
        return wide;
    }

    bool is_device = !strpbrk(path, "/\\") && dn_path_is_device_name(path);
    if (is_device ? !make_absolute(given, full) : !make_absolute_as_written(given, full)) {
        return wide;
    }

    if (starts_with(full, L"\\\\?\\") || starts_with(full, L"\\\\.\\")) {
        wcscpy(wide.text, full);
    } else if (starts_with(full, L"\\\\")) {
        wcscat(wcscpy(wide.text, L"\\\\?\\UNC"), full + 1);
    } else {
        wcscat(wcscpy(wide.text, L"\\\\?\\"), full);
    }

    return wide;
}

static bool narrow(const wchar_t *path, char out[DN_PATH_SIZE]) {
    return WideCharToMultiByte(CP_UTF8, 0, path, -1, out, DN_PATH_SIZE, NULL, NULL) > 0;
}

/* Sets errno from the last error of the system. */
static bool fail(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        errno = ENOENT;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        errno = EACCES;
        break;
    case ERROR_WRITE_PROTECT:
        errno = EROFS;
        break;
    case ERROR_DIRECTORY:
        errno = ENOTDIR;
        break;
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    default:
        errno = EIO;
    }

    return false;
}

/* Windows will not replace or delete a file while another program reads it, nor open one that is
 * being replaced or deleted. That soon passes, so this pauses and says whether to try again. */
static bool pause_if_busy(int *pauses) {
    DWORD cause = GetLastError();
    if ((cause != ERROR_SHARING_VIOLATION && cause != ERROR_ACCESS_DENIED) ||
        ++*pauses > MOST_PAUSES) {
        return false;
    }

    Sleep(PAUSE_MILLISECONDS);
    return true;
}

/* Opens a file or a folder only to ask about it, which keeps no other program from using it. */
static HANDLE open_to_ask(const char *path) {
    wide_path wide = widen(path);
    return CreateFileW(wide.text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static dn_disk_kind describe(const char *path, BY_HANDLE_FILE_INFORMATION *info) {
    *info = (BY_HANDLE_FILE_INFORMATION){0};

    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        fail();
        return DN_DISK_ABSENT;
    }

    bool on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, info);
    CloseHandle(file);

    if (!on_disk) {
        return DN_DISK_OTHER;
    }

    return info->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? DN_DISK_FOLDER : DN_DISK_FILE;
}

static uint64_t join_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

dn_disk_kind dn_disk_inspect(const char *path, uint64_t *size) {
    BY_HANDLE_FILE_INFORMATION info;
    dn_disk_kind kind = describe(path, &info);

    if (size) {
        *size = join_halves(info.nFileSizeHigh, info.nFileSizeLow);
    }

    return kind;
}

/* It wraps at a whole second, since whole seconds are how a coarse file system is recognised. */
static int64_t nanoseconds(FILETIME time) {
    const uint64_t ticks_a_second = 10000000;
    const uint64_t latest = INT64_MAX / 100 / 4 / ticks_a_second * ticks_a_second;

    return (int64_t)(join_halves(time.dwHighDateTime, time.dwLowDateTime) % latest * 100);
}

dn_disk_stamp dn_disk_stamp_of(const char *path) {
    BY_HANDLE_FILE_INFORMATION info;
    if (describe(path, &info) != DN_DISK_FILE) {
        return (dn_disk_stamp){0};
    }

    return (dn_disk_stamp){.identity = join_halves(info.nFileIndexHigh, info.nFileIndexLow),
                           .size = join_halves(info.nFileSizeHigh, info.nFileSizeLow),
                           .modified = nanoseconds(info.ftLastWriteTime),
                           .changed = nanoseconds(info.ftLastWriteTime)};
}

int64_t dn_disk_now(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return nanoseconds(now);
}

FILE *dn_disk_open(const char *path, const char *mode) {
    wide_path wide = widen(path);
    wchar_t wide_mode[8] = L"";

    /* "N" keeps a child process from holding the file open. */
    mbstowcs(wide_mode, mode, DN_COUNT_OF(wide_mode) - 2);
    wcscat(wide_mode, L"N");

    for (int pauses = 0;;) {
        FILE *file = _wfopen(wide.text, wide_mode);
        if (file || errno != EACCES || !pause_if_busy(&pauses)) {
            return file;
        }
    }
}

bool dn_disk_rename(const char *from, const char *to) {
    wide_path wide_from = widen(from);
    wide_path wide_to = widen(to);
    DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;

    for (int pauses = 0; !MoveFileExW(wide_from.text, wide_to.text, flags);) {
        if (!pause_if_busy(&pauses)) {
            return fail();
        }
    }

    return true;
}

bool dn_disk_delete(const char *path) {
    wide_path wide = widen(path);

    for (int pauses = 0; !DeleteFileW(wide.text);) {
        if (!pause_if_busy(&pauses)) {
            return fail();
        }
    }

    return true;
}

uint64_t dn_disk_hash(const char *path) {
    uint64_t hash = DN_HASH_START;
    uint8_t block[16384];

    FILE *file = dn_disk_open(path, "rb");
    if (!file) {
        return 0;
    }

    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;) {
        hash = dn_hash_bytes(hash, block, size);
    }

    fclose(file);
    return hash;
}

bool dn_disk_is_stream(const char *path) {
    return dn_disk_inspect(path, NULL) == DN_DISK_OTHER;
}

bool dn_disk_resolve(const char *path, char out[DN_PATH_SIZE]) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return fail();
    }

    wide_path resolved;
    DWORD length = GetFinalPathNameByHandleW(file, resolved.text, DN_PATH_SIZE, 0);
    CloseHandle(file);

    /* It reads \\?\C:\... for a drive, and \\?\UNC\server\... for a network path. */
    bool is_remote =
        length > 8 && length < DN_PATH_SIZE && starts_with(resolved.text + 4, L"UNC\\");
    if (is_remote) {
        resolved.text[6] = L'\\';
    }

    /* Some file systems cannot say, and then the path is left as it was given. */
    char text[DN_PATH_SIZE];
    bool is_known = length > 4 && length < DN_PATH_SIZE &&
                    narrow(resolved.text + (is_remote ? 6 : 4), text) && dn_path_is_absolute(text);

    return dn_path_normalize(is_known ? text : path, out);
}

bool dn_disk_make_folder(const char *path) {
    wide_path wide = widen(path);
    if (CreateDirectoryW(wide.text, NULL)) {
        return true;
    }

    DWORD cause = GetLastError();
    bool is_there = dn_disk_inspect(path, NULL) == DN_DISK_FOLDER;

    SetLastError(cause);
    return is_there || fail();
}

/* The file is shared with nobody, and the system deletes it however its holder ends. */
bool dn_disk_lock(const char *path, intptr_t *handle) {
    wide_path wide = widen(path);

    for (int pauses = 0;;) {
        HANDLE file = CreateFileW(wide.text, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS,
                                  FILE_FLAG_DELETE_ON_CLOSE, NULL);
        if (file != INVALID_HANDLE_VALUE) {
            *handle = (intptr_t)file;
            return true;
        }

        /* A holder is waited for as long as it takes. */
        if (GetLastError() == ERROR_SHARING_VIOLATION) {
            pauses = 0;
        }

        if (!pause_if_busy(&pauses)) {
            return fail();
        }
    }
}

void dn_disk_unlock(const char *path, intptr_t handle) {
    (void)path;
    CloseHandle((HANDLE)handle);
}

bool dn_disk_sync_file(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

/* A rename is written through, which leaves nothing to wait for. */
bool dn_disk_sync_folder(const char *path) {
    return dn_disk_inspect(path, NULL) == DN_DISK_FOLDER;
}

bool dn_disk_list(const char *folder, void (*visit)(const char *name, void *user), void *user) {
    char name[DN_PATH_SIZE];
    wide_path pattern = widen(folder);
    size_t length = wcslen(pattern.text);
    if (length == 0) {
        errno = ENOENT;
        return false;
    }

    wcscat(pattern.text, pattern.text[length - 1] == L'\\' ? L"*" : L"\\*");

    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(pattern.text, &entry);
    if (listing == INVALID_HANDLE_VALUE) {
        /* An empty drive has not even "." to match. */
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail();
    }

    do {
        if (narrow(entry.cFileName, name) && strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            visit(name, user);
        }
    } while (FindNextFileW(listing, &entry));

    FindClose(listing);
    return true;
}

/* Windows ignores letter case itself, so a name that it does not find has no such twin. */
// NOLINTNEXTLINE(readability-non-const-parameter)
bool dn_disk_find_folded(const char *folder, char *name) {
    (void)folder;
    (void)name;
    return false;
}
