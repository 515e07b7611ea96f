/* The ground of a place is one picture, worked out pixel by pixel from its plan. */
#include "makers.h"

#include <math.h>
#include <string.h>

enum {
    WALL_HEIGHT = 30
};

static const ramp PAVING = {0x8c7c74, 0xa09084, 0xbcac98, 0xc8baa4, 0xd8ccb4};

static char ground_under(const place *of, int x, int y) {
    return ground_at(of, x / CELL, y / CELL);
}

/* From 0 to 1: how much of the ground within `reach` cells has one of the letters. Its level curves
 * are rounded and a little ragged, and 0.5 is the border. */
static float cover(const place *of, const char *letters, int x, int y, float reach) {
    float found = 0;
    float all = 0;

    for (int i = 0; i < 49; i++) {
        int column = x / CELL + i % 7 - 3;
        int row = y / CELL + i / 7 - 3;
        float weight = reach - hypotf((float)column + 0.5f - (float)x / CELL,
                                      (float)row + 0.5f - (float)y / CELL);
        if (weight > 0) {
            found += strchr(letters, ground_at(of, column, row)) ? weight : 0;
            all += weight;
        }
    }

    return found / all + 0.16f * (smooth_noise((float)x / 7, (float)y / 7) - 0.5f);
}

static float patches(int x, int y) {
    return 0.6f * smooth_noise((float)x / 37, (float)y / 23) +
           0.3f * smooth_noise((float)x / 9, (float)y / 6) + 0.1f * noise(x, y / 2);
}

static uint32_t soil(const ramp shades, int x, int y) {
    float grit = noise(x / 2, y + 500);
    return grit < 0.02f ? shades[grit < 0.01f ? 1 : 4] : shade(shades, 0.4f + 0.4f * patches(x, y));
}

static uint32_t boards(int along, int across) {
    int shifted = along + across / 6 * 17;
    bool is_gap = across % 6 == 5 || shifted % 44 == 0;
    float grain = 0.1f * noise(shifted / 44, across / 6) + 0.04f * noise(shifted / 7, across);

    return is_gap ? WOOD[1] : shade(WOOD, 0.5f + grain);
}

static uint32_t rug(const place *of, int x, int y) {
    for (int inset = 1; inset < 6; inset++) {
        if (ground_under(of, x - inset, y - inset) != 'r' ||
            ground_under(of, x + inset, y + inset) != 'r') {
            return inset == 3 || inset == 4 ? FIRE[2] : RED[0];
        }
    }

    int diamond = (int)(fabsf((float)(x % CELL) - 7.5f) + fabsf((float)(y % CELL) - 7.5f));
    return diamond < 2 ? FIRE[2] : RED[diamond == 6 ? 2 : 1];
}

static uint32_t water(const place *of, int x, int y, float wet) {
    float depth = fminf(cover(of, "~=", x, y, 3), 1);
    bool is_ripple = smooth_noise((float)x / 7, (float)y * 0.9f) > 0.88f;

    if (wet < 0.56f || (wet > 0.74f && wet < 0.78f && patches(x, y) > 0.45f)) {
        return of->floor == '.' ? 0xe8f8f0 : SEA[3];
    }

    return shade(SEA,
                 1.5f - 1.25f * depth + (is_ripple ? 0.2f : 0) - (of->floor == '.' ? 0 : 0.3f));
}

static uint32_t land(const place *of, int x, int y) {
    float tuft = 0.1f * (noise(x, y / 2) - 0.5f);
    float sand = cover(of, ":~=", x, y, 1.3f) + tuft;
    float path = cover(of, ",c", x, y, 1.1f) + tuft;

    if (cover(of, "c", x, y, 1.3f) > 0.5f) {
        return shade(PAVING, stones(x, y, 10, 7) + 0.05f);
    }

    if (sand > 0.5f) {
        return sand < 0.56f ? SAND[1] : soil(SAND, x, y);
    }

    if (path > 0.45f) {
        return path < 0.53f ? DIRT[1] : soil(DIRT, x, y);
    }

    return fmaxf(path, sand - 0.05f) > 0.38f ? GRASS[1] : shade(GRASS, 0.2f + 0.6f * patches(x, y));
}

static uint32_t cave_floor(const place *of, int x, int y) {
    if (cover(of, "c", x, y, 1.2f) > 0.5f) {
        return shade(STONE, stones(x, y, 11, 8));
    }

    return patches(x, y) > 0.6f ? shade(SLATE, stones(x, y, 9, 6) + 0.1f) : soil(SLATE, x, y);
}

static uint32_t floor_at(const place *of, int x, int y) {
    char letter = ground_under(of, x, y);
    float wet = cover(of, "~=", x, y, 1.3f);

    if (letter == 'r') {
        return rug(of, x, y);
    }

    if (letter == '=' || of->floor == '_') {
        return boards(x, y);
    }

    if (wet > 0.5f) {
        return water(of, x, y, wet);
    }

    if (of->floor == ';') {
        return wet > 0.36f ? SLATE[1] : cave_floor(of, x, y);
    }

    return wet > 0.3f ? SAND[1] : land(of, x, y);
}

static bool is_wall(const place *of, int x, int y) {
    return of->floor == '_' ? ground_under(of, x, y) == '#' : cover(of, "#", x, y, 1) > 0.5f;
}

/* `up` is the height over the floor to the south. Above the wall's face is its top. */
static uint32_t wall_at(const place *of, int x, int y, int up) {
    if (up > WALL_HEIGHT && of->floor == '.') {
        return up < WALL_HEIGHT + 3 ? GRASS[4] : shade(GRASS, 0.1f + 0.6f * patches(x, y));
    }

    if (up > WALL_HEIGHT) {
        bool is_rim = up < WALL_HEIGHT + 3;

        for (int i = 0; i < 9; i += 2) {
            int beside = x + 3 * (i % 3 - 1);

            is_rim |=
                !is_wall(of, beside, y + 3 * (i / 3 - 1)) || !is_wall(of, beside, y + WALL_HEIGHT);
        }

        return is_rim ? (of->floor == '_' ? WOOD[2] : SLATE[2]) : 0x120e1e;
    }

    if (of->floor != '_') {
        return shade(of->floor == '.' ? STONE : SLATE,
                     stones(x, y, 9, 14) - 0.25f + 0.35f * (float)up / WALL_HEIGHT);
    }

    if (up < 10) {
        return WOOD[up == 9 ? 3 : (x % 5 == 0 || up == 1 ? 0 : 1)];
    }

    return x % 48 < 3 ? WOOD[1] : PLASTER[up > WALL_HEIGHT - 4 ? 1 : 2];
}

static void scatter_plants(const place *of) {
    static const uint32_t petals[] = {0xfff6e0, 0xffdc64, 0xf4a0b4, 0xa8c4ff};

    for (int i = 0; i < columns_of(of) * rows_of(of); i++) {
        int x = (int)(noise(i, 1) * (float)(columns_of(of) * CELL));
        int y = (int)(noise(i, 2) * (float)(rows_of(of) * CELL));

        if (cover(of, ".", x, y, 1.2f) < 0.85f) {
            continue;
        }

        if (smooth_noise((float)x / 50, (float)y / 50) > 0.62f) {
            uint32_t petal = petals[(int)(noise(x / 60, y / 60) * 4)];
            stamp(x, y, (uint32_t[]){GRASS[0], petal, FIRE[2]}, ".1. 121 .1. .0.");
        } else {
            stamp(x, y, GRASS, i % 2 ? "..4.. 4.3.4 .101." : "3..3 1.1. .00.");
        }
    }
}

void paint_ground(const place *of) {
    for (int x = 0; x < columns_of(of) * CELL; x++) {
        int up = 2 * WALL_HEIGHT;

        for (int y = rows_of(of) * CELL - 1; y >= 0; y--) {
            up = is_wall(of, x, y) ? up + 1 : 0;
            dot(x, y, up ? wall_at(of, x, y, up) : floor_at(of, x, y));

            bool is_under_pier =
                ground_under(of, x, y) == '~' && ground_under(of, x - 3, y - 5) == '=';
            if (!up && (is_wall(of, x - 2, y - 5) || is_under_pier)) {
                darken(x, y, 0.3f);
            }
        }
    }

    scatter_plants(of);
}
