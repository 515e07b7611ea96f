/* The ready-made save and load menu. Its buttons only post commands, and it lists slots only in
 * `enter`, commands and listeners, so all that it does is recorded. */
#include "dunlin/save_menu.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/string.h"
#include "data/folder.h"
#include "dunlin/game.h"
#include "dunlin/save.h"
#include "dunlin/ui_custom.h"
#include "event/commands.h"
#include "scene/save_card.h"
#include "scene/slots.h"

#include <string.h>

static const char *const usual_slots[] = {"slot_1", "slot_2", "slot_3", NULL};

/* The state of the menu's top node. */
typedef struct menu {
    dn_scene *scene;
    dn_save_menu_desc desc;
    char **texts;       /* the copies that `desc` points to */
    const char **given; /* likewise, its slots */

    dn_save_list *saves;
    char **slots;  /* one for each row */
    char *asked;   /* the slot that the open question is about */
    char *writing; /* the slot whose save has not ended */
    dn_node rows, status, cause, question;
} menu;

static void set_text(char **text, const char *value) {
    char *copy = dn_string_copy(value);

    dn_free(*text);
    *text = copy;
}

static void destroy(const dn_widget *widget) {
    menu *self = widget->state;

    dn_save_list_destroy(self->saves);
    dn_folder_free_list(self->slots);
    dn_folder_free_list(self->texts);
    arrfree(self->given);
    dn_free(self->asked);
    dn_free(self->writing);
}

static void translate(const dn_widget *widget);

static const dn_widget_type menu_widget = {
    .name = "save_menu",
    .style = "panel",
    .state_size = sizeof(menu),
    .solid = true,
    .destroy = destroy,
    .draw = dn_widget_draw_background,
    .translate_ = translate,
};

/* NULL if the game has removed it. */
static menu *menu_of(const dn_scene *scene) {
    dn_node node = dn_ui_find(scene->ui, "save_menu");
    return dn_ui_alive(scene->ui, node) ? dn_ui_state(scene->ui, node, &menu_widget) : NULL;
}

static const char *keep_text(menu *self, const char *text, const char *otherwise) {
    arrput(self->texts, dn_string_copy(text ? text : otherwise));
    return arrlast(self->texts);
}

static void keep_desc(menu *self, const dn_save_menu_desc *desc) {
    const char *const *slots = !desc->slots && desc->saves ? usual_slots : desc->slots;

    self->desc = *desc;
    self->desc.back = keep_text(self, desc->back, "pop");

    for (int i = 0; slots && (i == 0 || slots[i - 1]); i++) {
        const char *copy = slots[i] ? keep_text(self, slots[i], NULL) : NULL;
        arrput(self->given, copy);
    }

    self->desc.slots = self->given;
}

static void fill_card(const menu *self, dn_node row, const char *id, const char *slot,
                      const dn_save_list *list, const dn_save_info *info) {
    const dn_type *summary = ((dn_live_scene *)self->scene)->stack->shared.summary;
    dn_save_card_fill(
        self->scene->ui, row,
        &(dn_save_card){&self->desc, summary, slot, info, id, list->pool, self->scene->translator});
}

/* From the list that it has, since reading the slots again would be input to a recording. */
static void translate(const dn_widget *widget) {
    const menu *self = widget->state;

    for (int i = 0; i < arrlen(self->slots); i++) {
        char *id = dn_string_format("save_menu.slot.%d", i + 1);
        dn_node row = dn_ui_find(widget->ui, id);

        if (dn_ui_alive(widget->ui, row)) {
            dn_ui_clear(widget->ui, row);
            fill_card(self, row, id, self->slots[i], self->saves,
                      dn_save_list_find(self->saves, self->slots[i]));
        }

        dn_free(id);
    }
}

static void add_row(menu *self, const char *slot, bool focused) {
    const dn_save_info *info = dn_save_list_find(self->saves, slot);
    char *id = dn_string_format("save_menu.slot.%d", (int)arrlen(self->slots) + 1);
    char *command = dn_string_format("save_menu choose %d", (int)arrlen(self->slots) + 1);

    dn_node row = dn_ui_button(self->scene->ui,
                               &(dn_node_desc){self->rows, id, .style = "save_slot",
                                               .layout.flow = DN_FLOW_ROW, .command = command,
                                               .disabled = !info && !self->desc.saves});
    fill_card(self, row, id, slot, self->saves, info);
    arrput(self->slots, dn_string_copy(slot));

    if (focused) {
        dn_ui_focus(self->scene->ui, row);
    }

    dn_free(id);
    dn_free(command);
}

/* The slot whose row has the focus, for dn_free; or NULL. */
static char *focused_slot(const menu *self) {
    dn_ui *ui = self->scene->ui;
    char *slot = NULL;

    for (int i = 0; !slot && i < arrlen(self->slots); i++) {
        char *id = dn_string_format("save_menu.slot.%d", i + 1);

        slot = dn_node_equal(dn_ui_find(ui, id), dn_ui_focused(ui)) ? dn_string_copy(self->slots[i])
                                                                    : NULL;
        dn_free(id);
    }

    return slot;
}

static void list_slots(menu *self) {
    dn_ui *ui = self->scene->ui;
    const char *const *given = self->desc.slots;
    char *focused = focused_slot(self);

    dn_save_list_destroy(self->saves);
    dn_folder_free_list(self->slots);
    self->slots = NULL;
    self->saves = dn_save_list_create(self->scene, given);
    dn_ui_clear(ui, self->rows);

    for (int i = 0; given ? given[i] != NULL : i < self->saves->count; i++) {
        const char *slot = given ? given[i] : self->saves->items[i].slot;
        add_row(self, slot, focused && strcmp(slot, focused) == 0);
    }

    if (!self->slots) {
        dn_ui_label(
            ui, &(dn_node_desc){self->rows, "save_menu.none",
                                .phrase = DN_PHRASE_IN("save menu", "There are no saved games."),
                                .style = "muted", .text_align = DN_ALIGN_CENTER, .wrap = true});
    }

    dn_free(focused);
}

/* The last clause of an error is its cause. */
static const char *cause_in(const char *message) {
    for (const char *next; (next = strstr(message, ": "));) {
        message = next + 2;
    }

    return message;
}

/* `failure` is NULL for good news. */
static void show_status(const menu *self, const dn_phrase *phrase, const char *failure) {
    dn_ui *ui = self->scene->ui;

    dn_ui_set_phrase(ui, self->status, phrase);
    dn_ui_set_style(ui, self->status, failure ? "save_fault" : "muted");
    dn_ui_set_text(ui, self->cause, failure ? cause_in(failure) : "");
    dn_ui_set_visible(ui, self->cause, failure && *failure);
}

static void close_question(menu *self) {
    if (self->asked) {
        dn_ui_remove(self->scene->ui, self->question);
        set_text(&self->asked, NULL);
    }
}

/* Only the answer that loses nothing starts with the focus. */
static void add_answers(const menu *self) {
    dn_ui *ui = self->scene->ui;
    bool saves = self->desc.saves;
    dn_node row = dn_ui_row(ui, &(dn_node_desc){self->question, .layout.justify = DN_ALIGN_END});

    dn_ui_button(ui, &(dn_node_desc){row, "save_menu.cancel",
                                     .phrase = DN_PHRASE_IN("save menu", "Cancel"),
                                     .command = "save_menu cancel", .focused = saves});
    dn_ui_button(ui, &(dn_node_desc){row, "save_menu.confirm",
                                     .phrase = saves ? DN_PHRASE_IN("save menu", "Overwrite")
                                                     : DN_PHRASE_IN("save menu", "Load"),
                                     .style = saves ? "danger" : "primary",
                                     .command = "save_menu confirm", .focused = !saves});
}

/* Shows `info`, which is of `list`, under the name of `slot`. */
static void ask(menu *self, const dn_phrase *phrase, const char *slot, const dn_save_list *list,
                const dn_save_info *info) {
    dn_ui *ui = self->scene->ui;
    dn_layout layout = {DN_PERCENT(90), .max_width = DN_SOME(27 * dn_save_card_em(ui))};

    close_question(self);
    set_text(&self->asked, info->slot);
    self->question =
        dn_ui_modal(ui, &(dn_node_desc){dn_ui_parent(ui, self->rows), "save_menu.question",
                                        .layout = layout, .command = "save_menu cancel"});

    dn_ui_label(ui, &(dn_node_desc){self->question, "save_menu.question.text", .phrase = phrase,
                                    .wrap = true});
    fill_card(self, dn_ui_row(ui, &(dn_node_desc){.parent = self->question}), "save_menu.question",
              slot, list, info);
    add_answers(self);
}

static void offer_previous(menu *self, const char *slot) {
    char *name = dn_string_format("%s.previous", slot);
    dn_save_list *previous = dn_save_list_create(self->scene, DN_OPTIONS(name));

    if (previous->count > 0 && !previous->items->damaged && !previous->items->too_new) {
        ask(self, DN_PHRASE_IN("save menu", "This save cannot be loaded. Load the one before it?"),
            slot, previous, previous->items);
    }

    dn_save_list_destroy(previous);
    dn_free(name);
}

/* As a queued command, it goes on in the background. */
static void save(menu *self, const char *slot) {
    set_text(&self->writing, slot);
    show_status(self, DN_PHRASE_IN("save menu", "Saving…"), NULL);
    dn_commands_post_from(self->scene->commands, self->scene->ui, "save", slot);
}

static void load(menu *self, const dn_save_info *info) {
    if (info->damaged || info->too_new) {
        show_status(self, dn_save_card_fault(info), "");
    } else if (dn_game_load(self->scene, info->slot)) {
        return;
    }

    offer_previous(self, info->slot);
}

static bool choose(menu *self, const dn_command_call *call) {
    int row = 0;
    if (!dn_command_int(call, 1, &row)) {
        return false;
    }

    if (row < 1 || row > arrlen(self->slots)) {
        return dn_fail("the menu has no slot %d", row);
    }

    const char *slot = self->slots[row - 1];
    const dn_save_info *info = dn_save_list_find(self->saves, slot);

    if (!self->desc.saves && info) {
        load(self, info);
    } else if (self->desc.saves && !self->writing && info) {
        ask(self, DN_PHRASE_IN("save menu", "Overwrite this save?"), slot, self->saves, info);
    } else if (self->desc.saves && !self->writing) {
        save(self, slot);
    }

    return true;
}

static void confirm(menu *self) {
    if (self->asked && self->desc.saves) {
        save(self, self->asked);
    } else if (self->asked) {
        dn_game_load(self->scene, self->asked);
    }

    close_question(self);
}

static bool run_command(const dn_command_call *call) {
    menu *self = menu_of(call->user);
    const char *verb = call->args[0];

    if (!self) {
        return dn_fail("the menu has been removed");
    }

    if (strcmp(verb, "choose") == 0) {
        return choose(self, call);
    }

    if (strcmp(verb, "confirm") == 0) {
        confirm(self);
    } else if (strcmp(verb, "cancel") == 0) {
        close_question(self);
    } else {
        return dn_fail("expected choose, confirm or cancel, found \"%s\"", verb);
    }

    return true;
}

static void on_saved(const dn_save_finished *event, dn_delivery *delivery) {
    menu *self = menu_of(delivery->user);
    if (!self) {
        return;
    }

    if (self->writing && strcmp(self->writing, event->slot) == 0) {
        show_status(self,
                    event->succeeded ? DN_PHRASE_IN("save menu", "Saved.")
                                     : DN_PHRASE_IN("save menu", "The game could not be saved."),
                    event->succeeded ? NULL : event->message);
        set_text(&self->writing, NULL);
    }

    list_slots(self);
}

static void on_load_failed(const dn_scene_failed *event, dn_delivery *delivery) {
    const menu *self = menu_of(delivery->user);

    if (self && !self->desc.saves) {
        show_status(self, DN_PHRASE_IN("save menu", "The game could not be loaded."),
                    event->message);
    }
}

/* A list keeps room for its scroll bar on the right, which this matches on the left. */
static dn_edges padding_of_rows(const dn_ui *ui) {
    const dn_style *bar = dn_ui_style(ui, "scrollbar");
    dn_edges padding = dn_ui_style(ui, "scroll")->padding;

    padding.left += bar->min_size.x + bar->gap;
    return padding;
}

static void add_footer(menu *self, dn_node panel) {
    dn_ui *ui = self->scene->ui;
    dn_edges padding = dn_edges_of(padding_of_rows(ui).left, 0);
    dn_node footer = dn_ui_row(ui, &(dn_node_desc){panel, .layout.padding = DN_SOME(padding)});
    dn_node lines =
        dn_ui_column(ui, &(dn_node_desc){footer, .layout = {DN_GROW(1), .gap = DN_SOME(0.0f)}});

    self->status =
        dn_ui_label(ui, &(dn_node_desc){lines, "save_menu.status", "", "muted", .wrap = true});
    self->cause = dn_ui_label(
        ui, &(dn_node_desc){lines, "save_menu.cause", "", "muted", .hidden = true, .wrap = true});
    dn_ui_button(ui, &(dn_node_desc){footer, "save_menu.back",
                                     .phrase = DN_PHRASE_IN("save menu", "Back"),
                                     .command = self->desc.back});
}

/* The column round the panel keeps it within the screen, so that a long list scrolls. */
static dn_node add_panel(dn_ui *ui) {
    float em = dn_save_card_em(ui);
    dn_layout room = {DN_GROW(1), DN_GROW(1), .max_width = DN_SOME(32 * em),
                      .margin = {em / 2, em / 2}, .justify = DN_ALIGN_CENTER};
    dn_node column = dn_ui_column(ui, &(dn_node_desc){.layout = room});

    return dn_ui_alive(ui, column)
               ? dn_ui_add(ui, &menu_widget, &(dn_node_desc){column, .id = "save_menu"})
               : column;
}

static bool check_slots(const dn_save_menu_desc *desc) {
    char path[DN_PATH_SIZE];

    for (int i = 0; desc->slots && desc->slots[i]; i++) {
        if (!dn_slot_file_name(desc->slots[i], path)) {
            return dn_fail_in("\"%s\"", desc->slots[i]);
        }
    }

    return true;
}

bool dn_save_menu(dn_scene *scene, const dn_save_menu_desc *desc) {
    const dn_save_menu_desc usual = {0};
    desc = desc ? desc : &usual;

    if (DN_REFUSED_NULL(scene) ||
        DN_REFUSED(dn_ui_alive(scene->ui, dn_ui_find(scene->ui, "save_menu")),
                   "the scene has a save menu already")) {
        return false;
    }

    if (!check_slots(desc)) {
        return DN_REFUSE("%s", dn_error());
    }

    dn_ui *ui = scene->ui;
    dn_node panel = add_panel(ui);
    if (!dn_ui_alive(ui, panel)) {
        return false;
    }

    menu *self = menu_of(scene);
    self->scene = scene;
    keep_desc(self, desc);
    dn_save_card_define_styles(ui);

    dn_ui_label(ui, &(dn_node_desc){panel, "save_menu.title",
                                    .phrase = desc->saves ? DN_PHRASE_IN("save menu", "Save game")
                                                          : DN_PHRASE_IN("save menu", "Load game"),
                                    .style = "heading", .text_align = DN_ALIGN_CENTER});
    self->rows =
        dn_ui_scroll(ui, &(dn_node_desc){panel, .layout.padding = DN_SOME(padding_of_rows(ui))});
    add_footer(self, panel);
    list_slots(self);
    dn_ui_focus(ui, panel);
    dn_ui_set_back(ui, self->desc.back);

    DN_SUBSCRIBE(scene->bus, dn_save_finished, on_saved, scene);
    DN_SUBSCRIBE(scene->bus, dn_scene_failed, on_load_failed, scene);
    return dn_scene_add_command(scene, "save_menu", "VERB [ROW]", run_command);
}
