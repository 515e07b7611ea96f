/* One camera: its public calls, how it moves in a step, and its pose between two steps. */
#include "dunlin/camera.h"

#include "core/all_zero.h"
#include "core/causes.h"
#include "dunlin/transform.h"
#include "render/camera/motion.h"

#include <math.h>

static const float zoom_limit = 4096;

/* How little its gap to the target may change, as a share of its own movement, for a camera to
 * count as keeping pace. */
static const float pace_slack = 0.05f;

/* A step that does more than these has made a cut: sets the position this share of the view away,
 * moves the camera this share by its bounds or its offset, or zooms by this factor. */
static const float pan_share = 0.5f;
static const float scroll_share = 1.0f / 32;
static const float zoom_factor = 1.5f;

DN_TYPE_DEFINE(dn_camera_rule,
               DN_FIELDS(DN_FIELD(dn_camera_rule, layer, .min = DN_LAYER_MIN, .max = DN_LAYER_MAX),
                         DN_FIELD(dn_camera_rule, parallax), DN_FIELD(dn_camera_rule, y_sort),
                         DN_FIELD(dn_camera_rule, hidden)),
               DN_DEFAULTS(dn_camera_rule, {.parallax = {1, 1}}));

DN_TYPE_DEFINE(dn_camera_pose_,
               DN_FIELDS(DN_FIELD(dn_camera_pose_, position), DN_FIELD(dn_camera_pose_, zoom),
                         DN_FIELD(dn_camera_pose_, rotation), DN_FIELD(dn_camera_pose_, shake)));

static bool has_bounds(const dn_camera *camera) {
    dn_rect bounds = camera->bounds;

    return (bounds.w > 0 && bounds.h > 0) || (camera->keeps_zeros && !dn_rect_is_zero(bounds) &&
                                              isfinite(bounds.x + bounds.y + bounds.w + bounds.h));
}

static void complete(void *value) {
    dn_camera *camera = value;

    if (!camera->keeps_zeros && !has_bounds(camera)) {
        camera->bounds = (dn_rect){0};
    }

    camera->keeps_zeros = true;
}

// clang-format off
DN_TYPE_DEFINE(dn_camera,
               DN_FIELDS(DN_FIELD(dn_camera, position),
                         DN_FIELD(dn_camera, zoom),
                         DN_FIELD(dn_camera, rotation),
                         DN_FIELD(dn_camera, viewport),
                         DN_FIELD(dn_camera, background),
                         DN_FIELD(dn_camera, pixel_exact),
                         DN_FIELD(dn_camera, order),
                         DN_FIELD(dn_camera, follow),
                         DN_FIELD(dn_camera, follow_offset),
                         DN_FIELD(dn_camera, dead_zone),
                         DN_FIELD(dn_camera, smoothing),
                         DN_FIELD(dn_camera, bounds),
                         DN_FIELD(dn_camera, rule_count, .min = 0, .max = DN_CAMERA_RULE_LIMIT),
                         DN_STRUCT_FIELD(dn_camera, rules, dn_camera_rule),
                         DN_ID_FIELD(dn_camera, texture),
                         DN_FIELD(dn_camera, shake_strength_),
                         DN_FIELD(dn_camera, shake_duration_),
                         DN_FIELD(dn_camera, shake_left_),
                         DN_STRUCT_FIELD(dn_camera, shake_random_, dn_random),
                         DN_STRUCT_FIELD(dn_camera, previous_, dn_camera_pose_),
                         DN_STRUCT_FIELD(dn_camera, settled_, dn_camera_pose_),
                         DN_FIELD(dn_camera, gap_),
                         DN_FIELD(dn_camera, lead_),
                         DN_FIELD(dn_camera, target_),
                         DN_FIELD(dn_camera, offset_),
                         DN_FIELD(dn_camera, followed_),
                         DN_FIELD(dn_camera, cut_),
                         DN_FIELD(dn_camera, keeps_zeros)),
               DN_DEFAULTS(dn_camera, {.zoom = 1}),
               .complete_ = complete);
// clang-format on

static float usable_zoom(const dn_camera *camera, float zoom) {
    zoom = zoom > 0 ? dn_clamp(zoom, 1 / zoom_limit, zoom_limit) : 1;
    return camera->pixel_exact ? dn_fmax(dn_round(zoom), 1) : zoom;
}

static dn_vec2 viewport_middle(const dn_camera *camera) {
    dn_rect viewport = camera->viewport;
    return (dn_vec2){viewport.x + viewport.w / 2, viewport.y + viewport.h / 2};
}

static bool same_point(dn_vec2 a, dn_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static dn_camera_pose_ pose_of(const dn_camera *camera) {
    return (dn_camera_pose_){camera->position, camera->zoom, camera->rotation,
                             camera->settled_.shake};
}

/* From the middle of the view to its farthest edges, along the world's axes. */
static dn_vec2 view_reach(const dn_camera *camera, dn_camera_pose_ pose) {
    float cosine = fabsf(dn_cos(pose.rotation));
    float sine = fabsf(dn_sin(pose.rotation));
    float divisor = 2 * usable_zoom(camera, pose.zoom);
    dn_rect viewport = camera->viewport;

    return (dn_vec2){(viewport.w * cosine + viewport.h * sine) / divisor,
                     (viewport.w * sine + viewport.h * cosine) / divisor};
}

/* A view larger than the bounds is centred on them. */
static float confine_axis(float position, float reach, float start, float length) {
    if (2 * reach >= length) {
        return start + length / 2;
    }

    return dn_clamp(position, start + reach, start + length - reach);
}

/* The nearest position at which a pose shows nothing outside the bounds. */
static dn_vec2 confined(const dn_camera *camera, dn_camera_pose_ pose) {
    dn_rect bounds = camera->bounds;
    if (!has_bounds(camera)) {
        return pose.position;
    }

    dn_vec2 reach = view_reach(camera, pose);
    return (dn_vec2){confine_axis(pose.position.x, reach.x, bounds.x, bounds.w),
                     confine_axis(pose.position.y, reach.y, bounds.y, bounds.h)};
}

static dn_vec2 shown_position(const dn_camera *camera) {
    return confined(camera, pose_of(camera));
}

dn_camera dn_camera_of(dn_rect viewport) {
    return (dn_camera){
        .position = {viewport.w / 2, viewport.h / 2},
        .zoom = 1,
        .viewport = viewport,
        .keeps_zeros = true,
    };
}

void dn_camera_jump(dn_camera *camera, dn_vec2 position) {
    if (DN_REFUSED_NULL(camera) ||
        DN_REFUSED(!isfinite(position.x + position.y), "it needs a finite position")) {
        return;
    }

    camera->position = position;
    camera->previous_.position = position;
    camera->settled_.position = position;
    camera->cut_ = true;
}

void dn_camera_zoom_at(dn_camera *camera, dn_vec2 point, float zoom) {
    if (DN_REFUSED_NULL(camera) ||
        DN_REFUSED(!(zoom > 0 && isfinite(zoom)),
                   "the zoom is %g; it needs a finite zoom above zero", (double)zoom) ||
        DN_REFUSED(!isfinite(point.x + point.y), "it needs a finite point")) {
        return;
    }

    float share = usable_zoom(camera, camera->zoom) / usable_zoom(camera, zoom);
    camera->position = dn_vec2_lerp(point, shown_position(camera), share);
    camera->zoom = zoom;
}

static float shake_now(const dn_camera *camera) {
    if (!(camera->shake_left_ > 0 && camera->shake_duration_ > 0)) {
        return 0;
    }

    return camera->shake_strength_ * camera->shake_left_ / camera->shake_duration_;
}

void dn_camera_shake(dn_camera *camera, float strength, float seconds) {
    if (DN_REFUSED_NULL(camera) ||
        DN_REFUSED(!(strength >= 0 && isfinite(strength)),
                   "the strength is %g; it must be finite and not negative", (double)strength) ||
        DN_REFUSED(!(seconds >= 0 && isfinite(seconds)),
                   "the time is %g; it must be finite and not negative", (double)seconds)) {
        return;
    }

    if (strength >= shake_now(camera)) {
        camera->shake_strength_ = strength;
        camera->shake_duration_ = seconds;
        camera->shake_left_ = seconds;
    }
}

dn_camera_rule *dn_camera_rule_for(dn_camera *camera, int layer) {
    static _Thread_local dn_camera_rule spare;

    if (DN_REFUSED_NULL(camera) || DN_REFUSED(layer < DN_LAYER_MIN || layer > DN_LAYER_MAX,
                                              "the layer is %d; it needs a layer from %d to %d",
                                              layer, DN_LAYER_MIN, DN_LAYER_MAX)) {
        return &spare;
    }

    for (int i = 0; i < DN_CAMERA_RULE_LIMIT; i++) {
        dn_camera_rule *rule = &camera->rules[i];

        if (i == camera->rule_count) {
            *rule = (dn_camera_rule){.layer = layer, .parallax = {1, 1}};
            camera->rule_count++;
        }

        if (rule->layer == layer) {
            return rule;
        }
    }

    (void)DN_REFUSE("a camera has rules for at most %d layers", DN_CAMERA_RULE_LIMIT);
    return &spare;
}

dn_vec2 dn_camera_to_world(const dn_camera *camera, dn_vec2 screen) {
    if (!camera) {
        (void)DN_REFUSE("the camera is NULL");
        return screen;
    }

    dn_vec2 away = dn_vec2_rotate(dn_vec2_sub(screen, viewport_middle(camera)), camera->rotation);
    float zoom = usable_zoom(camera, camera->zoom);
    return dn_vec2_add(shown_position(camera), (dn_vec2){away.x / zoom, away.y / zoom});
}

dn_vec2 dn_camera_to_screen(const dn_camera *camera, dn_vec2 world) {
    if (!camera) {
        (void)DN_REFUSE("the camera is NULL");
        return world;
    }

    dn_vec2 away = dn_vec2_rotate(dn_vec2_sub(world, shown_position(camera)), -camera->rotation);
    return dn_vec2_add(viewport_middle(camera),
                       dn_vec2_scale(away, usable_zoom(camera, camera->zoom)));
}

dn_rect dn_camera_view(const dn_camera *camera) {
    if (!camera) {
        (void)DN_REFUSE("the camera is NULL");
        return (dn_rect){0};
    }

    dn_vec2 middle = shown_position(camera);
    dn_vec2 reach = view_reach(camera, pose_of(camera));
    return (dn_rect){middle.x - reach.x, middle.y - reach.y, 2 * reach.x, 2 * reach.y};
}

/* One that has not has no last pose to glide from. */
static bool has_stepped(const dn_camera *camera) {
    return camera->settled_.zoom != 0;
}

static bool glides(const dn_camera *camera) {
    return camera->smoothing > 0 && has_stepped(camera);
}

static bool is_usable(const dn_camera_target *target) {
    return target && isfinite(target->position.x + target->position.y) &&
           isfinite(target->start.x + target->start.y);
}

static float follow_axis(float position, float target, float dead_zone, float share) {
    float slack = dn_fmax(dead_zone, 0) / 2;
    float goal = dn_clamp(position, target - slack, target + slack);

    return share == 1 ? goal : dn_lerp(position, goal, share);
}

/* The position `share` of the way to where the camera has `target` in its dead zone. */
static dn_vec2 towards(const dn_camera *camera, dn_vec2 target, float share) {
    dn_vec2 aim = dn_vec2_add(target, camera->follow_offset);

    return (dn_vec2){follow_axis(camera->position.x, aim.x, camera->dead_zone.x, share),
                     follow_axis(camera->position.y, aim.y, camera->dead_zone.y, share)};
}

static void follow(dn_camera *camera, dn_vec2 target, float share) {
    camera->position = towards(camera, target, share);
    camera->target_ = target;
    camera->offset_ = camera->follow_offset;
    camera->followed_ = camera->follow;
}

/* After a cut, the step is drawn from where the camera would have stood had it always been there,
 * so that a moving target holds still on the screen. */
static dn_vec2 start_after_cut(const dn_camera *camera, const dn_camera_target *target) {
    dn_camera_pose_ pose = pose_of(camera);

    pose.position = towards(camera, target->start, 1);
    return confined(camera, pose);
}

static bool exceeds_share_of_view(const dn_camera *camera, dn_vec2 move, float share) {
    dn_vec2 reach = view_reach(camera, pose_of(camera));
    return fabsf(move.x) > 2 * reach.x * share || fabsf(move.y) > 2 * reach.y * share;
}

/* Drawing rounds the target's position and the camera's lead over it separately, which holds the
 * target still on the screen. The lead is kept as it is unless the camera is keeping pace, or else
 * a target that wanders would shake the world by a pixel. */
static float lead_axis(float lead, float moved, float gap, float gap_before) {
    return fabsf(gap - gap_before) < pace_slack * fabsf(moved) ? gap : lead;
}

static void update_lead(dn_camera *camera, dn_vec2 target) {
    dn_vec2 gap = dn_vec2_sub(camera->position, target);
    dn_vec2 moved = dn_vec2_sub(camera->position, camera->settled_.position);

    camera->lead_.x = lead_axis(camera->lead_.x, moved.x, gap.x, camera->gap_.x);
    camera->lead_.y = lead_axis(camera->lead_.y, moved.y, gap.y, camera->gap_.y);
    camera->lead_ = has_stepped(camera) ? camera->lead_ : gap;
    camera->gap_ = gap;
}

static dn_vec2 next_shake(dn_camera *camera, float dt) {
    float strength = shake_now(camera);
    if (strength == 0) {
        return (dn_vec2){0, 0};
    }

    camera->shake_left_ = dn_fmax(camera->shake_left_ - dt, 0);
    return dn_vec2_scale(dn_random_direction(&camera->shake_random_), strength);
}

/* A camera whose target is as it was stays where the game has put it, as in a paused photo mode. */
static bool lags(const dn_camera *camera, const dn_camera_target *target) {
    return !has_stepped(camera) || !same_point(camera->target_, target->position) ||
           !same_point(camera->offset_, camera->follow_offset) ||
           !dn_entity_equal(camera->followed_, camera->follow);
}

void dn_camera_catch_up(dn_camera *camera, const dn_camera_target *target) {
    bool follows = is_usable(target) && !glides(camera) && lags(camera, target);

    if (follows) {
        follow(camera, target->position, 1);
    }

    camera->position = shown_position(camera);

    if (follows) {
        camera->gap_ = dn_vec2_sub(camera->position, target->position);
        camera->lead_ = camera->gap_;
        camera->settled_.position = camera->position;
        camera->previous_.position = start_after_cut(camera, target);
    }
}

void dn_camera_begin(dn_camera *camera, const dn_camera_target *target) {
    complete(camera); /* a scene's own is no component, and may come from a save of version 1 */

    dn_camera_catch_up(camera, target);
    camera->settled_ = has_stepped(camera) ? pose_of(camera) : camera->settled_;
    camera->cut_ = false;
}

/* Whether what a step has written to the camera is too much to be a motion. */
static bool was_set_afar(const dn_camera *camera) {
    float zoomed = usable_zoom(camera, camera->zoom) / usable_zoom(camera, camera->settled_.zoom);
    dn_vec2 move = dn_vec2_sub(camera->position, camera->settled_.position);

    return dn_fmax(zoomed, 1 / zoomed) > zoom_factor ||
           exceeds_share_of_view(camera, move, pan_share);
}

/* Whether a camera that keeps up has gone farther than its target explains. */
static bool outran(const dn_camera *camera, const dn_camera_target *target) {
    dn_vec2 own = dn_vec2_sub(camera->position, camera->settled_.position);
    dn_vec2 led = dn_vec2_sub(target->position, target->start);
    dn_vec2 excess = {dn_fmax(fabsf(own.x) - fabsf(led.x), 0),
                      dn_fmax(fabsf(own.y) - fabsf(led.y), 0)};

    return exceeds_share_of_view(camera, excess, scroll_share);
}

/* The pose from which a step that has ended is drawn. `seen` is where the target was before it. */
static dn_camera_pose_ start_of_step(const dn_camera *camera, const dn_camera_target *target,
                                     dn_vec2 seen) {
    bool cuts = camera->cut_ || !has_stepped(camera);
    dn_camera_pose_ start = cuts ? pose_of(camera) : camera->settled_;

    if (target && glides(camera)) {
        start.position = camera->settled_.position;
        start.position = cuts ? confined(camera, start) : start.position;
    } else if (target &&
               (cuts || dn_vec2_distance(target->start, seen) > 0.01f || outran(camera, target))) {
        start.position = start_after_cut(camera, target);
    }

    return start;
}

void dn_camera_advance(dn_camera *camera, const dn_camera_target *target, float dt) {
    dn_vec2 seen = camera->target_;
    target = is_usable(target) ? target : NULL;

    if (was_set_afar(camera)) {
        camera->settled_.position = camera->position;
        camera->cut_ = true;
    }

    if (target) {
        follow(camera, target->position, glides(camera) ? 1 - dn_exp2(-dt / camera->smoothing) : 1);
    }

    camera->position = shown_position(camera);

    if (target) {
        update_lead(camera, target->position);
    }

    camera->previous_ = start_of_step(camera, target, seen);
    camera->settled_ = pose_of(camera);
    camera->settled_.shake = next_shake(camera, dt);
    camera->cut_ = false;
}

/* Where the blend of a step stands. Both its ends are within the bounds, but the way between them
 * need not be if the view changes its shape, or if the bounds have jumped. */
static dn_vec2 position_between(const dn_camera *camera, dn_camera_pose_ pose, float alpha) {
    const dn_camera_pose_ *from = &camera->previous_;
    dn_vec2 push = dn_vec2_sub(confined(camera, *from), from->position);

    if (exceeds_share_of_view(camera, push, scroll_share)) {
        return pose.position;
    }

    pose.position = dn_vec2_lerp(from->position, camera->settled_.position, alpha);
    return from->zoom == camera->zoom && from->rotation == camera->rotation
               ? pose.position
               : confined(camera, pose);
}

/* A view that exceeds its bounds by no more than this, in world pixels, fits them. */
static const float fit_slack = 0.01f;

/* How far the view can go from the middle of the bounds. Below zero, it is larger than they are. */
static dn_vec2 room_within(const dn_camera *camera, dn_camera_pose_ pose) {
    dn_vec2 half = {camera->bounds.w / 2, camera->bounds.h / 2};
    return dn_vec2_sub(half, view_reach(camera, pose));
}

/* Turns a shake back from an edge, and cuts it short at the other. `place` is from the middle. */
static float shake_axis(float away, float place, float room) {
    if (room < -fit_slack || fabsf(place - away) <= room) {
        return away;
    }

    room = dn_fmax(room, 0);
    return place - dn_clamp(place + away, -room, room);
}

/* A view that has no room to shake in either way closes in to make some, if its zoom is free. */
static dn_camera_pose_ shaken_within_bounds(const dn_camera *camera, dn_camera_pose_ pose,
                                            float strength) {
    dn_rect bounds = camera->bounds;
    dn_vec2 room = room_within(camera, pose);
    float lack = strength - dn_fmax(room.x, room.y) * pose.zoom;

    if (!(strength > 0 && has_bounds(camera)) || (lack > 0 && camera->pixel_exact)) {
        return pose;
    }

    if (lack > 0 && dn_fmin(room.x, room.y) >= -fit_slack) {
        pose.zoom *= 1 + 2 * lack / dn_fmax(dn_fmin(camera->viewport.w, camera->viewport.h), 1);
        room = room_within(camera, pose);
    }

    dn_vec2 away = dn_vec2_scale(dn_vec2_rotate(pose.shake, pose.rotation), 1 / pose.zoom);
    away.x = shake_axis(away.x, pose.position.x - (bounds.x + bounds.w / 2), room.x);
    away.y = shake_axis(away.y, pose.position.y - (bounds.y + bounds.h / 2), room.y);
    pose.shake = dn_vec2_rotate(dn_vec2_scale(away, pose.zoom), -pose.rotation);
    return pose;
}

/* What has been changed since the last step is shown as it is. */
dn_camera_pose_ dn_camera_pose_at(const dn_camera *camera, float alpha) {
    const dn_camera_pose_ *from = &camera->previous_;
    const dn_camera_pose_ *to = &camera->settled_;
    dn_camera_pose_ pose = {shown_position(camera), camera->zoom, camera->rotation,
                            dn_vec2_lerp(from->shake, to->shake, alpha)};

    if (has_stepped(camera) && pose.zoom == to->zoom) {
        pose.zoom = dn_lerp(from->zoom, to->zoom, alpha);
    }

    if (has_stepped(camera) && pose.rotation == to->rotation) {
        pose.rotation -= dn_drawn_turn_(from->rotation, to->rotation) * (1 - alpha);
    }

    pose.position = confined(camera, pose);
    if (has_stepped(camera) && same_point(shown_position(camera), to->position)) {
        pose.position = position_between(camera, pose, alpha);
    }

    pose.zoom = usable_zoom(camera, pose.zoom);
    return shaken_within_bounds(
        camera, pose, dn_lerp(dn_vec2_length(from->shake), dn_vec2_length(to->shake), alpha));
}
