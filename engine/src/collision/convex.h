/* The one geometry of colliders, movers and maps. Every shape is made of convex pieces, and a piece
 * is all that lies within a radius of a convex polygon, its core. A circle's core is a point, and a
 * capsule's is a segment.
 *
 * Two pieces are compared through their Minkowski difference, here called a hull: the places to
 * which one cannot be moved without overlapping the other. A hull is such a piece too. So a contact
 * is the distance from a point to a piece, and a sweep is a ray cast at one (Ericson, "Real-Time
 * Collision Detection", sections 3.11 and 5.5). Nothing iterates, and the only arithmetic is that
 * which IEEE 754 defines exactly. */
#ifndef DUNLIN_COLLISION_CONVEX_H
#define DUNLIN_COLLISION_CONVEX_H

#include "collision/xy.h"

enum {
    DN_EDGE_LIMIT = 16,
    DN_HULL_EDGE_LIMIT = 2 * DN_EDGE_LIMIT,
};

/* It runs to the start of the next. The normal has length 1, and points out. */
typedef struct dn_edge {
    dn_xy start, normal;
} dn_edge;

/* Edges go clockwise, and each turns by less than half a turn. So a point and a segment have four,
 * as a box does, of which some have no length. */
typedef struct dn_convex {
    const dn_edge *edges;
    int count;
    double radius;
} dn_convex;

typedef void dn_convex_fn(dn_convex convex, void *user);

/* Each of these makes a piece in `edges`. */

dn_convex dn_convex_box(dn_edge edges[4], dn_xy center, dn_xy half, double radius);
dn_convex dn_convex_segment(dn_edge edges[4], dn_xy from, dn_xy to, double radius);

/* From 1 to DN_EDGE_LIMIT corners, relative to `origin` and wound either way. */
dn_convex dn_convex_polygon(dn_edge edges[DN_EDGE_LIMIT], const dn_xy *corners, int count,
                            dn_xy origin, double radius);

/* The motions of `moving` that make it overlap `fixed`. */
dn_convex dn_convex_hull(dn_edge edges[DN_HULL_EDGE_LIMIT], dn_convex fixed, dn_convex moving);

dn_extent dn_convex_extent(dn_convex convex);

/* Across its narrowest way. */
double dn_convex_width(dn_convex convex);

/* The greatest dot product of its core with a direction. */
double dn_convex_support(dn_convex convex, dn_xy direction);

static inline bool dn_convex_is_circle(dn_convex convex) {
    return convex.count == 4 && dn_xy_equal(convex.edges[0].start, convex.edges[2].start) &&
           dn_xy_equal(convex.edges[1].start, convex.edges[3].start);
}

typedef struct dn_gap {
    double distance; /* negative, by the depth, if they overlap */
    dn_xy normal;    /* the way in which the first would leave the second */
} dn_gap;

dn_gap dn_point_gap(dn_xy point, dn_convex convex);
dn_gap dn_convex_gap(dn_convex convex, dn_convex other);

typedef struct dn_ray {
    dn_xy from;
    dn_xy along; /* of length 1, or zero if the ray has no length */
    double length;
} dn_ray;

static inline dn_ray dn_ray_of(dn_xy from, dn_xy motion) {
    double length = dn_xy_length(motion);
    dn_xy along = length > 0 ? (dn_xy){motion.x / length, motion.y / length} : (dn_xy){0, 0};

    return (dn_ray){from, along, length};
}

static inline dn_xy dn_ray_at(const dn_ray *ray, double distance) {
    return dn_xy_add(ray->from, dn_xy_scale(ray->along, distance));
}

/* A stretch of a ray's line, by distances from its start. */
typedef struct dn_span {
    double enter, leave;
    dn_xy normal;   /* where it enters */
    bool on_corner; /* it enters by the arc round a corner of the core */
} dn_span;

/* False if the line misses the piece, or only grazes it. A negative radius shrinks the core. */
bool dn_convex_span(dn_convex convex, const dn_ray *ray, dn_span *span);

/* Times are fractions of the ray. */
typedef struct dn_crossing {
    double time;      /* at which it touches */
    double deep_time; /* at which it would pass the tolerance; this orders the hits of a ray */
    dn_xy normal;
    double sunk; /* how far behind that surface the ray starts; negative if it starts before it */
} dn_crossing;

/* A sweep hits a hull only if it would get deeper than a tolerance. The hulls of neighbouring tiles
 * overlap by the size of what is swept, so it cannot catch on the seam between them, and rounding a
 * position to floats does not put it inside its floor. Finds nothing from well inside. */
bool dn_hull_cast(dn_convex hull, const dn_ray *ray, double tolerance, dn_crossing *entry);

/* Makes a piece thick enough that its hulls overlap by more than the tolerance. */
static inline dn_convex dn_convex_thicken(dn_convex convex, double tolerance) {
    convex.radius += dn_most(4 * tolerance - dn_convex_width(convex) / 2, 0);
    return convex;
}

/* Pieces that are kept, in arrays of core/array.h. All zero is empty. */
typedef struct dn_kept_convex {
    uint32_t first_edge;
    uint16_t count;
    bool follows; /* another piece of the same shape */
    double radius;
} dn_kept_convex;

typedef struct dn_convex_list {
    dn_kept_convex *items;
    dn_edge *edges;
} dn_convex_list;

/* Adds a copy of a piece that is not in the list, and returns its index. */
uint32_t dn_convex_list_add(dn_convex_list *list, dn_convex convex);

/* Good until the next is added. */
static inline dn_convex dn_convex_list_at(const dn_convex_list *list, size_t index) {
    dn_kept_convex kept = list->items[index];
    return (dn_convex){list->edges + kept.first_edge, kept.count, kept.radius};
}

void dn_convex_list_clear(dn_convex_list *list);
void dn_convex_list_free(dn_convex_list *list);

#endif
