/* Putting a decoded save in place of the running game.
 *
 * Its scenes enter from the bottom up, with the hooks of pushes, so that each builds its UI and
 * systems as it first did. What those hooks do to play is in the save already, so it is undone. */
#include "scene/save.h"

#include "core/array.h"
#include "core/values.h"
#include "core/walk.h"
#include "dunlin/defer.h"
#include "dunlin/log.h"
#include "dunlin/rewind.h"
#include "scene/app_events.h"

#include <string.h>

static const dn_progress *progress_of(const dn_save *save) {
    return save->progress->data;
}

static void restore_own_state(dn_live_scene *live, const dn_save *save) {
    const dn_progress *progress = progress_of(save);
    dn_vec2 screen = live->scene.screen;

    live->scene.steps = progress->steps;
    live->random = progress->random;
    live->camera = progress->camera;

    live->scene.screen = progress->screen;
    dn_scene_follow_screen(&live->scene, screen);

    if (save->state) {
        dn_copy_fields(save->state->type, live->scene.state, save->state->data);
    }
}

bool dn_live_scene_apply_save(dn_live_scene *live, dn_save *save) {
    if (!save->has_world) {
        return dn_fail("the save holds nothing of it");
    }

    dn_values_import(save->state, dn_registry_pool(live->scene.world), save->reader.pool);

    /* Once for the hooks to see, and again to undo what they do. */
    restore_own_state(live, save);
    if (!dn_save_apply(save, live->scene.world, dn_prefabs_of(live->scene.world, __func__))) {
        return false;
    }

    restore_own_state(live, save);
    return true;
}

void dn_saved_game_preload(const dn_saved_game *load, dn_assets *assets) {
    for (size_t i = 0; i < arrlenu(load->scenes); i++) {
        dn_preload_scene(load->scenes[i].desc, assets);
    }
}

static bool migrate_campaign(dn_campaign *campaign, dn_saved_game *load) {
    /* A file of one scene, from a game that had no app state, has no section for the app. */
    const dn_reader *first = &load->scenes[0].save.reader;
    dn_save empty = {.reader = {.file = first->file,
                                .catalog = first->catalog,
                                .format = first->format,
                                .game_version = first->game_version}};
    dn_save *app = load->app.scene ? &load->app : &empty;

    app->reader.pool = dn_registry_pool(campaign->world);
    app->world = campaign->world;
    return !(campaign->type || dn_save_holds_old_values(app)) ||
           dn_save_migrate(app, NULL, campaign->state);
}

static bool load_campaign(dn_scene_stack *stack, dn_saved_game *load) {
    dn_campaign *campaign = &stack->campaign;

    dn_campaign_reset(campaign);
    dn_kept_assign(&campaign->kept, load->kept);
    campaign->play_seconds = load->play_seconds;
    campaign->seeds = progress_of(&load->scenes[0].save)->seeds;
    load->events = dn_app_events_of_save(stack, &load->app);

    if (load->app.state) {
        dn_values_import(load->app.state, dn_registry_pool(campaign->world), load->app.reader.pool);
        dn_copy_fields(campaign->type, campaign->state, load->app.state->data);
    }

    return migrate_campaign(campaign, load);
}

/* Copies what has been loaded so far, for undo_hooks. */
static void note_before_hooks(const dn_scene_stack *stack, dn_saved_game *load) {
    dn_campaign_capture(&stack->campaign, &load->campaign);
    load->events_before_hooks = dn_app_events_count(stack);

    for (size_t i = 0; i < arrlenu(load->scenes); i++) {
        dn_saved_scene *scene = &load->scenes[i];

        if (scene->live && scene->save.has_world) {
            scene->snapshot = scene->snapshot ? scene->snapshot : dn_snapshot_create();
            dn_scene_capture(&scene->live->scene, scene->snapshot);
        }
    }
}

static void undo_hooks(dn_scene_stack *stack, const dn_saved_game *load) {
    dn_campaign_restore(&stack->campaign, &load->campaign);
    dn_app_events_drop_repeats(stack, load->events_before_hooks, load->events);

    for (size_t i = 0; i < arrlenu(load->scenes); i++) {
        if (load->scenes[i].snapshot) {
            dn_live_scene_put_back(load->scenes[i].live, load->scenes[i].snapshot);
        }
    }
}

/* Shows a loaded scene's UI and sounds that it is covered. */
static void pause_again(dn_scene_stack *stack, dn_saved_game *load, dn_live_scene *live) {
    size_t earlier_changes = arrlenu(stack->changes);

    if (live->desc->pause) {
        note_before_hooks(stack, load);
        dn_live_scene_call(live, live->desc->pause);
        undo_hooks(stack, load);
        dn_scene_stack_drop_changes(stack, earlier_changes);
    }
}

static dn_live_scene *create_scene(dn_scene_stack *stack, const dn_saved_scene *saved) {
    const dn_value *args = saved->save.args;

    /* The load's own owner has them ready, but goes with the request. */
    dn_assets *assets = dn_scene_stack_load_assets(stack, saved->desc);

    dn_live_scene *live = dn_live_scene_create(
        stack, saved->desc, assets, dn_copy_argument(saved->desc->args, args ? args->data : NULL));

    memcpy(live->key, saved->key, sizeof live->key);
    return live;
}

static bool enter_scene(dn_scene_stack *stack, dn_saved_game *load, dn_saved_scene *saved) {
    dn_save *save = saved->save.has_world ? &saved->save : NULL;
    size_t earlier_changes = arrlenu(stack->changes);
    bool is_top = saved == &arrlast(load->scenes);

    note_before_hooks(stack, load);
    dn_live_scene *live = create_scene(stack, saved);
    bool entered = dn_live_scene_enter(live, save);

    dn_live_scene_call(live, entered && !save ? live->desc->arrive : NULL);
    undo_hooks(stack, load);

    /* The save says what lies over it. */
    if (!is_top) {
        dn_scene_stack_drop_changes(stack, earlier_changes);
    }

    if (!entered || (save && !dn_live_scene_finish_load(live, save))) {
        dn_scene_stack_report_failure(stack, saved->desc->name);
        dn_live_scene_destroy(live);
        return false;
    }

    saved->live = live;
    stack->scenes[stack->count++] = live;

    if (!is_top) {
        pause_again(stack, load, live);
    }

    return true;
}

static bool enter_scenes(dn_scene_stack *stack, dn_request *change) {
    dn_saved_game *load = change->load;

    if (!load_campaign(stack, load)) {
        return dn_scene_stack_report_failure(stack, change->target->name);
    }

    for (int i = load->is_whole_game ? stack->count : 0; i < arrlen(load->scenes); i++) {
        if (!enter_scene(stack, load, &load->scenes[i])) {
            return false;
        }
    }

    return true;
}

/* One scene takes the place of its namesake. Of a whole game, the lowest scenes stay if the save
 * has only their names, since nothing better could be put in their place. */
static int count_staying(const dn_scene_stack *stack, const dn_saved_game *load) {
    int stay = 0;

    for (int i = 0; i < stack->count; i++) {
        if (!load->is_whole_game) {
            stay = stack->scenes[i]->desc == load->scenes[0].desc ? i : stay;
        } else if (stay == i && !load->scenes[i].save.has_world &&
                   stack->scenes[i]->desc == load->scenes[i].desc) {
            stay++;
        }
    }

    return stay;
}

static bool has_disabled_system(const dn_save *save) {
    for (size_t i = 0; i < arrlenu(save->systems); i++) {
        if (!save->systems[i].enabled) {
            return true;
        }
    }

    return false;
}

/* The top scene was saved under a menu that the save left out, and so as its `pause` left it. */
static bool is_left_paused(const dn_saved_game *load) {
    const dn_save *top = &arrlast(load->scenes).save;

    return top->has_world && progress_of(top)->covered &&
           (load->is_whole_game || has_disabled_system(top));
}

bool dn_scene_stack_apply_load(dn_scene_stack *stack, dn_request *change) {
    size_t old_events = dn_app_events_count(stack);
    int stay = count_staying(stack, change->load);
    dn_live_scene *covered = stay > 0 && stay == stack->count ? stack->scenes[stay - 1] : NULL;

    if (covered) {
        dn_live_scene_call(covered, covered->desc->pause);
    }

    if (!dn_scene_stack_start_over(stack, stay, change, enter_scenes)) {
        if (covered) {
            dn_live_scene_resume(covered, (dn_value){0});
        }

        return false;
    }

    dn_app_events_replace(stack, old_events, change->load->events);

    if (is_left_paused(change->load)) {
        pause_again(stack, change->load, stack->scenes[stack->count - 1]);
        dn_live_scene_resume(stack->scenes[stack->count - 1], (dn_value){0});
    }

    for (int i = stay; i < stack->count; i++) {
        stack->scenes[i]->has_entered = true;
    }

    return true;
}
