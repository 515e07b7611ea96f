/* The stock widgets, for each other and for UI files. */
#ifndef DUNLIN_UI_WIDGETS_WIDGETS_H
#define DUNLIN_UI_WIDGETS_WIDGETS_H

#include "ui/hooks.h"
#include "ui/paint.h"
#include "ui/tree.h"

extern const dn_stock_widget dn_column_widget;
extern const dn_stock_widget dn_row_widget;
extern const dn_stock_widget dn_grid_widget;
extern const dn_stock_widget dn_overlay_widget;
extern const dn_stock_widget dn_panel_widget;
extern const dn_stock_widget dn_scroll_widget;
extern const dn_stock_widget dn_ui_list_widget;
extern const dn_stock_widget dn_tabs_widget;
extern const dn_stock_widget dn_modal_widget;
extern const dn_stock_widget dn_label_widget;
extern const dn_stock_widget dn_image_widget;
extern const dn_stock_widget dn_progress_widget;
extern const dn_stock_widget dn_button_widget;
extern const dn_stock_widget dn_checkbox_widget;
extern const dn_stock_widget dn_slider_widget;
extern const dn_stock_widget dn_dropdown_widget;
extern const dn_stock_widget dn_languages_widget;
extern const dn_stock_widget dn_field_widget;
extern const dn_stock_widget dn_dialogue_widget;

typedef struct dn_scroll_state {
    bool holds_bar; /* rather than the content */
    double grip;    /* where it is held: within the thumb, or within the content */
} dn_scroll_state;

/* Lists read their data once a frame, and build their rows whenever the tree settles. */
void dn_ui_reread_lists(dn_ui *ui);
void dn_ui_settle_lists(dn_ui *ui);

/* Fails if a new node is in a list's template and cannot be. */
bool dn_list_admit(dn_ui_node *node);

/* If `node`, which may be NULL, is a list, puts its cursor on the item nearest to `from`. */
void dn_list_approach(dn_ui *ui, dn_ui_node *node, const dn_ui_node *from);

/* A label's hooks: the node's text on its background. */
dn_vec2 dn_label_measure(const dn_widget *widget);
void dn_label_draw(const dn_widget *widget);

/* A tooltip is no node: the tree shows one at a time, for the node under the pointer or with the
 * focus. A dismissed one stays away until they move to another node. */
void dn_tooltip_update(dn_ui *ui, float dt);
void dn_tooltip_dismiss(dn_ui *ui);
bool dn_tooltip_is_showing(const dn_ui *ui);
void dn_tooltip_draw(dn_ui *ui, dn_canvas *canvas);

static inline bool dn_gesture_is_key(const dn_gesture *gesture, dn_key key) {
    return gesture->kind == DN_GESTURE_RAW && gesture->raw->kind == DN_RAW_KEY &&
           gesture->raw->code == (int)key;
}

static inline bool dn_gesture_is_button(const dn_gesture *gesture, dn_pad_button button) {
    return gesture->kind == DN_GESTURE_RAW && gesture->raw->kind == DN_RAW_PAD_BUTTON &&
           gesture->raw->code == (int)button;
}

/* Whether a gesture asks a popup to go away: back, a cancel, or a press outside it. */
static inline bool dn_gesture_closes_popup(const dn_widget *popup) {
    dn_gesture_kind kind = popup->gesture->kind;
    bool is_outside = !dn_rect_contains(dn_widget_area(popup), popup->gesture->position);

    return kind == DN_GESTURE_BACK || kind == DN_GESTURE_CANCEL ||
           (kind == DN_GESTURE_PRESS && is_outside);
}

#endif
