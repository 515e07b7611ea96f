/* What a map's cells cost: by the properties of their tiles, and by the walls that stop movers. */
#include "nav/from_map.h"

#include "collision/figure.h"
#include "dunlin/log.h"
#include "map/patch.h"
#include "nav/navigator.h"

#include <math.h>

/* Of the way from a cell's middle to its neighbour's: the part that is surely its own. */
static const double own_share = 0.49;

/* Pixels by which a way is widened, so that a wall that only touches it counts. */
static const double touch = 0x1p-6;

typedef struct reading {
    dn_tiles tiles; /* with the map's own origin */
    const dn_map_grid *layout;
    const dn_nav_source *source;
    dn_cost_sheet sheet;
    dn_cell_range area;
    const dn_terrain *terrain; /* the one being searched */
    bool has_failed;
} reading;

/* Properties */

static bool is_cost(const dn_property *property) {
    double number = property->number;
    bool is_number = property->kind == DN_PROPERTY_INT || property->kind == DN_PROPERTY_FLOAT;

    return property->kind == DN_PROPERTY_BOOL ||
           (is_number && number >= 0 && number <= UINT8_MAX && number == floor(number));
}

static uint8_t cost_of(const dn_property *property) {
    if (property->kind == DN_PROPERTY_BOOL) {
        return property->number != 0 ? DN_NAV_BLOCKED : 1;
    }

    return (uint8_t)property->number;
}

/* The layer's own, or that of the innermost group that has one. */
static const dn_property *property_of_layer(const dn_map_layer *layer, const char *name) {
    const dn_property *property = NULL;

    for (; layer && !property; layer = layer->group) {
        property = dn_property_find(&layer->properties, name);
    }

    return property;
}

static void use_property(reading *run, const dn_property *property, dn_cell cell, dn_cell from) {
    if (is_cost(property)) {
        if (!run->source->has_bridges || property->number == 0) {
            *dn_cost_at(run->sheet, cell) = run->source->has_bridges ? 1 : cost_of(property);
        }
    } else if (!run->has_failed) {
        run->has_failed = true;
        dn_fail(
            "layer \"%s\", cell (%d, %d): \"%s\" must be a bool, or a whole number from 0 to 255",
            run->tiles.layer->name, from.x, from.y, property->name);
    }
}

/* The cell of a layer with that offset that covers the middle of one of the map's. */
static dn_cell cell_over(const reading *run, dn_cell cell, dn_vec2 offset) {
    if (offset.x == 0 && offset.y == 0) {
        return cell;
    }

    return dn_map_grid_cell_at(run->layout,
                               dn_vec2_sub(dn_map_grid_center(run->layout, cell), offset));
}

static const dn_property *property_of_tile(const dn_tiles *tiles, dn_tile tile, const char *name) {
    const dn_property *own =
        dn_property_find(&dn_map_tile_info(tiles->map, tile)->properties, name);

    return own ? own : property_of_layer(tiles->layer, name);
}

/* Neighbours mostly share a chunk, and often a tile. */
static void read_properties(reading *run, const char *name) {
    const dn_tiles *tiles = &run->tiles;
    dn_vec2 offset =
        dn_layer_offset_of(DN_GET(tiles->world, tiles->entity, dn_tilemap), tiles->layer);
    dn_cell_range area = run->area;
    dn_tile_cursor cursor = dn_tile_cursor_of(tiles);
    dn_tile last = 0;
    const dn_property *property = NULL;

    for (dn_cell at = {0, area.y}; at.y < area.y + area.h; at.y++) {
        for (at.x = area.x; at.x < area.x + area.w; at.x++) {
            dn_cell from = cell_over(run, at, offset);
            dn_tile tile = dn_tile_cursor_read(&cursor, from);

            if (tile != 0 && tile != last) {
                last = tile;
                property = property_of_tile(tiles, tile, name);
            }

            if (tile != 0 && property) {
                use_property(run, property, at, from);
            }
        }
    }
}

/* Walls */

static dn_xy center_of(const reading *run, dn_cell cell) {
    return dn_xy_add(dn_xy_of(run->tiles.origin), dn_xy_of(dn_map_grid_center(run->layout, cell)));
}

/* The middle is the cell at half its size. */
static bool meets_middle(const reading *run, dn_convex wall, dn_cell cell) {
    static const dn_affine half = {{0.5f, 0}, {0, 0.5f}, {0, 0}};

    dn_vec2 center = dn_map_grid_center(run->layout, cell);
    dn_vec2 corners[6];
    dn_edge edges[DN_EDGE_LIMIT];
    int count = dn_map_grid_outline(run->layout, cell, corners);

    for (int i = 0; i < count; i++) {
        corners[i] = dn_vec2_sub(corners[i], center);
    }

    return dn_convex_gap(dn_convex_under(edges, corners, count, &half, center_of(run, cell)), wall)
               .distance < 0;
}

static bool crosses(dn_convex wall, dn_xy from, dn_xy towards, double share) {
    dn_xy to = dn_xy_add(from, dn_xy_scale(dn_xy_sub(towards, from), share));
    dn_edge edges[4];

    return dn_convex_gap(dn_convex_segment(edges, from, to, touch), wall).distance < 0;
}

/* A thin wall between two cells blocks the one that it lies in or, on the very edge, the first. */
static bool fences_off(const reading *run, dn_convex wall, dn_cell cell, dn_cell next) {
    dn_xy here = center_of(run, cell);
    dn_xy there = center_of(run, next);
    bool is_first = cell.y != next.y ? cell.y < next.y : cell.x < next.x;

    return crosses(wall, here, there, 1) && !meets_middle(run, wall, next) &&
           (crosses(wall, here, there, own_share) ||
            (is_first && !crosses(wall, there, here, own_share)));
}

static bool blocks(const reading *run, dn_convex wall, dn_cell cell) {
    dn_cell neighbors[6];
    int count = dn_map_grid_neighbors(run->layout, cell, neighbors);
    bool is_blocked = meets_middle(run, wall, cell);

    for (int i = 0; i < count && !is_blocked; i++) {
        is_blocked = fences_off(run, wall, cell, neighbors[i]);
    }

    return is_blocked;
}

/* A post at a corner is in no cell's middle and between no two, but a diagonal move would meet it.
 * So a wall that blocks nothing round its centre takes the cell that has that. */
static void mark_post(const reading *run, dn_convex wall, dn_rect box) {
    dn_cell own = dn_map_grid_cell_at(run->layout, (dn_vec2){box.x + box.w / 2, box.y + box.h / 2});
    if (!dn_range_contains(run->area, own) || *dn_cost_at(run->sheet, own) == DN_NAV_BLOCKED) {
        return;
    }

    dn_cell neighbors[6];
    for (int i = dn_map_grid_neighbors(run->layout, own, neighbors); i-- > 0;) {
        if (blocks(run, wall, neighbors[i])) {
            return;
        }
    }

    *dn_cost_at(run->sheet, own) = DN_NAV_BLOCKED;
}

static bool is_whole_cell(const reading *run, const dn_piece *piece) {
    return piece->tile != 0 && dn_map_tile_info(run->tiles.map, piece->tile)->shape_count == 0 &&
           run->terrain->origin.x == run->tiles.origin.x &&
           run->terrain->origin.y == run->tiles.origin.y;
}

static void mark_wall(const dn_piece *piece, void *user) {
    const reading *run = user;

    if (is_whole_cell(run, piece)) {
        if (dn_range_contains(run->area, piece->cell)) {
            *dn_cost_at(run->sheet, piece->cell) = DN_NAV_BLOCKED;
        }

        return;
    }

    dn_xy slack = dn_xy_scale(dn_xy_of(run->tiles.map->cell_size), 1.0 / 16);
    dn_extent extent = dn_extent_move(dn_extent_grow(dn_convex_extent(piece->convex), slack),
                                      dn_xy_negate(dn_xy_of(run->tiles.origin)));
    dn_cell_range near =
        dn_range_intersect(dn_map_grid_cells_in(run->layout, dn_extent_narrow(extent)), run->area);

    for (dn_cell at = {0, near.y}; at.y < near.y + near.h; at.y++) {
        for (at.x = near.x; at.x < near.x + near.w; at.x++) {
            uint8_t *cost = dn_cost_at(run->sheet, at);

            if (*cost != DN_NAV_BLOCKED && blocks(run, piece->convex, at)) {
                *cost = DN_NAV_BLOCKED;
            }
        }
    }

    mark_post(run, piece->convex, dn_extent_narrow(extent));
}

/* Those of the layers from `first` to `last`. */
static void read_walls(reading *run, const dn_terrain *terrains, int first, int last) {
    dn_xy slack = dn_xy_scale(dn_xy_of(run->tiles.map->cell_size), 1.0 / 16);
    dn_extent area = dn_extent_of_rect(dn_map_grid_bounds(run->layout, run->area));
    dn_piece_search search = {
        .area = dn_extent_move(dn_extent_grow(area, slack), dn_xy_of(run->tiles.origin)),
        .mask = run->source->walls,
        .visit = mark_wall,
        .user = run,
    };

    for (size_t i = 0; run->source->walls != 0 && i < arrlenu(terrains); i++) {
        run->terrain = &terrains[i];

        if (terrains[i].layer >= first && terrains[i].layer <= last &&
            dn_extents_meet(terrains[i].bounds, search.area)) {
            terrains[i].search(&terrains[i], &search);
        }
    }
}

bool dn_nav_read_costs(dn_registry *world, const dn_nav_source *source, dn_cost_sheet sheet,
                       dn_cell_range area) {
    const dn_map *map = dn_map_if_placed(world, source->map);
    const dn_tilemap *tilemap = DN_GET(world, source->map, dn_tilemap);
    const char *name = DN_STRING_TEXT(world, source->property);
    dn_navigator *navigator = dn_navigator_of(world, __func__);
    reading run = {.tiles = {world, source->map, map, .origin = dn_map_origin(world, source->map)},
                   .layout = &dn_model_of(map)->grid,
                   .source = source,
                   .sheet = sheet,
                   .area = area};

    for (int y = area.y; y < area.y + area.h; y++) {
        memset(dn_cost_at(sheet, (dn_cell){area.x, y}), 1, (size_t)area.w);
    }

    arrclear(navigator->terrains);
    dn_map_terrains_of(world, source->map, &navigator->terrains);
    for (int i = 0; (run.tiles.layer = dn_map_layer_at(map, i)); i++) {
        if (*name && run.tiles.layer->kind == DN_MAP_TILES) {
            read_properties(&run, name);
        }

        if (source->has_bridges) {
            read_walls(&run, navigator->terrains, i, i);
        }
    }

    if (!source->has_bridges) {
        read_walls(&run, navigator->terrains, 0, map->layer_count);
    }

    return !run.has_failed || dn_fail_in("%s", dn_id_name(tilemap->map));
}
