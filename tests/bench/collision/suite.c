/* The collision suite: finding every touching pair in a moving crowd. */
#include "collision/crowd.h"

#include "dunlin/collision.h"
#include "dunlin/memory.h"
#include "dunlin/random.h"
#include "dunlin/system.h"

#include <math.h>

const dn_vec2 crowd_corners[CROWD_CORNERS] = {{9, 0}, {5, 7}, {-4, 9}, {-9, 1}, {-5, -8}, {4, -8}};

crowd crowd_create(size_t count) {
    dn_random random = {count};
    crowd circles = {
        .count = count,
        .side = 3700 * sqrtf((float)count / 20000),
        .positions = dn_alloc(count * sizeof(dn_vec2)),
        .velocities = dn_alloc(count * sizeof(dn_vec2)),
    };

    for (size_t i = 0; i < count; i++) {
        float speed = dn_random_float(&random, 20, 100);

        circles.positions[i].x = dn_random_float(&random, 0, circles.side);
        circles.positions[i].y = dn_random_float(&random, 0, circles.side);
        circles.velocities[i] = dn_vec2_scale(dn_random_direction(&random), speed);
    }

    return circles;
}

static void bounce(float *position, float *velocity, float side) {
    *position += *velocity * CROWD_DT;

    if (*position < 0 || *position > side) {
        *velocity = -*velocity;
    }
}

void crowd_move(crowd *circles) {
    for (size_t i = 0; i < circles->count; i++) {
        bounce(&circles->positions[i].x, &circles->velocities[i].x, circles->side);
        bounce(&circles->positions[i].y, &circles->velocities[i].y, circles->side);
    }
}

void crowd_free(crowd *circles) {
    dn_free(circles->positions);
    dn_free(circles->velocities);
}

/* In a new registry, an entity's index is its number in the crowd. */
static void copy_positions(dn_registry *world, const crowd *circles) {
    for (dn_iter it = DN_QUERY(world, DN_WRITE(dn_transform)); dn_iter_each(&it);) {
        DN_ITEM_MUT(&it, dn_transform)->position = circles->positions[it.entity.index];
    }
}

static void weigh_contacts(const dn_step *step) {
    dn_contact_list contacts = dn_contacts(step->world);
    uint64_t *sum = step->user;

    for (size_t i = 0; i < contacts.count; i++) {
        *sum += crowd_pair_weight(contacts.items[i].entity.index, contacts.items[i].other.index);
    }
}

static void turn_shapes(dn_registry *world, int step) {
    for (dn_iter it = DN_QUERY(world, DN_WRITE(dn_transform)); dn_iter_each(&it);) {
        DN_ITEM_MUT(&it, dn_transform)->rotation = crowd_rotation(it.entity.index, step);
    }
}

static void mix_shapes(dn_registry *world) {
    dn_collider kinds[CROWD_KINDS] = {
        [CROWD_CIRCLE] = {.radius = CROWD_RADIUS, .mask = 1},
        [CROWD_BOX] = {.shape = DN_SHAPE_BOX, .size = CROWD_BOX_SIZE, .mask = 1},
        [CROWD_CAPSULE] = {.shape = DN_SHAPE_CAPSULE, .size = CROWD_CAPSULE_SIZE, .mask = 1},
        [CROWD_POLYGON] = {.shape = DN_SHAPE_POLYGON, .mask = 1},
    };

    /* Each polygon has points of its own. */
    for (dn_iter it = DN_QUERY(world, DN_WRITE(dn_collider)); dn_iter_each(&it);) {
        dn_collider *collider = DN_ITEM_MUT(&it, dn_collider);

        *collider = kinds[it.entity.index % CROWD_KINDS];
        if (collider->shape == DN_SHAPE_POLYGON) {
            DN_LIST_APPEND_MANY(world, collider->points, crowd_corners, CROWD_CORNERS);
        }
    }
}

static void find_pairs(bench_trial *trial, bool is_mixed) {
    crowd circles = crowd_create(trial->n);
    dn_registry *world = dn_registry_create(NULL);
    uint64_t sum = 0;

    dn_collision_install(world);
    dn_system_add(world, &(dn_system_desc){.name = "weigh", .run = weigh_contacts, .user = &sum});
    DN_SPAWN_MANY(world, trial->n, NULL,
                  DN_VALUE(dn_collider, {.radius = CROWD_RADIUS, .layers = 1, .mask = 1}));

    if (is_mixed) {
        mix_shapes(world);
    }

    for (int step = 0; step < CROWD_STEPS; step++) {
        crowd_move(&circles);
        copy_positions(world, &circles);

        if (is_mixed) {
            turn_shapes(world, step);
        }

        bench_start(trial);
        dn_registry_step(world, CROWD_DT);

        if (step >= CROWD_WARM_STEPS) {
            bench_stop(trial, trial->n);
        }
    }

    trial->checksum = (double)sum;
    trial->tolerance = is_mixed ? CROWD_TOLERANCE : 0;
    dn_registry_destroy(world);
    crowd_free(&circles);
}

static void pair_circles(bench_trial *trial) {
    find_pairs(trial, false);
}

static void pair_shapes(bench_trial *trial) {
    find_pairs(trial, true);
}

static const bench_entry dunlin_entries[] = {
    {"pairs", "dunlin", pair_circles},
    {"shapes", "dunlin", pair_shapes},
    {0},
};

const bench_suite bench_collision_suite = {
    .name = "collision",
    .summary = "every touching pair among moving circles, and among mixed shapes, beside Chipmunk",
    .sizes = {20000},
#ifdef HAVE_CHIPMUNK
    .lists = {dunlin_entries, chipmunk_entries},
#else
    .lists = {dunlin_entries},
    .absent = "Chipmunk was not found, so Dunlin runs alone. To get it on Debian or Ubuntu:\n"
              "  sudo apt-get install libchipmunk-dev",
#endif
};
