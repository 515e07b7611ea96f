/* Finding a map's layers, objects, tilesets and tiles by name, through one index. */
#include "core/causes.h"
#include "core/hash.h"
#include "core/string.h"
#include "core/suggest.h"
#include "map/model.h"

#include <stdlib.h>

enum {
    /* A layer is filed under each of its paths, so this bounds what long names can cost. */
    LONGEST_INDEXED_PATH = 512,

    /* A game may ask for what is not there in every frame, so a failure compares only so many names
     * on either side of it in alphabetical order. */
    NEIGHBORS_SUGGESTED = 64,
};

/* A name is hashed from its end, so that a group's name can be put before a layer's. */
static uint64_t prepend(uint64_t key, const char *text) {
    for (size_t i = strlen(text); i-- > 0;) {
        key = dn_hash_bytes(key, &text[i], 1);
    }

    return key;
}

static uint64_t key_of(dn_name_kind kind, const char *name) {
    return prepend(dn_hash_number(DN_HASH_START, kind), name);
}

/* The first of a name stays. Returns whether this is it. */
static bool file_under(dn_map_model *map, uint64_t key, const void *item) {
    bool is_first = !dn_id_map_get(&map->by_name, key | 1);

    if (is_first) {
        dn_id_map_put(&map->by_name, key | 1, (void *)item);
    }

    return is_first;
}

static void add(dn_map_model *map, dn_name_kind kind, const char *name, const void *item) {
    if (file_under(map, key_of(kind, name), item) && *name) {
        arrput(map->names[kind], name);
    }
}

static void add_paths(dn_map_model *map, const dn_map_layer *layer) {
    uint64_t key = key_of(DN_LAYER_NAME, layer->name);
    size_t length = strlen(layer->name);

    for (const dn_map_layer *group = layer->group; group; group = group->group) {
        for (const char *at = group->name; *at && length < LONGEST_INDEXED_PATH; at++) {
            length++;
        }

        if (++length >= LONGEST_INDEXED_PATH) {
            return;
        }

        key = prepend(prepend(key, "/"), group->name);
        file_under(map, key, layer);
    }
}

static void add_layer(dn_map_model *map, const dn_map_layer *layer) {
    add(map, DN_LAYER_NAME, layer->name, layer);
    add_paths(map, layer);

    for (int i = 0; i < layer->object_count; i++) {
        add(map, DN_OBJECT_NAME, layer->objects[i].name, &layer->objects[i]);
    }
}

static void add_tileset(dn_map_model *map, const dn_tileset_model *tileset) {
    add(map, DN_TILESET_NAME, tileset->tileset.name, &tileset->tileset);

    for (int i = 0; i < tileset->entry_count; i++) {
        const dn_tile_entry *entry = &tileset->entries[i];

        if (*entry->info.class_name) {
            dn_tile *tile = dn_arena_alloc(&map->arena, sizeof *tile);

            *tile = tileset->tileset.first + entry->id;
            add(map, DN_TILE_CLASS_NAME, entry->info.class_name, tile);
        }
    }
}

/* Adds one to the count under a name, and returns that. */
static size_t count_name(dn_id_map *counts, const char *name) {
    uint64_t key = key_of(DN_LAYER_NAME, name) | 1;
    size_t index = (size_t)(dn_id_map_get_index(counts, key) + 1);

    dn_id_map_put_index(counts, key, index);
    return index + 1;
}

/* A number is passed over if a layer is really called that. */
static void number_layer(dn_map_model *map, dn_map_layer *layer, dn_id_map *numbers) {
    do {
        char *name = dn_string_format("%s#%zu", layer->name, count_name(numbers, layer->name));
        layer->unique_name = dn_arena_adopt(&map->arena, name);
    } while (!file_under(map, key_of(DN_LAYER_NAME, layer->unique_name), layer));
}

static void name_layers_apart(dn_map_model *map) {
    dn_id_map counts = {0};
    dn_id_map numbers = {0};

    for (size_t i = 0; i < arrlenu(map->layers); i++) {
        count_name(&counts, map->layers[i]->layer.name);
    }

    for (size_t i = 0; i < arrlenu(map->layers); i++) {
        dn_map_layer *layer = &map->layers[i]->layer;
        uint64_t key = key_of(DN_LAYER_NAME, layer->name) | 1;

        layer->unique_name = layer->name;
        if (dn_id_map_get_index(&counts, key) > 0 || dn_id_map_get(&map->by_name, key) != layer) {
            number_layer(map, layer, &numbers);
        }
    }

    dn_id_map_free(&counts);
    dn_id_map_free(&numbers);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void dn_map_index_names(dn_map_model *map) {
    for (size_t i = 0; i < arrlenu(map->layers); i++) {
        add_layer(map, &map->layers[i]->layer);
    }

    name_layers_apart(map);
    for (size_t i = 0; i < arrlenu(map->tilesets); i++) {
        add_tileset(map, map->tilesets[i]);
    }

    for (int kind = 0; kind < DN_NAME_KINDS; kind++) {
        if (map->names[kind]) {
            qsort((void *)map->names[kind], arrlenu(map->names[kind]), sizeof(char *),
                  compare_names);
        }
    }
}

static void fail_unknown(const dn_map_model *map, dn_name_kind kind, const char *name) {
    static const char *const nouns[DN_NAME_KINDS] = {"layer", "object", "tileset", "tile class"};
    const char **names = map->names[kind];
    size_t first = 0;
    size_t end = arrlenu(names);

    /* A binary search for the name's place, which moves a window instead of a point. */
    for (size_t width = 2 * (size_t)NEIGHBORS_SUGGESTED; end - first > width;) {
        size_t half = (end - first - width + 1) / 2;

        if (strcmp(names[first + half - 1 + NEIGHBORS_SUGGESTED], name) < 0) {
            first += half;
        } else {
            end -= half;
        }
    }

    dn_suggestion suggestion = {.word = name};
    for (size_t i = first; i < end; i++) {
        dn_suggest(&suggestion, names[i]);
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

bool dn_layer_is_within(const dn_map_layer *layer, const char *name) {
    while (layer && !is_named(layer, name, strlen(name)) && strcmp(layer->unique_name, name) != 0) {
        layer = layer->group;
    }

    return layer != NULL;
}

static const void *find(const dn_map *map, dn_name_kind kind, const char *name, const char *call) {
    if (DN_REFUSED_NULL_FOR(call, map) || DN_REFUSED_NULL_FOR(call, name)) {
        return NULL;
    }

    const void *found = dn_id_map_get(&dn_model_of(map)->by_name, key_of(kind, name) | 1);
    bool is_long_path = kind == DN_LAYER_NAME && strlen(name) >= LONGEST_INDEXED_PATH;

    for (int i = 0; !found && is_long_path && i < map->layer_count; i++) {
        const dn_map_layer *layer = dn_map_layer_at(map, i);
        found = is_named(layer, name, strlen(name)) ? layer : NULL;
    }

    if (!found) {
        fail_unknown(dn_model_of(map), kind, name);
    }

    return found;
}

const dn_map_layer *dn_map_find_layer(const dn_map *map, const char *name) {
    return find(map, DN_LAYER_NAME, name, __func__);
}

const dn_map_object *dn_map_find_object(const dn_map *map, const char *name) {
    return find(map, DN_OBJECT_NAME, name, __func__);
}

const dn_tileset *dn_map_find_tileset(const dn_map *map, const char *name) {
    return find(map, DN_TILESET_NAME, name, __func__);
}

dn_tile dn_map_find_tile(const dn_map *map, const char *class_name) {
    const dn_tile *tile = find(map, DN_TILE_CLASS_NAME, class_name, __func__);
    return tile ? *tile : 0;
}
