/* Play scripts (--script). A script is a text file of steps that stands in for a player: it presses
 * keys, clicks widgets, runs commands and says what it expects to see. docs/scripts.md lists them.
 *
 * The app gives the script a turn between ticks. A step is a named command (event/commands.h), and
 * most wait a tick for their effect. Input is sent as raw events, so that it takes the same path as
 * a player's, into a recording too.
 *
 * script.c reads the lines and keeps time, input.c has the steps that make events, and expect.c has
 * what can be expected. desktop.c has both for the window, the clipboard and the like. */
#ifndef DUNLIN_SCRIPT_SCRIPT_H
#define DUNLIN_SCRIPT_SCRIPT_H

#include "scene/stack.h"

typedef struct dn_script dn_script;

/* What a script is played on. Each function is given `user`. */
typedef struct dn_script_host {
    dn_scene_stack *stack;
    dn_renderer *renderer;
    bool is_paused; /* so that a change of scene is not waited for */

    void (*send)(void *user, const dn_raw_event *event);
    void (*catch_up)(void *user); /* brings the UI up to date with the last tick */
    bool (*run)(void *user, const char *const *words, int count);
    bool (*screenshot)(void *user, const char *path);
    dn_ui *(*overlay)(void *user); /* a UI above all the scenes, or NULL */
    void *user;
} dn_script_host;

/* Fails with NULL if the file cannot be read. */
dn_script *dn_script_open(const char *path);
void dn_script_close(dn_script *script);

/* Call it before the first tick and after each. It plays steps until one has to wait, and fails,
 * naming the line, if one does. */
bool dn_script_play(dn_script *script, const dn_script_host *host);

/* Makes the present step fail, because a command or a scene change that followed it did. */
void dn_script_note_failure(dn_script *script, const char *what);

bool dn_script_has_ended(const dn_script *script);

/* For when the app has ended: fails if steps were never played. */
bool dn_script_check_complete(dn_script *script);

#endif
