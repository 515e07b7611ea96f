#include "data/utf8.h"

#include "core/path.h"

#include <string.h>
#include <utf8proc.h>

/* Whether some ending would make a valid sequence of these two or three bytes. */
static bool is_cut_sequence(const uint8_t *bytes, size_t size) {
    uint8_t completed[4] = {0x80, 0x80, 0x80, 0x80};
    int32_t code_point;

    return utf8proc_iterate(memcpy(completed, bytes, size), 4, &code_point) > (ptrdiff_t)size;
}

uint32_t dn_utf8_next(const char *text, size_t size, size_t *offset) {
    const uint8_t *bytes = (const uint8_t *)text + *offset;
    size_t left = size - *offset;
    int32_t code_point;
    ptrdiff_t valid = utf8proc_iterate(bytes, (ptrdiff_t)left, &code_point);
    size_t length = valid > 0 ? (size_t)valid : 1;

    while (valid < 0 && length < left && is_cut_sequence(bytes, length + 1)) {
        length++;
    }

    *offset += length;
    return valid > 0 ? (uint32_t)code_point : DN_REPLACEMENT_CHARACTER;
}

size_t dn_utf8_previous(const char *text, size_t offset) {
    /* Decoding forwards from each possible start keeps the two directions in agreement. */
    for (size_t back = offset < 4 ? offset : 4; back > 1; back--) {
        size_t end = offset - back;
        dn_utf8_next(text, offset, &end);

        if (end == offset) {
            return offset - back;
        }
    }

    return offset > 0 ? offset - 1 : 0;
}

/* `folded` starts as zeros, and keeps one at its end. */
static bool fold(const char *text, int32_t folded[DN_PATH_SIZE]) {
    ptrdiff_t count = utf8proc_decompose((const uint8_t *)text, 0, folded, DN_PATH_SIZE,
                                         UTF8PROC_NULLTERM | UTF8PROC_CASEFOLD);
    return count >= 0 && count < DN_PATH_SIZE;
}

bool dn_utf8_equal_folded(const char *a, const char *b) {
    int32_t folded[2][DN_PATH_SIZE] = {{0}};

    return fold(a, folded[0]) && fold(b, folded[1]) &&
           memcmp(folded[0], folded[1], sizeof *folded) == 0;
}
