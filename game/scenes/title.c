/* The title: a menu, over an evening sky with birds crossing it. */
#include "scenes/scenes.h"

#include "common.h"

static const dn_rect sky = {-60, 0, 1400, 720};

static void add_birds(dn_scene *scene) {
    for (int i = 0; i < 9; i++) {
        float size = dn_random_float(scene->random, 0.4f, 0.8f);
        float x = dn_random_float(scene->random, 600, 1100);
        float y = dn_random_float(scene->random, 50, 260);

        set_flying(scene, spawn_bird(scene, (dn_vec2){x, y}, size, "fly"), (dn_vec2){70 * size, 0});
    }

    add_flight_system(scene, sky);
}

static void on_failure(const dn_scene_failed *failure, dn_delivery *delivery) {
    const dn_scene *scene = delivery->user;
    dn_node fault = dn_ui_find(scene->ui, "title.fault");

    dn_ui_set_tooltip(scene->ui, fault, failure->message);
    dn_ui_set_visible(scene->ui, fault, true);
}

static void offer_saves(dn_scene *scene) {
    dn_save_list *saves = dn_save_list_create(scene, NULL);

    dn_ui_set_visible(scene->ui, dn_ui_find(scene->ui, "title.saves"), saves->count > 0);
    dn_ui_set_visible(scene->ui, dn_ui_find(scene->ui, "title.continue"),
                      dn_save_list_find(saves, "battle") != NULL);
    dn_save_list_destroy(saves);
}

static bool enter(dn_scene *scene) {
    if (!load_ui(scene, "ui/title.ui.json")) {
        return false;
    }

    offer_saves(scene);
    DN_SUBSCRIBE(scene->bus, dn_scene_failed, on_failure, scene);

    spawn_backdrop(scene, "art/title.png");
    add_birds(scene);

    dn_music_play(scene->sounds, dn_asset("title music"), &(dn_music_desc){.fade = 1});
    return true;
}

const dn_scene_desc title_scene = {
    .name = "title",
    .enter = enter,
    .unsaved = true,
    .transition = DN_TRANSITION_FADE,
};
