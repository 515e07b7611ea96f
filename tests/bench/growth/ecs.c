/* Entities, components, names, the hierarchy, deferred commands and snapshots. */
#include "growth.h"

static bool spawn(growth_run *run, int i) {
    run->entities[i] = DN_SPAWN(run->world, DN_VALUE(dn_transform, dn_transform_at(1, 0)));
    return dn_alive(run->world, run->entities[i]);
}

static bool destroy(growth_run *run, int i) {
    return dn_destroy(run->world, run->entities[i]);
}

const growth_case growth_ecs_cases[] = {
    {"entity-spawn", .each = spawn, .ordered = true},
    {"entity-destroy", .add = spawn, .each = destroy},
    {0},
};
