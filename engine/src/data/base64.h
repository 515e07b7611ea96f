/* Base64, as RFC 4648 describes it. Each call appends to an array of core/array.h. */
#ifndef DUNLIN_DATA_BASE64_H
#define DUNLIN_DATA_BASE64_H

#include "dunlin/base.h"

/* Writes neither padding nor a terminator. */
void dn_base64_encode(const uint8_t *bytes, size_t size, char **text);

/* Allows white space and padding. Fails, naming the character, on anything else. */
bool dn_base64_decode(const char *text, size_t size, uint8_t **bytes);

#endif
