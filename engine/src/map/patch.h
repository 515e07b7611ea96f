/* The tiles that play has changed in a placed map. They lie in lists, in a component of the map's
 * entity, so hashes, saves and snapshots carry them like any other.
 *
 * A tile is stored as Tiled's global number, which changes when a tileset grows or moves. So each
 * number in use has a note of which tile it meant, and a new version of the map renumbers them. */
#ifndef DUNLIN_MAP_PATCH_H
#define DUNLIN_MAP_PATCH_H

#include "dunlin/list.h"
#include "dunlin/map.h"
#include "map/model.h"

/* A patch's zero is a cell that has not changed, so this stands for one that was emptied. */
#define DN_TILE_ERASED DN_TILE_FLIP_X

/* The changes to one chunk of a layer. */
typedef struct dn_chunk_patch {
    int layer; /* its ID */
    dn_cell chunk;
    uint32_t branches[4];   /* places in the list; zero for none */
    DN_LIST(dn_tile) tiles; /* DN_CHUNK_CELLS of them */
} dn_chunk_patch;

typedef struct dn_tile_identity {
    dn_tile tile;         /* without flags */
    uint32_t id, columns; /* within its tileset; a collection of images has no columns */
    dn_id file;           /* of the tileset; zero if that is embedded */
    dn_id image;          /* zero if only `tile` is known */
    dn_string tileset, class_name;
} dn_tile_identity;

typedef DN_LIST(dn_tile_identity) dn_tile_identities;

/* It counts only while the entity's dn_tilemap has a `changed_` range, so a game that sets a new
 * dn_tilemap starts without changes. */
typedef struct dn_map_changes {
    DN_LIST(dn_chunk_patch) patches;
    dn_tile_identities identities; /* in order of tile */
    dn_id map;                     /* that those describe */
    uint64_t serial;               /* of that map; unsaved, so a load looks again */
} dn_map_changes;
DN_TYPE_DECLARE(dn_map_changes);

void dn_patches_install(dn_registry *world);

/* One chunk of a layer: the file's tiles and the changes, either of which may be NULL. */
typedef struct dn_chunk_view {
    const dn_tile *original, *changes;
} dn_chunk_view;

/* `world` may be NULL, for the file's tiles alone. Good until the next structural call. */
dn_chunk_view dn_chunk_view_of(const dn_registry *world, dn_entity map, const dn_map_layer *layer,
                               dn_cell chunk);

static inline dn_tile dn_chunk_tile(dn_chunk_view view, dn_cell cell) {
    int place = dn_place_in_chunk(cell);
    dn_tile change = view.changes ? view.changes[place] : 0;

    if (change != 0) {
        return change == DN_TILE_ERASED ? 0 : change;
    }

    return view.original ? view.original[place] : 0;
}

/* For reading many cells of a layer, which mostly share a chunk. It lasts as a view does. */
typedef struct dn_tile_cursor {
    const dn_tiles *tiles;
    dn_cell chunk;
    dn_chunk_view view;
} dn_tile_cursor;

static inline dn_tile_cursor dn_tile_cursor_of(const dn_tiles *tiles) {
    return (dn_tile_cursor){tiles, {INT32_MIN, 0}, {NULL, NULL}};
}

static inline dn_tile dn_tile_cursor_read(dn_tile_cursor *cursor, dn_cell cell) {
    const dn_tiles *tiles = cursor->tiles;
    dn_cell chunk = dn_chunk_of(cell);

    if (chunk.x != cursor->chunk.x || chunk.y != cursor->chunk.y) {
        cursor->chunk = chunk;
        cursor->view = dn_chunk_view_of(tiles->world, tiles->entity, tiles->layer, chunk);
    }

    return dn_chunk_tile(cursor->view, cell);
}

/* Without the model, the tile's number is all that is known of it. Structural. */
bool dn_patch_set_tile(dn_registry *world, dn_entity map, const dn_map_model *model, int layer,
                       dn_cell cell, dn_tile tile);

/* Whether `model` is new to the changed tiles; and renumbering them if so. */
bool dn_patches_are_behind(const dn_registry *world, dn_entity map, const dn_map_model *model);
void dn_patches_follow(dn_registry *world, dn_entity map, const dn_map_model *model);

/* Adds a tile's identity, unless it is there. `model` may be NULL. */
void dn_tile_identities_add(dn_pool *pool, dn_tile_identities *identities,
                            const dn_map_model *model, dn_tile tile);

/* The number that a map has for a tile now, or zero. */
dn_tile dn_tile_identity_find(dn_pool *pool, const dn_tile_identity *identity,
                              const dn_map_model *model);

#endif
