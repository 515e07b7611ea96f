/* A placed map, with its rules: what the files that run maps share. */
#ifndef DUNLIN_MAP_PLACED_H
#define DUNLIN_MAP_PLACED_H

#include "collision/terrain.h"
#include "dunlin/map.h"
#include "dunlin/migration.h"
#include "dunlin/sprite.h"
#include "map/model.h"
#include "map/solids.h"

/* On an entity whose sprite follows the animated tile of the object that it was made from. */
DN_TAG_DECLARE(dn_shows_tile);

/* A layer as a placed map shows it. */
typedef struct dn_layer_style {
    bool visible;
    bool names_layer; /* rather than taking the map's */
    int layer;
    float depth;
    dn_color tint;  /* with the opacity */
    dn_vec2 offset; /* that rules add to the file's */
} dn_layer_style;

dn_layer_style dn_layer_style_of(const dn_tilemap *tilemap, const dn_map_layer *layer);

/* The file's offset and the rules', together. */
static inline dn_vec2 dn_layer_offset_of(const dn_tilemap *tilemap, const dn_map_layer *layer) {
    return dn_vec2_add(layer->offset, dn_layer_style_of(tilemap, layer).offset);
}

/* A map whose entity has this component goes with that entity's transform. Movers, which are in a
 * higher layer, name dn_solid. */
void dn_maps_move_with(dn_registry *world, const dn_type *type);
bool dn_map_moves(const dn_registry *world, dn_entity map);

/* Where a placed map's origin is in the world, whether it moves or not. */
dn_vec2 dn_map_origin(const dn_registry *world, dn_entity map);

/* NULL, and refused in the name of `call`, unless maps are installed in the registry. */
dn_assets *dn_maps_assets(dn_registry *world, const char *call);

/* The two halves of dn_map_place. The first refuses a bad desc, and makes data of its solids. */
bool dn_map_desc_check(dn_registry *world, const dn_map_desc *desc, dn_map_solids *solids,
                       const char *call);
dn_entity dn_map_place_checked(dn_registry *world, dn_id map, const dn_map_desc *desc,
                               dn_map_solids solids);

/* As dn_map_of, but any other entity is not refused. */
const dn_map *dn_map_if_placed(dn_registry *world, dn_entity map);

/* For a deferred change: without an origin, and without a layer if that or the map is gone. */
dn_tiles dn_tiles_with_id(dn_registry *world, dn_entity map, int layer);

/* What has changed in a placed map: one cell or, without a layer, anything. */
typedef struct dn_map_change {
    dn_registry *world;
    dn_entity map;
    const dn_map_layer *layer;
    dn_cell cell;
} dn_map_change;

/* Navigation, which is in a higher layer, hears of each change as it is made. */
typedef void dn_map_listener(const dn_map_change *change);

void dn_maps_listen(dn_registry *world, dn_map_listener *listener);
void dn_map_announce(const dn_map_change *change);

/* Brings a placed map's changes and entities up to date with its asset. Structural. */
void dn_map_follow(dn_registry *world, dn_entity map);

/* The hooks that a map was placed with. A load replaces the entities that `enter` made, so failing
 * that very entity they are those of the last with its asset. All zero if there are none. */
void dn_maps_keep_hooks(dn_registry *world, dn_entity entity, dn_id map, const dn_map_desc *desc);
dn_map_desc dn_maps_kept_hooks(const dn_registry *world, dn_entity entity, dn_id map);

/* The sprite that shows an object's tile. Returns false if it has none. */
bool dn_map_sprite_of(const dn_tilemap *tilemap, const dn_map_model *map,
                      const dn_map_object *object, dn_sprite *sprite);

/* Has that sprite follow the tile's animation, if there is one. Structural. */
void dn_map_animate_sprite(dn_registry *world, dn_entity entity, const dn_map_model *map,
                           const dn_map_object *object);
bool dn_map_tile_is_animated(const dn_map_model *map, dn_tile tile);

/* Turns a sprite over by a tile's flags; and copies the fields that an animated tile sets. */
void dn_sprite_flip_as(dn_sprite *sprite, dn_tile tile);
void dn_sprite_take_picture(dn_sprite *sprite, const dn_sprite *from);

void dn_maps_migrate(dn_registry *world, const dn_migration *old);

/* From a polyline or a polygon of a map that is placed at `origin`: a new path, and a new shape for
 * an old one. Structural. */
dn_entity dn_path_from_object(dn_registry *world, const dn_map_object *object, dn_vec2 origin);
bool dn_path_reshape(dn_registry *world, dn_entity path, const dn_map_object *object,
                     dn_vec2 origin);

/* On a path that dn_path_from_map made, so that it can follow its object. */
typedef struct dn_path_source {
    dn_entity map;
    int object;
    dn_vec2 origin;
    uint64_t shape_hash;
} dn_path_source;
DN_TYPE_DECLARE(dn_path_source);

/* Gives those paths of a placed map their shapes in a new version of it. Structural. */
void dn_map_paths_follow(dn_registry *world, dn_entity map, const dn_map *version);

/* The dn_terrain_supplier of a scene; and the same for one map, even if that is asleep. */
void dn_map_terrains(dn_registry *world, dn_terrain **terrains);
void dn_map_terrains_of(dn_registry *world, dn_entity entity, dn_terrain **terrains);

/* The system that animates sprites. */
void dn_map_sprites_install(dn_registry *world, dn_assets *assets);

#endif
