/* --check-rewind: taking each tick twice from a snapshot, to find play that snapshots do not hold.
 *
 * What lies outside the game must look the same to both takes, and be changed once:
 *
 *     the clipboard            the second take gets the first's answers, and copies nothing
 *     settings and cursors     go back with the snapshot
 *     the user folder          a tick that uses it is taken once
 *     sounds                   the second take finds the first's playing (audio/rollback.c)
 *     dropped files, rumble    come before the first take, and go out after the second */
#ifndef DUNLIN_APP_RETAKE_H
#define DUNLIN_APP_RETAKE_H

#include "dunlin/app.h"
#include "dunlin/game.h"
#include "input/drive.h"

typedef enum dn_take {
    DN_TAKE_NONE,
    DN_TAKE_FIRST,
    DN_TAKE_SECOND,
} dn_take;

/* All zero to begin with. The lists are arrays of core/array.h. */
typedef struct dn_retake {
    dn_game_snapshot *before, *first, *second;
    uint64_t ticks, compared;
    dn_take take; /* that is under way */

    /* As they were before the first take. */
    dn_settings settings;
    char *game_settings;
    dn_mouse_cursor cursors[DN_SCENE_LIMIT];

    char **pasted; /* what the first take read from the clipboard, in order */
    size_t pasted_again;
} dn_retake;

/* In place of dn_scene_stack_tick. Fails, naming the first field in which the two takes differ. */
bool dn_retake_tick(dn_app *app, const dn_input_frame *input);

/* In place of dn_clipboard_read, at any time. */
char *dn_retake_clipboard(dn_retake *retake);

void dn_retake_free(dn_retake *retake);

#endif
