/* The registry holds entities and their components. A component is a value of any described type.
 *
 *     dn_entity crab = DN_SPAWN(world, DN_VALUE(Health, {.hp = 5}), DN_DEFAULT(Hostile));
 *     DN_MUT(world, crab, Health)->hp -= 1;
 *
 * A call marked "structural" moves components, so it ends the life of every pointer to one. It is
 * refused in a query's loop, in a hook, and in a system that has a query or is parallel; defer.h
 * has the command to use there. Calls that change an entity refuse a stale or null handle.
 *
 * Sprites, colliders, movers, steering and cameras have fields whose default is not zero, and a
 * flag, `keeps_zeros`. In a value that is added or set without the flag, such a field takes its
 * default if it is zero. The component then has the flag, so a zero that is written later is zero.
 *
 * A registry belongs to one thread at a time. The types given to it must outlive it. */
#ifndef DUNLIN_REGISTRY_H
#define DUNLIN_REGISTRY_H

#include "dunlin/event.h"
#include "dunlin/list.h"
#include "dunlin/tasks.h"
#include "dunlin/type.h"

DN_BEGIN_API

typedef struct dn_registry dn_registry;

typedef struct dn_registry_desc {
    dn_bus *bus;    /* where DN_DEFER_POST sends events; it must outlive the registry */
    dn_tasks tasks; /* runs parallel systems */
} dn_registry_desc;

/* `desc` may be NULL. */
dn_registry *dn_registry_create(const dn_registry_desc *desc);

/* Runs the remove hooks of what is left, and drops deferred commands. Refused in the registry's own
 * loops, systems, hooks and commands. Does nothing with NULL. */
void dn_registry_destroy(dn_registry *world);

/* Applies deferred commands, then destroys every entity, and cancels the spawns that remove hooks
 * defer. Singletons, systems and hooks stay. Structural. */
bool dn_registry_clear(dn_registry *world);

/* The bus that it was created with, or NULL. */
dn_bus *dn_registry_bus(const dn_registry *world);

/* Entities */

/* Makes an entity from DN_VALUEs and DN_DEFAULTs. Returns null if refused. Structural.
 * dn_spawn(world, NULL, 0) makes an empty one. */
#define DN_SPAWN(world, ...) dn_spawn(world, DN_VALUES(__VA_ARGS__))
dn_entity dn_spawn(dn_registry *world, const dn_value *values, size_t value_count);

/* Makes `count` equal entities, and writes their handles to `spawned` unless that is NULL.
 * Structural. */
#define DN_SPAWN_MANY(world, count, spawned, ...) \
    dn_spawn_many(world, count, spawned, DN_VALUES(__VA_ARGS__))
bool dn_spawn_many(dn_registry *world, size_t count, dn_entity *spawned, const dn_value *values,
                   size_t value_count);

/* Makes room to spawn `count` more entities of these DN_DEFAULTs without allocating. Structural. */
#define DN_RESERVE(world, count, ...) dn_reserve(world, count, DN_VALUES(__VA_ARGS__))
bool dn_reserve(dn_registry *world, size_t count, const dn_value *values, size_t value_count);

/* Copies an entity's components, but not its name or its children. Structural. */
dn_entity dn_clone(dn_registry *world, dn_entity original);

/* Structural. */
bool dn_destroy(dn_registry *world, dn_entity entity);

bool dn_alive(const dn_registry *world, dn_entity entity);
size_t dn_entity_count(const dn_registry *world);

/* Components */

/* NULL if the component is absent or the handle is stale. */
#define DN_GET(world, entity, T) ((const T *)dn_look_up_(world, entity, DN_TYPE(T), false))
#define DN_MUT(world, entity, T) ((T *)dn_look_up_mut_(world, entity, DN_TYPE(T)))
#define DN_HAS(world, entity, T) dn_has(world, entity, DN_TYPE(T))
const void *dn_get(const dn_registry *world, dn_entity entity, const dn_type *type);
void *dn_mut(dn_registry *world, dn_entity entity, const dn_type *type);
bool dn_has(const dn_registry *world, dn_entity entity, const dn_type *type);

/* Adds a tag, or a component with its defaults. One that is already there is left alone.
 * Structural. */
#define DN_ADD(world, entity, T) dn_add(world, entity, DN_TYPE(T))
bool dn_add(dn_registry *world, dn_entity entity, const dn_type *type);

/* Replaces a component, or adds it, which is structural. */
#define DN_SET(world, entity, T, ...) dn_set(world, entity, DN_VALUE(T, __VA_ARGS__))
bool dn_set(dn_registry *world, dn_entity entity, dn_value value);

/* Removing what is absent succeeds. Structural. */
#define DN_REMOVE(world, entity, T) dn_remove(world, entity, DN_TYPE(T))
bool dn_remove(dn_registry *world, dn_entity entity, const dn_type *type);

/* From now on an entity that gains a T also gains a default `Needed`, and cannot lose that while it
 * has the T. Say so before any entity has a T. Neither type may be sparse. Structural. */
#define DN_REQUIRE(world, T, Needed) dn_require(world, DN_TYPE(T), DN_TYPE(Needed))
bool dn_require(dn_registry *world, const dn_type *type, const dn_type *needed);

/* Singletons: at most one value of a type, which belongs to no entity and never moves. */

#define DN_SINGLETON_SET(world, T, ...) dn_singleton_set(world, DN_VALUE(T, __VA_ARGS__))
#define DN_SINGLETON_REMOVE(world, T) dn_singleton_remove(world, DN_TYPE(T))
bool dn_singleton_set(dn_registry *world, dn_value value);
bool dn_singleton_remove(dn_registry *world, const dn_type *type);

/* NULL if it is not set. */
#define DN_SINGLETON(world, T) ((const T *)dn_singleton(world, DN_TYPE(T)))
#define DN_SINGLETON_MUT(world, T) ((T *)dn_singleton_mut(world, DN_TYPE(T)))
const void *dn_singleton(const dn_registry *world, const dn_type *type);
void *dn_singleton_mut(dn_registry *world, const dn_type *type);

/* Names */

enum {
    DN_ENTITY_NAME_SIZE = 64 /* with the terminator */
};

/* Refuses a name that is too long, or that another entity has. NULL or "" removes the name.
 * Structural. */
bool dn_set_name(dn_registry *world, dn_entity entity, const char *name);

/* "" if it has none. Valid until the next structural call. */
const char *dn_name_of(const dn_registry *world, dn_entity entity);

/* Null if no entity has that name. */
dn_entity dn_find_entity(const dn_registry *world, const char *name);

/* Types, sizes and hashes */

/* Makes a type known by name. Any call that stores or queries a type does so too. Refused if
 * another type has the same name and a different size or storage. */
bool dn_register_type(dn_registry *world, const dn_type *type);

/* The known types in order of name, then NULL. */
const dn_type *dn_type_at(const dn_registry *world, size_t index);

typedef struct dn_usage {
    size_t count;          /* of components; of entities, for a whole registry */
    size_t bytes;          /* in use */
    size_t reserved_bytes; /* with spare capacity */
} dn_usage;

/* What one type takes up. With NULL: all components, their lists and the records of entities. */
dn_usage dn_registry_usage(const dn_registry *world, const dn_type *type);

/* Sets `hash` from every entity, component and singleton, by described field. Transient types are
 * left out. Fails, naming the type, if one in use has data but no described fields. */
bool dn_registry_hash(const dn_registry *world, uint64_t *hash);

DN_END_API

#include "dunlin/detail/directory.h"

/* Two arguments: a temporary array of DN_VALUEs and DN_DEFAULTs, and its length. */
#ifdef __cplusplus
template <typename... Values> char (*dn_count_values_(Values...))[sizeof...(Values)];
#define DN_VALUES(...) DN_ARRAY(dn_value, __VA_ARGS__), sizeof(*dn_count_values_(__VA_ARGS__))
#else
#define DN_VALUES(...) DN_ARRAY(dn_value, __VA_ARGS__), DN_COUNT_OF(DN_ARRAY(dn_value, __VA_ARGS__))
#endif

#endif
