/* Health, and what attacks do to it. No code knows the damage types: each is a prefab in
 * prefabs/damage/ with a DamageRule, which is looked up as an attack lands. */
#ifndef TIDELINE_BATTLE_DAMAGE_H
#define TIDELINE_BATTLE_DAMAGE_H

#include <dunlin/dunlin.h>

/* It counts what is lost, so that an edit to `points` reaches enemies that are already hurt. */
typedef struct Health {
    float points;
    float armour;    /* is taken from every hit */
    float toughness; /* its wave's, which multiplies the points */
    float lost;
} Health;
DN_TYPE_DECLARE(Health);

typedef struct DamageRule {
    dn_string name;
    float scale;        /* multiplies an attack's damage */
    float armour_share; /* how much of the armour counts */
    float least;        /* the share that gets through any armour */

    int burns;          /* if not zero, the damage comes in this many parts */
    float burn_seconds; /* before each part */
    float slow;         /* the share of its speed that the enemy loses */
    float slow_seconds;

    dn_color color; /* of its numbers */
    dn_id impact;   /* particles */
} DamageRule;
DN_TYPE_DECLARE(DamageRule);

typedef struct Attack {
    float damage;
    dn_id type;
    float splash; /* the radius within which it hits everything; zero hits only its target */
    bool hits_air;
} Attack;
DN_TYPE_DECLARE(Attack);

/* These three come and go often, so they are sparse. */

typedef struct Burning {
    float damage; /* still to come */
    int parts;
    float interval, until_part;
    dn_id type;
} Burning;
DN_TYPE_DECLARE(Burning);

typedef struct Slowed {
    float share;
    float seconds_left;
} Slowed;
DN_TYPE_DECLARE(Slowed);

DN_TAG_DECLARE(Dead);

void add_damage(dn_scene *scene);

float full_health(const Health *health);
float health_left(const Health *health);

/* What is left of an attack's damage after its rule and the armour. */
float damage_through(const DamageRule *rule, float damage, float armour);

/* Whether the entity is a living enemy that the attack can reach. */
bool can_hit(const dn_registry *world, const Attack *attack, dn_entity entity);

/* Lands an attack on its target, which may be gone, or with a splash around `ground`. Structural.
 */
void strike(dn_scene *scene, const Attack *attack, dn_entity target, dn_vec2 ground);

#endif
