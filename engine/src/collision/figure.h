/* A shape under a transform, as convex pieces. Colliders and the shapes of maps are both figures.
 */
#ifndef DUNLIN_COLLISION_FIGURE_H
#define DUNLIN_COLLISION_FIGURE_H

#include "collision/split.h"
#include "dunlin/collision.h"

/* A bare initialiser may have been written over the component, where nothing completes it. */
static inline uint32_t dn_layers_of(const dn_collider *collider) {
    return collider->layers != 0 || collider->keeps_zeros ? collider->layers : 1;
}

static inline bool dn_shape_has_points(dn_collider_shape shape) {
    return shape == DN_SHAPE_POLYGON || shape == DN_SHAPE_CHAIN;
}

typedef struct dn_figure {
    dn_collider_shape shape;
    dn_xy center;   /* that the shape is laid out about */
    dn_affine axes; /* without an origin */
    dn_vec2 half;   /* of a box, before `axes` */
    double radius;  /* after them */
    const dn_vec2 *points;
    int point_count;
} dn_figure;

/* A collider under a world transform. False if it has no points, or is not finite. */
bool dn_figure_at(const dn_registry *world, const dn_collider *collider, const dn_affine *pose,
                  dn_figure *figure);

/* Gives each of its pieces. `cache` may be NULL. */
void dn_figure_split(const dn_figure *figure, dn_split_cache *cache, dn_convex_fn *visit,
                     void *user);

dn_extent dn_figure_extent(const dn_figure *figure);

/* No piece of it is narrower. */
double dn_figure_least_width(const dn_figure *figure);

/* The piece that up to DN_EDGE_LIMIT corners make, under a transform. */
dn_convex dn_convex_under(dn_edge edges[DN_EDGE_LIMIT], const dn_vec2 *corners, int count,
                          const dn_affine *axes, dn_xy origin);

/* The corners of a polygon round the ellipse, or the capsule, that fills a box about the origin. It
 * is at most 2% larger, and has sides that face along both axes. */
void dn_oval_corners(dn_vec2 corners[DN_EDGE_LIMIT], dn_vec2 half, bool is_capsule);

#endif
