#include "paint.h"

#include <dunlin/dunlin.h>

#include <math.h>
#include <stdlib.h>

const ramp GRASS = {0x3c7446, 0x4c8a48, 0x5c9c4c, 0x6eac52, 0x94c660};
const ramp LEAF = {0x1e4440, 0x2a6444, 0x3e8848, 0x66ac4e, 0xa4d068};
const ramp PINE = {0x16303c, 0x1c4a46, 0x286650, 0x3c845a, 0x68a86c};
const ramp DIRT = {0x7c5c44, 0xa07a52, 0xb89062, 0xc6a270, 0xdcbe8c};
const ramp SAND = {0xa88c68, 0xc8ac7c, 0xe0c890, 0xead6a0, 0xf6e8bc};
const ramp SEA = {0x24508c, 0x2a68a0, 0x3488b4, 0x4cacc4, 0x88d4d4};
const ramp STONE = {0x46405a, 0x686478, 0x888694, 0xa8a6ac, 0xcecac4};
const ramp SLATE = {0x241e34, 0x403852, 0x5c526c, 0x7a7088, 0xa096a8};
const ramp WOOD = {0x44282c, 0x6a4034, 0x8e5c3c, 0xb07c4c, 0xd0a064};
const ramp PLASTER = {0x94808a, 0xbca89c, 0xdcccb0, 0xf0e2c4, 0xfff6e0};
const ramp RED = {0x58243a, 0x86303c, 0xb4463e, 0xd6684a, 0xf09868};
const ramp BLUE = {0x262c54, 0x344478, 0x46649c, 0x6088bc, 0x90b4d8};
const ramp FIRE = {0xc03828, 0xf06c28, 0xffa834, 0xffdc64, 0xfffad0};
const ramp CRYSTAL = {0x303c8c, 0x3c6cc4, 0x48a8e4, 0x84e0f4, 0xe4ffff};

static dn_bitmap *page;
static int origin;

static void require(bool succeeded, const char *what) {
    if (!succeeded) {
        fprintf(stderr, "Could not make %s\n", what);
        exit(EXIT_FAILURE);
    }
}

uint32_t shade(const ramp shades, float light) {
    return shades[(int)dn_clamp(light * SHADES, 0, SHADES - 1)];
}

float noise(int x, int y) {
    dn_random random = {(uint64_t)(uint32_t)x << 32 | (uint32_t)y};
    return (float)dn_random_int(&random, 0, 9999) / 10000;
}

float smooth_noise(float x, float y) {
    int left = (int)floorf(x);
    int top = (int)floorf(y);
    float across = x - (float)left;

    return dn_lerp(dn_lerp(noise(left, top), noise(left + 1, top), across),
                   dn_lerp(noise(left, top + 1), noise(left + 1, top + 1), across), y - (float)top);
}

/* Worley's cellular noise: a pixel belongs to the nearest of some scattered points. */
float stones(int x, int y, float width, float height) {
    dn_vec2 here = {(float)x / width, (float)y / height};
    float nearest = 9;
    float second = 9;
    float light = 0;

    for (int i = 0; i < 9; i++) {
        int column = (int)here.x + i % 3 - 1;
        int row = (int)here.y + i / 3 - 1;
        dn_vec2 point = {(float)column + 0.15f + 0.7f * noise(column, row),
                         (float)row + 0.15f + 0.7f * noise(row, column + 99)};
        float away = dn_vec2_distance(here, point);

        second = fminf(second, fmaxf(away, nearest));
        if (away < nearest) {
            nearest = away;
            light = 0.45f + 0.25f * noise(column + 7, row) + 0.3f * (point.y - here.y) +
                    0.12f * (point.x - here.x);
        }
    }

    return second - nearest < 1.1f / fminf(width, height) ? light - 0.3f : light;
}

void open_page(int width, int height) {
    page = dn_bitmap_create(width, height);
    origin = 0;
    require(page, "a page");
}

void save_page(const char *name) {
    char path[64];

    snprintf(path, sizeof path, "art/%s.png", name);
    require(dn_bitmap_save(page, path), path);
    dn_bitmap_destroy(page);
}

void move_origin(int x) {
    origin = x;
}

void dot(int x, int y, uint32_t color) {
    if (color) {
        dn_bitmap_set(page, origin + x, y, dn_rgb(color));
    }
}

void darken(int x, int y, float share) {
    dn_color under = dn_bitmap_get(page, origin + x, y);
    dn_bitmap_set(page, origin + x, y, dn_color_lerp(under, dn_rgb(0x1a1838), share));
}

void box(int x, int y, int width, int height, uint32_t color) {
    for (int i = 0; i < width * height; i++) {
        dot(x + i % width, y + i / width, color);
    }
}

void oval(float x, float y, float half_width, float half_height, uint32_t color) {
    ball(x, y, half_width, half_height, (ramp){color, color, color, color, color}, 0);
}

void ball(float x, float y, float half_width, float half_height, const ramp shades, float rough) {
    for (int row = (int)(y - half_height) - 2; (float)row < y + half_height + 2; row++) {
        for (int column = (int)(x - half_width) - 2; (float)column < x + half_width + 2; column++) {
            float across = ((float)column + 0.5f - x) / half_width;
            float down = ((float)row + 0.5f - y) / half_height;
            float bump = rough * (smooth_noise((float)column / 2.2f, (float)row / 1.7f) - 0.5f);
            float out = across * across + down * down;

            if (out <= 1 + bump) {
                dot(column, row,
                    shade(shades, 0.62f - 0.18f * across - 0.32f * down - 0.15f * out + bump));
            }
        }
    }
}

void slab(int x, int y, int width, int height, const ramp shades) {
    box(x, y, width, height, shades[1]);
    box(x, y, width - 1, height - 1, shades[3]);
    box(x + 1, y + 1, width - 2, height - 2, shades[2]);
}

void masonry(int x, int y, int width, int height, const ramp shades) {
    for (int i = 0; i < width * height; i++) {
        int column = x + i % width;
        int row = y + i / width;

        dot(column, row, shade(shades, stones(column, row, 7, 5)));
    }
}

void stamp(int x, int y, const uint32_t *colors, const char *rows) {
    for (int column = x; *rows; rows++, column++) {
        if (*rows == ' ') {
            column = x - 1;
            y++;
        } else if (*rows != '.') {
            dot(column, y, colors[*rows - '0']);
        }
    }
}

void outline(void) {
    static const int beside[4][2] = {{0, 1}, {1, 0}, {-1, 0}, {0, -1}};
    dn_bitmap *before = dn_bitmap_flipped(page, 0);

    require(before, "an outline");
    for (int i = 0; i < page->width * page->height; i++) {
        for (int side = 0; side < 4 && before->pixels[i].a == 0; side++) {
            dn_color inside = dn_bitmap_get(before, i % page->width + beside[side][0],
                                            i / page->width + beside[side][1]);
            if (inside.a == 255) {
                page->pixels[i] = dn_color_lerp(inside, dn_rgb(INK), 0.78f);
            }
        }
    }

    dn_bitmap_destroy(before);
}

FILE *create_file(const char *folder, const char *name, const char *suffix) {
    char path[64];

    snprintf(path, sizeof path, "%s/%s%s", folder, name, suffix);

    FILE *file = fopen(path, "wb");
    require(file, path);
    return file;
}

void finish_file(FILE *file) {
    require(!ferror(file) && fclose(file) == 0, "a file");
}
