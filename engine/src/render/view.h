/* A view takes one layer of a pass to the pixels of its target: through the canvas's transform, and
 * then the camera.
 *
 * A view that only scales evenly and moves is upright. It moves by whole pixels only, and the edges
 * of upright quads are rounded to whole pixels too. That is what keeps tiles from parting and still
 * things from jittering against each other. */
#ifndef DUNLIN_RENDER_VIEW_H
#define DUNLIN_RENDER_VIEW_H

#include "core/lanes.h"
#include "dunlin/camera.h"
#include "render/backend.h"

#include <math.h>

/* Farther than this many pixels, a corner cannot be rasterised accurately. */
#define DN_REACH_LIMIT 1e8f

/* The views of one pass differ only from `shift` on. */
typedef struct dn_view {
    float scale;            /* pixels to a unit, along the axis that is stretched most */
    dn_vec2 x_axis, y_axis; /* where a step of one pixel each way goes, after scaling */
    bool upright;
    bool pixel_exact;

    dn_vec2 shift; /* added last */
    bool y_sort;
    bool hidden;
} dn_view;

/* What can be seen, in pixels of the target. */
typedef struct dn_bounds {
    float left, top, right, bottom;
} dn_bounds;

#define DN_NO_BOUNDS ((dn_bounds){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline void dn_bounds_add(dn_bounds *bounds, dn_vec2 point) {
    *bounds = (dn_bounds){dn_min(bounds->left, point.x), dn_min(bounds->top, point.y),
                          dn_max(bounds->right, point.x), dn_max(bounds->bottom, point.y)};
}

/* The rectangle that is `margin` larger on every side. */
static inline dn_rect dn_bounds_grown(dn_bounds bounds, float margin) {
    return (dn_rect){bounds.left - margin, bounds.top - margin,
                     bounds.right - bounds.left + 2 * margin,
                     bounds.bottom - bounds.top + 2 * margin};
}

/* Where a step that is already scaled to pixels goes. */
static inline dn_vec2 dn_view_turn(const dn_view *view, dn_vec2 scaled) {
    return (dn_vec2){view->x_axis.x * scaled.x + view->y_axis.x * scaled.y,
                     view->x_axis.y * scaled.x + view->y_axis.y * scaled.y};
}

/* The same for a point. */
static inline dn_vec2 dn_view_place(const dn_view *view, dn_vec2 scaled) {
    return dn_vec2_add(dn_view_turn(view, scaled), view->shift);
}

/* The same for a point in each lane, without the shift. */
DN_ALWAYS_INLINE dn_vec2_lanes dn_view_turn_lanes(const dn_view *view, dn_vec2_lanes scaled) {
    if (view->upright) {
        return scaled;
    }

    return (dn_vec2_lanes){view->x_axis.x * scaled.x + view->y_axis.x * scaled.y,
                           view->x_axis.y * scaled.x + view->y_axis.y * scaled.y};
}

/* A view without a camera. */
dn_view dn_view_plain(float scale);

/* `scale` is pixels to a screen unit, and `rule` may be NULL. */
dn_view dn_view_of_camera(const dn_camera *camera, const dn_camera_pose_ *pose,
                          const dn_camera_rule *rule, float scale);

/* The view that applies `transform` first. One that flattens the plane hides everything. */
dn_view dn_view_transformed(const dn_view *view, dn_affine transform);

/* The rectangle of units that covers a box of pixels. */
dn_rect dn_view_unproject(const dn_view *view, dn_irect box);

/* The pixels that a rectangle of units covers, within `limit`. */
dn_irect dn_view_project(const dn_view *view, dn_rect rect, dn_irect limit);

#endif
