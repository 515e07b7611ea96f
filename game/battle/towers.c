#include "battle/towers.h"

#include "battle/battle.h"
#include "battle/events.h"
#include "battle/weapons.h"

#include <stdio.h>

const char *const tower_kinds[] = {"archer", "lighthouse", "fire", "ice", NULL};
static const char *const aim_names[] = {"first", "strongest", NULL};

DN_TYPE_DEFINE(Plot, DN_FIELDS(DN_FIELD(Plot, tower), DN_FIELD(Plot, spent, .max = 999999)));

// clang-format off
DN_TYPE_DEFINE(Tower,
               DN_FIELDS(DN_ENUM_FIELD(Tower, kind, tower_kinds),
                         DN_FIELD(Tower, name, .translate = true),
                         DN_FIELD(Tower, about, .translate = true),
                         DN_ID_FIELD(Tower, portrait),
                         DN_FIELD(Tower, price, .max = 9999),
                         DN_ASSET_FIELD(Tower, upgrade, "prefab"),
                         DN_ENUM_FIELD(Tower, aim, aim_names)));
// clang-format on

dn_id tower_prefab(int kind) {
    char path[64];

    snprintf(path, sizeof path, "prefabs/towers/%s1.prefab.json", tower_kinds[kind]);
    return dn_asset(path);
}

dn_entity plot_numbered(dn_registry *world, int number) {
    int passed = 0;

    for (dn_iter it = DN_QUERY(world, DN_WITH(Plot)); dn_iter_each(&it);) {
        if (++passed == number) {
            return it.entity;
        }
    }

    return DN_NO_ENTITY;
}

dn_entity tower_on(const dn_registry *world, dn_entity plot) {
    const Plot *site = DN_GET(world, plot, Plot);
    return site && DN_HAS(world, site->tower, Tower) ? site->tower : DN_NO_ENTITY;
}

int refund_for(const dn_scene *scene, dn_entity plot) {
    const Battle *battle = scene->state;
    float share = battle->wave == 0 ? 1 : level_of(scene)->refund;

    return (int)dn_round((float)DN_GET(scene->world, plot, Plot)->spent * share);
}

static bool refuse(dn_scene *scene, dn_entity plot, const char *reason) {
    if (DN_HAS(scene->world, plot, Plot)) {
        DN_EMIT(scene->bus, Refused, {plot, reason});
    }

    return false;
}

static bool needs_tower(dn_scene *scene, dn_entity plot) {
    return !dn_entity_is_null(tower_on(scene->world, plot)) ||
           refuse(scene, plot, DN_WORDS("No tower here"));
}

/* Pays for a prefab, and puts it on a plot in place of any tower there. */
static bool raise_tower(dn_scene *scene, dn_entity plot, dn_id prefab) {
    dn_registry *world = scene->world;
    Battle *battle = scene->state;
    const Tower *plan = DN_PREFAB_GET(world, prefab, Tower);

    if (!plan || plan->price > battle->gold) {
        return refuse(scene, plot,
                      plan ? DN_WORDS("Not enough gold") : DN_WORDS("Cannot be built"));
    }

    dn_entity old = tower_on(world, plot);
    dn_entity tower = dn_prefab_spawn(world, prefab, position_of(world, plot));
    bool upgraded = !dn_entity_is_null(old);

    if (upgraded) {
        DN_MUT(world, tower, Tower)->aim = DN_GET(world, old, Tower)->aim;
        dn_destroy(world, old);
    }

    if (battle->damage_types[plan->kind] != 0) {
        DN_MUT(world, tower, Weapon)->attack.type = battle->damage_types[plan->kind];
    }

    Plot *site = DN_MUT(world, plot, Plot);
    *site = (Plot){tower, (upgraded ? site->spent : 0) + plan->price};
    battle->gold -= plan->price;

    DN_EMIT(scene->bus, TowerRaised, {tower, upgraded});
    return true;
}

bool build_tower(dn_scene *scene, dn_entity plot, int kind) {
    if (!DN_HAS(scene->world, plot, Plot) || !dn_entity_is_null(tower_on(scene->world, plot))) {
        return refuse(scene, plot, DN_WORDS("Already built"));
    }

    return raise_tower(scene, plot, tower_prefab(kind));
}

bool upgrade_tower(dn_scene *scene, dn_entity plot) {
    if (!needs_tower(scene, plot)) {
        return false;
    }

    dn_id upgrade = DN_GET(scene->world, tower_on(scene->world, plot), Tower)->upgrade;
    return upgrade ? raise_tower(scene, plot, upgrade)
                   : refuse(scene, plot, DN_WORDS("Fully upgraded"));
}

bool sell_tower(dn_scene *scene, dn_entity plot) {
    Battle *battle = scene->state;
    if (!needs_tower(scene, plot)) {
        return false;
    }

    int refund = refund_for(scene, plot);
    battle->gold += refund;
    dn_destroy(scene->world, tower_on(scene->world, plot));
    *DN_MUT(scene->world, plot, Plot) = (Plot){0};

    DN_EMIT(scene->bus, TowerSold, {plot, refund});
    return true;
}

bool switch_aim(dn_scene *scene, dn_entity plot) {
    if (!needs_tower(scene, plot)) {
        return false;
    }

    Tower *tower = DN_MUT(scene->world, tower_on(scene->world, plot), Tower);
    tower->aim = tower->aim == AIM_FIRST ? AIM_STRONGEST : AIM_FIRST;
    return true;
}

void set_damage_type(dn_scene *scene, int kind, dn_id type) {
    Battle *battle = scene->state;
    battle->damage_types[kind] = type;

    for (dn_iter it = DN_QUERY(scene->world, DN_READ(Tower), DN_WRITE(Weapon));
         dn_iter_each(&it);) {
        if (DN_ITEM(&it, Tower)->kind == kind) {
            DN_ITEM_MUT(&it, Weapon)->attack.type = type;
        }
    }
}
