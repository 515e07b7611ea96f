/* Columns, rows, grids, overlays and panels: nodes that only arrange their children. */
#include "ui/widgets/widgets.h"

const dn_stock_widget dn_column_widget = {
    .type = {.name = "column", .draw = dn_widget_draw_background},
    .has_flow = true,
    .flow = DN_FLOW_COLUMN,
};

const dn_stock_widget dn_row_widget = {
    .type = {.name = "row", .draw = dn_widget_draw_background},
    .has_flow = true,
    .flow = DN_FLOW_ROW,
};

const dn_stock_widget dn_grid_widget = {
    .type = {.name = "grid", .draw = dn_widget_draw_background},
    .has_flow = true,
    .flow = DN_FLOW_GRID,
};

const dn_stock_widget dn_overlay_widget = {
    .type = {.name = "overlay", .draw = dn_widget_draw_background},
    .has_flow = true,
    .flow = DN_FLOW_OVERLAY,
};

/* A background that stops clicks. */
const dn_stock_widget dn_panel_widget = {
    .type = {.name = "panel", .style = "panel", .solid = true, .draw = dn_widget_draw_background},
};

dn_node dn_ui_column(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_column_widget, desc, __func__);
}

dn_node dn_ui_row(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_row_widget, desc, __func__);
}

dn_node dn_ui_grid(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_grid_widget, desc, __func__);
}

dn_node dn_ui_overlay(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_overlay_widget, desc, __func__);
}

dn_node dn_ui_panel(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_panel_widget, desc, __func__);
}
