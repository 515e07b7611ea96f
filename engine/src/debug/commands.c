/* The inspector's named commands. Those that change play are the app's, so recordings hold them. */
#include "debug/state.h"

#include "core/array.h"
#include "core/string.h"
#include "core/suggest.h"
#include "debug/subject.h"
#include "event/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MEGABYTES = 2048,
    MOST_SECONDS = 1000000 /* to go back, so that the ticks can be counted */
};

/* A scene is given by name or by depth, and is the top one if argument `index` is absent. */
static dn_live_scene *read_scene(const dn_command_call *call, int index) {
    const dn_app *app = ((const dn_inspector *)call->user)->app;
    dn_suggestion suggestion = {.word = index < call->count ? call->args[index] : "0"};
    int64_t wanted;
    bool is_depth = dn_string_to_int(suggestion.word, &wanted);

    for (int depth = 0; dn_app_scene(app, depth); depth++) {
        dn_scene *scene = dn_app_scene(app, depth);

        if (is_depth ? depth == wanted : strcmp(scene->name, suggestion.word) == 0) {
            return (dn_live_scene *)scene;
        }

        dn_suggest(&suggestion, scene->name);
    }

    dn_fail_unknown("scene on the stack", &suggestion);
    return NULL;
}

/* The first argument, in which "scene" stands for no entity. */
static bool read_target(const dn_command_call *call, const dn_live_scene *live, dn_entity *entity) {
    *entity = DN_NO_ENTITY;

    return live && (strcmp(call->args[0], "scene") == 0 ||
                    dn_entity_from_text(live->scene.world, call->args[0], entity));
}

static bool run_set(const dn_command_call *call) {
    dn_live_scene *live = read_scene(call, 3);
    dn_entity entity;

    return read_target(call, live, &entity) &&
           dn_subject_set(live, entity, call->args[1], call->args[2]);
}

static bool run_add_or_remove(const dn_command_call *call) {
    dn_live_scene *live = read_scene(call, 2);
    bool adds = strcmp(call->name, "debug.add") == 0;
    dn_entity entity;

    return read_target(call, live, &entity) &&
           (adds ? dn_subject_add_item : dn_subject_remove_item)(live, entity, call->args[1]);
}

static bool run_get(const dn_command_call *call) {
    dn_live_scene *live = read_scene(call, 2);
    dn_entity entity;
    char *text = NULL;

    if (!read_target(call, live, &entity) || !dn_subject_get(live, entity, call->args[1], &text)) {
        return false;
    }

    dn_log(DN_LOG_INFO, "%s = %s", call->args[1], text);
    arrfree(text);
    return true;
}

static bool run_select(const dn_command_call *call) {
    const dn_live_scene *live = read_scene(call, 1);
    dn_entity entity;

    if (!read_target(call, live, &entity)) {
        return false;
    }

    dn_inspector_select(call->user, live, entity);
    return true;
}

static bool is_from_watcher(const dn_app *app) {
    return app->flags.replay && !app->replay->in_play;
}

static bool run_rewind(const dn_command_call *call) {
    dn_inspector *inspector = call->user;
    dn_live_scene *live = read_scene(call, 1);
    float seconds;

    if (!live || !dn_command_float(call, 0, &seconds)) {
        return false;
    }

    if (seconds < 0) {
        return dn_fail("expected a number of seconds to go back, found %s", call->args[0]);
    }

    dn_scene_stack *stack = inspector->app->stack;
    int64_t ticks = llroundf(fminf(seconds, MOST_SECONDS) / stack->shared.dt);
    dn_live_scene *scene = call->count > 1 ? live : NULL;

    if (!dn_scene_stack_check_at_rest(stack, call->name)) {
        return false;
    }

    /* Whoever watches a replay may look back, but the replay must go on from where it was. */
    return is_from_watcher(inspector->app)
               ? dn_timeline_visit(&inspector->timeline, stack, scene, ticks)
               : dn_timeline_rewind(&inspector->timeline, stack, scene, ticks);
}

static bool run_timeline(const dn_command_call *call) {
    dn_inspector *inspector = call->user;
    int megabytes;

    if (!dn_command_int(call, 0, &megabytes)) {
        return false;
    }

    if (megabytes < 0 || megabytes > MOST_MEGABYTES) {
        return dn_fail("%d is outside the range 0 to %d", megabytes, MOST_MEGABYTES);
    }

    dn_inspector_watch(inspector);
    dn_timeline_set_budget(&inspector->timeline, (size_t)megabytes << 20);
    return true;
}

static bool run_pause_or_resume(const dn_command_call *call) {
    dn_inspector_set_paused(call->user, strcmp(call->name, "debug.pause") == 0);
    return true;
}

static bool run_step(const dn_command_call *call) {
    dn_inspector *inspector = call->user;

    inspector->paused = true;
    inspector->steps_owed++;
    return true;
}

static bool run_trace(const dn_command_call *call) {
    const dn_inspector *inspector = call->user;

    if (!dn_profile_write_trace(&inspector->profile, call->args[0])) {
        return false;
    }

    dn_log(DN_LOG_INFO, "wrote %s", call->args[0]);
    return true;
}

static bool run_help(const dn_command_call *call);

static const struct own_command {
    const char *name;
    dn_command_fn *run;
    const char *usage;
    bool affects_play;
    const char *meaning;
} own_commands[] = {
    {"debug.add", run_add_or_remove, "ENTITY TYPE.LIST [SCENE]", true, "add an item to a list"},
    {"debug.get", run_get, "ENTITY TYPE.FIELD [SCENE]", false, "show a field"},
    {"debug.pause", run_pause_or_resume, NULL, false, "stop the app's ticks"},
    {"debug.remove", run_add_or_remove, "ENTITY TYPE.ITEM [SCENE]", true, "remove a list's item"},
    {"debug.resume", run_pause_or_resume, NULL, false, "play on"},
    {"debug.rewind", run_rewind, "SECONDS [SCENE]", true, "go back from the timeline's end"},
    {"debug.select", run_select, "ENTITY [SCENE]", false, "show an entity's fields"},
    {"debug.set", run_set, "ENTITY TYPE.FIELD VALUE [SCENE]", true, "change a field"},
    {"debug.step", run_step, NULL, false, "run one tick, and pause"},
    {"debug.timeline", run_timeline, "MEGABYTES", true, "set the timeline's budget"},
    {"debug.trace", run_trace, "FILE", false, "write recent frames as a Chrome trace"},
    {"help", run_help, "[COMMAND]", false, "list the commands"},
};

static const struct own_command *find_own(const char *name) {
    for (size_t i = 0; i < DN_COUNT_OF(own_commands); i++) {
        if (strcmp(own_commands[i].name, name) == 0) {
            return &own_commands[i];
        }
    }

    return NULL;
}

static bool has_command(const dn_commands *commands, size_t from, const char *name) {
    for (size_t i = from; dn_commands_at(commands, i).name; i++) {
        if (strcmp(dn_commands_at(commands, i).name, name) == 0) {
            return true;
        }
    }

    return false;
}

/* A game's own command hides one of the tools. */
static bool is_tool(const dn_inspector *inspector, const char *name) {
    return has_command(inspector->tools, 0, name) &&
           !has_command(inspector->app->commands, 0, name);
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const dn_command_desc *)a)->name, ((const dn_command_desc *)b)->name);
}

void dn_inspector_list_commands(const dn_inspector *inspector, dn_command_desc **commands) {
    const dn_commands *of_app = inspector->app->commands;
    arrclear(*commands);

    for (size_t i = 0; dn_commands_at(of_app, i).name; i++) {
        if (!has_command(of_app, i + 1, dn_commands_at(of_app, i).name)) {
            arrput(*commands, dn_commands_at(of_app, i));
        }
    }

    for (size_t i = 0; dn_commands_at(inspector->tools, i).name; i++) {
        if (is_tool(inspector, dn_commands_at(inspector->tools, i).name)) {
            arrput(*commands, dn_commands_at(inspector->tools, i));
        }
    }

    if (*commands) {
        qsort(*commands, arrlenu(*commands), sizeof **commands, by_name);
    }
}

static void describe(const dn_command_desc *command) {
    const struct own_command *own = find_own(command->name);

    dn_log(DN_LOG_INFO, "%s%s%s%s%s", command->name, *command->usage ? " " : "", command->usage,
           own ? "  -  " : "", own ? own->meaning : "");
}

static bool run_help(const dn_command_call *call) {
    dn_suggestion suggestion = {.word = call->count > 0 ? call->args[0] : ""};
    dn_command_desc *commands = NULL;
    bool found = false;

    dn_inspector_list_commands(call->user, &commands);
    for (size_t i = 0; i < arrlenu(commands); i++) {
        dn_suggest(&suggestion, commands[i].name);

        if (call->count == 0 || strcmp(commands[i].name, suggestion.word) == 0) {
            describe(&commands[i]);
            found = true;
        }
    }

    arrfree(commands);
    return found || dn_fail_unknown("command", &suggestion);
}

void dn_inspector_add_commands(dn_inspector *inspector) {
    for (size_t i = 0; i < DN_COUNT_OF(own_commands); i++) {
        const struct own_command *own = &own_commands[i];

        dn_commands_add(own->affects_play ? inspector->app->commands : inspector->tools,
                        &(dn_command_desc){own->name, own->run, own->usage, inspector, inspector});
    }
}

bool dn_inspector_owns(const char *command) {
    return find_own(command) != NULL;
}

bool dn_inspector_run(dn_inspector *inspector, const char *const *words, int count) {
    if (is_tool(inspector, words[0])) {
        return dn_commands_run_words(inspector->tools, words, count);
    }

    /* This suggests the nearest name among both sets. */
    if (!has_command(inspector->app->commands, 0, words[0])) {
        return run_help(&(dn_command_call){"help", 1, words, inspector});
    }

    if (is_from_watcher(inspector->app) && strcmp(words[0], "debug.rewind") == 0) {
        return dn_commands_dispatch(inspector->app->commands, words, count);
    }

    return dn_commands_run_words(inspector->app->commands, words, count);
}
