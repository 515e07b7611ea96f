/* What the archer fires by herself: fans of arrows, fireballs, and a ring of frost when the horde
 * gets too near. */
#include "horde/horde.h"

#include "fleeting.h"

// clang-format off
DN_TYPE_DEFINE(Missile,
               DN_FIELDS(DN_FIELD(Missile, damage, .max = 1e6),
                         DN_FIELD(Missile, hits, .max = 1e6),
                         DN_FIELD(Missile, speed),
                         DN_FIELD(Missile, growth),
                         DN_FIELD(Missile, reload, .max = 60),
                         DN_ASSET_FIELD(Missile, burst, "prefab")));
// clang-format on

static const float range = 420;
static const float too_near = 60;
static const float bow_height = 20;

/* Returns the seconds until the next. */
static float launch(dn_scene *scene, const char *prefab, dn_vec2 way) {
    dn_registry *world = scene->world;
    const Missile *plan = DN_PREFAB_GET(world, dn_asset(prefab), Missile);
    if (!plan) {
        return 1;
    }

    dn_entity shot = dn_prefab_spawn(world, dn_asset(prefab), horde_archer_position(scene));

    if (plan->speed != 0) {
        float angle = dn_vec2_angle(way);

        /* It is drawn at the height of a bow, whichever way it points. */
        DN_MUT(world, shot, dn_sprite)->offset = dn_vec2_rotate((dn_vec2){0, -bow_height}, -angle);
        DN_MUT(world, shot, dn_transform)->rotation = angle;
        DN_SET(world, shot, dn_velocity, {way.x * plan->speed, way.y * plan->speed});
    }

    return plan->reload;
}

static void play(dn_scene *scene, const char *sound, float volume) {
    dn_sound_play(scene->sounds, dn_asset(sound),
                  &(dn_sound_desc){.volume_db = dn_decibels(volume), .spread = 1.5f});
}

static void shoot_arrows(dn_scene *scene, dn_vec2 aim) {
    Horde *horde = scene->state;

    for (int i = -2; i <= 2; i++) {
        horde->arrows =
            launch(scene, "prefabs/horde/arrow.prefab.json", dn_vec2_rotate(aim, 0.14f * (float)i));
    }

    DN_MUT(scene->world, horde->archer, dn_sprite)->flip_x = aim.x < 0;
    dn_animator_play(scene->world, horde->archer, "shoot");
    play(scene, "sound/bow.wav", 0.25f);
}

/* Counts a weapon's wait down. */
static bool is_ready(const dn_scene *scene, float *wait) {
    bool ready = *wait <= 0;

    *wait = dn_fmax(*wait - scene->dt, 0);
    return ready;
}

void missiles_fire(dn_scene *scene) {
    Horde *horde = scene->state;
    dn_vec2 here = horde_archer_position(scene);
    dn_hit nearest = dn_nearest(scene->world, here, range, COLLIDER_SWARMER, DN_NO_ENTITY);
    bool in_range = !dn_entity_is_null(nearest.entity);

    if (!in_range) {
        dn_animator_play(scene->world, horde->archer, "idle");
    }

    if (is_ready(scene, &horde->arrows) && nearest.distance > 0) {
        shoot_arrows(scene, dn_vec2_scale(nearest.normal, -1));
    }

    if (is_ready(scene, &horde->fireball) && in_range) {
        horde->fireball =
            launch(scene, "prefabs/horde/fireball.prefab.json", dn_random_direction(scene->random));
    }

    if (is_ready(scene, &horde->frost) && in_range && nearest.distance < too_near) {
        horde->frost = launch(scene, "prefabs/horde/frost.prefab.json", (dn_vec2){0, 0});
        dn_camera_shake(scene->camera, 5, 0.3f);
        play(scene, "sound/ice.wav", 0.7f);
    }
}

static void burst(dn_scene *scene, dn_id prefab, dn_vec2 place) {
    dn_prefab_spawn(scene->world, prefab, place);
    dn_particles_burst(scene->particles, dn_asset("effects/blast.particles.json"), place);
    play(scene, "sound/fire.wav", 0.35f);
}

static void strike(const dn_contact_enter *contact, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    Missile *missile = DN_MUT(scene->world, contact->entity, Missile);
    if (!missile) {
        return;
    }

    bool is_spent = missile->hits > 0 && --missile->hits == 0;
    dn_id left = missile->burst;
    swarm_harm(scene, contact->other, missile->damage);

    if (is_spent && left != 0) {
        burst(scene, left, dn_world_affine(scene->world, contact->entity).origin);
    }

    if (is_spent) {
        dn_destroy(scene->world, contact->entity);
    }
}

static void grow(const dn_step *step) {
    const Missile *missiles = DN_COLUMN(step->batch, Missile);
    dn_transform *poses = DN_COLUMN_MUT(step->batch, dn_transform);

    for (size_t i = 0; i < step->batch->count; i++) {
        float growth = missiles[i].growth * step->dt;
        poses[i].scale = dn_vec2_add(poses[i].scale, (dn_vec2){growth, growth});
    }
}

void missiles_install(dn_scene *scene) {
    DN_REQUIRE(scene->world, Missile, dn_sprite);
    DN_SUBSCRIBE(scene->bus, dn_contact_enter, strike, scene);

    add_fading(scene->world);
    dn_system_add(scene->world, &(dn_system_desc){
                                    .name = "growing",
                                    .run = grow,
                                    .query = {{DN_READ(Missile), DN_WRITE(dn_transform)}},
                                });
}
