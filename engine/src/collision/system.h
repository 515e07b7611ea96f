/* A registry's collision state, for the queries and for the scene. */
#ifndef DUNLIN_COLLISION_SYSTEM_H
#define DUNLIN_COLLISION_SYSTEM_H

#include "collision/events.h"
#include "collision/sweep.h"
#include "collision/terrain.h"
#include "core/module.h"

typedef struct dn_collision {
    dn_space start;   /* the colliders as the step began */
    dn_space present; /* after a refresh, and outside a step */
    bool is_refreshed;
    bool has_start; /* no restore has come since */
    bool held;

    dn_contact_log log;
    dn_sweeper sweeper;
    dn_open_contact *shown; /* scratch, for snapshots */
    dn_split_cache splits;

    dn_terrain_supplier *supplier;
    dn_terrain *drawn; /* scratch */
} dn_collision;

/* NULL unless collision is installed. */
dn_collision *dn_collision_of(const dn_registry *world);

/* The grids that a query should search: this step's, or else the present's. NULL, and refused in
 * the name of `call`, unless collision is installed. */
dn_space *dn_collision_space(dn_registry *world, const char *call);

/* dn_collider, dn_transform and dn_previous_transform, and optionally dn_world_transform. */
extern const dn_query_desc dn_placed_colliders;

extern const dn_module dn_collision_module;

#endif
