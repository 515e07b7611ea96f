/* A flow field: for every cell, the way towards one goal (Emerson, "Crowd Pathfinding and Steering
 * Using Flow Field Tiles", in Game AI Pro). It is worked out again when the costs change or the
 * goal enters another cell, and any number of agents read it. */
#ifndef DUNLIN_NAV_FLOW_H
#define DUNLIN_NAV_FLOW_H

#include "collision/convex.h"
#include "nav/search.h"

#include <math.h>

typedef struct dn_flow_cache {
    dn_entity owner; /* the goal */
    dn_vec2 target;  /* the goal's position */
    int goal_place;
    dn_search search;

    dn_affine axes; /* from steps to pixels */
    dn_vec2 size;   /* of a cell, between its opposite edges */
    float side;     /* the shorter of those */

    /* For a grid that is not orthogonal: see slanted.c. */
    dn_affine to_lattice, from_lattice;
    dn_convex outline; /* of a cell, about its middle */
    dn_edge edges[DN_EDGE_LIMIT];

    /* By place, the one move that is taken, or DN_MOVES for none; and each one's direction in the
     * world, where cells need not be square. */
    uint8_t *choices;
    dn_vec2 directions[DN_MOVES + 1];
} dn_flow_cache;

/* Where a point is in a grid. */
typedef struct dn_spot {
    int place;      /* zero, which is on the blocked border, for anywhere outside */
    dn_vec2 inside; /* from the top left of its cell, or from the middle of a hexagon */
} dn_spot;

static inline dn_vec2 dn_flow_pixels(const dn_flow_cache *flow, dn_cell steps) {
    return dn_vec2_add(dn_vec2_scale(flow->axes.x_axis, (float)steps.x),
                       dn_vec2_scale(flow->axes.y_axis, (float)steps.y));
}

static inline bool dn_flow_is_slanted(const dn_flow_cache *flow) {
    return flow->search.grid.orientation != DN_ORIENTATION_ORTHOGONAL;
}

void dn_flow_take_slant(dn_flow_cache *flow);
dn_spot dn_flow_locate_slanted(const dn_flow_cache *flow, dn_vec2 point);
dn_vec2 dn_flow_way_slanted(const dn_flow_cache *flow, dn_spot spot, dn_vec2 bearing);
dn_vec2 dn_flow_slide_among_hexagons(const dn_flow_cache *flow, dn_spot from, dn_vec2 move,
                                     float clearance);

static inline dn_spot dn_flow_locate(const dn_flow_cache *flow, dn_vec2 point) {
    if (dn_flow_is_slanted(flow)) {
        return dn_flow_locate_slanted(flow, point);
    }

    const dn_nav_grid *grid = &flow->search.grid;
    float x = (point.x - grid->origin.x) / grid->cell_size.x - (float)grid->cells.x;
    float y = (point.y - grid->origin.y) / grid->cell_size.y - (float)grid->cells.y;

    if (!(x >= 0 && y >= 0 && x < (float)grid->cells.w && y < (float)grid->cells.h)) {
        return (dn_spot){0};
    }

    int column = (int)x;
    int row = (int)y;

    return (dn_spot){
        (row + 1) * flow->search.stride + column + 1,
        {(x - (float)column) * grid->cell_size.x, (y - (float)row) * grid->cell_size.y}};
}

static inline bool dn_flow_is_open(const dn_flow_cache *flow, dn_spot spot) {
    return flow->search.costs[spot.place] != DN_NAV_BLOCKED;
}

/* Whether the bearing of the goal is itself a cheapest way from a place.
 *
 * Eight directions alone would herd a crowd into eight lanes. But in the open, the straight move
 * and the diagonal one either side of the bearing are equally cheap, and then so is any mixture. */
static inline bool dn_flow_is_direct(const dn_flow_cache *flow, int place, dn_vec2 bearing) {
    static const uint8_t moves_around[8] = {0x03, 0x18, 0x81, 0x30, 0x06, 0x0c, 0xc0, 0x60};
    bool steep = fabsf(bearing.y) * flow->size.x > fabsf(bearing.x) * flow->size.y;
    unsigned around = moves_around[steep << 2 | (bearing.y < 0) << 1 | (bearing.x < 0)];

    return ((flow->search.ways[place] & around) == around) | (place == flow->goal_place);
}

/* Which way to go from a spot, given the bearing of the goal. Zero if there is no way. */
static inline dn_vec2 dn_flow_way(const dn_flow_cache *flow, dn_spot spot, dn_vec2 bearing) {
    if (dn_flow_is_slanted(flow)) {
        return dn_flow_way_slanted(flow, spot, bearing);
    }

    /* An index, because a branch here cannot be predicted. */
    dn_vec2 ways[2] = {flow->directions[flow->choices[spot.place]], bearing};
    return ways[dn_flow_is_direct(flow, spot.place, bearing)];
}

/* What is left of a move from an open cell, once it keeps `clearance` from blocked ones. The
 * move is at most half of `side`, so that it can meet only the cell's neighbours. */
dn_vec2 dn_flow_slide(const dn_flow_cache *flow, dn_spot from, dn_vec2 move, float clearance);

void dn_flow_destroy(dn_flow_cache *flow);

#endif
