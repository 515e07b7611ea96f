#include "tween/timer_queue.h"

#include "core/array.h"
#include "dunlin/defer.h"
#include "ecs/component.h"
#include "ecs/guard.h"

typedef struct dn_agenda_numbers {
    uint64_t last;
} dn_agenda_numbers;

DN_TYPE_DEFINE(dn_agenda_numbers, DN_FIELDS(DN_FIELD(dn_agenda_numbers, last)));

void dn_agenda_install(dn_registry *world) {
    DN_SINGLETON_SET(world, dn_agenda_numbers, {0});
}

uint64_t dn_agenda_take_number(dn_registry *world) {
    return ++DN_SINGLETON_MUT(world, dn_agenda_numbers)->last;
}

/* Only structural calls take numbers, so this cannot race with a write. */
uint64_t dn_agenda_last_number(const dn_registry *world) {
    const dn_component *component = dn_component_of(world, DN_TYPE(dn_agenda_numbers), __func__);
    const dn_agenda_numbers *numbers = component ? (const void *)component->singleton.data : NULL;

    return numbers ? numbers->last : 0;
}

static bool comes_before(const dn_agenda_item *a, const dn_agenda_item *b) {
    return a->due != b->due ? a->due < b->due : a->number < b->number;
}

/* Shell's sort, because qsort allocates. */
void dn_agenda_sort(dn_agenda *agenda) {
    dn_agenda_item *items = agenda->items;
    size_t count = arrlenu(items);

    for (size_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : gap * 5 / 11;

        for (size_t i = gap; i < count; i++) {
            dn_agenda_item item = items[i];
            size_t at = i;

            for (; at >= gap && comes_before(&item, &items[at - gap]); at -= gap) {
                items[at] = items[at - gap];
            }

            items[at] = item;
        }
    }
}

bool dn_agenda_end(dn_registry *world, dn_entity entity, const dn_type *type) {
    bool is_alive = dn_alive(world, entity);

    if (dn_entity_is_null(entity) || (is_alive && !dn_has(world, entity, type))) {
        return false;
    }

    /* One that is not alive may still be waiting to be spawned. */
    return is_alive && dn_is_unlocked(world) ? dn_destroy(world, entity)
                                             : dn_defer_destroy(world, entity);
}
