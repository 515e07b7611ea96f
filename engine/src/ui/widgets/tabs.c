/* Tabs. The first child is the bar, which takes the focus as a whole; the others are the pages. */
#include "ui/widgets/options.h"
#include "ui/widgets/widgets.h"

typedef struct tabs_state {
    dn_options options;
    dn_ui_node *page; /* the one that shows, or NULL */
} tabs_state;

/* The bar is child 0. */
static void show_chosen(dn_ui *ui, dn_ui_node *tabs) {
    tabs_state *self = dn_node_state(tabs);
    dn_ui_node *page =
        (dn_ui_node *)dn_children_at(&tabs->box.children, DN_CHILD_INLINE, (int)tabs->value + 1);

    if (self->page && self->page != page) {
        dn_ui_conceal(ui, self->page, true);
    }

    if (page) {
        dn_ui_conceal(ui, page, false);
    }

    self->page = page;
}

static void child_changed(dn_ui *ui, dn_ui_node *tabs, dn_ui_node *child) {
    const tabs_state *self = dn_node_state(tabs);
    show_chosen(ui, tabs);

    if (child != self->page && child != dn_node_child(tabs, 0) && !child->box.floats) {
        dn_ui_conceal(ui, child, true);
    }
}

static void set_value(dn_ui *ui, dn_ui_node *tabs, float value) {
    const dn_ui_node *bar = dn_node_child(tabs, 0);
    float before = tabs->value;

    dn_options_set_value(ui, tabs, value);
    show_chosen(ui, tabs);

    if (tabs->value != before) {
        dn_ui_restyle(ui, dn_node_child(bar, (int)before), DN_STYLE_TAB);
    }

    dn_ui_restyle(ui, dn_node_child(bar, (int)tabs->value), DN_STYLE_TAB_ON);
}

static void choose(dn_ui *ui, dn_ui_node *tabs, int index) {
    if (index >= 0 && index < dn_options_count(tabs) && index != (int)tabs->value) {
        dn_ui_play_sound(ui, dn_node_child(dn_node_child(tabs, 0), 0));
        dn_options_choose(ui, tabs, index);
    }
}

static void tab_activate(const dn_widget *widget) {
    const dn_ui_node *tab = dn_widget_node(widget);

    choose(widget->ui, dn_node_parent(dn_node_parent(tab)), dn_node_index(tab));
}

static bool bar_input(const dn_widget *widget) {
    dn_ui_node *tabs = dn_node_parent(dn_widget_node(widget));
    const dn_gesture *gesture = widget->gesture;

    if (gesture->kind != DN_GESTURE_MOVE || gesture->direction.x == 0) {
        return false;
    }

    choose(widget->ui, tabs, (int)(tabs->value + gesture->direction.x));
    return true;
}

static const dn_stock_widget tab_widget = {
    .type = {.name = "tab",
             .style = "tab",
             .solid = true,
             .measure = dn_label_measure,
             .draw = dn_label_draw},
    .activate = tab_activate,
};

static const dn_stock_widget bar_widget = {
    .type = {.name = "tab_bar",
             .style = "tab_bar",
             .focusable = true,
             .input = bar_input,
             .draw = dn_widget_draw_background},
};

static bool create(const dn_widget *widget) {
    dn_ui_node *tabs = dn_widget_node(widget);
    dn_layout row = {.width = DN_GROW(1), .flow = DN_FLOW_ROW};

    /* The desc's may be out of range, and counts only once there are options. */
    tabs->value = 0;

    dn_ui_node *bar = dn_ui_build_child(widget->ui, &bar_widget, tabs, "bar",
                                        (dn_node_desc){.parent = widget->node, .layout = row});
    if (!bar || !dn_options_create(widget)) {
        return false;
    }

    bar->is_internal = true;

    for (int i = 0; i < dn_options_count(tabs); i++) {
        dn_node_desc desc = {.parent = bar->handle, .layout.width = DN_GROW(1)};
        dn_ui_node *tab = dn_options_build_item(widget->ui, tabs, i, &tab_widget, desc);

        if (!tab) {
            return false;
        }

        tab->is_internal = true;
    }

    set_value(widget->ui, tabs, tabs->value);
    return true;
}

/* The shoulder buttons and Ctrl+Tab go round the tabs from anywhere inside. */
static int shortcut_step(const dn_widget *widget) {
    const dn_gesture *gesture = widget->gesture;

    if (dn_gesture_is_key(gesture, DN_KEY_TAB) && (gesture->raw->modifiers & DN_MOD_CTRL)) {
        return gesture->raw->modifiers & DN_MOD_SHIFT ? -1 : 1;
    }

    int rightwards = dn_gesture_is_button(gesture, DN_PAD_RIGHT_SHOULDER) -
                     dn_gesture_is_button(gesture, DN_PAD_LEFT_SHOULDER);
    return widget->right_to_left ? -rightwards : rightwards;
}

static bool input(const dn_widget *widget) {
    dn_ui_node *tabs = dn_widget_node(widget);
    int count = dn_options_count(tabs);
    int step = shortcut_step(widget);

    if (step == 0 || count == 0) {
        return false;
    }

    choose(widget->ui, tabs, ((int)tabs->value + step + count) % count);
    return true;
}

const dn_stock_widget dn_tabs_widget = {
    .type = {.name = "tabs",
             .state_size = sizeof(tabs_state),
             .solid = true,
             .create = create,
             .destroy = dn_options_destroy,
             .translate_ = dn_options_translate,
             .input = input,
             .draw = dn_widget_draw_background},
    .has_flow = true,
    .flow = DN_FLOW_COLUMN,
    .set_text = dn_options_set_text,
    .set_value = set_value,
    .child_changed = child_changed,
};

dn_node dn_ui_tabs(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_tabs_widget, desc, __func__);
}
