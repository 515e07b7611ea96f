/* Nodes, layout, focus, styles, tweens and options, and idle frames over long lists and texts. */
#include "growth.h"

#include <stdio.h>
#include <string.h>

#define DESC(...) (&(dn_node_desc){__VA_ARGS__})

static dn_ui *ui_of(const growth_run *run) {
    return run->scene->ui;
}

static dn_node list_of(const growth_run *run) {
    return dn_ui_find(ui_of(run), "list");
}

static dn_node row_at(const growth_run *run, int i) {
    return (dn_node){(uint32_t)run->handles[i], (uint32_t)(run->handles[i] >> 32)};
}

static bool keep(growth_run *run, int i, dn_node row) {
    run->handles[i] = (uint64_t)row.generation << 32 | row.index;
    return dn_ui_alive(ui_of(run), row);
}

static dn_node add_view(growth_run *run, const char *id, dn_flow flow) {
    dn_layout layout = {DN_FIXED(400), DN_FIXED(300), .flow = flow, .columns = 4};
    return dn_ui_scroll(ui_of(run), DESC(.id = id, .layout = layout));
}

static bool start_list(growth_run *run) {
    return dn_ui_alive(ui_of(run), add_view(run, "list", DN_FLOW_COLUMN));
}

static bool start_strip(growth_run *run) {
    return dn_ui_alive(ui_of(run), add_view(run, "list", DN_FLOW_ROW));
}

static bool start_grid(growth_run *run) {
    return dn_ui_alive(ui_of(run), add_view(run, "list", DN_FLOW_GRID));
}

static bool start_nested(growth_run *run) {
    dn_node view = add_view(run, NULL, DN_FLOW_COLUMN);
    return dn_ui_alive(ui_of(run), dn_ui_column(ui_of(run), DESC(.parent = view, .id = "list")));
}

static bool start_overlay(growth_run *run) {
    return dn_ui_alive(ui_of(run), dn_ui_overlay(ui_of(run), DESC(.id = "list")));
}

static bool add(growth_run *run, int i) {
    return keep(run, i,
                dn_ui_button(ui_of(run),
                             DESC(.parent = list_of(run), .id = growth_name(i), .text = "Row")));
}

static bool add_line(growth_run *run, int i) {
    const char *text =
        i % 3 == 0 ? "A line of chat that is long enough to need two lines of the log" : "Hello";
    return keep(run, i,
                dn_ui_label(ui_of(run), DESC(.parent = list_of(run), .text = text, .wrap = true)));
}

static bool add_entry(growth_run *run, int i) {
    dn_node row = dn_ui_row(ui_of(run), DESC(.parent = list_of(run)));

    dn_ui_label(ui_of(run), DESC(.parent = row, .text = "Potion"));
    dn_ui_button(ui_of(run), DESC(.parent = row, .text = "Drop"));
    return keep(run, i, row);
}

static bool add_modal(growth_run *run, int i) {
    return keep(run, i, dn_ui_modal(ui_of(run), NULL));
}

static bool add_field(growth_run *run, int i) {
    return keep(run, i, dn_ui_field(ui_of(run), DESC(.parent = list_of(run), .text = "Row")));
}

static bool lay_out(growth_run *run) {
    return dn_ui_rect(ui_of(run), list_of(run)).w > 0;
}

static bool rect(growth_run *run, int i) {
    return dn_ui_rect(ui_of(run), row_at(run, i)).h > 0;
}

static bool reveal(growth_run *run, int i) {
    dn_ui_reveal(ui_of(run), row_at(run, i));
    return true;
}

static bool add_and_reveal(growth_run *run, int i) {
    return add(run, i) && reveal(run, i);
}

static bool chat(growth_run *run, int i) {
    return add_line(run, i) && reveal(run, i);
}

static bool remove_row(growth_run *run, int i) {
    dn_ui_remove(ui_of(run), row_at(run, i));
    return !dn_ui_alive(ui_of(run), row_at(run, i));
}

static bool remove_and_lay_out(growth_run *run, int i) {
    return remove_row(run, i) && lay_out(run);
}

static bool rotate_log(growth_run *run, int i) {
    return remove_row(run, i) && chat(run, i);
}

static bool clear(growth_run *run) {
    dn_ui_clear(ui_of(run), list_of(run));
    return !dn_ui_alive(ui_of(run), row_at(run, 0));
}

static bool read_row(growth_run *run, int i) {
    dn_ui *ui = ui_of(run);
    dn_node row = dn_ui_find(ui, growth_name(i));

    return dn_ui_alive(ui, dn_ui_parent(ui, row)) && *dn_ui_text(ui, row) &&
           dn_ui_value(ui, row) == 0 && dn_ui_visible(ui, row) && dn_ui_enabled(ui, row) &&
           !DN_IS_SOME(dn_ui_layout(ui, row).gap) && dn_ui_look(ui, row);
}

static bool set_text(growth_run *run, int i) {
    dn_ui_set_text(ui_of(run), row_at(run, i), "Two\nlines");
    return rect(run, i);
}

static bool set_others(growth_run *run, int i) {
    dn_ui *ui = ui_of(run);
    dn_node row = row_at(run, i);

    dn_ui_format(ui, row, "%d", i % 10);
    dn_ui_set_value(ui, row, 1);
    dn_ui_set_image(ui, row, 0, (dn_rect){0, 0, 4, 4});
    dn_ui_set_tooltip(ui, row, "Tip");
    dn_ui_listen(ui, row, NULL, NULL);
    dn_ui_notify(ui, row, DN_UI_ACTIVATED, NULL);
    dn_ui_remeasure(ui, row);
    dn_ui_grab(ui, row);
    return rect(run, i);
}

static bool set_layout(growth_run *run, int i) {
    dn_ui_set_layout(ui_of(run), row_at(run, i), &(dn_layout){.height = DN_FIXED(70)});
    return dn_ui_rect(ui_of(run), row_at(run, i)).h == 70;
}

static bool focus(growth_run *run, int i) {
    return dn_ui_focus(ui_of(run), row_at(run, i)) && reveal(run, i) &&
           dn_node_equal(dn_ui_focused(ui_of(run)), row_at(run, i));
}

static bool add_and_focus(growth_run *run, int i) {
    return add(run, i) && focus(run, i);
}

static bool hide_focused(growth_run *run, int i) {
    bool focused = focus(run, i);

    dn_ui_set_visible(ui_of(run), row_at(run, i), false);
    return focused && !dn_node_equal(dn_ui_focused(ui_of(run)), row_at(run, i));
}

static bool remove_focused(growth_run *run, int i) {
    return focus(run, i) && remove_row(run, i) &&
           !dn_node_equal(dn_ui_highlighted(ui_of(run)), row_at(run, i));
}

static bool drop_entry(growth_run *run, int i) {
    bool focused = dn_ui_focus(ui_of(run), row_at(run, i));
    dn_node button = dn_ui_focused(ui_of(run));

    return focused && remove_row(run, i) && !dn_node_equal(dn_ui_focused(ui_of(run)), button);
}

static bool open_modals(growth_run *run) {
    return !dn_ui_alive(ui_of(run), dn_ui_focused(ui_of(run)));
}

static bool disable(growth_run *run, int i) {
    dn_ui_set_enabled(ui_of(run), row_at(run, i), false);
    return !dn_node_equal(dn_ui_focused(ui_of(run)), row_at(run, i));
}

static bool focus_first(growth_run *run) {
    return focus(run, 0);
}

static bool press_down(growth_run *run, int i) {
    dn_raw_event key = {.kind = DN_RAW_KEY, .code = DN_KEY_DOWN, .down = true};

    dn_app_send(run->scene->app, &key);
    key.down = false;
    dn_app_send(run->scene->app, &key);
    return dn_node_equal(dn_ui_focused(ui_of(run)), row_at(run, (i + 1) % run->n));
}

static bool tween(growth_run *run, int i) {
    dn_tween_desc fade = {.field = "opacity", .to = dn_tween_number(0), .seconds = 9};

    return dn_ui_tween(ui_of(run), row_at(run, i), &fade) &&
           dn_ui_tween_sequence(ui_of(run), row_at(run, i), &fade, 1, 1);
}

static bool add_and_tween(growth_run *run, int i) {
    return add(run, i) && tween(run, i);
}

static bool cancel_tweens(growth_run *run, int i) {
    dn_ui_tween_cancel_all(ui_of(run), row_at(run, i));
    return true;
}

static bool define_style(growth_run *run, int i) {
    return dn_ui_define_style(ui_of(run), growth_name(i), dn_ui_style(ui_of(run), "button"));
}

static bool set_style(growth_run *run, int i) {
    bool defined = define_style(run, i);

    dn_ui_set_style(ui_of(run), row_at(run, i), growth_name(i));
    return defined && define_style(run, i) && rect(run, i);
}

static bool set_theme(growth_run *run) {
    return dn_ui_set_theme(ui_of(run), 0) && lay_out(run);
}

static bool start_types(growth_run *run) {
    static dn_widget_type types[100000];

    run->state = types;
    return run->n <= (int)DN_COUNT_OF(types) && start_list(run);
}

static bool add_custom(growth_run *run, int i) {
    dn_widget_type *type = (dn_widget_type *)run->state + i;
    *type = (dn_widget_type){.name = "gauge", .state_size = 4};

    return dn_ui_register(ui_of(run), type, run) &&
           keep(run, i, dn_ui_add(ui_of(run), type, DESC(.parent = list_of(run)))) &&
           dn_ui_state(ui_of(run), row_at(run, i), type);
}

static bool start_file(growth_run *run) {
    return growth_write(run, "row.ui.json",
                        "{\"root\": {\"type\": \"label\", \"text\": \"Row\"}}") &&
           start_list(run);
}

static bool load(growth_run *run, int i) {
    return keep(run, i, dn_ui_load(ui_of(run), list_of(run), dn_asset("row.ui.json")));
}

static bool add_with_options(growth_run *run, dn_node (*make)(dn_ui *, const dn_node_desc *)) {
    const char **options = dn_alloc((size_t)(run->n + 1) * sizeof *options);

    for (int i = 0; i < run->n; i++) {
        options[i] = dn_id_name(dn_id_of(growth_name(i)));
    }

    dn_node made = make(ui_of(run), DESC(.id = "list", .options = options));
    dn_free(options);
    return dn_ui_alive(ui_of(run), made) && lay_out(run);
}

static bool start_dropdown(growth_run *run) {
    return add_with_options(run, dn_ui_dropdown);
}

static bool start_tabs(growth_run *run) {
    return add_with_options(run, dn_ui_tabs);
}

static bool choose(growth_run *run, int i) {
    dn_ui_set_text(ui_of(run), list_of(run), growth_name(i));
    return dn_ui_value(ui_of(run), list_of(run)) == (float)i;
}

static bool frame(growth_run *run, int i) {
    (void)i;
    return growth_frame(run);
}

static bool warm_up(growth_run *run) {
    return frame(run, 0) && frame(run, 1);
}

static bool hide_most(growth_run *run) {
    for (int i = 2; i < run->n - 2; i++) {
        dn_ui_set_visible(ui_of(run), row_at(run, i), false);
    }

    return warm_up(run);
}

/* Words of five letters with `gap` between them, in a scroll view. */
static bool show_text(growth_run *run, dn_node (*make)(dn_ui *, const dn_node_desc *), char gap,
                      bool wrap) {
    char *text = dn_alloc((size_t)run->n + 1);

    for (int i = 0; i < run->n; i++) {
        text[i] = (char)(i % 6 == 5 ? gap : 'a' + i % 26);
    }

    dn_node view = add_view(run, NULL, DN_FLOW_COLUMN);
    dn_node made =
        make(ui_of(run), DESC(.parent = view, .text = text, .wrap = wrap, .max_length = run->n));

    dn_free(text);
    return dn_ui_alive(ui_of(run), made) && warm_up(run);
}

static bool show_paragraph(growth_run *run) {
    return show_text(run, dn_ui_label, ' ', true);
}

static bool show_one_line(growth_run *run) {
    return show_text(run, dn_ui_label, ' ', false);
}

static bool show_short_lines(growth_run *run) {
    return show_text(run, dn_ui_label, '\n', false);
}

static bool show_button(growth_run *run) {
    return show_text(run, dn_ui_button, ' ', true);
}

static bool show_field(growth_run *run) {
    return show_text(run, dn_ui_field, ' ', false);
}

/* With more rows than this, the cheapest calls time the processor's cache rather than the engine.
 */
#define FEW .n = 200
#define ON_ROWS .start = start_list, .add = add, .ready = lay_out, FEW
typedef struct Stock {
    DN_LIST(int) items;
} Stock;

DN_TYPE_DEFINE(Stock, DN_FIELDS(DN_LIST_FIELD(Stock, items)));

static bool show_stock(growth_run *run) {
    Stock stock = {0};

    for (int i = 0; i < run->n; i++) {
        DN_LIST_APPEND(run->world, stock.items, i);
    }

    DN_SINGLETON_SET(run->world, Stock, stock);
    dn_ui_list(ui_of(run), DESC(.id = "list", .items = "Stock.items",
                                .layout = {.width = DN_FIXED(400), .height = DN_FIXED(300)}));
    return warm_up(run);
}

/* Each jump is to rows that are not built. */
static bool jump_in_stock(growth_run *run, int i) {
    int index = (int)((int64_t)(run->n - 1) * (i * 7 % 30) / 29);
    char id[32];

    snprintf(id, sizeof id, "list.%d", index);
    dn_ui_set_value(ui_of(run), list_of(run), (float)index);
    return frame(run, i) && strcmp(dn_ui_text(ui_of(run), dn_ui_find(ui_of(run), id)), id + 5) == 0;
}

#define IDLE .each = frame, .fixed = 30

const growth_case growth_ui_cases[] = {
    {"ui-add", .start = start_list, .each = add, .then = lay_out, .ordered = true},
    {"ui-add-reveal", .start = start_list, .each = add_and_reveal, .ordered = true},
    {"ui-add-reveal-row", .start = start_strip, .each = add_and_reveal, .ordered = true},
    {"ui-add-reveal-grid", .start = start_grid, .each = add_and_reveal, .ordered = true},
    {"ui-add-reveal-overlay", .start = start_overlay, .each = add_and_reveal, .ordered = true},
    {"ui-add-focus", .start = start_list, .each = add_and_focus, .ordered = true},
    {"ui-add-custom", .start = start_types, .each = add_custom, .ordered = true},
    {"ui-add-modal", .each = add_modal, .then = open_modals, .ordered = true, FEW},
    {"ui-load", .start = start_file, .each = load, .ordered = true},
    {"ui-chat", .start = start_nested, .each = chat, .ordered = true, .n = 1000},
    {"ui-chat-rotate", .start = start_nested, .add = add_line, .ready = lay_out, .each = rotate_log,
     .ordered = true, .n = 1000},
    {"ui-find-and-read", ON_ROWS, .each = read_row},
    {"ui-rect", ON_ROWS, .each = rect},
    {"ui-reveal", ON_ROWS, .each = reveal},
    {"ui-set-text", ON_ROWS, .each = set_text},
    {"ui-set-text-grid", .start = start_grid, .add = add, .ready = lay_out, .each = set_text, FEW},
    {"ui-set-layout", ON_ROWS, .each = set_layout},
    {"ui-set-others", ON_ROWS, .each = set_others},
    {"ui-focus", ON_ROWS, .each = focus},
    {"ui-arrow-key", .start = start_list, .add = add, .ready = focus_first, .each = press_down,
     .ordered = true},
    {"ui-hide-focused", ON_ROWS, .each = hide_focused},
    {"ui-disable", ON_ROWS, .each = disable},
    {"ui-remove", ON_ROWS, .each = remove_row},
    {"ui-remove-lay-out", ON_ROWS, .each = remove_and_lay_out},
    {"ui-remove-focused", ON_ROWS, .each = remove_focused},
    {"ui-remove-entry", .start = start_list, .add = add_entry, .ready = lay_out, .each = drop_entry,
     FEW},
    {"ui-remove-grid", .start = start_grid, .add = add, .ready = lay_out,
     .each = remove_and_lay_out, .n = 100, .quadratic = "every later cell changes its column"},
    {"ui-clear", ON_ROWS, .then = clear},
    {"ui-tween", ON_ROWS, .each = tween},
    {"ui-tween-cancel", .start = start_list, .add = add_and_tween, .each = cancel_tweens, FEW},
    {"ui-define-style", ON_ROWS, .each = define_style},
    {"ui-set-style", ON_ROWS, .each = set_style},
    {"ui-set-theme", ON_ROWS, .then = set_theme},
    {"ui-dropdown-options", .then = start_dropdown},
    {"ui-dropdown-choose", .start = start_dropdown, .each = choose, FEW},
    {"ui-tabs-add-page", .start = start_tabs, .each = add, .ordered = true},
    {"ui-tabs-choose", .start = start_tabs, .add = add, .each = choose, FEW},
    {"ui-idle-rows", .start = start_nested, .add = add, .ready = warm_up, IDLE},
    {"ui-list-idle", .ready = show_stock, IDLE, .n = 100000},
    {"ui-list-jump", .ready = show_stock, .each = jump_in_stock, .fixed = 30, .n = 100000},
    {"ui-idle-hidden-rows", .start = start_list, .add = add, .ready = hide_most, IDLE},
    {"ui-idle-fields", .start = start_list, .add = add_field, .ready = warm_up, IDLE},
    {"ui-idle-wrapped", .ready = show_paragraph, IDLE, .n = 20000},
    {"ui-idle-one-line", .ready = show_one_line, IDLE, .n = 20000},
    {"ui-idle-short-lines", .ready = show_short_lines, IDLE, .n = 20000},
    {"ui-idle-button", .ready = show_button, IDLE, .n = 20000},
    {"ui-idle-long-field", .ready = show_field, IDLE, .n = 10000},
    {0},
};
