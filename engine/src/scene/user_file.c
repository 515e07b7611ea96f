/* A game's own files. Each use of one passes the replay hooks, as that of a save slot does. Only
 * bytes pass them, so a replay parses what the recorded run did, and meets the same faults. */
#include "dunlin/user_file.h"

#include "core/causes.h"
#include "core/list_field.h"
#include "core/string.h"
#include "data/file.h"
#include "data/json_values.h"
#include "dunlin/memory.h"
#include "save/user_files.h"
#include "scene/slots.h"

#include <string.h>

static const dn_scene_stack *stack_of(const dn_scene *scene) {
    return ((const dn_live_scene *)scene)->stack;
}

static bool check_name(const char *call, const dn_scene *scene, const char *name) {
    if (DN_REFUSED_NULL_FOR(call, scene) || DN_REFUSED_NULL_FOR(call, name)) {
        return false;
    }

    return dn_user_files_check_name(name) ||
           dn_refuse(call, "\"%.*s\": %s", DN_LONGEST_SLOT_NAME, name, dn_error());
}

static bool check_value(const char *call, const dn_pool *pool, const void *value,
                        const dn_type *type) {
    if (DN_REFUSED_NULL_FOR(call, value) || DN_REFUSED_NULL_FOR(call, type)) {
        return false;
    }

    return pool || !dn_type_holds_lists(type) ||
           dn_refuse(call, "%s has lists or strings, and their pool is NULL", type->name);
}

static bool use_file(const dn_scene *scene, const char *name, dn_slot_request *request) {
    if (!dn_slots_have_folder(stack_of(scene))) {
        return dn_fail("%s: there is no user folder; give one with --user-dir", name);
    }

    request->slot = name;
    request->is_user_file = true;
    return dn_slots_use(stack_of(scene), request);
}

/* Going back in time must not change a file from the hooks that it runs. */
static bool change_file(const dn_scene *scene, const char *name, dn_slot_request request) {
    return stack_of(scene)->is_restoring || use_file(scene, name, &request) ||
           dn_slots_log_failure(stack_of(scene));
}

static bool exists(const dn_scene *scene, const char *name) {
    return use_file(scene, name, &(dn_slot_request){.use = DN_SLOT_FIND});
}

static uint8_t *read_file(const dn_scene *scene, const char *name, size_t *size) {
    dn_slot_request request = {.use = DN_SLOT_READ};

    if (!exists(scene, name)) {
        dn_fail("%s: the user folder has no such file", name);
    } else if (!use_file(scene, name, &request)) {
        dn_slots_log_failure(stack_of(scene));
    }

    *size = request.size;
    return request.bytes;
}

static bool write_file(const dn_scene *scene, const char *name, const void *bytes, size_t size) {
    if (size > DN_FILE_SIZE_LIMIT) {
        dn_fail("%s: would be larger than the limit of %d MiB", name, DN_FILE_SIZE_LIMIT >> 20);
        dn_log_error();
        return false;
    }

    return change_file(scene, name,
                       (dn_slot_request){DN_SLOT_PUT, .contents = bytes, .size = size});
}

/* The game's next save would otherwise destroy what could not be read. */
static void keep_copy(const dn_scene *scene, const char *name, const void *bytes, size_t size) {
    char *cause = dn_string_copy(dn_error());
    char *copy = dn_string_format("%s.broken", name);

    if (write_file(scene, copy, bytes, size)) {
        dn_log(DN_LOG_WARNING, "%s; a copy of the file is kept as %s", cause, copy);
    }

    dn_fail("%s", cause);
    dn_free(copy);
    dn_free(cause);
}

static bool parse_value(const dn_scene *scene, const char *name, const void *bytes, size_t size,
                        dn_pool *pool, dn_value value) {
    dn_json root;
    bool is_object = dn_json_parse(name, bytes, size, &root) && dn_json_expect_object(&root);
    root.pool = pool;

    /* A strict reading stops at a fault, having written nothing that a forgiving one would not. */
    if (!is_object || !dn_json_read(&root, value.type, (void *)value.data, NULL)) {
        if (is_object) {
            dn_json_read_values(&root, value.type, (void *)value.data, NULL);
            dn_fail("%s: was read only in part", name);
        }

        keep_copy(scene, name, bytes, size);
    }

    dn_json_free(&root);
    return is_object;
}

bool dn_user_file_load(dn_scene *scene, const char *name, dn_pool *pool, const dn_type *type,
                       void *value) {
    if (!check_name(__func__, scene, name) || !check_value(__func__, pool, value, type)) {
        return false;
    }

    size_t size;
    uint8_t *bytes = read_file(scene, name, &size);
    bool loaded = bytes && parse_value(scene, name, bytes, size, pool, (dn_value){type, value});

    dn_free(bytes);
    return loaded;
}

bool dn_user_file_save(dn_scene *scene, const char *name, dn_pool *pool, const dn_type *type,
                       const void *value) {
    if (!check_name(__func__, scene, name) || !check_value(__func__, pool, value, type)) {
        return false;
    }

    char *text = dn_json_print_value(pool, name, type, value);
    if (!text) {
        dn_log_error();
        return false;
    }

    bool saved = write_file(scene, name, text, strlen(text));
    dn_free(text);
    return saved;
}

void *dn_user_file_read(dn_scene *scene, const char *name, size_t *size) {
    size_t found = 0;
    void *bytes = check_name(__func__, scene, name) ? read_file(scene, name, &found) : NULL;

    if (size) {
        *size = found;
    }

    return bytes;
}

bool dn_user_file_write(dn_scene *scene, const char *name, const void *bytes, size_t size) {
    if (!bytes && size > 0) {
        return DN_REFUSE("the bytes are NULL");
    }

    return check_name(__func__, scene, name) && write_file(scene, name, bytes ? bytes : "", size);
}

bool dn_user_file_exists(dn_scene *scene, const char *name) {
    return check_name(__func__, scene, name) && exists(scene, name);
}

bool dn_user_file_delete(dn_scene *scene, const char *name) {
    return check_name(__func__, scene, name) &&
           (!dn_slots_have_folder(stack_of(scene)) ||
            change_file(scene, name, (dn_slot_request){.use = DN_SLOT_DELETE}));
}
