/* A game with one scene, "inn", for sequences to play in. It has the entities "hero", at (0, 0),
 * and "ada", at (30, 40), and a command, `note WORD`, that leaves a note with the number of the
 * step. */
#ifndef TESTS_UNIT_SEQUENCE_INN_H
#define TESTS_UNIT_SEQUENCE_INN_H

#include "unit/app/rig.h"

typedef struct Story {
    int gold;
    float luck;
    bool met;
    int quest; /* unasked, asked or done */
    char name[24];
    DN_LIST(dn_id) bag;
} Story;

extern dn_app_desc inn;
extern dn_app *game;
extern dn_scene_fn *on_enter;

/* Starts it with a user folder and any further flags, after ending the last run. */
#define INN_START(...) \
    inn_start((const char *[]){"--user-dir", test_path("user"), __VA_ARGS__, NULL})
void inn_start(const char *const *flags);
void inn_end(void);

/* Writes a file, with each ' made a ". The second writes these steps as "a.sequence.json". */
void write_json(const char *name, const char *text);
void write_steps(const char *steps);

/* Writes the steps, starts the game, and runs the step in which they begin, which is step 0. */
void play(const char *steps);

dn_scene *scene(void);
Story *story(void);
dn_vec2 position_of(const char *name);

/* The text of a node, or "-" if it does not show. */
const char *shown(const char *id);

/* Presses a key, and runs a frame. */
void press(const char *key);

#endif
