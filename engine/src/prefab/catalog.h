/* The types that prefabs and saves can name: the engine's own, and those that a game lists. */
#ifndef DUNLIN_PREFAB_CATALOG_H
#define DUNLIN_PREFAB_CATALOG_H

#include "dunlin/type.h"

typedef struct dn_catalog {
    const dn_type *const *types; /* the game's */
    size_t count;
    bool partial; /* the game's types are not known here, so an unknown name is only a warning */
} dn_catalog;

/* Borrows a list that ends after `most` types, or at a NULL. */
dn_catalog dn_catalog_of(const dn_type *const *types, size_t most);

/* Fails, naming it, if two different types have one name. */
bool dn_catalog_check(const dn_catalog *catalog);

/* The game's types, then the engine's, then NULL. */
const dn_type *dn_catalog_at(const dn_catalog *catalog, size_t index);

/* How many of those, from the first, are components that people may write in a file. */
size_t dn_catalog_component_count(const dn_catalog *catalog);

/* Any type, by its name or former name. NULL is not a failure. */
const dn_type *dn_catalog_find(const dn_catalog *catalog, const char *name);

/* One of the components, where the engine's can leave out their "dn_". Fails with NULL, suggesting
 * the nearest name. */
const dn_type *dn_catalog_component(const dn_catalog *catalog, const char *name);

#endif
