#include "ecs/snapshot/snapshot.h"

#include "core/array.h"
#include "core/hash.h"
#include "core/refuse.h"
#include "ecs/contents.h"
#include "ecs/guard.h"
#include "ecs/part.h"
#include "ecs/schedule.h"

enum {
    CACHE_LINE = 64,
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
    dn_free(snapshot->bytes);
    dn_free(snapshot);
}

size_t dn_snapshot_size(const dn_snapshot *snapshot) {
    if (!snapshot) {
        return 0;
    }

    size_t size = sizeof *snapshot + snapshot->capacity +
                  arrcap(snapshot->tables) * sizeof *snapshot->tables +
                  arrcap(snapshot->disabled) * sizeof *snapshot->disabled;

    for (int list = 0; list < DN_RUN_LIST_COUNT; list++) {
        size += arrcap(snapshot->runs[list]) * sizeof(dn_run);
    }

    return size;
}

bool dn_check_at_rest(const dn_registry *world, const char *call) {
    return dn_check_registry(world, call) &&
           (dn_is_at_rest(world) ||
            dn_refuse(call, "not allowed in the registry's own steps, loops, hooks or commands"));
}

bool dn_check_taken(const dn_snapshot *snapshot, const char *call) {
    return (snapshot && snapshot->bytes) ||
           dn_refuse(call, "the snapshot is NULL, or nothing has been captured in it");
}

void dn_run_copy(void *to, const dn_run *run) {
    if (run->size > 0) {
        memcpy(to, run->data, run->size);
    }
}

void dn_snapshot_add(dn_snapshot *snapshot, dn_run_list list, dn_run run) {
    arrput(snapshot->runs[list], run);
}

static void add_bytes(dn_snapshot *snapshot, dn_run_list list, const void *data, size_t size) {
    dn_snapshot_add(snapshot, list, dn_run_of_bytes(data, size));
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

    add_bytes(snapshot, DN_RUNS_BOOKS, slots->records, slots->count * sizeof *slots->records);
    add_bytes(snapshot, DN_RUNS_BOOKS, slots->free, slots->free_count * sizeof *slots->free);
    add_bytes(snapshot, DN_RUNS_BOOKS, commands->bytes, commands->size);
    add_bytes(snapshot, DN_RUNS_BOOKS, reactions->bytes, reactions->size);
}

static void list_table(dn_snapshot *snapshot, const dn_table *table) {
    dn_saved_table saved = {0};

    if (table && table->count > 0) {
        saved = (dn_saved_table){table->key, table->count, arrlenu(snapshot->runs[DN_RUNS_COLUMNS]),
                                 table->column_count};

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
        add_bytes(snapshot, DN_RUNS_SET_OWNERS, set->owners, set->count * sizeof *set->owners);
    }

    if (component->singleton.data && !component->is_link) {
        add_values(snapshot, DN_RUNS_SINGLETONS, component, component->singleton.data, 1);
    }
}

static void list_part(dn_snapshot *snapshot, const dn_part_desc *part) {
    dn_items items = part->type ? part->items(part->user) : (dn_items){0};

    if (items.count > 0) {
        dn_snapshot_add(snapshot, DN_RUNS_PARTS,
                        dn_run_of(part->name, part->type, items.data, items.count));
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

    for (size_t i = 0; i < arrlenu(world->tables); i++) {
        list_table(snapshot, world->tables[i]);
    }

    for (size_t i = 0; i < arrlenu(world->components); i++) {
        list_set_and_singleton(snapshot, world->components[i]);
    }

    for (size_t i = 0; i < arrlenu(world->parts); i++) {
        list_part(snapshot, &world->parts[i]);
    }

    dn_system_entry **systems = dn_schedule_systems(world);
    for (size_t i = 0; i < arrlenu(systems); i++) {
        if (!systems[i]->info.enabled) {
            arrput(snapshot->disabled, dn_system_key(world, i));
        }
    }

    return true;
}

/* A copy starts as far into a cache line as its original does. That keeps it aligned, and some
 * processors copy several times as slowly otherwise. */
static char *place_like(char *earliest, const void *original) {
    return earliest + ((uintptr_t)original - (uintptr_t)earliest) % CACHE_LINE;
}

static void make_room(dn_snapshot *snapshot) {
    size_t needed = 0;

    for (int list = 0; list < DN_RUN_LIST_COUNT; list++) {
        for (size_t i = 0; i < arrlenu(snapshot->runs[list]); i++) {
            needed += snapshot->runs[list][i].size + CACHE_LINE;
        }
    }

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

void dn_snapshot_seal(dn_snapshot *snapshot) {
    make_room(snapshot);
    char *next = snapshot->bytes;

    for (int list = 0; list < DN_RUN_LIST_COUNT; list++) {
        for (size_t i = 0; i < arrlenu(snapshot->runs[list]); i++) {
            dn_run *run = &snapshot->runs[list][i];

            next = place_like(next, run->data);
            dn_run_copy(next, run);
            run->data = next;
            next += run->size;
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
