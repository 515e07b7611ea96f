/* Short texts as they were last measured or painted, so that showing one again shapes nothing.
 *
 * Labels lie end to end in two blocks of a fixed size, as in a semi-space collector. New ones go
 * into one block, and so does any that is found in the other. When it is full, the other is emptied
 * and takes its place. So a label in use stays, however many pass through, and none allocates. */
#ifndef DUNLIN_TEXT_LABEL_CACHE_H
#define DUNLIN_TEXT_LABEL_CACHE_H

#include "text/glyph_cache.h"
#include "text/layout.h"

/* All that a label's shape depends on, besides its text. It has no padding. */
typedef struct dn_label_style {
    uint64_t font; /* its address, mixed with the language and the shape of any markup */
    float size, wrap, line_spacing;
    uint8_t align, valign;
    uint16_t direction;

    /* These are zero for one that is only measured. */
    float scale; /* device pixels to a unit */
    float outline;
    dn_vec2 shadow;
} dn_label_style;

typedef struct dn_label_key {
    dn_label_style style;
    const char *text;
    uint32_t length; /* under DN_LONG_TEXT */
    uint32_t hash;
} dn_label_key;

typedef struct dn_label_glyph {
    const dn_cached_glyph *image;
    int16_t x, y;    /* of the pen, in device pixels from the text's position */
    uint16_t offset; /* of its cluster's first byte */
    uint8_t coat;
    uint8_t beat; /* of its cluster */
} dn_label_glyph;

typedef struct dn_label {
    dn_label_style style; /* these four are the cache's */
    uint32_t length, hash;
    uint32_t room;

    uint32_t glyph_count;
    uint64_t edition; /* of the glyph cache, when it was painted; zero if it has not been */
    dn_vec2 size;
    dn_label_glyph glyphs[]; /* `room` of them, and then the text */
} dn_label;

/* All zero is empty. */
struct dn_label_cache {
    struct dn_label_block *current, *earlier;
};

/* With `scale` zero, for measuring. */
dn_label_key dn_label_key_of(const dn_font *font, const dn_full_style *style, float scale,
                             const char *text);

/* A label lasts until the next call of either. The first gives NULL if there is none. The second
 * replaces any that has the key with one that has no size and no glyphs yet. */
dn_label *dn_label_cache_find(dn_label_cache *cache, const dn_label_key *key);
dn_label *dn_label_cache_add(dn_label_cache *cache, const dn_label_key *key, size_t room);

/* Call it also when a font goes, since another may take its address. */
void dn_label_cache_clear(dn_label_cache *cache);

#endif
