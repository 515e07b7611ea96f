/* What the subjects of the ecs suite share, so that they do the same work on the same values. */
#ifndef TESTS_BENCH_ECS_WORKLOAD_H
#define TESTS_BENCH_ECS_WORKLOAD_H

#include "bench.h"
#include "dunlin/transform.h"

DN_BEGIN_API

/* The component that comes and goes. */
typedef struct Poisoned {
    float damage, seconds;
} Poisoned;

extern const bench_entry ecs_dunlin_entries[];
extern const bench_entry ecs_plain_entries[];
extern const bench_entry ecs_entt_entries[];

/* Defined apart, so that no subject's compiler can fold it into the loop. */
extern const float workload_dt;

static inline dn_transform workload_pose(size_t i) {
    return dn_transform_at((float)(int)(i & 1023), (float)(int)(i >> 10));
}

static inline dn_velocity workload_velocity(size_t i) {
    return DN_LITERAL(dn_velocity){(float)(int)(i & 7) + 1, (float)(int)(i & 3) + 2};
}

/* One entity's share of a checksum. */
static inline double workload_weigh(const dn_transform *pose, const dn_velocity *velocity) {
    return (double)pose->position.x * velocity->x + (double)pose->position.y * velocity->y + 1;
}

/* The items in an entity's list: from 1 to 15, and 8 on average. */
static inline int workload_list_length(size_t i) {
    return 1 + (int)(i % 15);
}

/* How many times to repeat a pass that is too quick to time once. */
size_t workload_passes(size_t n);

/* The numbers below `n` in two different random orders, and `n` random picks from them. They last
 * until the next call with another size. */
typedef struct workload_orders {
    const uint32_t *first, *second, *picks;
} workload_orders;

workload_orders workload_shuffle(size_t n);

/* The movement loop of the subjects that have arrays. */
void workload_move(size_t count, dn_transform *poses, const dn_velocity *velocities, float dt);

DN_END_API

#endif
