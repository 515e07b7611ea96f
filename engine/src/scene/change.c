/* Applying the queued changes to the stack. */
#include "scene/stack_state.h"

#include "core/array.h"
#include "core/refuse.h"
#include "core/string.h"
#include "core/utf8.h"
#include "dunlin/defer.h"
#include "event/commands.h"
#include "resource/owners.h"
#include "ui/host.h"

/* Hooks that keep asking for changes would otherwise never let the tick end. */
enum {
    MOST_CHANGES_IN_A_TICK = 4096
};

DN_TYPE_DEFINE(dn_scene_failed,
               DN_FIELDS(DN_ID_FIELD(dn_scene_failed, scene), DN_FIELD(dn_scene_failed, message)));

static void free_change(dn_request *change) {
    dn_assets_destroy(change->assets);
    dn_free(change->value);

    if (change->save) {
        dn_save_free(change->save);
        dn_free(change->save);
    }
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

static void report_failure(dn_scene_stack *stack, const char *name) {
    dn_fail_in("scene \"%s\"", name);
    dn_log_error();
    dn_scene_stack_post_failure(stack, name);
    stack->failures++;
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
    if (stack->count == 0) {
        return;
    }

    dn_live_scene *top = stack->scenes[stack->count - 1];
    dn_ui_resume(top->scene.ui);
    top->scene.result = result;
    dn_live_scene_call(top, top->desc->resume);
    top->scene.result = (dn_value){0};
}

/* Keeps dn_error from whatever fails in the hook. */
static bool leave_after_failure(dn_live_scene *live) {
    char *cause = dn_string_copy(dn_error());

    dn_live_scene_call(live, live->desc->leave);
    dn_fail("%s", cause);
    dn_free(cause);
    return false;
}

static bool call_enter(dn_live_scene *live, dn_save *save) {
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

    /* Only now, since `enter` may be what defines the set's actions. */
    if (desc->action_set && !dn_input_default_to_set(scene->input, desc->action_set)) {
        return leave_after_failure(live);
    }

    if (save && !dn_live_scene_restore(live, save)) {
        return leave_after_failure(live);
    }

    return dn_registry_flush(scene->world);
}

/* Returns the entered scene, not yet on the stack, or reports why there is none. */
static dn_live_scene *enter_scene(dn_scene_stack *stack, dn_request *change) {
    size_t earlier_changes = arrlenu(stack->changes);
    dn_live_scene *live =
        dn_live_scene_create(stack, change->target, change->assets, change->value);
    change->assets = NULL;
    change->value = NULL;

    if (call_enter(live, change->save)) {
        live->has_entered = true;
        dn_live_scene_finish_saves(live);
        return live;
    }

    report_failure(stack, change->target->name);
    dn_live_scene_destroy(live);
    dn_scene_stack_drop_changes(stack, earlier_changes);
    return NULL;
}

static bool apply_push(dn_scene_stack *stack, dn_request *change) {
    if (stack->count == DN_SCENE_LIMIT) {
        dn_fail("the stack is at its limit of %d scenes", DN_SCENE_LIMIT);
        report_failure(stack, change->target->name);
        return false;
    }

    if (stack->count > 0) {
        dn_live_scene *top = stack->scenes[stack->count - 1];
        dn_live_scene_call(top, top->desc->pause);
    }

    dn_live_scene *live = enter_scene(stack, change);
    if (!live) {
        resume_top(stack, (dn_value){0});
        return false;
    }

    stack->scenes[stack->count++] = live;
    return true;
}

/* How many scenes stay below the new one. */
static int count_kept(const dn_scene_stack *stack, const dn_request *change) {
    int kept = change->kind != DN_REQUEST_RESET && stack->count > 0 ? stack->count - 1 : 0;

    while (change->kind == DN_REQUEST_LOAD && kept > 0 &&
           stack->scenes[kept]->desc != change->target) {
        kept--;
    }

    return kept;
}

/* The new scene enters first, so that a failure loses nothing and shared assets stay loaded. */
static bool apply_replacement(dn_scene_stack *stack, dn_request *change) {
    dn_live_scene *live = enter_scene(stack, change);
    if (!live) {
        return false;
    }

    dn_scene_stack_shrink(stack, count_kept(stack, change), false);
    stack->scenes[stack->count++] = live;
    return true;
}

static bool apply_pop(dn_scene_stack *stack, const dn_request *change) {
    dn_scene_stack_shrink(stack, stack->count - 1,
                          stack->count == 1 && arrlenu(stack->changes) == 0);
    resume_top(stack, (dn_value){change->value_type, change->value});
    return true;
}

static bool is_on_stack(const dn_scene_stack *stack, uint64_t serial) {
    for (int i = 0; i < stack->count; i++) {
        if (stack->scenes[i]->serial == serial) {
            return true;
        }
    }

    return false;
}

static bool apply(dn_scene_stack *stack, dn_request *change) {
    switch (change->kind) {
    case DN_REQUEST_POP:
        return apply_pop(stack, change);
    case DN_REQUEST_PUSH:
        return apply_push(stack, change);
    default:
        return apply_replacement(stack, change);
    }
}

/* One still serves all the changes of a tick, so it shows what the player last saw. */
static void apply_with_transition(dn_scene_stack *stack, dn_request *change, bool *has_still) {
    if (change->kind == DN_REQUEST_POP && !is_on_stack(stack, change->asker)) {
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

static void start_preload(dn_scene_stack *stack, dn_request *change) {
    change->assets = dn_assets_create(stack->shared.resources);

    for (const char *const *name = change->target->preload; name && *name; name++) {
        if (!dn_assets_preload(change->assets, *name)) {
            dn_log_error();
        }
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

void dn_scene_stack_apply_changes(dn_scene_stack *stack) {
    bool has_still = false;

    for (int applied = 0; arrlenu(stack->changes) > 0; applied++) {
        if (applied == MOST_CHANGES_IN_A_TICK) {
            const dn_scene_desc *target = stack->changes[0].target;
            dn_fail("hooks asked for more than %d changes in one tick", MOST_CHANGES_IN_A_TICK);
            report_failure(stack, target ? target->name : "");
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
    }
}
