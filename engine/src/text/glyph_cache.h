/* Rasterised glyphs, packed into a bounded ring of sheets. When the last is full the oldest is
 * dropped, and those of its glyphs that are still wanted are drawn again. */
#ifndef DUNLIN_TEXT_GLYPH_CACHE_H
#define DUNLIN_TEXT_GLYPH_CACHE_H

#include "render/quads.h"
#include "text/face.h"

enum {
    DN_GLYPH_SHEET_LIMIT = 8,
    /* In pixels. Glyphs within both of these fit on a sheet. */
    DN_GLYPH_SIZE_LIMIT = 512,
    DN_GLYPH_OUTLINE_LIMIT = 32,
};

typedef struct dn_glyph_cache dn_glyph_cache;

typedef struct dn_glyph_key {
    const dn_face *face;
    dn_glyph_form form;
    float outline;      /* in whole quarters of a pixel */
    bool is_silhouette; /* it has none of the glyph's own colours */
} dn_glyph_key;

typedef struct dn_cached_glyph {
    uint64_t hash;
    const dn_texture *sheet;
    int16_t x, y, width, height; /* on the sheet; a blank glyph has no width */
    int16_t left, top;           /* from the pen */
    bool is_colored;             /* it is not to be tinted */
} dn_cached_glyph;

dn_glyph_cache *dn_glyph_cache_create(dn_renderer *renderer);
void dn_glyph_cache_destroy(dn_glyph_cache *cache);

/* Changes whenever glyphs are dropped, and is never zero. */
uint64_t dn_glyph_cache_edition(const dn_glyph_cache *cache);

/* The result lasts as long as the edition. NULL if the renderer has no sheet to give. */
const dn_cached_glyph *dn_glyph_cache_get(dn_glyph_cache *cache, dn_glyph_key key);

#endif
