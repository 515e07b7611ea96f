/* Questions about prefabs, and about the entities made from them. */
#include "dunlin/prefab.h"

#include "core/string.h"
#include "core/values.h"
#include "dunlin/hierarchy.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"
#include "ecs/component.h"
#include "ecs/guard.h"
#include "prefab/store.h"
#include "resource/owners.h"

const void *dn_prefab_get(dn_registry *world, dn_id prefab, const dn_type *type) {
    dn_prefabs *prefabs = dn_prefabs_of(world, __func__);
    const dn_prefab *loaded =
        prefabs ? dn_assets_get(prefabs->assets, DN_PREFAB_KIND, prefab) : NULL;

    if (!loaded) {
        return NULL;
    }

    /* The baseline's copy has its lists where the caller can read them. */
    uint32_t baseline = dn_baseline_for(prefabs, loaded, &loaded->root, 0);
    return dn_values_find(prefabs->baselines[baseline].values, type);
}

dn_id dn_prefab_find(dn_registry *world, const char *name) {
    static const struct {
        const char *before, *after;
    } forms[] = {{"", ""}, {"", ".prefab.json"}, {"prefabs/", ".prefab.json"}};

    const dn_prefabs *prefabs = dn_prefabs_of(world, __func__);
    if (!prefabs) {
        return 0;
    }

    for (size_t i = 0; name && *name && i < DN_COUNT_OF(forms); i++) {
        char *path = dn_string_format("%s%s%s", forms[i].before, name, forms[i].after);
        dn_id id = dn_asset(path);
        dn_free(path);

        if (dn_assets_exists(prefabs->assets, DN_PREFAB_KIND, id)) {
            return id;
        }
    }

    dn_fail("there is no prefab named \"%s\"", name ? name : "");
    return 0;
}

/* An origin changes only in structural calls, so any system may read it. */
static const dn_origin *origin_of(const dn_registry *world, dn_entity entity) {
    static const dn_origin none;

    const dn_origin *origin = dn_peek(world, entity, DN_TYPE(dn_origin));
    return origin ? origin : &none;
}

dn_id dn_prefab_of(const dn_registry *world, dn_entity entity) {
    return dn_check_registry(world, __func__) ? origin_of(world, entity)->prefab : 0;
}

dn_entity dn_prefab_child(const dn_registry *world, dn_entity entity, const char *path) {
    if (!dn_check_registry(world, __func__) || !path) {
        return DN_NO_ENTITY;
    }

    while (*path) {
        dn_id name = dn_take_part_name(&path);
        entity = dn_first_child(world, entity);

        while (!dn_entity_is_null(entity) && origin_of(world, entity)->name != name) {
            entity = dn_next_sibling(world, entity);
        }
    }

    return entity;
}
