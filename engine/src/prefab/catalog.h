/* The types that prefabs and saves can name: the engine's own, and those that a game lists.
 * dn_catalog_create, in scene/modules.h, gathers them. */
#ifndef DUNLIN_PREFAB_CATALOG_H
#define DUNLIN_PREFAB_CATALOG_H

#include "core/module.h"
#include "dunlin/migration.h"

typedef struct dn_catalog {
    const dn_type **types;  /* the game's, the engine's components, its inner types, then NULL */
    size_t count;           /* of the game's */
    size_t component_count; /* of those that people may write in a file */
    bool partial; /* the game's types are not known here, so an unknown name is only a warning */

    /* What brings an old save up to date. */
    const dn_module *const *modules;
    int game_version;
    dn_migrate_fn *migrate;
    void *user;
} dn_catalog;

/* Fails, naming it, if two different types have one name. */
bool dn_catalog_check(const dn_catalog *catalog);

/* Any type, by its name or former name. NULL is not a failure. */
const dn_type *dn_catalog_find(const dn_catalog *catalog, const char *name);

/* One of the components, where the engine's can leave out their "dn_". Fails with NULL, suggesting
 * the nearest name. */
const dn_type *dn_catalog_component(const dn_catalog *catalog, const char *name);

#endif
