/* The emitter component, and the system that runs it and the particles' clock. */
#include "particles/particles.h"

#include "core/array.h"
#include "core/seconds.h"
#include "dunlin/hierarchy.h"
#include "dunlin/system.h"
#include "ecs/module_state.h"
#include "transform/jump.h"

#include <float.h>

/* After all that moves things. */
enum {
    PARTICLES_PRIORITY = INT32_MAX
};

DN_TYPE_DEFINE(dn_emitter,
               DN_FIELDS(DN_ASSET_FIELD(dn_emitter, effect, DN_PARTICLES_KIND),
                         DN_FIELD(dn_emitter, offset), DN_FIELD(dn_emitter, paused),
                         DN_FIELD(dn_emitter, time)),
               .transient = true);

/* One emitter's step. Times are by its own clock. */
typedef struct emitter_step {
    dn_particles *particles;
    dn_particle_pool *pool;
    const dn_particle_effect *effect;
    dn_world_transform path;
    dn_vec2 offset;
    double start;
    double end; /* earlier than the step's, if the effect's duration runs out */
    double dt;
} emitter_step;

static dn_world_transform path_of(const dn_iter *it) {
    const dn_world_transform *in_hierarchy = DN_ITEM(it, dn_world_transform);
    if (in_hierarchy) {
        return *in_hierarchy;
    }

    return dn_motion_of(DN_ITEM(it, dn_previous_transform), DN_ITEM(it, dn_transform), NULL);
}

/* Emits `count` at each multiple of `interval`, from wherever the emitter was at that moment, so
 * that a fast one leaves an even trail. */
static void emit_at_intervals(const emitter_step *step, double interval, int count) {
    double first = ceil((step->start - DN_TIME_SLACK) / interval);

    for (int i = 0; (first + i) * interval < step->end - DN_TIME_SLACK; i++) {
        double into_step = fmax((first + i) * interval - step->start, 0);

        dn_emission emission = {
            .place = dn_world_transform_blend(&step->path, (float)(into_step / step->dt)),
            .time = step->particles->before + into_step,
            .count = count,
            .tint = DN_WHITE,
        };
        emission.place.origin = dn_affine_apply(emission.place, step->offset);

        if (!dn_particles_make(step->particles, step->pool, step->effect, &emission)) {
            return;
        }
    }
}

static void run_emitter(dn_particles *particles, const dn_iter *it, double dt) {
    dn_emitter *emitter = DN_ITEM_MUT(it, dn_emitter);
    if (emitter->paused) {
        return;
    }

    const dn_particle_effect *effect = dn_particles_effect(particles, emitter->effect);
    double duration = DN_IS_SOME(effect->duration)
                          ? dn_exact_seconds(DN_VALUE_OR(effect->duration, 0))
                          : INFINITY;

    emitter_step step = {
        .particles = particles,
        .pool = dn_particles_pool(particles, emitter->effect),
        .effect = effect,
        .path = path_of(it),
        .offset = emitter->offset,
        .start = fmax(emitter->time, 0),
        .end = fmin(emitter->time + dt, duration),
        .dt = dt,
    };
    emitter->time += dt;

    if (effect->burst > 0) {
        /* A single burst is one whose next turn never comes. */
        double interval = dn_exact_seconds(effect->burst_interval);
        emit_at_intervals(&step, interval > 0 ? interval : DBL_MAX, effect->burst);
    }

    if (effect->rate > 0) {
        emit_at_intervals(&step, 1.0 / effect->rate, 1);
    }
}

static void run_particles(const dn_step *step) {
    static const dn_query_desc emitters = {{
        DN_WRITE(dn_emitter),
        DN_READ(dn_transform),
        DN_READ(dn_previous_transform),
        DN_OPTIONAL(dn_world_transform),
    }};

    dn_particles *particles = step->user;
    double dt = dn_exact_seconds(step->dt);

    dn_particles_advance(particles, dt);

    /* A system of the last phase may have moved a parent since the hierarchy's own update. */
    if (DN_COUNT(step->world, DN_WITH(dn_emitter), DN_WITH(dn_world_transform)) > 0) {
        dn_hierarchy_update(step->world);
    }

    for (dn_iter it = dn_query(step->world, &emitters); dt > 0 && dn_iter_each(&it);) {
        run_emitter(particles, &it, dt);
    }
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    dn_particles *particles = setup->state;
    dn_system_desc system = {
        .name = "particles",
        .run = run_particles,
        .user = particles,
        .phase = DN_PHASE_LAST,
        .priority = PARTICLES_PRIORITY,
    };

    particles->assets = setup->assets;
    DN_REQUIRE(world, dn_emitter, dn_transform);
    DN_REQUIRE(world, dn_emitter, dn_previous_transform);
    dn_system_add(world, &system);
}

static void release(void *state) {
    dn_particles *particles = state;

    for (size_t i = 0; i < arrlenu(particles->pools); i++) {
        arrfree(particles->pools[i].particles);
    }

    arrfree(particles->pools);
    dn_id_map_free(&particles->pools_by_effect);
}

const dn_module dn_particles_module = {
    .components = DN_MODULE_TYPES(DN_TYPE(dn_emitter)),
    .loaders = DN_MODULE_LOADERS(&dn_particles_loader),
    .state = {.name = "particles", .size = sizeof(dn_particles), .release = release},
    .install = install,
    .draw = dn_particles_draw,
};
