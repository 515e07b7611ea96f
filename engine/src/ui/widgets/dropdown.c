/* A dropdown. Its list is a layer of buttons that exists only while it is open. */
#include "ui/widgets/options.h"
#include "ui/widgets/widgets.h"

#include "core/refuse.h"
#include "core/string.h"

#include <math.h>

static const float ARROW_IN_EMS = 0.55f;
static const float TALLEST_LIST_IN_EMS = 17;
static const float SHORTEST_LIST_IN_EMS = 6;
static const float OPTION_GAP = 1;

static dn_vec2 with_arrow(const dn_widget *widget, dn_vec2 size) {
    size.x += widget->style->gap * 2 + dn_widget_em(widget) * ARROW_IN_EMS;
    return size;
}

static dn_vec2 measure(const dn_widget *widget) {
    const dn_options *options = widget->state;
    dn_vec2 size = {0, 0};

    for (int i = 0; i < arrlen(options->list); i++) {
        const char *option =
            dn_ui_translated(widget->ui, dn_widget_node(widget), options->list[i].text);
        dn_vec2 text = dn_widget_measure_text(widget, option);

        size = (dn_vec2){fmaxf(size.x, text.x), fmaxf(size.y, text.y)};
    }

    return with_arrow(widget, size);
}

static bool starts_with(const dn_ui_node *option, char letter) {
    char first = *dn_chars_text(option->text);
    return first == letter || first == letter - 'a' + 'A';
}

/* The option that Home, End or a first letter leads to, or NULL. */
static dn_ui_node *option_for_key(const dn_ui_node *from, const dn_gesture *gesture) {
    const dn_ui_node *list = dn_node_parent(from);
    int count = dn_node_child_count(list);

    if (dn_gesture_is_key(gesture, DN_KEY_HOME) || dn_gesture_is_key(gesture, DN_KEY_END)) {
        return dn_node_child(list, gesture->raw->code == DN_KEY_HOME ? 0 : count - 1);
    }

    if (gesture->kind != DN_GESTURE_RAW || gesture->raw->letter == 0) {
        return NULL;
    }

    for (int step = 1, index = dn_node_index(from); step <= count; step++) {
        dn_ui_node *option = dn_node_child(list, (index + step) % count);

        if (starts_with(option, gesture->raw->letter)) {
            return option;
        }
    }

    return NULL;
}

static bool popup_input(const dn_widget *popup) {
    if (dn_gesture_closes_popup(popup)) {
        dn_ui_remove(popup->ui, popup->node);
        return true;
    }

    const dn_ui_node *focused = dn_ui_focus_node(popup->ui);
    dn_ui_node *option = focused ? option_for_key(focused, popup->gesture) : NULL;

    if (option) {
        popup->ui->focus.ring_hidden = false;
        dn_ui_move_focus(popup->ui, option);
    }

    return option != NULL;
}

static const dn_stock_widget popup_widget = {
    .type = {.name = "popup",
             .style = "popup",
             .solid = true,
             .input = popup_input,
             .draw = dn_widget_draw_background},
    .floats = true,
};

static void pick(const dn_ui_event *event) {
    dn_ui_node *popup = event->user;
    int index = dn_node_index(dn_ui_get(event->ui, event->node));

    dn_ui_discard(event->ui, popup);
    dn_options_choose(event->ui, dn_node_parent(popup), index);
}

static bool is_list_taller_than(const dn_widget *widget, float height) {
    dn_ui_node *node = dn_widget_node(widget);
    dn_edges frame = dn_ui_style_at(widget->ui, DN_STYLE_POPUP)->padding;
    const dn_style *option = dn_ui_style_at(widget->ui, DN_STYLE_OPTION);
    float padded = node->box.content.y + option->padding.top + option->padding.bottom;
    float row = fmaxf(padded, option->min_size.y) + OPTION_GAP;

    return row * (float)dn_options_count(node) + frame.top + frame.bottom > height;
}

static bool fill_popup(const dn_widget *widget, dn_ui_node *popup) {
    dn_ui_node *node = dn_widget_node(widget);
    dn_ui_node *list = popup;

    if (is_list_taller_than(widget, DN_VALUE_OR(popup->layout.max_height, INFINITY))) {
        dn_node_desc view = {.parent = popup->handle, .layout.gap = DN_SOME(OPTION_GAP)};
        list = dn_ui_build(widget->ui, &dn_scroll_widget, &view);
    }

    for (int i = 0; list && i < dn_options_count(node); i++) {
        bool is_chosen = i == (int)node->value;
        dn_node_desc option = {.parent = list->handle,
                               .style = is_chosen ? "option_on" : "option",
                               .on_event = pick,
                               .user = popup,
                               .focused = is_chosen};

        if (!dn_options_build_item(widget->ui, node, i, &dn_button_widget, option)) {
            return false;
        }
    }

    return list != NULL;
}

/* The list keeps clear of its box, unless that would leave it too few rows to use. */
static float tallest_list(const dn_widget *widget) {
    float em = dn_widget_em(widget);
    float room = dn_ui_hanging_room(widget->ui, dn_widget_node(widget));
    float height = dn_clamp(room, em * SHORTEST_LIST_IN_EMS, em * TALLEST_LIST_IN_EMS);

    return fminf(height, widget->ui->boxes.screen.y);
}

static void open_popup(const dn_widget *widget) {
    dn_layout layout = {.min_width = DN_SOME(widget->size.x),
                        .max_height = DN_SOME(tallest_list(widget)),
                        .gap = DN_SOME(OPTION_GAP)};

    dn_ui_node *popup = dn_ui_build(widget->ui, &popup_widget,
                                    &(dn_node_desc){.parent = widget->node, .layout = layout});

    if (!popup || !fill_popup(widget, popup)) {
        dn_log_error();
        dn_ui_discard(widget->ui, popup);
        return;
    }

    popup->hangs = true;
    dn_ui_play_sound(widget->ui, dn_widget_node(widget));
}

static void draw(const dn_widget *widget) {
    dn_rect content = dn_widget_content(widget);
    float width = dn_widget_em(widget) * ARROW_IN_EMS;
    float right = content.x + content.w;
    float top = content.y + content.h / 2 - width / 4;
    dn_vec2 arrow[] = {{right - width, top}, {right - width / 2, top + width / 2}, {right, top}};

    dn_label_draw(widget);
    dn_widget_draw_strokes(widget, arrow, DN_COUNT_OF(arrow), width / 5, widget->paint.color);
}

const dn_stock_widget dn_dropdown_widget = {
    .type = {.name = "dropdown",
             .style = "dropdown",
             .state_size = sizeof(dn_options),
             .focusable = true,
             .create = dn_options_create,
             .destroy = dn_options_destroy,
             .measure = measure,
             .draw = draw,
             .translate_ = dn_options_translate},
    .activate = open_popup,
    .set_text = dn_options_set_text,
    .set_value = dn_options_set_value,
};

dn_node dn_ui_dropdown(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_dropdown_widget, desc, __func__);
}

/* Each name is in its own language, so that a player can find theirs from any other. Their context
 * keeps a game's translation of "English" off them. */
static bool create_languages(const dn_widget *widget) {
    dn_ui_node *node = dn_widget_node(widget);
    const char **names = NULL;
    const char **codes = NULL;
    const dn_language *language;

    arrput(names, DN_WORDS_IN("a choice of language", "Automatic"));
    arrput(codes, "");

    for (int i = 0; (language = dn_language_at(widget->ui->translator, i)); i++) {
        arrput(names, language->name);
        arrput(codes, language->code);
    }

    arrput(names, NULL);
    arrput(codes, NULL);

    dn_node_desc desc = {
        .options = names, .values = codes, .translate = true, .context = "a choice of language"};
    dn_widget filled = *widget;

    filled.desc = &desc;
    node->command = node->command ? node->command : dn_string_copy("setting language");
    dn_ui_take_phrases(widget->ui, node, &desc);
    bool is_made = dn_options_create(&filled);

    arrfree(names);
    arrfree(codes);
    return is_made;
}

/* Measuring every name would open every font, and in a browser wait for each to be fetched. */
static dn_vec2 measure_chosen(const dn_widget *widget) {
    const char *name = dn_chars_text(dn_widget_node(widget)->text);
    return with_arrow(widget, dn_widget_measure_text(widget, name));
}

static void set_language(dn_ui *ui, dn_ui_node *node, float value) {
    dn_options_set_value(ui, node, value);
    dn_ui_remeasure(ui, node->handle);
}

const dn_stock_widget dn_languages_widget = {
    .type = {.name = "languages",
             .style = "dropdown",
             .state_size = sizeof(dn_options),
             .focusable = true,
             .create = create_languages,
             .destroy = dn_options_destroy,
             .measure = measure_chosen,
             .draw = draw,
             .translate_ = dn_options_translate},
    .activate = open_popup,
    .set_text = dn_options_set_text,
    .set_value = set_language,
};

dn_node dn_ui_languages(dn_ui *ui, const dn_node_desc *desc) {
    return dn_ui_add_stock(ui, &dn_languages_widget, desc, __func__);
}
