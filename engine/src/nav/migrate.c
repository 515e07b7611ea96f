/* A save of format 1 holds a grid's costs in chunks, each an entity. They form a tree, which has
 * them in order when it is read level by level. A clone has only a link to its original's. */
#include "nav/grid.h"

#include "core/array.h"
#include "core/id_map.h"

#include <string.h>

enum {
    CHUNK_CELLS = 1024,
    CHUNK_BRANCHES = 16,
};

typedef struct dn_nav_chunk {
    dn_entity grid;
    dn_entity branches[CHUNK_BRANCHES];
    uint8_t costs[CHUNK_CELLS];
} dn_nav_chunk;

DN_TYPE_DEFINE(dn_nav_chunk,
               DN_FIELDS(DN_FIELD(dn_nav_chunk, grid), DN_ARRAY_FIELD(dn_nav_chunk, branches),
                         DN_ARRAY_FIELD(dn_nav_chunk, costs)));

typedef struct dn_nav_chunk_root {
    dn_entity costs_;
} dn_nav_chunk_root;

DN_TYPE_DEFINE(dn_nav_chunk_root, DN_FIELDS(DN_FIELD(dn_nav_chunk_root, costs_)));

typedef struct saved_chunk {
    dn_nav_chunk chunk;
    bool is_taken;
} saved_chunk;

static saved_chunk *find_chunk(const dn_id_map *chunks, dn_entity entity) {
    return dn_entity_is_null(entity) ? NULL : dn_id_map_get(chunks, dn_entity_key(entity));
}

static void join_chunks(dn_registry *world, const dn_id_map *chunks, dn_entity entity,
                        dn_entity root) {
    dn_nav_grid *grid = DN_MUT(world, entity, dn_nav_grid);
    int64_t left = (int64_t)grid->cells.w * grid->cells.h;
    dn_entity *queue = NULL;

    arrput(queue, root);
    for (size_t i = 0; left > 0; i++, left -= CHUNK_CELLS) {
        saved_chunk *next = find_chunk(chunks, queue[i]);
        if (!next || next->is_taken || !dn_entity_equal(next->chunk.grid, entity)) {
            break;
        }

        next->is_taken = true;
        arrappend(queue, next->chunk.branches, CHUNK_BRANCHES);
        DN_LIST_APPEND_MANY(world, grid->costs_, next->chunk.costs,
                            left < CHUNK_CELLS ? (int)left : CHUNK_CELLS);
    }

    arrfree(queue);
}

static void copy_if_clone(dn_registry *world, const dn_id_map *chunks, dn_entity entity,
                          dn_entity root) {
    const saved_chunk *first = find_chunk(chunks, root);
    const dn_nav_grid *original = first ? dn_nav_grid_get(world, first->chunk.grid) : NULL;

    if (original) {
        *DN_MUT(world, entity, dn_nav_grid) = *original;
    }
}

static void for_each_grid(dn_registry *world, const dn_migration *old, const dn_id_map *chunks,
                          void (*visit)(dn_registry *, const dn_id_map *, dn_entity, dn_entity)) {
    for (size_t i = 0; i < dn_migration_count(old, "dn_nav_grid"); i++) {
        dn_nav_chunk_root root;
        dn_entity entity;

        dn_migration_read(old, "dn_nav_grid", i, DN_TYPE(dn_nav_chunk_root), &root, &entity);
        if (DN_HAS(world, entity, dn_nav_grid)) {
            visit(world, chunks, entity, root.costs_);
        }
    }
}

void dn_nav_grids_migrate(dn_registry *world, const dn_migration *old) {
    if (old->format != 1) {
        return;
    }

    size_t count = dn_migration_count(old, "dn_nav_chunk");
    saved_chunk *all = dn_alloc(count * sizeof *all);
    dn_id_map chunks = {0};

    for (size_t i = 0; i < count; i++) {
        dn_entity entity;

        dn_migration_read(old, "dn_nav_chunk", i, DN_TYPE(dn_nav_chunk), &all[i].chunk, &entity);
        if (dn_alive(world, entity)) {
            dn_id_map_put(&chunks, dn_entity_key(entity), &all[i]);
            dn_destroy(world, entity);
        }
    }

    for_each_grid(world, old, &chunks, join_chunks);
    for_each_grid(world, old, &chunks, copy_if_clone);
    dn_id_map_free(&chunks);
    dn_free(all);
}
