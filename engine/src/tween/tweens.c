/* Starting and cancelling the tweens of entities. */
#include "dunlin/tween.h"

#include "core/refuse.h"
#include "dunlin/defer.h"
#include "ecs/guard.h"
#include "ecs/referrers.h"
#include "tween/system.h"

static dn_entity start(const char *call, dn_registry *world, dn_entity entity,
                       const dn_tween_desc *steps, int count, int repeat) {
    dn_entity_tween made = {.target = entity};
    dn_value component = {DN_TYPE(dn_entity_tween), &made};

    if (!dn_tween_init(&made.tween, steps, count, repeat, NULL)) {
        dn_refuse(call, "%s", dn_error());
        return DN_NO_ENTITY;
    }

    if (!dn_check_target(world, entity, call)) {
        return DN_NO_ENTITY;
    }

    /* Deferred commands may be about to make the entity, or to give it the component. */
    if (!dn_is_unlocked(world) || !dn_alive(world, entity)) {
        made.was_deferred = true;
        return dn_defer_spawn(world, &component, 1);
    }

    if (steps[0].field && !dn_has(world, entity, steps[0].type)) {
        dn_refuse(call, "the entity has no %s", steps[0].type->name);
        return DN_NO_ENTITY;
    }

    return dn_spawn(world, &component, 1);
}

dn_entity dn_tween_start(dn_registry *world, dn_entity entity, const dn_tween_desc *desc) {
    return start(__func__, world, entity, desc, 1, 0);
}

dn_entity dn_tween_sequence(dn_registry *world, dn_entity entity, const dn_tween_desc *steps,
                            int count, int repeat) {
    return start(__func__, world, entity, steps, count, repeat);
}

bool dn_tween_cancel(dn_registry *world, dn_entity tween) {
    if (!world) {
        return DN_REFUSE("the registry is NULL");
    }

    return dn_cancel_timed(world, tween, DN_TYPE(dn_entity_tween));
}

typedef struct cancellation {
    dn_entity target;
    uint64_t last_number; /* when it was asked for */
} cancellation;

/* Stops the tweens that were started before the cancellation: those that had their numbers by then,
 * and those that were ahead of it among the deferred commands. Without a target they move nothing
 * more, and the system clears them away. */
static void detach_tweens(const dn_deferred_call *call) {
    const cancellation *request = call->data;
    dn_referrers found = dn_referrers_of(call->world, DN_TYPE(dn_entity_tween), request->target);

    for (size_t i = 0; i < found.count; i++) {
        dn_entity_tween *tween = DN_MUT(call->world, found.entities[i], dn_entity_tween);

        if (tween->number <= request->last_number || tween->was_deferred) {
            tween->target = DN_NO_ENTITY;
        }
    }
}

void dn_tween_cancel_all(dn_registry *world, dn_entity entity) {
    if (!dn_check_registry(world, __func__)) {
        return;
    }

    cancellation request = {entity, dn_timer_counter_last(world)};
    bool is_unlocked = dn_is_unlocked(world);

    if (is_unlocked) {
        detach_tweens(&(dn_deferred_call){.world = world, .data = &request});
    }

    /* A tween that was started in a loop may still be waiting to be spawned. */
    if (!is_unlocked || (world->commands.waiting.size > 0 && !world->commands.busy)) {
        dn_defer_call(world, detach_tweens, &request, sizeof request);
    }
}
