/* An entity with the tag dn_asleep is out of play, and keeps its handle and all its components.
 * Queries, and so systems, collisions and drawing, pass over it unless they name the tag:
 *
 *     DN_ADD(world, crab, dn_asleep);
 *     size_t all = DN_COUNT(world, DN_WITH(Crab), DN_OPTIONAL(dn_asleep));
 *
 * Its tweens, and the timers that it owns, wait. Give the tag to an entity's children too. A world
 * of maps does this to what is far away. */
#ifndef DUNLIN_SLEEP_H
#define DUNLIN_SLEEP_H

#include "dunlin/type.h"

DN_BEGIN_API

DN_TAG_DECLARE(dn_asleep);

DN_END_API

#endif
