/* The pause menu. The game below it still shows, but stands still, and its music is muffled. */
#include "scenes/scenes.h"

#include "common.h"

#include <string.h>

static const float muffled_hertz = 600;
static const float muffle_seconds = 0.25f;

static void on_saved(const dn_save_finished *save, dn_delivery *delivery) {
    const dn_scene *scene = delivery->user;
    if (strcmp(save->slot, "battle") != 0) {
        return;
    }

    dn_ui_set_phrase(scene->ui, dn_ui_find(scene->ui, "pause.save"),
                     DN_PHRASE(save->succeeded ? "Saved" : "Not saved"));
    dn_ui_set_tooltip(scene->ui, dn_ui_find(scene->ui, "pause.save"), save->message);
}

static bool enter(dn_scene *scene) {
    DN_SUBSCRIBE(scene->bus, dn_save_finished, on_saved, scene);
    if (!load_ui(scene, "ui/pause.ui.json")) {
        return false;
    }

    dn_audio_bus_set_low_pass(scene->sounds, "music", muffled_hertz, muffle_seconds);
    return true;
}

static void leave(dn_scene *scene) {
    dn_audio_bus_set_low_pass(scene->sounds, "music", DN_LOW_PASS_OFF, muffle_seconds);
}

static void step(dn_scene *scene) {
    if (dn_input_pressed(scene->input, "pause")) {
        dn_scene_pop(scene, NULL);
    }
}

const dn_scene_desc pause_scene = {
    .name = "pause",
    .enter = enter,
    .leave = leave,
    .step = step,
    .draws_below = true,
    .unsaved = true,
    .background = {28, 21, 48, 130},
    .action_set = "pause",
    .transition = DN_TRANSITION_CROSS_FADE,
    .transition_seconds = 0.12f,
};
