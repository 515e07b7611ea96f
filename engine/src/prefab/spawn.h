/* Making the entities of a prefab. */
#ifndef DUNLIN_PREFAB_SPAWN_H
#define DUNLIN_PREFAB_SPAWN_H

#include "dunlin/transform.h"
#include "prefab/store.h"

/* A whole component that takes the place of a part's own, and the bytes of it that were chosen. */
typedef struct dn_edit {
    const dn_part *part;
    const void *data;
    dn_override_range range;
} dn_edit;

typedef struct dn_spawning {
    dn_prefabs *prefabs;
    dn_id id;
    const dn_prefab *prefab;
    dn_entity promised; /* the root's handle, if a deferred command has taken it */

    dn_edit *edits; /* later ones win; the caller makes room */
    size_t edit_count;
    dn_transform pose; /* the data of the edit that places the root */
} dn_spawning;

/* Begins a structural call that spawns at a position, or refuses it with NULL. */
dn_prefabs *dn_spawning_begin(dn_registry *world, dn_id prefab, dn_vec2 position, const char *call);

/* A part's component after the edits so far, or NULL. One without edits has its lists in the
 * prefab's pool. */
const void *dn_spawning_value(const dn_spawning *spawning, const dn_part *part,
                              const dn_type *type);

/* Adds the edit that puts the root at a position. */
void dn_spawning_place(dn_spawning *spawning, dn_vec2 position);

/* Makes the entities, and returns the root. */
dn_entity dn_spawning_finish(const dn_spawning *spawning);

#endif
