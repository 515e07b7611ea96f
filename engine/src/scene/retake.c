#include "scene/retake.h"

#include "dunlin/log.h"
#include "event/commands.h"
#include "scene/game.h"

/* What shows that a tick did something that cannot be done twice. */
typedef struct trace {
    uint64_t last_serial;
    uint64_t file_uses;
    int scenes;
    int failures;
} trace;

static trace trace_of(const dn_scene_stack *stack) {
    return (trace){stack->last_serial, stack->file_uses, stack->count, stack->failures};
}

static bool has_changed_scene(const dn_scene_stack *stack, trace start) {
    return stack->last_serial != start.last_serial || stack->count != start.scenes ||
           stack->failures != start.failures || dn_scene_stack_is_busy(stack);
}

static bool compare(dn_retake *retake) {
    dn_difference difference;

    retake->compared++;
    if (dn_game_snapshot_equal(retake->first, retake->second, &difference)) {
        return true;
    }

    /* A type that cannot be compared gives a message of its own, and no part. */
    if (!difference.part[0] && dn_entity_is_null(difference.entity)) {
        return dn_fail("%s", difference.message);
    }

    return dn_fail("taken twice from one snapshot, it ends differently: %s. Play depends on "
                   "something that a snapshot does not hold, such as a static variable or rand(); "
                   "keep that in a component or the scene's state",
                   difference.message);
}

static bool take_twice(dn_retake *retake, dn_scene_stack *stack, const dn_input_frame *input) {
    size_t commands = dn_commands_mark(stack->shared.commands);
    bool was_busy = dn_scene_stack_is_busy(stack);
    trace start = trace_of(stack);

    if (!dn_scene_stack_capture(stack, retake->before)) {
        return false;
    }

    dn_scene_stack_tick(stack, input);
    if (was_busy || has_changed_scene(stack, start) || stack->file_uses != start.file_uses) {
        return true;
    }

    dn_commands_drop_since(stack->shared.commands, commands);
    if (!dn_scene_stack_capture(stack, retake->first) ||
        !dn_scene_stack_restore(stack, retake->before)) {
        return false;
    }

    /* The result of a save may arrive in either take. */
    dn_scene_stack_tick(stack, input);
    return stack->file_uses != start.file_uses ||
           (dn_scene_stack_capture(stack, retake->second) && compare(retake));
}

bool dn_retake_tick(dn_retake *retake, dn_scene_stack *stack, const dn_input_frame *input) {
    if (!retake->before) {
        retake->before = dn_game_snapshot_create();
        retake->first = dn_game_snapshot_create();
        retake->second = dn_game_snapshot_create();
    }

    retake->ticks++;
    return take_twice(retake, stack, input) ||
           dn_fail_in("--check-rewind: tick %llu", (unsigned long long)retake->ticks);
}

void dn_retake_free(dn_retake *retake) {
    dn_game_snapshot_destroy(retake->before);
    dn_game_snapshot_destroy(retake->first);
    dn_game_snapshot_destroy(retake->second);
    retake->before = retake->first = retake->second = NULL;
}
