#include "ecs/queue.h"

#include "dunlin/memory.h"
#include "ecs/spawn.h"

enum {
    QUEUE_ALIGN = 16
};

static size_t padded(size_t size) {
    return (size + QUEUE_ALIGN - 1) / QUEUE_ALIGN * QUEUE_ALIGN;
}

/* From the start of an order to the end of its dn_values. */
static size_t head_size(size_t value_count) {
    return padded(sizeof(dn_order) + value_count * sizeof(dn_value));
}

static size_t data_size(dn_value value) {
    return value.data ? padded(value.type->size) : 0;
}

static char *extend(dn_queue *queue, size_t size) {
    if (queue->size + size > queue->capacity) {
        queue->capacity = dn_next_capacity(queue->capacity, queue->size + size);
        queue->bytes = dn_realloc(queue->bytes, queue->capacity);
    }

    queue->size += size;
    return queue->bytes + queue->size - size;
}

void dn_queue_push(dn_queue *queue, dn_order order, const dn_value *values) {
    order.size = head_size(order.value_count);

    for (size_t i = 0; i < order.value_count; i++) {
        order.size += data_size(values[i]);
    }

    dn_order *stored = (dn_order *)extend(queue, order.size);
    dn_value *stored_values = (dn_value *)(stored + 1);
    char *data = (char *)stored + head_size(order.value_count);
    *stored = order;

    for (size_t i = 0; i < order.value_count; i++) {
        stored_values[i] = (dn_value){values[i].type, values[i].data ? data : NULL};

        if (values[i].data) {
            dn_copy_value(data, values[i].data, values[i].type->size);
            data += data_size(values[i]);
        }
    }
}

void dn_queue_push_call(dn_queue *queue, dn_order order, const void *data, size_t size) {
    order.size = head_size(0) + padded(size);
    char *stored = extend(queue, order.size);

    *(dn_order *)stored = order;
    dn_copy_value(stored + head_size(0), data, size);
}

void dn_queue_move(dn_queue *to, dn_queue *from) {
    if (from->size > 0) {
        memcpy(extend(to, from->size), from->bytes, from->size);
        from->size = 0;
    }
}

void dn_queue_assign(dn_queue *queue, const void *bytes, size_t size) {
    queue->size = 0;

    if (size > 0) {
        memcpy(extend(queue, size), bytes, size);
    }
}

void dn_queue_free(dn_queue *queue) {
    dn_free(queue->bytes);
    *queue = (dn_queue){0};
}

/* The queue may have moved since the order was pushed, so its values are pointed afresh. */
static const dn_value *values_of(dn_order *order) {
    dn_value *values = (dn_value *)(order + 1);
    const char *data = (const char *)order + head_size(order->value_count);

    for (size_t i = 0; i < order->value_count; i++) {
        if (values[i].data) {
            values[i].data = data;
            data += data_size(values[i]);
        }
    }

    return values;
}

static void change_entity(dn_registry *world, const dn_order *order, const dn_value *value) {
    if (!dn_alive(world, order->entity)) {
        return;
    }

    switch (order->action) {
    case DN_DO_ADD:
        dn_add(world, order->entity, value->type);
        break;
    case DN_DO_SET:
        dn_set(world, order->entity, *value);
        break;
    case DN_DO_REMOVE:
        dn_remove(world, order->entity, value->type);
        break;
    default:
        dn_destroy(world, order->entity);
        break;
    }
}

static bool is_null_or_alive(const dn_registry *world, dn_entity entity) {
    return dn_entity_is_null(entity) || dn_alive(world, entity);
}

static void call_function(dn_registry *world, const dn_order *order) {
    if (is_null_or_alive(world, order->entity) && is_null_or_alive(world, order->other)) {
        order->function(
            &(dn_deferred_call){.world = world, .data = (const char *)order + head_size(0)});
    }
}

static void apply(dn_registry *world, dn_order *order) {
    const dn_value *values = values_of(order);

    switch (order->action) {
    case DN_DO_SPAWN:
        dn_spawn_promised(world, order->entity, values, order->value_count);
        break;
    case DN_DO_BUILD:
        if (!order->build(world, order->entity, values, order->value_count)) {
            dn_slots_release(&world->slots, order->entity);
        }
        break;
    case DN_DO_CLONE:
        dn_clone_promised(world, order->entity, order->other);
        break;
    case DN_DO_POST:
        dn_bus_post(world->bus, values[0]);
        break;
    case DN_DO_CALL:
        call_function(world, order);
        break;
    default:
        change_entity(world, order, values);
        break;
    }
}

static bool is_promised(const dn_registry *world, dn_entity entity) {
    dn_record record = dn_slots_find(&world->slots, entity);
    return record != 0 && dn_record_table_(record) == DN_NO_TABLE;
}

static bool makes_entity(const dn_order *order) {
    return order->action == DN_DO_SPAWN || order->action == DN_DO_BUILD ||
           order->action == DN_DO_CLONE;
}

static bool needs_promised_entity(const dn_registry *world, const dn_order *order) {
    return is_promised(world, order->other) ||
           (!makes_entity(order) && is_promised(world, order->entity));
}

/* A hook's commands go ahead of the others, so one may overtake the spawn of an entity that it
 * needs. That one joins the others instead. */
static void apply_or_postpone(dn_registry *world, const dn_backlog *backlog, dn_order *order) {
    if (backlog == &world->reactions && needs_promised_entity(world, order)) {
        memcpy(extend(&world->commands.waiting, order->size), order, order->size);
    } else {
        apply(world, order);
    }
}

static void swap_queues(dn_backlog *backlog) {
    dn_queue waiting = backlog->waiting;
    backlog->waiting = backlog->applying;
    backlog->applying = waiting;
}

void dn_backlog_apply(dn_registry *world, dn_backlog *backlog) {
    if (backlog->busy) {
        return;
    }

    backlog->busy = true;
    bool swapped = false;

    while (backlog->waiting.size > 0) {
        swap_queues(backlog);
        swapped = !swapped;

        for (size_t at = 0; at < backlog->applying.size;) {
            dn_order *order = (dn_order *)(backlog->applying.bytes + at);
            at += order->size;
            apply_or_postpone(world, backlog, order);
        }

        backlog->applying.size = 0;
    }

    /* Each queue keeps its role, so a step like the last one finds the room it needs. */
    if (swapped) {
        swap_queues(backlog);
    }

    backlog->busy = false;
}

void dn_queue_cancel_spawns(dn_registry *world, dn_queue *queue, size_t start) {
    for (size_t at = start; at < queue->size;) {
        dn_order *order = (dn_order *)(queue->bytes + at);
        at += order->size;

        if (makes_entity(order)) {
            dn_slots_release(&world->slots, order->entity);
            order->action = DN_DO_DESTROY; /* which does nothing to a stale handle */
        }
    }
}

void dn_backlog_free(dn_backlog *backlog) {
    dn_queue_free(&backlog->waiting);
    dn_queue_free(&backlog->applying);
}
