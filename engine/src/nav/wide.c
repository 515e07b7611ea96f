/* Grids for agents that are wider than a cell. Each cell of one stands for a block of another
 * grid's cells, its footprint, and is as dear as the dearest of those. The search then treats the
 * agent as a point, as in the configuration space of Lozano-Perez (1983). */
#include "nav/grid.h"

#include "core/causes.h"
#include "dunlin/memory.h"
#include "dunlin/query.h"
#include "dunlin/sleep.h"
#include "ecs/guard.h"
#include "ecs/state.h"
#include "nav/navigator.h"

#include <stdlib.h>

typedef struct footprint {
    dn_map_grid layout;
    dn_cell steps[(DN_NAV_WIDTH_LIMIT + 1) * (DN_NAV_WIDTH_LIMIT + 1)];
    int count;
} footprint;

/* A square of cells or, among hexagons, the rings round one. */
static void find_footprint(footprint *block, const dn_nav_grid *base, int width) {
    bool is_hex = base->hex_side_ > 0;
    int last = width / 2;
    int first = is_hex ? -last : last - width + 1;

    block->layout = dn_nav_layout(base);
    block->count = 0;

    for (dn_cell step = {0, first}; step.y <= last; step.y++) {
        for (step.x = first; step.x <= last; step.x++) {
            if (!is_hex || abs(dn_nav_lines_crossed(base, step)) <= last) {
                block->steps[block->count++] = step;
            }
        }
    }
}

static uint8_t cost_under(const footprint *block, const dn_nav_grid *base, const uint8_t *costs,
                          dn_cell cell) {
    uint8_t dearest = 1;

    for (int i = 0; i < block->count; i++) {
        dn_cell under = dn_map_grid_step(&block->layout, cell, block->steps[i]);
        uint8_t cost = dn_range_contains(base->cells, under) ? costs[dn_nav_place_of(base, under)]
                                                             : DN_NAV_BLOCKED;

        if (cost == DN_NAV_BLOCKED) {
            return DN_NAV_BLOCKED;
        }

        dearest = cost > dearest ? cost : dearest;
    }

    return dearest;
}

/* Shapes `wide` after its base, and returns its costs, for dn_free. */
static uint8_t *widen(const dn_registry *world, dn_entity entity, int width, dn_nav_grid *wide) {
    const dn_nav_grid *base = dn_nav_grid_get(world, entity);
    const uint8_t *given = dn_nav_grid_costs(world, base);
    dn_cell_range cells = base->cells;
    uint8_t *costs = dn_alloc((size_t)cells.w * (size_t)cells.h);
    footprint block;

    find_footprint(&block, base, width);
    for (int i = 0; i < cells.w * cells.h; i++) {
        dn_cell cell = {cells.x + i % cells.w, cells.y + i / cells.w};
        costs[i] = cost_under(&block, base, given, cell);
    }

    *wide = *base;
    wide->base_ = entity;
    wide->width_ = width;
    wide->costs_.handle_ = (dn_list_handle){0};

    /* The middle of an even square is where four cells meet. */
    if (width % 2 == 0 && base->hex_side_ == 0) {
        dn_vec2 across = dn_affine_apply(dn_nav_axes(base), (dn_vec2){0.5f, 0.5f});
        wide->origin = dn_vec2_add(base->origin, across);
    }

    return costs;
}

dn_entity dn_nav_grid_for_width(dn_registry *world, dn_entity grid, int width) {
    if (!dn_begin_change(world, __func__, "dn_defer_call")) {
        return DN_NO_ENTITY;
    }

    const dn_nav_grid *base = dn_nav_grid_get(world, grid);
    if (DN_REFUSED(!base, "the entity is not a grid") ||
        DN_REFUSED(base->width_ != 0,
                   "the grid is a wide one; it takes a grid that this call did not make") ||
        DN_REFUSED(width < 1 || width > DN_NAV_WIDTH_LIMIT,
                   "the width is %d; it takes a width from 1 to %d", width, DN_NAV_WIDTH_LIMIT)) {
        return DN_NO_ENTITY;
    }

    dn_nav_grid wide;
    uint8_t *costs = widen(world, grid, width, &wide);
    dn_entity entity = dn_nav_grid_spawn_as(world, wide, costs);

    dn_free(costs);
    return entity;
}

/* NULL unless the entity is a wide grid over that base. */
static const dn_nav_grid *grid_over(const dn_registry *world, dn_entity entity, dn_entity base) {
    const dn_nav_grid *wide = dn_nav_grid_get(world, entity);
    return wide && wide->width_ > 0 && dn_entity_equal(wide->base_, base) ? wide : NULL;
}

void dn_nav_wide_grids_refit(dn_registry *world, dn_entity base) {
    for (dn_iter it = DN_QUERY(world, DN_WITH(dn_nav_grid), DN_OPTIONAL(dn_asleep));
         dn_iter_each(&it);) {
        if (grid_over(world, it.entity, base)) {
            dn_nav_grid *wide = DN_MUT(world, it.entity, dn_nav_grid);
            uint8_t *costs = widen(world, base, wide->width_, wide);

            dn_nav_grid_fill(world->pool, wide, costs);
            dn_free(costs);
        }
    }
}

static void follow_cell(dn_registry *world, dn_entity entity, const dn_nav_grid *wide,
                        dn_cell changed) {
    const dn_nav_grid *base = dn_nav_grid_get(world, wide->base_);
    footprint block;

    find_footprint(&block, base, wide->width_);
    for (int i = 0; i < block.count; i++) {
        dn_cell back = {-block.steps[i].x, -block.steps[i].y};
        dn_cell cell = dn_map_grid_step(&block.layout, changed, back);

        if (dn_range_contains(wide->cells, cell)) {
            dn_nav_grid_put(world, entity, cell,
                            cost_under(&block, base, dn_nav_grid_costs(world, base), cell));
        }
    }
}

void dn_nav_wide_grids_follow(dn_registry *world, dn_entity base, dn_cell changed) {
    for (dn_iter it = DN_QUERY(world, DN_WITH(dn_nav_grid), DN_OPTIONAL(dn_asleep));
         dn_iter_each(&it);) {
        const dn_nav_grid *wide = grid_over(world, it.entity, base);

        if (wide) {
            follow_cell(world, it.entity, wide, changed);
        }
    }
}

dn_cell dn_nav_standing_cell(const dn_search *search, dn_vec2 point) {
    const dn_nav_grid *grid = &search->grid;
    dn_cell own = dn_nav_cell_at(grid, point);

    if (grid->width_ < 2 || dn_search_is_open(search, own)) {
        return own;
    }

    dn_cell best = own;
    float nearest = INFINITY;
    int reach = grid->width_ / 2;

    for (dn_cell step = {0, -reach}; step.y <= reach; step.y++) {
        for (step.x = -reach; step.x <= reach; step.x++) {
            dn_cell cell = dn_map_grid_step(&search->layout, own, step);
            float distance = dn_vec2_distance(dn_nav_cell_center(grid, cell), point);

            if (distance < nearest && dn_search_is_open(search, cell)) {
                nearest = distance;
                best = cell;
            }
        }
    }

    return best;
}
