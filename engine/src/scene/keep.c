/* Scenes' keys, keeping a scene as it leaves, and taking it out again to resume it. */
#include "scene/stack_state.h"

#include "core/array.h"
#include "core/causes.h"
#include "dunlin/rewind.h"
#include "scene/save.h"

#include <string.h>

bool dn_copy_key(char to[DN_SCENE_KEY_SIZE], const char *key) {
    size_t length = key ? strlen(key) : 0;
    if (length >= DN_SCENE_KEY_SIZE) {
        return dn_fail("a scene's key has at most %d bytes", DN_SCENE_KEY_SIZE - 1);
    }

    memmove(to, key ? key : "", length + 1);
    return true;
}

bool dn_scene_stack_check_key_free(const dn_scene_stack *stack, const char *key, int count) {
    for (int i = 0; *key && i < count; i++) {
        if (strcmp(stack->scenes[i]->key, key) == 0) {
            return dn_fail("scene \"%s\" is on the stack with the key \"%s\"",
                           stack->scenes[i]->scene.name, key);
        }
    }

    return true;
}

bool dn_live_scene_keep_in(dn_live_scene *live, dn_kept_scenes **kept) {
    dn_save_desc desc = dn_live_scene_as_saved(live);
    uint8_t *bytes = dn_save_encode(&desc);
    if (!bytes) {
        return dn_fail_in("cannot keep \"%s\" as \"%s\"", live->scene.name, live->key);
    }

    /* Only a waiting event can be unfit for a hash and yet let a scene be saved. */
    dn_kept_scene added = {live->key, live->scene.name, 0, bytes, arrlenu(bytes)};
    dn_scene_hash(&live->scene, &added.hash);

    dn_kept_put(kept, &added);
    arrfree(bytes);
    return true;
}

bool dn_scene_stack_keep_from(dn_scene_stack *stack, int first) {
    for (int i = first; i < stack->count; i++) {
        dn_live_scene *live = stack->scenes[i];

        if (live->key[0] && !dn_live_scene_keep_in(live, &stack->campaign.kept)) {
            return false;
        }
    }

    return true;
}

bool dn_scene_stack_take_kept(dn_scene_stack *stack, const dn_request *change, dn_save *save) {
    const dn_kept_scene *kept = dn_kept_find(stack->campaign.kept, change->key);
    if (!kept) {
        return true;
    }

    const dn_scene_desc *desc =
        dn_scene_stack_decode(stack, change->key, kept->bytes, kept->size, save);
    if (!desc) {
        return dn_fail_in("what was kept as \"%s\"", change->key);
    }

    if (desc != change->target) {
        return dn_fail("the key \"%s\" holds scene \"%s\"", kept->key, desc->name);
    }

    dn_kept_remove(&stack->campaign.kept, change->key);
    return true;
}

static bool set_key(dn_live_scene *live, const char *key) {
    dn_scene_stack *stack = live->stack;

    if (live->is_leaving) {
        return dn_fail("the scene is already leaving");
    }

    if (key && strcmp(key, live->key) != 0 &&
        !dn_scene_stack_check_key_free(stack, key, live->has_entered ? stack->count : 0)) {
        return false;
    }

    if (!dn_copy_key(live->key, key)) {
        return false;
    }

    dn_kept_remove(&stack->campaign.kept, live->key);
    return true;
}

bool dn_scene_keep(dn_scene *scene, const char *key) {
    if (!scene) {
        return DN_REFUSE("the scene is NULL");
    }

    return set_key((dn_live_scene *)scene, key) || DN_REFUSE("%s", dn_error());
}

static const dn_kept_scenes *kept_of(const dn_scene *scene) {
    return scene ? ((const dn_live_scene *)scene)->stack->campaign.kept : NULL;
}

bool dn_scene_is_kept(const dn_scene *scene, const char *key) {
    return key && dn_kept_find(kept_of(scene), key);
}

const char *dn_scene_kept_key(const dn_scene *scene, int index) {
    const dn_kept_scene *kept = index >= 0 ? dn_kept_at(kept_of(scene), (size_t)index) : NULL;
    return kept ? kept->key : NULL;
}

/* `asker` may be entering, and so not on the stack yet. */
static void forget(dn_scene_stack *stack, dn_live_scene *asker, const char *given) {
    char key[DN_SCENE_KEY_SIZE]; /* since the given one may be among those that go */
    if (!dn_copy_key(key, given)) {
        return;
    }

    for (int i = 0; i <= stack->count; i++) {
        dn_live_scene *live = i < stack->count ? stack->scenes[i] : asker;

        if (live && strcmp(live->key, key) == 0) {
            live->key[0] = '\0';
        }
    }

    dn_kept_remove(&stack->campaign.kept, key);
}

void dn_scene_forget(dn_scene *scene, const char *key) {
    dn_live_scene *live = (dn_live_scene *)scene;

    if (DN_REFUSED_NULL(scene) || DN_REFUSED_NULL(key)) {
        return;
    }

    forget(live->stack, live, key);
}

static bool run_keep(const dn_command_call *call) {
    dn_scene_stack *stack = call->user;

    return stack->count > 0 ? set_key(stack->scenes[stack->count - 1], call->args[0])
                            : dn_fail("there is no scene on the stack");
}

static bool run_forget(const dn_command_call *call) {
    forget(call->user, NULL, call->args[0]);
    return true;
}

void dn_scene_stack_add_keep_commands(dn_scene_stack *stack) {
    dn_commands *commands = stack->shared.commands;

    dn_commands_add(commands, &(dn_command_desc){"keep", run_keep, "KEY", stack, stack});
    dn_commands_add(commands, &(dn_command_desc){"forget", run_forget, "KEY", stack, stack});
}
