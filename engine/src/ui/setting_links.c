
#include "core/hash.h"
#include "core/walk.h"
#include "data/assign.h"
#include "event/commands.h"
#include "ui/tree.h"
#include "ui/widgets/field.h"
#include "ui/widgets/options.h"
#include "ui/widgets/range.h"

#include <math.h>
#include <string.h>

typedef struct dn_setting_link {
    dn_node node;
    dn_command_target setting;
    uint64_t agreed; /* a hash of the setting and the widget, when they were last brought in line */
} dn_setting_link;

static bool is_number(const dn_field *field) {
    return dn_form_of(field) == DN_FORM_NUMBER;
}

static bool has_options(const dn_ui_node *node) {
    return node->stock->set_text == dn_options_set_text;
}

static bool can_show(const dn_ui_node *node, const dn_field *field) {
    return node->stock == &dn_field_widget || has_options(node) ||
           (node->stock == &dn_slider_widget && is_number(field)) ||
           (node->stock == &dn_checkbox_widget && dn_form_of(field) == DN_FORM_FLAG);
}

/* How far the setting is from what an option would make it. Only numbers can be near. */
static double distance_to(const dn_command_target *setting, const char *option) {
    const dn_field *field = &setting->field;
    void *chosen = memcpy(dn_alloc(dn_field_size(field)), setting->value, dn_field_size(field));
    double distance = INFINITY;

    if (dn_assign_field(field, chosen, "option", option)) {
        if (is_number(field)) {
            distance = fabs(dn_field_get_number(field, chosen) -
                            dn_field_get_number(field, setting->value));
        } else if (dn_field_equal(field, chosen, setting->value)) {
            distance = 0;
        }
    }

    dn_free(chosen);
    return distance;
}

/* The chosen option stays unless another is nearer. */
static int nearest_option(dn_ui_node *node, const dn_command_target *setting) {
    const dn_option *list = ((const dn_options *)dn_node_state(node))->list;
    int nearest = (int)node->value;
    double least = distance_to(setting, list[nearest].value);

    for (int i = 0; i < dn_options_count(node) && least > 0; i++) {
        double distance = distance_to(setting, list[i].value);

        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }

    return nearest;
}

static double value_to_show(dn_ui_node *node, const dn_command_target *setting) {
    if (has_options(node)) {
        return nearest_option(node, setting);
    }

    return is_number(&setting->field) ? dn_field_get_number(&setting->field, setting->value)
                                      : *(const bool *)setting->value;
}

static void show(dn_ui *ui, dn_ui_node *node, const dn_command_target *setting) {
    if (node->stock == &dn_field_widget) {
        char *text = dn_assigned_text(&setting->field, setting->value);
        dn_line_edit_show(&dn_text_field_of(node)->edit, text);
        dn_free(text);
        return;
    }

    float value = (float)value_to_show(node, setting);
    if (isfinite(value) && value != node->value) {
        node->stock->set_value(ui, node, value);
    }
}

static uint64_t hash_both(const dn_ui_node *node, const dn_command_target *setting) {
    const char *text = dn_chars_text(node->text);
    uint64_t hash = dn_hash_bytes(DN_HASH_START, setting->value, dn_field_size(&setting->field));

    hash = dn_hash_bytes(hash, &node->value, sizeof node->value);
    return dn_hash_bytes(hash, text, strlen(text));
}

/* Keeps the player from giving what the setting has no room for. */
static void fit_widget(dn_ui_node *node, const dn_field *field) {
    if (node->stock == &dn_field_widget && field->count == 0 &&
        dn_encoding_of(field) == DN_ENCODING_CHARS) {
        dn_text_field_of(node)->edit.max_size = field->size;
    }

    if (node->stock == &dn_slider_widget && dn_field_is_integer(field)) {
        dn_range *range = dn_node_state(node);
        range->step = range->step > 0 ? range->step : 1;
    }
}

void dn_ui_link_setting(dn_ui *ui, dn_ui_node *node) {
    dn_setting_link link = {.node = node->handle};

    if (!ui->commands || !node->command || !(node->stock->set_text || node->stock->set_value) ||
        !dn_commands_find_target(ui->commands, node->command, &link.setting) ||
        !can_show(node, &link.setting.field)) {
        return;
    }

    fit_widget(node, &link.setting.field);
    show(ui, node, &link.setting);
    link.agreed = hash_both(node, &link.setting);
    arrput(ui->setting_links, link);
}

static bool is_changing(const dn_ui *ui, dn_ui_node *node) {
    if (node->stock == &dn_field_widget) {
        const dn_text_field *field = dn_text_field_of(node);

        if (field->unsubmitted || *dn_chars_text(field->composition)) {
            return true;
        }
    }

    return dn_node_equal(ui->input.captured, node->handle) ||
           dn_commands_is_waiting(ui->commands, node->command);
}

void dn_ui_show_settings(dn_ui *ui) {
    size_t kept = 0;

    for (size_t i = 0; i < arrlenu(ui->setting_links); i++) {
        dn_setting_link link = ui->setting_links[i];
        dn_ui_node *node = dn_ui_get(ui, link.node);
        if (!node) {
            continue;
        }

        if (hash_both(node, &link.setting) != link.agreed && !is_changing(ui, node)) {
            show(ui, node, &link.setting);
            link.agreed = hash_both(node, &link.setting);
        }

        ui->setting_links[kept++] = link;
    }

    arrsetlen(ui->setting_links, kept);
}
