/* Where two pieces abut, neither holds the line between them, and rounding may even separate them a
 * little. These find the points and rays that lie in such a seam. An outline with nothing against
 * it stays open, so a ray may still run along the top of a floor. */
#ifndef DUNLIN_COLLISION_SEAM_H
#define DUNLIN_COLLISION_SEAM_H

#include "collision/space.h"

/* What a query may find. */
typedef struct dn_body_filter {
    const dn_registry *world;
    const dn_space *space;
    uint32_t mask;
    dn_entity ignore;
    bool has_terrain;
} dn_body_filter;

static inline bool dn_filter_admits(const dn_body_filter *filter, dn_entity entity,
                                    uint32_t layers) {
    return (layers & filter->mask) && !dn_entity_equal(entity, filter->ignore);
}

/* Whether a probe that is outside a piece lies between it and another, on any layer, that abuts
 * it. Only a point or a line can. */
bool dn_seam_holds(const dn_body_filter *filter, dn_convex piece, dn_convex probe);

/* Whether a point is in a piece, or in one of its seams. */
bool dn_piece_holds(const dn_body_filter *filter, dn_convex piece, dn_xy point);

/* How far a ray goes before it enters a piece, or gets between that and another, and the normal
 * there. Both are zero from inside. Returns false if it misses, only grazes, or ends too soon. */
bool dn_ray_meets(const dn_body_filter *filter, const dn_ray *ray, dn_convex piece, dn_gap *entry);

/* The normal for a ray that has met a piece. At a corner, it is not that of a side which another
 * piece covers. */
dn_xy dn_exposed_normal(const dn_body_filter *filter, const dn_ray *ray, dn_convex piece,
                        dn_gap entry);

#endif
