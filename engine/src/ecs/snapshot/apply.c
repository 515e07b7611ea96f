/* Putting a snapshot back. Its tables and types are found by name, so the registry may have met
 * them in another order, or not at all. */
#include "ecs/snapshot/snapshot.h"

#include "core/array.h"
#include "core/field.h"
#include "core/pool.h"
#include "core/refuse.h"
#include "ecs/module_state.h"
#include "ecs/name.h"
#include "ecs/queue.h"
#include "ecs/schedule.h"
#include "ecs/table.h"
#include "event/pending.h"

static dn_component *component_of(dn_registry *world, const dn_run *run) {
    return dn_component_of(world, run->type, "dn_registry_restore");
}

static bool meet_types(dn_registry *world, const dn_run *runs, const char *call) {
    for (size_t i = 0; i < arrlenu(runs); i++) {
        if (!dn_component_of(world, runs[i].type, call)) {
            return false;
        }
    }

    return true;
}

static dn_table *find_table(const dn_snapshot *snapshot, const dn_saved_table *saved,
                            dn_registry *world, const char *call) {
    dn_table *table = dn_table_known(world, saved->key);
    const dn_run *columns = snapshot->runs[DN_RUNS_COLUMNS];

    if (!table) {
        dn_component **components = NULL;

        for (size_t i = 0; i < saved->column_count; i++) {
            dn_component_list_add(&components,
                                  component_of(world, &columns[saved->first_column + i]));
        }

        table = dn_table_for(world, components, call);
    }

    if (!table || table->key == saved->key) {
        return table;
    }

    /* Both are in order of name, so the first mismatch is a type that the table has gained. */
    size_t at = 0;
    while (at < saved->column_count &&
           table->columns[at].component ==
               component_of(world, &columns[saved->first_column + at])) {
        at++;
    }

    dn_refuse(call, "an entity in the snapshot lacks %s, which this registry requires of it",
              table->columns[at].component->type->name);
    return NULL;
}

/* All that can fail. Meeting types and making empty tables changes no result. */
static bool prepare(const dn_snapshot *snapshot, dn_registry *world, const char *call) {
    if (!meet_types(world, snapshot->runs[DN_RUNS_COLUMNS], call) ||
        !meet_types(world, snapshot->runs[DN_RUNS_SETS], call) ||
        !meet_types(world, snapshot->runs[DN_RUNS_SINGLETONS], call)) {
        return false;
    }

    arrclear(world->restored_tables);

    for (size_t i = 0; i < arrlenu(snapshot->tables); i++) {
        const dn_saved_table *saved = &snapshot->tables[i];
        dn_table *table = saved->count > 0 ? find_table(snapshot, saved, world, call) : NULL;

        if (saved->count > 0 && !table) {
            return false;
        }

        arrput(world->restored_tables, table);
    }

    return true;
}

static void fill_tables(const dn_snapshot *snapshot, dn_registry *world) {
    dn_tables_empty(world);

    for (size_t i = 0; i < arrlenu(snapshot->tables); i++) {
        const dn_saved_table *saved = &snapshot->tables[i];
        dn_table *table = world->restored_tables[i];

        if (!table) {
            continue;
        }

        dn_table_reserve(world, table, saved->count);
        table->count = saved->count;
        world->entity_count += saved->count;

        for (size_t j = 0; saved->needs_defaults && j < table->column_count; j++) {
            dn_column *values = &table->columns[j].values;

            dn_copy_value(values->data, table->columns[j].component->defaults, values->size);
            dn_column_repeat(values, 0, table->count);
        }

        for (size_t j = 0; j < saved->column_count; j++) {
            dn_run_copy(table->columns[j].values.data,
                        &snapshot->runs[DN_RUNS_COLUMNS][saved->first_column + j]);
        }
    }
}

/* Gives each record this registry's index for its table, and each row its entity. */
void dn_snapshot_apply_slots(const dn_snapshot *snapshot, dn_registry *world) {
    const dn_run *books = snapshot->runs[DN_RUNS_BOOKS];
    const dn_record *records = books[DN_BOOK_SLOTS].data;
    size_t count = books[DN_BOOK_SLOTS].count;
    dn_slots *slots = &world->slots;

    slots->count = 0;
    slots->free_count = 0;
    dn_slots_reserve(slots, count);

    for (uint32_t index = 0; index < count; index++) {
        dn_record record = records[index];
        dn_table *table = world->restored_tables[dn_record_table_(record)];

        if (table) {
            dn_entity entity = {index, dn_record_generation_(record)};

            table->entities[dn_record_row_(record)] = entity;
            record = dn_record_of(entity.generation, table->index, dn_record_row_(record));
        }

        slots->records[index] = record;
    }

    dn_run_copy(slots->free, &books[DN_BOOK_FREE]);
    slots->free_count = books[DN_BOOK_FREE].count;
    slots->count = count;
    world->directory.record_count = count;
}

static void fill_set(const dn_run *run, dn_component *component, dn_registry *world) {
    dn_sparse *set = &component->set;

    dn_component_reserve(world, component, run->count, world->slots.count);
    dn_run_copy(set->values.data, run);
    set->count = run->count;

    for (uint32_t place = 0; place < set->count; place++) {
        set->owners[place] = run->owners[place];
        set->places[run->owners[place]] = place + 1;
    }
}

/* A portable snapshot has sets of table types too, whose values go to their owners' rows. */
static void fill_rows(const dn_run *run, const dn_component *component, dn_registry *world) {
    for (size_t i = 0; i < run->count; i++) {
        dn_record record = world->slots.records[run->owners[i]];
        char *value = dn_component_value(component, DN_NO_ENTITY, record);

        dn_copy_value(value, dn_run_at(run, i), component->size);
    }
}

static void fill_sets(const dn_snapshot *snapshot, dn_registry *world) {
    for (size_t i = 0; i < arrlenu(world->sparse_used); i++) {
        dn_sparse_clear(&world->sparse_used[i]->set);
    }

    for (size_t i = 0; i < arrlenu(snapshot->runs[DN_RUNS_SETS]); i++) {
        const dn_run *run = &snapshot->runs[DN_RUNS_SETS][i];
        dn_component *component = component_of(world, run);

        if (component->sparse) {
            fill_set(run, component, world);
        } else {
            fill_rows(run, component, world);
        }
    }
}

/* Both lists are in order of name. A singleton that stays is written in place. */
static void fill_singletons(const dn_snapshot *snapshot, dn_registry *world) {
    const dn_run *runs = snapshot->runs[DN_RUNS_SINGLETONS];
    size_t next = 0;

    for (size_t i = 0; i < arrlenu(world->components); i++) {
        dn_component *component = world->components[i];

        if (next < arrlenu(runs) && component_of(world, &runs[next]) == component) {
            dn_singleton_set(world, (dn_value){runs[next].type, NULL});
            dn_run_copy(component->singleton.data, &runs[next++]);
        } else {
            dn_column_free(&component->singleton);
        }
    }
}

static void enable_systems(const dn_snapshot *snapshot, dn_registry *world) {
    dn_system_entry **systems = dn_schedule_systems(world);

    for (size_t place = 0; place < arrlenu(systems); place++) {
        uint64_t key = arrlenu(snapshot->disabled) > 0 ? dn_system_key(world, place) : 0;
        bool enabled = true;

        for (size_t i = 0; i < arrlenu(snapshot->disabled); i++) {
            enabled &= snapshot->disabled[i] != key;
        }

        systems[place]->info.enabled = enabled;
    }
}

/* A file knows module state by its type alone. */
static dn_items items_for(const dn_snapshot *snapshot, const dn_module_state_desc *desc) {
    const dn_run *runs = snapshot->runs[DN_RUNS_MODULE_STATE];

    for (size_t i = 0; i < arrlenu(runs); i++) {
        if ((snapshot->portable || strcmp(runs[i].name, desc->name) == 0) &&
            dn_type_equal(runs[i].type, desc->type)) {
            return (dn_items){runs[i].data, runs[i].count};
        }
    }

    return (dn_items){0};
}

void dn_snapshot_apply_module_state(const dn_snapshot *snapshot, dn_registry *world) {
    for (size_t i = 0; i < arrlenu(world->module_states); i++) {
        const dn_module_state_desc *desc = world->module_states[i].desc;
        if (desc->restore && (desc->saved || !snapshot->portable)) {
            desc->restore(world->module_states[i].data, items_for(snapshot, desc));
        }
    }
}

bool dn_snapshot_apply(const dn_snapshot *snapshot, dn_registry *world, const char *call) {
    if (!prepare(snapshot, world, call)) {
        return false;
    }

    world->structure++;
    fill_tables(snapshot, world);
    dn_snapshot_apply_slots(snapshot, world);
    fill_sets(snapshot, world);
    dn_index_names(world);

    if (!snapshot->portable) {
        const dn_run *commands = &snapshot->runs[DN_RUNS_BOOKS][DN_BOOK_COMMANDS];
        const dn_run *reactions = &snapshot->runs[DN_RUNS_BOOKS][DN_BOOK_REACTIONS];

        dn_pool_restore(world->pool, snapshot->pool);
        fill_singletons(snapshot, world);
        dn_queue_assign(&world->commands.waiting, commands->data, commands->size);
        dn_queue_assign(&world->reactions.waiting, reactions->data, reactions->size);
        enable_systems(snapshot, world);
    }

    dn_snapshot_apply_module_state(snapshot, world);
    return true;
}

void dn_snapshot_post_events(const dn_snapshot *snapshot, dn_bus *bus) {
    const dn_run *events = snapshot->runs[DN_RUNS_EVENTS];

    dn_bus_drop_pending(bus);
    for (size_t i = 0; i < arrlenu(events); i++) {
        dn_bus_post(bus, (dn_value){events[i].type, events[i].data});
    }
}

bool dn_registry_restore(dn_registry *world, const dn_snapshot *snapshot) {
    if (!dn_check_at_rest(world, __func__) || !dn_check_taken(snapshot, __func__)) {
        return false;
    }

    if (snapshot->scene != 0) {
        return DN_REFUSE("the snapshot is of a scene; use dn_scene_restore");
    }

    return dn_snapshot_apply(snapshot, world, __func__);
}
