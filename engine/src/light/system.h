/* `light` is the components that light a scene. They have no systems, and play never reads them.
 * For each camera:
 *
 *     system.c           finds the lights in view, between their last two poses
 *     casters.h          gathers the outlines of the colliders and solid tiles near them
 *     shadows.h          makes each light's triangles, and those of its shadows
 *     render/lights.h    draws those into a light map, and multiplies the picture by it */
#ifndef DUNLIN_LIGHT_SYSTEM_H
#define DUNLIN_LIGHT_SYSTEM_H

#include "core/module.h"

extern const dn_module dn_light_module;

#endif
