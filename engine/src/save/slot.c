/* Finding, reading, writing and deleting a slot's files. A save is written beside the slot and
 * renamed over it. */
#include "save/slot.h"

#include "core/array.h"
#include "core/id_map.h"
#include "core/string.h"
#include "data/disk.h"
#include "data/file.h"
#include "data/folder.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"
#include "save/envelope.h"
#include "save/queue.h"
#include "save/survey.h"
#include "save/user_files.h"

#include <errno.h>
#include <string.h>

static const char previous_suffix[] = ".previous";

/* Goes before the name of a slot that Windows would take for a device, on every system, so that the
 * user folder can be copied between them. With the slash, it is no other slot's file. */
static const char reserved_prefix[] = "reserved/_";

typedef struct slot_files {
    char current[DN_PATH_SIZE];
    char previous[DN_PATH_SIZE];
    char fresh[DN_PATH_SIZE]; /* whole, and about to become the current one; its lock is the slot's
                               */
} slot_files;

static bool check_name(const char *slot) {
    size_t length = slot ? strlen(slot) : 0;
    size_t longest = DN_LONGEST_SLOT_NAME;

    if (length > longest && dn_path_has_suffix(slot, previous_suffix)) {
        longest += strlen(previous_suffix);
    }

    if (length == 0 || length > longest) {
        return dn_fail("a slot's name must be 1 to %d bytes long, not %zu", DN_LONGEST_SLOT_NAME,
                       length);
    }

    return dn_path_check_characters(slot, "a slot's name") &&
           (slot[0] != '.' || dn_fail("a slot's name cannot start with a dot"));
}

static bool path_of(const char *folder, const char *prefix, const char *slot, const char *suffix,
                    char path[DN_PATH_SIZE]) {
    char *name = dn_string_format("%s%s%s", prefix, slot, suffix);
    bool fits = dn_path_join(folder, name, path);

    dn_free(name);
    return fits;
}

static bool name_files(const char *folder, const char *prefix, const char *slot,
                       slot_files *files) {
    return path_of(folder, prefix, slot, ".save", files->current) &&
           path_of(folder, prefix, slot, ".previous.save", files->previous) &&
           path_of(folder, prefix, slot, ".save.new", files->fresh);
}

static bool find_files(const char *folder, const char *slot, slot_files *files) {
    return check_name(slot) &&
           name_files(folder, dn_path_is_device_name(slot) ? reserved_prefix : "", slot, files);
}

/* Version 1.0 stored a slot with a device's name like any other. */
static bool find_unprefixed_files(const char *folder, const char *slot, slot_files *files) {
    return dn_path_is_device_name(slot) && name_files(folder, "", slot, files);
}

static bool stands_in_for(const char *unprefixed, const char *path) {
    return dn_file_exists(unprefixed) && !dn_file_exists(path);
}

static bool find_path(const char *folder, const char *slot, char path[DN_PATH_SIZE]) {
    slot_files files;
    slot_files old;
    if (!find_files(folder, slot, &files)) {
        return false;
    }

    bool is_old =
        find_unprefixed_files(folder, slot, &old) && stands_in_for(old.current, files.current);
    return dn_path_normalize(is_old ? old.current : files.current, path);
}

bool dn_slot_file_name(const char *slot, char name[DN_PATH_SIZE]) {
    return check_name(slot) &&
           path_of("", dn_path_is_device_name(slot) ? reserved_prefix : "", slot, ".save", name);
}

/* `prefix` is the user folder, with its slash. */
static const char *past(const char *prefix, const char *path) {
    return dn_string_starts_folded(path, prefix) ? path + strlen(prefix) : path;
}

/* The file calls fail with "PATH: cause", which may go on "; PATH ...". This names those files from
 * the user folder, so that neither play nor a recording sees where that is, and so who plays. */
static bool fail_from(const char *folder) {
    char prefix[DN_PATH_SIZE];
    char *error = dn_string_copy(dn_error());

    if (dn_path_join(folder, "_", prefix)) {
        prefix[strlen(prefix) - 1] = '\0';

        const char *cause = strstr(error, ": cannot make the folder");
        const char *text = past(prefix, error);
        const char *second = strstr(text, "; ");
        int length = second ? (int)(second - text) + 2 : (int)strlen(text);

        if (cause && text == error) {
            dn_fail("the user folder%s", cause);
        } else {
            dn_fail("%.*s%s", length, text, past(prefix, text + length));
        }
    }

    dn_free(error);
    return false;
}

static bool migrate(const char *unprefixed, const char *path) {
    return !stands_in_for(unprefixed, path) || dn_file_rename(unprefixed, path);
}

static bool migrate_files(const char *folder, const char *slot, const slot_files *files) {
    slot_files old;
    return !find_unprefixed_files(folder, slot, &old) ||
           (migrate(old.previous, files->previous) && migrate(old.current, files->current));
}

static bool sync_folder_of(const char *path) {
    char folder[DN_PATH_SIZE];
    return dn_path_beside(path, "", folder) &&
           (dn_disk_sync_folder(folder[0] ? folder : ".") ||
            dn_fail("%s: cannot flush: %s", path, strerror(errno)));
}

/* It is copied rather than renamed, so that there is no moment without a current save. */
static bool keep_previous(const slot_files *files) {
    if (!dn_file_exists(files->current)) {
        return true;
    }

    size_t size;
    uint8_t *bytes = dn_file_read(files->current, &size);
    bool kept = bytes &&
                (!dn_envelope_is_whole(bytes, size) || dn_file_write(files->previous, bytes, size));

    dn_free(bytes);
    return kept;
}

static bool replace_current(const slot_files *files, const uint8_t *bytes, size_t size) {
    bool replaced = dn_file_write(files->fresh, bytes, size) && keep_previous(files) &&
                    dn_file_rename(files->fresh, files->current);

    if (!replaced) {
        dn_disk_delete(files->fresh);
    }

    return replaced;
}

static bool write_slot(const char *folder, const char *slot, const uint8_t *bytes, size_t size) {
    slot_files files;
    if (!find_files(folder, slot, &files)) {
        return false;
    }

    if (dn_path_has_suffix(slot, previous_suffix)) {
        return dn_fail("a slot whose name ends in \"%s\" can only be loaded", previous_suffix);
    }

    if (size > DN_FILE_SIZE_LIMIT) {
        return dn_fail("%s: would be larger than the limit of %d MiB", files.current,
                       DN_FILE_SIZE_LIMIT >> 20);
    }

    dn_file_lock lock;
    if (!dn_file_lock_take(&lock, files.fresh)) {
        return false;
    }

    bool replaced = migrate_files(folder, slot, &files) && replace_current(&files, bytes, size);
    dn_file_lock_release(&lock);

    return replaced && sync_folder_of(files.current);
}

bool dn_slot_write(const char *folder, const char *slot, const uint8_t *bytes, size_t size) {
    return write_slot(folder, slot, bytes, size) || fail_from(folder);
}

static bool delete_files(const slot_files *files) {
    return dn_file_delete(files->fresh) && dn_file_delete(files->previous) &&
           dn_file_delete(files->current);
}

static bool delete_slot(const char *folder, const char *slot) {
    if (!dn_folder_exists(folder)) {
        return true;
    }

    slot_files files;
    dn_file_lock lock;
    if (!find_files(folder, slot, &files) || !dn_file_lock_take(&lock, files.fresh)) {
        return false;
    }

    slot_files old;
    bool has_old = find_unprefixed_files(folder, slot, &old) &&
                   (dn_file_exists(old.current) || dn_file_exists(old.previous));
    bool deleted = (!has_old || delete_files(&old)) && delete_files(&files);

    dn_file_lock_release(&lock);
    return deleted;
}

/* Returns the slot that a file belongs to, for dn_free, or NULL. */
static char *slot_of_file(const char *path, size_t prefix_length) {
    const char *name = dn_path_file_name(path);
    size_t length = strlen(name);
    size_t suffix = strlen(".save");
    if (length <= prefix_length + suffix || strcmp(name + length - suffix, ".save") != 0) {
        return NULL;
    }

    char *slot =
        dn_string_format("%.*s", (int)(length - prefix_length - suffix), name + prefix_length);
    if (dn_path_has_suffix(slot, previous_suffix)) {
        slot[strlen(slot) - strlen(previous_suffix)] = '\0';
    }

    return slot;
}

static void list_folder(const char *folder, size_t prefix_length, char **names, dn_id_map *seen) {
    char **paths = NULL;
    if (dn_folder_exists(folder)) {
        dn_folder_list(folder, false, &paths);
    }

    for (size_t i = 0; i < arrlenu(paths); i++) {
        char *slot = slot_of_file(paths[i], prefix_length);

        if (slot && check_name(slot) && !dn_id_map_get(seen, dn_id_hash(slot))) {
            dn_id_map_put(seen, dn_id_hash(slot), seen);
            arrappend(*names, slot, strlen(slot) + 1);
        }

        dn_free(slot);
    }

    dn_folder_free_list(paths);
}

static bool list_slots(dn_slot_request *request) {
    char reserved[DN_PATH_SIZE];
    if (!dn_path_join(request->folder, "reserved", reserved)) {
        return false;
    }

    char *names = NULL;
    dn_id_map seen = {0};
    list_folder(request->folder, 0, &names, &seen);
    list_folder(reserved, strlen("_"), &names, &seen);

    request->size = arrlenu(names);
    arrput(names, '\0');
    request->bytes = memcpy(dn_alloc(arrlenu(names)), names, arrlenu(names));
    arrfree(names);
    dn_id_map_free(&seen);
    return true;
}

static bool use_file(dn_slot_request *request) {
    char path[DN_PATH_SIZE];
    if (!find_path(request->folder, request->slot, path)) {
        return false;
    }

    switch (request->use) {
    case DN_SLOT_FIND:
        return dn_file_exists(path);
    case DN_SLOT_READ:
        request->bytes = dn_file_read(path, &request->size);
        return request->bytes != NULL;
    case DN_SLOT_SURVEY:
        request->bytes = dn_survey_take(path, &request->size);
        return true;
    default:
        return delete_slot(request->folder, request->slot);
    }
}

/* A file that is not found is no failure, and leaves dn_error alone. */
static bool conclude(const dn_slot_request *request, bool succeeded) {
    return succeeded || (request->use != DN_SLOT_FIND && fail_from(request->folder));
}

bool dn_slot_perform(dn_slot_request *request) {
    if (request->is_user_file) {
        return conclude(request, dn_user_files_perform(request));
    }

    if (request->use == DN_SLOT_RESULT) {
        request->bytes = (uint8_t *)dn_save_queue_take_result(request->queue);
        return request->bytes != NULL;
    }

    if (request->use == DN_SLOT_WRITE) {
        const dn_save_job *job = request->job;

        request->job = NULL;
        return dn_save_queue_add(request->queue, job, &request->is_pending);
    }

    if (request->queue) {
        dn_save_queue_wait(request->queue);
    }

    return conclude(request,
                    request->use == DN_SLOT_LIST ? list_slots(request) : use_file(request));
}
