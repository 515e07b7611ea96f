#include "battle/enemies.h"

#include "battle/battle.h"
#include "battle/damage.h"
#include "battle/events.h"

// clang-format off
DN_TYPE_DEFINE(Enemy,
               DN_FIELDS(DN_FIELD(Enemy, name, .translate = true),
                         DN_FIELD(Enemy, about, .translate = true),
                         DN_ID_FIELD(Enemy, portrait),
                         DN_FIELD(Enemy, height),
                         DN_FIELD(Enemy, body),
                         DN_FIELD(Enemy, bounty, .max = 9999),
                         DN_FIELD(Enemy, eggs, .max = 99),
                         DN_FIELD(Enemy, flies),
                         DN_ASSET_FIELD(Enemy, brood, "prefab"),
                         DN_FIELD(Enemy, brood_size, .max = 16),
                         DN_FIELD(Enemy, route, .max = 99)));
// clang-format on

static const float lanes[] = {0, 14, -14, 7, -7};
static const float brood_spacing = 22;

bool is_threat(const dn_registry *world, dn_entity entity) {
    const Health *health = DN_GET(world, entity, Health);
    return health && health_left(health) > 0 && DN_HAS(world, entity, Enemy);
}

size_t find_enemies(dn_registry *world, dn_vec2 center, float radius,
                    dn_entity found[CROWD_LIMIT]) {
    size_t count = dn_overlap_circle(world, center, radius, COLLIDER_ENEMY, found, CROWD_LIMIT);
    return count < CROWD_LIMIT ? count : CROWD_LIMIT;
}

dn_vec2 body_of(const dn_registry *world, dn_entity enemy) {
    return dn_vec2_sub(position_of(world, enemy), (dn_vec2){0, DN_GET(world, enemy, Enemy)->body});
}

dn_entity spawn_enemy(dn_scene *scene, const Arrival *arrival) {
    dn_registry *world = scene->world;
    const Battle *battle = scene->state;
    const Route *route = DN_LIST_GET(world, battle->routes, route_index(scene, arrival->route));

    /* The inspector can take them all away. */
    if (!route) {
        return DN_NO_ENTITY;
    }

    if (!DN_PREFAB_GET(world, arrival->prefab, Enemy)) {
        dn_log(DN_LOG_ERROR, "the prefab \"%s\" has no Enemy", dn_id_name(arrival->prefab));
        return DN_NO_ENTITY;
    }

    dn_entity entity = dn_prefab_spawn(world, arrival->prefab, (dn_vec2){0, 0});
    Enemy *enemy = DN_MUT(world, entity, Enemy);

    enemy->route = arrival->route;
    DN_MUT(world, entity, Health)->toughness = arrival->toughness;
    DN_MUT(world, entity, dn_follower)->offset = lanes[(size_t)arrival->place % DN_COUNT_OF(lanes)];
    dn_follow_path(world, entity, enemy->flies ? route->by_air : route->by_land, arrival->distance);
    return entity;
}

void reset_enemies(dn_scene *scene) {
    dn_registry *world = scene->world;

    for (dn_iter it = DN_QUERY(world, DN_WITH(Enemy), DN_WITHOUT(Dead), DN_WRITE(Health),
                               DN_READ(dn_follower));
         dn_iter_each(&it);) {
        DN_ITEM_MUT(&it, Health)->lost = 0;
        DN_DEFER_REMOVE(world, it.entity, Burning);
        DN_DEFER_REMOVE(world, it.entity, Slowed);
        dn_follow_path(world, it.entity, DN_ITEM(&it, dn_follower)->path, 0);
    }

    dn_registry_flush(world);
}

static void release_brood(dn_scene *scene, dn_entity parent) {
    Enemy enemy = *DN_GET(scene->world, parent, Enemy);
    float distance = DN_GET(scene->world, parent, dn_follower)->distance;
    float toughness = DN_GET(scene->world, parent, Health)->toughness;

    for (int i = 0; i < enemy.brood_size; i++) {
        float behind = dn_fmax(distance - brood_spacing * (float)i, 0);
        spawn_enemy(scene, &(Arrival){enemy.brood, enemy.route, behind, toughness, i});
    }
}

/* The dead are only marked at first, and go together here. So no system loses an entity in
 * mid-step, and an enemy that two shots finish at once pays one bounty. */
static void bury_the_dead(const dn_step *step) {
    dn_scene *scene = step->user;
    dn_registry *world = step->world;
    Battle *battle = scene->state;

    while (DN_COUNT(world, DN_WITH(Dead), DN_WITH(Enemy)) > 0) {
        dn_entity dead = DN_FIRST(world, DN_WITH(Dead), DN_WITH(Enemy));

        battle->gold += DN_GET(world, dead, Enemy)->bounty;
        battle->stopped++;
        DN_EMIT(scene->bus, EnemyDied, {dead});

        release_brood(scene, dead);
        dn_destroy(world, dead);
    }
}

void add_enemies(dn_scene *scene) {
    DN_REQUIRE(scene->world, Enemy, Health);
    DN_REQUIRE(scene->world, Enemy, dn_follower);

    dn_system_add(scene->world, &(dn_system_desc){.name = "deaths",
                                                  .run = bury_the_dead,
                                                  .user = scene,
                                                  .phase = DN_PHASE_LATE});
}
