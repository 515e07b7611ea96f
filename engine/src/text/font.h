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

/* The first face that has the whole grapheme: the font's own, its fallbacks, the default font, then
 * that one's fallbacks. An emoji goes to a face with colours if there is one. Failing those, it is
 * the first that has the grapheme's start, or else the font's own. */
dn_face *dn_font_face_for(const dn_font *font, const uint32_t *grapheme, int length);

/* Logs a character the first time that it shows as a box. */
void dn_font_report_missing(const dn_font *font, uint32_t code_point);

/* Reads markup, which lasts until the next call. Broken markup is logged once, and gives NULL. */
const struct dn_markup *dn_font_read_markup(const dn_font *font, dn_assets *assets,
                                            const char *source, float size);

/* Whether it is a joiner, a mark of direction or the like, which needs no glyph. */
bool dn_is_invisible(uint32_t code_point);

/* Opens the default font's next fallback. Returns NULL if there is none. */
dn_face *dn_font_open_fallback(dn_text_system *text);
const dn_font *dn_default_font(const dn_text_system *text);

/* The player's, but in play the game's own, so that play measures alike in every language. */
hb_language_t dn_text_language(const dn_text_system *text);

#endif
