/* The description of a map, as Tiled's JSON. The reader checks the values, so this checks only what
 * JSON could not hold. Each function gives NULL after a fault, and so then does its caller. */
#include "map/generated.h"

#include "data/json.h"
#include "dunlin/log.h"
#include "map/model.h"

#include <math.h>

enum {
    TILESET_STRIDE = 1 << 20 /* between first tiles, so that a tileset can grow */
};

typedef json_t *item_printer(const void *item);

static int ascii_length(const char *text) {
    int length = 0;

    while (length < 60 && text[length] && (unsigned char)text[length] < 0x80) {
        length++;
    }

    return length;
}

static json_t *print_text(const char *text) {
    text = text ? text : "";
    json_t *value = json_string(text);

    if (!value) {
        dn_fail("the text that starts \"%.*s\" is not UTF-8", ascii_length(text), text);
    }

    return value;
}

static json_t *print_number(double number) {
    if (!isfinite(number)) {
        dn_fail("a number is not finite: %g", number);
    }

    return json_real(number);
}

/* Takes over `item`, and gives up the array if that is NULL. */
static json_t *appended(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0) {
        return array;
    }

    json_decref(array);
    return NULL;
}

static json_t *print_all(const void *items, int count, size_t size, item_printer *print) {
    if (count < 0 || (count > 0 && !items)) {
        dn_fail(count < 0 ? "a list's count is negative" : "a list is NULL");
        return NULL;
    }

    json_t *array = json_array();
    for (int i = 0; array && i < count; i++) {
        array = appended(array, print((const char *)items + (size_t)i * size));
    }

    return array;
}

#define PRINT_ALL(items, count, print) print_all(items, count, sizeof *(items), print)

static json_t *print_value(const dn_property *property) {
    dn_color color = property->color;

    switch (property->kind) {
    case DN_PROPERTY_STRING:
    case DN_PROPERTY_FILE:
        return print_text(property->text);
    case DN_PROPERTY_INT:
    case DN_PROPERTY_FLOAT:
        return print_number(property->number);
    case DN_PROPERTY_BOOL:
        return json_boolean(property->number != 0);
    case DN_PROPERTY_COLOR:
        return json_sprintf("#%02x%02x%02x%02x", color.a, color.r, color.g, color.b);
    default:
        dn_fail("the property \"%s\" must be a string, a file, a number, a bool or a colour",
                property->name ? property->name : "");
        return NULL;
    }
}

static json_t *print_property(const void *item) {
    const dn_property *property = item;
    json_t *value = print_value(property);

    return value ? json_pack("{so ss so}", "name", print_text(property->name), "type",
                             dn_property_kind_names[property->kind], "value", value)
                 : NULL;
}

static json_t *print_properties(dn_properties properties, bool solid) {
    static const dn_property is_solid = {.name = "solid", .kind = DN_PROPERTY_BOOL, .number = 1};
    json_t *array = PRINT_ALL(properties.items, properties.count, print_property);

    return solid ? appended(array, print_property(&is_solid)) : array;
}

static json_t *print_point(const void *item) {
    const dn_vec2 *point = item;
    return json_pack("{so so}", "x", print_number(point->x), "y", print_number(point->y));
}

static json_t *print_outline(const dn_tile_desc *tile) {
    return tile->outline_count == 0
               ? json_null()
               : json_pack("{s[{so}]}", "objects", "polygon",
                           PRINT_ALL(tile->outline, tile->outline_count, print_point));
}

static json_t *print_frames(const dn_tile_desc *tile) {
    if (tile->frame_count > TILESET_STRIDE) {
        dn_fail("tile %d has more than %d frames", tile->id, TILESET_STRIDE);
        return NULL;
    }

    json_t *frames = json_array();
    for (json_int_t i = 0; i < tile->frame_count; i++) {
        frames = appended(frames,
                          json_pack("{sI si}", "tileid", tile->id + i, "duration", tile->frame_ms));
    }

    return frames;
}

static json_t *print_tile(const void *item) {
    const dn_tile_desc *tile = item;

    return json_pack("{si so so so so so}", "id", tile->id, "type", print_text(tile->class_name),
                     "properties", print_properties(tile->properties, tile->solid), "objectgroup",
                     print_outline(tile), "animation", print_frames(tile), "probability",
                     print_number(DN_VALUE_OR(tile->probability, 1)));
}

static json_t *print_terrain(const void *item) {
    return json_pack("{so}", "name", print_text(*(const char *const *)item));
}

static json_t *print_terrain_tile(const void *item) {
    const dn_terrain_tile *tile = item;
    const uint8_t *at = tile->terrains;

    return json_pack("{si s[iiiiiiii]}", "tileid", tile->id, "wangid", at[0], at[1], at[2], at[3],
                     at[4], at[5], at[6], at[7]);
}

static json_t *print_terrain_set(const void *item) {
    const dn_terrain_set_desc *set = item;
    int count = 0;

    while (count < DN_TERRAIN_LIMIT && set->terrains[count]) {
        count++;
    }

    if (count == 0) {
        dn_fail("a terrain set names no terrains");
        return NULL;
    }

    return json_pack("{so so so}", "name", print_text(set->name), "colors",
                     PRINT_ALL(set->terrains, count, print_terrain), "wangtiles",
                     PRINT_ALL(set->tiles, set->tile_count, print_terrain_tile));
}

static json_t *print_tileset(const dn_map_spawn_desc *map, int index) {
    const dn_tileset_desc *tileset = &map->tilesets[index];
    int first = 1 + index * TILESET_STRIDE;
    int sets = 0;

    if (tileset->file && (tileset->texture || tileset->tiles || tileset->terrain_sets[0].tiles)) {
        dn_fail("tileset %d has a `file`, so its texture, tiles and terrains come from that",
                index);
        return NULL;
    }

    if (tileset->file) {
        return json_pack("{si so}", "firstgid", first, "source",
                         print_text(dn_id_name(tileset->file)));
    }

    while (sets < DN_TERRAIN_SET_LIMIT && tileset->terrain_sets[sets].tiles) {
        sets++;
    }

    return json_pack("{si so so si si si si so so so}", "firstgid", first, "name",
                     print_text(tileset->name), "image", print_text(dn_id_name(tileset->texture)),
                     "tilewidth", tileset->tile_width ? tileset->tile_width : map->cell_width,
                     "tileheight", tileset->tile_height ? tileset->tile_height : map->cell_height,
                     "margin", tileset->margin, "spacing", tileset->spacing, "tileoffset",
                     print_point(&tileset->offset), "tiles",
                     PRINT_ALL(tileset->tiles, tileset->tile_count, print_tile), "wangsets",
                     PRINT_ALL(tileset->terrain_sets, sets, print_terrain_set));
}

static json_t *print_tilesets(const dn_map_spawn_desc *map) {
    json_t *array = json_array();

    for (int i = 0; i < DN_MAP_TILESET_LIMIT && (map->tilesets[i].file || map->tilesets[i].texture);
         i++) {
        array = appended(array, print_tileset(map, i));
    }

    return array;
}

static json_t *print_layers(const dn_map_spawn_desc *map) {
    json_t *array = json_array();

    for (int i = 0; i < DN_MAP_LAYER_LIMIT && map->layers[i].name; i++) {
        const dn_map_layer_desc *layer = &map->layers[i];
        dn_vec2 parallax = DN_VALUE_OR(layer->parallax, ((dn_vec2){1, 1}));

        /* With no width, it holds no tiles of its own. */
        array = appended(array, json_pack("{si ss so si so so so}", "id", i + 1, "type",
                                          "tilelayer", "name", print_text(layer->name), "width", 0,
                                          "parallaxx", print_number(parallax.x), "parallaxy",
                                          print_number(parallax.y), "properties",
                                          print_properties(layer->properties, layer->solid)));
    }

    return array;
}

char *dn_map_desc_print(const dn_map_spawn_desc *desc) {
    if ((unsigned)desc->orientation > DN_ORIENTATION_OBLIQUE) {
        dn_fail("there is no orientation %d", (int)desc->orientation);
        return NULL;
    }

    if (!desc->infinite && (desc->columns < 1 || desc->rows < 1)) {
        dn_fail("a map needs `columns` and `rows`, unless it is `infinite`; it has %d by %d",
                desc->columns, desc->rows);
        return NULL;
    }

    json_t *root = json_pack(
        "{ss si si sb si si si ss ss so so so so so}", "orientation",
        dn_orientation_names[desc->orientation], "width", desc->columns, "height", desc->rows,
        "infinite", desc->infinite, "tilewidth", desc->cell_width, "tileheight", desc->cell_height,
        "hexsidelength", desc->hex_side, "staggeraxis", desc->stagger_x ? "x" : "y", "staggerindex",
        desc->stagger_even ? "even" : "odd", "skewx", print_number(desc->skew.x), "skewy",
        print_number(desc->skew.y), "properties", print_properties(desc->properties, false),
        "tilesets", print_tilesets(desc), "layers", print_layers(desc));

    /* The text is hashed, and versions of jansson differ in how many digits they choose. */
    char *json = root ? dn_json_print(root, JSON_COMPACT | JSON_REAL_PRECISION(17)) : NULL;

    json_decref(root);
    return json;
}
