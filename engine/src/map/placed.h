/* A placed map, with its rules: what the files that run maps share. */
#ifndef DUNLIN_MAP_PLACED_H
#define DUNLIN_MAP_PLACED_H

#include "collision/terrain.h"
#include "dunlin/map.h"
#include "map/model.h"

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

/* NULL, and refused in the name of `call`, unless maps are installed in the registry. */
dn_assets *dn_maps_assets(dn_registry *world, const char *call);

/* Gives the entity of a tile object its tile as a sprite or, if it has one, the tile's flips.
 * Returns whether it gave a sprite. Structural. */
bool dn_map_give_sprite(dn_registry *world, dn_entity entity, const dn_tilemap *tilemap,
                        const dn_map_model *map, const dn_map_object *object);

/* From a polyline or a polygon of a map that is placed at `origin`. Structural. */
dn_entity dn_path_from_object(dn_registry *world, const dn_map_object *object, dn_vec2 origin);

/* The dn_terrain_supplier of a scene. */
void dn_map_terrains(dn_registry *world, dn_terrain **terrains);

/* The system that animates sprites. */
void dn_map_sprites_install(dn_registry *world, dn_assets *assets);

#endif
