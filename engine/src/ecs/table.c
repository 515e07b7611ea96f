#include "ecs/table.h"

#include "core/array.h"
#include "core/field.h"
#include "core/refuse.h"
#include "dunlin/sleep.h"
#include "ecs/guard.h"
#include "ecs/kept_pointers.h"
#include "ecs/plan.h"
#include "ecs/writes.h"

static void publish_column(const dn_table *table, const dn_table_column *column) {
    dn_columns_ *all = &column->component->columns;

    if (table->index >= all->reach) {
        size_t reach = dn_next_capacity(all->reach, (size_t)table->index + 1);
        all->by_table = dn_realloc(all->by_table, reach * sizeof *all->by_table);
        all->writable = dn_realloc(all->writable, reach * sizeof *all->writable);

        for (; all->reach < reach; all->reach++) {
            all->by_table[all->reach] = all->writable[all->reach] = NULL;
        }
    }

    all->by_table[table->index] = column->values.data;
}

void dn_table_reserve(dn_registry *world, dn_table *table, size_t count) {
    if (table->count + count < table->capacity) {
        return;
    }

    table->capacity = dn_next_capacity(table->capacity, table->count + count + 1);
    table->entities = dn_realloc(table->entities, table->capacity * sizeof *table->entities);
    dn_table_resize_columns(world, table);
}

void dn_table_resize_columns(dn_registry *world, dn_table *table) {
    for (size_t i = 0; i < table->column_count; i++) {
        dn_column_resize(&table->columns[i].values, table->count, table->capacity);
        publish_column(table, &table->columns[i]);
    }

    dn_writes_fit(world, table);
}

void dn_table_note_hooks(dn_table *table) {
    table->hooked = DN_HAS_ASAN; /* only the long paths end pointers */

    for (size_t i = 0; i < table->column_count; i++) {
        const dn_component *component = table->columns[i].component;
        table->hooked |= arrlenu(component->hooks) > 0 || component->type->complete_;
    }
}

void dn_table_complete_last(const dn_table *table) {
    for (size_t i = 0; i < table->column_count; i++) {
        const dn_table_column *column = &table->columns[i];
        dn_type_complete(column->component->type, dn_column_at(&column->values, table->count - 1));
    }
}

static dn_table *create_table(dn_registry *world, dn_component **components, uint64_t key) {
    dn_table *table = dn_alloc(sizeof *table);
    table->index = (uint32_t)arrlenu(world->tables);
    table->key = key;
    table->column_count = arrlenu(components);
    table->columns = dn_alloc(table->column_count * sizeof *table->columns);

    for (size_t i = 0; i < table->column_count; i++) {
        table->columns[i] = (dn_table_column){
            .values = {.size = components[i]->size, .align = components[i]->type->align},
            .component = components[i],
        };
        table->is_asleep |= dn_type_equal(components[i]->type, DN_TYPE(dn_asleep));
    }

    dn_table_reserve(world, table, 0);
    dn_table_note_hooks(table);

    arrput(world->tables, table);
    dn_id_map_put(&world->tables_by_key, key, table);
    dn_plans_note_table(world, table);
    return table;
}

static uint64_t key_of(dn_component **components) {
    uint64_t key = DN_EMPTY_KEY;

    for (size_t i = 0; i < arrlenu(components); i++) {
        key += components[i]->key;
    }

    return key;
}

static void note_supplied(dn_component **components, dn_component **supplied) {
    for (size_t i = 0; i < arrlenu(components); i++) {
        for (size_t j = 0; j < arrlenu(supplied); j++) {
            dn_component_list_add(&components[i]->came_without, supplied[j]);
        }
    }
}

bool dn_ever_came_without(const dn_registry *world, const dn_type *type, const dn_type *needed) {
    const dn_component *component = dn_component_of(world, type, __func__);

    for (size_t i = 0; component && i < arrlenu(component->came_without); i++) {
        if (dn_type_equal(component->came_without[i]->type, needed)) {
            return true;
        }
    }

    return false;
}

static void add_what_is_needed(dn_component ***components) {
    dn_component **supplied = NULL;

    for (bool grew = true; grew;) {
        grew = false;

        for (size_t i = 0; i < arrlenu(*components); i++) {
            dn_component **needs = (*components)[i]->needs;

            for (size_t j = 0; j < arrlenu(needs); j++) {
                if (dn_component_list_add(components, needs[j])) {
                    arrput(supplied, needs[j]);
                    grew = true;
                }
            }
        }
    }

    note_supplied(*components, supplied);
    arrfree(supplied);
}

dn_table *dn_table_for(dn_registry *world, dn_component **components, const char *call) {
    uint64_t asked = key_of(components);
    add_what_is_needed(&components);

    uint64_t key = key_of(components);
    dn_table *table = dn_id_map_get(&world->tables_by_key, key);

    if (!table && arrlenu(world->tables) < DN_MAX_TABLES) {
        table = create_table(world, components, key);
    }

    if (table) {
        dn_id_map_put(&world->tables_by_key, asked, table);
    } else {
        dn_refuse(call, "a registry holds at most %d combinations of types", DN_MAX_TABLES - 1);
    }

    arrfree(components);
    return table;
}

dn_table *dn_table_toggled(dn_registry *world, const dn_table *table, dn_component *component,
                           const char *call) {
    bool adding = !dn_component_column(component, table->index);
    uint64_t key = adding ? table->key + component->key : table->key - component->key;

    dn_table *known = dn_table_known(world, key);
    if (known) {
        return known;
    }

    dn_component **components = NULL;
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].component != component) {
            arrput(components, table->columns[i].component);
        }
    }

    if (adding) {
        dn_component_list_add(&components, component);
    }

    return dn_table_for(world, components, call);
}

static bool lacks_needed(const dn_table *table, const dn_component *component,
                         const dn_component *needed) {
    return dn_component_column(component, table->index) &&
           !dn_component_column(needed, table->index);
}

/* Leaves in the map only the tables that already hold all that their types need. */
static void forget_table_choices(dn_registry *world) {
    dn_id_map_clear(&world->tables_by_key);
    world->last_table = NULL;

    for (size_t i = 1; i < arrlenu(world->tables); i++) {
        dn_table *table = world->tables[i];
        bool complete = true;

        for (size_t j = 0; j < table->column_count; j++) {
            const dn_component *component = table->columns[j].component;

            for (size_t k = 0; k < arrlenu(component->needs); k++) {
                complete &= !lacks_needed(table, component, component->needs[k]);
            }
        }

        if (complete) {
            dn_id_map_put(&world->tables_by_key, table->key, table);
        }
    }
}

bool dn_require(dn_registry *world, const dn_type *type, const dn_type *needed) {
    if (!dn_begin_change(world, __func__, "dn_defer_call")) {
        return false;
    }

    dn_component *component = dn_component_of(world, type, __func__);
    dn_component *other = dn_component_of(world, needed, __func__);
    if (!component || !other) {
        return false;
    }

    if (component->sparse || other->sparse) {
        return DN_REFUSE("%s is sparse", component->sparse ? type->name : needed->name);
    }

    for (size_t i = 1; i < arrlenu(world->tables); i++) {
        if (world->tables[i]->count > 0 && lacks_needed(world->tables[i], component, other)) {
            return DN_REFUSE("an entity already has %s without %s", type->name, needed->name);
        }
    }

    if (dn_component_list_add(&component->needs, other)) {
        forget_table_choices(world);
    }

    return true;
}

void dn_tables_empty(dn_registry *world) {
    dn_writes_note_everything(world);

    for (size_t i = 1; i < arrlenu(world->tables); i++) {
        world->tables[i]->count = 0;
        dn_end_table_pointers(world, world->tables[i]);
    }

    world->entity_count = 0;
}

void dn_tables_free(dn_registry *world) {
    for (size_t i = 1; i < arrlenu(world->tables); i++) {
        dn_table *table = world->tables[i];

        for (size_t j = 0; j < table->column_count; j++) {
            dn_column_free(&table->columns[j].values);
        }

        dn_writes_free(table);
        dn_free(table->columns);
        dn_free(table->entities);
        dn_free(table);
    }

    arrfree(world->tables);
    arrfree(world->tracked_tables);
    dn_id_map_free(&world->tables_by_key);
}
