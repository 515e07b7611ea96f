/* The ecs suite's cases, through Dunlin's public API. entt.cpp mirrors them. */
#include "workload.h"

#include "dunlin/ecs.h"
#include "dunlin/memory.h"
#include "platform/thread.h"

#include <math.h>

enum {
    PARALLEL_THREADS = 2,
    STEERING_ROUNDS = 8,
};

DN_TYPE_DEFINE(Poisoned, .sparse = true);

static const dn_query_desc movers = {{DN_WRITE(dn_transform), DN_READ(dn_velocity)}};

typedef struct herd {
    dn_registry *world;
    dn_entity *entities;
} herd;

static herd empty_herd(size_t n, dn_tasks tasks) {
    return (herd){dn_registry_create(&(dn_registry_desc){.tasks = tasks}),
                  dn_alloc(n * sizeof(dn_entity))};
}

static inline dn_entity spawn(dn_registry *world, size_t i) {
    return DN_SPAWN(world, DN_VALUE(dn_transform, workload_pose(i)),
                    DN_VALUE(dn_velocity, workload_velocity(i)));
}

static void populate(herd all, size_t n) {
    for (size_t i = 0; i < n; i++) {
        all.entities[i] = spawn(all.world, i);
    }
}

static herd full_herd(size_t n) {
    herd all = empty_herd(n, (dn_tasks){0});
    populate(all, n);
    return all;
}

/* The handles in another order, made before the clock starts. */
static dn_entity *reordered(herd all, const uint32_t *order, size_t n) {
    dn_entity *entities = dn_alloc(n * sizeof *entities);

    for (size_t i = 0; i < n; i++) {
        entities[i] = all.entities[order[i]];
    }

    return entities;
}

static void finish(bench_trial *trial, herd all) {
    for (dn_iter it = dn_query(all.world, &movers); dn_iter_each(&it);) {
        trial->checksum += workload_weigh(DN_ITEM(&it, dn_transform), DN_ITEM(&it, dn_velocity));
    }

    dn_registry_destroy(all.world);
    dn_free(all.entities);
}

static void create(bench_trial *trial) {
    herd all = empty_herd(trial->n, (dn_tasks){0});

    bench_start(trial);
    populate(all, trial->n);
    bench_stop(trial, trial->n);

    finish(trial, all);
}

static void create_bulk(bench_trial *trial) {
    herd all = empty_herd(trial->n, (dn_tasks){0});

    bench_start(trial);
    DN_SPAWN_MANY(all.world, trial->n, all.entities, DN_VALUE(dn_transform, workload_pose(1)),
                  DN_VALUE(dn_velocity, workload_velocity(1)));
    bench_stop(trial, trial->n);

    finish(trial, all);
}

static void time_movement(bench_trial *trial, herd all) {
    size_t passes = workload_passes(trial->n);

    bench_start(trial);
    for (size_t pass = 0; pass < passes; pass++) {
        for (dn_iter it = dn_query(all.world, &movers); dn_iter_next(&it);) {
            workload_move(it.count, DN_COLUMN_MUT(&it, dn_transform), DN_COLUMN(&it, dn_velocity),
                          workload_dt);
        }
    }
    bench_stop(trial, trial->n * passes);

    finish(trial, all);
}

static void iterate(bench_trial *trial) {
    time_movement(trial, full_herd(trial->n));
}

static void iterate_shuffled(bench_trial *trial) {
    herd all = full_herd(trial->n);
    workload_orders orders = workload_shuffle(trial->n);

    for (size_t i = 0; i < trial->n / 2; i++) {
        DN_REMOVE(all.world, all.entities[orders.first[i]], dn_velocity);
    }

    for (size_t i = 0; i < trial->n; i++) {
        uint32_t index = orders.second[i];

        if (!DN_HAS(all.world, all.entities[index], dn_velocity)) {
            DN_SET(all.world, all.entities[index], dn_velocity, workload_velocity(index));
        }
    }

    time_movement(trial, all);
}

static void get(bench_trial *trial) {
    size_t n = trial->n;
    herd all = full_herd(n);
    dn_entity *entities = reordered(all, workload_shuffle(n).first, n);
    int64_t sum = 0;

    bench_start(trial);
    for (size_t i = 0; i < n; i++) {
        const dn_transform *pose = DN_GET(all.world, entities[i], dn_transform);
        sum += pose ? (int)pose->position.x : 0;
    }
    bench_stop(trial, n);

    trial->checksum = (double)sum;
    dn_free(entities);
    finish(trial, all);
}

static void add_remove(bench_trial *trial) {
    size_t n = trial->n;
    herd all = full_herd(n);
    dn_entity *adds = reordered(all, workload_shuffle(n).first, n);
    dn_entity *removes = reordered(all, workload_shuffle(n).second, n);

    bench_start(trial);
    for (size_t i = 0; i < n; i++) {
        DN_SET(all.world, adds[i], Poisoned, {1, 2});
    }
    bench_stop(trial, n);

    trial->checksum += (double)DN_COUNT(all.world, DN_WITH(Poisoned));

    bench_start(trial);
    for (size_t i = 0; i < n; i++) {
        DN_REMOVE(all.world, removes[i], Poisoned);
    }
    bench_stop(trial, 0);

    trial->checksum += (double)DN_COUNT(all.world, DN_WITH(Poisoned));
    dn_free(adds);
    dn_free(removes);
    finish(trial, all);
}

static void add_remove_table(bench_trial *trial) {
    size_t n = trial->n;
    herd all = full_herd(n);
    dn_entity *removes = reordered(all, workload_shuffle(n).first, n);
    dn_entity *adds = reordered(all, workload_shuffle(n).second, n);

    bench_start(trial);
    for (size_t i = 0; i < n; i++) {
        DN_REMOVE(all.world, removes[i], dn_velocity);
    }

    for (size_t i = 0; i < n; i++) {
        DN_SET(all.world, adds[i], dn_velocity, workload_velocity(i));
    }
    bench_stop(trial, n);

    dn_free(removes);
    dn_free(adds);
    finish(trial, all);
}

static void destroy(bench_trial *trial) {
    size_t n = trial->n;
    herd all = full_herd(n);
    dn_entity *entities = reordered(all, workload_shuffle(n).first, n);

    bench_start(trial);
    for (size_t i = 0; i < n; i++) {
        dn_destroy(all.world, entities[i]);
    }
    bench_stop(trial, n);

    dn_free(entities);
    finish(trial, all);
}

static void churn(bench_trial *trial) {
    size_t n = trial->n;
    herd all = full_herd(n);
    const uint32_t *picks = workload_shuffle(n).picks;

    bench_start(trial);
    for (size_t i = 0; i < n; i++) {
        dn_destroy(all.world, all.entities[picks[i]]);
        all.entities[picks[i]] = spawn(all.world, i);
    }
    bench_stop(trial, n);

    finish(trial, all);
}

/* What is checked is what the snapshot gives back to an emptied registry. */
static void capture(bench_trial *trial) {
    size_t passes = workload_passes(trial->n);
    herd all = full_herd(trial->n);
    dn_snapshot *snapshot = dn_snapshot_create();
    dn_registry_capture(all.world, snapshot);

    bench_start(trial);
    for (size_t pass = 0; pass < passes; pass++) {
        dn_registry_capture(all.world, snapshot);
    }
    bench_stop(trial, trial->n * passes);

    dn_registry_clear(all.world);
    dn_registry_restore(all.world, snapshot);
    dn_snapshot_destroy(snapshot);
    finish(trial, all);
}

static void restore(bench_trial *trial) {
    size_t passes = workload_passes(trial->n);
    herd all = full_herd(trial->n);
    dn_snapshot *snapshot = dn_snapshot_create();
    dn_registry_capture(all.world, snapshot);
    dn_registry_clear(all.world);

    bench_start(trial);
    for (size_t pass = 0; pass < passes; pass++) {
        dn_registry_restore(all.world, snapshot);
    }
    bench_stop(trial, trial->n * passes);

    dn_snapshot_destroy(snapshot);
    finish(trial, all);
}

typedef struct Purse {
    DN_LIST(int) coins;
} Purse;
DN_TYPE_DEFINE(Purse, DN_FIELDS(DN_LIST_FIELD(Purse, coins)));

/* The lists grow item by item, so that they have the slack that they would in a game. */
static void fill_purses(herd all, size_t n) {
    for (size_t i = 0; i < n; i++) {
        Purse purse = {0};

        for (int coin = 0; coin < workload_list_length(i); coin++) {
            DN_LIST_APPEND(all.world, purse.coins, 1);
        }

        all.entities[i] = DN_SPAWN(all.world, DN_VALUE(Purse, purse));
    }
}

static void change_an_eighth(herd all, size_t n, size_t step) {
    dn_registry_step(all.world, workload_dt);

    for (size_t i = step % 8; i < n; i += 8) {
        *DN_LIST_MUT(all.world, DN_MUT(all.world, all.entities[i], Purse)->coins, 0) = 1;
    }
}

/* The pool's garbage rises and falls, so the steps span several collections. */
static void capture_lists(bench_trial *trial) {
    const size_t untimed_steps = 16;
    const size_t steps = 48;
    herd all = empty_herd(trial->n, (dn_tasks){0});
    dn_snapshot *snapshot = dn_snapshot_create();

    fill_purses(all, trial->n);

    for (size_t step = 0; step < steps; step++) {
        change_an_eighth(all, trial->n, step);

        bench_start(trial);
        dn_registry_capture(all.world, snapshot);
        if (step >= untimed_steps) {
            bench_stop(trial, trial->n);
        }
    }

    dn_registry_clear(all.world);
    dn_pool_collect(dn_registry_pool(all.world));
    dn_registry_restore(all.world, snapshot);

    for (size_t i = 0; i < trial->n; i++) {
        trial->checksum +=
            DN_LIST_COUNT(all.world, DN_GET(all.world, all.entities[i], Purse)->coins);
    }

    dn_snapshot_destroy(snapshot);
    dn_registry_destroy(all.world);
    dn_free(all.entities);
}

static void hash(bench_trial *trial) {
    size_t passes = workload_passes(trial->n);
    herd all = full_herd(trial->n);
    uint64_t result = 0;

    bench_start(trial);
    for (size_t pass = 0; pass < passes; pass++) {
        dn_registry_hash(all.world, &result);
    }
    bench_stop(trial, trial->n * passes);

    trial->error = result == 0 ? dn_error() : NULL;
    finish(trial, all);
}

/* Mostly arithmetic, so that memory is not what two cores compete for. */
static void wander(const dn_step *step) {
    dn_transform *poses = DN_COLUMN_MUT(step->batch, dn_transform);
    const dn_velocity *velocities = DN_COLUMN(step->batch, dn_velocity);

    for (size_t i = 0; i < step->batch->count; i++) {
        for (int round = 0; round < STEERING_ROUNDS; round++) {
            poses[i].rotation += sinf(poses[i].position.x * 0.01f) * step->dt;
            poses[i].position.x += cosf(poses[i].rotation) * velocities[i].x * step->dt;
        }
    }
}

static void time_wandering(bench_trial *trial, dn_tasks tasks) {
    herd all = empty_herd(trial->n, tasks);
    populate(all, trial->n);
    dn_system_add(all.world, &(dn_system_desc){
                                 .run = wander, .query = movers, .parallel = true, .slice = 256});

    bench_start(trial);
    dn_registry_step(all.world, workload_dt);
    bench_stop(trial, trial->n);

    finish(trial, all);
}

static void parallel(bench_trial *trial) {
    dn_tasks pool = dn_thread_pool_create(PARALLEL_THREADS);
    time_wandering(trial, pool);
    dn_thread_pool_destroy(&pool);
}

static void parallel_on_one_thread(bench_trial *trial) {
    time_wandering(trial, (dn_tasks){0});
}

const bench_entry ecs_dunlin_entries[] = {
    {"create", "dunlin", create},
    {"create-bulk", "dunlin", create_bulk},
    {"iterate", "dunlin", iterate},
    {"iterate-shuffled", "dunlin", iterate_shuffled},
    {"get", "dunlin", get},
    {"add-remove", "dunlin", add_remove},
    {"add-remove-table", "dunlin", add_remove_table},
    {"destroy", "dunlin", destroy},
    {"churn", "dunlin", churn},
    {"parallel", "dunlin", parallel},
    {"parallel", "dunlin-1-thread", parallel_on_one_thread},
    {"snapshot", "dunlin", capture},
    {"snapshot-lists", "dunlin", capture_lists},
    {"restore", "dunlin", restore},
    {"hash", "dunlin", hash},
    {0},
};
