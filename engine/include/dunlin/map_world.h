/* Streaming many adjoining maps, from one of Tiled's .world files. Whatever a camera sees is drawn,
 * and the maps near an entity with the tag dn_map_anchor are loaded and simulated; until there has
 * been one, those near a camera are. Here `map_world` is the entity of such a file.
 *
 *     dn_entity land = dn_map_world_place(scene->world, dn_asset("maps/land.world"), NULL);
 *     DN_ADD(scene->world, hero, dn_map_anchor);
 *
 * A map that is left behind goes to sleep with its entities (sleep.h), and its file is unloaded. It
 * wakes with all its changes. */
#ifndef DUNLIN_MAP_WORLD_H
#define DUNLIN_MAP_WORLD_H

#include "dunlin/map.h"

DN_BEGIN_API

DN_TAG_DECLARE(dn_map_anchor);

/* A map of a world that has been in play. */
typedef struct dn_visited_map_ {
    dn_id map;
    dn_entity entity;
    dn_vec2 corner; /* where the world had it */
    bool is_loaded;
} dn_visited_map_;

/* The component. */
typedef struct dn_map_world {
    dn_id file;
    dn_vec2 reach; /* a map is loaded this near to an anchor; by default 640 across and 400 down */

    dn_vec2 position_;
    double time_;
    DN_LIST(dn_visited_map_) maps_;
} dn_map_world;
DN_TYPE_DECLARE(dn_map_world);

/* Makes a world's entity, or fails with null. Its maps are placed from the next step on, each with
 * `desc`, which may be NULL, and whose `user` must last as long as the scene. Destroying the entity
 * destroys the maps, and those of their entities that are asleep. Structural. */
dn_entity dn_map_world_place(dn_registry *world, dn_id file, const dn_map_desc *desc);

/* Brings one of its maps into play now, if it is not, and returns that placed map. Fails with null.
 * Structural. */
dn_entity dn_map_world_load(dn_registry *world, dn_entity map_world, dn_id map);

/* The map that a point lies in, loaded or not, or zero. */
dn_id dn_map_world_at(dn_registry *world, dn_entity map_world, dn_vec2 point);

/* Where one of its maps lies, loaded or not. Fails with an empty rectangle. */
dn_rect dn_map_world_area(dn_registry *world, dn_entity map_world, dn_id map);

DN_END_API

#endif
