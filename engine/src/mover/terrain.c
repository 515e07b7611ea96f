/* The obstacles of placed maps: tiles' collision shapes, whole cells, and the shapes of object
 * layers. They are read from the map as it is now, so there is no copy to keep up to date. */
#include "mover/obstacles.h"

#include "core/array.h"
#include "dunlin/query.h"
#include "map/placed.h"

/* An object layer is read whole so many times before its shapes are indexed. */
enum {
    PLAIN_READS = 2
};

/* Where a map's shapes go, and as what. */
typedef struct shape_sink {
    dn_obstacles *obstacles;
    dn_extent area;
    dn_obstacle obstacle;
    dn_outline_fn *visit; /* if set, takes them in place of the obstacles */
    const void *user;
    dn_extent *measured; /* if set, only grows to hold them */
} shape_sink;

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

static bool may_block(const dn_map_layer *layer) {
    bool in_place = layer->parallax.x == 1 && layer->parallax.y == 1;
    bool has_shapes = layer->kind == DN_MAP_TILES || layer->kind == DN_MAP_OBJECTS;

    return in_place && has_shapes && solidity_of_layer(layer, layer->kind == DN_MAP_TILES).solid;
}

static dn_terrain terrain_of(dn_tiles tiles, const dn_tilemap *tilemap) {
    const dn_map_layer *layer = tiles.layer;
    dn_vec2 cell = tiles.map->cell_size;
    dn_vec2 moved = dn_vec2_add(tilemap->position, dn_layer_style_of(tilemap, layer).offset);

    /* An object's pose has its layer's offset already. */
    tiles.origin = layer->kind == DN_MAP_TILES ? dn_vec2_add(moved, layer->offset) : moved;

    return (dn_terrain){
        .tiles = tiles,
        .solidity = solidity_of_layer(layer, false),
        .cells = dn_range_union(layer->cells, tilemap->changed_),
        .reach =
            dn_model_of(tiles.map)->shape_reach +
            (tiles.map->orientation == DN_ORIENTATION_ORTHOGONAL ? 0 : dn_fmax(cell.x, cell.y)),
    };
}

void dn_terrains_list(dn_obstacles *obstacles, dn_registry *world) {
    arrclear(obstacles->terrains);

    for (dn_iter it = DN_QUERY(world, DN_READ(dn_tilemap)); dn_iter_each(&it);) {
        const dn_tilemap *tilemap = DN_ITEM(&it, dn_tilemap);
        const dn_map *map = dn_assets_get(dn_maps_assets(world, __func__), "map", tilemap->map);

        for (int i = 0; map && i < map->layer_count; i++) {
            dn_tiles tiles = {world, it.entity, map, dn_map_layer_at(map, i), {0, 0}};

            if (may_block(tiles.layer)) {
                arrput(obstacles->terrains, terrain_of(tiles, tilemap));
            }
        }
    }
}

static void add_outline(const shape_sink *sink, dn_outline *outline, dn_affine pose) {
    dn_extent bounds = DN_NOWHERE;
    bool finite = true;

    for (int i = 0; i < outline->count; i++) {
        dn_xy point = dn_xy_apply(&pose, outline->points[i]);

        outline->points[i] = point;
        dn_extent_enclose(&bounds, dn_extent_between(point, point));
        finite = finite && isfinite(point.x + point.y);
    }

    if (!finite || !dn_extents_meet(bounds, sink->area)) {
        return;
    }

    if (sink->measured) {
        dn_extent_enclose(sink->measured, bounds);
    } else if (sink->visit) {
        sink->visit(outline, sink->obstacle.one_way, sink->user);
    } else {
        dn_obstacles_add(sink->obstacles, outline, sink->obstacle);
    }
}

static void add_points(const shape_sink *sink, const dn_vec2 *points, int count, dn_affine pose) {
    dn_outline outline = {.count = count};

    for (int i = 0; i < count; i++) {
        outline.points[i] = dn_xy_of(points[i]);
    }

    add_outline(sink, &outline, pose);
}

/* No side has points on both of its hands. */
static bool is_convex(const dn_vec2 *points, int count) {
    for (int i = 0; i < count; i++) {
        dn_vec2 side = dn_vec2_sub(points[(i + 1) % count], points[i]);
        bool left = false;
        bool right = false;

        for (int k = 0; k < count; k++) {
            dn_vec2 spoke = dn_vec2_sub(points[k], points[i]);
            float cross = side.x * spoke.y - side.y * spoke.x;

            left = left || cross < 0;
            right = right || cross > 0;
        }

        if (left && right) {
            return false;
        }
    }

    return true;
}

/* What is not one convex outline blocks by its sides. */
static void add_path(const shape_sink *sink, const dn_map_object *path, dn_affine pose) {
    bool closed = path->shape == DN_OBJECT_POLYGON;
    int count = path->point_count;

    if (closed && count <= DN_ROUND_SIDES && is_convex(path->points, count)) {
        add_points(sink, path->points, count, pose);
        return;
    }

    for (int i = closed ? 0 : 1; i < count; i++) {
        dn_vec2 side[] = {path->points[(i + count - 1) % count], path->points[i]};
        add_points(sink, side, 2, pose);
    }
}

/* A circle whose halves are drawn apart. */
static dn_outline capsule_outline(dn_xy half) {
    double radius = dn_least(half.x, half.y);
    dn_outline outline = dn_figure_outline(&(dn_figure){.half = {radius, radius}, .round = true});

    for (int i = 0; i < outline.count; i++) {
        dn_xy *point = &outline.points[i];

        point->x += half.x + copysign(half.x - radius, point->x);
        point->y += half.y + copysign(half.y - radius, point->y);
    }

    return outline;
}

static void add_shape(const shape_sink *sink, const dn_map_object *shape, dn_affine outer) {
    dn_affine pose = dn_affine_multiply(outer, shape->pose);
    dn_xy half = dn_xy_scale(dn_xy_of(shape->size), 0.5);

    if (shape->shape == DN_OBJECT_POLYGON || shape->shape == DN_OBJECT_POLYLINE) {
        add_path(sink, shape, pose);
    } else if (shape->shape == DN_OBJECT_CAPSULE) {
        dn_outline outline = capsule_outline(half);
        add_outline(sink, &outline, pose);
    } else if (shape->shape != DN_OBJECT_POINT && shape->shape != DN_OBJECT_TEXT) {
        dn_outline outline =
            dn_figure_outline(&(dn_figure){half, half, shape->shape == DN_OBJECT_ELLIPSE});
        add_outline(sink, &outline, pose);
    }
}

/* Sets how the next shapes block, and returns whether they do. */
static bool use_solidity(shape_sink *sink, dn_solidity solidity) {
    sink->obstacle.one_way = solidity.one_way;
    return solidity.solid && !(solidity.layers & sink->obstacles->subject.ignores);
}

static void add_shapes(shape_sink *sink, const dn_map_object *shapes, int count,
                       dn_solidity solidity, dn_affine pose) {
    for (int i = 0; i < count; i++) {
        if (use_solidity(sink, solidity_from(&shapes[i].properties, solidity))) {
            add_shape(sink, &shapes[i], pose);
        }
    }
}

static dn_affine moved_to(dn_vec2 origin) {
    return (dn_affine){{1, 0}, {0, 1}, origin};
}

static void add_cell(shape_sink *sink, const dn_terrain *terrain, dn_cell cell, dn_tile tile) {
    const dn_tiles *tiles = &terrain->tiles;
    const dn_tile_info *info = dn_map_tile_info(tiles->map, tile);
    dn_solidity solidity = terrain->solidity;

    solidity.solid = solidity.solid || info->shape_count > 0;
    solidity = solidity_from(&info->properties, solidity);
    sink->obstacle.surface.tile = tile;
    sink->obstacle.surface.cell = cell;

    if (info->shape_count > 0) {
        add_shapes(sink, info->shapes, info->shape_count, solidity, dn_tile_pose(tiles, cell));
    } else if (use_solidity(sink, solidity)) {
        dn_vec2 corners[6];
        int count = dn_map_grid_outline(&dn_model_of(tiles->map)->grid, cell, corners);

        add_points(sink, corners, count, moved_to(tiles->origin));
    }
}

static void add_cells(shape_sink *sink, const dn_terrain *terrain) {
    dn_extent area = dn_extent_grow(sink->area, (dn_xy){terrain->reach, terrain->reach});
    dn_rect box = {(float)area.left, (float)area.top, (float)(area.right - area.left),
                   (float)(area.bottom - area.top)};
    dn_cell_range cells = dn_range_intersect(dn_cells_in(&terrain->tiles, box), terrain->cells);

    for (int y = cells.y; y < cells.y + cells.h; y++) {
        for (int x = cells.x; x < cells.x + cells.w; x++) {
            dn_tile tile = dn_tile_get(&terrain->tiles, (dn_cell){x, y});

            if (tile != 0) {
                add_cell(sink, terrain, (dn_cell){x, y}, tile);
            }
        }
    }
}

static void index_shapes(dn_tree *tree, const dn_terrain *terrain) {
    const dn_extent everywhere = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    const dn_map_layer *layer = terrain->tiles.layer;

    dn_tree_clear(tree);

    for (int i = 0; i < layer->object_count; i++) {
        dn_extent bounds = DN_NOWHERE;

        add_shape(&(shape_sink){.area = everywhere, .measured = &bounds}, &layer->objects[i],
                  moved_to(terrain->tiles.origin));

        bool has_outline = bounds.left <= bounds.right;
        dn_extent extent = has_outline ? bounds : (dn_extent){0};

        dn_tree_add(tree, (dn_tree_box){extent, has_outline, (uint32_t)i});
    }
}

/* The tree of an object layer's shapes, or NULL until that is worth making. */
static dn_tree *tree_of(dn_obstacles *obstacles, const dn_terrain *terrain) {
    size_t place = (size_t)(terrain - obstacles->terrains);
    dn_vec2 origin = terrain->tiles.origin;

    while (arrlenu(obstacles->shape_indices) <= place) {
        arrput(obstacles->shape_indices, (dn_shape_index){0});
    }

    dn_shape_index *index = &obstacles->shape_indices[place];
    if (index->layer != terrain->tiles.layer || index->origin.x != origin.x ||
        index->origin.y != origin.y) {
        *index = (dn_shape_index){terrain->tiles.layer, origin, 0, index->tree};
    }

    if (index->uses++ == PLAIN_READS) {
        index_shapes(&index->tree, terrain);
    }

    return index->uses > PLAIN_READS ? &index->tree : NULL;
}

static void add_objects(shape_sink *sink, const dn_terrain *terrain) {
    const dn_map_layer *layer = terrain->tiles.layer;
    dn_obstacles *obstacles = sink->obstacles;
    dn_affine pose = moved_to(terrain->tiles.origin);
    dn_tree *tree = tree_of(obstacles, terrain);

    if (!tree) {
        add_shapes(sink, layer->objects, layer->object_count, terrain->solidity, pose);
        return;
    }

    dn_tree_list(tree, sink->area, 1, &obstacles->found);

    for (size_t i = 0; i < arrlenu(obstacles->found); i++) {
        add_shapes(sink, &layer->objects[obstacles->found[i]], 1, terrain->solidity, pose);
    }
}

static void add_terrain(shape_sink sink, const dn_terrain *terrain) {
    const dn_map_layer *layer = terrain->tiles.layer;
    sink.obstacle = (dn_obstacle){.block = DN_NO_BLOCK, .surface.entity = terrain->tiles.entity};

    if (layer->kind == DN_MAP_TILES) {
        add_cells(&sink, terrain);
    } else {
        add_objects(&sink, terrain);
    }
}

void dn_terrain_gather(dn_obstacles *obstacles, const dn_terrain *terrain, dn_extent area) {
    add_terrain((shape_sink){.obstacles = obstacles, .area = area}, terrain);
}

void dn_terrain_visit(dn_registry *world, dn_rect area, float finest, dn_outline_fn *visit,
                      const void *user) {
    dn_obstacles obstacles = {0};
    shape_sink sink = {.obstacles = &obstacles,
                       .area = {area.x, area.y, area.x + area.w, area.y + area.h},
                       .visit = visit,
                       .user = user};

    dn_terrains_list(&obstacles, world);

    for (size_t i = 0; i < arrlenu(obstacles.terrains); i++) {
        const dn_tiles *tiles = &obstacles.terrains[i].tiles;

        if (tiles->layer->kind != DN_MAP_TILES || tiles->map->cell_size.x >= finest) {
            add_terrain(sink, &obstacles.terrains[i]);
        }
    }

    dn_obstacles_free(&obstacles);
}
