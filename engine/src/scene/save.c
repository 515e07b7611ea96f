/* Saving a scene to a slot, and asking for one to be loaded. */
#include "dunlin/save.h"

#include "core/array.h"
#include "core/refuse.h"
#include "core/string.h"
#include "core/utf8.h"
#include "core/values.h"
#include "core/walk.h"
#include "dunlin/defer.h"
#include "ecs/snapshot/snapshot.h"
#include "save/draft.h"
#include "save/slot.h"
#include "scene/stack_state.h"

#include <string.h>

_Static_assert(DN_SAVE_NAME_SIZE == DN_LONGEST_SLOT_NAME + 1, "an event holds any slot's name");

DN_TYPE_DEFINE(dn_save_finished,
               DN_FIELDS(DN_FIELD(dn_save_finished, slot), DN_FIELD(dn_save_finished, succeeded),
                         DN_FIELD(dn_save_finished, message)));

static bool has_folder(const dn_scene_stack *stack) {
    return *stack->shared.user_folder != '\0';
}

static bool find_file(const dn_scene_stack *stack, const char *slot, char path[DN_PATH_SIZE]) {
    if (!has_folder(stack)) {
        dn_fail("there is no user folder; give one with --user-dir");
        return false;
    }

    return dn_slot_path(stack->shared.user_folder, slot, path);
}

static bool use_slot(const dn_scene_stack *stack, dn_slot_request *request) {
    const dn_scene_stack_desc *shared = &stack->shared;

    request->folder = shared->user_folder;
    return shared->replay_hooks ? shared->replay_hooks->slot(request, shared->replay_user)
                                : dn_slot_perform(request);
}

static bool has_file(const dn_scene_stack *stack, const char *slot) {
    return use_slot(stack, &(dn_slot_request){DN_SLOT_FIND, .slot = slot});
}

/* That a headless run keeps no saves is no fault of the game's. */
static bool log_failure(const dn_scene_stack *stack) {
    dn_log(has_folder(stack) ? DN_LOG_ERROR : DN_LOG_WARNING, "%s", dn_error());
    return false;
}

static bool write_slot(dn_live_scene *live, const char *slot) {
    const dn_scene *scene = &live->scene;

    /* First, since the commands that it applies may change the rest. */
    dn_registry_flush(scene->world);

    dn_draft *draft = dn_draft_create();
    dn_save_desc desc = {
        .scene = scene->name,
        .progress = {scene->steps, live->random, live->stack->seeds, scene->screen, live->camera},
        .args = {live->desc->args, scene->args},
        .state = {live->desc->state, scene->state},
        .world = scene->world,
        .baselines = dn_prefabs_of(live->scene.world, __func__)->baselines,
        .catalog = live->stack->shared.catalog,
    };
    bool copied = dn_draft_add_scene(draft, (dn_section){.kind = DN_SECTION_SCENE}, &desc);
    uint8_t *file = copied ? dn_draft_encode(draft) : NULL;
    dn_draft_destroy(draft);

    dn_slot_request request = {DN_SLOT_WRITE, .slot = slot, .bytes = file, .size = arrlenu(file)};
    bool written = file && use_slot(live->stack, &request);
    arrfree(file);
    return written;
}

static bool announce(const dn_scene_stack *stack, const char *slot, bool succeeded) {
    dn_save_finished event = {.succeeded = succeeded};
    dn_utf8_copy(event.slot, sizeof event.slot, slot);

    if (!succeeded) {
        dn_fail_in("cannot save \"%s\"", event.slot);
        dn_utf8_copy(event.message, sizeof event.message, dn_error());
    }

    DN_POST(stack->shared.bus, dn_save_finished, event);
    return succeeded;
}

static bool is_waiting(const dn_live_scene *live, const char *slot) {
    for (size_t i = 0; i < arrlenu(live->waiting_saves); i++) {
        if (strcmp(live->waiting_saves[i], slot) == 0) {
            return true;
        }
    }

    return false;
}

static bool save_or_wait(dn_live_scene *live, const char *slot) {
    char path[DN_PATH_SIZE];
    if (!find_file(live->stack, slot, path)) {
        return announce(live->stack, slot, false);
    }

    /* During a load, `enter` sees a new game, which must not take the place of the saved one. */
    if (live->has_entered && !live->stepping && dn_is_at_rest(live->scene.world)) {
        return announce(live->stack, slot, write_slot(live, slot));
    }

    /* Saving twice at the end of one step would push out the previous save for nothing. */
    if (!is_waiting(live, slot)) {
        arrput(live->waiting_saves, dn_string_copy(slot));
    }

    return true;
}

bool dn_scene_save(dn_scene *scene, const char *slot) {
    if (!scene || !slot) {
        return DN_REFUSE("the scene or the slot is NULL");
    }

    dn_live_scene *live = (dn_live_scene *)scene;
    return save_or_wait(live, slot) || log_failure(live->stack);
}

void dn_live_scene_finish_saves(dn_live_scene *live) {
    while (arrlenu(live->waiting_saves) > 0) {
        char *slot = live->waiting_saves[0];

        if (!announce(live->stack, slot, write_slot(live, slot))) {
            log_failure(live->stack);
        }

        arrdel(live->waiting_saves, 0);
        dn_free(slot);
    }
}

void dn_live_scene_drop_saves(dn_live_scene *live) {
    for (size_t i = 0; i < arrlenu(live->waiting_saves); i++) {
        dn_free(live->waiting_saves[i]);
    }

    arrfree(live->waiting_saves);
}

static bool decode(const dn_scene_stack *stack, const char *path, const dn_slot_request *file,
                   dn_save *save) {
    dn_save_file whole;
    bool opened = dn_save_file_open(&whole, file->bytes, file->size) &&
                  dn_save_open(save, path, whole.sections->bytes, whole.sections->size,
                               stack->shared.catalog);
    const dn_scene_desc *desc = opened ? dn_scene_stack_find_scene(stack, save->scene) : NULL;
    bool decoded = desc && dn_save_decode(save, &(dn_scene_types){desc->args, desc->state});

    dn_save_file_free(&whole);
    return (decoded && (save->has_world || dn_fail("holds no scene"))) || dn_fail_in("%s", path);
}

static void point_to_previous(const dn_scene_stack *stack, const char *slot) {
    char *cause = dn_string_copy(dn_error());
    char *previous = dn_string_format("%s.previous", slot);

    if (has_file(stack, previous)) {
        dn_fail("%s; the save before it is \"%s\"", cause, previous);
    } else {
        dn_fail("%s", cause);
    }

    dn_free(previous);
    dn_free(cause);
}

static bool read_slot(dn_scene_stack *stack, const char *slot, dn_save *save) {
    char path[DN_PATH_SIZE];
    if (!find_file(stack, slot, path)) {
        return false;
    }

    for (int i = 0; i < stack->count; i++) {
        if (is_waiting(stack->scenes[i], slot)) {
            return dn_fail("it is about to be saved, at the end of this step");
        }
    }

    dn_slot_request request = {DN_SLOT_READ, .slot = slot};
    bool read = use_slot(stack, &request) && decode(stack, path, &request, save);
    if (!read) {
        point_to_previous(stack, slot);
    }

    dn_free(request.bytes);
    return read;
}

static bool request_load(dn_scene_stack *stack, const char *slot) {
    dn_save save = {0};

    if (!read_slot(stack, slot, &save)) {
        dn_fail_in("cannot load \"%s\"", slot);
        dn_scene_stack_post_failure(stack, save.scene);
        dn_save_free(&save);
        return false;
    }

    dn_request change = {.kind = DN_REQUEST_LOAD,
                         .target = dn_scene_stack_find_scene(stack, save.scene)};
    change.value_type = change.target->args;
    change.value = dn_copy_argument(change.value_type, save.args ? save.args->data : NULL);
    change.save = memcpy(dn_alloc(sizeof save), &save, sizeof save);

    arrput(stack->changes, change);
    return true;
}

bool dn_scene_load(dn_scene *scene, const char *slot) {
    if (!scene || !slot) {
        return DN_REFUSE("the scene or the slot is NULL");
    }

    dn_live_scene *live = (dn_live_scene *)scene;
    if (!request_load(live->stack, slot)) {
        return log_failure(live->stack);
    }

    live->asked_for_change = true;
    return true;
}

static void restore_own_state(dn_live_scene *live, const dn_save *save) {
    const dn_progress *progress = save->progress->data;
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

bool dn_live_scene_restore(dn_live_scene *live, dn_save *save) {
    /* Once for the hooks to see, and again to undo what they do. */
    restore_own_state(live, save);
    if (!dn_save_apply(save, live->scene.world, dn_prefabs_of(live->scene.world, __func__))) {
        return false;
    }

    restore_own_state(live, save);
    live->stack->seeds = ((const dn_progress *)save->progress->data)->seeds;
    if (!dn_save_migrate(save, &live->scene, live->scene.state)) {
        return false;
    }

    dn_live_scene_call(live, live->desc->loaded);
    return true;
}

bool dn_save_exists(const dn_scene *scene, const char *slot) {
    char path[DN_PATH_SIZE];

    if (!scene || !slot) {
        return DN_REFUSE("the scene or the slot is NULL");
    }

    const dn_scene_stack *stack = ((const dn_live_scene *)scene)->stack;
    return find_file(stack, slot, path) && has_file(stack, slot);
}

bool dn_save_delete(dn_scene *scene, const char *slot) {
    if (!scene || !slot) {
        return DN_REFUSE("the scene or the slot is NULL");
    }

    const dn_scene_stack *stack = ((dn_live_scene *)scene)->stack;
    return !has_folder(stack) ||
           use_slot(stack, &(dn_slot_request){DN_SLOT_DELETE, .slot = slot}) || log_failure(stack);
}

static bool run_save(const dn_command_call *call) {
    const dn_scene_stack *stack = call->user;
    const char *name = call->count > 1 ? call->args[1] : NULL;

    for (int i = stack->count - 1; i >= 0; i--) {
        if (!name || strcmp(stack->scenes[i]->scene.name, name) == 0) {
            return save_or_wait(stack->scenes[i], call->args[0]);
        }
    }

    return dn_fail("there is no scene \"%s\" on the stack", name ? name : "");
}

static bool run_load(const dn_command_call *call) {
    return request_load(call->user, call->args[0]);
}

void dn_scene_stack_add_save_commands(dn_scene_stack *stack) {
    dn_commands *commands = stack->shared.commands;

    dn_commands_add(commands, &(dn_command_desc){"save", run_save, "SLOT [SCENE]", stack, stack});
    dn_commands_add(commands, &(dn_command_desc){"load", run_load, "SLOT", stack, stack});
}
