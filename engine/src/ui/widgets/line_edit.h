/* One line of UTF-8 with a caret and a selection. Offsets are in bytes. */
#ifndef DUNLIN_UI_WIDGETS_LINE_EDIT_H
#define DUNLIN_UI_WIDGETS_LINE_EDIT_H

#include "dunlin/base.h"

typedef struct dn_line_edit {
    char **text; /* a dynamic array, as dn_chars_set keeps; always valid, with no control codes */
    size_t caret;
    size_t anchor;   /* the other end of the selection */
    int max_length;  /* in code points */
    size_t max_size; /* in bytes, with the terminator; zero for no limit */
    char *scratch;
} dn_line_edit;

void dn_line_edit_free(dn_line_edit *edit);

size_t dn_line_edit_size(const dn_line_edit *edit);

static inline size_t dn_line_edit_start(const dn_line_edit *edit) {
    return edit->caret < edit->anchor ? edit->caret : edit->anchor;
}

static inline size_t dn_line_edit_end(const dn_line_edit *edit) {
    return edit->caret < edit->anchor ? edit->anchor : edit->caret;
}

void dn_line_edit_move(dn_line_edit *edit, size_t offset, bool selecting);
void dn_line_edit_select_all(dn_line_edit *edit);

/* Puts text in place of the selection, as many whole graphemes as there is room for. Line breaks
 * and tabs become spaces, other control codes are dropped, and invalid bytes become U+FFFD. Returns
 * whether the line changed. */
bool dn_line_edit_replace(dn_line_edit *edit, const char *text);

/* Replaces the whole line, cleaned in the same way, with no regard to the limits. */
void dn_line_edit_show(dn_line_edit *edit, const char *text);

/* The selected text, valid until the next call on `edit`. */
const char *dn_line_edit_selection(dn_line_edit *edit);

/* The start of the word before `offset`, and the end of the word after it. */
size_t dn_line_edit_word_before(const dn_line_edit *edit, size_t offset);
size_t dn_line_edit_word_after(const dn_line_edit *edit, size_t offset);

#endif
