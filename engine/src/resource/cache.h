/* The resource cache loads each asset once, and keeps it for as long as anyone uses it. It knows no
 * format: other modules add a loader for each kind of asset.
 *
 * An asset is asked for by ID through a dn_assets, which stands for one owner, such as a scene, and
 * holds all that the owner has used until it is destroyed (assets.c). The ID names a file or an
 * alias in a manifest (manifest.c), and kind.c tells which loader a file belongs to. The cache has
 * an entry for each asset (cache.c), and entry.c reads its file, decodes it and creates the asset.
 * For a preload, the first two of those run on a thread (decoder.c).
 *
 * watch.c notices that files have changed, and reload.c replaces their assets. audit.h serves the
 * check module, and replay_hooks.h the replay module. data_tables.h is the one loader here. */
#ifndef DUNLIN_RESOURCE_CACHE_H
#define DUNLIN_RESOURCE_CACHE_H

#include "core/id_chain.h"
#include "core/path.h"
#include "dunlin/resource.h"
#include "resource/data_tables.h"
#include "resource/replay_hooks.h"
#include "resource/watch.h"

typedef struct dn_decoder dn_decoder;

typedef enum dn_entry_state {
    DN_ENTRY_NEW,
    DN_ENTRY_PRELOADING, /* `reading` belongs to the decoder */
    DN_ENTRY_CREATING,
    DN_ENTRY_READY,
    DN_ENTRY_FAILED,
} dn_entry_state;

/* The part of a load that can happen on any thread: reading the file and decoding it. */
typedef struct dn_reading {
    const dn_loader_desc *loader;
    char path[DN_PATH_SIZE];
    dn_load load;
    dn_watch_list files;
    char *error; /* NULL if it went well */
    bool done;
    size_t turn; /* its place in the decoder's queue */
} dn_reading;

/* One asset: a file, or something made in code, of one kind. */
typedef struct dn_entry {
    const dn_loader_desc *loader;
    dn_id id; /* of its path, never of an alias */
    dn_entry_state state;
    int holds;

    char *text; /* if set, it is read in place of a file */
    bool made_in_code;
    struct dn_entry *hides; /* the older and the newer that other owners made under this name */
    struct dn_entry *hidden_by;

    dn_reading *reading;
    void *asset;
    dn_assets *dependencies;
    char *error;     /* of the last attempt; a ready entry has one if its reload failed */
    char *complaint; /* why an owner could not use this version */

    dn_watch_list files; /* what the last attempt read */
    size_t index;        /* in the cache's list */
    uint64_t refreshed;  /* the last reload that looked at it, and the last that replaced it */
    uint64_t replaced;
    uint64_t wanted;   /* the reloads begun when it was last asked for */
    uint64_t searched; /* the last search for a cycle that came by */
} dn_entry;

typedef struct dn_hold {
    dn_id name; /* the alias or path that was asked for */
    dn_entry *entry;
    size_t next;      /* the next hold of that entry, under another name, or zero */
    bool is_reported; /* its owner has told a check that it does not load */
} dn_hold;

struct dn_assets {
    dn_resources *resources;
    bool is_of_asset;    /* it holds an asset's dependencies */
    dn_reading *reading; /* that asset's, while it is being created */
    dn_id_map held_by_key;
    dn_hold *held;
    dn_id_map first_holds; /* by an entry's key, its first place in `held` */
    dn_entry **preloads;   /* those of the present batch; NULL for one that was released */
    size_t finished;       /* how many of them are done */
    dn_id_map listeners;   /* chains, by function and user */
};

/* An asset that a reload has replaced. */
typedef struct dn_retired {
    const dn_loader_desc *loader;
    dn_id id;
    void *asset; /* NULL if it had failed */
    dn_assets *dependencies;
} dn_retired;

typedef struct dn_reload_listener {
    dn_assets *assets; /* NULL once it is removed */
    dn_reloaded_fn *call;
    void *user;
    dn_id_link link;
} dn_reload_listener;

/* One line of a manifest. */
typedef struct dn_listing {
    dn_id name;
    dn_id file;
    const dn_loader_desc *loader; /* NULL if the manifest does not tell */
    void *options;
    bool lacks_file; /* only in a check, which has said why */
} dn_listing;

struct dn_resources {
    char *root;
    dn_loader_desc **loaders;
    dn_data_tables tables;

    dn_listing **listings;
    dn_id_map listings_by_name;
    dn_id_map options_by_key;

    dn_entry **entries;
    dn_id_map entries_by_key;
    dn_id_map reported; /* the keys whose failure has been logged */
    bool is_quiet;      /* failures are not logged, because a check reports them */
    bool is_partial;    /* it lacks the game's own loaders */
    int ready_count;
    int owner_count; /* not counting assets */
    int depth;       /* assets being created, each for the one before */

    dn_decoder *decoder;
    dn_resource_replay_hooks replay_hooks;
    void *replay_user;

    bool reloading;
    uint64_t reloads, searches; /* begun so far */
    uint64_t last_edit;         /* the last reload that replaced anything */
    size_t next_to_poll;
    dn_retired *retired;
    dn_reload_listener **listeners;
    size_t removed_listeners;
};

/* What an asset of one kind is filed under. */
uint64_t dn_cache_key(const dn_loader_desc *loader, dn_id id);

/* Kinds that take the same type of options, as sound and music do, share those of a file. */
uint64_t dn_options_key(const dn_type *options, dn_id file);

/* Each fails if there is none. */
const dn_loader_desc *dn_cache_loader_of_kind(const dn_resources *resources, const char *kind);
const dn_loader_desc *dn_cache_loader_of_file(const dn_resources *resources, const char *name);

/* By the manifest, the suffix, or else the contents. `name` is a path or an alias. */
const dn_loader_desc *dn_cache_loader_of_asset(const dn_resources *resources, dn_id name);

/* The entry that an alias or path stands for, or NULL. */
dn_entry *dn_cache_find(const dn_resources *resources, const dn_loader_desc *loader, dn_id id);

/* Adds an entry for the caller to hold, which hides any other of its name while it lasts. */
dn_entry *dn_cache_add(dn_resources *resources, const dn_loader_desc *loader, dn_id id);

/* Finds or makes that entry, and counts a hold on it. Releasing the last hold frees it. */
dn_entry *dn_cache_hold(dn_resources *resources, const dn_loader_desc *loader, dn_id id);
void dn_cache_release(dn_resources *resources, dn_entry *entry);

/* An owner for what an asset depends on. */
dn_assets *dn_assets_create_for_asset(dn_resources *resources);

/* Starts a new entry's reading in the background. */
void dn_entry_preload(dn_resources *resources, dn_entry *entry);

/* Brings an entry to ready or failed, waiting if need be. Sets dn_error unless it is ready. */
bool dn_entry_load(dn_resources *resources, dn_entry *entry);

/* Loads a ready or failed entry again. On success the old asset is retired; on failure it stays. */
bool dn_entry_reload(dn_resources *resources, dn_entry *entry);

/* Adds the files of an entry, and of all that it depends on, to a list. */
void dn_entry_watch(const dn_resources *resources, const dn_entry *entry, dn_watch_list *files);

/* Makes an entry that is new or has failed ready. */
void dn_entry_fill(dn_resources *resources, dn_entry *entry, void *asset);

/* Frees all that an entry holds. */
void dn_entry_unload(dn_resources *resources, dn_entry *entry);

void dn_reading_run(dn_reading *reading);

/* During a reload: brings an entry up to date, after those that it depends on. */
void dn_reload_refresh(dn_resources *resources, dn_entry *entry);

/* Whether an entry is being created, or depends on one that is. */
bool dn_reload_would_loop(dn_resources *resources, dn_entry *entry);

void dn_reload_free_retired(dn_resources *resources);
void dn_reload_forget_listeners(dn_assets *assets);

/* The background thread, which runs readings in the order added. */
dn_decoder *dn_decoder_create(void);
void dn_decoder_destroy(dn_decoder *decoder);
void dn_decoder_add(dn_decoder *decoder, dn_reading *reading);
bool dn_decoder_has_finished(dn_decoder *decoder, const dn_reading *reading);

/* Takes a reading back: done, after a wait if it is running, or else not started. */
void dn_decoder_take(dn_decoder *decoder, dn_reading *reading);

#endif
