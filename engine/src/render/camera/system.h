/* A camera decides which region of the world is in view. It is plain data and belongs to
 * play: in each step it follows its target, keeps to its bounds and shakes, so it is saved and
 * replayed like any component. Each scene has one of its own, and entities may carry more, for
 * split screens and minimaps.
 *
 * A step begins by noting the camera's pose, and ends by moving it. A frame falls between two
 * steps, so the renderer asks for a blend of those two poses. A change that is too large to be a
 * motion counts as a cut, and is not blended.
 *
 *     camera.c   the arithmetic of one camera, declared in motion.h; it knows no registry
 *     system.c   finds each camera's target in a registry, and steps it after every other system */
#ifndef DUNLIN_RENDER_CAMERA_SYSTEM_H
#define DUNLIN_RENDER_CAMERA_SYSTEM_H

#include "dunlin/camera.h"

typedef struct dn_registry dn_registry;

typedef struct dn_listed_camera {
    dn_camera camera; /* as shown */
    uint32_t index;   /* of its entity */
} dn_listed_camera;

/* Adds the systems that step camera components. */
void dn_cameras_install(dn_registry *world);

/* For a camera that is not a component: the first once a step has recorded its previous poses, and
 * the second after the step, to follow, keep to the bounds and shake. */
void dn_camera_begin_step(dn_camera *camera, dn_registry *world);
void dn_camera_step(dn_camera *camera, dn_registry *world, float dt);

/* A copy that has caught up with its target and its bounds, whatever has changed since its step. */
dn_camera dn_camera_as_shown(const dn_camera *camera, dn_registry *world);

/* Makes each camera component what it shows. */
void dn_cameras_catch_up(dn_registry *world);

/* Fills an array with `own` and then the camera components, in drawing order. */
void dn_cameras_collect(dn_registry *world, const dn_camera *own, dn_listed_camera **list);

#endif
