/* Making a bitmap, and changing its pixels. The arithmetic is exact, since play may read them. */
#include "dunlin/bitmap.h"

#include "core/causes.h"
#include "dunlin/draw.h"
#include "dunlin/memory.h"
#include "dunlin/texture.h"
#include "render/image_file.h"

#include <math.h>
#include <string.h>

bool dn_bitmap_check_size(int64_t width, int64_t height) {
    if (width < 1 || height < 1) {
        return dn_fail("an image of %lld by %lld has no pixels", (long long)width,
                       (long long)height);
    }

    return (width <= DN_TEXTURE_SIDE_LIMIT && height <= DN_TEXTURE_SIDE_LIMIT) ||
           dn_fail("%lld by %lld pixels is over the limit of %d a side", (long long)width,
                   (long long)height, DN_TEXTURE_SIDE_LIMIT);
}

dn_bitmap *dn_bitmap_create(int width, int height) {
    if (!dn_bitmap_check_size(width, height)) {
        DN_REFUSE("%s", dn_error());
        return NULL;
    }

    dn_bitmap *bitmap =
        dn_alloc(sizeof *bitmap + (size_t)width * (size_t)height * sizeof(dn_color));

    *bitmap = (dn_bitmap){width, height, (dn_color *)(bitmap + 1)};
    return bitmap;
}

void dn_bitmap_destroy(dn_bitmap *bitmap) {
    dn_free(bitmap);
}

bool dn_bitmap_is_given(const dn_bitmap *bitmap, const char *call) {
    if (!bitmap) {
        dn_refuse(call, "the bitmap is NULL");
    }

    return bitmap != NULL;
}

static bool holds(const dn_bitmap *bitmap, int x, int y) {
    return x >= 0 && y >= 0 && x < bitmap->width && y < bitmap->height;
}

dn_color dn_bitmap_get(const dn_bitmap *bitmap, int x, int y) {
    return dn_bitmap_is_given(bitmap, __func__) && holds(bitmap, x, y) ? *dn_bitmap_at(bitmap, x, y)
                                                                       : (dn_color){0};
}

void dn_bitmap_set(dn_bitmap *bitmap, int x, int y, dn_color color) {
    if (dn_bitmap_is_given(bitmap, __func__) && holds(bitmap, x, y)) {
        *dn_bitmap_at(bitmap, x, y) = color;
    }
}

/* How many of a row's pixels have their centres before `edge`; none, if that is not a number. */
static int pixels_before(double edge, int count) {
    return edge >= count ? count : edge > 0 ? (int)ceil(edge - 0.5) : 0;
}

dn_irect dn_pixels_in(dn_rect area, int width, int height) {
    int left = pixels_before(area.x, width);
    int top = pixels_before(area.y, height);

    return (dn_irect){left, top, pixels_before((double)area.x + area.w, width) - left,
                      pixels_before((double)area.y + area.h, height) - top};
}

static dn_irect pixels_in(const dn_bitmap *bitmap, dn_rect area) {
    return dn_pixels_in(area, bitmap->width, bitmap->height);
}

void dn_bitmap_fill(dn_bitmap *bitmap, dn_rect area, dn_color color) {
    if (!dn_bitmap_is_given(bitmap, __func__)) {
        return;
    }

    dn_irect box = pixels_in(bitmap, area);

    for (int y = box.y; y < box.y + box.h; y++) {
        for (int x = box.x; x < box.x + box.w; x++) {
            *dn_bitmap_at(bitmap, x, y) = color;
        }
    }
}

/* Porter and Duff's "over", for straight alpha. The weights are out of 255 * 255. */
static dn_color blend(dn_color under, dn_color over) {
    if (over.a == 0 || over.a == 255) {
        return over.a == 0 ? under : over;
    }

    unsigned top = over.a * 255U;
    unsigned bottom = under.a * (255U - over.a);
    unsigned sum = top + bottom;

    return (dn_color){(uint8_t)((over.r * top + under.r * bottom + sum / 2) / sum),
                      (uint8_t)((over.g * top + under.g * bottom + sum / 2) / sum),
                      (uint8_t)((over.b * top + under.b * bottom + sum / 2) / sum),
                      (uint8_t)((sum + 127) / 255)};
}

void dn_bitmap_draw(dn_bitmap *bitmap, const dn_bitmap *source, int x, int y) {
    if (DN_REFUSED_NULL(bitmap) || DN_REFUSED_NULL(source) ||
        DN_REFUSED(bitmap == source, "needs two different bitmaps")) {
        return;
    }

    dn_irect box = pixels_in(
        bitmap, (dn_rect){(float)x, (float)y, (float)source->width, (float)source->height});

    for (int row = box.y; row < box.y + box.h; row++) {
        for (int column = box.x; column < box.x + box.w; column++) {
            dn_color *pixel = dn_bitmap_at(bitmap, column, row);
            *pixel = blend(*pixel, *dn_bitmap_at(source, column - x, row - y));
        }
    }
}

dn_bitmap *dn_bitmap_cropped(const dn_bitmap *bitmap, dn_rect area) {
    if (!dn_bitmap_is_given(bitmap, __func__)) {
        return NULL;
    }

    dn_irect box = pixels_in(bitmap, area);
    if (box.w < 1 || box.h < 1) {
        dn_fail("the area holds none of the bitmap's pixels");
        return NULL;
    }

    dn_bitmap *part = dn_bitmap_create(box.w, box.h);

    for (int y = 0; y < box.h; y++) {
        memcpy(dn_bitmap_at(part, 0, y), dn_bitmap_at(bitmap, box.x, box.y + y),
               (size_t)box.w * sizeof(dn_color));
    }

    return part;
}

dn_bitmap *dn_bitmap_flipped(const dn_bitmap *bitmap, unsigned flip) {
    if (!dn_bitmap_is_given(bitmap, __func__)) {
        return NULL;
    }

    bool swaps = flip & DN_FLIP_DIAGONAL;
    int width = swaps ? bitmap->height : bitmap->width;
    int height = swaps ? bitmap->width : bitmap->height;
    dn_bitmap *flipped = dn_bitmap_create(width, height);

    for (int y = 0; flipped && y < height; y++) {
        for (int x = 0; x < width; x++) {
            int across = flip & DN_FLIP_X ? width - 1 - x : x;
            int down = flip & DN_FLIP_Y ? height - 1 - y : y;

            *dn_bitmap_at(flipped, x, y) =
                swaps ? *dn_bitmap_at(bitmap, down, across) : *dn_bitmap_at(bitmap, across, down);
        }
    }

    return flipped;
}

dn_bitmap *dn_bitmap_flip_over(dn_bitmap *bitmap, unsigned flip) {
    if (!bitmap || flip == 0) {
        return bitmap;
    }

    dn_bitmap *flipped = dn_bitmap_flipped(bitmap, flip);
    dn_bitmap_destroy(bitmap);
    return flipped;
}

dn_bitmap *dn_bitmap_scaled(const dn_bitmap *bitmap, int width, int height) {
    if (!dn_bitmap_is_given(bitmap, __func__)) {
        return NULL;
    }

    if (!dn_bitmap_check_size(width, height)) {
        DN_REFUSE("%s", dn_error());
        return NULL;
    }

    dn_bitmap *scaled = dn_bitmap_create(width, height);

    for (int y = 0; y < height; y++) {
        const dn_color *row = dn_bitmap_at(bitmap, 0, (2 * y + 1) * bitmap->height / (2 * height));

        for (int x = 0; x < width; x++) {
            *dn_bitmap_at(scaled, x, y) = row[(2 * x + 1) * bitmap->width / (2 * width)];
        }
    }

    return scaled;
}
