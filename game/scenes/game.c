/* A battle. Its rules are in battle/, its controls in player/, and its looks in show/. */
#include "scenes/scenes.h"

#include "battle/battle.h"
#include "battle/events.h"
#include "battle/nests.h"
#include "campaign.h"
#include "player/player.h"
#include "show/show.h"

DN_TYPE_DEFINE(GameArgs, DN_FIELDS(DN_FIELD(GameArgs, level, .min = 1, .max = LEVEL_COUNT)),
               DN_DEFAULTS(GameArgs, {.level = 1}));

static const char *const preload[] = {"sound/surf.ogg", "art/portraits.png", NULL};
static const float seconds_to_result = 1.5f;

static Result result_of(dn_scene *scene) {
    const Battle *battle = scene->state;

    return (Result){
        .level = ((const GameArgs *)scene->args)->level,
        .won = battle->outcome == OUTCOME_WON,
        .eggs = count_eggs(scene->world),
        .eggs_at_start = battle->eggs_at_start,
        .wave = battle->wave,
        .stopped = battle->stopped,
    };
}

/* The stars are given at once, since the player may leave before the result shows. */
static void on_battle_ended(const BattleEnded *ended, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    Result result = result_of(scene);

    (void)ended;
    award_stars(scene, &result);
    scene->time_scale = 1;
    dn_scene_keep(scene, NULL);
    dn_timer_after(scene->world, seconds_to_result, "result");
}

static void on_timer(const dn_timer_fired *timer, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    if (timer->event != dn_id_hash("result")) {
        return;
    }

    Result result = result_of(scene);

    DN_SINGLETON_MUT(scene->world, Cursor)->open = false;
    dn_scene_push(scene, "result", &(dn_change_desc){.value = DN_VALUE(Result, result)});
}

static bool restart(const dn_command_call *call) {
    dn_scene *scene = call->user;
    return dn_scene_reset(scene, "game",
                          &(dn_change_desc){.value = {DN_TYPE(GameArgs), scene->args}});
}

static bool enter(dn_scene *scene) {
    const GameArgs *args = scene->args;

    if (!add_battle(scene, args->level) || !add_hud(scene)) {
        return false;
    }

    add_view(scene);
    add_cursor(scene);
    add_commands(scene);

    add_looks(scene);
    add_lights(scene);
    add_effects(scene);
    add_plot_menu(scene);

    DN_SUBSCRIBE(scene->bus, BattleEnded, on_battle_ended, scene);
    DN_SUBSCRIBE(scene->bus, dn_timer_fired, on_timer, scene);
    dn_scene_add_command(scene, "restart", NULL, restart);

    dn_music_play(scene->sounds, level_of(scene)->music, &(dn_music_desc){.fade = 1});
    return true;
}

static int level_number(const dn_scene *scene) {
    return ((const GameArgs *)scene->args)->level;
}

/* Leaving a battle that is still open keeps it, in place of any other on that level. */
static void keep_if_open(dn_scene *scene) {
    if (((const Battle *)scene->state)->outcome == OUTCOME_OPEN) {
        dn_scene_keep(scene, battle_key(level_number(scene)).text);
    }
}

static void step(dn_scene *scene) {
    Campaign *campaign = scene->app_state;

    /* A save can hold any arguments. */
    if (level_number(scene) >= 1 && level_number(scene) <= LEVEL_COUNT) {
        campaign->waves[level_number(scene) - 1] = ((const Battle *)scene->state)->wave;
    }

    if (dn_input_pressed(scene->input, "pause")) {
        dn_scene_push(scene, "pause", NULL);
    }
}

static void update(dn_scene *scene) {
    update_hud(scene);
    update_plot_menu(scene);
}

const dn_scene_desc game_scene = {
    .name = "game",
    .enter = enter,
    .arrive = keep_if_open,
    .loaded = keep_if_open,
    .step = step,
    .update = update,
    .draw = draw_overlay,
    .state = DN_TYPE(Battle),
    .args = DN_TYPE(GameArgs),
    .action_set = "battle",
    .preload = preload,
    .transition = DN_TRANSITION_FADE,
};
