/* The inside of a script, shared by its player and its words. */
#ifndef DUNLIN_SCRIPT_STATE_H
#define DUNLIN_SCRIPT_STATE_H

#include "event/words.h"
#include "script/script.h"

enum {
    DN_SCRIPT_FINGER_LIMIT = 10,
    DN_SCRIPT_PAD = 1 << 30, /* a device number that no real pad has */
};

struct dn_script {
    dn_script_host host;
    const char *path;
    char *text;
    char *rest; /* the lines that have not been played */
    int line;   /* of the present step */

    /* The script's own words, and those that follow `expect`. */
    dn_commands *steps;
    dn_commands *expectations;
    dn_words words;

    int ticks_to_wait;
    int ticks_to_await; /* before the present `await` gives up; zero in any other step */
    bool waits_for_scenes;
    dn_raw_event release; /* ends the present tap; it has no kind if there is none */
    const char *failure;  /* what failed in a tick, such as "a command" */
    bool ended;

    unsigned modifiers; /* that `down` is holding */
    dn_vec2 pointer;
    bool has_pad;
    dn_raw_event fingers[DN_SCRIPT_FINGER_LIMIT]; /* the last event of each; `down` while it is */
};

/* Makes the step last for a tick, and then until any scene change is over. */
void dn_script_await_effect(dn_script *script);

/* Sends an event as the player, and awaits its effect. */
void dn_script_send(dn_script *script, dn_raw_event event);

/* Fails, quoting both, unless they are the same. */
bool dn_script_compare(const char *expected, const char *found);

/* Counted from the top. Past the bottom there is NULL. */
dn_scene *dn_script_scene(const dn_script *script, int depth);

/* Finds a widget in the topmost scene that has it. */
bool dn_script_find_widget(const dn_script *script, const char *id, dn_ui **ui, dn_node *node);

/* Each list ends with a NULL name. A call's `user` is the script. */
extern const dn_command_desc dn_script_input_steps[];
extern const dn_command_desc dn_script_expectations[];
extern const dn_command_desc dn_script_desktop_steps[];
extern const dn_command_desc dn_script_desktop_expectations[];

#endif
