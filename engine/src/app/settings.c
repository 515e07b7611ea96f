/* Other copies of the game, and other versions of it, share the file. So a save never writes out
 * what this copy holds: it reads the file again, and puts in only what has changed here. */
#include "app/settings.h"

#include "core/field_path.h"
#include "core/hash.h"
#include "core/list_field.h"
#include "core/path.h"
#include "core/refuse.h"
#include "core/string.h"
#include "core/type_saved.h"
#include "data/assign.h"
#include "data/file.h"
#include "data/json_values.h"
#include "dunlin/memory.h"
#include "event/commands.h"
#include "input/config.h"

#include <string.h>

enum {
    SETTINGS_VERSION = 1
};

/* Dragging a slider should end in one write, not make one a frame. */
static const double settle_seconds = 0.5;

DN_TYPE_DEFINE(dn_settings,
               DN_FIELDS(DN_FIELD(dn_settings, master_volume, .max = 1),
                         DN_FIELD(dn_settings, music_volume, .max = 1),
                         DN_FIELD(dn_settings, effects_volume, .max = 1),
                         DN_FIELD(dn_settings, ui_scale, .min = 0.5, .max = 3),
                         DN_FIELD(dn_settings, fullscreen), DN_FIELD(dn_settings, language),
                         DN_FIELD(dn_settings, rumble, .max = 1)),
               DN_DEFAULTS(dn_settings, {1, 1, 1, 1, false, "", 1}));

static const char *const sections[] = {"version", "game", "bindings", NULL};

struct dn_settings_store {
    dn_settings engine, saved_engine; /* saved: as they were at the last load or save */
    const dn_type *game_type;
    void *game, *saved_game;
    dn_controls *controls;

    char path[DN_PATH_SIZE]; /* empty when nothing is to be saved */
    json_t *document;        /* the file as it was last seen, in case it goes missing */
    uint64_t saved_hash, tried_hash, seen_hash;
    double seconds_unchanged;
};

dn_settings_store *dn_settings_create(const dn_type *game_type, dn_controls *controls) {
    if (game_type && !dn_type_check_saved_whole(game_type)) {
        dn_fail_in("settings");
        return NULL;
    }

    if (game_type && dn_type_holds_lists(game_type)) {
        dn_fail("settings: %s has a list or a dn_string; give a setting a fixed array instead",
                game_type->name);
        return NULL;
    }

    dn_settings_store *store = dn_alloc(sizeof *store);
    store->game_type = game_type;
    store->controls = controls;
    store->document = json_object();
    dn_type_init(DN_TYPE(dn_settings), &store->engine);

    if (game_type) {
        store->game = dn_alloc(game_type->size);
        store->saved_game = dn_alloc(game_type->size);
        dn_type_init(game_type, store->game);
    }

    return store;
}

dn_settings *dn_settings_of_engine(dn_settings_store *store) {
    return &store->engine;
}

void *dn_settings_of_game(dn_settings_store *store) {
    return store->game;
}

static uint64_t hash_settings(const dn_settings_store *store) {
    uint64_t hash = dn_hash_number(DN_HASH_START, dn_controls_change_count(store->controls));

    dn_type_hash(DN_TYPE(dn_settings), &store->engine, &hash);
    if (store->game_type) {
        dn_type_hash(store->game_type, store->game, &hash);
    }

    return hash;
}

static void mark_saved(dn_settings_store *store) {
    store->saved_engine = store->engine;
    if (store->game_type) {
        memcpy(store->saved_game, store->game, store->game_type->size);
    }

    dn_controls_mark_saved(store->controls);
    store->saved_hash = hash_settings(store);
    store->tried_hash = store->saved_hash;
}

static void replace_document(dn_settings_store *store, json_t *document) {
    json_decref(store->document);
    store->document = document;
}

typedef bool loader_fn(const char *file, dn_json *root);

/* Fails on a file of a newer format, whose keys may mean other things. */
static bool load_document(dn_settings_store *store, loader_fn *load) {
    dn_json root;
    if (!load(store->path, &root)) {
        return false;
    }

    if (!dn_json_expect_not_newer(&root, SETTINGS_VERSION)) {
        dn_json_free(&root);
        return false;
    }

    replace_document(store, root.value);
    return true;
}

/* Never over an earlier broken file, which may be the one that the player wants back. */
static bool set_aside(const dn_settings_store *store) {
    char *aside = dn_string_format("%s.broken", store->path);

    for (int number = 2; dn_file_exists(aside); number++) {
        dn_free(aside);
        aside = dn_string_format("%s.broken-%d", store->path, number);
    }

    bool moved = dn_file_rename(store->path, aside);
    if (moved) {
        dn_log(DN_LOG_WARNING, "the old settings file is now %s", aside);
    }

    dn_free(aside);
    return moved;
}

/* Brings the document up to date with the file, whose lock must be held. What can be read of a
 * broken file goes into a new one. */
static bool refresh_document(dn_settings_store *store) {
    if (!dn_file_exists(store->path) || load_document(store, dn_json_load)) {
        return true;
    }

    dn_log_error();
    bool salvaged = load_document(store, dn_json_salvage);
    return set_aside(store) && (!salvaged || dn_json_save(store->path, store->document));
}

static bool with_file_locked(dn_settings_store *store, bool (*work)(dn_settings_store *)) {
    dn_file_lock lock;
    if (!dn_file_lock_take(&lock, store->path)) {
        return false;
    }

    bool done = work(store);
    dn_file_lock_release(&lock);
    return done;
}

static void read_document(dn_settings_store *store) {
    dn_json root = {.value = store->document, .key = store->path};
    dn_json game = dn_json_member(&root, "game");
    dn_json bindings = dn_json_member(&root, "bindings");

    dn_json_read_values(&root, DN_TYPE(dn_settings), &store->engine, sections);

    if (game.value && store->game_type) {
        dn_json_read_values(&game, store->game_type, store->game, NULL);
    }

    if (bindings.value && !dn_controls_read_changes(store->controls, &bindings)) {
        dn_json_warn_unused();
    }
}

void dn_settings_open(dn_settings_store *store, const char *folder) {
    if (!dn_path_join(folder, "settings.json", store->path)) {
        dn_log_error();
        store->path[0] = '\0';
        return;
    }

    /* A sound file is read without the lock, which a read-only folder could not hold. */
    if (dn_file_exists(store->path) && !load_document(store, dn_json_load) &&
        !with_file_locked(store, refresh_document)) {
        dn_log(DN_LOG_ERROR, "%s is broken, and was not mended: %s", store->path, dn_error());
    }

    read_document(store);
    mark_saved(store);
    store->seen_hash = store->saved_hash;
}

static json_t *merge_changes(const dn_settings_store *store) {
    json_object_set_new(store->document, "version", json_integer(SETTINGS_VERSION));

    dn_json root = {.value = store->document, .key = store->path};
    dn_json game = dn_json_member(&root, "game");
    json_t *bindings = json_object_get(root.value, "bindings");
    json_t *merged =
        dn_json_merge_values(&root, DN_TYPE(dn_settings), &store->engine, &store->saved_engine);

    if (store->game_type) {
        json_object_set_new(
            merged, "game",
            dn_json_merge_values(&game, store->game_type, store->game, store->saved_game));
    }

    json_object_set_new(merged, "bindings", dn_controls_merge_changes(store->controls, bindings));
    return merged;
}

static bool write_changes(dn_settings_store *store) {
    if (!refresh_document(store)) {
        return false;
    }

    json_t *merged = merge_changes(store);
    if (!dn_json_save(store->path, merged)) {
        json_decref(merged);
        return false;
    }

    replace_document(store, merged);
    return true;
}

void dn_settings_flush(dn_settings_store *store) {
    store->tried_hash = hash_settings(store);
    if (!store->path[0] || store->tried_hash == store->saved_hash) {
        return;
    }

    if (with_file_locked(store, write_changes)) {
        mark_saved(store);
    } else {
        dn_log(DN_LOG_ERROR, "the settings were not saved: %s", dn_error());
    }
}

void dn_settings_update(dn_settings_store *store, double seconds) {
    uint64_t hash = hash_settings(store);

    store->seconds_unchanged = hash == store->seen_hash ? store->seconds_unchanged + seconds : 0;
    store->seen_hash = hash;

    /* A save that failed is tried again after the next change, and at the end. */
    if (store->seconds_unchanged >= settle_seconds && hash != store->tried_hash) {
        dn_settings_flush(store);
    }
}

void dn_settings_destroy(dn_settings_store *store) {
    if (!store) {
        return;
    }

    dn_settings_flush(store);
    json_decref(store->document);
    dn_free(store->game);
    dn_free(store->saved_game);
    dn_free(store);
}

/* Returns the setting's own memory, or NULL. */
static char *find_setting(dn_settings_store *store, const char *name, dn_field *field) {
    /* A game that has a setting of either name does that job itself, and the command is for that.
     */
    bool is_games = store->game_type &&
                    (strcmp(name, "language") == 0 || strcmp(name, "rumble") == 0) &&
                    dn_type_find_field(store->game_type, name, field);

    if (!is_games && dn_type_find_field(DN_TYPE(dn_settings), name, field)) {
        return (char *)&store->engine + field->offset;
    }

    if (store->game_type && dn_type_find_field(store->game_type, name, field)) {
        return (char *)store->game + field->offset;
    }

    dn_suggestion suggestion = {.word = name};
    dn_suggest_fields(&suggestion, DN_TYPE(dn_settings)->fields);
    dn_suggest_fields(&suggestion, store->game_type ? store->game_type->fields : NULL);
    dn_fail_unknown("setting", &suggestion);
    return NULL;
}

static bool run_setting(const dn_command_call *call) {
    dn_field field;
    char *value = find_setting(call->user, call->args[0], &field);

    return value && dn_assign_field(&field, value, call->args[0], call->args[1]);
}

static bool find_target(const char *name, void *store, dn_command_target *target) {
    target->value = find_setting(store, name, &target->field);
    return target->value != NULL;
}

void dn_settings_add_command(dn_settings_store *store, dn_commands *commands) {
    dn_command_desc setting = {"setting", run_setting, "NAME VALUE", store, store};
    dn_commands_add_setter(commands, &setting, find_target);
}
