/* The app's state: what the menus know of the battles that the player has left unfinished. The
 * battles themselves are kept scenes, one for each level. */
#ifndef TIDELINE_CAMPAIGN_H
#define TIDELINE_CAMPAIGN_H

#include "battle/level.h"

typedef struct Campaign {
    int waves[LEVEL_COUNT]; /* that each level's latest battle has reached */
} Campaign;
DN_TYPE_DECLARE(Campaign);

/* The key under which a level's battle is kept. Levels count from 1. */
typedef struct BattleKey {
    char text[24];
} BattleKey;

BattleKey battle_key(int level);

#endif
