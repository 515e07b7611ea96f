/* `dunlin render-map`: a Tiled map as a picture. */
#include "tools.h"

#include "core/path.h"
#include "data/file.h"
#include "dunlin/log.h"
#include "map/maps.h"
#include "render/renderer.h"
#include "resource/owners.h"

#include <math.h>

/* The whole pixels that tmxrasterizer 1.8 shows: the cells, and room for each layer's offset. */
static dn_rect frame_of(const dn_map *map) {
    dn_rect cells = map->bounds;
    dn_vec2 before = {0, 0};
    dn_vec2 after = {0, 0};

    /* It finds this frame's left as it does the top, even where that cuts tiles off. */
    if (map->infinite && map->orientation == DN_ORIENTATION_ISOMETRIC) {
        cells.x = (float)(map->cells.x + map->cells.y) * map->cell_size.x / 2;
    }

    /* Nor does it follow a lone row or column that is shifted. */
    if (!map->infinite && (map->orientation == DN_ORIENTATION_STAGGERED ||
                           map->orientation == DN_ORIENTATION_HEXAGONAL)) {
        cells.x = 0;
        cells.y = 0;
    }

    for (int i = 0; i < map->layer_count; i++) {
        const dn_map_layer *layer = dn_map_layer_at(map, i);
        dn_vec2 offset = layer->kind == DN_MAP_GROUP ? (dn_vec2){0, 0} : layer->offset;

        before = (dn_vec2){fmaxf(before.x, ceilf(-offset.x)), fmaxf(before.y, ceilf(-offset.y))};
        after = (dn_vec2){fmaxf(after.x, ceilf(offset.x)), fmaxf(after.y, ceilf(offset.y))};
    }

    return (dn_rect){truncf(cells.x) - before.x, truncf(cells.y) - before.y,
                     truncf(cells.w) + before.x + after.x, truncf(cells.h) + before.y + after.y};
}

static bool draw(dn_renderer *renderer, dn_assets *assets, const char *path, const char *out) {
    const dn_map *map = dn_map_get(assets, dn_asset(path));
    if (!map) {
        return false;
    }

    dn_rect frame = frame_of(map);
    if (!(frame.w >= 1 && frame.h >= 1 && frame.w <= DN_TEXTURE_SIDE_LIMIT &&
          frame.h <= DN_TEXTURE_SIDE_LIMIT)) {
        return dn_fail("%s: its picture would be %.0f by %.0f pixels, but the limits of a side are "
                       "1 and %d",
                       path, (double)frame.w, (double)frame.h, DN_TEXTURE_SIDE_LIMIT);
    }

    dn_window_resize(dn_renderer_window(renderer), (int)frame.w, (int)frame.h);
    dn_renderer_begin_frame(renderer, &(dn_frame_desc){0});
    dn_map_draw_still(dn_renderer_begin_screen(renderer, assets), map,
                      (dn_vec2){-frame.x, -frame.y});
    dn_renderer_end_pass(renderer);
    dn_renderer_end_frame(renderer);
    return dn_renderer_screenshot(renderer, out);
}

static bool render_map(char **operands, int count, const char *option) {
    (void)count;
    (void)option;

    /* `render-map *.tmx` must not cost the second map. */
    if (!dn_path_has_suffix(operands[1], ".png") && dn_file_exists(operands[1])) {
        return dn_fail("%s: exists and is not a .png file, so it is not replaced", operands[1]);
    }

    dn_resources *resources = dn_resources_create(NULL);
    dn_renderer *renderer = dn_renderer_create(&(dn_renderer_desc){
        .resources = resources,
        .window = {.width = 1, .height = 1, .headless = true},
        .scaling = DN_SCALING_WINDOW,
        .backend = DN_BACKEND_SOFTWARE,
    });

    dn_assets *assets = dn_assets_create(resources);
    bool drawn = renderer && dn_resources_add_module(resources, &dn_map_module, NULL) &&
                 draw(renderer, assets, operands[0], operands[1]);

    dn_assets_destroy(assets);
    dn_resources_destroy(resources);
    dn_renderer_destroy(renderer);
    return drawn;
}

const dn_tool dn_tool_render_map = {
    .name = "render-map",
    .operands = "MAP OUT.png",
    .summary = "draw a Tiled map into a PNG file",
    .details = "Draws the tile layers, image layers and tile objects of a TMX or JSON map on\n"
               "transparency, framed as Tiled's tmxrasterizer frames them. Animations are at\n"
               "their start, and there is no parallax.\n",
    .least = 2,
    .most = 2,
    .run = render_map,
};
