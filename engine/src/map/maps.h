/* What an app, a scene and the tools call to have tile maps. */
#ifndef DUNLIN_MAP_MAPS_H
#define DUNLIN_MAP_MAPS_H

#include "core/module.h"
#include "dunlin/map.h"

extern const dn_loader_desc dn_map_loader, dn_tileset_loader, dn_template_loader, dn_project_loader;

/* Adds every placed map to the current world pass. It leaves the canvas at layer zero with normal
 * blending. */
void dn_maps_draw(dn_registry *world, dn_canvas *canvas);

/* The same for one map, with the changes that `entity` holds. That may be null. */
void dn_map_draw(const dn_registry *world, dn_canvas *canvas, dn_entity entity,
                 const dn_tilemap *tilemap);

/* Draws a map as tmxrasterizer does, without parallax, with its origin at `position`. */
void dn_map_draw_still(dn_canvas *canvas, const dn_map *map, dn_vec2 position);

struct dn_camera;

/* The scene's own camera, round which a world without anchors loads its maps. */
void dn_maps_set_camera(dn_registry *world, const struct dn_camera *camera);

extern const dn_module dn_map_module;

#endif
