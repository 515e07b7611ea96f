#include "core/path.h"

#include "core/string.h"
#include "dunlin/log.h"

#include <stdio.h>
#include <string.h>

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

static bool fail_as_too_long(const char *path) {
    return dn_fail("%.60s...: the path is longer than the limit of %d bytes", path,
                   DN_PATH_SIZE - 1);
}

bool dn_path_is_absolute(const char *path) {
    return is_slash(path[0]) || (path[0] != '\0' && path[1] == ':' && is_slash(path[2]));
}

const char *dn_path_within(const char *folder, const char *path) {
    size_t length = strlen(folder);
    bool needs_slash = length > 0 && folder[length - 1] != '/';

    if (strncmp(path, folder, length) != 0 || (needs_slash && path[length] != '/')) {
        return NULL;
    }

    const char *rest = path + length + needs_slash;
    return dn_path_is_absolute(rest) || strncmp(rest, "../", 3) == 0 ? NULL : rest;
}

const char *dn_path_file_name(const char *path) {
    const char *name = path + strlen(path);

    while (name > path && !is_slash(name[-1])) {
        name--;
    }

    return name;
}

static bool is_network_path(const char *path) {
    return is_slash(path[0]) && is_slash(path[1]) && path[2] != '\0' && !is_slash(path[2]);
}

/* The length of the start that ".." cannot remove: "/", "C:/" or "//server/share". Windows'
 * "//?/C:" and "//./pipe" have the form of the last. */
static size_t root_size(const char *path) {
    if (!is_network_path(path)) {
        return is_slash(path[0]) ? 1 : (dn_path_is_absolute(path) ? 3 : 0);
    }

    size_t size = 2 + strcspn(path + 2, "/\\");
    size_t share = path[size] ? strcspn(path + size + 1, "/\\") : 0;
    return share > 0 ? size + 1 + share : size;
}

bool dn_path_is_root(const char *path) {
    return path[0] != '\0' && path[root_size(path)] == '\0';
}

/* Removes the last part, unless there is none or it is itself "..". */
static bool step_out(char *path, size_t root) {
    size_t last = (size_t)(dn_path_file_name(path) - path);
    if (path[root] == '\0' || strcmp(path + last, "..") == 0) {
        return false;
    }

    path[last > root ? last - 1 : last] = '\0';
    return true;
}

static void append_part(char *path, const char *part, size_t size) {
    size_t length = strlen(path);

    if (length > 0 && path[length - 1] != '/') {
        path[length++] = '/';
    }

    memcpy(path + length, part, size);
    path[length + size] = '\0';
}

bool dn_path_normalize(const char *path, char out[DN_PATH_SIZE]) {
    if (strlen(path) >= DN_PATH_SIZE) {
        return fail_as_too_long(path);
    }

    size_t root = root_size(path);
    for (size_t i = 0; i < root; i++) {
        out[i] = (char)(is_slash(path[i]) ? '/' : path[i]);
    }

    out[root] = '\0';
    path += root;

    while (*path) {
        size_t size = strcspn(path, "/\\");
        bool stays = size == 0 || (size == 1 && path[0] == '.');
        bool goes_up = size == 2 && path[0] == '.' && path[1] == '.';

        if (!stays && !(goes_up && step_out(out, root))) {
            append_part(out, path, size);
        }

        path += size > 0 ? size : 1;
    }

    return true;
}

static bool join(const char *folder, size_t folder_size, const char *name, char *out) {
    if (folder_size == 0 || dn_path_is_absolute(name)) {
        return dn_path_normalize(name, out);
    }

    char joined[DN_PATH_SIZE];
    const char *slash = is_slash(folder[folder_size - 1]) ? "" : "/";

    if (snprintf(joined, sizeof joined, "%.*s%s%s", (int)folder_size, folder, slash, name) >=
        DN_PATH_SIZE) {
        return fail_as_too_long(name);
    }

    return dn_path_normalize(joined, out);
}

bool dn_path_join(const char *folder, const char *name, char out[DN_PATH_SIZE]) {
    return join(folder, strlen(folder), name, out);
}

bool dn_path_beside(const char *file, const char *name, char out[DN_PATH_SIZE]) {
    return join(file, (size_t)(dn_path_file_name(file) - file), name, out);
}

bool dn_path_has_suffix(const char *path, const char *suffix) {
    size_t length = strlen(path);
    size_t suffix_length = strlen(suffix);

    return length >= suffix_length && dn_string_equal_folded(path + length - suffix_length, suffix);
}

bool dn_path_is_device_name(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    static const char *const superscripts[] = {"\u00B9", "\u00B2", "\u00B3"};

    size_t length = strcspn(name, ".");
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }

    char stem[sizeof "conout$"] = "";
    if (length >= sizeof stem) {
        return false;
    }

    memcpy(stem, name, length);
    for (size_t i = 0; i < DN_COUNT_OF(devices); i++) {
        if (dn_string_equal_folded(stem, devices[i])) {
            return true;
        }
    }

    bool is_numbered = length == 4 && stem[3] >= '0' && stem[3] <= '9';
    for (size_t i = 0; i < DN_COUNT_OF(superscripts); i++) {
        is_numbered = is_numbered || strcmp(stem + 3, superscripts[i]) == 0;
    }

    stem[3] = '\0';
    return is_numbered &&
           (dn_string_equal_folded(stem, "com") || dn_string_equal_folded(stem, "lpt"));
}

static bool is_forbidden(unsigned char byte) {
    return byte < ' ' || strchr("/\\:*?\"<>|", byte);
}

bool dn_path_check_characters(const char *name, const char *what) {
    for (const unsigned char *next = (const unsigned char *)name; *next; next++) {
        if (is_forbidden(*next)) {
            return *next < ' ' ? dn_fail("%s cannot hold the control character %d", what, *next)
                               : dn_fail("%s cannot hold '%c'", what, *next);
        }
    }

    return true;
}

bool dn_path_escape_for_windows(const char *name, char out[DN_PATH_SIZE]) {
    size_t length = 0;

    for (const char *next = name; *next; next++) {
        unsigned char byte = (unsigned char)*next;
        bool is_refused = is_forbidden(byte) || (next == name && dn_path_is_device_name(name)) ||
                          (next[1] == '\0' && (byte == '.' || byte == ' '));

        if (length + sizeof "%XX" > DN_PATH_SIZE) {
            return fail_as_too_long(name);
        }

        length += (size_t)snprintf(out + length, sizeof "%XX", is_refused ? "%%%02X" : "%c", byte);
    }

    out[length] = '\0';
    return true;
}
