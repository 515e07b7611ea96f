/* The system that makes bodies of colliders and finds their contacts in each step, and the state
 * that snapshots and saves keep for it. */
#include "collision/system.h"

#include "collision/figure.h"
#include "core/array.h"
#include "core/named_numbers.h"
#include "core/refuse.h"
#include "dunlin/hierarchy.h"
#include "dunlin/system.h"
#include "ecs/guard.h"
#include "ecs/module_state.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static void complete(void *value) {
    dn_collider *collider = value;

    collider->layers = dn_layers_of(collider);
    collider->keeps_zeros = true;
}

static const char *const shape_names[] = {"upright", "box", "capsule", "polygon", "chain", NULL};

DN_TYPE_DEFINE(dn_collider,
               DN_FIELDS(DN_FIELD(dn_collider, radius), DN_FIELD(dn_collider, size),
                         DN_FIELD(dn_collider, offset), DN_FIELD(dn_collider, layers),
                         DN_FIELD(dn_collider, mask), DN_FIELD(dn_collider, events),
                         DN_FIELD(dn_collider, stay), DN_FIELD(dn_collider, keeps_zeros),
                         DN_ENUM_FIELD(dn_collider, shape, shape_names),
                         DN_LIST_FIELD(dn_collider, points)),
               DN_DEFAULTS(dn_collider, {.layers = 1}), .complete_ = complete);

const dn_query_desc dn_placed_colliders = {{DN_READ(dn_collider), DN_READ(dn_transform),
                                            DN_READ(dn_previous_transform),
                                            DN_OPTIONAL(dn_world_transform)}};

/* The world transforms must be up to date, as they are when a step begins. */
static void note_places(dn_collision *state, dn_space *space, dn_registry *world) {
    arrclear(space->added);
    dn_convex_list_clear(&space->convexes);

    for (dn_iter it = dn_query(world, &dn_placed_colliders); dn_iter_next(&it);) {
        dn_bodies_add_batch(&space->added, &space->convexes, &state->splits, world, &it);
    }

    dn_space_build(space);
    dn_terrains_list(world, &space->terrains);
}

static void note_present(dn_collision *state, dn_registry *world) {
    dn_hierarchy_update(world);
    note_places(state, &state->present, world);
}

static void begin_step(const dn_step *step) {
    dn_collision *state = step->user;

    state->is_refreshed = false;
    state->has_start = true;
    dn_split_cache_trim(&state->splits);
    note_places(state, &state->start, step->world);
    dn_space_pair(&state->start, step->world, state->sweeper.passes);
    arrclear(state->sweeper.passes);
    dn_contact_log_advance(&state->log, step->world, state->start.touches);
}

static void note_newcomers(const dn_step *step) {
    dn_collision *state = step->user;
    dn_sweeper_note_newcomers(&state->sweeper, step->world);
}

static void end_step(const dn_step *step) {
    dn_collision *state = step->user;

    if (state->has_start) {
        dn_sweeper_run(&state->sweeper, step->world, &state->start, &state->splits, step->dt);
    }

    state->has_start = false;
}

static dn_items show_open_contacts(void *user) {
    dn_collision *state = user;

    arrclear(state->shown);
    arrappend(state->shown, state->log.open, arrlenu(state->log.open));
    arrappend(state->shown, state->sweeper.passes, arrlenu(state->sweeper.passes));
    return (dn_items){state->shown, arrlenu(state->shown)};
}

static void restore_open_contacts(void *user, dn_items items) {
    dn_collision *state = user;
    const dn_open_contact *contacts = items.data;

    state->held = false;
    state->has_start = false;
    arrclear(state->log.open);
    arrclear(state->sweeper.passes);

    for (size_t i = 0; i < items.count; i++) {
        if (contacts[i].is_pass) {
            arrput(state->sweeper.passes, contacts[i]);
        } else {
            arrput(state->log.open, contacts[i]);
        }
    }
}

static void release(void *user) {
    dn_collision *state = user;

    dn_space_free(&state->start);
    dn_space_free(&state->present);
    dn_contact_log_free(&state->log);
    dn_sweeper_free(&state->sweeper);
    dn_split_cache_free(&state->splits);
    arrfree(state->shown);
    arrfree(state->drawn);
}

static bool add_requirements(dn_registry *world) {
    return DN_REQUIRE(world, dn_collider, dn_transform) &&
           DN_REQUIRE(world, dn_collider, dn_previous_transform);
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    static const dn_system_desc systems[] = {
        {.name = "collision", .run = begin_step, .phase = DN_PHASE_FIRST, .priority = INT_MIN},
        {.name = "new colliders",
         .run = note_newcomers,
         .phase = DN_PHASE_MOVE,
         .priority = INT_MIN},
        {.name = "fast colliders", .run = end_step, .phase = DN_PHASE_LAST, .priority = INT_MAX},
    };

    for (size_t i = 0; i < DN_COUNT_OF(systems); i++) {
        dn_system_desc system = systems[i];

        system.user = setup->state;
        dn_system_add(world, &system);
    }

    add_requirements(world);
}

dn_collision *dn_collision_of(const dn_registry *world) {
    return dn_module_state_of(world, &dn_collision_module);
}

bool dn_collision_install(dn_registry *world) {
    if (!dn_begin_change(world, __func__, "dn_defer_call")) {
        return false;
    }

    if (dn_module_state_of(world, &dn_collision_module)) {
        return true;
    }

    if (!dn_transform_install(world) || !add_requirements(world)) {
        return false;
    }

    return dn_module_install(world, &dn_collision_module, (dn_module_setup){0}) != NULL;
}

static dn_collision *state_of(const dn_registry *world, const char *call) {
    if (!dn_check_registry(world, call)) {
        return NULL;
    }

    dn_collision *state = dn_module_state_of(world, &dn_collision_module);
    if (!state) {
        dn_refuse(call, "call dn_collision_install first");
    }

    return state;
}

static bool is_in_step(const dn_registry *world, const dn_collision *state) {
    return world->schedule.stepping || state->held;
}

dn_space *dn_collision_space(dn_registry *world, const char *call) {
    dn_collision *state = state_of(world, call);
    if (!state) {
        return NULL;
    }

    if (!is_in_step(world, state)) {
        note_present(state, world);
        return &state->present;
    }

    return state->is_refreshed ? &state->present : &state->start;
}

dn_contact_list dn_contacts(dn_registry *world) {
    dn_collision *state = state_of(world, __func__);
    if (!state) {
        return (dn_contact_list){0};
    }

    dn_space *space = is_in_step(world, state) ? &state->start : &state->present;

    if (space == &state->present) {
        note_present(state, world);
        dn_space_pair(space, world, state->sweeper.passes);
    }

    return (dn_contact_list){space->contacts, arrlenu(space->contacts)};
}

bool dn_collision_refresh(dn_registry *world) {
    dn_collision *state = state_of(world, __func__);
    if (!state || !dn_check_alone(world, __func__)) {
        return false;
    }

    note_present(state, world);
    state->is_refreshed = true;
    return true;
}

static bool explain_no_extent(const dn_registry *world, const dn_collider *collider,
                              dn_vec2 position) {
    const dn_named_number *numbers = DN_NUMBERS(
        {"radius", collider->radius}, {"size.x", collider->size.x}, {"size.y", collider->size.y},
        {"offset.x", collider->offset.x}, {"offset.y", collider->offset.y},
        {"position.x", position.x}, {"position.y", position.y});
    bool has_points = dn_shape_has_points(collider->shape);
    int count = has_points ? DN_LIST_COUNT(world, collider->points) : 0;

    if (has_points && count == 0) {
        return dn_fail("it has no points");
    }

    for (int i = 0; i < count; i++) {
        const dn_vec2 *point = DN_LIST_GET(world, collider->points, i);

        if (!isfinite(point->x) || !isfinite(point->y)) {
            return dn_fail("point %d is not finite", i);
        }
    }

    return dn_check_finite(numbers) && dn_fail("it is not finite once it is scaled and turned");
}

bool dn_collider_bounds(const dn_registry *world, dn_entity entity, dn_rect *bounds) {
    if (!dn_check_registry(world, __func__)) {
        return false;
    }

    if (!bounds) {
        return DN_REFUSE("`bounds` is NULL");
    }

    const dn_collider *collider = DN_GET(world, entity, dn_collider);
    const dn_transform *pose = DN_GET(world, entity, dn_transform);
    if (!collider || !pose) {
        return dn_fail("entity %u has no collider", entity.index);
    }

    bool is_in_family = DN_HAS(world, entity, dn_world_transform);
    dn_affine placed = is_in_family ? dn_world_affine(world, entity) : (dn_affine){0};
    dn_extent extent;

    if (!dn_bodies_extent(world, collider, pose, is_in_family ? &placed : NULL, &extent)) {
        explain_no_extent(world, collider, is_in_family ? placed.origin : pose->position);
        return dn_fail_in("entity %u's collider", entity.index);
    }

    *bounds = dn_extent_narrow(extent);
    return true;
}

/* The step that has just ended still answers the queries of its events' listeners. */
static void hold_step(dn_registry *world) {
    state_of(world, __func__)->held = true;
}

static void let_step_go(dn_registry *world, float dt) {
    (void)dt;
    state_of(world, __func__)->held = false;
}

const dn_module dn_collision_module = {
    .components = DN_MODULE_TYPES(DN_TYPE(dn_collider)),
    .inner_types = DN_MODULE_TYPES(DN_TYPE(dn_open_contact)),
    .state = {.name = "contacts",
              .size = sizeof(dn_collision),
              .release = release,
              .type = DN_TYPE(dn_open_contact),
              .items = show_open_contacts,
              .restore = restore_open_contacts,
              .saved = true},
    .install = install,
    .before_events = hold_step,
    .after_events = let_step_go,
};
