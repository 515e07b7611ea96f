#include "transform/jump.h"

#include "core/array.h"
#include "dunlin/query.h"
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

static const dn_query_desc blended[] = {
    {{DN_READ(dn_transform), DN_WITH(dn_previous_transform)}},
    {{DN_READ(dn_transform), DN_WITH(dn_family), DN_WITHOUT(dn_previous_transform)}},
};

void dn_poses_mark(dn_registry *world, dn_pose_marks *marks) {
    arrclear(marks->entities);
    arrclear(marks->poses);

    for (size_t i = 0; i < DN_COUNT_OF(blended); i++) {
        for (dn_iter it = dn_query(world, &blended[i]); dn_iter_next(&it);) {
            memcpy(arraddnptr(marks->entities, it.count), it.entities,
                   it.count * sizeof(dn_entity));
            memcpy(arraddnptr(marks->poses, it.count), DN_COLUMN(&it, dn_transform),
                   it.count * sizeof(dn_transform));
        }
    }
}

/* By bytes, so that a NaN does not count as a change for ever. */
static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

/* The usual case, which whole columns show. */
static bool is_as_marked(dn_registry *world, const dn_pose_marks *marks) {
    size_t at = 0;
    bool same = true;

    for (size_t i = 0; i < DN_COUNT_OF(blended); i++) {
        for (dn_iter it = dn_query(world, &blended[i]); dn_iter_next(&it); at += it.count) {
            same = same && at + it.count <= arrlenu(marks->poses) &&
                   same_bytes(&marks->entities[at], it.entities, it.count * sizeof(dn_entity)) &&
                   same_bytes(&marks->poses[at], DN_COLUMN(&it, dn_transform),
                              it.count * sizeof(dn_transform));
        }
    }

    return same;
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
    if (arrlenu(marks->poses) == 0 || is_as_marked(world, marks)) {
        return;
    }

    for (size_t i = 0; i < arrlenu(marks->poses); i++) {
        find_jumps(world, marks->entities[i], &marks->poses[i]);
    }
}

void dn_pose_marks_free(dn_pose_marks *marks) {
    arrfree(marks->entities);
    arrfree(marks->poses);
}
