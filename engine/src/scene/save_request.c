/* Asking for a save. One that cannot be made at once waits in the stack's queue: for its scene to
 * be whole, and then, if it is of the game, for any change of scene that is part of play. */
#include "scene/save.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/string.h"
#include "dunlin/game.h"
#include "dunlin/save.h"
#include "ecs/snapshot/snapshot.h"
#include "event/commands.h"

#include <string.h>

static dn_waiting_save *find_waiting(const dn_scene_stack *stack, const dn_live_scene *live,
                                     const char *slot) {
    for (size_t i = 0; i < arrlenu(stack->waiting_saves); i++) {
        dn_waiting_save *save = &stack->waiting_saves[i];

        if (save->scene == live && strcmp(save->slot, slot) == 0) {
            return save;
        }
    }

    return NULL;
}

/* Saving twice at one moment would push out the previous save for nothing. */
static void add_waiting(dn_scene_stack *stack, dn_live_scene *live, const char *slot,
                        bool of_game) {
    dn_waiting_save *same = find_waiting(stack, live, slot);

    if (same) {
        same->of_game = of_game;
    } else {
        arrput(stack->waiting_saves, ((dn_waiting_save){live, dn_string_copy(slot), of_game}));
    }
}

static void remove_waiting(dn_scene_stack *stack, size_t index) {
    dn_free(stack->waiting_saves[index].slot);
    arrdel(stack->waiting_saves, index);
}

bool dn_scene_stack_is_about_to_save(const dn_scene_stack *stack, const char *slot) {
    for (int i = 0; i < stack->count; i++) {
        if (find_waiting(stack, stack->scenes[i], slot)) {
            return true;
        }
    }

    return find_waiting(stack, NULL, slot) != NULL;
}

/* During a load, `enter` sees a new game, which must not take the place of the saved one. */
static bool is_whole(const dn_live_scene *live) {
    return live->has_entered && !live->stepping && dn_is_at_rest(live->scene.world);
}

static bool can_save_now(const dn_live_scene *live, bool of_game) {
    for (int i = 0; of_game && i < live->stack->count; i++) {
        if (!is_whole(live->stack->scenes[i])) {
            return false;
        }
    }

    return is_whole(live);
}

/* `waits` is for a caller that is owed the result of writing, if the save can be made at once. */
static bool save_or_wait(dn_live_scene *live, const char *slot, bool of_game, bool waits) {
    char path[DN_PATH_SIZE];

    /* Going back in time must not overwrite a save from the hooks that it runs. */
    if (live->stack->is_restoring) {
        return true;
    }

    if (!dn_slots_find_file(live->stack, slot, path)) {
        return dn_slots_announce(live->stack, slot, false);
    }

    /* Whichever scene is asked, a game is not whole while one is entering. */
    if (of_game && live->stack->arriving && !live->stack->arriving->has_entered) {
        live = live->stack->arriving;
    }

    if (can_save_now(live, of_game)) {
        return dn_live_scene_write_save(live, slot, of_game, waits);
    }

    add_waiting(live->stack, live, slot, of_game);
    return true;
}

static bool request_save(const char *call, dn_scene *scene, const char *slot, bool of_game) {
    if (DN_REFUSED_NULL_FOR(call, scene) || DN_REFUSED_NULL_FOR(call, slot)) {
        return false;
    }

    dn_live_scene *live = (dn_live_scene *)scene;
    return save_or_wait(live, slot, of_game, !of_game) || dn_slots_log_failure(live->stack);
}

bool dn_scene_save(dn_scene *scene, const char *slot) {
    return request_save(__func__, scene, slot, false);
}

bool dn_game_save(dn_scene *scene, const char *slot) {
    return request_save(__func__, scene, slot, true);
}

/* Any other change may be the way out to a title screen, which must not be what is saved. */
static bool is_part_of_play(const dn_scene_stack *stack, const dn_request *change) {
    const dn_live_scene *in_play = dn_scene_stack_scene_in_play(stack);

    if (change->kind == DN_REQUEST_POP) {
        return change->value && stack->count > 1 && !stack->scenes[stack->count - 2]->desc->unsaved;
    }

    if (change->kind == DN_REQUEST_LOAD || change->kind == DN_REQUEST_NEW_GAME ||
        change->target->unsaved) {
        return false;
    }

    return change->kind == DN_REQUEST_PUSH || change->key[0] ||
           (in_play && change->target == in_play->desc);
}

/* A save made now would have what led to the changes, such as a key used up, but not them. */
static bool is_play_moving_on(const dn_scene_stack *stack) {
    for (size_t i = 0; i < arrlenu(stack->changes); i++) {
        if (!is_part_of_play(stack, &stack->changes[i])) {
            return false;
        }
    }

    return arrlenu(stack->changes) > 0;
}

static void finish_save(dn_scene_stack *stack, dn_waiting_save save) {
    if (save.scene && save.of_game && is_play_moving_on(stack)) {
        add_waiting(stack, NULL, save.slot, true);
        return;
    }

    dn_live_scene *live = save.scene || stack->count == 0 ? save.scene : stack->scenes[0];
    if (live && !dn_live_scene_write_save(live, save.slot, save.of_game, false)) {
        dn_slots_log_failure(stack);
    }
}

/* Those that wait for a scene or, with NULL, for a change of scene. */
static void finish_saves(dn_scene_stack *stack, const dn_live_scene *live, bool of_game_too) {
    for (size_t i = 0; i < arrlenu(stack->waiting_saves);) {
        dn_waiting_save save = stack->waiting_saves[i];

        if (save.scene != live || (save.of_game && !of_game_too)) {
            i++;
            continue;
        }

        arrdel(stack->waiting_saves, i);
        finish_save(stack, save);
        dn_free(save.slot);
    }
}

void dn_live_scene_finish_saves(dn_live_scene *live) {
    finish_saves(live->stack, live, false);
}

void dn_scene_stack_finish_later_saves(dn_scene_stack *stack) {
    finish_saves(stack, NULL, true);
}

void dn_scene_stack_finish_saves(dn_scene_stack *stack) {
    if (!is_play_moving_on(stack)) {
        dn_scene_stack_finish_later_saves(stack);
    }

    for (int i = 0; i < stack->count; i++) {
        finish_saves(stack, stack->scenes[i], true);
    }
}

void dn_live_scene_drop_saves(dn_live_scene *live) {
    for (size_t i = arrlenu(live->stack->waiting_saves); i-- > 0;) {
        if (live->stack->waiting_saves[i].scene == live) {
            remove_waiting(live->stack, i);
        }
    }
}

bool dn_save_exists(const dn_scene *scene, const char *slot) {
    char path[DN_PATH_SIZE];

    if (DN_REFUSED_NULL(scene) || DN_REFUSED_NULL(slot)) {
        return false;
    }

    const dn_scene_stack *stack = ((const dn_live_scene *)scene)->stack;
    return dn_slots_find_file(stack, slot, path) && dn_slots_have_file(stack, slot);
}

/* Each ends as a save that was written and then deleted does. */
static void cancel_waiting(dn_scene_stack *stack, const char *slot) {
    for (size_t i = arrlenu(stack->waiting_saves); i-- > 0;) {
        if (strcmp(stack->waiting_saves[i].slot, slot) == 0) {
            dn_slots_announce(stack, slot, true);
            remove_waiting(stack, i);
        }
    }
}

bool dn_save_delete(dn_scene *scene, const char *slot) {
    if (DN_REFUSED_NULL(scene) || DN_REFUSED_NULL(slot)) {
        return false;
    }

    dn_scene_stack *stack = ((dn_live_scene *)scene)->stack;
    if (stack->is_restoring || !dn_slots_have_folder(stack)) {
        return true;
    }

    cancel_waiting(stack, slot);
    return dn_slots_use(stack, &(dn_slot_request){DN_SLOT_DELETE, .slot = slot}) ||
           dn_slots_log_failure(stack);
}

static bool run_save(const dn_command_call *call) {
    const dn_scene_stack *stack = call->user;
    const char *name = call->count > 1 ? call->args[1] : NULL;
    bool waits = !dn_commands_is_running_posted(stack->shared.commands);

    for (int i = stack->count - 1; i >= 0; i--) {
        if (!name || strcmp(stack->scenes[i]->scene.name, name) == 0) {
            return save_or_wait(stack->scenes[i], call->args[0], !name, waits);
        }
    }

    return dn_fail("there is no scene \"%s\" on the stack", name ? name : "");
}

void dn_scene_stack_add_save_command(dn_scene_stack *stack) {
    dn_commands_add(stack->shared.commands,
                    &(dn_command_desc){"save", run_save, "SLOT [SCENE]", stack, stack});
}
