#include "ui/widgets/line_edit.h"

#include "data/utf8.h"
#include "ui/node.h"

#include <limits.h>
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

/* Stops at `room` code points, or before one that would take `chars` past `most_bytes`. */
static void append_cleaned(char **chars, const char *text, int room, size_t most_bytes) {
    size_t size = strlen(text);

    for (size_t offset = 0; offset < size && room > 0;) {
        size_t start = offset;
        size_t before = arrlenu(*chars);
        uint32_t code = dn_utf8_next(text, size, &offset);

        if (is_line_break_or_tab(code)) {
            arrput(*chars, ' ');
        } else if (is_control(code)) {
            continue;
        } else if (code == DN_REPLACEMENT_CHARACTER) {
            arrappend(*chars, REPLACEMENT, strlen(REPLACEMENT));
        } else {
            arrappend(*chars, text + start, offset - start);
        }

        if (arrlenu(*chars) > most_bytes) {
            arrsetlen(*chars, before);
            return;
        }

        room--;
    }
}

/* How many bytes may come before `tail`. */
static size_t room_before(const dn_line_edit *edit, const char *tail) {
    size_t taken = strlen(tail) + 1;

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
    append_cleaned(&edit->scratch, text, edit->max_length - kept, room_before(edit, tail));
    dn_line_edit_move(edit, arrlenu(edit->scratch), false);
    arrappend(edit->scratch, tail, strlen(tail) + 1);

    return dn_chars_set(edit->text, edit->scratch);
}

void dn_line_edit_show(dn_line_edit *edit, const char *text) {
    arrclear(edit->scratch);
    append_cleaned(&edit->scratch, text, INT_MAX, SIZE_MAX);
    arrput(edit->scratch, '\0');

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
