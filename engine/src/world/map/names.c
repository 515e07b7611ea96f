/* Finding a map's layers, objects, tilesets and tiles by name, through one index. Only a search
 * that fails visits them all, for the nearest name. */
#include "core/hash.h"
#include "core/refuse.h"
#include "core/suggest.h"
#include "world/map/model.h"

typedef enum name_kind {
    LAYER,
    OBJECT,
    TILESET,
    TILE_CLASS,
} name_kind;

/* A layer is filed under each of its paths, so this bounds what long names of groups can cost. */
enum {
    LONGEST_INDEXED_PATH = 512
};

/* A name is hashed from its end, so that a group's name can be put before a layer's. */
static uint64_t prepend(uint64_t key, const char *text) {
    for (size_t i = strlen(text); i-- > 0;) {
        key = dn_hash_bytes(key, &text[i], 1);
    }

    return key;
}

static uint64_t key_of(name_kind kind, const char *name) {
    return prepend(dn_hash_number(DN_HASH_START, kind), name);
}

/* The first of a name stays. */
static void add(dn_map_model *map, uint64_t key, const void *item) {
    if (!dn_id_map_get(&map->by_name, key | 1)) {
        dn_id_map_put(&map->by_name, key | 1, (void *)item);
    }
}

static void add_layer(dn_map_model *map, const dn_map_layer *layer) {
    uint64_t key = key_of(LAYER, "");
    size_t length = 0;

    for (const dn_map_layer *at = layer; at; at = at->group) {
        const char *end = memchr(at->name, '\0', LONGEST_INDEXED_PATH);

        length += end ? (size_t)(end - at->name) + 1 : LONGEST_INDEXED_PATH;
        if (length >= LONGEST_INDEXED_PATH) {
            break;
        }

        key = prepend(key, at->name);
        add(map, key, layer);
        key = prepend(key, "/");
    }

    for (int i = 0; i < layer->object_count; i++) {
        add(map, key_of(OBJECT, layer->objects[i].name), &layer->objects[i]);
    }
}

static void add_tileset(dn_map_model *map, const dn_tileset_model *tileset) {
    add(map, key_of(TILESET, tileset->tileset.name), &tileset->tileset);

    for (int i = 0; i < tileset->entry_count; i++) {
        const dn_tile_entry *entry = &tileset->entries[i];

        if (*entry->info.class_name) {
            dn_tile *tile = dn_block_new(&map->pool, sizeof *tile);

            *tile = tileset->tileset.first + entry->id;
            add(map, key_of(TILE_CLASS, entry->info.class_name), tile);
        }
    }
}

void dn_map_index_names(dn_map_model *map) {
    for (size_t i = 0; i < arrlenu(map->layers); i++) {
        add_layer(map, &map->layers[i]->layer);
    }

    for (size_t i = 0; i < arrlenu(map->tilesets); i++) {
        add_tileset(map, map->tilesets[i]);
    }
}

static void suggest(dn_suggestion *suggestion, const char *name) {
    if (*name) {
        dn_suggest(suggestion, name);
    }
}

static void fail_unknown(const dn_map_model *map, name_kind kind, const char *name) {
    static const char *const nouns[] = {"layer", "object", "tileset", "tile class"};
    dn_suggestion suggestion = {.word = name};

    for (size_t i = 0; i < arrlenu(map->layers); i++) {
        const dn_map_layer *layer = &map->layers[i]->layer;

        suggest(&suggestion, kind == LAYER ? layer->name : "");
        for (int k = 0; kind == OBJECT && k < layer->object_count; k++) {
            suggest(&suggestion, layer->objects[k].name);
        }
    }

    for (size_t i = 0; i < arrlenu(map->tilesets); i++) {
        const dn_tileset_model *tileset = map->tilesets[i];

        suggest(&suggestion, kind == TILESET ? tileset->tileset.name : "");
        for (int k = 0; kind == TILE_CLASS && k < tileset->entry_count; k++) {
            suggest(&suggestion, tileset->entries[k].info.class_name);
        }
    }

    dn_fail_unknown(nouns[kind], &suggestion);
}

/* Whether the first `size` bytes of `path` are the layer's name, after those of some groups. */
static bool is_named(const dn_map_layer *layer, const char *path, size_t size) {
    size_t own = strlen(layer->name);
    if (own > size || memcmp(path + size - own, layer->name, own) != 0) {
        return false;
    }

    size_t rest = size - own;
    return rest == 0 ||
           (path[rest - 1] == '/' && layer->group && is_named(layer->group, path, rest - 1));
}

static const void *find(const dn_map *map, name_kind kind, const char *name, const char *call) {
    if (!map || !name) {
        dn_refuse(call, "the map or the name is NULL");
        return NULL;
    }

    const void *found = dn_id_map_get(&dn_model_of(map)->by_name, key_of(kind, name) | 1);

    /* The path may be too long for the index. */
    for (int i = 0; !found && kind == LAYER && i < map->layer_count; i++) {
        const dn_map_layer *layer = dn_map_layer_at(map, i);
        found = is_named(layer, name, strlen(name)) ? layer : NULL;
    }

    if (!found) {
        fail_unknown(dn_model_of(map), kind, name);
    }

    return found;
}

const dn_map_layer *dn_map_find_layer(const dn_map *map, const char *name) {
    return find(map, LAYER, name, __func__);
}

const dn_map_object *dn_map_find_object(const dn_map *map, const char *name) {
    return find(map, OBJECT, name, __func__);
}

const dn_tileset *dn_map_find_tileset(const dn_map *map, const char *name) {
    return find(map, TILESET, name, __func__);
}

dn_tile dn_map_find_tile(const dn_map *map, const char *class_name) {
    const dn_tile *tile = find(map, TILE_CLASS, class_name, __func__);
    return tile ? *tile : 0;
}
