#include "app/retake.h"

#include "app/app_state.h"
#include "core/array.h"
#include "core/string.h"
#include "event/commands.h"
#include "platform/desktop.h"
#include "scene/game.h"

#include <string.h>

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

static bool fail_to_agree(const char *difference) {
    return dn_fail("taken twice from one snapshot, it ends differently: %s. Play depends on "
                   "something that a snapshot does not hold, such as a static variable or rand(); "
                   "keep that in a component or the scene's state",
                   difference);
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

    return fail_to_agree(difference.message);
}

static void note_outside(dn_app *app) {
    dn_retake *retake = &app->retake;

    retake->settings = *dn_app_settings(app);
    arrclear(retake->game_settings);
    if (app->desc.settings) {
        arrappend(retake->game_settings, (const char *)dn_app_game_settings(app),
                  app->desc.settings->size);
    }

    for (int i = 0; i < app->stack->count; i++) {
        retake->cursors[i] = app->stack->scenes[i]->scene.cursor;
    }
}

static void put_outside_back(dn_app *app) {
    const dn_retake *retake = &app->retake;

    *dn_app_settings(app) = retake->settings;
    if (retake->game_settings) {
        memcpy(dn_app_game_settings(app), retake->game_settings, arrlenu(retake->game_settings));
    }

    for (int i = 0; i < app->stack->count; i++) {
        app->stack->scenes[i]->scene.cursor = retake->cursors[i];
    }
}

char *dn_retake_clipboard(dn_retake *retake) {
    if (retake->take == DN_TAKE_SECOND && retake->pasted_again < arrlenu(retake->pasted)) {
        return dn_string_copy(retake->pasted[retake->pasted_again++]);
    }

    char *text = dn_clipboard_read();
    if (text && retake->take == DN_TAKE_FIRST) {
        arrput(retake->pasted, dn_string_copy(text));
    }

    return text;
}

static void forget_pasted(dn_retake *retake) {
    while (arrlenu(retake->pasted) > 0) {
        dn_free(arrpop(retake->pasted));
    }

    retake->pasted_again = 0;
}

static void run_take(dn_app *app, dn_take take, const dn_input_frame *input) {
    app->retake.take = take;
    app->stack->is_retaking = take == DN_TAKE_SECOND;

    dn_scene_stack_tick(app->stack, input);

    app->stack->is_retaking = false;
    app->retake.take = DN_TAKE_NONE;
}

static bool take_twice(dn_app *app, const dn_input_frame *input) {
    dn_retake *retake = &app->retake;
    dn_scene_stack *stack = app->stack;
    size_t commands = dn_commands_mark(app->commands);
    bool was_busy = dn_scene_stack_is_busy(stack);
    trace start = trace_of(stack);

    if (!dn_scene_stack_capture(stack, retake->before)) {
        return false;
    }

    note_outside(app);
    run_take(app, DN_TAKE_FIRST, input);
    if (was_busy || has_changed_scene(stack, start) || stack->file_uses != start.file_uses) {
        return true;
    }

    dn_commands_drop_since(app->commands, commands);
    put_outside_back(app);
    if (!dn_scene_stack_capture(stack, retake->first) ||
        !dn_scene_stack_restore(stack, retake->before)) {
        return false;
    }

    start = trace_of(stack);
    run_take(app, DN_TAKE_SECOND, input);

    return dn_scene_stack_capture(stack, retake->second) && compare(retake) &&
           (stack->file_uses == start.file_uses ||
            fail_to_agree("only the second uses the user folder"));
}

bool dn_retake_tick(dn_app *app, const dn_input_frame *input) {
    dn_retake *retake = &app->retake;

    if (!retake->before) {
        retake->before = dn_game_snapshot_create();
        retake->first = dn_game_snapshot_create();
        retake->second = dn_game_snapshot_create();
    }

    retake->ticks++;
    dn_audio_begin_takes(app->audio, retake->ticks);
    bool agrees = take_twice(app, input);

    dn_audio_end_takes(app->audio);
    forget_pasted(retake);
    return agrees || dn_fail_in("--check-rewind: tick %llu", (unsigned long long)retake->ticks);
}

void dn_retake_free(dn_retake *retake) {
    dn_game_snapshot_destroy(retake->before);
    dn_game_snapshot_destroy(retake->first);
    dn_game_snapshot_destroy(retake->second);
    retake->before = retake->first = retake->second = NULL;

    arrfree(retake->game_settings);
    arrfree(retake->pasted);
}
