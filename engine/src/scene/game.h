/* A snapshot of the whole game: the campaign, each scene on the stack, and what the stack is about
 * to do. game.c captures, hashes and compares, and game_restore.c puts one back. */
#ifndef DUNLIN_SCENE_GAME_H
#define DUNLIN_SCENE_GAME_H

#include "dunlin/game.h"
#include "scene/stack_state.h"

/* All that it takes to make a scene again after it has left. */
typedef struct dn_scene_moment {
    const dn_scene_desc *desc;
    const char *name; /* which, unlike the desc, outlives the app */
    uint64_t serial;
    int64_t ticks;
    char key[DN_SCENE_KEY_SIZE];
    char *args; /* an array of core/array.h */
    dn_snapshot *snapshot;
} dn_scene_moment;

/* The lists are arrays of core/array.h. */
struct dn_game_snapshot {
    uint64_t stack; /* its identity; zero if nothing has been captured */
    dn_campaign_copy campaign;
    dn_scene_moment *scenes; /* bottom first */

    dn_snapshot *events; /* has only those that wait on the app's bus */
    dn_request *changes; /* that wait, apart from loads; they own their values and nothing else */
    dn_running_transition transition;
    dn_loading loading;
};

/* These do not check that the stack is at rest. The first fails if a scene is not. */
bool dn_scene_stack_capture(const dn_scene_stack *stack, dn_game_snapshot *snapshot);
bool dn_scene_stack_restore(dn_scene_stack *stack, const dn_game_snapshot *snapshot);

/* Refuses, on behalf of `call`, unless the stack is between its ticks, updates and draws. */
bool dn_scene_stack_check_at_rest(const dn_scene_stack *stack, const char *call);

/* The memory that it holds, without the kept scenes that it shares. Zero for NULL. */
size_t dn_game_snapshot_size(const dn_game_snapshot *snapshot);

/* As dn_snapshot_warm, for each scene. */
void dn_game_snapshot_warm(dn_game_snapshot *snapshot, const dn_game_snapshot *model,
                           size_t shares);

/* Appends copies of the changes that are not loads, with no preload begun. */
void dn_copy_changes(dn_request **to, const dn_request *from);

#endif
