/* Thickening a glyph, to draw behind it as its outline. */
#ifndef DUNLIN_TEXT_OUTLINE_H
#define DUNLIN_TEXT_OUTLINE_H

#include "text/rasterizer.h"

/* Makes `grown` the glyph with every edge moved outwards by `width` pixels. SDL_ttf's own outlines
 * are hollow, and only whole pixels wide. */
void dn_coverage_grow(const dn_coverage *glyph, float width, dn_coverage *grown);

#endif
