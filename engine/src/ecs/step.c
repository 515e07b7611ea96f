/* A step goes through the systems in order. Neighbours that are parallel and do not conflict form a
 * wave, and run together. */
#include "dunlin/system.h"

#include "core/array.h"
#include "core/clock.h"
#include "core/refuse.h"
#include "ecs/busy.h"
#include "ecs/guard.h"
#include "ecs/lists.h"
#include "ecs/queue.h"
#include "ecs/schedule.h"

#include <math.h>

const void *dn_job_thread(void) {
    static _Thread_local char marker;
    return &marker;
}

void dn_job_run(dn_job *job) {
    const dn_system_entry *system = job->system;
    dn_step step = {.world = job->world, .dt = job->dt, .user = system->user};

    job->thread = dn_job_thread();
    job->started = dn_clock();

    if (system->plan) {
        /* On the stack, so that neighbouring jobs do not write to one cache line. */
        dn_iter batches = job->batches;
        step.batch = &batches;

        while (system->info.enabled && dn_iter_next(&batches)) {
            system->run(&step);
        }
    } else {
        system->run(&step);
    }

    job->seconds = dn_clock() - job->started;
}

static void run_alone(dn_registry *world, dn_system_entry *system, float dt) {
    dn_job job = {.world = world, .system = system, .dt = dt};

    world->schedule.lone_runs++;
    if (system->plan) {
        job.batches = dn_plan_iterate(world, system->plan);
        world->lock = DN_LOCKED_BY_SYSTEM;
    }

    dn_job_run(&job);
    world->lock = DN_UNLOCKED;
    system->info.seconds = job.seconds;
    dn_job_report(&job);
}

static bool joins_wave(dn_system_entry *const *wave, size_t count, const dn_system_entry *system) {
    if (system->info.phase != wave[0]->info.phase) {
        return false;
    }

    if (!system->info.enabled) {
        return true;
    }

    for (size_t i = 0; i < count; i++) {
        if (wave[i]->info.enabled && dn_systems_conflict(wave[i], system)) {
            return false;
        }
    }

    return system->parallel;
}

/* Runs the first system, with those that can run beside it, and returns how many that was. */
static size_t run_next(dn_registry *world, dn_system_entry *const *systems, size_t count,
                       float dt) {
    if (!systems[0]->info.enabled) {
        systems[0]->info.seconds = 0;
        return 1;
    }

    if (!systems[0]->parallel) {
        run_alone(world, systems[0], dt);
        return 1;
    }

    size_t length = 1;
    while (length < count && joins_wave(systems, length, systems[length])) {
        length++;
    }

    /* Workers may list the systems, so they must find nothing to put in order. */
    dn_schedule_systems(world);
    dn_wave_run(world, systems, length, dt);
    return length;
}

static void run_systems(dn_registry *world, dn_system_entry *const *systems, size_t count,
                        float dt) {
    for (size_t at = 0; at < count;) {
        dn_phase phase = systems[at]->info.phase;
        at += run_next(world, systems + at, count - at, dt);

        if (at == count || systems[at]->info.phase != phase) {
            dn_backlog_apply(world, &world->commands);
        }
    }
}

bool dn_registry_step(dn_registry *world, float dt) {
    if (!dn_begin_change(world, __func__, "it once that has ended")) {
        return false;
    }

    dn_schedule *schedule = &world->schedule;
    if (schedule->stepping || world->commands.busy || world->reactions.busy) {
        return DN_REFUSE("not allowed in the registry's own %s; call it once that has ended",
                         dn_busy_with(world));
    }

    if (!isfinite(dt) || dt < 0) {
        return DN_REFUSE("dt is %g; it must be finite and not negative", (double)dt);
    }

    dn_backlog_apply(world, &world->commands);
    dn_lists_collect(world);

    dn_system_entry **systems = dn_schedule_systems(world);
    arrclear(schedule->running);
    for (size_t i = 0; i < arrlenu(systems); i++) {
        arrput(schedule->running, systems[i]);
    }

    schedule->stepping = true;
    run_systems(world, schedule->running, arrlenu(schedule->running), dt);
    schedule->stepping = false;

    dn_schedule_sweep(schedule);
    return true;
}
