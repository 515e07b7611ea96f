/* Finding, writing and renumbering the patches of a placed map. Within their list they form a
 * digital search tree (Knuth, "The Art of Computer Programming", section 6.3) on the hash of a
 * layer and a chunk, so adding one moves no other. */
#include "map/patch.h"

#include "core/hash.h"
#include "core/pool.h"
#include "dunlin/hook.h"
#include "dunlin/log.h"
#include "ecs/component.h"
#include "ecs/state.h"

DN_TYPE_DEFINE(dn_chunk_patch, DN_FIELDS(DN_FIELD(dn_chunk_patch, layer),
                                         DN_STRUCT_FIELD(dn_chunk_patch, chunk, dn_cell),
                                         DN_ARRAY_FIELD(dn_chunk_patch, branches),
                                         DN_LIST_FIELD(dn_chunk_patch, tiles)));

DN_TYPE_DEFINE(dn_tile_identity,
               DN_FIELDS(DN_FIELD(dn_tile_identity, tile), DN_FIELD(dn_tile_identity, id),
                         DN_FIELD(dn_tile_identity, columns), DN_ID_FIELD(dn_tile_identity, file),
                         DN_ID_FIELD(dn_tile_identity, image), DN_FIELD(dn_tile_identity, tileset),
                         DN_FIELD(dn_tile_identity, class_name)));

DN_TYPE_DEFINE(dn_map_changes,
               DN_FIELDS(DN_STRUCT_LIST_FIELD(dn_map_changes, patches, dn_chunk_patch),
                         DN_STRUCT_LIST_FIELD(dn_map_changes, identities, dn_tile_identity),
                         DN_ID_FIELD(dn_map_changes, map)),
               DN_UNSAVED(DN_MEMBER(dn_map_changes, serial)));

/* A cast in a parallel system reads tiles without declaring anything. Only structural calls change
 * what is read here. */
#define PEEK(world, entity, T) ((const T *)dn_peek(world, entity, DN_TYPE(T)))

static const dn_map_changes *changes_of(const dn_registry *world, dn_entity map) {
    const dn_tilemap *tilemap = world ? PEEK(world, map, dn_tilemap) : NULL;
    return tilemap && tilemap->changed_.w > 0 ? PEEK(world, map, dn_map_changes) : NULL;
}

/* Where a search ended: at the patch, or at the one whose empty branch it belongs on. */
typedef struct search {
    const dn_chunk_patch *found;
    size_t index;
    int branch; /* negative if there are no patches */
} search;

static search find(dn_pool *pool, const dn_map_changes *changes, int layer, dn_cell chunk) {
    const dn_chunk_patch *patches = dn_pool_read(pool, &changes->patches.handle_);
    size_t count = patches ? changes->patches.handle_.size_ / sizeof *patches : 0;
    uint64_t path =
        dn_hash_number(dn_hash_number(DN_HASH_START, dn_chunk_key(chunk)), dn_number_key(layer));
    search result = {.branch = -1};

    /* A branch leads to a later patch, so even one from a damaged save makes no loop. */
    for (size_t at = 0; at < count && (result.branch < 0 || at > result.index); path <<= 2) {
        const dn_chunk_patch *patch = &patches[at];

        if (patch->layer == layer && patch->chunk.x == chunk.x && patch->chunk.y == chunk.y) {
            return (search){.found = patch, .index = at};
        }

        result = (search){.index = at, .branch = (int)(path >> 62)};
        at = patch->branches[result.branch];
    }

    return result;
}

/* NULL if a damaged save gave it too few. */
static const dn_tile *tiles_of(dn_pool *pool, const dn_chunk_patch *patch) {
    bool is_whole = patch && patch->tiles.handle_.size_ == DN_CHUNK_CELLS * sizeof(dn_tile);
    return is_whole ? dn_pool_read(pool, &patch->tiles.handle_) : NULL;
}

dn_chunk_view dn_chunk_view_of(const dn_registry *world, dn_entity map, const dn_map_layer *layer,
                               dn_cell chunk) {
    dn_chunk_view view = {dn_id_map_get(&dn_layer_model_of(layer)->chunks, dn_chunk_key(chunk)),
                          NULL};
    const dn_map_changes *changes = changes_of(world, map);

    if (changes) {
        view.changes = tiles_of(world->pool, find(world->pool, changes, layer->id, chunk).found);
    }

    return view;
}

/* A generated level sets millions of tiles in one step, and an undo record for each would take
 * many times the memory of the tiles. No game can name these lists, so none has a copy of them. */
static dn_chunk_patch *patch_to_write(dn_pool *pool, dn_map_changes *changes, size_t index) {
    dn_chunk_patch *patches = dn_pool_write_sole(pool, &changes->patches.handle_);
    return patches ? &patches[index] : NULL;
}

static dn_tile *tiles_to_write(dn_pool *pool, dn_chunk_patch *patch) {
    if (!tiles_of(pool, patch)) {
        return dn_pool_make(pool, &patch->tiles.handle_, NULL, DN_CHUNK_CELLS, sizeof(dn_tile));
    }

    return dn_pool_write_sole(pool, &patch->tiles.handle_);
}

/* The exception is a clone, which gets lists of its own at once. */
static void unshare(const dn_hook_call *call) {
    dn_map_changes *changes = DN_MUT(call->world, call->entity, dn_map_changes);

    if (call->restoring || DN_LIST_COUNT(call->world, changes->patches) == 0) {
        return;
    }

    dn_pool *pool = call->world->pool;
    size_t count = (size_t)DN_LIST_COUNT(pool, changes->patches);
    const void *shared = dn_pool_read(pool, &changes->patches.handle_);
    dn_chunk_patch *own = dn_pool_make(pool, &changes->patches.handle_, shared, count, sizeof *own);

    for (size_t i = 0; i < count; i++) {
        dn_pool_make(pool, &own[i].tiles.handle_, tiles_of(pool, &own[i]), DN_CHUNK_CELLS,
                     sizeof(dn_tile));
    }
}

void dn_patches_install(dn_registry *world) {
    dn_hook_add(world, &(dn_hook_desc){DN_TYPE(dn_map_changes), .on_add = unshare});
}

static dn_map_changes *changes_to_write(dn_registry *world, dn_entity map,
                                        const dn_map_model *model) {
    const dn_tilemap *tilemap = DN_GET(world, map, dn_tilemap);

    if (tilemap && !changes_of(world, map)) {
        DN_SET(world, map, dn_map_changes,
               {.map = tilemap->map, .serial = model ? model->serial : 0});
    } else if (tilemap && model) {
        dn_patches_follow(world, map, model);
    }

    return tilemap ? DN_MUT(world, map, dn_map_changes) : NULL;
}

static dn_chunk_patch *find_or_add(dn_pool *pool, dn_map_changes *changes, int layer,
                                   dn_cell chunk) {
    search place = find(pool, changes, layer, chunk);
    if (place.found) {
        return patch_to_write(pool, changes, place.index);
    }

    uint32_t index = (uint32_t)DN_LIST_COUNT(pool, changes->patches);
    if (!DN_LIST_APPEND(pool, changes->patches, {.layer = layer, .chunk = chunk})) {
        return NULL;
    }

    if (place.branch >= 0) {
        patch_to_write(pool, changes, place.index)->branches[place.branch] = index;
    }

    return patch_to_write(pool, changes, index);
}

bool dn_patch_set_tile(dn_registry *world, dn_entity map, const dn_map_model *model, int layer,
                       dn_cell cell, dn_tile tile) {
    dn_pool *pool = world->pool;
    dn_map_changes *changes = changes_to_write(world, map, model);
    dn_chunk_patch *patch = changes ? find_or_add(pool, changes, layer, dn_chunk_of(cell)) : NULL;
    if (!patch) {
        return false;
    }

    dn_tile *tiles = tiles_to_write(pool, patch);
    tiles[dn_place_in_chunk(cell)] = tile != 0 ? tile : DN_TILE_ERASED;
    dn_tile_identities_add(pool, &changes->identities, model, tile & ~DN_TILE_FLAGS);

    dn_tilemap *tilemap = DN_MUT(world, map, dn_tilemap);
    tilemap->changed_ = dn_range_union(tilemap->changed_, (dn_cell_range){cell.x, cell.y, 1, 1});
    return true;
}

/* Gives each tile its new number in `numbers`, by its old one, or else zero. A game that has given
 * the entity another map keeps the numbers as they are. */
static void identify(dn_pool *pool, dn_map_changes *changes, dn_id map, const dn_map_model *model,
                     dn_id_map *numbers) {
    dn_tile_identities fresh = {0};

    for (int i = 0; i < DN_LIST_COUNT(pool, changes->identities); i++) {
        dn_tile_identity old = *DN_LIST_GET(pool, changes->identities, i);
        bool is_known = old.image != 0 && changes->map == map;
        dn_tile now = is_known ? dn_tile_identity_find(pool, &old, model) : old.tile;

        if (now == 0) {
            dn_log(DN_LOG_WARNING,
                   "%s: tile %u of tileset \"%s\" is gone, so cells that were changed to it are as "
                   "the map has them",
                   dn_id_name(map), old.id, DN_STRING_TEXT(pool, old.tileset));
        }

        dn_id_map_put_index(numbers, (uint64_t)old.tile + 1, now);
        dn_tile_identities_add(pool, &fresh, model, now);
    }

    changes->identities = fresh;
}

static dn_tile renumbered(const dn_id_map *numbers, dn_tile tile) {
    ptrdiff_t now = dn_id_map_get_index(numbers, (uint64_t)(tile & ~DN_TILE_FLAGS) + 1);

    if (now < 0) {
        return tile;
    }

    return now > 0 ? (dn_tile)now | (tile & DN_TILE_FLAGS) : 0;
}

static bool is_inside(const dn_map *map, dn_cell chunk, int place) {
    int64_t x = (int64_t)chunk.x * DN_CHUNK_SIDE + place % DN_CHUNK_SIDE;
    int64_t y = (int64_t)chunk.y * DN_CHUNK_SIDE + place / DN_CHUNK_SIDE;

    return map->infinite || (x >= 0 && y >= 0 && x < map->cells.w && y < map->cells.h);
}

static void renumber(dn_pool *pool, dn_chunk_patch *patch, const dn_id_map *numbers,
                     const dn_map *bounds) {
    dn_tile *tiles = tiles_to_write(pool, patch);

    for (int i = 0; i < DN_CHUNK_CELLS; i++) {
        bool stays = tiles[i] != 0 && (!bounds || is_inside(bounds, patch->chunk, i));
        tiles[i] = stays ? renumbered(numbers, tiles[i]) : 0;
    }
}

bool dn_patches_are_behind(const dn_registry *world, dn_entity map, const dn_map_model *model) {
    const dn_map_changes *changes = changes_of(world, map);
    return changes && changes->serial != model->serial;
}

void dn_patches_follow(dn_registry *world, dn_entity map, const dn_map_model *model) {
    if (!dn_patches_are_behind(world, map, model)) {
        return;
    }

    dn_id id = DN_GET(world, map, dn_tilemap)->map;
    dn_map_changes *changes = DN_MUT(world, map, dn_map_changes);
    dn_id_map numbers = {0};

    identify(world->pool, changes, id, model, &numbers);
    for (int i = 0; i < DN_LIST_COUNT(world, changes->patches); i++) {
        renumber(world->pool, patch_to_write(world->pool, changes, (size_t)i), &numbers,
                 changes->map == id ? &model->map : NULL);
    }

    changes->map = id;
    changes->serial = model->serial;
    dn_id_map_free(&numbers);
}
