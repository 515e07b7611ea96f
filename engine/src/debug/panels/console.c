/* The console: the log, and a line for the named commands, with history and completion. */
#include "debug/panels/panels.h"

#include "core/string.h"
#include "ui/widgets/field.h"

#include <stdio.h>
#include <string.h>

enum {
    HISTORY_LINES = 100,
    HINT_SIZE = 512,
    LONGEST_LINE = 1024
};

void dn_console_build(dn_panels *panels, dn_node parent) {
    dn_ui *ui = panels->ui;
    dn_console_panel *console = &panels->console;

    console->panel =
        dn_ui_panel(ui, &(dn_node_desc){.parent = parent, .style = "dock", .hidden = true});
    console->lines =
        dn_ui_scroll(ui, &(dn_node_desc){.parent = console->panel,
                                         .id = "inspector.log",
                                         .style = "well",
                                         .layout.height = DN_FIXED(150),
                                         .layout.padding = DN_SOME(dn_edges_of(6, 4))});
    console->input = dn_ui_bare_field(ui, (dn_node_desc){.parent = console->panel,
                                                         .id = "inspector.command",
                                                         .placeholder = "A command, or help",
                                                         .max_length = LONGEST_LINE});
    console->hint = dn_ui_clipped_label(
        ui, (dn_node_desc){.parent = console->panel, .id = "inspector.hint", .style = "muted"});
}

void dn_console_free(dn_console_panel *console) {
    for (size_t i = 0; i < arrlenu(console->history); i++) {
        dn_free(console->history[i]);
    }

    arrfree(console->history);
    arrfree(console->shown);
    arrfree(console->commands);
    dn_words_free(&console->words);
}

void dn_panels_toggle_console(dn_panels *panels) {
    dn_ui *ui = panels->ui;
    const dn_console_panel *console = &panels->console;
    bool opens = !dn_ui_visible(ui, console->panel);

    dn_ui_focus(ui, DN_NO_NODE);
    dn_ui_set_visible(ui, console->panel, opens);

    /* As after a click, so that Escape or another click hands the keys back to the game. */
    if (opens && dn_ui_focus(ui, console->input)) {
        ui->focus.current.borrowed = true;
        dn_text_field_begin(dn_ui_get(ui, console->input));
    }
}

static void remember(dn_console_panel *console, const char *line) {
    if (arrlenu(console->history) == 0 || strcmp(arrlast(console->history), line) != 0) {
        arrput(console->history, dn_string_copy(line));
    }

    if (arrlenu(console->history) > HISTORY_LINES) {
        dn_free(console->history[0]);
        arrdel(console->history, 0);
    }

    console->recalled = arrlenu(console->history);
}

static void run_line(dn_panels *panels) {
    dn_console_panel *console = &panels->console;
    dn_journal *journal = &panels->inspector->journal;
    const char *line = dn_ui_text(panels->ui, console->input);

    if (line[strspn(line, " ")] == '\0') {
        return;
    }

    remember(console, line);
    dn_journal_add(journal, DN_LOG_INFO, true, line);

    if (dn_words_split(&console->words, line, false) &&
        (console->words.count == 0 ||
         dn_inspector_run(panels->inspector, console->words.items, console->words.count))) {
        panels->until_due = 0;
    } else {
        dn_journal_add(journal, DN_LOG_ERROR, false, dn_error());
    }

    dn_ui_set_text(panels->ui, console->input, "");
}

static void recall(dn_panels *panels, bool older) {
    dn_console_panel *console = &panels->console;
    size_t count = arrlenu(console->history);

    if (older ? console->recalled > 0 : console->recalled < count) {
        console->recalled = older ? console->recalled - 1 : console->recalled + 1;
        dn_ui_set_text(panels->ui, console->input,
                       console->recalled < count ? console->history[console->recalled] : "");
    }
}

/* Leaves in the list the commands that the line begins or, once its first word has ended, names. */
static void find_candidates(dn_panels *panels, const char *line) {
    dn_console_panel *console = &panels->console;
    size_t length = strcspn(line, " ");
    size_t kept = 0;

    dn_inspector_list_commands(panels->inspector, &console->commands);

    for (size_t i = 0; i < arrlenu(console->commands); i++) {
        const char *name = console->commands[i].name;

        if (strncmp(name, line, length) == 0 && (!line[length] || !name[length])) {
            console->commands[kept++] = console->commands[i];
        }
    }

    arrsetlen(console->commands, kept);
}

static void complete(dn_panels *panels) {
    const dn_console_panel *console = &panels->console;
    const char *line = dn_ui_text(panels->ui, console->input);

    find_candidates(panels, line);
    size_t count = arrlenu(console->commands);
    if (count == 0 || strchr(line, ' ')) {
        return;
    }

    /* They are in order, so what the ends share, all do. */
    const char *first = console->commands[0].name;
    const char *last = console->commands[count - 1].name;
    int shared = 0;

    while (first[shared] && first[shared] == last[shared]) {
        shared++;
    }

    dn_ui_format(panels->ui, console->input, "%.*s%s", shared, first, count == 1 ? " " : "");
}

bool dn_console_take_key(dn_panels *panels, int key) {
    if (key == DN_KEY_RETURN || key == DN_KEY_KEYPAD_ENTER) {
        run_line(panels);
    } else if (key == DN_KEY_UP || key == DN_KEY_DOWN) {
        recall(panels, key == DN_KEY_UP);
    } else if (key == DN_KEY_TAB) {
        complete(panels);
    } else {
        return false;
    }

    return true;
}

static void show_hint(dn_panels *panels) {
    const dn_console_panel *console = &panels->console;
    const char *line = dn_ui_text(panels->ui, console->input);
    char hint[HINT_SIZE] = "";

    if (!*line) {
        dn_ui_set_text(panels->ui, console->hint, "Tab completes; Up and Down recall.");
        return;
    }

    find_candidates(panels, line);
    for (size_t i = 0, count = arrlenu(console->commands); i < count; i++) {
        const dn_command_desc *command = &console->commands[i];
        const char *usage = count == 1 ? command->usage : "";
        size_t length = strlen(hint);

        snprintf(hint + length, sizeof hint - length, "%s%s%s%s", i > 0 ? "   " : "", command->name,
                 *usage ? " " : "", usage);
    }

    dn_ui_set_text(panels->ui, console->hint, hint);
}

static void show_line(dn_panels *panels, const dn_journal_line *line) {
    dn_console_panel *console = &panels->console;
    dn_node_desc desc = {.parent = console->lines, .color = DN_SOME(DN_INK_TEXT), .wrap = true};

    if (line->is_echo) {
        desc.color = DN_SOME(DN_INK_BLUE);
    } else if (line->level != DN_LOG_INFO) {
        desc.color = DN_SOME(line->level == DN_LOG_ERROR ? DN_INK_FAULT : DN_INK_ACCENT);
    }

    arrput(console->shown, dn_ui_label(panels->ui, &desc));
    dn_ui_format(panels->ui, arrlast(console->shown), "%s%s", line->is_echo ? "> " : "",
                 line->text);

    if (arrlenu(console->shown) > DN_JOURNAL_LINES) {
        dn_ui_remove(panels->ui, console->shown[0]);
        arrdel(console->shown, 0);
    }
}

void dn_console_refresh(dn_panels *panels) {
    dn_console_panel *console = &panels->console;
    dn_journal_line line;
    int added = 0;

    if (!dn_ui_visible(panels->ui, console->panel)) {
        return;
    }

    while (added < DN_JOURNAL_LINES &&
           dn_journal_read(&panels->inspector->journal, &console->next_line, &line)) {
        show_line(panels, &line);
        added++;
    }

    if (added > 0) {
        dn_ui_reveal(panels->ui, arrlast(console->shown));
    }

    show_hint(panels);
}
