#include "ecs/lists.h"

#include "core/array.h"
#include "core/list_field.h"
#include "core/refuse.h"
#include "ecs/component.h"
#include "ecs/guard.h"
#include "ecs/module_state.h"
#include "ecs/snapshot/snapshot.h"
#include "event/pending.h"

static void mark_component(const dn_registry *world, const dn_component *component) {
    const dn_type *type = component->type;

    for (size_t i = 1; i < arrlenu(world->tables); i++) {
        const char *values = dn_component_column(component, world->tables[i]->index);

        if (values) {
            dn_pool_mark(world->pool, type, values, world->tables[i]->count);
        }
    }

    dn_pool_mark(world->pool, type, component->set.values.data, component->set.count);
    dn_pool_mark(world->pool, type, component->singleton.data, component->singleton.data ? 1 : 0);
}

static void mark_module_state(dn_pool *pool, const dn_module_state *state) {
    if (state->desc->type && dn_type_holds_lists(state->desc->type)) {
        dn_items items = state->desc->items(state->data);
        dn_pool_mark(pool, state->desc->type, items.data, items.count);
    }
}

/* The data of a deferred call has no type, so no command may be waiting. */
static bool mark_roots(dn_pool *pool, void *owner) {
    const dn_registry *world = owner;
    dn_value event;

    if (!dn_is_at_rest(world) || world->commands.waiting.size + world->reactions.waiting.size > 0) {
        return false;
    }

    for (size_t i = 0; i < arrlenu(world->components); i++) {
        if (world->components[i]->holds_lists) {
            mark_component(world, world->components[i]);
        }
    }

    for (size_t i = 0; i < arrlenu(world->module_states); i++) {
        mark_module_state(pool, &world->module_states[i]);
    }

    for (size_t i = 0; world->list_bus && (event = dn_bus_pending(world->list_bus, i)).type; i++) {
        dn_pool_mark(pool, event.type, event.data, event.data ? 1 : 0);
    }

    return true;
}

void dn_lists_install(dn_registry *world) {
    world->pool = dn_pool_create();
    world->pool->roots = mark_roots;
    world->pool->owner = world;
    world->list_bus = world->bus;
}

void dn_lists_free(dn_registry *world) {
    world->pool->owner = NULL;
    dn_pool_destroy(world->pool);
}

void dn_lists_collect(dn_registry *world) {
    dn_pool_collect_if_due(world->pool, (size_t)(world->structure - world->collected_at));
    world->collected_at = world->structure;
}

bool dn_check_lists(const dn_registry *world, dn_value value, const char *call) {
    return !value.data || dn_lists_check(world->pool, value.type, value.data) ||
           dn_refuse_with_error(call);
}

dn_pool *dn_registry_pool(const dn_registry *world) {
    return dn_check_registry(world, __func__) ? world->pool : NULL;
}
