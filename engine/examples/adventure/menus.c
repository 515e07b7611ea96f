/* The screens round the game. Their buttons run built-in commands, so they need little code. */
#include "adventure.h"

static bool show(dn_scene *scene, const char *file) {
    return dn_ui_alive(scene->ui, dn_ui_load(scene->ui, DN_NO_NODE, dn_asset(file)));
}

/* Over the village at night. */
static bool enter_title(dn_scene *scene) {
    if (!set_stage(scene, "maps/village.tmx")) {
        return false;
    }

    sky_of(scene->world)->is_night = true;
    scene->camera->position = (dn_vec2){400, 290};
    return show(scene, "ui/title.ui.json");
}

static bool enter_pause(dn_scene *scene) {
    return show(scene, "ui/pause.ui.json");
}

static bool enter_ending(dn_scene *scene) {
    return show(scene, "ui/ending.ui.json");
}

static bool enter_save(dn_scene *scene) {
    return dn_save_menu(scene, &(dn_save_menu_desc){.saves = true});
}

static bool enter_load(dn_scene *scene) {
    return dn_save_menu(scene, NULL);
}

/* It dims the game, and a save that is made under it loads straight into play. */
#define MENU .draws_below = true, .unsaved = true, .background = {0x12, 0x0e, 0x1e, 0x90}

const dn_scene_desc title_scene = {
    .name = "title", .enter = enter_title, .unsaved = true, .transition = DN_TRANSITION_FADE};
const dn_scene_desc pause_scene = {.name = "pause", .enter = enter_pause, MENU};
const dn_scene_desc save_scene = {.name = "save", .enter = enter_save, MENU};
const dn_scene_desc load_scene = {.name = "load", .enter = enter_load, MENU};
const dn_scene_desc ending_scene = {
    .name = "ending", .enter = enter_ending, .draws_below = true, .unsaved = true};
