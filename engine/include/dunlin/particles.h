/* Particles. An effect is an asset of the kind "particles": a NAME.particles.json file with the
 * fields of dn_particle_effect, or that struct given to dn_particles_define.
 *
 *     dn_particles_burst(scene->particles, dn_asset("splash.particles.json"), position);
 *     DN_SET(scene->world, torch, dn_emitter, {.effect = flame});
 *
 * Particles are not entities, and are only for show: they have their own random numbers, post no
 * events and are in no state hash. Use these calls from the main thread. */
#ifndef DUNLIN_PARTICLES_H
#define DUNLIN_PARTICLES_H

#include "dunlin/draw.h"
#include "dunlin/resource.h"

DN_BEGIN_API

/* A scene's particles. */
typedef struct dn_particles dn_particles;

enum {
    DN_PARTICLE_COLOR_LIMIT = 4,
    DN_PARTICLE_LIMIT = 1 << 20 /* the highest `limit` that an effect may have */
};

DN_TYPE_DECLARE(dn_particle_range);

/* An effect's colours, from DN_COLORS. A bare list does not compile, because C could not tell a
 * last colour of transparent black from one that is left out. */
typedef struct dn_particle_colors {
    const char *bare1_[4], *bare2_[4], *bare3_[4], *bare4_[4]; /* see dunlin/optional.h */
    dn_color items[DN_PARTICLE_COLOR_LIMIT];
    int count; /* at least this many are used, and always those up to the last that is not zero */
} dn_particle_colors;

/* From one to four, as in DN_COLORS(DN_WHITE, {255, 130, 60, 0}). It is a call, as DN_SOME is. */
#define DN_COLORS(...) \
    dn_particle_colors_of_(DN_ARRAY(dn_color, __VA_ARGS__), DN_ARRAY_COUNT_(dn_color, __VA_ARGS__))
dn_particle_colors dn_particle_colors_of_(const dn_color *colors, size_t count);

typedef enum dn_emit_shape {
    DN_EMIT_BOX = 0,
    DN_EMIT_DISC = 1,
    DN_EMIT_RING = 2,
} dn_emit_shape;

typedef enum dn_particle_look {
    DN_PARTICLE_CIRCLE = 0,
    DN_PARTICLE_SQUARE = 1,
} dn_particle_look;

/* Zero is the default, except in the optional fields. */
typedef struct dn_particle_effect {
    /* When */
    float rate;           /* particles a second, from an emitter */
    int burst;            /* particles at once: in a burst, and when an emitter starts */
    float burst_interval; /* seconds between an emitter's bursts; zero is just the one */

    dn_optional_number duration; /* seconds for which an emitter works; default: for ever */
    dn_optional_number
        limit; /* alive at once in a scene, past which none are made; default 2,048 */

    /* Where */
    dn_emit_shape shape;
    dn_vec2 area; /* the shape's width and height; all zero is a point, and one zero a line */

    /* Movement */
    dn_optional_range lifetime; /* seconds; default 1 */
    dn_particle_range speed;
    dn_vec2 direction;          /* all zero is away from the middle, or every way from a point */
    float spread;               /* the whole angle of the fan around the direction */
    dn_vec2 gravity;            /* pixels a second, each second */
    float drag;                 /* slows them: 1 leaves 37% of the speed after a second */
    dn_particle_range rotation; /* at birth */
    dn_particle_range spin;     /* radians a second */
    bool align;                 /* adds the angle of travel to the rotation */

    /* Size and colour over life */
    dn_optional_range size; /* width at birth; default 4, or the texture's own */
    float grow;             /* the change by the end: -1 shrinks to nothing, and 1 doubles */
    dn_easing grow_easing;
    dn_particle_colors colors; /* evenly spaced; default white */
    float fade_in, fade_out;   /* shares of the life, from 0 to 1 */

    /* Picture */
    dn_particle_look look; /* without a texture */
    dn_id texture;
    dn_rect source; /* in texels; all zero is the whole texture */
    dn_blend blend;
    int8_t layer;
    float depth;
} dn_particle_effect;
DN_TYPE_DECLARE(dn_particle_effect);

/* A component that emits from its entity's world transform. What it has emitted stays in the world,
 * and lives out its time when the entity has gone. */
typedef struct dn_emitter {
    dn_id effect;
    dn_vec2 offset; /* in the entity's own scaled and rotated space */
    bool paused;
    double time; /* seconds for which it has run; zero starts it again */
} dn_emitter;
DN_TYPE_DECLARE(dn_emitter);

typedef struct dn_burst_desc {
    dn_vec2 position;
    float rotation;           /* turns the effect's area and direction */
    dn_optional_number count; /* default: the effect's `burst` */
    dn_optional_color tint;   /* multiplies the effect's colours; default: white */
} dn_burst_desc;

/* Copies an effect, and returns its ID, dn_asset(name), or zero if it is refused. It lasts as long
 * as any dn_assets that has used it. Defining a name again replaces its effect, but another scene
 * that defined it keeps its own. */
dn_id dn_particles_define(dn_assets *assets, const char *name, const dn_particle_effect *effect);

/* Each makes one burst. An effect that fails to load is reported once, and makes nothing. */
void dn_particles_burst(dn_particles *particles, dn_id effect, dn_vec2 position);
void dn_particles_burst_with(dn_particles *particles, dn_id effect, const dn_burst_desc *desc);

/* How many are alive. */
int dn_particles_count(const dn_particles *particles);

void dn_particles_clear(dn_particles *particles);

DN_END_API

#endif
