/* Reading and changing the tiles of a placed map, and finding its cells. */
#include "core/refuse.h"
#include "dunlin/defer.h"
#include "ecs/guard.h"
#include "map/patch.h"
#include "map/placed.h"
#include "map/tile_image.h"

typedef struct tile_change {
    dn_entity map;
    int layer;
    dn_cell cell;
    dn_tile tile;
} tile_change;

dn_tiles dn_map_tiles(dn_registry *world, dn_entity map, const char *layer) {
    const dn_map *shown = dn_map_of(world, map);
    const dn_map_layer *found = shown ? dn_map_find_layer(shown, layer) : NULL;

    if (found && found->kind == DN_MAP_TILES) {
        /* A game's migration, or a listener for reloads, comes before the module has followed. */
        if (dn_is_unlocked(world)) {
            dn_patches_follow(world, map, dn_model_of(shown));
        }

        const dn_tilemap *tilemap = DN_GET(world, map, dn_tilemap);
        dn_vec2 offset = dn_layer_offset_of(tilemap, found);

        return (dn_tiles){world, map, shown, found, dn_vec2_add(dn_map_origin(world, map), offset)};
    }

    if (found) {
        (void)DN_REFUSE("\"%s\" is not a tile layer", layer);
    } else if (shown && layer) {
        (void)DN_REFUSE("%s", dn_error());
    }

    return (dn_tiles){0};
}

/* NULL for tiles that were refused. */
static const dn_map_grid *grid_of(const dn_tiles *tiles) {
    return tiles && tiles->layer ? &dn_model_of(tiles->map)->grid : NULL;
}

dn_tile dn_tile_get(const dn_tiles *tiles, dn_cell cell) {
    if (!grid_of(tiles)) {
        return 0;
    }

    return dn_chunk_tile(
        dn_chunk_view_of(tiles->world, tiles->entity, tiles->layer, dn_chunk_of(cell)), cell);
}

static bool change_tile(const dn_tiles *tiles, dn_cell cell, dn_tile tile) {
    if (!dn_patch_set_tile(tiles->world, tiles->entity, dn_model_of(tiles->map), tiles->layer->id,
                           cell, tile)) {
        return false;
    }

    dn_map_announce(&(dn_map_change){tiles->world, tiles->entity, tiles->layer, cell});
    return true;
}

dn_tiles dn_tiles_with_id(dn_registry *world, dn_entity map, int layer) {
    dn_tiles tiles = {world, map, .map = dn_map_if_placed(world, map)};

    for (int i = 0; (tiles.layer = dn_map_layer_at(tiles.map, i)); i++) {
        if (tiles.layer->id == layer) {
            break;
        }
    }

    return tiles;
}

static void apply_change(const dn_deferred_call *call) {
    const tile_change *change = call->data;
    dn_tiles tiles = dn_tiles_with_id(call->world, change->map, change->layer);

    if (tiles.layer) {
        change_tile(&tiles, change->cell, change->tile);
    }
}

bool dn_tile_set(const dn_tiles *tiles, dn_cell cell, dn_tile tile) {
    if (!grid_of(tiles)) {
        return DN_REFUSE("the tiles are not those of a placed map");
    }

    if (!dn_alive(tiles->world, tiles->entity)) {
        return DN_REFUSE("the tiles' map, entity %u, has been destroyed", tiles->entity.index);
    }

    if (tile != 0 && !dn_map_owner_of(dn_model_of(tiles->map), tile)) {
        return DN_REFUSE("no tileset of the map has tile %u", tile & ~DN_TILE_FLAGS);
    }

    if (!dn_range_contains(dn_map_room(tiles->map), cell)) {
        return dn_fail("cell (%d, %d) is outside the map", cell.x, cell.y);
    }

    if (!dn_is_unlocked(tiles->world)) {
        tile_change change = {tiles->entity, tiles->layer->id, cell, tile};
        return dn_defer_call(tiles->world, apply_change, &change, sizeof change);
    }

    return dn_tile_get(tiles, cell) == tile || change_tile(tiles, cell, tile);
}

const dn_tile_info *dn_tile_info_at(const dn_tiles *tiles, dn_cell cell) {
    return dn_map_tile_info(tiles ? tiles->map : NULL, dn_tile_get(tiles, cell));
}

dn_affine dn_tile_pose(const dn_tiles *tiles, dn_cell cell) {
    const dn_map_grid *grid = grid_of(tiles);
    dn_affine pose = DN_AFFINE_IDENTITY;
    dn_tile_image image;

    if (!grid) {
        return pose;
    }

    if (dn_tile_image_at(dn_model_of(tiles->map), dn_tile_get(tiles, cell), NULL, NULL, &image)) {
        pose = dn_tile_image_pose(&image);
    } else {
        pose.origin.y = -tiles->map->cell_size.y;
    }

    pose.origin =
        dn_vec2_add(pose.origin, dn_vec2_add(tiles->origin, dn_map_grid_anchor(grid, cell)));
    return pose;
}

dn_cell dn_cell_at(const dn_tiles *tiles, dn_vec2 point) {
    const dn_map_grid *grid = grid_of(tiles);
    return grid ? dn_map_grid_cell_at(grid, dn_vec2_sub(point, tiles->origin)) : (dn_cell){0, 0};
}

dn_vec2 dn_cell_center(const dn_tiles *tiles, dn_cell cell) {
    const dn_map_grid *grid = grid_of(tiles);
    return grid ? dn_vec2_add(tiles->origin, dn_map_grid_center(grid, cell)) : (dn_vec2){0, 0};
}

dn_cell_range dn_cells_in(const dn_tiles *tiles, dn_rect area) {
    const dn_map_grid *grid = grid_of(tiles);
    if (!grid) {
        return (dn_cell_range){0};
    }

    area.x -= tiles->origin.x;
    area.y -= tiles->origin.y;
    return dn_map_grid_cells_in(grid, area);
}

int dn_cell_neighbors(const dn_tiles *tiles, dn_cell cell, dn_cell neighbors[6]) {
    const dn_map_grid *grid = grid_of(tiles);
    return grid && neighbors ? dn_map_grid_neighbors(grid, cell, neighbors) : 0;
}
