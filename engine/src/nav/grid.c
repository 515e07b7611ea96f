/* Making grids, and reading and changing their cells' costs. */
#include "nav/grid.h"

#include "core/pool.h"
#include "core/refuse.h"
#include "dunlin/random.h"
#include "ecs/guard.h"
#include "map/grid.h"
#include "nav/navigator.h"

#include <math.h>
#include <string.h>

DN_TYPE_DEFINE(dn_nav_grid,
               DN_FIELDS(DN_STRUCT_FIELD(dn_nav_grid, cells, dn_cell_range),
                         DN_FIELD(dn_nav_grid, cell_size), DN_FIELD(dn_nav_grid, origin),
                         DN_LIST_FIELD(dn_nav_grid, costs_), DN_FIELD(dn_nav_grid, checksum_)));

static bool is_span(int start, int size) {
    return size >= 1 && size <= DN_NAV_SIDE_LIMIT && start >= -DN_CELL_LIMIT &&
           start <= DN_CELL_LIMIT;
}

static bool is_sound(const dn_nav_grid *grid) {
    return is_span(grid->cells.x, grid->cells.w) && is_span(grid->cells.y, grid->cells.h) &&
           grid->cell_size.x > 0 && grid->cell_size.y > 0 &&
           isfinite(grid->cell_size.x + grid->cell_size.y + grid->origin.x + grid->origin.y);
}

static size_t cell_count(const dn_nav_grid *grid) {
    return (size_t)grid->cells.w * (size_t)grid->cells.h;
}

const dn_nav_grid *dn_nav_grid_get(const dn_registry *world, dn_entity grid) {
    const dn_nav_grid *found = world ? DN_GET(world, grid, dn_nav_grid) : NULL;
    return found && is_sound(found) && found->costs_.handle_.size_ == cell_count(found) ? found
                                                                                        : NULL;
}

/* The checksum is the sum of these, so it says what the costs are and not how they came to be. What
 * was worked out from them is then still good, or known not to be, after any load or restore. */
static uint64_t checksum_of(int place, uint8_t cost) {
    dn_random mixer = {(uint64_t)place << 8 | cost};
    return dn_random_bits(&mixer);
}

bool dn_nav_same_costs(const dn_nav_grid *a, const dn_nav_grid *b) {
    return a->checksum_ == b->checksum_ && memcmp(&a->cells, &b->cells, sizeof a->cells) == 0 &&
           a->cell_size.x == b->cell_size.x && a->cell_size.y == b->cell_size.y;
}

void dn_nav_grid_fill(dn_pool *pool, dn_nav_grid *grid, const uint8_t *given) {
    uint8_t *costs = dn_pool_make(pool, &grid->costs_.handle_, NULL, cell_count(grid), 1);

    grid->checksum_ = 0;
    for (size_t place = 0; place < cell_count(grid); place++) {
        costs[place] = given ? given[place] : 1;
        grid->checksum_ += checksum_of((int)place, costs[place]);
    }
}

dn_entity dn_nav_grid_spawn(dn_registry *world, const dn_nav_grid_desc *desc) {
    if (!dn_begin_change(world, __func__, "dn_defer_call")) {
        return DN_NO_ENTITY;
    }

    dn_nav_grid grid = {0};
    if (desc) {
        grid = (dn_nav_grid){desc->cells, desc->cell_size, .origin = desc->origin};
    }

    if (!desc || !is_sound(&grid)) {
        (void)DN_REFUSE("a grid has from 1 to %d cells a side, a cell size above zero and a finite "
                        "origin",
                        DN_NAV_SIDE_LIMIT);
        return DN_NO_ENTITY;
    }

    dn_nav_grid_fill(world->pool, &grid, desc->costs);

    dn_entity entity = dn_spawn(world, &(dn_value){DN_TYPE(dn_nav_grid), &grid}, 1);
    dn_navigator_prepare_routes(world, entity);
    return entity;
}

void dn_nav_grid_read(const dn_registry *world, const dn_nav_grid *grid, uint8_t *costs,
                      int stride) {
    const uint8_t *own = dn_pool_read(world->pool, &grid->costs_.handle_);
    size_t width = (size_t)grid->cells.w;

    for (size_t y = 0; own && y < (size_t)grid->cells.h; y++) {
        memcpy(costs + y * (size_t)stride, own + y * width, width);
    }
}

static int place_of(const dn_nav_grid *grid, dn_cell cell) {
    return (cell.y - grid->cells.y) * grid->cells.w + cell.x - grid->cells.x;
}

uint8_t dn_nav_cost(const dn_registry *world, dn_entity grid, dn_cell cell) {
    const dn_nav_grid *found = dn_nav_grid_get(world, grid);
    if (!found || !dn_range_contains(found->cells, cell)) {
        return DN_NAV_BLOCKED;
    }

    const uint8_t *costs = dn_pool_read(world->pool, &found->costs_.handle_);
    return costs ? costs[place_of(found, cell)] : DN_NAV_BLOCKED;
}

bool dn_nav_set_cost(dn_registry *world, dn_entity grid, dn_cell cell, uint8_t cost) {
    if (!dn_check_registry(world, __func__) || !dn_check_alone(world, __func__)) {
        return false;
    }

    if (!dn_nav_grid_get(world, grid)) {
        return DN_REFUSE("entity %u is not a grid", grid.index);
    }

    dn_nav_grid *found = DN_MUT(world, grid, dn_nav_grid);
    if (!dn_range_contains(found->cells, cell)) {
        return dn_fail("cell (%d, %d) is outside the grid", cell.x, cell.y);
    }

    int place = place_of(found, cell);
    uint8_t *held = DN_LIST_MUT(world, found->costs_, place);
    if (!held) {
        return false;
    }

    dn_search *routes = dn_navigator_current_routes(world, grid, found);

    found->checksum_ += checksum_of(place, cost) - checksum_of(place, *held);
    *held = cost;

    if (routes) {
        dn_search_set_cost(routes, found, cell, cost);
    }

    return true;
}

/* What is not a number lands far outside. */
static int cell_along(float offset, float size) {
    return (int)dn_fmin(dn_fmax(floorf(offset / size), -2.0f * DN_CELL_LIMIT),
                        2.0f * DN_CELL_LIMIT);
}

dn_cell dn_nav_cell_at(const dn_nav_grid *grid, dn_vec2 point) {
    if (!grid) {
        return (dn_cell){0, 0};
    }

    return (dn_cell){cell_along(point.x - grid->origin.x, grid->cell_size.x),
                     cell_along(point.y - grid->origin.y, grid->cell_size.y)};
}

dn_vec2 dn_nav_cell_center(const dn_nav_grid *grid, dn_cell cell) {
    if (!grid) {
        return (dn_vec2){0, 0};
    }

    return (dn_vec2){grid->origin.x + ((float)cell.x + 0.5f) * grid->cell_size.x,
                     grid->origin.y + ((float)cell.y + 0.5f) * grid->cell_size.y};
}
