/* One font file: outlines, colour pictures or a BMFont. HarfBuzz chooses and places the glyphs of
 * each kind, in the font's own units. */
#ifndef DUNLIN_TEXT_FACE_H
#define DUNLIN_TEXT_FACE_H

#include "text/bitmap_font.h"
#include "text/rasterizer.h"

enum {
    DN_MISSING_GLYPH = 0
};

typedef struct dn_face {
    uint64_t serial; /* never reused, so cached glyphs cannot pass to a later face */
    hb_font_t *shaper;
    uint8_t *bytes;            /* an array; NULL in a BMFont */
    dn_rasterizer *rasterizer; /* NULL if it has no outlines */
    dn_bitmap_font *bitmaps;   /* NULL unless it is a BMFont */

    bool has_colors;
    bool lacks_box;      /* its own glyph for missing characters is blank */
    float pixel_size;    /* of a pixel font, the pixels in an em; otherwise zero */
    uint32_t digits[10]; /* their glyphs */

    /* In ems. */
    float unit;
    float baseline; /* below the top of a line */
    float line_height;

    /* For when it stands in for another face. The shift is downwards, in that one's ems. */
    float fallback_scale, fallback_shift;
} dn_face;

/* Copies the bytes. Returns NULL if they are not a TrueType or OpenType font that can be drawn. */
dn_face *dn_face_create(const uint8_t *bytes, size_t size, uint64_t serial);

/* Takes over `bitmaps`. */
dn_face *dn_face_of_bitmaps(dn_bitmap_font *bitmaps, uint64_t serial);

/* Does nothing with NULL. */
void dn_face_destroy(dn_face *face);

/* DN_MISSING_GLYPH if it has none. */
uint32_t dn_face_glyph(const dn_face *face, uint32_t code_point);

/* The size that it is set in when `size` is asked for: a pixel font takes whole multiples. */
float dn_face_fit_size(const dn_face *face, float size);

/* The rest is in face_draw.c. */

/* The box round a glyph, in ems from its pen, with y down. It has no width if the glyph is blank.
 */
dn_rect dn_face_ink(const dn_face *face, uint32_t glyph);

/* How many places within a pixel the pen can take, at a size in pixels. */
int dn_face_phases(const dn_face *face, float size);

typedef enum dn_glyph_paint {
    DN_GLYPH_BLANK, /* or damaged */
    DN_GLYPH_TINTED,
    DN_GLYPH_COLORED, /* it keeps its own colours, whatever the text's */
} dn_glyph_paint;

dn_glyph_paint dn_face_draw(const dn_face *face, dn_glyph_form form, dn_glyph_image *image,
                            dn_glyph_image *scratch);

#endif
