#include "battle/damage.h"

#include "battle/battle.h"
#include "battle/enemies.h"
#include "battle/events.h"

// clang-format off
DN_TYPE_DEFINE(Health,
               DN_FIELDS(DN_FIELD(Health, points, .min = 1, .max = 1e6),
                         DN_FIELD(Health, armour, .max = 1e6),
                         DN_FIELD(Health, toughness, .min = 0.01, .max = 1000),
                         DN_FIELD(Health, lost, .max = 1e9)),
               DN_DEFAULTS(Health, {.points = 1, .toughness = 1}));

DN_TYPE_DEFINE(DamageRule,
               DN_FIELDS(DN_FIELD(DamageRule, name, .translate = true),
                         DN_FIELD(DamageRule, scale, .max = 100),
                         DN_FIELD(DamageRule, armour_share, .max = 100),
                         DN_FIELD(DamageRule, least, .max = 1),
                         DN_FIELD(DamageRule, burns, .max = 100),
                         DN_FIELD(DamageRule, burn_seconds, .max = 60),
                         DN_FIELD(DamageRule, slow, .max = 1),
                         DN_FIELD(DamageRule, slow_seconds, .max = 60),
                         DN_FIELD(DamageRule, color),
                         DN_ASSET_FIELD(DamageRule, impact, "particles")),
               DN_DEFAULTS(DamageRule, {.scale = 1, .armour_share = 1}));

DN_TYPE_DEFINE(Attack,
               DN_FIELDS(DN_FIELD(Attack, damage, .max = 1e6),
                         DN_ASSET_FIELD(Attack, type, "prefab"),
                         DN_FIELD(Attack, splash, .max = 2000),
                         DN_FIELD(Attack, hits_air)));

DN_TYPE_DEFINE(Burning,
               DN_FIELDS(DN_FIELD(Burning, damage),
                         DN_FIELD(Burning, parts, .min = 1),
                         DN_FIELD(Burning, interval),
                         DN_FIELD(Burning, until_part),
                         DN_ASSET_FIELD(Burning, type, "prefab")),
               .sparse = true);
// clang-format on

DN_TYPE_DEFINE(Slowed, DN_FIELDS(DN_FIELD(Slowed, share, .max = 1), DN_FIELD(Slowed, seconds_left)),
               .sparse = true);
DN_TAG_DEFINE(Dead, .sparse = true);

float full_health(const Health *health) {
    return health->points * health->toughness;
}

float health_left(const Health *health) {
    return full_health(health) - health->lost;
}

float damage_through(const DamageRule *rule, float damage, float armour) {
    float scaled = damage * rule->scale;
    return dn_fmax(scaled - armour * rule->armour_share, scaled * rule->least);
}

bool can_hit(const dn_registry *world, const Attack *attack, dn_entity entity) {
    return is_threat(world, entity) && (attack->hits_air || !DN_GET(world, entity, Enemy)->flies);
}

static void hurt(dn_scene *scene, EnemyHurt blow) {
    DN_MUT(scene->world, blow.enemy, Health)->lost += blow.damage;
    DN_EMIT(scene->bus, EnemyHurt, blow);
}

/* A second fire adds to what is left of the first, so none of either is wasted. */
static void ignite(dn_registry *world, dn_entity enemy, Burning fresh) {
    const Burning *burning = DN_GET(world, enemy, Burning);

    if (burning) {
        fresh.damage += burning->damage;
        fresh.until_part = burning->until_part;
    }

    DN_SET(world, enemy, Burning, fresh);
}

/* Slowing does not add up: the strongest holds. */
static void chill(dn_registry *world, dn_entity enemy, Slowed fresh) {
    const Slowed *slowed = DN_GET(world, enemy, Slowed);

    if (!slowed || slowed->share <= fresh.share) {
        DN_SET(world, enemy, Slowed, fresh);
    }
}

static void hit(dn_scene *scene, const Attack *attack, dn_entity enemy) {
    dn_registry *world = scene->world;
    const DamageRule *rule = DN_PREFAB_GET(world, attack->type, DamageRule);
    if (!rule || !can_hit(world, attack, enemy)) {
        return;
    }

    float damage = damage_through(rule, attack->damage, DN_GET(world, enemy, Health)->armour);
    float interval = rule->burn_seconds;

    if (rule->burns > 0) {
        ignite(world, enemy, (Burning){damage, rule->burns, interval, interval, attack->type});
    } else {
        bool blunted = 2 * damage < attack->damage * rule->scale;
        hurt(scene, (EnemyHurt){enemy, damage, attack->type, blunted});
    }

    if (rule->slow > 0) {
        chill(world, enemy, (Slowed){rule->slow, rule->slow_seconds});
    }
}

void strike(dn_scene *scene, const Attack *attack, dn_entity target, dn_vec2 ground) {
    dn_entity caught[CROWD_LIMIT] = {target};
    size_t count = 1;

    if (attack->splash > 0) {
        count = find_enemies(scene->world, ground, attack->splash, caught);
    }

    for (size_t i = 0; i < count; i++) {
        hit(scene, attack, caught[i]);
    }
}

static void burn(const dn_step *step) {
    Burning *fires = DN_COLUMN_MUT(step->batch, Burning);

    for (size_t i = 0; i < step->batch->count; i++) {
        Burning *fire = &fires[i];
        dn_entity enemy = step->batch->entities[i];

        fire->until_part -= step->dt;
        if (fire->until_part > 0 || !is_threat(step->world, enemy)) {
            continue;
        }

        float part = fire->damage / (float)fire->parts;
        hurt(step->user, (EnemyHurt){.enemy = enemy, .damage = part, .type = fire->type});
        fire->damage -= part;
        fire->until_part += fire->interval;

        if (--fire->parts <= 0) {
            DN_DEFER_REMOVE(step->world, enemy, Burning);
        }
    }
}

static void thaw(const dn_step *step) {
    Slowed *slowed = DN_COLUMN_MUT(step->batch, Slowed);

    for (size_t i = 0; i < step->batch->count; i++) {
        slowed[i].seconds_left -= step->dt;

        if (slowed[i].seconds_left <= 0) {
            DN_DEFER_REMOVE(step->world, step->batch->entities[i], Slowed);
        }
    }
}

static void set_pace(const dn_step *step) {
    const Slowed *slowed = DN_COLUMN(step->batch, Slowed);
    dn_follower *followers = DN_COLUMN_MUT(step->batch, dn_follower);

    for (size_t i = 0; i < step->batch->count; i++) {
        followers[i].pace = slowed ? 1 - slowed[i].share : 1;
    }
}

/* By health rather than by blow, so that an edit which lowers `points` kills too. */
static void mark_the_dead(const dn_step *step) {
    const Health *health = DN_COLUMN(step->batch, Health);

    for (size_t i = 0; i < step->batch->count; i++) {
        if (health_left(&health[i]) <= 0) {
            DN_DEFER_ADD(step->world, step->batch->entities[i], Dead);
        }
    }
}

void add_damage(dn_scene *scene) {
    const dn_system_desc systems[] = {
        {.name = "burning", .run = burn, .user = scene, .query = {{DN_WRITE(Burning)}}},
        {.name = "thawing", .run = thaw, .query = {{DN_WRITE(Slowed)}}},
        {.name = "pace",
         .run = set_pace,
         .query = {{DN_WITH(Enemy), DN_WRITE(dn_follower), DN_OPTIONAL(Slowed)}}},
        {.name = "dying", .run = mark_the_dead, .query = {{DN_READ(Health)}}},
    };

    for (size_t i = 0; i < DN_COUNT_OF(systems); i++) {
        dn_system_add(scene->world, &systems[i]);
    }
}
