#include "dunlin/data.h"

#include "core/causes.h"
#include "core/list_field.h"
#include "core/type_saved.h"
#include "data/file.h"
#include "data/json.h"
#include "data/path_guard.h"
#include "dunlin/memory.h"

#include <string.h>

static bool check(const dn_pool *pool, const char *path, const dn_type *type, const void *value,
                  const char *call) {
    if (DN_REFUSED_NULL_FOR(call, path) || DN_REFUSED_NULL_FOR(call, type) ||
        DN_REFUSED_NULL_FOR(call, value)) {
        return false;
    }

    if (!dn_path_guard_check(call, path)) {
        return false;
    }

    return pool || !dn_type_holds_lists(type) ||
           dn_refuse(call,
                     "%s has lists or strings, so give their pool to dn_data_load_in or "
                     "dn_data_save_in",
                     type->name);
}

static bool load(dn_pool *pool, const char *path, const dn_type *type, void *value) {
    dn_json root;
    if (!dn_json_load(path, &root)) {
        return false;
    }

    root.pool = pool;
    void *draft = memcpy(dn_alloc(type->size), value, type->size);
    bool read = dn_json_read(&root, type, draft, NULL);
    if (read) {
        memcpy(value, draft, type->size);
    }

    dn_free(draft);
    dn_json_free(&root);
    return read;
}

bool dn_data_load(const char *path, const dn_type *type, void *value) {
    return check(NULL, path, type, value, __func__) && load(NULL, path, type, value);
}

bool dn_data_load_in(dn_pool *pool, const char *path, const dn_type *type, void *value) {
    return check(pool, path, type, value, __func__) && load(pool, path, type, value);
}

/* One value outside its field's range, or nested too deep, would make a load refuse the file. */
static bool reads_back(const char *file, const char *text, const dn_type *type) {
    dn_json root;

    if (!dn_json_parse(file, text, strlen(text), &root)) {
        return false;
    }

    void *scratch = dn_alloc(type->size);
    root.pool = dn_pool_create();
    bool read = dn_json_read(&root, type, scratch, NULL);

    dn_pool_destroy(root.pool);
    dn_json_free(&root);
    dn_free(scratch);
    return read;
}

char *dn_json_print_value(dn_pool *pool, const char *file, const dn_type *type, const void *value) {
    dn_json root = {.value = dn_type_check_saved(type) ? dn_json_write(pool, type, value) : NULL,
                    .key = file};
    if (!root.value) {
        dn_fail_in("%s", file);
        return NULL;
    }

    char *text = dn_json_print_file(root.value);
    dn_json_free(&root);

    if (!reads_back(file, text, type)) {
        dn_free(text);
        return NULL;
    }

    return text;
}

static bool save(dn_pool *pool, const char *path, const dn_type *type, const void *value) {
    char *text = dn_json_print_value(pool, path, type, value);
    bool saved = text && dn_file_write(path, text, strlen(text));

    dn_free(text);
    return saved;
}

bool dn_data_save(const char *path, const dn_type *type, const void *value) {
    return check(NULL, path, type, value, __func__) && save(NULL, path, type, value);
}

bool dn_data_save_in(dn_pool *pool, const char *path, const dn_type *type, const void *value) {
    return check(pool, path, type, value, __func__) && save(pool, path, type, value);
}
