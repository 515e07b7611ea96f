/* Looking up custom properties. */
#include "core/hash.h"
#include "map/model.h"

#include <string.h>

enum {
    LONGEST_SCAN = 8
};

static uint64_t key_of(const char *name, size_t size) {
    return dn_hash_bytes(DN_HASH_START, name, size) | 1;
}

void dn_properties_index(dn_properties *properties, dn_arena *arena) {
    if (properties->count <= LONGEST_SCAN) {
        return;
    }

    dn_id_map *by_name = dn_arena_alloc(arena, sizeof *by_name);

    /* Backwards, so that the first of a name stays. */
    for (int i = properties->count; i-- > 0;) {
        const char *name = properties->items[i].name;
        dn_id_map_put_index(by_name, key_of(name, strlen(name)), (size_t)i);
    }

    dn_arena_adopt(arena, by_name->slots);
    properties->by_name_ = by_name;
}

static bool is_named(const dn_property *property, const char *name, size_t size) {
    return strncmp(property->name, name, size) == 0 && property->name[size] == '\0';
}

/* The first whose name is the first `size` bytes of `name`. */
static const dn_property *find_named(const dn_properties *properties, const char *name,
                                     size_t size) {
    if (properties->by_name_) {
        ptrdiff_t i = dn_id_map_get_index(properties->by_name_, key_of(name, size));
        return i >= 0 && is_named(&properties->items[i], name, size) ? &properties->items[i] : NULL;
    }

    for (int i = 0; i < properties->count; i++) {
        if (is_named(&properties->items[i], name, size)) {
            return &properties->items[i];
        }
    }

    return NULL;
}

/* A name may itself hold dots, so the whole path is tried first, and then each start of it. */
static const dn_property *find_own(const dn_properties *properties, const char *path) {
    if (!properties) {
        return NULL;
    }

    const dn_property *found = find_named(properties, path, strlen(path));

    for (const char *dot = strchr(path, '.'); dot && !found; dot = strchr(dot + 1, '.')) {
        const dn_property *owner = find_named(properties, path, (size_t)(dot - path));
        found = owner ? dn_property_find(&owner->members, dot + 1) : NULL;
    }

    return found;
}

const dn_property *dn_property_find(const dn_properties *properties, const char *name) {
    if (!properties || !name) {
        return NULL;
    }

    const dn_property *found = find_own(properties, name);
    found = found ? found : find_own(properties->template_of_, name);
    found = found ? found : find_own(properties->tile_of_, name);
    return found ? found : dn_property_find(properties->class_of_, name);
}

double dn_property_number(const dn_properties *properties, const char *name, double fallback) {
    const dn_property *found = dn_property_find(properties, name);
    bool is_number =
        found && (found->kind == DN_PROPERTY_INT || found->kind == DN_PROPERTY_FLOAT ||
                  found->kind == DN_PROPERTY_BOOL || found->kind == DN_PROPERTY_OBJECT);

    return is_number ? found->number : fallback;
}

const char *dn_property_text(const dn_properties *properties, const char *name,
                             const char *fallback) {
    const dn_property *found = dn_property_find(properties, name);
    bool is_text = found && (found->kind == DN_PROPERTY_STRING || found->kind == DN_PROPERTY_FILE);

    return is_text ? found->text : fallback;
}
