#include "fixture.h"

#include "data/file.h"
#include "dunlin/memory.h"
#include "resource/owners.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static press open_press(dn_resources *resources, dn_renderer *renderer) {
    press shop = {.resources = resources, .renderer = renderer};

    shop.text = dn_text_system_create(renderer, resources);
    shop.assets = dn_assets_create(resources);
    return shop;
}

static dn_resources *create_resources(void) {
    return dn_resources_create(&(dn_resources_desc){.root = test_folder()});
}

press press_for_measuring(void) {
    return open_press(create_resources(), NULL);
}

press press_for_drawing(dn_backend_kind backend, int density) {
    dn_resources *resources = create_resources();
    dn_renderer *renderer = dn_renderer_create(&(dn_renderer_desc){
        .resources = resources,
        .window = {.width = PAGE_WIDTH * density,
                   .height = PAGE_HEIGHT * density,
                   .headless = true},
        .width = PAGE_WIDTH,
        .height = PAGE_HEIGHT,
        .backend = backend,
    });

    assert_non_null(renderer);
    assert_string_equal(dn_renderer_name(renderer), dn_backend_names[backend]);
    return open_press(resources, renderer);
}

void press_close(press *shop) {
    dn_free(shop->pixels);
    dn_assets_destroy(shop->assets);
    dn_text_system_destroy(shop->text);

    if (shop->renderer) {
        dn_renderer_destroy(shop->renderer);
    }

    dn_resources_destroy(shop->resources);
}

dn_canvas *page_begin(press *shop) {
    dn_renderer_begin_frame(shop->renderer, &(dn_frame_desc){.clear = DN_BLACK});
    return dn_renderer_begin_screen(shop->renderer, shop->assets);
}

void page_end(press *shop) {
    dn_renderer_end_pass(shop->renderer);
    dn_renderer_end_frame(shop->renderer);

    dn_free(shop->pixels);
    shop->pixels = dn_renderer_capture(shop->renderer, &shop->width, &shop->height);
    assert_non_null(shop->pixels);
}

void page_of_text(press *shop, const char *text, dn_vec2 position, dn_text_style style) {
    dn_draw_text(page_begin(shop), text, position, &style);
    page_end(shop);
}

dn_color pixel_at(const press *shop, int x, int y) {
    return shop->pixels[y * shop->width + x];
}

dn_rect ink_box(const press *shop) {
    dn_vec2 low = {shop->width, shop->height};
    dn_vec2 high = {0, 0};

    for (int y = 0; y < shop->height; y++) {
        for (int x = 0; x < shop->width; x++) {
            dn_color pixel = pixel_at(shop, x, y);

            if (pixel.r || pixel.g || pixel.b) {
                low = (dn_vec2){fminf(low.x, x), fminf(low.y, y)};
                high = (dn_vec2){fmaxf(high.x, x + 1), y + 1};
            }
        }
    }

    return high.x > 0 ? (dn_rect){low.x, low.y, high.x - low.x, high.y - low.y} : (dn_rect){0};
}

double ink_area(const press *shop) {
    double area = 0;

    for (int i = 0; i < shop->width * shop->height; i++) {
        area += (shop->pixels[i].r + shop->pixels[i].g + shop->pixels[i].b) / (3 * 255.0);
    }

    return area;
}

dn_id copy_font(const char *path, const char *name) {
    size_t size;
    uint8_t *bytes = dn_file_read(path, &size);
    assert_non_null(bytes);

    test_write_bytes(name, bytes, size);
    dn_free(bytes);
    return dn_asset(name);
}

void list_assets(press *shop, const char *members) {
    char manifest[1024];

    snprintf(manifest, sizeof manifest, "{\"assets\": {%s}}", members);
    test_write("manifest.json", manifest);
    assert_true(dn_resources_load_manifest(shop->resources, "manifest.json"));
}
