/* One scene: what it owns, and its step, update and draw. */
#include "scene/stack_state.h"

#include "audio/system.h"
#include "core/array.h"
#include "core/field.h"
#include "core/refuse.h"
#include "core/string.h"
#include "dunlin/defer.h"
#include "dunlin/memory.h"
#include "dunlin/system.h"
#include "dunlin/ui_rebind.h"
#include "ecs/lists.h"
#include "ecs/module_state.h"
#include "map/maps.h"
#include "particles/particles.h"
#include "resource/data_tables.h"
#include "resource/owners.h"
#include "scene/modules.h"
#include "scene/save.h"
#include "scene/ui_data.h"
#include "sequence/stage.h"
#include "sprite/system.h"
#include "translation/translator.h"
#include "ui/host.h"

#include <limits.h>

static const float highest_time_scale = 64;

uint64_t dn_new_identity(void) {
    static uint64_t last;
    return ++last;
}

/* As a system, what the hook moves is interpolated like everything else. */
static void run_step_hook(const dn_step *step) {
    dn_live_scene *live = step->user;
    live->desc->step(&live->scene);
}

static void begin_camera_step(const dn_step *step) {
    dn_camera_begin_step(step->user, step->world);
}

static void create_world(dn_live_scene *live) {
    dn_scene *scene = &live->scene;

    scene->world = dn_registry_create(
        &(dn_registry_desc){.bus = scene->bus, .tasks = live->stack->shared.tasks});

    dn_module_setup setup = {scene->assets, .catalog = live->stack->shared.catalog};
    for (size_t i = 0; dn_modules[i]; i++) {
        dn_module_install(scene->world, dn_modules[i], setup);
    }

    dn_maps_set_camera(scene->world, scene->camera);
    scene->particles = dn_module_state_of(scene->world, &dn_particles_module);
    dn_system_add(scene->world, &(dn_system_desc){.name = "previous view",
                                                  .run = begin_camera_step,
                                                  .user = scene->camera,
                                                  .phase = DN_PHASE_FIRST,
                                                  .priority = INT_MIN});

    if (live->desc->step) {
        dn_system_add(scene->world,
                      &(dn_system_desc){
                          .name = "step", .run = run_step_hook, .user = live, .priority = INT_MIN});
    }
}

static void create_input_sound_and_ui(dn_scene *scene, dn_scene_stack *stack) {
    const dn_scene_stack_desc *shared = &stack->shared;

    scene->translator = shared->translator;
    scene->input = dn_input_create(&(dn_input_desc){shared->controls, scene->bus});
    scene->sounds = dn_sounds_create(&(dn_sounds_desc){shared->audio, scene->assets});
    scene->ui = dn_ui_create(&(dn_ui_desc){.assets = scene->assets,
                                           .commands = shared->commands,
                                           .sounds = scene->sounds,
                                           .activity = &stack->activity,
                                           .translator = shared->translator,
                                           .theme = shared->theme,
                                           .screen = scene->screen,
                                           .scale = *shared->ui_scale,
                                           .find_data = dn_scene_find_ui_data,
                                           .data_user = scene,
                                           .controls = shared->controls});

    dn_ui_register_rebind(scene->ui, shared->controls);
}

dn_live_scene *dn_live_scene_create(dn_scene_stack *stack, const dn_scene_desc *desc,
                                    dn_assets *assets, void *args) {
    const dn_scene_stack_desc *shared = &stack->shared;
    dn_vec2 screen = dn_renderer_size(shared->renderer);
    dn_live_scene *live = dn_alloc(sizeof *live);

    *live = (dn_live_scene){
        .stack = stack,
        .desc = desc,
        .serial = ++stack->last_serial,
        .identity = dn_new_identity(),
        .camera = dn_camera_of((dn_rect){0, 0, screen.x, screen.y}),
        .random = {dn_random_bits(&stack->campaign.seeds)},
        .alpha = 1,
    };

    live->scene = (dn_scene){
        .name = desc->name,
        .args = args,
        .user = desc->user,
        .bus = dn_bus_create(&(dn_bus_desc){.parent = shared->bus}),
        .assets = assets,
        .camera = &live->camera,
        .random = &live->random,
        .app = shared->app,
        .commands = shared->commands,
        .controls = shared->controls,
        .time_scale = 1,
        .dt = shared->dt,
        .screen = screen,
        .app_state = stack->campaign.state,
        .key = live->key,
        .app_pool = dn_registry_pool(stack->campaign.world),
        .table_pool = dn_resources_table_pool(stack->shared.resources),
    };

    if (desc->state) {
        live->scene.state = dn_alloc(desc->state->size);
        dn_type_init(desc->state, live->scene.state);
    }

    create_input_sound_and_ui(&live->scene, stack);
    create_world(live);
    dn_live_scene_set_stage(live);

    if (desc->state) {
        dn_pool_keep(dn_registry_pool(live->scene.world), desc->state, live->scene.state);
    }

    return live;
}

dn_assets *dn_live_scene_dismantle(dn_live_scene *live) {
    dn_scene *scene = &live->scene;
    dn_assets *assets = scene->assets;

    /* The registry goes first, because its remove hooks may use any of the rest. */
    dn_registry_destroy(scene->world);
    scene->world = NULL;

    dn_live_scene_drop_saves(live);
    dn_ui_destroy(scene->ui);
    dn_commands_remove(scene->commands, scene);
    dn_sounds_destroy(scene->sounds);
    dn_input_destroy(scene->input);
    dn_bus_destroy(scene->bus);

    arrfree(live->views);
    dn_pose_marks_free(&live->marks);
    dn_free(scene->state);
    dn_free((void *)scene->args);
    dn_free(live);
    return assets;
}

void dn_live_scene_destroy(dn_live_scene *live) {
    dn_assets_destroy(dn_live_scene_dismantle(live));
}

void dn_live_scene_call(dn_live_scene *live, dn_scene_fn *hook) {
    if (hook) {
        hook(&live->scene);
    }
}

/* Keeps dn_error from whatever fails in the hook. */
static bool leave_after_failure(dn_live_scene *live) {
    char *cause = dn_string_copy(dn_error());

    dn_live_scene_call(live, live->desc->leave);
    dn_fail("%s", cause);
    dn_free(cause);
    return false;
}

bool dn_live_scene_enter(dn_live_scene *live, dn_save *save) {
    const dn_scene_desc *desc = live->desc;
    dn_scene *scene = &live->scene;

    scene->from_save = save != NULL;
    dn_input_set_pads(scene->input, live->stack->pads);
    dn_input_set_pointer(scene->input, live->stack->pointer, live->stack->pointer);

    /* In case it fails without saying why. */
    dn_fail("enter failed");
    if (desc->enter && !desc->enter(scene)) {
        return false;
    }

    live->first_cursor = scene->cursor;

    /* Only now, since `enter` may be what defines the set's actions. */
    if (desc->action_set && !dn_input_default_to_set(scene->input, desc->action_set)) {
        return leave_after_failure(live);
    }

    if (save && !dn_live_scene_apply_save(live, save)) {
        return leave_after_failure(live);
    }

    return dn_registry_flush(scene->world);
}

bool dn_live_scene_finish_load(dn_live_scene *live, dn_save *save) {
    if (!dn_save_migrate(save, &live->scene, live->scene.state)) {
        return leave_after_failure(live);
    }

    DN_MODULES_CALL(follow_assets, live->scene.world);
    dn_live_scene_call(live, live->desc->loaded);
    return dn_registry_flush(live->scene.world);
}

void dn_live_scene_resume(dn_live_scene *live, dn_value result) {
    dn_ui_resume(live->scene.ui);
    live->scene.result = result;
    dn_live_scene_call(live, live->desc->resume);
    live->scene.result = (dn_value){0};
}

void dn_live_scene_catch_up(dn_live_scene *live) {
    dn_registry *world = live->scene.world;

    dn_poses_find_jumps(world, &live->marks);
    dn_hierarchy_update(world);
    dn_cameras_catch_up(world);
    live->camera = dn_camera_as_shown(&live->camera, world);
}

static void take_step(dn_live_scene *live) {
    dn_scene *scene = &live->scene;

    live->stepping = true;
    dn_sounds_begin_step(scene->sounds, scene->steps);
    dn_input_begin_step(scene->input);
    dn_registry_step(scene->world, scene->dt);

    DN_MODULES_CALL(before_events, scene->world);
    dn_bus_flush(scene->bus);
    dn_registry_flush(scene->world);
    DN_MODULES_CALL(after_events, scene->world, scene->dt);

    dn_camera_step(scene->camera, scene->world, scene->dt);
    scene->steps++;
    dn_sounds_end_step(scene->sounds);
    live->stepping = false;
    live->alpha = 0;

    dn_live_scene_finish_saves(live);
}

/* Written so that a NaN pauses. */
static float time_scale_of(const dn_scene *scene) {
    return scene->time_scale > 0 ? dn_clamp(scene->time_scale, 0, highest_time_scale) : 0;
}

void dn_live_scene_mark_poses(dn_live_scene *live) {
    dn_poses_mark(live->scene.world, &live->marks);
}

void dn_live_scene_tick(dn_live_scene *live, bool has_input, bool runs) {
    dn_scene *scene = &live->scene;

    DN_MODULES_CALL(follow_assets, scene->world);
    dn_sounds_set_paused(scene->sounds, !runs || time_scale_of(scene) == 0);
    live->asked_for_change = false;

    /* Its `update` and `draw` go on making lists, whether or not a step comes to free them. */
    if (!runs || live->step_credit + time_scale_of(scene) < 1) {
        dn_lists_collect(scene->world);
    }

    if (!runs || time_scale_of(scene) == 0) {
        if (has_input) {
            dn_input_paused_tick(scene->input);
        }

        return;
    }

    /* Stopping short makes a change or a pause fall on the same step at any time scale. */
    live->step_credit += time_scale_of(scene);
    bool steps = live->step_credit >= 1;

    while (live->step_credit >= 1) {
        live->step_credit -= 1;
        take_step(live);

        if (live->asked_for_change || time_scale_of(scene) == 0) {
            live->step_credit = 0;
        }
    }

    if (steps) {
        dn_live_scene_mark_poses(live);
        live->ticks++;
        live->stack->advances++;
    }
}

void dn_scene_follow_screen(dn_scene *scene, dn_vec2 screen) {
    dn_rect *viewport = &scene->camera->viewport;

    if (viewport->w == scene->screen.x && viewport->h == scene->screen.y) {
        viewport->w = screen.x;
        viewport->h = screen.y;
    }

    scene->screen = screen;
}

void dn_live_scene_update(dn_live_scene *live, float seconds) {
    const dn_scene_stack_desc *shared = &live->stack->shared;
    dn_scene *scene = &live->scene;

    dn_scene_follow_screen(scene, dn_renderer_size(shared->renderer));
    dn_ui_set_screen(scene->ui, scene->screen, *shared->ui_scale);
    dn_sounds_set_listener(scene->sounds, scene->camera->position);

    scene->frame_seconds = seconds;
    dn_live_scene_call(live, live->desc->update);
    dn_sequences_show(scene->world);
    dn_ui_update(scene->ui, seconds);
}

static void call_draw_hook(dn_live_scene *live, dn_scene_fn *hook, dn_canvas *canvas) {
    if (hook && canvas) {
        dn_canvas_begin_hook(canvas);
    }

    live->scene.canvas = canvas;
    dn_live_scene_call(live, hook);
    live->scene.canvas = NULL;
}

static void draw_world(dn_live_scene *live, const dn_camera *camera, float alpha) {
    dn_renderer *renderer = live->stack->shared.renderer;
    dn_canvas *canvas = dn_renderer_begin_world(renderer, live->scene.assets, camera, alpha);

    DN_MODULES_CALL(before_draw, live->scene.world, canvas);
    DN_MODULES_CALL(draw, live->scene.world, canvas);
    DN_MODULES_CALL(after_draw, live->scene.world);
    call_draw_hook(live, live->desc->draw, canvas);
    dn_renderer_end_pass(renderer);
}

/* Those that draw into textures go first, so that the screen shows this frame's pictures. */
static void draw_views(dn_live_scene *live, bool into_textures) {
    for (size_t i = 0; i < arrlenu(live->views); i++) {
        if ((live->views[i].camera.texture != 0) == into_textures) {
            draw_world(live, &live->views[i].camera, live->alpha);
        }
    }
}

/* How far the frame lies between the scene's last two steps. */
static float step_alpha(const dn_live_scene *live, float alpha, bool runs) {
    float scale = time_scale_of(&live->scene);

    if (!runs || scale == 0) {
        return 1;
    }

    return scale >= 1 ? alpha : dn_clamp(live->step_credit + alpha * scale, 0, 1);
}

void dn_live_scene_draw(dn_live_scene *live, float alpha, bool runs) {
    dn_renderer *renderer = live->stack->shared.renderer;
    dn_scene *scene = &live->scene;

    /* A tick may draw, for a transition or a thumbnail, and that is no part of play. */
    bool was_playing = dn_translator_set_playing(scene->translator, false);

    /* Even a clear one, so that its lights do not take the last scene's for its own. */
    dn_renderer_fill(renderer, live->desc->background);

    /* It never goes back, as it otherwise would when a pause ends between two steps. */
    live->alpha = dn_fmax(live->alpha, step_alpha(live, alpha, runs));
    if (live->alpha < 1) {
        dn_poses_find_jumps(scene->world, &live->marks);
    }

    dn_cameras_collect(scene->world, scene->camera, &live->views);
    draw_views(live, true);
    draw_views(live, false);

    /* A pass of its own keeps the hook's blend, effect and clips from reaching the UI. */
    if (live->desc->draw_screen) {
        call_draw_hook(live, live->desc->draw_screen,
                       dn_renderer_begin_screen(renderer, scene->assets));
        dn_renderer_end_pass(renderer);
    }

    dn_ui_draw(scene->ui, dn_renderer_begin_screen(renderer, scene->assets));
    dn_renderer_end_pass(renderer);
    dn_translator_set_playing(scene->translator, was_playing);
}

const void *dn_scene_result(const dn_scene *scene, const dn_type *type) {
    return scene && type && dn_type_equal(scene->result.type, type) ? scene->result.data : NULL;
}

bool dn_scene_add_command(dn_scene *scene, const char *name, const char *usage,
                          dn_command_fn *run) {
    if (!scene) {
        return DN_REFUSE("the scene is NULL");
    }

    dn_command_desc desc = {
        .name = name, .run = run, .usage = usage, .user = scene, .owner = scene};
    return dn_commands_add(scene->commands, &desc);
}
