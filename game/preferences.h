/* Tideline's own settings, which the engine saves with the rest. */
#ifndef TIDELINE_PREFERENCES_H
#define TIDELINE_PREFERENCES_H

#include "battle/level.h"

enum {
    LONGEST_NAME = 16
};

typedef struct Preferences {
    char name[LONGEST_NAME * 4 + 1]; /* a character takes up to four bytes */
    int stars[LEVEL_COUNT];          /* the most that each level has given */
} Preferences;
DN_TYPE_DECLARE(Preferences);

/* What the player is called, or a stand-in, as a phrase's {name}. */
dn_phrase_value player_name(const dn_scene *scene);

#endif
