/* What a Tiled map holds: the asset kind "map", read from TMX or JSON. All of it is read-only, and
 * shared by every scene that uses the map. Pointers are good for the current frame, and strings are
 * never NULL. map.h puts a map in a scene. */
#ifndef DUNLIN_MAP_DATA_H
#define DUNLIN_MAP_DATA_H

#include "dunlin/cell.h"
#include "dunlin/draw.h"

DN_BEGIN_API

/* Custom properties */

typedef enum dn_property_kind {
    DN_PROPERTY_STRING = 0,
    DN_PROPERTY_INT = 1,
    DN_PROPERTY_FLOAT = 2,
    DN_PROPERTY_BOOL = 3,
    DN_PROPERTY_COLOR = 4,
    DN_PROPERTY_FILE = 5,
    DN_PROPERTY_OBJECT = 6,
    DN_PROPERTY_CLASS = 7,
    DN_PROPERTY_LIST = 8,
} dn_property_kind;

/* `items` are the owner's own. For an object, look-ups go on to its template's and its tile's.
 * They end with the defaults that the Tiled project gives the owner's class. */
typedef struct dn_properties {
    const struct dn_property *items;
    int count;

    const struct dn_properties *template_of_, *tile_of_;
    const struct dn_id_map *by_name_;
    const struct dn_properties *class_of_;
} dn_properties;

typedef struct dn_property {
    const char *name; /* "" in a list */
    dn_property_kind kind;
    const char *class_name; /* of a class or an enum */
    const char *text;       /* a string, or a file's path within the asset folder */
    double number;          /* an int, a float, a bool, or an object's ID, where zero is none */
    dn_color color;
    dn_properties members; /* of a class or a list */
} dn_property;

/* Finds a property by name, or a class's member by a path such as "loot.gold". NULL if there is
 * none, or if `properties` is NULL. */
const dn_property *dn_property_find(const dn_properties *properties, const char *name);

/* Each gives `fallback` if the property is absent or of another sort. A bool counts as a number. */
double dn_property_number(const dn_properties *properties, const char *name, double fallback);
const char *dn_property_text(const dn_properties *properties, const char *name,
                             const char *fallback);

/* Tiles */

/* The flags in the top bits of a dn_tile. */
#define DN_TILE_FLIP_X UINT32_C(0x80000000)
#define DN_TILE_FLIP_Y UINT32_C(0x40000000)
#define DN_TILE_FLIP_DIAGONAL UINT32_C(0x20000000) /* on a hexagonal map: a turn of 60 degrees */
#define DN_TILE_TURN_120 UINT32_C(0x10000000)      /* only on a hexagonal map */
#define DN_TILE_FLAGS UINT32_C(0xf0000000)

DN_TYPE_DECLARE(dn_cell);

typedef struct dn_cell_range {
    int x, y, w, h;
} dn_cell_range;
DN_TYPE_DECLARE(dn_cell_range);

typedef struct dn_tile_info {
    const char *class_name;
    dn_properties properties;
    const struct dn_map_object *shapes; /* for collision, in the pixels of the tile's picture */
    int shape_count;
} dn_tile_info;

typedef struct dn_tileset {
    const char *name, *class_name;
    dn_properties properties;
    dn_tile first; /* the tile that Tiled shows with ID n is first + n */
} dn_tileset;

/* Objects */

typedef enum dn_object_shape {
    DN_OBJECT_RECTANGLE = 0,
    DN_OBJECT_ELLIPSE = 1,
    DN_OBJECT_CAPSULE = 2,
    DN_OBJECT_POINT = 3,
    DN_OBJECT_POLYGON = 4,
    DN_OBJECT_POLYLINE = 5,
    DN_OBJECT_TILE = 6,
    DN_OBJECT_TEXT = 7,
} dn_object_shape;

typedef struct dn_object_text {
    const char *text, *font;
    float size;
    dn_color color;
    dn_vec2 align; /* 0 is left or top, 0.5 the middle, and 1 right or bottom */
    bool wrap, bold, italic, underline, strikeout;
} dn_object_text;

/* With its template filled in. Places are in pixels from the map's origin, as Tiled draws them:
 * after the layer's offset and the map's projection. */
typedef struct dn_map_object {
    int id;
    const char *name, *class_name; /* a tile object without a class has its tile's */
    dn_properties properties;
    const struct dn_map_layer *layer; /* NULL for a tile's shape */
    dn_object_shape shape;

    dn_vec2 position; /* the point that it turns about */
    dn_vec2 center;   /* of its box; the position, for a point, a polygon or a polyline */
    float rotation;

    /* The box from (0, 0) to `size`, and the points, are in the object's own space. `pose` takes
     * them to the map's. */
    dn_affine pose;
    dn_vec2 size;
    const dn_vec2 *points;
    int point_count;

    dn_tile tile;
    const dn_object_text *text; /* NULL unless it is text */
    float opacity;
    bool visible;
} dn_map_object;

/* Layers and maps */

typedef enum dn_map_layer_kind {
    DN_MAP_TILES = 0,
    DN_MAP_OBJECTS = 1,
    DN_MAP_IMAGE = 2,
    DN_MAP_GROUP = 3,
} dn_map_layer_kind;

typedef struct dn_map_layer {
    int id;
    const char *name, *class_name;
    dn_properties properties;
    dn_map_layer_kind kind;
    const struct dn_map_layer *group; /* the one that it is in, or NULL */

    /* These five take its groups into account. */
    bool visible;
    float opacity;
    dn_color tint;
    dn_vec2 offset;
    dn_vec2 parallax;

    dn_cell_range cells;          /* of a tile layer: no tile of the file lies outside */
    const dn_map_object *objects; /* of an object layer, in the file's order */
    int object_count;
    dn_id image; /* of an image layer: a texture, or zero */

    /* What finds this very layer: its name or, if others share that, "walls#1", "walls#2"... */
    const char *unique_name;
} dn_map_layer;

typedef enum dn_orientation {
    DN_ORIENTATION_ORTHOGONAL = 0,
    DN_ORIENTATION_ISOMETRIC = 1,
    DN_ORIENTATION_STAGGERED = 2,
    DN_ORIENTATION_HEXAGONAL = 3,
    DN_ORIENTATION_OBLIQUE = 4,
} dn_orientation;

typedef struct dn_map {
    const char *class_name;
    dn_properties properties;
    dn_orientation orientation;
    bool infinite;
    dn_vec2 cell_size;
    dn_cell_range cells; /* an infinite map's holds all of its tiles */
    dn_rect bounds;      /* of those cells, in pixels from the map's origin */
    dn_color background; /* for the game to use; transparent if the map has none */

    int layer_count; /* with groups and what is in them */
    int tileset_count_;
} dn_map;

/* Loads the map if need be. Fails with NULL. */
const dn_map *dn_map_get(dn_assets *assets, dn_id map);

/* Layers count from the back, and a group comes before what is in it. Past either end, and for a
 * NULL map, this and the look-ups below give NULL. */
const dn_map_layer *dn_map_layer_at(const dn_map *map, int index);

/* Each finds the first of that name, or fails, suggesting the nearest. A layer may also be named
 * with its groups, as "house/roof", or by its `unique_name`. */
const dn_map_layer *dn_map_find_layer(const dn_map *map, const char *name);
const dn_map_object *dn_map_find_object(const dn_map *map, const char *name);
const dn_tileset *dn_map_find_tileset(const dn_map *map, const char *name);

/* Follows an object property. NULL if there is no such object. */
const dn_map_object *dn_map_object_with_id(const dn_map *map, int id);

/* The first tile with that class. Fails with zero. */
dn_tile dn_map_find_tile(const dn_map *map, const char *class_name);

/* Never NULL: it is empty for no tile, and for one that the tileset says nothing about. */
const dn_tile_info *dn_map_tile_info(const dn_map *map, dn_tile tile);

DN_END_API

#endif
