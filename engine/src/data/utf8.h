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

/* The start of the code point before `offset`, or zero. */
size_t dn_utf8_previous(const char *text, size_t offset);

/* Whether two file names are the same after Unicode's case folding. An invalid one equals none. */
bool dn_utf8_equal_folded(const char *a, const char *b);

#endif
