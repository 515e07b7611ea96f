/* Tiled maps. One that loads is also placed, read, changed and drawn. */
#include "fuzz/fuzz.h"

#include "app/app_state.h"
#include "check/check.h"
#include "ecs/module_state.h"
#include "map/maps.h"

#include <stdio.h>

static void use_tiles(dn_registry *world, dn_entity level, const dn_map_layer *layer) {
    dn_tiles tiles = dn_map_tiles(world, level, layer->name);
    dn_cell first = {layer->cells.x, layer->cells.y};
    dn_cell neighbors[6];

    dn_tile_pose(&tiles, first);
    dn_tile_info_at(&tiles, dn_cell_at(&tiles, dn_cell_center(&tiles, first)));

    if (dn_cell_neighbors(&tiles, first, neighbors) > 0) {
        dn_tile_set(&tiles, neighbors[0], dn_tile_get(&tiles, first));
    }

    /* The seeds' terrain sets have these names. */
    for (const char *const *name = (const char *[]){"shore", "road", "cave", NULL}; *name; name++) {
        dn_tiles_paint(&tiles, (dn_cell_range){first.x, first.y, 2, 2}, *name);
        dn_tiles_erase(&tiles, (dn_cell_range){first.x, first.y, 1, 1}, *name);
    }
}

/* The map is held by the input, not by the scene, so that the next input is loaded afresh. */
static void use_map(const char *name, const uint8_t *data, size_t size) {
    const dn_map *map = fuzz_load("map", name, data, size);
    if (!map) {
        /* A check goes on from there, with what it could make of the faulty parts. */
        dn_check_excuse_faults(true);
        fuzz_load("map", "checked.tmx", data, size);
        dn_check_excuse_faults(false);
        return;
    }

    dn_registry *world = dn_registry_create(NULL);
    dn_module_install(world, &dn_map_module, (dn_module_setup){.assets = fuzz_assets()});

    dn_entity level = DN_SPAWN(world, DN_VALUE(dn_tilemap, {.map = dn_asset(name), .time = 0.25}));
    for (int i = 0; i < map->layer_count; i++) {
        const dn_map_layer *layer = dn_map_layer_at(map, i);

        dn_property_find(&layer->properties, "loot.gold");
        if (layer->kind == DN_MAP_TILES && dn_map_find_layer(map, layer->name) == layer) {
            use_tiles(world, level, layer);
        }
    }

    dn_renderer *renderer = fuzz_app()->renderer;
    dn_camera camera = dn_camera_of((dn_rect){0, 0, 64, 64});

    dn_renderer_begin_frame(renderer, &(dn_frame_desc){.count_only = true});
    dn_maps_draw(world, dn_renderer_begin_world(renderer, fuzz_assets(), &camera, 1));
    dn_renderer_end_pass(renderer);
    dn_renderer_end_frame(renderer);
    dn_registry_destroy(world);
}

FUZZ_TARGET(tmx) {
    use_map("map.tmx", data, size);
}

FUZZ_TARGET(tmj) {
    use_map("map.tmj", data, size);
}

FUZZ_TARGET(world) {
    fuzz_load("world", "land.world", data, size);
}

FUZZ_TARGET(tiled_project) {
    static const char map[] =
        "<map orientation='orthogonal' width='1' height='1' tilewidth='4' tileheight='4' class='A'>"
        "<objectgroup class='A'><object id='1' type='A'><properties>"
        "<property name='loot' type='class' propertytype='B'/></properties></object>"
        "</objectgroup></map>";

    if (fuzz_load("tiled_project", "game.tiled-project", data, size)) {
        use_map("map.tmx", (const uint8_t *)map, sizeof map - 1);
    }

    /* Or the maps of other targets would take their classes from it. */
    remove(fuzz_write("game.tiled-project", data, 0));
}
