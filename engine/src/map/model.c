/* Looking things up in a map asset. */
#include "map/model.h"

#include <stdatomic.h>
#include <stdlib.h>

uint64_t dn_map_new_serial(void) {
    static atomic_uint_fast64_t last;
    return ++last;
}

void dn_map_model_destroy(dn_map_model *map) {
    for (size_t i = 0; i < arrlenu(map->layers); i++) {
        dn_id_map_free(&map->layers[i]->chunks);
        dn_tree_free(&map->layers[i]->piece_tree);
    }

    for (int kind = 0; kind < DN_NAME_KINDS; kind++) {
        arrfree(map->names[kind]);
    }

    arrfree(map->layers);
    arrfree(map->tilesets);
    dn_id_map_free(&map->objects_by_id);
    dn_id_map_free(&map->by_name);
    dn_arena_free(&map->arena);
    dn_free(map);
}

const dn_map *dn_map_get(dn_assets *assets, dn_id map) {
    return dn_assets_require(assets, "map", map);
}

const dn_map_layer *dn_map_layer_at(const dn_map *map, int index) {
    bool exists = map && index >= 0 && index < map->layer_count;
    return exists ? &dn_model_of(map)->layers[index]->layer : NULL;
}

const dn_map_object *dn_map_object_with_id(const dn_map *map, int id) {
    return map ? dn_id_map_get(&dn_model_of(map)->objects_by_id, dn_number_key(id)) : NULL;
}

const dn_tileset_model *dn_map_tileset_of(const dn_map_model *map, dn_tile tile) {
    size_t low = 0;
    size_t high = arrlenu(map->tilesets);

    while (low < high) {
        size_t middle = (low + high) / 2;

        if (map->tilesets[middle]->tileset.first <= (tile & ~DN_TILE_FLAGS)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }

    return low > 0 ? map->tilesets[low - 1] : NULL;
}

int dn_compare_tile_entries(const void *first, const void *second) {
    uint32_t a = ((const dn_tile_entry *)first)->id;
    uint32_t b = ((const dn_tile_entry *)second)->id;

    return (a > b) - (a < b);
}

const dn_tile_entry *dn_tileset_entry(const dn_tileset_model *tileset, uint32_t id) {
    dn_tile_entry key;
    key.id = id;
    return bsearch(&key, tileset->entries, (size_t)tileset->entry_count, sizeof key,
                   dn_compare_tile_entries);
}

dn_tile_picture dn_tileset_picture(const dn_tileset_model *tileset, uint32_t id) {
    if (id >= tileset->sheet_count) {
        const dn_tile_entry *entry = dn_tileset_entry(tileset, id);
        return entry ? (dn_tile_picture){entry->texture, entry->source} : (dn_tile_picture){0};
    }

    int x =
        tileset->margin + (int)(id % tileset->columns) * (tileset->tile_width + tileset->spacing);
    int y =
        tileset->margin + (int)(id / tileset->columns) * (tileset->tile_height + tileset->spacing);
    dn_rect source = {(float)x, (float)y, (float)tileset->tile_width, (float)tileset->tile_height};

    return (dn_tile_picture){tileset->sheet, source};
}

const dn_tileset_model *dn_map_owner_of(const dn_map_model *map, dn_tile tile) {
    const dn_tileset_model *tileset = dn_map_tileset_of(map, tile);
    return tileset && dn_tileset_picture(tileset, dn_tile_id_in(tileset, tile)).texture ? tileset
                                                                                        : NULL;
}

const dn_tile_info *dn_map_tile_info(const dn_map *map, dn_tile tile) {
    static const dn_tile_info nothing = {.class_name = ""};

    const dn_tileset_model *tileset = map ? dn_map_tileset_of(dn_model_of(map), tile) : NULL;
    const dn_tile_entry *entry =
        tileset ? dn_tileset_entry(tileset, dn_tile_id_in(tileset, tile)) : NULL;

    return entry ? &entry->info : &nothing;
}
