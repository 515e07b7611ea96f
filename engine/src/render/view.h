/* A view takes one layer of a pass to the pixels of its target.
 *
 * Unless the camera is rotated, it moves by whole pixels only, and the edges of upright quads are
 * rounded to whole pixels too. That is what keeps tiles from parting and still things from
 * jittering against each other. */
#ifndef DUNLIN_RENDER_VIEW_H
#define DUNLIN_RENDER_VIEW_H

#include "core/lanes.h"
#include "dunlin/camera.h"
#include "render/backend.h"

/* Farther than this many pixels, a corner cannot be rasterised accurately. */
#define DN_REACH_LIMIT 1e8f

typedef struct dn_view {
    float scale;   /* pixels to a unit */
    dn_vec2 turn;  /* the cosine and sine of the picture's rotation */
    dn_vec2 shift; /* added after scaling and turning */
    bool upright;
    bool pixel_exact;
    bool ordinary; /* upright, and not pixel-exact */
    bool y_sort;
    bool hidden;
} dn_view;

/* What can be seen, in pixels of the target. */
typedef struct dn_bounds {
    float left, top, right, bottom;
} dn_bounds;

/* From a point that is already scaled to pixels. */
static inline dn_vec2 dn_view_place(const dn_view *view, dn_vec2 scaled) {
    return (dn_vec2){view->turn.x * scaled.x - view->turn.y * scaled.y + view->shift.x,
                     view->turn.y * scaled.x + view->turn.x * scaled.y + view->shift.y};
}

/* A view without a camera. */
dn_view dn_view_plain(float scale);

/* `scale` is pixels to a screen unit, and `rule` may be NULL. */
dn_view dn_view_of_camera(const dn_camera *camera, const dn_camera_pose_ *pose,
                          const dn_camera_rule *rule, float scale);

/* The rectangle of units that covers a box of pixels. */
dn_rect dn_view_unproject(const dn_view *view, dn_irect box);

/* The pixels that a rectangle of units covers, within `limit`. */
dn_irect dn_view_project(const dn_view *view, dn_rect rect, dn_irect limit);

/* `bounds` holds a dn_bounds. False also if an edge is not finite. */
static inline bool dn_edges_visible(dn_lanes edges, dn_lanes bounds) {
    dn_lanes least = dn_lanes_min(edges, dn_lanes_swap(edges));
    dn_lanes most = dn_lanes_max(edges, dn_lanes_swap(edges));

    int overlaps = dn_lanes_less(dn_lanes_lows(least, bounds), dn_lanes_highs(bounds, most));
    int bounded = dn_lanes_less(dn_lanes_abs(edges), dn_lanes_all(DN_REACH_LIMIT));
    return (overlaps & bounded) == DN_ALL_LANES;
}

/* False also if a corner is not finite. */
static inline bool dn_corners_visible(const dn_vec2 corners[4], const dn_bounds *bounds) {
    dn_lanes upper = dn_lanes_load(&corners[0]);
    dn_lanes lower = dn_lanes_load(&corners[2]);
    dn_lanes least = dn_lanes_min(upper, lower);
    dn_lanes most = dn_lanes_max(upper, lower);
    dn_lanes reach = dn_lanes_add(dn_lanes_abs(upper), dn_lanes_abs(lower));

    least = dn_lanes_min(least, dn_lanes_swap(least));
    most = dn_lanes_max(most, dn_lanes_swap(most));

    return dn_lanes_less(reach, dn_lanes_all(DN_REACH_LIMIT)) == DN_ALL_LANES &&
           dn_edges_visible(dn_lanes_lows(least, most), dn_lanes_load(bounds));
}

#endif
