/* The inspector's colours and styles, which are independent of the game's theme, and the small
 * widgets that its pages share. */
#ifndef DUNLIN_DEBUG_PANELS_STYLE_H
#define DUNLIN_DEBUG_PANELS_STYLE_H

#include "dunlin/ui_custom.h"

#define DN_INK_TEXT dn_rgb(0xe3e8ee)
#define DN_INK_MUTED dn_rgb(0x93a1b3)
#define DN_INK_ACCENT dn_rgb(0xfabe58)
#define DN_INK_FAULT dn_rgb(0xff8d80)
#define DN_INK_BLUE dn_rgb(0x5aa9f0)
#define DN_INK_WELL dn_rgb(0x0d1218)
#define DN_INK_LINE dn_rgb(0x344252)

/* Restyles a tree, and adds the styles "dock", "well", "group" and "fold". */
void dn_inspector_style(dn_ui *ui);

/* A label whose text is cut off at the edge of its share of a row, and never widens the row. */
dn_node dn_ui_clipped_label(dn_ui *ui, dn_node_desc desc);

/* A text field with no on-screen keyboard. */
dn_node dn_ui_bare_field(dn_ui *ui, dn_node_desc desc);

/* Draws a triangle that points right or, if `open`, down. */
void dn_widget_draw_fold(const dn_widget *widget, dn_vec2 center, bool open, dn_color color);

/* Draws text in one line, aligned as given rather than as the widget's style says. */
void dn_widget_draw_line(const dn_widget *widget, const char *text, dn_rect area, dn_align align,
                         dn_color color);

typedef struct dn_amount {
    char text[32];
} dn_amount;

/* Such as "12,500" and "3.2 MiB". */
dn_amount dn_count_text(uint64_t count);
dn_amount dn_bytes_text(size_t bytes);

#endif
