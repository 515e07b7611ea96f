/* The stored form of deferred commands. */
#ifndef DUNLIN_ECS_QUEUE_H
#define DUNLIN_ECS_QUEUE_H

#include "dunlin/defer.h"
#include "ecs/spawn.h"
#include "ecs/state.h"

typedef enum dn_action {
    DN_DO_SPAWN,
    DN_DO_BUILD,
    DN_DO_CLONE,
    DN_DO_DESTROY,
    DN_DO_ADD,
    DN_DO_SET,
    DN_DO_REMOVE,
    DN_DO_POST,
    DN_DO_CALL,
} dn_action;

/* In a queue this is followed by its dn_values, then by the data of each, or by a call's data. */
typedef struct dn_order {
    dn_action action;
    uint32_t value_count;
    size_t size;      /* with all that follows */
    dn_entity entity; /* that it makes or changes, or null */
    dn_entity other;  /* that it also needs, such as the original of a clone, or null */
    union {
        dn_deferred_fn *function;
        dn_build_fn *build;
    };
} dn_order;

/* Appends an order with copies of its values, or of a call's data. */
void dn_queue_push(dn_queue *queue, dn_order order, const dn_value *values);
void dn_queue_push_call(dn_queue *queue, dn_order order, const void *data, size_t size);

/* As dn_defer_call, for a change to `entity` that may involve `other`, which can be null. It is
 * dropped if either has gone. Refuses on behalf of `call`. */
bool dn_defer_change(dn_registry *world, dn_entity entity, dn_entity other,
                     dn_deferred_fn *function, const void *data, size_t size, const char *call);

/* Moves every order of `from` to the end of `to`. */
void dn_queue_move(dn_queue *to, dn_queue *from);

/* Replaces its orders with the bytes of another queue. */
void dn_queue_assign(dn_queue *queue, const void *bytes, size_t size);

void dn_queue_free(dn_queue *queue);

/* Applies orders until none is left. Called from one of them, it leaves the rest to the outer call,
 * so a chain of any length needs no recursion. */
void dn_backlog_apply(dn_registry *world, dn_backlog *backlog);

/* Cancels the spawns and clones from byte `start` on. Their handles go stale, so the orders that
 * need those entities are dropped in their turn. */
void dn_queue_cancel_spawns(dn_registry *world, dn_queue *queue, size_t start);

void dn_backlog_free(dn_backlog *backlog);

#endif
