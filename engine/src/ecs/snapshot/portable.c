#include "ecs/snapshot/portable.h"

#include "core/array.h"
#include "core/list_field.h"
#include "core/type_saved.h"
#include "core/values.h"
#include "core/walk.h"
#include "dunlin/defer.h"
#include "ecs/notify.h"
#include "ecs/table.h"

#include <stdlib.h>

/* Sets of one type have their owners in `living`, so that keeps them in the order of its tables. */
static int compare_sets(const void *a, const void *b) {
    const dn_run *left = a;
    const dn_run *right = b;
    int order = strcmp(left->name, right->name);

    return order != 0 ? order : (left->owners > right->owners) - (left->owners < right->owners);
}

void dn_snapshot_make_portable(dn_snapshot *snapshot) {
    const dn_run *slots = &snapshot->runs[DN_RUNS_BOOKS][DN_BOOK_SLOTS];
    uint32_t **rows = dn_alloc(arrlenu(snapshot->tables) * sizeof *rows);
    dn_run **sets = &snapshot->runs[DN_RUNS_SETS];

    snapshot->portable = true;
    arrclear(snapshot->living);
    arrsetcap(snapshot->living, slots->count); /* so that it does not move */

    for (size_t i = 0; i < arrlenu(snapshot->tables); i++) {
        const dn_saved_table *table = &snapshot->tables[i];
        rows[i] = arraddnptr(snapshot->living, table->count);

        for (size_t j = 0; j < table->column_count; j++) {
            arrput(*sets, snapshot->runs[DN_RUNS_COLUMNS][table->first_column + j]);
            arrlast(*sets).owners = rows[i];
        }
    }

    for (uint32_t index = 0; index < slots->count; index++) {
        dn_record record = ((const dn_record *)slots->data)[index];

        if (dn_record_table_(record) != DN_NO_TABLE) {
            rows[dn_record_table_(record)][dn_record_row_(record)] = index;
        }
    }

    if (*sets) {
        qsort(*sets, arrlenu(*sets), sizeof **sets, compare_sets);
    }

    dn_free(rows);
}

/* One of an entity's table types, in a linked list that ends at link zero. */
typedef struct type_link {
    dn_component *component;
    size_t next;
} type_link;

/* Fills `first`, by entity index, with the start of each entity's list. */
static bool link_types(const dn_run *sets, const dn_registry *world, type_link **links,
                       size_t *first, const char *call) {
    arrput(*links, (type_link){0});

    for (size_t i = 0; i < arrlenu(sets); i++) {
        dn_component *component = dn_component_of(world, sets[i].type, call);
        if (!component) {
            return false;
        }

        for (size_t row = 0; !component->sparse && row < sets[i].count; row++) {
            arrput(*links, ((type_link){component, first[sets[i].owners[row]]}));
            first[sets[i].owners[row]] = arrlenu(*links) - 1;
        }
    }

    return true;
}

/* Gives an entity the next row of the table for its types. */
static bool assign_row(dn_snapshot *snapshot, dn_registry *world, const type_link *links,
                       size_t first, dn_record *record, const char *call) {
    uint64_t key = DN_EMPTY_KEY;
    for (size_t at = first; at != 0; at = links[at].next) {
        key += links[at].component->key;
    }

    dn_table *table = dn_table_known(world, key);
    if (!table) {
        dn_component **components = NULL;

        for (size_t at = first; at != 0; at = links[at].next) {
            dn_component_list_add(&components, links[at].component);
        }

        table = dn_table_for(world, components, call);
    }

    if (!table) {
        return false;
    }

    while (arrlenu(snapshot->tables) <= table->index) {
        arrput(snapshot->tables, (dn_saved_table){0});
    }

    dn_saved_table *saved = &snapshot->tables[table->index];
    saved->key = table->key;
    saved->needs_defaults |= table->key != key;
    *record = dn_record_of(dn_record_generation_(*record), table->index, saved->count++);
    return true;
}

static bool assign_rows(dn_snapshot *snapshot, dn_registry *world, const char *call) {
    const dn_run *slots = &snapshot->runs[DN_RUNS_BOOKS][DN_BOOK_SLOTS];
    dn_record *records = (dn_record *)slots->data;
    size_t *first = dn_alloc((slots->count + 1) * sizeof *first);
    type_link *links = NULL;
    bool assigned = link_types(snapshot->runs[DN_RUNS_SETS], world, &links, first, call);

    arrput(snapshot->tables, (dn_saved_table){0}); /* DN_NO_TABLE */

    for (size_t i = 0; assigned && i < arrlenu(snapshot->living); i++) {
        uint32_t index = snapshot->living[i];
        assigned = assign_row(snapshot, world, links, first[index], &records[index], call);
    }

    arrfree(links);
    dn_free(first);
    return assigned;
}

/* Until the end, hooks are told of the restore, and their commands pile up, to be dropped. */
static void begin_hooks(dn_registry *world) {
    world->restoring = true;
    world->reactions.busy = true;
}

static void end_hooks(dn_registry *world) {
    world->restoring = false;
    world->reactions.busy = false;
    world->reactions.waiting.size = 0;
}

static void merge_singletons(const dn_snapshot *snapshot, dn_registry *world) {
    for (size_t i = 0; i < arrlenu(snapshot->runs[DN_RUNS_SINGLETONS]); i++) {
        const dn_run *run = &snapshot->runs[DN_RUNS_SINGLETONS][i];
        void *stored = dn_singleton_mut(world, run->type);

        if (stored) {
            dn_copy_fields(run->type, stored, run->data);
        } else {
            dn_singleton_set(world, (dn_value){run->type, run->data});
        }
    }
}

/* The registry keeps its own pool, since singletons and variables that stay have lists there. */
static void import_lists(dn_snapshot *snapshot, dn_pool *pool) {
    for (int list = 0; list < DN_RUN_LIST_COUNT && !dn_pool_is_empty(snapshot->pool); list++) {
        for (size_t i = 0; i < arrlenu(snapshot->runs[list]); i++) {
            const dn_run *run = &snapshot->runs[list][i];

            if (run->type) {
                dn_field whole = dn_field_of_type(run->type);
                dn_lists_import(pool, snapshot->pool, &whole, (void *)run->data, run->count);
            }
        }
    }

    snapshot->pool = pool;
}

static void clear_entities(dn_registry *world) {
    dn_registry_flush(world);

    begin_hooks(world);
    dn_registry_clear(world);
    end_hooks(world);
}

bool dn_snapshot_import(dn_snapshot *snapshot, dn_registry *world, const char *call) {
    clear_entities(world);
    import_lists(snapshot, world->pool);
    merge_singletons(snapshot, world);
    return assign_rows(snapshot, world, call) && dn_snapshot_apply(snapshot, world, call);
}

static dn_entity entity_at(const dn_registry *world, uint32_t index) {
    return (dn_entity){index, dn_record_generation_(world->slots.records[index])};
}

/* Members that are not described are left, for they may hold what a hook has just made. */
static void undo_changes(const dn_snapshot *snapshot, dn_registry *world) {
    for (size_t i = 0; i < arrlenu(snapshot->runs[DN_RUNS_SETS]); i++) {
        const dn_run *set = &snapshot->runs[DN_RUNS_SETS][i];

        for (size_t row = 0; row < set->count; row++) {
            void *stored = dn_mut(world, entity_at(world, set->owners[row]), set->type);
            dn_copy_fields(set->type, stored, dn_run_at(set, row));
        }
    }

    merge_singletons(snapshot, world);
}

void dn_snapshot_run_add_hooks(const dn_snapshot *snapshot, dn_registry *world) {
    begin_hooks(world);

    for (size_t i = 0; i < arrlenu(snapshot->living); i++) {
        uint32_t index = snapshot->living[i];
        const dn_table *table = world->tables[dn_record_table_(world->slots.records[index])];

        dn_notify_all(world, table, entity_at(world, index), DN_ON_ADD);
    }

    end_hooks(world);

    /* Takes back the handles that the dropped commands were promised. */
    dn_snapshot_apply_slots(snapshot, world);
    undo_changes(snapshot, world);
}

/* Portable lists over the bytes of a sealed snapshot, which must outlive them. */
static dn_snapshot *portable_view_of(const dn_snapshot *snapshot) {
    dn_snapshot *view = dn_snapshot_create();

    for (int list = 0; list < DN_RUN_LIST_COUNT; list++) {
        arrappend(view->runs[list], snapshot->runs[list], arrlenu(snapshot->runs[list]));
    }

    arrappend(view->tables, snapshot->tables, arrlenu(snapshot->tables));
    dn_snapshot_make_portable(view);
    return view;
}

/* A type that is not fully described keeps its bytes, since any of them may matter. */
static void reset_unsaved_members(const dn_run *set, dn_registry *world, const char *call) {
    const dn_component *component = dn_component_of(world, set->type, call);
    if (!set->type->fields || !dn_type_check_saved(set->type)) {
        return;
    }

    for (size_t row = 0; row < set->count; row++) {
        void *stored = dn_mut(world, entity_at(world, set->owners[row]), set->type);

        memcpy(stored, component->defaults, component->size);
        dn_copy_fields(set->type, stored, dn_run_at(set, row));
    }
}

static dn_value *copy_singletons(const dn_snapshot *snapshot, dn_registry *world) {
    dn_value *copies = NULL;

    for (size_t i = 0; i < arrlenu(snapshot->runs[DN_RUNS_SINGLETONS]); i++) {
        const dn_type *type = snapshot->runs[DN_RUNS_SINGLETONS][i].type;
        const void *stored = dn_singleton_mut(world, type);

        if (stored) {
            dn_values_add(&copies, (dn_value){type, stored});
        }
    }

    return copies;
}

bool dn_snapshot_transplant(const dn_snapshot *snapshot, dn_registry *world, const char *call) {
    clear_entities(world);

    dn_value *own = copy_singletons(snapshot, world);
    if (!dn_snapshot_apply(snapshot, world, call)) {
        dn_values_free(own);
        return false;
    }

    for (size_t i = 0; i < arrlenu(own); i++) {
        memcpy(dn_singleton_mut(world, own[i].type), own[i].data, own[i].type->size);
    }

    dn_snapshot *view = portable_view_of(snapshot);
    for (size_t i = 0; i < arrlenu(view->runs[DN_RUNS_SETS]); i++) {
        reset_unsaved_members(&view->runs[DN_RUNS_SETS][i], world, call);
    }

    merge_singletons(view, world);
    dn_snapshot_run_add_hooks(view, world);

    /* A module may correct components as it is restored, and those have been written since. */
    dn_snapshot_apply_module_state(snapshot, world);

    dn_snapshot_destroy(view);
    dn_values_free(own);
    return true;
}
