#include "dunlin/data.h"

#include "core/refuse.h"
#include "core/type_saved.h"
#include "data/json.h"
#include "dunlin/memory.h"

#include <string.h>

bool dn_data_load(const char *path, const dn_type *type, void *value) {
    if (!path || !type || !value) {
        return DN_REFUSE("the path, the type or the value is NULL");
    }

    dn_json root;
    if (!dn_json_load(path, &root)) {
        return false;
    }

    void *draft = memcpy(dn_alloc(type->size), value, type->size);
    bool read = dn_json_read(&root, type, draft, NULL);
    if (read) {
        memcpy(value, draft, type->size);
    }

    dn_free(draft);
    dn_json_free(&root);
    return read;
}

/* One value outside its field's range would make a load refuse the whole file. */
static bool reads_back(const dn_json *root, const dn_type *type) {
    void *scratch = dn_alloc(type->size);
    bool read = dn_json_read(root, type, scratch, NULL);

    dn_free(scratch);
    return read;
}

bool dn_data_save(const char *path, const dn_type *type, const void *value) {
    if (!path || !type || !value) {
        return DN_REFUSE("the path, the type or the value is NULL");
    }

    dn_json root = {.value = dn_type_check_saved(type) ? dn_json_write(type, value) : NULL,
                    .key = path};
    bool saved = (!root.value || reads_back(&root, type)) && dn_json_save(path, root.value);

    dn_json_free(&root);
    return saved;
}
