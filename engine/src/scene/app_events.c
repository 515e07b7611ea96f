#include "scene/app_events.h"

#include "core/array.h"
#include "core/values.h"
#include "dunlin/save.h"
#include "ecs/snapshot/snapshot.h"
#include "event/pending.h"

/* The engine's reports are of this run, whichever game is loaded. */
static bool is_of_play(const dn_type *type) {
    return !type->transient && !dn_type_equal(type, DN_TYPE(dn_save_finished)) &&
           !dn_type_equal(type, DN_TYPE(dn_scene_failed));
}

dn_value *dn_app_events_to_save(const dn_scene_stack *stack) {
    dn_value *events = NULL;
    dn_value event;

    for (size_t i = 0; (event = dn_bus_unheard(stack->shared.bus, i)).type; i++) {
        if (is_of_play(event.type)) {
            dn_values_add(&events, event);
        }
    }

    return events;
}

dn_value *dn_app_events_of_save(const dn_scene_stack *stack, const dn_save *app) {
    const dn_run *runs = app->has_world ? app->snapshot->runs[DN_RUNS_EVENTS] : NULL;
    dn_value *events = NULL;

    for (size_t i = 0; i < arrlenu(runs); i++) {
        dn_values_add(&events, (dn_value){runs[i].type, runs[i].data});
    }

    dn_values_import(events, dn_scene_stack_pool(stack), app->reader.pool);
    return events;
}

size_t dn_app_events_count(const dn_scene_stack *stack) {
    size_t count = 0;

    while (dn_bus_pending(stack->shared.bus, count).type) {
        count++;
    }

    return count;
}

static dn_value *take_waiting(dn_bus *bus) {
    dn_value *events = NULL;

    for (size_t i = 0; dn_bus_pending(bus, i).type; i++) {
        dn_values_add(&events, dn_bus_pending(bus, i));
    }

    dn_bus_drop_pending(bus);
    return events;
}

void dn_app_events_drop_repeats(dn_scene_stack *stack, size_t first, const dn_value *saved) {
    dn_value *events = take_waiting(stack->shared.bus);

    for (size_t i = 0; i < arrlenu(events); i++) {
        if (i < first || !dn_values_find(saved, events[i].type)) {
            dn_bus_post(stack->shared.bus, events[i]);
        }
    }

    dn_values_free(events);
}

void dn_app_events_replace(dn_scene_stack *stack, size_t count, const dn_value *saved) {
    dn_value *events = take_waiting(stack->shared.bus);

    for (size_t i = 0; i < arrlenu(saved); i++) {
        dn_bus_post(stack->shared.bus, saved[i]);
    }

    for (size_t i = 0; i < arrlenu(events); i++) {
        const dn_type *type = events[i].type;

        if (i >= count || !is_of_play(type) || !dn_save_lists(stack->shared.catalog, type)) {
            dn_bus_post(stack->shared.bus, events[i]);
        }
    }

    dn_values_free(events);
}
