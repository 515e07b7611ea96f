/* Drawing one layer of a map. */
#ifndef DUNLIN_MAP_PAINTER_H
#define DUNLIN_MAP_PAINTER_H

#include "dunlin/draw.h"
#include "map/patch.h"
#include "map/tile_image.h"

typedef struct dn_map_painter {
    dn_canvas *canvas;
    const dn_registry *world; /* NULL for a map that is not placed */
    dn_entity entity;
    const dn_tilemap *tilemap;
    const dn_map_model *map;

    const dn_layer_model *layer;
    dn_vec2 origin; /* of the layer, in the pass's units */
    dn_rect view;   /* what can be seen, from that origin */
    dn_color tint;

    dn_id texture; /* the last that was given to dn_canvas_begin_tiles */
    bool texture_shows;
} dn_map_painter;

/* `pose` takes the image's box to the pass's units. */
void dn_paint_tile(dn_map_painter *painter, const dn_tile_image *image, dn_affine pose,
                   dn_color tint);

void dn_paint_cells(dn_map_painter *painter);

/* `pose` takes the object's own space to the pass's units. */
void dn_paint_text(dn_map_painter *painter, const dn_map_object *object, dn_affine pose);

/* Narrows a range about its middle until it has no more than `limit` cells. It keeps a frame finite
 * when a camera is zoomed out until cells are far smaller than pixels. */
dn_cell_range dn_range_at_most(dn_cell_range range, int64_t limit);

#endif
