#include "data/base64.h"

#include "core/array.h"
#include "dunlin/log.h"

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void dn_base64_encode(const uint8_t *bytes, size_t size, char **text) {
    for (size_t bit = 0; bit < size * 8; bit += 6) {
        size_t at = bit / 8;
        unsigned pair = (unsigned)bytes[at] << 8 | (at + 1 < size ? bytes[at + 1] : 0u);

        arrput(*text, digits[pair >> (10 - bit % 8) & 63]);
    }
}

bool dn_base64_decode(const char *text, size_t size, uint8_t **bytes) {
    uint32_t bits = 0;
    int bit_count = 0;
    bool padded = false;

    for (size_t at = 0; at < size; at++) {
        const char *digit = memchr(digits, text[at], sizeof digits - 1);

        if (!digit && text[at] && strchr(" \t\r\n=", text[at])) {
            padded |= text[at] == '=';
            continue;
        }

        if (!digit || padded) {
            return dn_fail("character %zu of the data is not base64", at + 1);
        }

        bits = (bits & 0xff) << 6 | (uint32_t)(digit - digits);
        bit_count += 6;

        if (bit_count >= 8) {
            bit_count -= 8;
            arrput(*bytes, (uint8_t)(bits >> bit_count));
        }
    }

    return true;
}
