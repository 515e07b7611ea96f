/* Chipmunk's two spatial indexes, used bare, with no space. Circles need no shapes, and no normal
 * or depth is worked out for them. Mixed shapes go through its narrow phase, which is given what it
 * found for the same pair in the last step, as in a space. */
#include "collision/crowd.h"

#include "dunlin/memory.h"

#include <chipmunk/chipmunk_private.h>

/* The quickest of the settings tried; docs/performance.md gives their range. */
static const double hash_cell_size = 40;
static const int hash_cells_per_circle = 2;
static const double tree_seconds_ahead = 0.25;

typedef struct circle {
    dn_vec2 position, velocity;
    uint32_t number;
} circle;

static cpBB bounds_of(void *object) {
    const circle *item = object;
    return cpBBNewForCircle(cpv(item->position.x, item->position.y), CROWD_RADIUS);
}

/* The tree stretches a leaf by a tenth of this, to move it less often. */
static cpVect velocity_of(void *object) {
    const circle *item = object;
    return cpvmult(cpv(item->velocity.x, item->velocity.y), 10 * tree_seconds_ahead);
}

static cpCollisionID weigh_pair(void *first, void *second, cpCollisionID id, void *sum) {
    const circle *a = first;
    const circle *b = second;

    if (cpvnear(cpv(a->position.x, a->position.y), cpv(b->position.x, b->position.y),
                2 * CROWD_RADIUS)) {
        *(uint64_t *)sum += crowd_pair_weight(a->number, b->number);
    }

    return id;
}

static void copy_circles(circle *items, const crowd *circles) {
    for (uint32_t i = 0; i < circles->count; i++) {
        items[i] = (circle){circles->positions[i], circles->velocities[i], i};
    }
}

static void find_pairs(bench_trial *trial, cpSpatialIndex *index) {
    crowd circles = crowd_create(trial->n);
    circle *items = dn_alloc(trial->n * sizeof *items);
    uint64_t sum = 0;

    copy_circles(items, &circles);

    for (size_t i = 0; i < trial->n; i++) {
        cpSpatialIndexInsert(index, &items[i], i);
    }

    for (int step = 0; step < CROWD_STEPS; step++) {
        crowd_move(&circles);
        copy_circles(items, &circles);

        bench_start(trial);
        cpSpatialIndexReindexQuery(index, weigh_pair, &sum);

        if (step >= CROWD_WARM_STEPS) {
            bench_stop(trial, trial->n);
        }
    }

    trial->checksum = (double)sum;
    cpSpatialIndexFree(index);
    dn_free(items);
    crowd_free(&circles);
}

static void use_hash(bench_trial *trial) {
    int cells = (int)trial->n * hash_cells_per_circle;
    find_pairs(trial, cpSpaceHashNew(hash_cell_size, cells, bounds_of, NULL));
}

static void use_tree(bench_trial *trial) {
    cpSpatialIndex *tree = cpBBTreeNew(bounds_of, NULL);

    cpBBTreeSetVelocityFunc(tree, velocity_of);
    find_pairs(trial, tree);
}

static cpShape *create_shape(cpBody *body, crowd_kind kind) {
    double radius = CROWD_CAPSULE_SIZE.y / 2;
    double reach = CROWD_CAPSULE_SIZE.x / 2 - radius;
    cpVect corners[CROWD_CORNERS];

    for (int i = 0; i < CROWD_CORNERS; i++) {
        corners[i] = cpv(crowd_corners[i].x, crowd_corners[i].y);
    }

    switch (kind) {
    case CROWD_CIRCLE:
        return cpCircleShapeNew(body, CROWD_RADIUS, cpvzero);
    case CROWD_BOX:
        return cpBoxShapeNew(body, CROWD_BOX_SIZE.x, CROWD_BOX_SIZE.y, 0);
    case CROWD_CAPSULE:
        return cpSegmentShapeNew(body, cpv(-reach, 0), cpv(reach, 0), radius);
    default:
        return cpPolyShapeNew(body, CROWD_CORNERS, corners, cpTransformIdentity, 0);
    }
}

/* A shape's `hashid` is its number in the crowd, and its `userData` its velocity. */
static cpBB bounds_of_shape(void *object) {
    return ((const cpShape *)object)->bb;
}

static cpVect velocity_of_shape(void *object) {
    const dn_vec2 *velocity = ((const cpShape *)object)->userData;
    return cpvmult(cpv(velocity->x, velocity->y), 10 * tree_seconds_ahead);
}

static cpCollisionID weigh_shapes(void *first, void *second, cpCollisionID id, void *sum) {
    const cpShape *a = first;
    const cpShape *b = second;
    struct cpContact contacts[CP_MAX_CONTACTS_PER_ARBITER];

    if (!cpBBIntersects(a->bb, b->bb)) {
        return id;
    }

    struct cpCollisionInfo found = cpCollide(a, b, id, contacts);
    if (found.count > 0) {
        *(uint64_t *)sum += crowd_pair_weight((uint32_t)a->hashid, (uint32_t)b->hashid);
    }

    return found.id;
}

static void place_shapes(cpShape **shapes, const crowd *members, int step) {
    for (uint32_t i = 0; i < members->count; i++) {
        dn_vec2 at = members->positions[i];
        dn_vec2 turn = i % CROWD_KINDS == CROWD_CIRCLE
                           ? (dn_vec2){1, 0}
                           : dn_vec2_from_angle(crowd_rotation(i, step));

        cpShapeUpdate(shapes[i], cpTransformNew(turn.x, turn.y, -turn.y, turn.x, at.x, at.y));
    }
}

static void pair_shapes(bench_trial *trial, cpSpatialIndex *index) {
    crowd members = crowd_create(trial->n);
    cpShape **shapes = (cpShape **)dn_alloc(trial->n * sizeof(cpShape *));
    cpBody *body = cpBodyNewKinematic();
    uint64_t sum = 0;

    for (size_t i = 0; i < trial->n; i++) {
        shapes[i] = create_shape(body, (crowd_kind)(i % CROWD_KINDS));
        shapes[i]->hashid = i;
        shapes[i]->userData = &members.velocities[i];
    }

    place_shapes(shapes, &members, 0);

    for (size_t i = 0; i < trial->n; i++) {
        cpSpatialIndexInsert(index, shapes[i], i);
    }

    for (int step = 0; step < CROWD_STEPS; step++) {
        crowd_move(&members);

        bench_start(trial);
        place_shapes(shapes, &members, step);
        cpSpatialIndexReindexQuery(index, weigh_shapes, &sum);

        if (step >= CROWD_WARM_STEPS) {
            bench_stop(trial, trial->n);
        }
    }

    trial->checksum = (double)sum;
    trial->tolerance = CROWD_TOLERANCE;
    cpSpatialIndexFree(index);

    for (size_t i = 0; i < trial->n; i++) {
        cpShapeFree(shapes[i]);
    }

    cpBodyFree(body);
    dn_free((void *)shapes);
    crowd_free(&members);
}

static void use_hash_for_shapes(bench_trial *trial) {
    int cells = (int)trial->n * hash_cells_per_circle;
    pair_shapes(trial, cpSpaceHashNew(hash_cell_size, cells, bounds_of_shape, NULL));
}

static void use_tree_for_shapes(bench_trial *trial) {
    cpSpatialIndex *tree = cpBBTreeNew(bounds_of_shape, NULL);

    cpBBTreeSetVelocityFunc(tree, velocity_of_shape);
    pair_shapes(trial, tree);
}

const bench_entry chipmunk_entries[] = {
    {"pairs", "chipmunk", use_tree},
    {"pairs", "chipmunk-hash", use_hash},
    {"shapes", "chipmunk", use_tree_for_shapes},
    {"shapes", "chipmunk-hash", use_hash_for_shapes},
    {0},
};
