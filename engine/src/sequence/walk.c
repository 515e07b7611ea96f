/* A walk steers by velocity, so that walls, animation and all else treat it as any other motion. */
#include "sequence/player.h"

#include "dunlin/defer.h"
#include "dunlin/hierarchy.h"
#include "dunlin/log.h"
#include "dunlin/mover.h"
#include "dunlin/sleep.h"
#include "ecs/missed_name.h"
#include "ecs/name.h"

#include <float.h>

static const float USUAL_SPEED = 60;
static const float NEAR_ENOUGH = 0.01f;  /* pixels */
static const float PATIENCE = 0.5f;      /* seconds, for which something may bar the way */
static const float LEAST_HEADWAY = 0.1f; /* of a stride */

DN_TYPE_DEFINE(dn_walker, DN_FIELDS(DN_FIELD(dn_walker, target), DN_FIELD(dn_walker, place),
                                    DN_FIELD(dn_walker, speed), DN_FIELD(dn_walker, within),
                                    DN_FIELD(dn_walker, nearest), DN_FIELD(dn_walker, stuck)));

static bool find_placed(const dn_registry *world, const char *name, dn_entity *entity) {
    *entity = dn_entity_named(world, name);
    return DN_HAS(world, *entity, dn_transform) ||
           dn_fail("no entity named \"%s\" has a transform", name) ||
           dn_fail_with_nearest_name(world, name);
}

bool dn_walk_start(dn_registry *world, const dn_sequence_step *step) {
    dn_entity walker;
    dn_walker walk = {.place = step->place,
                      .speed = DN_VALUE_OR(step->speed, USUAL_SPEED),
                      .within = step->within,
                      .nearest = FLT_MAX};

    return find_placed(world, step->walk, &walker) &&
           (!step->to || find_placed(world, step->to, &walk.target)) &&
           DN_ADD(world, walker, dn_velocity) && DN_SET(world, walker, dn_walker, walk);
}

/* One that is asleep gets no nearer, and so gives up instead of holding up its sequence. */
#define ALL_WALKERS(world) DN_QUERY(world, DN_WRITE(dn_walker), DN_OPTIONAL(dn_asleep))

/* They end in the next step, since this may be called where nothing can be removed. */
void dn_walks_stop(dn_registry *world) {
    for (dn_iter it = ALL_WALKERS(world); dn_iter_each(&it);) {
        DN_ITEM_MUT(&it, dn_walker)->stuck = PATIENCE;
        DN_ITEM_MUT(&it, dn_walker)->nearest = 0;
    }
}

/* A velocity is in the parent's space, unless it is a mover's. */
static dn_vec2 as_velocity(const dn_registry *world, dn_entity walker, dn_vec2 motion) {
    dn_entity parent = dn_parent(world, walker);
    dn_affine inverse;

    if (dn_entity_is_null(parent) || DN_HAS(world, walker, dn_mover) ||
        !dn_affine_invert(dn_world_affine(world, parent), &inverse)) {
        return motion;
    }

    inverse.origin = (dn_vec2){0, 0};
    return dn_affine_apply(inverse, motion);
}

/* Returns whether it goes on. Under gravity, only the way across counts. */
static bool stride(dn_registry *world, dn_entity walker, dn_walker *walk, dn_velocity *velocity,
                   float dt) {
    const dn_mover *mover = DN_GET(world, walker, dn_mover);
    bool falls = mover && mover->gravity != 0;

    if (dn_alive(world, walk->target)) {
        walk->place = dn_world_affine(world, walk->target).origin;
    }

    dn_vec2 way = dn_vec2_sub(walk->place, dn_world_affine(world, walker).origin);
    way.y = falls ? 0 : way.y;

    float left = dn_vec2_length(way) - walk->within;
    bool gains = left < walk->nearest - walk->speed * dt * LEAST_HEADWAY;

    walk->nearest = gains ? left : walk->nearest;
    walk->stuck = gains ? 0 : walk->stuck + dt;

    bool goes_on = left > NEAR_ENOUGH && walk->stuck < PATIENCE;
    float speed = goes_on && dt > 0 ? dn_fmin(walk->speed, left / dt) : 0;
    dn_vec2 motion = as_velocity(world, walker, dn_vec2_scale(dn_vec2_normalize(way), speed));

    *velocity = (dn_velocity){motion.x, falls ? velocity->y : motion.y};
    return goes_on;
}

void dn_walks_step(dn_registry *world, float dt) {
    for (dn_iter it = ALL_WALKERS(world); dn_iter_each(&it);) {
        dn_entity walker = it.entity;
        dn_velocity *velocity = DN_MUT(world, walker, dn_velocity);

        if (!velocity || !stride(world, walker, DN_ITEM_MUT(&it, dn_walker), velocity, dt)) {
            DN_DEFER_REMOVE(world, walker, dn_walker);
        }
    }
}
