#include "unit/map/cove.h"

#include "app/app_state.h"
#include "render/image_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

DN_TYPE_DEFINE(Crab, DN_FIELDS(DN_FIELD(Crab, speed), DN_FIELD(Crab, gold), DN_FIELD(Crab, angry),
                               DN_FIELD(Crab, shell), DN_FIELD(Crab, friend)));

test_cove cove;

static const char palette_letters[] = "rgbywm.";
static const uint32_t palette[] = {0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0xffffff, 0xff00ff, 0};

void cove_close(void) {
    if (cove.app) {
        dn_app_destroy(cove.app);
    }

    dn_free(cove.pixels);
    cove = (test_cove){0};
}

void cove_open(void) {
    static const dn_scene_desc scene = {.name = "cove"};
    static const dn_app_desc desc = {.scenes = {&scene},
                                     .components = {DN_TYPE(Crab)},
                                     .width = COVE_WIDTH,
                                     .height = COVE_HEIGHT};
    static bool closes_at_exit;

    cove_close();
    cove_image("sheet.png", 2, 4, "rgby");
    cove.app = RIG_TRY(&desc, "--user-dir", test_path("user"));
    assert_non_null(cove.app);
    cove.scene = dn_app_scene(cove.app, 0);
    cove.world = cove.scene->world;

    if (!closes_at_exit) {
        closes_at_exit = atexit(cove_close) == 0;
    }
}

void cove_image(const char *name, int columns, int scale, const char *letters) {
    int width = columns * scale;
    int height = (int)strlen(letters) / columns * scale;
    dn_color *pixels = dn_alloc(sizeof *pixels * width * height);

    for (int i = 0; i < width * height; i++) {
        char letter = letters[i / width / scale * columns + i % width / scale];
        pixels[i] = dn_rgb(palette[strchr(palette_letters, letter) - palette_letters]);
    }

    assert_true(dn_png_write(test_write(name, ""), pixels, width, height));
    dn_free(pixels);
}

void cove_copy_files(const char *folder) {
    static const char *const names[] = {"all.tmx",    "all.tmj", "old.json", "things.tsx",
                                        "things.tsj", "rock.tx", "rock.tj"};
    char from[512];
    char to[512];

    for (size_t i = 0; i < DN_COUNT_OF(names); i++) {
        snprintf(from, sizeof from, PROJECT_DIR "/tests/unit/map/files/%s", names[i]);
        snprintf(to, sizeof to, "%s/%s", folder, names[i]);
        test_write(to, test_read(from));
    }

    snprintf(to, sizeof to, "%s/sheet.png", folder);
    cove_image(to, 2, 4, "rgby");
}

dn_id cove_write(const char *text) {
    static int written;
    char name[32];

    snprintf(name, sizeof name, "%d.%s", written++, text[0] == '{' ? "tmj" : "tmx");
    test_write(name, text);
    return dn_asset(name);
}

const dn_map *cove_load(const char *text) {
    return dn_map_get(cove.scene->assets, cove_write(text));
}

void cove_place(const char *text) {
    if (dn_alive(cove.world, cove.level)) {
        dn_destroy(cove.world, cove.level);
    }

    cove.level = dn_map_place(cove.world, cove_write(text), NULL);
    if (dn_entity_is_null(cove.level)) {
        fail_msg("%s", dn_error());
    }
}

dn_tiles cove_ground(void) {
    return dn_map_tiles(cove.world, cove.level, "ground");
}

void cove_draw(void) {
    int width = 0;
    int height = 0;

    dn_scene_stack_draw(cove.app->stack, &(dn_frame_desc){.clear = DN_BLACK}, 1);
    dn_free(cove.pixels);
    cove.pixels = dn_renderer_capture(cove.app->renderer, &width, &height);
}

dn_color cove_pixel(int x, int y) {
    return cove.pixels[y * COVE_WIDTH + x];
}

bool same_color(dn_color a, dn_color b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static char letter_of(dn_color color) {
    for (size_t i = 0; i < DN_COUNT_OF(palette); i++) {
        if (same_color(color, dn_rgb(palette[i]))) {
            return palette_letters[i];
        }
    }

    return '?';
}

const char *cove_letters(int x, int y, int columns, int rows, int step) {
    static char letters[(COVE_WIDTH + 1) * COVE_HEIGHT];
    char *next = letters;

    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            *next++ = letter_of(cove_pixel(x + column * step, y + row * step));
        }

        *next++ = row + 1 < rows ? ' ' : '\0';
    }

    return letters;
}
