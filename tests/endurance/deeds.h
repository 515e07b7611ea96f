/* What a run has to reach, besides every scene. A deed counts when the game or the engine is seen
 * to take it up, wherever that can be told from the player merely trying. */
#ifndef TESTS_ENDURANCE_DEEDS_H
#define TESTS_ENDURANCE_DEEDS_H

#include <stdint.h>

enum {
    MOST_OWN_DEEDS = 6
};

typedef enum deed {
    DID_KEY,
    DID_PAD,
    DID_UNPLUG,
    DID_CLICK,
    DID_WHEEL,
    DID_TYPE,
    DID_TOUCH_PLAY,
    DID_TOUCH_TWICE,
    DID_TOUCH_WIDGET,
    DID_DRAG,
    DID_DRAG_BY_FINGER,
    DID_DRAG_BY_FOCUS,
    DID_DROP,
    DID_RESIZE,
    DID_LOSE_FOCUS,
    DID_READ_CLIPBOARD,
    DID_DROP_FILE,
    DID_DROP_UNREADABLE,
    DID_CHANGE_LANGUAGE,
    DID_MIRROR,
    DID_DRAW,
    DID_SAVE,
    DID_SAVE_IN_BACKGROUND,
    DID_LOAD,
    DID_DAMAGE_SAVE,
    DID_RESUME_KEPT,
    DID_FINISH_SEQUENCE,
    DID_RESUME_SEQUENCE,
    DID_SLEEP_MAP,
    DID_USE_PANEL,
    DID_EDIT,
    DID_EDIT_LIST,
    DID_REWIND,
    DID_REWIND_ACROSS,
    DID_RESTORE,
    DID_RELOAD,
    DID_BREAK_ASSET,
    DID_OWN, /* the first of those that a guide names */
    DEED_COUNT = DID_OWN + MOST_OWN_DEEDS
} deed;

/* Sets of deeds, by what a game must have for them to be possible. */
#define DEED(kind) (UINT64_C(1) << (kind))
#define OF_DRAGS \
    (DEED(DID_DRAG) | DEED(DID_DRAG_BY_FINGER) | DEED(DID_DRAG_BY_FOCUS) | DEED(DID_DROP))
#define OF_LANGUAGES (DEED(DID_CHANGE_LANGUAGE) | DEED(DID_MIRROR))
#define OF_SEQUENCES (DEED(DID_FINISH_SEQUENCE) | DEED(DID_RESUME_SEQUENCE))
#define OF_ASSETS (DEED(DID_RELOAD) | DEED(DID_BREAK_ASSET))

/* Those that are asked only of a game whose guide lists them. */
#define OF_SOME_GAMES                                                              \
    (OF_DRAGS | OF_LANGUAGES | OF_SEQUENCES | OF_ASSETS | DEED(DID_TOUCH_WIDGET) | \
     DEED(DID_READ_CLIPBOARD) | DEED(DID_SLEEP_MAP) | DEED(DID_EDIT_LIST))

#endif
