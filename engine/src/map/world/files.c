/* Which of a world's maps are in memory. */
#include "map/world/world.h"

#include "resource/owners.h"

enum {
    /* It outlasts any pointer to the map, and a player who turns back finds it still there. */
    IDLE_LIMIT = 240
};

void dn_world_files_want(dn_worlds *worlds, dn_id map) {
    for (size_t i = 0; i < arrlenu(worlds->files); i++) {
        if (worlds->files[i].map == map) {
            worlds->files[i].idle = 0;
            return;
        }
    }

    dn_assets *hold = dn_assets_create_beside(worlds->assets);

    /* Any fault is reported when the map is used. */
    dn_assets_preload(hold, dn_id_name(map));
    arrput(worlds->files, ((dn_world_file){map, hold, 0}));
}

void dn_world_files_age(dn_worlds *worlds) {
    for (size_t i = arrlenu(worlds->files); i-- > 0;) {
        dn_world_file *file = &worlds->files[i];

        if (++file->idle > IDLE_LIMIT) {
            dn_assets_release(worlds->assets, "map", file->map);
            dn_assets_destroy(file->hold);
            arrdelswap(worlds->files, i);
        }
    }
}

void dn_world_files_free(dn_worlds *worlds) {
    for (size_t i = 0; i < arrlenu(worlds->files); i++) {
        dn_assets_destroy(worlds->files[i].hold);
    }

    arrfree(worlds->files);
}
