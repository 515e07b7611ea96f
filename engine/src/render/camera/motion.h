/* How a camera moves from step to step, and where it stands between two steps. */
#ifndef DUNLIN_RENDER_CAMERA_MOTION_H
#define DUNLIN_RENDER_CAMERA_MOTION_H

#include "dunlin/camera.h"

/* What a camera follows. */
typedef struct dn_camera_target {
    dn_vec2 position;
    dn_vec2 start; /* where it is drawn at the start of the last step */
} dn_camera_target;

/* Each `target` may be NULL. */

/* Takes no time: keeps to the bounds and, unless the camera glides, to a target that has moved. */
void dn_camera_catch_up(dn_camera *camera, const dn_camera_target *target);

/* Catches up, and makes that the pose from which the coming step is drawn. */
void dn_camera_begin(dn_camera *camera, const dn_camera_target *target);

/* Ends a step: follows, keeps to the bounds and shakes. */
void dn_camera_advance(dn_camera *camera, const dn_camera_target *target, float dt);

/* The pose to draw, with a zoom that is safe to use. */
dn_camera_pose_ dn_camera_pose_at(const dn_camera *camera, float alpha);

#endif
