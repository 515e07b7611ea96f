#include "scene/motion.h"

#include "animation/clips.h"
#include "animation/system.h"
#include "core/array.h"
#include "particles/particles.h"
#include "sprite/system.h"
#include "tween/system.h"
#include "tween/timer.h"

struct dn_motion {
    dn_animation animation;
    dn_tweening tweening;
    dn_timer_queue timers;
    dn_particles particles;
};

bool dn_motion_add_loaders(dn_resources *resources) {
    dn_loader_desc clips = dn_clips_loader();
    dn_loader_desc particles = dn_particles_loader();

    return dn_resources_add_loader(resources, &clips) &&
           dn_resources_add_loader(resources, &particles);
}

dn_motion *dn_motion_install(dn_registry *world, dn_assets *assets) {
    dn_motion *motion = dn_alloc(sizeof *motion);

    dn_timer_counter_install(world);
    dn_timers_install(&motion->timers, world);
    dn_tweening_install(&motion->tweening, world);
    dn_animation_install(&motion->animation, world, assets);
    dn_particles_install(&motion->particles, world, assets);
    return motion;
}

void dn_motion_destroy(dn_motion *motion) {
    if (!motion) {
        return;
    }

    dn_particles_free(&motion->particles);
    dn_animation_free(&motion->animation);
    dn_tweening_free(&motion->tweening);
    arrfree(motion->timers.items);
    dn_free(motion);
}

dn_particles *dn_motion_particles(dn_motion *motion) {
    return &motion->particles;
}

void dn_motion_draw_sprites(dn_motion *motion, dn_registry *world, dn_canvas *canvas) {
    dn_animation_begin_drawing(&motion->animation, world);
    dn_sprites_draw(world, canvas);
    dn_animation_end_drawing(&motion->animation);
}

void dn_motion_draw(const dn_motion *motion, dn_canvas *canvas) {
    dn_particles_draw(&motion->particles, canvas);
}
