/* An entity's name is a sparse component, so it is plain data like the rest of the registry. */
#ifndef DUNLIN_ECS_NAME_H
#define DUNLIN_ECS_NAME_H

#include "dunlin/registry.h"

typedef struct dn_name {
    char text[DN_ENTITY_NAME_SIZE];
} dn_name;
DN_TYPE_DECLARE(dn_name);

/* As dn_find_entity, for the engine's own probes: a miss is not noted (missed_name.h). */
dn_entity dn_entity_named(const dn_registry *world, const char *name);

/* Rebuilds the index of names, after they were written straight into the components. */
void dn_index_names(dn_registry *world);

#endif
