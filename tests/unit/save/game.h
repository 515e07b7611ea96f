/* A game for the tests of saves. In its scene "shore" everything happens: births, deaths, timers,
 * tweens and relayed events. Its first, "plain", does only what a case tells it to. */
#ifndef DUNLIN_TESTS_APP_SAVED_GAME_H
#define DUNLIN_TESTS_APP_SAVED_GAME_H

#include "unit/app/rig.h"

typedef struct Crab {
    int hp;
    dn_entity ally;
} Crab;

typedef struct Score {
    int points;
} Score;

typedef struct Tide {
    int births;
    dn_entity newest;
    const char *scratch; /* not described */
} Tide;

DN_TYPE_DECLARE(Crab);
DN_TYPE_DECLARE(Score);
DN_TYPE_DECLARE(Tide);
DN_TAG_DECLARE(Wet);

extern const dn_scene_desc plain, shore, menu;
extern dn_app *app;
extern dn_scene_fn *on_tick; /* runs once, in the next step of "plain" */
extern bool refuses_to_enter;

/* Starts the game, listing up to two more types. */
dn_registry *open_game(const dn_type *first, const dn_type *second);

/* Saves, and loads in a new run of the game. */
dn_registry *carry_over(const dn_type *first, const dn_type *second);

dn_scene *top(void);
uint64_t state_hash(void);

#endif
