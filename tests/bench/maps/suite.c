/* Drawing a screenful of a tile map, by the length of its side, with the GPU taken out. The map is
 * a real file: two layers of 32-pixel tiles, one full and one sparse. */
#include "bench.h"

#include "core/array.h"
#include "core/string.h"
#include "data/file.h"
#include "dunlin/log.h"
#include "ecs/module_state.h"
#include "map/maps.h"
#include "render/image_file.h"
#include "render/renderer.h"
#include "resource/owners.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    TILE_SIDE = 32,
    SHEET_SIDE = 3 * TILE_SIDE,
    SMALL_SIDE = 64,
    FRAMES = 400,
};

typedef struct stage {
    char folder[32];
    dn_resources *resources;
    dn_renderer *renderer;
    dn_assets *assets;
    dn_registry *world;
} stage;

static void append(char **text, const char *more) {
    memcpy(arraddnptr(*text, strlen(more)), more, strlen(more));
}

static void append_layer(char **text, int side, int one_in) {
    dn_random random = {(uint64_t)one_in};

    append(text, "<layer name='tiles'><data encoding='csv'>");
    for (int i = 0; i < side * side; i++) {
        bool filled = (i % side + i / side) % one_in == 0;

        arrput(*text, (char)(filled ? '1' + dn_random_bits(&random) % 9 : '0'));
        arrput(*text, ',');
    }

    append(text, "</data></layer>");
}

static bool write_map(const char *path, int side) {
    char *text = NULL;
    char *start = dn_string_format(
        "<map orientation='orthogonal' width='%d' height='%d' tilewidth='32' tileheight='32'>"
        "<tileset firstgid='1' tilewidth='32' tileheight='32'><image "
        "source='sheet.png'/></tileset>",
        side, side);

    append(&text, start);
    append_layer(&text, side, 1);
    append_layer(&text, side, 4);
    append(&text, "</map>");

    bool written = dn_file_write(path, text, arrlenu(text));
    dn_free(start);
    arrfree(text);
    return written;
}

/* The files are needed only while it loads. */
static dn_entity place_map(const stage *run, int side) {
    static const dn_color pixels[SHEET_SIDE * SHEET_SIDE];
    char *sheet = dn_string_format("%s/sheet.png", run->folder);
    char *map = dn_string_format("%s/map.tmx", run->folder);
    bool written = dn_png_write(sheet, pixels, SHEET_SIDE, SHEET_SIDE) && write_map(map, side);
    dn_entity placed = written ? dn_map_place(run->world, dn_asset("map.tmx"), NULL) : DN_NO_ENTITY;

    remove(sheet);
    remove(map);
    dn_free(sheet);
    dn_free(map);
    return placed;
}

/* One cell in every chunk, so that each that is drawn has changes to look up. */
static void change_tiles(const stage *run, dn_entity map, int side) {
    dn_tiles tiles = dn_map_tiles(run->world, map, "tiles");

    for (int y = 0; y < side; y += 16) {
        for (int x = 0; x < side; x += 16) {
            dn_tile_set(&tiles, (dn_cell){x, y}, dn_tile_get(&tiles, (dn_cell){x, y}) % 9 + 1);
        }
    }
}

/* The camera jumps about the whole map, so a large one gets no help from the processor's cache. */
static void draw_frames(bench_trial *trial, const stage *run, int side) {
    dn_camera camera = dn_camera_of((dn_rect){0, 0, 1280, 720});
    dn_random random = {0};

    for (int frame = -1; frame < FRAMES; frame++) {
        int column = 20 + (int)(dn_random_bits(&random) % (unsigned)(side - 44) / 4 * 4);
        int row = 12 + (int)(dn_random_bits(&random) % (unsigned)(side - 28) / 4 * 4);

        if (frame == 0) {
            bench_start(trial);
        }

        dn_camera_jump(&camera, (dn_vec2){column * TILE_SIDE + 5, row * TILE_SIDE + 5});
        dn_renderer_begin_frame(run->renderer, &(dn_frame_desc){.clear = DN_BLACK});
        dn_maps_draw(run->world, dn_renderer_begin_world(run->renderer, run->assets, &camera, 1));
        dn_renderer_end_pass(run->renderer);
        dn_renderer_end_frame(run->renderer);
        trial->checksum += dn_renderer_stats(run->renderer).quads;
    }

    bench_stop(trial, FRAMES * (size_t)dn_renderer_stats(run->renderer).quads);
}

static void measure(bench_trial *trial, stage *run, int side, bool changed) {
    dn_resources_add_module(run->resources, &dn_map_module, NULL);
    run->world = dn_registry_create(NULL);
    dn_module_install(run->world, &dn_map_module, (dn_module_setup){.assets = run->assets});

    dn_entity map = place_map(run, side);
    if (dn_entity_is_null(map)) {
        trial->error = dn_error();
    } else {
        change_tiles(run, map, changed ? side : 0);
        draw_frames(trial, run, side);
    }

    dn_registry_destroy(run->world);
}

static void run_with(bench_trial *trial, size_t side, bool changed) {
    stage run = {.folder = "/tmp/dunlin-bench-XXXXXX"};

    if (trial->n < SMALL_SIDE || trial->n > 4096 || !mkdtemp(run.folder)) {
        trial->error = "it needs a side from 64 to 4096, and a scratch folder";
        return;
    }

    setenv("GALLIUM_NOOP", "1", 1);
    setenv("GALLIUM_THREAD", "0", 1);
    run.resources = dn_resources_create(&(dn_resources_desc){.root = run.folder});
    run.assets = dn_assets_create(run.resources);
    run.renderer = dn_renderer_create(
        &(dn_renderer_desc){.resources = run.resources, .window.headless = true});

    if (run.renderer && strcmp(dn_renderer_name(run.renderer), "gl") == 0) {
        measure(trial, &run, (int)side, changed);
    } else {
        trial->error = "OpenGL is not available";
    }

    dn_assets_destroy(run.assets);
    dn_resources_destroy(run.resources);
    dn_renderer_destroy(run.renderer);
    rmdir(run.folder);
}

static void draw_large(bench_trial *trial) {
    run_with(trial, trial->n, false);
}

static void draw_small(bench_trial *trial) {
    run_with(trial, SMALL_SIDE, false);
}

static void draw_large_changed(bench_trial *trial) {
    run_with(trial, trial->n, true);
}

static void draw_small_changed(bench_trial *trial) {
    run_with(trial, SMALL_SIDE, true);
}

static const bench_entry entries[] = {
    {"draw", "dunlin", draw_large},
    {"draw", "dunlin-64x64", draw_small},
    {"draw-changed", "dunlin", draw_large_changed},
    {"draw-changed", "dunlin-64x64", draw_small_changed},
    {0},
};

const bench_suite bench_maps_suite = {
    .name = "maps",
    .summary = "drawing a screenful of a large tile map, and of a small one; the size is its side",
    .sizes = {4096},
    .lists = {entries},
};
