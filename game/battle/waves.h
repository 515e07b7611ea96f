/* Waves come after a rest, or when the player calls them. */
#ifndef TIDELINE_BATTLE_WAVES_H
#define TIDELINE_BATTLE_WAVES_H

#include "battle/enemies.h"
#include "battle/level.h"

/* A group that is coming ashore. Its count and its delay run down. */
typedef struct Landing {
    Group group;
    float toughness;
} Landing;
DN_TYPE_DECLARE(Landing);

void add_waves(dn_scene *scene);
int count_waves(const dn_scene *scene);

/* The wave that the rest is counting down to. NULL while one is landing, and after the last. */
const Wave *waiting_wave(const dn_scene *scene);

/* What a group is made of. NULL if it is empty, or if its prefab is not an enemy's. */
const Enemy *enemy_of(dn_registry *world, const Group *group);

/* The gold for calling that wave now. */
int early_bonus(const dn_scene *scene);

/* Begins the waiting wave, if there is one. */
void call_wave(dn_scene *scene);

bool all_waves_are_ashore(const dn_scene *scene);

#endif
