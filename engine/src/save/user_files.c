#include "save/user_files.h"

#include "data/file.h"
#include "data/utf8.h"
#include "dunlin/log.h"

#include <string.h>

static bool is_utf8(const char *text, size_t length) {
    for (size_t at = 0; at < length;) {
        if (dn_utf8_next(text, length, &at) == DN_REPLACEMENT_CHARACTER) {
            return false;
        }
    }

    return true;
}

bool dn_user_files_check_name(const char *name) {
    size_t length = strlen(name);

    if (length == 0 || length > DN_LONGEST_SLOT_NAME) {
        return dn_fail("a file's name must be 1 to %d bytes long, not %zu", DN_LONGEST_SLOT_NAME,
                       length);
    }

    if (!is_utf8(name, length)) {
        return dn_fail("a file's name must be UTF-8");
    }

    if (!dn_path_check_characters(name, "a file's name")) {
        return false;
    }

    if (name[length - 1] == '.' || name[length - 1] == ' ') {
        return dn_fail("a file's name cannot end in a %s",
                       name[length - 1] == '.' ? "dot" : "space");
    }

    if (dn_path_is_device_name(name)) {
        return dn_fail("a file's name cannot be one that Windows keeps for a device");
    }

    /* dn_file_write makes these beside a file. */
    return !(dn_path_has_suffix(name, ".part") || dn_path_has_suffix(name, ".lock")) ||
           dn_fail("a file's name cannot end in \"%s\"", strrchr(name, '.'));
}

bool dn_user_files_perform(dn_slot_request *request) {
    char folder[DN_PATH_SIZE];
    char path[DN_PATH_SIZE];
    if (!dn_path_join(request->folder, "files", folder) ||
        !dn_path_join(folder, request->slot, path)) {
        return false;
    }

    switch (request->use) {
    case DN_SLOT_FIND:
        return dn_file_exists(path);
    case DN_SLOT_READ:
        request->bytes = dn_file_read(path, &request->size);
        return request->bytes != NULL;
    case DN_SLOT_PUT:
        return dn_file_write(path, request->contents, request->size);
    default:
        return !dn_folder_exists(folder) || dn_file_delete(path);
    }
}
