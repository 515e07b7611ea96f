/* A registry's cached searches: one for each grid, for A*, and one for each flow field. */
#include "nav/navigator.h"

#include "core/array.h"
#include "core/refuse.h"
#include "dunlin/hook.h"
#include "dunlin/steering.h"
#include "ecs/guard.h"
#include "ecs/module_state.h"
#include "nav/from_map.h"
#include "nav/grid.h"

dn_flow_cache *dn_searches_for(dn_searches *searches, dn_entity entity) {
    dn_flow_cache *found = dn_id_map_get(&searches->by_entity, dn_entity_key(entity));

    if (!found) {
        found = dn_alloc(sizeof *found);
        found->owner = entity;
        arrput(searches->list, found);
        dn_id_map_put(&searches->by_entity, dn_entity_key(entity), found);
    }

    return found;
}

void dn_searches_prune(dn_searches *searches, const dn_registry *world,
                       const dn_nav_grid *(*grid_of)(const dn_registry *, dn_entity)) {
    for (size_t i = arrlenu(searches->list); i-- > 0;) {
        dn_flow_cache *cache = searches->list[i];

        if (!grid_of(world, cache->owner)) {
            dn_id_map_remove(&searches->by_entity, dn_entity_key(cache->owner));
            arrdelswap(searches->list, i);
            dn_flow_destroy(cache);
        }
    }
}

static void free_searches(dn_searches *searches) {
    for (size_t i = 0; i < arrlenu(searches->list); i++) {
        dn_flow_destroy(searches->list[i]);
    }

    arrfree(searches->list);
    dn_id_map_free(&searches->by_entity);
}

static void release(void *user) {
    dn_navigator *navigator = user;

    free_searches(&navigator->routes);
    free_searches(&navigator->flows);
    arrfree(navigator->pressures);
    arrfree(navigator->terrains);
    arrfree(navigator->costs);
}

static void forget_pressures(void *user, dn_items items) {
    dn_navigator *navigator = user;

    (void)items;
    arrclear(navigator->pressures);
}

dn_flow_cache *dn_navigator_flow(const dn_navigator *navigator, dn_entity goal) {
    return dn_id_map_get(&navigator->flows.by_entity, dn_entity_key(goal));
}

void dn_navigator_prepare_routes(const dn_registry *world, dn_entity grid) {
    dn_navigator *navigator = dn_module_state_of(world, &dn_nav_module);
    const dn_nav_grid *found = dn_nav_grid_get(world, grid);

    if (navigator && found) {
        dn_search_load(&dn_searches_for(&navigator->routes, grid)->search, world, found);
    }
}

dn_search *dn_navigator_current_routes(const dn_registry *world, dn_entity grid,
                                       const dn_nav_grid *now) {
    const dn_navigator *navigator = dn_module_state_of(world, &dn_nav_module);
    dn_flow_cache *found =
        navigator ? dn_id_map_get(&navigator->routes.by_entity, dn_entity_key(grid)) : NULL;

    return found && dn_nav_same_costs(&found->search.grid, now) ? &found->search : NULL;
}

/* The next step prunes the rest, but a paused scene may make and destroy many large grids. */
static void drop_routes(const dn_hook_call *call) {
    const dn_navigator *navigator = call->user;
    dn_flow_cache *found = dn_id_map_get(&navigator->routes.by_entity, dn_entity_key(call->entity));

    if (found) {
        dn_search_free(&found->search);
        found->search = (dn_search){0};
    }
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    dn_navigator *navigator = setup->state;

    dn_hook_add(world,
                &(dn_hook_desc){DN_TYPE(dn_nav_grid), .on_remove = drop_routes, .user = navigator});
    dn_maps_listen(world, dn_nav_follow_change);
    dn_flows_install(world, navigator);
    dn_separation_install(world, navigator);
    dn_steering_install(world, navigator);
}

dn_navigator *dn_navigator_of(dn_registry *world, const char *call) {
    if (!dn_check_registry(world, call) || !dn_check_alone(world, call)) {
        return NULL;
    }

    dn_navigator *navigator = dn_module_state_of(world, &dn_nav_module);
    if (!navigator) {
        dn_refuse(call, "it needs a scene's registry");
    }

    return navigator;
}

static void end_step(dn_registry *world, float dt) {
    (void)dt;
    dn_nav_follow_maps(world);
}

const dn_module dn_nav_module = {
    .components = DN_MODULE_TYPES(DN_TYPE(dn_steering), DN_TYPE(dn_flow_field)),
    .inner_types = DN_MODULE_TYPES(DN_TYPE(dn_nav_grid), DN_TYPE(dn_nav_source)),
    .state = {.name = "navigation",
              .size = sizeof(dn_navigator),
              .release = release,
              .restore = forget_pressures},
    .install = install,
    .follow_assets = dn_nav_follow_maps,
    .after_events = end_step,
    .migrate = dn_nav_grids_migrate,
};
