#include "ui/widgets/line_edit.h"

#include "data/utf8.h"
#include "ui/node.h"

#include <string.h>

static const char REPLACEMENT[] = "\xEF\xBF\xBD";

void dn_line_edit_free(dn_line_edit *edit) {
    arrfree(edit->scratch);
}

size_t dn_line_edit_size(const dn_line_edit *edit) {
    return strlen(dn_chars_text(*edit->text));
}

void dn_line_edit_move(dn_line_edit *edit, size_t offset, bool selecting) {
    edit->caret = offset;
    edit->anchor = selecting ? edit->anchor : offset;
}

void dn_line_edit_select_all(dn_line_edit *edit) {
    edit->anchor = 0;
    edit->caret = dn_line_edit_size(edit);
}

static int count_code_points(const char *text, size_t size) {
    int count = 0;

    for (size_t offset = 0; offset < size; count++) {
        dn_utf8_next(text, size, &offset);
    }

    return count;
}

static bool is_line_break_or_tab(uint32_t code) {
    return code == '\n' || code == '\t' || code == 0x2028 || code == 0x2029;
}

static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

static void append_cleaned(char **chars, const char *text) {
    size_t size = strlen(text);

    for (size_t offset = 0; offset < size;) {
        size_t start = offset;
        uint32_t code = dn_utf8_next(text, size, &offset);

        if (is_line_break_or_tab(code)) {
            arrput(*chars, ' ');
        } else if (code == DN_REPLACEMENT_CHARACTER) {
            arrappend(*chars, REPLACEMENT, strlen(REPLACEMENT));
        } else if (!is_control(code)) {
            arrappend(*chars, text + start, offset - start);
        }
    }

    arrput(*chars, '\0');
}

/* The size of the whole graphemes at the start of `text` that are within both limits. */
static size_t size_that_fits(const char *text, int most_code_points, size_t most_bytes) {
    size_t size = strlen(text);
    size_t end = 0;

    for (int i = 0; i < most_code_points && end < size; i++) {
        dn_utf8_next(text, size, &end);
    }

    return dn_grapheme_start(text, end < most_bytes ? end : most_bytes);
}

/* How many bytes may be added to a line of this size. */
static size_t room_beside(const dn_line_edit *edit, size_t size) {
    size_t taken = size + 1;

    if (edit->max_size == 0) {
        return SIZE_MAX;
    }

    return edit->max_size > taken ? edit->max_size - taken : 0;
}

bool dn_line_edit_replace(dn_line_edit *edit, const char *text) {
    const char *line = dn_chars_text(*edit->text);
    const char *tail = line + dn_line_edit_end(edit);
    size_t start = dn_line_edit_start(edit);
    int kept = count_code_points(line, start) + count_code_points(tail, strlen(tail));

    arrclear(edit->scratch);
    arrappend(edit->scratch, line, start);
    append_cleaned(&edit->scratch, text);

    size_t added = size_that_fits(edit->scratch + start, edit->max_length - kept,
                                  room_beside(edit, start + strlen(tail)));
    arrsetlen(edit->scratch, start + added);
    dn_line_edit_move(edit, arrlenu(edit->scratch), false);
    arrappend(edit->scratch, tail, strlen(tail) + 1);

    return dn_chars_set(edit->text, edit->scratch);
}

void dn_line_edit_show(dn_line_edit *edit, const char *text) {
    arrclear(edit->scratch);
    append_cleaned(&edit->scratch, text);

    if (dn_chars_set(edit->text, edit->scratch)) {
        dn_line_edit_move(edit, dn_line_edit_size(edit), false);
    }
}

const char *dn_line_edit_selection(dn_line_edit *edit) {
    size_t start = dn_line_edit_start(edit);

    arrclear(edit->scratch);
    arrappend(edit->scratch, dn_chars_text(*edit->text) + start, dn_line_edit_end(edit) - start);
    arrput(edit->scratch, '\0');
    return edit->scratch;
}

size_t dn_line_edit_word_before(const dn_line_edit *edit, size_t offset) {
    const char *line = dn_chars_text(*edit->text);

    while (offset > 0 && line[offset - 1] == ' ') {
        offset--;
    }

    while (offset > 0 && line[offset - 1] != ' ') {
        offset--;
    }

    return offset;
}

size_t dn_line_edit_word_after(const dn_line_edit *edit, size_t offset) {
    const char *line = dn_chars_text(*edit->text);

    offset += strspn(line + offset, " ");
    return offset + strcspn(line + offset, " ");
}
