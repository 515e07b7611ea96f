#include "debug/profile.h"

#include "core/array.h"
#include "core/clock.h"
#include "core/utf8.h"
#include "ecs/schedule.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void dn_profile_start(dn_profile *profile) {
    if (!profile->spans) {
        profile->spans = dn_realloc(NULL, DN_PROFILE_SPANS * sizeof(dn_interval));
        profile->lanes[0] = dn_job_thread();
    }
}

void dn_profile_free(dn_profile *profile) {
    dn_free(profile->spans);
}

static dn_interval *add_span(dn_profile *profile, dn_interval_kind kind, double start, double end) {
    dn_interval *span = &profile->spans[profile->span_count++ % DN_PROFILE_SPANS];

    *span = (dn_interval){.start = start, .seconds = end - start, .kind = kind};
    return span;
}

static float ms_of(const dn_interval *span) {
    return (float)(span->seconds * 1000);
}

static int lane_of(dn_profile *profile, const void *thread) {
    int lane = 0;

    while (lane + 1 < DN_PROFILE_LANES && profile->lanes[lane] && profile->lanes[lane] != thread) {
        lane++;
    }

    profile->lanes[lane] = thread;
    return lane;
}

static void note_job(const dn_job *job, void *user) {
    dn_profile *profile = user;
    if (!profile->in_frame) {
        return;
    }

    dn_interval *span =
        add_span(profile, DN_INTERVAL_SYSTEM, job->started, job->started + job->seconds);
    const char *name = job->system->info.name;

    span->lane = lane_of(profile, job->thread);
    span->world = job->world;
    dn_utf8_copy(span->name, sizeof span->name, name && *name ? name : "(unnamed)");
}

void dn_profile_watch(dn_profile *profile, dn_registry *world) {
    world->schedule.observer = note_job;
    world->schedule.observer_user = profile;
}

void dn_profile_begin_frame(dn_profile *profile) {
    if (!profile->spans || profile->in_frame) {
        return;
    }

    profile->in_frame = true;
    profile->frame = (dn_frame_cost){0};
    profile->section = DN_INTERVAL_EVENTS;
    profile->frame_start = dn_clock();
    profile->section_start = profile->frame_start;
}

dn_interval_kind dn_profile_switch(dn_profile *profile, dn_interval_kind section) {
    dn_interval_kind previous = profile->section;

    if (profile->in_frame) {
        double now = dn_clock();

        profile->frame.ms[previous] +=
            ms_of(add_span(profile, previous, profile->section_start, now));
        profile->section = section;
        profile->section_start = now;
    }

    return previous;
}

void dn_profile_end_frame(dn_profile *profile) {
    if (!profile->in_frame) {
        return;
    }

    dn_profile_switch(profile, DN_INTERVAL_EVENTS);
    dn_interval *span =
        add_span(profile, DN_INTERVAL_FRAME, profile->frame_start, profile->section_start);

    span->draw_calls = profile->frame.draw_calls;
    profile->frames[profile->frame_count++ % DN_PROFILE_FRAMES] = profile->frame;
    profile->in_frame = false;
}

const dn_frame_cost *dn_profile_frame(const dn_profile *profile, size_t age) {
    bool is_held = age < profile->frame_count && age < DN_PROFILE_FRAMES;
    return is_held ? &profile->frames[(profile->frame_count - 1 - age) % DN_PROFILE_FRAMES] : NULL;
}

const dn_interval *dn_profile_span(const dn_profile *profile, size_t age) {
    bool is_held = age < profile->span_count && age < DN_PROFILE_SPANS;
    return is_held ? &profile->spans[(profile->span_count - 1 - age) % DN_PROFILE_SPANS] : NULL;
}

static void charge(dn_system_cost **costs, const dn_interval *span) {
    for (size_t i = arrlenu(*costs); i-- > 0;) {
        if (strcmp((*costs)[i].name, span->name) == 0) {
            (*costs)[i].tick_ms += ms_of(span);
            return;
        }
    }

    arrput(*costs, (dn_system_cost){.tick_ms = ms_of(span)});
    memcpy(arrlast(*costs).name, span->name, sizeof span->name);
}

static void close_tick(dn_system_cost *costs) {
    for (size_t i = 0; i < arrlenu(costs); i++) {
        costs[i].mean_ms += costs[i].tick_ms;
        costs[i].worst_ms = fmaxf(costs[i].worst_ms, costs[i].tick_ms);
        costs[i].tick_ms = 0;
    }
}

static int dearest_first(const void *a, const void *b) {
    const dn_system_cost *first = a;
    const dn_system_cost *second = b;
    int order = (first->mean_ms < second->mean_ms) - (first->mean_ms > second->mean_ms);

    return order != 0 ? order : strcmp(first->name, second->name);
}

void dn_profile_systems(const dn_profile *profile, const dn_registry *world, int ticks,
                        dn_system_cost **costs) {
    int seen = 0;
    arrclear(*costs);

    /* Going back in time, a tick comes before the systems that ran in it. */
    for (size_t age = 0; dn_profile_span(profile, age); age++) {
        const dn_interval *span = dn_profile_span(profile, age);

        if (span->kind == DN_INTERVAL_TICK && seen == ticks) {
            break;
        }

        if (span->kind == DN_INTERVAL_TICK) {
            close_tick(*costs);
            seen++;
        } else if (span->world == world && seen > 0) {
            charge(costs, span);
        }
    }

    close_tick(*costs);
    for (size_t i = 0; i < arrlenu(*costs); i++) {
        (*costs)[i].mean_ms /= (float)seen;
    }

    if (*costs) {
        qsort(*costs, arrlenu(*costs), sizeof **costs, dearest_first);
    }
}
