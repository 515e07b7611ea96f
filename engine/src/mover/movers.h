/* What a scene calls to have movers. */
#ifndef DUNLIN_MOVER_MOVERS_H
#define DUNLIN_MOVER_MOVERS_H

#include "dunlin/mover.h"

/* Once for a registry, after collision and maps. Adds the system "movers". */
void dn_movers_install(dn_registry *world);

/* As a step ends: lets the solids that have moved since that system carry and push. */
void dn_movers_catch_up(dn_registry *world, float dt);

#endif
