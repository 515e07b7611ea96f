/* Tile maps, made in Tiled.
 *
 * A map is an asset, and does not change once it is read. Placing it makes one entity, whose
 * dn_tilemap names the asset, and spawns a prefab for each object that has a class. What play then
 * changes lies in components too: rules for layers, and patches of tiles. So a save holds only the
 * changes, and many scenes can share one asset.
 *
 *   read/                     Tiled's XML or JSON, to elements, to the model in this header
 *   model.c, names.c          finding tiles by number, and anything by name
 *   properties.c              custom properties
 *   grid.c                    where cells lie, for each orientation
 *   place.c, overrides.c      placing a map, and its objects' properties as prefab overrides
 *   objects.c                 what a placed map remembers of its objects
 *   follow_objects.c          bringing their entities up to date with a new version of the map
 *   paths.c                   paths from polylines and polygons
 *   placed.c                  the component, and its rules for layers
 *   tiles.c, patch.c          reading and changing a placed map's tiles
 *   wang.c                    painting them with terrain sets
 *   generated*.c              maps that are made in code
 *   tile_identity.c           finding a changed tile in a new version of the map
 *   migrate.c                 the changes that saves of format 1 hold
 *   outlines.c                tiles' and objects' shapes, split into convex pieces
 *   terrain.c, solids.c       which of those are solid, by the file and by the game's rules
 *   tile_image.c              which picture a tile shows, and how it is flipped
 *   draw.c, paint_*.c         drawing the layers
 *   world/                    many maps, of which those near the player are in play
 *   hosting.c                 showing entities' sprites among those layers
 *   sprites.c                 the sprites of entities that came from tile objects
 *
 * Each struct here starts with the public struct that a game sees, so a pointer converts either
 * way. */
#ifndef DUNLIN_MAP_MODEL_H
#define DUNLIN_MAP_MODEL_H

#include "collision/tree.h"
#include "core/id_map.h"
#include "map/arena.h"
#include "map/grid.h"
#include "map/wang.h"

enum {
    DN_CHUNK_SIDE = 16,
    DN_CHUNK_CELLS = DN_CHUNK_SIDE * DN_CHUNK_SIDE,
    DN_TILE_ID_LIMIT = 1 << 28,
};

typedef struct dn_tile_frame {
    uint32_t id;
    int64_t end_ms; /* from the start of the animation */
} dn_tile_frame;

/* A convex piece of a shape, in the shape's own space. */
typedef struct dn_map_piece {
    const dn_map_object *shape;
    const dn_vec2 *corners;
    int corner_count;
    bool is_round; /* the corners only stand for a circle or a capsule, where a pose skews it */
    bool is_inner; /* it fills part of a concave polygon */
    bool is_rim;   /* it is a side of one */
} dn_map_piece;

/* A tile that its tileset says something about. */
typedef struct dn_tile_entry {
    dn_tile_info info;
    uint32_t id;
    dn_id texture; /* zero if it is cut from the sheet */
    dn_rect source;

    const dn_tile_frame *frames;
    int frame_count;
    bool holds; /* stays on the last frame */

    const dn_map_piece *pieces; /* of its shapes */
    int piece_count;
} dn_tile_entry;

typedef struct dn_tileset_model {
    dn_tileset tileset;
    dn_id file; /* zero if it is embedded */

    dn_id sheet;
    int tile_width, tile_height, margin, spacing;
    uint32_t columns, sheet_count;

    dn_tile_entry *entries; /* in order of ID */
    int entry_count;

    dn_wang_set *wang_sets;
    int wang_set_count;

    dn_vec2 offset;
    dn_vec2 alignment; /* the point of a tile object that is its position; (0, 1) is bottom left */
    bool fits_grid, keeps_aspect;
    float reach; /* no picture of a cell goes farther from the cell's anchor */
} dn_tileset_model;

typedef struct dn_text_model {
    dn_object_text text;
    dn_id font; /* zero is the default */
} dn_text_model;

typedef struct dn_layer_model {
    dn_map_layer layer;
    bool own_visible;
    bool names_sprite_layer;
    int8_t sprite_layer;
    dn_blend blend;
    int step; /* see hosting.h */

    dn_id_map chunks; /* of DN_CHUNK_CELLS tiles; empty ones are absent */
    float reach;

    /* The visible tile and text objects, in the order that Tiled draws them, and that tmxrasterizer
     * does. */
    const dn_map_object **pictures, **still_pictures;
    int picture_count;

    /* Of its objects. The tree finds them by where they lie in the map. */
    const dn_map_piece *pieces;
    dn_tree piece_tree;

    dn_vec2 image_size;
    bool repeat_x, repeat_y;
} dn_layer_model;

typedef enum dn_name_kind {
    DN_LAYER_NAME,
    DN_OBJECT_NAME,
    DN_TILESET_NAME,
    DN_TILE_CLASS_NAME,
    DN_NAME_KINDS,
} dn_name_kind;

typedef struct dn_map_model {
    dn_map map;
    uint64_t serial; /* from dn_map_new_serial; a reloaded map has another */
    dn_map_grid grid;
    bool draws_left, draws_up;
    dn_vec2 parallax_origin;
    float reach;
    float shape_reach; /* the same for tiles' shapes, which may overhang their pictures */

    dn_layer_model **layers;
    dn_tileset_model **tilesets; /* in order of their first tiles */
    dn_id_map objects_by_id;
    dn_id_map by_name;                 /* see names.c */
    const char **names[DN_NAME_KINDS]; /* each is sorted, without repeats */
    dn_arena arena;
} dn_map_model;

static inline const dn_map_model *dn_model_of(const dn_map *map) {
    return (const dn_map_model *)map;
}

static inline const dn_layer_model *dn_layer_model_of(const dn_map_layer *layer) {
    return (const dn_layer_model *)layer;
}

/* The cells in which a tile may be set. */
static inline dn_cell_range dn_map_room(const dn_map *map) {
    const int limit = DN_CELL_LIMIT;
    return map->infinite ? (dn_cell_range){-limit, -limit, 2 * limit, 2 * limit} : map->cells;
}

/* Tiled's names, in the order of dn_property_kind. It ends in NULL. */
extern const char *const dn_property_kind_names[];

static inline bool dn_layer_has_parallax(const dn_map_layer *layer) {
    return layer->parallax.x != 1 || layer->parallax.y != 1;
}

/* Never zero, and never the same twice. */
uint64_t dn_map_new_serial(void);

void dn_map_model_destroy(dn_map_model *map);

/* Once the map is read, for finding its layers, objects, tilesets and tiles. */
void dn_map_index_names(dn_map_model *map);

/* Whether a layer, or a group that it is in, goes by a name or a path. */
bool dn_layer_is_within(const dn_map_layer *layer, const char *name);

/* Once the map is read, for finding what is solid. */
void dn_map_index_outlines(dn_map_model *map);

/* Lets a long list of properties be searched in constant time. */
void dn_properties_index(dn_properties *properties, dn_arena *arena);

/* The tileset whose range a tile falls in, or NULL. */
const dn_tileset_model *dn_map_tileset_of(const dn_map_model *map, dn_tile tile);
const dn_tile_entry *dn_tileset_entry(const dn_tileset_model *tileset, uint32_t id);

/* Orders dn_tile_entry values by ID, for qsort and bsearch. */
int dn_compare_tile_entries(const void *first, const void *second);

typedef struct dn_tile_picture {
    dn_id texture; /* zero if the tileset has no such tile */
    dn_rect source;
} dn_tile_picture;

dn_tile_picture dn_tileset_picture(const dn_tileset_model *tileset, uint32_t id);

/* The tileset, if it has a picture for the tile; else NULL. */
const dn_tileset_model *dn_map_owner_of(const dn_map_model *map, dn_tile tile);

static inline uint32_t dn_tile_id_in(const dn_tileset_model *tileset, dn_tile tile) {
    return (tile & ~DN_TILE_FLAGS) - tileset->tileset.first;
}

/* Never zero, as a dn_id_map requires. */
static inline uint64_t dn_number_key(int number) {
    return (uint64_t)(uint32_t)number + 1;
}

static inline int dn_chunk_index(int cell) {
    return (cell - (cell & (DN_CHUNK_SIDE - 1))) / DN_CHUNK_SIDE;
}

static inline dn_cell dn_chunk_of(dn_cell cell) {
    return (dn_cell){dn_chunk_index(cell.x), dn_chunk_index(cell.y)};
}

static inline int dn_place_in_chunk(dn_cell cell) {
    return (cell.y & (DN_CHUNK_SIDE - 1)) * DN_CHUNK_SIDE + (cell.x & (DN_CHUNK_SIDE - 1));
}

/* Never zero either, since no chunk lies at the lowest int. */
static inline uint64_t dn_chunk_key(dn_cell chunk) {
    return ((uint64_t)(uint32_t)chunk.x << 32 | (uint32_t)chunk.y) ^ UINT64_C(1) << 63;
}

static inline dn_color dn_color_multiply(dn_color a, dn_color b) {
    return (dn_color){(uint8_t)((a.r * b.r + 127) / 255), (uint8_t)((a.g * b.g + 127) / 255),
                      (uint8_t)((a.b * b.b + 127) / 255), (uint8_t)((a.a * b.a + 127) / 255)};
}

#endif
