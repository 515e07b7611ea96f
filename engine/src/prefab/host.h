/* What an app, a scene and a checking tool call to have prefabs. */
#ifndef DUNLIN_PREFAB_HOST_H
#define DUNLIN_PREFAB_HOST_H

#include "core/module.h"
#include "dunlin/registry.h"
#include "dunlin/resource.h"
#include "prefab/catalog.h"

#define DN_PREFAB_KIND "prefab"

typedef struct dn_prefabs dn_prefabs;

/* Its `user` is the catalog. */
extern const dn_loader_desc dn_prefab_loader;

/* For a check, which may load more than a game would: logs each animator of a prefab that names a
 * clip that its set lacks. `path` is the prefab's file. */
void dn_prefab_check_clips(dn_assets *assets, dn_id prefab, const char *path);

/* Passes the changes of reloaded prefabs on to their entities. Structural. */
void dn_prefabs_refresh(dn_registry *world);

extern const dn_module dn_prefab_module;

#endif
