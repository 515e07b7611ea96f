#include "prefab/catalog.h"

#include "core/field.h"
#include "core/suggest.h"
#include "dunlin/log.h"

#include <string.h>

static const char stock_prefix[] = "dn_";

const dn_type *dn_catalog_find(const dn_catalog *catalog, const char *name) {
    const dn_type *renamed = NULL;
    const dn_type *type;

    for (size_t i = 0; (type = catalog->types[i]); i++) {
        if (strcmp(type->name, name) == 0) {
            return type;
        }

        if (type->former_name && strcmp(type->former_name, name) == 0) {
            renamed = type;
        }
    }

    return renamed;
}

bool dn_catalog_check(const dn_catalog *catalog) {
    const dn_type *type;

    for (size_t i = 0; (type = catalog->types[i]); i++) {
        if (!dn_type_equal(type, dn_catalog_find(catalog, type->name))) {
            return dn_fail("two different components are named %s", type->name);
        }
    }

    return true;
}

/* A file may leave out the prefix of the engine's own. */
static const char *short_name_at(const dn_catalog *catalog, size_t index) {
    return catalog->types[index]->name + (index < catalog->count ? 0 : strlen(stock_prefix));
}

const dn_type *dn_catalog_component(const dn_catalog *catalog, const char *name) {
    const dn_type *named = dn_catalog_find(catalog, name);

    for (size_t i = 0; i < catalog->component_count; i++) {
        const dn_type *type = catalog->types[i];

        if (type == named || (!named && strcmp(short_name_at(catalog, i), name) == 0)) {
            return type;
        }
    }

    dn_suggestion suggestion = {.word = name};
    for (size_t i = 0; i < catalog->component_count; i++) {
        dn_suggest(&suggestion, short_name_at(catalog, i));
        dn_suggest(&suggestion, catalog->types[i]->name);
    }

    dn_fail_unknown("component", &suggestion);
    return NULL;
}
