#include "ecs/snapshot/snapshot.h"

#include "core/array.h"
#include "core/copy.h"
#include "core/field.h"
#include "core/hash.h"
#include "core/pool.h"
#include "core/prefetch.h"
#include "core/refuse.h"
#include "ecs/busy.h"
#include "ecs/guard.h"
#include "ecs/module_state.h"
#include "ecs/schedule.h"
#include "event/pending.h"

enum {
    SPARE_SHARE = 8, /* a buffer that must grow takes an eighth more than it needs */
};

dn_snapshot *dn_snapshot_create(void) {
    return dn_alloc(sizeof(dn_snapshot));
}

void dn_snapshot_destroy(dn_snapshot *snapshot) {
    if (!snapshot) {
        return;
    }

    for (int list = 0; list < DN_RUN_LIST_COUNT; list++) {
        arrfree(snapshot->runs[list]);
    }

    arrfree(snapshot->tables);
    arrfree(snapshot->disabled);
    arrfree(snapshot->living);
    dn_pool_destroy(snapshot->own_pool);
    dn_free(snapshot->bytes);
    dn_free(snapshot);
}

size_t dn_snapshot_size(const dn_snapshot *snapshot) {
    if (!snapshot) {
        return 0;
    }

    size_t size = sizeof *snapshot + snapshot->capacity + dn_pool_size(snapshot->own_pool) +
                  arrcap(snapshot->tables) * sizeof *snapshot->tables +
                  arrcap(snapshot->disabled) * sizeof *snapshot->disabled;

    for (int list = 0; list < DN_RUN_LIST_COUNT; list++) {
        size += arrcap(snapshot->runs[list]) * sizeof(dn_run);
    }

    return size;
}

bool dn_is_at_rest(const dn_registry *world) {
    return dn_is_unlocked(world) && !world->schedule.stepping && !world->commands.busy &&
           !world->reactions.busy;
}

bool dn_check_at_rest(const dn_registry *world, const char *call) {
    return dn_check_registry(world, call) &&
           (dn_is_at_rest(world) ||
            dn_refuse(call, "not allowed in the registry's own %s; call it once that has ended",
                      dn_busy_with(world)));
}

bool dn_check_taken(const dn_snapshot *snapshot, const char *call) {
    return (snapshot && snapshot->bytes) ||
           dn_refuse(call, snapshot ? "nothing has been captured in the snapshot"
                                    : "the snapshot is NULL");
}

void dn_run_copy(void *to, const dn_run *run) {
    if (run->size > 0) {
        memcpy(to, run->data, run->size);
    }
}

void dn_snapshot_add(dn_snapshot *snapshot, dn_run_list list, dn_run run) {
    arrput(snapshot->runs[list], run);
}

dn_run *dn_snapshot_find(const dn_snapshot *snapshot, dn_run_list list, const dn_type *type) {
    for (size_t i = 0; i < arrlenu(snapshot->runs[list]); i++) {
        if (dn_type_equal(snapshot->runs[list][i].type, type)) {
            return &snapshot->runs[list][i];
        }
    }

    return NULL;
}

static void add_book(dn_snapshot *snapshot, const void *items, size_t count, size_t item_size) {
    dn_snapshot_add(snapshot, DN_RUNS_BOOKS, (dn_run){items, count * item_size, .count = count});
}

static void add_values(dn_snapshot *snapshot, dn_run_list list, const dn_component *component,
                       const void *values, size_t count) {
    const dn_type *type = component->type;
    dn_snapshot_add(snapshot, list, dn_run_of(type->name, type, values, count));
}

/* In the order of dn_book. */
static void list_books(dn_snapshot *snapshot, const dn_registry *world) {
    const dn_slots *slots = &world->slots;
    const dn_queue *commands = &world->commands.waiting;
    const dn_queue *reactions = &world->reactions.waiting;

    add_book(snapshot, slots->records, slots->count, sizeof *slots->records);
    add_book(snapshot, slots->free, slots->free_count, sizeof *slots->free);
    add_book(snapshot, commands->bytes, commands->size, 1);
    add_book(snapshot, reactions->bytes, reactions->size, 1);
}

static void list_table(dn_snapshot *snapshot, const dn_table *table) {
    dn_saved_table saved = {0};

    if (table && table->count > 0) {
        saved = (dn_saved_table){table->key, table->count, arrlenu(snapshot->runs[DN_RUNS_COLUMNS]),
                                 table->column_count, false};

        for (size_t i = 0; i < table->column_count; i++) {
            const dn_table_column *column = &table->columns[i];
            add_values(snapshot, DN_RUNS_COLUMNS, column->component, column->values.data,
                       table->count);
        }
    }

    arrput(snapshot->tables, saved);
}

static void list_set_and_singleton(dn_snapshot *snapshot, const dn_component *component) {
    const dn_sparse *set = &component->set;

    if (set->count > 0) {
        add_values(snapshot, DN_RUNS_SETS, component, set->values.data, set->count);
        arrlast(snapshot->runs[DN_RUNS_SETS]).owners = set->owners;
    }

    if (component->singleton.data) {
        add_values(snapshot, DN_RUNS_SINGLETONS, component, component->singleton.data, 1);
    }
}

static void list_module_state(dn_snapshot *snapshot, const dn_module_state *state) {
    const dn_module_state_desc *desc = state->desc;
    dn_items items = desc->type ? desc->items(state->data) : (dn_items){0};

    if (items.count > 0) {
        dn_snapshot_add(snapshot, DN_RUNS_MODULE_STATE,
                        dn_run_of(desc->name, desc->type, items.data, items.count));
    }
}

/* Its name, and how many of that name run before it. */
uint64_t dn_system_key(const dn_registry *world, size_t place) {
    const dn_system_entry *system = dn_schedule_systems(world)[place];
    uint64_t namesakes = 0;

    for (const dn_id_link *link = dn_id_map_get(&world->schedule.by_name, system->by_name.key);
         link; link = link->older) {
        namesakes += ((const dn_system_entry *)link->item)->place < place;
    }

    return dn_hash_number(dn_id_hash(system->info.name), namesakes);
}

static void empty_lists(dn_snapshot *snapshot) {
    for (int list = 0; list < DN_RUN_LIST_COUNT; list++) {
        arrclear(snapshot->runs[list]);
    }

    arrclear(snapshot->tables);
    arrclear(snapshot->disabled);
    snapshot->scene = 0;
}

bool dn_snapshot_list(dn_snapshot *snapshot, const dn_registry *world, const char *call) {
    if (!snapshot) {
        return dn_refuse(call, "the snapshot is NULL");
    }

    if (!dn_check_at_rest(world, call)) {
        return false;
    }

    empty_lists(snapshot);
    list_books(snapshot, world);
    snapshot->pool = world->pool;

    for (size_t i = 0; i < arrlenu(world->tables); i++) {
        list_table(snapshot, world->tables[i]);
    }

    for (size_t i = 0; i < arrlenu(world->components); i++) {
        list_set_and_singleton(snapshot, world->components[i]);
    }

    for (size_t i = 0; i < arrlenu(world->module_states); i++) {
        list_module_state(snapshot, &world->module_states[i]);
    }

    dn_system_entry **systems = dn_schedule_systems(world);
    for (size_t i = 0; i < arrlenu(systems); i++) {
        if (!systems[i]->info.enabled) {
            arrput(snapshot->disabled, dn_system_key(world, i));
        }
    }

    return true;
}

void dn_snapshot_list_events(dn_snapshot *snapshot, const dn_bus *bus) {
    dn_value event;

    for (size_t i = 0; (event = dn_bus_pending(bus, i)).type; i++) {
        dn_snapshot_add(snapshot, DN_RUNS_EVENTS, dn_run_of("events", event.type, event.data, 1));
    }
}

/* A copy starts as far into a cache line as its original does. That keeps it aligned, and some
 * processors copy several times as slowly otherwise. */
static const void *copy_to(char **next, const void *original, size_t size, dn_copy_fn *copy) {
    char *place = *next + ((uintptr_t)original - (uintptr_t)*next) % DN_CACHE_LINE;

    *next = place + size;
    return size > 0 ? copy(place, original, size) : place;
}

static size_t owners_size(const dn_run *run) {
    return run->count * sizeof *run->owners;
}

static size_t bytes_needed(const dn_snapshot *snapshot) {
    size_t needed = 0;

    for (int list = 0; list < DN_RUN_LIST_COUNT; list++) {
        for (size_t i = 0; i < arrlenu(snapshot->runs[list]); i++) {
            const dn_run *run = &snapshot->runs[list][i];
            needed +=
                run->size + DN_CACHE_LINE + (run->owners ? owners_size(run) + DN_CACHE_LINE : 0);
        }
    }

    return needed;
}

static void make_room(dn_snapshot *snapshot, size_t needed) {
    if (!snapshot->bytes || needed > snapshot->capacity) {
        /* Freeing first spares the copy of old contents that growing would make. */
        dn_free(snapshot->bytes);
        snapshot->capacity = needed + needed / SPARE_SHARE;
        snapshot->bytes = dn_realloc(NULL, snapshot->capacity);
    }
}

void dn_snapshot_warm(dn_snapshot *snapshot, const dn_snapshot *model, size_t shares) {
    if (!snapshot->bytes) {
        snapshot->capacity = model->capacity;
        snapshot->bytes = dn_realloc(NULL, snapshot->capacity);
    }

    size_t left = snapshot->capacity - snapshot->warmed;
    size_t share = snapshot->capacity / shares + 1;
    size_t size = share < left ? share : left;

    memset(snapshot->bytes + snapshot->warmed, 0, size);
    snapshot->warmed += size;
}

dn_pool *dn_snapshot_own_pool(dn_snapshot *snapshot) {
    snapshot->own_pool = snapshot->own_pool ? snapshot->own_pool : dn_pool_create();
    snapshot->pool = snapshot->own_pool;
    return snapshot->pool;
}

static void seal_pool(dn_snapshot *snapshot, dn_copy_fn *copy) {
    const dn_pool *original = snapshot->pool;

    if (dn_pool_is_empty(original)) {
        snapshot->pool = NULL;
    } else if (original != snapshot->own_pool) {
        dn_pool_assign(dn_snapshot_own_pool(snapshot), original, copy);
    }
}

void dn_snapshot_seal(dn_snapshot *snapshot) {
    size_t needed = bytes_needed(snapshot);
    dn_copy_fn *copy = dn_copier_for(needed + dn_pool_bytes(snapshot->pool));

    seal_pool(snapshot, copy);
    make_room(snapshot, needed);
    char *next = snapshot->bytes;

    for (int list = 0; list < DN_RUN_LIST_COUNT; list++) {
        for (size_t i = 0; i < arrlenu(snapshot->runs[list]); i++) {
            dn_run *run = &snapshot->runs[list][i];

            run->data = copy_to(&next, run->data, run->size, copy);
            run->owners = run->owners ? copy_to(&next, run->owners, owners_size(run), copy) : NULL;
        }
    }
}

bool dn_registry_capture(const dn_registry *world, dn_snapshot *snapshot) {
    if (!dn_snapshot_list(snapshot, world, __func__)) {
        return false;
    }

    dn_snapshot_seal(snapshot);
    return true;
}
