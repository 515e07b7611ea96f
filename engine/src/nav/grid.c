/* Making grids, and reading and changing their cells' costs. */
#include "nav/grid.h"

#include "core/pool.h"
#include "core/refuse.h"
#include "dunlin/random.h"
#include "dunlin/texture.h"
#include "ecs/guard.h"
#include "nav/navigator.h"

#include <math.h>
#include <string.h>

DN_TYPE_DEFINE(dn_nav_grid,
               DN_FIELDS(DN_STRUCT_FIELD(dn_nav_grid, cells, dn_cell_range),
                         DN_FIELD(dn_nav_grid, cell_size), DN_FIELD(dn_nav_grid, origin),
                         DN_LIST_FIELD(dn_nav_grid, costs_), DN_FIELD(dn_nav_grid, checksum_),
                         DN_ENUM_FIELD(dn_nav_grid, orientation, dn_orientation_names),
                         DN_FIELD(dn_nav_grid, rows_), DN_FIELD(dn_nav_grid, hex_side_),
                         DN_FIELD(dn_nav_grid, stagger_x_), DN_FIELD(dn_nav_grid, stagger_even_),
                         DN_FIELD(dn_nav_grid, skew_), DN_FIELD(dn_nav_grid, base_),
                         DN_FIELD(dn_nav_grid, width_)));

static bool is_span(int start, int size) {
    return size >= 1 && size <= DN_NAV_SIDE_LIMIT && start >= -DN_CELL_LIMIT &&
           start <= DN_CELL_LIMIT;
}

static bool init_layout(dn_map_grid *layout, const dn_nav_grid *grid) {
    if (grid->orientation == DN_ORIENTATION_ORTHOGONAL) {
        *layout = (dn_map_grid){.in_lines = false};
        return grid->hex_side_ == 0 && !grid->stagger_x_;
    }

    return grid->cell_size.x <= DN_TEXTURE_SIDE_LIMIT &&
           grid->cell_size.y <= DN_TEXTURE_SIDE_LIMIT &&
           dn_map_grid_init(layout, &(dn_map_grid_desc){grid->orientation, (int)grid->cell_size.x,
                                                        (int)grid->cell_size.y, grid->rows_,
                                                        grid->hex_side_, grid->stagger_x_,
                                                        grid->stagger_even_, grid->skew_}) &&
           (layout->in_lines || (grid->hex_side_ == 0 && !grid->stagger_x_));
}

dn_map_grid dn_nav_layout(const dn_nav_grid *grid) {
    dn_map_grid layout = {.in_lines = false};

    init_layout(&layout, grid);
    return layout;
}

dn_affine dn_nav_axes(const dn_nav_grid *grid) {
    if (grid->orientation == DN_ORIENTATION_ORTHOGONAL) {
        return (dn_affine){{grid->cell_size.x, 0}, {0, grid->cell_size.y}, {0, 0}};
    }

    dn_map_grid layout = dn_nav_layout(grid);
    dn_cell first = {0, 0};
    dn_vec2 start = dn_map_grid_center(&layout, first);
    dn_vec2 across = dn_map_grid_center(&layout, dn_map_grid_step(&layout, first, (dn_cell){1, 0}));
    dn_vec2 down = dn_map_grid_center(&layout, dn_map_grid_step(&layout, first, (dn_cell){0, 1}));

    return (dn_affine){dn_vec2_sub(across, start), dn_vec2_sub(down, start), {0, 0}};
}

static bool is_sound(const dn_nav_grid *grid) {
    dn_map_grid layout;

    return is_span(grid->cells.x, grid->cells.w) && is_span(grid->cells.y, grid->cells.h) &&
           grid->cell_size.x > 0 && grid->cell_size.y > 0 &&
           isfinite(grid->cell_size.x + grid->cell_size.y + grid->origin.x + grid->origin.y) &&
           grid->width_ >= 0 && grid->width_ <= DN_NAV_WIDTH_LIMIT && init_layout(&layout, grid);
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
           a->cell_size.x == b->cell_size.x && a->cell_size.y == b->cell_size.y &&
           a->orientation == b->orientation && a->rows_ == b->rows_ &&
           a->hex_side_ == b->hex_side_ && a->stagger_x_ == b->stagger_x_ &&
           a->stagger_even_ == b->stagger_even_ && a->skew_.x == b->skew_.x &&
           a->skew_.y == b->skew_.y;
}

void dn_nav_grid_fill(dn_pool *pool, dn_nav_grid *grid, const uint8_t *given) {
    uint8_t *costs = dn_pool_make(pool, &grid->costs_.handle_, NULL, cell_count(grid), 1);

    grid->checksum_ = 0;
    for (size_t place = 0; place < cell_count(grid); place++) {
        costs[place] = given ? given[place] : 1;
        grid->checksum_ += checksum_of((int)place, costs[place]);
    }
}

static void refuse_unsound(const dn_nav_grid *grid, const char *call) {
    if (!is_span(grid->cells.x, grid->cells.w) || !is_span(grid->cells.y, grid->cells.h)) {
        dn_refuse(call, "a grid has from 1 to %d cells a side; this has %d by %d, from (%d, %d)",
                  DN_NAV_SIDE_LIMIT, grid->cells.w, grid->cells.h, grid->cells.x, grid->cells.y);
    } else if (!isfinite(grid->origin.x + grid->origin.y)) {
        dn_refuse(call, "a grid has a finite origin");
    } else {
        dn_refuse(call, "a grid's cells cannot be %g by %g; it has a finite cell size above zero",
                  (double)grid->cell_size.x, (double)grid->cell_size.y);
    }
}

dn_entity dn_nav_grid_spawn_as(dn_registry *world, dn_nav_grid grid, const uint8_t *costs) {
    if (!is_sound(&grid)) {
        refuse_unsound(&grid, "dn_nav_grid_spawn");
        return DN_NO_ENTITY;
    }

    dn_nav_grid_fill(world->pool, &grid, costs);

    dn_entity entity = dn_spawn(world, &(dn_value){DN_TYPE(dn_nav_grid), &grid}, 1);
    dn_navigator_prepare_routes(world, entity);
    return entity;
}

dn_entity dn_nav_grid_spawn(dn_registry *world, const dn_nav_grid_desc *desc) {
    if (!dn_begin_change(world, __func__, "dn_defer_call")) {
        return DN_NO_ENTITY;
    }

    dn_nav_grid_desc given = desc ? *desc : (dn_nav_grid_desc){.costs = NULL};
    dn_nav_grid grid = {given.cells, given.cell_size, .origin = given.origin};

    return dn_nav_grid_spawn_as(world, grid, given.costs);
}

const uint8_t *dn_nav_grid_costs(const dn_registry *world, const dn_nav_grid *grid) {
    return dn_pool_read(world->pool, &grid->costs_.handle_);
}

uint8_t dn_nav_cost(const dn_registry *world, dn_entity grid, dn_cell cell) {
    const dn_nav_grid *found = dn_nav_grid_get(world, grid);
    if (!found || !dn_range_contains(found->cells, cell)) {
        return DN_NAV_BLOCKED;
    }

    const uint8_t *costs = dn_nav_grid_costs(world, found);
    return costs ? costs[dn_nav_place_of(found, cell)] : DN_NAV_BLOCKED;
}

void dn_nav_grid_put(dn_registry *world, dn_entity grid, dn_cell cell, uint8_t cost) {
    dn_nav_grid *found = DN_MUT(world, grid, dn_nav_grid);
    int place = dn_nav_place_of(found, cell);
    uint8_t *held = DN_LIST_MUT(world, found->costs_, place);
    if (!held) {
        return;
    }

    dn_search *routes = dn_navigator_current_routes(world, grid, found);

    found->checksum_ += checksum_of(place, cost) - checksum_of(place, *held);
    *held = cost;

    if (routes) {
        dn_search_set_cost(routes, found, cell, cost);
    }
}

bool dn_nav_set_cost(dn_registry *world, dn_entity grid, dn_cell cell, uint8_t cost) {
    if (!dn_check_registry(world, __func__) || !dn_check_alone(world, __func__)) {
        return false;
    }

    const dn_nav_grid *found = dn_nav_grid_get(world, grid);
    if (!found) {
        return DN_REFUSE("entity %u is not a grid", grid.index);
    }

    if (found->width_ != 0) {
        return DN_REFUSE("a grid for a width follows another; set the cost in that");
    }

    if (!dn_range_contains(found->cells, cell)) {
        return dn_fail("cell (%d, %d) is outside the grid", cell.x, cell.y);
    }

    dn_nav_grid_put(world, grid, cell, cost);
    dn_nav_wide_grids_follow(world, grid, cell);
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

    if (grid->orientation != DN_ORIENTATION_ORTHOGONAL) {
        dn_map_grid layout = dn_nav_layout(grid);
        return dn_map_grid_cell_at(&layout, dn_vec2_sub(point, grid->origin));
    }

    return (dn_cell){cell_along(point.x - grid->origin.x, grid->cell_size.x),
                     cell_along(point.y - grid->origin.y, grid->cell_size.y)};
}

dn_vec2 dn_nav_cell_center(const dn_nav_grid *grid, dn_cell cell) {
    if (!grid) {
        return (dn_vec2){0, 0};
    }

    if (grid->orientation != DN_ORIENTATION_ORTHOGONAL) {
        dn_map_grid layout = dn_nav_layout(grid);
        return dn_vec2_add(grid->origin, dn_map_grid_center(&layout, cell));
    }

    return (dn_vec2){grid->origin.x + ((float)cell.x + 0.5f) * grid->cell_size.x,
                     grid->origin.y + ((float)cell.y + 0.5f) * grid->cell_size.y};
}
