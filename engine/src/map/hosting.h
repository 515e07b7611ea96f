/* Showing the sprites of a map's entities as their objects' layers are shown: with that parallax,
 * and between the layers below and above. Only the picture changes, never a component.
 *
 * Sprites and tiles are ordered by depth. So in a map with such sprites, each object layer takes a
 * small step of depth for its own, and brings the layers above it forward by that much. The
 * ground stays where it is, so a sprite at the edge of its map is not behind the next one. */
#ifndef DUNLIN_MAP_HOSTING_H
#define DUNLIN_MAP_HOSTING_H

#include "map/objects.h"
#include "sprite/system.h"

#define DN_LAYER_STEP 0x1p-6f

/* On a map that has given an entity a dn_hosted_sprite. */
DN_TAG_DECLARE(dn_hosts_sprites);

/* Gives or takes those tags, once the map has the records of its objects. Structural. */
void dn_placing_host_sprites(const dn_placing *state);

dn_sprite_host dn_maps_host_sprites;

/* How far a layer is moved in a view. */
dn_vec2 dn_parallax_shift(const dn_tilemap *tilemap, const dn_map_model *map,
                          const dn_map_layer *layer, dn_rect view);

#endif
