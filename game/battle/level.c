#include "battle/level.h"

#include <stdio.h>

// clang-format off
DN_TYPE_DEFINE(Group,
               DN_FIELDS(DN_ASSET_FIELD(Group, enemy, "prefab"),
                         DN_FIELD(Group, count, .max = 1000),
                         DN_FIELD(Group, gap, .max = 600),
                         DN_FIELD(Group, delay, .max = 600),
                         DN_FIELD(Group, route, .max = 99)));

DN_TYPE_DEFINE(Wave,
               DN_FIELDS(DN_FIELD(Wave, toughness, .min = 0.01, .max = 1000),
                         DN_STRUCT_LIST_FIELD(Wave, groups, Group)),
               DN_DEFAULTS(Wave, {.toughness = 1}));

DN_TYPE_DEFINE(Level,
               DN_FIELDS(DN_FIELD(Level, title, .translate = true),
                         DN_FIELD(Level, about, .translate = true),
                         DN_ASSET_FIELD(Level, map, "map"),
                         DN_ASSET_FIELD(Level, picture, "texture"),
                         DN_ASSET_FIELD(Level, music, "music"),
                         DN_FIELD(Level, gold, .max = 999999),
                         DN_FIELD(Level, refund, .max = 1),
                         DN_FIELD(Level, first_rest, .max = 3600),
                         DN_FIELD(Level, rest, .max = 3600),
                         DN_FIELD(Level, early_bonus, .max = 100),
                         DN_STRUCT_LIST_FIELD(Level, waves, Wave)));
// clang-format on

dn_id level_prefab(int number) {
    char path[64];

    snprintf(path, sizeof path, "prefabs/levels/level%d.prefab.json", number);
    return dn_asset(path);
}
