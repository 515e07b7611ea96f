/* A saved scene in memory, on its way between a registry and a file. Every list is an array of
 * core/array.h, and those of dn_values own their data. */
#ifndef DUNLIN_WORLD_SAVE_SAVE_H
#define DUNLIN_WORLD_SAVE_SAVE_H

#include "dunlin/camera.h"
#include "ecs/contents.h"
#include "world/prefab/store.h"

/* What the engine keeps for a scene, outside its registry. */
typedef struct dn_progress {
    uint64_t steps;
    dn_random random;
    dn_random seeds; /* for the scenes that are still to come */
    dn_vec2 screen;
    dn_camera camera;
} dn_progress;
DN_TYPE_DECLARE(dn_progress);

typedef struct dn_save {
    char *scene;
    dn_value *progress, *args, *state; /* none or one of each */

    dn_contents contents;
    const dn_type **absent; /* the components that the game knew of, and had no singleton of */
    dn_value *events;       /* waiting on the scene's bus */
    dn_recipe *recipes;
    dn_value *part_items; /* of the parts that are `saved`; see ecs/part.h */
} dn_save;

void dn_save_free(dn_save *save);

/* Fills a list of none or one. `value.type` may be NULL, and a transient type without fields is
 * left out. Fails, naming the type, if it has a member that is not accounted for. */
bool dn_save_hold(dn_value **list, dn_value value);

/* Fills the last five members from a registry that is at rest, after applying its commands. Fails,
 * naming the type, on one that is not described or not in the catalog. */
bool dn_save_gather(dn_save *save, dn_prefabs *prefabs);

/* The reverse, which takes the recipes. If it fails, the registry has no entities. */
bool dn_save_restore(dn_save *save, dn_prefabs *prefabs);

/* Returns a whole file, as an array of core/array.h. */
uint8_t *dn_save_encode(const dn_save *save);

typedef struct dn_scene_types {
    const dn_type *args, *state;
} dn_scene_types;

typedef struct dn_save_source {
    const char *file; /* for messages */
    const uint8_t *bytes;
    size_t size;
    const dn_catalog *catalog;

    /* Fails if there is no such scene. Without it, the arguments and state are left out. */
    bool (*find_scene)(const char *name, dn_scene_types *types, void *user);
    void *user;
} dn_save_source;

/* Fills a zeroed save, which needs freeing either way. What it accepts is safe to restore. */
bool dn_save_decode(const dn_save_source *source, dn_save *save);

#endif
