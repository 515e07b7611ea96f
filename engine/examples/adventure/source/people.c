/* Everyone is one figure, in different colours and with a few trimmings. */
#include "makers.h"

enum {
    WIDTH = 18,
    HEIGHT = 28,
    FRAMES = 4,
    FACE = 32,
};

typedef enum view {
    FRONT,
    BACK,
    SIDE,
    VIEWS
} view;

typedef struct person {
    const char *name;
    const uint32_t *hair, *skin, *coat;
    uint32_t trim;
    const uint32_t *hat;
    bool has_beard, has_bun;
    int shorter;
} person;

static const ramp FAIR = {0xb86c5c, 0xdc9878, 0xf4bc94, 0xf8c8a0, 0xffdcb8};
static const ramp DARK = {0x6c3c34, 0x905838, 0xb07448, 0xb87e50, 0xcc9864};
static const ramp SILVER = {0x787890, 0xa0a0b4, 0xc8c8d4, 0xe4e4ec, 0xffffff};

static const person people[] = {
    {"hero", RED, FAIR, BLUE, .trim = 0xffd050},
    {"maren", SILVER, DARK, PINE, .trim = 0xf0e2c4, .has_bun = true},
    {"bruno", WOOD, FAIR, RED, .trim = 0xfff6e0, .has_beard = true},
    {"odo", SILVER, FAIR, FIRE, .trim = 0x344478, .hat = BLUE, .has_beard = true},
    {"pip", SLATE, DARK, GRASS, .trim = 0xf09868, .shorter = 2},
};

/* 0 to 2 are hair, 3 and 4 skin, 5 an eye and 6 a cheek. */
static const char *const heads[VIEWS] = {
    "...111111... ..12221111.. .1221111110. .1111111110. 111101101100 110440444000 "
    "104444444400 .0454444540. .3454444543. ..46444464.. ...333333...",
    "...111111... ..12221111.. .1221111110. .1211111110. 111111111100 111111111100 "
    "111111111000 .1101110100. .3000100003. ..00000000.. ...333333...",
    "...111111... ..12221111.. .12211111111 .11111111111 111111101101 11111044044. "
    "11110444444. .1103444454. .0003444454. ..000446444. ....33333...",
};

static void paint_body(const person *who, view from, int stride, int top) {
    bool is_side = from == SIDE;

    for (int side = -1; side <= 1; side += 2) {
        int x = is_side ? 8 + 2 * stride * side : 8 + (side < 0 ? -2 : 1);
        int lift = !is_side && stride == side;

        box(x, 21, 3, 4 - lift, SLATE[side < 0 ? 2 : 1]);
        box(x, 23 - lift, 3, 2, WOOD[1]);
    }

    slab(5 + is_side, top, 8 - 2 * is_side, 22 - top, who->coat);
    box(5 + is_side, top, 8 - 2 * is_side, 2, who->trim);
    box(from == FRONT ? 10 : 6, top + 2, 2, 2, who->trim);

    for (int side = is_side ? 1 : -1; side <= 1; side += 2) {
        int x = is_side ? 8 - 2 * stride : 8 + 5 * side;
        int length = 3 - who->shorter / 2 + (is_side ? 0 : stride * side);

        box(x, top + 1 + is_side, 2, length, who->coat[side < 0 ? 3 : 1]);
        box(x, top + 1 + is_side + length, 2, 2, who->skin[2]);
    }
}

static void paint_figure(const person *who, view from, int stride) {
    const uint32_t *hair = who->hair;
    int top = 4 + who->shorter - (stride != 0);

    paint_body(who, from, stride, top + 11);
    stamp(3, top,
          (uint32_t[]){hair[1], hair[2], hair[3], who->skin[1], who->skin[3], INK, 0xe8887c},
          heads[from]);

    if (who->has_beard && from != BACK) {
        ball(from == SIDE ? 11 : 9, (float)top + 11, from == SIDE ? 3 : 4.5f, 2.2f, hair, 0);
    }

    if (who->has_bun) {
        ball(from == SIDE ? 5 : 9, (float)top + 0.5f, 3, 2.5f, hair, 0);
    }

    if (who->hat) {
        ball(9, (float)top + 2, 6, 3.2f, who->hat, 0);
        box(2, top + 4, 14, 1, who->hat[1]);
    }
}

static void write_clips(const char *name) {
    static const char *const views[VIEWS] = {"down", "up", "side"};
    FILE *file = create_file("art", name, ".clips.json");

    fprintf(file, "{\"version\": 1, \"image\": \"%s.png\", \"cell\": [%d, %d], ", name, WIDTH,
            HEIGHT);
    fputs("\"pivot\": [9, 23], \"clips\": {\n", file);

    for (int i = 0; i < VIEWS; i++) {
        fprintf(file, "  \"stand_%s\": {\"frames\": [%d]},\n", views[i], i * FRAMES + 1);
        fprintf(file, "  \"walk_%s\": {\"first\": %d, \"count\": %d, \"ms\": 120}%s\n", views[i],
                i * FRAMES, FRAMES, i + 1 < VIEWS ? "," : "}}");
    }

    finish_file(file);
}

static void make_sheet(const person *who) {
    static const int strides[FRAMES] = {1, 0, -1, 0};

    open_page(WIDTH * FRAMES * VIEWS, HEIGHT);
    for (int i = 0; i < FRAMES * VIEWS; i++) {
        move_origin(i * WIDTH);

        for (int spot = 0; spot < 14 * 5; spot++) {
            bool is_corner = (spot / 14 % 4 == 0) && (spot % 14 < 2 || spot % 14 > 11);
            darken(2 + spot % 14, 22 + spot / 14, is_corner ? 0 : 0.3f);
        }

        paint_figure(who, (view)(i / FRAMES), strides[i % FRAMES]);
    }

    outline();
    save_page(who->name);
    write_clips(who->name);
}

static void paint_portrait(const person *who) {
    const uint32_t *skin = who->skin;

    ball(16, 4, who->has_bun ? 5 : 1, who->has_bun ? 3 : 1, who->hair, 0.2f);
    ball(16, 14, 12, 10.5f, who->hair, 0.3f);
    ball(16, 33, 13, 7, who->coat, 0);
    oval(16, 27, 7, 2.6f, who->trim);
    oval(16, 18, 10.5f, 2.2f, skin[1]);
    oval(16, 17.5f, 9, 9, skin[1]);
    oval(15.5f, 17, 8.4f, 8.4f, skin[3]);

    if (who->has_beard) {
        ball(16, 25, 8.5f, 4.5f, who->hair, 0.4f);
    }

    for (int x = 10; x < 22; x += 9) {
        stamp(x, 13, (uint32_t[]){INK, 0xffffff, who->hair[1], 0xe8887c},
              "222 ... 000 100 000 ... 33.");
    }

    box(15, 19, 2, 1, skin[1]);
    stamp(13, 22, RED, "1....1 .1111.");

    for (int lock = 0; lock < 4; lock++) {
        ball(9 + 4.6f * (float)lock, lock % 3 ? 8.5f : 10, 3.8f, 3.6f, who->hair, 0.3f);
    }

    if (who->hat) {
        ball(16, 7, 11, 5.5f, who->hat, 0);
        slab(3, 9, 26, 3, who->hat);
    }
}

void make_people(void) {
    for (size_t i = 0; i < DN_COUNT_OF(people); i++) {
        make_sheet(&people[i]);
    }

    open_page(FACE * (int)DN_COUNT_OF(people), FACE);
    for (size_t i = 0; i < DN_COUNT_OF(people); i++) {
        move_origin((int)i * FACE);
        paint_portrait(&people[i]);
    }

    outline();
    save_page("faces");
}
