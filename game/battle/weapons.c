#include "battle/weapons.h"

#include "battle/battle.h"
#include "battle/enemies.h"
#include "battle/events.h"

#include <math.h>

// clang-format off
DN_TYPE_DEFINE(Weapon,
               DN_FIELDS(DN_STRUCT_FIELD(Weapon, attack, Attack),
                         DN_FIELD(Weapon, range, .max = 4000),
                         DN_FIELD(Weapon, reload, .min = 0.05, .max = 60),
                         DN_ASSET_FIELD(Weapon, shot, "prefab"),
                         DN_ASSET_FIELD(Weapon, sound, "sound"),
                         DN_FIELD(Weapon, muzzle),
                         DN_FIELD(Weapon, turns),
                         DN_FIELD(Weapon, until_ready),
                         DN_FIELD(Weapon, drawn)),
               DN_DEFAULTS(Weapon, {.reload = 1}));

DN_TYPE_DEFINE(Shot,
               DN_FIELDS(DN_FIELD(Shot, speed, .min = 1),
                         DN_FIELD(Shot, arc),
                         DN_STRUCT_FIELD(Shot, attack, Attack),
                         DN_FIELD(Shot, target),
                         DN_FIELD(Shot, from),
                         DN_FIELD(Shot, to),
                         DN_FIELD(Shot, ground),
                         DN_FIELD(Shot, progress)),
               DN_DEFAULTS(Shot, {.speed = 500}));
// clang-format on

/* Posted, since striking is structural and shots fly in a query's loop. */
typedef struct ShotArrived {
    Shot shot;
} ShotArrived;
DN_TYPE_DEFINE(ShotArrived, DN_FIELDS(DN_STRUCT_FIELD(ShotArrived, shot, Shot)));

/* A weapon that reloads faster than this plays its clip faster, so as to keep up. */
static const float unhurried_reload = 0.7f;

static float worth_as_target(const dn_registry *world, dn_entity enemy, Aim aim) {
    if (aim == AIM_STRONGEST) {
        return health_left(DN_GET(world, enemy, Health));
    }

    return -DN_GET(world, enemy, dn_follower)->remaining;
}

static dn_entity choose_target(dn_registry *world, dn_entity tower) {
    const Weapon *weapon = DN_GET(world, tower, Weapon);
    Aim aim = DN_GET(world, tower, Tower)->aim;
    dn_entity near[CROWD_LIMIT];
    size_t count = find_enemies(world, position_of(world, tower), weapon->range, near);

    dn_entity best = DN_NO_ENTITY;
    float best_worth = -INFINITY;

    for (size_t i = 0; i < count; i++) {
        if (can_hit(world, &weapon->attack, near[i]) &&
            worth_as_target(world, near[i], aim) > best_worth) {
            best = near[i];
            best_worth = worth_as_target(world, best, aim);
        }
    }

    return best;
}

/* Turns a tower that can, and returns where its muzzle then is. */
static dn_vec2 face(dn_registry *world, dn_entity tower, dn_entity target) {
    const Weapon *weapon = DN_GET(world, tower, Weapon);
    dn_vec2 base = position_of(world, tower);
    bool left = weapon->turns && position_of(world, target).x < base.x;

    DN_MUT(world, tower, dn_sprite)->flip_x = left;
    return dn_vec2_add(base,
                       (dn_vec2){left ? -weapon->muzzle.x : weapon->muzzle.x, weapon->muzzle.y});
}

static void draw_weapons(const dn_step *step) {
    Weapon *weapons = DN_COLUMN_MUT(step->batch, Weapon);
    dn_animator *animators = DN_COLUMN_MUT(step->batch, dn_animator);

    for (size_t i = 0; i < step->batch->count; i++) {
        Weapon *weapon = &weapons[i];
        dn_entity tower = step->batch->entities[i];

        weapon->until_ready = dn_fmax(weapon->until_ready - step->dt, 0);
        if (weapon->until_ready > 0 || weapon->drawn) {
            continue;
        }

        dn_entity target = choose_target(step->world, tower);
        if (!dn_entity_is_null(target)) {
            weapon->drawn = true;
            weapon->until_ready = weapon->reload;
            animators[i].speed = dn_fmax(unhurried_reload / weapon->reload, 1);

            face(step->world, tower, target);
            dn_animator_restart(step->world, tower, "shoot");
        }
    }
}

static void land(dn_scene *scene, const Shot *shot) {
    DN_EMIT(scene->bus, AttackLanded, {shot->to, shot->attack.type});
    strike(scene, &shot->attack, shot->target, shot->ground);
}

static void fire(dn_scene *scene, dn_entity tower, dn_entity target) {
    dn_registry *world = scene->world;
    const Weapon *weapon = DN_GET(world, tower, Weapon);
    dn_id prefab = weapon->shot;
    const Shot *plan = prefab ? DN_PREFAB_GET(world, prefab, Shot) : NULL;

    Shot shot = plan ? *plan : (Shot){0};
    shot.attack = weapon->attack;
    shot.target = target;
    shot.from = face(world, tower, target);
    shot.to = body_of(world, target);
    shot.ground = position_of(world, target);
    DN_EMIT(scene->bus, WeaponFired, {tower, shot.from, shot.to});

    if (plan) {
        dn_entity flying = DN_PREFAB_SPAWN(world, prefab, shot.from, DN_VALUE(Shot, shot));
        DN_MUT(world, flying, dn_transform)->rotation =
            dn_vec2_angle(dn_vec2_sub(shot.to, shot.from));
    } else {
        land(scene, &shot);
    }
}

/* The target is chosen afresh, since the first may have died or left while the tower drew. */
static void on_frame(const dn_frame_reached *frame, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;

    if (frame->name != dn_id_hash("release") || !DN_HAS(scene->world, frame->entity, Tower)) {
        return;
    }

    Weapon *weapon = DN_MUT(scene->world, frame->entity, Weapon);
    dn_entity target = choose_target(scene->world, frame->entity);
    weapon->drawn = false;

    if (dn_entity_is_null(target)) {
        weapon->until_ready = 0;
    } else {
        fire(scene, frame->entity, target);
    }
}

static void on_clip_finished(const dn_clip_finished *finished, dn_delivery *delivery) {
    const dn_scene *scene = delivery->user;
    Weapon *weapon = DN_MUT(scene->world, finished->entity, Weapon);

    if (weapon) {
        weapon->drawn = false;
        DN_MUT(scene->world, finished->entity, dn_animator)->speed = 1;
        dn_animator_play(scene->world, finished->entity, "idle");
    }
}

/* A shot follows its target. If that dies, it goes on to where the target last was. */
static void fly(dn_registry *world, Shot *shot, dn_transform *pose, float dt) {
    if (is_threat(world, shot->target)) {
        shot->to = body_of(world, shot->target);
        shot->ground = position_of(world, shot->target);
    }

    float length = dn_fmax(dn_vec2_distance(shot->from, shot->to), 1);
    float t = dn_fmin(shot->progress + shot->speed * dt / length, 1);
    dn_vec2 next = dn_vec2_lerp(shot->from, shot->to, t);

    next.y -= shot->arc * length * 4 * t * (1 - t);
    pose->rotation = dn_vec2_angle(dn_vec2_sub(next, pose->position));
    pose->position = next;
    shot->progress = t;
}

static void fly_shots(const dn_step *step) {
    Shot *shots = DN_COLUMN_MUT(step->batch, Shot);
    dn_transform *poses = DN_COLUMN_MUT(step->batch, dn_transform);

    for (size_t i = 0; i < step->batch->count; i++) {
        fly(step->world, &shots[i], &poses[i], step->dt);

        if (shots[i].progress >= 1) {
            DN_DEFER_POST(step->world, ShotArrived, {shots[i]});
            dn_defer_destroy(step->world, step->batch->entities[i]);
        }
    }
}

static void on_shot_arrived(const ShotArrived *arrived, dn_delivery *delivery) {
    land(delivery->user, &arrived->shot);
}

void add_weapons(dn_scene *scene) {
    dn_registry *world = scene->world;

    DN_REQUIRE(world, Tower, Weapon);
    DN_REQUIRE(world, Weapon, dn_animator);

    DN_SUBSCRIBE(scene->bus, dn_frame_reached, on_frame, scene);
    DN_SUBSCRIBE(scene->bus, dn_clip_finished, on_clip_finished, scene);
    DN_SUBSCRIBE(scene->bus, ShotArrived, on_shot_arrived, scene);

    dn_system_add(world, &(dn_system_desc){
                             .name = "weapons",
                             .run = draw_weapons,
                             .query = {{DN_WITH(Tower), DN_WRITE(Weapon), DN_WRITE(dn_animator)}},
                         });
    dn_system_add(world, &(dn_system_desc){
                             .name = "shots",
                             .run = fly_shots,
                             .phase = DN_PHASE_LATE,
                             .query = {{DN_WRITE(Shot), DN_WRITE(dn_transform)}},
                         });
}
