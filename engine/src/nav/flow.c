/* Keeping flow fields up to date, and reading directions from them. */
#include "core/min_max.h"
#include "dunlin/hierarchy.h"
#include "dunlin/memory.h"
#include "dunlin/sleep.h"
#include "dunlin/steering.h"
#include "dunlin/system.h"
#include "nav/grid.h"
#include "nav/navigator.h"

#include <math.h>

DN_TYPE_DEFINE(dn_flow_field, DN_FIELDS(DN_FIELD(dn_flow_field, grid)));

/* NULL unless the entity has a field with a grid. */
static const dn_nav_grid *grid_of(const dn_registry *world, dn_entity goal) {
    const dn_flow_field *field = DN_GET(world, goal, dn_flow_field);
    return field ? dn_nav_grid_get(world, field->grid) : NULL;
}

static uint8_t nearest_move(const dn_flow_cache *flow, unsigned moves, dn_vec2 towards) {
    uint8_t best = DN_MOVES;
    float closest = -INFINITY;

    for (; moves != 0; moves &= moves - 1) {
        uint8_t move = (uint8_t)__builtin_ctz(moves);
        float closeness = dn_vec2_dot(flow->directions[move], towards);

        best = closeness > closest ? move : best;
        closest = closeness > closest ? closeness : closest;
    }

    return best;
}

/* A tie is settled for a cell as a whole, or an agent could dither between two ways. */
static void choose_moves(dn_flow_cache *flow) {
    const dn_search *search = &flow->search;
    dn_cell goal = dn_search_steps_to(search, flow->goal_place);

    flow->choices = dn_realloc(flow->choices, (size_t)search->place_count);

    for (int place = 0; place < search->place_count; place++) {
        dn_cell at = dn_search_steps_to(search, place);
        dn_vec2 towards = dn_flow_pixels(flow, (dn_cell){goal.x - at.x, goal.y - at.y});

        flow->choices[place] = nearest_move(flow, search->ways[place], towards);
    }
}

static void take_shape(dn_flow_cache *flow, const dn_nav_grid *grid) {
    flow->axes = dn_nav_axes(grid);
    flow->size = grid->cell_size;

    if (dn_flow_is_slanted(flow)) {
        dn_flow_take_slant(flow);
    }

    flow->side = dn_fmin(flow->size.x, flow->size.y);
    for (int move = 0; move < DN_MOVES; move++) {
        flow->directions[move] = dn_vec2_normalize(dn_flow_pixels(flow, dn_moves[move]));
    }
}

static void aim(dn_flow_cache *flow, const dn_registry *world, const dn_nav_grid *grid) {
    bool changed = dn_search_load(&flow->search, world, grid);

    flow->target = dn_world_affine(world, flow->owner).origin;
    dn_cell cell = dn_nav_standing_cell(&flow->search, flow->target);
    cell.x = dn_clamp_int(cell.x, grid->cells.x, grid->cells.x + grid->cells.w - 1);
    cell.y = dn_clamp_int(cell.y, grid->cells.y, grid->cells.y + grid->cells.h - 1);
    int place = dn_search_place(&flow->search, cell);

    if (!changed && place == flow->goal_place) {
        return;
    }

    take_shape(flow, grid);
    flow->goal_place = place;
    dn_search_run(&flow->search, place, DN_EVERY_PLACE);
    choose_moves(flow);
}

void dn_flow_destroy(dn_flow_cache *flow) {
    dn_search_free(&flow->search);
    dn_free(flow->choices);
    dn_free(flow);
}

static const dn_flow_cache *update_flow(dn_navigator *navigator, const dn_registry *world,
                                        dn_entity goal) {
    const dn_nav_grid *grid = grid_of(world, goal);
    if (!grid) {
        return NULL;
    }

    dn_flow_cache *flow = dn_searches_for(&navigator->flows, goal);
    aim(flow, world, grid);
    return flow;
}

static void update_flows(const dn_step *step) {
    dn_navigator *navigator = step->user;

    dn_searches_prune(&navigator->routes, step->world, dn_nav_grid_get);
    dn_searches_prune(&navigator->flows, step->world, grid_of);

    /* Agents still go to a goal that is asleep, and a stale field would differ after a load. */
    for (dn_iter it = DN_QUERY(step->world, DN_WITH(dn_flow_field), DN_OPTIONAL(dn_asleep));
         dn_iter_each(&it);) {
        update_flow(navigator, step->world, it.entity);
    }

    /* Steering comes next and reads world transforms, which as a parallel system it cannot update.
     */
    if (DN_COUNT(step->world, DN_WITH(dn_steering)) > 0) {
        dn_hierarchy_update(step->world);
    }
}

dn_vec2 dn_flow_field_direction(dn_registry *world, dn_entity goal, dn_vec2 point) {
    dn_navigator *navigator = dn_navigator_of(world, __func__);
    const dn_flow_cache *flow = navigator ? update_flow(navigator, world, goal) : NULL;

    if (!flow) {
        return (dn_vec2){0, 0};
    }

    dn_vec2 bearing = dn_vec2_normalize(dn_vec2_sub(flow->target, point));
    return dn_flow_way(flow, dn_flow_locate(flow, point), bearing);
}

float dn_flow_field_cost(dn_registry *world, dn_entity goal, dn_vec2 point) {
    dn_navigator *navigator = dn_navigator_of(world, __func__);
    const dn_flow_cache *flow = navigator ? update_flow(navigator, world, goal) : NULL;
    uint64_t total = flow ? flow->search.totals[dn_flow_locate(flow, point).place] : DN_UNREACHED;

    return total == DN_UNREACHED ? INFINITY : (float)((double)total / DN_STRAIGHT_MOVE);
}

void dn_flows_install(dn_registry *world, dn_navigator *navigator) {
    DN_REQUIRE(world, dn_flow_field, dn_transform);
    dn_system_add(world, &(dn_system_desc){.name = "flow fields",
                                           .run = update_flows,
                                           .user = navigator,
                                           .phase = DN_PHASE_MOVE,
                                           .priority = -1});
}
