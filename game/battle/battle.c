/* Setting a battle up, and deciding it. */
#include "battle/battle.h"

#include "battle/damage.h"
#include "battle/enemies.h"
#include "battle/events.h"
#include "battle/nests.h"
#include "battle/waves.h"
#include "battle/weapons.h"

#include <stdio.h>

static const char *const outcome_names[] = {"open", "won", "lost", NULL};

DN_TYPE_DEFINE(Route, DN_FIELDS(DN_FIELD(Route, by_land), DN_FIELD(Route, by_air)));

DN_TYPE_DEFINE(Battle,
               DN_FIELDS(DN_FIELD(Battle, gold, .max = 999999), DN_FIELD(Battle, wave, .max = 9999),
                         DN_FIELD(Battle, until_wave, .max = 3600), DN_FIELD(Battle, stopped),
                         DN_FIELD(Battle, eggs_at_start),
                         DN_ENUM_FIELD(Battle, outcome, outcome_names), DN_FIELD(Battle, level),
                         DN_FIELD(Battle, map), DN_STRUCT_LIST_FIELD(Battle, routes, Route),
                         DN_ASSET_FIELD(Battle, damage_types, "prefab")));

const Level *level_of(const dn_scene *scene) {
    /* The inspector can take any component away. */
    static const Level none = {0};
    const Battle *battle = scene->state;
    const Level *level = DN_GET(scene->world, battle->level, Level);

    return level ? level : &none;
}

int route_index(const dn_scene *scene, int number) {
    int count = DN_LIST_COUNT(scene->world, ((const Battle *)scene->state)->routes);
    return count > 0 ? number % count : 0;
}

dn_vec2 position_of(const dn_registry *world, dn_entity entity) {
    return dn_world_affine(world, entity).origin;
}

/* What flies goes straight from one end of a route to the other. */
static Route route_along(dn_registry *world, dn_entity path) {
    float length = DN_GET(world, path, dn_path)->length;
    dn_vec2 ends[] = {dn_path_at(world, path, 0), dn_path_at(world, path, length)};

    return (Route){path, dn_path_spawn(world, ends, DN_COUNT_OF(ends), false)};
}

/* A map's routes are its polylines "route1", "route2" and so on. */
static bool add_routes(dn_registry *world, Battle *battle) {
    for (int number = 1;; number++) {
        char name[24];
        snprintf(name, sizeof name, "route%d", number);

        dn_entity path = dn_path_from_map(world, battle->map, name);
        if (dn_entity_is_null(path)) {
            return number > 1;
        }

        DN_LIST_APPEND(world, battle->routes, route_along(world, path));
    }
}

static bool place_level(dn_scene *scene, int number) {
    dn_registry *world = scene->world;
    Battle *battle = scene->state;

    battle->level =
        dn_prefab_spawn_overriding(world, level_prefab(number), (dn_vec2){0, 0}, NULL, 0);
    if (dn_entity_is_null(battle->level)) {
        return false;
    }

    dn_set_name(world, battle->level, "level");
    battle->map = dn_map_place(world, level_of(scene)->map, NULL);
    return !dn_entity_is_null(battle->map) && add_routes(world, battle);
}

static void decide(const dn_step *step) {
    dn_scene *scene = step->user;
    Battle *battle = scene->state;

    if (battle->outcome != OUTCOME_OPEN) {
        return;
    }

    if (count_eggs(step->world) == 0) {
        battle->outcome = OUTCOME_LOST;
    } else if (all_waves_are_ashore(scene) && DN_COUNT(step->world, DN_WITH(Enemy)) == 0) {
        battle->outcome = OUTCOME_WON;
    } else {
        return;
    }

    DN_EMIT(scene->bus, BattleEnded, {battle->outcome == OUTCOME_WON});
}

bool add_battle(dn_scene *scene, int level) {
    Battle *battle = scene->state;

    if (!place_level(scene, level)) {
        return false;
    }

    battle->gold = level_of(scene)->gold;
    battle->eggs_at_start = count_eggs(scene->world);

    add_waves(scene);
    add_enemies(scene);
    add_weapons(scene);
    add_damage(scene);
    add_nests(scene);

    dn_system_add(
        scene->world,
        &(dn_system_desc){.name = "outcome", .run = decide, .user = scene, .phase = DN_PHASE_LATE});
    return true;
}
