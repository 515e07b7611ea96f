/* The card that is shown over the level at the goal. */
#include "platformer.h"

DN_TYPE_DEFINE(Score, DN_FIELDS(DN_FIELD(Score, coins), DN_FIELD(Score, all_coins),
                                DN_FIELD(Score, tumbles)));

static bool enter(dn_scene *scene) {
    const Score *score = scene->args;
    dn_ui *ui = scene->ui;

    if (!dn_ui_alive(ui, dn_ui_load(ui, DN_NO_NODE, dn_asset("result.ui.json")))) {
        return false;
    }

    dn_ui_format(ui, dn_ui_find(ui, "result.coins"), "%d of %d", score->coins, score->all_coins);
    dn_ui_format(ui, dn_ui_find(ui, "result.tumbles"), "%d", score->tumbles);
    dn_sound_play(scene->sounds, dn_asset("sound/home.wav"), NULL);
    return true;
}

const dn_scene_desc result_scene = {
    .name = "result",
    .enter = enter,
    .args = DN_TYPE(Score),
    .draws_below = true,
    .transition = DN_TRANSITION_CROSS_FADE,
};
