/* A game for the tests of prefabs. */
#ifndef DUNLIN_TESTS_APP_PREFAB_GAME_H
#define DUNLIN_TESTS_APP_PREFAB_GAME_H

#include "unit/app/rig.h"

typedef struct Health {
    float hp, max;
} Health;

typedef struct Weapon {
    int damage;
    float range;
    uint8_t element;
    dn_entity target;
    char label[8];
} Weapon;

typedef struct Shield {
    float hp;
} Shield;

DN_TYPE_DECLARE(Health);
DN_TYPE_DECLARE(Weapon);
DN_TYPE_DECLARE(Shield);
DN_TAG_DECLARE(Flying);

extern const dn_vec2 here;
extern dn_app *game;
extern dn_registry *world;

void open_level(void);

/* Writes NAME.prefab.json, from JSON in which ' stands for ". */
dn_id write_prefab(const char *name, const char *format, ...) DN_PRINTF(2, 3);
dn_id write_crab(int hp, int max);
dn_id write_tower(int range);

void reload(void);
void assert_health(dn_entity entity, float hp, float max);
dn_entity spawn_overriding(dn_id prefab, const char *field, const char *text);

#endif
