/* A registry's pool. Components are copied and dropped as plain bytes, with or without lists, so
 * all that the registry does for them is to say which are still held. */
#ifndef DUNLIN_ECS_LISTS_H
#define DUNLIN_ECS_LISTS_H

#include "ecs/state.h"

void dn_lists_install(dn_registry *world);
void dn_lists_free(dn_registry *world);

/* Frees lists if that is due. Call it as a step begins. */
void dn_lists_collect(dn_registry *world);

/* Refuses, on behalf of `call`, a value with a list that is stale or of another pool. */
DN_RARE bool dn_check_lists(const dn_registry *world, dn_value value, const char *call);

static inline bool dn_check_value(const dn_registry *world, const dn_component *component,
                                  const void *data, const char *call) {
    return !component->holds_lists ||
           dn_check_lists(world, (dn_value){component->type, data}, call);
}

#endif
