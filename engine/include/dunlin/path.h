/* Paths, and entities that travel along them. A path is an entity, so saves and snapshots hold it,
 * and dn_destroy ends it. navigation.h finds paths round obstacles.
 *
 *     dn_entity route = dn_path_from_map(world, level, "route1");
 *     DN_SET(world, crab, dn_follower, dn_follower_of(route, 40));
 *     DN_SUBSCRIBE(bus, dn_path_finished, on_arrival, user);
 *
 * A parallel system that asks about a path declares DN_READ(dn_path). */
#ifndef DUNLIN_PATH_H
#define DUNLIN_PATH_H

#include "dunlin/transform.h"

DN_BEGIN_API

enum {
    DN_PATH_POINT_LIMIT = 1 << 22
};

/* The component, which is read-only. */
typedef struct dn_path {
    float length;
    int count;   /* of points; a closed path's last repeats its first */
    bool closed; /* followers go round for ever */

    DN_LIST(dn_vec2) points_;
    DN_LIST(float) distances_;
} dn_path;
DN_TYPE_DECLARE(dn_path);

/* Copies at least one finite point into a new path. Returns null if refused. Structural. */
dn_entity dn_path_spawn(dn_registry *world, const dn_vec2 *points, int count, bool closed);

/* The same, from the polyline or polygon of that name in a placed map; a polygon is closed. It
 * follows edits to that object. Fails with null, suggesting the nearest name. */
dn_entity dn_path_from_map(dn_registry *world, dn_entity map, const char *name);

/* One of the points that a path was made from. Zero if there is no such path or point. */
dn_vec2 dn_path_point(const dn_registry *world, dn_entity path, int index);

/* The place `distance` along a path: held at the ends of an open one, and wrapped round a closed
 * one. Zero if there is no such path. */
dn_vec2 dn_path_at(const dn_registry *world, dn_entity path, float distance);

/* Sets its entity's position in each step, in DN_PHASE_MOVE. Without a living path it does nothing.
 * Start from dn_follower_of, or from a prefab's "follower". */
typedef struct dn_follower {
    dn_entity path;
    float speed;    /* pixels a second; below zero it goes backwards */
    float pace;     /* multiplies the speed, as when it is slowed; by default 1 */
    float distance; /* along the path; write it to jump */
    float offset;   /* to the right of the path, so that a crowd need not walk in single file */
    bool rotates;   /* it also sets the rotation to its heading */

    /* Written by each step. */
    bool finished;   /* it has reached the end of an open path or, going backwards, the start */
    float remaining; /* from here to the path's end */
    dn_vec2 heading; /* of length 1, or zero on a path of no length */
} dn_follower;
DN_TYPE_DECLARE(dn_follower);

/* A follower at the start of a path. */
dn_follower dn_follower_of(dn_entity path, float speed);

/* Gives an entity's follower a path, keeping its speed and offset, and teleports the entity to
 * `distance` along it. Refuses an entity without a follower, and anything but a path. */
bool dn_follow_path(dn_registry *world, dn_entity entity, dn_entity path, float distance);

/* Posted when a follower's `finished` becomes true. */
typedef struct dn_path_finished {
    dn_entity entity; /* it may be gone by the time this is heard */
    dn_entity path;
} dn_path_finished;
DN_TYPE_DECLARE(dn_path_finished);

DN_END_API

#endif
