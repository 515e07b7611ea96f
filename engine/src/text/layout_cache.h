/* The layouts of long texts, kept so that drawing one again takes time only for its visible lines.
 */
#ifndef DUNLIN_TEXT_LAYOUT_CACHE_H
#define DUNLIN_TEXT_LAYOUT_CACHE_H

#include "text/layout.h"

/* All zero is empty. */
struct dn_layout_cache {
    struct dn_cached_layout *entries;
    uint64_t clock; /* counts look-ups */
};

/* Call it also when a font goes, since layouts point to faces. */
void dn_layout_cache_clear(dn_layout_cache *cache);

/* Returns a layout that has taken on `style`, until the cache next changes, or NULL. */
const dn_text_layout *dn_layout_cache_find(dn_layout_cache *cache, const dn_font *font,
                                           dn_text_source source, const dn_full_style *style);

/* Keeps a copy. */
void dn_layout_cache_put(dn_layout_cache *cache, const dn_font *font, dn_text_source source,
                         const dn_text_layout *layout);

#endif
