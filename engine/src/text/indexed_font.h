/* SDL_ttf draws only by code point, and most ligatures and joined forms have none. So it is given
 * the font with a new directory and character map in front, in which every glyph has one. */
#ifndef DUNLIN_TEXT_INDEXED_FONT_H
#define DUNLIN_TEXT_INDEXED_FONT_H

#include "dunlin/base.h"

enum {
    /* Add a glyph's index to this. The last plane is for private use, and has room for all. */
    DN_GLYPH_PLANE = 0x100000
};

/* Returns an array that is a font, and that ends with a whole copy of the file. */
uint8_t *dn_indexed_font_make(const uint8_t *file, size_t size);

#endif
