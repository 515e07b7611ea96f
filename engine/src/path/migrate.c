/* A save of format 1 holds a path as a chain of entities, each with a piece of it. A piece begins
 * with the last point of the one before. A clone has its own first piece, and its original's
 * others.
 */
#include "path/path.h"

#include "core/id_map.h"
#include "dunlin/memory.h"
#include "dunlin/migration.h"

enum {
    PIECE_POINTS = 16
};

typedef struct dn_path_piece {
    int count; /* of the whole path */
    bool continues;
    dn_entity owner_, next_;
    dn_vec2 points_[PIECE_POINTS];
    float distances_[PIECE_POINTS];
} dn_path_piece;

DN_TYPE_DEFINE(dn_path_piece,
               DN_FIELDS(DN_FIELD(dn_path_piece, count), DN_FIELD(dn_path_piece, continues),
                         DN_FIELD(dn_path_piece, owner_), DN_FIELD(dn_path_piece, next_),
                         DN_ARRAY_FIELD(dn_path_piece, points_),
                         DN_ARRAY_FIELD(dn_path_piece, distances_)));

typedef struct saved_piece {
    dn_path_piece piece;
    dn_entity entity;
    bool is_taken;
} saved_piece;

static saved_piece *next_of(const dn_id_map *pieces, const saved_piece *at) {
    dn_entity next = at->piece.next_;
    return dn_entity_is_null(next) ? NULL : dn_id_map_get(pieces, dn_entity_key(next));
}

static void join_pieces(dn_registry *world, const dn_id_map *pieces, const saved_piece *first) {
    dn_path *path = DN_MUT(world, first->entity, dn_path);
    const saved_piece *at = first;

    path->count = 0;
    for (int i = 0; path->count < first->piece.count; i++, path->count++) {
        if (i == PIECE_POINTS) {
            saved_piece *next = next_of(pieces, at);
            if (!next || next->is_taken || !dn_entity_equal(next->piece.owner_, first->entity)) {
                return;
            }

            next->is_taken = true;
            at = next;
            i = 1;
        }

        DN_LIST_APPEND(world, path->points_, at->piece.points_[i]);
        DN_LIST_APPEND(world, path->distances_, at->piece.distances_[i]);
        path->length = at->piece.distances_[i];
    }
}

static void copy_if_clone(dn_registry *world, const dn_id_map *pieces, const saved_piece *first) {
    const saved_piece *next = next_of(pieces, first);
    const dn_path *original = next ? DN_GET(world, next->piece.owner_, dn_path) : NULL;

    if (original) {
        *DN_MUT(world, first->entity, dn_path) = *original;
    }
}

static bool starts_path(const dn_registry *world, const saved_piece *at) {
    return !at->piece.continues && DN_HAS(world, at->entity, dn_path);
}

void dn_paths_migrate(dn_registry *world, const dn_migration *old) {
    size_t count = old->format == 1 ? dn_migration_count(old, "dn_path") : 0;
    saved_piece *all = dn_alloc(count * sizeof *all);
    dn_id_map pieces = {0};

    for (size_t i = 0; i < count; i++) {
        dn_migration_read(old, "dn_path", i, DN_TYPE(dn_path_piece), &all[i].piece, &all[i].entity);

        if (all[i].piece.continues && dn_alive(world, all[i].entity)) {
            dn_id_map_put(&pieces, dn_entity_key(all[i].entity), &all[i]);
            dn_destroy(world, all[i].entity);
        }
    }

    for (size_t i = 0; i < count; i++) {
        if (starts_path(world, &all[i])) {
            join_pieces(world, &pieces, &all[i]);
        }
    }

    for (size_t i = 0; i < count; i++) {
        if (starts_path(world, &all[i])) {
            copy_if_clone(world, &pieces, &all[i]);
        }
    }

    dn_id_map_free(&pieces);
    dn_free(all);
}
