/* Finding and adding the patches of a placed map. They form a digital search tree (Knuth, "The Art
 * of Computer Programming", section 6.3) on the hash of a layer and a chunk. */
#include "map/patch.h"

#include "core/hash.h"
#include "ecs/component.h"
#include "ecs/referrers.h"

enum {
    OBJECT_MARKS = 0,
    DEEPEST = 32, /* two bits of the hash a level */
};

DN_TYPE_DEFINE(dn_tile_patch,
               DN_FIELDS(DN_FIELD(dn_tile_patch, map), DN_FIELD(dn_tile_patch, layer),
                         DN_STRUCT_FIELD(dn_tile_patch, chunk, dn_cell),
                         DN_ARRAY_FIELD(dn_tile_patch, branches),
                         DN_ARRAY_FIELD(dn_tile_patch, tiles)));

/* Where a search ended: at the patch, or at the empty link where it belongs. */
typedef struct search {
    dn_entity found;
    dn_entity parent; /* null for the map's own link */
    int branch;
} search;

/* A cast in a parallel system reads tiles without declaring anything. Only structural calls change
 * what is read here. */
#define PEEK(world, entity, T) ((const T *)dn_peek(world, entity, DN_TYPE(T)))

static search find(const dn_registry *world, dn_entity map, int layer, dn_cell chunk) {
    const dn_tilemap *tilemap = PEEK(world, map, dn_tilemap);
    search result = {0};

    if (!tilemap || dn_entity_is_null(tilemap->changes_)) {
        return result;
    }

    uint64_t path =
        dn_hash_number(dn_hash_number(DN_HASH_START, dn_chunk_key(chunk)), dn_number_key(layer));
    dn_entity at = tilemap->changes_;

    for (int depth = 0; depth < DEEPEST; depth++, path <<= 2) {
        /* A cloned map links to the original's patches, which are not its own. */
        const dn_tile_patch *patch = PEEK(world, at, dn_tile_patch);
        if (!patch || !dn_entity_equal(patch->map, map)) {
            break;
        }

        if (patch->layer == layer && patch->chunk.x == chunk.x && patch->chunk.y == chunk.y) {
            return (search){.found = at};
        }

        result = (search){.parent = at, .branch = (int)(path >> 62)};
        at = patch->branches[result.branch];
    }

    return result;
}

static const dn_tile *changes_in(const dn_registry *world, dn_entity map, int layer,
                                 dn_cell chunk) {
    dn_entity found = world ? find(world, map, layer, chunk).found : DN_NO_ENTITY;
    const dn_tile_patch *patch =
        dn_entity_is_null(found) ? NULL : PEEK(world, found, dn_tile_patch);

    return patch ? patch->tiles : NULL;
}

static dn_entity add_patch(dn_registry *world, const dn_tile_patch *patch, search place) {
    dn_entity added = DN_SPAWN(world, ((dn_value){DN_TYPE(dn_tile_patch), patch}));
    dn_tile_patch *parent = DN_MUT(world, place.parent, dn_tile_patch);
    dn_tilemap *tilemap = DN_MUT(world, patch->map, dn_tilemap);

    if (parent) {
        parent->branches[place.branch] = added;
    } else if (tilemap) {
        tilemap->changes_ = added;
    }

    return added;
}

static bool write_cell(dn_registry *world, dn_entity map, int layer, dn_cell cell, dn_tile value) {
    if (!DN_HAS(world, map, dn_tilemap)) {
        return false;
    }

    search place = find(world, map, layer, dn_chunk_of(cell));
    if (dn_entity_is_null(place.found)) {
        dn_tile_patch fresh = {.map = map, .layer = layer, .chunk = dn_chunk_of(cell)};
        place.found = add_patch(world, &fresh, place);
    }

    dn_tile_patch *patch = DN_MUT(world, place.found, dn_tile_patch);
    if (patch) {
        patch->tiles[dn_place_in_chunk(cell)] = value;
    }

    return patch != NULL;
}

dn_chunk_view dn_chunk_view_of(const dn_registry *world, dn_entity map, const dn_map_layer *layer,
                               dn_cell chunk) {
    return (dn_chunk_view){dn_id_map_get(&dn_layer_model_of(layer)->chunks, dn_chunk_key(chunk)),
                           changes_in(world, map, layer->id, chunk)};
}

bool dn_patch_set_tile(dn_registry *world, dn_entity map, int layer, dn_cell cell, dn_tile tile) {
    bool written = write_cell(world, map, layer, cell, tile != 0 ? tile : DN_TILE_ERASED);
    dn_tilemap *tilemap = written ? DN_MUT(world, map, dn_tilemap) : NULL;

    if (tilemap) {
        tilemap->changed_ =
            dn_range_union(tilemap->changed_, (dn_cell_range){cell.x, cell.y, 1, 1});
    }

    return written;
}

static dn_cell mark_of(int object) {
    return (dn_cell){object & (DN_CHUNK_SIDE - 1), dn_chunk_index(object)};
}

bool dn_patch_hide_object(dn_registry *world, dn_entity map, int object) {
    return write_cell(world, map, OBJECT_MARKS, mark_of(object), DN_TILE_ERASED);
}

bool dn_patch_hides_object(const dn_registry *world, dn_entity map, int object) {
    const dn_tile *marks = changes_in(world, map, OBJECT_MARKS, dn_chunk_of(mark_of(object)));
    return marks && marks[dn_place_in_chunk(mark_of(object))] != 0;
}

void dn_patches_install(dn_registry *world) {
    dn_referrers_install(world, DN_TYPE(dn_tile_patch), offsetof(dn_tile_patch, map));
    dn_referrers_cascade(world, DN_TYPE(dn_tile_patch), DN_TYPE(dn_tilemap));
}
