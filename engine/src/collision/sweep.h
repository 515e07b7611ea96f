/* Finding what fast colliders have met on their way, so that none passes a thin one unseen.
 *
 * As a step ends, each collider that has gone more than half its own width is swept from where it
 * began, against the others and their own motion. Two that are slower cannot have passed through
 * each other. What is found waits for the next step, whose contacts take it in. */
#ifndef DUNLIN_COLLISION_SWEEP_H
#define DUNLIN_COLLISION_SWEEP_H

#include "collision/space.h"

/* A collider that was spawned or teleported in this step, before its velocity moved it. */
typedef struct dn_newcomer {
    dn_entity entity;
    dn_vec2 position;
    dn_velocity velocity;
} dn_newcomer;

/* Arrays of core/array.h. All zero is empty. Only `passes` outlasts a step. */
typedef struct dn_sweeper {
    dn_open_contact *passes; /* each pair once, by index of `entity`, which is the lower */
    dn_newcomer *newcomers;

    dn_body *bodies; /* of the fast colliders, where they have ended */
    dn_xy *travels;  /* of each of those bodies */
    dn_convex_list convexes;
    dn_tree tree;
    dn_id_map fast; /* by dn_entity_key */
    bool has_warned;
} dn_sweeper;

/* Just before velocities are applied. */
void dn_sweeper_note_newcomers(dn_sweeper *sweeper, dn_registry *world);

/* As a step ends. `start` has the colliders as it began. */
void dn_sweeper_run(dn_sweeper *sweeper, dn_registry *world, const dn_space *start,
                    dn_split_cache *splits, float dt);

void dn_sweeper_free(dn_sweeper *sweeper);

#endif
