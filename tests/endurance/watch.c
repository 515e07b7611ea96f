/* Counting what happens in the game, and failing on what should not. */
#include "endurance/player.h"

#include "battle/events.h"
#include "support/test.h"
#include "tideline.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SCENES = DN_COUNT_OF(tideline.scenes),
    MESSAGE_SIZE = 2048
};

static const char *const deed_names[DEED_COUNT] = {
    [DID_KEY] = "keys pressed",
    [DID_PAD] = "pad inputs",
    [DID_UNPLUG] = "pads unplugged",
    [DID_CLICK] = "clicks",
    [DID_WHEEL] = "wheel turns",
    [DID_TYPE] = "texts typed in a field",
    [DID_RESIZE] = "resizes",
    [DID_LOSE_FOCUS] = "losses of focus",
    [DID_DRAW] = "frames really drawn",
    [DID_BUILD] = "towers built",
    [DID_UPGRADE] = "towers upgraded",
    [DID_SELL] = "towers sold",
    [DID_WIN] = "battles won",
    [DID_LOSE] = "battles lost",
    [DID_SAVE] = "games saved",
    [DID_LOAD] = "games loaded",
    [DID_DAMAGE_SAVE] = "saves damaged",
    [DID_USE_PANEL] = "inspector widgets used",
    [DID_EDIT] = "fields edited",
    [DID_REWIND] = "rewinds",
    [DID_RELOAD] = "assets reloaded",
    [DID_BREAK_ASSET] = "broken assets reported",
};

static player *watched;

void fail_run(const char *format, ...) {
    uint64_t tick = watched->app ? watched->app->ticks : 0;
    va_list values;

    fflush(stdout);
    fprintf(stderr, "FAILED at tick %" PRIu64 ": ", tick);
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);

    fprintf(stderr, "\nIts files are in %s. To see it again, step by step:\n", test_folder());
    fprintf(stderr, "  ./dev endure %" PRIu64 " %" PRIu64 "%s --verbose\n", tick + 1, watched->seed,
            watched->is_recorded ? " --replay" : "");
    _Exit(EXIT_FAILURE);
}

void narrate(const player *self, const char *format, ...) {
    va_list values;

    if (self->is_verbose) {
        printf("%" PRIu64 ": ", self->app ? self->app->ticks : 0);
        va_start(values, format);
        vprintf(format, values);
        va_end(values);
        printf("\n");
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

/* The game knows a prefab by an alias, and a broken base takes others with it. */
static bool names_changed_file(const char *text) {
    for (size_t i = 0; i < arrlenu(watched->changed_files); i++) {
        const char *name = dn_path_file_name(watched->changed_files[i]);

        if (strstr(text, name) || (strstr(text, "the prefab ") && strstr(name, ".prefab."))) {
            return true;
        }
    }

    return false;
}

/* The player types a crab and some Hebrew, for which the game has no font. */
static bool names_typed_character(const char *text) {
    return strstr(text, "no font has U+1F980") || strstr(text, "no font has U+05");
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
    } else if (!watched->has_edited && !names_typed_character(entry->text)) {
        fail_run("logged without cause: %s", entry->text);
    }
}

static void on_raised(const TowerRaised *raised, dn_delivery *delivery) {
    (void)delivery;
    watched->deeds[raised->upgraded ? DID_UPGRADE : DID_BUILD]++;
}

static void on_sold(const TowerSold *sold, dn_delivery *delivery) {
    (void)sold;
    (void)delivery;
    watched->deeds[DID_SELL]++;
}

static void on_ended(const BattleEnded *ended, dn_delivery *delivery) {
    (void)delivery;
    watched->deeds[ended->won ? DID_WIN : DID_LOSE]++;
}

static void on_saved(const dn_save_finished *save, dn_delivery *delivery) {
    (void)delivery;
    watched->deeds[DID_SAVE] += save->succeeded;
}

static size_t index_of(const dn_scene *scene) {
    size_t index = 0;

    while (strcmp(tideline.scenes[index]->name, scene->name) != 0) {
        index++;
    }

    return index;
}

static bool enter(dn_scene *scene) {
    if (!tideline.scenes[index_of(scene)]->enter(scene)) {
        return false;
    }

    narrate(watched, "entered %s", scene->name);
    watched->entries[index_of(scene)]++;

    DN_SUBSCRIBE(scene->bus, TowerRaised, on_raised, NULL);
    DN_SUBSCRIBE(scene->bus, TowerSold, on_sold, NULL);
    DN_SUBSCRIBE(scene->bus, BattleEnded, on_ended, NULL);
    return true;
}

static void count_and_call(deed kind, dn_scene_fn *hook, dn_scene *scene) {
    watched->deeds[kind]++;

    if (hook) {
        hook(scene);
    }
}

static void loaded(dn_scene *scene) {
    count_and_call(DID_LOAD, tideline.scenes[index_of(scene)]->loaded, scene);
}

static void restored(dn_scene *scene) {
    count_and_call(DID_REWIND, tideline.scenes[index_of(scene)]->restored, scene);
}

static bool stay(const dn_command_call *call) {
    (void)call;
    return true;
}

static bool start(dn_app *app) {
    DN_SUBSCRIBE(dn_app_bus(app), dn_save_finished, on_saved, NULL);
    dn_commands_add(dn_app_commands(app), &(dn_command_desc){.name = "quit", .run = stay});
    return !tideline.start || tideline.start(app);
}

/* The crowds that the title's buttons ask for would take nearly all of a run's time. */
static void thin_crowd(dn_scene_desc *scene, dn_type *args) {
    static const int count = 150;

    if (scene->args && scene->args->size == sizeof count &&
        strcmp(scene->args->fields[0].name, "count") == 0) {
        *args = *scene->args;
        args->defaults = &count;
        scene->args = args;
    }
}

const dn_app_desc *watch_game(player *self) {
    static dn_scene_desc scenes[MOST_SCENES];
    static dn_type args[MOST_SCENES];
    static dn_app_desc game;

    watched = self;
    dn_log_set_hook(on_log, NULL);
    game = tideline;
    game.start = start;

    for (size_t i = 0; tideline.scenes[i]; i++) {
        scenes[i] = *tideline.scenes[i];
        scenes[i].enter = enter;
        scenes[i].loaded = loaded;
        scenes[i].restored = restored;
        thin_crowd(&scenes[i], &args[i]);
        game.scenes[i] = &scenes[i];
    }

    return &game;
}

static int deeds_wanted(const player *self) {
    return self->is_recorded ? DID_RELOAD : DEED_COUNT;
}

bool has_reached_all(const player *self) {
    bool has_all = true;

    for (size_t i = 0; tideline.scenes[i]; i++) {
        has_all = has_all && self->entries[i] > 0;
    }

    for (int i = 0; i < deeds_wanted(self); i++) {
        has_all = has_all && self->deeds[i] > 0;
    }

    return has_all;
}

static void report_count(uint64_t count, const char *prefix, const char *name) {
    printf("%10" PRIu64 "  %s%s%s\n", count, prefix, name, count > 0 ? "" : "  <- never happened");
}

void report_deeds(const player *self) {
    for (size_t i = 0; tideline.scenes[i]; i++) {
        report_count(self->entries[i], "entries to ", tideline.scenes[i]->name);
    }

    for (int i = 0; i < deeds_wanted(self); i++) {
        report_count(self->deeds[i], "", deed_names[i]);
    }
}
