/* The Unicode bidirectional algorithm (UAX #9). It gives each character a level, which is odd where
 * text runs from right to left, and from the levels the order in which a line is shown. */
#ifndef DUNLIN_TEXT_BIDI_H
#define DUNLIN_TEXT_BIDI_H

#include "dunlin/text.h"

/* Arrays whose storage is reused. All zero is empty. */
typedef struct dn_bidi {
    struct dn_bidi_character *characters;
    struct dn_bidi_link *sequence;
} dn_bidi;

void dn_bidi_reserve(dn_bidi *bidi, int count);
void dn_bidi_free(dn_bidi *bidi);

bool dn_bidi_ends_paragraph(uint32_t code_point);

/* Writes the level of each code point of one paragraph, and returns the paragraph's own: 0 or 1.
 * The caller gives that level to the spaces at the end of any line that it breaks. */
int dn_bidi_resolve(dn_bidi *bidi, const uint32_t *code_points, int count,
                    dn_text_direction direction, uint8_t *levels);

/* Writes the numbers from `first` up to `end` to those places of `order`, as a line with those
 * places of `levels` is shown from left to right. */
void dn_bidi_reorder(const uint8_t *levels, int first, int end, int *order);

#endif
