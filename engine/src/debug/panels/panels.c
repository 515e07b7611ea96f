/* The dock that holds the inspector's pages, its scale, and which events it takes from the game. */
#include "debug/panels/panels.h"

#include "ui/widgets/field.h"

#include <math.h>
#include <stdio.h>

enum {
    DOCK_WIDTH = 390,
    MARGIN = 6
};

/* In units. Between these heights a unit is a pixel of the window, whatever the game's own size. */
static const dn_vec2 least_room = {960, 540};
static const float most_height = 1080;

static const float refresh_seconds = 0.25f;
static const float same_spot = 4;

static const struct {
    const char *title;
    void (*build)(dn_panels *panels, dn_node page);
    void (*refresh)(dn_panels *panels, dn_live_scene *live);
} pages[] = {
    [DN_PAGE_ENTITIES] = {"Entities", dn_entities_build, dn_entities_refresh},
    [DN_PAGE_SCENES] = {"Scenes", dn_scenes_build, dn_scenes_refresh},
    [DN_PAGE_ASSETS] = {"Assets", dn_loaded_build, dn_loaded_refresh},
    [DN_PAGE_WIDGETS] = {"UI", dn_widgets_build, dn_widgets_refresh},
    [DN_PAGE_FRAME] = {"Frame", dn_frame_build, dn_frame_refresh},
};

static dn_page_index page_of(const dn_panels *panels) {
    return (dn_page_index)dn_ui_value(panels->ui, panels->tabs);
}

static void fit_screen(dn_panels *panels) {
    const dn_renderer *renderer = panels->inspector->app->renderer;
    dn_vec2 screen = dn_renderer_size(renderer);
    float pixels = dn_renderer_to_window(renderer, screen).y -
                   dn_renderer_to_window(renderer, (dn_vec2){0, 0}).y;
    float scale = screen.y / dn_clamp(pixels, least_room.y, most_height);

    panels->scale = dn_clamp(fminf(scale, screen.x / least_room.x), 0.01f, 100);
    dn_ui_set_screen(panels->ui, screen, panels->scale);
}

static void place_dock(dn_panels *panels) {
    dn_layout dock = {.width = DN_FIXED(DOCK_WIDTH),
                      .height = DN_GROW(1),
                      .anchor = panels->docks_left ? DN_ANCHOR_LEFT : DN_ANCHOR_RIGHT,
                      .margin = {MARGIN, MARGIN}};
    dn_edges padding = dn_edges_of(MARGIN, MARGIN);
    *(panels->docks_left ? &padding.left : &padding.right) += DOCK_WIDTH + MARGIN;

    dn_layout beside = {.width = DN_GROW(1),
                        .anchor = DN_ANCHOR_BOTTOM,
                        .padding = DN_SOME(padding),
                        .gap = DN_SOME(MARGIN)};

    dn_ui_set_layout(panels->ui, panels->dock, &dock);
    dn_ui_set_layout(panels->ui, panels->beside, &beside);
}

static void on_move(const dn_ui_event *event) {
    dn_panels *panels = event->user;

    panels->docks_left = !panels->docks_left;
    place_dock(panels);
}

static void on_close(const dn_ui_event *event) {
    dn_inspector_set_open(((dn_panels *)event->user)->inspector, false);
}

static void on_tab(const dn_ui_event *event) {
    ((dn_panels *)event->user)->until_due = 0;
}

dn_node dn_panels_caption(dn_panels *panels, dn_node page, const char *id) {
    return dn_ui_clipped_label(panels->ui, (dn_node_desc){.parent = page, .id = id});
}

dn_node dn_panels_list(dn_panels *panels, dn_node page, const char *id, const dn_list_desc *list,
                       dn_size height) {
    dn_node_desc desc = {.parent = page, .id = id, .layout.height = height, .user = panels};
    dn_node node = dn_ui_add(panels->ui, &dn_list_widget, &desc);

    ((dn_list *)dn_ui_state(panels->ui, node, &dn_list_widget))->desc = list;
    return node;
}

static void build_heading(dn_panels *panels) {
    dn_ui *ui = panels->ui;
    dn_node row = dn_ui_row(ui, &(dn_node_desc){.parent = panels->dock, .layout.gap = DN_SOME(4)});
    dn_node_desc button = {.parent = row, .style = "tab", .user = panels};

    panels->heading = dn_ui_clipped_label(
        ui, (dn_node_desc){.parent = row, .id = "inspector.scene", .text_size = DN_SOME(15)});

    button.id = "inspector.move";
    button.text = "Other side";
    button.on_event = on_move;
    dn_ui_button(ui, &button);

    button.id = "inspector.close";
    button.text = "Close (F1)";
    button.on_event = on_close;
    dn_ui_button(ui, &button);
}

static void build_pages(dn_panels *panels) {
    const char *titles[DN_COUNT_OF(pages) + 1] = {0};
    dn_layout filling = {.height = DN_GROW(1), .gap = DN_SOME(6)};

    for (size_t i = 0; i < DN_COUNT_OF(pages); i++) {
        titles[i] = pages[i].title;
    }

    panels->tabs = dn_ui_tabs(panels->ui, &(dn_node_desc){.parent = panels->dock,
                                                          .id = "inspector.tabs",
                                                          .layout = filling,
                                                          .on_event = on_tab,
                                                          .user = panels,
                                                          .options = titles});

    for (size_t i = 0; i < DN_COUNT_OF(pages); i++) {
        dn_node_desc page = {.parent = panels->tabs, .layout = filling};
        pages[i].build(panels, dn_ui_column(panels->ui, &page));
    }
}

dn_panels *dn_panels_create(dn_inspector *inspector) {
    dn_panels *panels = dn_alloc(sizeof *panels);

    panels->inspector = inspector;
    panels->ui =
        dn_ui_create(&(dn_ui_desc){.assets = inspector->assets, .commands = inspector->tools});
    dn_inspector_style(panels->ui);
    fit_screen(panels);

    panels->beside = dn_ui_column(panels->ui, NULL);
    panels->dock = dn_ui_panel(panels->ui, &(dn_node_desc){.id = "inspector", .style = "dock"});
    place_dock(panels);

    build_heading(panels);
    build_pages(panels);
    dn_console_build(panels, panels->beside);
    dn_transport_build(panels, panels->beside);
    return panels;
}

void dn_panels_destroy(dn_panels *panels) {
    if (!panels) {
        return;
    }

    dn_ui_destroy(panels->ui);
    dn_outline_free(&panels->entities.outline);
    dn_details_free(&panels->details);
    dn_console_free(&panels->console);
    arrfree(panels->loaded.sorted);
    arrfree(panels->frame.costs);
    dn_free(panels);
}

bool dn_panels_run(dn_panels *panels, uint64_t scene, const char **words) {
    char depth[16];
    int count = 0;

    while (words[count]) {
        count++;
    }

    snprintf(depth, sizeof depth, "%d", dn_inspector_depth_of(panels->inspector, scene));
    words[count] = depth;
    panels->until_due = 0;
    return dn_inspector_run(panels->inspector, words, count + 1);
}

static dn_ui_node *focused_field(const dn_panels *panels) {
    dn_ui_node *node = dn_ui_get(panels->ui, dn_ui_focused(panels->ui));
    return node && node->stock == &dn_field_widget ? node : NULL;
}

/* A field submits what it holds when it loses the focus, unless it is told to forget. */
static void forget_edit(const dn_panels *panels) {
    dn_ui_node *field = focused_field(panels);

    if (field) {
        dn_text_field_of(field)->unsubmitted = false;
    }
}

void dn_panels_cancel(dn_panels *panels) {
    forget_edit(panels);
    dn_ui_cancel(panels->ui);
    panels->holds_click = false;
    panels->until_due = 0;
}

static bool take_key(dn_panels *panels, int key) {
    dn_node focused = dn_ui_focused(panels->ui);

    if (key == DN_KEY_ESCAPE) {
        forget_edit(panels);
    }

    return (dn_node_equal(focused, panels->console.input) && dn_console_take_key(panels, key)) ||
           (dn_node_equal(focused, panels->entities.search) && dn_entities_take_key(panels, key));
}

/* The game's own buttons go on working, so that a menu can be used with the inspector open. */
static bool is_on_game_control(const dn_panels *panels, dn_vec2 point) {
    const dn_scene *top = dn_app_scene(panels->inspector->app, 0);
    const dn_ui_node *node = top ? dn_ui_hit(top->ui, point) : NULL;

    while (node && !node->type->focusable) {
        node = dn_node_container(node);
    }

    return node != NULL;
}

static bool pick(dn_panels *panels, dn_vec2 point) {
    dn_inspector *inspector = panels->inspector;
    if (!inspector->picks || !dn_inspector_scene(inspector)) {
        return false;
    }

    if (page_of(panels) == DN_PAGE_WIDGETS) {
        dn_widgets_pick(panels, dn_inspector_scene(inspector), point);
        return true;
    }

    if (is_on_game_control(panels, point)) {
        return false;
    }

    bool again = dn_vec2_distance(point, panels->last_pick) <= same_spot * panels->scale;
    dn_inspector_pick(inspector, point, again);
    dn_ui_set_value(panels->ui, panels->tabs, DN_PAGE_ENTITIES);
    panels->last_pick = point;
    return true;
}

static bool handle_click(dn_panels *panels, const dn_raw_event *event) {
    const dn_ui_node *before = focused_field(panels);
    bool consumed = dn_ui_handle(panels->ui, event);
    dn_ui_node *field = focused_field(panels);

    if (!event->down) {
        consumed = consumed || panels->holds_click;
        panels->holds_click = false;
        return consumed;
    }

    /* A value is more often replaced than corrected. */
    if (field && field != before && !dn_node_equal(field->handle, panels->console.input)) {
        dn_line_edit_select_all(&dn_text_field_of(field)->edit);
        dn_text_field_of(field)->holds_word = true;
    }

    panels->holds_click = !consumed && pick(panels, event->position);
    return consumed || panels->holds_click;
}

bool dn_panels_handle(dn_panels *panels, const dn_raw_event *event) {
    if (event->kind == DN_RAW_KEY && event->down && take_key(panels, event->code)) {
        return true;
    }

    if (event->kind == DN_RAW_MOUSE_BUTTON && event->code == DN_MOUSE_LEFT) {
        return handle_click(panels, event);
    }

    bool consumed = dn_ui_handle(panels->ui, event);

    if (event->kind == DN_RAW_POINTER_MOVE && dn_ui_has_pointer(panels->ui)) {
        dn_scene_stack_handle(panels->inspector->app->stack,
                              &(dn_raw_event){.kind = DN_RAW_POINTER_LEAVE});
        return true;
    }

    return consumed;
}

void dn_panels_update(dn_panels *panels, float seconds) {
    dn_live_scene *live = dn_inspector_scene(panels->inspector);

    /* With no time passing, someone wants it as it is now: a script, or a screenshot. */
    panels->until_due -= seconds;
    panels->due = panels->until_due <= 0 || seconds == 0;
    panels->until_due = panels->due ? refresh_seconds : panels->until_due;

    fit_screen(panels);
    dn_ui_set_visible(panels->ui, panels->tabs, live != NULL);
    dn_ui_set_text(panels->ui, panels->heading, live ? live->scene.name : "No scene yet");

    if (live) {
        pages[page_of(panels)].refresh(panels, live);
    }

    dn_transport_refresh(panels);
    dn_console_refresh(panels);
    dn_ui_update(panels->ui, seconds);
}

void dn_panels_draw(dn_panels *panels) {
    dn_renderer *renderer = panels->inspector->app->renderer;
    dn_canvas *canvas = dn_renderer_begin_screen(renderer, panels->inspector->assets);

    if (page_of(panels) == DN_PAGE_WIDGETS) {
        dn_widgets_outline_chosen(panels, dn_inspector_scene(panels->inspector), canvas);
    }

    dn_ui_draw(panels->ui, canvas);
    dn_renderer_end_pass(renderer);
}

void dn_panels_draw_reminder(dn_panels *panels) {
    dn_renderer *renderer = panels->inspector->app->renderer;
    float scale = panels->scale;
    dn_vec2 corner = dn_vec2_sub(dn_renderer_size(renderer), (dn_vec2){8 * scale, 6 * scale});
    dn_text_style style = {.size = DN_SOME(14 * scale),
                           .color = DN_SOME(DN_INK_ACCENT),
                           .align = DN_TEXT_RIGHT,
                           .valign = DN_TEXT_BOTTOM,
                           .outline = 2 * scale};

    dn_draw_text(dn_renderer_begin_screen(renderer, panels->inspector->assets),
                 "Paused in the inspector (F1)", corner, &style);
    dn_renderer_end_pass(renderer);
}
