/* Telling what kind of asset a file is. */
#include "resource/cache.h"

#include "core/array.h"
#include "data/file.h"
#include "data/json.h"
#include "dunlin/log.h"

#include <stdio.h>
#include <string.h>

/* The length of the longest of the space-separated suffixes that the name ends in. */
static size_t match_suffixes(const char *name, const char *suffixes) {
    size_t longest = 0;

    while (suffixes && *suffixes) {
        char suffix[64];
        size_t length = strcspn(suffixes, " ");
        snprintf(suffix, sizeof suffix, "%.*s", (int)length, suffixes);

        if (length > longest && dn_path_has_suffix(name, suffix)) {
            longest = length;
        }

        suffixes += length + (suffixes[length] == ' ');
    }

    return longest;
}

const dn_loader_desc *dn_cache_loader_of_file(const dn_resources *resources, const char *name) {
    const dn_loader_desc *best = NULL;
    size_t longest = 0;

    for (size_t i = 0; i < arrlenu(resources->loaders); i++) {
        size_t length = match_suffixes(name, resources->loaders[i]->suffixes);

        if (length > longest) {
            best = resources->loaders[i];
            longest = length;
        }
    }

    if (!best) {
        dn_fail("%s: the name does not tell what kind of asset it is; give it a \"kind\" in the "
                "manifest",
                name);
    }

    return best;
}

static const dn_loader_desc *loader_of_json(const dn_resources *resources, const char *name) {
    const dn_loader_desc *found = NULL;
    char path[DN_PATH_SIZE];
    size_t size = 0;
    uint8_t *bytes = dn_path_join(resources->root, name, path) ? dn_file_read(path, &size) : NULL;
    if (!bytes) {
        return NULL;
    }

    /* Whether a key may be repeated is for the loader to say. */
    size_t mark = dn_file_mark_size(bytes, size);
    dn_json root = {.value = json_loadb((const char *)bytes + mark, size - mark, 0, NULL)};

    for (size_t i = 0; !found && i < arrlenu(resources->loaders); i++) {
        if (dn_json_has_keys(&root, resources->loaders[i]->json_keys)) {
            found = resources->loaders[i];
        }
    }

    dn_json_free(&root);

    if (!found && dn_json_parse(path, bytes, size, &root)) {
        dn_json_free(&root);
        found = dn_cache_loader_of_file(resources, name);
    }

    dn_free(bytes);
    return found;
}

const dn_loader_desc *dn_cache_loader_of_asset(const dn_resources *resources, dn_id name) {
    const dn_listing *listing = dn_id_map_get(&resources->listings_by_name, name);
    if (listing && listing->loader) {
        return listing->loader;
    }

    const char *file = dn_id_name(listing ? listing->file : name);
    const dn_loader_desc *loader = dn_cache_loader_of_file(resources, file);

    return loader || !dn_path_has_suffix(file, ".json") ? loader : loader_of_json(resources, file);
}
