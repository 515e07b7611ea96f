/* Movers: characters that go by their velocity and are stopped by solids and maps. This is a
 * kinematic character controller of the "collide and slide" kind, without forces or masses.
 *
 * Every motion is swept, so nothing passes through a wall at any speed. A step lists what can be
 * in the way: terrains, which are the solid layers of maps, and blocks, which are solid entities.
 * A map that is a solid too is a block whose pieces are its terrains'.
 * Then it moves each mover in turn, as the subject. What lies near the subject's path becomes an
 * obstacle, and the subject is cast against those. Nothing here outlasts a step but memory.
 *
 *   movers.c              the components and the system
 *   blocks.c              listing the solid entities
 *   watch.c               keeping that list true from one dn_mover_sweep to the next
 *   hierarchy.c           the families that have movers, as a flat list of nodes
 *   obstacles.c           gathering obstacles, as hulls (collision/convex.h), and casting at them
 *   move.c                the order of the movers, and one mover's step, which is:
 *     resize.c            keeping its feet on the floor, if either has changed size
 *     push.c              getting out of solids, and being carried and pushed by them
 *     slide.c             its own motion
 */
#ifndef DUNLIN_MOVER_OBSTACLES_H
#define DUNLIN_MOVER_OBSTACLES_H

#include "collision/figure.h"
#include "collision/terrain.h"
#include "collision/tree.h"
#include "core/min_max.h"
#include "dunlin/mover.h"

#define DN_NO_BLOCK SIZE_MAX
#define DN_NO_FAMILY_NODE SIZE_MAX

/* The farthest that anything is swept at once, in pixels. */
#define DN_SWEEP_LIMIT 1048576.0

/* A mover's limits. A bare initialiser may have been written over the component, where nothing
 * completes it. */
static inline float dn_max_fall_of(const dn_mover *mover) {
    return dn_limit_or(mover->max_fall, mover->keeps_zeros, DN_NO_LIMIT);
}

static inline float dn_max_slope_of(const dn_mover *mover) {
    return dn_limit_or(mover->max_slope, mover->keeps_zeros, 50 * DN_PI / 180);
}

/* The shape of a mover or a solid. Its pieces lie about its centre. */
typedef struct dn_form {
    dn_xy center;
    dn_xy middle, half; /* of the box round it; the middle is counted from the collider's offset */
    bool round;         /* it is the circle or the capsule that fills that box */
    size_t first_piece, end_piece;
} dn_form;

/* A solid mover, or any entity in a family that has a mover. Its descendants follow it. */
typedef struct dn_family_node {
    dn_entity entity;
    size_t parent;
    size_t end;     /* of its descendants */
    size_t leader;  /* the nearest mover at or above it */
    size_t block;   /* if it is a solid that has a leader */
    size_t support; /* of a mover: the leader of what it stood on */
    size_t carrier; /* the block that carried it in its turn */
    dn_affine pose, previous;
    bool has_blocks;   /* it is the leader of a solid */
    bool is_scheduled; /* to take its turn */
    bool has_moved;
} dn_family_node;

typedef struct dn_queued {
    dn_entity entity;
    size_t node;
    double depth;
} dn_queued;

/* A solid entity. */
typedef struct dn_block {
    dn_entity entity;
    size_t node;
    dn_xy origin;
    dn_solidity solidity;
    dn_form form; /* where it is now */
    dn_xy shift;  /* how far it has come in this step */
    double swing; /* the most that turning has moved any part of it in this step */
    dn_extent swept;
    bool is_map; /* its form is only the box round its terrains */
    bool yields; /* its leader's turn is yet to come */
} dn_block;

typedef struct dn_obstacle {
    size_t hull;
    size_t block;   /* or DN_NO_BLOCK, for a shape of a map that is no solid */
    size_t outline; /* the piece itself, for a one-way shape of a map */
    bool one_way, is_terrain;
    dn_surface surface; /* without a normal */
} dn_obstacle;

/* Where in a mover's turn the blocks that have shifted are taken to be. */
typedef enum dn_shift_phase {
    DN_BEFORE_SHIFTS, /* where they were */
    DN_DURING_SHIFTS, /* where they are, if they have had their effect; otherwise nowhere */
    DN_AFTER_SHIFTS,  /* where they are */
} dn_shift_phase;

typedef struct dn_subject {
    size_t node;
    dn_form form; /* its centre, which is its middle, is where it has got to */
    dn_xy offset; /* of that centre from its origin, in the world */
    uint32_t ignores;
    dn_entity passes; /* a solid that does not stop its casts for the moment */
    bool drops;
    double floor_cosine; /* of the steepest floor */
    double tolerance;

    /* During the shifts, the carrier has its effect first, and then the others in order. */
    dn_shift_phase phase;
    size_t carrier, pusher;
} dn_subject;

typedef struct dn_obstacles {
    dn_terrain *terrains;

    const dn_registry *live; /* if set, supports are read from it, and not from the nodes */
    dn_family_node *nodes;
    uint32_t *node_places; /* by entity index; only the node itself confirms one */
    dn_queued *queue;
    size_t *stack;

    dn_block *blocks;   /* in order of entity index */
    dn_tree block_tree; /* of what each has swept */
    dn_convex_list block_pieces;
    bool has_shifts, has_maps;
    uint32_t *found, *pushers; /* scratch */

    dn_subject subject;
    dn_convex_list subject_pieces;
    dn_extent covered; /* no obstacle is missing for a centre in here */
    dn_obstacle *obstacles;
    dn_convex_list hulls; /* and outlines */
} dn_obstacles;

void dn_obstacles_free(dn_obstacles *obstacles);

/* hierarchy.c. It reads world transforms, so the hierarchy must be up to date. Previous poses are
 * those of the step's start or, if `earlier` is given, those that it was left with. */
void dn_nodes_list(dn_obstacles *obstacles, dn_registry *world, const dn_obstacles *earlier);
size_t dn_node_of(const dn_obstacles *obstacles, dn_entity entity);

/* The leader of what the mover at a node stands on. */
size_t dn_support_of(const dn_obstacles *obstacles, size_t mover);

/* Notes that a mover has had its turn, for it and for the nodes that it leads. */
void dn_node_moved(dn_obstacles *obstacles, const dn_registry *world, size_t mover);

dn_affine dn_pose_now(const dn_registry *world, dn_entity entity);
dn_affine dn_pose_before(const dn_registry *world, dn_entity entity);

/* Whether an entity has appeared or teleported in this step. */
bool dn_has_jumped(const dn_registry *world, dn_entity entity);

/* blocks.c: lists the solids and their shifts, after the terrains and the nodes, and likewise. */
void dn_blocks_list(dn_obstacles *obstacles, dn_registry *world, const dn_obstacles *earlier);
bool dn_blocks_have_moved(const dn_obstacles *obstacles, const dn_registry *world);
size_t dn_block_of(const dn_obstacles *obstacles, dn_entity entity);

/* Lists one solid again, without a shift. False if that cannot be done in place, as when it has
 * gained or lost its shape. */
bool dn_block_list_again(dn_obstacles *obstacles, dn_registry *world, dn_entity entity);

/* Notes where its leader's turn has left a block. */
void dn_block_moved(dn_obstacles *obstacles, const dn_registry *world, size_t block,
                    const dn_affine *pose);

/* Adds the pieces of a collider under a pose to a list. False if there are none. The centre is that
 * of the collider's offset or, if `is_centered`, the middle of its box. */
bool dn_form_at(dn_registry *world, const dn_collider *collider, const dn_affine *pose,
                bool is_centered, dn_convex_list *pieces, dn_form *form);

/* obstacles.c */

/* Brings the hierarchy up to date, if any collider is in it. */
void dn_obstacles_update_poses(dn_registry *world);

/* Lists the terrains, the nodes and the blocks. */
void dn_obstacles_list(dn_obstacles *obstacles, dn_registry *world, const dn_obstacles *earlier);

/* Starts on a mover at a pose, after the shifts. False if its collider has no shape there. */
bool dn_obstacles_begin(dn_obstacles *obstacles, dn_registry *world, dn_entity entity,
                        const dn_affine *pose);

/* Makes `obstacles` hold all that a centre in the area could meet. Indices into it then change. */
void dn_obstacles_cover(dn_obstacles *obstacles, dn_extent area);

/* Whether an obstacle is there in this phase. If so, `point` is moved into its hull's space. */
bool dn_obstacle_hull(const dn_obstacles *obstacles, const dn_obstacle *obstacle, dn_convex *hull,
                      dn_xy *point);

typedef struct dn_impact {
    dn_crossing entry;
    dn_surface surface;
    bool one_way;
} dn_impact;

/* The first thing that stops the subject, on a motion from where it is. */
bool dn_obstacles_cast(dn_obstacles *obstacles, dn_xy motion, dn_impact *impact);

/* The same for one block, where it was before it shifted, from any place. */
bool dn_obstacles_cast_block(dn_obstacles *obstacles, size_t block, dn_xy from, dn_xy motion,
                             dn_impact *impact);

/* Whether the subject is inside an obstacle that should keep it out, and the nearest way out. */
bool dn_obstacle_overlaps(const dn_obstacles *obstacles, const dn_obstacle *obstacle,
                          dn_xy *normal);

/* The first such obstacle, or NULL. Good until the next call that covers or casts. */
const dn_obstacle *dn_obstacles_first_overlap(dn_obstacles *obstacles);

static inline size_t dn_leader_of(const dn_obstacles *obstacles, size_t node) {
    return node == DN_NO_FAMILY_NODE ? node : obstacles->nodes[node].leader;
}

/* Whether a node is `above` or one of its descendants. Either may be DN_NO_FAMILY_NODE. */
static inline bool dn_node_contains(const dn_obstacles *obstacles, size_t above, size_t node) {
    return above != DN_NO_FAMILY_NODE && above <= node && node < obstacles->nodes[above].end;
}

static inline dn_xy dn_xy_limit(dn_xy motion) {
    double length = dn_xy_length(motion);
    return length > DN_SWEEP_LIMIT ? dn_xy_scale(motion, DN_SWEEP_LIMIT / length) : motion;
}

static inline dn_xy dn_travel_between(dn_xy from, dn_xy to) {
    dn_xy travel = dn_xy_sub(to, from);
    return isfinite(travel.x + travel.y) ? dn_xy_limit(travel) : (dn_xy){0, 0};
}

#endif
