/* What the text field's files share: its keys, its drawing and its on-screen keyboard. */
#ifndef DUNLIN_UI_WIDGETS_FIELD_H
#define DUNLIN_UI_WIDGETS_FIELD_H

#include "ui/widgets/line_edit.h"
#include "ui/widgets/widgets.h"

/* The text itself is the node's. */
typedef struct dn_text_field {
    dn_line_edit edit;
    char *placeholder;
    dn_node keyboard; /* the on-screen one, while it is open */
    bool editing;
    bool holds_word;  /* the press was a double click, whose selection a drag leaves alone */
    bool unsubmitted; /* the player has changed the text, and the command has not had it */

    char *composition;        /* what an input method has not committed yet */
    size_t composition_caret; /* in bytes from its start */
    char *shown;              /* scratch: the text with the composition in it */
    dn_rect *marks;           /* scratch: the boxes of the selection */

    float scroll; /* how far the line has slid left, to keep the caret or its start in sight */
    float blink;  /* seconds since the caret last moved */
} dn_text_field;

static inline dn_text_field *dn_text_field_of(dn_ui_node *node) {
    return dn_node_state(node);
}

void dn_text_field_begin(dn_ui_node *node);

/* Submits the text if it has changed, or if `always`. */
void dn_text_field_finish(dn_ui *ui, dn_ui_node *node, bool always);

/* What the player types or pastes, in place of the selection. */
void dn_text_field_insert(dn_ui *ui, dn_ui_node *node, const char *text);

/* Erases the selection, or else the character or word before or after the caret. */
void dn_text_field_erase(dn_ui *ui, dn_ui_node *node, int direction, bool by_word);

/* Takes a key, text or composition event, and returns whether it was the field's. */
bool dn_text_field_take(dn_ui *ui, dn_ui_node *node, const dn_raw_event *event);

/* Whether a line of text in the widget's style runs from right to left. */
bool dn_text_field_is_reversed(const dn_widget *widget, const char *text);

/* Draws a field's text, selection and caret in an area of `widget`, which need not be the field.
 * `scroll` is kept so that the caret shows. */
void dn_text_field_draw_line(const dn_widget *widget, dn_ui_node *node, dn_rect area,
                             float *scroll);

/* The little keyboard in a field that opens the on-screen one, and the layer that that is. */
extern const dn_stock_widget dn_keyboard_icon_widget;
extern const dn_stock_widget dn_keyboard_widget;

void dn_keyboard_open(dn_ui *ui, dn_ui_node *field);

#endif
