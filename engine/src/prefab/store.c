/* A registry's baselines, which are interned so that equal ones are stored once, and the prefabs
 * that it watches for reloads. */
#include "prefab/store.h"

#include "core/array.h"
#include "core/field.h"
#include "core/hash.h"
#include "core/refuse.h"
#include "core/values.h"
#include "dunlin/query.h"
#include "dunlin/sleep.h"
#include "ecs/guard.h"
#include "ecs/module_state.h"

#include <stdatomic.h>

DN_TYPE_DEFINE(dn_origin,
               DN_FIELDS(DN_ASSET_FIELD(dn_origin, prefab, DN_PREFAB_KIND),
                         DN_ID_FIELD(dn_origin, name),
                         {.name = "recipe", /* as saves know it */
                          .offset = offsetof(dn_origin, baseline),
                          .size = sizeof(uint32_t),
                          .kind = DN_KIND_UINT}),
               .transient = true);

/* What a snapshot keeps of a store. Baselines are only ever added, so they need no copying. */
typedef uint64_t dn_prefabs_identity;

DN_TYPE_DEFINE(dn_prefabs_identity, .transient = true);

static atomic_uint_fast64_t last_identity;

static void keep_lists(const dn_prefabs *prefabs, const dn_baseline *baseline) {
    for (size_t i = 0; i < arrlenu(baseline->values); i++) {
        dn_value value = baseline->values[i];
        dn_pool_keep(prefabs->world->pool, value.type, (void *)value.data);
    }
}

static void forget_lists(const dn_prefabs *prefabs, const dn_baseline *baseline) {
    for (size_t i = 0; i < arrlenu(baseline->values); i++) {
        dn_pool_forget(prefabs->world->pool, baseline->values[i].data);
    }
}

static uint32_t add_baseline(dn_prefabs *prefabs, uint64_t key, dn_baseline baseline) {
    keep_lists(prefabs, &baseline);
    dn_id_map_put_index(&prefabs->baselines_by_key, key, arrlenu(prefabs->baselines));
    arrput(prefabs->baselines, baseline);
    return (uint32_t)arrlenu(prefabs->baselines) - 1;
}

/* Of a part that no prefab has. Its key is even, unlike any from key_of. */
static uint32_t blank_baseline(dn_prefabs *prefabs) {
    const uint64_t key = 2;
    ptrdiff_t known = dn_id_map_get_index(&prefabs->baselines_by_key, key);

    return known >= 0 ? (uint32_t)known
                      : add_baseline(prefabs, key, (dn_baseline){.place = UINT64_MAX});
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

    uint32_t blank = blank_baseline(prefabs);

    for (dn_iter it = DN_QUERY(prefabs->world, DN_WRITE(dn_origin), DN_OPTIONAL(dn_asleep));
         dn_iter_each(&it);) {
        DN_ITEM_MUT(&it, dn_origin)->baseline = blank;
    }
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    *(dn_prefabs *)setup->state = (dn_prefabs){.world = world,
                                               .assets = setup->assets,
                                               .catalog = setup->catalog,
                                               .identity = ++last_identity};
    dn_register_type(world, DN_TYPE(dn_origin));
}

void dn_baselines_free(dn_baseline *baselines) {
    for (size_t i = 0; i < arrlenu(baselines); i++) {
        dn_values_free(baselines[i].values);
        arrfree(baselines[i].overrides);
    }

    arrfree(baselines);
}

static void release(void *state) {
    dn_prefabs *prefabs = state;

    dn_baselines_free(prefabs->baselines);
    dn_id_map_free(&prefabs->baselines_by_key);
    dn_id_map_free(&prefabs->watched);
    arrfree(prefabs->watches);
}

dn_prefabs *dn_prefabs_of(dn_registry *world, const char *call) {
    if (!dn_check_alone(world, call)) {
        return NULL;
    }

    dn_prefabs *prefabs = dn_module_state_of(world, &dn_prefab_module);
    if (!prefabs) {
        dn_refuse(call, "the registry is not a scene's");
    }

    return prefabs;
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

uint32_t dn_baseline_for(dn_prefabs *prefabs, const dn_prefab *prefab, const dn_part *part,
                         uint64_t place) {
    uint64_t key = key_of((uint64_t[4]){prefab->serial, place});

    ptrdiff_t known = dn_id_map_get_index(&prefabs->baselines_by_key, key);
    if (known >= 0) {
        return (uint32_t)known;
    }

    dn_baseline baseline = {place, prefab->serial, dn_values_copy(part->values), NULL};

    dn_values_import(baseline.values, prefabs->world->pool, prefab->pool);
    return add_baseline(prefabs, key, baseline);
}

static bool has_override(const dn_baseline *baseline, dn_override_range range) {
    for (size_t i = 0; i < arrlenu(baseline->overrides); i++) {
        const dn_override_range *held = &baseline->overrides[i];

        if (dn_type_equal(held->type, range.type) && held->offset <= range.offset &&
            held->offset + held->size >= range.offset + range.size) {
            return true;
        }
    }

    return false;
}

uint32_t dn_baseline_with_override(dn_prefabs *prefabs, uint32_t baseline,
                                   dn_override_range range) {
    uint64_t key =
        key_of((uint64_t[4]){baseline, dn_id_hash(range.type->name), range.offset, range.size});

    ptrdiff_t known = dn_id_map_get_index(&prefabs->baselines_by_key, key);
    if (known >= 0 || has_override(&prefabs->baselines[baseline], range)) {
        return known >= 0 ? (uint32_t)known : baseline;
    }

    const dn_baseline *base = &prefabs->baselines[baseline];
    dn_baseline overridden = {base->place, base->serial, dn_values_copy(base->values), NULL};

    arrappend(overridden.overrides, base->overrides, arrlenu(base->overrides));
    arrput(overridden.overrides, range);
    return add_baseline(prefabs, key, overridden);
}

const dn_value *dn_prefab_baseline_values(dn_registry *world, dn_entity entity) {
    const dn_origin *origin = DN_GET(world, entity, dn_origin);
    return origin ? dn_prefabs_of(world, __func__)->baselines[origin->baseline].values : NULL;
}

void dn_prefabs_adopt(dn_prefabs *prefabs, dn_baseline *baselines) {
    for (size_t i = 0; i < arrlenu(prefabs->baselines); i++) {
        forget_lists(prefabs, &prefabs->baselines[i]);
    }

    for (size_t i = 0; i < arrlenu(baselines); i++) {
        keep_lists(prefabs, &baselines[i]);
    }

    dn_baselines_free(prefabs->baselines);
    dn_id_map_clear(&prefabs->baselines_by_key);
    prefabs->baselines = baselines;
    prefabs->identity = ++last_identity;

    /* A prefab that is gone does no harm: its entities are whole without it. */
    for (dn_iter it = DN_QUERY(prefabs->world, DN_READ(dn_origin), DN_OPTIONAL(dn_asleep));
         dn_iter_each(&it);) {
        dn_id id = DN_ITEM(&it, dn_origin)->prefab;

        if (id != 0 && !dn_id_map_get(&prefabs->watched, id)) {
            const dn_prefab *prefab = dn_assets_require(prefabs->assets, DN_PREFAB_KIND, id);
            dn_prefabs_watch(prefabs, id, prefab ? prefab->serial : 0);
        }
    }
}

const dn_module dn_prefab_module = {
    .inner_types = DN_MODULE_TYPES(DN_TYPE(dn_origin)),
    .loaders = DN_MODULE_LOADERS(&dn_prefab_loader),
    .state = {.name = "prefabs",
              .size = sizeof(dn_prefabs),
              .release = release,
              .type = DN_TYPE(dn_prefabs_identity),
              .items = show_identity,
              .restore = check_identity},
    .install = install,
    .follow_assets = dn_prefabs_refresh,
};
