#include "transform/jump.h"

#include "core/array.h"
#include "ecs/component.h"
#include "ecs/writes.h"
#include "transform/family.h"

#include <string.h>

static int watch_index(const dn_hierarchy_state *state, dn_entity entity) {
    for (int i = 0; state && i < state->watched_count; i++) {
        if (dn_entity_equal(state->watched[i], entity)) {
            return i;
        }
    }

    return -1;
}

void dn_watch_for_jump(dn_registry *world, dn_entity entity) {
    dn_hierarchy_state *state = DN_SINGLETON_MUT(world, dn_hierarchy_state);

    if (state && state->watched_count < DN_WATCH_LIMIT && watch_index(state, entity) < 0) {
        state->watched[state->watched_count++] = entity;
    }
}

bool dn_watched_without_jump(const dn_registry *world, dn_entity entity) {
    return watch_index(DN_SINGLETON(world, dn_hierarchy_state), entity) >= 0;
}

static void end_watch(dn_registry *world, dn_entity entity) {
    dn_hierarchy_state *state = DN_SINGLETON_MUT(world, dn_hierarchy_state);
    int index = watch_index(state, entity);

    if (index >= 0) {
        state->watched[index] = state->watched[--state->watched_count];
    }
}

void dn_pose_jumped(dn_registry *world, dn_entity entity) {
    dn_previous_transform *previous = DN_MUT(world, entity, dn_previous_transform);
    dn_family *family = DN_FAMILY(world, entity);

    if (previous) {
        previous->known = false;
    } else {
        end_watch(world, entity);
    }

    if (family) {
        family->previous.known = false;
        family->computed = false;
    }
}

void dn_pose_field_jumped(dn_registry *world, dn_entity entity, size_t offset, size_t size) {
    const char *field = (const char *)DN_GET(world, entity, dn_transform) + offset;
    dn_previous_transform *previous = DN_MUT(world, entity, dn_previous_transform);
    dn_family *family = DN_FAMILY(world, entity);

    if (previous) {
        memcpy((char *)&previous->transform + offset, field, size);
    } else if (offset < sizeof(dn_vec2)) {
        end_watch(world, entity);
    }

    if (family) {
        memcpy((char *)&family->previous.transform + offset, field, size);
        family->computed = false;
    }
}

void dn_position_jumped_by(dn_registry *world, dn_entity entity, dn_vec2 jump) {
    dn_previous_transform *previous = DN_MUT(world, entity, dn_previous_transform);
    dn_family *family = DN_FAMILY(world, entity);

    if (previous) {
        previous->transform.position = dn_vec2_add(previous->transform.position, jump);
    }

    if (family) {
        dn_vec2 *position = &family->previous.transform.position;

        *position = dn_vec2_add(*position, jump);
        family->computed = false;
    }
}

/* Rows that were marked together. */
typedef struct dn_marked_run {
    const dn_table *table;
    size_t row, count;
} dn_marked_run;

static const dn_transform *poses_in(const dn_pose_marks *marks, const dn_table *table) {
    return (const dn_transform *)dn_component_column(marks->transform, table->index);
}

static bool is_blended(const dn_pose_marks *marks, const dn_table *table) {
    return poses_in(marks, table) && (dn_component_column(marks->previous, table->index) ||
                                      dn_component_column(marks->family, table->index));
}

static void mark_rows(void *user, const dn_table *table, size_t row, size_t count) {
    dn_pose_marks *marks = user;

    if (count > 0 && is_blended(marks, table)) {
        arrput(marks->runs, ((dn_marked_run){table, row, count}));
        arrappend(marks->entities, table->entities + row, count);
        arrappend(marks->poses, poses_in(marks, table) + row, count);
    }
}

void dn_poses_mark(dn_registry *world, dn_pose_marks *marks) {
    marks->transform = dn_component_of(world, DN_TYPE(dn_transform), __func__);
    marks->previous = dn_component_of(world, DN_TYPE(dn_previous_transform), __func__);
    marks->family = dn_component_of(world, DN_TYPE(dn_family), __func__);
    arrclear(marks->runs);
    arrclear(marks->entities);
    arrclear(marks->poses);

    for (dn_iter it = DN_QUERY(world, DN_READ(dn_transform)); dn_iter_next(&it);) {
        if (!it.state_.table->writes) {
            mark_rows(marks, it.state_.table, 0, it.count);
        }
    }

    dn_writes_listen(world, &(dn_write_listener){marks->transform, mark_rows, marks});
}

/* By bytes, so that a NaN does not count as a change for ever. */
static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

/* The usual case, which whole columns show. `at` is the run's first mark. */
static bool is_as_marked(const dn_pose_marks *marks, dn_marked_run run, size_t at) {
    return run.row + run.count <= run.table->count &&
           same_bytes(&marks->entities[at], run.table->entities + run.row,
                      run.count * sizeof(dn_entity)) &&
           same_bytes(&marks->poses[at], poses_in(marks, run.table) + run.row,
                      run.count * sizeof(dn_transform));
}

/* Number by number, so that a runner whose scale is set runs on smoothly. */
static void find_jumps(dn_registry *world, dn_entity entity, dn_transform *mark) {
    const dn_transform *pose = DN_GET(world, entity, dn_transform);
    if (!pose || same_bytes(pose, mark, sizeof *pose)) {
        return;
    }

    for (size_t at = 0; at < sizeof *pose; at += sizeof(float)) {
        if (!same_bytes((const char *)pose + at, (const char *)mark + at, sizeof(float))) {
            dn_pose_field_jumped(world, entity, at, sizeof(float));
        }
    }

    *mark = *pose;
}

void dn_poses_find_jumps(dn_registry *world, dn_pose_marks *marks) {
    size_t at = 0;

    for (size_t i = 0; i < arrlenu(marks->runs); i++) {
        size_t end = at + marks->runs[i].count;

        for (at = is_as_marked(marks, marks->runs[i], at) ? end : at; at < end; at++) {
            find_jumps(world, marks->entities[at], &marks->poses[at]);
        }
    }
}

void dn_pose_marks_free(dn_pose_marks *marks) {
    arrfree(marks->runs);
    arrfree(marks->entities);
    arrfree(marks->poses);
}
