/* Timers and tweens: the two ways to have something happen over time.
 *
 * Each is an entity with one component, and holds IDs and numbers rather than callbacks or
 * pointers. So it is copied, hashed and saved like any other state. A timer counts down and posts
 * an event. A tween finds a field of its target by name and eases it, with the arithmetic of
 * core/tween.h, which the UI shares.
 *
 * The order of a table's rows changes as entities end, so it cannot decide which of two timers
 * fires first, or which of two tweens writes last. Each therefore takes a number from one counter
 * as it starts. A step lists its work in a timer queue, and sorts that by time and then by number.
 *
 *   timer.c         starting timers, and the system that fires them
 *   tweens.c        starting and cancelling tweens
 *   system.c        the system that advances tweens
 *   timer_queue.c   the counter and the queue
 */
#ifndef DUNLIN_TWEEN_TIMER_QUEUE_H
#define DUNLIN_TWEEN_TIMER_QUEUE_H

#include "dunlin/registry.h"

typedef struct dn_timer_entry {
    double due;
    uint64_t number;
    dn_entity entity;
    void *component;
    int count;
} dn_timer_entry;

/* A step's work, in an array of core/array.h that is reused. */
typedef struct dn_timer_queue {
    dn_timer_entry *items;
} dn_timer_queue;

/* The singleton that the numbers come from. */
DN_TYPE_DECLARE(dn_timer_counter);

/* Counts from one. */
uint64_t dn_timer_counter_next(dn_registry *world);

/* The number taken last, or zero. A parallel system may ask without declaring anything. */
uint64_t dn_timer_counter_last(const dn_registry *world);

/* By `due`, then by `number`. */
void dn_timer_queue_sort(dn_timer_queue *queue);

/* Destroys an entity now if it can, and otherwise defers. Returns false if the entity is gone, or
 * is alive without a component of that type. */
bool dn_cancel_timed(dn_registry *world, dn_entity entity, const dn_type *type);

/* timer.c: adds the system. `queue` must stay where it is for as long as the registry lives. */
void dn_timers_install(dn_timer_queue *queue, dn_registry *world);

/* The component of a timer's own entity. */
DN_TYPE_DECLARE(dn_timer);

#endif
