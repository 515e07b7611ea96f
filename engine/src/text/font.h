/* The asset kind "font": a face, and the faces that supply the characters it lacks. */
#ifndef DUNLIN_TEXT_FONT_H
#define DUNLIN_TEXT_FONT_H

#include "dunlin/resource.h"
#include "text/face.h"

enum {
    DN_FALLBACK_LIMIT = 8
};

typedef struct dn_fonts dn_fonts;
typedef struct dn_text_layout dn_text_layout;
typedef struct dn_layout_cache dn_layout_cache;

typedef struct dn_font {
    dn_fonts *fonts;
    dn_face *face; /* NULL only in the default font, if its file is missing */
    dn_face *fallbacks[DN_FALLBACK_LIMIT];
    int fallback_count;
} dn_font;

/* Adds the loader. `folder` holds default.ttf and any fallback-1.ttf, fallback-2.ttf and so on;
 * NULL looks first in "dunlin-fonts" beside the program. Destroy every dn_assets first. */
dn_fonts *dn_fonts_create(dn_resources *resources, const char *folder);
void dn_fonts_destroy(dn_fonts *fonts);

/* The one layout that every call reuses, so that none allocates. */
dn_text_layout *dn_fonts_layout(dn_fonts *fonts);
dn_layout_cache *dn_fonts_layout_cache(dn_fonts *fonts);

/* The first face that has the character: the font's own, its fallbacks, the default font, then that
 * one's fallbacks. If none has, the font's own. */
dn_face *dn_font_face_for(const dn_font *font, uint32_t code_point);

#endif
