/* An object's properties as overrides of a prefab's fields. */
#ifndef DUNLIN_MAP_OVERRIDES_H
#define DUNLIN_MAP_OVERRIDES_H

#include "dunlin/collision.h"
#include "dunlin/map_data.h"
#include "dunlin/prefab.h"
#include "map/arena.h"

/* A field that is to hold the entity of another object. */
typedef struct dn_object_link {
    const char *field;
    int object;
} dn_object_link;

/* All zero is empty. Later entries replace earlier ones. */
typedef struct dn_object_overrides {
    dn_override *values;
    dn_object_link *links;
    size_t first_default, default_count; /* the values that are the defaults of a class */
    dn_arena texts;
} dn_object_overrides;

/* The defaults of its class count only where the prefab has such a field. `collider` is the
 * prefab's, or NULL; one without a shape takes the object's. */
void dn_object_overrides_collect(dn_object_overrides *overrides, const dn_map_object *object,
                                 dn_registry *world, dn_id prefab, const dn_collider *collider);
void dn_object_overrides_free(dn_object_overrides *overrides);

#endif
