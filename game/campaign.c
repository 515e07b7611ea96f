#include "campaign.h"

#include <stdio.h>

DN_TYPE_DEFINE(Campaign, DN_FIELDS(DN_ARRAY_FIELD(Campaign, waves)));

BattleKey battle_key(int level) {
    BattleKey key;

    snprintf(key.text, sizeof key.text, "level%d", level);
    return key;
}
