#include "core/utf8.h"

#include <stdio.h>
#include <string.h>

bool dn_utf8_copy(char *out, size_t size, const char *text) {
    size_t length = strlen(text) < size ? strlen(text) : size - 1;

    /* Up to three bytes of the form 10xxxxxx continue a code point. */
    for (int i = 0; i < 3 && length > 0 && (text[length] & 0xC0) == 0x80; i++) {
        length--;
    }

    memset(out, 0, size);
    snprintf(out, size, "%.*s", (int)length, text);
    return text[length] == '\0';
}
