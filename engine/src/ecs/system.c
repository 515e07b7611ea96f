#include "dunlin/system.h"

#include "core/array.h"
#include "core/refuse.h"
#include "core/string.h"
#include "ecs/guard.h"
#include "ecs/queue.h"
#include "ecs/schedule.h"

#include <stdlib.h>

enum {
    DEFAULT_SLICE = 4096
};

static const dn_terms *query_terms(const dn_system_entry *system) {
    static const dn_terms none;
    return system->plan ? &system->plan->terms : &none;
}

static bool terms_conflict(const dn_terms *a, const dn_terms *b) {
    for (size_t i = 0; i < a->count; i++) {
        dn_access access = a->at[i].access;
        const dn_plan_term *other = dn_terms_find(b, a->at[i].component);

        if (other && dn_access_reads(access) && dn_access_reads(other->access) &&
            (dn_access_writes(access) || dn_access_writes(other->access))) {
            return true;
        }
    }

    return false;
}

bool dn_systems_conflict(const dn_system_entry *a, const dn_system_entry *b) {
    return terms_conflict(query_terms(a), query_terms(b)) ||
           terms_conflict(query_terms(a), &b->uses) || terms_conflict(&a->uses, query_terms(b)) ||
           terms_conflict(&a->uses, &b->uses);
}

/* Slices have batches of their own, but share whatever they reach through `uses`. */
static bool slices_conflict(const dn_system_entry *system) {
    return terms_conflict(&system->uses, &system->uses) ||
           terms_conflict(&system->uses, query_terms(system));
}

static bool describe(dn_registry *world, const dn_system_desc *desc, dn_system_entry *system) {
    const char *call = "dn_system_add";
    dn_terms terms;

    if (!desc || !desc->run) {
        return dn_refuse(call, "the system has no function to run");
    }

    if (desc->phase < DN_PHASE_FIRST || desc->phase > DN_PHASE_LAST) {
        return dn_refuse(call, "there is no phase %d", (int)desc->phase);
    }

    if (!dn_terms_resolve(world, &desc->query, &terms, call) ||
        !dn_terms_resolve(world, &desc->uses, &system->uses, call)) {
        return false;
    }

    system->run = desc->run;
    system->user = desc->user;
    system->plan = terms.count > 0 ? dn_plan_for(world, &terms) : NULL;
    system->parallel = desc->parallel;
    system->slice = desc->slice > 0 ? desc->slice : DEFAULT_SLICE;

    if (slices_conflict(system)) {
        system->slice = DN_UNSLICED;
    }

    system->info = (dn_system_info){
        .system = {++world->last_serial},
        .name = dn_string_copy(desc->name ? desc->name : "unnamed"),
        .phase = desc->phase,
        .priority = desc->priority,
        .enabled = true,
    };
    return true;
}

static bool runs_after(const dn_system_info *a, const dn_system_info *b) {
    if (a->phase != b->phase) {
        return a->phase > b->phase;
    }

    return a->priority != b->priority ? a->priority > b->priority
                                      : a->system.serial > b->system.serial;
}

static int compare_systems(const void *a, const void *b) {
    const dn_system_info *left = &(*(dn_system_entry *const *)a)->info;
    const dn_system_info *right = &(*(dn_system_entry *const *)b)->info;

    return runs_after(left, right) - runs_after(right, left);
}

static void close_gaps(dn_schedule *schedule) {
    size_t kept = 0;

    for (size_t i = 0; i < arrlenu(schedule->systems); i++) {
        if (schedule->systems[i]) {
            schedule->systems[i]->place = kept;
            schedule->systems[kept++] = schedule->systems[i];
        }
    }

    arrsetlen(schedule->systems, kept);
    schedule->has_gaps = false;
}

dn_system_entry **dn_schedule_systems(const dn_registry *world) {
    dn_schedule *schedule = (dn_schedule *)&world->schedule;

    if (schedule->has_gaps) {
        close_gaps(schedule);
    }

    if (schedule->unsorted) {
        qsort((void *)schedule->systems, arrlenu(schedule->systems), sizeof(dn_system_entry *),
              compare_systems);
        schedule->unsorted = false;

        for (size_t i = 0; i < arrlenu(schedule->systems); i++) {
            schedule->systems[i]->place = i;
        }
    }

    return schedule->systems;
}

/* Never zero, although "" is a name. */
static uint64_t key_of_name(const char *name) {
    return dn_id_hash(name) | 1;
}

dn_system dn_system_add(dn_registry *world, const dn_system_desc *desc) {
    if (!dn_check_alone(world, __func__)) {
        return (dn_system){0};
    }

    dn_system_entry *system = dn_alloc(sizeof *system);
    if (!describe(world, desc, system)) {
        dn_free(system);
        return (dn_system){0};
    }

    dn_schedule *schedule = &world->schedule;
    system->place = arrlenu(schedule->systems);
    schedule->unsorted = true;

    arrput(schedule->systems, system);
    dn_id_map_put(&schedule->by_serial, system->info.system.serial, system);
    dn_id_chain_add(&schedule->by_name, key_of_name(system->info.name), &system->by_name, system);
    return system->info.system;
}

static dn_system_entry *locate(const dn_registry *world, dn_system system, const char *call) {
    if (!dn_check_alone(world, call)) {
        return NULL;
    }

    dn_system_entry *found = dn_id_map_get(&world->schedule.by_serial, system.serial);
    if (!found) {
        dn_refuse(call, system.serial ? "the system has been removed" : "the system is null");
    }

    return found;
}

bool dn_system_set_enabled(dn_registry *world, dn_system system, bool enabled) {
    dn_system_entry *found = locate(world, system, __func__);

    if (found) {
        found->info.enabled = enabled;
    }

    return found != NULL;
}

bool dn_system_remove(dn_registry *world, dn_system system) {
    dn_system_entry *found = locate(world, system, __func__);
    if (!found) {
        return false;
    }

    dn_schedule *schedule = &world->schedule;
    found->info.enabled = false;
    schedule->systems[found->place] = NULL;
    schedule->has_gaps = true;

    dn_id_map_remove(&schedule->by_serial, system.serial);
    dn_id_chain_remove(&schedule->by_name, &found->by_name);
    arrput(schedule->removed, found);
    dn_schedule_sweep(schedule);
    return true;
}

bool dn_system_at(const dn_registry *world, size_t index, dn_system_info *info) {
    if (!dn_check_registry(world, __func__) || index >= world->schedule.by_serial.count) {
        return false;
    }

    if (!info) {
        return DN_REFUSE("the info is NULL");
    }

    *info = dn_schedule_systems(world)[index]->info;
    return true;
}

dn_system dn_system_find(const dn_registry *world, const char *name) {
    const dn_system_info *first = NULL;

    if (!name || !dn_check_registry(world, __func__)) {
        return (dn_system){0};
    }

    for (const dn_id_link *link = dn_id_map_get(&world->schedule.by_name, key_of_name(name)); link;
         link = link->older) {
        const dn_system_info *info = &((const dn_system_entry *)link->item)->info;

        if (strcmp(info->name, name) == 0 && (!first || runs_after(first, info))) {
            first = info;
        }
    }

    return first ? first->system : (dn_system){0};
}

static void free_systems(dn_system_entry **systems) {
    for (size_t i = 0; i < arrlenu(systems); i++) {
        dn_free((char *)systems[i]->info.name);
        dn_free(systems[i]);
    }

    arrfree(systems);
}

void dn_schedule_sweep(dn_schedule *schedule) {
    if (!schedule->stepping) {
        free_systems(schedule->removed);
        schedule->removed = NULL;
    }
}

void dn_schedule_free(dn_schedule *schedule) {
    for (size_t i = 0; i < arrlenu(schedule->jobs); i++) {
        dn_queue_free(&schedule->jobs[i].queue);
    }

    if (schedule->has_gaps) {
        close_gaps(schedule);
    }

    free_systems(schedule->systems);
    dn_id_map_free(&schedule->by_serial);
    dn_id_map_free(&schedule->by_name);
    arrfree(schedule->running);
    arrfree(schedule->jobs);
    arrfree(schedule->unclaimed);
}
