#include "stage.h"

#include "dunlin/memory.h"
#include "platform/system.h"
#include "render/page.h"
#include "resource/owners.h"

#include <stdio.h>
#include <stdlib.h>

test_stage stage;

static bool is_usual;
static bool is_mid_frame; /* as a failed case may leave it */

void stage_close(void) {
    if (!stage.renderer) {
        return;
    }

    dn_free(stage.pixels);
    dn_assets_destroy(stage.assets);
    dn_resources_destroy(stage.resources);
    dn_renderer_destroy(stage.renderer);

    stage = (test_stage){0};
    is_usual = false;
    is_mid_frame = false;
}

void stage_open(dn_renderer_desc desc) {
    stage_close();

    stage.backend = desc.backend;
    stage.resources = dn_resources_create(&(dn_resources_desc){.root = test_folder()});
    desc.resources = stage.resources;
    desc.window.headless = true;

    stage.renderer = dn_renderer_create(&desc);
    if (!stage.renderer) {
        fail_msg("%s", dn_error());
    }

    stage.assets = dn_assets_create(stage.resources);

    /* Each time, so that it runs before the exit handlers of a driver that has just been loaded. */
    atexit(stage_close);
}

bool stage_has(dn_backend_kind backend) {
    return backend != DN_BACKEND_GLES || !dn_is_windows();
}

void stage_use(dn_backend_kind backend) {
    if (!stage_has(backend)) {
        skip();
    }

    if (is_usual && !is_mid_frame && stage.backend == backend) {
        dn_assets_destroy(stage.assets);
        stage.assets = dn_assets_create(stage.resources);
        return;
    }

    stage_open(
        (dn_renderer_desc){.width = STAGE_WIDTH, .height = STAGE_HEIGHT, .backend = backend});
    assert_int_equal(test_count_logged("is not available"), 0);
    is_usual = true;
}

void stage_use_files(dn_backend_kind backend) {
    stage_close();
    stage_use(backend);
}

static void begin_frame(void) {
    is_mid_frame = true;
    dn_renderer_begin_frame(stage.renderer, &(dn_frame_desc){.clear = DN_BLACK});
}

dn_canvas *stage_screen(void) {
    begin_frame();
    return dn_renderer_begin_screen(stage.renderer, stage.assets);
}

dn_canvas *stage_world(const dn_camera *camera, float alpha) {
    begin_frame();
    return dn_renderer_begin_world(stage.renderer, stage.assets, camera, alpha);
}

void stage_end_frame(void) {
    dn_renderer_end_frame(stage.renderer);
    is_mid_frame = false;

    dn_free(stage.pixels);
    stage.pixels = dn_renderer_capture(stage.renderer, &stage.width, &stage.height);
    assert_non_null(stage.pixels);
}

void stage_finish(void) {
    dn_renderer_end_pass(stage.renderer);
    stage_end_frame();
}

dn_id stage_texture(dn_texture_desc desc) {
    static int made;
    char name[32];

    snprintf(name, sizeof name, "made-%d", made++);
    desc.name = name;

    dn_id id = dn_texture_define(stage.assets, &desc);
    assert_true(id != 0);
    return id;
}

static dn_id filled_texture(int width, int height, const dn_color *color) {
    dn_color *pixels = dn_alloc(sizeof *pixels * width * height);

    for (int i = 0; i < width * height; i++) {
        pixels[i] = color ? *color : coded_texel(i % width, i / width);
    }

    dn_id id = stage_texture((dn_texture_desc){.width = width, .height = height, .pixels = pixels});
    dn_free(pixels);
    return id;
}

dn_id stage_solid(int width, int height, dn_color color) {
    return filled_texture(width, height, &color);
}

dn_id stage_coded(int width, int height) {
    return filled_texture(width, height, NULL);
}

dn_color coded_texel(int x, int y) {
    return (dn_color){(uint8_t)(20 + x * 13), (uint8_t)(30 + y * 17), 200, 255};
}

dn_color stage_pixel(int x, int y) {
    assert_in_range(x, 0, stage.width - 1);
    assert_in_range(y, 0, stage.height - 1);
    return stage.pixels[y * stage.width + x];
}

int color_distance(dn_color a, dn_color b) {
    return dn_max_int(dn_max_int(abs(a.r - b.r), abs(a.g - b.g)),
                      dn_max_int(abs(a.b - b.b), abs(a.a - b.a)));
}

int stage_count(dn_color color) {
    int count = 0;

    for (int i = 0; i < stage.width * stage.height; i++) {
        count += color_distance(stage.pixels[i], color) == 0;
    }

    return count;
}

dn_rect stage_extent(dn_color color) {
    int left = stage.width, top = stage.height, right = 0, bottom = 0;

    for (int i = 0; i < stage.width * stage.height; i++) {
        if (color_distance(stage.pixels[i], color) == 0) {
            left = dn_min_int(left, i % stage.width);
            top = dn_min_int(top, i / stage.width);
            right = dn_max_int(right, i % stage.width + 1);
            bottom = i / stage.width + 1;
        }
    }

    return right > left ? (dn_rect){left, top, right - left, bottom - top} : (dn_rect){0};
}

void stage_assert_pixel(int x, int y, dn_color color, int slack, const char *file, int line) {
    dn_color found = stage_pixel(x, y);

    if (color_distance(found, color) > slack) {
        print_error("pixel (%d, %d) is %d %d %d %d, not %d %d %d %d\n", x, y, found.r, found.g,
                    found.b, found.a, color.r, color.g, color.b, color.a);
        _fail(file, line);
    }
}

void stage_assert_block(dn_color color, dn_rect block, const char *file, int line) {
    dn_rect found = stage_extent(color);
    int count = stage_count(color);

    if (found.x != block.x || found.y != block.y || found.w != block.w || found.h != block.h ||
        count != (int)(block.w * block.h)) {
        print_error("found %d pixels in (%g, %g, %g, %g), not all of (%g, %g, %g, %g)\n", count,
                    found.x, found.y, found.w, found.h, block.x, block.y, block.w, block.h);
        _fail(file, line);
    }
}
