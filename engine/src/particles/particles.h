/* Particles: sparks, smoke and the like, which are only seen and never affect play.
 *
 * A particle is not an entity. It lies in the pool of its effect, and keeps only how it was born:
 * when, where and how fast. Its place, size and colour at any moment are worked out in closed form
 * from its age. So a step only adds and removes particles, and a frame between two steps is exact.
 *
 *   effect.c      the asset that describes an effect, from a file or from code
 *   emitter.c     the component that emits over time, and its system
 *   particles.c   the pools: making particles, and removing the dead
 *   draw.c        from a particle's age to what is drawn
 */
#ifndef DUNLIN_PARTICLES_PARTICLES_H
#define DUNLIN_PARTICLES_PARTICLES_H

#include "core/id_map.h"
#include "core/module.h"
#include "dunlin/particles.h"
#include "dunlin/random.h"
#include "dunlin/registry.h"
#include "render/quads.h"

#define DN_PARTICLES_KIND "particles"

typedef struct dn_particle {
    double birth; /* by the scene's particle clock */
    float lifetime;
    dn_vec2 origin;
    dn_vec2 velocity;
    float rotation;
    float spin;
    float size;
    dn_color tint;
} dn_particle;

/* The particles of one effect, oldest first. */
typedef struct dn_particle_pool {
    dn_id effect;
    dn_particle *particles; /* an array of core/array.h, with room for the effect's limit */
} dn_particle_pool;

struct dn_particles {
    dn_assets *assets;
    dn_random random;
    double now;              /* at the end of the last step */
    double before;           /* at its start */
    dn_particle_pool *pools; /* an array of core/array.h, in order of first use */
    dn_id_map pools_by_effect;
};

/* Where and when to make some particles. */
typedef struct dn_emission {
    dn_affine place;
    double time;
    int count;
    dn_color tint;
} dn_emission;

/* An effect with its defaults filled in. One that failed to load has a limit of zero. */
const dn_particle_effect *dn_particles_effect(const dn_particles *particles, dn_id effect);

/* Valid until the next call. */
dn_particle_pool *dn_particles_pool(dn_particles *particles, dn_id effect);

/* Makes as many as there is room for. Returns false if the pool is then full. */
bool dn_particles_make(dn_particles *particles, dn_particle_pool *pool,
                       const dn_particle_effect *effect, const dn_emission *emission);

/* Moves the clock on, and forgets the particles that no frame can show any more. */
void dn_particles_advance(dn_particles *particles, double dt);

/* How a particle looks at a time. Returns false if it is not alive then. */
bool dn_particle_stamp(const dn_particle *particle, const dn_particle_effect *effect, double time,
                       dn_stamp *stamp);

/* Adds them to the current world pass, at that pass's alpha. It leaves the canvas at layer zero
 * with normal blending. */
void dn_particles_draw(dn_registry *world, dn_canvas *canvas);

/* Reads NAME.particles.json files. */
extern const dn_loader_desc dn_particles_loader;

extern const dn_module dn_particles_module;

#endif
