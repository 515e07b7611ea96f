/* Markup such as "[color=#ffcc00]ten[/color] coins", read into the text that shows and spans that
 * say how. docs/text.md lists the tags.
 *
 * Nothing between U+2068 and its U+2069 is a tag. Those enclose each value that is put into a
 * message, so a value stays text without having been escaped. */
#ifndef DUNLIN_TEXT_MARKUP_H
#define DUNLIN_TEXT_MARKUP_H

#include "dunlin/controls.h"
#include "dunlin/optional.h"
#include "dunlin/resource.h"
#include "dunlin/translation.h"

struct dn_json;

typedef enum dn_span_kind {
    DN_SPAN_TEXT,
    DN_SPAN_IMAGE, /* its text is U+FFFC */
    DN_SPAN_KEY,   /* its text is a prompt, which is drawn on a key cap */
} dn_span_kind;

typedef struct dn_text_span {
    size_t start; /* in the text that shows. It lasts until the next one starts */
    dn_span_kind kind;
    dn_id font_name; /* zero is the style's */
    float size;
    dn_optional_color color;
    bool waves, shakes;
    dn_id image;
    dn_rect source; /* all zero is the whole image, until dn_markup_load */

    const struct dn_font *font; /* from dn_markup_load */
} dn_text_span;

/* All zero is empty. The arrays' storage is reused. */
typedef struct dn_markup {
    const char *source;
    char *text;          /* with a terminator */
    dn_text_span *spans; /* at least one */

    /* From dn_markup_load. */
    uint64_t shape; /* a hash of all that moves glyphs; zero if nothing does */
    float largest_size;
    bool has_pictures; /* images or key caps */
} dn_markup;

/* Either may be NULL. Without controls, any action's name passes. */
typedef struct dn_prompts {
    const dn_controls *controls;
    const dn_translator *translator;
} dn_prompts;

/* `size` is that of the text outside any tag. Fails at the first fault, quoting the tag. */
bool dn_markup_read(dn_markup *markup, const char *source, float size, dn_prompts prompts);
void dn_markup_free(dn_markup *markup);

/* Finds the fonts and images that the spans name. `font` and `size` are the style's. */
void dn_markup_load(dn_markup *markup, dn_assets *assets, const struct dn_font *font, float size);

/* The span that holds a byte of the text that shows. */
const dn_text_span *dn_markup_span_at(const dn_markup *markup, size_t offset);

/* Whether text is sound as markup. The second asks that only of a translation whose source is
 * sound, and only if that has a tag or the translation seems to be meant to. */
bool dn_markup_check(const char *text);
bool dn_markup_check_translation(const char *source, const char *translation);

/* To give printf a format that is markup, hide its brackets first. In the result, bring those back,
 * which also escapes all that the values brought. Both texts are arrays of core/array.h. */
const char *dn_markup_hide_brackets(const char *format, char **hidden)
    __attribute__((format_arg(1)));
void dn_markup_restore_brackets(const char *format, const char *formatted, char **restored);

/* For a loader. In a check, broken markup in a string is a fault of its file, and the fonts and
 * images that it names are followed. Otherwise the file loads, and the text shows as it is. */
void dn_markup_check_json(const struct dn_json *at);

/* An image is an em high. */
static inline float dn_span_image_width(const dn_text_span *span) {
    return span->source.h > 0 ? span->size * span->source.w / span->source.h : 0;
}

#endif
