/* Turning a font's characters into pixels. */
#ifndef DUNLIN_TEXT_RASTERIZER_H
#define DUNLIN_TEXT_RASTERIZER_H

#include "dunlin/base.h"

typedef struct dn_rasterizer dn_rasterizer;

/* How much of each pixel a glyph covers. */
typedef struct dn_coverage {
    uint8_t *pixels; /* an array whose storage is reused */
    int width, height;
    int left, top; /* of the first pixel, from the pen's place on the baseline */
} dn_coverage;

/* Borrows the font file's bytes. Returns NULL if they are not a font. */
dn_rasterizer *dn_rasterizer_create(const uint8_t *bytes, size_t size);
void dn_rasterizer_destroy(dn_rasterizer *rasterizer);

/* How many places within a pixel the pen can take, at a size in pixels. */
int dn_rasterizer_phases(float size);

/* Draws with the pen moved right by `phase` of those places. Sizes go in quarters of a pixel.
 * Returns false if the glyph is blank, damaged or absurdly large. */
bool dn_rasterize(dn_rasterizer *rasterizer, uint32_t code_point, float size, int phase,
                  dn_coverage *glyph);

/* Makes `grown` the glyph with every edge moved outwards by `width` pixels. SDL_ttf's own outlines
 * are hollow, and only whole pixels wide. */
void dn_coverage_grow(const dn_coverage *glyph, float width, dn_coverage *grown);

#endif
