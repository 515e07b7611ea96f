/* Agents head for a goal, round what is in the way, and keep apart from each other.
 *
 *     DN_SET(world, crab, dn_steering, dn_steering_of(player, 60));
 *     DN_SET(world, crab, dn_collider, {.radius = 10, .layers = CRABS, .mask = CRABS});
 *
 * In each step an agent's dn_velocity is set, just before velocities are applied. Places, speeds
 * and headings are the world's, also for an agent or a goal that has a parent. */
#ifndef DUNLIN_STEERING_H
#define DUNLIN_STEERING_H

#include "dunlin/transform.h"

DN_BEGIN_API

/* Start from dn_steering_of, or from a prefab's "steering". */
typedef struct dn_steering {
    /* If it has a dn_flow_field, the agent follows that, at no more than half a cell a step, and
     * never enters a blocked cell. Any other entity is approached directly. Without a goal or a way
     * to it, the agent only keeps apart. */
    dn_entity goal;

    float top_speed; /* pixels a second, which nothing makes it exceed */
    float turn_rate; /* radians a second, slowing for sharp turns; by default DN_NO_LIMIT */
    float arrival;   /* it stops this far from the goal */
    float clearance; /* it keeps this far from blocked cells, up to half of one */

    /* How firmly it leaves and waits for the other agents that dn_contacts says it touches: the
     * share of an overlap that is closed in a second. By default 20, and zero is not at all. */
    float separation;

    dn_vec2 heading;  /* of length 1; zero, as at first, takes any direction at once */
    bool keeps_zeros; /* a zero `turn_rate` is meant, not left out; see dunlin/registry.h */
} dn_steering;
DN_TYPE_DECLARE(dn_steering);

dn_steering dn_steering_of(dn_entity goal, float top_speed);

DN_END_API

#endif
