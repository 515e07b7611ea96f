/* Large crowds, and queries from worker threads. */
#include "field.h"

#include "core/hash.h"
#include "platform/thread.h"

#include <math.h>

/* Each circle overlaps the next in its row and in its column, and no other. */
static void add_lattice(int columns, int rows) {
    for (int i = 0; i < columns * rows; i++) {
        int row = i / columns;

        FIELD_ADD((float)(i % columns * 15 - 3000), (float)(row * 15 - 3000), .radius = 8,
                  .layers = 1, .mask = 1);
    }
}

TEST(a_lattice_of_200000_has_the_pairs_that_counting_gives) {
    static const int shapes[][2] = {{500, 400}, {4, 50000}};

    for (size_t i = 0; i < DN_COUNT_OF(shapes); i++) {
        int columns = shapes[i][0];
        int rows = shapes[i][1];
        dn_registry *world = field_open(NULL);

        add_lattice(columns, rows);
        FIELD_ADD(1e30f, -1e30f, .radius = 8, .layers = 1, .mask = 1);
        FIELD_ADD(0, 0, .size = {1e7f, 1e7f}, .mask = 1);

        int neighbours = (columns - 1) * rows + columns * (rows - 1);
        assert_int_equal(dn_contacts(world).count, neighbours + columns * rows);
    }
}

static void flee(const dn_step *step) {
    const dn_transform *poses = DN_COLUMN(step->batch, dn_transform);
    dn_velocity *velocities = DN_COLUMN_MUT(step->batch, dn_velocity);
    float contacts = (float)dn_contacts(step->world).count;

    for (size_t i = 0; i < step->batch->count; i++) {
        dn_entity self = step->batch->entities[i];
        dn_vec2 at = poses[i].position;
        dn_hit near = dn_nearest(step->world, at, 50, 1, self);
        dn_hit seen = dn_raycast(step->world, at, (dn_vec2){0, 0}, 1, self);
        dn_hit rare = dn_nearest(step->world, at, INFINITY, 2, self);
        float crowding = (float)dn_overlap_circle(step->world, at, 20, 1, NULL, 0);

        velocities[i] = (dn_velocity){near.normal.x * 200 + seen.normal.x * contacts / 10,
                                      near.normal.y * 40 * crowding + rare.distance};
    }
}

static void fold(const dn_contact *contact, dn_delivery *delivery) {
    uint64_t *hash = delivery->user;
    *hash = dn_hash_bytes(*hash, contact, sizeof *contact);
}

static void run_crowd(int threads, uint64_t *state, uint64_t *history) {
    dn_tasks pool = dn_thread_pool_create(threads);
    dn_registry *world = field_open(&pool);
    dn_random random = {7};

    for (int i = 0; i < 2000; i++) {
        float x = dn_random_float(&random, -500, 500);
        float y = dn_random_float(&random, -500, 500);

        DN_ADD(
            world,
            FIELD_ADD(x, y, .radius = 3 + i % 9, .layers = i % 400 ? 1 : 3, .mask = 1, .events = 1),
            dn_velocity);
    }

    DN_SUBSCRIBE(field.bus, dn_contact_enter, fold, history);
    DN_SUBSCRIBE(field.bus, dn_contact_exit, fold, history);
    dn_system_add(world,
                  &(dn_system_desc){.name = "flee",
                                    .run = flee,
                                    .query = {{DN_READ(dn_transform), DN_WRITE(dn_velocity)}},
                                    .parallel = true,
                                    .slice = 100});

    for (int step = 0; step < 10; step++) {
        field_step();
    }

    assert_true(dn_registry_hash(world, state));
    field_close();
    dn_thread_pool_destroy(&pool);
}

TEST(state_and_events_are_the_same_on_any_number_of_threads) {
    uint64_t states[2] = {0};
    uint64_t histories[2] = {0};

    run_crowd(1, &states[0], &histories[0]);
    run_crowd(4, &states[1], &histories[1]);

    assert_int_not_equal(histories[0], 0);
    assert_int_equal(histories[0], histories[1]);
    assert_int_equal(states[0], states[1]);
}

static void try_refresh(const dn_step *step) {
    *(bool *)step->user = dn_collision_refresh(step->world);
}

TEST(a_parallel_system_may_not_refresh) {
    bool refreshed = true;

    dn_system_add(
        field_open(NULL),
        &(dn_system_desc){.name = "try", .run = try_refresh, .user = &refreshed, .parallel = true});
    field_step();

    assert_false(refreshed);
    assert_logged_once("dn_collision_refresh: not allowed in a parallel system");
    field_close();
}
