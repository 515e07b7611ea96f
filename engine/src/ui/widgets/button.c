/* A button: text, an image, or an image followed by text. */
#include "ui/widgets/widgets.h"

#include "core/refuse.h"

#include <math.h>

typedef struct button {
    dn_id opens;
    bool closes;
} button;

static bool create(const dn_widget *widget) {
    *(button *)widget->state = (button){dn_id_of(widget->desc->opens), widget->desc->closes};
    return true;
}

static const char *text_of(const dn_widget *widget) {
    return dn_chars_text(dn_widget_node(widget)->text);
}

static dn_vec2 measure(const dn_widget *widget) {
    dn_vec2 image = dn_widget_image_size(widget);

    if (image.x == 0) {
        return dn_label_measure(widget);
    }

    if (*text_of(widget) == '\0') {
        return image;
    }

    dn_vec2 text = dn_label_measure(widget);
    return (dn_vec2){image.x + widget->style->gap + text.x, fmaxf(image.y, text.y)};
}

static void close_modal(dn_ui *ui, const dn_ui_node *node) {
    while (node && node->stock != &dn_modal_widget) {
        node = dn_node_parent(node);
    }

    if (node) {
        dn_ui_set_visible(ui, node->handle, false);
    }
}

static void open_node(dn_ui *ui, dn_id id) {
    dn_node node = dn_ui_find(ui, dn_id_name(id));

    if (dn_node_is_null(node)) {
        dn_fail_in("a button's `opens`");
        dn_log_error();
    } else {
        dn_ui_set_visible(ui, node, true);
    }
}

static void activate(const dn_widget *widget) {
    const button *self = widget->state;

    if (self->closes) {
        close_modal(widget->ui, dn_widget_node(widget));
    }

    if (self->opens != 0) {
        open_node(widget->ui, self->opens);
    }

    dn_ui_notify(widget->ui, widget->node, DN_UI_ACTIVATED, NULL);
}

/* Narrows the content to the image and the text together, where the alignment puts them. */
static dn_rect pair_area(const dn_widget *widget, dn_rect content) {
    dn_align align = widget->style->text_align;
    float width = fminf(dn_widget_node(widget)->box.content.x, content.w);
    float fraction = align == DN_ALIGN_CENTER ? 0.5f : (align == DN_ALIGN_END ? 1.0f : 0.0f);

    return (dn_rect){content.x + (content.w - width) * fraction, content.y, width, content.h};
}

static void draw(const dn_widget *widget) {
    dn_rect content = dn_widget_content(widget);
    float image_width = dn_widget_image_size(widget).x;
    bool is_dimmed = widget->disabled && dn_widget_node(widget)->images.disabled == 0;
    dn_color tint = dn_color_fade(DN_WHITE, is_dimmed ? 0.4f : 1);

    dn_widget_draw_background(widget);

    if (*text_of(widget) == '\0') {
        dn_widget_draw_image(widget, content, tint);
        return;
    }

    if (image_width > 0) {
        content = pair_area(widget, content);
        dn_widget_draw_image(widget, (dn_rect){content.x, content.y, image_width, content.h}, tint);
        content = dn_rect_inset(content, (dn_edges){.left = image_width + widget->style->gap});
    }

    dn_widget_draw_text(widget, text_of(widget), content, widget->paint.color);
}

const dn_stock_widget dn_button_widget = {
    .type = {.name = "button",
             .style = "button",
             .state_size = sizeof(button),
             .focusable = true,
             .create = create,
             .measure = measure,
             .draw = draw},
    .activate = activate,
};

dn_node dn_ui_button(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_button_widget, desc, __func__);
}
