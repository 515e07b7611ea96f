/* Drawing particles: each one's place, size and colour, worked out from its age. */
#include "particles/particles.h"

#include "core/array.h"
#include "dunlin/texture.h"
#include "ecs/module_state.h"

#include <math.h>

enum {
    STAMPS_AT_ONCE = 256,
    SHAPE_SIDE = 32
};

/* Solves dv/dt = gravity - drag * v. */
static void fly(const dn_particle *particle, const dn_particle_effect *effect, float age,
                dn_vec2 *position, dn_vec2 *velocity) {
    float coasted = age;
    float fallen = age * age / 2;

    if (effect->drag > 1e-6f) {
        double drag = effect->drag;
        double exact = -expm1(-drag * age) / drag;

        coasted = (float)exact;
        fallen = (float)((age - exact) / drag);
    }

    dn_vec2 travel = dn_vec2_add(dn_vec2_scale(particle->velocity, coasted),
                                 dn_vec2_scale(effect->gravity, fallen));

    *position = dn_vec2_add(particle->origin, travel);
    *velocity = dn_vec2_add(dn_vec2_scale(particle->velocity, 1 - effect->drag * coasted),
                            dn_vec2_scale(effect->gravity, coasted));
}

static dn_color gradient_at(const dn_color *colors, int count, float life) {
    int last = count - 1;

    if (last < 1) {
        return colors[0];
    }

    float position = life * (float)last;
    int index = (int)position < last ? (int)position : last - 1;
    return dn_color_lerp(colors[index], colors[index + 1], position - (float)index);
}

static uint8_t multiply(uint8_t a, uint8_t b) {
    return (uint8_t)((a * b + 127) / 255);
}

static dn_color color_at(const dn_particle_effect *effect, dn_color tint, float life) {
    dn_color color = gradient_at(effect->colors.items, effect->colors.count, life);
    float opacity = 1;

    if (life < effect->fade_in) {
        opacity *= life / effect->fade_in;
    }

    if (1 - life < effect->fade_out) {
        opacity *= (1 - life) / effect->fade_out;
    }

    dn_color tinted = {multiply(color.r, tint.r), multiply(color.g, tint.g),
                       multiply(color.b, tint.b), multiply(color.a, tint.a)};
    return dn_color_fade(tinted, opacity);
}

bool dn_particle_stamp(const dn_particle *particle, const dn_particle_effect *effect, double time,
                       dn_stamp *stamp) {
    float age = (float)(time - particle->birth);
    if (!(age >= 0 && age < particle->lifetime)) {
        return false;
    }

    float life = age / particle->lifetime;
    float width = particle->size * fmaxf(1 + effect->grow * dn_ease(effect->grow_easing, life), 0);
    float height = effect->texture ? width * effect->source.h / effect->source.w : width;

    *stamp = (dn_stamp){
        .size = {width, height},
        .rotation = particle->rotation + particle->spin * age,
        .source = effect->source,
        .tint = color_at(effect, particle->tint, life),
    };

    dn_vec2 velocity;
    fly(particle, effect, age, &stamp->center, &velocity);

    if (effect->align) {
        stamp->rotation += dn_vec2_angle(velocity);
    }

    return width > 0;
}

/* A plain shape is a white picture, made on first use, so that it too takes only one quad. */
static dn_id shape_texture(dn_assets *assets, dn_particle_look look) {
    const char *name = look == DN_PARTICLE_CIRCLE ? "dunlin/circle" : "dunlin/square";
    if (dn_assets_find(assets, "texture", dn_id_hash(name))) {
        return dn_id_hash(name);
    }

    const float radius = SHAPE_SIDE / 2.0f;
    dn_color pixels[SHAPE_SIDE][SHAPE_SIDE];

    for (int y = 0; y < SHAPE_SIDE; y++) {
        for (int x = 0; x < SHAPE_SIDE; x++) {
            float distance = dn_hypot((float)x + 0.5f - radius, (float)y + 0.5f - radius);
            float coverage = look == DN_PARTICLE_CIRCLE ? (radius - distance) / 1.5f : 1;

            pixels[y][x] = dn_color_fade(DN_WHITE, coverage);
        }
    }

    dn_texture_desc desc = {name, SHAPE_SIDE, SHAPE_SIDE, &pixels[0][0],
                            .filter = DN_FILTER_LINEAR};
    return dn_texture_define(assets, &desc);
}

static void draw_pool(dn_canvas *canvas, const dn_particle_pool *pool,
                      const dn_particle_effect *effect, double time) {
    dn_id texture =
        effect->texture ? effect->texture : shape_texture(dn_canvas_assets(canvas), effect->look);
    dn_stamp stamps[STAMPS_AT_ONCE];
    int count = 0;

    dn_draw_set_layer(canvas, effect->layer, effect->depth);
    dn_draw_set_blend(canvas, effect->blend);

    for (size_t i = 0; i < arrlenu(pool->particles); i++) {
        count += dn_particle_stamp(&pool->particles[i], effect, time, &stamps[count]);

        if (count == STAMPS_AT_ONCE) {
            dn_canvas_add_stamps(canvas, texture, stamps, count);
            count = 0;
        }
    }

    dn_canvas_add_stamps(canvas, texture, stamps, count);
}

void dn_particles_draw(dn_registry *world, dn_canvas *canvas) {
    const dn_particles *particles = dn_module_state_of(world, &dn_particles_module);
    double time =
        particles->now - (particles->now - particles->before) * (1 - dn_canvas_alpha(canvas));

    for (size_t i = 0; i < arrlenu(particles->pools); i++) {
        const dn_particle_pool *pool = &particles->pools[i];

        if (arrlenu(pool->particles) > 0) {
            draw_pool(canvas, pool, dn_particles_effect(particles, pool->effect), time);
        }
    }

    dn_draw_set_layer(canvas, 0, 0);
    dn_draw_set_blend(canvas, DN_BLEND_NORMAL);
}
