#include "text/glyph_image.h"

#include "core/array.h"
#include "core/min_max.h"

#include <math.h>
#include <string.h>

bool dn_glyph_image_reset(dn_glyph_image *image, dn_rect box) {
    const float furthest = INT16_MAX / 2.0f;

    if (!(box.w > 0 && box.h > 0 && fmaxf(box.w, box.h) <= DN_GLYPH_SIDE_LIMIT &&
          fmaxf(fabsf(box.x), fabsf(box.y)) <= furthest)) {
        return false;
    }

    image->left = (int)floorf(box.x);
    image->top = (int)floorf(box.y);
    image->width = dn_max_int((int)ceilf(box.x + box.w) - image->left, 1);
    image->height = dn_max_int((int)ceilf(box.y + box.h) - image->top, 1);
    arrsetlen(image->pixels, (size_t)(image->width * image->height));
    memset(image->pixels, 0, arrlenu(image->pixels) * sizeof *image->pixels);
    return true;
}

/* Transparent outside the image. */
static dn_color pixel_of(const dn_glyph_image *image, int x, int y) {
    bool is_inside = x >= 0 && x < image->width && y >= 0 && y < image->height;
    return is_inside ? image->pixels[y * image->width + x] : (dn_color){0};
}

/* The colour at a place in the image, for a pixel that spans `step` of the image's. */
typedef dn_color sample_fn(const dn_glyph_image *image, dn_vec2 place, dn_vec2 step);

static dn_color sample_nearest(const dn_glyph_image *image, dn_vec2 place, dn_vec2 step) {
    (void)step;

    /* At a scale such as 1.5 centres fall on edges, and must do so alike in every glyph. */
    const float tie = 1.0f / 256;
    return pixel_of(image, (int)floorf(place.x + tie), (int)floorf(place.y + tie));
}

/* A tent filter, which is bilinear when it enlarges. */
static dn_color sample_smoothly(const dn_glyph_image *image, dn_vec2 place, dn_vec2 step) {
    dn_vec2 radius = {dn_clamp(step.x, 1, (float)image->width),
                      dn_clamp(step.y, 1, (float)image->height)};
    float r = 0, g = 0, b = 0, a = 0, total = 0;

    for (int y = (int)floorf(place.y - radius.y); (float)y < place.y + radius.y; y++) {
        for (int x = (int)floorf(place.x - radius.x); (float)x < place.x + radius.x; x++) {
            float weight = dn_max(radius.x - fabsf((float)x + 0.5f - place.x), 0) *
                           dn_max(radius.y - fabsf((float)y + 0.5f - place.y), 0);
            dn_color pixel = pixel_of(image, x, y);

            r += weight * (float)pixel.r;
            g += weight * (float)pixel.g;
            b += weight * (float)pixel.b;
            a += weight * (float)pixel.a;
            total += weight;
        }
    }

    return (dn_color){(uint8_t)lroundf(r / total), (uint8_t)lroundf(g / total),
                      (uint8_t)lroundf(b / total), (uint8_t)lroundf(a / total)};
}

static bool stretch(const dn_glyph_image *image, dn_rect box, sample_fn *sample,
                    dn_glyph_image *result) {
    const float least_side = 1.0f / 64;

    if (fminf(box.w, box.h) < least_side || !dn_glyph_image_reset(result, box)) {
        return false;
    }

    dn_vec2 step = {(float)image->width / box.w, (float)image->height / box.h};

    for (int y = 0; y < result->height; y++) {
        for (int x = 0; x < result->width; x++) {
            dn_vec2 place = {((float)(result->left + x) + 0.5f - box.x) * step.x,
                             ((float)(result->top + y) + 0.5f - box.y) * step.y};
            result->pixels[y * result->width + x] = sample(image, place, step);
        }
    }

    return true;
}

bool dn_glyph_image_magnify(const dn_glyph_image *image, dn_rect box, dn_glyph_image *result) {
    return stretch(image, box, sample_nearest, result);
}

bool dn_glyph_image_resample(const dn_glyph_image *image, dn_rect box, dn_glyph_image *result) {
    return stretch(image, box, sample_smoothly, result);
}

static uint8_t blend(uint8_t under, uint8_t over, int alpha) {
    return (uint8_t)((over * alpha + under * (UINT8_MAX - alpha) + UINT8_MAX / 2) / UINT8_MAX);
}

void dn_glyph_image_paint(dn_glyph_image *image, const dn_glyph_image *layer, dn_color color) {
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            dn_color *under = &image->pixels[y * image->width + x];
            dn_color shape =
                pixel_of(layer, x + image->left - layer->left, y + image->top - layer->top);
            int alpha = shape.a * color.a / UINT8_MAX;

            *under = (dn_color){blend(under->r, color.r, alpha), blend(under->g, color.g, alpha),
                                blend(under->b, color.b, alpha), blend(under->a, UINT8_MAX, alpha)};
        }
    }
}

void dn_glyph_image_whiten(dn_glyph_image *image) {
    for (int i = 0; i < image->width * image->height; i++) {
        image->pixels[i] = dn_white_of(image->pixels[i].a);
    }
}

void dn_glyph_image_harden(dn_glyph_image *image) {
    for (int i = 0; i < image->width * image->height; i++) {
        image->pixels[i] = dn_white_of(image->pixels[i].a > UINT8_MAX / 2 ? UINT8_MAX : 0);
    }
}

/* Growing is a morphological dilation by a disc, whose edge is smoothed. */

static bool is_interior(const dn_glyph_image *image, int x, int y) {
    return (pixel_of(image, x, y).a & pixel_of(image, x - 1, y).a & pixel_of(image, x + 1, y).a &
            pixel_of(image, x, y - 1).a & pixel_of(image, x, y + 1).a) == UINT8_MAX;
}

/* A disc whose coverage falls from full to none over the last pixel before `radius`. */
static void stamp(dn_glyph_image *grown, int center_x, int center_y, float radius) {
    int extent = (int)ceilf(radius) - 1;

    for (int y = -extent; y <= extent; y++) {
        dn_color *row = &grown->pixels[(center_y + y) * grown->width + center_x];

        for (int x = -extent; x <= extent; x++) {
            if (row[x].a < UINT8_MAX) {
                float cover = dn_clamp(radius - sqrtf((float)(x * x + y * y)), 0, 1);
                row[x] = dn_white_of(dn_max_int((int)(cover * UINT8_MAX), row[x].a));
            }
        }
    }
}

bool dn_glyph_image_grow(const dn_glyph_image *image, float width, dn_glyph_image *grown) {
    int margin = (int)ceilf(width);
    dn_rect box = {(float)(image->left - margin), (float)(image->top - margin),
                   (float)(image->width + 2 * margin), (float)(image->height + 2 * margin)};

    if (!dn_glyph_image_reset(grown, box)) {
        return false;
    }

    /* A pixel's coverage says how far across it the edge lies, which keeps the outline smooth. */
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            float cover = (float)pixel_of(image, x, y).a / UINT8_MAX;

            if (cover > 0) {
                stamp(grown, x + margin, y + margin, is_interior(image, x, y) ? 1 : width + cover);
            }
        }
    }

    return true;
}
