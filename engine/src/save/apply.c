/* From a decoded save to a registry. */
#include "save/save.h"

#include "core/array.h"
#include "core/values.h"
#include "dunlin/hierarchy.h"
#include "ecs/schedule.h"
#include "ecs/snapshot/portable.h"

#include <string.h>

/* Systems of one name are matched in running order. One that is new stays as it is. */
static void enable_systems(const dn_saved_system *saved, dn_registry *world) {
    dn_system_entry **systems = dn_schedule_systems(world);
    bool *matched = dn_alloc(arrlenu(saved) + 1);
    size_t first = 0;

    for (size_t place = 0; place < arrlenu(systems); place++) {
        dn_system_info *info = &systems[place]->info;
        size_t i = first;

        while (i < arrlenu(saved) && (matched[i] || strcmp(saved[i].name, info->name) != 0)) {
            i++;
        }

        if (i < arrlenu(saved)) {
            info->enabled = saved[i].enabled;
            matched[i] = true;
        }

        while (matched[first]) {
            first++;
        }
    }

    dn_free(matched);
}

bool dn_save_apply(dn_save *save, dn_registry *world, dn_prefabs *prefabs) {
    if (!dn_snapshot_import(save->snapshot, world, "dn_scene_load")) {
        return false;
    }

    for (size_t i = 0; i < arrlenu(save->absent); i++) {
        dn_singleton_remove(world, save->absent[i]);
    }

    for (size_t i = 0; i < arrlenu(save->baselines); i++) {
        dn_values_import(save->baselines[i].values, world->pool, save->reader.pool);
    }

    save->reader.pool = world->pool; /* for migrations */
    dn_prefabs_adopt(prefabs, save->baselines);
    save->baselines = NULL;
    dn_hierarchy_update(world);

    dn_snapshot_run_add_hooks(save->snapshot, world);
    enable_systems(save->systems, world);
    save->world = world;
    dn_save_migrate_modules(save);

    /* The events come last, and take the place of any that the hooks post. */
    dn_snapshot_post_events(save->snapshot, dn_registry_bus(world));
    return true;
}
