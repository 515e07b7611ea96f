/* Tiled's terrain sets, which its files call Wang sets (after Hao Wang's tiles, 1961). Each tile of
 * a set has a colour, which stands for a terrain, at eight points: its edges and its corners,
 * clockwise from the top edge. Tiles fit where the points that they share have the same colours. */
#ifndef DUNLIN_MAP_WANG_H
#define DUNLIN_MAP_WANG_H

#include "dunlin/map_data.h"

enum {
    DN_WANG_POINTS = 8,
    DN_WANG_EDGES = 0x55, /* sets of points have a bit for each */
    DN_WANG_CORNERS = 0xaa,
    DN_WANG_COLOR_LIMIT = 255,
};

typedef struct dn_wang_colors {
    uint8_t at[DN_WANG_POINTS]; /* from 1; zero is none */
} dn_wang_colors;

typedef struct dn_wang_tile {
    dn_tile id; /* within its tileset, with any flips */
    dn_wang_colors colors;
    uint8_t owner; /* its commonest colour other than the ground; else the ground */
    double weight;
} dn_wang_tile;

typedef struct dn_wang_set {
    const char *name;
    const char **color_names; /* the first is that of colour 1 */
    int color_count;

    const dn_wang_tile *tiles; /* the plain ones in order of ID, and then the flipped ones */
    int plain_count, tile_count;

    unsigned points; /* those that it uses */
    uint8_t ground;  /* what lies where nothing is painted: none, or else the first colour */

    /* An edge set or a blob set, whose cells each belong to one terrain, and join neighbours of
     * their kind. In any other, a terrain spreads into the cells around. */
    bool joins;
} dn_wang_set;

/* One colour at each point that the set uses. */
static inline dn_wang_colors dn_wang_all(const dn_wang_set *set, uint8_t color) {
    dn_wang_colors colors;

    for (int i = 0; i < DN_WANG_POINTS; i++) {
        colors.at[i] = set->points >> i & 1 ? color : 0;
    }

    return colors;
}

/* As they lie once the tile has those flags. */
static inline dn_wang_colors dn_wang_flip(dn_wang_colors colors, dn_tile flags) {
    dn_wang_colors flipped;

    for (unsigned from = 0; from < DN_WANG_POINTS; from++) {
        unsigned to = flags & DN_TILE_FLIP_DIAGONAL ? 6 - from : from;

        to = flags & DN_TILE_FLIP_X ? 8 - to : to;
        to = flags & DN_TILE_FLIP_Y ? 4 - to : to;
        flipped.at[to % DN_WANG_POINTS] = colors.at[from];
    }

    return flipped;
}

/* Orders dn_wang_tile values by ID, for qsort and bsearch. */
int dn_compare_wang_tiles(const void *first, const void *second);

#endif
