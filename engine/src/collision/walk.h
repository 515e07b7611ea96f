/* Visiting the bodies near the way of a ray, or of a box that goes along one. */
#ifndef DUNLIN_COLLISION_WALK_H
#define DUNLIN_COLLISION_WALK_H

#include "collision/space.h"

typedef struct dn_walk {
    dn_ray ray;
    dn_xy half;          /* of the box */
    const double *limit; /* how far to go; `visit` may lower it */

    /* It may be given a body twice, and some that are not met. */
    void (*visit)(const dn_body *body, void *user);
    void *user;
} dn_walk;

/* Returns what that cost, for dn_space_charge. */
size_t dn_walk_grid(const dn_space *space, const dn_body_grid *grid, const dn_walk *walk);

/* Through every grid that has a layer of the mask, or else through a tree. */
void dn_walk_space(dn_space *space, uint32_t mask, const dn_walk *walk);

/* The distances along its ray between which the box meets an extent. False if it never does. */
bool dn_walk_meets(const dn_walk *walk, dn_extent extent, dn_span *span);

/* All that the box covers along a stretch of the ray, with a little to spare for seams. */
dn_extent dn_walk_stretch(const dn_walk *walk, double start, double length);

#endif
