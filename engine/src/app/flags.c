#include "app/flags.h"

#include "core/path.h"
#include "core/string.h"
#include "core/suggest.h"
#include "dunlin/log.h"
#include "platform/browser.h"
#include "platform/system.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_THREADS = 256,
    HIGHEST_FPS = 10000
};

typedef enum flag_kind {
    FLAG_SWITCH,
    FLAG_TEXT,
    FLAG_COUNT,
    FLAG_RATE,
    FLAG_THREADS,
    FLAG_SEED,
    FLAG_BACKEND,
    FLAG_SCENE_ARG,
    FLAG_RELOAD,
    FLAG_NO_RELOAD,
} flag_kind;

typedef struct known_flag {
    const char *name;
    const char *value; /* empty for a flag that takes none */
    const char *meaning;
    flag_kind kind;
    size_t offset; /* of its field, for the kinds up to FLAG_THREADS */
} known_flag;

#define AT(field) offsetof(dn_flags, field)

static const known_flag known[] = {
    {"--scene", "NAME", "the first scene", FLAG_TEXT, AT(launch.scene)},
    {"--arg", "KEY=VALUE", "one of its arguments", FLAG_SCENE_ARG, 0},
    {"--headless", "", "no window or sound; a tick a frame, at full speed", FLAG_SWITCH,
     AT(headless)},
    {"--renderer", "NAME", "gl, gles, sdl or software (the headless default)", FLAG_BACKEND, 0},
    {"--frames", "N", "stop after N frames", FLAG_COUNT, AT(frames)},
    {"--fps", "N", "the frame rate to simulate or, in a window, keep under", FLAG_RATE, AT(fps)},
    {"--screenshot", "FILE", "write the last frame as a PNG", FLAG_TEXT, AT(screenshot)},
    {"--audio", "FILE", "write a headless run's sound as a WAV", FLAG_TEXT, AT(audio)},
    {"--stats", "FILE", "write figures as JSON at exit", FLAG_TEXT, AT(stats)},
    {"--script", "FILE", "play a script; a headless run ends with it", FLAG_TEXT, AT(script)},
    {"--record", "FILE", "record the run as it goes", FLAG_TEXT, AT(record)},
    {"--hash-every", "N", "ticks between its hashes; default: by entity count", FLAG_COUNT,
     AT(hash_every)},
    {"--replay", "FILE", "replay a run, and fail at the first tick that differs", FLAG_TEXT,
     AT(replay)},
    {"--keep-going", "", "replay to the end although assets or hashes differ", FLAG_SWITCH,
     AT(keep_going)},
    {"--seed", "N", "the random seed; a headless run defaults to 0", FLAG_SEED, 0},
    {"--threads", "N", "threads for parallel systems; default: one a core", FLAG_THREADS,
     AT(threads)},
    {"--assets", "DIR", "the asset folder", FLAG_TEXT, AT(assets)},
    {"--user-dir", "DIR", "the folder for settings and saves; headless runs have none", FLAG_TEXT,
     AT(user_dir)},
    {"--language", "CODE", "such as pt_BR; headless runs ignore the system's", FLAG_TEXT,
     AT(language)},
    {"--reload", "", "reload assets that change; the default in development", FLAG_RELOAD, 0},
    {"--no-reload", "", "do not", FLAG_NO_RELOAD, 0},
    {"--check", "", "load every asset, report the faults, and exit", FLAG_SWITCH, AT(check)},
    {"--check-rewind", "", "take each tick twice from a snapshot; fail if they differ", FLAG_SWITCH,
     AT(check_rewind)},
    {"--help", "", "show this", FLAG_SWITCH, AT(help)},
};

static bool read_count(const char *text, int most, int *count) {
    int64_t number;
    if (!dn_string_to_int(text, &number)) {
        return false;
    }

    if (number < 1 || number > most) {
        return dn_fail("%s is outside the range 1 to %d", text, most);
    }

    *count = (int)number;
    return true;
}

static bool read_backend(dn_flags *flags, const char *text) {
    int index = 0;
    bool found = dn_find_name(dn_backend_names, "renderer", text, &index);

    flags->backend = (dn_backend_kind)index;
    return found;
}

static bool add_scene_arg(dn_launch *launch, const char *text) {
    if (!strchr(text, '=') && text[0] != '@') {
        return dn_fail("expected KEY=VALUE, found \"%s\"", text);
    }

    if (launch->arg_count == DN_SCENE_ARG_LIMIT) {
        return dn_fail("there are more than the limit of %d", DN_SCENE_ARG_LIMIT);
    }

    launch->args[launch->arg_count++] = text;
    return true;
}

static bool apply(dn_flags *flags, const known_flag *flag, const char *value) {
    void *field = (char *)flags + flag->offset;

    switch (flag->kind) {
    case FLAG_SWITCH:
        *(bool *)field = true;
        return true;
    case FLAG_TEXT:
        *(const char **)field = value;
        return *value || dn_fail("the value is empty");
    case FLAG_COUNT:
        return read_count(value, INT_MAX, field);
    case FLAG_RATE:
        return read_count(value, HIGHEST_FPS, field);
    case FLAG_THREADS:
        return read_count(value, MOST_THREADS, field);
    case FLAG_SEED:
        flags->launch.has_seed = true;
        return dn_string_to_unsigned(value, 10, &flags->launch.seed) ||
               dn_fail("expected a whole number from 0 to 2^64 - 1, found \"%s\"", value);
    case FLAG_BACKEND:
        return read_backend(flags, value);
    case FLAG_SCENE_ARG:
        return add_scene_arg(&flags->launch, value);
    default:
        flags->has_reload = true;
        flags->reload = flag->kind == FLAG_RELOAD;
        return true;
    }
}

/* Accepts both "--name" and "--name=value". Fails with NULL. */
static const known_flag *find_flag(const char *word) {
    dn_suggestion suggestion = {.word = word};
    size_t length = strcspn(word, "=");

    for (size_t i = 0; i < DN_COUNT_OF(known); i++) {
        if (strlen(known[i].name) == length && strncmp(known[i].name, word, length) == 0) {
            return &known[i];
        }

        dn_suggest(&suggestion, known[i].name);
    }

    dn_fail_unknown("flag", &suggestion);
    return NULL;
}

bool dn_flags_parse(dn_flags *flags, int argc, char **argv) {
    *flags = (dn_flags){0};
    dn_program_name(argc > 0 ? argv[0] : "dunlin", flags->program);
    bool has_backend = false;

    for (int i = 1; i < argc; i++) {
        const known_flag *flag = find_flag(strcmp(argv[i], "-h") == 0 ? "--help" : argv[i]);
        if (!flag) {
            return false;
        }

        const char *equals = strchr(argv[i], '=');
        bool takes_value = *flag->value != '\0';
        if (takes_value ? !equals && i + 1 == argc : equals != NULL) {
            return dn_fail("%s takes %s", flag->name, takes_value ? flag->value : "no value");
        }

        const char *value = equals ? equals + 1 : (takes_value ? argv[++i] : "");
        if (!apply(flags, flag, value)) {
            return dn_fail_in("%s", flag->name);
        }

        has_backend = has_backend || flag->kind == FLAG_BACKEND;
    }

    flags->headless = flags->headless || flags->check;
    if (flags->headless && !has_backend) {
        flags->backend = DN_BACKEND_SOFTWARE;
    } else if (DN_IN_BROWSER && !has_backend) {
        flags->backend = DN_BACKEND_GLES;
    }

    if (flags->audio && !flags->headless) {
        return dn_fail("--audio needs --headless");
    }

    if (flags->check_rewind && (flags->record || flags->replay)) {
        return dn_fail("--check-rewind cannot be used with %s",
                       flags->record ? "--record" : "--replay");
    }

    return !flags->record || !flags->replay || dn_fail("--record cannot be used with --replay");
}

bool dn_flags_user_folder(const dn_flags *flags, const char *game, char out[DN_PATH_SIZE]) {
    out[0] = '\0';
    if ((!flags->user_dir && flags->headless) || flags->replay) {
        return true;
    }

    if (flags->user_dir ? !dn_path_normalize(flags->user_dir, out) : !dn_user_folder(game, out)) {
        return false;
    }

    if (!out[0]) {
        memcpy(out, ".", sizeof ".");
    }

    return true;
}

bool dn_flags_want_reload(const dn_flags *flags, bool is_shipped) {
    /* A reload would end a recording or a replay. */
    bool is_in_development = !flags->headless && !is_shipped && !flags->record && !flags->replay;
    return flags->has_reload ? flags->reload : is_in_development;
}

void dn_flags_print_help(const dn_flags *flags, const dn_scene_desc *const *scenes, size_t count) {
    printf("Usage: %s [FLAGS]\n\n", flags->program);

    for (size_t i = 0; i < DN_COUNT_OF(known); i++) {
        int padding = 18 - (int)strlen(known[i].name);
        printf("  %s %-*s %s\n", known[i].name, padding, known[i].value, known[i].meaning);
    }

    printf("\nScenes:");
    for (size_t i = 0; i < count; i++) {
        printf(" %s", scenes[i]->name);
    }

    printf("\n");
}
