/* What is solid in placed maps: tiles' collision shapes, whole cells, and the shapes of object
 * layers, as their properties say unless a rule of the game's says otherwise. Tiles are read from
 * the map as it is now, so there is no copy to keep up to date. */
#include "collision/figure.h"
#include "core/array.h"
#include "dunlin/query.h"
#include "map/patch.h"
#include "map/placed.h"
#include "map/solids.h"

/* One search of one layer. */
typedef struct survey {
    const dn_terrain *terrain;
    const dn_piece_search *search;
    dn_tiles tiles;
    dn_piece piece; /* what is known of the next */
    dn_solid_rules rules;
    bool only_by_rules; /* the file says that the layer does not block */
} survey;

/* A property that is present wins over what was inherited. */
static dn_solidity solidity_from(const dn_properties *properties, dn_solidity inherited) {
    double layers = dn_property_number(properties, "collision_layers", inherited.layers);

    return (dn_solidity){
        .solid = dn_property_number(properties, "solid", inherited.solid) != 0,
        .one_way = dn_property_number(properties, "one_way", inherited.one_way) != 0,
        .layers = fabs(layers) <= UINT32_MAX ? (uint32_t)(int64_t)layers : 0,
    };
}

static dn_solidity solidity_of_layer(const dn_map_layer *layer, bool solid) {
    if (!layer) {
        return (dn_solidity){.solid = solid, .layers = 1};
    }

    return solidity_from(&layer->properties, solidity_of_layer(layer->group, solid));
}

static bool file_lets_block(const dn_map_layer *layer) {
    return solidity_of_layer(layer, layer->kind == DN_MAP_TILES).solid;
}

static bool may_block(const dn_map_layer *layer, dn_solid_rules rules) {
    bool has_shapes = layer->kind == DN_MAP_TILES || layer->kind == DN_MAP_OBJECTS;

    return has_shapes && !dn_layer_has_parallax(layer) &&
           (file_lets_block(layer) || dn_solid_rules_choose(&rules, layer));
}

/* Sets how the next piece blocks, and returns whether it is wanted. `shape` is NULL for a cell. */
static bool use_solidity(survey *run, const dn_map_object *shape, dn_solidity solidity) {
    if (run->rules.chosen != 0) {
        dn_tile tile = shape && shape->layer ? shape->tile : run->piece.tile;

        solidity.solid &= !run->only_by_rules;
        solidity = dn_solid_rules_apply(&run->rules, tile, shape, solidity);
    }

    run->piece.one_way = solidity.one_way;
    run->piece.layers = solidity.layers;
    return solidity.solid && dn_search_admits(run->search, solidity.layers);
}

/* False too for a piece that is not finite. */
static bool is_in_area(const survey *run, dn_convex convex) {
    dn_extent extent = dn_convex_extent(convex);

    return dn_extents_meet(extent, run->search->area) &&
           isfinite(extent.left + extent.top + extent.right + extent.bottom);
}

static void give(dn_convex convex, void *user) {
    survey *run = user;

    if (is_in_area(run, convex)) {
        run->piece.convex = convex;
        run->search->visit(&run->piece, run->search->user);
    }
}

/* Whether a pose only turns, mirrors and evenly scales, and so keeps a circle round. */
static bool keeps_circles(const dn_affine *pose) {
    dn_xy x = dn_xy_of(pose->x_axis);
    dn_xy y = dn_xy_of(pose->y_axis);

    return fabs(dn_xy_dot(x, y)) + fabs(dn_xy_dot(x, x) - dn_xy_dot(y, y)) <=
           dn_xy_dot(x, x) * 0x1p-18;
}

static void give_piece(survey *run, const dn_map_piece *piece, dn_solidity inherited,
                       dn_affine outer) {
    const dn_map_object *shape = piece->shape;

    if (!use_solidity(run, shape, solidity_from(&shape->properties, inherited)) ||
        (run->piece.one_way ? piece->is_inner : piece->is_rim)) {
        return;
    }

    dn_affine pose = dn_affine_multiply(outer, shape->pose);
    dn_edge edges[DN_EDGE_LIMIT];

    if (piece->is_round && keeps_circles(&pose)) {
        dn_vec2 middle = dn_vec2_scale(shape->size, 0.5f);
        dn_figure capsule = {DN_SHAPE_CAPSULE, dn_xy_apply(&pose, dn_xy_of(middle)), pose,
                             .half = {fabsf(middle.x), fabsf(middle.y)}};

        dn_figure_split(&capsule, NULL, give, run);
    } else {
        give(dn_convex_under(edges, piece->corners, piece->corner_count, &pose,
                             dn_xy_of(pose.origin)),
             run);
    }
}

static dn_affine moved_to(dn_vec2 origin) {
    return (dn_affine){{1, 0}, {0, 1}, origin};
}

static void give_cell(survey *run, dn_cell cell) {
    dn_affine pose = moved_to(run->tiles.origin);
    dn_edge edges[DN_EDGE_LIMIT];
    dn_vec2 corners[6];
    int count = dn_map_grid_outline(&dn_model_of(run->tiles.map)->grid, cell, corners);

    give(dn_convex_under(edges, corners, count, &pose, dn_xy_of(pose.origin)), run);
}

/* `is_near` is false if only a shape that overhangs its cell could reach the area. */
static void search_tile(survey *run, dn_cell cell, dn_tile tile, bool is_near) {
    const dn_tile_info *info = dn_map_tile_info(run->tiles.map, tile);
    dn_solidity solidity = run->terrain->solidity;

    if (info->shape_count == 0 && !is_near) {
        return;
    }

    solidity.solid = solidity.solid || info->shape_count > 0;
    solidity = solidity_from(&info->properties, solidity);
    run->piece.tile = tile;
    run->piece.cell = cell;

    if (info->shape_count > 0) {
        const dn_tile_entry *entry = (const dn_tile_entry *)info;
        dn_affine pose = dn_tile_pose(&run->tiles, cell);

        for (int i = 0; i < entry->piece_count; i++) {
            give_piece(run, &entry->pieces[i], solidity, pose);
        }
    } else if (use_solidity(run, NULL, solidity)) {
        give_cell(run, cell);
    }
}

/* How far a cell's outline, and a tile's shapes, may lie beyond the cells that hold an area. */
static double slack_of(const dn_map *map) {
    dn_vec2 cell = map->cell_size;
    return map->orientation == DN_ORIENTATION_ORTHOGONAL ? 0.25 : dn_fmax(cell.x, cell.y);
}

static double reach_of(const dn_map *map) {
    return slack_of(map) + dn_model_of(map)->shape_reach;
}

static dn_cell_range cells_near(const survey *run, double reach) {
    dn_extent area = run->search->area;
    dn_extent bounds = run->terrain->bounds;

    area = (dn_extent){dn_most(area.left, bounds.left), dn_most(area.top, bounds.top),
                       dn_least(area.right, bounds.right), dn_least(area.bottom, bounds.bottom)};
    return dn_cells_in(&run->tiles, dn_extent_narrow(dn_extent_grow(area, (dn_xy){reach, reach})));
}

static void search_cells(survey *run) {
    const dn_tiles *tiles = &run->tiles;
    dn_cell_range cells = cells_near(run, reach_of(tiles->map));
    dn_cell_range near = cells_near(run, slack_of(tiles->map));
    dn_tile_cursor cursor = dn_tile_cursor_of(tiles);

    for (dn_cell at = {0, cells.y}; at.y < cells.y + cells.h; at.y++) {
        for (at.x = cells.x; at.x < cells.x + cells.w; at.x++) {
            dn_tile tile = dn_tile_cursor_read(&cursor, at);

            if (tile != 0) {
                search_tile(run, at, tile, dn_range_contains(near, at));
            }
        }
    }
}

static void search_object(uint32_t id, void *user) {
    survey *run = user;
    const dn_map_piece *piece = &dn_layer_model_of(run->tiles.layer)->pieces[id];

    run->piece.object = piece->shape->id;
    give_piece(run, piece, run->terrain->solidity, moved_to(run->tiles.origin));
}

static void search_layer(const dn_terrain *terrain, const dn_piece_search *search) {
    const dn_map_layer *layer = dn_map_layer_at(terrain->map, terrain->layer);
    survey run = {
        .terrain = terrain,
        .search = search,
        .tiles = {terrain->world, terrain->entity, terrain->map, layer, terrain->origin},
        .piece = {.entity = terrain->entity, .is_terrain = true, .layer = terrain->layer},
        .rules = dn_solid_rules_of(terrain->world, terrain->entity, terrain->map),
    };

    if (run.rules.count > 0) {
        dn_solid_rules_choose(&run.rules, layer);
        run.only_by_rules = !file_lets_block(layer);
    }

    if (layer->kind == DN_MAP_TILES) {
        search_cells(&run);
    } else {
        dn_tree_overlap(&dn_layer_model_of(layer)->piece_tree,
                        dn_extent_move(search->area, dn_xy_negate(dn_xy_of(terrain->origin))), 1,
                        search_object, &run);
    }
}

/* From the layer's origin. False if it has nothing. */
static bool find_bounds(const dn_map *map, const dn_map_layer *layer, const dn_tilemap *tilemap,
                        dn_extent *bounds) {
    if (layer->kind == DN_MAP_OBJECTS) {
        const dn_tree *tree = &dn_layer_model_of(layer)->piece_tree;

        *bounds = tree->nodes ? tree->nodes[0].extent : DN_NOWHERE;
        return tree->nodes != NULL;
    }

    /* Whatever a finite map has room for, since tiles may be set after it is listed. */
    dn_cell_range cells =
        dn_range_union(dn_range_union(layer->cells, map->cells), tilemap->changed_);
    double reach = reach_of(map);

    *bounds = dn_extent_grow(dn_extent_of_rect(dn_map_grid_bounds(&dn_model_of(map)->grid, cells)),
                             (dn_xy){reach, reach});
    return cells.w > 0;
}

static void add_terrain(dn_terrain **terrains, dn_terrain terrain, const dn_tilemap *tilemap) {
    const dn_map_layer *layer = dn_map_layer_at(terrain.map, terrain.layer);
    bool has_cells = layer->kind == DN_MAP_TILES;

    if (!may_block(layer, dn_solid_rules_of(terrain.world, terrain.entity, terrain.map)) ||
        !find_bounds(terrain.map, layer, tilemap, &terrain.bounds)) {
        return;
    }

    dn_vec2 moved = dn_vec2_add(dn_map_origin(terrain.world, terrain.entity),
                                dn_layer_style_of(tilemap, layer).offset);

    /* An object's pose has its layer's offset already. */
    terrain.origin = has_cells ? dn_vec2_add(moved, layer->offset) : moved;
    terrain.bounds = dn_extent_move(terrain.bounds, dn_xy_of(terrain.origin));
    terrain.grain = has_cells ? dn_fmin(terrain.map->cell_size.x, terrain.map->cell_size.y) : 0;
    terrain.solidity = solidity_of_layer(layer, false);

    if (isfinite(terrain.origin.x + terrain.origin.y)) {
        arrput(*terrains, terrain);
    }
}

void dn_map_terrains_of(dn_registry *world, dn_entity entity, dn_terrain **terrains) {
    const dn_tilemap *tilemap = DN_GET(world, entity, dn_tilemap);
    const dn_map *map = dn_map_if_placed(world, entity);
    dn_terrain terrain = {.entity = entity, .search = search_layer, .world = world, .map = map};

    for (; map && terrain.layer < map->layer_count; terrain.layer++) {
        add_terrain(terrains, terrain, tilemap);
    }
}

void dn_map_terrains(dn_registry *world, dn_terrain **terrains) {
    for (dn_iter it = DN_QUERY(world, DN_READ(dn_tilemap)); dn_iter_each(&it);) {
        dn_map_terrains_of(world, it.entity, terrains);
    }
}
