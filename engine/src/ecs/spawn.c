/* Entities are written straight into their final table, however many components they have. */
#include "ecs/spawn.h"

#include "core/array.h"
#include "core/refuse.h"
#include "ecs/guard.h"
#include "ecs/kept_pointers.h"
#include "ecs/lists.h"
#include "ecs/name.h"
#include "ecs/notify.h"
#include "ecs/table.h"

/* Values that have been checked, and where they go. */
typedef struct recipe {
    const dn_value *values;
    size_t count;
    size_t sparse_count;
    dn_table *table;
} recipe;

static dn_component *component_at(const dn_registry *world, const recipe *made, size_t index) {
    return dn_component_of(world, made->values[index].type, "dn_spawn");
}

static DN_RARE dn_table *choose_table(dn_registry *world, const dn_value *values, size_t count,
                                      const char *call) {
    dn_component **components = NULL;

    for (size_t i = 0; i < count; i++) {
        dn_component *component = dn_component_of(world, values[i].type, call);

        if (!component->sparse && !dn_component_list_add(&components, component)) {
            dn_refuse(call, "%s is given twice", values[i].type->name);
            arrfree(components);
            return NULL;
        }
    }

    return dn_table_for(world, components, call);
}

static bool check_distinct(const dn_registry *world, const dn_value *values, size_t count,
                           const char *call) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (dn_component_of(world, values[i].type, call) ==
                dn_component_of(world, values[j].type, call)) {
                return dn_refuse(call, "%s is given twice", values[i].type->name);
            }
        }
    }

    return true;
}

static DN_HOT bool prepare(dn_registry *world, const dn_value *values, size_t count, recipe *made,
                           const char *call) {
    if (!values && count > 0) {
        dn_refuse(call, "the values are NULL");
        return false;
    }

    uint64_t key = DN_EMPTY_KEY;
    size_t sparse_count = 0;

    for (size_t i = 0; i < count; i++) {
        const dn_component *component = dn_component_of(world, values[i].type, call);
        if (!component || !dn_check_value(world, component, values[i].data, call)) {
            return false;
        }

        key += component->sparse ? 0 : component->key;
        sparse_count += component->sparse;
    }

    /* A table type that is given twice makes a key that is not known, and is caught below. */
    if (sparse_count > 1 && !check_distinct(world, values, count, call)) {
        return false;
    }

    dn_table *table = dn_table_known(world, key);
    table = table ? table : choose_table(world, values, count, call);

    *made = (recipe){values, count, sparse_count, table};
    return table != NULL;
}

static void write_defaults(const dn_table *table) {
    for (size_t i = 0; i < table->column_count; i++) {
        const dn_table_column *column = &table->columns[i];
        dn_copy_value(dn_column_at(&column->values, table->count), column->component->defaults,
                      column->values.size);
    }
}

static DN_HOT void write_spare_row(const dn_registry *world, const recipe *made) {
    uint32_t table = made->table->index;
    size_t row = made->table->count;

    if (made->count - made->sparse_count < made->table->column_count) {
        write_defaults(made->table);
    }

    for (size_t i = 0; i < made->count; i++) {
        const dn_component *component = component_at(world, made, i);

        if (!component->sparse) {
            dn_copy_value(component->columns.by_table[table] + row * component->size,
                          dn_component_source(component, made->values[i].data), component->size);
        }
    }
}

static void insert_sparse(dn_registry *world, recipe made, dn_entity entity) {
    for (size_t i = 0; i < made.count; i++) {
        dn_component *component = component_at(world, &made, i);

        if (component->sparse) {
            dn_component_insert(world, component, entity, made.values[i].data);
        }
    }
}

static DN_HOT void build(dn_registry *world, const recipe *made, dn_entity entity) {
    write_spare_row(world, made);

    if (made->sparse_count > 0) {
        insert_sparse(world, *made, entity);
    }

    dn_table_commit_row(world, made->table, entity);
    world->entity_count++;

    if (made->table->hooked || made->sparse_count > 0) {
        dn_end_table_pointers(world, made->table);
        dn_table_complete_last(made->table);
        dn_notify_all(world, made->table, entity, DN_ON_ADD);
        dn_apply_reactions(world);
    }
}

dn_entity dn_spawn(dn_registry *world, const dn_value *values, size_t value_count) {
    recipe made;

    if (!dn_begin_change(world, __func__, "DN_DEFER_SPAWN") || !dn_check_room(world, 1, __func__) ||
        !prepare(world, values, value_count, &made, __func__)) {
        return DN_NO_ENTITY;
    }

    dn_entity entity = dn_slots_take(&world->slots);
    build(world, &made, entity);
    return entity;
}

void dn_spawn_promised(dn_registry *world, dn_entity entity, const dn_value *values, size_t count) {
    recipe made;
    world->structure++;

    if (prepare(world, values, count, &made, "dn_defer_spawn")) {
        build(world, &made, entity);
    } else {
        dn_slots_release(&world->slots, entity);
    }
}

/* Gives the entities in `count` rows the sparse values of the entity in the row before. */
static void spread_sparse(dn_registry *world, const recipe *made, size_t first, size_t count) {
    const dn_entity *entities = made->table->entities;

    for (size_t i = 0; i < made->count; i++) {
        dn_component *component = component_at(world, made, i);

        for (size_t row = first; component->sparse && row < first + count; row++) {
            const char *value = dn_sparse_find(&component->set, entities[first - 1].index);
            dn_sparse_insert(&component->set, entities[row].index, value);
        }
    }
}

/* The first entity is written before anything grows, because its values may lie in the registry.
 * The rest are copies of it. */
static void build_many(dn_registry *world, const recipe *made, size_t count) {
    dn_table *table = made->table;
    size_t first = table->count;

    dn_slots_reserve(&world->slots, count);
    dn_entity model = dn_slots_take(&world->slots);
    write_spare_row(world, made);
    insert_sparse(world, *made, model);
    dn_table_commit_row(world, table, model);
    dn_table_complete_last(table);

    dn_table_reserve(world, table, count - 1);
    dn_slots_take_rows(&world->slots, count - 1, table->index, first + 1,
                       table->entities + first + 1);

    for (size_t i = 0; i < table->column_count; i++) {
        dn_column_repeat(&table->columns[i].values, first, count);
    }

    spread_sparse(world, made, first + 1, count - 1);
    table->count = first + count;
    world->entity_count += count;
    dn_end_table_pointers(world, table);
}

bool dn_spawn_many(dn_registry *world, size_t count, dn_entity *spawned, const dn_value *values,
                   size_t value_count) {
    recipe made;

    if (!dn_begin_change(world, __func__, "DN_DEFER_SPAWN") ||
        !dn_check_room(world, count, __func__) ||
        !prepare(world, values, value_count, &made, __func__)) {
        return false;
    }

    if (count == 0) {
        return true;
    }

    build_many(world, &made, count);
    const dn_entity *entities = made.table->entities + made.table->count - count;

    if (spawned) {
        memcpy(spawned, entities, count * sizeof *spawned);
    }

    for (size_t i = 0; (made.table->hooked || made.sparse_count > 0) && i < count; i++) {
        dn_notify_all(world, made.table, entities[i], DN_ON_ADD);
    }

    dn_apply_reactions(world);
    return true;
}

bool dn_reserve(dn_registry *world, size_t count, const dn_value *values, size_t value_count) {
    recipe made;

    if (!dn_begin_change(world, __func__, "dn_defer_call") ||
        !dn_check_room(world, count, __func__) ||
        !prepare(world, values, value_count, &made, __func__)) {
        return false;
    }

    dn_slots_reserve(&world->slots, count);
    dn_table_reserve(world, made.table, count);

    for (size_t i = 0; i < value_count; i++) {
        dn_component *component = component_at(world, &made, i);

        if (component->sparse) {
            dn_component_reserve(world, component, count, world->slots.capacity);
        }
    }

    return true;
}

static void copy_entity(dn_registry *world, dn_entity entity, dn_entity original,
                        dn_record record) {
    dn_table *table = world->tables[dn_record_table_(record)];

    for (size_t i = 0; i < table->column_count; i++) {
        const dn_column *values = &table->columns[i].values;
        dn_copy_value(dn_column_at(values, table->count),
                      dn_column_at(values, dn_record_row_(record)), values->size);
    }

    for (size_t i = 0; i < arrlenu(world->sparse_used); i++) {
        dn_component *component = world->sparse_used[i];
        const char *value = dn_sparse_find(&component->set, original.index);

        if (value && component->type != DN_TYPE(dn_name)) {
            dn_sparse_insert(&component->set, entity.index, value);
        }
    }

    dn_table_commit_row(world, table, entity);
    world->entity_count++;
    dn_end_table_pointers(world, table);

    dn_notify_all(world, table, entity, DN_ON_ADD);
    dn_apply_reactions(world);
}

dn_entity dn_clone(dn_registry *world, dn_entity original) {
    dn_record record;

    if (!dn_begin_change(world, __func__, "dn_defer_clone") ||
        !dn_check_entity(world, original, &record, __func__) ||
        !dn_check_room(world, 1, __func__)) {
        return DN_NO_ENTITY;
    }

    dn_entity entity = dn_slots_take(&world->slots);
    copy_entity(world, entity, original, record);
    return entity;
}

void dn_clone_promised(dn_registry *world, dn_entity entity, dn_entity original) {
    dn_record record = dn_slots_find(&world->slots, original);
    world->structure++;

    if (dn_record_table_(record) != DN_NO_TABLE) {
        copy_entity(world, entity, original, record);
    } else {
        dn_slots_release(&world->slots, entity);
    }
}
