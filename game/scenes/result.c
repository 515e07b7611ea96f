/* How a battle ended, over the shore as it was left. */
#include "scenes/scenes.h"

#include "battle/level.h"
#include "common.h"
#include "preferences.h"

DN_TYPE_DEFINE(Result,
               DN_FIELDS(DN_FIELD(Result, level, .min = 1, .max = LEVEL_COUNT),
                         DN_FIELD(Result, won), DN_FIELD(Result, eggs, .max = 9999),
                         DN_FIELD(Result, eggs_at_start, .max = 9999), DN_FIELD(Result, wave),
                         DN_FIELD(Result, stopped)),
               DN_DEFAULTS(Result, {.level = 1}));

/* One for winning, two with half of the eggs, and three with all. */
static int stars_for(const Result *result) {
    if (!result->won) {
        return 0;
    }

    return 1 + (2 * result->eggs >= result->eggs_at_start) +
           (result->eggs >= result->eggs_at_start);
}

void award_stars(dn_scene *scene, const Result *result) {
    Preferences *preferences = dn_app_game_settings(scene->app);

    /* A save keeps any number, whatever the field's range. */
    if (result->level >= 1 && result->level <= LEVEL_COUNT) {
        int *best = &preferences->stars[result->level - 1];
        *best = stars_for(result) > *best ? stars_for(result) : *best;
    }
}

static bool play_level(dn_scene *scene, int level) {
    return dn_scene_reset(scene, "game", &(dn_change_desc){.value = DN_VALUE(GameArgs, {level})});
}

static bool play_again(const dn_command_call *call) {
    dn_scene *scene = call->user;
    return play_level(scene, ((const Result *)scene->args)->level);
}

static bool play_next(const dn_command_call *call) {
    dn_scene *scene = call->user;
    return play_level(scene, ((const Result *)scene->args)->level % LEVEL_COUNT + 1);
}

static void tell(dn_scene *scene, const Result *result) {
    dn_ui *ui = scene->ui;
    dn_node summary = dn_ui_find(ui, "result.summary");
    bool has_next = result->won && result->level < LEVEL_COUNT;

    dn_ui_set_phrase(ui, dn_ui_find(ui, "result.outcome"),
                     DN_PHRASE(result->won ? "Victory" : "Defeat"));
    add_stars(scene, dn_ui_find(ui, "result.stars"), stars_for(result), 56);

    if (result->won) {
        dn_ui_set_phrase(
            ui, summary,
            DN_PLURAL("{name} saved {saved} of {eggs} eggs, and stopped {count} raider.",
                      "{name} saved {saved} of {eggs} eggs, and stopped {count} raiders.",
                      result->stopped, player_name(scene), DN_NUMBER("saved", result->eggs),
                      DN_NUMBER("eggs", result->eggs_at_start)));
    } else {
        dn_ui_set_phrase(
            ui, summary,
            DN_PHRASE("The last egg was taken in wave {wave}.", DN_NUMBER("wave", result->wave)));
    }

    dn_ui_set_visible(ui, dn_ui_find(ui, "result.next"), has_next);
    dn_ui_set_style(ui, dn_ui_find(ui, "result.again"), has_next ? "button" : "primary");
    dn_ui_focus(ui, dn_ui_find(ui, has_next ? "result.next" : "result.again"));
}

static bool enter(dn_scene *scene) {
    const Result *result = scene->args;

    if (!load_ui(scene, "ui/result.ui.json")) {
        return false;
    }

    tell(scene, result);
    award_stars(scene, result); /* for a save that 1.0 made between the win and this scene */

    dn_scene_add_command(scene, "restart", NULL, play_again);
    dn_scene_add_command(scene, "next_level", NULL, play_next);
    dn_music_play(scene->sounds, dn_asset(result->won ? "sound/victory.ogg" : "sound/defeat.ogg"),
                  &(dn_music_desc){.fade = 0.2f, .once = true});
    return true;
}

const dn_scene_desc result_scene = {
    .name = "result",
    .enter = enter,
    .args = DN_TYPE(Result),
    .draws_below = true,
    .background = {28, 21, 48, 130},
    .transition = DN_TRANSITION_CROSS_FADE,
};
