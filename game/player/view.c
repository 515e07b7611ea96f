/* Panning and zooming. At its widest, the view just holds the map. */
#include "player/player.h"

#include "battle/battle.h"
#include "common.h"

DN_TYPE_DEFINE(Grip, DN_FIELDS(DN_FIELD(Grip, point)));

static const float closest_zoom = 1.6f;
static const float pan_speed = 700;          /* screen pixels a second */
static const float zoom_speed = 1.4f;        /* doublings a second */
static const float zoom_by_notch = 0.2f;     /* doublings */
static const float comfortable_share = 0.3f; /* of the view, from its middle */

float real_seconds(const dn_scene *scene) {
    return scene->dt / dn_fmax(scene->time_scale, 1);
}

void bring_into_view(dn_scene *scene, dn_vec2 point) {
    dn_rect view = dn_camera_view(scene->camera);
    dn_vec2 slack = {view.w * comfortable_share, view.h * comfortable_share};
    dn_vec2 *middle = &scene->camera->position;

    middle->x = dn_clamp(middle->x, point.x - slack.x, point.x + slack.x);
    middle->y = dn_clamp(middle->y, point.y - slack.y, point.y + slack.y);
}

static float widest_zoom(const dn_camera *camera) {
    return dn_fmax(camera->viewport.w / camera->bounds.w, camera->viewport.h / camera->bounds.h);
}

static void zoom_by(dn_camera *camera, dn_vec2 around, float factor) {
    float wanted = camera->zoom * factor;
    dn_camera_zoom_at(camera, around, dn_clamp(wanted, widest_zoom(camera), closest_zoom));
}

static void zoom(dn_camera *camera, dn_vec2 around, float doublings) {
    if (doublings != 0) {
        zoom_by(camera, around, dn_exp2(doublings));
    }
}

/* What is between two fingers, or under one, stays there as they move and spread. */
static void follow_fingers(dn_scene *scene) {
    dn_camera *camera = scene->camera;
    dn_finger a = dn_input_finger(scene->input, 0);
    dn_finger b = dn_input_finger_count(scene->input) > 1 ? dn_input_finger(scene->input, 1) : a;

    dn_vec2 motion = dn_vec2_scale(dn_vec2_add(a.motion, b.motion), 0.5f / camera->zoom);
    camera->position = dn_vec2_sub(camera->position, motion);

    dn_vec2 between = dn_camera_to_world(camera, dn_vec2_lerp(a.screen, b.screen, 0.5f));
    zoom_by(camera, between, pinch(scene->input));
}

static void steer_view(const dn_step *step) {
    dn_scene *scene = step->user;
    dn_camera *camera = scene->camera;
    Grip *grip = DN_SINGLETON_MUT(step->world, Grip);
    dn_vec2 pointer = dn_camera_to_world(camera, dn_input_pointer(scene->input));
    float seconds = real_seconds(scene);

    dn_vec2 move =
        dn_vec2_scale(dn_input_vector(scene->input, "pan"), pan_speed * seconds / camera->zoom);

    if (dn_input_finger_count(scene->input) > 0) {
        follow_fingers(scene);
    } else if (dn_input_pressed(scene->input, "drag_view")) {
        grip->point = pointer;
    } else if (dn_input_held(scene->input, "drag_view")) {
        move = dn_vec2_sub(grip->point, pointer);
    }

    camera->position = dn_vec2_add(camera->position, move);
    zoom(camera, camera->position, dn_input_axis(scene->input, "zoom") * zoom_speed * seconds);
    zoom(camera, pointer, dn_input_axis(scene->input, "wheel_zoom") * zoom_by_notch);
}

void add_view(dn_scene *scene) {
    const Battle *battle = scene->state;
    dn_camera *camera = scene->camera;
    dn_rect bounds = dn_map_of(scene->world, battle->map)->bounds;

    camera->bounds = bounds;
    camera->zoom = widest_zoom(camera);
    dn_camera_jump(camera, (dn_vec2){bounds.x + bounds.w / 2, bounds.y + bounds.h / 2});

    dn_singleton_set(scene->world, DN_DEFAULT(Grip));
    dn_system_add(scene->world,
                  &(dn_system_desc){
                      .name = "view", .run = steer_view, .user = scene, .phase = DN_PHASE_EARLY});
}
