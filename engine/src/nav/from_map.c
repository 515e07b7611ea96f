/* A grid's costs, from the properties of a map's tiles. */
#include "core/refuse.h"
#include "dunlin/memory.h"
#include "dunlin/navigation.h"
#include "map/placed.h"

#include <math.h>
#include <string.h>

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

dn_entity dn_nav_grid_from_map(dn_registry *world, dn_entity map, const char *property) {
    const dn_map *shown = dn_map_of(world, map);
    if (!shown || (!property && !DN_REFUSE("the property's name is NULL"))) {
        return DN_NO_ENTITY;
    }

    const dn_tilemap *tilemap = DN_GET(world, map, dn_tilemap);
    const char *file = dn_id_name(tilemap->map);

    if (!check_shape(shown)) {
        dn_fail_in("%s", file);
        return DN_NO_ENTITY;
    }

    size_t count = (size_t)shown->cells.w * (size_t)shown->cells.h;
    uint8_t *costs = memset(dn_alloc(count), 1, count);
    dn_nav_grid_desc desc = {shown->cells, shown->cell_size, tilemap->position, costs};
    dn_entity grid = DN_NO_ENTITY;

    if (read_layers((dn_tiles){.world = world, .entity = map, .map = shown}, property, costs)) {
        grid = dn_nav_grid_spawn(world, &desc);
    } else {
        dn_fail_in("%s", file);
    }

    dn_free(costs);
    return grid;
}
