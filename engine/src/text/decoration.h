/* What is done to text as it is painted, and leaves its layout alone: the reveal, the colour and
 * motion of spans, and their images and key caps. */
#ifndef DUNLIN_TEXT_DECORATION_H
#define DUNLIN_TEXT_DECORATION_H

#include "text/layout.h"

/* A reveal counts graphemes, other than those that never show, such as marks of direction. These
 * give how many a text has, and the byte at which the first `count` of them end. */
size_t dn_reveal_length(const char *text);
size_t dn_reveal_end(const char *text, float count);

/* A span's colour is as translucent as the text's own. */
static inline dn_color dn_span_color(const dn_text_span *span, dn_color plain) {
    return DN_IS_SOME(span->color)
               ? dn_color_fade(DN_VALUE_OR(span->color, plain), (float)plain.a / UINT8_MAX)
               : plain;
}

/* How far a cluster is from its place. */
dn_vec2 dn_span_motion(const dn_text_span *span, uint8_t beat, float seconds);

/* The text is drawn at `position`, `zoom` times as large as it is laid out. */
void dn_draw_line_pictures(dn_canvas *canvas, const dn_text_layout *layout,
                           const dn_text_line *line, dn_vec2 position, float zoom);

#endif
