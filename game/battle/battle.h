/* The rules of a battle. Each part in this folder adds its own systems and listeners. None reads
 * input, draws or makes a sound: they announce what happens through events.h. */
#ifndef TIDELINE_BATTLE_BATTLE_H
#define TIDELINE_BATTLE_BATTLE_H

#include "battle/level.h"
#include "battle/towers.h"

/* The bits of the prefabs' collider layers. */
enum {
    COLLIDER_ENEMY = 1,
    COLLIDER_PLOT = 2,
    COLLIDER_TOWER = 4 /* only casts shadows */
};

typedef enum Outcome {
    OUTCOME_OPEN,
    OUTCOME_WON,
    OUTCOME_LOST
} Outcome;

typedef struct Route {
    dn_entity by_land, by_air; /* paths */
} Route;
DN_TYPE_DECLARE(Route);

/* The `game` scene's state. */
typedef struct Battle {
    int gold;
    int wave;         /* how many have begun */
    float until_wave; /* seconds, which pass once the last wave is all ashore */
    int stopped;      /* enemies */
    int eggs_at_start;
    Outcome outcome;

    dn_entity level; /* it has the Level */
    dn_entity map;
    DN_LIST(Route) routes;
    dn_id damage_types[TOWER_KIND_COUNT]; /* where not zero, these replace the prefabs' */
} Battle;
DN_TYPE_DECLARE(Battle);

/* Places a level, counted from 1, and adds all of the rules. Fails if its files are at fault. */
bool add_battle(dn_scene *scene, int level);

const Level *level_of(const dn_scene *scene);

/* Routes count from zero, and any number stands for one: they are taken in turn. */
int route_index(const dn_scene *scene, int number);

/* Where an entity stands in the world. */
dn_vec2 position_of(const dn_registry *world, dn_entity entity);

#endif
