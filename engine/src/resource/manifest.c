/* Manifests: aliases for files, and the options that they load with. */
#include "resource/cache.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/suggest.h"
#include "data/json.h"
#include "resource/owners.h"

#include <string.h>

enum {
    MANIFEST_VERSION = 1
};

static const char *const root_keys[] = {"version", "assets", NULL};
static const char *const listing_keys[] = {"path", "kind", NULL};

static bool read_file(const dn_json *at, const char *manifest, dn_listing *listing) {
    dn_json path = json_is_object(at->value) ? dn_json_member(at, "path") : *at;
    const char *name = at->key;
    char file[DN_PATH_SIZE];

    if (path.value && !dn_json_string(&path, &name)) {
        return false;
    }

    if (!*name || !*at->key) {
        return dn_json_fail(at, "the %s is empty", *at->key ? "path" : "name");
    }

    if (!dn_path_beside(manifest, name, file)) {
        return dn_json_fail_here(at);
    }

    listing->file = dn_asset(file);
    listing->name = dn_asset(at->key);
    return true;
}

static bool may_come_from_game(const dn_resources *resources, const char *kind) {
    dn_suggestion suggestion = {.word = kind};

    for (size_t i = 0; i < arrlenu(resources->loaders); i++) {
        dn_suggest(&suggestion, resources->loaders[i]->kind);
    }

    return resources->is_partial && !dn_suggestion_is_slip(&suggestion);
}

static bool read_kind_and_options(const dn_resources *resources, const dn_json *at,
                                  dn_listing *listing) {
    dn_json kind_at = dn_json_member(at, "kind");
    const char *kind = NULL;
    if (kind_at.value && !dn_json_string(&kind_at, &kind)) {
        return false;
    }

    listing->loader = kind ? dn_cache_loader_of_kind(resources, kind)
                           : dn_cache_loader_of_file(resources, dn_id_name(listing->file));

    size_t plain_keys = (size_t)(kind != NULL) + (json_object_get(at->value, "path") != NULL);
    bool has_options = json_object_size(at->value) > plain_keys;

    if (!listing->loader && kind && may_come_from_game(resources, kind)) {
        dn_json_fail_here(at);
        dn_log(DN_LOG_WARNING, "%s; the game must add it", dn_error());
        return true;
    }

    if (!listing->loader) {
        return (!kind && !has_options) || dn_json_fail_here(at);
    }

    const dn_type *type = listing->loader->options;
    if (!has_options || !type) {
        return !has_options || dn_json_expect_keys(at, listing_keys);
    }

    listing->options = dn_alloc(type->size);
    dn_type_init(type, listing->options);
    return dn_json_read(at, type, listing->options, listing_keys);
}

/* A file loads once, so it cannot have two sets of options. */
static bool check_against(dn_listing *const *others, const dn_listing *listing, const dn_json *at) {
    for (size_t i = 0; i < arrlenu(others); i++) {
        const dn_listing *other = others[i];

        if (other->name == listing->name && other->file != listing->file) {
            return dn_json_fail(at, "already stands for %s", dn_id_name(other->file));
        }

        if (other->file == listing->file && other->options && listing->options &&
            other->loader->options == listing->loader->options &&
            memcmp(other->options, listing->options, listing->loader->options->size) != 0) {
            return dn_json_fail(at, "\"%s\" gives the same file other options",
                                dn_id_name(other->name));
        }
    }

    return true;
}

/* In a check, a listing with a fault keeps its alias, so that the files that use it are not blamed.
 */
static bool read_listing(const dn_resources *resources, const dn_json *at, const char *manifest,
                         dn_listing *listing) {
    dn_json path = dn_json_member(at, "path");
    size_t earlier = dn_json_faults_passed();

    if (!read_file(at, manifest, listing)) {
        dn_id alias = dn_asset(at->key);

        *listing = (dn_listing){.name = alias, .file = alias, .lacks_file = true};
        return dn_json_go_on(at, false);
    }

    bool goes_on = dn_json_go_on(at, read_kind_and_options(resources, at, listing));

    if (dn_json_faults_passed() != earlier) {
        dn_free(listing->options);
        listing->options = NULL;
        listing->lacks_file = !path.value;
    }

    return goes_on;
}

static bool read_listings(const dn_resources *resources, const dn_json *root, const char *name,
                          dn_listing ***listings) {
    dn_json assets = dn_json_member(root, "assets");
    const char *key;
    json_t *unused;

    if (!dn_json_version(root, MANIFEST_VERSION, NULL) || !dn_json_expect_keys(root, root_keys)) {
        return false;
    }

    json_object_foreach (assets.value, key, unused) {
        dn_json at = dn_json_member(&assets, key);
        dn_listing listing = {.name = 0};

        bool is_read = read_listing(resources, &at, name, &listing);
        bool fits =
            is_read && (listing.lacks_file || (check_against(resources->listings, &listing, &at) &&
                                               check_against(*listings, &listing, &at)));

        if (!fits) {
            dn_free(listing.options);
            listing.options = NULL;
        }

        if (!is_read || !dn_json_go_on(&at, fits)) {
            return false;
        }

        /* Of two listings that disagree, the first stands. */
        if (listing.name != 0 &&
            (fits || !dn_id_map_get(&resources->listings_by_name, listing.name))) {
            arrput(*listings, memcpy(dn_alloc(sizeof listing), &listing, sizeof listing));
        }
    }

    return dn_json_is_misspelt(&assets, NULL, root_keys) || dn_json_expect_object(&assets);
}

static void add_listing(dn_resources *resources, dn_listing *listing) {
    arrput(resources->listings, listing);
    dn_id_map_put(&resources->listings_by_name, listing->name, listing);

    if (listing->options) {
        dn_id_map_put(&resources->options_by_key,
                      dn_options_key(listing->loader->options, listing->file), listing->options);
    }
}

bool dn_resources_load_manifest(dn_resources *resources, const char *name) {
    if (DN_REFUSED_NULL(resources) || DN_REFUSED_NULL(name)) {
        return false;
    }

    char path[DN_PATH_SIZE];
    dn_json root;
    if (!dn_path_join(resources->root, name, path) || !dn_json_load(path, &root)) {
        return false;
    }

    root.can_go_on = true;

    dn_listing **listings = NULL;
    bool valid = read_listings(resources, &root, name, &listings);

    for (size_t i = 0; i < arrlenu(listings); i++) {
        if (valid) {
            add_listing(resources, listings[i]);
        } else {
            dn_free(listings[i]->options);
            dn_free(listings[i]);
        }
    }

    arrfree(listings);
    dn_json_free(&root);
    return valid;
}
