/* The resource cache. An asset is named by dn_asset("path or alias"), loads on first use, and is
 * shared by everyone who uses it.
 *
 * A dn_assets is one owner's hold on the cache; each scene has one. An asset is freed when the last
 * owner that used it is destroyed. A file that is missing or corrupt is reported once, and its kind
 * supplies a placeholder. Use all of this from the main thread. */
#ifndef DUNLIN_RESOURCE_H
#define DUNLIN_RESOURCE_H

#include "dunlin/type.h"

DN_BEGIN_API

typedef struct dn_resources dn_resources;
typedef struct dn_assets dn_assets;

/* What a loader is given. It lasts until the callback returns. */
typedef struct dn_load {
    const char *name;     /* the normalised path within the asset folder */
    const char *path;     /* the file on disk, for messages */
    const uint8_t *bytes; /* the whole file, followed by a zero */
    size_t size;
    const void *options; /* of the loader's `options` type, from the manifest */
    void *decoded;       /* in `create`: what `decode` returned, now the callee's to free */
    dn_assets *assets;   /* in `create`: holds whatever this asset needs, as long as it lives */
    void *user;
    bool replaces; /* a good version is in use, so refuse a damaged file rather than make do */
    struct dn_reading *reading_;
} dn_load;

/* An asset reloads with its file, and with every asset that it took from `load->assets`. A loader
 * that reads another file itself calls this first, so that the asset follows that file too. `path`
 * is a path on disk, like `load->path`, and need not exist. */
void dn_load_watch(const dn_load *load, const char *path);

/* Teaches the cache one kind of asset. Callbacks fail by calling dn_fail and returning NULL. */
typedef struct dn_loader_desc {
    const char *kind;     /* such as "texture"; this and `suffixes` must outlive the cache */
    const char *suffixes; /* such as ".png .jpg": which files a preload takes for this kind */
    const dn_type *options;

    void *(*decode)(const dn_load *load); /* optional slow part; may run on another thread */
    void (*discard)(void *decoded);       /* frees a decoded asset that is no longer wanted */
    void *(*create)(const dn_load *load);
    void (*destroy)(void *asset, void *user);

    void *placeholder; /* stands in for assets that fail; stays the loader's own */
    void *user;

    /* Optional, for a file that is simply NAME.json: the keys at its root that show it to be of
     * this kind, with `|` between alternatives, such as "frames meta|clips cell". */
    const char *json_keys;

    /* Play never reads it, so a recording neither lists its files nor ends when one reloads. */
    bool is_outside_play_;
} dn_loader_desc;

/* Copies the description. Refused if the kind already has a loader. */
bool dn_resources_add_loader(dn_resources *resources, const dn_loader_desc *desc);

/* Returns an asset, loading it if need be, or the kind's placeholder if that fails or `id` is zero.
 * Keep the ID rather than the pointer, which is good for the current frame. */
void *dn_assets_get(dn_assets *assets, const char *kind, dn_id id);

/* The same, but a failure returns NULL and sets dn_error instead of being logged. */
void *dn_assets_require(dn_assets *assets, const char *kind, dn_id id);

/* Returns an asset only if it is already loaded, and holds it. NULL is not a failure. */
void *dn_assets_find(dn_assets *assets, const char *kind, dn_id id);

/* Puts an asset made in code into the cache, which will destroy it. Another owner that made
 * one of that kind and name keeps its own. Returns its ID, or zero, leaving it the caller's, if
 * this owner has used such an asset already, or it is a file that is loaded. */
dn_id dn_assets_put(dn_assets *assets, const char *kind, const char *name, void *asset);

/* Starts decoding a file on a background thread. The manifest, the file's suffix or its JSON keys
 * give its kind; the call fails if none does. */
bool dn_assets_preload(dn_assets *assets, const char *name);

/* Finishes the preloads that have been decoded, and returns the share of this owner's that are
 * done: exactly 1 when all are. */
float dn_assets_progress(dn_assets *assets);

/* Blocks until all of this owner's preloads are done. */
void dn_assets_wait(dn_assets *assets);

/* Loads again each asset whose files have changed, and then those that depend on it. One that fails
 * stays as it was, and logs why. Returns how many were replaced. An app with live reload does this
 * between ticks; docs/reload.md has the rules. Refused from inside a loader or a listener. */
int dn_resources_reload(dn_resources *resources);

typedef struct dn_reloaded {
    const char *kind;
    dn_id id;       /* the path or alias by which the owner asked for it */
    void *asset;    /* what the ID gives from now on */
    void *previous; /* good until the listener returns; NULL if it had failed to load */
    void *user;
} dn_reloaded;

typedef void dn_reloaded_fn(const dn_reloaded *reloaded);

/* Calls `listener` for each asset that this owner holds and a reload replaces, once all of that
 * reload's assets are in place. It lasts as long as the owner, or until it is removed. */
void dn_assets_listen(dn_assets *assets, dn_reloaded_fn *listener, void *user);
void dn_assets_unlisten(dn_assets *assets, dn_reloaded_fn *listener, void *user);

DN_END_API

#endif
