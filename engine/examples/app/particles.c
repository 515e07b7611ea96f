/* Particles: a flame, a fountain, a trail behind an entity that moves, and bursts of confetti. */
#include "dunlin/dunlin.h"

static dn_id define_flame(dn_assets *assets) {
    dn_particle_effect effect = {
        .rate = 140,
        .shape = DN_EMIT_DISC,
        .area = {44, 14},
        .lifetime = DN_SOME((dn_particle_range){0.5f, 1}),
        .speed = {60, 140},
        .direction = {0, -1},
        .spread = 0.5f,
        .gravity = {0, -160},
        .size = DN_SOME((dn_particle_range){22, 38}),
        .grow = -1,
        .colors = DN_COLORS({255, 200, 90, 110}, {240, 100, 20, 140}, {140, 30, 20, 60}),
        .fade_in = 0.1f,
        .blend = DN_BLEND_ADD,
    };

    return dn_particles_define(assets, "flame", &effect);
}

static dn_id define_fountain(dn_assets *assets) {
    dn_particle_effect effect = {
        .rate = 260,
        .lifetime = DN_SOME((dn_particle_range){1.2f, 1.5f}),
        .speed = {380, 480},
        .direction = {0, -1},
        .spread = 0.35f,
        .gravity = {0, 640},
        .size = DN_SOME((dn_particle_range){4, 9}),
        .colors = DN_COLORS({235, 250, 255, 255}, {70, 160, 230, 255}),
        .fade_out = 0.25f,
    };

    return dn_particles_define(assets, "fountain", &effect);
}

static dn_id define_confetti(dn_assets *assets) {
    dn_particle_effect effect = {
        .burst = 40,
        .lifetime = DN_SOME((dn_particle_range){0.9f, 1.6f}),
        .speed = {60, 520},
        .gravity = {0, 200},
        .drag = 3,
        .spin = {-9, 9},
        .size = DN_SOME((dn_particle_range){6, 12}),
        .fade_out = 0.3f,
        .look = DN_PARTICLE_SQUARE,
    };

    return dn_particles_define(assets, "confetti", &effect);
}

static dn_entity spawn_emitter(dn_scene *scene, dn_vec2 position, dn_id effect) {
    return DN_SPAWN(scene->world, DN_VALUE(dn_transform, dn_transform_at(position.x, position.y)),
                    DN_VALUE(dn_emitter, {.effect = effect}));
}

static void throw_confetti(dn_scene *scene) {
    const uint32_t colors[] = {0xffd24a, 0xff6b8a, 0x6be0c0};

    for (size_t i = 0; i < DN_COUNT_OF(colors); i++) {
        dn_burst_desc burst = {.position = {980, 440}, .tint = DN_SOME(dn_rgb(colors[i]))};
        dn_particles_burst_with(scene->particles, dn_asset("confetti"), &burst);
    }
}

static void on_timer(const dn_timer_fired *fired, dn_delivery *delivery) {
    (void)fired;
    throw_confetti(delivery->user);
}

static bool enter(dn_scene *scene) {
    spawn_emitter(scene, (dn_vec2){280, 560}, define_flame(scene->assets));
    spawn_emitter(scene, (dn_vec2){620, 560}, define_fountain(scene->assets));

    dn_particle_effect sparks = {
        .rate = 90,
        .speed = {0, 30},
        .spin = {-4, 4},
        .size = DN_SOME((dn_particle_range){14, 30}),
        .grow = -1,
        .texture = dn_asset("art/spark.png"),
        .blend = DN_BLEND_ADD,
    };
    dn_entity comet = spawn_emitter(scene, (dn_vec2){200, 150},
                                    dn_particles_define(scene->assets, "sparks", &sparks));
    DN_TWEEN(scene->world, comet, dn_transform, .field = "position.x", .to = dn_tween_number(1080),
             .seconds = 1.5f, .easing = DN_EASE_SINE_IN_OUT, .repeat = DN_FOREVER, .yoyo = true);

    define_confetti(scene->assets);
    throw_confetti(scene);
    dn_timer_every(scene->world, 1.5f, "confetti");
    DN_SUBSCRIBE(scene->bus, dn_timer_fired, on_timer, scene);
    return true;
}

int main(int argc, char **argv) {
    dn_scene_desc scene = {"particles", .enter = enter, .background = dn_rgb(0x1c2836)};
    return dn_main(&(dn_app_desc){.scenes = {&scene}, .filter = DN_FILTER_LINEAR}, argc, argv);
}
