/* A small game whose state depends on all that a recording has to carry. */
#ifndef TESTS_UNIT_REPLAY_TALLY_GAME_H
#define TESTS_UNIT_REPLAY_TALLY_GAME_H

#include "unit/app/rig.h"

typedef struct Tally {
    int jumps, holds, added, saves_failed, ticks_loading, ticks_with_save;
    dn_vec2 walked, aim, pointer, screen;
    float zoomed;
    uint64_t luck;
    char name[32];
    bool has_pad;
} Tally;
DN_TYPE_DECLARE(Tally);

typedef struct Taste {
    int bonus; /* what `add` adds on top */
} Taste;

/* Scenes: `field` (argument `start`), `form` (a text field that runs `name`), and `far`, which
 * preloads "a.slow". Commands: `add N`, `name TEXT`, `keep SLOT`, `forget SLOT`, `fetch` (preloads
 * "b.slow") and `echo` (adds 10, and queues `add 100`). Space jumps, WASD walks, the wheel zooms.
 */
extern const dn_app_desc tally_game;

/* What the bottom scene has counted. */
Tally *tally_of(dn_app *app);

/* Unless it is NULL, each step of `field` ends by calling this. */
extern dn_scene_fn *tally_meddler;

/* A ".slow" file is not decoded until this is true. */
extern _Atomic bool tally_may_decode;

/* Each makes an app with "run.rec" in the scratch folder, or fails the test. */
#define TALLY_RECORD(...) tally_open("--record", (const char *[]){__VA_ARGS__, NULL})
#define TALLY_REPLAY(...) tally_open("--replay", (const char *[]){__VA_ARGS__, NULL})
dn_app *tally_open(const char *flag, const char *const *flags);

/* Destroys the app, and returns what it had counted. */
Tally tally_close(dn_app *app);

/* Runs an app to its end, which must be a good one, and closes it. */
Tally tally_play(dn_app *app);

#endif
