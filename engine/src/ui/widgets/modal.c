/* A modal dialog. It floats over the tree as a layer, which dims the screen and traps the focus. */
#include "ui/widgets/widgets.h"

static bool input(const dn_widget *widget) {
    if (widget->gesture->kind != DN_GESTURE_BACK) {
        return false;
    }

    dn_ui_set_visible(widget->ui, widget->node, false);
    dn_ui_notify(widget->ui, widget->node, DN_UI_DISMISSED, NULL);
    return true;
}

const dn_stock_widget dn_modal_widget = {
    .type = {.name = "modal",
             .style = "modal",
             .solid = true,
             .input = input,
             .draw = dn_widget_draw_background},
    .floats = true,
};

dn_node dn_ui_modal(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_modal_widget, desc, __func__);
}
