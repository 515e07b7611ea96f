/* What keys, text and input methods do in a text field. */
#include "ui/widgets/field.h"

#include "data/utf8.h"
#include "platform/window.h"

#include <string.h>

enum {
    KEY_F1 = 58,
    KEY_F12 = 69
};

static size_t step_from_caret(const dn_line_edit *edit, int direction, bool by_word) {
    const char *text = dn_chars_text(*edit->text);

    if (by_word) {
        return direction < 0 ? dn_line_edit_word_before(edit, edit->caret)
                             : dn_line_edit_word_after(edit, edit->caret);
    }

    return direction > 0 ? dn_grapheme_end(text, edit->caret)
                         : dn_grapheme_start(text, edit->caret - (edit->caret > 0));
}

void dn_text_field_erase(dn_ui *ui, dn_ui_node *node, int direction, bool by_word) {
    dn_line_edit *edit = &dn_text_field_of(node)->edit;
    dn_text_field_begin(node);

    if (edit->caret == edit->anchor) {
        edit->caret = step_from_caret(edit, direction, by_word);
    }

    dn_text_field_insert(ui, node, "");
}

/* An arrow goes through the text in its order, the way that the line as a whole runs. */
static void move_caret(dn_ui *ui, dn_ui_node *node, bool leftwards, bool by_word, bool selecting) {
    dn_line_edit *edit = &dn_text_field_of(node)->edit;
    dn_widget_call hook;
    const dn_widget *field = dn_widget_call_prepare(&hook, ui, node);
    int direction =
        leftwards == dn_text_field_is_reversed(field, dn_chars_text(node->text)) ? 1 : -1;
    size_t selection_edge = direction < 0 ? dn_line_edit_start(edit) : dn_line_edit_end(edit);
    bool collapses = edit->caret != edit->anchor && !selecting;

    dn_line_edit_move(edit, collapses ? selection_edge : step_from_caret(edit, direction, by_word),
                      selecting);
}

/* The layout's letter, or on a layout without Latin letters the one at that position. */
static int shortcut_letter(const dn_raw_event *event) {
    bool is_letter_key = event->code >= DN_KEY_A && event->code < DN_KEY_A + 26;

    /* Ctrl with Alt is how some systems spell AltGr, which types characters. */
    if (!(event->modifiers & (DN_MOD_CTRL | DN_MOD_GUI)) || (event->modifiers & DN_MOD_ALT)) {
        return 0;
    }

    return event->letter != 0 || !is_letter_key ? event->letter : 'a' + event->code - DN_KEY_A;
}

static void run_shortcut(dn_ui *ui, dn_ui_node *node, int letter) {
    dn_line_edit *edit = &dn_text_field_of(node)->edit;
    bool has_selection = dn_text_field_of(node)->editing && edit->caret != edit->anchor;

    if ((letter == 'c' || letter == 'x') && has_selection) {
        dn_clipboard_set(dn_line_edit_selection(edit));
    }

    if (letter == 'x' && has_selection) {
        dn_text_field_insert(ui, node, "");
    } else if (letter == 'a') {
        dn_text_field_begin(node);
        dn_line_edit_select_all(edit);
    } else if (letter == 'v') {
        char *text = dn_clipboard_get();
        dn_text_field_insert(ui, node, text);
        dn_free(text);
    }
}

static void press_key(dn_ui *ui, dn_ui_node *node, const dn_raw_event *event) {
    dn_line_edit *edit = &dn_text_field_of(node)->edit;
    bool selecting = event->modifiers & DN_MOD_SHIFT;
    bool by_word = event->modifiers & (DN_MOD_CTRL | DN_MOD_ALT);

    switch (event->code) {
    case DN_KEY_LEFT:
    case DN_KEY_RIGHT:
        dn_text_field_begin(node);
        move_caret(ui, node, event->code == DN_KEY_LEFT, by_word, selecting);
        break;
    case DN_KEY_HOME:
    case DN_KEY_END:
        dn_text_field_begin(node);
        dn_line_edit_move(edit, event->code == DN_KEY_HOME ? 0 : dn_line_edit_size(edit),
                          selecting);
        break;
    case DN_KEY_BACKSPACE:
    case DN_KEY_DELETE:
        dn_text_field_erase(ui, node, event->code == DN_KEY_BACKSPACE ? -1 : 1, by_word);
        break;
    case DN_KEY_RETURN:
    case DN_KEY_KEYPAD_ENTER:
        dn_text_field_finish(ui, node, true);
        dn_ui_return_focus(ui);
        break;
    default:
        run_shortcut(ui, node, shortcut_letter(event));
        break;
    }
}

/* The keys that go on to the rest of the tree, and perhaps the game. */
static bool passes_through(const dn_raw_event *event, bool is_editing) {
    if (is_editing && (event->modifiers & (DN_MOD_CTRL | DN_MOD_ALT | DN_MOD_GUI))) {
        return false;
    }

    switch (event->code) {
    case DN_KEY_UP:
    case DN_KEY_DOWN:
    case DN_KEY_TAB:
    case DN_KEY_ESCAPE:
        return true;
    case DN_KEY_LEFT:
    case DN_KEY_RIGHT:
    case DN_KEY_PAGE_UP:
    case DN_KEY_PAGE_DOWN:
    case DN_KEY_RETURN:
    case DN_KEY_KEYPAD_ENTER:
        return !is_editing;
    default:
        return event->code >= KEY_F1 && event->code <= KEY_F12;
    }
}

static void compose(dn_ui *ui, dn_ui_node *node, const dn_raw_event *event) {
    dn_text_field *self = dn_text_field_of(node);
    size_t size = strlen(event->text);

    /* Composing replaces the selection, as typing does. */
    if (size > 0) {
        dn_text_field_insert(ui, node, "");
    }

    dn_chars_set(&self->composition, event->text);
    self->composition_caret = 0;

    for (int i = 0; i < event->code && self->composition_caret < size; i++) {
        dn_utf8_next(event->text, size, &self->composition_caret);
    }
}

bool dn_text_field_take(dn_ui *ui, dn_ui_node *node, const dn_raw_event *event) {
    const dn_text_field *self = dn_text_field_of(node);

    if (event->kind == DN_RAW_TEXT) {
        dn_text_field_insert(ui, node, event->text);
        return true;
    }

    if (event->kind == DN_RAW_COMPOSITION) {
        compose(ui, node, event);
        return true;
    }

    if (event->kind != DN_RAW_KEY) {
        return false;
    }

    /* While an input method composes, every key is its own. */
    if (*dn_chars_text(self->composition) != '\0') {
        return true;
    }

    if (passes_through(event, self->editing)) {
        return false;
    }

    press_key(ui, node, event);
    return true;
}
