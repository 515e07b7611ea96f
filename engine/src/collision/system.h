/* A registry's collision state, for the queries and for the scene. */
#ifndef DUNLIN_COLLISION_SYSTEM_H
#define DUNLIN_COLLISION_SYSTEM_H

#include "collision/space.h"
#include "core/module.h"

/* The grids that a query should search: this step's, or else the present's. NULL, and refused in
 * the name of `call`, unless collision is installed. */
dn_space *dn_collision_space(dn_registry *world, const char *call);

/* How many times dn_collision_refresh has been called. */
uint64_t dn_collision_refreshes(const dn_registry *world);

/* A collider under a world transform. Returns false if that is not finite. */
bool dn_body_at(const dn_collider *collider, const dn_affine *pose, dn_body *body);

extern const dn_module dn_collision_module;

#endif
