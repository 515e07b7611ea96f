#include "ui/widgets/options.h"

#include "core/string.h"
#include "core/suggest.h"
#include "dunlin/log.h"
#include "ui/widgets/widgets.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const dn_option *list_of(dn_ui_node *node) {
    return ((const dn_options *)dn_node_state(node))->list;
}

/* The hash of empty text is zero, which is no key. */
static uint64_t key_of(const char *text) {
    return *text ? dn_id_hash(text) : 1;
}

static void add_name(dn_options *self, const char *name, int index) {
    if (dn_id_map_get_index(&self->indices, key_of(name)) < 0) {
        dn_id_map_put_index(&self->indices, key_of(name), (size_t)index);
    }
}

bool dn_options_create(const dn_widget *widget) {
    dn_options *self = widget->state;
    const dn_node_desc *desc = widget->desc;

    for (int i = 0; desc->options && desc->options[i]; i++) {
        const char *value = desc->values ? desc->values[i] : desc->options[i];
        arrput(self->list, ((dn_option){dn_string_copy(desc->options[i]), dn_string_copy(value)}));
        add_name(self, desc->options[i], i);
        add_name(self, value, i);
    }

    if (!self->list) {
        return dn_fail("options: there must be at least one");
    }

    dn_options_set_value(widget->ui, dn_widget_node(widget), desc->value);
    return true;
}

void dn_options_destroy(const dn_widget *widget) {
    dn_options *self = widget->state;

    for (int i = 0; i < arrlen(self->list); i++) {
        dn_free(self->list[i].text);
        dn_free(self->list[i].value);
    }

    arrfree(self->list);
    dn_id_map_free(&self->indices);
}

void dn_options_set_value(dn_ui *ui, dn_ui_node *node, float value) {
    node->value = dn_clamp(roundf(value), 0, (float)dn_options_count(node) - 1);
    dn_chars_set(&node->text, dn_ui_translated(ui, node, list_of(node)[(int)node->value].text));
}

void dn_options_translate(const dn_widget *widget) {
    dn_options_set_value(widget->ui, dn_widget_node(widget), dn_widget_node(widget)->value);
}

bool dn_options_set_text(dn_ui *ui, dn_ui_node *node, const char *text) {
    const dn_options *self = dn_node_state(node);
    ptrdiff_t index = dn_id_map_get_index(&self->indices, key_of(text));

    for (int i = 0; index < 0 && i < dn_options_count(node); i++) {
        index = strcmp(dn_ui_translated(ui, node, self->list[i].text), text) == 0 ? i : -1;
    }

    if (index >= 0) {
        node->stock->set_value(ui, node, (float)index);
        return true;
    }

    dn_suggestion suggestion = {.word = text};

    for (int i = 0; i < dn_options_count(node); i++) {
        dn_suggest(&suggestion, self->list[i].text);
    }

    return dn_fail_unknown("option", &suggestion);
}

void dn_options_choose(dn_ui *ui, dn_ui_node *node, int index) {
    float before = node->value;
    node->stock->set_value(ui, node, (float)index);

    if (node->value != before) {
        const char *value = list_of(node)[(int)node->value].value;
        dn_ui_post(ui, node->command, value);
        dn_ui_call_back(ui, node, DN_UI_CHANGED, value);
    }
}

dn_ui_node *dn_options_build_item(dn_ui *ui, dn_ui_node *node, int index,
                                  const dn_stock_widget *stock, dn_node_desc desc) {
    char suffix[16];
    snprintf(suffix, sizeof suffix, "%d", index);

    desc.text = list_of(node)[index].text;
    desc.translate = node->phrases && node->phrases->translates;
    desc.context = desc.translate ? node->phrases->context : NULL;
    desc.text_size = node->text_size;
    desc.sound = node->sound;
    desc.markup = node->markup;
    return dn_ui_build_child(ui, stock, node, suffix, desc);
}
