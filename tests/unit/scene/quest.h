/* A game of rooms, for the tests of the app's state, kept scenes and whole games. Its hooks leave
 * notes such as "enter:cave". */
#ifndef TESTS_UNIT_SCENE_QUEST_H
#define TESTS_UNIT_SCENE_QUEST_H

#include "unit/app/rig.h"

/* Each room that enters counts a visit and adds its key to the diary, and each step of a room earns
 * a coin. */
typedef struct Party {
    int gold, visits;
    dn_string diary;
    const char *scratch; /* unsaved */
} Party;

typedef struct RoomArgs {
    int door;
} RoomArgs;

typedef struct Room {
    int steps, door, pauses;
    DN_LIST(int) latest; /* the numbers of its last three steps */
    int *own;            /* unsaved: `enter` allocates it, and `leave` frees it */
} Room;

typedef struct Rat {
    int roll;
    dn_string name;
    const Room *room; /* unsaved: an add hook sets it */
} Rat;

DN_TYPE_DECLARE(Party);
DN_TYPE_DECLARE(RoomArgs);
DN_TYPE_DECLARE(Room);
DN_TYPE_DECLARE(Rat);

/* "title" is first. A "room" has a button, a system "breed" that adds a rat with a tail in every
 * eighth step, and a `pause` that switches that off. "pause" and "menu" lie over it, and "menu" is
 * unsaved. "vault" and "popup" have state that is not described, and "popup" shows what is below.
 * Leaving a room costs 1,000 gold if `leaving_costs` is set. */
extern dn_app_desc quest;
extern dn_app *game;
extern bool rooms_refuse, leaving_costs;
extern dn_scene_fn *on_enter, *on_step, *on_leave; /* each runs once, in a room */

/* Starts it with a user folder and any further flags, after ending the last run. */
#define QUEST_START(...) \
    quest_start((const char *[]){"--user-dir", test_path("user"), __VA_ARGS__, NULL})
void quest_start(const char *const *flags);
void quest_end(void);

dn_scene *quest_top(void);
Party *quest_party(void);
const char *quest_diary(void);
Room *quest_room(int depth);
uint64_t quest_hash(void);
bool quest_breeds(int depth);

#endif
