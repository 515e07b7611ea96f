/* Drawing a registry's sprites, and finding its cameras. */
#ifndef DUNLIN_WORLD_SPRITE_SYSTEM_H
#define DUNLIN_WORLD_SPRITE_SYSTEM_H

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

/* Follows, keeps to the bounds and shakes. Call it after each step for a camera that is not a
 * component. */
void dn_camera_step(dn_camera *camera, dn_registry *world, float dt);

/* A copy to draw with. Before its first step, it is already on its target and within its bounds. */
dn_camera dn_camera_as_shown(const dn_camera *camera, dn_registry *world);

/* Fills an array with `own` and then the camera components, in drawing order. */
void dn_cameras_collect(dn_registry *world, const dn_camera *own, dn_listed_camera **list);

#endif
