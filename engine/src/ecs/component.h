/* From a type's description to what the registry keeps about it, and from there to a value. */
#ifndef DUNLIN_ECS_COMPONENT_H
#define DUNLIN_ECS_COMPONENT_H

#include "ecs/state.h"

/* Finds a type by name, and registers it if it is new. Returns NULL if it is refused on behalf of
 * `call`, and also, silently, if it is new while workers run. */
DN_RARE dn_component *dn_component_resolve(dn_registry *world, const dn_type *type,
                                           const char *call);

/* NULL if the type is not in the cache. */
static inline dn_component *dn_component_cached(const dn_registry *world, const dn_type *type) {
    const dn_cached_type_ *entry = &world->directory.types[dn_type_cache_index_(type)];
    return entry->type == type ? (dn_component *)entry->columns : NULL;
}

/* As dn_component_resolve. Meeting a type changes no result, so readers may do it too. */
static inline dn_component *dn_component_of(const dn_registry *world, const dn_type *type,
                                            const char *call) {
    dn_component *component = dn_component_cached(world, type);
    return component ? component : dn_component_resolve((dn_registry *)world, type, call);
}

/* Inserts into a list that is in order of name, unless it is there. Returns whether it was new. */
bool dn_component_list_add(dn_component ***list, dn_component *component);

/* As dn_sparse_reserve, and tells the registry that the set is in use. */
void dn_component_reserve(dn_registry *world, dn_component *component, size_t count, size_t reach);

void dn_components_free(dn_registry *world);

/* Its values in a table, or NULL if the table lacks it. */
static inline char *dn_component_column(const dn_component *component, uint32_t table) {
    return table < component->columns.reach ? component->columns.by_table[table] : NULL;
}

/* Its value for an entity with a record from dn_slots_find, or NULL. */
static inline char *dn_component_value(const dn_component *component, dn_entity entity,
                                       dn_record record) {
    uint32_t table = dn_record_table_(record);
    char *column = dn_component_column(component, table);

    if (column) {
        return column + dn_record_row_(record) * component->size;
    }

    return table != DN_NO_TABLE ? dn_sparse_find(&component->set, entity.index) : NULL;
}

/* What to store for a dn_value's data. */
static inline const char *dn_component_source(const dn_component *component, const void *data) {
    return data ? data : component->defaults;
}

static DN_HOT void dn_component_insert(dn_registry *world, dn_component *component,
                                       dn_entity entity, const void *data) {
    if (component->set.capacity == 0) {
        dn_component_reserve(world, component, 1, 0);
    }

    dn_sparse_insert(&component->set, entity.index, dn_component_source(component, data));
}

/* As dn_get, without asking what a parallel system declared: for data that only structural calls
 * change. */
const void *dn_peek(const dn_registry *world, dn_entity entity, const dn_type *type);

/* Whether another of a living entity's components requires this one. */
bool dn_is_required(const dn_registry *world, dn_entity entity, const dn_type *type);

/* Whether an entity with `type` has ever been given a default `needed` by dn_require. */
bool dn_ever_came_without(const dn_registry *world, const dn_type *type, const dn_type *needed);

/* Fails with NULL, suggesting the nearest name, if the registry has not met that type. */
const dn_type *dn_find_type(const dn_registry *world, const char *name);

#endif
