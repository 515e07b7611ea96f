/* Navigation: finding ways across a grid of costs, and steering crowds along them.
 *
 * One search serves two uses. For one traveller it is A*, and gives a path. For a crowd it covers
 * the whole grid and gives a flow field, in which every cell points along a cheapest way to the
 * goal. An agent's steering reads its cell, and sets a velocity that keeps it off walls and off
 * other agents.
 *
 *   grid.c               a grid's costs, in components
 *   map_costs.c          what a map's cells cost
 *   from_map.c           grids that follow a map
 *   wide.c               grids for agents that are wider than a cell
 *   search.c             the search
 *   route.c              A*: a search's result as cells or a path
 *   flow.c, slanted.c    flow fields; on grids that are not orthogonal
 *   separation.c         the pressure on each agent from those that it overlaps
 *   steering.c, slide.c  each agent's velocity, and keeping it out of blocked cells
 *
 * The navigator is what a registry keeps for all this. It is worked out from components, and
 * checked against them before it is used, so saves and snapshots need none of it. */
#ifndef DUNLIN_NAV_NAVIGATOR_H
#define DUNLIN_NAV_NAVIGATOR_H

#include "core/id_map.h"
#include "core/module.h"
#include "nav/flow.h"

/* How deeply other agents overlap one, summed by the way in which they push it. */
typedef struct dn_pressure {
    uint32_t generation; /* of the agent; zero if the index is not one's */
    float right, left, down, up;
} dn_pressure;

/* A search for each of some entities. */
typedef struct dn_searches {
    dn_flow_cache **list; /* an array of core/array.h */
    dn_id_map by_entity;
} dn_searches;

typedef struct dn_navigator {
    dn_searches routes;     /* by grid, for A*, which uses only their `search` */
    dn_searches flows;      /* by goal */
    dn_pressure *pressures; /* by entity index; empty if nothing touches */

    /* Scratch arrays, for reading maps. */
    struct dn_terrain *terrains;
    uint8_t *costs;
} dn_navigator;

/* Adds an empty one if the entity has none. */
dn_flow_cache *dn_searches_for(dn_searches *searches, dn_entity entity);

/* Frees those whose entities no longer lead to a grid. */
void dn_searches_prune(dn_searches *searches, const dn_registry *world,
                       const dn_nav_grid *(*grid_of)(const dn_registry *, dn_entity));

/* Refuses, on behalf of `call`, a registry that has none, and a call from a parallel system. */
dn_navigator *dn_navigator_of(dn_registry *world, const char *call);

/* The field of a goal as "flow fields" left it, or NULL. */
dn_flow_cache *dn_navigator_flow(const dn_navigator *navigator, dn_entity goal);

/* Reads a new grid for A* now, so that its first search costs no more than any other. */
void dn_navigator_prepare_routes(const dn_registry *world, dn_entity grid);

/* A*'s search of a grid, if there is one and it has the costs that `now` describes. */
dn_search *dn_navigator_current_routes(const dn_registry *world, dn_entity grid,
                                       const dn_nav_grid *now);

void dn_flows_install(dn_registry *world, dn_navigator *navigator);
void dn_separation_install(dn_registry *world, dn_navigator *navigator);
void dn_steering_install(dn_registry *world, dn_navigator *navigator);

extern const dn_module dn_nav_module;

#endif
