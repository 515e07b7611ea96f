/* Copying UTF-8 into a field of fixed size. Decoding it is the job of data/utf8.h. */
#ifndef DUNLIN_CORE_UTF8_H
#define DUNLIN_CORE_UTF8_H

#include "dunlin/base.h"

/* Fills `out` with text and then zeros. Returns false if it had to cut it, between code points. */
bool dn_utf8_copy(char *out, size_t size, const char *text);

#endif
