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
typedef struct dn_registry dn_registry;

typedef struct dn_module_setup {
    dn_registry *world;               /* it has no entities yet */
    dn_assets *assets;                /* they outlive the registry */
    const struct dn_catalog *catalog; /* and so does this */
    void *state;                      /* the module's own, zeroed; dn_module_install sets it */
} dn_module_setup;

/* The lists of a descriptor, which end at a NULL. */
#define DN_MODULE_TYPES(...) ((const dn_type *const[]){__VA_ARGS__, NULL})
#define DN_MODULE_LOADERS(...) ((const struct dn_loader_desc *const[]){__VA_ARGS__, NULL})

typedef struct dn_module {
    const dn_type *const *components;  /* that people may write in prefabs and maps */
    const dn_type *const *inner_types; /* that only the engine makes, so only a save may hold */
    const struct dn_loader_desc *const *loaders; /* the `user` of each is the app's catalog */
    const struct dn_module_state_desc *state;    /* what it keeps outside components */

    /* Adds its systems, hooks and requirements to a registry. */
    void (*install)(const dn_module_setup *setup);

    /* As each app tick begins, even in a paused scene. */
    void (*begin_tick)(dn_registry *world);

    /* In each step, after the systems: either side of the delivery of queued events. */
    void (*before_events)(dn_registry *world);
    void (*after_events)(dn_registry *world, float dt);

    /* For each camera. Within a layer and a depth, what is drawn later is on top. */
    void (*before_draw)(dn_registry *world, dn_canvas *canvas);
    void (*draw)(dn_registry *world, dn_canvas *canvas);
    void (*after_draw)(dn_registry *world);
} dn_module;

#endif
