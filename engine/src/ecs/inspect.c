/* How much a registry holds. */
#include "dunlin/registry.h"

#include "core/array.h"
#include "core/pool.h"
#include "ecs/component.h"
#include "ecs/guard.h"

static void add_array(dn_usage *usage, size_t count, size_t capacity, size_t size) {
    usage->bytes += count * size;
    usage->reserved_bytes += capacity * size;
}

static dn_usage usage_of(const dn_registry *world, const dn_component *component) {
    const dn_sparse *set = &component->set;
    dn_usage usage = {.count = set->count};
    add_array(&usage, set->count, set->capacity, component->size);

    for (size_t i = 1; i < arrlenu(world->tables); i++) {
        const dn_table *table = world->tables[i];

        if (dn_component_column(component, table->index)) {
            usage.count += table->count;
            add_array(&usage, table->count, table->capacity, component->size);
        }
    }

    return usage;
}

static dn_usage total_usage(const dn_registry *world) {
    const dn_slots *slots = &world->slots;
    dn_usage total = {.count = world->entity_count};

    add_array(&total, dn_pool_bytes(world->pool), dn_pool_size(world->pool), 1);
    add_array(&total, slots->count, slots->capacity, sizeof *slots->records);
    add_array(&total, slots->free_count, slots->capacity, sizeof *slots->free);

    for (size_t i = 1; i < arrlenu(world->tables); i++) {
        const dn_table *table = world->tables[i];
        add_array(&total, table->count, table->capacity, sizeof *table->entities);

        for (size_t j = 0; j < table->column_count; j++) {
            add_array(&total, table->count, table->capacity, table->columns[j].values.size);
        }
    }

    for (size_t i = 0; i < arrlenu(world->sparse_used); i++) {
        const dn_sparse *set = &world->sparse_used[i]->set;
        size_t reached = set->reach < slots->count ? set->reach : slots->count;

        add_array(&total, set->count, set->capacity, set->values.size + sizeof *set->owners);
        add_array(&total, reached, set->reach, sizeof *set->places);
    }

    return total;
}

dn_usage dn_registry_usage(const dn_registry *world, const dn_type *type) {
    if (!dn_check_registry(world, __func__)) {
        return (dn_usage){0};
    }

    if (!type) {
        return total_usage(world);
    }

    const dn_component *component = dn_component_of(world, type, __func__);
    return component ? usage_of(world, component) : (dn_usage){0};
}
