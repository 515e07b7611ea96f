/* Where two bodies abut, neither holds the line between them, and rounding may even separate them a
 * little. These find the points and rays that lie in such a seam. An outline with nothing against
 * it stays open, so a ray may still run along the top of a floor. */
#ifndef DUNLIN_COLLISION_SEAM_H
#define DUNLIN_COLLISION_SEAM_H

#include "collision/space.h"

/* The bodies that a query may find. */
typedef struct dn_body_filter {
    const dn_registry *world;
    const dn_space *space;
    uint32_t mask;
    dn_entity ignore;
} dn_body_filter;

static inline bool dn_filter_admits(const dn_body_filter *filter, const dn_body *body) {
    return (body->layers & filter->mask) && !dn_entity_equal(body->entity, filter->ignore);
}

/* No seam is wider, in pixels. A search for bodies must reach this much farther. */
#define DN_WIDEST_SEAM 0.125

/* Whether a shape that is outside a body lies between it and another, on any layer, that abuts
 * it. Only a point or a line can. */
bool dn_seam_holds(const dn_body_filter *filter, const dn_body *body, dn_shape shape);

/* As dn_ray_enters, but a ray also stops where it gets between this body and another. */
bool dn_ray_meets(const dn_body_filter *filter, const dn_ray *ray, const dn_body *body,
                  dn_gap *entry);

/* The normal for a ray that has met a body. At a corner, it is not that of a side which another
 * body covers. */
dn_vec2 dn_exposed_normal(const dn_body_filter *filter, const dn_ray *ray, const dn_body *body,
                          dn_gap entry);

#endif
