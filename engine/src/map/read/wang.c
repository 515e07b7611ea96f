/* Reading terrain sets. Only painting needs them, so a fault in one is a warning, and the map still
 * loads. */
#include "map/read/reader.h"

#include "core/string.h"

#include <stdlib.h>

typedef struct set_reader {
    dn_map_reader *reader;
    const dn_tileset_model *tileset;
    const dn_id_map *described; /* the tileset's "tile" elements, by ID */

    dn_wang_set set;
    double color_weights[DN_WANG_COLOR_LIMIT + 1];
    dn_wang_tile *tiles;
    dn_id_map taken; /* the IDs of those */
} set_reader;

static double read_number(const dn_element *element, const char *name, double low,
                          double fallback) {
    const char *text = element ? dn_attribute_text(element, name, NULL) : NULL;
    double value = fallback;

    if (text && !(dn_string_to_double(text, &value) && value >= low && value < DN_TILE_ID_LIMIT)) {
        dn_element_warn(element, "\"%s\" cannot be \"%s\", so it is ignored", name, text);
        return fallback;
    }

    return value;
}

static int read_id(const dn_element *element, const char *name) {
    return (int)read_number(element, name, -1, -1);
}

static bool is_set(const dn_element *element, const char *name) {
    const char *text = element ? dn_attribute_text(element, name, "") : "";
    return strcmp(text, "1") == 0 || strcmp(text, "true") == 0;
}

static uint64_t key_of(dn_wang_colors colors) {
    uint64_t key;

    memcpy(&key, &colors, sizeof key);
    return key;
}

static void read_colors(set_reader *run, const dn_element *element) {
    dn_wang_set *set = &run->set;
    const dn_element *color = dn_element_child(element, "wangcolor");
    size_t count = (size_t)dn_element_count(element, "wangcolor");

    set->color_names = dn_arena_alloc(&run->reader->map->arena, count * sizeof(char *));
    run->color_weights[0] = 1;

    for (; color && set->color_count < DN_WANG_COLOR_LIMIT; color = dn_element_next(color)) {
        set->color_names[set->color_count++] = dn_keep_attribute(run->reader, color, "name");
        run->color_weights[set->color_count] = read_number(color, "probability", 0, 1);
    }
}

/* Eight numbers between commas. */
static bool parse_colors(const char *text, int most, dn_wang_colors *colors) {
    for (int i = 0; i < DN_WANG_POINTS; i++) {
        char *end;
        long color = strtol(text, &end, 10);
        const char *next = end + strspn(end, " ");

        if (end == text || color < 0 || color > most ||
            *next != (i + 1 < DN_WANG_POINTS ? ',' : '\0')) {
            return false;
        }

        colors->at[i] = (uint8_t)color;
        text = next + 1;
    }

    return true;
}

/* A set whose type was changed still has colours at the points that it no longer uses. */
static dn_wang_colors only_at(dn_wang_colors colors, unsigned points) {
    for (int i = 0; i < DN_WANG_POINTS; i++) {
        colors.at[i] = points >> i & 1 ? colors.at[i] : 0;
    }

    return colors;
}

static bool is_free(const set_reader *run, int id) {
    return id >= 0 && dn_tileset_picture(run->tileset, (uint32_t)id).texture &&
           !dn_id_map_get(&run->taken, dn_number_key(id));
}

static void add_tile(set_reader *run, int id, dn_wang_colors colors, uint8_t owner) {
    double weight =
        read_number(dn_id_map_get(run->described, dn_number_key(id)), "probability", 0, 1);

    for (int i = 0; i < DN_WANG_POINTS; i++) {
        weight *= run->color_weights[colors.at[i]];
    }

    arrput(run->tiles, ((dn_wang_tile){(dn_tile)id, colors, owner, weight}));
    dn_id_map_put(&run->taken, dn_number_key(id), run);
}

static void read_tiles(set_reader *run, const dn_element *element) {
    for (const dn_element *at = dn_element_child(element, "wangtile"); at;
         at = dn_element_next(at)) {
        const char *text = dn_attribute_text(at, "wangid", "");
        int id = read_id(at, "tileid");
        dn_wang_colors colors;

        if (!parse_colors(text, run->set.color_count, &colors)) {
            dn_element_warn(at, "tile %d is left out: \"%s\" is not eight terrains from 0 to %d",
                            id, text, run->set.color_count);
        } else if (!is_free(run, id)) {
            dn_element_warn(at, "tile %d is left out: %s", id,
                            dn_id_map_get(&run->taken, dn_number_key(id)) ? "it is there twice"
                                                                          : "the tileset lacks it");
        } else if (key_of(colors) == 0) {
            add_tile(run, id, colors, 1);
        } else if (key_of(only_at(colors, run->set.points)) != 0) {
            add_tile(run, id, only_at(colors, run->set.points), 0);
        }
    }
}

/* The points of a tile that have a colour. */
static unsigned with(const dn_wang_tile *tile, int color) {
    unsigned points = 0;

    for (int i = 0; i < DN_WANG_POINTS; i++) {
        points |= (unsigned)(tile->colors.at[i] == color) << i;
    }

    return points;
}

static void find_points_and_ground(dn_wang_set *set, const dn_wang_tile *tiles) {
    unsigned used = 0;
    unsigned bare = 0;

    for (size_t i = 0; i < arrlenu(tiles); i++) {
        used |= ~with(&tiles[i], 0);
        bare |= with(&tiles[i], 0);
    }

    set->points =
        (used & DN_WANG_EDGES ? DN_WANG_EDGES : 0) | (used & DN_WANG_CORNERS ? DN_WANG_CORNERS : 0);
    set->ground = bare & set->points ? 0 : 1;
}

/* In a blob set, a terrain has a corner only where it has both edges beside that. */
static void find_owners(dn_wang_set *set, dn_wang_tile *tiles) {
    set->joins = set->points & DN_WANG_EDGES;

    for (dn_wang_tile *tile = tiles; tile < tiles + arrlenu(tiles); tile++) {
        int most = 0;

        tile->owner = tile->owner ? tile->owner : set->ground;
        for (int i = 0; i < DN_WANG_POINTS; i++) {
            uint8_t color = tile->colors.at[i];
            unsigned points = color > set->ground ? with(tile, color) : 0;

            set->joins &=
                !(points & DN_WANG_CORNERS & ~(points << 1 & (points >> 1 | points << 7)));
            if (__builtin_popcount(points) > most) {
                most = __builtin_popcount(points);
                tile->owner = color;
            }
        }
    }
}

/* Tiled has no way to mark the tile for a cell that joins nothing, so a terrain's picture serves.
 */
static void add_lone_tiles(set_reader *run, const dn_element *element) {
    const dn_element *color = dn_element_child(element, "wangcolor");
    dn_wang_colors bare = dn_wang_all(&run->set, run->set.ground);

    for (int i = 1; i <= run->set.color_count; i++, color = dn_element_next(color)) {
        int id = read_id(color, "tile");

        if (run->set.joins && i != run->set.ground && is_free(run, id)) {
            add_tile(run, id, bare, (uint8_t)i);
        }
    }
}

static bool allows(const dn_element *rules, dn_tile flags) {
    bool x = flags & DN_TILE_FLIP_X;
    bool y = flags & DN_TILE_FLIP_Y;
    bool diagonal = flags & DN_TILE_FLIP_DIAGONAL;

    if (is_set(rules, "rotate")) {
        bool mirrors = x ^ y ^ diagonal;
        return !mirrors || is_set(rules, "hflip") || is_set(rules, "vflip");
    }

    return !diagonal && (!x || is_set(rules, "hflip")) && (!y || is_set(rules, "vflip"));
}

static void add_flipped_tiles(set_reader *run, const dn_element *rules) {
    dn_id_map plain = {0};

    for (int i = 0; is_set(rules, "preferuntransformed") && i < run->set.plain_count; i++) {
        if (key_of(run->tiles[i].colors) != 0) {
            dn_id_map_put(&plain, key_of(run->tiles[i].colors), run);
        }
    }

    for (dn_tile flags = DN_TILE_FLIP_DIAGONAL; flags != 0; flags += DN_TILE_FLIP_DIAGONAL) {
        for (int i = 0; allows(rules, flags) && i < run->set.plain_count; i++) {
            dn_wang_tile tile = run->tiles[i];

            tile.id |= flags;
            tile.colors = dn_wang_flip(tile.colors, flags);
            if (key_of(tile.colors) != 0 && !dn_id_map_get(&plain, key_of(tile.colors))) {
                arrput(run->tiles, tile);
            }
        }
    }

    dn_id_map_free(&plain);
}

static unsigned points_of_type(const char *type) {
    return (strcmp(type, "corner") != 0 ? DN_WANG_EDGES : 0) |
           (strcmp(type, "edge") != 0 ? DN_WANG_CORNERS : 0);
}

/* Returns false if there is nothing to paint with, as in a set from before Tiled 1.5. */
static bool read_set(set_reader *run, const dn_element *element, const dn_element *rules) {
    dn_wang_set *set = &run->set;

    set->name = dn_keep_attribute(run->reader, element, "name");
    set->points = points_of_type(dn_attribute_text(element, "type", ""));
    read_colors(run, element);
    if (set->color_count > 0) {
        read_tiles(run, element);
    }

    if (!run->tiles) {
        return false;
    }

    find_points_and_ground(set, run->tiles);
    find_owners(set, run->tiles);
    add_lone_tiles(run, element);
    set->plain_count = (int)arrlen(run->tiles);
    qsort(run->tiles, arrlenu(run->tiles), sizeof *run->tiles, dn_compare_wang_tiles);
    add_flipped_tiles(run, rules);

    size_t size = arrlenu(run->tiles) * sizeof *run->tiles;
    set->tiles = memcpy(dn_arena_alloc(&run->reader->map->arena, size), run->tiles, size);
    set->tile_count = (int)arrlen(run->tiles);
    return true;
}

void dn_read_wang_sets(dn_map_reader *reader, const dn_element *element,
                       dn_tileset_model *tileset) {
    const dn_element *sets = dn_element_child(element, "wangsets");
    if (!sets) {
        return;
    }

    /* On any other grid, flipping a picture does not move its points in the same way. */
    bool can_flip = reader->map->map.orientation == DN_ORIENTATION_ORTHOGONAL;
    const dn_element *rules = can_flip ? dn_element_child(element, "transformations") : NULL;
    dn_id_map described = {0};

    for (const dn_element *at = dn_element_child(element, "tile"); at; at = dn_element_next(at)) {
        dn_id_map_put(&described, dn_number_key(read_id(at, "id")), (void *)at);
    }

    tileset->wang_sets = dn_arena_alloc(
        &reader->map->arena, (size_t)dn_element_count(sets, "wangset") * sizeof(dn_wang_set));

    for (const dn_element *at = dn_element_child(sets, "wangset"); at; at = dn_element_next(at)) {
        set_reader run = {.reader = reader, .tileset = tileset, .described = &described};

        if (read_set(&run, at, rules)) {
            tileset->wang_sets[tileset->wang_set_count++] = run.set;
        }

        arrfree(run.tiles);
        dn_id_map_free(&run.taken);
    }

    dn_id_map_free(&described);
}
