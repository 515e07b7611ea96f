#include "dunlin/id.h"

#include "core/hash.h"
#include "core/id_map.h"
#include "core/mutex.h"
#include "core/path.h"
#include "core/string.h"
#include "dunlin/log.h"

#include <string.h>

static dn_mutex names_lock = DN_MUTEX_INIT;
static dn_id_map names;

dn_id dn_id_hash(const char *name) {
    if (!name || !*name) {
        return 0;
    }

    return dn_hash_bytes(DN_HASH_START, name, strlen(name));
}

dn_id dn_id_of(const char *name) {
    dn_id id = dn_id_hash(name);
    if (id == 0) {
        return 0;
    }

    dn_mutex_lock(&names_lock);
    const char *known = dn_id_map_get(&names, id);
    if (!known) {
        dn_id_map_put(&names, id, dn_string_copy(name));
    }
    dn_mutex_unlock(&names_lock);

    if (known && strcmp(known, name) != 0) {
        dn_log(DN_LOG_ERROR, "the names \"%s\" and \"%s\" have the same ID; change one", known,
               name);
    }

    return id;
}

dn_id dn_asset(const char *name) {
    char path[DN_PATH_SIZE];

    /* A name too long to be a path is kept as it is, and reported when it fails to load. */
    bool fits = name && dn_path_normalize(name, path);
    return dn_id_of(fits ? path : name);
}

const char *dn_id_name(dn_id id) {
    dn_mutex_lock(&names_lock);
    const char *name = dn_id_map_get(&names, id);
    dn_mutex_unlock(&names_lock);

    return name ? name : "";
}
