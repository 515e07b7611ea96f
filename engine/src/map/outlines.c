/* The shapes of a map's tiles and objects as convex pieces, which are made once, as it loads. */
#include "collision/figure.h"
#include "map/model.h"

typedef struct splitting {
    dn_map_piece *pieces;
    dn_vec2 *corners;   /* of each in turn */
    dn_map_piece model; /* of those to come */
} splitting;

static void add_piece(const dn_vec2 *corners, int count, void *user) {
    splitting *all = user;

    all->model.corner_count = count;
    arrput(all->pieces, all->model);
    arrappend(all->corners, corners, (size_t)count);
}

/* A one-way polygon blocks by its rim, or there would be floors inside it. */
static void add_polygon(splitting *all, const dn_map_object *shape) {
    all->model.is_inner = !dn_is_one_piece(shape->points, shape->point_count);
    dn_split_polygon(shape->points, shape->point_count, add_piece, all);

    if (all->model.is_inner) {
        all->model = (dn_map_piece){.shape = shape, .is_rim = true};
        dn_split_chain(shape->points, shape->point_count, true, add_piece, all);
    }
}

static void add_oval(splitting *all, const dn_map_object *shape) {
    dn_vec2 middle = dn_vec2_scale(shape->size, 0.5f);
    bool is_capsule = shape->shape == DN_OBJECT_CAPSULE;
    dn_vec2 corners[DN_EDGE_LIMIT];

    dn_oval_corners(corners, (dn_vec2){fabsf(middle.x), fabsf(middle.y)}, is_capsule);

    for (int i = 0; i < DN_EDGE_LIMIT; i++) {
        corners[i] = dn_vec2_add(corners[i], middle);
    }

    all->model.is_round = is_capsule || shape->size.x == shape->size.y;
    add_piece(corners, DN_EDGE_LIMIT, all);
}

static void add_shape(splitting *all, const dn_map_object *shape) {
    dn_vec2 size = shape->size;

    all->model = (dn_map_piece){.shape = shape};

    if (shape->shape == DN_OBJECT_POLYGON) {
        add_polygon(all, shape);
    } else if (shape->shape == DN_OBJECT_POLYLINE) {
        dn_split_chain(shape->points, shape->point_count, false, add_piece, all);
    } else if (shape->shape == DN_OBJECT_ELLIPSE || shape->shape == DN_OBJECT_CAPSULE) {
        add_oval(all, shape);
    } else if (shape->shape == DN_OBJECT_RECTANGLE || shape->shape == DN_OBJECT_TILE) {
        add_piece((dn_vec2[]){{0, 0}, {size.x, 0}, size, {0, size.y}}, 4, all);
    }
}

static void *keep(dn_arena *arena, const void *items, size_t size) {
    return size > 0 ? memcpy(dn_arena_alloc(arena, size), items, size) : NULL;
}

static const dn_map_piece *split(dn_map_model *map, const dn_map_object *shapes, int shape_count,
                                 int *count) {
    splitting all = {0};

    for (int i = 0; i < shape_count; i++) {
        add_shape(&all, &shapes[i]);
    }

    const dn_vec2 *corners = keep(&map->arena, all.corners, arrlenu(all.corners) * sizeof *corners);
    dn_map_piece *pieces = keep(&map->arena, all.pieces, arrlenu(all.pieces) * sizeof *pieces);

    *count = (int)arrlen(all.pieces);

    for (int i = 0; i < *count; corners += pieces[i++].corner_count) {
        pieces[i].corners = corners;
    }

    arrfree(all.pieces);
    arrfree(all.corners);
    return pieces;
}

/* It has a little to spare, since poses are rounded as a map is placed. */
static dn_extent extent_of(const dn_map_piece *piece) {
    dn_extent extent = DN_NOWHERE;

    for (int i = 0; i < piece->corner_count; i++) {
        dn_xy corner = dn_xy_apply(&piece->shape->pose, dn_xy_of(piece->corners[i]));
        dn_extent_enclose(&extent, dn_extent_between(corner, corner));
    }

    return dn_extent_grow(extent, (dn_xy){1, 1});
}

static void index_layer(dn_map_model *map, dn_layer_model *layer) {
    int count;

    layer->pieces = split(map, layer->layer.objects, layer->layer.object_count, &count);

    for (int i = 0; i < count; i++) {
        dn_extent extent = extent_of(&layer->pieces[i]);

        if (isfinite(extent.left + extent.top + extent.right + extent.bottom)) {
            dn_tree_add(&layer->piece_tree, (dn_tree_box){extent, 1, (uint32_t)i});
        }
    }

    if (arrlenu(layer->piece_tree.leaves) > 0) {
        dn_tree_build(&layer->piece_tree);
    }
}

void dn_map_index_outlines(dn_map_model *map) {
    for (size_t i = 0; i < arrlenu(map->layers); i++) {
        index_layer(map, map->layers[i]);
    }

    for (size_t i = 0; i < arrlenu(map->tilesets); i++) {
        for (int k = 0; k < map->tilesets[i]->entry_count; k++) {
            dn_tile_entry *tile = &map->tilesets[i]->entries[k];
            tile->pieces =
                split(map, tile->info.shapes, tile->info.shape_count, &tile->piece_count);
        }
    }
}
