/* A tile's picture, box and flips, from its tileset and the flags in its number. */
#include "map/tile_image.h"

#include <math.h>

static uint32_t frame_at(const dn_tile_entry *entry, double seconds) {
    double length = (double)entry->frames[entry->frame_count - 1].end_ms;

    /* The nudge keeps a sum of steps that should land on a frame's start from falling short. */
    double ms = seconds > 0 && isfinite(seconds) ? seconds * 1000 + 1e-3 : 0;
    ms = entry->holds ? ms : fmod(ms, length);

    int low = 0;
    for (int high = entry->frame_count - 1; low < high;) {
        int middle = (low + high) / 2;

        if ((double)entry->frames[middle].end_ms <= ms) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }

    return entry->frames[low].id;
}

static void set_box(dn_tile_image *image, const dn_tileset_model *tileset, dn_vec2 size) {
    dn_vec2 scale = {size.x / image->source.w, size.y / image->source.h};
    dn_vec2 shown = size;

    if (tileset->keeps_aspect) {
        scale.x = dn_fmin(scale.x, scale.y);
        scale.y = scale.x;
        shown = (dn_vec2){image->source.w * scale.x, image->source.h * scale.y};
    }

    /* Turned on its side, a tile still stands on the bottom left. */
    if (image->flip & DN_FLIP_DIAGONAL) {
        size = (dn_vec2){size.y, size.x};
        shown = (dn_vec2){shown.y, shown.x};
    }

    image->box = (dn_rect){tileset->offset.x * scale.x + (size.x - shown.x) / 2,
                           tileset->offset.y * scale.y - (size.y + shown.y) / 2, shown.x, shown.y};
}

static void set_orientation(dn_tile_image *image, dn_tile tile, dn_orientation orientation) {
    image->flip =
        (tile & DN_TILE_FLIP_X ? DN_FLIP_X : 0U) | (tile & DN_TILE_FLIP_Y ? DN_FLIP_Y : 0U);

    if (orientation != DN_ORIENTATION_HEXAGONAL) {
        image->flip |= tile & DN_TILE_FLIP_DIAGONAL ? DN_FLIP_DIAGONAL : 0U;
        return;
    }

    int sixths = (tile & DN_TILE_FLIP_DIAGONAL ? 1 : 0) + (tile & DN_TILE_TURN_120 ? 2 : 0);
    if (sixths == 3) {
        image->flip ^= DN_FLIP_X | DN_FLIP_Y;
    } else {
        image->rotation = (float)sixths * DN_PI / 3;
    }
}

bool dn_tile_image_at(const dn_map_model *map, dn_tile tile, const dn_vec2 *size,
                      const double *seconds, dn_tile_image *image) {
    const dn_tileset_model *tileset = dn_map_tileset_of(map, tile);
    if (!tileset) {
        return false;
    }

    uint32_t id = dn_tile_id_in(tileset, tile);
    dn_tile_picture own = dn_tileset_picture(tileset, id);
    const dn_tile_entry *entry = seconds ? dn_tileset_entry(tileset, id) : NULL;
    dn_tile_picture shown = entry && entry->frame_count > 0
                                ? dn_tileset_picture(tileset, frame_at(entry, *seconds))
                                : own;
    if (!own.texture || !shown.texture) {
        return false;
    }

    /* Every frame is stretched to the size of the tile that is animated. */
    dn_vec2 natural = {own.source.w, own.source.h};

    *image = (dn_tile_image){.texture = shown.texture, .source = shown.source};
    set_orientation(image, tile, map->map.orientation);
    set_box(image, tileset, size ? *size : (tileset->fits_grid ? map->map.cell_size : natural));
    return true;
}

dn_affine dn_tile_image_pose(const dn_tile_image *image) {
    dn_rect box = image->box;
    dn_vec2 across = {image->flip & DN_FLIP_X ? -box.w : box.w, 0};
    dn_vec2 down = {0, image->flip & DN_FLIP_Y ? -box.h : box.h};
    bool diagonal = image->flip & DN_FLIP_DIAGONAL;

    dn_affine centered = {dn_vec2_scale(diagonal ? down : across, 1 / image->source.w),
                          dn_vec2_scale(diagonal ? across : down, 1 / image->source.h),
                          {-across.x / 2, -down.y / 2}};
    dn_vec2 middle = {box.x + box.w / 2, box.y + box.h / 2};

    return dn_affine_multiply(dn_affine_from(middle, image->rotation, (dn_vec2){1, 1}), centered);
}
