/* What tweens and timers share. Each is an entity, numbered as it starts, and a step deals with
 * them in that order rather than in the order of their table, which changes as others end. */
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

#endif
