/* What an app, a scene and the tools call to have tile maps. */
#ifndef DUNLIN_MAP_MAPS_H
#define DUNLIN_MAP_MAPS_H

#include "dunlin/map.h"

/* Once for an app: adds the asset kinds "map", "tileset" and "template". */
bool dn_maps_add_loaders(dn_resources *resources);

/* Once for a registry, which `assets` must outlive. Adds the systems "map time" and "map sprites".
 */
void dn_maps_install(dn_registry *world, dn_assets *assets);

/* Adds every placed map to the current world pass. It leaves the canvas at layer zero with normal
 * blending. */
void dn_maps_draw(dn_registry *world, dn_canvas *canvas);

/* Draws a map as tmxrasterizer does, without parallax, with its origin at `position`. */
void dn_map_draw_still(dn_canvas *canvas, const dn_map *map, dn_vec2 position);

#endif
