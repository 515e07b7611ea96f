/* Painting with terrain sets. The tiles are the only record of what has been painted, so there is
 * nothing more to save, and code can paint on what was painted in Tiled. */
#include "map/wang.h"

#include "core/causes.h"
#include "core/hash.h"
#include "core/suggest.h"
#include "dunlin/defer.h"
#include "dunlin/random.h"
#include "ecs/guard.h"
#include "map/placed.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PAINTED_POINT = DN_WANG_POINTS + 1, /* a miss there is worse than at all the others */
    MARGIN = 2,                         /* cells, within which neighbours lie on any grid */
    NAME_SIZE = 256,
};

/* The neighbour beyond each point. */
static const dn_cell steps[DN_WANG_POINTS] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                              {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

typedef struct brush {
    dn_tiles tiles;
    const dn_tileset_model *tileset;
    const dn_wang_set *set;
    uint8_t color;
    dn_cell_range cells;
    bool erases;
} brush;

int dn_compare_wang_tiles(const void *first, const void *second) {
    dn_tile a = ((const dn_wang_tile *)first)->id;
    dn_tile b = ((const dn_wang_tile *)second)->id;

    return (a > b) - (a < b);
}

/* Finding a terrain */

/* Zero if the set has none of that name. */
static uint8_t color_named(const dn_wang_set *set, const char *name) {
    size_t length = strlen(set->name);
    bool has_prefix = strncmp(name, set->name, length) == 0 && name[length] == '/';

    for (int i = 0; i < set->color_count; i++) {
        if (strcmp(set->color_names[i], name) == 0 ||
            (has_prefix && strcmp(set->color_names[i], name + length + 1) == 0)) {
            return (uint8_t)(i + 1);
        }
    }

    return strcmp(set->name, name) == 0;
}

static bool find_terrain(brush *with, const char *name) {
    const dn_map_model *map = dn_model_of(with->tiles.map);

    for (size_t i = 0; i < arrlenu(map->tilesets); i++) {
        with->tileset = map->tilesets[i];

        for (int k = 0; k < with->tileset->wang_set_count; k++) {
            with->set = &with->tileset->wang_sets[k];
            with->color = color_named(with->set, name);

            if (with->color != 0) {
                return true;
            }
        }
    }

    return false;
}

static void suggest_terrain(const dn_map_model *map, const char *name) {
    const char **names = NULL;
    int index;

    for (size_t i = 0; i < arrlenu(map->tilesets); i++) {
        for (int k = 0; k < map->tilesets[i]->wang_set_count; k++) {
            const dn_wang_set *set = &map->tilesets[i]->wang_sets[k];

            for (int color = 0; color < set->color_count; color++) {
                arrput(names, *set->color_names[color] ? set->color_names[color] : set->name);
            }
        }
    }

    arrput(names, NULL);
    if (arrlenu(names) == 1 || dn_find_name(names, "terrain", name, &index)) {
        dn_fail("no tileset of the map has the terrain \"%s\"", name);
    }

    arrfree(names);
}

static bool take_brush(brush *with, const dn_tiles *tiles, const char *terrain, const char *call) {
    if (DN_REFUSED_NULL_FOR(call, tiles) ||
        DN_REFUSED_FOR(call, !tiles->layer, "the tiles are not those of a placed map") ||
        DN_REFUSED_FOR(call, !dn_alive(tiles->world, tiles->entity),
                       "the tiles' map has been destroyed") ||
        DN_REFUSED_NULL_FOR(call, terrain)) {
        return false;
    }

    with->tiles = *tiles;
    if (!find_terrain(with, terrain)) {
        suggest_terrain(dn_model_of(tiles->map), terrain);
        dn_refuse(call, "%s", dn_error());
        return false;
    }

    return true;
}

/* Reading cells */

static bool same_colors(dn_wang_colors a, dn_wang_colors b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

typedef struct cell_state {
    dn_wang_colors colors; /* those of the ground, unless the tile is the set's */
    uint8_t owner;
    bool is_empty, is_of_set;
} cell_state;

static cell_state state_of(const brush *with, dn_cell cell) {
    const dn_wang_set *set = with->set;
    dn_tile tile = dn_tile_get(&with->tiles, cell);
    dn_wang_tile key = {.id = dn_tile_id_in(with->tileset, tile)};
    const dn_wang_tile *found =
        dn_map_tileset_of(dn_model_of(with->tiles.map), tile) == with->tileset
            ? bsearch(&key, set->tiles, (size_t)set->plain_count, sizeof key, dn_compare_wang_tiles)
            : NULL;

    if (!found) {
        return (cell_state){dn_wang_all(set, set->ground), set->ground, .is_empty = tile == 0};
    }

    bool is_flipped = with->tiles.map->orientation == DN_ORIENTATION_ORTHOGONAL;
    return (cell_state){dn_wang_flip(found->colors, is_flipped ? tile : 0), found->owner,
                        .is_of_set = true};
}

static dn_cell neighbor_of(const brush *with, dn_cell cell, int point) {
    return dn_map_grid_step(&dn_model_of(with->tiles.map)->grid, cell, steps[point]);
}

static uint8_t repainted(const brush *with, uint8_t color) {
    if (with->erases) {
        return color == with->color ? with->set->ground : color;
    }

    return with->color;
}

/* Choosing tiles */

typedef struct wish {
    dn_wang_colors colors;
    unsigned painted; /* the points that matter most */
    uint8_t owner;    /* zero for any */
} wish;

static int misfit_of(const dn_wang_tile *tile, const wish *wanted) {
    int misfit = 0;

    for (int i = 0; i < DN_WANG_POINTS; i++) {
        if (tile->colors.at[i] != wanted->colors.at[i]) {
            misfit += wanted->painted >> i & 1 ? PAINTED_POINT : 1;
        }
    }

    return wanted->owner == 0 || wanted->owner == tile->owner ? misfit : INT_MAX;
}

/* Among the tiles that fit best, by their weights and a number that only the place decides. NULL if
 * the owner has none. */
static const dn_wang_tile *choose(const brush *with, dn_cell cell, const wish *wanted) {
    const dn_wang_tile *end = with->set->tiles + with->set->tile_count;
    const dn_wang_tile *chosen = NULL;
    dn_random random = {dn_hash_number(dn_hash_number(DN_HASH_START, dn_chunk_key(cell)),
                                       (uint32_t)with->tiles.layer->id)};
    int least = INT_MAX - 1;
    double total = 0;

    for (const dn_wang_tile *tile = with->set->tiles; tile < end; tile++) {
        int misfit = misfit_of(tile, wanted);

        if (misfit < least) {
            least = misfit;
            total = 0;
            chosen = tile;
        }

        /* Each takes the place of the one before by its share of the weight so far. */
        if (misfit == least) {
            total += tile->weight;
            chosen = dn_random_float(&random, 0, 1) * total < tile->weight ? tile : chosen;
        }
    }

    return chosen;
}

static bool put(const brush *with, dn_cell cell, const wish *wanted) {
    bool is_bare = wanted->owner == 0 && same_colors(wanted->colors, (dn_wang_colors){{0}});
    const dn_wang_tile *chosen = is_bare ? NULL : choose(with, cell, wanted);

    return dn_tile_set(&with->tiles, cell, chosen ? with->tileset->tileset.first + chosen->id : 0);
}

/* Painting */

/* The neighbours of a cell that are being painted. */
static unsigned painted_around(const brush *with, dn_cell cell) {
    unsigned painted = 0;

    for (int i = 0; i < DN_WANG_POINTS; i++) {
        painted |= (unsigned)dn_range_contains(with->cells, neighbor_of(with, cell, i)) << i;
    }

    return painted;
}

/* A corner is also shared with the cells beyond the edges beside it. */
static unsigned points_beside(unsigned edges, bool both) {
    unsigned before = edges << 1;
    unsigned after = edges >> 1 | edges << 7;

    return (both ? before & after : before | after) & DN_WANG_CORNERS;
}

static bool spread_into(const brush *with, dn_cell cell) {
    bool is_inside = dn_range_contains(with->cells, cell);
    unsigned around = is_inside ? UINT8_MAX : painted_around(with, cell);
    cell_state now = state_of(with, cell);
    wish wanted = {now.colors, (around | points_beside(around, false)) & with->set->points, 0};

    for (int i = 0; i < DN_WANG_POINTS; i++) {
        if (wanted.painted >> i & 1) {
            wanted.colors.at[i] = repainted(with, now.colors.at[i]);
        }
    }

    bool replaces = is_inside && !with->erases && !now.is_of_set;
    bool changes = (now.is_of_set || now.is_empty) && !same_colors(wanted.colors, now.colors);

    return !(replaces || changes) || put(with, cell, &wanted);
}

static uint8_t owner_after(const brush *with, dn_cell cell) {
    uint8_t owner = state_of(with, cell).owner;
    return dn_range_contains(with->cells, cell) ? repainted(with, owner) : owner;
}

/* A blob runs on past the edge of the map, where a road would not. */
static dn_wang_colors joined_colors(const brush *with, dn_cell cell, uint8_t owner) {
    const dn_map *map = with->tiles.map;
    dn_wang_colors colors = dn_wang_all(with->set, with->set->ground);
    unsigned alike = 0;

    for (int i = 0; i < DN_WANG_POINTS; i++) {
        dn_cell next = neighbor_of(with, cell, i);
        bool is_alike = map->infinite || dn_range_contains(map->cells, next)
                            ? owner_after(with, next) == owner
                            : (with->set->points & DN_WANG_CORNERS) != 0;

        alike |= (unsigned)is_alike << i;
    }

    unsigned joined = alike & (DN_WANG_EDGES | points_beside(alike, true)) & with->set->points;
    for (int i = 0; i < DN_WANG_POINTS; i++) {
        colors.at[i] = joined >> i & 1 ? owner : colors.at[i];
    }

    return colors;
}

static bool join(const brush *with, dn_cell cell) {
    bool is_inside = dn_range_contains(with->cells, cell);
    if (!is_inside && painted_around(with, cell) == 0) {
        return true;
    }

    cell_state now = state_of(with, cell);
    if (!now.is_of_set && (!is_inside || with->erases)) {
        return true;
    }

    uint8_t owner = owner_after(with, cell);
    wish wanted = {joined_colors(with, cell, owner), DN_WANG_EDGES, owner};

    return (now.is_of_set && now.owner == owner && same_colors(now.colors, wanted.colors)) ||
           put(with, cell, &wanted);
}

static bool apply(const brush *with) {
    dn_cell_range cells = with->cells;
    dn_cell_range all =
        dn_range_intersect((dn_cell_range){cells.x - MARGIN, cells.y - MARGIN, cells.w + 2 * MARGIN,
                                           cells.h + 2 * MARGIN},
                           dn_map_room(with->tiles.map));

    for (dn_cell at = {0, all.y}; at.y < all.y + all.h; at.y++) {
        for (at.x = all.x; at.x < all.x + all.w; at.x++) {
            if (!(with->set->joins ? join(with, at) : spread_into(with, at))) {
                return false;
            }
        }
    }

    return true;
}

/* It holds no pointer into the map, which may reload before it is carried out. */
typedef struct stroke {
    dn_entity map;
    int layer;
    dn_cell_range cells;
    bool erases;
    char terrain[NAME_SIZE];
} stroke;

static void apply_stroke(const dn_deferred_call *call) {
    const stroke *kept = call->data;
    dn_tiles tiles = dn_tiles_with_id(call->world, kept->map, kept->layer);
    brush with = {.cells = kept->cells, .erases = kept->erases};

    if (tiles.layer && take_brush(&with, &tiles, kept->terrain, "dn_tiles_paint")) {
        apply(&with);
    }
}

static bool defer_stroke(const brush *with, const char *terrain) {
    stroke kept = {with->tiles.entity, with->tiles.layer->id, with->cells, with->erases, ""};

    if (snprintf(kept.terrain, sizeof kept.terrain, "%s", terrain) >= NAME_SIZE) {
        return dn_fail("a terrain's name has at most %d bytes", NAME_SIZE - 1);
    }

    return dn_defer_call(with->tiles.world, apply_stroke, &kept, sizeof kept);
}

static bool paint(brush with, const dn_tiles *tiles, const char *terrain, const char *call) {
    if (!take_brush(&with, tiles, terrain, call)) {
        return false;
    }

    with.cells = dn_range_intersect(with.cells, dn_map_room(tiles->map));
    if ((int64_t)with.cells.w * with.cells.h > DN_CELL_LIMIT) {
        dn_refuse(call, "the range is over the limit of %d Mi cells", DN_CELL_LIMIT >> 20);
        return false;
    }

    return dn_is_unlocked(tiles->world) ? apply(&with) : defer_stroke(&with, terrain);
}

bool dn_tiles_paint(const dn_tiles *tiles, dn_cell_range cells, const char *terrain) {
    return paint((brush){.cells = cells}, tiles, terrain, __func__);
}

bool dn_tiles_erase(const dn_tiles *tiles, dn_cell_range cells, const char *terrain) {
    return paint((brush){.cells = cells, .erases = true}, tiles, terrain, __func__);
}

bool dn_tile_has_terrain(const dn_tiles *tiles, dn_cell cell, const char *terrain) {
    brush with = {.color = 0};
    if (!take_brush(&with, tiles, terrain, __func__)) {
        return false;
    }

    cell_state now = state_of(&with, cell);
    return now.is_of_set &&
           (with.set->joins ? now.owner == with.color
                            : same_colors(now.colors, dn_wang_all(with.set, with.color)));
}
