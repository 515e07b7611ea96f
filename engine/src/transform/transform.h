/* Where entities are.
 *
 * A dn_transform is a pose: a position, a rotation and a scale, in the parent's space. An entity
 * with no parent and no children needs nothing more. One in a hierarchy also has a dn_family, which
 * links it to its relatives, and a dn_world_transform, worked out from the root down. Dirty
 * branches are found by comparing poses with those last used, so a game writes a pose freely.
 *
 * Frames fall between steps. So each step begins by copying poses to dn_previous_transform, and
 * drawing interpolates from there. A move that should not be seen as a slide is a jump, which
 * shifts the previous pose too.
 *
 *     transform.c      the components and the stock systems
 *     family.c         parents and children
 *     family_check.c   checks the links that a save holds
 *     propagate.c      world transforms
 *     jump.c           jumps, and noticing what was moved between steps
 */
#ifndef DUNLIN_TRANSFORM_TRANSFORM_H
#define DUNLIN_TRANSFORM_TRANSFORM_H

#include "core/module.h"

/* The system "movement" leaves alone an entity with this tag: another applies its velocity, in the
 * world's space. */
DN_TAG_DECLARE(dn_swept);

extern const dn_module dn_transform_module;

#endif
