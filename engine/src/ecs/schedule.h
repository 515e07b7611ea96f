/* Systems as the registry keeps them, and the jobs that parallel ones are cut into. */
#ifndef DUNLIN_ECS_SCHEDULE_H
#define DUNLIN_ECS_SCHEDULE_H

#include "core/id_chain.h"
#include "dunlin/system.h"
#include "ecs/plan.h"

typedef struct dn_system_entry {
    dn_system_info info;
    dn_system_fn *run;
    void *user;
    const dn_plan *plan; /* NULL if it has no query */
    dn_terms uses;
    bool parallel;
    size_t slice;
    size_t place; /* in the schedule's `systems` */
    dn_id_link by_name;
} dn_system_entry;

/* One slice of a system, or all of it. */
typedef struct dn_job {
    dn_registry *world;
    dn_system_entry *system;
    float dt;
    dn_iter batches;
    dn_queue queue;
    size_t claimed; /* entity handles, for deferred spawns */
    double seconds;
    double started;     /* by dn_clock */
    const void *thread; /* by dn_job_thread */
} dn_job;

/* An address that stands for the calling thread. */
const void *dn_job_thread(void);

/* Tells the schedule's observer, if it has one, of a job that has run. */
static inline void dn_job_report(const dn_job *job) {
    const dn_schedule *schedule = &job->world->schedule;

    if (schedule->observer) {
        schedule->observer(job, schedule->observer_user);
    }
}

/* Whether one writes what the other reads or writes. */
bool dn_systems_conflict(const dn_system_entry *a, const dn_system_entry *b);

/* The systems in running order, as an array of core/array.h. The first call after a system is added
 * or removed puts them in order, which changes no result, so readers may make it too. */
dn_system_entry **dn_schedule_systems(const dn_registry *world);

/* Frees the systems that were removed, unless a step may still be looking at them. */
void dn_schedule_sweep(dn_schedule *schedule);

void dn_schedule_free(dn_schedule *schedule);

/* Calls the system for each of the job's batches, and times it. */
void dn_job_run(dn_job *job);

/* Runs parallel systems that do not conflict, then merges their commands in order. */
void dn_wave_run(dn_registry *world, dn_system_entry *const *systems, size_t count, float dt);

/* The rest are for calls made while workers run, and refuse on behalf of `call`. */

/* NULL on a thread that is not running one of this registry's jobs. */
dn_job *dn_current_job(const dn_registry *world, const char *call);

/* Whether the running system may read, or write, a type outside its own batch. `component` is NULL
 * for a type that the registry has not met. */
bool dn_check_declared(const dn_registry *world, const dn_type *type, const dn_component *component,
                       bool write, const char *call);

dn_entity dn_job_claim_entity(dn_job *job, const char *call);

#endif
