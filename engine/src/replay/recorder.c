/* The replay driver of --record. Each line is flushed before the game acts on it, so that a replay
 * gets as far as a crash, and into it. */
#include "core/array.h"
#include "core/hash.h"
#include "core/id_map.h"
#include "core/refuse.h"
#include "core/string.h"
#include "data/file.h"
#include "data/json_values.h"
#include "event/commands.h"
#include "platform/desktop.h"
#include "replay/driver.h"
#include "replay/held_input.h"
#include "replay/recording.h"
#include "replay/writer.h"
#include "save/queue.h"

#include <string.h>

enum {
    TICKS_A_CHECK = 60,
    ENTITIES_HASHED_A_TICK = 16384,
    LARGEST_FILE = DN_FILE_SIZE_LIMIT - (1 << 20),
};

typedef struct recorder {
    dn_replay_driver driver;
    dn_record_writer writer;
    bool has_ended, has_failed;

    /* What the lines so far have said. */
    dn_held_input input;
    dn_vec2 screen;
    uint64_t settings_hash;
    dn_id_map assets;

    uint64_t hash; /* of the state that the last tick left */
    bool has_hash, has_warned;
    bool is_as_left; /* no command or tick has begun since */

    uint64_t submitting; /* the question that a leaving scene's commands answer, or zero */
    char *text;          /* spare storage */
} recorder;

static void add(recorder *self, const dn_record *record) {
    if (!self->has_ended) {
        dn_record_writer_add(&self->writer, record);
    }
}

static void add_text(recorder *self, dn_record_kind kind, const char *text) {
    add(self, &(dn_record){.kind = kind, .text = text});
}

/* A full disk ends the recording, but not the game. */
static void flush(recorder *self) {
    if (!self->has_ended && !dn_record_writer_flush(&self->writer)) {
        dn_log(DN_LOG_ERROR, "%s; the recording ends here", dn_error());
        dn_record_writer_close(&self->writer);
        self->has_ended = true;
        self->has_failed = true;
    }
}

static void write_now(recorder *self, const dn_record *record) {
    add(self, record);
    flush(self);
}

static void take_hash(recorder *self) {
    self->has_hash = dn_scene_stack_hash(self->driver.stack, &self->hash);

    if (!self->has_hash && !self->has_warned) {
        dn_log(DN_LOG_WARNING, "a replay will not be able to check this run: %s", dn_error());
        self->has_warned = true;
    }
}

static void add_hash(recorder *self, dn_record_kind kind, bool with_check) {
    int digits = with_check ? DN_WHOLE_HASH : DN_SHORT_HASH;

    add(self, &(dn_record){.kind = kind,
                           .hash = dn_record_shorten(self->hash, digits),
                           .digits = self->has_hash ? digits : 0});
    self->has_hash = false;

    if (with_check && !self->has_ended) {
        dn_record_writer_add_check(&self->writer);
    }
}

static bool finish(dn_replay_driver *driver) {
    recorder *self = (recorder *)driver;

    if (!self->has_ended && !self->has_hash && self->is_as_left) {
        take_hash(self);
    }

    add_hash(self, DN_RECORD_END, true);
    flush(self);
    dn_record_writer_close(&self->writer);
    self->has_ended = true;
    return !self->has_failed;
}

static void stop(recorder *self, const char *reason) {
    if (self->writer.file) {
        dn_log(DN_LOG_WARNING, "%s: the recording ends after tick %llu: %s", self->writer.path,
               (unsigned long long)self->writer.ticks, reason);
        add_text(self, DN_RECORD_STOPPED, reason);
        finish(&self->driver);
    }
}

static void stop_unless_room(recorder *self, uint64_t size) {
    if (self->writer.size + size > LARGEST_FILE) {
        stop(self, "the file is at its limit of 256 MiB");
    }
}

static void note_file(const char *path, void *user) {
    recorder *self = user;
    char plain[DN_PATH_SIZE];
    const char *folder = self->driver.game.asset_folder;
    const char *name = dn_path_normalize(path, plain) ? dn_path_within(folder, plain) : NULL;
    if (!name || self->has_ended) {
        return;
    }

    uint64_t hash = dn_recording_hash_file(path);
    uint64_t key = dn_hash_number(dn_id_hash(name), hash) | 1;

    if (!dn_id_map_get(&self->assets, key)) {
        dn_id_map_put(&self->assets, key, self);
        write_now(self, &(dn_record){DN_RECORD_ASSET, .hash = hash, .digits = DN_WHOLE_HASH,
                                     .text = name});
    }
}

static void note_own_file(recorder *self, const char *name) {
    char path[DN_PATH_SIZE];

    if (name && dn_path_join(self->driver.game.asset_folder, name, path)) {
        note_file(path, self);
    }
}

static void note_reload(const char *name, void *user) {
    char reason[DN_PATH_SIZE];

    snprintf(reason, sizeof reason, "the asset %s changed",
             dn_path_is_absolute(name) ? dn_path_file_name(name) : name);
    stop(user, reason);
}

/* Zero if the game has none. */
static uint64_t hash_settings(const recorder *self) {
    const dn_type *type = self->driver.game.settings_type;
    uint64_t hash = DN_HASH_START;

    return type && dn_type_hash(type, self->driver.game.settings, &hash) ? hash : 0;
}

static void note_settings(recorder *self) {
    const dn_replay_desc *game = &self->driver.game;
    uint64_t hash = hash_settings(self);
    if (hash == self->settings_hash) {
        return;
    }

    json_t *object =
        dn_json_write_exactly("the recording's settings", game->settings_type, game->settings);
    char *text = dn_json_print(object, JSON_COMPACT);

    self->settings_hash = hash;
    add_text(self, DN_RECORD_SETTINGS, text);
    dn_free(text);
    json_decref(object);
}

/* These two may change at any moment between ticks. */
static void note_surroundings(recorder *self) {
    dn_vec2 screen = dn_renderer_size(self->driver.renderer);

    if (!dn_same_point(screen, self->screen)) {
        self->screen = screen;
        add(self, &(dn_record){.kind = DN_RECORD_SCREEN, .real = {screen.x, screen.y}});
        dn_scene_stack_follow_screen(self->driver.stack);
    }

    note_settings(self);
}

static bool connect_to(dn_replay_driver *driver, dn_scene_stack_desc *stack, int tick_rate) {
    recorder *self = (recorder *)driver;
    const dn_replay_desc *game = &driver->game;
    const char *scene = game->launch->scene ? game->launch->scene : game->first_scene;

    add_text(self, DN_RECORD_GAME, game->name);
    add_text(self, DN_RECORD_ENGINE, dn_replay_engine_version());
    add(self, &(dn_record){.kind = DN_RECORD_RATE, .whole = {(uint64_t)tick_rate}});
    add(self, &(dn_record){.kind = DN_RECORD_SEED, .whole = {stack->seed}});

    if (scene) {
        add_text(self, DN_RECORD_SCENE, scene);
    }

    for (int i = 0; i < game->launch->arg_count; i++) {
        add_text(self, DN_RECORD_ARG, game->launch->args[i]);
    }

    note_own_file(self, game->config);
    note_own_file(self, game->manifest);
    return true;
}

static bool start(dn_replay_driver *driver, dn_scene_stack *stack, bool has_saves) {
    recorder *self = (recorder *)driver;

    driver->stack = stack;
    if (has_saves) {
        add(self, &(dn_record){.kind = DN_RECORD_SAVES});
    }

    note_surroundings(self);
    dn_record_writer_add_check(&self->writer);
    return dn_record_writer_open(&self->writer) || dn_fail_in("--record");
}

static bool run_outside_command(dn_replay_driver *driver, const char *const *words, int count) {
    recorder *self = (recorder *)driver;

    if (!self->submitting) {
        note_surroundings(self);
    }

    arrclear(self->text);
    dn_words_join(&self->text, words, count);
    write_now(self, &(dn_record){.kind = self->submitting ? DN_RECORD_SUBMIT : DN_RECORD_RUN,
                                 .whole = {self->submitting},
                                 .text = self->text});
    self->is_as_left = false;

    bool succeeded = dn_replay_run(driver, words, count);
    self->settings_hash = hash_settings(self);
    return succeeded;
}

static void note_drop(dn_replay_driver *driver, const dn_dropped *file) {
    recorder *self = (recorder *)driver;
    char *text = NULL;

    arrappend(text, file->name, strlen(file->name));
    arrput(text, '/');
    if (file->bytes) {
        dn_record_pack(file->bytes, file->size, &text);
    } else {
        arrappend(text, file->error, strlen(file->error) + 1);
    }

    note_surroundings(self);
    stop_unless_room(self, arrlenu(text));
    write_now(self, &(dn_record){DN_RECORD_DROP, .whole = {file->bytes != NULL}, .text = text});
    arrfree(text);
    self->is_as_left = false;

    dn_replay_deliver_drop(driver, file);
    self->settings_hash = hash_settings(self);
}

static char *note_clipboard(dn_replay_driver *driver) {
    const uint64_t escaped_byte_size = 3;
    recorder *self = (recorder *)driver;
    char *text = dn_clipboard_read();

    if (driver->in_play) {
        stop_unless_room(self, text ? strlen(text) * escaped_byte_size : 0);
        write_now(self,
                  &(dn_record){text ? DN_RECORD_CLIPBOARD : DN_RECORD_FAILED,
                               .whole = {++driver->questions}, .text = text ? text : dn_error()});
    }

    return text;
}

static bool run_commands(dn_replay_driver *driver) {
    return dn_commands_flush(driver->game.commands);
}

static const dn_input_frame *begin_tick(dn_replay_driver *driver, const dn_input_frame *input) {
    recorder *self = (recorder *)driver;

    note_surroundings(self);
    dn_held_input_age(&self->input);

    for (dn_record change; dn_held_input_next_change(&self->input, input, &change);) {
        add(self, &change);
        dn_held_input_apply(&self->input, &change);
    }

    add_hash(self, DN_RECORD_TICK, (self->writer.ticks + 1) % TICKS_A_CHECK == 0);
    flush(self);

    self->is_as_left = false;
    driver->in_play = true;
    driver->questions = 0;
    return input;
}

/* Hashing a large world after every tick would slow the game that is being recorded. */
static uint64_t ticks_between_hashes(const dn_replay_driver *driver) {
    size_t entities = 0;

    for (int i = 0; i < dn_scene_stack_count(driver->stack); i++) {
        entities += dn_entity_count(dn_scene_stack_at(driver->stack, i)->world);
    }

    size_t ticks = 1 + entities / ENTITIES_HASHED_A_TICK;
    return driver->game.hash_every ? (uint64_t)driver->game.hash_every
                                   : (ticks < TICKS_A_CHECK ? ticks : TICKS_A_CHECK);
}

static void end_tick(dn_replay_driver *driver) {
    recorder *self = (recorder *)driver;

    driver->in_play = false;
    self->settings_hash = hash_settings(self);
    self->is_as_left = true;

    if (!self->has_ended && self->writer.ticks % ticks_between_hashes(driver) == 0) {
        take_hash(self);
    }

    stop_unless_room(self, 0);
}

/* Writes a record of a point in a world, unless the lines so far imply that point. */
static dn_vec2 note_point(recorder *self, dn_record record, dn_vec2 world, dn_vec2 implied) {
    if (!dn_same_point(world, implied)) {
        record.real[0] = world.x;
        record.real[1] = world.y;
        dn_held_input_apply(&self->input, &record);
        write_now(self, &record);
    }

    return world;
}

static dn_vec2 note_finger(int scene, int slot, dn_vec2 world, void *user) {
    recorder *self = user;
    dn_record record = {DN_RECORD_FINGER_WORLD, .whole = {(uint64_t)scene, (uint64_t)slot}};

    return note_point(self, record, world, self->input.finger_world[scene][slot]);
}

static dn_vec2 note_pointer(int scene, dn_vec2 world, void *user) {
    recorder *self = user;
    dn_record record = {DN_RECORD_WORLD, .whole = {(uint64_t)scene}};

    return note_point(self, record, world, self->input.world[scene]);
}

static void note_leaving(bool commands_are_due, void *user) {
    recorder *self = user;
    bool was_in_play = self->driver.in_play;

    self->submitting = ++self->driver.questions;
    if (commands_are_due) {
        self->driver.in_play = false;
        dn_commands_flush(self->driver.game.commands);
    }

    self->driver.in_play = was_in_play;
    self->submitting = 0;
}

static float note_progress(dn_assets *assets, void *user) {
    recorder *self = user;
    uint64_t question = self->driver.in_play ? ++self->driver.questions : 0;
    dn_preloads preloads = dn_assets_finish(assets, SIZE_MAX, false);

    if (question && preloads.done < preloads.count) {
        write_now(self, &(dn_record){.kind = DN_RECORD_LOADING,
                                     .whole = {question, preloads.done, preloads.count}});
    }

    return dn_preloads_share(preloads);
}

static bool set_in_play(bool in_play, void *user) {
    recorder *self = user;
    bool was_in_play = self->driver.in_play;

    self->driver.in_play = in_play;
    return was_in_play;
}

static bool note_slot(dn_slot_request *request, void *user) {
    recorder *self = user;

    /* Play hears how a save from outside it ended, so that has to happen in a tick. */
    if (request->use == DN_SLOT_WRITE) {
        request->job->queues_result = !self->driver.in_play;
    }

    bool succeeded = dn_slot_perform(request);
    if (!self->driver.in_play) {
        return succeeded;
    }

    if (request->use == DN_SLOT_RESULT) {
        if (succeeded) {
            write_now(self, &(dn_record){DN_RECORD_WRITTEN, .text = (const char *)request->bytes});
        }

        return succeeded;
    }

    dn_record answer = {.whole = {++self->driver.questions}};
    if (request->is_pending) {
        write_now(self, &(dn_record){DN_RECORD_WRITING, .whole = {answer.whole[0]}});
    }

    if (request->use == DN_SLOT_FIND) {
        answer.kind = succeeded ? DN_RECORD_FOUND : DN_RECORD_NONE;
    } else if (!succeeded) {
        answer.kind = DN_RECORD_FAILED;
        answer.text = dn_error();
    } else if (request->bytes) {
        arrclear(self->text);
        dn_record_pack(request->bytes, request->size, &self->text);
        stop_unless_room(self, arrlenu(self->text));
        answer.kind = DN_RECORD_READ;
        answer.text = self->text;
    }

    if (answer.kind != DN_RECORD_NONE) {
        write_now(self, &answer);
    }

    return succeeded;
}

static void destroy(dn_replay_driver *driver) {
    recorder *self = (recorder *)driver;

    dn_record_writer_close(&self->writer);
    dn_id_map_free(&self->assets);
    arrfree(self->text);
    dn_free(self);
}

dn_replay_driver *dn_recorder_create(const dn_replay_desc *desc) {
    static const dn_replay_hooks hooks = {
        .connect = connect_to,
        .start = start,
        .run_commands = run_commands,
        .begin_tick = begin_tick,
        .end_tick = end_tick,
        .finish = finish,
        .destroy = destroy,
        .run_outside_command = run_outside_command,
        .drop = note_drop,
        .clipboard = note_clipboard,
        .stack = {.pointer = note_pointer,
                  .finger = note_finger,
                  .leaving = note_leaving,
                  .slot = note_slot,
                  .set_in_play = set_in_play},
        .resources = {.read = note_file, .reloading = note_reload, .progress = note_progress},
    };

    recorder *self = dn_alloc(sizeof *self);
    self->driver = (dn_replay_driver){.hooks = &hooks, .game = *desc};
    self->writer = dn_record_writer_for(desc->path);
    return &self->driver;
}
