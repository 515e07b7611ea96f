#include "prefab/store.h"

#include "core/array.h"
#include "core/field.h"
#include "core/hash.h"
#include "core/refuse.h"
#include "core/values.h"
#include "dunlin/query.h"
#include "ecs/guard.h"
#include "ecs/part.h"

#include <stdatomic.h>

/* The singleton that leads from a registry to its store. */
typedef struct dn_prefabs_link {
    dn_prefabs *prefabs;
} dn_prefabs_link;

DN_TYPE_DEFINE(dn_prefabs_link, .transient = true);

DN_TYPE_DEFINE(dn_origin,
               DN_FIELDS(DN_ASSET_FIELD(dn_origin, prefab, DN_PREFAB_KIND),
                         DN_ID_FIELD(dn_origin, name), DN_FIELD(dn_origin, recipe)),
               .transient = true);

/* What a snapshot keeps of a store. Recipes are only ever added, so they need no copying. */
typedef uint64_t dn_prefabs_identity;

DN_TYPE_DEFINE(dn_prefabs_identity, .transient = true);

static atomic_uint_fast64_t last_identity;

static uint32_t add_recipe(dn_prefabs *prefabs, uint64_t key, dn_recipe recipe) {
    arrput(prefabs->recipes, recipe);
    dn_id_map_put(&prefabs->recipes_by_key, key, (void *)(uintptr_t)arrlenu(prefabs->recipes));
    return (uint32_t)arrlenu(prefabs->recipes) - 1;
}

/* Of a part that no prefab has. Its key is even, unlike any from key_of. */
static uint32_t blank_recipe(dn_prefabs *prefabs) {
    const uint64_t key = 2;
    uintptr_t known = (uintptr_t)dn_id_map_get(&prefabs->recipes_by_key, key);

    return known ? (uint32_t)known - 1 : add_recipe(prefabs, key, (dn_recipe){.place = UINT64_MAX});
}

static dn_items show_identity(void *user) {
    const dn_prefabs *prefabs = user;
    return (dn_items){&prefabs->identity, 1};
}

/* Origins from another store's snapshot lead nowhere in this one, so they stop following edits. */
static void check_identity(void *user, dn_items items) {
    dn_prefabs *prefabs = user;

    if (items.count > 0 && *(const dn_prefabs_identity *)items.data == prefabs->identity) {
        return;
    }

    uint32_t blank = blank_recipe(prefabs);

    for (dn_iter it = DN_QUERY(prefabs->world, DN_WRITE(dn_origin)); dn_iter_each(&it);) {
        DN_ITEM_MUT(&it, dn_origin)->recipe = blank;
    }
}

dn_prefabs *dn_prefabs_install(dn_registry *world, dn_assets *assets, const dn_catalog *catalog) {
    dn_prefabs *prefabs = dn_alloc(sizeof *prefabs);

    *prefabs = (dn_prefabs){
        .world = world, .assets = assets, .catalog = catalog, .identity = ++last_identity};
    dn_link_set(world, DN_VALUE(dn_prefabs_link, {prefabs}));
    dn_register_type(world, DN_TYPE(dn_origin));
    dn_part_add(world, &(dn_part_desc){.name = "prefabs",
                                       .type = DN_TYPE(dn_prefabs_identity),
                                       .user = prefabs,
                                       .items = show_identity,
                                       .restore = check_identity});
    return prefabs;
}

void dn_recipes_free(dn_recipe *recipes) {
    for (size_t i = 0; i < arrlenu(recipes); i++) {
        dn_values_free(recipes[i].values);
        arrfree(recipes[i].pins);
    }

    arrfree(recipes);
}

void dn_prefabs_destroy(dn_prefabs *prefabs) {
    if (!prefabs) {
        return;
    }

    dn_recipes_free(prefabs->recipes);
    dn_id_map_free(&prefabs->recipes_by_key);
    dn_id_map_free(&prefabs->watched);
    arrfree(prefabs->watches);
    dn_free(prefabs);
}

dn_prefabs *dn_prefabs_of(dn_registry *world, const char *call) {
    if (!dn_check_alone(world, call)) {
        return NULL;
    }

    const dn_prefabs_link *link = DN_SINGLETON(world, dn_prefabs_link);
    if (!link) {
        dn_refuse(call, "the registry is not a scene's");
    }

    return link ? link->prefabs : NULL;
}

void dn_prefabs_watch(dn_prefabs *prefabs, dn_id prefab, uint64_t serial) {
    if (!dn_id_map_get(&prefabs->watched, prefab)) {
        dn_id_map_put(&prefabs->watched, prefab, prefabs);
        arrput(prefabs->watches, ((dn_watch){prefab, serial}));
    }
}

static uint64_t key_of(const uint64_t numbers[4]) {
    uint64_t key = DN_HASH_START;

    for (int i = 0; i < 4; i++) {
        key = dn_hash_number(key, numbers[i]);
    }

    return key | 1;
}

uint32_t dn_recipe_for(dn_prefabs *prefabs, const dn_prefab *prefab, const dn_part *part,
                       uint64_t place) {
    uint64_t key = key_of((uint64_t[4]){prefab->serial, place});

    uintptr_t known = (uintptr_t)dn_id_map_get(&prefabs->recipes_by_key, key);
    if (known) {
        return (uint32_t)known - 1;
    }

    return add_recipe(prefabs, key,
                      (dn_recipe){place, prefab->serial, dn_values_copy(part->values), NULL});
}

dn_recipe dn_recipe_copy(const dn_recipe *recipe) {
    dn_recipe copy = {recipe->place, recipe->serial, dn_values_copy(recipe->values), NULL};

    for (size_t i = 0; i < arrlenu(recipe->pins); i++) {
        arrput(copy.pins, recipe->pins[i]);
    }

    return copy;
}

static bool has_pin(const dn_recipe *recipe, dn_pin pin) {
    for (size_t i = 0; i < arrlenu(recipe->pins); i++) {
        const dn_pin *held = &recipe->pins[i];

        if (dn_type_equal(held->type, pin.type) && held->offset <= pin.offset &&
            held->offset + held->size >= pin.offset + pin.size) {
            return true;
        }
    }

    return false;
}

uint32_t dn_recipe_pinned(dn_prefabs *prefabs, uint32_t recipe, dn_pin pin) {
    uint64_t key = key_of((uint64_t[4]){recipe, dn_id_hash(pin.type->name), pin.offset, pin.size});

    uintptr_t known = (uintptr_t)dn_id_map_get(&prefabs->recipes_by_key, key);
    if (known || has_pin(&prefabs->recipes[recipe], pin)) {
        return known ? (uint32_t)known - 1 : recipe;
    }

    dn_recipe pinned = dn_recipe_copy(&prefabs->recipes[recipe]);
    arrput(pinned.pins, pin);
    return add_recipe(prefabs, key, pinned);
}

void dn_prefabs_adopt(dn_prefabs *prefabs, dn_recipe *recipes) {
    dn_recipes_free(prefabs->recipes);
    dn_id_map_clear(&prefabs->recipes_by_key);
    prefabs->recipes = recipes;
    prefabs->identity = ++last_identity;

    /* A prefab that is gone does no harm: its entities are whole without it. */
    for (dn_iter it = DN_QUERY(prefabs->world, DN_READ(dn_origin)); dn_iter_each(&it);) {
        dn_id id = DN_ITEM(&it, dn_origin)->prefab;

        if (id != 0 && !dn_id_map_get(&prefabs->watched, id)) {
            const dn_prefab *prefab = dn_assets_require(prefabs->assets, DN_PREFAB_KIND, id);
            dn_prefabs_watch(prefabs, id, prefab ? prefab->serial : 0);
        }
    }
}
