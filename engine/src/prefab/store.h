/* What a registry remembers about the entities that came from prefabs, so that an edit can tell
 * which of their values are still the prefab's. Entities that began alike share one baseline. */
#ifndef DUNLIN_PREFAB_STORE_H
#define DUNLIN_PREFAB_STORE_H

#include "core/id_map.h"
#include "dunlin/prefab.h"
#include "prefab/prefab.h"

/* The component of every such entity. */
typedef struct dn_origin {
    dn_id prefab;
    dn_id name;        /* of its part */
    uint32_t baseline; /* an index into the store's */
} dn_origin;
DN_TYPE_DECLARE(dn_origin);

/* Bytes of a component that were given a value of their own, and so do not follow the prefab. */
typedef struct dn_override_range {
    const dn_type *type;
    size_t offset, size;
} dn_override_range;

/* A part as it was when its entities were made or last refreshed. It never changes once it is made.
 * Its lists are in the registry's pool, and new entities share them until they change them. */
typedef struct dn_baseline {
    uint64_t place;
    uint64_t serial; /* of the prefab; zero if the baseline came from a save */
    dn_value *values;
    dn_override_range *overrides;
} dn_baseline;

typedef struct dn_watch {
    dn_id prefab;
    uint64_t serial; /* the last seen; zero if it has never loaded */
} dn_watch;

struct dn_prefabs {
    dn_registry *world;
    dn_assets *assets;
    const dn_catalog *catalog;

    uint64_t identity; /* of its list of baselines, in this process */
    dn_baseline *baselines;
    dn_id_map baselines_by_key; /* to the index */
    dn_watch *watches;
    dn_id_map watched; /* the set of their prefabs */
};

/* Refuses, on behalf of `call`, a registry that has none. */
dn_prefabs *dn_prefabs_of(dn_registry *world, const char *call);

/* From now on, dn_prefabs_refresh looks for a newer version than `serial`. */
void dn_prefabs_watch(dn_prefabs *prefabs, dn_id prefab, uint64_t serial);

/* Each finds or makes a baseline, and returns its index: a part's own, or another with one more
 * override.
 */
uint32_t dn_baseline_for(dn_prefabs *prefabs, const dn_prefab *prefab, const dn_part *part,
                         uint64_t place);
uint32_t dn_baseline_with_override(dn_prefabs *prefabs, uint32_t baseline, dn_override_range range);

/* The values of an entity's baseline; none if it has no prefab. */
const dn_value *dn_prefab_baseline_values(dn_registry *world, dn_entity entity);

/* Merges a change into an entity of a prefab, as an edit of the prefab would be: from the values
 * `before` to those `after`, which are lists of core/values.h. Structural. */
void dn_prefab_follow_values(dn_registry *world, dn_entity entity, dn_value *before,
                             const dn_value *after);

/* Likewise, from one array of overrides to another. If one of `after` does not fit, it fails and
 * nothing changes. */
bool dn_prefab_revise(dn_registry *world, dn_entity entity, const dn_override *before,
                      const dn_override *after);

/* Whether an override of a prefab could name this field. */
bool dn_prefab_has_field(dn_registry *world, dn_id prefab, const char *field);

/* Whether the prefab gives that field a value of its own, and the override has another. */
bool dn_prefab_disagrees(dn_registry *world, dn_id prefab, const dn_override *change);

/* Frees an array of core/array.h. */
void dn_baselines_free(dn_baseline *baselines);

/* Takes over the baselines of a save, whose entities and lists are now the registry's. */
void dn_prefabs_adopt(dn_prefabs *prefabs, dn_baseline *baselines);

static inline bool dn_override_covers(const dn_override_range *range, const dn_field *leaf) {
    return range->offset < leaf->offset + leaf->size && leaf->offset < range->offset + range->size;
}

#endif
