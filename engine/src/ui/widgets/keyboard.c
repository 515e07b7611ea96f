/* The on-screen keyboard, for filling a field by pad or mouse alone. It is a layer of buttons that
 * belongs to the field, and exists only while it is open. */
#include "ui/widgets/field.h"

#include "core/refuse.h"
#include "data/utf8.h"

#include <stdio.h>
#include <string.h>

enum {
    ROWS = 4,
    KEY_TEXT_SIZE = 8,
    ID_SIZE = 32
};

typedef enum page {
    PAGE_LOWER,
    PAGE_UPPER,
    PAGE_SYMBOLS,
    PAGE_ACCENTS,
} page;

static const char *const pages[][ROWS] = {
    [PAGE_LOWER] = {"1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-"},
    [PAGE_UPPER] = {"1234567890", "QWERTYUIOP", "ASDFGHJKL\"", "ZXCVBNM!?_"},
    [PAGE_SYMBOLS] = {"@#$%&*()+=", "/\\:;<>[]{}", "áàâäãåæçéè", "êëíïñóöøúü"},
    [PAGE_ACCENTS] = {"~^|`€£¥¿¡ß", "ôõîùûýœłšž", "ÁÀÂÄÃÅÆÇÉÈ", "ÊËÍÏÑÓÖØÚÜ"},
};

typedef struct keyboard {
    bool shifted;
    bool symbols;
    dn_node rows[ROWS];
    dn_node shift_key, symbols_key;
} keyboard;

static dn_ui_node *field_of(const dn_ui_node *board) {
    return dn_node_parent(board);
}

/* Copies the character at `*offset` of a row, and moves past it. */
static void read_key(const char *row, size_t *offset, char text[KEY_TEXT_SIZE]) {
    size_t start = *offset;

    dn_utf8_next(row, strlen(row), offset);
    snprintf(text, KEY_TEXT_SIZE, "%.*s", (int)(*offset - start), row + start);
}

static void show_page(dn_ui *ui, const keyboard *self) {
    const char *const *rows = pages[(self->symbols ? PAGE_SYMBOLS : PAGE_LOWER) + self->shifted];

    for (int i = 0; i < ROWS; i++) {
        const dn_ui_node *row = dn_ui_get(ui, self->rows[i]);
        size_t offset = 0;

        for (int key = 0; row && key < dn_node_child_count(row); key++) {
            char text[KEY_TEXT_SIZE];
            read_key(rows[i], &offset, text);
            dn_ui_store_text(ui, dn_node_child(row, key), text);
        }
    }

    dn_ui_set_text(ui, self->symbols_key, self->symbols ? "abc" : "#é");
    dn_ui_set_phrase(ui, self->shift_key,
                     self->shifted ? DN_PHRASE_IN("on-screen keyboard", "SHIFT")
                                   : DN_PHRASE_IN("on-screen keyboard", "Shift"));
}

static void close_keyboard(dn_ui *ui, dn_ui_node *board, bool submits) {
    dn_ui_discard(ui, board);
    dn_text_field_finish(ui, field_of(board), submits);

    dn_ui_check_focus(ui);
    dn_ui_return_focus(ui);
}

static void on_character(const dn_ui_event *event) {
    dn_ui_node *board = event->user;
    keyboard *self = dn_node_state(board);
    char text[KEY_TEXT_SIZE];
    snprintf(text, sizeof text, "%s", dn_ui_text(event->ui, event->node));

    self->shifted = false;
    show_page(event->ui, self);
    dn_text_field_insert(event->ui, field_of(board), text);
}

static void on_shift(const dn_ui_event *event) {
    keyboard *self = dn_node_state(event->user);

    self->shifted = !self->shifted;
    show_page(event->ui, self);
}

static void on_symbols(const dn_ui_event *event) {
    keyboard *self = dn_node_state(event->user);

    self->symbols = !self->symbols;
    show_page(event->ui, self);
}

static void on_space(const dn_ui_event *event) {
    dn_text_field_insert(event->ui, field_of(event->user), " ");
}

static void on_erase(const dn_ui_event *event) {
    dn_text_field_erase(event->ui, field_of(event->user), -1, false);
}

static void on_done(const dn_ui_event *event) {
    close_keyboard(event->ui, event->user, true);
}

/* The field may be dimmed or covered, so its line is shown again above the keys. */
static void draw_preview(const dn_widget *widget) {
    dn_ui_node *field = field_of(dn_node_parent(dn_widget_node(widget)));

    dn_widget line = *widget;
    line.right_to_left = dn_ui_is_mirrored(widget->ui, field);

    dn_widget_draw_background(widget);
    dn_text_field_draw_line(&line, field, dn_widget_content(widget), widget->state);
}

static const dn_stock_widget preview_widget = {
    .type = {.name = "preview",
             .style = "field",
             .state_size = sizeof(float),
             .measure = dn_label_measure,
             .draw = draw_preview},
    .mirrors_itself = true,
};

static void key_activate(const dn_widget *widget) {
    dn_ui_notify(widget->ui, widget->node, DN_UI_ACTIVATED, NULL);
}

/* Unlike a button it asks for no size, so the keyboard fits any screen. */
static const dn_stock_widget key_widget = {
    .type = {.name = "key", .style = "key", .focusable = true, .draw = dn_label_draw},
    .activate = key_activate,
};

static dn_node add_row(const dn_widget *board) {
    float gap = dn_ui_style_at(board->ui, DN_STYLE_KEY)->gap;
    dn_node_desc row = {.parent = board->node,
                        .layout = {.height = DN_GROW(1), .gap = DN_SOME(gap)}};

    return dn_node_handle(dn_ui_build(board->ui, &dn_row_widget, &row));
}

/* Its ID is "keyboard.NAME". */
static dn_node add_key(const dn_widget *board, const char *name, dn_node_desc desc) {
    char id[ID_SIZE];
    snprintf(id, sizeof id, "keyboard.%s", name);

    desc.id = dn_id_map_get(&board->ui->ids, dn_id_hash(id)) ? NULL : id;
    desc.layout.height = DN_GROW(1);
    desc.user = dn_widget_node(board);

    if (dn_node_is_null(desc.parent)) {
        return DN_NO_NODE;
    }

    return dn_node_handle(dn_ui_build(board->ui, &key_widget, &desc));
}

static void add_characters(const dn_widget *board, int index) {
    keyboard *self = board->state;
    const char *row = pages[PAGE_LOWER][index];
    self->rows[index] = add_row(board);

    for (size_t offset = 0; row[offset] != '\0';) {
        char name[KEY_TEXT_SIZE];
        read_key(row, &offset, name);
        add_key(board, name,
                (dn_node_desc){.parent = self->rows[index],
                               .layout.width = DN_GROW(1),
                               .on_event = on_character,
                               .focused = name[0] == 'q'});
    }
}

static dn_node add_action(const dn_widget *board, dn_node row, const char *name,
                          const dn_phrase *phrase, float weight, dn_ui_event_fn *action) {
    dn_node_desc desc = {.parent = row,
                         .phrase = phrase,
                         .layout.width = DN_GROW(weight),
                         .on_event = action,
                         .text_size = DN_SOME(board->style->text_size * 0.85f)};

    return add_key(board, name, desc);
}

static bool create(const dn_widget *board) {
    keyboard *self = board->state;
    dn_ui_build(board->ui, &preview_widget, &(dn_node_desc){.parent = board->node});

    for (int i = 0; i < ROWS; i++) {
        add_characters(board, i);
    }

    dn_node row = add_row(board);
    self->shift_key = add_action(board, row, "shift", NULL, 3, on_shift);
    self->symbols_key = add_action(board, row, "symbols", NULL, 3, on_symbols);
    add_action(board, row, "space", DN_PHRASE_IN("on-screen keyboard", "Space"), 6, on_space);
    add_action(board, row, "erase", DN_PHRASE_IN("on-screen keyboard", "Erase"), 4, on_erase);
    dn_ui_node *done =
        dn_ui_get(board->ui, add_action(board, row, "done",
                                        DN_PHRASE_IN("on-screen keyboard", "Done"), 4, on_done));

    /* Only the limit on nesting can fail these, and it fails them all. */
    if (!done) {
        return false;
    }

    done->layout.padding = DN_SOME(dn_edges_of(0, 0));
    dn_ui_restyle(board->ui, done, DN_STYLE_PRIMARY);

    self->shifted = *dn_chars_text(field_of(dn_widget_node(board))->text) == '\0';
    show_page(board->ui, self);
    return true;
}

static bool is_typing(const dn_gesture *gesture) {
    if (gesture->kind != DN_GESTURE_RAW) {
        return false;
    }

    return gesture->raw->kind == DN_RAW_TEXT || gesture->raw->kind == DN_RAW_COMPOSITION ||
           dn_gesture_is_key(gesture, DN_KEY_BACKSPACE) || dn_gesture_is_key(gesture, DN_KEY_SPACE);
}

static bool input(const dn_widget *widget) {
    const dn_gesture *gesture = widget->gesture;
    dn_ui_node *board = dn_widget_node(widget);
    dn_ui_event shortcut = {.ui = widget->ui, .user = board};

    if (dn_gesture_closes_popup(widget)) {
        close_keyboard(widget->ui, board, false);
    } else if (dn_gesture_is_button(gesture, DN_PAD_START)) {
        on_done(&shortcut);
    } else if (dn_gesture_is_button(gesture, DN_PAD_X)) {
        on_erase(&shortcut);
    } else if (dn_gesture_is_button(gesture, DN_PAD_Y)) {
        on_space(&shortcut);
    } else if (dn_gesture_is_button(gesture, DN_PAD_LEFT_SHOULDER)) {
        on_shift(&shortcut);
    } else {
        return is_typing(gesture) && dn_text_field_take(widget->ui, field_of(board), gesture->raw);
    }

    return true;
}

const dn_stock_widget dn_keyboard_widget = {
    .type = {.name = "keyboard",
             .style = "panel",
             .state_size = sizeof(keyboard),
             .solid = true,
             .create = create,
             .input = input,
             .draw = dn_widget_draw_background},
    .floats = true,
};

void dn_keyboard_open(dn_ui *ui, dn_ui_node *field) {
    const dn_style *key = dn_ui_style_at(ui, DN_STYLE_KEY);
    dn_layout layout = {
        .width = DN_GROW(1),
        .height = DN_GROW(1),
        .max_width = DN_SOME(key->text_size * 28),
        .max_height = DN_SOME(key->text_size * 16),
        .padding = DN_SOME(dn_edges_of(key->gap * 2, key->gap * 2)),
        .gap = DN_SOME(key->gap),
        .left_to_right = true,
    };

    dn_ui_node *board = dn_ui_build(ui, &dn_keyboard_widget,
                                    &(dn_node_desc){.parent = field->handle, .layout = layout});
    if (!board) {
        dn_log_error();
        return;
    }

    dn_text_field_of(field)->keyboard = board->handle;
    dn_text_field_begin(field);
    dn_ui_play_sound(ui, field);
}
