/* The components, the system that moves every mover, and dn_mover_sweep. */
#include "mover/movers.h"

#include "core/causes.h"
#include "dunlin/defer.h"
#include "dunlin/hierarchy.h"
#include "dunlin/hook.h"
#include "dunlin/system.h"
#include "ecs/guard.h"
#include "ecs/module_state.h"
#include "map/placed.h"
#include "mover/move.h"
#include "mover/watch.h"
#include "transform/transform.h"

#include <limits.h>

DN_TYPE_DEFINE(dn_surface,
               DN_FIELDS(DN_FIELD(dn_surface, entity), DN_FIELD(dn_surface, normal),
                         DN_FIELD(dn_surface, tile), DN_STRUCT_FIELD(dn_surface, cell, dn_cell)));

static void complete(void *value) {
    dn_mover *mover = value;

    mover->max_fall = dn_max_fall_of(mover);
    mover->max_slope = dn_max_slope_of(mover);
    mover->keeps_zeros = true;
}

DN_TYPE_DEFINE(dn_mover,
               DN_FIELDS(DN_FIELD(dn_mover, gravity), DN_FIELD(dn_mover, max_fall),
                         DN_FIELD(dn_mover, max_slope), DN_FIELD(dn_mover, step_height),
                         DN_FIELD(dn_mover, ignores), DN_FIELD(dn_mover, whole_pixels),
                         DN_FIELD(dn_mover, drop), DN_FIELD(dn_mover, on_floor),
                         DN_FIELD(dn_mover, on_wall), DN_FIELD(dn_mover, on_ceiling),
                         DN_FIELD(dn_mover, crushed), DN_STRUCT_FIELD(dn_mover, floor, dn_surface),
                         DN_STRUCT_FIELD(dn_mover, wall, dn_surface),
                         DN_STRUCT_FIELD(dn_mover, ceiling, dn_surface),
                         DN_FIELD(dn_mover, floor_velocity), DN_FIELD(dn_mover, air_time),
                         DN_FIELD(dn_mover, offset_), DN_FIELD(dn_mover, half_),
                         DN_FIELD(dn_mover, floor_offset_), DN_FIELD(dn_mover, floor_half_),
                         DN_FIELD(dn_mover, round_), DN_FIELD(dn_mover, keeps_zeros)),
               .complete_ = complete);

DN_TYPE_DEFINE(dn_solid, DN_FIELDS(DN_FIELD(dn_solid, one_way)));

typedef struct movers {
    dn_obstacles obstacles; /* as this step's pass left it */
    bool has_run;
    dn_obstacles late;

    dn_solid_watch ahead; /* for dn_mover_sweep */
} movers;

static void release(void *user) {
    movers *all = user;

    dn_obstacles_free(&all->obstacles);
    dn_obstacles_free(&all->late);
    dn_solid_watch_free(&all->ahead);
}

static void move_all(const dn_step *step) {
    movers *all = step->user;

    all->has_run = DN_COUNT(step->world, DN_WITH(dn_mover)) > 0;
    if (all->has_run) {
        dn_obstacles_list(&all->obstacles, step->world, NULL);
        dn_move_all(&all->obstacles, &(dn_move_pass){.world = step->world, .dt = step->dt});
    }
}

/* Lets the solids that have moved since the system ran carry and push. */
static void catch_up(dn_registry *world, float dt) {
    movers *all = dn_module_state_of(world, &dn_mover_module);

    if (!all->has_run) {
        return;
    }

    all->has_run = false;
    dn_obstacles_update_poses(world);

    if (dn_blocks_have_moved(&all->obstacles, world)) {
        dn_obstacles_list(&all->late, world, &all->obstacles);
        dn_move_all(&all->late, &(dn_move_pass){.world = world, .dt = dt, .is_late = true});
        dn_obstacles_update_poses(world);
    }
}

static void free_velocity(const dn_deferred_call *call) {
    dn_entity entity = *(const dn_entity *)call->data;

    if (dn_alive(call->world, entity) && !DN_HAS(call->world, entity, dn_mover)) {
        DN_REMOVE(call->world, entity, dn_swept);
    }
}

static void on_mover_removed(const dn_hook_call *call) {
    if (!call->destroying) {
        dn_defer_call(call->world, free_velocity, &call->entity, sizeof call->entity);
    }
}

/* A dn_solid brings a collider, which on a map would be a stray point for casts and contacts. */
static void hide_collider(const dn_hook_call *call) {
    bool is_new_map = !call->restoring && DN_HAS(call->world, call->entity, dn_tilemap);
    dn_collider *collider = is_new_map ? DN_MUT(call->world, call->entity, dn_collider) : NULL;

    if (collider && collider->shape == DN_SHAPE_UPRIGHT && collider->radius == 0 &&
        collider->size.x == 0 && collider->size.y == 0) {
        collider->layers = 0;
        collider->keeps_zeros = true;
    }
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    DN_REQUIRE(world, dn_mover, dn_transform);
    DN_REQUIRE(world, dn_mover, dn_collider);
    DN_REQUIRE(world, dn_mover, dn_velocity);
    DN_REQUIRE(world, dn_mover, dn_swept);
    DN_REQUIRE(world, dn_solid, dn_transform);
    DN_REQUIRE(world, dn_solid, dn_collider);
    DN_REQUIRE(world, dn_solid, dn_previous_transform);

    dn_solid_watch_install(world);
    dn_maps_move_with(world, DN_TYPE(dn_solid));
    dn_hook_add(world, &(dn_hook_desc){DN_TYPE(dn_solid), .on_add = hide_collider});
    dn_hook_add(world, &(dn_hook_desc){.type = DN_TYPE(dn_mover), .on_remove = on_mover_removed});
    dn_system_add(world, &(dn_system_desc){.name = "movers",
                                           .run = move_all,
                                           .user = setup->state,
                                           .phase = DN_PHASE_MOVE,
                                           .priority = INT_MAX});
}

static dn_sweep sweep(dn_obstacles *obstacles, dn_xy motion) {
    const dn_obstacle *overlap = dn_obstacles_first_overlap(obstacles);
    dn_impact impact;

    if (overlap) {
        return (dn_sweep){.blocked = true, .surface = overlap->surface};
    }

    bool blocked = dn_obstacles_cast(obstacles, motion, &impact);
    return (dn_sweep){blocked, dn_xy_narrow(dn_xy_scale(motion, impact.entry.time)),
                      impact.surface};
}

dn_sweep dn_mover_sweep(dn_registry *world, dn_entity mover, dn_vec2 offset, dn_vec2 motion) {
    if (!dn_check_alone(world, __func__)) {
        return (dn_sweep){0};
    }

    movers *all = dn_module_state_of(world, &dn_mover_module);
    const dn_mover *settings = DN_GET(world, mover, dn_mover);

    if (DN_REFUSED(!all, "it needs a scene's registry") ||
        DN_REFUSED(!settings, "entity %u is not a mover", mover.index)) {
        return (dn_sweep){0};
    }

    dn_affine pose = dn_world_affine(world, mover);
    dn_obstacles *ahead = &all->ahead.obstacles;

    dn_solid_watch_update(&all->ahead, world);

    if (DN_REFUSED(!isfinite((double)offset.x + offset.y), "the offset is not finite") ||
        DN_REFUSED(!isfinite((double)motion.x + motion.y), "the motion is not finite") ||
        DN_REFUSED(!dn_obstacles_begin(ahead, world, mover, &pose), "the collider is not finite")) {
        return (dn_sweep){0};
    }

    dn_xy *center = &ahead->subject.form.center;

    *center = dn_xy_add(*center, dn_xy_of(offset));
    return sweep(ahead, dn_xy_limit(dn_xy_of(motion)));
}

const dn_module dn_mover_module = {
    .components = DN_MODULE_TYPES(DN_TYPE(dn_mover), DN_TYPE(dn_solid)),
    .state = {.name = "movers", .size = sizeof(movers), .release = release},
    .install = install,
    .after_events = catch_up,
};
