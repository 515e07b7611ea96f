/* The entity component system. A registry holds entities, their components, and the systems that
 * run over them. This header says what a registry is made of.
 *
 * An entity is a handle: the index of a slot, and a generation that makes old handles stale.
 * Entities with the same set of types share an archetype table, with a column for each type, and
 * the slot records the table and the row. Adding or removing a component moves the entity to
 * another table, so a type that comes and goes often can live in a sparse set instead. A query
 * finds its tables once and then reads whole columns. While it does, nothing may move: changes of
 * structure wait in a queue of commands until the next flush.
 *
 *     slots, table, column, sparse   storage
 *     component                      from a type's description to its storage
 *     spawn, access, registry, name  making, changing, destroying and naming entities
 *     query, plan, iter              finding the tables of a query, and going through them
 *     guard, defer, queue            refusing a change that is unsafe, and deferring it
 *     hook                           calls on adding, setting and removing
 *     writes                         which rows of a large table may have been written
 *     system, step, wave             the schedule, and running systems in parallel
 *     lists                          telling the pool which lists are still held
 *     hash, snapshot/                the state hash, and copies of the state
 *
 * Lists are kept in an order taken from type names, never from addresses or from when a type was
 * first met, so that two registries given the same calls visit and report things alike. */
#ifndef DUNLIN_ECS_STATE_H
#define DUNLIN_ECS_STATE_H

#include "core/id_map.h"
#include "core/mutex.h"
#include "dunlin/hook.h"
#include "dunlin/registry.h"
#include "ecs/slots.h"
#include "ecs/sparse.h"

typedef struct dn_hook_entry {
    dn_hook handle;
    dn_hook_desc desc;
} dn_hook_entry;

/* All that a registry keeps about one type. */
typedef struct dn_component {
    dn_columns_ columns; /* first, so that the type cache leads here */
    size_t size;
    uint64_t key; /* from its name; the key of a set of types is the sum of theirs */
    bool sparse;
    bool tracked; /* see writes.h */
    bool holds_lists;
    dn_hook_entry *hooks; /* in order of serial; a removed one stays a while, with no functions */
    size_t removed_hooks;
    dn_sparse set;

    const dn_type *type; /* the first description met */
    void *defaults;
    struct dn_component **needs;
    struct dn_component **came_without; /* what was ever added beside it because it was needed */
    dn_column singleton;
} dn_component;

typedef struct dn_table_column {
    dn_column values;
    dn_component *component;
} dn_table_column;

/* The entities that have exactly one set of types, sparse ones aside.
 *
 * A table always has a spare row, and grows after that is filled. A new value can therefore be
 * copied from a pointer into the table itself. */
typedef struct dn_table {
    uint32_t index;
    bool is_asleep; /* it has dn_asleep */
    bool hooked;    /* one of its types has a hook, or completes its values */
    size_t count;
    size_t capacity;
    dn_entity *entities;
    dn_table_column *columns; /* in order of name; a tag's holds no bytes */
    size_t column_count;
    uint64_t key;
    struct dn_table_writes *writes; /* or NULL */
} dn_table;

/* See writes.h. */
typedef struct dn_write_listener {
    const dn_component *component;
    void (*hear)(void *user, const dn_table *table, size_t row, size_t count);
    void *user;
} dn_write_listener;

/* Commands, packed one after another. */
typedef struct dn_queue {
    char *bytes;
    size_t size;
    size_t capacity;
} dn_queue;

/* New commands join `waiting` while those in `applying` run. */
typedef struct dn_backlog {
    dn_queue waiting;
    dn_queue applying;
    bool busy;
} dn_backlog;

/* Why structural calls are being refused. Loops are tracked apart; see guard.h. */
typedef enum dn_lock {
    DN_UNLOCKED = 0,
    DN_LOCKED_BY_HOOK,
    DN_LOCKED_BY_SYSTEM,
    DN_LOCKED_BY_WORKERS, /* other threads are reading, so not even a cache may change */
} dn_lock;

typedef struct dn_schedule {
    struct dn_system_entry **systems; /* read them through dn_schedule_systems */
    struct dn_system_entry **running; /* as they were when this step began */
    struct dn_system_entry **removed; /* freed when this step ends */
    struct dn_job *jobs;              /* kept between steps, for their queues' storage */
    size_t job_count;                 /* of the wave that is running */
    uint32_t *unclaimed;              /* scratch, for handing back entity slots */
    dn_id_map by_serial, by_name;
    bool unsorted;      /* `systems` is not in running order */
    bool has_gaps;      /* it has NULLs, where systems were removed */
    uint64_t lone_runs; /* of systems that ran by themselves, for caches to go by */
    bool stepping;

    void (*observer)(const struct dn_job *job, void *user); /* called on the stepping thread */
    void *observer_user;
} dn_schedule;

struct dn_registry {
    dn_directory_ directory; /* first, for the inline look-up */
    dn_lock lock;
    uint64_t structure; /* counts structural calls */
    dn_slots slots;
    size_t entity_count;

    dn_table **tables;       /* by index; the entry for DN_NO_TABLE is NULL */
    dn_id_map tables_by_key; /* a set of types, to the table for it and all that it needs */
    uint64_t last_key;       /* the latest look-up in that map */
    dn_table *last_table;
    dn_table **tracked_tables; /* those that have `writes` */
    dn_write_listener write_listener;

    dn_component **components;  /* in order of name */
    dn_component **sparse_used; /* likewise: the sparse ones that have had storage */
    const dn_component *links;  /* see dn_notify_outermost; may be NULL */
    dn_id_map components_by_name;
    dn_id_map components_by_address;

    struct dn_plan **plans;
    dn_id_map plans_by_key;
    dn_mutex plans_lock;

    dn_backlog commands;
    dn_backlog reactions; /* commands from hooks, which do not wait for a flush */
    bool reacting;        /* new commands are reactions */
    int set_depth;        /* calls of dn_set whose hooks have not returned */
    bool restoring;       /* hooks are running for snapshot/portable.h */

    dn_schedule schedule;
    dn_id_map entities_by_name; /* to one more than the index; follows the dn_name components */
    bool has_names;
    uint64_t last_serial;
    struct dn_module_state *module_states; /* in order of name */
    dn_table **restored_tables;            /* scratch: the table for each of a snapshot's */

    dn_pool *pool;
    const dn_bus *list_bus; /* whose waiting events may hold its lists; by default `bus` */
    uint64_t collected_at;  /* `structure`, as the last step began */

    dn_bus *bus;
    dn_tasks tasks;
};

#endif
