/* Move-and-slide. A mover follows its dn_velocity as far as tiles and solids allow, at any speed,
 * and slides along what it meets. Both take their shape from their dn_collider.
 *
 *     dn_entity hero = DN_SPAWN(world, DN_VALUE(dn_collider, {.size = {10, 14}}),
 *                               DN_VALUE(dn_mover, {.gravity = 900}));
 *
 *     if (DN_GET(world, hero, dn_mover)->on_floor && dn_input_pressed(input, "jump")) {
 *         DN_MUT(world, hero, dn_velocity)->y = -300;
 *     }
 *
 * Every scene has the system "movers", which runs last in DN_PHASE_MOVE. */
#ifndef DUNLIN_MOVER_H
#define DUNLIN_MOVER_H

#include "dunlin/collision.h"
#include "dunlin/map_data.h"

DN_BEGIN_API

/* A surface that a mover met. All zero is none. */
typedef struct dn_surface {
    dn_entity entity; /* a solid, or a placed map */
    dn_vec2 normal;   /* of length 1, out of the surface */
    dn_tile tile;     /* zero unless it is a tile's */
    dn_cell cell;
} dn_surface;
DN_TYPE_DECLARE(dn_surface);

/* It brings a dn_collider and a dn_velocity. The velocity is in the world's space, also for a
 * child, and loses what a surface stops. It goes along with its parent as far as walls allow, and
 * keeps its floor when its collider is resized. */
typedef struct dn_mover {
    float gravity;     /* pixels a second, each second. Zero is top-down: every surface is a wall */
    float max_fall;    /* the speed at which gravity stops adding; by default DN_NO_LIMIT */
    float max_slope;   /* the steepest floor, in radians, up to 85 degrees; by default 50 degrees */
    float step_height; /* the highest ledge that it walks up or down */
    uint32_t ignores;  /* it passes through what is on any of these layers */
    bool whole_pixels; /* at rest on a moving floor, it keeps whole pixels from it, for pixel art */
    bool drop;         /* falls through one-way platforms in the next step, which clears this */

    /* What the last step found. */
    bool on_floor, on_wall, on_ceiling;
    bool crushed; /* it is inside something, with no way out, and did not move by itself */
    dn_surface floor, wall, ceiling;
    dn_vec2 floor_velocity; /* of the solid that carried it */
    float air_time;         /* seconds since it was on a floor */

    /* The sizes that the last step ended with, in the world. */
    dn_vec2 offset_, half_;
    float floor_offset_, floor_half_;
    bool round_;

    bool keeps_zeros; /* a zero `max_fall` or `max_slope` is meant; see dunlin/registry.h */
} dn_mover;
DN_TYPE_DECLARE(dn_mover);

/* Makes an entity's collider block movers, other than its ancestors. However a step moves it,
 * except by dn_teleport, it carries those that stand on it and pushes those in its way. */
typedef struct dn_solid {
    bool one_way; /* blocks only what comes down on its top */
} dn_solid;
DN_TYPE_DECLARE(dn_solid);

typedef struct dn_sweep {
    bool blocked;
    dn_vec2 travel; /* the part of the motion that is free */
    dn_surface surface;
} dn_sweep;

/* What would stop a mover that started `offset` from where it is, and went straight by `motion`:
 * whether there is ground ahead, say. Nothing moves. If it would start inside something, it is
 * blocked at once, with a zero normal. Refused, with all zero, for an entity that is not a mover in
 * a scene, for numbers that are not finite, and in a parallel system. */
dn_sweep dn_mover_sweep(dn_registry *world, dn_entity mover, dn_vec2 offset, dn_vec2 motion);

DN_END_API

#endif
