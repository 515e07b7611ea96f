/* The scene `horde`: its start, its step, and its figures. */
#include "horde/horde.h"

#include "common.h"

enum {
    LARGEST_HORDE = 1000000
};

typedef struct HordeArgs {
    int count;
} HordeArgs;
DN_TYPE_DEFINE(HordeArgs, DN_FIELDS(DN_FIELD(HordeArgs, count, .max = LARGEST_HORDE)),
               DN_DEFAULTS(HordeArgs, {20000}));

DN_TYPE_DEFINE(Horde,
               DN_FIELDS(DN_FIELD(Horde, grid), DN_FIELD(Horde, archer), DN_FIELD(Horde, side),
                         DN_FIELD(Horde, stopped), DN_FIELD(Horde, replaced),
                         DN_FIELD(Horde, arrows), DN_FIELD(Horde, fireball), DN_FIELD(Horde, frost),
                         DN_FIELD(Horde, wander)));

static void aim_camera(dn_scene *scene) {
    const Horde *horde = scene->state;
    dn_camera *camera = scene->camera;

    camera->zoom = 0.8f;
    camera->follow = horde->archer;
    camera->smoothing = 0.15f;
    camera->bounds = (dn_rect){0, 0, horde->side, horde->side};
    dn_camera_rule_for(camera, LAYER_GROUND)->y_sort = true;
    dn_camera_jump(camera, horde_archer_position(scene));
}

static void zoom(dn_scene *scene) {
    const Horde *horde = scene->state;
    float doublings = dn_input_axis(scene->input, "zoom") * 2 * scene->dt +
                      dn_input_axis(scene->input, "wheel_zoom") / 4;
    float wanted = scene->camera->zoom * dn_exp2(doublings) * pinch(scene->input);
    float widest = dn_fmax(scene->screen.x / horde->side, 0.2f);

    scene->camera->zoom = dn_clamp(wanted, widest, 1.5f);
}

static bool enter(dn_scene *scene) {
    const HordeArgs *args = scene->args;

    arena_build(scene, args->count);
    horde_archer_spawn(scene);
    swarm_install(scene, args->count);
    missiles_install(scene);
    aim_camera(scene);
    dn_music_play(scene->sounds, dn_asset("sound/level3.ogg"), &(dn_music_desc){.fade = 1});

    dn_node figures = add_figures_panel(scene->ui);
    add_figure(scene->ui, figures, DN_WORDS("Horde"), "horde.count");
    add_figure(scene->ui, figures, DN_WORDS("Stopped"), "horde.stopped");
    add_figure(scene->ui, figures, DN_WORDS("Frame"), "horde.frame");

    add_help_and_back(
        scene, DN_WORDS("WASD or a finger runs; Q, E or a pinch zooms. She shoots by herself"),
        "horde.back");
    return true;
}

static void step(dn_scene *scene) {
    const Horde *horde = scene->state;

    /* The inspector, or a save, can point these at anything. */
    if (DN_HAS(scene->world, horde->archer, dn_follower) &&
        DN_HAS(scene->world, horde->grid, dn_nav_grid)) {
        horde_archer_move(scene);
        missiles_fire(scene);
    }

    zoom(scene);
}

static void update(dn_scene *scene) {
    const Horde *horde = scene->state;
    dn_ui *ui = scene->ui;

    dn_ui_format(ui, dn_ui_find(ui, "horde.count"), "%zu",
                 DN_COUNT(scene->world, DN_WITH(Swarmer)));
    dn_ui_format(ui, dn_ui_find(ui, "horde.stopped"), "%d", horde->stopped);
    dn_ui_set_phrase(
        ui, dn_ui_find(ui, "horde.frame"),
        DN_PHRASE("{time} ms", DN_DECIMAL("time", dn_app_stats(scene->app).frame_ms, 1)));
}

const dn_scene_desc horde_scene = {
    .name = "horde",
    .enter = enter,
    .step = step,
    .update = update,
    .draw = arena_draw,
    .state = DN_TYPE(Horde),
    .args = DN_TYPE(HordeArgs),
    .action_set = "horde",
    .transition = DN_TRANSITION_FADE,
};
