/* A reverse index: which entities have a component that refers to a given entity, such as the
 * tweens of a target. It is worked out from the components when it is first asked for, and again
 * after a restore or a load, so it is no part of the state. */
#ifndef DUNLIN_ECS_REFERRERS_H
#define DUNLIN_ECS_REFERRERS_H

#include "dunlin/registry.h"

typedef struct dn_referrers {
    const dn_entity *entities;
    size_t count;
} dn_referrers;

/* Indexes the dn_entity at `offset` in a type. Once the component is added, that field may be set
 * to null but to nothing else. */
void dn_referrers_install(dn_registry *world, const dn_type *type, size_t offset);

/* In order of entity index, and good until the next call. None if the type has no index. Not for a
 * parallel system. */
dn_referrers dn_referrers_of(dn_registry *world, const dn_type *type, dn_entity target);

#endif
