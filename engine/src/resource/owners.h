/* Making the cache, and the owners that hold its assets. */
#ifndef DUNLIN_RESOURCE_OWNERS_H
#define DUNLIN_RESOURCE_OWNERS_H

#include "core/module.h"
#include "dunlin/resource.h"

typedef struct dn_resources_desc {
    const char *root; /* the asset folder; default "." */
} dn_resources_desc;

/* `desc` may be NULL. */
dn_resources *dn_resources_create(const dn_resources_desc *desc);

/* Destroy every dn_assets first. */
void dn_resources_destroy(dn_resources *resources);

/* Adds the aliases and options of a JSON manifest in the asset folder. On failure it adds none. */
bool dn_resources_load_manifest(dn_resources *resources, const char *name);

/* How many assets are loaded, not counting those that failed. */
int dn_resources_count(const dn_resources *resources);

dn_assets *dn_assets_create(dn_resources *resources);

/* Another owner, of the same cache. */
dn_assets *dn_assets_create_beside(const dn_assets *assets);

/* Lets go of one asset, even if it is being preloaded. Asking for it again loads it again. */
void dn_assets_release(dn_assets *assets, const char *kind, dn_id id);

/* Releases everything that this owner used. */
void dn_assets_destroy(dn_assets *assets);

/* Whether a name is an alias for an asset of that kind, or the path of a file. It loads nothing. */
bool dn_assets_exists(const dn_assets *assets, const char *kind, dn_id id);

/* Reads the file of a path or an alias, as dn_file_read does, and caches nothing. A recording notes
 * the file, and an asset that is being created with these assets reloads with it. */
uint8_t *dn_assets_read(dn_assets *assets, dn_id id, size_t *size);

/* Holds an asset whose loader reads this text as if it were the file `name`, and returns its ID. It
 * loads on first use, and reloads with what it depends on. A name must always have the same text.
 */
dn_id dn_assets_hold_text(dn_assets *assets, const char *kind, const char *name, const char *text);

/* A name may end in this and a word. It is then an asset of its own, which the loader makes from
 * the same file with the same options. */
#define DN_VARIANT_MARK "||"

size_t dn_resources_loader_count(const dn_resources *resources);

/* Removes every loader after the first `count`, with the data tables and all that manifests have
 * added. No asset of those loaders may be held. */
void dn_resources_keep_loaders(dn_resources *resources, size_t count);

/* Adds a module's loaders, each with that `user`, which must outlive the cache. */
bool dn_resources_add_module(dn_resources *resources, const dn_module *module, void *user);

#endif
