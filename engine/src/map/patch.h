/* Run-time changes to a placed map. Each chunk that has any gets an entity with a patch, so hashes,
 * saves and copies of a registry carry them like any other component.
 *
 * A map's patches link to each other as a tree that branches on the bits of a hash. There is no
 * index beside the components that a load could leave stale. */
#ifndef DUNLIN_MAP_PATCH_H
#define DUNLIN_MAP_PATCH_H

#include "dunlin/map.h"
#include "map/model.h"

enum {
    DN_PATCH_BRANCHES = 4
};

/* A patch's zero is a cell that has not changed, so this stands for one that was emptied. */
#define DN_TILE_ERASED DN_TILE_FLIP_X

typedef struct dn_tile_patch {
    dn_entity map;
    int layer; /* its ID; zero is for the marks of objects that became entities */
    dn_cell chunk;
    dn_entity branches[DN_PATCH_BRANCHES];
    dn_tile tiles[DN_CHUNK_CELLS];
} dn_tile_patch;
DN_TYPE_DECLARE(dn_tile_patch);

/* Makes a map's patches go with it. */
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

/* These two are structural. */
bool dn_patch_set_tile(dn_registry *world, dn_entity map, int layer, dn_cell cell, dn_tile tile);
bool dn_patch_hide_object(dn_registry *world, dn_entity map, int object);

bool dn_patch_hides_object(const dn_registry *world, dn_entity map, int object);

#endif
