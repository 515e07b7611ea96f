/* Scenery, which the maps draw as tile objects. */
#include "makers.h"

#include <math.h>

static void paint_oak(int width, int height) {
    static const float clumps[][3] = {{24, 29, 12}, {11, 29, 9}, {37, 29, 9},
                                      {24, 12, 10}, {13, 18, 9}, {35, 18, 9},
                                      {18, 31, 8},  {30, 32, 8}, {23, 21, 9}};

    slab(width / 2 - 4, 34, 8, height - 35, WOOD);
    stamp(width / 2 - 6, height - 4, WOOD, ".3222122211. 322212122111 22.11..11.11");
    box(width / 2 - 4, 36, 8, 7, WOOD[0]);

    for (size_t i = 0; i < DN_COUNT_OF(clumps); i++) {
        ball(clumps[i][0], clumps[i][1], clumps[i][2], clumps[i][2] * 0.9f, LEAF, 0.55f);
    }
}

static void paint_apple_tree(int width, int height) {
    static const int apples[][2] = {{21, 7}, {10, 16}, {32, 15}, {22, 22},
                                    {7, 28}, {37, 27}, {17, 32}, {29, 31}};

    paint_oak(width, height);

    for (size_t i = 0; i < DN_COUNT_OF(apples); i++) {
        stamp(apples[i][0], apples[i][1], RED, ".22. 2432 2221 .11.");
    }
}

static void paint_pine(int width, int height) {
    slab(width / 2 - 2, height - 12, 5, 11, WOOD);

    for (int tier = 3; tier >= 0; tier--) {
        for (int i = 0; i < width * 20; i++) {
            int x = i % width;
            int y = i / width;
            float across = (float)x + 0.5f - (float)width / 2;
            float half = 1 + (float)(y + 2 * tier) * (0.42f + 0.05f * (float)tier);
            float hem = 18 - 0.3f * fabsf(across) + 3 * noise(x / 2, tier);

            if (fabsf(across) < half && (float)y < hem) {
                dot(x, 1 + 9 * tier + y,
                    shade(PINE, 0.1f + 0.028f * (float)y - 0.28f * across / half +
                                    0.22f * noise(x, y / 3 + tier)));
            }
        }
    }
}

static void paint_bush(int width, int height) {
    ball((float)width / 2, 7, 7, 5.5f, LEAF, 0.5f);
    ball(7, (float)height - 6, 5.5f, 4.5f, LEAF, 0.5f);
    ball((float)width - 8, (float)height - 6, 6, 4.5f, LEAF, 0.5f);
    stamp(6, 5, PLASTER, "....4...... ........... .........4. 4.......... ......4....");
}

static void paint_boulder(int width, int height) {
    ball(9, (float)height - 8, 7.5f, 6.5f, STONE, 0.25f);
    ball((float)width - 6, (float)height - 5, 4.5f, 3.6f, STONE, 0.25f);
}

static void paint_spike(int x, int foot, int half, int height, const ramp shades, float sharp) {
    for (int y = 0; y < height; y++) {
        int reach = 1 + (int)fminf((float)(y * half) * sharp / (float)height, (float)half - 1);

        for (int across = -reach; across < reach; across++) {
            dot(x + across, foot - height + y,
                shade(shades, 0.6f - 0.35f * (float)across / (float)reach -
                                  0.2f * (float)y / (float)height + 0.12f * noise(x, y / 3)));
        }
    }
}

static void paint_stalagmite(int width, int height) {
    paint_spike(width / 2, height - 2, 7, height - 3, SLATE, 1);
    paint_spike(width - 6, height - 1, 4, 11, SLATE, 1);
}

static void paint_crystal(int width, int height) {
    paint_spike(width / 2, height - 2, 3, height - 3, CRYSTAL, 3);
    paint_spike(4, height - 1, 3, 9, CRYSTAL, 2);
    paint_spike(width - 5, height - 1, 3, 12, CRYSTAL, 2);
}

static void paint_window(int x, int y) {
    slab(x - 3, y, 18, 13, PINE);
    box(x, y, 12, 13, WOOD[0]);
    box(x + 1, y + 1, 10, 11, FIRE[3]);
    box(x + 1, y + 1, 10, 3, FIRE[2]);
    box(x + 5, y, 1, 13, WOOD[1]);
    box(x, y + 6, 12, 1, WOOD[1]);
    slab(x - 1, y + 13, 14, 3, WOOD);
    stamp(x, y + 11, (uint32_t[]){LEAF[2], RED[3], PLASTER[4]}, ".1..2..1..2. 000100002001");
}

static void paint_roof(int width, int eaves, const ramp tiles) {
    for (int y = 8; y < eaves; y++) {
        int inset = 1 + (eaves - y) / 6;

        for (int x = inset; x < width - inset; x++) {
            int along = x + y / 5 % 2 * 3;
            bool is_gap = y % 5 == 4 || (along % 6 == 0 && y % 5 > 1);
            bool is_rim = y < 10 || x < inset + 2 || x >= width - inset - 2;
            float light = 0.74f - 0.25f * (float)y / (float)eaves + 0.2f * noise(along / 6, y / 5);

            dot(x, y, shade(tiles, is_rim ? 0.85f : light - (is_gap ? 0.42f : 0.12f)));
        }
    }

    box(1, eaves, width - 2, 2, WOOD[1]);
    masonry(width - 30, 3, 10, 17, STONE);
    slab(width - 31, 1, 12, 4, STONE);
}

static void paint_house(int width, int height, const ramp tiles) {
    int eaves = height - 38;

    box(5, eaves, width - 10, 37, PLASTER[3]);
    box(5, eaves, width - 10, 6, PLASTER[1]);
    masonry(5, height - 9, width - 10, 8, STONE);
    box(5, height - 11, width - 10, 2, WOOD[1]);

    for (int side = -1; side <= 1; side += 2) {
        slab(width / 2 + side * (width / 2 - 6) - 1, eaves, 3, 28, WOOD);
        slab(width / 2 + side * 12 - 1, eaves, 3, 28, WOOD);
        paint_window(width / 2 + side * (width / 4 + 3) - 6, eaves + 9);
    }

    slab(width / 2 - 7, height - 24, 14, 23, WOOD);
    box(width / 2 + 3, height - 13, 2, 2, FIRE[3]);
    paint_roof(width, eaves, tiles);
}

static void paint_inn(int width, int height) {
    paint_house(width, height, RED);
    slab(width / 2 - 9, height - 42, 18, 13, WOOD);
    stamp(width / 2 - 4, height - 40, FIRE,
          "444444.. 444444.. 32222333 322223.3 322223.3 32222333 333333..");
}

static void paint_cottage(int width, int height) {
    paint_house(width, height, BLUE);
}

static void paint_well(int width, int height) {
    masonry(3, height - 13, width - 6, 12, STONE);
    ball((float)width / 2, (float)height - 14, 12, 5.5f, STONE, 0.2f);
    oval((float)width / 2, (float)height - 14, 8, 3, BLUE[0]);
    slab(3, 10, 3, 16, WOOD);
    slab(width - 6, 10, 3, 16, WOOD);
    box(width / 2, 10, 1, 9, SAND[2]);
    slab(width / 2 - 2, 17, 5, 4, WOOD);

    for (int row = 0; row < 3; row++) {
        slab(3 - row, 1 + 3 * row, width - 6 + 2 * row, 4, RED);
    }
}

static void paint_barrel(int width, int height) {
    for (int x = 1; x < width - 2; x += 3) {
        slab(x, 4, 3, height - 5, WOOD);
    }

    box(1, 8, width - 2, 1, SLATE[3]);
    box(1, height - 5, width - 2, 1, SLATE[3]);
    oval((float)width / 2, 4, 6, 3, WOOD[4]);
    oval((float)width / 2, 4, 4.6f, 2, WOOD[2]);
}

static void paint_fence(int width, int height) {
    slab(0, 4, width, 3, WOOD);
    slab(0, 9, width, 3, WOOD);
    slab(width / 2 - 2, 1, 4, height - 2, WOOD);
}

static void paint_boat(int width, int height) {
    float middle = (float)width / 2;

    ball(middle, (float)height - 9, middle - 2, 7.5f, RED, 0);
    oval(middle, 7, middle - 1, 6, PLASTER[3]);
    oval(middle, 7, middle - 3, 4.4f, WOOD[1]);
    slab(12, 3, 4, 8, WOOD);
    slab(width - 16, 3, 4, 8, WOOD);
}

static void paint_mouth(int width, int height) {
    box(1, 1, width - 2, height - 1, 0x120e1e);
}

static void paint_mug(int x, int y) {
    stamp(x, y, (uint32_t[]){0xffffff, FIRE[2], STONE[3]}, "000.. 21122 211.2 21122 222..");
}

static void paint_table(int width, int height) {
    slab(5, 14, 3, height - 15, WOOD);
    slab(width - 8, 14, 3, height - 15, WOOD);
    oval((float)width / 2, 12, (float)width / 2 - 1, 8, WOOD[1]);
    oval((float)width / 2, 10, (float)width / 2 - 1, 8, WOOD[4]);
    paint_mug(6, 7);
    oval(22, 12, 4, 2.4f, PLASTER[4]);
    stamp(14, 1, (uint32_t[]){FIRE[2], FIRE[4], PLASTER[4], STONE[1]},
          ".0. 010 .1. .2. .2. .2. 333");
}

static void paint_stool(int width, int height) {
    box(2, 5, 2, height - 6, WOOD[1]);
    box(width - 4, 5, 2, height - 6, WOOD[1]);
    ball((float)width / 2, 4, 5, 3, RED, 0);
}

static void paint_counter(int width, int height) {
    for (int x = 2; x < width - 8; x += 10) {
        slab(x, 10, 10, height - 11, WOOD);
    }

    box(1, 3, width - 2, 7, WOOD[4]);
    box(1, 10, width - 2, 2, WOOD[0]);
    paint_mug(8, 2);
    paint_mug(16, 3);
    ball((float)width - 14, 5, 6, 3.4f, DIRT, 0.2f);
}

static void paint_shelf(int width, int height) {
    const uint32_t *glass[] = {LEAF, RED, CRYSTAL, FIRE, PLASTER};

    slab(1, 1, width - 2, height - 2, WOOD);
    for (int y = 3; y < height - 10; y += 10) {
        box(3, y, width - 6, 8, WOOD[0]);

        for (int x = 4; x < width - 7; x += 5) {
            stamp(x, y + 1, glass[(int)(noise(x, y) * 5)], ".3. .2. 432 321 321 221 211");
        }
    }
}

static void paint_chimney(int width, int height) {
    masonry(5, 1, width - 10, height - 2, STONE);
    masonry(2, 14, width - 4, height - 15, STONE);
    slab(1, 12, width - 2, 4, WOOD);
    oval((float)width / 2, 26, 11, 7, INK);
    box(width / 2 - 11, 26, 22, height - 27, INK);
}

static void paint_bed(int width, int height) {
    slab(1, 1, width - 2, height - 2, WOOD);
    box(2, 7, width - 4, 10, PLASTER[2]);
    ball((float)width / 2, 10, 7, 3.2f, PLASTER, 0);
    slab(2, 15, width - 4, height - 21, BLUE);
    box(2, 15, width - 4, 3, PLASTER[4]);
}

static void paint_altar(int width, int height) {
    slab(1, height - 7, width - 2, 6, STONE);
    masonry(5, 7, width - 10, height - 12, STONE);
    slab(3, 1, width - 6, 8, STONE);
}

static void paint_pane(int width, int height) {
    paint_window(width / 2 - 6, height - 18);
}

const prop props[] = {
    {"oak", 'T', paint_oak, 48, 54, 12, 8, LOW},
    {"apple_tree", 'A', paint_apple_tree, 48, 54, 12, 8, LOW},
    {"pine", 'P', paint_pine, 36, 56, 12, 8, LOW},
    {"bush", 'b', paint_bush, 22, 17, 16, 8, LOW},
    {"boulder", 'o', paint_boulder, 22, 16, 18, 13, TALL},
    {"stalagmite", 'i', paint_stalagmite, 20, 26, 14, 12, TALL},
    {"crystal", 0, paint_crystal, 18, 20, 12, 6, LOW},
    {"inn", 0, paint_inn, 112, 92, 102, 84, TALL},
    {"cottage", 0, paint_cottage, 88, 76, 78, 68, TALL},
    {"well", 0, paint_well, 30, 38, 24, 18, TALL},
    {"barrel", 'B', paint_barrel, 14, 19, 12, 12, TALL},
    {"fence", 'f', paint_fence, 16, 15, 16, 4, LOW},
    {"boat", 0, paint_boat, 44, 19, 0, 0, 0},
    {"mouth", 0, paint_mouth, 24, 28, 0, 0, 0},
    {"table", 't', paint_table, 32, 26, 28, 18, LOW},
    {"stool", 's', paint_stool, 12, 11, 8, 6, LOW},
    {"counter", 0, paint_counter, 84, 22, 82, 12, LOW},
    {"shelf", 0, paint_shelf, 42, 35, 40, 8, LOW},
    {"chimney", 0, paint_chimney, 44, 40, 42, 8, LOW},
    {"bed", 0, paint_bed, 22, 38, 20, 32, LOW},
    {"altar", 0, paint_altar, 28, 20, 26, 12, LOW},
    {"pane", 0, paint_pane, 20, 19, 0, 0, 0},
    {0},
};

void make_props(void) {
    for (const prop *one = props; one->name; one++) {
        open_page(one->width, one->height);
        one->paint(one->width, one->height);
        outline();
        save_page(one->name);
    }
}
