/* Recording a run, and replaying it. Play is deterministic, so a recording holds no state: only
 * what reached play from outside, and hashes to check the replay by. docs/replay.md has the format.
 *
 * A driver stands wherever something comes in: each tick's input, commands, the screen's size,
 * settings, background loads and saves. The recorder (--record) writes each down as it passes. The
 * replayer (--replay) discards the real thing and supplies what was written. Without either flag
 * there is no driver.
 *
 * A key press, for example, is an action by the time that it gets here. The app hands the tick's
 * dn_input_frame to the recorder's `begin_tick`; held_input.c turns what has changed into an
 * `action` record; record.c prints that as a line; and writer.c flushes it before any scene steps.
 * In a replay, recording.c reads the line, and held_input.c builds the same frame from it. */
#ifndef DUNLIN_REPLAY_DRIVER_H
#define DUNLIN_REPLAY_DRIVER_H

#include "event/commands.h"
#include "event/words.h"
#include "resource/replay_hooks.h"
#include "scene/stack.h"

enum {
    DN_SCENE_ARG_LIMIT = 64
};

/* How a run is asked to begin. A recorder writes it down, and a replayer replaces it. */
typedef struct dn_launch {
    const char *scene; /* NULL for the game's first */
    const char *args[DN_SCENE_ARG_LIMIT];
    int arg_count;
    bool has_seed;
    uint64_t seed;
} dn_launch;

/* A dropped file: its bytes with a zero after them, or else why it could not be read. */
typedef struct dn_dropped {
    char *name;
    uint8_t *bytes;
    size_t size;
    char *error;
} dn_dropped;

/* What a driver knows of the game. All that it points to must outlive the driver. */
typedef struct dn_replay_desc {
    const char *path; /* of the recording */
    int hash_every;   /* in ticks; zero goes by the number of entities */
    bool keep_going;  /* replay past a difference */

    const char *name, *first_scene;
    const char *asset_folder, *config, *manifest; /* the last two may be NULL */
    const dn_type *settings_type;                 /* NULL if the game has none */
    void *settings;
    dn_commands *commands;
    dn_launch *launch;
    bool *ended; /* whether the run is over, which a replay also sets */

    void (*deliver_drop)(void *user, const dn_dropped *file);
    void *user;
} dn_replay_desc;

typedef struct dn_replay_driver dn_replay_driver;

/* Where the recorder and the replayer differ. The app calls the first seven in order, and the three
 * about ticks again for each. */
typedef struct dn_replay_hooks {
    /* Through dn_replay_connect. Learns or decides the launch and what the stack is made from. */
    bool (*connect)(dn_replay_driver *driver, dn_scene_stack_desc *stack, int tick_rate);

    /* Just before the first scene is asked for. `end_tick` follows that too. */
    bool (*start)(dn_replay_driver *driver, dn_scene_stack *stack, bool has_saves);

    /* In place of dn_commands_flush, with its result. */
    bool (*run_commands)(dn_replay_driver *driver);

    /* Takes the player's input, and returns what the scenes are to get. */
    const dn_input_frame *(*begin_tick)(dn_replay_driver *driver, const dn_input_frame *input);
    void (*end_tick)(dn_replay_driver *driver);

    /* Returns whether all went well, having logged anything that did not. It may be repeated. */
    bool (*finish)(dn_replay_driver *driver);

    /* After the stack and the cache. */
    void (*destroy)(dn_replay_driver *driver);

    /* For a command that does not come from play itself. */
    bool (*run_outside_command)(dn_replay_driver *driver, const char *const *words, int count);

    /* For a file that the player has dropped. A replay takes none, and has NULL. */
    void (*drop)(dn_replay_driver *driver, const dn_dropped *file);

    /* In place of dn_clipboard_read. */
    char *(*clipboard)(dn_replay_driver *driver);

    /* Each of these is given the driver as its `user`. */
    dn_scene_replay_hooks stack;
    dn_resource_replay_hooks resources;
} dn_replay_hooks;

struct dn_replay_driver {
    const dn_replay_hooks *hooks;
    dn_replay_desc game;
    dn_renderer *renderer;
    dn_scene_stack *stack;
    bool in_play;       /* during the start, a tick or a command, rather than between them */
    uint64_t questions; /* that play has asked of the outside since the last tick began */
};

/* The second fails with NULL. */
dn_replay_driver *dn_recorder_create(const dn_replay_desc *desc);
dn_replay_driver *dn_replayer_create(const dn_replay_desc *desc);

/* Hooks the driver into the commands, the cache and the stack, just before the stack is made. */
bool dn_replay_connect(dn_replay_driver *driver, dn_scene_stack_desc *stack, int tick_rate);

/* Runs a command as a part of play. */
bool dn_replay_run(dn_replay_driver *driver, const char *const *words, int count);

/* Hands a dropped file to the game as a part of play. */
void dn_replay_deliver_drop(dn_replay_driver *driver, const dn_dropped *file);

/* Dunlin's version, as a recording gives it. */
const char *dn_replay_engine_version(void);

#endif
