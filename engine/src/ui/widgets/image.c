/* An image, which keeps its proportions within whatever size it is given. */
#include "ui/widgets/widgets.h"

/* With one side fixed, the other follows. */
static dn_vec2 measure(const dn_widget *widget) {
    const dn_box_spec *spec = &dn_widget_node(widget)->box.spec;
    dn_vec2 size = dn_widget_image_size(widget);
    dn_edges padding = spec->padding;

    if (spec->width.kind == DN_SIZE_FIXED && size.x > 0) {
        return dn_vec2_scale(size, (spec->width.value - padding.left - padding.right) / size.x);
    }

    if (spec->height.kind == DN_SIZE_FIXED && size.y > 0) {
        return dn_vec2_scale(size, (spec->height.value - padding.top - padding.bottom) / size.y);
    }

    return size;
}

static void draw(const dn_widget *widget) {
    dn_widget_draw_background(widget);
    dn_widget_draw_image(widget, dn_widget_content(widget), widget->paint.color);
}

const dn_stock_widget dn_image_widget = {
    .type = {.name = "image", .style = "image", .measure = measure, .draw = draw},
};

dn_node dn_ui_image(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_image_widget, desc, __func__);
}
