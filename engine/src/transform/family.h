/* What the hierarchy keeps for each of its members. All of it is plain data in components. */
#ifndef DUNLIN_TRANSFORM_FAMILY_H
#define DUNLIN_TRANSFORM_FAMILY_H

#include "dunlin/hierarchy.h"
#include "dunlin/snapshot.h"

typedef struct dn_family {
    dn_entity parent;
    dn_entity first_child, last_child;
    dn_entity previous_sibling, next_sibling;

    /* The rest is derived, so it is not described. All zero is always safe. */
    uint64_t checked_in; /* the last update that found nothing left to do at or above it */
    dn_transform pose;   /* that its world transform was computed from */
    bool computed;       /* false: recompute, whatever the pose */
    bool slides;         /* its previous pose is known, and so are those of all above it */
    dn_previous_transform previous; /* as the component, which a member need not have */
} dn_family;
DN_TYPE_DECLARE(dn_family);

enum {
    DN_WATCH_LIMIT = 32
};

/* A singleton, whose presence shows that the module is installed. */
typedef struct dn_hierarchy_state {
    uint64_t updates;

    /* See dn_watch_for_jump. */
    dn_entity watched[DN_WATCH_LIMIT];
    int watched_count;
} dn_hierarchy_state;
DN_TYPE_DECLARE(dn_hierarchy_state);

#define DN_FAMILY(world, entity) DN_MUT(world, entity, dn_family)

/* Adds the hooks that keep the links right through destroys and clones. */
bool dn_family_install(dn_registry *world);

/* The member after this one, going depth first through the subtree of `root`; null at the end. */
dn_entity dn_next_in_subtree(dn_registry *world, dn_entity entity, dn_entity root);

/* Fails unless the links form trees, in a snapshot that dn_snapshot_validate has accepted. */
bool dn_family_check(const dn_snapshot *snapshot);

/* Makes every member's previous pose and world transform the current ones. */
void dn_hierarchy_begin_step(dn_registry *world);

/* The pose that gives a transform, less any shear. A mirror image can be had by flipping either
 * axis, so `flip_x` says which. */
dn_transform dn_pose_of(dn_affine transform, bool flip_x);

static inline dn_affine dn_affine_of(const dn_transform *pose) {
    return dn_affine_from(pose->position, pose->rotation, pose->scale);
}

#endif
