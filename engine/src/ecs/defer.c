#include "dunlin/defer.h"

#include "core/causes.h"
#include "ecs/guard.h"
#include "ecs/queue.h"
#include "ecs/schedule.h"

enum {
    MAX_CALL_DATA = 1 << 28
};

/* Where the caller's commands go. NULL if it is refused. */
static dn_queue *queue_of(dn_registry *world, const char *call) {
    if (!dn_check_registry(world, call)) {
        return NULL;
    }

    if (world->lock == DN_LOCKED_BY_WORKERS) {
        dn_job *job = dn_current_job(world, call);
        return job ? &job->queue : NULL;
    }

    return world->reacting ? &world->reactions.waiting : &world->commands.waiting;
}

static bool check_values(const dn_value *values, size_t count, const char *call) {
    for (size_t i = 0; i < count; i++) {
        if (!values || !values[i].type) {
            return dn_refuse(call, "a type is NULL");
        }
    }

    return true;
}

static bool push(dn_registry *world, dn_order order, const dn_value *values, const char *call) {
    dn_queue *queue = queue_of(world, call);

    if (!queue || !check_values(values, order.value_count, call)) {
        return false;
    }

    dn_queue_push(queue, order, values);
    return true;
}

/* Pushes an order that makes an entity, and gives it the handle that the entity will have. */
static dn_entity promise(dn_registry *world, dn_order order, const dn_value *values,
                         const char *call) {
    dn_queue *queue = queue_of(world, call);

    if (!queue || !check_values(values, order.value_count, call)) {
        return DN_NO_ENTITY;
    }

    if (world->lock == DN_LOCKED_BY_WORKERS) {
        order.entity = dn_job_claim_entity(dn_current_job(world, call), call);
    } else if (dn_check_room(world, 1, call)) {
        order.entity = dn_slots_take(&world->slots);
    }

    if (!dn_entity_is_null(order.entity)) {
        dn_queue_push(queue, order, values);
    }

    return order.entity;
}

dn_entity dn_defer_spawn(dn_registry *world, const dn_value *values, size_t value_count) {
    dn_order order = {.action = DN_DO_SPAWN, .value_count = (uint32_t)value_count};
    return promise(world, order, values, __func__);
}

dn_entity dn_defer_build(dn_registry *world, dn_build_fn *build, const dn_value *values,
                         size_t count, const char *call) {
    dn_order order = {.action = DN_DO_BUILD, .value_count = (uint32_t)count, .build = build};
    return promise(world, order, values, call);
}

dn_entity dn_defer_clone(dn_registry *world, dn_entity original) {
    if (!dn_check_target(world, original, __func__)) {
        return DN_NO_ENTITY;
    }

    return promise(world, (dn_order){.action = DN_DO_CLONE, .other = original}, NULL, __func__);
}

bool dn_defer_destroy(dn_registry *world, dn_entity entity) {
    return dn_check_target(world, entity, __func__) &&
           push(world, (dn_order){.action = DN_DO_DESTROY, .entity = entity}, NULL, __func__);
}

static bool push_change(dn_registry *world, dn_action action, dn_entity entity, dn_value value,
                        const char *call) {
    return dn_check_target(world, entity, call) &&
           push(world, (dn_order){.action = action, .value_count = 1, .entity = entity}, &value,
                call);
}

bool dn_defer_add(dn_registry *world, dn_entity entity, const dn_type *type) {
    return push_change(world, DN_DO_ADD, entity, (dn_value){type, NULL}, __func__);
}

bool dn_defer_set(dn_registry *world, dn_entity entity, dn_value value) {
    return push_change(world, DN_DO_SET, entity, value, __func__);
}

bool dn_defer_remove(dn_registry *world, dn_entity entity, const dn_type *type) {
    return push_change(world, DN_DO_REMOVE, entity, (dn_value){type, NULL}, __func__);
}

bool dn_defer_post(dn_registry *world, dn_value event) {
    if (world && !world->bus) {
        return DN_REFUSE("the registry was created without a bus");
    }

    return push(world, (dn_order){.action = DN_DO_POST, .value_count = 1}, &event, __func__);
}

static bool push_call(dn_registry *world, dn_order order, const void *data, size_t size,
                      const char *call) {
    dn_queue *queue = queue_of(world, call);

    if (queue) {
        dn_queue_push_call(queue, order, data, size);
    }

    return queue != NULL;
}

bool dn_defer_change(dn_registry *world, dn_entity entity, dn_entity other,
                     dn_deferred_fn *function, const void *data, size_t size, const char *call) {
    dn_order order = {.action = DN_DO_CALL, .entity = entity, .other = other, .function = function};

    return dn_check_target(world, entity, call) &&
           (dn_entity_is_null(other) || dn_check_target(world, other, call)) &&
           push_call(world, order, data, size, call);
}

bool dn_defer_call(dn_registry *world, dn_deferred_fn *function, const void *data, size_t size) {
    if (DN_REFUSED_NULL(function) || DN_REFUSED(!data && size > 0, "the data is NULL")) {
        return false;
    }

    if (size > MAX_CALL_DATA) {
        return DN_REFUSE("the data is larger than %d bytes", MAX_CALL_DATA);
    }

    dn_order order = {.action = DN_DO_CALL, .function = function};
    return push_call(world, order, data, size, __func__);
}

bool dn_registry_flush(dn_registry *world) {
    if (!dn_begin_change(world, __func__, "it once that has ended")) {
        return false;
    }

    dn_backlog_apply(world, &world->commands);
    return true;
}
