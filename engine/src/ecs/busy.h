/* For a refusal to say what a registry that is not at rest is in the middle of. */
#ifndef DUNLIN_ECS_BUSY_H
#define DUNLIN_ECS_BUSY_H

#include "ecs/state.h"

static inline const char *dn_busy_with(const dn_registry *world) {
    if (world->lock == DN_LOCKED_BY_HOOK) {
        return "hooks";
    }

    if (world->commands.busy || world->reactions.busy) {
        return "commands";
    }

    return world->schedule.stepping ? "systems" : "loops";
}

#endif
