#include "dunlin/transform.h"

#include "core/prefetch.h"
#include "core/refuse.h"
#include "core/tasks.h"
#include "dunlin/defer.h"
#include "dunlin/random.h"
#include "dunlin/system.h"
#include "ecs/guard.h"
#include "ecs/name.h"
#include "ecs/queue.h"
#include "ecs/tasks.h"
#include "ecs/writes.h"
#include "transform/family.h"
#include "transform/jump.h"
#include "transform/transform.h"

#include <limits.h>
#include <math.h>

/* These systems do so little for each entity that only a long run repays waking a thread. */
enum {
    STOCK_SLICE = 8192
};

DN_TYPE_DEFINE(dn_transform,
               DN_FIELDS(DN_FIELD(dn_transform, position), DN_FIELD(dn_transform, scale),
                         DN_FIELD(dn_transform, rotation)),
               DN_DEFAULTS(dn_transform, {.scale = {1, 1}}));

DN_TYPE_DEFINE(dn_velocity, DN_FIELDS(DN_FIELD(dn_velocity, x), DN_FIELD(dn_velocity, y)));

DN_TYPE_DEFINE(dn_previous_transform, .transient = true);

DN_TAG_DEFINE(dn_swept);

enum {
    ROWS_AHEAD = 128
};

typedef struct jump {
    dn_entity entity;
    dn_vec2 position;
} jump;

typedef struct pose_columns {
    dn_previous_transform *previous;
    const dn_transform *poses;
    dn_rows rows;
} pose_columns;

static void integrate(size_t count, dn_transform *restrict poses,
                      const dn_velocity *restrict velocities, float dt) {
    for (size_t i = 0; i < count; i++) {
        poses[i].position.x += velocities[i].x * dt;
        poses[i].position.y += velocities[i].y * dt;
    }
}

static void move(const dn_step *step) {
    integrate(step->batch->count, DN_COLUMN_MUT(step->batch, dn_transform),
              DN_COLUMN(step->batch, dn_velocity), step->dt);
}

static void record_slice(void *work, int slice) {
    const pose_columns columns = *(const pose_columns *)work;
    size_t first = (size_t)slice * STOCK_SLICE;
    size_t end =
        columns.rows.count - first > STOCK_SLICE ? first + STOCK_SLICE : columns.rows.count;

    for (size_t i = first; i < end; i++) {
        size_t row = dn_row_at(columns.rows, i);

        DN_PREFETCH(columns.poses, row + ROWS_AHEAD, 1);
        DN_PREFETCH(columns.previous, row + ROWS_AHEAD, 1);
        columns.previous[row].transform = columns.poses[row];
        columns.previous[row].known = true;
    }
}

/* A pose that has not been written already equals its previous one. The column is asked for as if
 * to read, so that recording does not itself count as a write. */
static void record_poses(const dn_step *step) {
    for (dn_iter it = DN_QUERY(step->world, DN_READ(dn_previous_transform), DN_READ(dn_transform));
         dn_iter_next(&it);) {
        pose_columns columns = {(dn_previous_transform *)DN_COLUMN(&it, dn_previous_transform),
                                DN_COLUMN(&it, dn_transform), dn_written_rows(&it)};

        dn_tasks_run(dn_registry_tasks(step->world), record_slice, &columns,
                     (int)((columns.rows.count + STOCK_SLICE - 1) / STOCK_SLICE));
    }
}

static void record_world_transforms(const dn_step *step) {
    dn_hierarchy_begin_step(step->world);
    dn_writes_settle(step->world);
}

static void update_hierarchy(const dn_step *step) {
    dn_hierarchy_update(step->world);
}

static const dn_system_desc stock_systems[] = {
    {
        .name = "previous poses",
        .run = record_poses,
        .phase = DN_PHASE_FIRST,
        .priority = INT_MIN,
    },
    {
        .name = "previous world transforms",
        .run = record_world_transforms,
        .phase = DN_PHASE_FIRST,
        .priority = INT_MIN,
    },
    {
        .name = "movement",
        .run = move,
        .phase = DN_PHASE_MOVE,
        .query = {{DN_WRITE(dn_transform), DN_READ(dn_velocity), DN_WITHOUT(dn_swept)}},
        .parallel = true,
        .slice = STOCK_SLICE,
    },
    {.name = "hierarchy", .run = update_hierarchy, .phase = DN_PHASE_LAST},
};

/* A clone would otherwise slide from where its original was. */
static void forget_copied_pose(const dn_hook_call *call) {
    DN_MUT(call->world, call->entity, dn_previous_transform)->known = false;
}

bool dn_transform_install(dn_registry *world) {
    if (!dn_begin_change(world, __func__, "dn_defer_call")) {
        return false;
    }

    if (DN_SINGLETON(world, dn_hierarchy_state)) {
        return true;
    }

    if (!dn_family_install(world)) {
        return false;
    }

    dn_hook_add(world, &(dn_hook_desc){.type = DN_TYPE(dn_previous_transform),
                                       .on_add = forget_copied_pose});

    dn_writes_track(world, DN_TYPE(dn_transform));
    dn_writes_track(world, DN_TYPE(dn_previous_transform));
    dn_writes_track(world, DN_TYPE(dn_world_transform));
    dn_writes_track(world, DN_TYPE(dn_family));

    for (size_t i = 0; i < DN_COUNT_OF(stock_systems); i++) {
        dn_system_add(world, &stock_systems[i]);
    }

    return dn_singleton_set(world, DN_DEFAULT(dn_hierarchy_state));
}

bool dn_teleport(dn_registry *world, dn_entity entity, dn_vec2 position) {
    dn_record record;

    if (!dn_check_registry(world, __func__) || !dn_check_entity(world, entity, &record, __func__)) {
        return false;
    }

    if (world->lock == DN_LOCKED_BY_WORKERS) {
        return !dn_refuse_if_locked(world, __func__, "dn_defer_teleport");
    }

    if (!isfinite(position.x) || !isfinite(position.y)) {
        return DN_REFUSE("the position is not finite");
    }

    dn_transform *pose = DN_MUT(world, entity, dn_transform);
    if (!pose) {
        return DN_REFUSE("entity %u has no dn_transform", entity.index);
    }

    pose->position = position;
    dn_pose_jumped(world, entity);
    return true;
}

static void apply_jump(const dn_deferred_call *call) {
    const jump *request = call->data;
    dn_teleport(call->world, request->entity, request->position);
}

bool dn_defer_teleport(dn_registry *world, dn_entity entity, dn_vec2 position) {
    jump request = {entity, position};
    return dn_defer_change(world, entity, DN_NO_ENTITY, apply_jump, &request, sizeof request,
                           __func__);
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    (void)setup;
    dn_transform_install(world);
}

/* It also lists the two types of lower layers that a save may hold. */
const dn_module dn_transform_module = {
    .components = DN_MODULE_TYPES(DN_TYPE(dn_transform), DN_TYPE(dn_velocity)),
    .inner_types = DN_MODULE_TYPES(DN_TYPE(dn_family), DN_TYPE(dn_previous_transform),
                                   DN_TYPE(dn_world_transform), DN_TYPE(dn_swept), DN_TYPE(dn_name),
                                   DN_TYPE(dn_random)),
    .install = install,
};
