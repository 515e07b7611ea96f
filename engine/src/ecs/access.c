/* Reading, writing, adding and removing the components of one entity, and singletons. */
#include "dunlin/registry.h"

#include "core/array.h"
#include "core/field.h"
#include "core/refuse.h"
#include "ecs/guard.h"
#include "ecs/kept_pointers.h"
#include "ecs/lists.h"
#include "ecs/missed_name.h"
#include "ecs/notify.h"
#include "ecs/schedule.h"
#include "ecs/table.h"
#include "ecs/writes.h"

enum {
    MAX_SET_DEPTH = 64
};

/* The component, if the caller may read or write it. */
static DN_HOT dn_component *permitted(const dn_registry *world, const dn_type *type, bool write,
                                      const char *call) {
    if (!dn_check_registry(world, call)) {
        return NULL;
    }

    dn_component *component = dn_component_of(world, type, call);

    if (world->lock == DN_LOCKED_BY_WORKERS &&
        !dn_check_declared(world, type, component, write, call)) {
        return NULL;
    }

    return component;
}

static DN_HOT char *value_of(const dn_registry *world, dn_entity entity,
                             const dn_component *component) {
    if (!component) {
        return NULL;
    }

    return dn_component_value(component, entity, dn_slots_find(&world->slots, entity));
}

static DN_HOT void note_write(dn_registry *world, dn_entity entity, const dn_component *component) {
    if (component && component->tracked) {
        dn_record record = dn_slots_find(&world->slots, entity);
        uint32_t table = dn_record_table_(record);

        if (dn_component_column(component, table)) {
            dn_writes_note(world, world->tables[table], component, dn_record_row_(record), 1);
        }
    }
}

/* What the inline look-up left undone. It brings the directory up to date for next time. */
static DN_HOT void *look_up(const dn_registry *world, dn_entity entity, const dn_type *type,
                            bool write) {
    const dn_component *component = permitted(world, type, write, write ? "dn_mut" : "dn_get");

    if (component && world->lock != DN_LOCKED_BY_WORKERS) {
        world->slots.directory->record_count = world->slots.count;
    }

    if (world && dn_entity_is_null(entity)) {
        dn_note_null_look_up(world);
    }

    if (write) {
        note_write((dn_registry *)world, entity, component);
    }

    return value_of(world, entity, component);
}

const void *dn_get(const dn_registry *world, dn_entity entity, const dn_type *type) {
    return look_up(world, entity, type, false);
}

void *dn_mut(dn_registry *world, dn_entity entity, const dn_type *type) {
    return look_up(world, entity, type, true);
}

const void *dn_peek(const dn_registry *world, dn_entity entity, const dn_type *type) {
    return value_of(world, entity, dn_component_of(world, type, __func__));
}

bool dn_has(const dn_registry *world, dn_entity entity, const dn_type *type) {
    return dn_check_registry(world, __func__) &&
           value_of(world, entity, dn_component_of(world, type, __func__));
}

/* Moves an entity to another table. A type that is new to it takes its defaults, except for
 * `given`, which takes `data`. */
static void move(dn_registry *world, dn_entity entity, dn_record record, dn_table *to,
                 const dn_component *given, const void *data) {
    for (size_t i = 0; i < to->column_count; i++) {
        const dn_component *component = to->columns[i].component;
        const char *value = dn_component_value(component, entity, record);

        if (!value) {
            value = data && component == given ? data : component->defaults;
        }

        dn_copy_value(dn_column_at(&to->columns[i].values, to->count), value, component->size);
    }

    dn_table *from = world->tables[dn_record_table_(record)];
    dn_writes_note_erase(world, from, dn_record_row_(record));
    dn_table_erase_row(world, from, dn_record_row_(record));
    dn_table_commit_row(world, to, entity);

    if (DN_HAS_ASAN) {
        dn_move_columns(world, from);
        dn_move_columns(world, to);
    }
}

static void notify_added(dn_registry *world, dn_entity entity, const dn_table *from,
                         const dn_table *to) {
    for (size_t i = 0; i < to->column_count; i++) {
        if (!dn_component_column(to->columns[i].component, from->index)) {
            dn_notify(world, to->columns[i].component, entity, DN_ON_ADD);
        }
    }
}

static bool add_to_table(dn_registry *world, dn_entity entity, dn_record record,
                         dn_component *component, const void *data, const char *call) {
    const dn_table *from = world->tables[dn_record_table_(record)];
    dn_table *to = dn_table_toggled(world, from, component, call);
    if (!to) {
        return false;
    }

    move(world, entity, record, to, component, data);

    if (to->hooked) {
        dn_table_complete_last(to);
        notify_added(world, entity, from, to);
    }

    dn_apply_reactions(world);
    return true;
}

static bool add_absent(dn_registry *world, dn_entity entity, dn_record record,
                       dn_component *component, const void *data, const char *call) {
    if (!component->sparse) {
        return add_to_table(world, entity, record, component, data, call);
    }

    dn_component_insert(world, component, entity, data);

    if (component->hooks) {
        dn_end_set_pointers(world, component);
        dn_notify(world, component, entity, DN_ON_ADD);
        dn_apply_reactions(world);
    }

    return true;
}

bool dn_add(dn_registry *world, dn_entity entity, const dn_type *type) {
    dn_record record;

    if (!dn_begin_change(world, __func__, "DN_DEFER_ADD") ||
        !dn_check_entity(world, entity, &record, __func__)) {
        return false;
    }

    dn_component *component = dn_component_of(world, type, __func__);
    if (!component) {
        return false;
    }

    return dn_component_value(component, entity, record) ||
           add_absent(world, entity, record, component, NULL, __func__);
}

static bool has_set_hook(const dn_registry *world, const dn_component *component) {
    bool parallel = world->lock == DN_LOCKED_BY_WORKERS;

    for (size_t i = 0; i < arrlenu(component->hooks); i++) {
        const dn_hook_desc *hook = &component->hooks[i].desc;

        if (hook->on_set && !(parallel && hook->skip_in_parallel)) {
            return true;
        }
    }

    return false;
}

static bool replace(dn_registry *world, dn_entity entity, const dn_component *component,
                    char *stored, const void *data) {
    bool hooked = has_set_hook(world, component);

    if (world->lock == DN_LOCKED_BY_WORKERS) {
        if (hooked) {
            return dn_refuse("dn_set",
                             "%s has a set hook, so a parallel system must use DN_DEFER_SET",
                             component->type->name);
        }

        if (!dn_check_declared(world, component->type, component, true, "dn_set")) {
            return false;
        }
    }

    if (hooked && world->set_depth == MAX_SET_DEPTH) {
        return dn_refuse("dn_set",
                         "set hooks are nested %d deep at %s; use DN_MUT, which runs no hook",
                         MAX_SET_DEPTH, component->type->name);
    }

    dn_copy_value(stored, dn_component_source(component, data), component->size);
    dn_type_complete(component->type, stored);

    if (hooked) {
        world->set_depth++;
        dn_notify(world, component, entity, DN_ON_SET);
        world->set_depth--;
        dn_apply_reactions(world);
    }

    return true;
}

static DN_APART bool set_slowly(dn_registry *world, dn_entity entity, dn_value value) {
    const char *call = "dn_set";
    dn_record record;

    if (!dn_check_registry(world, call) || !dn_check_entity(world, entity, &record, call)) {
        return false;
    }

    dn_component *component = dn_component_of(world, value.type, call);
    if (component && !dn_check_value(world, component, value.data, call)) {
        return false;
    }

    char *stored = component ? dn_component_value(component, entity, record) : NULL;
    note_write(world, entity, component);

    if (stored && !component->hooks && !component->type->complete_ &&
        world->lock != DN_LOCKED_BY_WORKERS) {
        dn_copy_value(stored, dn_component_source(component, value.data), component->size);
        return true;
    }

    if (stored) {
        return replace(world, entity, component, stored, value.data);
    }

    return dn_begin_change(world, call, "DN_DEFER_SET") && component &&
           add_absent(world, entity, record, component, value.data, call);
}

/* The type's set, if it is sparse and there is nothing to refuse and no hook to run. Sparse types
 * are for frequent changes, so that case is kept short. */
static DN_HOT dn_sparse *plain_set(dn_registry *world, dn_entity entity, const dn_type *type) {
    if (!dn_is_idle(world)) {
        return NULL;
    }

    dn_component *component = dn_component_cached(world, type);
    bool plain = component && !component->hooks && !component->holds_lists &&
                 entity.index < component->set.reach &&
                 dn_record_table_(dn_slots_find(&world->slots, entity)) != DN_NO_TABLE;
    return plain ? &component->set : NULL;
}

bool dn_set(dn_registry *world, dn_entity entity, dn_value value) {
    dn_sparse *set = plain_set(world, entity, value.type);

    if (!set || !value.data || set->places[entity.index] > 0 || set->count + 1 == set->capacity) {
        return set_slowly(world, entity, value);
    }

    world->structure++;
    dn_sparse_append(set, entity.index, value.data);
    return true;
}

static const char *name_of_needer(const dn_table *table, const dn_component *needed) {
    for (size_t i = 0; i < table->column_count; i++) {
        const dn_component *component = table->columns[i].component;

        for (size_t j = 0; j < arrlenu(component->needs); j++) {
            if (component->needs[j] == needed) {
                return component->type->name;
            }
        }
    }

    return "";
}

bool dn_is_required(const dn_registry *world, dn_entity entity, const dn_type *type) {
    const dn_table *table = world->tables[dn_record_table_(dn_slots_find(&world->slots, entity))];
    return *name_of_needer(table, dn_component_of(world, type, __func__)) != '\0';
}

static bool remove_from_table(dn_registry *world, dn_entity entity, dn_record record,
                              dn_component *component) {
    const dn_table *from = world->tables[dn_record_table_(record)];
    dn_table *to = dn_table_toggled(world, from, component, "dn_remove");
    if (!to) {
        return false;
    }

    if (to == from) {
        return dn_refuse("dn_remove", "%s requires %s, so remove that first",
                         name_of_needer(from, component), component->type->name);
    }

    dn_notify(world, component, entity, DN_ON_REMOVE);
    move(world, entity, record, to, NULL, NULL);
    dn_apply_reactions(world);
    return true;
}

static DN_APART bool remove_slowly(dn_registry *world, dn_entity entity, const dn_type *type) {
    const char *call = "dn_remove";
    dn_record record;

    if (!dn_begin_change(world, call, "DN_DEFER_REMOVE") ||
        !dn_check_entity(world, entity, &record, call)) {
        return false;
    }

    dn_component *component = dn_component_of(world, type, call);
    if (!component) {
        return false;
    }

    if (!component->sparse) {
        return !dn_component_column(component, dn_record_table_(record)) ||
               remove_from_table(world, entity, record, component);
    }

    if (dn_sparse_place(&component->set, entity.index) > 0) {
        dn_notify(world, component, entity, DN_ON_REMOVE);
        dn_sparse_erase(&component->set, entity.index);
        dn_end_set_pointers(world, component);
        dn_apply_reactions(world);
    }

    return true;
}

bool dn_remove(dn_registry *world, dn_entity entity, const dn_type *type) {
    dn_sparse *set = plain_set(world, entity, type);
    if (!set) {
        return remove_slowly(world, entity, type);
    }

    world->structure++;
    dn_sparse_erase(set, entity.index);
    return true;
}

const void *dn_singleton(const dn_registry *world, const dn_type *type) {
    const dn_component *component = permitted(world, type, false, __func__);
    return component ? component->singleton.data : NULL;
}

void *dn_singleton_mut(dn_registry *world, const dn_type *type) {
    const dn_component *component = permitted(world, type, true, __func__);
    return component ? component->singleton.data : NULL;
}

bool dn_singleton_set(dn_registry *world, dn_value value) {
    dn_component *component = permitted(world, value.type, true, __func__);
    if (!component || !dn_check_value(world, component, value.data, __func__)) {
        return false;
    }

    if (!component->singleton.data) {
        dn_column_resize(&component->singleton, 0, 1);
    }

    dn_copy_value(component->singleton.data, dn_component_source(component, value.data),
                  component->size);
    return true;
}

bool dn_singleton_remove(dn_registry *world, const dn_type *type) {
    dn_component *component = permitted(world, type, true, __func__);

    if (component) {
        dn_column_free(&component->singleton);
    }

    return component != NULL;
}
