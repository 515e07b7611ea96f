/* Giving a scene's sequences their stage, and the commands that start and answer them. */
#include "scene/stack_state.h"

#include "core/array.h"
#include "dunlin/log.h"
#include "dunlin/sequence.h"
#include "sequence/stage.h"

static bool run_line(void *user, const char *line, bool *changes_scene) {
    const dn_scene_stack *stack = user;
    size_t waiting = arrlenu(stack->changes);
    bool succeeded = dn_commands_run(stack->shared.commands, line);

    *changes_scene = arrlenu(stack->changes) > waiting;
    return succeeded;
}

void dn_live_scene_set_stage(dn_live_scene *live) {
    dn_scene *scene = &live->scene;
    dn_stage stage = {
        .ui = scene->ui,
        .sounds = scene->sounds,
        .scene = {live->desc->state, scene->state, dn_registry_pool(scene->world)},
        .app = {live->stack->campaign.type, scene->app_state, scene->app_pool},
        .run = run_line,
        .user = live->stack,
    };

    dn_sequences_set_stage(scene->world, &stage);
}

/* The scene that is in a step, so that a sequence can hand over to another, or else the top one. */
static dn_live_scene *asking_scene(const dn_scene_stack *stack) {
    for (int i = 0; i < stack->count; i++) {
        if (stack->scenes[i]->stepping || i == stack->count - 1) {
            return stack->scenes[i];
        }
    }

    return NULL;
}

static bool run_sequence(const dn_command_call *call) {
    const dn_live_scene *live = asking_scene(call->user);
    if (!live) {
        return dn_fail("there is no scene");
    }

    return dn_sequences_hand_over(live->scene.world, dn_asset(call->args[0]),
                                  call->count > 1 ? call->args[1] : NULL);
}

static bool run_answer(const dn_command_call *call) {
    const dn_scene_stack *stack = call->user;
    int choice = -1;

    if (call->count > 0 && !dn_command_int(call, 0, &choice)) {
        return false;
    }

    for (int i = stack->count - 1; i >= 0; i--) {
        if (dn_sequences_await_answer(stack->scenes[i]->scene.world)) {
            return dn_sequences_answer(stack->scenes[i]->scene.world, choice);
        }
    }

    return dn_fail("no sequence is saying a line");
}

void dn_scene_stack_add_sequence_commands(dn_scene_stack *stack) {
    dn_commands *commands = stack->shared.commands;

    dn_commands_add(commands,
                    &(dn_command_desc){"sequence", run_sequence, "NAME [LABEL]", stack, stack});
    dn_commands_add(commands, &(dn_command_desc){"answer", run_answer, "[CHOICE]", stack, stack});
}
