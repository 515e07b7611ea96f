/* The inside of a snapshot: lists of runs of bytes, and one buffer that holds them all.
 *
 * A capture (capture.c) first lists the runs where they lie, and then seals the snapshot, which
 * copies them. So the size is known before the buffer grows, and the cost is one memcpy for each
 * column. apply.c puts a snapshot back, and compare.c finds where two differ.
 *
 * Saves go the same way: one is encoded from a listed snapshot, and decoded into the kind that
 * portable.h describes. */
#ifndef DUNLIN_ECS_SNAPSHOT_SNAPSHOT_H
#define DUNLIN_ECS_SNAPSHOT_SNAPSHOT_H

#include "dunlin/snapshot.h"

typedef struct dn_run {
    const void *data;
    size_t size;            /* in bytes */
    const dn_type *type;    /* NULL for bytes that are only copied */
    size_t count;           /* of values, records or indices */
    const char *name;       /* of what it is, for a difference */
    const uint32_t *owners; /* of a set: the index of each value's entity */
} dn_run;

typedef enum dn_run_list {
    DN_RUNS_BOOKS,   /* see dn_book */
    DN_RUNS_COLUMNS, /* table by table */
    DN_RUNS_SETS,    /* these three are in order of name */
    DN_RUNS_SINGLETONS,
    DN_RUNS_MODULE_STATE,
    DN_RUNS_SCENE, /* the rest are empty in a snapshot of a registry alone */
    DN_RUNS_EVENTS,
    DN_RUNS_UNHASHED,
    DN_RUN_LIST_COUNT,
} dn_run_list;

/* The registry's own records. A table's list of entities is not kept: the slots imply it. */
typedef enum dn_book {
    DN_BOOK_SLOTS,
    DN_BOOK_FREE,
    DN_BOOK_COMMANDS,
    DN_BOOK_REACTIONS,
} dn_book;

typedef struct dn_saved_table {
    uint64_t key;
    size_t count;
    size_t first_column; /* an empty table lists none */
    size_t column_count;
    bool needs_defaults; /* if portable: an entity lacks a type that is required of it */
} dn_saved_table;

/* The lists are arrays of core/array.h. */
struct dn_snapshot {
    dn_run *runs[DN_RUN_LIST_COUNT];
    dn_saved_table *tables; /* by the index that the slots' records hold */
    uint64_t *disabled;     /* keys of systems; see dn_system_key */
    uint64_t scene;         /* the identity of the scene that it is of, or zero */

    dn_pool *pool;     /* where its values' lists are; may be NULL if there are none */
    dn_pool *own_pool; /* which `pool` is once it is sealed */

    bool portable; /* these two are for portable.h */
    uint32_t *living;

    char *bytes;
    size_t capacity;
    size_t warmed; /* by dn_snapshot_warm */
};

static inline dn_run dn_run_of_bytes(const void *data, size_t size) {
    return (dn_run){.data = data, .size = size};
}

static inline dn_run dn_run_of(const char *name, const dn_type *type, const void *values,
                               size_t count) {
    return (dn_run){values, count * type->size, type, count, name, NULL};
}

static inline const void *dn_run_at(const dn_run *run, size_t row) {
    return (const char *)run->data + row * run->type->size;
}

/* The first run of a type in a list, or NULL. */
dn_run *dn_snapshot_find(const dn_snapshot *snapshot, dn_run_list list, const dn_type *type);

/* Gives a snapshot that is being decoded a pool of its own, and returns that. */
dn_pool *dn_snapshot_own_pool(dn_snapshot *snapshot);

/* Copies a run's bytes. `to` may be NULL if there are none. */
void dn_run_copy(void *to, const dn_run *run);

/* Whether no step, hook, loop or command of the registry is under way. */
bool dn_is_at_rest(const dn_registry *world);

/* Each refuses on behalf of `call`: a registry that is not at rest, and a snapshot with nothing in
 * it. */
bool dn_check_at_rest(const dn_registry *world, const char *call);
bool dn_check_taken(const dn_snapshot *snapshot, const char *call);

/* Replaces the lists with a registry's. More runs may be added until the snapshot is sealed, and
 * what they point to must not change before then. */
bool dn_snapshot_list(dn_snapshot *snapshot, const dn_registry *world, const char *call);
void dn_snapshot_add(dn_snapshot *snapshot, dn_run_list list, dn_run run);
void dn_snapshot_list_events(dn_snapshot *snapshot, const dn_bus *bus);
void dn_snapshot_seal(dn_snapshot *snapshot);

/* Gives an unused snapshot as much memory as `model` has, and at each call writes to another of
 * `shares` of it. The system supplies pages at their first use, which can take five times as long
 * as the copy. It must be captured into before any other use. */
void dn_snapshot_warm(dn_snapshot *snapshot, const dn_snapshot *model, size_t shares);

/* Restores a registry at rest from any snapshot that has been taken, or changes nothing. */
bool dn_snapshot_apply(const dn_snapshot *snapshot, dn_registry *world, const char *call);

/* Does so again for the slots alone. No entity may have come, gone or moved since. */
void dn_snapshot_apply_slots(const dn_snapshot *snapshot, dn_registry *world);

/* And for the modules' state alone. */
void dn_snapshot_apply_module_state(const dn_snapshot *snapshot, dn_registry *world);

/* Puts the snapshot's events in place of those that wait on a bus. */
void dn_snapshot_post_events(const dn_snapshot *snapshot, dn_bus *bus);

/* Names the system at a place in the schedule, alike in any registry with the same systems. */
uint64_t dn_system_key(const dn_registry *world, size_t place);

#endif
