/* What a scene and an app call to have animation, tweens, timers and particles. */
#ifndef DUNLIN_SCENE_MOTION_H
#define DUNLIN_SCENE_MOTION_H

#include "dunlin/particles.h"
#include "dunlin/registry.h"

typedef struct dn_motion dn_motion;

/* Once for an app: adds the asset kinds "clips" and "particles". */
bool dn_motion_add_loaders(dn_resources *resources);

/* Once for a registry that has no entities yet, after dn_transform_install and dn_sprites_install.
 * Adds the systems "timers", "tweens", "clip sets", "animation" and "particles". */
dn_motion *dn_motion_install(dn_registry *world, dn_assets *assets);

/* Call it after destroying the registry. Does nothing with NULL. */
void dn_motion_destroy(dn_motion *motion);

dn_particles *dn_motion_particles(dn_motion *motion);

/* dn_sprites_draw, with each animated sprite at the frame that its animator is on. */
void dn_motion_draw_sprites(dn_motion *motion, dn_registry *world, dn_canvas *canvas);

/* Adds the particles to the current world pass, at that pass's alpha. It leaves the canvas at layer
 * zero with normal blending. */
void dn_motion_draw(const dn_motion *motion, dn_canvas *canvas);

#endif
