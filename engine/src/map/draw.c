/* Drawing maps: their layers in turn, and the objects and images among them. */
#include "map/maps.h"

#include "dunlin/query.h"
#include "map/hosting.h"
#include "map/painter.h"
#include "map/placed.h"
#include "map/world/world.h"
#include "render/quads.h"

#include <math.h>

enum {
    REPEAT_LIMIT = 1 << 20
};

void dn_paint_tile(dn_map_painter *painter, const dn_tile_image *image, dn_affine pose,
                   dn_color tint) {
    if (image->texture != painter->texture) {
        painter->texture = image->texture;
        painter->texture_shows = dn_canvas_begin_tiles(painter->canvas, image->texture);
    }

    if (!painter->texture_shows) {
        return;
    }

    dn_rect box = image->box;
    dn_quad_desc placement = {
        .pose = pose, .box = box, .source = image->source, .flip = image->flip};

    if (image->rotation != 0) {
        dn_vec2 middle = {box.x + box.w / 2, box.y + box.h / 2};

        placement.pose =
            dn_affine_multiply(pose, dn_affine_from(middle, image->rotation, (dn_vec2){1, 1}));
        placement.box = (dn_rect){-box.w / 2, -box.h / 2, box.w, box.h};
    }

    dn_canvas_add_tile(painter->canvas, &placement, tint, pose.origin.y);
}

/* A cheap test that is sure only when it says no. */
static bool may_be_seen(const dn_map_painter *painter, const dn_map_object *object) {
    const dn_tileset_model *tileset = dn_map_tileset_of(painter->map, object->tile);
    dn_vec2 at = dn_vec2_sub(object->center, object->layer->offset);
    dn_rect view = painter->view;
    float reach = fabsf(object->size.x) + fabsf(object->size.y);

    return tileset->offset.x != 0 || tileset->offset.y != 0 ||
           dn_rect_contains(
               (dn_rect){view.x - reach, view.y - reach, view.w + 2 * reach, view.h + 2 * reach},
               at);
}

static void paint_objects(dn_map_painter *painter) {
    const dn_layer_model *layer = painter->layer;
    const dn_map_object **pictures = painter->world ? layer->pictures : layer->still_pictures;
    dn_vec2 shift = dn_vec2_sub(painter->origin, layer->layer.offset);

    for (int i = 0; i < layer->picture_count; i++) {
        const dn_map_object *object = pictures[i];
        dn_affine pose = object->pose;
        dn_tile_image image;

        if (object->shape == DN_OBJECT_TEXT) {
            pose.origin = dn_vec2_add(pose.origin, shift);
            dn_paint_text(painter, object, pose);
        } else if (may_be_seen(painter, object) &&
                   !dn_map_hides_object(painter->world, painter->entity, object->id) &&
                   dn_tile_image_at(painter->map, object->tile, &object->size,
                                    &painter->tilemap->time, &image)) {
            pose.origin = dn_vec2_add(dn_affine_apply(pose, (dn_vec2){0, object->size.y}), shift);
            dn_paint_tile(painter, &image, pose, dn_color_fade(painter->tint, object->opacity));
        }
    }
}

/* The copies of a repeating image are the cells of a grid. */
static dn_cell_range visible_copies(const dn_layer_model *layer, dn_rect view) {
    dn_map_grid grid;
    dn_map_grid_init(&grid, &(dn_map_grid_desc){.cell_width = (int)layer->image_size.x,
                                                .cell_height = (int)layer->image_size.y});

    dn_cell_range seen = dn_map_grid_cells_in(&grid, view);
    dn_cell_range all = {layer->repeat_x ? seen.x : 0, layer->repeat_y ? seen.y : 0,
                         layer->repeat_x ? seen.w : 1, layer->repeat_y ? seen.h : 1};

    return dn_range_at_most(dn_range_intersect(seen, all), REPEAT_LIMIT);
}

static void paint_image(dn_map_painter *painter) {
    const dn_layer_model *layer = painter->layer;
    dn_vec2 size = layer->image_size;
    dn_tile_image image = {.texture = layer->layer.image,
                           .source = {0, 0, size.x, size.y},
                           .box = {0, -size.y, size.x, size.y}};
    dn_cell_range copies = visible_copies(layer, painter->view);

    for (int y = copies.y; y < copies.y + copies.h; y++) {
        for (int x = copies.x; x < copies.x + copies.w; x++) {
            dn_affine pose = DN_AFFINE_IDENTITY;

            pose.origin =
                dn_vec2_add(painter->origin, (dn_vec2){(float)x * size.x, (float)(y + 1) * size.y});
            dn_paint_tile(painter, &image, pose, painter->tint);
        }
    }
}

/* An object layer's own pictures lie behind the sprites that it hosts. */
static float depth_step_of(const dn_map_painter *painter, const dn_layer_model *layer,
                           int in_layer) {
    if (!painter->world || !DN_HAS(painter->world, painter->entity, dn_hosts_sprites) ||
        dn_canvas_sorts_by_y(painter->canvas, in_layer)) {
        return 0;
    }

    return (float)layer->step * DN_LAYER_STEP;
}

/* Sums of sixteenths and whole numbers are exact, so neighbours agree on their shared edges. */
static dn_vec2 to_sixteenths(dn_vec2 point) {
    return (dn_vec2){dn_round(point.x * 16) / 16, dn_round(point.y * 16) / 16};
}

static void paint_layer(dn_map_painter painter, const dn_layer_model *layer) {
    dn_layer_style style = dn_layer_style_of(painter.tilemap, &layer->layer);
    if (!style.visible || style.tint.a == 0 || layer->layer.kind == DN_MAP_GROUP) {
        return;
    }

    dn_draw_set_layer(painter.canvas, style.layer,
                      style.depth + depth_step_of(&painter, layer, style.layer));
    dn_draw_set_blend(painter.canvas, layer->blend);
    painter.layer = layer;
    painter.tint = style.tint;

    dn_rect view = dn_canvas_view(painter.canvas);
    dn_vec2 shift = painter.world
                        ? dn_parallax_shift(painter.tilemap, painter.map, &layer->layer, view)
                        : (dn_vec2){0, 0};
    dn_vec2 offset = dn_vec2_add(dn_vec2_add(layer->layer.offset, style.offset), shift);

    painter.origin = dn_vec2_add(painter.tilemap->position, offset);
    painter.origin =
        layer->layer.kind == DN_MAP_OBJECTS ? painter.origin : to_sixteenths(painter.origin);
    painter.view = (dn_rect){view.x - painter.origin.x, view.y - painter.origin.y, view.w, view.h};

    if (layer->layer.kind == DN_MAP_TILES) {
        dn_paint_cells(&painter);
    } else if (layer->layer.kind == DN_MAP_OBJECTS) {
        paint_objects(&painter);
    } else if (layer->layer.image != 0) {
        paint_image(&painter);
    }
}

static void paint_map(dn_map_painter painter) {
    for (size_t i = 0; painter.map && i < arrlenu(painter.map->layers); i++) {
        paint_layer(painter, painter.map->layers[i]);
    }

    dn_draw_set_layer(painter.canvas, 0, 0);
    dn_draw_set_blend(painter.canvas, DN_BLEND_NORMAL);
}

void dn_map_draw(const dn_registry *world, dn_canvas *canvas, dn_entity entity,
                 const dn_tilemap *tilemap) {
    paint_map((dn_map_painter){
        .canvas = canvas,
        .world = world,
        .entity = entity,
        .tilemap = tilemap,
        .map = dn_assets_get(dn_canvas_assets(canvas), "map", tilemap->map),
    });
}

void dn_maps_draw(dn_registry *world, dn_canvas *canvas) {
    dn_worlds_draw(world, canvas);

    for (dn_iter it = DN_QUERY(world, DN_READ(dn_tilemap)); dn_iter_each(&it);) {
        dn_tilemap drawn = *DN_ITEM(&it, dn_tilemap);

        /* Between steps, as its riders are. */
        if (dn_map_moves(world, it.entity)) {
            drawn.position =
                dn_vec2_add(dn_drawn_affine(canvas, world, it.entity).origin, drawn.position);
        }

        dn_map_draw(world, canvas, it.entity, &drawn);
    }
}

void dn_map_draw_still(dn_canvas *canvas, const dn_map *map, dn_vec2 position) {
    dn_tilemap tilemap = {.position = position};

    paint_map((dn_map_painter){.canvas = canvas, .tilemap = &tilemap, .map = dn_model_of(map)});
}
