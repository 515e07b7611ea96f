/* Checking a game's assets without playing it, for `dunlin check` and a game's --check.
 *
 * A check has no readers of its own. It loads each file through the loader that the game would use,
 * and then whatever the file refers to. Meanwhile it asks the JSON readers to go on past faults
 * (data/json_faults.c), so that one run lists them all, and it counts what reaches the log.
 *
 * check.c begins and ends a check and keeps its totals. files.c tells what each file is, and loads
 * it. */
#ifndef DUNLIN_CHECK_CHECK_H
#define DUNLIN_CHECK_CHECK_H

#include "core/id_map.h"
#include "core/log_sink.h"
#include "scene/stack.h"

typedef struct dn_check {
    dn_log_sink sink; /* where the log went before */
    dn_id_map seen;   /* the hashes of messages */
    dn_id_map faults; /* by the hash of a file's path, how many have been gone past */
    int errors, warnings;
    int files;
    char **shaders; /* their paths on disk */
} dn_check;

/* The game that is checked, with its loaders and types in place. */
typedef struct dn_checked_game {
    const char *asset_folder, *config, *manifest; /* the last two may be NULL */
    dn_resources *resources;
    dn_controls *controls;
    dn_catalog *catalog;
    dn_id theme;
    const dn_scene_desc *const *scenes;
    size_t scene_count;

    /* Reads a config file as a starting game would, and gives the theme that it names. */
    bool (*read_config)(const char *asset_folder, const char *name, dn_id *theme);

    const dn_type *state; /* of the app, or NULL */
} dn_checked_game;

typedef struct dn_check_file {
    char *name;    /* within the asset folder */
    bool is_named; /* it was asked for, rather than found in a folder, so it must be an asset */
} dn_check_file;

/* Until it ends, a check counts the log's errors and warnings, and drops any that is repeated. */
void dn_check_begin(dn_check *check);

/* A `partial` game is a stand-in, which lacks the real one's own types and loaders. */
void dn_check_files(dn_check *check, const dn_checked_game *game, bool partial,
                    const dn_check_file *files, size_t count);

/* Checks the whole asset folder, the scenes' preloads, and the types that the game may save. */
void dn_check_game(dn_check *check, const dn_checked_game *game);

/* Call it once no renderer is left: it compiles the shaders, in a window of its own. Prints the
 * totals, and returns whether there was no error. */
bool dn_check_end(dn_check *check);

/* While `excused`, this thread's readers go past faults in silence: for a file that a check leans
 * on, whose faults it reports at another time. */
void dn_check_excuse_faults(bool excused);

/* A dn_json_fault_fn, whose user is the check. It logs the fault, up to a limit for each file. */
bool dn_check_report_fault(const char *file, void *user);

#endif
