#include "packs.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    MAX_THREADS = 8
};

typedef struct batch {
    dn_task_fn *task;
    void *work;
    atomic_int left;
} batch;

/* Takes tasks last first, which is as far from one thread's order as can be. */
static void *drain(void *user) {
    batch *tasks = user;

    for (int left; (left = atomic_fetch_sub(&tasks->left, 1)) > 0;) {
        tasks->task(tasks->work, left - 1);
    }

    return NULL;
}

static void run_on_threads(void *pool, dn_task_fn *task, void *work, int count) {
    int thread_count = *(int *)pool;
    pthread_t threads[MAX_THREADS];
    batch tasks = {task, work, count};

    for (int i = 0; i < thread_count; i++) {
        pthread_create(&threads[i], NULL, drain, &tasks);
    }

    for (int i = 0; i < thread_count; i++) {
        pthread_join(threads[i], NULL);
    }
}

/* Shows each set of tasks that could have run together, in brackets. */
static void run_traced(void *pool, dn_task_fn *task, void *work, int count) {
    (void)pool;
    trace("[");

    for (int i = 0; i < count; i++) {
        task(work, i);
    }

    trace("]");
}

static dn_registry *create_traced(void) {
    dn_registry *world = dn_registry_create(&(dn_registry_desc){.tasks = {.run = run_traced}});
    DN_SPAWN_MANY(world, 10, NULL, DN_DEFAULT(Health), DN_DEFAULT(Target), DN_DEFAULT(Poison));
    return world;
}

static void say(const dn_step *step) {
    trace("%s", (const char *)step->user);
}

#define ADD_SPEAKER(world, text, ...) \
    dn_system_add(world, &(dn_system_desc){.run = say, .user = text, __VA_ARGS__})

TEST(only_systems_that_do_not_conflict_run_together) {
    dn_registry *world = create_traced();
    ADD_SPEAKER(world, "a", .parallel = true, .query = {{DN_READ(Health), DN_WRITE(Target)}});
    ADD_SPEAKER(world, "b", .parallel = true, .query = {{DN_READ(Health), DN_WITH(Target)}});
    dn_system off = ADD_SPEAKER(world, "-", .parallel = true, .query = {{DN_WRITE(Health)}});
    ADD_SPEAKER(world, "c", .parallel = true, .uses = {{DN_WRITE(Poison)}});
    ADD_SPEAKER(world, "d", .parallel = true, .query = {{DN_OPTIONAL_WRITE(Health)}});
    ADD_SPEAKER(world, "e", .parallel = true, .query = {{DN_READ(Poison)}});
    ADD_SPEAKER(world, "f", .parallel = true, .uses = {{DN_READ(Health)}});
    ADD_SPEAKER(world, "g", .query = {{DN_READ(Target)}});
    ADD_SPEAKER(world, "h", .parallel = true);
    ADD_SPEAKER(world, "i", .parallel = true, .phase = DN_PHASE_LATE);
    dn_system_set_enabled(world, off, false);

    dn_registry_step(world, 1);
    assert_trace("[abc][de]fghi");
    dn_registry_destroy(world);
}

static void say_size(const dn_step *step) {
    trace("%zu ", step->batch->count);
}

static const char *slices_of(dn_system_desc desc) {
    dn_registry *world = create_traced();
    desc.run = say_size;
    desc.parallel = true;
    desc.query = (dn_query_desc){{DN_WRITE(Health)}};

    dn_system_add(world, &desc);
    dn_registry_step(world, 1);
    dn_registry_destroy(world);
    return take_trace();
}

TEST(a_large_query_is_split_unless_its_slices_would_conflict) {
    assert_string_equal(slices_of((dn_system_desc){.slice = 3}), "[3 3 4 ]");
    assert_string_equal(slices_of((dn_system_desc){.slice = 5, .uses = {{DN_READ(Poison)}}}),
                        "[5 5 ]");

    assert_string_equal(slices_of((dn_system_desc){0}), "10 ");
    assert_string_equal(slices_of((dn_system_desc){.slice = DN_UNSLICED}), "10 ");
    assert_string_equal(slices_of((dn_system_desc){.slice = 3, .uses = {{DN_READ(Health)}}}),
                        "10 ");
    assert_string_equal(slices_of((dn_system_desc){.slice = 3, .uses = {{DN_WRITE(Poison)}}}),
                        "10 ");
}

static void overreach(const dn_step *step) {
    dn_registry *world = step->world;
    dn_entity entity = step->batch->entities[0];

    assert_non_null(DN_GET(world, entity, Target));
    assert_non_null(DN_GET(world, entity, Poison));
    assert_false(DN_HAS(world, entity, Died));

    assert_null(DN_GET(world, entity, Health));
    assert_logged_once("the parallel system \"greedy\" needs DN_READ(Health) in its `uses`");
    assert_false(DN_SET(world, entity, Poison, {1}));
    assert_logged_once("needs DN_WRITE(Poison)");
    assert_int_equal(DN_COUNT(world, DN_WRITE(Target)), 0);
    assert_logged_once("needs DN_WRITE(Target)");
    assert_null(DN_SINGLETON(world, Died));
    assert_logged_once("needs DN_READ(Died)");

    assert_false(dn_destroy(world, entity));
    assert_false(dn_system_remove(world, dn_system_find(world, "greedy")));
    assert_int_equal(test_count_logged("not allowed in a parallel system"), 2);
    trace("ran");
}

TEST(a_parallel_system_is_held_to_what_it_declared) {
    dn_registry *world = create_traced();
    dn_system_add(world, &(dn_system_desc){.name = "greedy",
                                           .run = overreach,
                                           .parallel = true,
                                           .query = {{DN_WRITE(Health), DN_READ(Target)}},
                                           .uses = {{DN_READ(Poison)}}});

    dn_registry_step(world, 1);
    assert_trace("ran");
    dn_registry_destroy(world);
}

/* A crowd that breeds, falls ill and dies, through every kind of command. */

static void age(const dn_step *step) {
    Health *health = DN_COLUMN_MUT(step->batch, Health);

    for (size_t i = 0; i < step->batch->count; i++) {
        dn_entity entity = step->batch->entities[i];
        health[i].hp -= DN_HAS(step->world, entity, Poison) ? 7 : 1;

        if (health[i].hp < 0) {
            DN_DEFER_POST(step->world, Died, {(int)entity.index});
            dn_defer_destroy(step->world, entity);
        } else if (health[i].hp % 5 == 0) {
            DN_DEFER_SET(step->world, entity, Poison, {health[i].hp});
        }
    }
}

static void breed(const dn_step *step) {
    Target *children = DN_COLUMN_MUT(step->batch, Target);
    int ill = (int)DN_COUNT(step->world, DN_READ(Poison), DN_WITHOUT(Target));

    for (size_t i = 0; i < step->batch->count; i++) {
        if (!dn_alive(step->world, children[i].entity)) {
            int hp = ((int)step->batch->entities[i].index + ill) % 23;
            children[i].entity = DN_DEFER_SPAWN(step->world, DN_DEFAULT(Hostile));
            DN_DEFER_SET(step->world, children[i].entity, Health, {hp});
        }
    }
}

static void fold_death(const Died *died, dn_delivery *delivery) {
    uint64_t *hash = delivery->user;
    *hash = *hash * 31 + (uint64_t)died->who + 1;
}

static void assert_each_parent_has_its_own_child(dn_registry *world) {
    for (dn_iter it = DN_QUERY(world, DN_READ(Target)); dn_iter_each(&it);) {
        DN_DEFER_ADD(world, DN_ITEM(&it, Target)->entity, Stunned);
    }

    dn_registry_flush(world);
    assert_int_equal(DN_COUNT(world, DN_WITH(Stunned), DN_WITH(Hostile)),
                     DN_COUNT(world, DN_READ(Health)));
}

static uint64_t simulate(int threads) {
    uint64_t deaths = 0;
    dn_bus *bus = dn_bus_create(NULL);
    dn_tasks tasks = {threads > 0 ? run_on_threads : NULL, &threads, threads};
    dn_registry *world = dn_registry_create(&(dn_registry_desc){.bus = bus, .tasks = tasks});

    DN_SUBSCRIBE(bus, Died, fold_death, &deaths);
    DN_SPAWN_MANY(world, 600, NULL, DN_DEFAULT(Target));
    dn_system_add(world,
                  &(dn_system_desc){
                      .run = age, .query = {{DN_WRITE(Health)}}, .parallel = true, .slice = 40});
    dn_system_add(world, &(dn_system_desc){.run = breed,
                                           .query = {{DN_WRITE(Target)}},
                                           .parallel = true,
                                           .uses = {{DN_READ(Poison)}},
                                           .slice = 70});

    for (int i = 0; i < 30; i++) {
        dn_registry_step(world, 1);
        dn_bus_flush(bus);
    }

    assert_int_not_equal(deaths, 0);
    assert_each_parent_has_its_own_child(world);

    uint64_t hash = hash_of(world) ^ deaths;
    dn_registry_destroy(world);
    dn_bus_destroy(bus);
    return hash;
}

TEST(state_handles_and_events_are_the_same_for_any_thread_count) {
    uint64_t expected = simulate(0);

    assert_int_equal(simulate(1), expected);
    assert_int_equal(simulate(2), expected);
    assert_int_equal(simulate(MAX_THREADS), expected);
}

static void *move_a_crowd(void *hash) {
    dn_tasks tasks = {run_on_threads, &(int){2}, 2};
    dn_registry *world = dn_registry_create(&(dn_registry_desc){.tasks = tasks});
    dn_transform_install(world);
    DN_SPAWN_MANY(world, 70000, NULL, DN_DEFAULT(dn_transform), DN_VALUE(dn_velocity, {1, 2}));

    dn_registry_step(world, 1);
    dn_registry_hash(world, hash);
    dn_registry_destroy(world);
    return NULL;
}

TEST(registries_on_different_threads_share_nothing) {
    uint64_t hashes[2] = {0};
    pthread_t thread;

    pthread_create(&thread, NULL, move_a_crowd, &hashes[0]);
    move_a_crowd(&hashes[1]);
    pthread_join(thread, NULL);

    assert_int_not_equal(hashes[0], 0);
    assert_int_equal(hashes[0], hashes[1]);
}

static void count_by_tags(const dn_step *step) {
    trace("%zu ", DN_COUNT(step->world, DN_WITH(Hostile)));
    trace("%zu ", DN_COUNT(step->world, DN_WITHOUT(Hostile), DN_WITHOUT(Stunned)));
}

TEST(an_inner_query_can_test_for_a_type_that_the_registry_has_not_met) {
    dn_registry *world = dn_registry_create(NULL);
    dn_system_add(world, &(dn_system_desc){.run = count_by_tags, .parallel = true});
    spawn_numbered(world, 3);

    dn_registry_step(world, 1);
    assert_trace("0 3 ");

    DN_SPAWN(world, DN_DEFAULT(Hostile));
    dn_registry_step(world, 1);
    assert_trace("1 3 ");
    dn_registry_destroy(world);
}

static void turn_keys(const dn_step *step) {
    Pack *packs = DN_COLUMN_MUT(step->batch, Pack);

    for (size_t i = 0; i < step->batch->count; i++) {
        int first = *DN_LIST_GET(step->world, packs[i].keys, 0);
        Bag bag = {first, DN_STRING(step->world, "keys"), packs[i].keys};

        DN_LIST_REMOVE(step->world, packs[i].keys, 0);
        DN_LIST_APPEND(step->world, packs[i].keys, first + (int)step->batch->entities[i].index);
        DN_DEFER_SET(step->world, step->batch->entities[i], Bag, bag);
    }
}

/* The entities start with one list between them. */
static uint64_t hash_after_turning_keys(int threads) {
    dn_tasks tasks = {threads > 0 ? run_on_threads : NULL, &threads, threads};
    dn_registry *world = dn_registry_create(&(dn_registry_desc){.tasks = tasks});
    dn_entity entities[1000];

    DN_SPAWN_MANY(world, 1000, entities, DN_VALUE(Pack, {.keys = count_up(world, 3)}));
    *DN_LIST_MUT(world, DN_MUT(world, entities[0], Pack)->keys, 0) = 0;
    dn_system_add(world, &(dn_system_desc){.name = "turn",
                                           .run = turn_keys,
                                           .query = {{DN_WRITE(Pack)}},
                                           .parallel = true,
                                           .slice = 50});

    for (int step = 0; step < 4; step++) {
        dn_registry_step(world, 0);
    }

    assert_int_equal(entities[700].index, 700);
    assert_numbers(world, DN_GET(world, entities[700], Pack)->keys, "702 703 1401");
    assert_numbers(world, DN_GET(world, entities[700], Bag)->coins, "701 702 703");

    uint64_t hash = hash_of(world);
    dn_registry_destroy(world);
    return hash;
}

TEST(parallel_systems_change_lists_alike_on_any_number_of_threads) {
    uint64_t alone = hash_after_turning_keys(0);

    assert_int_equal(hash_after_turning_keys(2), alone);
    assert_int_equal(hash_after_turning_keys(MAX_THREADS), alone);
}
