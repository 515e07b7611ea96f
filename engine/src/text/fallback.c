/* Choosing the face that shows a grapheme. */
#include "text/font.h"

#include <utf8proc.h>

enum {
    TEXT_PRESENTATION = 0xFE0E,
    EMOJI_PRESENTATION = 0xFE0F,
};

typedef enum presentation {
    EITHER,
    PLAIN,
    COLORED,
} presentation;

/* What is wanted of a face. */
typedef struct need {
    const uint32_t *code_points;
    int length;
    presentation look;
} need;

bool dn_is_invisible(uint32_t code_point) {
    return utf8proc_get_property((int32_t)code_point)->ignorable;
}

/* By Unicode's report on emoji (UTS #51). The pictographs that are emoji by default are the wide
 * ones. Others become emoji through a selector, a skin tone or a joiner. */
static presentation presentation_of(const uint32_t *grapheme, int length) {
    const utf8proc_property_t *first = utf8proc_get_property((int32_t)grapheme[0]);
    bool is_pictograph = first->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC;

    if (length > 1 && (grapheme[1] == TEXT_PRESENTATION || grapheme[1] == EMOJI_PRESENTATION)) {
        return grapheme[1] == TEXT_PRESENTATION ? PLAIN : COLORED;
    }

    return (is_pictograph && (first->charwidth == 2 || length > 1)) ||
                   first->boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR
               ? COLORED
               : EITHER;
}

static bool shows(const dn_face *face, uint32_t code_point) {
    return dn_face_glyph(face, code_point) != DN_MISSING_GLYPH || dn_is_invisible(code_point);
}

/* HarfBuzz composes a letter and its accent, if the face has them only as one. */
static bool suits(const dn_face *face, need wanted) {
    if (!face || (wanted.look != EITHER && face->has_colors != (wanted.look == COLORED))) {
        return false;
    }

    uint32_t base = wanted.code_points[0];
    bool shows_rest = true;

    for (int i = 1; i < wanted.length; i++) {
        uint32_t composed;

        if (hb_unicode_compose(hb_unicode_funcs_get_default(), base, wanted.code_points[i],
                               &composed) &&
            shows(face, composed)) {
            base = composed;
        } else {
            shows_rest &= shows(face, wanted.code_points[i]);
        }
    }

    return shows_rest && shows(face, base);
}

/* A font of emoji has wide digits and spaces, which are only parts of its keycaps. */
static bool may_stand_in(const dn_face *face, need wanted) {
    return suits(face, wanted) &&
           !(face->has_colors && wanted.length == 1 && wanted.code_points[0] <= '9');
}

static dn_face *find_in_font(const dn_font *font, need wanted) {
    if (suits(font->face, wanted)) {
        return font->face;
    }

    for (int i = 0; i < font->fallback_count; i++) {
        if (may_stand_in(font->fallbacks[i], wanted)) {
            return font->fallbacks[i];
        }
    }

    return NULL;
}

static dn_face *find_face(const dn_font *font, need wanted) {
    dn_face *face = find_in_font(font, wanted);

    if (!face) {
        face = find_in_font(dn_default_font(font->text), wanted);
    }

    if (!face) {
        do {
            face = dn_font_open_fallback(font->text);
        } while (face && !may_stand_in(face, wanted));
    }

    return face;
}

dn_face *dn_font_face_for(const dn_font *font, const uint32_t *grapheme, int length) {
    presentation look = presentation_of(grapheme, length);
    dn_face *face = find_face(font, (need){grapheme, length, look});

    if (!face && look != EITHER) {
        face = find_face(font, (need){grapheme, length, EITHER});
    }

    if (!face && length > 1) {
        face = find_face(font, (need){grapheme, 1, EITHER});
    }

    return face ? face : font->face;
}
