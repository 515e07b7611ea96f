/* A map that is made in code is written as Tiled's JSON, and read as a file would be. So there is
 * one reader, and it reloads with its tilesets. The text lies in a component of the map's entity,
 * from which the asset is made again after a load or a restore. */
#ifndef DUNLIN_MAP_GENERATED_H
#define DUNLIN_MAP_GENERATED_H

#include "dunlin/generated_map.h"
#include "dunlin/list.h"

typedef struct dn_map_text {
    dn_string json;
} dn_map_text;
DN_TYPE_DECLARE(dn_map_text);

/* Returns the JSON, for dn_free. Fails with NULL. */
char *dn_map_desc_print(const dn_map_spawn_desc *desc);

void dn_generated_maps_install(dn_registry *world, dn_assets *assets);

/* Makes sure that the asset of each generated map is there. */
void dn_generated_maps_hold(dn_registry *world, dn_assets *assets);

#endif
