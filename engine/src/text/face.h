/* One font file. HarfBuzz places its glyphs, in the font's own units, and SDL_ttf draws them. */
#ifndef DUNLIN_TEXT_FACE_H
#define DUNLIN_TEXT_FACE_H

#include "text/rasterizer.h"

#include <hb.h>

typedef struct dn_face {
    uint64_t serial; /* never reused, so cached glyphs cannot pass to a later face */
    uint8_t *bytes;
    dn_rasterizer *rasterizer;
    hb_font_t *shaper;
    uint32_t *code_points; /* an array, by glyph index: SDL_ttf draws only by code point */

    /* In ems. */
    float unit;
    float baseline; /* below the top of a line */
    float line_height;
} dn_face;

/* Copies the bytes. Returns NULL if they are not a TrueType or OpenType font with outlines. */
dn_face *dn_face_create(const uint8_t *bytes, size_t size, uint64_t serial);

/* Does nothing with NULL. */
void dn_face_destroy(dn_face *face);

bool dn_face_has(const dn_face *face, uint32_t code_point);

/* A code point that draws the glyph, or else one that draws the box for missing characters. */
uint32_t dn_face_code_point(const dn_face *face, uint32_t glyph_index);

#endif
