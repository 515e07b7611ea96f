/* Knowing which rows of a large table may have been written, so that the rest need not be visited.
 *
 * A component is written through a plain pointer, so the write itself cannot be seen. But the
 * registry hands out each such pointer, and each step, being structural, ends the life of them all.
 * So a row that nobody has asked to write since a step began is as it was then.
 *
 * Only tables with a tracked type and room for DN_TRACKED_ROWS are tracked: a smaller one is as
 * quickly read whole. There, DN_MUT of a tracked type leaves its inline path until every row counts
 * as written, which is so once a query has had a whole column to write. */
#ifndef DUNLIN_ECS_WRITES_H
#define DUNLIN_ECS_WRITES_H

#include "dunlin/query.h"
#include "ecs/state.h"

#include <stdatomic.h>

enum {
    DN_TRACKED_ROWS = 2048
};

/* Some rows of a table. One that outgrows its list stands for them all. */
typedef struct dn_row_set {
    bool all;
    uint32_t *rows; /* these two are arrays of core/array.h */
    bool *has;      /* by row */
} dn_row_set;

typedef struct dn_table_writes {
    dn_row_set written;   /* those that may differ from what they were as the step began */
    dn_row_set settled;   /* have left `written`, and wait for the one reader that clears this */
    dn_row_set announced; /* to the listener */
    size_t rows_seen;     /* any beyond are new */
    atomic_bool written_by_workers;

    /* From dn_writes_expect. The first goes down with each value, and stops below zero. */
    atomic_llong expected;
    size_t expected_rows;
} dn_table_writes;

/* The rows of a batch to visit: those listed or, without a list, the first `count`. */
typedef struct dn_rows {
    const uint32_t *list;
    size_t count;
} dn_rows;

static inline size_t dn_row_at(dn_rows rows, size_t index) {
    return rows.list ? rows.list[index] : index;
}

void dn_row_set_clear(dn_row_set *set);

/* Reading. Not for a parallel system. A batch must be a whole table, as it is if the query names no
 * sparse type. */

void dn_writes_track(dn_registry *world, const dn_type *type);

/* NULL if the batch's table is not tracked. */
dn_table_writes *dn_writes_of(const dn_iter *batch);

dn_rows dn_written_rows(const dn_iter *batch);

/* Call it as a step begins, before any pointer is handed out and once the written rows have been
 * visited. It moves them to `settled`, and ends any listening. */
void dn_writes_settle(dn_registry *world);

/* Until then, `listener` hears once of each row of a tracked table, before its value of the
 * listener's type can be written and before its entity leaves the row. */
void dn_writes_listen(dn_registry *world, const dn_write_listener *listener);

/* Starts to count the values of tracked types that are handed out from a table, for a system that
 * is about to ask for `columns` whole ones. Until the next step, the second says whether those have
 * been all, so that the table is still as that system left it. It is false if it cannot know. */
void dn_writes_expect(const dn_iter *batch, int columns);
bool dn_writes_as_expected(const dn_iter *batch);

/* Recording, for the registry itself. */

/* Call it whenever a table's columns are allocated. */
void dn_writes_fit(dn_registry *world, dn_table *table);
void dn_writes_free(dn_table *table);

/* A NULL `component` stands for all. */
void dn_writes_add(dn_registry *world, const dn_table *table, const dn_component *component,
                   size_t row, size_t count);

/* Before rows of a table's column are handed out for writing. */
static inline void dn_writes_note(dn_registry *world, const dn_table *table,
                                  const dn_component *component, size_t row, size_t count) {
    if (table->writes && component->tracked) {
        dn_writes_add(world, table, component, row, count);
    }
}

/* Before dn_table_erase_row. */
static inline void dn_writes_note_erase(dn_registry *world, const dn_table *table, size_t row) {
    if (table->writes) {
        dn_writes_add(world, table, NULL, row, 1);
        dn_writes_add(world, table, NULL, table->count - 1, 1);
    }
}

/* Before every table is emptied. */
void dn_writes_note_everything(dn_registry *world);

#endif
