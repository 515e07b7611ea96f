#include "ecs/guard.h"

#include "core/refuse.h"
#include "dunlin/query.h"
#include "ecs/missed_name.h"

enum {
    MAX_LOOPS = 64
};

struct dn_loop {
    const dn_registry *world; /* NULL once the loop has finished */
    bool in_scope;
};

_Thread_local int dn_open_loop_count;
static _Thread_local dn_loop loops[MAX_LOOPS];
static _Thread_local dn_loop *newest_loop;

dn_loop *dn_loop_open(const dn_registry *world) {
    newest_loop = NULL;

    for (size_t i = 0; i < MAX_LOOPS && world; i++) {
        if (!loops[i].in_scope) {
            loops[i] = (dn_loop){.world = world, .in_scope = true};
            newest_loop = &loops[i];
            dn_open_loop_count++;
            break;
        }
    }

    return newest_loop;
}

void dn_loop_close(dn_loop *loop) {
    if (loop && loop->world) {
        loop->world = NULL;
        dn_open_loop_count--;
    }
}

dn_iter *dn_guard_take_(void) {
    return (dn_iter *)newest_loop;
}

void dn_guard_drop_(void *guard) {
    dn_loop *loop = (dn_loop *)*(dn_iter **)guard;

    if (loop) {
        dn_loop_close(loop);
        loop->in_scope = false;
    }
}

static bool is_in_loop(const dn_registry *world) {
    int unseen = dn_open_loop_count;

    for (size_t i = 0; i < MAX_LOOPS && unseen > 0; i++) {
        if (loops[i].world == world) {
            return true;
        }

        unseen -= loops[i].world != NULL;
    }

    return false;
}

bool dn_is_unlocked(const dn_registry *world) {
    return world->lock == DN_UNLOCKED && !is_in_loop(world);
}

bool dn_refuse_if_locked(const dn_registry *world, const char *call, const char *command) {
    static const char *const places[] = {
        [DN_UNLOCKED] = "while a query is being iterated",
        [DN_LOCKED_BY_HOOK] = "in a hook",
        [DN_LOCKED_BY_SYSTEM] = "while a system iterates its query",
        [DN_LOCKED_BY_WORKERS] = "in a parallel system",
    };

    if (dn_is_unlocked(world)) {
        return false;
    }

    dn_refuse(call, "not allowed %s; use %s", places[world->lock], command);
    return true;
}

bool dn_check_alone(const dn_registry *world, const char *call) {
    if (!dn_check_registry(world, call)) {
        return false;
    }

    return world->lock != DN_LOCKED_BY_WORKERS ||
           !dn_refuse_if_locked(world, call, "dn_defer_call");
}

bool dn_check_target(const dn_registry *world, dn_entity entity, const char *call) {
    if (!dn_check_registry(world, call)) {
        return false;
    }

    /* A parallel system's spawns have no records until its wave ends. */
    bool unrecorded = world->lock == DN_LOCKED_BY_WORKERS && entity.index >= world->slots.count;

    if (dn_entity_is_null(entity)) {
        dn_fail_null_entity(world);
        return dn_fail_in("%s", call);
    }

    if (!unrecorded && dn_slots_find(&world->slots, entity) == 0) {
        return dn_fail("%s: the entity's handle is stale", call);
    }

    return true;
}

void dn_refuse_null_registry(const char *call) {
    dn_refuse(call, "the registry is NULL");
}

void dn_refuse_entity(const dn_registry *world, dn_entity entity, const char *call) {
    if (dn_entity_is_null(entity)) {
        dn_fail_null_entity(world);
        dn_refuse_with_error(call);
    } else if (dn_slots_find(&world->slots, entity) != 0) {
        dn_refuse(call,
                  "entity %u is not alive until its deferred spawn is applied; defer this too",
                  entity.index);
    } else {
        dn_refuse(call, "the handle of entity %u is stale", entity.index);
    }
}

void dn_refuse_crowd(const char *call) {
    dn_refuse(call, "a registry holds at most %d entities", DN_MAX_SLOTS);
}
