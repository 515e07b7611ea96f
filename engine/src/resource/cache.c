/* The cache's loaders and its table of entries. */
#include "resource/cache.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/string.h"
#include "core/suggest.h"
#include "resource/owners.h"

#include <string.h>

dn_resources *dn_resources_create(const dn_resources_desc *desc) {
    dn_resources *resources = dn_alloc(sizeof *resources);

    resources->root = dn_string_copy(desc && desc->root ? desc->root : ".");
    return resources;
}

size_t dn_resources_loader_count(const dn_resources *resources) {
    return arrlenu(resources->loaders);
}

void dn_resources_keep_loaders(dn_resources *resources, size_t count) {
    dn_data_tables_free(&resources->tables);
    resources->tables = (dn_data_tables){0};

    for (size_t i = 0; i < arrlenu(resources->listings); i++) {
        dn_free(resources->listings[i]->options);
        dn_free(resources->listings[i]);
    }

    while (arrlenu(resources->loaders) > count) {
        dn_free(arrpop(resources->loaders));
    }

    arrfree(resources->listings);
    dn_id_map_free(&resources->listings_by_name);
    dn_id_map_free(&resources->options_by_key);
}

void dn_resources_destroy(dn_resources *resources) {
    if (!resources) {
        return;
    }

    if (resources->owner_count > 0) {
        DN_REFUSE("%d dn_assets still hold assets; destroy them first", resources->owner_count);
        return;
    }

    dn_decoder_destroy(resources->decoder);
    dn_resources_keep_loaders(resources, 0);

    for (size_t i = 0; i < arrlenu(resources->listeners); i++) {
        dn_free(resources->listeners[i]);
    }

    arrfree(resources->loaders);
    arrfree(resources->entries);
    arrfree(resources->retired);
    arrfree(resources->listeners);
    dn_id_map_free(&resources->entries_by_key);
    dn_id_map_free(&resources->reported);
    dn_free(resources->root);
    dn_free(resources);
}

int dn_resources_count(const dn_resources *resources) {
    return resources ? resources->ready_count : 0;
}

const dn_loader_desc *dn_cache_loader_of_kind(const dn_resources *resources, const char *kind) {
    for (size_t i = 0; i < arrlenu(resources->loaders); i++) {
        if (strcmp(resources->loaders[i]->kind, kind) == 0) {
            return resources->loaders[i];
        }
    }

    dn_suggestion suggestion = {.word = kind};
    for (size_t i = 0; i < arrlenu(resources->loaders); i++) {
        dn_suggest(&suggestion, resources->loaders[i]->kind);
    }

    dn_fail_unknown("kind of asset", &suggestion);
    return NULL;
}

bool dn_resources_add_loader(dn_resources *resources, const dn_loader_desc *desc) {
    if (DN_REFUSED_NULL(resources) || DN_REFUSED_NULL(desc) || DN_REFUSED_NULL(desc->kind) ||
        DN_REFUSED_NULL(desc->create)) {
        return false;
    }

    if (dn_cache_loader_of_kind(resources, desc->kind)) {
        return DN_REFUSE("there is already a loader for \"%s\"", desc->kind);
    }

    dn_loader_desc *loader = dn_alloc(sizeof *loader);
    *loader = *desc;
    arrput(resources->loaders, loader);
    return true;
}

bool dn_resources_add_module(dn_resources *resources, const dn_module *module, void *user) {
    bool added = true;

    for (size_t i = 0; added && module->loaders && module->loaders[i]; i++) {
        dn_loader_desc loader = *module->loaders[i];

        loader.user = user;
        added = dn_resources_add_loader(resources, &loader);
    }

    return added;
}

uint64_t dn_options_key(const dn_type *options, dn_id file) {
    return file ^ (dn_id_hash(options->name) * 3);
}

uint64_t dn_cache_key(const dn_loader_desc *loader, dn_id id) {
    /* The multiplier keeps an asset that is named like its kind from giving zero. */
    return id ^ (dn_id_hash(loader->kind) * 3);
}

static dn_id file_of(const dn_resources *resources, dn_id name) {
    const dn_listing *listing = dn_id_map_get(&resources->listings_by_name, name);
    return listing ? listing->file : name;
}

dn_entry *dn_cache_find(const dn_resources *resources, const dn_loader_desc *loader, dn_id id) {
    return dn_id_map_get(&resources->entries_by_key, dn_cache_key(loader, file_of(resources, id)));
}

dn_entry *dn_cache_add(dn_resources *resources, const dn_loader_desc *loader, dn_id id) {
    dn_entry *entry = dn_alloc(sizeof *entry);

    *entry = (dn_entry){.loader = loader,
                        .id = file_of(resources, id),
                        .hides = dn_cache_find(resources, loader, id),
                        .index = arrlenu(resources->entries),
                        .refreshed = resources->reloads};

    if (entry->hides) {
        entry->hides->hidden_by = entry;
    }

    arrput(resources->entries, entry);
    dn_id_map_put(&resources->entries_by_key, dn_cache_key(loader, entry->id), entry);
    return entry;
}

dn_entry *dn_cache_hold(dn_resources *resources, const dn_loader_desc *loader, dn_id id) {
    dn_entry *entry = dn_cache_find(resources, loader, id);

    entry = entry ? entry : dn_cache_add(resources, loader, id);
    entry->holds++;
    return entry;
}

static void give_up_name(dn_resources *resources, const dn_entry *entry) {
    uint64_t key = dn_cache_key(entry->loader, entry->id);

    if (entry->hides) {
        entry->hides->hidden_by = entry->hidden_by;
    }

    if (entry->hidden_by) {
        entry->hidden_by->hides = entry->hides;
    } else if (entry->hides) {
        dn_id_map_put(&resources->entries_by_key, key, entry->hides);
    } else {
        dn_id_map_remove(&resources->entries_by_key, key);
    }
}

void dn_cache_release(dn_resources *resources, dn_entry *entry) {
    if (--entry->holds > 0) {
        return;
    }

    arrlast(resources->entries)->index = entry->index;
    arrdelswap(resources->entries, entry->index);
    give_up_name(resources, entry);
    dn_entry_unload(resources, entry);
    dn_free(entry);
}

void dn_resources_set_replay_hooks(dn_resources *resources,
                                   const dn_resource_replay_hooks *replay_hooks, void *user) {
    resources->replay_hooks = *replay_hooks;
    resources->replay_user = user;
}
