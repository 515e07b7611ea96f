/* Applying the queued changes to the stack. */
#include "scene/stage_state.h"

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

void dn_stage_drop_changes(dn_stage *stage, size_t first) {
    while (arrlenu(stage->changes) > first) {
        dn_request last = arrpop(stage->changes);
        free_change(&last);
    }
}

void dn_stage_post_failure(const dn_stage *stage, const char *name) {
    dn_scene_failed event = {.scene = dn_id_of(name)};

    dn_utf8_copy(event.message, sizeof event.message, dn_error());
    DN_POST(stage->shared.bus, dn_scene_failed, event);
}

static void report_failure(dn_stage *stage, const char *name) {
    dn_fail_in("scene \"%s\"", name);
    dn_log_error();
    dn_stage_post_failure(stage, name);
    stage->failures++;
}

/* Runs the waiting commands while the scene's own still exist, if the next tick would be too late:
 * for the text of a field that is being edited, and when there will be no next tick. */
static void finish_commands(dn_live_scene *live, bool app_ends) {
    const dn_stage_desc *shared = &live->stage->shared;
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

void dn_stage_shrink(dn_stage *stage, int count, bool app_ends) {
    while (stage->count > count) {
        dn_live_scene *live = stage->scenes[stage->count - 1];

        finish_commands(live, app_ends);
        dn_live_scene_call(live, live->desc->leave);
        stage->count--;
        dn_live_scene_destroy(live);
    }

    /* A scene that stays, as under a pause menu, would need the room again at once. */
    if (stage->count == 0) {
        dn_renderer_trim(stage->shared.renderer);
    }
}

static void resume_top(dn_stage *stage, dn_value result) {
    if (stage->count == 0) {
        return;
    }

    dn_live_scene *top = stage->scenes[stage->count - 1];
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
    dn_input_set_pads(scene->input, live->stage->pads);
    dn_input_set_pointer(scene->input, live->stage->pointer, live->stage->pointer);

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
static dn_live_scene *enter_scene(dn_stage *stage, dn_request *change) {
    size_t earlier_changes = arrlenu(stage->changes);
    dn_live_scene *live =
        dn_live_scene_create(stage, change->target, change->assets, change->value);
    change->assets = NULL;
    change->value = NULL;

    if (call_enter(live, change->save)) {
        live->has_entered = true;
        dn_live_scene_finish_saves(live);
        return live;
    }

    report_failure(stage, change->target->name);
    dn_live_scene_destroy(live);
    dn_stage_drop_changes(stage, earlier_changes);
    return NULL;
}

static bool apply_push(dn_stage *stage, dn_request *change) {
    if (stage->count == DN_SCENE_LIMIT) {
        dn_fail("the stack is at its limit of %d scenes", DN_SCENE_LIMIT);
        report_failure(stage, change->target->name);
        return false;
    }

    if (stage->count > 0) {
        dn_live_scene *top = stage->scenes[stage->count - 1];
        dn_live_scene_call(top, top->desc->pause);
    }

    dn_live_scene *live = enter_scene(stage, change);
    if (!live) {
        resume_top(stage, (dn_value){0});
        return false;
    }

    stage->scenes[stage->count++] = live;
    return true;
}

/* How many scenes stay below the new one. */
static int count_kept(const dn_stage *stage, const dn_request *change) {
    int kept = change->kind != DN_REQUEST_RESET && stage->count > 0 ? stage->count - 1 : 0;

    while (change->kind == DN_REQUEST_LOAD && kept > 0 &&
           stage->scenes[kept]->desc != change->target) {
        kept--;
    }

    return kept;
}

/* The new scene enters first, so that a failure loses nothing and shared assets stay loaded. */
static bool apply_replacement(dn_stage *stage, dn_request *change) {
    dn_live_scene *live = enter_scene(stage, change);
    if (!live) {
        return false;
    }

    dn_stage_shrink(stage, count_kept(stage, change), false);
    stage->scenes[stage->count++] = live;
    return true;
}

static bool apply_pop(dn_stage *stage, const dn_request *change) {
    dn_stage_shrink(stage, stage->count - 1, stage->count == 1 && arrlenu(stage->changes) == 0);
    resume_top(stage, (dn_value){change->value_type, change->value});
    return true;
}

static bool is_on_stack(const dn_stage *stage, uint64_t serial) {
    for (int i = 0; i < stage->count; i++) {
        if (stage->scenes[i]->serial == serial) {
            return true;
        }
    }

    return false;
}

static bool apply(dn_stage *stage, dn_request *change) {
    switch (change->kind) {
    case DN_REQUEST_POP:
        return apply_pop(stage, change);
    case DN_REQUEST_PUSH:
        return apply_push(stage, change);
    default:
        return apply_replacement(stage, change);
    }
}

/* One still serves all the changes of a tick, so it shows what the player last saw. */
static void apply_with_transition(dn_stage *stage, dn_request *change, bool *has_still) {
    if (change->kind == DN_REQUEST_POP && !is_on_stack(stage, change->asker)) {
        return;
    }

    dn_running_transition transition = dn_transition_for(stage, change);
    if (transition.ticks > 0 && !*has_still) {
        dn_stage_keep_still(stage);
    }

    if (apply(stage, change) && (transition.ticks > 0 || !*has_still)) {
        stage->transition = transition;
    } else if (transition.ticks > 0 && !*has_still) {
        /* The still of a transition that was running has just been replaced. */
        stage->transition = (dn_running_transition){0};
    }

    *has_still = *has_still || transition.ticks > 0;
}

static void start_preload(dn_stage *stage, dn_request *change) {
    change->assets = dn_assets_create(stage->shared.resources);

    for (const char *const *name = change->target->preload; name && *name; name++) {
        if (!dn_assets_preload(change->assets, *name)) {
            dn_log_error();
        }
    }
}

static bool is_loaded(dn_stage *stage, dn_request *change) {
    if (!change->target) {
        return true;
    }

    if (!change->assets) {
        start_preload(stage, change);
    }

    if (stage->waits_for_loads) {
        dn_assets_wait(change->assets);
    }

    float progress = dn_assets_progress(change->assets);
    stage->loading =
        progress < 1 ? (dn_loading){stage->loading.ticks + 1, progress} : (dn_loading){0};
    return progress >= 1;
}

void dn_stage_apply_changes(dn_stage *stage) {
    bool has_still = false;

    for (int applied = 0; arrlenu(stage->changes) > 0; applied++) {
        if (applied == MOST_CHANGES_IN_A_TICK) {
            const dn_scene_desc *target = stage->changes[0].target;
            dn_fail("hooks asked for more than %d changes in one tick", MOST_CHANGES_IN_A_TICK);
            report_failure(stage, target ? target->name : "");
            dn_stage_drop_changes(stage, 0);
            return;
        }

        if (!is_loaded(stage, &stage->changes[0])) {
            return;
        }

        /* Hooks add to the queue, so the change leaves it before they run. */
        dn_request change = stage->changes[0];
        arrdel(stage->changes, 0);
        apply_with_transition(stage, &change, &has_still);
        free_change(&change);
    }
}
