/* What opens, burns or is carried. */
#include "makers.h"

#include <math.h>

static void paint_flame(float x, float foot, float size, int frame) {
    for (int layer = 0; layer < 4; layer++) {
        float radius = size * (1 - 0.22f * (float)layer);

        for (int step = 0; step < 6; step++) {
            float up = (float)step / 6;
            float sway = sinf((float)frame * 1.57f + 4 * up) * up * size * 0.45f;

            oval(x + sway, foot - radius * (0.8f + up * (1.7f + 0.3f * (float)(frame % 2))),
                 radius * (1 - up), radius * (1 - 0.6f * up), FIRE[layer + 1]);
        }
    }
}

static void paint_door(int frame) {
    int leaf = 14 - 4 * frame;

    slab(7, 6, 18, 25, WOOD);
    box(9, 8, 14, 23, FIRE[2]);
    box(9, 24, 14, 7, FIRE[3]);

    for (int x = 0; x < leaf; x++) {
        box(9 + x, 8, 1, 23, WOOD[x % 4 == 3 ? 0 : 1]);
    }

    box(9, 12, leaf, 1, SLATE[3]);
    box(9, 26, leaf, 1, SLATE[3]);
    box(6 + leaf, 19, 2, 2, FIRE[3]);
}

static void paint_gate(int frame) {
    int foot = 31 - 7 * frame;

    for (int x = 8; x < 25; x += 5) {
        box(x, 4, 1, foot - 4, STONE[3]);
    }

    for (int y = foot - 5; y > 4; y -= 9) {
        box(5, y, 22, 1, STONE[2]);
    }

    for (int y = 6; y < 31; y += 5) {
        slab(1, y, 6, 5, STONE);
        slab(25, y, 6, 5, STONE);
    }

    for (int x = 1; x < 31; x += 6) {
        slab(x, 1, 6, 6, STONE);
    }
}

static void paint_chest(int frame) {
    slab(8, 22, 16, 9, WOOD);
    slab(8, frame ? 13 : 17, 16, 7, WOOD);
    box(9, 19, frame ? 14 : 0, 4, WOOD[0]);

    for (int x = 10; x < 22; x += 10) {
        box(x, frame ? 13 : 17, 2, 6, FIRE[3]);
        box(x, 24, 2, 7, FIRE[2]);
    }

    box(15, 23, 2, 3, FIRE[4]);
}

static void paint_brazier(int frame) {
    slab(11, 28, 10, 3, STONE);
    slab(13, 22, 6, 7, STONE);
    ball(16, 19, 8, 5, STONE, 0);
    oval(16, 17, 6, 2, frame ? FIRE[0] : INK);

    if (frame) {
        paint_flame(16, 18, 4.6f, frame);
    }
}

static void paint_lamp(int frame) {
    slab(13, 35, 6, 4, STONE);
    box(15, 14, 2, 21, WOOD[1]);
    box(12, 6, 8, 9, SLATE[1]);
    box(13, 7, 6, 7, frame ? FIRE[3] : BLUE[4]);
    box(15, 9, 2, 4, frame ? FIRE[4] : PLASTER[4]);
    stamp(11, 3, SLATE, "....32.... ..333222.. 3332222211");
}

static void paint_fire(int frame) {
    if (frame) {
        paint_flame(12, 29, 3, frame + 1);
        paint_flame(20, 29, 3, frame + 2);
        paint_flame(16, 30, 4.4f, frame);
    }

    slab(9, 28, 14, 3, WOOD);
}

static void paint_torch(int frame) {
    if (frame) {
        box(15, 23, 2, 8, WOOD[3]);
        paint_flame(16, 24, 2.8f, frame);
    }
}

static void paint_beacon(int frame) {
    for (int y = 36; y < 111; y++) {
        int half = 11 + (y - 36) / 11;

        for (int x = -half; x < half; x++) {
            float across = (float)x / (float)half;
            int level = y - (int)(4 * sqrtf(1 - across * across));
            float light = 0.72f - 0.45f * fabsf(across + 0.35f) + 0.06f * noise(x / 4, level / 3);
            bool is_base = level > 96;

            dot(24 + x, y,
                is_base ? shade(STONE, stones(x + 24, y, 7, 5) + light - 0.55f)
                        : shade(level / 16 % 2 ? RED : PLASTER, light));
        }
    }

    slab(19, 94, 10, 17, WOOD);
    slab(22, 52, 5, 8, BLUE);
    slab(22, 72, 5, 8, BLUE);
    ball(24, 15, 12, 9, RED, 0);
    ball(24, 5, 2, 2.5f, FIRE, 0);
    slab(15, 16, 18, 18, frame ? FIRE : BLUE);

    if (frame) {
        paint_flame(24, 33, 5.5f, frame);
    }

    for (int x = 9; x < 40; x += 5) {
        box(x, 28, 1, 6, SLATE[2]);
    }

    box(9, 28, 31, 1, SLATE[3]);
    slab(8, 33, 33, 4, STONE);
}

static void paint_cat(void) {
    ball(17, 27, 7, 4, FIRE, 0.15f);
    stamp(7, 22, (uint32_t[]){WOOD[0], FIRE[1], FIRE[2], FIRE[4]},
          "1.....1 22...22 2221222 2222222 0022200 2233322 .23332.");
    box(16, 30, 9, 1, FIRE[1]);
}

static void paint_ship(void) {
    ball(20, 35, 18, 5.5f, BLUE, 0);
    oval(20, 33, 18, 3.5f, PLASTER[3]);
    oval(20, 33, 16, 2.2f, WOOD[1]);
    box(18, 1, 2, 33, WOOD[2]);

    for (int y = 4; y < 28; y++) {
        box(20, y, 1 + y * 4 / 7, 1, y % 12 < 9 ? PLASTER[3] : RED[2]);
        box(18 - y * 3 / 7, y, y * 3 / 7, 1, PLASTER[2]);
    }

    stamp(20, 1, RED, "3333 22..");
    stamp(3, 27, FIRE, "232 343 232");
}

/* The first frame is one clip, and the rest are another. */
static const struct sheet {
    const char *name;
    void (*paint)(int frame);
    int width, height, frames;
    bool opens;
} sheets[] = {
    {"door", paint_door, 32, 32, 4, true},    {"gate", paint_gate, 32, 32, 4, true},
    {"chest", paint_chest, 32, 32, 2, true},  {"brazier", paint_brazier, 32, 32, 5, false},
    {"lamp", paint_lamp, 32, 40, 2, false},   {"fire", paint_fire, 32, 32, 5, false},
    {"torch", paint_torch, 32, 32, 5, false}, {"beacon", paint_beacon, 48, 112, 5, false},
};

static void make_sheet(const struct sheet *sheet) {
    FILE *file = create_file("art", sheet->name, ".clips.json");

    open_page(sheet->width * sheet->frames, sheet->height);
    for (int i = 0; i < sheet->frames; i++) {
        move_origin(i * sheet->width);
        sheet->paint(i);
    }

    outline();
    save_page(sheet->name);

    fprintf(file,
            "{\"version\": 1, \"image\": \"%s.png\", \"cell\": [%d, %d], \"pivot\": [%d, %d], ",
            sheet->name, sheet->width, sheet->height, sheet->width / 2, sheet->height - 2);
    fprintf(file, "\"clips\": {\n  \"%s\": {\"count\": 1},\n", sheet->opens ? "shut" : "cold");
    fprintf(file, "  \"%s\": {\"first\": 1, \"count\": %d, \"mode\": \"%s\"}}}\n",
            sheet->opens ? "open" : "lit", sheet->frames - 1, sheet->opens ? "once" : "loop");
    finish_file(file);
}

static void open_icon(void) {
    open_page(CELL, CELL);
}

static void save_icon(const char *name) {
    outline();
    save_page(name);
}

static void make_food(void) {
    open_icon();
    ball(8, 9.5f, 5.5f, 5, (ramp){0x701c34, 0xa82434, 0xdc3c38, 0xf46c50, 0xffc0a0}, 0);
    stamp(7, 2, (uint32_t[]){WOOD[1], LEAF[3]}, "..111 .011. 0.... 0....");
    save_icon("apple");

    open_icon();
    slab(6, 8, 4, 6, PLASTER);
    ball(8, 6, 6.5f, 4, RED, 0);
    stamp(4, 3, PLASTER, "...44... ........ 44....4. 44..4...");
    save_icon("mushroom");

    open_icon();
    stamp(11, 5, BLUE, "...3 ..33 2332 2222 ..22 ...1");
    ball(7, 8, 6, 3.6f, (ramp){0xe0e8f0, 0xc0d4e4, 0x90b4d8, 0x6088bc, 0x46649c}, 0);
    dot(3, 7, INK);
    save_icon("fish");
}

static void make_tools(void) {
    open_icon();
    stamp(1, 4, FIRE,
          ".4443......... 43..32........ 4....344444443 3....222222221 "
          "32..21....2.21 .2211.....1.11");
    save_icon("key");

    open_icon();
    slab(6, 9, 4, 3, STONE);
    box(7, 12, 2, 3, WOOD[3]);
    paint_flame(8, 10, 3, 0);
    save_icon("torch_icon");

    open_icon();
    ball(8, 9, 5.5f, 5, FIRE, 0.5f);
    stamp(5, 2, FIRE, "...3. ..33. .343. .444. 34443 .444.");
    save_icon("ember");

    open_icon();
    for (int rib = 0; rib < 5; rib++) {
        float from_middle = (float)rib - 2;
        ball(8 + 2.3f * from_middle, 7.5f + 0.3f * from_middle * from_middle, 1.9f,
             5.5f - fabsf(from_middle), (ramp){0xa86078, 0xd88890, 0xf0b0a8, 0xffd4c0, 0xfff0e0},
             0);
    }
    slab(5, 12, 6, 2, PLASTER);
    save_icon("shell");
}

void make_things(void) {
    for (size_t i = 0; i < DN_COUNT_OF(sheets); i++) {
        make_sheet(&sheets[i]);
    }

    make_food();
    make_tools();

    open_page(32, 32);
    paint_cat();
    save_icon("cat");

    open_page(40, 42);
    paint_ship();
    save_icon("ship");

    open_page(9, 7);
    stamp(1, 1, FIRE, "4444443 .44443. ..443.. ...3...");
    save_icon("marker");
}
