/* Failing on what should not happen. */
#include "endurance/player.h"

#include "support/test.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MESSAGE_SIZE = 2048,
    STEPS_KEPT = 40
};

static player *watched;
static char last_steps[STEPS_KEPT][MESSAGE_SIZE];
static size_t step_count;

void fail_run(const char *format, ...) {
    uint64_t tick = watched->app ? watched->app->ticks : 0;
    va_list values;

    for (size_t i = 0; i < STEPS_KEPT && !watched->is_verbose; i++) {
        fputs(last_steps[(step_count + i) % STEPS_KEPT], stdout);
    }

    fflush(stdout);
    fprintf(stderr, "FAILED at tick %" PRIu64 ": ", tick);
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);

    fprintf(stderr, "\nIts files are in %s. To see it again, step by step:\n", test_folder());
    fprintf(stderr, "  ./dev endure %s %" PRIu64 " %" PRIu64 "%s%s%s --verbose\n", game_guide.name,
            tick + 1, watched->seed, watched->is_brief ? " --brief" : "",
            watched->is_recorded ? " --replay" : "",
            watched->checks_rewind ? " --check-rewind" : "");
    _Exit(EXIT_FAILURE);
}

void narrate(const player *self, const char *format, ...) {
    char *step = last_steps[step_count++ % STEPS_KEPT];
    char text[MESSAGE_SIZE / 2];
    va_list values;

    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);

    snprintf(step, MESSAGE_SIZE, "%" PRIu64 ": %s\n", self->app ? self->app->ticks : 0, text);
    if (self->is_verbose) {
        fputs(step, stdout);
    }
}

/* The linker sends every dn_refuse here, since the log does not tell misuse from bad data. */
bool on_refusal(const char *call, const char *format, ...) __asm__("__wrap_dn_refuse")
    DN_PRINTF(2, 3);
bool refuse(const char *call, const char *format, ...) __asm__("__real_dn_refuse") DN_PRINTF(2, 3);

bool on_refusal(const char *call, const char *format, ...) {
    char text[MESSAGE_SIZE];
    va_list values;

    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);

    if (!watched->has_edited && !watched->is_replaying) {
        fail_run("%s refused: %s", call, text);
    }

    return refuse(call, "%s", text);
}

/* The game knows a prefab by an alias or a class, and a broken base takes others with it. */
static bool names_changed_file(const char *text) {
    for (size_t i = 0; i < arrlenu(watched->changed_files); i++) {
        const char *name = dn_path_file_name(watched->changed_files[i]);

        if (strstr(text, name) || (strstr(text, " prefab") && strstr(name, ".prefab."))) {
            return true;
        }
    }

    return false;
}

/* The player types a crab and some Hebrew, for which the game has no font. */
static bool names_typed_character(const char *text) {
    return strstr(text, "no font has U+1F980") || strstr(text, "no font has U+05");
}

/* The player may change the line under a dialogue box's answer, which waits for the tick; open a
 * save menu over a title; and take a door to a place that it has left lower in the stack. */
static bool is_own_muddle(const char *text) {
    return strstr(text, "answer: ") == text || strstr(text, "every scene on the stack is marked") ||
           strstr(text, "is on the stack with the key");
}

static void on_log(const dn_log_entry *entry) {
    narrate(watched, "log: %s", entry->text);

    /* A replay logs again each command that failed, and gives its verdict by its result. */
    if (watched->is_replaying) {
        return;
    }

    if (entry->level == DN_LOG_INFO) {
        watched->deeds[DID_RELOAD] += strstr(entry->text, "reloaded ") == entry->text;
    } else if (names_changed_file(entry->text)) {
        watched->deeds[DID_BREAK_ASSET] += strstr(entry->text, "assets/") != NULL;
    } else if (!watched->has_edited && !names_typed_character(entry->text) &&
               !is_own_muddle(entry->text)) {
        fail_run("logged without cause: %s", entry->text);
    }
}

void judge_messages(player *self) {
    watched = self;
    dn_log_set_hook(on_log, NULL);
}
