/* How a recording or a replay sees what the cache takes from outside the game: the files, and the
 * time that background loads need. */
#ifndef DUNLIN_RESOURCE_REPLAY_HOOKS_H
#define DUNLIN_RESOURCE_REPLAY_HOOKS_H

#include "dunlin/resource.h"

/* Any may be NULL. They run on the main thread. */
typedef struct dn_resource_replay_hooks {
    void (*read)(const char *path, void *user); /* a file that a load used, or looked for */
    void (*reloading)(const char *name, void *user);
    float (*progress)(dn_assets *assets, void *user); /* in place of dn_assets_progress */
} dn_resource_replay_hooks;

void dn_resources_set_replay_hooks(dn_resources *resources,
                                   const dn_resource_replay_hooks *replay_hooks, void *user);

typedef struct dn_preloads {
    size_t done, count;
} dn_preloads;

/* Finishes up to `most` of an owner's preloads: those that are decoded, or with `wait`, all. */
dn_preloads dn_assets_finish(dn_assets *assets, size_t most, bool wait);

/* Exactly 1 only when all are done. */
float dn_preloads_share(dn_preloads preloads);

#endif
