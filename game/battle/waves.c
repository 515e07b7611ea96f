#include "battle/waves.h"

#include "battle/battle.h"
#include "battle/events.h"

DN_TYPE_DEFINE(Landing, DN_FIELDS(DN_STRUCT_FIELD(Landing, group, Group),
                                  DN_FIELD(Landing, toughness, .max = 1000)));

static bool is_landing(dn_registry *world) {
    return DN_COUNT(world, DN_WITH(Landing)) > 0;
}

int count_waves(const dn_scene *scene) {
    return DN_LIST_COUNT(scene->world, level_of(scene)->waves);
}

bool all_waves_are_ashore(const dn_scene *scene) {
    const Battle *battle = scene->state;
    return battle->wave >= count_waves(scene) && !is_landing(scene->world);
}

const Wave *waiting_wave(const dn_scene *scene) {
    const Battle *battle = scene->state;

    if (battle->outcome != OUTCOME_OPEN || is_landing(scene->world)) {
        return NULL;
    }

    return DN_LIST_GET(scene->world, level_of(scene)->waves, battle->wave);
}

const Enemy *enemy_of(dn_registry *world, const Group *group) {
    return group->count > 0 ? DN_PREFAB_GET(world, group->enemy, Enemy) : NULL;
}

/* The first wave has none, so that thinking before it costs nothing. */
int early_bonus(const dn_scene *scene) {
    const Battle *battle = scene->state;

    if (battle->wave == 0 || battle->until_wave <= 0) {
        return 0;
    }

    return (int)(battle->until_wave * level_of(scene)->early_bonus);
}

void call_wave(dn_scene *scene) {
    Battle *battle = scene->state;
    const Wave *waiting = waiting_wave(scene);
    if (!waiting) {
        return;
    }

    Wave wave = *waiting;
    int bonus = early_bonus(scene);

    battle->gold += bonus;
    battle->wave++;
    battle->until_wave = level_of(scene)->rest;

    for (int i = 0; i < DN_LIST_COUNT(scene->world, wave.groups); i++) {
        const Group *group = DN_LIST_GET(scene->world, wave.groups, i);

        if (group->count > 0) {
            DN_SPAWN(scene->world, DN_VALUE(Landing, {*group, wave.toughness}));
        }
    }

    DN_EMIT(scene->bus, WaveBegan, {bonus});
}

static dn_entity first_due(dn_registry *world) {
    for (dn_iter it = DN_QUERY(world, DN_READ(Landing)); dn_iter_each(&it);) {
        if (DN_ITEM(&it, Landing)->group.delay <= 0) {
            return it.entity;
        }
    }

    return DN_NO_ENTITY;
}

static void land_one(dn_scene *scene, dn_entity entity) {
    Landing *landing = DN_MUT(scene->world, entity, Landing);
    Group *group = &landing->group;

    int route = group->route > 0 ? group->route - 1 : group->count;
    Arrival arrival = {
        .prefab = group->enemy,
        .route = route_index(scene, route),
        .toughness = landing->toughness,
        .place = group->count,
    };

    group->delay += group->gap;
    if (--group->count <= 0) {
        dn_destroy(scene->world, entity);
    }

    dn_entity enemy = spawn_enemy(scene, &arrival);
    if (!dn_entity_is_null(enemy)) {
        DN_EMIT(scene->bus, EnemyLanded, {enemy});
    }
}

static void run_waves(const dn_step *step) {
    dn_scene *scene = step->user;
    Battle *battle = scene->state;

    if (waiting_wave(scene)) {
        battle->until_wave -= step->dt;

        if (battle->until_wave <= 0) {
            call_wave(scene);
        }
    }

    for (dn_iter it = DN_QUERY(step->world, DN_WRITE(Landing)); dn_iter_each(&it);) {
        DN_ITEM_MUT(&it, Landing)->group.delay -= step->dt;
    }

    for (dn_entity due = first_due(step->world); !dn_entity_is_null(due);
         due = first_due(step->world)) {
        land_one(scene, due);
    }
}

void add_waves(dn_scene *scene) {
    Battle *battle = scene->state;

    battle->until_wave = level_of(scene)->first_rest;
    dn_system_add(scene->world,
                  &(dn_system_desc){.name = "waves", .run = run_waves, .user = scene});
}
