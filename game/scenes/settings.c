/* The settings page. Each widget names the command that stores its value, so there are no
 * callbacks, and the engine saves the result. */
#include "scenes/scenes.h"

#include "preferences.h"

/* Adds a label, and completes the desc of the widget that goes beside it. */
static const dn_node_desc *labelled(dn_ui *ui, dn_node grid, const char *label,
                                    dn_node_desc *desc) {
    dn_ui_label(ui, &(dn_node_desc){.parent = grid, .phrase = DN_PHRASE(label)});

    desc->parent = grid;
    desc->layout.width = DN_GROW(1);
    return desc;
}

static void add_sliders(dn_ui *ui, dn_node grid, const dn_settings *now) {
    const struct {
        const char *label, *id, *command;
        float value;
    } sliders[] = {
        {DN_WORDS("Volume"), "settings.master", "setting master_volume", now->master_volume},
        {DN_WORDS("Music"), "settings.music", "setting music_volume", now->music_volume},
        {DN_WORDS("Effects"), "settings.effects", "setting effects_volume", now->effects_volume},
        {DN_WORDS("Rumble"), "settings.rumble", "setting rumble", now->rumble},
    };

    for (size_t i = 0; i < DN_COUNT_OF(sliders); i++) {
        dn_node_desc slider = {.id = sliders[i].id,
                               .command = sliders[i].command,
                               .value = sliders[i].value,
                               .step = 0.05f,
                               .focused = i == 0};
        dn_ui_slider(ui, labelled(ui, grid, sliders[i].label, &slider));
    }
}

static void add_general_page(dn_scene *scene, dn_node tabs) {
    dn_ui *ui = scene->ui;
    const dn_settings *now = dn_app_settings(scene->app);
    const Preferences *preferences = dn_app_game_settings(scene->app);

    dn_node_desc fullscreen = {
        .id = "settings.fullscreen", .command = "setting fullscreen", .value = now->fullscreen};
    dn_node_desc scale = {
        .id = "settings.scale",
        .command = "setting ui_scale",
        .options = DN_OPTIONS("75%", "100%", "125%", "150%", "200%"),
        .values = DN_OPTIONS("0.75", "1", "1.25", "1.5", "2"),
    };
    dn_node_desc name = {.id = "settings.name",
                         .command = "setting name",
                         .text = preferences->name,
                         .placeholder = DN_WORDS("Warden"),
                         .translate = true,
                         .max_length = LONGEST_NAME};
    dn_node_desc language = {.id = "settings.language",
                             .tooltip =
                                 DN_WORDS("The translations were written by a language model."),
                             .translate = true};

    dn_node page = dn_ui_scroll(ui, &(dn_node_desc){.parent = tabs});
    dn_node grid = dn_ui_grid(ui, &(dn_node_desc){.parent = page});
    add_sliders(ui, grid, now);
    dn_ui_checkbox(ui, labelled(ui, grid, DN_WORDS("Full screen"), &fullscreen));
    dn_ui_dropdown(ui, labelled(ui, grid, DN_WORDS("Menu size"), &scale));
    dn_ui_field(ui, labelled(ui, grid, DN_WORDS("Your name"), &name));
    dn_ui_languages(ui, labelled(ui, grid, DN_WORDS("Language"), &language));
}

static bool enter(dn_scene *scene) {
    dn_ui *ui = scene->ui;
    dn_layout sheet = {.width = DN_PERCENT(96),
                       .height = DN_PERCENT(96),
                       .max_width = DN_SOME(820),
                       .max_height = DN_SOME(676)};

    dn_node panel = dn_ui_panel(ui, &(dn_node_desc){.layout = sheet});
    dn_ui_label(
        ui, &(dn_node_desc){.parent = panel, .phrase = DN_PHRASE("Settings"), .style = "heading"});

    dn_node tabs = dn_ui_tabs(
        ui, &(dn_node_desc){.parent = panel,
                            .id = "settings.tabs",
                            .options = DN_OPTIONS(DN_WORDS("General"), DN_WORDS("Controls")),
                            .translate = true,
                            .layout.height = DN_GROW(1)});
    add_general_page(scene, tabs);
    dn_ui_rebind(
        ui, scene->controls, 0,
        &(dn_node_desc){.parent = tabs, .id = "settings.controls", .layout.height = DN_GROW(1)});

    dn_ui_button(ui, &(dn_node_desc){.parent = panel,
                                     .id = "settings.back",
                                     .phrase = DN_PHRASE("Done"),
                                     .style = "primary",
                                     .command = "pop"});
    dn_ui_set_back(ui, "pop");
    return true;
}

const dn_scene_desc settings_scene = {
    .name = "settings",
    .enter = enter,
    .draws_below = true,
    .unsaved = true,
    .background = {28, 21, 48, 130},
    .transition = DN_TRANSITION_CROSS_FADE,
    .transition_seconds = 0.2f,
};
