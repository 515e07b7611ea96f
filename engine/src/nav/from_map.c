/* A grid's costs, from the properties of a map's tiles, and again when the map's file changes. */
#include "core/hash.h"
#include "core/pool.h"
#include "core/refuse.h"
#include "dunlin/memory.h"
#include "dunlin/query.h"
#include "ecs/state.h"
#include "map/placed.h"
#include "nav/grid.h"

#include <math.h>
#include <string.h>

DN_TYPE_DEFINE(dn_nav_source,
               DN_FIELDS(DN_FIELD(dn_nav_source, map), DN_FIELD(dn_nav_source, property),
                         DN_LIST_FIELD(dn_nav_source, costs), DN_FIELD(dn_nav_source, signature)),
               DN_UNSAVED(DN_MEMBER(dn_nav_source, serial)));

static bool read_cost(const dn_property *property, uint8_t *cost) {
    double number = property->number;

    if (property->kind == DN_PROPERTY_BOOL) {
        *cost = number != 0 ? DN_NAV_BLOCKED : 1;
        return true;
    }

    bool is_number = property->kind == DN_PROPERTY_INT || property->kind == DN_PROPERTY_FLOAT;
    if (!is_number || !(number >= 0 && number <= UINT8_MAX) || number != floor(number)) {
        return dn_fail("\"%s\" must be a bool, or a whole number from 0 to 255", property->name);
    }

    *cost = (uint8_t)number;
    return true;
}

/* The layer's own, or that of the innermost group that has one. */
static const dn_property *property_of_layer(const dn_map_layer *layer, const char *name) {
    const dn_property *property = NULL;

    for (; layer && !property; layer = layer->group) {
        property = dn_property_find(&layer->properties, name);
    }

    return property;
}

/* From a cell of the grid to the cell of a layer that covers its middle. */
static dn_cell shift_to(const dn_tiles *tiles) {
    const dn_tilemap *tilemap = DN_GET(tiles->world, tiles->entity, dn_tilemap);
    dn_nav_grid shifted = {.cell_size = tiles->map->cell_size,
                           .origin = dn_layer_offset_of(tilemap, tiles->layer)};

    return dn_nav_cell_at(&shifted, dn_vec2_scale(shifted.cell_size, 0.5f));
}

static bool read_layer(const dn_tiles *tiles, const char *name, uint8_t *costs) {
    const dn_property *inherited = property_of_layer(tiles->layer, name);
    dn_cell_range cells = tiles->map->cells;
    dn_cell shift = shift_to(tiles);

    for (int i = 0; i < cells.w * cells.h; i++) {
        dn_cell cell = {cells.x + i % cells.w + shift.x, cells.y + i / cells.w + shift.y};
        if (dn_tile_get(tiles, cell) == 0) {
            continue;
        }

        const dn_property *own = dn_property_find(&dn_tile_info_at(tiles, cell)->properties, name);
        const dn_property *property = own ? own : inherited;

        if (property && !read_cost(property, &costs[i])) {
            return dn_fail_in("layer \"%s\", cell (%d, %d)", tiles->layer->name, cell.x, cell.y);
        }
    }

    return true;
}

static bool read_layers(dn_tiles tiles, const char *name, uint8_t *costs) {
    for (int i = 0; (tiles.layer = dn_map_layer_at(tiles.map, i)); i++) {
        if (tiles.layer->kind == DN_MAP_TILES && !read_layer(&tiles, name, costs)) {
            return false;
        }
    }

    return true;
}

static bool check_shape(const dn_map *map) {
    dn_cell_range cells = map->cells;

    if (map->orientation != DN_ORIENTATION_ORTHOGONAL) {
        return dn_fail("only an orthogonal map can be navigated");
    }

    if (cells.w < 1 || cells.h < 1 || cells.w > DN_NAV_SIDE_LIMIT || cells.h > DN_NAV_SIDE_LIMIT) {
        return dn_fail("a grid has from 1 to %d cells a side, not %d by %d", DN_NAV_SIDE_LIMIT,
                       cells.w, cells.h);
    }

    return true;
}

static uint64_t hash_cost(uint64_t hash, const dn_property *property) {
    return property ? dn_hash_bytes(dn_hash_number(hash, property->kind), &property->number,
                                    sizeof property->number)
                    : hash;
}

static uint64_t hash_layer(uint64_t hash, const dn_map_layer *layer, const char *name) {
    hash = hash_cost(hash, property_of_layer(layer, name));
    hash = dn_hash_bytes(hash, &layer->offset, sizeof layer->offset);
    return dn_hash_number(dn_hash_number(hash, (uint32_t)layer->id), dn_layer_checksum(layer));
}

/* It leaves out what play has changed, so a load of the same game finds nothing new. */
static uint64_t signature_of(const dn_map *map, const char *name) {
    const dn_map_model *model = dn_model_of(map);
    uint64_t hash = dn_hash_bytes(DN_HASH_START, &map->cells, sizeof map->cells);

    hash = dn_hash_bytes(hash, &map->cell_size, sizeof map->cell_size);
    for (size_t i = 0; i < arrlenu(model->tilesets); i++) {
        const dn_tileset_model *tileset = model->tilesets[i];

        for (int k = 0; k < tileset->entry_count; k++) {
            hash = dn_hash_number(hash, tileset->tileset.first + tileset->entries[k].id);
            hash = hash_cost(hash, dn_property_find(&tileset->entries[k].info.properties, name));
        }
    }

    for (int i = 0; i < map->layer_count; i++) {
        const dn_map_layer *layer = dn_map_layer_at(map, i);
        hash = layer->kind == DN_MAP_TILES ? hash_layer(hash, layer, name) : hash;
    }

    return hash;
}

/* Returns the cost of each of the map's cells, for dn_free. Fails with NULL. */
static uint8_t *read_map(dn_registry *world, dn_entity map, const dn_map *shown, const char *name) {
    if (check_shape(shown)) {
        size_t count = (size_t)shown->cells.w * (size_t)shown->cells.h;
        uint8_t *costs = memset(dn_alloc(count), 1, count);

        if (read_layers((dn_tiles){.world = world, .entity = map, .map = shown}, name, costs)) {
            return costs;
        }

        dn_free(costs);
    }

    dn_fail_in("%s", dn_id_name(DN_GET(world, map, dn_tilemap)->map));
    return NULL;
}

dn_entity dn_nav_grid_from_map(dn_registry *world, dn_entity map, const char *property) {
    const dn_map *shown = dn_map_of(world, map);
    if (!shown || (!property && !DN_REFUSE("the property's name is NULL"))) {
        return DN_NO_ENTITY;
    }

    uint8_t *costs = read_map(world, map, shown, property);
    dn_nav_grid_desc desc = {shown->cells, shown->cell_size,
                             DN_GET(world, map, dn_tilemap)->position, costs};
    dn_entity grid = costs ? dn_nav_grid_spawn(world, &desc) : DN_NO_ENTITY;
    const dn_nav_grid *made = DN_GET(world, grid, dn_nav_grid);

    if (made) {
        dn_nav_source source = {map,
                                DN_STRING(world, property),
                                {made->costs_.handle_},
                                signature_of(shown, property),
                                dn_model_of(shown)->serial};
        DN_SET(world, grid, dn_nav_source, source);
    }

    dn_free(costs);
    return grid;
}

/* Puts among `costs`, which are of `cells`, those that the game has set in the grid. */
static void keep_set_costs(dn_pool *pool, const dn_nav_grid *grid, const dn_nav_source *source,
                           dn_cell_range cells, uint8_t *costs) {
    const uint8_t *own = dn_pool_read(pool, &grid->costs_.handle_);
    const uint8_t *given = dn_pool_read(pool, &source->costs.handle_);
    if (!own || !given || source->costs.handle_.size_ != grid->costs_.handle_.size_) {
        return;
    }

    for (int i = 0; i < grid->cells.w * grid->cells.h; i++) {
        dn_cell cell = {grid->cells.x + i % grid->cells.w, grid->cells.y + i / grid->cells.w};

        if (own[i] != given[i] && dn_range_contains(cells, cell)) {
            costs[(cell.y - cells.y) * cells.w + cell.x - cells.x] = own[i];
        }
    }
}

static bool read_again(dn_registry *world, dn_nav_grid *grid, dn_nav_source *source,
                       const dn_map *shown) {
    uint8_t *costs = read_map(world, source->map, shown, DN_STRING_TEXT(world, source->property));
    if (!costs) {
        return false;
    }

    dn_list_handle given = {0};

    dn_pool_make(world->pool, &given, costs, (size_t)shown->cells.w * (size_t)shown->cells.h, 1);
    keep_set_costs(world->pool, grid, source, shown->cells, costs);
    source->costs.handle_ = given;
    grid->cells = shown->cells;
    grid->cell_size = shown->cell_size;
    dn_nav_grid_fill(world->pool, grid, costs);
    dn_free(costs);
    return true;
}

static void follow_map(dn_registry *world, dn_nav_grid *grid, dn_nav_source *source) {
    const dn_map *shown = dn_map_if_placed(world, source->map);
    if (!shown || dn_model_of(shown)->serial == source->serial) {
        return;
    }

    uint64_t signature = signature_of(shown, DN_STRING_TEXT(world, source->property));

    source->serial = dn_model_of(shown)->serial;
    if (signature == source->signature || read_again(world, grid, source, shown)) {
        source->signature = signature;
    } else {
        dn_log(DN_LOG_ERROR, "%s", dn_error());
    }
}

void dn_nav_follow_maps(dn_registry *world) {
    for (dn_iter it = DN_QUERY(world, DN_WRITE(dn_nav_grid), DN_WRITE(dn_nav_source));
         dn_iter_each(&it);) {
        if (dn_nav_grid_get(world, it.entity)) {
            follow_map(world, DN_ITEM_MUT(&it, dn_nav_grid), DN_ITEM_MUT(&it, dn_nav_source));
        }
    }
}
