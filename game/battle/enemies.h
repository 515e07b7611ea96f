/* Enemies follow a route to the nests. Their prefabs are in prefabs/enemies/. */
#ifndef TIDELINE_BATTLE_ENEMIES_H
#define TIDELINE_BATTLE_ENEMIES_H

#include <dunlin/dunlin.h>

enum {
    CROWD_LIMIT = 256
};

typedef struct Enemy {
    dn_string name, about;
    dn_id portrait; /* a clip of art/portraits.clips.json */
    float height;   /* from its feet to the top of its picture */
    float body;     /* from its feet to where shots are aimed */

    int bounty;
    int eggs; /* that it takes */
    bool flies;
    dn_id brood; /* a prefab: what comes out when it dies */
    int brood_size;

    int route; /* set as it is spawned */
} Enemy;
DN_TYPE_DECLARE(Enemy);

typedef struct Arrival {
    dn_id prefab;
    int route;      /* from zero */
    float distance; /* along it */
    float toughness;
    int place; /* in its group, which says on which side of the track it walks */
} Arrival;

void add_enemies(dn_scene *scene);

/* Null if the prefab is not an enemy's, which is logged. Structural. */
dn_entity spawn_enemy(dn_scene *scene, const Arrival *arrival);

/* Sends every enemy back to the start of its route, unhurt. */
void reset_enemies(dn_scene *scene);

/* Whether the entity is an enemy that has health left. */
bool is_threat(const dn_registry *world, dn_entity entity);

/* Lists the enemies that a circle on the ground touches, and returns how many. */
size_t find_enemies(dn_registry *world, dn_vec2 center, float radius, dn_entity found[CROWD_LIMIT]);

/* Where shots at an enemy are aimed. */
dn_vec2 body_of(const dn_registry *world, dn_entity enemy);

#endif
