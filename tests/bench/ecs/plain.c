/* The two ends of the scale: bare arrays, and an object for each entity. */
#include "workload.h"

#include "dunlin/memory.h"

#include <string.h>

typedef struct arrays {
    dn_transform *poses;
    dn_velocity *velocities;
} arrays;

static arrays empty_arrays(size_t n) {
    return (arrays){dn_alloc(n * sizeof(dn_transform)), dn_alloc(n * sizeof(dn_velocity))};
}

static arrays full_arrays(size_t n) {
    arrays all = empty_arrays(n);

    for (size_t i = 0; i < n; i++) {
        all.poses[i] = workload_pose(i);
        all.velocities[i] = workload_velocity(i);
    }

    return all;
}

static void free_arrays(arrays all) {
    dn_free(all.poses);
    dn_free(all.velocities);
}

static void finish(bench_trial *trial, arrays all) {
    for (size_t i = 0; i < trial->n; i++) {
        trial->checksum += workload_weigh(&all.poses[i], &all.velocities[i]);
    }

    free_arrays(all);
}

static void iterate_arrays(bench_trial *trial) {
    size_t n = trial->n;
    size_t passes = workload_passes(n);
    arrays all = full_arrays(n);

    bench_start(trial);
    for (size_t pass = 0; pass < passes; pass++) {
        workload_move(n, all.poses, all.velocities, workload_dt);
    }
    bench_stop(trial, n * passes);

    finish(trial, all);
}

static void copy_arrays(bench_trial *trial) {
    /* Through a volatile pointer, so that the compiler cannot drop all passes but the last. */
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    size_t n = trial->n;
    size_t passes = workload_passes(n);
    arrays from = full_arrays(n);
    arrays to = empty_arrays(n);

    bench_start(trial);
    for (size_t pass = 0; pass < passes; pass++) {
        copy(to.poses, from.poses, n * sizeof *to.poses);
        copy(to.velocities, from.velocities, n * sizeof *to.velocities);
    }
    bench_stop(trial, n * passes);

    free_arrays(from);
    finish(trial, to);
}

/* The items of every list, and each entity's handle to its own. */
static void copy_lists(bench_trial *trial) {
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    size_t passes = workload_passes(trial->n);
    size_t size = trial->n * sizeof(dn_list_handle);

    for (size_t i = 0; i < trial->n; i++) {
        size += (size_t)workload_list_length(i) * sizeof(int);
        trial->checksum += workload_list_length(i);
    }

    void *from = memset(dn_alloc(size), 1, size);
    void *to = copy(dn_alloc(size), from, size);

    bench_start(trial);
    for (size_t pass = 0; pass < passes; pass++) {
        copy(to, from, size);
    }
    bench_stop(trial, trial->n * passes);

    dn_free(from);
    dn_free(to);
}

typedef struct object object;
typedef struct part part;

struct part {
    void (*update)(part *self, object *owner, float dt);
};

enum {
    POSE_PART,
    MOTION_PART,
    PART_COUNT,
};

struct object {
    size_t part_count;
    part *parts[PART_COUNT];
};

typedef struct pose_part {
    part base;
    dn_transform pose;
} pose_part;

typedef struct motion_part {
    part base;
    dn_velocity velocity;
} motion_part;

static dn_transform *pose_of(const object *owner) {
    return &((pose_part *)owner->parts[POSE_PART])->pose;
}

static void update_pose(part *self, object *owner, float dt) {
    (void)self;
    (void)owner;
    (void)dt;
}

static void update_motion(part *self, object *owner, float dt) {
    dn_velocity velocity = ((motion_part *)self)->velocity;
    pose_of(owner)->position.x += velocity.x * dt;
    pose_of(owner)->position.y += velocity.y * dt;
}

static object *create_object(size_t index) {
    object *made = dn_alloc(sizeof *made);
    pose_part *pose = dn_alloc(sizeof *pose);
    motion_part *motion = dn_alloc(sizeof *motion);

    *pose = (pose_part){{update_pose}, workload_pose(index)};
    *motion = (motion_part){{update_motion}, workload_velocity(index)};
    *made = (object){PART_COUNT, {&pose->base, &motion->base}};
    return made;
}

static void update_objects(object *const *objects, size_t count, float dt) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < objects[i]->part_count; j++) {
            objects[i]->parts[j]->update(objects[i]->parts[j], objects[i], dt);
        }
    }
}

static void iterate_objects(bench_trial *trial) {
    size_t n = trial->n;
    size_t passes = workload_passes(n);
    object **objects = dn_alloc(n * sizeof *objects);

    for (size_t i = 0; i < n; i++) {
        objects[i] = create_object(i);
    }

    bench_start(trial);
    for (size_t pass = 0; pass < passes; pass++) {
        update_objects(objects, n, workload_dt);
    }
    bench_stop(trial, n * passes);

    for (size_t i = 0; i < n; i++) {
        const motion_part *motion = (motion_part *)objects[i]->parts[MOTION_PART];
        trial->checksum += workload_weigh(pose_of(objects[i]), &motion->velocity);

        dn_free(objects[i]->parts[POSE_PART]);
        dn_free(objects[i]->parts[MOTION_PART]);
        dn_free(objects[i]);
    }

    dn_free(objects);
}

const bench_entry ecs_plain_entries[] = {
    {"iterate", "arrays", iterate_arrays},
    {"iterate", "objects", iterate_objects},
    {"snapshot", "arrays", copy_arrays},
    {"restore", "arrays", copy_arrays},
    {"hash", "arrays", copy_arrays},
    {"snapshot-lists", "arrays", copy_lists},
    {0},
};
