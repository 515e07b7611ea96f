/* Changing bindings from the rebinding list, and telling the player what came of it. */
#include "ui/widgets/rebind.h"

#include "core/array.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    LINE_SIZE = 512
};

void dn_rebind_say(dn_rebind_list *list, bool news, const char *format, ...) {
    char line[LINE_SIZE];
    va_list values;

    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);

    dn_ui_set_text(list->ui, list->status, line);

    dn_look *look = dn_ui_look(list->ui, list->status);
    if (look) {
        look->color = news ? DN_SOME(dn_ui_style(list->ui, "label")->normal.color) : DN_NONE(color);
    }
}

void dn_rebind_show_buttons(dn_rebind_list *list, bool waiting) {
    dn_ui_set_visible(list->ui, list->clear, waiting);
    dn_ui_set_visible(list->ui, list->cancel, waiting);
    dn_ui_set_visible(list->ui, list->reset, !waiting);

    bool confirming = list->confirming_reset;
    dn_ui_set_text(list->ui, list->reset, confirming ? "Really reset?" : "Reset to defaults");
    dn_ui_set_style(list->ui, list->reset, confirming ? "danger" : "button");
}

void dn_rebind_show(dn_rebind_list *list, const dn_rebind_cell *edited) {
    for (ptrdiff_t i = 0; i < arrlen(list->cells); i++) {
        dn_rebind_cell *cell = list->cells[i];
        dn_source source = dn_rebind_cell_source(cell);
        dn_binding_text text = dn_source_text(source);
        bool displaced =
            edited && cell->control != edited->control && !dn_source_equal(source, cell->shown);

        cell->shown = source;
        dn_ui_set_text(list->ui, cell->node, text.label);
        dn_ui_set_style(list->ui, cell->node, displaced ? "danger" : "button");
    }

    list->change_count = list->controls->change_count;
    list->confirming_reset = false;
    dn_rebind_show_buttons(list, false);
    dn_rebind_say(list, false, "Choose a binding to change it.\nDelete or pad X clears it.");
}

static void report_conflict(dn_rebind_list *list, const char *label, dn_binding_slot slot,
                            bool swapped) {
    const dn_control *other = dn_controls_control(list->controls, slot.control, slot.player);
    dn_binding_text now = dn_controls_binding(list->controls, slot);

    char name[LINE_SIZE];
    if (slot.player == list->player) {
        snprintf(name, sizeof name, "%s", dn_control_label(other));
    } else {
        snprintf(name, sizeof name, "%s (player %d)", dn_control_label(other), slot.player + 1);
    }

    if (!swapped) {
        dn_rebind_say(list, true, "%s is reserved for %s.", label, name);
    } else if (*now.label) {
        dn_rebind_say(list, true, "%s was taken from %s, which now has %s.", label, name,
                      now.label);
    } else {
        dn_rebind_say(list, true, "%s was taken from %s, which got nothing back.", label, name);
    }
}

void dn_rebind_assign(dn_rebind_cell *cell, dn_source source) {
    dn_rebind_list *list = cell->list;
    dn_binding_slot slot = {dn_control_name(cell->control), list->player, cell->device,
                            cell->index};
    dn_binding_text text = dn_source_text(source);
    uint64_t changes = list->controls->change_count;

    dn_binding_slot other;
    bool done = dn_controls_rebind(list->controls, slot, text.name, DN_CONFLICT_SWAP, &other);
    dn_rebind_show(list, cell);

    if (other.control) {
        report_conflict(list, text.label, other, done);
    }

    if (list->controls->change_count != changes) {
        dn_ui_notify(list->ui, list->node, DN_UI_CHANGED, NULL);
    }
}

void dn_rebind_press_reset(dn_rebind_list *list) {
    if (!list->confirming_reset) {
        list->confirming_reset = true;
        dn_rebind_show_buttons(list, false);
        dn_rebind_say(list, true, "Press again to undo all your changes.");
        return;
    }

    dn_controls_reset(list->controls, list->player);
    dn_rebind_show(list, NULL);
    dn_rebind_say(list, true, "The default bindings are back.");
    dn_ui_notify(list->ui, list->node, DN_UI_CHANGED, NULL);
}
