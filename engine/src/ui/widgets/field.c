/* A text field. Having the focus is not yet editing, so that arrows and Escape still work in a menu
 * that passes over one; a click, Return or the first character begins it. */
#include "ui/widgets/field.h"

#include "core/string.h"

#include <string.h>

enum {
    DEFAULT_MAX_LENGTH = 256
};

void dn_text_field_begin(dn_ui_node *node) {
    dn_text_field *self = dn_text_field_of(node);

    if (!self->editing) {
        dn_line_edit_move(&self->edit, dn_line_edit_size(&self->edit), false);
    }

    self->editing = true;
    self->blink = 0;
}

void dn_text_field_finish(dn_ui *ui, dn_ui_node *node, bool always) {
    dn_text_field *self = dn_text_field_of(node);
    bool submits = self->unsubmitted || always;

    self->editing = false;
    self->unsubmitted = false;
    dn_chars_set(&self->composition, "");

    if (submits && !node->removed) {
        dn_ui_notify(ui, node->handle, DN_UI_SUBMITTED, dn_chars_text(node->text));
    }
}

void dn_text_field_insert(dn_ui *ui, dn_ui_node *node, const char *text) {
    dn_text_field *self = dn_text_field_of(node);

    dn_text_field_begin(node);
    dn_chars_set(&self->composition, "");

    if (dn_line_edit_replace(&self->edit, text)) {
        self->unsubmitted = true;
        dn_ui_call_back(ui, node, DN_UI_CHANGED, dn_chars_text(node->text));
    }
}

static bool set_text(dn_ui *ui, dn_ui_node *node, const char *text) {
    dn_line_edit *edit = &dn_text_field_of(node)->edit;
    (void)ui;

    if (strcmp(dn_chars_text(node->text), text) != 0) {
        dn_line_edit_select_all(edit);
        dn_line_edit_replace(edit, text);
    }

    return true;
}

static bool create(const dn_widget *widget) {
    dn_text_field *self = widget->state;
    dn_ui_node *node = dn_widget_node(widget);
    const dn_node_desc *desc = widget->desc;

    self->placeholder = dn_string_copy(desc->placeholder);
    self->edit.text = &node->text;
    self->edit.max_length = desc->max_length > 0 ? desc->max_length : DEFAULT_MAX_LENGTH;
    node->wraps = false;

    dn_line_edit_select_all(&self->edit);
    dn_line_edit_replace(&self->edit, dn_chars_text(desc->text));

    dn_node_desc icon_desc = {
        .parent = widget->node,
        .layout = {.height = DN_GROW(1),
                   .anchor = DN_ANCHOR_RIGHT,
                   .padding = DN_SOME(dn_edges_of(0, 0))},
        .text_size = desc->text_size,
    };

    dn_ui_node *icon =
        dn_ui_build_child(widget->ui, &dn_keyboard_icon_widget, node, "keyboard", icon_desc);
    if (icon) {
        icon->is_internal = true;
    }

    return icon != NULL;
}

static void destroy(const dn_widget *widget) {
    dn_text_field *self = widget->state;

    dn_line_edit_free(&self->edit);
    dn_free(self->placeholder);
    arrfree(self->composition);
    arrfree(self->shown);
    arrfree(self->marks);
}

/* The width is the style's or the layout's, so that typing never moves anything. */
static dn_vec2 measure(const dn_widget *widget) {
    return (dn_vec2){0, dn_widget_measure_text(widget, "").y};
}

/* The content, less the icon at its end. */
static dn_rect line_area(const dn_widget *widget) {
    const dn_ui_node *node = dn_widget_node(widget);
    float icon = dn_node_child_count(node) > 0 ? dn_node_child(node, 0)->box.span[DN_X].size : 0;
    dn_edges taken = {0};

    *(widget->right_to_left ? &taken.left : &taken.right) = icon + widget->style->gap;
    return dn_rect_inset(dn_widget_content(widget), taken);
}

static void point(const dn_widget *widget) {
    dn_text_field *self = widget->state;
    dn_line_edit *edit = &self->edit;
    const dn_raw_event *event = widget->gesture->raw;
    bool is_drag = widget->gesture->kind == DN_GESTURE_DRAG;

    dn_text_style style = dn_widget_text_style(widget);
    dn_vec2 at = {widget->gesture->position.x - line_area(widget).x + self->scroll, 0};
    size_t offset = dn_text_offset_at(widget->ui->assets, dn_chars_text(*edit->text), at, &style);

    dn_text_field_begin(dn_widget_node(widget));
    dn_line_edit_move(edit, offset, is_drag || (event->modifiers & DN_MOD_SHIFT));

    if (!is_drag && event->clicks == 2) {
        edit->caret = offset + strcspn(dn_chars_text(*edit->text) + offset, " ");
        edit->anchor = dn_line_edit_word_before(edit, edit->caret);
    } else if (!is_drag && event->clicks > 2) {
        dn_line_edit_select_all(edit);
    }
}

/* Neither a pad nor a touch screen is likely to have keys beside it. */
static void activate(const dn_widget *widget) {
    if (widget->gesture->raw->kind == DN_RAW_PAD_BUTTON || widget->gesture->raw->touch) {
        dn_keyboard_open(widget->ui, dn_widget_node(widget));
    } else {
        dn_text_field_begin(dn_widget_node(widget));
    }
}

static bool input(const dn_widget *widget) {
    dn_text_field *self = widget->state;
    dn_ui_node *node = dn_widget_node(widget);
    bool was_editing = self->editing;

    switch (widget->gesture->kind) {
    case DN_GESTURE_PRESS:
        self->holds_word = widget->gesture->raw->clicks > 1;
        point(widget);
        return true;
    case DN_GESTURE_DRAG:
        if (!self->holds_word) {
            point(widget);
        }
        return true;
    case DN_GESTURE_ACTIVATE:
        activate(widget);
        return true;
    case DN_GESTURE_RAW:
        return dn_text_field_take(widget->ui, node, widget->gesture->raw);
    case DN_GESTURE_BLUR:
    case DN_GESTURE_BACK:
    case DN_GESTURE_CANCEL:
        if (!dn_ui_get(widget->ui, self->keyboard)) {
            dn_text_field_finish(widget->ui, node, false);
        }
        return was_editing;
    default:
        return false;
    }
}

static void update(const dn_widget *widget) {
    dn_text_field *self = widget->state;
    self->blink = self->editing ? self->blink + widget->dt : 0;
}

static void draw(const dn_widget *widget) {
    dn_text_field *self = widget->state;
    dn_ui_node *node = dn_widget_node(widget);

    dn_widget_draw_box(widget, dn_widget_area(widget), widget->style,
                       self->editing ? widget->style->pressed : widget->paint);
    dn_text_field_draw_line(widget, node, line_area(widget), &self->scroll);
}

bool dn_ui_text_area(dn_ui *ui, dn_rect *area) {
    dn_ui_settle(ui);

    const dn_ui_node *layer = dn_ui_top_layer(ui);
    const dn_ui_node *node =
        layer && layer->stock == &dn_keyboard_widget ? dn_node_parent(layer) : dn_ui_focus_node(ui);

    /* Some systems answer with a keyboard of their own, which a pad only passing by does not want.
     */
    if (!node || node->stock != &dn_field_widget || ui->input.using_pad) {
        return false;
    }

    *area = dn_ui_place(ui, node).rect;
    return true;
}

const dn_stock_widget dn_field_widget = {
    .type = {.name = "field",
             .style = "field",
             .state_size = sizeof(dn_text_field),
             .focusable = true,
             .create = create,
             .destroy = destroy,
             .measure = measure,
             .input = input,
             .update = update,
             .draw = draw},
    .mirrors_itself = true,
    .updates_with_focus = true,
    .has_flow = true,
    .flow = DN_FLOW_OVERLAY,
    .set_text = set_text,
};

dn_node dn_ui_field(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_field_widget, desc, __func__);
}
