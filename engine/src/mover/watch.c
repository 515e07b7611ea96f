#include "mover/watch.h"

#include "core/array.h"
#include "dunlin/hierarchy.h"
#include "dunlin/map.h"
#include "ecs/writes.h"

#include <string.h>

enum {
    COLUMNS = 3
};

/* Columns stay where they are until a structural call. */
typedef struct watched_column {
    const char *live;
    size_t size; /* of a value */
    size_t copy; /* in `values` */
} watched_column;

typedef struct dn_watched_table {
    watched_column columns[COLUMNS];
    const dn_entity *entities;
    const dn_collider *colliders;
    size_t first_row; /* in `first_points` */
    bool has_points, has_maps;
} watched_table;

static const dn_query_desc solids = {{DN_READ(dn_solid), DN_READ(dn_collider),
                                      DN_READ(dn_transform), DN_OPTIONAL(dn_world_transform)}};

void dn_solid_watch_install(dn_registry *world) {
    dn_writes_track(world, DN_TYPE(dn_solid));
    dn_writes_track(world, DN_TYPE(dn_collider));
}

void dn_solid_watch_free(dn_solid_watch *watch) {
    dn_obstacles_free(&watch->obstacles);
    arrfree(watch->tables);
    arrfree(watch->values);
    arrfree(watch->points);
    arrfree(watch->first_points);
}

static size_t point_count_of(const dn_registry *world, const dn_collider *collider) {
    return dn_shape_has_points(collider->shape) ? (size_t)DN_LIST_COUNT(world, collider->points)
                                                : 0;
}

static void copy_points(dn_solid_watch *watch, const dn_registry *world, watched_table *table,
                        size_t row) {
    const dn_collider *collider = &table->colliders[row];
    size_t count = point_count_of(world, collider);

    watch->first_points[table->first_row + row] = arrlenu(watch->points);
    if (count > 0) {
        arrappend(watch->points, DN_LIST_ITEMS(world, collider->points), count);
        table->has_points = true;
    }
}

static watched_column copy_column(dn_solid_watch *watch, const void *live, size_t size,
                                  size_t count) {
    watched_column column = {live, size, arrlenu(watch->values)};
    size_t bytes = size * count;

    arrappend(watch->values, column.live, bytes);
    return column;
}

static void copy_table(dn_solid_watch *watch, const dn_registry *world, const dn_iter *batch) {
    const dn_world_transform *placed = DN_COLUMN(batch, dn_world_transform);
    size_t count = batch->count;
    watched_table table = {.entities = batch->entities,
                           .colliders = DN_COLUMN(batch, dn_collider),
                           .first_row = arrlenu(watch->first_points),
                           .has_maps = DN_HAS(world, batch->entities[0], dn_tilemap)};

    table.columns[0] = copy_column(watch, DN_COLUMN(batch, dn_solid), sizeof(dn_solid), count);
    table.columns[1] = copy_column(watch, table.colliders, sizeof(dn_collider), count);
    table.columns[2] =
        placed ? copy_column(watch, placed, sizeof *placed, count)
               : copy_column(watch, DN_COLUMN(batch, dn_transform), sizeof(dn_transform), count);
    arrsetlen(watch->first_points, table.first_row + count);

    for (size_t row = 0; row < count; row++) {
        copy_points(watch, world, &table, row);
    }

    arrput(watch->tables, table);
    watch->has_families |= placed != NULL;
    watch->listed += count;
}

static void list_all(dn_solid_watch *watch, dn_registry *world) {
    /* What an earlier list lacks has no shift. */
    static const dn_obstacles nothing;

    dn_obstacles_list(&watch->obstacles, world, &nothing);
    watch->obstacles.live = world;
    watch->patches = 0;
    watch->has_families = false;
    arrclear(watch->tables);
    arrclear(watch->values);
    arrclear(watch->points);
    arrclear(watch->first_points);

    for (dn_iter it = dn_query(world, &solids); dn_iter_next(&it);) {
        copy_table(watch, world, &it);
    }
}

/* This and the other patches return false if it takes list_all. Each leaves old pieces behind and
 * loosens the tree, so there are no more of them than repay that. */
static bool patch_row(dn_solid_watch *watch, dn_registry *world, watched_table *table, size_t row) {
    if (++watch->patches > arrlenu(watch->first_points) + arrlenu(watch->obstacles.nodes)) {
        return false;
    }

    for (int i = 0; i < COLUMNS; i++) {
        const watched_column *column = &table->columns[i];
        size_t at = row * column->size;

        memcpy(watch->values + column->copy + at, column->live + at, column->size);
    }

    copy_points(watch, world, table, row);
    watch->listed++;
    return dn_block_list_again(&watch->obstacles, world, table->entities[row]);
}

static bool has_same_values(const dn_solid_watch *watch, const watched_table *table, size_t first,
                            size_t count) {
    for (int i = 0; i < COLUMNS; i++) {
        const watched_column *column = &table->columns[i];
        size_t at = first * column->size;

        if (memcmp(watch->values + column->copy + at, column->live + at, count * column->size) !=
            0) {
            return false;
        }
    }

    return true;
}

/* By halves, since one long comparison is much quicker than one for each row. */
static bool patch_values(dn_solid_watch *watch, dn_registry *world, watched_table *table,
                         size_t first, size_t count) {
    size_t half = count / 2;

    if (has_same_values(watch, table, first, count)) {
        return true;
    }

    if (count == 1) {
        return patch_row(watch, world, table, first);
    }

    return patch_values(watch, world, table, first, half) &&
           patch_values(watch, world, table, first + half, count - half);
}

/* A kept pointer changes points and leaves their handle as it was. */
static bool has_same_points(const dn_solid_watch *watch, const dn_registry *world,
                            const watched_table *table, size_t row) {
    const dn_collider *collider = &table->colliders[row];
    size_t count = point_count_of(world, collider);

    return count == 0 ||
           memcmp((const char *)&watch->points[watch->first_points[table->first_row + row]],
                  (const char *)DN_LIST_ITEMS(world, collider->points),
                  count * sizeof(dn_vec2)) == 0;
}

static bool patch_rows(dn_solid_watch *watch, dn_registry *world, watched_table *table,
                       size_t first, size_t count) {
    bool patched = patch_values(watch, world, table, first, count);

    for (size_t row = first; patched && table->has_points && row < first + count; row++) {
        patched = has_same_points(watch, world, table, row) || patch_row(watch, world, table, row);
    }

    watch->compared += count;
    return patched;
}

static bool patch_table(dn_solid_watch *watch, dn_registry *world, watched_table *table,
                        const dn_iter *batch) {
    dn_rows rows = dn_written_rows(batch);
    bool patched = true;

    /* A map's block is made from its terrains, which are listed each time. */
    if (table->has_maps) {
        for (size_t row = 0; patched && row < batch->count; row++) {
            patched = patch_row(watch, world, table, row);
        }
    } else if (rows.list) {
        for (size_t i = 0; patched && i < rows.count; i++) {
            patched = patch_rows(watch, world, table, rows.list[i], 1);
        }
    } else {
        patched = patch_rows(watch, world, table, 0, rows.count);
    }

    return patched;
}

static bool patch_all(dn_solid_watch *watch, dn_registry *world) {
    watched_table *table = watch->tables;

    if (watch->has_families) {
        dn_hierarchy_update(world);
    }

    dn_terrains_list(world, &watch->obstacles.terrains);

    for (dn_iter it = dn_query(world, &solids); dn_iter_next(&it);) {
        if (!patch_table(watch, world, table++, &it)) {
            return false;
        }
    }

    return true;
}

/* The same while tables keep their rows and written rows stay so, which one of the systems ends.
 * Zero in the middle of a structural call, which has been counted and may yet move rows. */
static uint64_t epoch_of(const dn_registry *world) {
    bool is_changing =
        world->lock == DN_LOCKED_BY_HOOK || world->reactions.busy || world->restoring;

    return is_changing ? 0 : world->structure + world->schedule.lone_runs;
}

void dn_solid_watch_update(dn_solid_watch *watch, dn_registry *world) {
    uint64_t epoch = epoch_of(world);

    if (epoch == 0 || epoch != watch->epoch || !patch_all(watch, world)) {
        list_all(watch, world);
        watch->epoch = epoch;
    }
}
