/* How a tile is shown: which picture, at what size, and turned which way. */
#ifndef DUNLIN_MAP_TILE_IMAGE_H
#define DUNLIN_MAP_TILE_IMAGE_H

#include "map/model.h"

typedef struct dn_tile_image {
    dn_id texture;
    dn_rect source;
    dn_rect box;    /* from the bottom left of its cell or object */
    unsigned flip;  /* dn_flip bits */
    float rotation; /* about the box's middle */
} dn_tile_image;

/* `size` is an object's, or NULL for a cell. Without `seconds` it is the tile's own picture and not
 * a frame of its animation. Returns false if the tile has no picture. */
bool dn_tile_image_at(const dn_map_model *map, dn_tile tile, const dn_vec2 *size,
                      const double *seconds, dn_tile_image *image);

/* From the pixels of the picture to the space of the box. */
dn_affine dn_tile_image_pose(const dn_tile_image *image);

#endif
