#include "ecs/component.h"

#include "core/array.h"
#include "core/list_field.h"
#include "core/refuse.h"
#include "core/suggest.h"
#include "dunlin/random.h"
#include "ecs/guard.h"
#include "ecs/kept_pointers.h"

bool dn_component_list_add(dn_component ***list, dn_component *component) {
    size_t at = arrlenu(*list);

    while (at > 0 && strcmp((*list)[at - 1]->type->name, component->type->name) > 0) {
        at--;
    }

    if (at > 0 && (*list)[at - 1] == component) {
        return false;
    }

    arrput(*list, component);
    memmove(*list + at + 1, *list + at, (arrlenu(*list) - 1 - at) * sizeof **list);
    (*list)[at] = component;
    return true;
}

/* Keys are added together, so the likeness of two names must not show in theirs. */
static uint64_t key_of(dn_id name) {
    return dn_random_bits(&(dn_random){name});
}

static dn_component *add_component(dn_registry *world, const dn_type *type, dn_id name) {
    dn_component *component = dn_alloc(sizeof *component);
    dn_column empty = {.size = type->size, .align = type->align};

    *component = (dn_component){
        .size = type->size,
        .key = key_of(name),
        .sparse = type->sparse,
        .holds_lists = dn_type_holds_lists(type),
        .set.values = empty,
        .type = type,
        .defaults = dn_alloc(type->size),
        .singleton = empty,
    };
    dn_type_init(type, component->defaults);

    /* An empty list of hooks keeps a sparse type to the long paths, which end pointers. */
    if (DN_HAS_ASAN && type->sparse) {
        arrsetcap(component->hooks, 1);
    }

    dn_id_map_put(&world->components_by_name, name, component);
    dn_component_list_add(&world->components, component);
    return component;
}

static bool is_stored_alike(const dn_type *a, const dn_type *b) {
    return a->size == b->size && a->align == b->align && a->sparse == b->sparse;
}

static const char *difference_of(const dn_type *a, const dn_type *b) {
    if (a->size != b->size) {
        return "size";
    }

    return a->align != b->align ? "alignment" : "storage";
}

static dn_component *find_by_name(dn_registry *world, const dn_type *type, const char *call) {
    dn_id name = type ? dn_id_hash(type->name) : 0;
    if (name == 0) {
        dn_refuse(call, type ? "the type has no name" : "the type is NULL");
        return NULL;
    }

    dn_component *component = dn_id_map_get(&world->components_by_name, name);
    if (!component) {
        return world->lock == DN_LOCKED_BY_WORKERS ? NULL : add_component(world, type, name);
    }

    if (!is_stored_alike(component->type, type)) {
        dn_refuse(call, "two types are named %s, and differ in %s; rename one", type->name,
                  difference_of(component->type, type));
        return NULL;
    }

    return component;
}

dn_component *dn_component_resolve(dn_registry *world, const dn_type *type, const char *call) {
    dn_component *component = dn_id_map_get(&world->components_by_address, (uintptr_t)type);
    bool is_new_address = !component;

    if (!type || is_new_address) {
        component = find_by_name(world, type, call);
    }

    if (!component || world->lock == DN_LOCKED_BY_WORKERS) {
        return component;
    }

    if (is_new_address) {
        dn_id_map_put(&world->components_by_address, (uintptr_t)type, component);
    }

    world->directory.types[dn_type_cache_index_(type)] =
        (dn_cached_type_){type, &component->columns};
    return component;
}

void dn_component_reserve(dn_registry *world, dn_component *component, size_t count, size_t reach) {
    dn_component_list_add(&world->sparse_used, component);
    dn_sparse_reserve(&component->set, count, reach);
}

void dn_components_free(dn_registry *world) {
    for (size_t i = 0; i < arrlenu(world->components); i++) {
        dn_component *component = world->components[i];

        dn_free(component->columns.by_table);
        dn_free(component->columns.writable);
        dn_free(component->defaults);
        arrfree(component->hooks);
        arrfree(component->needs);
        arrfree(component->came_without);
        dn_sparse_free(&component->set);
        dn_column_free(&component->singleton);
        dn_free(component);
    }

    arrfree(world->components);
    arrfree(world->sparse_used);
    dn_id_map_free(&world->components_by_name);
    dn_id_map_free(&world->components_by_address);
}

bool dn_register_type(dn_registry *world, const dn_type *type) {
    return dn_check_alone(world, __func__) && dn_component_of(world, type, __func__);
}

const dn_type *dn_find_type(const dn_registry *world, const char *name) {
    if (!dn_check_registry(world, __func__)) {
        return NULL;
    }

    const dn_component *component = dn_id_map_get(&world->components_by_name, dn_id_hash(name));
    if (component) {
        return component->type;
    }

    dn_suggestion suggestion = {.word = name ? name : ""};
    for (size_t i = 0; i < arrlenu(world->components); i++) {
        const dn_type *type = world->components[i]->type;

        if (type->former_name && strcmp(type->former_name, suggestion.word) == 0) {
            return type;
        }

        dn_suggest(&suggestion, type->name);
    }

    dn_fail_unknown("component", &suggestion);
    return NULL;
}

const dn_type *dn_type_at(const dn_registry *world, size_t index) {
    if (!dn_check_registry(world, __func__) || index >= arrlenu(world->components)) {
        return NULL;
    }

    return world->components[index]->type;
}
