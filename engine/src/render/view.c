#include "render/view.h"

#include "render/camera/motion.h"
#include "render/renderer.h"

#include <math.h>

dn_view dn_view_plain(float scale) {
    return (dn_view){.scale = scale, .x_axis = {1, 0}, .y_axis = {0, 1}, .upright = true};
}

/* With no parallax a layer stays where a new camera shows it. */
static float parallax_axis(float position, float viewport_size, float parallax) {
    return parallax == 1 ? position : dn_lerp(viewport_size / 2, position, parallax);
}

/* The camera's position in whole pixels. camera.c explains the lead. */
static float snapped_axis(const dn_view *view, float position, float lead) {
    float target = position - lead;

    if (view->pixel_exact) {
        target = dn_snap(target);
        lead = dn_snap(lead);
    }

    return dn_snap(target * view->scale) + dn_snap(lead * view->scale);
}

/* The middle of the viewport in pixels. Under pixel_exact it is a whole number of world pixels from
 * the edge, so that the first of them is not cut. */
static float middle_axis(const dn_view *view, float start, float size, float shake, float scale) {
    float from_edge = (size / 2 + shake) * scale;

    if (view->pixel_exact) {
        from_edge = dn_snap(from_edge / view->scale) * view->scale;
    }

    return dn_snap(start * scale) + dn_snap(from_edge);
}

/* Takes out of a shift the pixel or two outside the bounds that rounding can bring into view. Each
 * span is a start and a length: the bounds in units, and the viewport in pixels. */
static float within_bounds(const dn_view *view, float shift, dn_vec2 bounds, dn_vec2 viewport) {
    float most = dn_snap(viewport.x) - dn_snap(bounds.x * view->scale);
    float least = dn_snap(viewport.x + viewport.y) - dn_snap((bounds.x + bounds.y) * view->scale);
    float inside = dn_clamp(shift, least, most);
    float rounding = 2 * (view->pixel_exact ? view->scale : 1);

    return least <= most && fabsf(inside - shift) <= rounding ? inside : shift;
}

static void keep_within_bounds(dn_view *view, const dn_camera *camera, float scale) {
    dn_rect bounds = camera->bounds;
    dn_rect viewport = camera->viewport;

    if (view->upright && bounds.w > 0 && bounds.h > 0) {
        view->shift.x = within_bounds(view, view->shift.x, (dn_vec2){bounds.x, bounds.w},
                                      (dn_vec2){viewport.x * scale, viewport.w * scale});
        view->shift.y = within_bounds(view, view->shift.y, (dn_vec2){bounds.y, bounds.h},
                                      (dn_vec2){viewport.y * scale, viewport.h * scale});
    }
}

dn_view dn_view_of_camera(const dn_camera *camera, const dn_camera_pose_ *pose,
                          const dn_camera_rule *rule, float scale) {
    dn_rect viewport = camera->viewport;
    dn_vec2 parallax = rule ? rule->parallax : (dn_vec2){1, 1};
    dn_vec2 turn = dn_vec2_from_angle(pose->rotation);
    dn_view view = {
        .scale = scale * pose->zoom,
        .x_axis = {turn.x, -turn.y},
        .y_axis = {turn.y, turn.x},
        .upright = pose->rotation == 0,
        .pixel_exact = camera->pixel_exact,
        .y_sort = rule && rule->y_sort,
        .hidden = rule && rule->hidden,
    };

    dn_vec2 position = {parallax_axis(pose->position.x, viewport.w, parallax.x),
                        parallax_axis(pose->position.y, viewport.h, parallax.y)};
    dn_vec2 focus = dn_view_place(&view, dn_vec2_scale(position, view.scale));

    if (view.upright) {
        focus.x = snapped_axis(&view, position.x, parallax.x == 1 ? camera->lead_.x : 0);
        focus.y = snapped_axis(&view, position.y, parallax.y == 1 ? camera->lead_.y : 0);
    }

    view.shift.x = middle_axis(&view, viewport.x, viewport.w, pose->shake.x, scale) - focus.x;
    view.shift.y = middle_axis(&view, viewport.y, viewport.h, pose->shake.y, scale) - focus.y;

    if (parallax.x == 1 && parallax.y == 1) {
        keep_within_bounds(&view, camera, scale);
    }

    return view;
}

/* An axis's length wavers in its last bits as it turns. Rounding that away keeps edges and glyphs
 * from jumping between pixels. */
static float steady_scale(dn_affine transform) {
    const float steps = 4096;
    float scale = dn_max(dn_vec2_length(transform.x_axis), dn_vec2_length(transform.y_axis));
    int exponent = 0;

    if (transform.x_axis.y == 0 && transform.y_axis.x == 0) {
        return scale;
    }

    float fraction = frexpf(scale, &exponent);
    return ldexpf(dn_snap(fraction * steps) / steps, exponent);
}

dn_view dn_view_transformed(const dn_view *view, dn_affine transform) {
    float scale = steady_scale(transform);
    dn_affine inverse;
    dn_view result = *view;

    if (!dn_affine_invert(transform, &inverse) || !isfinite(scale)) {
        result.hidden = true;
        return result;
    }

    result.scale = view->scale * scale;
    result.x_axis =
        dn_view_turn(view, (dn_vec2){transform.x_axis.x / scale, transform.x_axis.y / scale});
    result.y_axis =
        dn_view_turn(view, (dn_vec2){transform.y_axis.x / scale, transform.y_axis.y / scale});
    result.upright = view->upright && transform.x_axis.y == 0 && transform.y_axis.x == 0 &&
                     transform.x_axis.x == transform.y_axis.y && transform.x_axis.x > 0;
    result.shift = dn_view_place(view, dn_vec2_scale(transform.origin, view->scale));

    if (result.upright) {
        result.shift.x = view->shift.x + snapped_axis(view, transform.origin.x, 0);
        result.shift.y = view->shift.y + snapped_axis(view, transform.origin.y, 0);
    }

    return result;
}

static dn_vec2 corner_of(dn_rect rect, int corner) {
    return (dn_vec2){corner & 1 ? rect.x + rect.w : rect.x, corner & 2 ? rect.y + rect.h : rect.y};
}

static dn_bounds bounds_of(const dn_vec2 corners[4]) {
    dn_bounds bounds = {corners[0].x, corners[0].y, corners[0].x, corners[0].y};

    for (int i = 1; i < 4; i++) {
        dn_bounds_add(&bounds, corners[i]);
    }

    return bounds;
}

dn_rect dn_view_unproject(const dn_view *view, dn_irect box) {
    dn_affine back = DN_AFFINE_IDENTITY;
    dn_vec2 corners[4];

    dn_affine_invert((dn_affine){view->x_axis, view->y_axis, {0, 0}}, &back);

    for (int i = 0; i < 4; i++) {
        dn_vec2 pixel = dn_vec2_sub(corner_of(dn_irect_to_rect(box), i), view->shift);
        corners[i] = dn_vec2_scale(dn_affine_apply(back, pixel), 1 / view->scale);
    }

    return dn_bounds_grown(bounds_of(corners), 0);
}

dn_vec2 dn_drawn_point_under(const dn_camera *camera, const dn_camera_rule *rule, dn_vec2 logical) {
    const float subpixels = 16;
    dn_camera_pose_ pose = dn_camera_pose_at(camera, 1);
    dn_view view = dn_view_of_camera(camera, &pose, rule, subpixels);
    dn_rect spot = dn_view_unproject(
        &view, (dn_irect){(int)(logical.x * subpixels), (int)(logical.y * subpixels), 1, 1});

    return (dn_vec2){spot.x, spot.y};
}

/* Written so that a NaN gives the start. */
static int snap_within(float value, int start, int length) {
    return (int)dn_snap(dn_min(dn_max(value, (float)start), (float)(start + length)));
}

dn_irect dn_view_project(const dn_view *view, dn_rect rect, dn_irect limit) {
    if (!(rect.w > 0 && rect.h > 0)) {
        return (dn_irect){limit.x, limit.y, 0, 0};
    }

    dn_vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = dn_view_place(view, dn_vec2_scale(corner_of(rect, i), view->scale));
    }

    dn_bounds bounds = bounds_of(corners);
    int left = snap_within(bounds.left, limit.x, limit.w);
    int top = snap_within(bounds.top, limit.y, limit.h);

    return (dn_irect){left, top, dn_max_int(snap_within(bounds.right, limit.x, limit.w) - left, 0),
                      dn_max_int(snap_within(bounds.bottom, limit.y, limit.h) - top, 0)};
}
