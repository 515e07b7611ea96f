/* Running systems at the same time. How a wave is cut into jobs depends on the systems and their
 * entities, never on the threads, and each job has its own commands and its own share of entity
 * handles. That is why any number of threads gives the same result. */
#include "ecs/schedule.h"

#include "core/array.h"
#include "core/pool.h"
#include "core/refuse.h"
#include "core/tasks.h"
#include "ecs/guard.h"
#include "ecs/queue.h"

enum {
    MAX_SLICES = 32
};

static _Thread_local dn_job *current_job;

dn_job *dn_current_job(const dn_registry *world, const char *call) {
    if (!current_job || current_job->world != world) {
        dn_refuse(call, "parallel systems are running, and this call is not from one of them");
        return NULL;
    }

    return current_job;
}

static bool is_declared(const dn_system_entry *system, const dn_component *component, bool write) {
    const dn_plan_term *used = dn_terms_find(&system->uses, component);

    if (used && (write ? dn_access_writes(used->access) : dn_access_reads(used->access))) {
        return true;
    }

    /* What the query only reads, no slice writes. */
    const dn_plan_term *queried =
        system->plan ? dn_terms_find(&system->plan->terms, component) : NULL;
    return !write && queried && dn_access_reads(queried->access) &&
           !dn_access_writes(queried->access);
}

bool dn_check_declared(const dn_registry *world, const dn_type *type, const dn_component *component,
                       bool write, const char *call) {
    const dn_job *job = dn_current_job(world, call);
    if (!job || !type) {
        return false;
    }

    return is_declared(job->system, component, write) ||
           dn_refuse(call, "the parallel system \"%s\" needs %s(%s) in its `uses`",
                     job->system->info.name, write ? "DN_WRITE" : "DN_READ", type->name);
}

/* Handles are dealt round the jobs like cards, so no job waits to learn how many another took. */
static size_t turn_of(const dn_job *job, size_t claim) {
    const dn_schedule *schedule = &job->world->schedule;
    return claim * schedule->job_count + (size_t)(job - schedule->jobs);
}

dn_entity dn_job_claim_entity(dn_job *job, const char *call) {
    size_t turn = turn_of(job, job->claimed);

    if (!dn_check_room(job->world, turn + 1, call)) {
        return DN_NO_ENTITY;
    }

    job->claimed++;
    return dn_slots_peek(&job->world->slots, turn);
}

/* Takes the slots that the jobs claimed. The others that were dealt stay free, in their order. */
static void settle_claims(dn_registry *world) {
    dn_schedule *schedule = &world->schedule;
    size_t dealt = 0;

    for (size_t i = 0; i < schedule->job_count; i++) {
        const dn_job *job = &schedule->jobs[i];

        if (job->claimed > 0 && turn_of(job, job->claimed - 1) >= dealt) {
            dealt = turn_of(job, job->claimed - 1) + 1;
        }
    }

    for (size_t turn = 0, round = 0; turn < dealt; round++) {
        for (size_t i = 0; i < schedule->job_count && turn < dealt; i++, turn++) {
            dn_entity entity = dn_slots_take(&world->slots);

            if (round >= schedule->jobs[i].claimed) {
                arrput(schedule->unclaimed, entity.index);
            }
        }
    }

    while (arrlenu(schedule->unclaimed) > 0) {
        dn_slots_put_back(&world->slots, arrpop(schedule->unclaimed));
    }
}

static dn_job *add_job(dn_registry *world, dn_system_entry *system, float dt) {
    dn_schedule *schedule = &world->schedule;

    if (schedule->job_count == arrlenu(schedule->jobs)) {
        arrput(schedule->jobs, (dn_job){0});
    }

    dn_job *job = &schedule->jobs[schedule->job_count++];
    *job = (dn_job){.world = world, .system = system, .dt = dt, .queue = job->queue};
    return job;
}

static void add_slices(dn_registry *world, dn_system_entry *system, float dt) {
    dn_iter whole = dn_plan_iterate(world, system->plan);
    size_t candidates = whole.state_.remaining;

    size_t slices = candidates / system->slice;
    slices = slices > MAX_SLICES ? MAX_SLICES : slices;
    slices = slices == 0 && candidates > 0 ? 1 : slices;

    for (size_t i = 0; i < slices; i++) {
        size_t first = candidates * i / slices;
        dn_job *job = add_job(world, system, dt);

        job->batches = whole;
        dn_iter_narrow(&job->batches, first, candidates * (i + 1) / slices - first);
    }
}

static void run_task(void *jobs, int index) {
    /* A system may step a registry of its own, and a pool may run a task while it waits. */
    dn_job *outer = current_job;

    current_job = (dn_job *)jobs + index;
    dn_job_run(current_job);
    current_job = outer;
}

void dn_wave_run(dn_registry *world, dn_system_entry *const *systems, size_t count, float dt) {
    dn_schedule *schedule = &world->schedule;
    schedule->job_count = 0;

    for (size_t i = 0; i < count; i++) {
        systems[i]->info.seconds = 0;

        if (systems[i]->info.enabled && systems[i]->plan) {
            add_slices(world, systems[i], dt);
        } else if (systems[i]->info.enabled) {
            add_job(world, systems[i], dt);
        }
    }

    world->lock = DN_LOCKED_BY_WORKERS;
    world->directory.record_count = 0;
    dn_pool_share(world->pool);
    dn_tasks_run(&world->tasks, run_task, schedule->jobs, (int)schedule->job_count);
    dn_pool_unshare(world->pool);
    world->lock = DN_UNLOCKED;

    settle_claims(world);

    for (size_t i = 0; i < schedule->job_count; i++) {
        dn_job *job = &schedule->jobs[i];
        job->system->info.seconds += job->seconds;
        dn_job_report(job);
        dn_queue_move(&world->commands.waiting, &job->queue);
    }
}
