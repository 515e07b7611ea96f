/* Changing bindings from the rebinding list, and telling the player what came of it. */
#include "ui/widgets/rebind.h"

#include "core/array.h"
#include "ui/tree.h"

void dn_rebind_say(dn_rebind_list *list, bool news, const dn_phrase *phrase) {
    dn_ui_set_phrase(list->ui, list->status, phrase);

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
    dn_ui_set_phrase(list->ui, list->reset,
                     confirming ? DN_PHRASE_IN("controls", "Really reset?")
                                : DN_PHRASE_IN("controls", "Reset to defaults"));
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
        dn_ui_set_phrase(list->ui, cell->node, DN_PHRASE_IN("a key or button", text.label));
        dn_ui_set_style(list->ui, cell->node, displaced ? "danger" : "button");
    }

    list->change_count = list->controls->change_count;
    list->confirming_reset = false;
    dn_rebind_show_buttons(list, false);
    dn_rebind_say(
        list, false,
        DN_PHRASE_IN("controls", "Choose a binding to change it.\nDelete or pad X clears it."));
}

static const char *conflict_text(bool swapped, bool has_other) {
    if (!swapped) {
        return DN_WORDS_IN("controls", "{key} is reserved for {action}.");
    }

    return has_other
               ? DN_WORDS_IN("controls", "{key} was taken from {action}, which now has {other}.")
               : DN_WORDS_IN("controls", "{key} was taken from {action}, which got nothing back.");
}

static void report_conflict(dn_rebind_list *list, const char *label, dn_binding_slot slot,
                            bool swapped) {
    const dn_control *other = dn_controls_control(list->controls, slot.control, slot.player);
    dn_binding_text now = dn_controls_binding(list->controls, slot);

    const char *action = dn_control_label(other);
    char *of_player = NULL;

    if (slot.player != list->player) {
        action = dn_phrase_write(list->ui->translator,
                                 DN_PHRASE_IN("controls", "{action} (player {number})",
                                              DN_TRANSLATED("action", action),
                                              DN_NUMBER("number", slot.player + 1)),
                                 &of_player);
    }

    const dn_phrase_value values[] = {DN_TRANSLATED_IN("key", "a key or button", label),
                                      DN_TRANSLATED("action", action),
                                      DN_TRANSLATED_IN("other", "a key or button", now.label),
                                      {0}};

    dn_rebind_say(list, true,
                  &(dn_phrase){.text = conflict_text(swapped, *now.label),
                               .context = "controls",
                               .values = values});
    arrfree(of_player);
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
        dn_rebind_say(list, true,
                      DN_PHRASE_IN("controls", "Press again to undo all your changes."));
        return;
    }

    dn_controls_reset(list->controls, list->player);
    dn_rebind_show(list, NULL);
    dn_rebind_say(list, true, DN_PHRASE_IN("controls", "The default bindings are back."));
    dn_ui_notify(list->ui, list->node, DN_UI_CHANGED, NULL);
}
