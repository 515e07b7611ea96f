/* From a decoded save to a registry. */
#include "save/save.h"

#include "core/array.h"
#include "dunlin/hierarchy.h"
#include "ecs/snapshot/portable.h"

bool dn_save_apply(dn_save *save, dn_registry *world, dn_prefabs *prefabs) {
    if (!dn_snapshot_import(save->snapshot, world, "dn_scene_load")) {
        return false;
    }

    for (size_t i = 0; i < arrlenu(save->absent); i++) {
        dn_singleton_remove(world, save->absent[i]);
    }

    dn_prefabs_adopt(prefabs, save->baselines);
    save->baselines = NULL;
    dn_hierarchy_update(world);

    /* The events come last, and take the place of any that the hooks post. */
    dn_snapshot_run_add_hooks(save->snapshot, world);
    dn_snapshot_post_events(save->snapshot, dn_registry_bus(world));
    return true;
}
