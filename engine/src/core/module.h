/* A module's descriptor: all that it adds to an app and to each scene. The table in scene/modules.c
 * lists the descriptors, and nothing else needs to know what they hold. Every member is optional,
 * and each function is called for all modules in the table's order.
 *
 * This header only names the types of higher layers, so that a module of any layer can use it. */
#ifndef DUNLIN_CORE_MODULE_H
#define DUNLIN_CORE_MODULE_H

#include "dunlin/type.h"

typedef struct dn_assets dn_assets;
typedef struct dn_canvas dn_canvas;
typedef struct dn_migration dn_migration;
typedef struct dn_registry dn_registry;

typedef struct dn_items {
    const void *data;
    size_t count;
} dn_items;

/* Module state: what a module keeps in a registry, outside components.
 *
 * It is one struct, which the registry allocates and frees. Often it is only a cache or scratch
 * space, and at most needs telling of each restore. Any of it that play depends on is shown as a
 * list of described items, which the registry copies, hashes, compares and saves. */
typedef struct dn_module_state_desc {
    const char *name; /* such as "contacts"; no two are alike */
    size_t size;      /* of the struct */

    /* Optional. Frees what the struct owns, as the registry is destroyed, after its remove hooks.
     */
    void (*release)(void *state);

    /* Of an item, if there is a list. It holds no pointers; if transient, it is not hashed. */
    const dn_type *type;

    /* The items, in an order that owes nothing to addresses or hash slots. They need stay valid
     * only until the next call. A steady call allocates nothing. */
    dn_items (*items)(void *state);

    /* Called once the entities, components and singletons are in place, with what `items` gave, to
     * copy: none, if the snapshot is from before the state was added. No hook has run. It may use
     * the registry, but not change its structure. Optional if there is no list. */
    void (*restore)(void *state, dn_items items);

    /* Saves hold the items too, and a load calls `restore`. Put `type` in the module's
     * `inner_types`. */
    bool saved;
} dn_module_state_desc;

typedef struct dn_module_setup {
    dn_assets *assets; /* these two outlive the registry */
    const struct dn_catalog *catalog;
    void *state; /* the module's own, zeroed; dn_module_install sets it */
} dn_module_setup;

/* The lists of a descriptor, which end at a NULL. */
#define DN_MODULE_TYPES(...) ((const dn_type *const[]){__VA_ARGS__, NULL})
#define DN_MODULE_LOADERS(...) ((const struct dn_loader_desc *const[]){__VA_ARGS__, NULL})

typedef struct dn_module {
    const dn_type *const *components;  /* that people may write in prefabs and maps */
    const dn_type *const *inner_types; /* that only the engine makes, so only a save may hold */
    const struct dn_loader_desc *const *loaders; /* the `user` of each is the app's catalog */
    dn_module_state_desc state;

    /* Adds its systems, hooks and requirements to a registry. */
    void (*install)(dn_registry *world, const dn_module_setup *setup);

    /* Brings entities up to date with assets that have changed. It runs as each app tick begins,
     * even in a paused scene, and in a load, after the game's migration. */
    void (*follow_assets)(dn_registry *world);

    /* In each step, after the systems: either side of the delivery of queued events. */
    void (*before_events)(dn_registry *world);
    void (*after_events)(dn_registry *world, float dt);

    /* For each camera. Within a layer and a depth, what is drawn later is on top. */
    void (*before_draw)(dn_registry *world, dn_canvas *canvas);
    void (*draw)(dn_registry *world, dn_canvas *canvas);
    void (*after_draw)(dn_registry *world);

    /* Brings what was saved in an older format up to date, after the add hooks have run and before
     * the game's own migration. dunlin/migration.h reads what the save held. */
    void (*migrate)(dn_registry *world, const dn_migration *old);
} dn_module;

#endif
