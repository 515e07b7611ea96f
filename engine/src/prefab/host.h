/* What an app, a scene and a checking tool call to have prefabs. */
#ifndef DUNLIN_PREFAB_HOST_H
#define DUNLIN_PREFAB_HOST_H

#include "dunlin/registry.h"
#include "dunlin/resource.h"
#include "prefab/catalog.h"

#define DN_PREFAB_KIND "prefab"

typedef struct dn_prefabs dn_prefabs;

/* Adds the asset kind "prefab". The catalog must outlive the cache. */
bool dn_prefabs_add_loader(dn_resources *resources, const dn_catalog *catalog);

/* For a check, which may load more than a game would: logs each animator of a prefab that names a
 * clip that its set lacks. `path` is the prefab's file. */
void dn_prefab_check_clips(dn_assets *assets, dn_id prefab, const char *path);

/* Once for a registry, after dn_transform_install. */
dn_prefabs *dn_prefabs_install(dn_registry *world, dn_assets *assets, const dn_catalog *catalog);

/* Call it after destroying the registry. Does nothing with NULL. */
void dn_prefabs_destroy(dn_prefabs *prefabs);

/* Passes the changes of reloaded prefabs on to their entities. Structural. */
void dn_prefabs_refresh(dn_prefabs *prefabs);

#endif
