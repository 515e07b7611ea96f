/* One owner's hold on the cache. */
#include "resource/cache.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/string.h"
#include "data/file.h"
#include "resource/owners.h"

dn_assets *dn_assets_create(dn_resources *resources) {
    if (!resources) {
        DN_REFUSE("the resources are NULL");
        return NULL;
    }

    dn_assets *assets = dn_alloc(sizeof *assets);
    assets->resources = resources;
    resources->owner_count++;
    return assets;
}

dn_assets *dn_assets_create_beside(const dn_assets *assets) {
    return dn_assets_create(assets->resources);
}

dn_assets *dn_assets_create_for_asset(dn_resources *resources) {
    dn_assets *assets = dn_alloc(sizeof *assets);

    *assets = (dn_assets){.resources = resources, .is_of_asset = true};
    return assets;
}

void dn_assets_destroy(dn_assets *assets) {
    if (!assets) {
        return;
    }

    for (size_t i = arrlenu(assets->held); i-- > 0;) {
        dn_cache_release(assets->resources, assets->held[i].entry);
    }

    if (!assets->is_of_asset && --assets->resources->owner_count == 0) {
        dn_reload_free_retired(assets->resources);
    }

    dn_reload_forget_listeners(assets);
    dn_id_map_free(&assets->held_by_key);
    dn_id_map_free(&assets->first_holds);
    arrfree(assets->held);
    arrfree(assets->preloads);
    dn_free(assets);
}

static const dn_loader_desc *loader_for(const char *call, const dn_assets *assets,
                                        const char *kind) {
    if (DN_REFUSED_NULL_FOR(call, assets) || DN_REFUSED_NULL_FOR(call, kind)) {
        return NULL;
    }

    const dn_loader_desc *loader = dn_cache_loader_of_kind(assets->resources, kind);
    if (!loader) {
        dn_refuse(call, "%s", dn_error());
    }

    return loader;
}

static bool would_loop(const dn_assets *assets, dn_entry *entry) {
    if (!assets->resources->reloading || !assets->is_of_asset) {
        return entry->state == DN_ENTRY_CREATING;
    }

    dn_reload_refresh(assets->resources, entry);
    return dn_reload_would_loop(assets->resources, entry);
}

static void add_hold(dn_assets *assets, dn_id name, dn_entry *entry) {
    uint64_t key = dn_cache_key(entry->loader, entry->id);
    ptrdiff_t first = dn_id_map_get_index(&assets->first_holds, key);
    dn_hold added = {.name = name, .entry = entry};

    if (first < 0) {
        dn_id_map_put_index(&assets->first_holds, key, arrlenu(assets->held));
    } else {
        added.next = assets->held[first].next;
        assets->held[first].next = arrlenu(assets->held);
    }

    arrput(assets->held, added);
}

/* Each keeps its place and counts as done, so that progress never goes back. */
static void cancel_preloads(dn_assets *assets, const dn_entry *entry) {
    for (size_t i = 0; i < arrlenu(assets->preloads); i++) {
        if (assets->preloads[i] == entry) {
            assets->preloads[i] = NULL;
        }
    }
}

void dn_assets_release(dn_assets *assets, const char *kind, dn_id id) {
    const dn_loader_desc *loader = loader_for(__func__, assets, kind);
    dn_entry *entry = loader ? dn_id_map_get(&assets->held_by_key, dn_cache_key(loader, id)) : NULL;
    if (!entry || entry->made_in_code) {
        return;
    }

    /* The holds refer to each other by their places, so the rest are filed anew. */
    size_t count = arrlenu(assets->held);

    arrclear(assets->held);
    dn_id_map_clear(&assets->first_holds);

    for (size_t i = 0; i < count; i++) {
        dn_hold kept = assets->held[i];

        if (kept.entry != entry || kept.name != id) {
            add_hold(assets, kept.name, kept.entry);
        }
    }

    if (dn_id_map_get_index(&assets->first_holds, dn_cache_key(loader, entry->id)) < 0) {
        cancel_preloads(assets, entry);
    }

    dn_id_map_remove(&assets->held_by_key, dn_cache_key(loader, id));
    dn_cache_release(assets->resources, entry);
}

/* Fails on an asset that is asking for itself, whose hold would keep it alive for ever. */
static dn_entry *hold(dn_assets *assets, const dn_loader_desc *loader, dn_id id) {
    uint64_t key = dn_cache_key(loader, id);
    dn_entry *entry = dn_id_map_get(&assets->held_by_key, key);
    bool is_held = entry != NULL;

    entry = is_held ? entry : dn_cache_find(assets->resources, loader, id);
    if (entry && would_loop(assets, entry)) {
        /* The loop may be broken at either end. */
        if (assets->reading) {
            dn_entry_watch(assets->resources, entry, &assets->reading->files);
        }

        dn_fail("%s refers to itself", dn_id_name(entry->id));
        return NULL;
    }

    if (!is_held) {
        entry = dn_cache_hold(assets->resources, loader, id);
        dn_id_map_put(&assets->held_by_key, key, entry);
        add_hold(assets, id, entry);
    }

    return entry;
}

static bool load_or_report(dn_resources *resources, dn_entry *entry) {
    if (dn_entry_load(resources, entry)) {
        return true;
    }

    uint64_t key = dn_cache_key(entry->loader, entry->id);
    if (!resources->is_quiet && !dn_id_map_get(&resources->reported, key)) {
        dn_id_map_put(&resources->reported, key, resources);
        dn_log_error();
    }

    return false;
}

void *dn_assets_get(dn_assets *assets, const char *kind, dn_id id) {
    const dn_loader_desc *loader = loader_for(__func__, assets, kind);
    if (!loader || id == 0) {
        return loader ? loader->placeholder : NULL;
    }

    dn_entry *entry = hold(assets, loader, id);
    if (!entry) {
        dn_log_error();
        return loader->placeholder;
    }

    return load_or_report(assets->resources, entry) ? entry->asset : loader->placeholder;
}

void *dn_assets_require(dn_assets *assets, const char *kind, dn_id id) {
    const dn_loader_desc *loader = loader_for(__func__, assets, kind);
    if (!loader) {
        return NULL;
    }

    if (id == 0) {
        dn_fail("no %s is named", kind);
        return NULL;
    }

    dn_entry *entry = hold(assets, loader, id);
    return entry && dn_entry_load(assets->resources, entry) ? entry->asset : NULL;
}

/* The one that the owner holds, or else the one that it would get. */
static dn_entry *entry_for(const dn_assets *assets, const dn_loader_desc *loader, dn_id id) {
    dn_entry *held = dn_id_map_get(&assets->held_by_key, dn_cache_key(loader, id));
    return held ? held : dn_cache_find(assets->resources, loader, id);
}

/* A scene enters while the one that it replaces still holds what it made. */
static bool is_made_by_another(const dn_assets *assets, const dn_entry *entry, dn_id id) {
    return entry && entry->made_in_code &&
           !dn_id_map_get(&assets->held_by_key, dn_cache_key(entry->loader, id));
}

void *dn_assets_find(dn_assets *assets, const char *kind, dn_id id) {
    const dn_loader_desc *loader = loader_for(__func__, assets, kind);
    const dn_entry *entry = loader ? entry_for(assets, loader, id) : NULL;

    if (!entry || entry->state != DN_ENTRY_READY) {
        return NULL;
    }

    return hold(assets, loader, id) ? entry->asset : NULL;
}

dn_id dn_assets_put(dn_assets *assets, const char *kind, const char *name, void *asset) {
    const dn_loader_desc *loader = loader_for(__func__, assets, kind);
    dn_id id = dn_asset(name);

    if (loader && (id == 0 || !asset)) {
        DN_REFUSE(id == 0 ? "the name is empty" : "the asset is NULL");
    }

    if (!loader || id == 0 || !asset) {
        return 0;
    }

    dn_entry *known = entry_for(assets, loader, id);
    if (is_made_by_another(assets, known, id)) {
        dn_cache_add(assets->resources, loader, id);
        known = NULL;
    }

    if (known && known->state != DN_ENTRY_FAILED) {
        dn_fail("there is already a %s named \"%s\"", kind, name);
        return 0;
    }

    /* From now on it has no file, so a reload must not try that again. */
    if (known) {
        dn_watched_free(&known->files);
    }

    dn_entry *entry = hold(assets, loader, id);
    entry->made_in_code = true;
    dn_entry_fill(assets->resources, entry, asset);
    return id;
}

dn_id dn_assets_hold_text(dn_assets *assets, const char *kind, const char *name, const char *text) {
    const dn_loader_desc *loader = loader_for(__func__, assets, kind);
    dn_id id = dn_asset(name);
    dn_entry *entry = loader ? hold(assets, loader, id) : NULL;

    if (entry && !entry->text) {
        entry->text = dn_string_copy(text);
    }

    /* What it lacked may since have been made in code, of which no file tells. */
    if (entry && entry->state == DN_ENTRY_FAILED) {
        entry->state = DN_ENTRY_NEW;
    }

    return id;
}

bool dn_assets_preload(dn_assets *assets, const char *name) {
    dn_id id = dn_asset(name);
    if (DN_REFUSED_NULL(assets) || DN_REFUSED(id == 0, "the name is empty")) {
        return false;
    }

    dn_resources *resources = assets->resources;
    const dn_loader_desc *loader = dn_cache_loader_of_asset(resources, id);

    dn_entry *entry = loader ? hold(assets, loader, id) : NULL;
    if (!entry) {
        return false;
    }

    if (entry->state == DN_ENTRY_NEW) {
        dn_entry_preload(resources, entry);
    }

    arrput(assets->preloads, entry);
    return true;
}

/* Finishes preloads in order, since a later one may need an earlier one. */
dn_preloads dn_assets_finish(dn_assets *assets, size_t most, bool wait) {
    dn_resources *resources = assets->resources;
    size_t count = arrlenu(assets->preloads);

    for (size_t i = assets->finished < most ? assets->finished : most; i < count; i++) {
        dn_entry *entry = assets->preloads[i];

        if (i == most || (entry && entry->state == DN_ENTRY_PRELOADING && !wait &&
                          !dn_decoder_has_finished(resources->decoder, entry->reading))) {
            assets->finished = i;
            return (dn_preloads){i, count};
        }

        if (entry) {
            load_or_report(resources, entry);
        }
    }

    arrclear(assets->preloads);
    assets->finished = 0;
    return (dn_preloads){count, count};
}

float dn_preloads_share(dn_preloads preloads) {
    return preloads.done < preloads.count ? (float)preloads.done / (float)preloads.count : 1;
}

float dn_assets_progress(dn_assets *assets) {
    if (assets && assets->resources->replay_hooks.progress) {
        return assets->resources->replay_hooks.progress(assets, assets->resources->replay_user);
    }

    return assets ? dn_preloads_share(dn_assets_finish(assets, SIZE_MAX, false)) : 1;
}

void dn_assets_wait(dn_assets *assets) {
    if (assets) {
        dn_assets_finish(assets, SIZE_MAX, true);
    }
}

bool dn_assets_exists(const dn_assets *assets, const char *kind, dn_id id) {
    const dn_listing *listing = dn_id_map_get(&assets->resources->listings_by_name, id);
    char path[DN_PATH_SIZE];

    if (listing) {
        return !listing->loader || strcmp(listing->loader->kind, kind) == 0;
    }

    return dn_path_join(assets->resources->root, dn_id_name(id), path) && dn_file_exists(path);
}
