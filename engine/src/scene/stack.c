/* The stack of scenes, and which of them get input, tick and draw. */
#include "scene/stack_state.h"

#include "core/array.h"
#include "core/refuse.h"
#include "core/suggest.h"
#include "ecs/lists.h"
#include "resource/data_tables.h"
#include "scene/save.h"
#include "ui/host.h"

#include <string.h>

dn_scene_stack *dn_scene_stack_create(const dn_scene_stack_desc *desc) {
    dn_scene_stack *stack = dn_alloc(sizeof *stack);

    stack->shared = *desc;
    stack->identity = dn_new_identity();
    stack->campaign = dn_campaign_create(desc->state, desc->seed, desc->bus);
    stack->save_queue = dn_save_queue_create(desc->user_folder);

    dn_scene_stack_add_commands(stack);
    dn_scene_stack_add_keep_commands(stack);
    dn_scene_stack_add_sequence_commands(stack);
    dn_scene_stack_add_save_command(stack);
    dn_scene_stack_add_load_command(stack);
    return stack;
}

void dn_scene_stack_destroy(dn_scene_stack *stack) {
    if (!stack) {
        return;
    }

    stack->calls++;
    dn_scene_stack_finish_later_saves(stack);
    dn_scene_stack_shrink(stack, 0, true);
    dn_scene_stack_drop_changes(stack, 0);
    dn_commands_remove(stack->shared.commands, stack);
    dn_save_queue_destroy(stack->save_queue);

    for (size_t i = 0; i < arrlenu(stack->descs); i++) {
        dn_free(stack->descs[i]);
    }

    dn_campaign_free(&stack->campaign);
    arrfree(stack->descs);
    arrfree(stack->changes);
    arrfree(stack->waiting_saves);
    dn_free(stack);
}

const dn_scene_desc *dn_scene_stack_find_scene(const dn_scene_stack *stack, const char *name) {
    for (size_t i = 0; i < arrlenu(stack->descs); i++) {
        if (strcmp(stack->descs[i]->name, name) == 0) {
            return stack->descs[i];
        }
    }

    dn_suggestion suggestion = {.word = name};
    for (size_t i = 0; i < arrlenu(stack->descs); i++) {
        dn_suggest(&suggestion, stack->descs[i]->name);
    }

    dn_fail_unknown("scene", &suggestion);
    return NULL;
}

bool dn_scene_stack_register(dn_scene_stack *stack, const dn_scene_desc *desc) {
    if (!desc || !desc->name || !*desc->name) {
        return dn_fail("a scene has no name");
    }

    if (dn_scene_stack_find_scene(stack, desc->name)) {
        return dn_fail("two scenes are named \"%s\"", desc->name);
    }

    dn_scene_desc *copy = dn_alloc(sizeof *copy);
    *copy = *desc;
    arrput(stack->descs, copy);
    return true;
}

bool dn_scene_stack_start(dn_scene_stack *stack, const char *name, const char *const *args,
                          int arg_count) {
    if (!name && arrlenu(stack->descs) == 0) {
        return dn_fail("the game has no scenes");
    }

    name = name ? name : stack->descs[0]->name;
    if (!dn_scene_stack_request_with_text(stack, DN_REQUEST_RESET, name, args, arg_count)) {
        return false;
    }

    dn_scene_stack_apply_changes(stack);
    return stack->count > 0 || stack->failures == 0 || dn_fail("the first scene did not start");
}

void dn_scene_stack_wait_for_loads(dn_scene_stack *stack, bool wait) {
    stack->waits_for_loads = wait;
}

int dn_scene_stack_count(const dn_scene_stack *stack) {
    return stack->count;
}

dn_scene *dn_scene_stack_at(const dn_scene_stack *stack, int index) {
    return index >= 0 && index < stack->count ? &stack->scenes[index]->scene : NULL;
}

dn_value dn_scene_stack_state(const dn_scene_stack *stack) {
    return (dn_value){stack->campaign.type, stack->campaign.state};
}

dn_pool *dn_scene_stack_pool(const dn_scene_stack *stack) {
    return dn_registry_pool(stack->campaign.world);
}

bool dn_scene_stack_is_busy(const dn_scene_stack *stack) {
    return arrlenu(stack->changes) > 0 || stack->transition.ticks > 0;
}

int dn_scene_stack_failures(const dn_scene_stack *stack) {
    return stack->failures;
}

static bool steps_below(const dn_scene_desc *desc) {
    return desc->steps_below;
}

static bool draws_below(const dn_scene_desc *desc) {
    return desc->draws_below;
}

static bool input_below(const dn_scene_desc *desc) {
    return desc->input_below;
}

static int lowest_through(const dn_scene_stack *stack,
                          bool (*lets_through)(const dn_scene_desc *)) {
    int lowest = stack->count > 0 ? stack->count - 1 : 0;

    while (lowest > 0 && lets_through(stack->scenes[lowest]->desc)) {
        lowest--;
    }

    return lowest;
}

int dn_scene_stack_lowest_ticking(const dn_scene_stack *stack) {
    bool fades_out =
        stack->transition.kind == DN_TRANSITION_FADE && dn_transition_is_early(&stack->transition);

    /* Play that went on during a load would end differently on a slower disk. */
    if (fades_out || stack->loading.ticks > 0) {
        return stack->count;
    }

    return lowest_through(stack, steps_below);
}

int dn_scene_stack_lowest_drawn(const dn_scene_stack *stack) {
    return lowest_through(stack, draws_below);
}

int dn_scene_stack_lowest_with_input(const dn_scene_stack *stack) {
    /* A press made at the old picture is not meant for the new scene. */
    if (dn_transition_is_early(&stack->transition) || stack->loading.ticks > 0) {
        return stack->count;
    }

    return lowest_through(stack, input_below);
}

bool dn_scene_stack_handle(dn_scene_stack *stack, const dn_raw_event *event) {
    bool is_taken = false;

    dn_ui_activity_note(&stack->activity, event);
    stack->calls++;

    for (int i = stack->count - 1; !is_taken && i >= dn_scene_stack_lowest_with_input(stack); i--) {
        dn_ui *ui = stack->scenes[i]->scene.ui;

        stack->scenes[i]->had_input = true;
        is_taken = dn_ui_handle(ui, event) ||
                   (event->kind == DN_RAW_POINTER_MOVE && dn_ui_has_pointer(ui));
    }

    stack->calls--;
    return is_taken;
}

bool dn_scene_stack_awaits_pointer(const dn_scene_stack *stack) {
    return dn_scene_stack_lowest_with_input(stack) < stack->count &&
           !stack->scenes[stack->count - 1]->had_input;
}

bool dn_scene_stack_gives_input_to(const dn_scene_stack *stack, const dn_ui *ui) {
    for (int i = dn_scene_stack_lowest_with_input(stack); i < stack->count; i++) {
        if (stack->scenes[i]->scene.ui == ui) {
            return true;
        }
    }

    return false;
}

void dn_scene_stack_cancel_covered_uis(dn_scene_stack *stack) {
    for (int i = 0; i < dn_scene_stack_lowest_with_input(stack); i++) {
        if (stack->scenes[i]->had_input) {
            stack->scenes[i]->had_input = false;
            dn_ui_cancel(stack->scenes[i]->scene.ui);
        }
    }

    for (int i = 0; i < stack->count; i++) {
        dn_ui_set_covered(stack->scenes[i]->scene.ui, i < lowest_through(stack, input_below));
    }
}

void dn_scene_stack_follow_screen(dn_scene_stack *stack) {
    for (int i = 0; i < stack->count; i++) {
        dn_scene_follow_screen(&stack->scenes[i]->scene, dn_renderer_size(stack->shared.renderer));
    }
}

static dn_vec2 pointer_in_world(const dn_scene_stack *stack, int index) {
    const dn_scene_stack_desc *shared = &stack->shared;
    dn_vec2 world = dn_camera_to_world(&stack->scenes[index]->camera, stack->pointer);

    return shared->replay_hooks ? shared->replay_hooks->pointer(index, world, shared->replay_user)
                                : world;
}

static void feed_fingers(dn_scene_stack *stack, int index, const dn_input_frame *frame) {
    const dn_scene_stack_desc *shared = &stack->shared;
    dn_live_scene *live = stack->scenes[index];

    for (int slot = 0; slot < DN_FINGER_LIMIT; slot++) {
        if (frame->fingers[slot].phases == 0) {
            continue;
        }

        dn_vec2 world = dn_camera_to_world(&live->camera, frame->fingers[slot].position);
        if (shared->replay_hooks) {
            world = shared->replay_hooks->finger(index, slot, world, shared->replay_user);
        }

        dn_input_feed_finger(live->scene.input, slot, frame->fingers[slot], world);
    }
}

static void feed(dn_scene_stack *stack, int index, const dn_input_frame *frame) {
    dn_input *input = stack->scenes[index]->scene.input;

    if (frame) {
        dn_input_feed(input, frame, pointer_in_world(stack, index));
        feed_fingers(stack, index, frame);
        return;
    }

    dn_input_feed(input, NULL, (dn_vec2){0});
    dn_input_set_pads(input, stack->pads);

    /* A scene that only waits for its transition is already aimed at. */
    if (index >= lowest_through(stack, input_below) &&
        index >= dn_scene_stack_lowest_ticking(stack)) {
        dn_input_set_pointer(input, stack->pointer, pointer_in_world(stack, index));
    }
}

void dn_scene_stack_tick(dn_scene_stack *stack, const dn_input_frame *input) {
    int lowest_ticking = dn_scene_stack_lowest_ticking(stack);
    int lowest_with_input = dn_scene_stack_lowest_with_input(stack);

    stack->turn++;
    stack->calls++;
    stack->pointer = input->pointer;
    stack->pads = input->pads;
    dn_campaign_collect(&stack->campaign);
    dn_slots_begin_tick(stack, dn_scene_stack_scene_in_play(stack));
    dn_resources_collect_tables(stack->shared.resources);

    for (int i = 0; i < stack->count; i++) {
        feed(stack, i, i >= lowest_with_input ? input : NULL);
        dn_live_scene_tick(stack->scenes[i], i >= lowest_with_input, i >= lowest_ticking);
    }

    dn_slots_poll(stack);
    dn_bus_flush(stack->shared.bus);
    dn_scene_stack_finish_saves(stack);

    if (++stack->transition.ticks_done >= stack->transition.ticks) {
        stack->transition = (dn_running_transition){0};
    }

    dn_scene_stack_apply_changes(stack);
    dn_scene_stack_cancel_covered_uis(stack);

    for (int i = 0; i < stack->count; i++) {
        dn_live_scene_catch_up(stack->scenes[i]);
    }

    stack->calls--;
}

void dn_scene_stack_skip_tick(dn_scene_stack *stack) {
    dn_campaign_collect(&stack->campaign);
    dn_resources_collect_tables(stack->shared.resources);

    for (int i = 0; i < stack->count; i++) {
        dn_lists_collect(stack->scenes[i]->scene.world);
    }
}

void dn_scene_stack_update(dn_scene_stack *stack, float seconds) {
    stack->turn++;
    stack->calls++;

    for (int i = dn_scene_stack_lowest_drawn(stack); i < stack->count; i++) {
        dn_live_scene_update(stack->scenes[i], seconds);
    }

    stack->calls--;
}

bool dn_scene_stack_text_area(const dn_scene_stack *stack, dn_rect *area) {
    for (int i = stack->count - 1; i >= dn_scene_stack_lowest_with_input(stack); i--) {
        if (dn_ui_text_area(stack->scenes[i]->scene.ui, area)) {
            return true;
        }
    }

    return false;
}
