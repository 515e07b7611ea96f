/* Turning the outlines of a font's glyphs into pixels. */
#ifndef DUNLIN_TEXT_RASTERIZER_H
#define DUNLIN_TEXT_RASTERIZER_H

#include "text/glyph_image.h"

typedef struct dn_rasterizer dn_rasterizer;

/* A glyph, and how it is to be drawn. */
typedef struct dn_glyph_form {
    uint32_t index;
    float size; /* of the em, in whole quarters of a pixel */
    float pen;  /* how far right of a pixel's edge: a whole number of dn_rasterizer_phases */
    bool hinted;
} dn_glyph_form;

/* Borrows the bytes that dn_indexed_font_make gave. Returns NULL if the font is damaged. */
dn_rasterizer *dn_rasterizer_create(const uint8_t *bytes, size_t size);
void dn_rasterizer_destroy(dn_rasterizer *rasterizer);

/* How many places within a pixel the pen can take, at a size in pixels. */
int dn_rasterizer_phases(float size);

/* Draws in white. Returns false if the glyph is blank, damaged or absurdly large. */
bool dn_rasterize(dn_rasterizer *rasterizer, dn_glyph_form form, dn_glyph_image *image);

#endif
