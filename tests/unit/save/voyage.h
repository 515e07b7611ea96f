/* A game with a summary and the ready-made menus, for the tests of lists of slots. Its scene "sea"
 * is blue with a white square in the middle; "pause" is a red veil over that; "save" and "load" are
 * the menus. */
#ifndef TESTS_UNIT_SAVE_VOYAGE_H
#define TESTS_UNIT_SAVE_VOYAGE_H

#include "unit/app/rig.h"

/* Both the app's state and the summary. */
typedef struct Sailor {
    char name[8];
    int wage;
} Sailor;

typedef struct Logbook {
    char place[24];
    int day;
    dn_string ship;
    DN_LIST(Sailor) crew;
} Logbook;

enum {
    VOYAGE_STALE_DAY = -1 /* on which the summary is given a string of the wrong pool */
};

extern dn_app *voyage;
extern dn_save_menu_desc voyage_menu; /* each start clears it */
extern int voyage_draws;              /* of the sea */

void voyage_start(const char *flag, const char *value);
dn_scene *voyage_top(void);
Logbook *voyage_logbook(void);

void voyage_save(const char *slot, const char *place, int day);

/* Changes a byte near the end of a slot's file. */
void voyage_damage(const char *slot);

#endif
