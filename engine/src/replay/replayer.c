/* The replay driver of --replay. The file's lines are in the order in which the game needed them,
 * so one reader serves: a line is taken when the game gets to the call that it answers. */
#include "core/array.h"
#include "core/refuse.h"
#include "core/string.h"
#include "data/json_values.h"
#include "event/commands.h"
#include "replay/driver.h"
#include "replay/held_input.h"
#include "replay/recording.h"

#include <string.h>

typedef struct replayer {
    dn_replay_driver driver;
    dn_recording recording;

    dn_record_reader reader;
    dn_record next; /* read but not taken; of no kind if there is none */
    char *spare_scratch;
    dn_words words;
    dn_held_input input;

    uint64_t ticks, hashes, agreed_tick;
    bool is_of_other_engine; /* whose hashes cannot be compared with this one's */
    bool is_dropping;        /* the commands that are queued */
    bool has_failed;
} replayer;

static void fail(replayer *self) {
    if (!self->has_failed) {
        dn_log(DN_LOG_ERROR, "%s: %s", self->driver.game.path, dn_error());
    }

    self->has_failed = true;
    *self->driver.game.ended |= !self->driver.game.keep_going;
}

/* Passes over the lines about the run as a whole. */
static const dn_record *peek(replayer *self) {
    while (self->next.kind == DN_RECORD_NONE && self->reader.at < self->reader.end) {
        dn_record record = dn_record_next(&self->reader);

        if (record.kind >= DN_RECORD_SCREEN) {
            self->next = record;
        }
    }

    return &self->next;
}

/* Its text lasts until the next peek. */
static dn_record take(replayer *self) {
    dn_record record = *peek(self);

    self->next = (dn_record){0};
    return record;
}

static bool is_next(replayer *self, dn_record_kind kind, uint64_t call) {
    return peek(self)->kind == kind && self->next.whole[0] == call;
}

static bool ends_a_tick(dn_record_kind kind) {
    return kind == DN_RECORD_TICK || kind == DN_RECORD_END || kind == DN_RECORD_NONE;
}

static bool run_line(replayer *self, const char *line) {
    const dn_words *words = &self->words;
    bool succeeded = dn_words_split(&self->words, line, false) &&
                     (words->count > 0 || dn_fail("the command line is empty")) &&
                     dn_replay_run(&self->driver, words->items, words->count);

    if (!succeeded) {
        dn_log_error();
    }

    return succeeded;
}

static void apply_settings(replayer *self, const char *text) {
    const dn_replay_desc *game = &self->driver.game;
    dn_json root = {0};

    if (game->settings_type &&
        !(dn_json_parse("settings", text, strlen(text), &root) &&
          dn_json_read_exactly(&root, game->settings_type, game->settings))) {
        fail(self);
    }

    dn_json_free(&root);
}

/* The line is copied, since a listener's questions move the reader on. */
static void recall_drop(replayer *self, const dn_record *record) {
    dn_dropped file = {.name = dn_string_copy(record->text)};
    char *rest = strchr(file.name, '/');

    *rest++ = '\0';
    if (!record->whole[0]) {
        file.error = rest;
        dn_replay_deliver_drop(&self->driver, &file);
    } else if (dn_record_unpack(rest, &file.bytes)) {
        file.size = arrlenu(file.bytes);
        arrput(file.bytes, 0);
        dn_replay_deliver_drop(&self->driver, &file);
    } else {
        dn_fail_in("the dropped file %s", file.name);
        fail(self);
    }

    arrfree(file.bytes);
    dn_free(file.name);
}

/* An answer that comes here was never asked for: the hashes will tell whether that mattered. */
static bool play_next(replayer *self) {
    dn_record record = take(self);

    if (record.kind == DN_RECORD_SCREEN) {
        dn_renderer_fix_size(self->driver.renderer, (dn_vec2){record.real[0], record.real[1]});
        dn_scene_stack_follow_screen(self->driver.stack);
    } else if (record.kind == DN_RECORD_SETTINGS) {
        apply_settings(self, record.text);
    } else if (record.kind == DN_RECORD_DROP) {
        recall_drop(self, &record);
    } else if (record.kind == DN_RECORD_RUN) {
        return run_line(self, record.text);
    }

    dn_held_input_apply(&self->input, &record);
    return true;
}

static bool connect_to(dn_replay_driver *driver, dn_scene_stack_desc *stack, int tick_rate) {
    const dn_recording *recording = &((replayer *)driver)->recording;
    dn_launch *launch = driver->game.launch;

    if (launch->scene || launch->arg_count > 0 || launch->has_seed) {
        dn_log(DN_LOG_WARNING, "--scene, --arg and --seed have no effect on a replay");
    }

    launch->scene = recording->scene;
    launch->arg_count = (int)arrlen(recording->args);
    for (int i = 0; i < launch->arg_count; i++) {
        launch->args[i] = recording->args[i];
    }

    /* The name appears only in messages, since no use of a slot gets past the driver. */
    stack->user_folder = recording->has_saves ? "recorded" : "";
    stack->discards_saves = true;
    stack->seed = recording->seed;

    return recording->rate == (uint64_t)tick_rate ||
           dn_fail("%s: the recording was made at %llu ticks a second, and this game has %d",
                   driver->game.path, (unsigned long long)recording->rate, tick_rate);
}

static bool start(dn_replay_driver *driver, dn_scene_stack *stack, bool has_saves) {
    replayer *self = (replayer *)driver;
    (void)has_saves;

    driver->stack = stack;
    dn_scene_stack_wait_for_loads(stack, false);

    if (peek(self)->kind == DN_RECORD_SCREEN) {
        play_next(self);
    }

    if (peek(self)->kind == DN_RECORD_SETTINGS) {
        play_next(self);
    }

    return true;
}

static bool run_outside_command(dn_replay_driver *driver, const char *const *words, int count) {
    (void)count;

    return ((replayer *)driver)->is_dropping ||
           dn_fail("%s: a replay takes no commands but its own", words[0]);
}

/* The recording has every command that was queued, those that play queued again among them. */
static bool run_commands(dn_replay_driver *driver) {
    replayer *self = (replayer *)driver;

    self->is_dropping = true;
    dn_commands_flush(driver->game.commands);
    self->is_dropping = false;

    dn_held_input_age(&self->input);
    while (!ends_a_tick(peek(self)->kind)) {
        play_next(self);
    }

    /* One that fails did so in the recorded run too, which is no fault of a script that watches. */
    return true;
}

static const dn_input_frame *begin_tick(dn_replay_driver *driver, const dn_input_frame *input) {
    replayer *self = (replayer *)driver;
    (void)input;

    take(self);
    self->ticks++;
    driver->in_play = true;
    driver->questions = 0;
    return &self->input.frame;
}

/* The line that has the hash of the state now, without moving the reader. */
static dn_record look_ahead(replayer *self) {
    dn_record record = *peek(self);
    dn_record_reader ahead = {self->reader.at, self->reader.end, self->spare_scratch};

    while (!ends_a_tick(record.kind)) {
        record = dn_record_next(&ahead);
    }

    self->spare_scratch = ahead.scratch;
    return record;
}

static bool fail_as_different(const replayer *self) {
    const dn_recording *recording = &self->recording;
    unsigned long long tick = self->ticks;

    if (tick == 0) {
        dn_fail("the replay differs from the recording at tick 0, as the first scene starts");
    } else if (self->agreed_tick + 1 >= tick) {
        dn_fail("the replay differs from the recording at tick %llu", tick);
    } else {
        dn_fail("the replay differs from the recording at tick %llu; the hash before that, of tick "
                "%llu, agreed",
                tick, (unsigned long long)self->agreed_tick);
    }

    if (!recording->is_finished && tick >= recording->summed_ticks) {
        dn_fail("%s; no checksum covers that part, so the file may be damaged", dn_error());
    }

    return false;
}

static bool compare(replayer *self, const dn_record *expected) {
    uint64_t hash;

    if (expected->digits == 0 || self->is_of_other_engine) {
        return true;
    }

    if (!dn_scene_stack_hash(self->driver.stack, &hash)) {
        return dn_fail_in("tick %llu", (unsigned long long)self->ticks);
    }

    if (dn_record_shorten(hash, expected->digits) != expected->hash) {
        return fail_as_different(self);
    }

    self->hashes++;
    self->agreed_tick = self->ticks;
    return true;
}

static void report_end(const replayer *self) {
    const dn_recording *recording = &self->recording;

    if (self->is_of_other_engine) {
        dn_log(DN_LOG_INFO, "%s: replayed %llu ticks", self->driver.game.path,
               (unsigned long long)recording->ticks);
    } else {
        dn_log(self->hashes > 0 ? DN_LOG_INFO : DN_LOG_WARNING,
               "%s: replayed %llu ticks, and %llu hashes agreed%s", self->driver.game.path,
               (unsigned long long)recording->ticks, (unsigned long long)self->hashes,
               self->has_failed ? " before the first fault" : "");
    }

    if (recording->why_stopped) {
        dn_log(DN_LOG_INFO, "%s: the game went on unrecorded: %s", self->driver.game.path,
               recording->why_stopped);
    } else if (!recording->is_finished) {
        dn_log(DN_LOG_WARNING,
               "%s: the recording has no end: the game crashed or was killed there, or the file "
               "was cut short",
               self->driver.game.path);
    }
}

static void end_tick(dn_replay_driver *driver) {
    replayer *self = (replayer *)driver;
    dn_record boundary = look_ahead(self);

    driver->in_play = false;
    if (!self->has_failed && !compare(self, &boundary)) {
        fail(self);
    }

    if (self->has_failed && !driver->game.keep_going) {
        return;
    }

    if (boundary.kind != DN_RECORD_TICK) {
        run_commands(driver);
        report_end(self);
        *driver->game.ended = true;
    } else if (*driver->game.ended) {
        dn_fail("the replay differs from the recording at tick %llu, where the game ends early",
                (unsigned long long)self->ticks);
        fail(self);
    }
}

static bool finish(dn_replay_driver *driver) {
    return !((replayer *)driver)->has_failed;
}

static dn_vec2 recall_pointer(int scene, dn_vec2 world, void *user) {
    replayer *self = user;
    (void)world;

    if (is_next(self, DN_RECORD_WORLD, (uint64_t)scene)) {
        play_next(self);
    }

    return self->input.world[scene];
}

static dn_vec2 recall_finger(int scene, int slot, dn_vec2 world, void *user) {
    replayer *self = user;
    (void)world;

    if (is_next(self, DN_RECORD_FINGER_WORLD, (uint64_t)scene) &&
        self->next.whole[1] == (uint64_t)slot) {
        play_next(self);
    }

    return self->input.finger_world[scene][slot];
}

static void recall_leaving(bool commands_are_due, void *user) {
    replayer *self = user;
    uint64_t question = ++self->driver.questions;
    (void)commands_are_due;

    while (self->driver.in_play && is_next(self, DN_RECORD_SUBMIT, question)) {
        run_line(self, take(self).text);
    }
}

static float recall_progress(dn_assets *assets, void *user) {
    replayer *self = user;

    if (!self->driver.in_play) {
        return dn_preloads_share(dn_assets_finish(assets, SIZE_MAX, false));
    }

    if (!is_next(self, DN_RECORD_LOADING, ++self->driver.questions)) {
        return dn_preloads_share(dn_assets_finish(assets, SIZE_MAX, true));
    }

    dn_record answer = take(self);
    dn_assets_finish(assets, (size_t)answer.whole[1], true);
    return dn_preloads_share((dn_preloads){(size_t)answer.whole[1], (size_t)answer.whole[2]});
}

static bool recall_save(const char *text, dn_slot_request *request) {
    uint8_t *bytes = NULL;
    bool unpacked = dn_record_unpack(text, &bytes);

    if (unpacked) {
        request->size = arrlenu(bytes);
        arrput(bytes, 0);
        request->bytes = memcpy(dn_alloc(arrlenu(bytes)), bytes, arrlenu(bytes));
    }

    arrfree(bytes);
    return unpacked;
}

static bool recall_result(replayer *self, dn_slot_request *request) {
    if (peek(self)->kind == DN_RECORD_WRITTEN) {
        request->bytes = (uint8_t *)dn_string_copy(take(self).text);
    }

    return request->bytes != NULL;
}

static bool recall_slot(dn_slot_request *request, void *user) {
    replayer *self = user;
    if (request->use == DN_SLOT_RESULT) {
        return recall_result(self, request);
    }

    bool in_play = self->driver.in_play;
    uint64_t question = in_play ? ++self->driver.questions : 0;

    if (request->use == DN_SLOT_FIND) {
        return in_play && is_next(self, DN_RECORD_FOUND, question) && play_next(self);
    }

    /* A save from outside play has no `writing` line. From version 2, its end has a line. */
    if (request->use == DN_SLOT_WRITE) {
        request->is_pending = in_play
                                  ? is_next(self, DN_RECORD_WRITING, question) && play_next(self)
                                  : self->recording.version > 1;
    }

    if (in_play && is_next(self, DN_RECORD_FAILED, question)) {
        return dn_fail("%s", take(self).text);
    }

    if (request->use == DN_SLOT_WRITE || request->use == DN_SLOT_PUT ||
        request->use == DN_SLOT_DELETE) {
        return true;
    }

    return in_play && is_next(self, DN_RECORD_READ, question)
               ? recall_save(take(self).text, request)
               : dn_fail("the recorded run did not read it here");
}

static char *recall_clipboard(dn_replay_driver *driver) {
    replayer *self = (replayer *)driver;
    uint64_t question = driver->in_play ? ++driver->questions : 0;

    if (question && is_next(self, DN_RECORD_FAILED, question)) {
        dn_fail("%s", take(self).text);
        return NULL;
    }

    bool is_recorded = question && is_next(self, DN_RECORD_CLIPBOARD, question);
    return dn_string_copy(is_recorded ? take(self).text : "");
}

static void refuse_reload(const char *name, void *user) {
    dn_fail("the asset %s changed during the replay", name);
    fail(user);
}

static void destroy(dn_replay_driver *driver) {
    replayer *self = (replayer *)driver;

    dn_recording_free(&self->recording);
    dn_words_free(&self->words);
    arrfree(self->reader.scratch);
    arrfree(self->spare_scratch);
    dn_free(self);
}

static bool suits_game(const replayer *self) {
    const dn_replay_desc *game = &self->driver.game;

    if (strcmp(self->recording.game, game->name) != 0) {
        return dn_fail("%s: the recording is of another game, \"%s\"; this is \"%s\"",
                       self->driver.game.path, self->recording.game, game->name);
    }

    if (dn_recording_check_assets(&self->recording, game->asset_folder)) {
        return true;
    }

    if (game->keep_going) {
        dn_log(DN_LOG_WARNING, "%s: %s", self->driver.game.path, dn_error());
        return true;
    }

    return dn_fail("%s: %s; --keep-going plays it all the same", self->driver.game.path,
                   dn_error());
}

static void check_engine(replayer *self) {
    const char *engine = self->recording.engine;

    self->is_of_other_engine = engine && strcmp(engine, dn_replay_engine_version()) != 0;
    if (self->is_of_other_engine) {
        dn_log(DN_LOG_INFO,
               "%s: was made with Dunlin %s, and this is %s, so its input is played without "
               "comparing hashes",
               self->driver.game.path, engine, dn_replay_engine_version());
    }
}

dn_replay_driver *dn_replayer_create(const dn_replay_desc *desc) {
    static const dn_replay_hooks hooks = {
        .connect = connect_to,
        .start = start,
        .run_commands = run_commands,
        .begin_tick = begin_tick,
        .end_tick = end_tick,
        .finish = finish,
        .destroy = destroy,
        .run_outside_command = run_outside_command,
        .clipboard = recall_clipboard,
        .stack = {.pointer = recall_pointer,
                  .finger = recall_finger,
                  .leaving = recall_leaving,
                  .slot = recall_slot},
        .resources = {.reloading = refuse_reload, .progress = recall_progress},
    };

    replayer *self = dn_alloc(sizeof *self);
    self->driver = (dn_replay_driver){.hooks = &hooks, .game = *desc};

    if (!dn_recording_load(&self->recording, self->driver.game.path) || !suits_game(self)) {
        destroy(&self->driver);
        return NULL;
    }

    check_engine(self);
    self->reader = dn_recording_reader(&self->recording);
    return &self->driver;
}
