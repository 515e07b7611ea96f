/* What the player knows of Tideline: its scenes, plots and commands. */
#include "endurance/player.h"

#include "battle/battle.h"
#include "battle/events.h"

#include <string.h>

enum {
    MOST_PLOTS = 17
};

enum {
    DID_BUILD = DID_OWN,
    DID_UPGRADE,
    DID_SELL,
    DID_WIN,
    DID_LOSE
};

static void click_plot(player *self) {
    dn_scene *scene = top_scene(self);
    if (!is_on_top(self, "game")) {
        return;
    }

    dn_entity plot = plot_numbered(scene->world, 1 + below(self, MOST_PLOTS));
    if (!dn_entity_is_null(plot)) {
        click_at(self, dn_camera_to_screen(scene->camera, position_of(scene->world, plot)),
                 DN_MOUSE_LEFT);
    }
}

static void command_tower(player *self) {
    static const char *const orders[] = {"build archer", "build lighthouse", "build fire",
                                         "build ice",    "upgrade",          "upgrade",
                                         "upgrade",      "upgrade",          "aim"};

    const char *order = one_in(self, 12) ? "sell" : ANY_OF(self, orders);
    run_command(self, "%s %d", order, 1 + below(self, MOST_PLOTS));
}

static void change_pace(player *self) {
    static const char *const lines[] = {"next_wave",
                                        "next_wave",
                                        "speed",
                                        "speed 4",
                                        "reset_enemies",
                                        "set_damage_type archer ice",
                                        "set_damage_type lighthouse fire"};

    run_command(self, "%s", ANY_OF(self, lines));
}

/* Elsewhere the game cannot be saved, so the menus are opened only over a battle. */
static void open_saves(player *self) {
    if (is_on_top(self, "game") && !dn_app_scene(self->app, 1)) {
        run_command(self, "push pause");
        run_command(self, one_in(self, 2) ? "push save" : "push load");
    } else if (is_on_top(self, "save") || is_on_top(self, "load") || is_on_top(self, "pause")) {
        tap_key(self, "Escape");
    }
}

/* A battle at its own pace would take a short run's every tick. */
static void hurry(player *self) {
    const Battle *battle = top_scene(self)->state;

    if (is_on_top(self, "game") && battle->outcome == OUTCOME_OPEN) {
        run_command(self, "debug.set scene time.time_scale 24");
        run_command(self, "next_wave");
    }
}

static void fortify(player *self) {
    run_command(self, "debug.set scene state.gold 99999");

    for (int i = 0; i < 200; i++) {
        command_tower(self);
    }
}

/* A short run has time only for the last wave. */
static void begin_to_win(player *self) {
    begin_prepared(self);

    if (self->deeds[DID_WIN] == 0) {
        run_command(self, "debug.set scene state.wave 7");
    }
}

static void on_raised(const TowerRaised *raised, dn_delivery *delivery) {
    ((player *)delivery->user)->deeds[raised->upgraded ? DID_UPGRADE : DID_BUILD]++;
}

static void on_sold(const TowerSold *sold, dn_delivery *delivery) {
    (void)sold;
    ((player *)delivery->user)->deeds[DID_SELL]++;
}

static void on_ended(const BattleEnded *ended, dn_delivery *delivery) {
    ((player *)delivery->user)->deeds[ended->won ? DID_WIN : DID_LOSE]++;
}

static void watch(player *self, dn_scene *scene) {
    DN_SUBSCRIBE(scene->bus, TowerRaised, on_raised, self);
    DN_SUBSCRIBE(scene->bus, TowerSold, on_sold, self);
    DN_SUBSCRIBE(scene->bus, BattleEnded, on_ended, self);
}

/* The crowds that the title's buttons ask for would take nearly all of a run's time. */
static void thin_crowd(dn_scene_desc *scene) {
    static const int count = 150;
    static dn_type types[MOST_SCENES];
    static size_t used;

    if (scene->args && scene->args->size == sizeof count &&
        strcmp(scene->args->fields[0].name, "count") == 0) {
        types[used] = *scene->args;
        types[used].defaults = &count;
        scene->args = &types[used++];
    }
}

static const habit fighting[] = {
    {click_plot, 60}, {command_tower, 80}, {change_pace, 20}, {open_saves, 15}, {NULL, 0}};
static const habit fortifying[] = {{command_tower, 1000}, {NULL, 0}};
static const habit hurrying[] = {{hurry, 1000}, {NULL, 0}};

const guide game_guide = {
    .name = "tideline",
    .assets = "assets",
    .levels = {"game level=1", "game level=2", "game level=3", "game level=4"},
    .screens = {"title", "birds", "flock", "horde"},
    .overlays = {"settings", "levels", "load"},
    .prepare = fortify,
    .habits = fighting,
    .moods = {{"winning", begin_to_win, {fortifying, hurrying}, .until = "result"},
              {"losing", begin_level, {hurrying}, .until = "result"}},
    .features = OF_ASSETS | OF_LANGUAGES | DEED(DID_TOUCH_WIDGET),
    .own_deeds = {"towers built", "towers upgraded", "towers sold", "battles won", "battles lost"},
    .adapt = thin_crowd,
    .watch = watch,
};
