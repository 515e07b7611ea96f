/* The pixels of one glyph, and what is done to them before they go on a sheet. */
#ifndef DUNLIN_TEXT_GLYPH_IMAGE_H
#define DUNLIN_TEXT_GLYPH_IMAGE_H

#include "dunlin/math.h"

enum {
    DN_GLYPH_SIDE_LIMIT = 2048
};

typedef struct dn_glyph_image {
    dn_color *pixels; /* with premultiplied alpha; an array whose storage is reused */
    int width, height;
    int left, top; /* of the first pixel, from the pen's place on the baseline */
} dn_glyph_image;

static inline dn_color dn_white_of(int coverage) {
    uint8_t value = (uint8_t)coverage;
    return (dn_color){value, value, value, value};
}

/* Makes it the transparent pixels that cover `box`. Returns false if they are none, or absurdly
 * many. */
bool dn_glyph_image_reset(dn_glyph_image *image, dn_rect box);

/* Each makes `result` a copy of `image` that is stretched over `box`, and fails as above. The first
 * keeps hard edges. */
bool dn_glyph_image_magnify(const dn_glyph_image *image, dn_rect box, dn_glyph_image *result);
bool dn_glyph_image_resample(const dn_glyph_image *image, dn_rect box, dn_glyph_image *result);

/* Paints a colour on `image` through the shape of `layer`. */
void dn_glyph_image_paint(dn_glyph_image *image, const dn_glyph_image *layer, dn_color color);

/* Each leaves a white silhouette. After the second, every pixel is in it or out of it. */
void dn_glyph_image_whiten(dn_glyph_image *image);
void dn_glyph_image_harden(dn_glyph_image *image);

/* Makes `grown` the silhouette with every edge moved outwards by `width` pixels. SDL_ttf's own
 * outlines are hollow, and only whole pixels wide. */
bool dn_glyph_image_grow(const dn_glyph_image *image, float width, dn_glyph_image *grown);

#endif
