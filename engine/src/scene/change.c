/* Applying the queued changes to the stack. */
#include "scene/stack_state.h"

#include "core/array.h"
#include "core/refuse.h"
#include "core/utf8.h"
#include "dunlin/defer.h"
#include "event/commands.h"
#include "resource/owners.h"
#include "scene/save.h"
#include "ui/host.h"

#include <string.h>

/* Hooks that keep asking for changes would otherwise never let the tick end. */
enum {
    MOST_CHANGES_IN_A_TICK = 4096
};

DN_TYPE_DEFINE(dn_scene_failed,
               DN_FIELDS(DN_ID_FIELD(dn_scene_failed, scene), DN_FIELD(dn_scene_failed, message)));

static void free_change(dn_request *change) {
    dn_assets_destroy(change->assets);
    dn_free(change->value);
    dn_saved_game_destroy(change->load);
}

void dn_scene_stack_drop_changes(dn_scene_stack *stack, size_t first) {
    while (arrlenu(stack->changes) > first) {
        dn_request last = arrpop(stack->changes);
        free_change(&last);
    }
}

void dn_scene_stack_post_failure(const dn_scene_stack *stack, const char *name) {
    dn_scene_failed event = {.scene = dn_id_of(name)};

    dn_utf8_copy(event.message, sizeof event.message, dn_error());
    DN_POST(stack->shared.bus, dn_scene_failed, event);
}

bool dn_scene_stack_report_failure(dn_scene_stack *stack, const char *name) {
    dn_fail_in("scene \"%s\"", name);
    dn_log_error();
    dn_scene_stack_post_failure(stack, name);
    stack->failures++;
    return false;
}

/* Runs the waiting commands while the scene's own still exist, if the next tick would be too late:
 * for the text of a field that is being edited, and when there will be no next tick. */
static void finish_commands(dn_live_scene *live, bool app_ends) {
    const dn_scene_stack_desc *shared = &live->stack->shared;
    dn_rect area;
    bool is_editing = dn_ui_text_area(live->scene.ui, &area);

    if (is_editing) {
        dn_ui_cancel(live->scene.ui);
    }

    if (shared->replay_hooks) {
        shared->replay_hooks->leaving(is_editing || app_ends, shared->replay_user);
    } else if (is_editing || app_ends) {
        dn_commands_flush(live->scene.commands);
    }
}

void dn_scene_stack_shrink(dn_scene_stack *stack, int count, bool app_ends) {
    while (stack->count > count) {
        dn_live_scene *live = stack->scenes[stack->count - 1];

        live->is_leaving = true;
        finish_commands(live, app_ends);
        dn_live_scene_call(live, live->desc->leave);
        stack->count--;
        dn_live_scene_destroy(live);
    }

    /* A scene that stays, as under a pause menu, would need the room again at once. */
    if (stack->count == 0) {
        dn_renderer_trim(stack->shared.renderer);
    }
}

static void resume_top(dn_scene_stack *stack, dn_value result) {
    if (stack->count > 0) {
        dn_live_scene_resume(stack->scenes[stack->count - 1], result);
    }
}

/* `kept` is NULL for a fresh scene. */
static dn_live_scene *enter_with(dn_scene_stack *stack, dn_request *change, dn_save *kept) {
    if (kept && kept->args && !change->has_own_value) {
        memcpy(change->value, kept->args->data, change->value_type->size);
    }

    dn_live_scene *live =
        dn_live_scene_create(stack, change->target, change->assets, change->value);
    change->assets = NULL;
    change->value = NULL;
    dn_copy_key(live->key, change->key);
    stack->arriving = live;

    if (!dn_live_scene_enter(live, kept) || (kept && !dn_live_scene_finish_load(live, kept))) {
        dn_scene_stack_report_failure(stack, change->target->name);
        dn_live_scene_destroy(live);
        stack->arriving = NULL;
        return NULL;
    }

    /* It left from under another scene, and so as its `pause` left it. */
    if (kept && ((const dn_progress *)kept->progress->data)->covered) {
        dn_live_scene_resume(live, (dn_value){0});
    }

    dn_live_scene_call(live, live->desc->arrive);
    dn_registry_flush(live->scene.world);

    live->has_entered = true;
    dn_live_scene_finish_saves(live);
    return live;
}

/* Keeps the scenes above the lowest `stay`, and returns the entered scene, not yet on the stack. Or
 * it reports why there is none, and the kept scenes are as they were. */
static dn_live_scene *enter_scene(dn_scene_stack *stack, dn_request *change, int stay) {
    size_t earlier_changes = arrlenu(stack->changes);
    dn_kept_scenes *were_kept = dn_kept_share(stack->campaign.kept);
    dn_live_scene *live = NULL;
    dn_save kept = {0};

    if (dn_scene_stack_check_key_free(stack, change->key, stay) &&
        dn_scene_stack_keep_from(stack, stay) && dn_scene_stack_take_kept(stack, change, &kept)) {
        live = enter_with(stack, change, kept.scene ? &kept : NULL);
    } else {
        dn_scene_stack_report_failure(stack, change->target->name);
    }

    if (!live) {
        dn_kept_assign(&stack->campaign.kept, were_kept);
        dn_scene_stack_drop_changes(stack, earlier_changes);
    }

    dn_save_free(&kept);
    dn_kept_release(were_kept);
    return live;
}

static void put_on_top(dn_scene_stack *stack, dn_live_scene *live) {
    stack->scenes[stack->count++] = live;
    stack->arriving = NULL;
}

/* Enters a scene over all that are on the stack, which has room. */
static bool add_scene(dn_scene_stack *stack, dn_request *change) {
    dn_live_scene *live = enter_scene(stack, change, stack->count);

    if (live) {
        put_on_top(stack, live);
    }

    return live != NULL;
}

/* The push has left the queue, so a replace that `pause` asks for did not see it coming. */
static void pause_top(dn_scene_stack *stack) {
    dn_live_scene *top = stack->scenes[stack->count - 1];
    size_t earlier_changes = arrlenu(stack->changes);

    dn_live_scene_call(top, top->desc->pause);

    for (size_t i = earlier_changes; i < arrlenu(stack->changes); i++) {
        stack->changes[i].replaced = top->serial;
    }
}

static bool apply_push(dn_scene_stack *stack, dn_request *change) {
    if (stack->count == DN_SCENE_LIMIT) {
        dn_fail("the stack is at its limit of %d scenes", DN_SCENE_LIMIT);
        return dn_scene_stack_report_failure(stack, change->target->name);
    }

    if (stack->count > 0) {
        pause_top(stack);
    }

    if (!add_scene(stack, change)) {
        resume_top(stack, (dn_value){0});
        return false;
    }

    return true;
}

int dn_scene_stack_place_of(const dn_scene_stack *stack, uint64_t serial) {
    for (int i = 0; i < stack->count; i++) {
        if (stack->scenes[i]->serial == serial) {
            return i;
        }
    }

    return -1;
}

static int count_staying(const dn_scene_stack *stack, const dn_request *change) {
    if (change->kind != DN_REQUEST_REPLACE || stack->count == 0) {
        return 0;
    }

    int place = dn_scene_stack_place_of(stack, change->replaced);
    return place >= 0 ? place : stack->count - 1;
}

/* The new scene enters first, so that a failure loses nothing and shared assets stay loaded. */
static bool apply_replacement(dn_scene_stack *stack, dn_request *change) {
    int stay = count_staying(stack, change);
    dn_live_scene *live = enter_scene(stack, change, stay);
    if (!live) {
        return false;
    }

    dn_scene_stack_shrink(stack, stay, false);
    put_on_top(stack, live);
    return true;
}

static bool apply_pop(dn_scene_stack *stack, const dn_request *change) {
    int stay = stack->count - 1;
    bool app_ends = stay == 0 && arrlenu(stack->changes) == 0;

    if (!app_ends && !dn_scene_stack_keep_from(stack, stay)) {
        return dn_scene_stack_report_failure(stack, stack->scenes[stay]->scene.name);
    }

    dn_scene_stack_shrink(stack, stay, app_ends);
    resume_top(stack, (dn_value){change->value_type, change->value});
    return true;
}

/* The scenes and the campaign of one game, while another's are in their place. */
typedef struct game_aside {
    dn_live_scene *scenes[DN_SCENE_LIMIT];
    int count;
    dn_campaign_copy campaign;
    double play_seconds;
} game_aside;

static game_aside set_aside(const dn_scene_stack *stack) {
    game_aside aside = {.count = stack->count, .play_seconds = stack->campaign.play_seconds};

    memcpy(aside.scenes, stack->scenes, sizeof aside.scenes);
    dn_campaign_capture(&stack->campaign, &aside.campaign);
    return aside;
}

static void bring_back(dn_scene_stack *stack, game_aside *aside) {
    memcpy(stack->scenes, aside->scenes, sizeof stack->scenes);
    stack->count = aside->count;
    stack->campaign.play_seconds = aside->play_seconds;

    dn_campaign_restore(&stack->campaign, &aside->campaign);
    dn_campaign_copy_free(&aside->campaign);
}

bool dn_scene_stack_start_over(dn_scene_stack *stack, int stay, dn_request *change,
                               bool (*enter_scenes)(dn_scene_stack *stack, dn_request *change)) {
    size_t earlier_changes = arrlenu(stack->changes);
    game_aside old = set_aside(stack);

    stack->count = stay;
    if (!enter_scenes(stack, change)) {
        dn_scene_stack_shrink(stack, stay, false);
        dn_scene_stack_drop_changes(stack, earlier_changes);
        bring_back(stack, &old);
        return false;
    }

    game_aside entered = set_aside(stack);

    bring_back(stack, &old);
    dn_scene_stack_shrink(stack, stay, false);
    bring_back(stack, &entered);
    return true;
}

static bool enter_new_game(dn_scene_stack *stack, dn_request *change) {
    dn_campaign_reset(&stack->campaign);
    return add_scene(stack, change);
}

static bool apply(dn_scene_stack *stack, dn_request *change) {
    switch (change->kind) {
    case DN_REQUEST_POP:
        return apply_pop(stack, change);
    case DN_REQUEST_PUSH:
        return apply_push(stack, change);
    case DN_REQUEST_NEW_GAME:
        return dn_scene_stack_start_over(stack, 0, change, enter_new_game);
    case DN_REQUEST_LOAD:
        return dn_scene_stack_apply_load(stack, change);
    default:
        return apply_replacement(stack, change);
    }
}

/* One still serves all the changes of a tick, so it shows what the player last saw. */
static void apply_with_transition(dn_scene_stack *stack, dn_request *change, bool *has_still) {
    if (change->kind == DN_REQUEST_POP && dn_scene_stack_place_of(stack, change->asker) < 0) {
        return;
    }

    dn_running_transition transition = dn_transition_for(stack, change);
    if (transition.ticks > 0 && !*has_still) {
        dn_scene_stack_keep_still(stack);
    }

    if (apply(stack, change) && (transition.ticks > 0 || !*has_still)) {
        stack->transition = transition;
    } else if (transition.ticks > 0 && !*has_still) {
        /* The still of a transition that was running has just been replaced. */
        stack->transition = (dn_running_transition){0};
    }

    *has_still = *has_still || transition.ticks > 0;
}

void dn_preload_scene(const dn_scene_desc *desc, dn_assets *assets) {
    for (const char *const *name = desc->preload; name && *name; name++) {
        if (!dn_assets_preload(assets, *name)) {
            dn_log_error();
        }
    }
}

dn_assets *dn_scene_stack_load_assets(const dn_scene_stack *stack, const dn_scene_desc *desc) {
    dn_assets *assets = dn_assets_create(stack->shared.resources);

    dn_preload_scene(desc, assets);
    dn_assets_wait(assets);
    return assets;
}

static void start_preload(dn_scene_stack *stack, dn_request *change) {
    change->assets = dn_assets_create(stack->shared.resources);

    if (change->load) {
        dn_saved_game_preload(change->load, change->assets);
    } else {
        dn_preload_scene(change->target, change->assets);
    }
}

static bool is_loaded(dn_scene_stack *stack, dn_request *change) {
    if (!change->target) {
        return true;
    }

    if (!change->assets) {
        start_preload(stack, change);
    }

    if (stack->waits_for_loads) {
        dn_assets_wait(change->assets);
    }

    float progress = dn_assets_progress(change->assets);
    stack->loading =
        progress < 1 ? (dn_loading){stack->loading.ticks + 1, progress} : (dn_loading){0};
    return progress >= 1;
}

static void apply_in_turn(dn_scene_stack *stack) {
    bool has_still = false;

    for (int applied = 0; arrlenu(stack->changes) > 0; applied++) {
        if (applied == MOST_CHANGES_IN_A_TICK) {
            const dn_scene_desc *target = stack->changes[0].target;
            dn_fail("hooks asked for more than %d changes in one tick", MOST_CHANGES_IN_A_TICK);
            dn_scene_stack_report_failure(stack, target ? target->name : "");
            dn_scene_stack_drop_changes(stack, 0);
            return;
        }

        if (!is_loaded(stack, &stack->changes[0])) {
            return;
        }

        /* Hooks add to the queue, so the change leaves it before they run. */
        dn_request change = stack->changes[0];
        arrdel(stack->changes, 0);
        apply_with_transition(stack, &change, &has_still);
        free_change(&change);
        dn_scene_stack_finish_saves(stack);
        stack->advances++;
    }

    /* A restore brings back the wait for a load, but not the load. */
    stack->loading = (dn_loading){0};
}

void dn_scene_stack_apply_changes(dn_scene_stack *stack) {
    stack->calls++;
    apply_in_turn(stack);
    stack->calls--;
}
