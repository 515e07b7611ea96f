/* Splitting an outline into the corners of convex pieces. */
#ifndef DUNLIN_COLLISION_SPLIT_H
#define DUNLIN_COLLISION_SPLIT_H

#include "collision/convex.h"
#include "core/id_map.h"

enum {
    DN_SPLIT_LIMIT = 1024 /* points of a polygon that is filled */
};

/* It is given from 1 to DN_EDGE_LIMIT corners. */
typedef void dn_corners_fn(const dn_vec2 *corners, int count, void *user);

/* Whether a polygon is one piece as it stands. */
bool dn_is_one_piece(const dn_vec2 *points, int count);

/* Gives each segment of a line. */
void dn_split_chain(const dn_vec2 *points, int count, bool closed, dn_corners_fn *visit,
                    void *user);

/* Gives pieces that fill a polygon, or its sides if it crosses itself or is over the limit. It
 * allocates nothing, and takes time quadratic in the points of a concave one. */
void dn_split_polygon(const dn_vec2 *points, int count, dn_corners_fn *visit, void *user);

/* The pieces of the polygons that have been split, by a hash of their points. All zero is empty. */
typedef struct dn_split_cache {
    dn_id_map places; /* in `counts` */
    uint32_t *counts; /* for each polygon: where its corners start, each piece's count, and zero */
    dn_vec2 *corners;
    size_t used; /* corners given out since the last trim */
} dn_split_cache;

/* As dn_split_polygon. `cache` may be NULL. */
void dn_split_cached(dn_split_cache *cache, const dn_vec2 *points, int count, dn_corners_fn *visit,
                     void *user);

/* Empties a cache of which most has not been used since the last call. */
void dn_split_cache_trim(dn_split_cache *cache);
void dn_split_cache_free(dn_split_cache *cache);

#endif
