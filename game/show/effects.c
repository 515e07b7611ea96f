#include "show/show.h"

#include "battle/battle.h"
#include "battle/enemies.h"
#include "battle/events.h"
#include "battle/weapons.h"

#include <stdio.h>

static const dn_color blunted_color = {200, 196, 208, 255};
static const float over_plot = 70;

static void play(dn_scene *scene, const char *sound, float volume) {
    dn_sound_play(scene->sounds, dn_asset(sound),
                  &(dn_sound_desc){.volume_db = dn_decibels(volume)});
}

/* These come many times a second, so no two have quite the same pitch. */
static void play_at(dn_scene *scene, dn_id sound, float volume, dn_vec2 position) {
    dn_sound_desc desc = {
        .positional = true, .position = position, .volume_db = dn_decibels(volume), .spread = 1.5f};

    if (sound != 0) {
        dn_sound_play(scene->sounds, sound, &desc);
    }
}

static void burst(dn_scene *scene, const char *effect, dn_vec2 position) {
    dn_particles_burst(scene->particles, dn_asset(effect), position);
}

static dn_vec2 above(const dn_scene *scene, dn_entity entity, float height) {
    return dn_vec2_sub(position_of(scene->world, entity), (dn_vec2){0, height});
}

static void float_up(dn_scene *scene, Caption caption, dn_vec2 position, float seconds) {
    dn_velocity drift = {dn_random_float(scene->random, -22, 22), -42 / seconds};

    DN_DEFER_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(position.x, position.y)),
                   DN_VALUE(dn_velocity, drift), DN_VALUE(Caption, caption),
                   DN_VALUE(Fleeting, {.seconds = seconds, .fades = true}));
}

static void show_gold(dn_scene *scene, int gold, dn_vec2 position) {
    Caption caption = {.color = GOLD_COLOR, .size = 27};

    snprintf(caption.text, sizeof caption.text, "+%d", gold);
    float_up(scene, caption, position, 1);
    burst(scene, "effects/coins.particles.json", position);
}

static void show_notice(dn_scene *scene, const char *text, dn_vec2 position) {
    Caption caption = {.color = ALARM_COLOR, .size = 28};

    snprintf(caption.text, sizeof caption.text, "%s", text);
    float_up(scene, caption, position, 1.4f);
}

static void on_wave(const WaveBegan *wave, dn_delivery *delivery) {
    play(delivery->user, "sound/horn.wav", 0.8f);

    if (wave->bonus > 0) {
        play(delivery->user, "sound/coin.wav", 1);
    }
}

static void on_landed(const EnemyLanded *landed, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;

    if (!DN_GET(scene->world, landed->enemy, Enemy)->flies) {
        burst(scene, "effects/splash.particles.json", position_of(scene->world, landed->enemy));
    }
}

static void on_hurt(const EnemyHurt *hurt, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    const DamageRule *rule = DN_PREFAB_GET(scene->world, hurt->type, DamageRule);
    dn_vec2 top = above(scene, hurt->enemy, DN_GET(scene->world, hurt->enemy, Enemy)->height + 14);
    dn_sprite *sprite = DN_MUT(scene->world, hurt->enemy, dn_sprite);

    Caption caption = {.color = rule && !hurt->blunted ? rule->color : blunted_color,
                       .size = dn_clamp(17 + hurt->damage / 4, 19, 32)};
    snprintf(caption.text, sizeof caption.text, "%.0f", (double)dn_fmax(hurt->damage, 1));
    float_up(scene, caption, top, 0.6f);

    if (rule && rule->burns == 0) {
        play_at(scene, dn_asset(hurt->blunted ? "sound/clink.wav" : "sound/hit.wav"), 0.5f, top);
    }

    /* By the share that it took, or a boss under many arrows would never show its colours. */
    if (sprite) {
        float share = hurt->damage / full_health(DN_GET(scene->world, hurt->enemy, Health));
        sprite->flash = dn_color_fade(caption.color, dn_clamp(share * 4, 0.3f, 0.85f));
    }
}

static void on_died(const EnemyDied *died, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    const Enemy *enemy = DN_GET(scene->world, died->enemy, Enemy);
    dn_vec2 body = body_of(scene->world, died->enemy);

    leave_remains(scene->world, died->enemy);
    show_gold(scene, enemy->bounty, body);
    burst(scene, "effects/death.particles.json", body);
    play_at(scene, dn_asset("sound/death.wav"), 0.7f, body);

    if (enemy->brood_size > 0) {
        dn_camera_shake(scene->camera, (float)enemy->brood_size, 0.3f);
    }
}

static void show_beam(dn_registry *world, dn_vec2 from, dn_vec2 to) {
    dn_vec2 way = dn_vec2_sub(to, from);
    dn_transform pose = {from, {dn_vec2_length(way), 1}, dn_vec2_angle(way)};

    DN_DEFER_PREFAB_SPAWN(world, dn_asset("prefabs/shots/beam.prefab.json"), from,
                          DN_VALUE(dn_transform, pose));
    dn_defer_prefab_spawn(world, dn_asset("prefabs/shots/glow.prefab.json"), from);
    dn_defer_prefab_spawn(world, dn_asset("prefabs/shots/glow.prefab.json"), to);
}

static void on_fired(const WeaponFired *fired, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    const Weapon *weapon = DN_GET(scene->world, fired->tower, Weapon);

    play_at(scene, weapon->sound, 0.6f, fired->from);

    if (weapon->shot == 0) {
        show_beam(scene->world, fired->from, fired->to);
    }
}

static void on_attack(const AttackLanded *attack, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;
    const DamageRule *rule = DN_PREFAB_GET(scene->world, attack->type, DamageRule);

    if (rule && rule->impact != 0) {
        dn_particles_burst(scene->particles, rule->impact, attack->at);
    }
}

static void on_egg_taken(const EggTaken *taken, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;

    show_notice(scene, DN_WORDS("Egg lost!"), above(scene, taken->nest, 30));
    play(scene, "sound/egg_lost.wav", 1);
    dn_camera_shake(scene->camera, 6, 0.35f);
    dn_input_rumble(scene->input, 0.6f, 0.3f, 0.35f);
}

static void on_raised(const TowerRaised *raised, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;

    burst(scene, "effects/build.particles.json", position_of(scene->world, raised->tower));
    play(scene, raised->upgraded ? "sound/upgrade.wav" : "sound/build.wav", 1);
    DN_TWEEN(scene->world, raised->tower, dn_transform, .field = "scale",
             .from = dn_tween_vec2(1.2f, 0.5f), .seconds = 0.35f, .easing = DN_EASE_BACK_OUT);
}

static void on_sold(const TowerSold *sold, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;

    show_gold(scene, sold->refund, above(scene, sold->plot, over_plot / 2));
    burst(scene, "effects/build.particles.json", position_of(scene->world, sold->plot));
    play(scene, "sound/sell.wav", 1);
}

static void on_refused(const Refused *refused, dn_delivery *delivery) {
    dn_scene *scene = delivery->user;

    show_notice(scene, refused->reason, above(scene, refused->plot, over_plot));
    play(scene, "sound/refuse.wav", 1);
}

void add_effects(dn_scene *scene) {
    dn_sounds_set_range(scene->sounds, 2400);
    dn_sound_play(scene->sounds, dn_asset("sound/surf.ogg"),
                  &(dn_sound_desc){.loop = true, .volume_db = -10.5f, .fade = 1});

    DN_SUBSCRIBE(scene->bus, WaveBegan, on_wave, scene);
    DN_SUBSCRIBE(scene->bus, EnemyLanded, on_landed, scene);
    DN_SUBSCRIBE(scene->bus, EnemyHurt, on_hurt, scene);
    DN_SUBSCRIBE(scene->bus, EnemyDied, on_died, scene);
    DN_SUBSCRIBE(scene->bus, WeaponFired, on_fired, scene);
    DN_SUBSCRIBE(scene->bus, AttackLanded, on_attack, scene);
    DN_SUBSCRIBE(scene->bus, EggTaken, on_egg_taken, scene);
    DN_SUBSCRIBE(scene->bus, TowerRaised, on_raised, scene);
    DN_SUBSCRIBE(scene->bus, TowerSold, on_sold, scene);
    DN_SUBSCRIBE(scene->bus, Refused, on_refused, scene);
}
