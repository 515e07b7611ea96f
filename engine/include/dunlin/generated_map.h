/* Tile maps that are made in code, for generated levels.
 *
 *     dn_entity level = dn_map_spawn(scene->world, &(dn_map_spawn_desc){
 *         .columns = 80, .rows = 50, .cell_width = 16, .cell_height = 16,
 *         .tilesets = {{.file = dn_asset("maps/cave.tsx")}},
 *         .layers = {{.name = "floor"}, {.name = "walls", .solid = true}},
 *     });
 *
 * The result is a placed map like any other, which the calls of map.h fill. Its entity holds the
 * description, so a save or a snapshot brings the level back without the code that made it. */
#ifndef DUNLIN_GENERATED_MAP_H
#define DUNLIN_GENERATED_MAP_H

#include "dunlin/map.h"

DN_BEGIN_API

enum {
    DN_MAP_TILESET_LIMIT = 16,
    DN_MAP_LAYER_LIMIT = 32,
    DN_TERRAIN_SET_LIMIT = 8, /* in a tileset */
    DN_TERRAIN_LIMIT = 16,    /* in a set */
};

/* The class, properties, collision and animation of one tile in a tileset's texture. IDs count from
 * zero, in rows from the top. */
typedef struct dn_tile_desc {
    int id;
    const char *class_name;
    bool solid;
    dn_properties properties; /* give `items`, each with a name, kind and value, and `count` */

    const dn_vec2 *outline; /* a polygon that blocks, in the tile's pixels */
    int outline_count;

    int frame_count, frame_ms;      /* an animation: this tile, and those after it */
    dn_optional_number probability; /* among the tiles that suit a terrain equally; by default 1 */
} dn_tile_desc;

/* Which terrain a tile has at each edge and corner: clockwise from the top edge, so the odd places
 * are corners. Terrains count from 1, and zero is none. A tile of all zeros is for a cell of the
 * first terrain that has no neighbour of its kind. */
typedef struct dn_terrain_tile {
    int id;
    uint8_t terrains[8];
} dn_terrain_tile;

/* Tiled's terrain set, or Wang set, for dn_tiles_paint. */
typedef struct dn_terrain_set_desc {
    const char *name;
    const char *terrains[DN_TERRAIN_LIMIT];
    const dn_terrain_tile *tiles;
    int tile_count;
} dn_terrain_set_desc;

/* Either a `file` from Tiled, and nothing else, or a `texture` that is cut into tiles. */
typedef struct dn_tileset_desc {
    dn_id file;

    dn_id texture;
    const char *name;
    int tile_width, tile_height; /* by default a cell's */
    int margin, spacing;
    dn_vec2 offset; /* moves its tiles as they are drawn */

    const dn_tile_desc *tiles;
    int tile_count;
    dn_terrain_set_desc terrain_sets[DN_TERRAIN_SET_LIMIT]; /* up to the first without tiles */
} dn_tileset_desc;

typedef struct dn_map_layer_desc {
    const char *name;
    bool solid; /* each of its tiles blocks */
    dn_properties properties;
    dn_optional_vec2 parallax;
    const dn_tile *tiles; /* optional: columns times rows of them, in rows from the top */
} dn_map_layer_desc;

typedef struct dn_map_spawn_desc {
    int columns, rows; /* an infinite map needs none */
    bool infinite;
    int cell_width, cell_height;
    dn_vec2 position;

    dn_orientation orientation;
    int hex_side;                 /* the length of the sides that lie along the stagger axis */
    bool stagger_x, stagger_even; /* by default, odd rows are shifted */
    dn_vec2 skew;                 /* of an oblique map, in whole pixels */

    /* Each list ends at its first empty item. The first tileset's tile n is the dn_tile 1 + n, and
     * dn_map_find_tileset tells where the others start. Layers go from the back. */
    dn_tileset_desc tilesets[DN_MAP_TILESET_LIMIT];
    dn_map_layer_desc layers[DN_MAP_LAYER_LIMIT];
    dn_properties properties;
} dn_map_spawn_desc;

/* Makes a map and places it. Fails with null, and names what is wrong as Tiled's JSON would have
 * it. A texture that is made in code must be defined before this, and before a load. Structural. */
dn_entity dn_map_spawn(dn_registry *world, const dn_map_spawn_desc *desc);

DN_END_API

#endif
