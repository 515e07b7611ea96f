#include "unit/replay/tally_game.h"

#include "platform/system.h"

#include <stdio.h>

typedef struct Start {
    int start;
} Start;

DN_TYPE_DEFINE(Start, DN_FIELDS(DN_FIELD(Start, start)));
DN_TYPE_DEFINE(Taste, DN_FIELDS(DN_FIELD(Taste, bonus)));
DN_TYPE_DEFINE(Tally,
               DN_FIELDS(DN_FIELD(Tally, jumps), DN_FIELD(Tally, holds), DN_FIELD(Tally, added),
                         DN_FIELD(Tally, saves_failed), DN_FIELD(Tally, ticks_loading),
                         DN_FIELD(Tally, ticks_with_save), DN_FIELD(Tally, walked),
                         DN_FIELD(Tally, aim), DN_FIELD(Tally, pointer), DN_FIELD(Tally, screen),
                         DN_FIELD(Tally, zoomed), DN_FIELD(Tally, luck), DN_FIELD(Tally, name),
                         DN_FIELD(Tally, has_pad)));

dn_scene_fn *tally_meddler;
_Atomic bool tally_may_decode = true;

static bool run_add(const dn_command_call *call) {
    dn_scene *scene = call->user;
    const Taste *taste = dn_app_game_settings(scene->app);
    int amount = 0;
    bool is_number = dn_command_int(call, 0, &amount);

    ((Tally *)scene->state)->added += is_number ? amount + taste->bonus : 0;
    return is_number;
}

static bool run_name(const dn_command_call *call) {
    Tally *tally = ((dn_scene *)call->user)->state;

    snprintf(tally->name, sizeof tally->name, "%s", call->args[0]);
    return true;
}

static bool run_fetch(const dn_command_call *call) {
    return dn_assets_preload(((dn_scene *)call->user)->assets, "b.slow");
}

static bool run_echo(const dn_command_call *call) {
    dn_commands *commands = ((dn_scene *)call->user)->commands;
    return dn_commands_run(commands, "add 10") && dn_commands_post(commands, "add 100", NULL);
}

static bool run_keep(const dn_command_call *call) {
    dn_scene *scene = call->user;

    ((Tally *)scene->state)->saves_failed += !dn_scene_save(scene, call->args[0]);
    return true;
}

static bool run_forget(const dn_command_call *call) {
    return dn_save_delete(call->user, call->args[0]);
}

static bool enter_field(dn_scene *scene) {
    ((Tally *)scene->state)->added = ((const Start *)scene->args)->start;

    dn_ui_button(scene->ui, &(dn_node_desc){.id = "more", .text = "More", .command = "add 1"});
    return dn_scene_add_command(scene, "add", "N", run_add) &&
           dn_scene_add_command(scene, "name", "TEXT", run_name) &&
           dn_scene_add_command(scene, "fetch", NULL, run_fetch) &&
           dn_scene_add_command(scene, "echo", NULL, run_echo) &&
           dn_scene_add_command(scene, "keep", "SLOT", run_keep) &&
           dn_scene_add_command(scene, "forget", "SLOT", run_forget);
}

static void step_field(dn_scene *scene) {
    Tally *tally = scene->state;

    tally->jumps += dn_input_pressed(scene->input, "jump");
    tally->holds += dn_input_held(scene->input, "jump");
    tally->walked = dn_vec2_add(tally->walked, dn_input_vector(scene->input, "walk"));
    tally->zoomed += dn_input_axis(scene->input, "zoom");
    tally->aim = dn_input_pointer_world(scene->input);
    tally->pointer = dn_input_pointer(scene->input);
    tally->has_pad = dn_input_has_pad(scene->input);

    tally->screen = scene->screen;
    tally->luck = dn_random_bits(scene->random);
    tally->ticks_loading += dn_assets_progress(scene->assets) < 1;
    tally->ticks_with_save += dn_save_exists(scene, "slot");

    if (tally_meddler) {
        tally_meddler(scene);
    }
}

static bool enter_form(dn_scene *scene) {
    dn_ui_field(scene->ui, &(dn_node_desc){.id = "name", .command = "name"});
    return true;
}

static void *decode_slowly(const dn_load *load) {
    while (!tally_may_decode) {
        dn_sleep(0.001);
    }

    return load->user;
}

static void *create_slow(const dn_load *load) {
    return load->decoded;
}

static bool start(dn_app *app) {
    dn_controls *controls = dn_app_controls(app);
    dn_loader_desc slow = {.kind = "slow",
                           .suffixes = ".slow",
                           .decode = decode_slowly,
                           .create = create_slow,
                           .user = app};

    return DN_BIND(controls, "jump", "Space", "pad:a") &&
           DN_BIND(controls, "walk", "WASD", "pad:leftxy") &&
           DN_BIND(controls, "zoom", "wheel:down/wheel:up") &&
           dn_resources_add_loader(dn_app_resources(app), &slow);
}

static const dn_scene_desc field = {.name = "field",
                                    .enter = enter_field,
                                    .step = step_field,
                                    .state = DN_TYPE(Tally),
                                    .args = DN_TYPE(Start)};
static const dn_scene_desc form = {.name = "form", .enter = enter_form};
static const dn_scene_desc distant = {
    .name = "far", .preload = (const char *[]){"a.slow", NULL}, .transition = DN_TRANSITION_FADE};

const dn_app_desc tally_game = {.name = "Taped",
                                .scenes = {&field, &form, &distant},
                                .scaling = DN_SCALING_WINDOW,
                                .settings = DN_TYPE(Taste),
                                .start = start};

Tally *tally_of(dn_app *app) {
    int depth = 0;

    while (dn_app_scene(app, depth + 1)) {
        depth++;
    }

    return dn_app_scene(app, depth)->state;
}

dn_app *tally_open(const char *flag, const char *const *flags) {
    const char *all[16] = {flag, test_path("run.rec")};

    for (int i = 0; flags[i]; i++) {
        all[i + 2] = flags[i];
    }

    dn_app *app = rig_try(&tally_game, all);
    if (!app) {
        fail_msg("%s", dn_error());
    }

    return app;
}

Tally tally_close(dn_app *app) {
    Tally tally = *tally_of(app);

    dn_app_destroy(app);
    return tally;
}

Tally tally_play(dn_app *app) {
    assert_true(dn_app_run(app));
    return tally_close(app);
}
