/* Archetype tables: finding the one for a set of types, and adding and removing its rows. */
#ifndef DUNLIN_ECS_TABLE_H
#define DUNLIN_ECS_TABLE_H

#include "ecs/component.h"

/* The key of the set of no types. */
#define DN_EMPTY_KEY UINT64_C(0x9e3779b97f4a7c15)

/* The table already chosen for the set of types with this key, or NULL. */
static inline dn_table *dn_table_known(dn_registry *world, uint64_t key) {
    if (key != world->last_key || !world->last_table) {
        world->last_key = key;
        world->last_table = dn_id_map_get(&world->tables_by_key, key);
    }

    return world->last_table;
}

/* Finds or makes the table for a list from dn_component_list_add and for all that those types need.
 * Frees the list. Returns NULL, refusing `call`, if there are too many tables. */
dn_table *dn_table_for(dn_registry *world, dn_component **components, const char *call);

/* The same, for a table's types with `component` added if it lacks that, or else removed. */
dn_table *dn_table_toggled(dn_registry *world, const dn_table *table, dn_component *component,
                           const char *call);

/* Makes room for `count` more rows, besides the spare one. */
void dn_table_reserve(dn_registry *world, dn_table *table, size_t count);

/* Gives each column a block for the table's capacity. */
void dn_table_resize_columns(dn_registry *world, dn_table *table);

/* Updates `hooked`. */
void dn_table_note_hooks(dn_table *table);

/* Completes the values of the newest row. Only a `hooked` table has any that need it. */
void dn_table_complete_last(const dn_table *table);

/* Drops every row, and leaves the records as they were. */
void dn_tables_empty(dn_registry *world);

void dn_tables_free(dn_registry *world);

/* Gives the spare row, whose values have been written, to an entity. */
static DN_HOT void dn_table_commit_row(dn_registry *world, dn_table *table, dn_entity entity) {
    size_t row = table->count++;
    table->entities[row] = entity;
    dn_slots_place(&world->slots, entity, table->index, row);

    if (table->count == table->capacity) {
        dn_table_reserve(world, table, 0);
    }
}

/* Fills a row with the last one. The record of the entity that had it is left as it was. */
static DN_HOT void dn_table_erase_row(dn_registry *world, dn_table *table, size_t row) {
    size_t last = --table->count;
    if (row == last) {
        return;
    }

    dn_entity moved = table->entities[last];
    const dn_table_column *end = table->columns + table->column_count;

    table->entities[row] = moved;
    dn_slots_place(&world->slots, moved, table->index, row);

    for (const dn_table_column *column = table->columns; column < end; column++) {
        const dn_column *values = &column->values;
        dn_copy_value(dn_column_at(values, row), dn_column_at(values, last), values->size);
    }
}

#endif
