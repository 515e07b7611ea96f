/* Putting the whole game back.
 *
 * The scenes that the stack and the snapshot have in common stay. The rest leave, and the missing
 * ones enter, with the hooks of pops and pushes, so that their UI, systems and assets are as they
 * were. The snapshot then overwrites whatever those hooks did to play. */
#include "scene/game.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/string.h"
#include "ecs/snapshot/snapshot.h"
#include "event/commands.h"
#include "resource/owners.h"

#include <string.h>

static int count_in_common(const dn_scene_stack *stack, const dn_game_snapshot *snapshot) {
    int count = 0;

    while (count < stack->count && count < arrlen(snapshot->scenes) &&
           stack->scenes[count]->serial == snapshot->scenes[count].serial) {
        count++;
    }

    return count;
}

static bool put_scene_back(dn_live_scene *live, const dn_scene_moment *moment) {
    live->ticks = moment->ticks;
    memcpy(live->key, moment->key, sizeof live->key);

    return dn_live_scene_put_back(live, moment->snapshot) ||
           dn_fail_in("scene \"%s\"", moment->name);
}

/* As much of the stack as there is so far, and the campaign. */
static bool put_back(dn_scene_stack *stack, const dn_game_snapshot *snapshot) {
    for (int i = 0; i < stack->count; i++) {
        if (!put_scene_back(stack->scenes[i], &snapshot->scenes[i])) {
            return false;
        }
    }

    dn_campaign_restore(&stack->campaign, &snapshot->campaign);
    return true;
}

/* Their assets go to `held`, so that those which the next scenes share stay loaded. */
static void leave_down_to(dn_scene_stack *stack, int count, dn_assets ***held) {
    bool uncovers = count > 0 && count < stack->count;

    while (stack->count > count) {
        dn_live_scene *live = stack->scenes[stack->count - 1];

        live->is_leaving = true;
        dn_live_scene_call(live, live->desc->leave);
        stack->count--;
        arrput(*held, dn_live_scene_dismantle(live));
    }

    if (uncovers) {
        dn_live_scene_resume(stack->scenes[count - 1], (dn_value){0});
    }
}

static void warn_of_undescribed_state(const dn_scene_desc *desc) {
    if (desc->state && !desc->state->fields && !desc->state->transient) {
        dn_log(DN_LOG_WARNING, "scene \"%s\" enters again without its state: %s has no fields",
               desc->name, desc->state->name);
    }
}

static bool enter_again(dn_scene_stack *stack, const dn_scene_moment *moment) {
    const dn_scene_desc *desc = moment->desc;

    if (stack->count > 0) {
        dn_live_scene *top = stack->scenes[stack->count - 1];
        dn_live_scene_call(top, top->desc->pause);
    }

    dn_live_scene *live = dn_live_scene_create(stack, desc, dn_scene_stack_load_assets(stack, desc),
                                               dn_copy_argument(desc->args, moment->args));
    live->serial = moment->serial;
    memcpy(live->key, moment->key, sizeof live->key);

    if (!dn_live_scene_enter(live, NULL)) {
        dn_fail_in("scene \"%s\"", desc->name);
        dn_live_scene_destroy(live);
        return false;
    }

    warn_of_undescribed_state(desc);
    live->has_entered = true;
    stack->scenes[stack->count++] = live;
    return true;
}

static bool rebuild_scenes(dn_scene_stack *stack, const dn_game_snapshot *snapshot,
                           dn_assets ***held) {
    leave_down_to(stack, count_in_common(stack, snapshot), held);
    bool rebuilt = put_back(stack, snapshot);

    /* Each finds the scenes below as they were, and may change any of them. */
    while (rebuilt && stack->count < arrlen(snapshot->scenes)) {
        rebuilt = enter_again(stack, &snapshot->scenes[stack->count]) && put_back(stack, snapshot);
    }

    return rebuilt;
}

/* A widget's command was meant for the stack that the player saw: a `pop` could now end the app. */
static void drop_clicks(const dn_scene_stack *stack, const dn_game_snapshot *snapshot) {
    int common = count_in_common(stack, snapshot);

    if (common < stack->count || common < arrlen(snapshot->scenes)) {
        for (int i = 0; i < stack->count; i++) {
            dn_commands_drop_from(stack->shared.commands, stack->scenes[i]->scene.ui);
        }
    }
}

static bool restore(dn_scene_stack *stack, const dn_game_snapshot *snapshot, dn_assets ***held) {
    size_t earlier_commands = dn_commands_mark(stack->shared.commands);

    drop_clicks(stack, snapshot);
    stack->is_restoring = true;
    bool rebuilt = rebuild_scenes(stack, snapshot, held);
    stack->is_restoring = false;

    dn_commands_drop_since(stack->shared.commands, earlier_commands);
    if (!rebuilt) {
        return false;
    }

    dn_snapshot_post_events(snapshot->events, stack->shared.bus);
    dn_scene_stack_drop_changes(stack, 0);
    dn_copy_changes(&stack->changes, snapshot->changes);

    stack->loading = snapshot->loading;
    stack->transition = snapshot->transition;
    stack->transition.is_unseen = true;
    dn_scene_stack_cancel_covered_uis(stack);

    for (int i = 0; i < stack->count; i++) {
        dn_live_scene_call(stack->scenes[i], stack->scenes[i]->desc->restored);
    }

    return true;
}

static void fall_back(dn_scene_stack *stack, const dn_game_snapshot *present, dn_assets ***held) {
    char *cause = dn_string_copy(dn_error());

    if (!restore(stack, present, held)) {
        dn_log(DN_LOG_ERROR, "a restore failed, and so did going back: %s", dn_error());
    }

    dn_fail("%s", cause);
    dn_free(cause);
}

bool dn_scene_stack_restore(dn_scene_stack *stack, const dn_game_snapshot *snapshot) {
    dn_game_snapshot *present = NULL;
    dn_assets **held = NULL;

    /* A scene that has to enter may fail to. */
    if (count_in_common(stack, snapshot) < arrlen(snapshot->scenes)) {
        present = dn_game_snapshot_create();
        dn_scene_stack_capture(stack, present);
    }

    stack->calls++;
    bool restored = restore(stack, snapshot, &held);
    if (!restored && present) {
        fall_back(stack, present, &held);
    }

    /* Only now, since the files of a scene that had to come back may be broken on the disk. */
    for (size_t i = 0; i < arrlenu(held); i++) {
        dn_assets_destroy(held[i]);
    }

    arrfree(held);
    stack->calls--;
    dn_game_snapshot_destroy(present);
    return restored;
}

bool dn_game_restore(dn_scene *scene, const dn_game_snapshot *snapshot) {
    if (DN_REFUSED_NULL(scene) || DN_REFUSED_NULL(snapshot)) {
        return false;
    }

    dn_scene_stack *stack = ((dn_live_scene *)scene)->stack;
    if (snapshot->stack != stack->identity) {
        return DN_REFUSE(snapshot->stack ? "the snapshot was not taken of this app"
                                         : "the snapshot is empty");
    }

    return dn_scene_stack_check_at_rest(stack, __func__) && dn_scene_stack_restore(stack, snapshot);
}
