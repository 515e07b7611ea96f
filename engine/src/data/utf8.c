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

/* Zero is a control character, which nothing joins. */
bool dn_starts_grapheme(dn_grapheme_state *state, uint32_t code_point) {
    int32_t previous = state->previous;

    state->previous = (int32_t)code_point;
    return utf8proc_grapheme_break_stateful(previous, state->previous, &state->rules);
}

/* Returns its end. */
static size_t find_grapheme(const char *text, size_t offset, size_t *start) {
    dn_grapheme_state state = {0};
    size_t size = strlen(text);

    *start = size;

    for (size_t next = 0; next < size && offset < size;) {
        size_t here = next;

        if (dn_starts_grapheme(&state, dn_utf8_next(text, size, &next))) {
            if (here > offset) {
                return here;
            }

            *start = here;
        }
    }

    return size;
}

size_t dn_grapheme_start(const char *text, size_t offset) {
    size_t start;

    find_grapheme(text, offset, &start);
    return start;
}

size_t dn_grapheme_end(const char *text, size_t offset) {
    size_t start;
    return find_grapheme(text, offset, &start);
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

bool dn_turns_right_to_left(uint32_t code_point) {
    int kind = utf8proc_get_property((int32_t)code_point)->bidi_class;

    return kind == UTF8PROC_BIDI_CLASS_R || kind == UTF8PROC_BIDI_CLASS_AL ||
           kind == UTF8PROC_BIDI_CLASS_RLE || kind == UTF8PROC_BIDI_CLASS_RLO;
}
