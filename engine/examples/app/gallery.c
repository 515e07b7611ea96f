/* Every widget in the default theme, and one of a game's own. Resize the window: the UI scale and
 * the number of columns follow it. */
#include "dunlin/dunlin.h"

#include <math.h>

enum {
    STARS = 5,
    ICON_SIZE = 48,
    WAVES = 2000,
    NARROWEST_CARD = 400
};

/* A widget of the game's own: a rating, set by pointing or by left and right. */

static dn_vec2 measure_rating(const dn_widget *widget) {
    float cell = widget->style->text_size * 1.6f;
    return (dn_vec2){cell * STARS, cell};
}

static bool rate(const dn_widget *widget) {
    const dn_gesture *gesture = widget->gesture;
    float stars = dn_ui_value(widget->ui, widget->node);

    if (gesture->kind == DN_GESTURE_PRESS || gesture->kind == DN_GESTURE_DRAG) {
        stars = ceilf(gesture->position.x / widget->size.y);
    } else if (gesture->kind == DN_GESTURE_MOVE && gesture->direction.x != 0) {
        stars += gesture->direction.x;
    } else {
        return false;
    }

    dn_ui_set_value(widget->ui, widget->node, dn_clamp(stars, 1, STARS));
    return true;
}

static void draw_star(dn_canvas *canvas, dn_vec2 center, float radius, dn_color color) {
    dn_vec2 points[10];

    for (int i = 0; i < 10; i++) {
        dn_vec2 up = {0, i % 2 == 0 ? -radius : -radius / 2};
        points[i] = dn_vec2_add(center, dn_vec2_rotate(up, (float)i * DN_PI / 5));
    }

    dn_draw_polygon(canvas, points, 10, color);
}

static void draw_rating(const dn_widget *widget) {
    dn_color lit = dn_ui_style(widget->ui, "primary")->normal.fill;
    dn_color unlit = dn_ui_style(widget->ui, "button")->normal.border;
    float stars = dn_ui_value(widget->ui, widget->node);
    dn_rect area = widget->screen;

    for (int i = 0; i < STARS; i++) {
        dn_vec2 center = {area.x + area.h * ((float)i + 0.5f), area.y + area.h * 0.54f};
        dn_color color = dn_color_fade((float)i < stars ? lit : unlit, widget->opacity);
        draw_star(widget->canvas, center, area.h * 0.44f, color);
    }
}

static const dn_widget_type rating = {
    .name = "rating",
    .focusable = true,
    .measure = measure_rating,
    .input = rate,
    .draw = draw_rating,
};

/* The cards. */

#define NODE(...) (&(dn_node_desc){__VA_ARGS__})

static dn_node add_card(dn_ui *ui, dn_node cards, const char *heading) {
    dn_node card = dn_ui_panel(ui, NODE(.parent = cards, .layout.width = DN_GROW(1)));

    dn_ui_label(ui, NODE(.parent = card, .text = heading, .style = "heading"));
    return card;
}

static dn_rect icon(int index) {
    return (dn_rect){(float)(index * ICON_SIZE), 0, ICON_SIZE, ICON_SIZE};
}

static void add_buttons(dn_ui *ui, dn_node card) {
    dn_node grid = dn_ui_grid(ui, NODE(.parent = card));
    dn_ui_button(ui, NODE(.parent = grid, .id = "play", .text = "Play", .style = "primary",
                          .focused = true));
    dn_ui_button(
        ui, NODE(.parent = grid, .text = "Options", .tooltip = "Any widget can have a tooltip"));
    dn_ui_button(ui, NODE(.parent = grid, .id = "erase", .text = "Erase…", .style = "danger",
                          .opens = "confirm"));
    dn_ui_button(ui, NODE(.parent = grid, .text = "Locked", .disabled = true));

    dn_node row = dn_ui_row(ui, NODE(.parent = card, .layout.justify = DN_ALIGN_STRETCH));
    const char *const names[] = {"Eggs", "Crabs", "Waves", "Gold"};

    for (int i = 0; i < 4; i++) {
        dn_ui_button(ui, NODE(.parent = row, .style = "plain", .image = dn_asset("art/icons.png"),
                              .source = icon(i), .tooltip = names[i]));
    }
}

static void show_volume(const dn_ui_event *event) {
    dn_ui_set_value(event->ui, dn_ui_find(event->ui, "level"), event->value);
}

static dn_node add_caption(dn_ui *ui, dn_node grid, const char *text) {
    dn_ui_label(ui, NODE(.parent = grid, .text = text));
    return grid;
}

static void add_values(dn_ui *ui, dn_node card) {
    dn_node grid = dn_ui_grid(ui, NODE(.parent = card, .layout.gap = DN_SOME(14)));
    dn_layout wide = {.width = DN_GROW(1)};

    dn_ui_slider(ui, NODE(.parent = add_caption(ui, grid, "Volume"), .id = "volume", .value = 0.7f,
                          .on_event = show_volume, .layout = wide));
    dn_ui_progress(ui,
                   NODE(.parent = add_caption(ui, grid, "Level"), .id = "level", .value = 0.7f));
    dn_ui_add(ui, &rating, NODE(.parent = add_caption(ui, grid, "Rating"), .value = 4));

    dn_node row = dn_ui_row(ui, NODE(.parent = card));
    dn_ui_checkbox(ui, NODE(.parent = row, .text = "Subtitles", .value = 1));
    dn_ui_checkbox(ui, NODE(.parent = row, .text = "Hints"));
}

static void add_entry(dn_ui *ui, dn_node card) {
    dn_node grid = dn_ui_grid(ui, NODE(.parent = card));
    dn_layout wide = {.width = DN_GROW(1)};

    dn_ui_field(ui, NODE(.parent = add_caption(ui, grid, "Name"), .id = "name",
                         .placeholder = "Who are you?", .layout = wide));
    dn_ui_field(ui,
                NODE(.parent = add_caption(ui, grid, "名前"), .id = "bird", .text = "ハマシギ"));
    dn_ui_dropdown(ui, NODE(.parent = add_caption(ui, grid, "语言"), .id = "language", .value = 1,
                            .options = DN_OPTIONS("English", "简体中文", "日本語", "Русский")));
    dn_ui_checkbox(ui, NODE(.parent = card, .text = "Online play", .disabled = true));
}

static void add_tabs(dn_ui *ui, dn_node card) {
    const char *const pages[] = {
        "Dunlins feed along the water's edge, and fly up together when the tide turns. Long text "
        "wraps to the width that it is given.",
        "黑腹滨鹬沿着水边觅食，潮水一涨，便成群飞起。较长的文字会按照可用的宽度自动换行，标点不会出"
        "现在行首。",
        "ハマシギは波打ち際で餌を探し、潮が満ちると群れで飛び立ちます。長い文章は幅に合わせて折り返"
        "されます。",
    };

    dn_node tabs = dn_ui_tabs(ui, NODE(.parent = card, .id = "tabs", .value = 2,
                                       .options = DN_OPTIONS("English", "中文", "日本語")));

    for (size_t i = 0; i < DN_COUNT_OF(pages); i++) {
        dn_ui_label(ui, NODE(.parent = tabs, .text = pages[i], .wrap = true));
    }
}

static void add_list(dn_ui *ui, dn_node card) {
    dn_layout layout = {.height = DN_GROW(1), .max_height = DN_SOME(176), .gap = DN_SOME(2)};
    dn_node list = dn_ui_scroll(ui, NODE(.parent = card, .layout = layout));

    for (int wave = 1; wave <= WAVES; wave++) {
        dn_node row = dn_ui_button(ui, NODE(.parent = list, .style = "option"));
        dn_ui_format(ui, row, "Wave %d · 第%d波", wave, wave);
    }
}

static void add_text(dn_ui *ui, dn_node card) {
    dn_node row = dn_ui_row(ui, NODE(.parent = card));
    dn_ui_label(ui, NODE(.parent = row, .text = "潮間帯", .style = "title"));

    dn_node line = dn_ui_row(ui, NODE(.parent = card));
    dn_ui_image(ui, NODE(.parent = line, .image = dn_asset("art/icons.png"), .source = icon(3),
                         .layout.height = DN_FIXED(32)));
    dn_ui_label(
        ui, NODE(.parent = line, .text = "1,250 gold · 金币", .color = DN_SOME(dn_rgb(0xffc53d))));

    dn_ui_label(ui, NODE(.parent = card, .style = "muted", .wrap = true,
                         .text = "Use the mouse, or arrows and Tab with Return, or a pad."));
}

static void add_dialog(dn_ui *ui) {
    dn_node modal =
        dn_ui_modal(ui, NODE(.id = "confirm", .hidden = true, .layout.max_width = DN_SOME(400)));
    dn_ui_label(ui, NODE(.parent = modal, .text = "Erase this save?", .style = "heading"));
    dn_ui_label(ui,
                NODE(.parent = modal, .wrap = true,
                     .text = "The nests, the gold and all twelve waves will be gone for good."));

    dn_node row = dn_ui_row(ui, NODE(.parent = modal, .layout.justify = DN_ALIGN_END));
    dn_ui_button(ui, NODE(.parent = row, .id = "keep", .text = "Keep", .closes = true));
    dn_ui_button(ui, NODE(.parent = row, .text = "Erase", .style = "danger", .closes = true));
}

static bool enter(dn_scene *scene) {
    dn_ui *ui = scene->ui;
    dn_layout page_layout = {.width = DN_GROW(1),
                             .max_width = DN_SOME(1280),
                             .padding = DN_SOME((dn_edges){24, 16, 13, 20})};
    dn_node page = dn_ui_scroll(ui, NODE(.layout = page_layout));
    dn_node cards = dn_ui_grid(
        ui, NODE(.parent = page, .id = "cards",
                 .layout = {.columns = 3, .gap = DN_SOME(20), .align = DN_ALIGN_STRETCH}));

    add_buttons(ui, add_card(ui, cards, "Buttons"));
    add_entry(ui, add_card(ui, cards, "Fields and choices"));
    add_values(ui, add_card(ui, cards, "Values"));
    add_text(ui, add_card(ui, cards, "Labels and images"));
    add_tabs(ui, add_card(ui, cards, "Tabs"));
    add_list(ui, add_card(ui, cards, "Scrolling"));
    add_dialog(ui);
    return true;
}

static void fit_window(dn_scene *scene) {
    float fit = dn_fmin(scene->screen.x / 1280, scene->screen.y / 720);
    float scale = dn_clamp(fit, 0.75f, 3);
    dn_app_settings(scene->app)->ui_scale = scale;

    dn_node cards = dn_ui_find(scene->ui, "cards");
    dn_layout layout = dn_ui_layout(scene->ui, cards);
    layout.columns = (int)dn_clamp(scene->screen.x / scale / NARROWEST_CARD, 1, 3);
    dn_ui_set_layout(scene->ui, cards, &layout);
}

static void draw_backdrop(dn_scene *scene) {
    dn_image view = dn_image_at(dn_asset("art/title.png"), (dn_vec2){0, 0});
    view.size = DN_SOME(scene->screen);
    view.tint = dn_rgb(0x8890a8);
    dn_draw_image(scene->canvas, &view);
}

int main(int argc, char **argv) {
    static const dn_scene_desc gallery = {
        .name = "gallery",
        .enter = enter,
        .update = fit_window,
        .draw_screen = draw_backdrop,
    };

    dn_app_desc app = {
        .name = "Dunlin widgets",
        .scenes = {&gallery},
        .scaling = DN_SCALING_WINDOW,
        .filter = DN_FILTER_LINEAR,
    };

    return dn_main(&app, argc, argv);
}
