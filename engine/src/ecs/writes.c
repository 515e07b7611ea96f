#include "ecs/writes.h"

#include "core/array.h"
#include "ecs/component.h"

#include <string.h>

enum {
    /* A row in a list costs several times what it does in a sweep of the table. */
    ROWS_FOR_EACH_LISTED = 8,
    /* So few stay written, rather than settle only to be written again. */
    UNSETTLED_ROWS = 128,
};

static void fit_set(dn_row_set *set, size_t capacity) {
    size_t more = capacity - arrlenu(set->has);

    if (more > 0) {
        memset(arraddnptr(set->has, more), 0, more);
        arrsetcap(set->rows, capacity / ROWS_FOR_EACH_LISTED);
    }
}

/* Whether so many more rows would make it stand for all. */
static bool is_full(const dn_row_set *set, size_t more) {
    return set->all || arrlenu(set->rows) + more > arrlenu(set->has) / ROWS_FOR_EACH_LISTED;
}

static void add_rows(dn_row_set *set, size_t first, size_t count) {
    set->all = is_full(set, count);

    for (size_t row = first; !set->all && row < first + count; row++) {
        if (!set->has[row]) {
            set->has[row] = true;
            arrput(set->rows, (uint32_t)row);
        }
    }
}

static void drop_rows_from(dn_row_set *set, size_t end) {
    for (size_t i = arrlenu(set->rows); i-- > 0;) {
        if (set->rows[i] >= end) {
            set->has[set->rows[i]] = false;
            arrdelswap(set->rows, i);
        }
    }
}

void dn_row_set_clear(dn_row_set *set) {
    drop_rows_from(set, 0);
    set->all = false;
}

static bool is_counting(const dn_table_writes *writes) {
    return atomic_load_explicit(&writes->expected, memory_order_relaxed) >= 0;
}

static bool is_recording(const dn_table_writes *writes) {
    return !(writes->written.all && writes->announced.all) || is_counting(writes);
}

/* Lets DN_MUT take its inline path wherever it has nothing to record. */
static void publish(const dn_table *table) {
    bool records = table->writes && is_recording(table->writes);

    for (size_t i = 0; i < table->column_count; i++) {
        dn_component *component = table->columns[i].component;

        component->columns.writable[table->index] =
            records && component->tracked ? NULL : table->columns[i].values.data;
    }
}

static bool has_tracked_type(const dn_table *table) {
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].component->tracked) {
            return true;
        }
    }

    return false;
}

void dn_writes_fit(dn_registry *world, dn_table *table) {
    if (!table->writes && table->capacity >= DN_TRACKED_ROWS && has_tracked_type(table)) {
        table->writes = dn_alloc(sizeof *table->writes);
        table->writes->announced.all = true;
        table->writes->expected = -1;
        arrput(world->tracked_tables, table);
    }

    if (table->writes) {
        fit_set(&table->writes->written, table->capacity);
        fit_set(&table->writes->settled, table->capacity);
        fit_set(&table->writes->announced, table->capacity);
    }

    publish(table);
}

static void free_set(dn_row_set *set) {
    arrfree(set->rows);
    arrfree(set->has);
}

void dn_writes_free(dn_table *table) {
    if (table->writes) {
        free_set(&table->writes->written);
        free_set(&table->writes->settled);
        free_set(&table->writes->announced);
        dn_free(table->writes);
    }
}

void dn_writes_track(dn_registry *world, const dn_type *type) {
    dn_component *component = dn_component_of(world, type, __func__);
    if (!component) {
        return;
    }

    component->tracked = true;

    for (size_t i = 1; i < arrlenu(world->tables); i++) {
        dn_writes_fit(world, world->tables[i]);
    }
}

static void announce(const dn_write_listener *listener, const dn_table *table, size_t row,
                     size_t count) {
    dn_row_set *announced = &table->writes->announced;

    if (announced->all || (count == 1 && announced->has[row])) {
        return;
    }

    add_rows(announced, row, count);
    listener->hear(listener->user, table, announced->all ? 0 : row,
                   announced->all ? table->count : count);
}

void dn_writes_add(dn_registry *world, const dn_table *table, const dn_component *component,
                   size_t row, size_t count) {
    dn_table_writes *writes = table->writes;
    bool recorded = is_recording(writes);

    if (is_counting(writes)) {
        writes->expected -= (long long)count;
    }

    if (world->lock == DN_LOCKED_BY_WORKERS) {
        /* Loaded first, so that threads do not take the cache line from one another. */
        if (!atomic_load_explicit(&writes->written_by_workers, memory_order_relaxed)) {
            atomic_store_explicit(&writes->written_by_workers, true, memory_order_relaxed);
        }

        return;
    }

    if (!component || component == world->write_listener.component) {
        announce(&world->write_listener, table, row, count);
    }

    writes->written.all |= atomic_load_explicit(&writes->written_by_workers, memory_order_relaxed);
    add_rows(&writes->written, row, count);

    if (recorded && !is_recording(writes)) {
        publish(table);
    }
}

void dn_writes_note_everything(dn_registry *world) {
    for (size_t i = 0; i < arrlenu(world->tracked_tables); i++) {
        dn_table *table = world->tracked_tables[i];

        dn_writes_add(world, table, NULL, 0, table->count);
        table->writes->rows_seen = 0;
    }
}

/* Adding a row records nothing, so new ones are found here. */
static dn_table_writes *catch_up(const dn_table *table) {
    dn_table_writes *writes = table->writes;
    bool was_all = writes->written.all;

    writes->written.all |= atomic_load_explicit(&writes->written_by_workers, memory_order_relaxed);
    drop_rows_from(&writes->written, table->count);

    if (table->count > writes->rows_seen) {
        add_rows(&writes->written, writes->rows_seen, table->count - writes->rows_seen);
    }

    if (writes->written.all && !was_all) {
        publish(table);
    }

    writes->rows_seen = table->count;
    return writes;
}

dn_table_writes *dn_writes_of(const dn_iter *batch) {
    return batch->state_.table->writes ? catch_up(batch->state_.table) : NULL;
}

dn_rows dn_written_rows(const dn_iter *batch) {
    const dn_table_writes *writes = dn_writes_of(batch);

    if (!writes || writes->written.all) {
        return (dn_rows){NULL, batch->count};
    }

    return (dn_rows){writes->written.rows, arrlenu(writes->written.rows)};
}

void dn_writes_expect(const dn_iter *batch, int columns) {
    const dn_table *table = batch->state_.table;

    if (table->writes) {
        table->writes->expected = (long long)table->count * columns;
        table->writes->expected_rows = table->count;
        publish(table);
    }
}

bool dn_writes_as_expected(const dn_iter *batch) {
    const dn_table *table = batch->state_.table;

    return table->writes && table->writes->expected == 0 &&
           table->writes->expected_rows == table->count;
}

static void settle(dn_table_writes *writes) {
    dn_row_set *written = &writes->written;

    writes->settled.all |= written->all;
    written->all = false;
    writes->expected = -1;
    writes->announced.all = true;
    atomic_store_explicit(&writes->written_by_workers, false, memory_order_relaxed);

    if (arrlenu(written->rows) > UNSETTLED_ROWS) {
        for (size_t i = 0; i < arrlenu(written->rows); i++) {
            add_rows(&writes->settled, written->rows[i], 1);
        }

        dn_row_set_clear(written);
    }
}

void dn_writes_settle(dn_registry *world) {
    for (size_t i = 0; i < arrlenu(world->tracked_tables); i++) {
        settle(catch_up(world->tracked_tables[i]));
        publish(world->tracked_tables[i]);
    }
}

void dn_writes_listen(dn_registry *world, const dn_write_listener *listener) {
    world->write_listener = *listener;

    for (size_t i = 0; i < arrlenu(world->tracked_tables); i++) {
        dn_row_set_clear(&world->tracked_tables[i]->writes->announced);
        publish(world->tracked_tables[i]);
    }
}
