/* A save of format 1 holds a placed map's changes in patches, each an entity, which form a tree.
 * Those of layer zero mark the tile objects that became entities. */
#include "dunlin/migration.h"
#include "dunlin/path.h"
#include "dunlin/query.h"
#include "map/objects.h"
#include "map/patch.h"

#include <stdlib.h>

enum {
    PATCH_BRANCHES = 4
};

typedef struct dn_tile_patch {
    dn_entity map;
    int layer;
    dn_cell chunk;
    dn_entity branches[PATCH_BRANCHES];
    dn_tile tiles[DN_CHUNK_CELLS];
} dn_tile_patch;

DN_TYPE_DEFINE(dn_tile_patch,
               DN_FIELDS(DN_FIELD(dn_tile_patch, map), DN_FIELD(dn_tile_patch, layer),
                         DN_STRUCT_FIELD(dn_tile_patch, chunk, dn_cell),
                         DN_ARRAY_FIELD(dn_tile_patch, branches),
                         DN_ARRAY_FIELD(dn_tile_patch, tiles)));

typedef struct dn_tile_patch_root {
    dn_entity changes_;
} dn_tile_patch_root;

DN_TYPE_DEFINE(dn_tile_patch_root, DN_FIELDS(DN_FIELD(dn_tile_patch_root, changes_)));

typedef struct old_map {
    dn_registry *world;
    dn_entity entity;
    dn_object_record *records;
    dn_id_map places; /* in `records`, by ID */
} old_map;

static dn_object_record *record_for(old_map *map, int id) {
    ptrdiff_t place = dn_id_map_get_index(&map->places, dn_number_key(id));

    if (place < 0) {
        place = arrlen(map->records);
        arrput(map->records, ((dn_object_record){.id = id, .fate = DN_OBJECT_FROM_PREFAB}));
        dn_id_map_put_index(&map->places, dn_number_key(id), (size_t)place);
    }

    return &map->records[place];
}

static bool is_near(int chunk, int limit) {
    return chunk >= -limit / DN_CHUNK_SIDE && chunk <= limit / DN_CHUNK_SIDE;
}

static void take_patch(old_map *map, const dn_tile_patch *patch) {
    int limit = patch->layer == 0 ? INT32_MAX : DN_CELL_LIMIT;
    if (!is_near(patch->chunk.x, limit) || !is_near(patch->chunk.y, limit)) {
        return;
    }

    for (int i = 0; i < DN_CHUNK_CELLS; i++) {
        dn_tile tile = patch->tiles[i];
        dn_cell cell = {patch->chunk.x * DN_CHUNK_SIDE + i % DN_CHUNK_SIDE,
                        patch->chunk.y * DN_CHUNK_SIDE + i / DN_CHUNK_SIDE};

        if (tile != 0 && patch->layer == 0) {
            record_for(map, (int)((uint32_t)cell.y * DN_CHUNK_SIDE + (uint32_t)cell.x));
        } else if (tile != 0) {
            dn_patch_set_tile(map->world, map->entity, NULL, patch->layer, cell,
                              tile == DN_TILE_ERASED ? 0 : tile);
        }
    }
}

/* A clone links to its original's patches, which were never its own. */
static void take_tree(old_map *map, dn_id_map *patches, dn_entity root) {
    dn_entity *queue = NULL;

    arrput(queue, root);
    for (size_t i = 0; i < arrlenu(queue); i++) {
        uint64_t key = dn_entity_key(queue[i]);
        const dn_tile_patch *patch = key != 0 ? dn_id_map_get(patches, key) : NULL;

        if (patch && dn_entity_equal(patch->map, map->entity)) {
            dn_id_map_remove(patches, key);
            arrappend(queue, patch->branches, PATCH_BRANCHES);
            take_patch(map, patch);
        }
    }

    arrfree(queue);
}

static dn_object_fate fate_of(const old_map *map, dn_entity entity, int object) {
    if (dn_prefab_of(map->world, entity) != 0) {
        return DN_OBJECT_FROM_PREFAB;
    }

    /* The map still shows a tile object that has no mark. */
    const dn_map_object *found =
        dn_map_object_with_id(dn_map_if_placed(map->world, map->entity), object);
    bool is_shown =
        found && found->tile != 0 && !dn_id_map_get(&map->places, dn_number_key(object));

    return is_shown || DN_HAS(map->world, entity, dn_path) ? DN_OBJECT_STAND_IN
                                                           : DN_OBJECT_FROM_HOOK;
}

static void take_entities(old_map *map) {
    for (dn_iter it = DN_QUERY(map->world, DN_READ(dn_from_map)); dn_iter_each(&it);) {
        const dn_from_map *from = DN_ITEM(&it, dn_from_map);

        if (dn_entity_equal(from->map, map->entity)) {
            dn_object_fate fate = fate_of(map, it.entity, from->object);
            dn_object_record *record = record_for(map, from->object);

            /* Of an entity and its clones, the one with the lowest index is likeliest the first. */
            if (dn_entity_is_null(record->entity) || it.entity.index < record->entity.index) {
                record->entity = it.entity;
                record->fate = fate;
            }
        }
    }
}

static void store_records(const old_map *map) {
    dn_tilemap *tilemap = DN_MUT(map->world, map->entity, dn_tilemap);
    dn_map_objects objects = {.map = tilemap->map, .is_vague = true};

    tilemap->placed_ = map->entity;
    qsort(map->records, arrlenu(map->records), sizeof *map->records, dn_compare_object_records);
    DN_LIST_APPEND_MANY(map->world, objects.records, map->records, (int)arrlen(map->records));
    DN_SET(map->world, map->entity, dn_map_objects, objects);
}

static void migrate_map(dn_registry *world, dn_entity entity, dn_id_map *patches, dn_entity root) {
    old_map map = {.world = world, .entity = entity};

    take_tree(&map, patches, root);
    take_entities(&map);

    /* Without any, it may be a dn_tilemap that was spawned directly, which makes no entities. */
    if (map.records) {
        store_records(&map);
    }

    arrfree(map.records);
    dn_id_map_free(&map.places);
}

void dn_maps_migrate(dn_registry *world, const dn_migration *old) {
    if (old->format != 1) {
        return;
    }

    size_t count = dn_migration_count(old, "dn_tile_patch");
    dn_tile_patch *all = dn_alloc(count * sizeof *all);
    dn_id_map patches = {0};
    dn_entity entity;

    for (size_t i = 0; i < count; i++) {
        dn_migration_read(old, "dn_tile_patch", i, DN_TYPE(dn_tile_patch), &all[i], &entity);
        if (dn_alive(world, entity)) {
            dn_id_map_put(&patches, dn_entity_key(entity), &all[i]);
            dn_destroy(world, entity);
        }
    }

    for (size_t i = 0; i < dn_migration_count(old, "dn_tilemap"); i++) {
        dn_tile_patch_root root;

        dn_migration_read(old, "dn_tilemap", i, DN_TYPE(dn_tile_patch_root), &root, &entity);
        if (DN_HAS(world, entity, dn_tilemap)) {
            migrate_map(world, entity, &patches, root.changes_);
        }
    }

    dn_id_map_free(&patches);
    dn_free(all);
}
