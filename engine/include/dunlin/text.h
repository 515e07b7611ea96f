/* Drawing and measuring UTF-8 text. Unless the style asks for markup, every character stands for
 * itself, so a player's text is safe to pass. Invalid UTF-8 shows as U+FFFD.
 *
 *     dn_draw_text(canvas, "Low tide", (dn_vec2){20, 20}, &(dn_text_style){.size = DN_SOME(32)});
 *
 * Layout is the same at every zoom and pixel density, and measuring needs no canvas. Nothing is
 * kept from the arguments. A NULL style is all defaults. NULL text, and a style with a negative or
 * non-finite length, are refused. Use all of this from the main thread. */
#ifndef DUNLIN_TEXT_H
#define DUNLIN_TEXT_H

#include "dunlin/optional.h"
#include "dunlin/resource.h"

DN_BEGIN_API

typedef struct dn_canvas dn_canvas;

/* Which part of each line is at the position's x. */
typedef enum dn_text_align {
    DN_TEXT_LEFT = 0,
    DN_TEXT_CENTER = 1,
    DN_TEXT_RIGHT = 2,
} dn_text_align;

/* Which part of the whole text is at the position's y. */
typedef enum dn_text_valign {
    DN_TEXT_TOP = 0,
    DN_TEXT_MIDDLE = 1,
    DN_TEXT_BOTTOM = 2,
} dn_text_valign;

/* A paragraph's base direction, which orders its words in different scripts and places its last
 * full stop. Each word runs its own way whatever this is, and `align` is not mirrored. */
typedef enum dn_text_direction {
    DN_TEXT_NATURAL = 0, /* that of its first letter */
    DN_TEXT_LEFT_TO_RIGHT = 1,
    DN_TEXT_RIGHT_TO_LEFT = 2,
} dn_text_direction;

/* Colours the bytes from `start` up to `end`. Where runs overlap, the later one wins. */
typedef struct dn_text_run {
    size_t start, end;
    dn_color color;
} dn_text_run;

typedef struct dn_text_style {
    dn_id font;              /* zero, or a font that fails to load, is the default font */
    dn_optional_number size; /* of the em, in pixels; default 16 */
    dn_optional_color color; /* default: white */
    dn_text_align align;
    dn_text_valign valign;
    dn_optional_number wrap;         /* the widest that a line may be; default: any width */
    dn_optional_number line_spacing; /* a multiple of the font's own; default 1 */

    /* These lie around the measured box, and move nothing. */
    float outline;                   /* its width */
    dn_optional_color outline_color; /* default: black */
    dn_vec2 shadow;                  /* its offset */
    dn_optional_color shadow_color;  /* default: translucent black */

    float fade; /* of all the colours together: 0 is as they are, 1 is invisible */
    const dn_text_run *runs;
    int run_count;
    dn_text_direction direction;

    /* Reads tags, such as "[wave]Press [action=jump][/wave]"; docs/text.md lists them. Text with a
     * broken tag shows as it is written, and is logged once. Offsets count the text that shows. */
    bool markup;

    /* For a typewriter: how many graphemes are drawn; default: all. The rest keep their places. */
    dn_optional_number reveal;
} dn_text_style;

void dn_draw_text(dn_canvas *canvas, const char *text, dn_vec2 position,
                  const dn_text_style *style);

/* The size of the box that the text is drawn in. Empty text is one line high. Wrapping at the
 * measured width gives the same lines. */
dn_vec2 dn_text_measure(dn_assets *assets, const char *text, const dn_text_style *style);

/* How many graphemes show, which is the `reveal` at which all do. */
int dn_text_length(dn_assets *assets, const char *text, const dn_text_style *style);

/* The caret before the byte at `offset`, relative to the position that the text is drawn at. It has
 * no width and is one line high. An offset past the end is the end. */
dn_rect dn_text_caret(dn_assets *assets, const char *text, size_t offset,
                      const dn_text_style *style);

/* The byte offset of the caret nearest to `point`, which is relative in the same way. It is never
 * inside a grapheme, such as a letter with its accents or an emoji. */
size_t dn_text_offset_at(dn_assets *assets, const char *text, dn_vec2 point,
                         const dn_text_style *style);

/* The boxes, relative in the same way, that cover the text between two carets: one for each line,
 * or more where directions mix. Writes up to `capacity`, and returns how many there are. */
size_t dn_text_selection(dn_assets *assets, const char *text, size_t start, size_t end,
                         const dn_text_style *style, dn_rect *boxes, size_t capacity);

DN_END_API

#endif
