/* Disabling entities. One with the tag dn_asleep keeps its handle and all its components, but
 * queries, and so systems, collisions and drawing, pass over it unless they name the tag:
 *
 *     DN_ADD(world, crab, dn_asleep);
 *     size_t all = DN_COUNT(world, DN_WITH(Crab), DN_OPTIONAL(dn_asleep));
 *
 * Its tweens, and the timers that it owns, wait. Give the tag to an entity's children too. The maps
 * of map_world.h do this to what is far away. */
#ifndef DUNLIN_SLEEP_H
#define DUNLIN_SLEEP_H

#include "dunlin/type.h"

DN_BEGIN_API

DN_TAG_DECLARE(dn_asleep);

DN_END_API

#endif
