/* How a module that keeps state outside components takes part in a registry's snapshots.
 *
 * A part is a list of described items. The registry copies, hashes and compares it; the module only
 * shows the list, and takes it back. A part without a type is just told of each restore, which is
 * all that a cache needs. */
#ifndef DUNLIN_ECS_PART_H
#define DUNLIN_ECS_PART_H

#include "dunlin/registry.h"

typedef struct dn_items {
    const void *data;
    size_t count;
} dn_items;

typedef struct dn_part_desc {
    const char *name;    /* such as "contacts"; a literal, since snapshots keep it */
    const dn_type *type; /* of an item, which holds no pointers; if transient, it is not hashed */
    void *user;

    /* The items, in an order that owes nothing to addresses or hash slots. They need stay valid
     * only until the next call. A steady call allocates nothing. */
    dn_items (*items)(void *user);

    /* Called once the entities, components and singletons are in place, with what `items` gave, to
     * copy: none, if the snapshot is from before the part was added. No hook has run. It may use
     * the registry, but not change its structure. Optional for a part without a type. */
    void (*restore)(void *user, dn_items items);

    /* Optional. Called as the registry is destroyed, after its remove hooks. */
    void (*release)(void *user);

    /* Saves hold the items too, and a load calls `restore`. List `type` in prefab/catalog.c. */
    bool saved;
} dn_part_desc;

/* The part lasts as long as the registry, and no two have one name. */
void dn_part_add(dn_registry *world, const dn_part_desc *desc);

/* The `user` of the part with that name, or NULL. Any thread may ask. */
void *dn_part_user(const dn_registry *world, const char *name);

void dn_parts_free(dn_registry *world);

/* Sets a singleton that leads to a module's own memory. It belongs to this registry and not to its
 * state, so snapshots and hashes leave it alone. */
void dn_link_set(dn_registry *world, dn_value link);

#endif
