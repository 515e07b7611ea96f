/* The outlines that cast shadows. Pieces that abut, such as the tiles of a wall, are joined along
 * the edges that they share, so that a wall does not shade itself. */
#ifndef DUNLIN_LIGHT_CASTERS_H
#define DUNLIN_LIGHT_CASTERS_H

#include "collision/terrain.h"

/* A half-edge. Those of a piece go clockwise. */
typedef struct dn_caster_edge {
    dn_vec2 from, to;
    int previous; /* the edge of its piece that ends at `from` */
    int twin;     /* the edge of another piece that it lies against, or -1 */
    int piece;    /* the first edge of its piece */
    uint32_t layers;
} dn_caster_edge;

/* All of a collider, or one piece of terrain. */
typedef struct dn_caster {
    dn_extent extent;
    dn_entity collider; /* null for terrain */
    uint32_t layers;
    int first, end; /* its edges */
} dn_caster;

/* Arrays of core/array.h. All zero is empty. */
typedef struct dn_casters {
    dn_caster *all;
    dn_caster_edge *edges;
    int *slots; /* a hash table of edges, for finding twins */
} dn_casters;

/* Replaces them with those in an area that are on a layer in `mask`, as drawn at `alpha`. */
void dn_casters_gather(dn_casters *casters, dn_registry *world, dn_extent area, uint32_t mask,
                       float alpha);
void dn_casters_free(dn_casters *casters);

/* For an edge without a twin: the one before it in the joined outline. */
const dn_caster_edge *dn_edge_before(const dn_casters *casters, const dn_caster_edge *edge);

bool dn_caster_contains(const dn_casters *casters, const dn_caster *caster, dn_vec2 point);

#endif
