/* Loading and unloading one asset. */
#include "resource/cache.h"

#include "core/array.h"
#include "core/refuse.h"
#include "core/string.h"
#include "data/file.h"
#include "data/json.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"
#include "resource/owners.h"

#include <string.h>

/* Copies dn_error, naming the file if the loader has not. */
static char *describe_failure(const dn_reading *reading) {
    if (!strstr(dn_error(), reading->load.name)) {
        dn_fail_in("%s", reading->path);
    }

    return dn_string_copy(dn_error());
}

void dn_load_watch(const dn_load *load, const char *path) {
    if (!load || !path) {
        DN_REFUSE(load ? "the path is NULL" : "the load is NULL");
    } else if (load->reading_) {
        dn_watched_add(&load->reading_->files, path);
    }
}

void dn_reading_run(dn_reading *reading) {
    dn_load *load = &reading->load;
    if (reading->error) {
        return;
    }

    if (!load->bytes) {
        dn_load_watch(load, reading->path);
        load->bytes = dn_file_read(reading->path, &load->size);
    }

    if (load->bytes && reading->loader->decode) {
        load->decoded = reading->loader->decode(load);
    }

    if (!load->bytes || (reading->loader->decode && !load->decoded)) {
        reading->error = describe_failure(reading);
    }
}

uint8_t *dn_assets_read(dn_assets *assets, dn_id id, size_t *size) {
    const dn_resources *resources = assets->resources;
    const dn_listing *listing = dn_id_map_get(&resources->listings_by_name, id);
    char path[DN_PATH_SIZE];

    if (!dn_path_join(resources->root, dn_id_name(listing ? listing->file : id), path)) {
        return NULL;
    }

    if (assets->reading) {
        dn_watched_add(&assets->reading->files, path);
    } else if (resources->replay_hooks.read) {
        resources->replay_hooks.read(path, resources->replay_user);
    }

    return dn_file_read(path, size);
}

static dn_id file_of(const dn_entry *entry) {
    const char *name = dn_id_name(entry->id);
    const char *mark = strstr(name, DN_VARIANT_MARK);
    if (!mark) {
        return entry->id;
    }

    char *path = dn_string_format("%.*s", (int)(mark - name), name);
    dn_id file = dn_asset(path);

    dn_free(path);
    return file;
}

static dn_reading *plan_reading(const dn_resources *resources, const dn_entry *entry) {
    const dn_loader_desc *loader = entry->loader;
    dn_id file = file_of(entry);
    void *options = loader->options ? dn_alloc(loader->options->size) : NULL;
    const void *listed =
        options ? dn_id_map_get(&resources->options_by_key, dn_options_key(loader->options, file))
                : NULL;

    if (listed) {
        memcpy(options, listed, loader->options->size);
    } else if (options) {
        dn_type_init(loader->options, options);
    }

    dn_reading *reading = dn_alloc(sizeof *reading);
    reading->loader = loader;
    reading->load = (dn_load){.name = dn_id_name(entry->id),
                              .path = reading->path,
                              .options = options,
                              .user = loader->user,
                              .replaces = entry->asset != NULL,
                              .reading_ = reading};

    if (entry->text) {
        reading->load.bytes = (const uint8_t *)dn_string_copy(entry->text);
        reading->load.size = strlen(entry->text);
    }

    if (!*reading->load.name) {
        reading->error = dn_string_format("no %s has the ID %016llx; make IDs with dn_asset",
                                          loader->kind, (unsigned long long)entry->id);
    } else if (!dn_path_join(resources->root, dn_id_name(file), reading->path)) {
        reading->error = dn_string_copy(dn_error());
    }

    return reading;
}

static void free_reading(dn_reading *reading) {
    if (reading->load.decoded && reading->loader->discard) {
        reading->loader->discard(reading->load.decoded);
    }

    dn_free((void *)reading->load.bytes);
    dn_free((void *)reading->load.options);
    dn_watched_free(&reading->files);
    dn_free(reading->error);
    dn_free(reading);
}

void dn_entry_preload(dn_resources *resources, dn_entry *entry) {
    if (!resources->decoder) {
        resources->decoder = dn_decoder_create();
    }

    entry->reading = plan_reading(resources, entry);
    entry->state = DN_ENTRY_PRELOADING;
    dn_decoder_add(resources->decoder, entry->reading);
}

/* Returns the entry's reading, finished, for the caller to free. */
static dn_reading *finish_reading(dn_resources *resources, dn_entry *entry) {
    dn_reading *reading = entry->reading;
    entry->reading = NULL;

    if (reading) {
        dn_decoder_take(resources->decoder, reading);
    } else {
        reading = plan_reading(resources, entry);
    }

    if (!reading->done) {
        dn_reading_run(reading);
    }

    return reading;
}

static void *create_asset(dn_resources *resources, dn_entry *entry, dn_reading *reading) {
    if (resources->depth >= DN_NESTING_LIMIT) {
        dn_fail("assets refer to each other more than %d deep", DN_NESTING_LIMIT);
        return NULL;
    }

    entry->state = DN_ENTRY_CREATING;
    reading->load.assets = dn_assets_create_for_asset(resources);

    reading->load.assets->reading = reading;
    resources->depth++;
    void *asset = entry->loader->create(&reading->load);
    resources->depth--;
    reading->load.assets->reading = NULL;

    reading->load.decoded = NULL;
    return asset;
}

static void watch_held(const dn_assets *assets, dn_watch_list *files) {
    for (size_t i = 0; assets && i < arrlenu(assets->held); i++) {
        dn_entry_watch(assets->resources, assets->held[i].entry, files);
    }
}

void dn_entry_watch(const dn_resources *resources, const dn_entry *entry, dn_watch_list *files) {
    char path[DN_PATH_SIZE];

    /* One that is being created has yet to list the files that it is reading. */
    if (entry->state == DN_ENTRY_CREATING) {
        if (dn_path_join(resources->root, dn_id_name(entry->id), path)) {
            dn_watched_add(files, path);
        }
    } else if (dn_watched_merge(files, &entry->files)) {
        watch_held(entry->dependencies, files);
    }
}

/* Reads and creates the asset. Changes only the entry's files and, on failure, its error. */
static void *attempt(dn_resources *resources, dn_entry *entry, dn_assets **dependencies) {
    dn_entry_state state = entry->state;
    dn_reading *reading = finish_reading(resources, entry);
    void *asset = reading->error ? NULL : create_asset(resources, entry, reading);

    if (asset) {
        *dependencies = reading->load.assets;
    } else {
        dn_free(entry->error);
        entry->error = reading->error ? dn_string_copy(reading->error) : describe_failure(reading);

        /* The cure may lie in any file that the attempt led to. */
        watch_held(reading->load.assets, &reading->files);
        dn_assets_destroy(reading->load.assets);
    }

    dn_watched_free(&entry->files);
    entry->files = reading->files;
    entry->state = state;

    bool is_noted = resources->replay_hooks.read && !entry->loader->is_outside_play_;
    for (size_t i = 0; is_noted && i < arrlenu(entry->files.items); i++) {
        resources->replay_hooks.read(entry->files.items[i].path, resources->replay_user);
    }

    reading->files = (dn_watch_list){0};
    free_reading(reading);
    return asset;
}

static void complete(dn_resources *resources, dn_entry *entry) {
    void *asset = attempt(resources, entry, &entry->dependencies);

    if (asset) {
        dn_entry_fill(resources, entry, asset);
    } else {
        entry->state = DN_ENTRY_FAILED;
    }
}

bool dn_entry_reload(dn_resources *resources, dn_entry *entry) {
    if (resources->replay_hooks.reloading && !entry->loader->is_outside_play_) {
        resources->replay_hooks.reloading(dn_id_name(entry->id), resources->replay_user);
    }

    dn_retired old = {entry->loader, entry->id, entry->asset, entry->dependencies};
    void *asset = attempt(resources, entry, &entry->dependencies);

    if (asset) {
        arrput(resources->retired, old);
        dn_entry_fill(resources, entry, asset);
    }

    return asset != NULL;
}

bool dn_entry_load(dn_resources *resources, dn_entry *entry) {
    entry->wanted = resources->reloads;

    if (entry->state == DN_ENTRY_NEW || entry->state == DN_ENTRY_PRELOADING) {
        complete(resources, entry);
    }

    return entry->state == DN_ENTRY_READY || dn_fail("%s", entry->error);
}

void dn_entry_fill(dn_resources *resources, dn_entry *entry, void *asset) {
    dn_free(entry->error);
    dn_free(entry->complaint);
    entry->error = NULL;
    entry->complaint = NULL;
    entry->asset = asset;

    resources->ready_count += entry->state != DN_ENTRY_READY;
    entry->state = DN_ENTRY_READY;
}

void dn_entry_unload(dn_resources *resources, dn_entry *entry) {
    if (entry->reading) {
        dn_decoder_take(resources->decoder, entry->reading);
        free_reading(entry->reading);
    }

    if (entry->asset && entry->loader->destroy) {
        entry->loader->destroy(entry->asset, entry->loader->user);
    }

    resources->ready_count -= entry->state == DN_ENTRY_READY;
    dn_assets_destroy(entry->dependencies);
    dn_free(entry->text);
    dn_free(entry->error);
    dn_free(entry->complaint);
    dn_watched_free(&entry->files);
}
