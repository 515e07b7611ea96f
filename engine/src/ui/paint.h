/* Drawing in a widget's own units, for the stock widgets. ui_custom.h has the public part. */
#ifndef DUNLIN_UI_PAINT_H
#define DUNLIN_UI_PAINT_H

#include "dunlin/text.h"
#include "ui/node.h"

static inline dn_rect dn_widget_area(const dn_widget *widget) {
    return (dn_rect){0, 0, widget->size.x, widget->size.y};
}

static inline dn_rect dn_rect_inset(dn_rect rect, dn_edges edges) {
    return (dn_rect){rect.x + edges.left, rect.y + edges.top, rect.w - edges.left - edges.right,
                     rect.h - edges.top - edges.bottom};
}

/* In logical pixels, with its edges on those of the window's pixels. */
dn_rect dn_widget_to_screen(const dn_widget *widget, dn_rect area);

/* The widget's font and size, in its units. */
dn_text_style dn_widget_text_style(const dn_widget *widget);

/* The size of its text. */
float dn_widget_em(const dn_widget *widget);

/* A style's shadow, fill and border, or its image. */
void dn_widget_draw_box(const dn_widget *widget, dn_rect area, const dn_style *style,
                        dn_paint paint);

/* Joins points with round-ended strokes, for ticks and arrows. */
void dn_widget_draw_strokes(const dn_widget *widget, const dn_vec2 *points, int count,
                            float thickness, dn_color color);

/* The node's image at its natural size, and drawn for the widget's state as large as fits. */
dn_vec2 dn_widget_image_size(const dn_widget *widget);
void dn_widget_draw_image(const dn_widget *widget, dn_rect area, dn_color tint);

#endif
