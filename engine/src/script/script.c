/* Reading a script and playing its steps in turn. */
#include "script/state.h"

#include "core/refuse.h"
#include "data/file.h"
#include "dunlin/memory.h"
#include "event/commands.h"
#include "ui/host.h"

#include <limits.h>
#include <string.h>

void dn_script_await_effect(dn_script *script) {
    script->ticks_to_wait = 1;
    script->waits_for_scenes = true;
}

dn_scene *dn_script_scene(const dn_script *script, int depth) {
    return dn_scene_stack_at(script->host.stack,
                             dn_scene_stack_count(script->host.stack) - 1 - depth);
}

bool dn_script_find_widget(const dn_script *script, const char *id, dn_ui **ui, dn_node *node) {
    const dn_scene *top = dn_script_scene(script, 0);

    *ui = script->host.overlay(script->host.user);
    *node = *ui ? dn_ui_find(*ui, id) : DN_NO_NODE;
    if (*ui && dn_ui_alive(*ui, *node)) {
        return true;
    }

    for (int depth = 0; dn_script_scene(script, depth); depth++) {
        *ui = dn_script_scene(script, depth)->ui;
        dn_ui_seek_item(*ui, id);
        *node = dn_ui_find(*ui, id);

        if (dn_ui_alive(*ui, *node)) {
            return true;
        }
    }

    return dn_fail("expected a widget \"%s\", found none in scene \"%s\"", id,
                   top ? top->name : "");
}

static bool run_wait(const dn_command_call *call) {
    dn_script *script = call->user;

    return dn_command_int(call, 0, &script->ticks_to_wait) &&
           (script->ticks_to_wait >= 0 || dn_fail("expected a count of ticks, found a negative"));
}

static bool run_command(const dn_command_call *call) {
    dn_script *script = call->user;

    dn_script_await_effect(script);
    return script->host.run(script->host.user, call->args, call->count);
}

static bool run_expect(const dn_command_call *call) {
    const dn_script *script = call->user;

    script->host.catch_up(script->host.user);
    return dn_commands_run_words(script->expectations, call->args, call->count);
}

/* Tries the expectation, and has the step played again after a tick if it does not hold yet. */
static bool run_await(const dn_command_call *call) {
    dn_script *script = call->user;

    if (script->ticks_to_await == 0) {
        int limit;
        if (!dn_command_int(call, 0, &limit)) {
            return false;
        }

        if (limit < 0 || limit == INT_MAX) {
            return dn_fail("expected a count of ticks, found %d", limit);
        }

        script->ticks_to_await = limit + 1;
    }

    script->host.catch_up(script->host.user);
    if (dn_commands_run_words(script->expectations, call->args + 1, call->count - 1)) {
        script->ticks_to_await = 0;
        dn_script_await_effect(script);
        return true;
    }

    script->ticks_to_wait = 1;
    return --script->ticks_to_await > 0 || dn_fail_in("after %s ticks", call->args[0]);
}

static bool run_screenshot(const dn_command_call *call) {
    const dn_script *script = call->user;
    return script->host.screenshot(script->host.user, call->args[0]);
}

static bool run_resize(const dn_command_call *call) {
    dn_script *script = call->user;
    int width;
    int height;

    if (!dn_command_int(call, 0, &width) || !dn_command_int(call, 1, &height)) {
        return false;
    }

    if (width < 1 || height < 1 || width > DN_TEXTURE_SIDE_LIMIT ||
        height > DN_TEXTURE_SIDE_LIMIT) {
        return dn_fail("a side must be from 1 to %d", DN_TEXTURE_SIDE_LIMIT);
    }

    dn_window_resize(dn_renderer_window(script->host.renderer), width, height);
    dn_script_await_effect(script);
    return true;
}

static const dn_command_desc own_steps[] = {
    {"wait", run_wait, "TICKS", NULL, NULL},
    {"run", run_command, "COMMAND [ARGUMENT]...", NULL, NULL},
    {"expect", run_expect, "WHAT [VALUE]...", NULL, NULL},
    {"await", run_await, "TICKS WHAT [VALUE]...", NULL, NULL},
    {"screenshot", run_screenshot, "FILE", NULL, NULL},
    {"resize", run_resize, "WIDTH HEIGHT", NULL, NULL},
    {0},
};

static void add_all(dn_script *script, dn_commands *commands, const dn_command_desc *list) {
    for (dn_command_desc next = *list; next.name; next = *++list) {
        next.user = script;
        dn_commands_add(commands, &next);
    }
}

dn_script *dn_script_open(const char *path) {
    size_t size;
    char *text = (char *)dn_file_read(path, &size);
    if (!text) {
        return NULL;
    }

    const char *lines = dn_file_as_text(text, &size);
    if (!lines) {
        dn_free(text);
        dn_fail_in("%s", path);
        return NULL;
    }

    dn_script *script = dn_alloc(sizeof *script);
    *script = (dn_script){
        .path = path,
        .text = text,
        .rest = memmove(text, lines, size + 1),
        .steps = dn_commands_create(),
        .expectations = dn_commands_create(),
        .waits_for_scenes = true,
    };

    add_all(script, script->steps, own_steps);
    add_all(script, script->steps, dn_script_input_steps);
    add_all(script, script->expectations, dn_script_expectations);
    add_all(script, script->steps, dn_script_desktop_steps);
    add_all(script, script->expectations, dn_script_desktop_expectations);
    return script;
}

void dn_script_close(dn_script *script) {
    if (!script) {
        return;
    }

    dn_commands_destroy(script->steps);
    dn_commands_destroy(script->expectations);
    dn_words_free(&script->words);
    dn_free(script->text);
    dn_free(script);
}

static const char *take_line(dn_script *script) {
    char *line = script->rest;
    char *end = line + strcspn(line, "\r\n");

    script->rest = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
    script->line++;
    *end = '\0';
    return line;
}

/* Splits the next line that has words, unless an `await` goes on. At the end there are none. */
static bool read_step(dn_script *script) {
    if (script->ticks_to_await > 0) {
        return true;
    }

    script->words.count = 0;

    while (script->words.count == 0 && *script->rest) {
        if (!dn_words_split(&script->words, take_line(script), true)) {
            return false;
        }
    }

    return true;
}

static bool fail_at_line(const dn_script *script) {
    return dn_fail_in("%s:%d", script->path, script->line);
}

/* Returns whether the present step needs another tick. */
static bool go_on_waiting(dn_script *script) {
    if (script->ticks_to_wait > 0 && --script->ticks_to_wait > 0) {
        return true;
    }

    if (script->release.kind != 0) {
        script->host.send(script->host.user, &script->release);
        script->release = (dn_raw_event){0};
        dn_script_await_effect(script);
        return true;
    }

    return script->waits_for_scenes && dn_scene_stack_is_busy(script->host.stack) &&
           !script->host.is_paused;
}

static bool check_no_failure(const dn_script *script) {
    return !script->failure || dn_fail("%s failed; see above", script->failure);
}

bool dn_script_play(dn_script *script, const dn_script_host *host) {
    script->host = *host;

    if (!check_no_failure(script)) {
        return fail_at_line(script);
    }

    if (script->ended || go_on_waiting(script)) {
        return true;
    }

    script->waits_for_scenes = false;
    while (script->ticks_to_wait == 0 && !script->ended) {
        if (!read_step(script)) {
            return fail_at_line(script);
        }

        const dn_words *words = &script->words;
        script->ended = words->count == 0;

        if (!script->ended && !dn_commands_run_words(script->steps, words->items, words->count)) {
            return fail_at_line(script);
        }
    }

    return true;
}

void dn_script_note_failure(dn_script *script, const char *what) {
    script->failure = script->ended ? NULL : what;
}

bool dn_script_has_ended(const dn_script *script) {
    return script->ended;
}

bool dn_script_check_complete(dn_script *script) {
    if (!check_no_failure(script) || !read_step(script)) {
        return fail_at_line(script);
    }

    if (script->words.count > 0) {
        dn_fail("expected to play this step, found that the game had ended");
        return fail_at_line(script);
    }

    return true;
}
