/* Fonts in AngelCode's BMFont format: a list of characters, each a rectangle on a page's image. */
#ifndef DUNLIN_TEXT_BITMAP_FONT_H
#define DUNLIN_TEXT_BITMAP_FONT_H

#include "dunlin/resource.h"
#include "text/glyph_image.h"

#include <hb.h>

typedef struct dn_bitmap_glyph {
    int code_point; /* -1 for the one that stands for missing characters */
    int x, y, width, height;
    int left, top; /* from the pen's place at the top of the line */
    int advance;
    int page;
    int channel; /* a bit for each of blue, green, red and alpha */
} dn_bitmap_glyph;

typedef struct dn_kerning_pair {
    int first, second; /* code points */
    int amount;
} dn_kerning_pair;

typedef struct dn_bitmap_page {
    int id;
    char *file;
    struct dn_bitmap *image;
} dn_bitmap_page;

/* Lengths are in pixels, and the pointers are arrays. */
typedef struct dn_bitmap_font {
    int size, line_height, baseline;
    int is_packed; /* each channel of a page has other glyphs */
    bool has_soft_edges;
    dn_bitmap_glyph *glyphs; /* by index, in order of their code points */
    dn_kerning_pair *pairs;  /* in order */
    dn_bitmap_page *pages;
} dn_bitmap_font;

/* Reads a file and its pages, or fails with NULL. */
dn_bitmap_font *dn_bitmap_font_load(const dn_load *load);

/* Does nothing with NULL. */
void dn_bitmap_font_destroy(dn_bitmap_font *font);

/* It borrows the font, and its units are pixels. */
hb_font_t *dn_bitmap_font_create_shaper(dn_bitmap_font *font);

/* Returns false if the glyph is blank. */
bool dn_bitmap_font_draw(const dn_bitmap_font *font, uint32_t index, dn_glyph_image *image);

/* Adds what a file in the text, XML or binary form says, in the file's order. */
bool dn_bitmap_font_parse(dn_bitmap_font *font, const uint8_t *bytes, size_t size);

#endif
