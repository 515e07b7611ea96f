/* The rebinding list: a row for each control, a cell for each slot, and a footer. */
#include "dunlin/ui_rebind.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/string.h"
#include "ui/widgets/rebind.h"
#include "ui/widgets/widgets.h"

/* In multiples of the text size. */
static const float name_width = 6;
static const float cell_width = 6.6f;
static const float cell_text = 0.88f;
static const float narrowest_cell = 2;
static const float cell_gap = 0.35f;
static const float footer_height = 2.5f;
static const float buttons_width = 12;

static const char *const device_ids[] = {"keyboard", "pad"};
static const char *const device_titles[] = {DN_WORDS_IN("controls", "Keyboard and mouse"),
                                            DN_WORDS_IN("controls", "Gamepad")};

static float em(const dn_rebind_list *list, float count) {
    return dn_ui_style(list->ui, "label")->text_size * count;
}

/* The ID of one of its nodes, for dn_free, or NULL if the list has none. */
static char *child_id(const dn_rebind_list *list, const char *suffix) {
    return list->id ? dn_string_format("%s.%s", list->id, suffix) : NULL;
}

/* Room for every binding that the player has or can go back to, and for a second key. */
static int count_columns(const dn_rebind_list *list, dn_device device) {
    int columns = device == DN_DEVICE_KEYBOARD ? 2 : 1;

    for (int i = 0; i < list->controls->action_count; i++) {
        const dn_action *action = list->controls->actions[i];

        for (int direction = 0; direction < action->direction_count; direction++) {
            const dn_control *control = &action->controls[list->player][direction];

            for (int slot = columns; slot < DN_BINDING_LIMIT; slot++) {
                if (control->bound[device][slot].kind != DN_SOURCE_NONE ||
                    control->defaults[device][slot].kind != DN_SOURCE_NONE) {
                    columns = slot + 1;
                }
            }
        }
    }

    return columns;
}

static float device_width(const dn_rebind_list *list, dn_device device) {
    return em(list, (cell_width + cell_gap) * (float)list->columns[device] - cell_gap);
}

/* A device's cells have their full width unless the screen is narrow; names take the rest. */
static dn_layout device_layout(const dn_rebind_list *list, dn_device device) {
    return (dn_layout){.width = DN_GROW(100 * list->columns[device]),
                       .max_width = DN_SOME(device_width(list, device)),
                       .gap = DN_SOME(em(list, cell_gap))};
}

static dn_vec2 measure_group(const dn_widget *widget) {
    return (dn_vec2){dn_ui_value(widget->ui, widget->node), 0};
}

/* One device's cells of a row. It asks for its value as a width, and gives way as wrapped text
 * does. */
static const dn_widget_type group_type = {.name = "rebind_group", .measure = measure_group};

static dn_node add_group(const dn_rebind_list *list, dn_node row, dn_device device) {
    dn_node_desc desc = {.parent = row,
                         .value = device_width(list, device),
                         .wrap = true,
                         .layout = device_layout(list, device)};

    desc.layout.flow = DN_FLOW_ROW;
    return dn_ui_add(list->ui, &group_type, &desc);
}

static dn_node add_row(const dn_rebind_list *list, const dn_node_desc *desc, const char *name) {
    dn_node row = dn_ui_row(list->ui, desc);
    dn_layout layout = {.width = DN_GROW(1), .min_width = DN_SOME(em(list, name_width))};

    dn_ui_label(
        list->ui,
        &(dn_node_desc){
            .parent = row, .text = name, .wrap = true, .layout = layout, .translate = true});
    return row;
}

/* The titles stay put above the scroll view, so they copy its padding and its bar's gutter. */
static void add_titles(const dn_rebind_list *list) {
    const dn_style *bar = dn_ui_style(list->ui, "scrollbar");
    dn_edges view = dn_ui_style(list->ui, "scroll")->padding;
    dn_edges padding = {.left = view.left, .right = view.right + bar->gap + bar->min_size.x};
    dn_node row = add_row(
        list, &(dn_node_desc){.parent = list->node, .layout.padding = DN_SOME(padding)}, "");

    for (dn_device device = DN_DEVICE_KEYBOARD; device <= DN_DEVICE_PAD; device++) {
        dn_ui_label(list->ui,
                    &(dn_node_desc){.parent = add_group(list, row, device),
                                    .phrase = DN_PHRASE_IN("controls", device_titles[device]),
                                    .style = "muted",
                                    .text_align = DN_ALIGN_CENTER,
                                    .wrap = true,
                                    .layout.width = DN_GROW(1)});
    }
}

static void add_cell(dn_rebind_list *list, dn_node parent, dn_rebind_cell cell) {
    char *suffix = dn_string_format("%s.%s%d", dn_control_name(cell.control),
                                    device_ids[cell.device], cell.index);
    char *id = child_id(list, suffix);

    cell.node =
        dn_ui_add(list->ui, &dn_rebind_cell_type,
                  &(dn_node_desc){.parent = parent,
                                  .id = id,
                                  .disabled = cell.control->action->fixed,
                                  .text_size = DN_SOME(em(list, cell_text)),
                                  .layout = {.width = DN_GROW(1),
                                             .min_width = DN_SOME(em(list, narrowest_cell))}});
    dn_free(id);
    dn_free(suffix);

    if (dn_ui_alive(list->ui, cell.node)) {
        dn_rebind_cell *state = dn_ui_state(list->ui, cell.node, &dn_rebind_cell_type);
        *state = cell;
        arrput(list->cells, state);
    }
}

static void add_control(dn_rebind_list *list, dn_node parent, const dn_control *control) {
    dn_node row = add_row(list, &(dn_node_desc){.parent = parent}, dn_control_label(control));

    for (dn_device device = DN_DEVICE_KEYBOARD; device <= DN_DEVICE_PAD; device++) {
        dn_node group = add_group(list, row, device);

        for (int i = 0; i < list->columns[device]; i++) {
            add_cell(
                list, group,
                (dn_rebind_cell){.list = list, .control = control, .device = device, .index = i});
        }
    }
}

static void add_table(dn_rebind_list *list) {
    dn_node table = dn_ui_scroll(
        list->ui,
        &(dn_node_desc){.parent = list->node,
                        .layout = {.height = DN_GROW(1), .gap = DN_SOME(em(list, cell_gap))}});

    for (int i = 0; i < list->controls->action_count; i++) {
        const dn_action *action = list->controls->actions[i];

        for (int direction = 0; direction < action->direction_count; direction++) {
            add_control(list, table, &action->controls[list->player][direction]);
        }
    }
}

static void on_reset(const dn_ui_event *event) {
    dn_rebind_press_reset(event->user);
}

static bool button_input(const dn_widget *widget) {
    const dn_gesture *gesture = widget->gesture;
    bool is_pressed = gesture->kind == DN_GESTURE_ACTIVATE && gesture->raw->clicks != 2;

    if (is_pressed) {
        dn_ui_notify(widget->ui, widget->node, DN_UI_ACTIVATED, NULL);
    }

    return is_pressed;
}

/* It takes a double click for one press, so that Reset cannot answer its own question. */
static const dn_widget_type button_type = {
    .name = "rebind_button",
    .style = "button",
    .focusable = true,
    .measure = dn_label_measure,
    .input = button_input,
    .draw = dn_label_draw,
};

static dn_node add_button(dn_rebind_list *list, const char *suffix, dn_node_desc desc) {
    char *id = child_id(list, suffix);
    desc.id = id;
    desc.user = list;

    dn_node button = dn_ui_add(list->ui, &button_type, &desc);
    dn_free(id);
    return button;
}

static void add_status(dn_rebind_list *list, dn_node parent) {
    /* The limit keeps a long message from widening the list. */
    float room = device_width(list, DN_DEVICE_KEYBOARD) + device_width(list, DN_DEVICE_PAD) +
                 em(list, name_width - buttons_width);
    char *id = child_id(list, "status");

    list->status = dn_ui_label(list->ui, &(dn_node_desc){.parent = parent,
                                                         .id = id,
                                                         .style = "muted",
                                                         .wrap = true,
                                                         .layout.max_width = DN_SOME(room)});
    dn_free(id);
}

static void add_footer(dn_rebind_list *list) {
    dn_layout layout = {.min_height = DN_SOME(em(list, footer_height)),
                        .justify = DN_ALIGN_STRETCH};
    dn_node footer = dn_ui_row(list->ui, &(dn_node_desc){.parent = list->node, .layout = layout});
    add_status(list, footer);

    /* Clear and Cancel show only during a grab, so the waiting cell sees their clicks. */
    dn_node row = dn_ui_row(list->ui, &(dn_node_desc){.parent = footer});
    list->clear = add_button(
        list, "clear", (dn_node_desc){.parent = row, .phrase = DN_PHRASE_IN("controls", "Clear")});
    list->cancel =
        add_button(list, "cancel",
                   (dn_node_desc){.parent = row, .phrase = DN_PHRASE_IN("controls", "Cancel")});
    list->reset = add_button(list, "reset", (dn_node_desc){.parent = row, .on_event = on_reset});
}

static void build(dn_rebind_list *list) {
    list->wait = (dn_rebind_wait){0};
    arrclear(list->cells);
    dn_ui_clear(list->ui, list->node);

    list->action_count = list->controls->action_count;
    list->columns[DN_DEVICE_KEYBOARD] = count_columns(list, DN_DEVICE_KEYBOARD);
    list->columns[DN_DEVICE_PAD] = count_columns(list, DN_DEVICE_PAD);

    add_titles(list);
    add_table(list);
    add_footer(list);
    dn_rebind_show(list, NULL);
}

static bool create(const dn_widget *widget) {
    float player = widget->desc->value;
    if (!(player >= 0 && player < DN_PLAYER_LIMIT)) {
        return dn_fail("the player must be from 0 to %d", DN_PLAYER_LIMIT - 1);
    }

    dn_rebind_list *list = widget->state;
    list->ui = widget->ui;
    list->node = widget->node;
    list->controls = widget->user;
    list->player = (int)player;
    list->id = widget->desc->id && *widget->desc->id ? dn_string_copy(widget->desc->id) : NULL;

    build(list);
    return true;
}

static void destroy(const dn_widget *widget) {
    dn_rebind_list *list = widget->state;

    arrfree(list->cells);
    dn_free(list->id);
}

/* Follows what the game, or another player's list, has done to the controls. */
static void update(const dn_widget *widget) {
    dn_rebind_list *list = widget->state;

    if (list->wait.cell) {
        dn_rebind_wait_update(list, widget->dt);
    } else if (list->action_count != list->controls->action_count) {
        build(list);
    } else if (list->change_count != list->controls->change_count) {
        dn_rebind_show(list, NULL);
    }
}

static const dn_widget_type list_type = {
    .name = "rebind",
    .state_size = sizeof(dn_rebind_list),
    .create = create,
    .destroy = destroy,
    .update = update,
};

bool dn_ui_register_rebind(dn_ui *ui, dn_controls *controls) {
    if (DN_REFUSED_NULL(ui) || DN_REFUSED_NULL(controls)) {
        return false;
    }

    return dn_ui_register(ui, &list_type, controls);
}

dn_node dn_ui_rebind(dn_ui *ui, dn_controls *controls, int player, const dn_node_desc *desc) {
    if (!dn_ui_register_rebind(ui, controls)) {
        return DN_NO_NODE;
    }

    dn_node_desc list = desc ? *desc : (dn_node_desc){0};
    list.value = (float)player;
    return dn_ui_add(ui, &list_type, &list);
}
