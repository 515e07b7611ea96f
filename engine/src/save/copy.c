/* Checking that a scene can be saved, and copying what its save is to hold. */
#include "save/save.h"

#include "core/array.h"
#include "core/list_field.h"
#include "core/string.h"
#include "core/type_saved.h"
#include "core/values.h"
#include "dunlin/log.h"
#include "ecs/schedule.h"
#include "ecs/snapshot/snapshot.h"

bool dn_save_lists(const dn_catalog *catalog, const dn_type *type) {
    return dn_type_equal(dn_catalog_find(catalog, type->name), type);
}

/* A transient type that is not listed is simply left out. */
static bool check_type(const dn_catalog *catalog, const dn_type *type) {
    if (dn_save_lists(catalog, type)) {
        return dn_type_check_saved(type);
    }

    return type->transient ||
           (dn_type_check_saved(type) &&
            dn_fail("%s is not among the app's `components`, so it could not be loaded again",
                    type->name));
}

/* Encoding cannot fail, so a stale list has to be found before. */
static bool check_lists(const dn_snapshot *snapshot, const dn_run *run) {
    return dn_lists_check_all(snapshot->pool, run->type, run->data, run->count);
}

static bool check_value(dn_pool *pool, dn_value value) {
    return !value.type || (dn_type_check_saved(value.type) &&
                           dn_lists_check_all(pool, value.type, value.data, value.data ? 1 : 0));
}

/* A type has a column in each table that it is in, and is checked once. */
static bool check_runs(const dn_catalog *catalog, const dn_snapshot *snapshot, dn_run_list list) {
    const dn_run *runs = snapshot->runs[list];
    dn_id_map checked = {0};
    bool sound = true;

    for (size_t i = arrlenu(runs); sound && i-- > 0;) {
        dn_id key = (uintptr_t)runs[i].type;

        sound = (dn_id_map_get(&checked, key) || check_type(catalog, runs[i].type)) &&
                (!dn_save_lists(catalog, runs[i].type) || check_lists(snapshot, &runs[i]));
        dn_id_map_put(&checked, key, &checked);
    }

    dn_id_map_free(&checked);
    return sound;
}

static bool list_and_check(const dn_save_desc *desc, dn_snapshot *snapshot) {
    if (desc->world && !(dn_snapshot_list(snapshot, desc->world, "dn_scene_save") &&
                         check_runs(desc->catalog, snapshot, DN_RUNS_COLUMNS) &&
                         check_runs(desc->catalog, snapshot, DN_RUNS_SETS) &&
                         check_runs(desc->catalog, snapshot, DN_RUNS_SINGLETONS))) {
        return false;
    }

    return check_value(NULL, desc->args) &&
           check_value(desc->world ? snapshot->pool : desc->pool, desc->state);
}

bool dn_save_can_encode(const dn_save_desc *desc) {
    dn_snapshot *snapshot = dn_snapshot_create();
    bool can = list_and_check(desc, snapshot);

    dn_snapshot_destroy(snapshot);
    return can;
}

/* An event is waiting only now and then, so failing over one would make saving a matter of luck. */
static bool is_saved_as_event(const dn_catalog *catalog, const dn_snapshot *snapshot,
                              const dn_run *event) {
    if (!check_type(catalog, event->type) || !check_lists(snapshot, event)) {
        dn_log(DN_LOG_WARNING, "a waiting event is left out of the save: %s", dn_error());
        return false;
    }

    return !event->type->transient;
}

static void list_events(dn_snapshot *snapshot, const dn_save_desc *desc) {
    for (size_t i = 0; i < arrlenu(desc->events); i++) {
        dn_value event = desc->events[i];
        dn_snapshot_add(snapshot, DN_RUNS_EVENTS, dn_run_of("events", event.type, event.data, 1));
    }

    if (!desc->events) {
        dn_snapshot_list_events(snapshot, dn_registry_bus(desc->world));
    }

    dn_run *events = snapshot->runs[DN_RUNS_EVENTS];
    for (size_t i = 0; i < arrlenu(events); i++) {
        events[i].count = is_saved_as_event(desc->catalog, snapshot, &events[i]);
    }
}

/* The check has left no others that are not listed. */
static void skip_transient_columns(dn_snapshot *snapshot, const dn_catalog *catalog) {
    dn_run *columns = snapshot->runs[DN_RUNS_COLUMNS];

    for (size_t i = 0; i < arrlenu(columns); i++) {
        const dn_type *type = columns[i].type;

        if (type->transient && !(type->fields && dn_save_lists(catalog, type))) {
            columns[i].size = 0;
        }
    }
}

static dn_baseline *copy_baselines(const dn_baseline *baselines) {
    dn_baseline *copies = NULL;

    for (size_t i = 0; i < arrlenu(baselines); i++) {
        dn_baseline copy = {baselines[i].place, .values = dn_values_copy(baselines[i].values)};

        arrappend(copy.overrides, baselines[i].overrides, arrlenu(baselines[i].overrides));
        arrput(copies, copy);
    }

    return copies;
}

static dn_saved_system *copy_systems(const dn_registry *world) {
    dn_system_entry **systems = dn_schedule_systems(world);
    dn_saved_system *copies = NULL;

    for (size_t i = 0; i < arrlenu(systems); i++) {
        dn_saved_system copy = {dn_string_copy(systems[i]->info.name), systems[i]->info.enabled};
        arrput(copies, copy);
    }

    return copies;
}

void dn_saved_systems_free(dn_saved_system *systems) {
    for (size_t i = 0; i < arrlenu(systems); i++) {
        dn_free(systems[i].name);
    }

    arrfree(systems);
}

static dn_value *copy_optional(dn_value value) {
    dn_value *copy = NULL;

    if (value.type && value.type->fields) {
        dn_values_add(&copy, value);
    }

    return copy;
}

bool dn_scene_copy_take(dn_scene_copy *copy, const dn_save_desc *desc, dn_snapshot *snapshot) {
    if (!list_and_check(desc, snapshot)) {
        return false;
    }

    *copy = (dn_scene_copy){
        .scene = dn_string_copy(desc->scene ? desc->scene : ""),
        .progress = copy_optional((dn_value){DN_TYPE(dn_progress), &desc->progress}),
        .args = copy_optional(desc->args),
        .state = copy_optional(desc->state),
        .catalog = desc->catalog,
    };

    if (desc->world) {
        list_events(snapshot, desc);
        skip_transient_columns(snapshot, desc->catalog);
        dn_snapshot_seal(snapshot);

        copy->snapshot = snapshot;
        copy->baselines = copy_baselines(desc->baselines);
        copy->systems = copy_systems(desc->world);
    } else if (!dn_pool_is_empty(desc->pool)) {
        copy->pool = dn_pool_create();
        dn_values_import(copy->state, copy->pool, desc->pool);
    }

    return true;
}

void dn_scene_copy_free(dn_scene_copy *copy) {
    dn_free(copy->scene);
    dn_values_free(copy->progress);
    dn_values_free(copy->args);
    dn_values_free(copy->state);
    dn_pool_destroy(copy->pool);
    dn_baselines_free(copy->baselines);
    dn_saved_systems_free(copy->systems);
}
