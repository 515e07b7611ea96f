/* The asset kind "font": a face, and the faces that supply the characters it lacks. */
#ifndef DUNLIN_TEXT_FONT_H
#define DUNLIN_TEXT_FONT_H

#include "dunlin/resource.h"
#include "text/face.h"

enum {
    DN_FALLBACK_LIMIT = 8
};

typedef struct dn_text_system dn_text_system;
typedef struct dn_text_layout dn_text_layout;
typedef struct dn_layout_cache dn_layout_cache;
typedef struct dn_label_cache dn_label_cache;

typedef struct dn_font {
    /* These four are shared by all fonts. Every call reuses the one layout, so that none
     * allocates. */
    dn_text_system *text;
    dn_text_layout *layout;
    dn_layout_cache *layout_cache;
    dn_label_cache *label_cache;

    dn_face *face; /* NULL only in the default font, if its file is missing */
    dn_face *fallbacks[DN_FALLBACK_LIMIT];
    int fallback_count;
} dn_font;

/* The first face that has the character: the font's own, its fallbacks, the default font, then that
 * one's fallbacks. If none has, the font's own. */
dn_face *dn_font_face_for(const dn_font *font, uint32_t code_point);

#endif
