/* Noting which tile a number means, and finding that tile in a later version of the map. */
#include "core/array.h"
#include "core/pool.h"
#include "map/patch.h"

#include <string.h>

static dn_tile_identity identity_of(dn_pool *pool, const dn_map_model *model, dn_tile tile) {
    const dn_tileset_model *tileset = model ? dn_map_owner_of(model, tile) : NULL;
    if (!tileset) {
        return (dn_tile_identity){.tile = tile};
    }

    uint32_t id = dn_tile_id_in(tileset, tile);
    return (dn_tile_identity){
        .tile = tile,
        .id = id,
        .columns = id < tileset->sheet_count ? tileset->columns : 0,
        .file = tileset->file,
        .image = dn_tileset_picture(tileset, id).texture,
        .tileset = DN_STRING(pool, tileset->tileset.name),
        .class_name = DN_STRING(pool, dn_map_tile_info(&model->map, tile)->class_name),
    };
}

void dn_tile_identities_add(dn_pool *pool, dn_tile_identities *identities,
                            const dn_map_model *model, dn_tile tile) {
    const dn_tile_identity *known = dn_pool_read(pool, &identities->handle_);
    size_t count = known ? identities->handle_.size_ / sizeof *known : 0;
    size_t low = 0;

    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;

        if (known[middle].tile < tile) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }

    if (tile != 0 && (low == count || known[low].tile != tile)) {
        DN_LIST_INSERT(pool, *identities, (int)low, identity_of(pool, model, tile));
    }
}

/* A tile keeps its row and column when its sheet gets wider or narrower, as it does in the maps
 * that Tiled adjusts. Zero if the tileset has nothing there. */
static dn_tile same_place_in(const dn_map_model *model, const dn_tileset_model *tileset,
                             const dn_tile_identity *old) {
    uint64_t id = old->id;

    if (old->columns > 0 && tileset->sheet_count > 0) {
        uint32_t column = old->id % old->columns;
        id = column < tileset->columns
                 ? (uint64_t)(old->id / old->columns) * tileset->columns + column
                 : DN_TILE_ID_LIMIT;
    }

    uint64_t tile = tileset->tileset.first + id;
    return tile < DN_TILE_ID_LIMIT && dn_map_owner_of(model, (dn_tile)tile) == tileset
               ? (dn_tile)tile
               : 0;
}

/* Zero if it is another tileset. Its first number only tells twins apart. */
static int likeness(const dn_tileset_model *tileset, const dn_tile_identity *old,
                    const char *name) {
    dn_id image = tileset->sheet ? tileset->sheet : dn_tileset_picture(tileset, old->id).texture;
    int score = 8 * (old->file != 0 && tileset->file == old->file) + 4 * (image == old->image) +
                2 * (strcmp(tileset->tileset.name, name) == 0);

    return score > 0 ? score + (tileset->tileset.first == old->tile - old->id) : 0;
}

static const dn_tileset_model *same_tileset(dn_pool *pool, const dn_map_model *model,
                                            const dn_tile_identity *old) {
    const char *name = DN_STRING_TEXT(pool, old->tileset);
    const dn_tileset_model *best = NULL;
    int best_score = 0;

    for (size_t i = 0; i < arrlenu(model->tilesets); i++) {
        int score = likeness(model->tilesets[i], old, name);

        if (score > best_score) {
            best = model->tilesets[i];
            best_score = score;
        }
    }

    return best;
}

static dn_tile tile_of_class(const dn_tileset_model *tileset, const char *class_name) {
    for (int i = 0; tileset && i < tileset->entry_count; i++) {
        if (strcmp(tileset->entries[i].info.class_name, class_name) == 0) {
            return tileset->tileset.first + tileset->entries[i].id;
        }
    }

    return 0;
}

/* The class counts for more than the place, since it is what play goes by. */
dn_tile dn_tile_identity_find(dn_pool *pool, const dn_tile_identity *identity,
                              const dn_map_model *model) {
    const char *class_name = DN_STRING_TEXT(pool, identity->class_name);
    const dn_tileset_model *tileset = same_tileset(pool, model, identity);
    dn_tile in_place = tileset ? same_place_in(model, tileset, identity) : 0;

    if (!*class_name ||
        strcmp(dn_map_tile_info(&model->map, in_place)->class_name, class_name) == 0) {
        return in_place;
    }

    dn_tile moved = tile_of_class(tileset, class_name);
    for (size_t i = 0; moved == 0 && i < arrlenu(model->tilesets); i++) {
        moved = tile_of_class(model->tilesets[i], class_name);
    }

    return moved != 0 ? moved : in_place;
}
