/* Stepping through UTF-8 that may be invalid, and comparing it. utf8proc does the decoding. */
#ifndef DUNLIN_DATA_UTF8_H
#define DUNLIN_DATA_UTF8_H

#include "dunlin/base.h"

enum {
    DN_REPLACEMENT_CHARACTER = 0xFFFD
};

/* Decodes the code point at `*offset`, which must be below `size`, and moves past it. Each longest
 * invalid run that starts like a sequence gives one U+FFFD, which is the "substitution of maximal
 * subparts" in chapter 3 of the Unicode Standard. */
uint32_t dn_utf8_next(const char *text, size_t size, size_t *offset);

/* A grapheme is what a reader takes for one character (UAX #29), such as a letter with its accents,
 * a flag, or a family of emoji. All zero is the start of a text. */
typedef struct dn_grapheme_state {
    int32_t previous;
    int32_t rules;
} dn_grapheme_state;

/* Give it each code point of a text in turn. */
bool dn_starts_grapheme(dn_grapheme_state *state, uint32_t code_point);

/* The start and the end of the grapheme that holds the byte at `offset`. Past the last byte, both
 * are the text's size. They read from the text's start. */
size_t dn_grapheme_start(const char *text, size_t offset);
size_t dn_grapheme_end(const char *text, size_t offset);

/* Whether it is a letter of a right-to-left script, or a control that starts such a run. */
bool dn_turns_right_to_left(uint32_t code_point);

/* Whether two file names are the same after Unicode's case folding. An invalid one equals none. */
bool dn_utf8_equal_folded(const char *a, const char *b);

#endif
