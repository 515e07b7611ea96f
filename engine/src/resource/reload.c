/* Replacing the assets whose files have changed, and telling their owners. */
#include "resource/reload.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/string.h"
#include "dunlin/random.h"
#include "resource/cache.h"
#include "resource/owners.h"

static size_t dependency_count(const dn_entry *entry) {
    return entry->dependencies ? arrlenu(entry->dependencies->held) : 0;
}

static bool leads_to_creation(dn_entry *entry, uint64_t search) {
    if (entry->searched == search) {
        return false;
    }

    entry->searched = search;
    bool found = entry->state == DN_ENTRY_CREATING;

    for (size_t i = 0; !found && i < dependency_count(entry); i++) {
        found = leads_to_creation(entry->dependencies->held[i].entry, search);
    }

    return found;
}

bool dn_reload_would_loop(dn_resources *resources, dn_entry *entry) {
    return leads_to_creation(entry, ++resources->searches);
}

static bool any_dependency_is_replaced(dn_resources *resources, const dn_entry *entry) {
    for (size_t i = 0; i < dependency_count(entry); i++) {
        dn_entry *dependency = entry->dependencies->held[i].entry;
        dn_reload_refresh(resources, dependency);

        if (dependency->replaced == resources->reloads) {
            return true;
        }
    }

    return false;
}

void dn_reload_refresh(dn_resources *resources, dn_entry *entry) {
    bool is_settled = entry->state == DN_ENTRY_READY || entry->state == DN_ENTRY_FAILED;
    if (!is_settled || entry->refreshed == resources->reloads) {
        return;
    }

    entry->refreshed = resources->reloads;
    if (!dn_watched_changed(&entry->files) && !any_dependency_is_replaced(resources, entry)) {
        return;
    }

    if (dn_entry_reload(resources, entry)) {
        entry->replaced = resources->reloads;
        resources->last_edit = resources->reloads;
        dn_log(DN_LOG_INFO, "reloaded %s", dn_id_name(entry->id));
    } else {
        dn_log(DN_LOG_ERROR, "%s", entry->error);
    }
}

/* Once for each name that its owner knows the asset by. It may add holds, or remove itself. */
static void tell_listener(const dn_reload_listener *listener, dn_retired old) {
    uint64_t key = dn_cache_key(old.loader, old.id);
    ptrdiff_t at = listener->assets ? dn_id_map_get_index(&listener->assets->first_holds, key) : -1;

    while (at >= 0 && listener->assets) {
        dn_hold hold = listener->assets->held[at];

        listener->call(&(dn_reloaded){.kind = old.loader->kind,
                                      .id = hold.name,
                                      .asset = hold.entry->asset,
                                      .previous = old.asset,
                                      .user = listener->user});
        at = hold.next > 0 ? (ptrdiff_t)hold.next : -1;
    }
}

static void tell_listeners(dn_resources *resources, size_t first_retired) {
    size_t listener_count = arrlenu(resources->listeners);

    for (size_t i = first_retired; i < arrlenu(resources->retired); i++) {
        for (size_t j = 0; j < listener_count && i < arrlenu(resources->retired); j++) {
            tell_listener(resources->listeners[j], resources->retired[i]);
        }
    }
}

void dn_reload_free_retired(dn_resources *resources) {
    /* The newest first, since a dependent is retired after what it depends on. */
    while (arrlenu(resources->retired) > 0) {
        dn_retired old = arrpop(resources->retired);

        if (old.asset && old.loader->destroy) {
            old.loader->destroy(old.asset, old.loader->user);
        }

        dn_assets_destroy(old.dependencies);
    }
}

/* An asset that failed to follow its dependencies may still point to their retired versions. */
static bool needs_retired(const dn_resources *resources) {
    for (size_t i = 0; i < arrlenu(resources->entries); i++) {
        if (resources->entries[i]->error && dependency_count(resources->entries[i]) > 0) {
            return true;
        }
    }

    return false;
}

int dn_resources_reload(dn_resources *resources) {
    if (DN_REFUSED_NULL(resources) || DN_REFUSED(resources->reloading || resources->depth > 0,
                                                 "the resources are in the middle of loading")) {
        return false;
    }

    size_t first_retired = arrlenu(resources->retired);
    resources->reloading = true;
    resources->reloads++;

    for (size_t i = 0; i < arrlenu(resources->entries); i++) {
        dn_reload_refresh(resources, resources->entries[i]);
    }

    int count = (int)(arrlenu(resources->retired) - first_retired);
    tell_listeners(resources, first_retired);
    resources->reloading = false;

    if (!needs_retired(resources)) {
        dn_reload_free_retired(resources);
    }

    return count;
}

void dn_resources_poll(dn_resources *resources, size_t count) {
    size_t total = arrlenu(resources->entries);

    for (size_t i = 0; i < count && i < total; i++) {
        resources->next_to_poll = (resources->next_to_poll + 1) % total;

        if (dn_watched_changed(&resources->entries[resources->next_to_poll]->files)) {
            dn_resources_reload(resources);
            return;
        }
    }
}

/* A misspelt name is put right in the file that holds it, and its own file never comes. */
static bool is_abandoned(const dn_resources *resources, const dn_entry *entry) {
    bool has_no_file = arrlenu(entry->files.items) > 0 && entry->files.items[0].stamp.identity == 0;

    return entry->state == DN_ENTRY_FAILED && has_no_file && entry->wanted < resources->last_edit;
}

int dn_resources_faults(const dn_resources *resources, const char **faults, int room) {
    int count = 0;

    for (size_t i = 0; i < arrlenu(resources->entries); i++) {
        const dn_entry *entry = resources->entries[i];
        const char *error = entry->error ? entry->error : entry->complaint;

        if (error && !is_abandoned(resources, entry) && count++ < room) {
            faults[count - 1] = error;
        }
    }

    return count;
}

void dn_assets_complain(dn_assets *assets, const char *kind, dn_id id, const char *complaint) {
    const dn_loader_desc *loader = dn_cache_loader_of_kind(assets->resources, kind);
    dn_entry *entry = loader ? dn_cache_find(assets->resources, loader, id) : NULL;

    if (entry) {
        dn_free(entry->complaint);
        entry->complaint = dn_string_copy(complaint);
    }
}

static uint64_t key_of_listener(dn_reloaded_fn *call, const void *user) {
    dn_random mixer = {(uintptr_t)call};

    mixer = (dn_random){dn_random_bits(&mixer) + (uintptr_t)user};
    return dn_random_bits(&mixer) | 1;
}

static void free_removed_listeners(dn_resources *resources) {
    size_t kept = 0;

    if (resources->reloading || resources->removed_listeners == 0) {
        return;
    }

    for (size_t i = 0; i < arrlenu(resources->listeners); i++) {
        if (resources->listeners[i]->assets) {
            resources->listeners[kept++] = resources->listeners[i];
        } else {
            dn_free(resources->listeners[i]);
        }
    }

    arrsetlen(resources->listeners, kept);
    resources->removed_listeners = 0;
}

void dn_assets_listen(dn_assets *assets, dn_reloaded_fn *listener, void *user) {
    if (DN_REFUSED_NULL(assets) || DN_REFUSED_NULL(listener)) {
        return;
    }

    dn_resources *resources = assets->resources;
    dn_reload_listener *added = dn_alloc(sizeof *added);

    *added = (dn_reload_listener){.assets = assets, .call = listener, .user = user};
    dn_id_chain_add(&assets->listeners, key_of_listener(listener, user), &added->link, added);
    arrput(resources->listeners, added);

    /* Waiting until half have been removed keeps the time for each constant. */
    if (resources->removed_listeners * 2 > arrlenu(resources->listeners)) {
        free_removed_listeners(resources);
    }
}

static void remove_listener(dn_reload_listener *listener) {
    dn_id_chain_remove(&listener->assets->listeners, &listener->link);
    listener->assets->resources->removed_listeners++;
    listener->assets = NULL;
}

void dn_assets_unlisten(dn_assets *assets, dn_reloaded_fn *listener, void *user) {
    uint64_t key = key_of_listener(listener, user);
    dn_reload_listener *known;

    while (assets && (known = dn_id_chain_newest(&assets->listeners, key))) {
        remove_listener(known);
    }
}

void dn_reload_forget_listeners(dn_assets *assets) {
    dn_reload_listener **listeners = assets->resources->listeners;

    for (size_t i = 0; assets->listeners.count > 0 && i < arrlenu(listeners); i++) {
        if (listeners[i]->assets == assets) {
            remove_listener(listeners[i]);
        }
    }

    dn_id_map_free(&assets->listeners);
    free_removed_listeners(assets->resources);
}
