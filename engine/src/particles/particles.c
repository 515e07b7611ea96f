/* Each effect's pool: making particles with random values from its ranges, and removing those
 * whose lifetime is over. */
#include "particles/particles.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/seconds.h"

const dn_particle_effect *dn_particles_effect(const dn_particles *particles, dn_id effect) {
    return dn_assets_get(particles->assets, DN_PARTICLES_KIND, effect);
}

dn_particle_pool *dn_particles_pool(dn_particles *particles, dn_id effect) {
    uint64_t key = effect | 1; /* the effect may be zero, and a key may not */
    ptrdiff_t index = dn_id_map_get_index(&particles->pools_by_effect, key);

    if (index >= 0) {
        return &particles->pools[index];
    }

    dn_id_map_put_index(&particles->pools_by_effect, key, arrlenu(particles->pools));
    arrput(particles->pools, (dn_particle_pool){.effect = effect});
    return &arrlast(particles->pools);
}

static float pick(dn_random *random, dn_particle_range range) {
    return range.max > range.min ? dn_random_float(random, range.min, range.max) : range.min;
}

/* A point of the effect's shape, around the origin. */
static dn_vec2 pick_place(dn_random *random, const dn_particle_effect *effect) {
    dn_vec2 unit;

    if (effect->shape == DN_EMIT_BOX) {
        unit.x = dn_random_float(random, -1, 1);
        unit.y = dn_random_float(random, -1, 1);
    } else {
        /* The root spreads them evenly over a disc, which has more room towards its rim. */
        float radius = effect->shape == DN_EMIT_RING ? 1 : sqrtf(dn_random_float(random, 0, 1));
        unit = dn_vec2_scale(dn_random_direction(random), radius);
    }

    return (dn_vec2){unit.x * effect->area.x / 2, unit.y * effect->area.y / 2};
}

static bool is_zero(dn_vec2 v) {
    return v.x == 0 && v.y == 0;
}

static dn_vec2 pick_heading(dn_random *random, const dn_particle_effect *effect, dn_vec2 place) {
    dn_vec2 middle = is_zero(effect->direction) ? place : effect->direction;
    if (is_zero(middle)) {
        return dn_random_direction(random);
    }

    return dn_vec2_rotate(middle, dn_random_float(random, -0.5f, 0.5f) * effect->spread);
}

static dn_particle make_particle(dn_random *random, const dn_particle_effect *effect,
                                 const dn_emission *emission) {
    dn_vec2 place = pick_place(random, effect);

    /* The emitter turns and mirrors the heading, but its scale does not change the speed. */
    dn_affine turn = {emission->place.x_axis, emission->place.y_axis, {0, 0}};
    dn_vec2 heading = dn_vec2_normalize(dn_affine_apply(turn, pick_heading(random, effect, place)));

    dn_particle particle = {.birth = emission->time, .tint = emission->tint};
    particle.origin = dn_affine_apply(emission->place, place);
    particle.velocity = dn_vec2_scale(heading, pick(random, effect->speed));
    particle.lifetime = pick(random, effect->lifetime.value_);
    particle.rotation = pick(random, effect->rotation);
    particle.spin = pick(random, effect->spin);
    particle.size = pick(random, effect->size.value_);
    return particle;
}

bool dn_particles_make(dn_particles *particles, dn_particle_pool *pool,
                       const dn_particle_effect *effect, const dn_emission *emission) {
    int limit = (int)DN_VALUE_OR(effect->limit, 0);

    arrsetcap(pool->particles, (size_t)limit);
    for (int i = 0; i < emission->count && arrlen(pool->particles) < limit; i++) {
        dn_particle particle = make_particle(&particles->random, effect, emission);
        arrput(pool->particles, particle);
    }

    return arrlen(pool->particles) < limit;
}

static bool has_died(const dn_particle *particle, double time) {
    return (float)(time - particle->birth + DN_TIME_SLACK) >= particle->lifetime;
}

void dn_particles_advance(dn_particles *particles, double dt) {
    particles->before = particles->now;
    particles->now += dt;

    for (size_t p = 0; p < arrlenu(particles->pools); p++) {
        dn_particle_pool *pool = &particles->pools[p];
        size_t kept = 0;

        /* Closing the gaps keeps the order of drawing, so that overlaps do not flicker. */
        for (size_t i = 0; i < arrlenu(pool->particles); i++) {
            if (!has_died(&pool->particles[i], particles->before)) {
                pool->particles[kept++] = pool->particles[i];
            }
        }

        arrsetlen(pool->particles, kept);
    }
}

void dn_particles_burst_with(dn_particles *particles, dn_id effect, const dn_burst_desc *desc) {
    if (DN_REFUSED_NULL(particles) || DN_REFUSED_NULL(desc) ||
        DN_REFUSED(!(DN_VALUE_OR(desc->count, 0) >= 0), "it needs a count from 0") ||
        DN_REFUSED(!isfinite(desc->position.x + desc->position.y), "the position is not finite") ||
        DN_REFUSED(!isfinite(desc->rotation), "the rotation is not finite")) {
        return;
    }

    const dn_particle_effect *found = dn_particles_effect(particles, effect);
    float count = DN_VALUE_OR(desc->count, (float)found->burst);

    dn_emission emission = {
        .place = dn_affine_from(desc->position, desc->rotation, (dn_vec2){1, 1}),
        .time = particles->now,
        .count = (int)fminf(count, DN_PARTICLE_LIMIT),
        .tint = DN_VALUE_OR(desc->tint, DN_WHITE),
    };
    dn_particles_make(particles, dn_particles_pool(particles, effect), found, &emission);
}

void dn_particles_burst(dn_particles *particles, dn_id effect, dn_vec2 position) {
    dn_particles_burst_with(particles, effect, &(dn_burst_desc){.position = position});
}

int dn_particles_count(const dn_particles *particles) {
    if (!particles) {
        return DN_REFUSE("the particles are NULL");
    }

    int count = 0;

    for (size_t p = 0; p < arrlenu(particles->pools); p++) {
        const dn_particle_pool *pool = &particles->pools[p];

        for (size_t i = 0; i < arrlenu(pool->particles); i++) {
            count += !has_died(&pool->particles[i], particles->now);
        }
    }

    return count;
}

void dn_particles_clear(dn_particles *particles) {
    if (!particles) {
        dn_refuse(__func__, "the particles are NULL");
        return;
    }

    for (size_t i = 0; i < arrlenu(particles->pools); i++) {
        arrclear(particles->pools[i].particles);
    }
}
