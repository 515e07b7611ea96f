/* Terrain is what is solid without being an entity: the tiles and shapes of placed maps. Maps are
 * in a higher layer, so they supply it through the two calls below. Casts, movers and shadows all
 * read it through this header, and so agree on what is solid. */
#ifndef DUNLIN_COLLISION_TERRAIN_H
#define DUNLIN_COLLISION_TERRAIN_H

#include "collision/convex.h"
#include "dunlin/collision.h"

/* A convex piece of a collider or of terrain, in the world. */
typedef struct dn_piece {
    dn_convex convex;
    dn_entity entity; /* the collider's, or the placed map */
    uint32_t layers;

    /* The rest are zero for a collider, and otherwise as in a dn_hit. */
    bool is_terrain, one_way;
    dn_tile tile;
    dn_cell cell;
    int layer, object;
} dn_piece;

/* The piece lasts until it returns. */
typedef void dn_piece_fn(const dn_piece *piece, void *user);

/* For the pieces that meet an area. */
typedef struct dn_piece_search {
    dn_extent area;
    uint32_t mask;    /* a piece has one of these layers; with all of them, it need have none */
    uint32_t ignores; /* and it has none of these */
    dn_piece_fn *visit;
    void *user;
} dn_piece_search;

static inline bool dn_search_admits(const dn_piece_search *search, uint32_t layers) {
    return (search->mask == DN_ALL_LAYERS || (layers & search->mask)) &&
           !(layers & search->ignores);
}

/* How something blocks. */
typedef struct dn_solidity {
    bool solid, one_way;
    uint32_t layers;
} dn_solidity;

/* One layer of a placed map that may block. It is good for the current frame. */
typedef struct dn_terrain {
    dn_entity entity;
    dn_extent bounds; /* no piece lies outside */
    double grain;     /* the side of a cell, or zero if it has none */

    /* Any thread may call it. It changes nothing, and reads the tiles as they are. */
    void (*search)(const struct dn_terrain *terrain, const dn_piece_search *search);

    /* The rest is the supplier's. */
    dn_registry *world;
    const struct dn_map *map;
    int layer;
    dn_vec2 origin;
    dn_solidity solidity;
} dn_terrain;

/* Adds a registry's terrains to an array of core/array.h. */
typedef void dn_terrain_supplier(dn_registry *world, dn_terrain **terrains);

void dn_terrain_supply(dn_registry *world, dn_terrain_supplier *supplier);

/* Fills an array with the terrains as they are now. Not for a parallel system. */
void dn_terrains_list(dn_registry *world, dn_terrain **terrains);

/* Searches each terrain of such an array whose map is still alive. */
void dn_terrains_search(const dn_terrain *terrains, const dn_piece_search *search);

/* What is to be drawn of colliders and terrain. */
typedef struct dn_outline_search {
    dn_piece_search pieces;
    bool terrain, colliders; /* which to give */
    const dn_type *with;     /* if set, only the colliders of entities that have it */
    float blend;             /* from the start of the last step, at 0, to now, at 1 */
    double finest;           /* terrain whose cells are narrower is left out */
} dn_outline_search;

/* For drawing: gives the pieces in an area, terrain first, and changes nothing that play can see.
 * It visits every collider, and `visit` must not change the registry. */
void dn_outlines_search(dn_registry *world, const dn_outline_search *search);

#endif
