/* Before version 1, waves, groups and routes were arrays, which were filled from the start. */
#include "migrate.h"

#include "battle/battle.h"

#include <string.h>

typedef struct OldWave {
    float toughness;
    Group groups[4];
} OldWave;

typedef struct OldLevel {
    OldWave waves[16];
} OldLevel;

typedef struct OldBattle {
    int route_count;
    Route routes[4];
} OldBattle;

DN_TYPE_DEFINE(OldWave,
               DN_FIELDS(DN_FIELD(OldWave, toughness), DN_STRUCT_FIELD(OldWave, groups, Group)));
DN_TYPE_DEFINE(OldLevel, DN_FIELDS(DN_STRUCT_FIELD(OldLevel, waves, OldWave)));
DN_TYPE_DEFINE(OldBattle, DN_FIELDS(DN_FIELD(OldBattle, route_count),
                                    DN_STRUCT_FIELD(OldBattle, routes, Route)));

/* The waves ended at the first without enemies. */
static void list_waves(dn_registry *world, const OldLevel *was, Level *level) {
    DN_LIST_CLEAR(level->waves);

    for (size_t i = 0; i < DN_COUNT_OF(was->waves); i++) {
        const OldWave *old = &was->waves[i];
        Wave wave = {.toughness = old->toughness > 0 ? old->toughness : 1};

        for (size_t j = 0; j < DN_COUNT_OF(old->groups); j++) {
            if (old->groups[j].count > 0) {
                DN_LIST_APPEND(world, wave.groups, old->groups[j]);
            }
        }

        if (DN_LIST_COUNT(world, wave.groups) == 0) {
            return;
        }

        DN_LIST_APPEND(world, level->waves, wave);
    }
}

bool migrate_save(const dn_migration *old) {
    for (size_t i = 0; i < dn_migration_count(old, "Level"); i++) {
        OldLevel was;
        dn_entity owner;

        dn_migration_read(old, "Level", i, DN_TYPE(OldLevel), &was, &owner);
        if (DN_HAS(old->world, owner, Level)) {
            list_waves(old->world, &was, DN_MUT(old->world, owner, Level));
        }
    }

    if (old->scene && strcmp(old->scene->name, "game") == 0 &&
        dn_migration_count(old, "Battle") > 0) {
        Battle *battle = old->state;
        OldBattle was;

        dn_migration_read(old, "Battle", 0, DN_TYPE(OldBattle), &was, NULL);
        DN_LIST_CLEAR(battle->routes);

        for (int i = 0; i < was.route_count && i < (int)DN_COUNT_OF(was.routes); i++) {
            DN_LIST_APPEND(old->world, battle->routes, was.routes[i]);
        }
    }

    return true;
}
