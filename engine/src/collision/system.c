/* The system that makes bodies of colliders and finds their contacts in each step, and the state
 * that snapshots and saves keep for it. */
#include "collision/system.h"

#include "collision/events.h"
#include "core/array.h"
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

DN_TYPE_DEFINE(dn_collider,
               DN_FIELDS(DN_FIELD(dn_collider, radius), DN_FIELD(dn_collider, size),
                         DN_FIELD(dn_collider, offset), DN_FIELD(dn_collider, layers),
                         DN_FIELD(dn_collider, mask), DN_FIELD(dn_collider, events),
                         DN_FIELD(dn_collider, stay), DN_FIELD(dn_collider, keeps_zeros)),
               DN_DEFAULTS(dn_collider, {.layers = 1}), .complete_ = complete);

typedef struct collision {
    dn_space space;
    dn_contact_log log;
    uint64_t refreshes;
    bool held;
} collision;

/* Where a collider is, and how much it is stretched. */
typedef struct placing {
    dn_vec2 center, scale;
} placing;

/* Most colliders have no offset, and then need no sine or cosine. */
static inline placing place_alone(const dn_collider *collider, const dn_transform *pose) {
    placing placed = {pose->position, {fabsf(pose->scale.x), fabsf(pose->scale.y)}};

    if (fabsf(collider->offset.x) + fabsf(collider->offset.y) != 0) {
        dn_affine affine = dn_affine_from(pose->position, pose->rotation, pose->scale);
        placed.center = dn_affine_apply(affine, collider->offset);
    }

    return placed;
}

static placing place_in_family(const dn_collider *collider, dn_affine affine) {
    return (placing){dn_affine_apply(affine, collider->offset),
                     {dn_vec2_length(affine.x_axis), dn_vec2_length(affine.y_axis)}};
}

/* Returns false if the body is not finite. */
static inline bool make_body(const dn_collider *collider, dn_entity entity, placing placed,
                             dn_body *body) {
    bool round = !(collider->radius <= 0);
    dn_vec2 half = round ? (dn_vec2){collider->radius, collider->radius}
                         : (dn_vec2){fabsf(collider->size.x) / 2, fabsf(collider->size.y) / 2};

    half = (dn_vec2){half.x * placed.scale.x, half.y * placed.scale.y};

    /* Zero times anything but a finite number is NaN. */
    bool finite = 0 * placed.center.x * placed.center.y * half.x * half.y == 0;

    if (round) {
        half.x = half.y = half.x > half.y ? half.x : half.y;
    }

    *body =
        (dn_body){placed.center,    half,  entity,        dn_layers_of(collider), collider->mask,
                  collider->events, round, collider->stay};
    return finite;
}

bool dn_body_at(const dn_collider *collider, const dn_affine *pose, dn_body *body) {
    return make_body(collider, DN_NO_ENTITY, place_in_family(collider, *pose), body);
}

static void add_bodies(dn_space *space, const dn_iter *batch) {
    const dn_collider *colliders = DN_COLUMN(batch, dn_collider);
    const dn_transform *poses = DN_COLUMN(batch, dn_transform);
    const dn_world_transform *in_family = DN_COLUMN(batch, dn_world_transform);
    dn_body *body = arraddnptr(space->added, batch->count);

    for (size_t i = 0; i < batch->count; i++) {
        dn_entity entity = batch->entities[i];
        placing placed = in_family ? place_in_family(&colliders[i], in_family[i].current)
                                   : place_alone(&colliders[i], &poses[i]);

        if (make_body(&colliders[i], entity, placed, body)) {
            body++;
        }
    }

    arrsetlen(space->added, (size_t)(body - space->added));
}

/* The world transforms must be up to date, as they are when a step begins. */
static void note_places(dn_space *space, dn_registry *world) {
    static const dn_query_desc colliders = {
        {DN_READ(dn_collider), DN_READ(dn_transform), DN_OPTIONAL(dn_world_transform)}};

    arrclear(space->added);

    for (dn_iter it = dn_query(world, &colliders); dn_iter_next(&it);) {
        add_bodies(space, &it);
    }

    dn_space_build(space);
}

static void note_present(dn_space *space, dn_registry *world) {
    dn_hierarchy_update(world);
    note_places(space, world);
}

static void begin_step(const dn_step *step) {
    collision *state = step->user;

    note_places(&state->space, step->world);
    dn_space_pair(&state->space);
    dn_contact_log_advance(&state->log, step->world, state->space.touches);
}

static dn_items show_open_contacts(void *user) {
    const collision *state = user;
    return (dn_items){state->log.open, arrlenu(state->log.open)};
}

static void restore_open_contacts(void *user, dn_items items) {
    collision *state = user;

    state->held = false;
    arrclear(state->log.open);
    arrappend(state->log.open, items.data, items.count);
}

static void release(void *user) {
    collision *state = user;

    dn_space_free(&state->space);
    dn_contact_log_free(&state->log);
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    dn_system_add(world, &(dn_system_desc){.name = "collision",
                                           .run = begin_step,
                                           .user = setup->state,
                                           .phase = DN_PHASE_FIRST,
                                           .priority = INT_MIN});
    DN_REQUIRE(world, dn_collider, dn_transform);
}

bool dn_collision_install(dn_registry *world) {
    if (!dn_begin_change(world, __func__, "dn_defer_call")) {
        return false;
    }

    if (dn_module_state_of(world, &dn_collision_module)) {
        return true;
    }

    if (!dn_transform_install(world) || !DN_REQUIRE(world, dn_collider, dn_transform)) {
        return false;
    }

    return dn_module_install(world, &dn_collision_module, (dn_module_setup){0}) != NULL;
}

static collision *state_of(const dn_registry *world, const char *call) {
    if (!dn_check_registry(world, call)) {
        return NULL;
    }

    collision *state = dn_module_state_of(world, &dn_collision_module);
    if (!state) {
        dn_refuse(call, "call dn_collision_install first");
    }

    return state;
}

static bool is_in_step(const dn_registry *world, const collision *state) {
    return world->schedule.stepping || state->held;
}

dn_space *dn_collision_space(dn_registry *world, const char *call) {
    collision *state = state_of(world, call);
    if (!state) {
        return NULL;
    }

    if (!is_in_step(world, state)) {
        note_present(&state->space, world);
    }

    return &state->space;
}

dn_contact_list dn_contacts(dn_registry *world) {
    collision *state = state_of(world, __func__);
    if (!state) {
        return (dn_contact_list){0};
    }

    if (!is_in_step(world, state)) {
        note_present(&state->space, world);
        dn_space_pair(&state->space);
    }

    return (dn_contact_list){state->space.contacts, arrlenu(state->space.contacts)};
}

bool dn_collision_refresh(dn_registry *world) {
    collision *state = state_of(world, __func__);
    if (!state || !dn_check_alone(world, __func__)) {
        return false;
    }

    note_present(&state->space, world);
    state->refreshes++;
    return true;
}

uint64_t dn_collision_refreshes(const dn_registry *world) {
    const collision *state = dn_module_state_of(world, &dn_collision_module);
    return state->refreshes;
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

    dn_body body;
    placing placed = DN_HAS(world, entity, dn_world_transform)
                         ? place_in_family(collider, dn_world_affine(world, entity))
                         : place_alone(collider, pose);

    if (!make_body(collider, entity, placed, &body)) {
        return dn_fail("the place or size of entity %u's collider is not finite", entity.index);
    }

    *bounds = (dn_rect){body.center.x - body.half.x, body.center.y - body.half.y, 2 * body.half.x,
                        2 * body.half.y};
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
              .size = sizeof(collision),
              .release = release,
              .type = DN_TYPE(dn_open_contact),
              .items = show_open_contacts,
              .restore = restore_open_contacts,
              .saved = true},
    .install = install,
    .before_events = hold_step,
    .after_events = let_step_go,
};
