/* Tile maps in a scene. A placed map is one entity, drawn by every camera.
 *
 *     dn_entity level = dn_map_place(scene->world, dn_asset("maps/cove.tmx"), NULL);
 *
 *     dn_tiles walls = dn_map_tiles(scene->world, level, "walls");
 *     dn_tile_set(&walls, dn_cell_at(&walls, blast), 0);
 *
 * Changes belong to the placed map, never to the asset. They are components, so state hashes and
 * saves include them, and they stay when the map's file is edited. */
#ifndef DUNLIN_MAP_H
#define DUNLIN_MAP_H

#include "dunlin/map_data.h"
#include "dunlin/registry.h"

DN_BEGIN_API

enum {
    DN_MAP_RULE_LIMIT = 16,
    DN_MAP_SOLID_LIMIT = 64,
};

/* How a placed map shows one of its layers, or all that is in a group. */
typedef struct dn_map_rule {
    int id;         /* of the map's layer */
    int8_t layer;   /* the sprite layer that it is drawn in */
    float depth;    /* within that */
    bool visible;   /* replaces the file's */
    dn_color tint;  /* multiplies the file's */
    dn_vec2 offset; /* adds to the file's */
} dn_map_rule;
DN_TYPE_DECLARE(dn_map_rule);

/* The component. Spawning one directly draws the map, and makes no entities of its objects. */
typedef struct dn_tilemap {
    dn_id map;
    dn_vec2 position; /* of the map's origin */
    int8_t layer;     /* the sprite layer of map layers that name none; by default -1 */
    double time;      /* seconds of scene time, which animated tiles follow */

    int rule_count; /* dn_map_rule_for adds to these */
    dn_map_rule rules[DN_MAP_RULE_LIMIT];

    dn_entity placed_;
    dn_cell_range changed_;
} dn_tilemap;
DN_TYPE_DECLARE(dn_tilemap);

/* On each entity that was made from an object. Without it, edits to the map no longer reach one. */
typedef struct dn_from_map {
    dn_entity map;
    int object; /* for dn_map_object_with_id */
} dn_from_map;
DN_TYPE_DECLARE(dn_from_map);

/* What is solid */

/* A rule that makes parts of a map solid, or passable, whatever its own properties say. It applies
 * to what matches all that is given of `layer`, `class_name`, `property`, `tileset` and the IDs. */
typedef struct dn_map_solid_desc {
    const char *layer;      /* every layer of that name, or in a group of that name */
    const char *class_name; /* of a tile, of one of its shapes, or of an object */
    const char *property;   /* that one of those has, and that is not false, zero or empty */
    const char *tileset;    /* its name */
    const int *tile_ids;    /* as Tiled shows them within a tileset */
    int tile_id_count;

    bool passable; /* it does not block after all */
    bool one_way;
    uint32_t collision_layers; /* as bits; default 1 */
} dn_map_solid_desc;

/* Adds a rule to a placed map, or replaces the one that matches the same things. Later rules win.
 * Refuses a layer or a tileset that the map lacks. It counts from the next step. Structural. */
bool dn_map_set_solid(dn_registry *world, dn_entity map, const dn_map_solid_desc *desc);

/* Placing */

/* What `on_object` is given. */
typedef struct dn_map_object_call {
    dn_registry *world;
    dn_entity map;
    const dn_map_object *object;
    dn_vec2 position; /* the object's centre, in the world */
    void *user;

    /* The hook's answer. If it leaves both alone, the object's class names a prefab. */
    dn_entity entity; /* what it made of the object */
    bool skip;        /* the object is to stay part of the map */
} dn_map_object_call;

typedef struct dn_map_desc {
    dn_vec2 position;

    /* Sees every object first. Ending with `return dn_fail(...)` fails the placing. */
    bool (*on_object)(dn_map_object_call *spawn);
    void *user;

    /* For when the map's file has changed, by a live reload or since a save. It sees each new
     * object as `on_object` would, and each edited one that a hook made, with that `entity`. `user`
     * must then last as long as the scene. If both are NULL, `on_object` sees the new objects. */
    bool (*on_update)(dn_map_object_call *spawn);

    /* Rules for what blocks. An object that they make solid is a wall, and no prefab is spawned
     * for it. One list may serve many maps, so what a map lacks is passed over. */
    const dn_map_solid_desc *solids;
    int solid_count;
} dn_map_desc;

/* Places a map, and makes entities of its objects. `desc` may be NULL. Fails with null, leaving
 * none of them. Destroying the map's entity later leaves the others alive. Structural. */
dn_entity dn_map_place(dn_registry *world, dn_id map, const dn_map_desc *desc);

/* What a placed map shows. Refused with NULL for any other entity. */
const dn_map *dn_map_of(dn_registry *world, dn_entity map);

/* A layer's rule, added as the layer now looks if it has none:
 * `dn_map_rule_for(world, level, "roofs")->layer = 1;`. It lasts until the next structural call. If
 * it is refused, the result is a spare rule that has no effect, never NULL. */
dn_map_rule *dn_map_rule_for(dn_registry *world, dn_entity map, const char *layer);

/* Tiles */

/* One tile layer of a placed map, good for the current frame. There is nothing to free. */
typedef struct dn_tiles {
    dn_registry *world;
    dn_entity entity;
    const dn_map *map;
    const dn_map_layer *layer;
    dn_vec2 origin; /* in the world: the map's position plus the layer's offset, without parallax */
} dn_tiles;

/* If it is refused, `layer` is NULL, and the calls below find no tiles and change nothing. */
dn_tiles dn_map_tiles(dn_registry *world, dn_entity map, const char *layer);

/* Zero outside the map. */
dn_tile dn_tile_get(const dn_tiles *tiles, dn_cell cell);

/* Fails outside a finite map, and refuses a tile that the map's tilesets lack. Where structural
 * calls are refused, the change is deferred. */
bool dn_tile_set(const dn_tiles *tiles, dn_cell cell, dn_tile tile);

/* The class, properties and shapes of the tile in a cell. Never NULL. */
const dn_tile_info *dn_tile_info_at(const dn_tiles *tiles, dn_cell cell);

/* Takes the pixels of a cell's tile, and so its shapes, to the world: flips, offset and all. */
dn_affine dn_tile_pose(const dn_tiles *tiles, dn_cell cell);

/* The cell that a point of the world lies in, and the middle of a cell, in any orientation. */
dn_cell dn_cell_at(const dn_tiles *tiles, dn_vec2 point);
dn_vec2 dn_cell_center(const dn_tiles *tiles, dn_cell cell);

/* A range that holds every cell that touches `area`, and on a slanted grid some others. */
dn_cell_range dn_cells_in(const dn_tiles *tiles, dn_rect area);

/* Writes the cells that share an edge with one, in the map or not, and returns how many: 4 or 6. */
int dn_cell_neighbors(const dn_tiles *tiles, dn_cell cell, dn_cell neighbors[6]);

/* Terrains */

/* Gives cells a terrain of one of Tiled's terrain sets, and chooses tiles for them and for their
 * neighbours so that edges and corners meet. `terrain` is its name, "set/terrain", or a set's name
 * for its first. Cells outside the map are left out. It is deferred as dn_tile_set is. */
bool dn_tiles_paint(const dn_tiles *tiles, dn_cell_range cells, const char *terrain);

/* Takes that terrain away from the cells, and leaves any other. */
bool dn_tiles_erase(const dn_tiles *tiles, dn_cell_range cells, const char *terrain);

/* Whether a cell is as painting it with that terrain would leave it. */
bool dn_tile_has_terrain(const dn_tiles *tiles, dn_cell cell, const char *terrain);

DN_END_API

#endif
