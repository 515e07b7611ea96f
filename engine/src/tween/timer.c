/* Starting and cancelling timers, and the system that counts them down and posts their events. */
#include "dunlin/timer.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/float_bits.h"
#include "core/min_max.h"
#include "core/named_numbers.h"
#include "core/seconds.h"
#include "dunlin/defer.h"
#include "dunlin/hook.h"
#include "dunlin/sleep.h"
#include "dunlin/system.h"
#include "ecs/guard.h"
#include "tween/timer_queue.h"

enum {
    FIRINGS_REPORTED_SINGLY = 1000 /* by one timer in one step */
};

typedef struct dn_timer {
    uint64_t number;
    dn_entity owner;
    dn_id event;
    double left;
    double interval;
    int32_t repeat;
} dn_timer;

DN_TYPE_DEFINE(dn_timer, DN_FIELDS(DN_FIELD(dn_timer, number), DN_FIELD(dn_timer, owner),
                                   DN_ID_FIELD(dn_timer, event), DN_FIELD(dn_timer, left),
                                   DN_FIELD(dn_timer, interval), DN_FIELD(dn_timer, repeat)));

DN_TYPE_DEFINE(dn_timer_fired,
               DN_FIELDS(DN_FIELD(dn_timer_fired, owner), DN_FIELD(dn_timer_fired, timer),
                         DN_ID_FIELD(dn_timer_fired, event), DN_FIELD(dn_timer_fired, count)));

dn_entity dn_timer_start(dn_registry *world, const dn_timer_desc *desc) {
    if (DN_REFUSED_NULL(world) || DN_REFUSED_NULL(desc) ||
        DN_REFUSED(!desc->event || !*desc->event, "it needs the name of an event") ||
        DN_REFUSED(
            !dn_check_durations(DN_NUMBERS({"seconds", desc->seconds}, {"delay", desc->delay})),
            "%s", dn_error()) ||
        DN_REFUSED(desc->repeat < DN_FOREVER, "`repeat` is %d; it must be DN_FOREVER, zero or more",
                   desc->repeat) ||
        DN_REFUSED(desc->repeat != 0 && desc->seconds == 0,
                   "a timer that repeats must take time")) {
        return DN_NO_ENTITY;
    }

    dn_timer timer = {
        .owner = desc->owner,
        .event = dn_id_of(desc->event),
        .left = dn_exact_seconds(desc->delay) + dn_exact_seconds(desc->seconds),
        .interval = dn_exact_seconds(desc->seconds),
        .repeat = desc->repeat,
    };
    dn_value component = {DN_TYPE(dn_timer), &timer};

    return dn_is_unlocked(world) ? dn_spawn(world, &component, 1)
                                 : dn_defer_spawn(world, &component, 1);
}

dn_entity dn_timer_after(dn_registry *world, float seconds, const char *event) {
    return dn_timer_start(world, &(dn_timer_desc){.event = event, .seconds = seconds});
}

dn_entity dn_timer_every(dn_registry *world, float seconds, const char *event) {
    dn_timer_desc desc = {.event = event, .seconds = seconds, .repeat = DN_FOREVER};
    return dn_timer_start(world, &desc);
}

bool dn_timer_cancel(dn_registry *world, dn_entity timer) {
    if (!world) {
        return DN_REFUSE("the registry is NULL");
    }

    return dn_cancel_timed(world, timer, DN_TYPE(dn_timer));
}

static bool has_lost_owner(const dn_registry *world, const dn_timer *timer) {
    return !dn_entity_is_null(timer->owner) && !dn_alive(world, timer->owner);
}

float dn_timer_left(const dn_registry *world, dn_entity timer) {
    const dn_timer *found = world ? DN_GET(world, timer, dn_timer) : NULL;
    return found && !has_lost_owner(world, found) ? (float)dn_fmax_double(found->left, 0) : 0;
}

/* Lists the firings of a timer that is due. Returns false if they were its last. */
static bool list_firings(dn_timer_queue *queue, dn_entity entity, dn_timer *timer) {
    double overdue = DN_TIME_SLACK - timer->left;
    double firings = timer->interval > 0 ? floor(overdue / timer->interval) + 1 : 1;
    bool continues = timer->repeat < 0 || firings <= timer->repeat;

    if (!continues) {
        firings = timer->repeat + 1.0;
    } else if (timer->repeat > 0) {
        timer->repeat -= (int32_t)firings;
    }

    for (int i = 0; i <= FIRINGS_REPORTED_SINGLY && i < firings; i++) {
        /* Whole microseconds, so that rounding errors do not decide between equal times. */
        double due = dn_round_double((timer->left + i * timer->interval) * 1e6);
        int count = i < FIRINGS_REPORTED_SINGLY ? 1 : (int)dn_fmin_double(firings - i, INT32_MAX);

        arrput(queue->items, ((dn_timer_entry){due, timer->number, entity, timer, count}));
    }

    if (timer->interval > 0) {
        timer->left = timer->interval - fmod(overdue, timer->interval) + DN_TIME_SLACK;
    }

    return continues;
}

static void run_timers(const dn_step *step) {
    dn_timer_queue *queue = step->user;
    double dt = dn_exact_seconds(step->dt);

    arrclear(queue->items);

    for (dn_iter it = DN_QUERY(step->world, DN_WRITE(dn_timer)); dn_iter_each(&it);) {
        dn_timer *timer = DN_ITEM_MUT(&it, dn_timer);
        if (DN_HAS(step->world, timer->owner, dn_asleep)) {
            continue;
        }

        timer->left -= dt;

        if (has_lost_owner(step->world, timer) ||
            (timer->left <= DN_TIME_SLACK && !list_firings(queue, it.entity, timer))) {
            dn_defer_destroy(step->world, it.entity);
        }
    }

    dn_timer_queue_sort(queue);

    for (size_t i = 0; i < arrlenu(queue->items); i++) {
        const dn_timer_entry *firing = &queue->items[i];
        const dn_timer *timer = firing->component;

        DN_DEFER_POST(step->world, dn_timer_fired,
                      {timer->owner, firing->entity, timer->event, firing->count});
    }
}

/* One that comes from a save has its number already. */
static void number_timer(const dn_hook_call *call) {
    dn_timer *timer = DN_MUT(call->world, call->entity, dn_timer);

    if (timer->number == 0) {
        timer->number = dn_timer_counter_next(call->world);
    }
}

void dn_timers_install(dn_timer_queue *queue, dn_registry *world) {
    dn_system_desc system = {
        .name = "timers",
        .run = run_timers,
        .user = queue,
        .phase = DN_PHASE_FIRST,
    };

    dn_hook_add(world, &(dn_hook_desc){.type = DN_TYPE(dn_timer), .on_add = number_timer});
    dn_system_add(world, &system);
}
