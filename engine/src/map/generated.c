/* Spawning a map that is made in code, and keeping its asset in the cache. */
#include "map/generated.h"

#include "core/hash.h"
#include "core/refuse.h"
#include "dunlin/hook.h"
#include "dunlin/query.h"
#include "dunlin/sleep.h"
#include "ecs/guard.h"
#include "map/placed.h"
#include "resource/owners.h"

#include <stdio.h>

DN_TYPE_DEFINE(dn_map_text, DN_FIELDS(DN_FIELD(dn_map_text, json)));

/* The asset is named for its text, so levels that differ only in their tiles share one. */
static dn_id hold_text(dn_assets *assets, const char *json) {
    char name[48];

    snprintf(name, sizeof name, "generated map #%016llx",
             (unsigned long long)dn_hash_bytes(DN_HASH_START, json, strlen(json)));
    return dn_assets_hold_text(assets, "map", name, json);
}

static void hold_for(dn_registry *world, dn_assets *assets, dn_entity map) {
    hold_text(assets, DN_STRING_TEXT(world, DN_GET(world, map, dn_map_text)->json));
}

static void hold_added(const dn_hook_call *call) {
    hold_for(call->world, call->user, call->entity);
}

void dn_generated_maps_install(dn_registry *world, dn_assets *assets) {
    dn_hook_add(world, &(dn_hook_desc){DN_TYPE(dn_map_text), .on_add = hold_added, .user = assets});
}

void dn_generated_maps_hold(dn_registry *world, dn_assets *assets) {
    for (dn_iter it = DN_QUERY(world, DN_WITH(dn_map_text), DN_OPTIONAL(dn_asleep));
         dn_iter_each(&it);) {
        hold_for(world, assets, it.entity);
    }
}

static bool fill_layer(dn_tiles tiles, const dn_map_spawn_desc *desc, const dn_tile *next) {
    for (dn_cell at = {0, 0}; at.y < desc->rows; at.y++) {
        for (at.x = 0; at.x < desc->columns; at.x++) {
            if (!dn_tile_set(&tiles, at, *next++)) {
                return dn_fail_in("layer \"%s\", cell (%d, %d)", tiles.layer->name, at.x, at.y);
            }
        }
    }

    return true;
}

static bool fill_layers(dn_registry *world, dn_entity map, const dn_map_spawn_desc *desc) {
    dn_tiles tiles = {world, map, dn_map_of(world, map), .origin = desc->position};

    for (int i = 0; (tiles.layer = dn_map_layer_at(tiles.map, i)); i++) {
        if (desc->layers[i].tiles && !fill_layer(tiles, desc, desc->layers[i].tiles)) {
            return false;
        }
    }

    return true;
}

dn_entity dn_map_spawn(dn_registry *world, const dn_map_spawn_desc *desc) {
    dn_assets *assets = dn_maps_assets(world, __func__);
    if (!assets || !dn_begin_change(world, __func__, "dn_defer_call")) {
        return DN_NO_ENTITY;
    }

    char *json = desc ? dn_map_desc_print(desc) : NULL;
    if (!json) {
        (void)DN_REFUSE("%s", desc ? dn_error() : "the description is NULL");
        return DN_NO_ENTITY;
    }

    dn_entity map =
        dn_map_place(world, hold_text(assets, json), &(dn_map_desc){.position = desc->position});

    if (!dn_entity_is_null(map) && !(DN_SET(world, map, dn_map_text, {DN_STRING(world, json)}) &&
                                     fill_layers(world, map, desc))) {
        dn_destroy(world, map);
        map = DN_NO_ENTITY;
    }

    dn_free(json);
    return map;
}
