/* Shapes of every kind by brute force: whole outlines, which are never split, measured segment by
 * segment with the C library's trigonometry. */
#ifndef TESTS_UNIT_COLLISION_OUTLINE_H
#define TESTS_UNIT_COLLISION_OUTLINE_H

#include "dunlin/collision.h"
#include "dunlin/random.h"

enum {
    OUTLINE_LIMIT = 24
};

/* All that is within `radius` of a line through the points, or of the polygon that they make. */
typedef struct outline {
    double x[OUTLINE_LIMIT], y[OUTLINE_LIMIT];
    int count;
    bool is_filled;
    double radius;
} outline;

outline outline_of(const dn_registry *world, const dn_collider *collider, dn_transform pose);
outline outline_point(double x, double y);
outline outline_moved(outline shape, double x, double y);

/* How far apart they are. Not above zero if they touch. */
double outlines_apart(const outline *a, const outline *b);

/* How far `a` goes along a motion before it is within `margin` of `b`, or INFINITY. */
double outline_reach(const outline *a, const outline *b, double x, double y, double margin);

/* Any kind of collider, about `size` across. `is_convex` says whether it is one piece. */
dn_collider outline_random_collider(dn_registry *world, dn_random *random, float size,
                                    bool *is_convex);

/* Turned, and now and then stretched or mirrored. */
dn_transform outline_random_pose(dn_random *random, float side);

#endif
