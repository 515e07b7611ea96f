/* What a registry remembers about the entities that came from prefabs, so that an edit can tell
 * which of their values are still the prefab's. Entities that began alike share one recipe. */
#ifndef DUNLIN_PREFAB_STORE_H
#define DUNLIN_PREFAB_STORE_H

#include "core/id_map.h"
#include "prefab/prefab.h"

/* The component of every such entity. */
typedef struct dn_origin {
    dn_id prefab;
    dn_id name;      /* of its part */
    uint32_t recipe; /* an index into the store's */
} dn_origin;
DN_TYPE_DECLARE(dn_origin);

/* Bytes of a component that no longer follow the prefab. */
typedef struct dn_pin {
    const dn_type *type;
    size_t offset, size;
} dn_pin;

/* A part as it was when its entities last heard from it. It never changes once it is made. */
typedef struct dn_recipe {
    uint64_t place;
    uint64_t serial; /* of the prefab; zero if the recipe came from a save */
    dn_value *values;
    dn_pin *pins;
} dn_recipe;

typedef struct dn_watch {
    dn_id prefab;
    uint64_t serial; /* the last seen; zero if it has never loaded */
} dn_watch;

struct dn_prefabs {
    dn_registry *world;
    dn_assets *assets;
    const dn_catalog *catalog;

    uint64_t identity; /* of its list of recipes, in this process */
    dn_recipe *recipes;
    dn_id_map recipes_by_key; /* to one more than the index */
    dn_watch *watches;
    dn_id_map watched; /* the set of their prefabs */
};

/* Refuses, on behalf of `call`, a registry that has none. */
dn_prefabs *dn_prefabs_of(dn_registry *world, const char *call);

/* From now on, dn_prefabs_refresh looks for a newer version than `serial`. */
void dn_prefabs_watch(dn_prefabs *prefabs, dn_id prefab, uint64_t serial);

/* Each finds or makes a recipe, and returns its index: a part's own, or another with one more pin.
 */
uint32_t dn_recipe_for(dn_prefabs *prefabs, const dn_prefab *prefab, const dn_part *part,
                       uint64_t place);
uint32_t dn_recipe_pinned(dn_prefabs *prefabs, uint32_t recipe, dn_pin pin);

dn_recipe dn_recipe_copy(const dn_recipe *recipe);

/* Frees an array of core/array.h. */
void dn_recipes_free(dn_recipe *recipes);

/* Takes over the recipes of a save, whose entities are now the registry's. */
void dn_prefabs_adopt(dn_prefabs *prefabs, dn_recipe *recipes);

static inline bool dn_pin_touches(const dn_pin *pin, const dn_field *leaf) {
    return pin->offset < leaf->offset + leaf->size && leaf->offset < pin->offset + pin->size;
}

#endif
