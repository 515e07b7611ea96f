/* Drawing a registry's sprites, and finding its cameras. */
#ifndef DUNLIN_SPRITE_SYSTEM_H
#define DUNLIN_SPRITE_SYSTEM_H

#include "dunlin/camera.h"
#include "dunlin/sprite.h"

typedef struct dn_registry dn_registry;

typedef struct dn_listed_camera {
    dn_camera camera; /* as shown */
    uint32_t index;   /* of its entity */
} dn_listed_camera;

/* Makes sprites interpolate, and steps camera components after every other system. */
void dn_sprites_install(dn_registry *world);

/* Adds every visible sprite to the current world pass, at that pass's alpha. */
void dn_sprites_draw(dn_registry *world, dn_canvas *canvas);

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
