/* The counter that numbers timers and tweens, and the sorting of a queue. */
#include "tween/timer_queue.h"

#include "core/array.h"
#include "dunlin/defer.h"
#include "ecs/component.h"
#include "ecs/guard.h"

typedef struct dn_timer_counter {
    uint64_t last;
} dn_timer_counter;

/* Described by hand, because saves and state hashes know it by this name. */
const dn_type dn_type_of_dn_timer_counter = {.name = "dn_agenda_numbers",
                                             .size = sizeof(dn_timer_counter),
                                             .align = _Alignof(dn_timer_counter),
                                             DN_FIELDS(DN_FIELD(dn_timer_counter, last))};

uint64_t dn_timer_counter_next(dn_registry *world) {
    return ++DN_SINGLETON_MUT(world, dn_timer_counter)->last;
}

/* Only structural calls take numbers, so this cannot race with a write. */
uint64_t dn_timer_counter_last(const dn_registry *world) {
    const dn_component *component = dn_component_of(world, DN_TYPE(dn_timer_counter), __func__);
    const dn_timer_counter *counter = component ? (const void *)component->singleton.data : NULL;

    return counter ? counter->last : 0;
}

static bool comes_before(const dn_timer_entry *a, const dn_timer_entry *b) {
    return a->due != b->due ? a->due < b->due : a->number < b->number;
}

/* Shellsort with Gonnet's gaps, because qsort allocates. */
void dn_timer_queue_sort(dn_timer_queue *queue) {
    dn_timer_entry *items = queue->items;
    size_t count = arrlenu(items);

    for (size_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : gap * 5 / 11;

        for (size_t i = gap; i < count; i++) {
            dn_timer_entry item = items[i];
            size_t at = i;

            for (; at >= gap && comes_before(&item, &items[at - gap]); at -= gap) {
                items[at] = items[at - gap];
            }

            items[at] = item;
        }
    }
}

bool dn_cancel_timed(dn_registry *world, dn_entity entity, const dn_type *type) {
    bool is_alive = dn_alive(world, entity);

    if (dn_entity_is_null(entity) || (is_alive && !dn_has(world, entity, type))) {
        return false;
    }

    /* One that is not alive may still be waiting to be spawned. */
    return is_alive && dn_is_unlocked(world) ? dn_destroy(world, entity)
                                             : dn_defer_destroy(world, entity);
}
