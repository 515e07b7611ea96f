/* What the subjects of the collision suite share: shapes that drift about a square. */
#ifndef TESTS_BENCH_COLLISION_CROWD_H
#define TESTS_BENCH_COLLISION_CROWD_H

#include "bench.h"

#include "dunlin/math.h"

#define CROWD_RADIUS 8.0f
#define CROWD_DT (1.0f / 60)

enum {
    CROWD_WARM_STEPS = 20, /* not timed: subjects allocate, and the tree's leaves begin to expire */
    CROWD_STEPS = 80,      /* the tree works in bursts, and a second holds a fair share of them */
};

typedef struct crowd {
    size_t count;
    float side;
    dn_vec2 *positions, *velocities;
} crowd;

/* The same for a given count, and as dense for any. */
crowd crowd_create(size_t count);
void crowd_move(crowd *circles);
void crowd_free(crowd *circles);

/* In the case "shapes", members are of these kinds in turn, and each spins. */
typedef enum crowd_kind {
    CROWD_CIRCLE,
    CROWD_BOX,
    CROWD_CAPSULE,
    CROWD_POLYGON,
    CROWD_KINDS,
} crowd_kind;

enum {
    CROWD_CORNERS = 6
};

/* The subjects differ over about 2 in 100,000 of these pairs. */
#define CROWD_TOLERANCE 1e-4

#define CROWD_BOX_SIZE ((dn_vec2){18, 11})
#define CROWD_CAPSULE_SIZE ((dn_vec2){24, 9})
extern const dn_vec2 crowd_corners[CROWD_CORNERS];

static inline float crowd_rotation(uint32_t number, int step) {
    return (float)(number % 61) / 10 + ((float)(number % 17) - 8) / 4 * (float)step * CROWD_DT;
}

/* What a pair adds to the checksum, whichever way round it is found. */
static inline uint32_t crowd_pair_weight(uint32_t a, uint32_t b) {
    return 1024 + (((a + 1) * (b + 1) + a + b) * 2654435761u >> 22);
}

extern const bench_entry chipmunk_entries[];

#endif
