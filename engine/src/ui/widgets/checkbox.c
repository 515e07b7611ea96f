#include "ui/widgets/widgets.h"

#include <math.h>

static void set_value(dn_ui *ui, dn_ui_node *node, float value) {
    (void)ui;
    node->value = value != 0 ? 1 : 0;
}

static bool create(const dn_widget *widget) {
    set_value(widget->ui, dn_widget_node(widget), widget->desc->value);
    return true;
}

static dn_vec2 measure(const dn_widget *widget) {
    dn_vec2 mark = dn_ui_style_at(widget->ui, DN_STYLE_MARK)->min_size;
    dn_vec2 text = dn_label_measure(widget);

    /* As much room after the text as before it, so that the focus ring does not touch it. */
    float text_width = text.x > 0 ? text.x + 2 * widget->style->gap : 0;
    return (dn_vec2){mark.x + text_width, fmaxf(mark.y, text.y)};
}

static void activate(const dn_widget *widget) {
    dn_ui_node *node = dn_widget_node(widget);

    node->value = 1 - node->value;
    dn_ui_notify(widget->ui, widget->node, DN_UI_CHANGED, node->value != 0 ? "true" : "false");
}

static void draw_mark(const dn_widget *widget, dn_rect area, bool is_on) {
    const dn_style *style = dn_ui_style_at(widget->ui, is_on ? DN_STYLE_MARK_ON : DN_STYLE_MARK);
    dn_paint paint = dn_widget_paint_of(widget, style);
    dn_vec2 tick[] = {{0.27f, 0.53f}, {0.43f, 0.69f}, {0.73f, 0.33f}};

    /* A tick is the same way round in every language. */
    for (size_t i = 0; i < DN_COUNT_OF(tick); i++) {
        float x = dn_widget_is_turned(widget) ? 1 - tick[i].x : tick[i].x;
        tick[i] = (dn_vec2){area.x + x * area.w, area.y + tick[i].y * area.h};
    }

    dn_widget_draw_box(widget, area, style, paint);

    if (paint.image == 0) {
        dn_widget_draw_strokes(widget, tick, DN_COUNT_OF(tick), area.w * 0.13f, paint.color);
    }
}

static void draw(const dn_widget *widget) {
    const dn_ui_node *node = dn_widget_node(widget);
    dn_vec2 mark = dn_ui_style_at(widget->ui, DN_STYLE_MARK)->min_size;
    dn_rect content = dn_widget_content(widget);
    dn_rect mark_area = {content.x, content.y + (content.h - mark.y) / 2, mark.x, mark.y};
    dn_rect text_area = dn_rect_inset(content, (dn_edges){.left = mark.x + widget->style->gap});

    dn_widget_draw_background(widget);
    draw_mark(widget, mark_area, node->value != 0);
    dn_widget_draw_text(widget, dn_chars_text(node->text), text_area, widget->paint.color);
}

const dn_stock_widget dn_checkbox_widget = {
    .type = {.name = "checkbox",
             .style = "checkbox",
             .focusable = true,
             .create = create,
             .measure = measure,
             .draw = draw},
    .activate = activate,
    .set_value = set_value,
};

dn_node dn_ui_checkbox(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_checkbox_widget, desc, __func__);
}
