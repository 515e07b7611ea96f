/* Thickening a glyph, to draw behind it as its outline. This is a morphological dilation by a disc,
 * whose edge is smoothed. */
#include "text/rasterizer.h"

#include "core/array.h"
#include "dunlin/math.h"

#include <math.h>
#include <string.h>

static bool is_solid(const dn_coverage *glyph, int x, int y) {
    return x >= 0 && x < glyph->width && y >= 0 && y < glyph->height &&
           glyph->pixels[y * glyph->width + x] == UINT8_MAX;
}

static bool is_interior(const dn_coverage *glyph, int x, int y) {
    return is_solid(glyph, x, y) && is_solid(glyph, x - 1, y) && is_solid(glyph, x + 1, y) &&
           is_solid(glyph, x, y - 1) && is_solid(glyph, x, y + 1);
}

/* A disc whose coverage falls from full to none over the last pixel before `radius`. */
static void stamp(dn_coverage *grown, int center_x, int center_y, float radius) {
    int extent = (int)ceilf(radius) - 1;

    for (int y = -extent; y <= extent; y++) {
        uint8_t *row = &grown->pixels[(center_y + y) * grown->width + center_x];

        for (int x = -extent; x <= extent; x++) {
            if (row[x] < UINT8_MAX) {
                float cover = dn_clamp(radius - sqrtf((float)(x * x + y * y)), 0, 1);
                uint8_t value = (uint8_t)(cover * UINT8_MAX);
                row[x] = value > row[x] ? value : row[x];
            }
        }
    }
}

void dn_coverage_grow(const dn_coverage *glyph, float width, dn_coverage *grown) {
    int margin = (int)ceilf(width);

    grown->left = glyph->left - margin;
    grown->top = glyph->top - margin;
    grown->width = glyph->width + 2 * margin;
    grown->height = glyph->height + 2 * margin;
    arrsetlen(grown->pixels, (size_t)(grown->width * grown->height));
    memset(grown->pixels, 0, arrlenu(grown->pixels));

    /* A pixel's coverage says how far across it the edge lies, which keeps the outline smooth. */
    for (int y = 0; y < glyph->height; y++) {
        for (int x = 0; x < glyph->width; x++) {
            float cover = (float)glyph->pixels[y * glyph->width + x] / UINT8_MAX;

            if (cover > 0) {
                stamp(grown, x + margin, y + margin, is_interior(glyph, x, y) ? 1 : width + cover);
            }
        }
    }
}
