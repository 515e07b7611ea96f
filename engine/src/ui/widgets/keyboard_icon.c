/* The little keyboard at the end of a field, which opens the on-screen one for a mouse. */
#include "ui/widgets/field.h"

enum {
    KEYS_ACROSS = 4,
    KEY_ROWS = 2
};

/* The picture is drawn on a grid of this many cells. */
static const dn_vec2 GRID = {13, 10};

static float cell_of(const dn_widget *widget) {
    return dn_widget_em(widget) / 11;
}

static dn_vec2 measure(const dn_widget *widget) {
    return dn_vec2_scale(GRID, cell_of(widget));
}

static void activate(const dn_widget *widget) {
    dn_keyboard_open(widget->ui, dn_node_parent(dn_widget_node(widget)));
}

static void draw(const dn_widget *widget) {
    float cell = cell_of(widget);
    dn_rect body = {0, (widget->size.y - GRID.y * cell) / 2, GRID.x * cell, GRID.y * cell};
    dn_color key_color = dn_ui_style_at(widget->ui, DN_STYLE_FIELD)->normal.fill;

    dn_widget_draw_rect(widget, body, cell * 1.5f, widget->paint.color);

    for (int row = 0; row < KEY_ROWS; row++) {
        for (int key = 0; key < KEYS_ACROSS; key++) {
            dn_rect area = {cell * (1.8f + 2.7f * (float)key),
                            body.y + cell * (1.8f + 2.5f * (float)row), cell * 1.3f, cell * 1.3f};
            dn_widget_draw_rect(widget, area, 0, key_color);
        }
    }

    dn_widget_draw_rect(widget, (dn_rect){cell * 3.5f, body.y + cell * 7, cell * 6, cell * 1.2f}, 0,
                        key_color);
}

const dn_stock_widget dn_keyboard_icon_widget = {
    .type =
        {.name = "keyboard_icon", .style = "tab", .solid = true, .measure = measure, .draw = draw},
    .activate = activate,
};
