/* The pictures, generated as the game starts, and the tilesets that describe them. */
#include "dungeon.h"

#include <string.h>

enum {
    JOIN_COUNT = 256, /* a wall's tile has a bit for each edge and corner at which it joins */
    FLOOR_COUNT = 8,
    FACE_HEIGHT = 7,
};

/* Clockwise from the top edge. */
static const int bit_at[3][3] = {{7, 0, 1}, {6, -1, 2}, {5, 4, 3}};

static int noise(int x, int y, int most) {
    dn_random random = {(uint64_t)x << 20 ^ (uint64_t)y};
    return dn_random_int(&random, 0, most);
}

static dn_color shade(uint32_t rgb, int lighter) {
    return dn_rgb((uint32_t)((int)rgb + lighter * 0x010101));
}

/* Whether the wall's top covers a pixel, which may lie just outside the tile. */
static bool is_top(int joins, int x, int y) {
    int column = x < 0 ? 0 : (x < CELL ? 1 : 2);
    int row = y < 0 ? 0 : (y < CELL - FACE_HEIGHT ? 1 : 2);

    return bit_at[row][column] < 0 || joins >> bit_at[row][column] & 1;
}

static dn_color wall_pixel(int joins, int x, int y) {
    if (!is_top(joins, x, y)) {
        int down = y - (CELL - FACE_HEIGHT);
        int along = x + down / 4 * 4;
        bool is_mortar = down % 4 == 3 || along % 8 == 7;

        return is_mortar ? dn_rgb(0x2c2238)
                         : shade(0x6c5470, noise(along / 8 % 2, down / 4, 14) - 3 * down);
    }

    for (int i = 0; i < 9; i++) {
        if (!is_top(joins, x + i % 3 - 1, y + i / 3 - 1)) {
            return shade(0xa594b4, noise(x, y, 12));
        }
    }

    return shade(0x2a2440, noise(x / 2, y / 2, 7));
}

static dn_color floor_pixel(int variant, int x, int y) {
    int slab = variant % 2 ? CELL : CELL / 2;
    bool is_joint = x % CELL == 0 || y % slab == 0 || (variant % 4 == 0 && x % slab == 0);
    bool is_moss = variant == FLOOR_COUNT - 1 && noise(x / 2, y / 2, 3) == 0;

    if (is_joint || is_moss) {
        return dn_rgb(is_moss ? 0x737a4e : 0x6a5548);
    }

    return shade(0x86705a, noise(variant, y / slab, 14) + noise(x + variant * CELL, y, 6));
}

static void paint_sheet(dn_assets *assets, const char *name, int count,
                        dn_color (*pixel)(int, int, int)) {
    dn_bitmap *sheet = dn_bitmap_create(8 * CELL, count / 8 * CELL);

    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++) {
            dn_bitmap_set(sheet, x, y, pixel(y / CELL * 8 + x / CELL, x % CELL, y % CELL));
        }
    }

    dn_texture_from_bitmap(assets, name, sheet);
    dn_bitmap_destroy(sheet);
}

/* From the left half of each row, between spaces. '.' is clear, and a digit is a colour. */
static void paint_figure(dn_assets *assets, const char *name, int scale, const uint32_t *colors,
                         const char *rows) {
    int half = (int)strcspn(rows, " ");
    int height = ((int)strlen(rows) + 1) / (half + 1);
    dn_bitmap *figure = dn_bitmap_create(2 * half * scale, height * scale);

    for (int y = 0; y < figure->height; y++) {
        for (int x = 0; x < half * scale; x++) {
            char letter = rows[y / scale * (half + 1) + x / scale];
            dn_color color = letter == '.' ? (dn_color){0} : dn_rgb(colors[letter - '0']);

            dn_bitmap_set(figure, x, y, color);
            dn_bitmap_set(figure, figure->width - 1 - x, y, color);
        }
    }

    dn_texture_from_bitmap(assets, name, figure);
    dn_bitmap_destroy(figure);
}

void paint_art(dn_assets *assets) {
    static const char brute[] = "0....00 010.011 0110111 .011111 ..01321 ..01111 ..01300 "
                                ".010111 0110444 0110444 .000440 ...010. ...000.";

    paint_sheet(assets, "walls", JOIN_COUNT, wall_pixel);
    paint_sheet(assets, "floors", FLOOR_COUNT, floor_pixel);
    paint_figure(assets, "hero", 1, (uint32_t[]){0x1a1426, 0xdfe6f0, 0xffc9a0, 0x3f7fe0, 0xffd24a},
                 ".....4 ...004 ..0111 .01111 .01202 .01222 ..0022 .03333 023333 .00444 "
                 "..0333 ..010. ..000.");
    paint_figure(assets, "goblin", 1,
                 (uint32_t[]){0x1a1426, 0x6fc04a, 0xd02030, 0xfff4d0, 0x7a4428}, brute);
    paint_figure(assets, "ogre", 2, (uint32_t[]){0x1a1426, 0xd0644a, 0x1a1426, 0xfff4d0, 0x4a3a60},
                 brute);
    paint_figure(assets, "gem", 1, (uint32_t[]){0x123048, 0xd8fcff, 0x4fe0f0, 0x2a9cd0},
                 "..000 .0211 02211 03322 .0332 ..032 ...03 ....0");
}

/* The 47 tiles of a blob set: those that join at a corner only if they do at both its edges. */
static int list_wall_tiles(dn_terrain_tile tiles[JOIN_COUNT]) {
    int count = 0;

    for (int joins = 0; joins < JOIN_COUNT; joins++) {
        if ((joins & 0xaa & ~(joins << 1 & (joins >> 1 | joins << 7))) == 0) {
            tiles[count].id = joins;

            for (int point = 0; point < 8; point++) {
                tiles[count].terrains[point] = joins >> point & 1;
            }

            count++;
        }
    }

    return count;
}

dn_entity spawn_empty_map(dn_registry *world) {
    dn_terrain_tile walls[JOIN_COUNT];
    dn_terrain_tile floors[FLOOR_COUNT];
    dn_tile_desc moss = {FLOOR_COUNT - 1, .probability = DN_SOME(0.4f)};

    for (int i = 0; i < FLOOR_COUNT; i++) {
        floors[i] = (dn_terrain_tile){i, {0, 1, 0, 1, 0, 1, 0, 1}};
    }

    dn_map_spawn_desc map = {
        .columns = COLUMNS,
        .rows = ROWS,
        .cell_width = CELL,
        .cell_height = CELL,
        .tilesets = {{.texture = dn_asset("floors"),
                      .tiles = &moss,
                      .tile_count = 1,
                      .terrain_sets = {{"floor", {"flagstone"}, floors, FLOOR_COUNT}}},
                     {.texture = dn_asset("walls"),
                      .terrain_sets = {{"cave", {"rock"}, walls, list_wall_tiles(walls)}}}},
        .layers = {{.name = "floor"}, {.name = "walls", .solid = true}},
    };

    return dn_map_spawn(world, &map);
}
