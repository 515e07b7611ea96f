/* Module state: what a module keeps in a registry, outside components.
 *
 * It is one struct, which the registry allocates and frees. Often it is only a cache or scratch
 * space, and at most needs telling of each restore. Any of it that play depends on is shown as a
 * list of described items, which the registry copies, hashes, compares and saves. */
#ifndef DUNLIN_ECS_MODULE_STATE_H
#define DUNLIN_ECS_MODULE_STATE_H

#include "core/module.h"
#include "dunlin/registry.h"

typedef struct dn_items {
    const void *data;
    size_t count;
} dn_items;

/* A constant, whose address identifies the state. */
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

typedef struct dn_module_state {
    const dn_module_state_desc *desc;
    void *data;
} dn_module_state;

/* Adds a module's state to a registry, and calls its `install`. */
void dn_module_install(const dn_module *module, dn_module_setup setup);

/* Returns a zeroed struct, which stays where it is for as long as the registry lives. */
void *dn_module_state_add(dn_registry *world, const dn_module_state_desc *desc);

/* NULL if the registry has none. Any thread may ask. */
void *dn_module_state_of(const dn_registry *world, const dn_module_state_desc *desc);

void dn_module_states_free(dn_registry *world);

#endif
