/* Making grids, and reading and changing their cells' costs. */
#include "nav/grid.h"

#include "core/refuse.h"
#include "dunlin/random.h"
#include "ecs/guard.h"
#include "ecs/referrers.h"
#include "map/grid.h"
#include "nav/navigator.h"

#include <math.h>
#include <string.h>

DN_TYPE_DEFINE(dn_nav_grid,
               DN_FIELDS(DN_STRUCT_FIELD(dn_nav_grid, cells, dn_cell_range),
                         DN_FIELD(dn_nav_grid, cell_size), DN_FIELD(dn_nav_grid, origin),
                         DN_FIELD(dn_nav_grid, costs_), DN_FIELD(dn_nav_grid, checksum_)));

DN_TYPE_DEFINE(dn_nav_chunk,
               DN_FIELDS(DN_FIELD(dn_nav_chunk, grid), DN_ARRAY_FIELD(dn_nav_chunk, branches),
                         DN_ARRAY_FIELD(dn_nav_chunk, costs)));

static bool is_span(int start, int size) {
    return size >= 1 && size <= DN_NAV_SIDE_LIMIT && start >= -DN_CELL_LIMIT &&
           start <= DN_CELL_LIMIT;
}

static bool is_sound(const dn_nav_grid *grid) {
    return is_span(grid->cells.x, grid->cells.w) && is_span(grid->cells.y, grid->cells.h) &&
           grid->cell_size.x > 0 && grid->cell_size.y > 0 &&
           isfinite(grid->cell_size.x + grid->cell_size.y + grid->origin.x + grid->origin.y);
}

const dn_nav_grid *dn_nav_grid_get(const dn_registry *world, dn_entity grid) {
    const dn_nav_grid *found = world ? DN_GET(world, grid, dn_nav_grid) : NULL;
    return found && is_sound(found) ? found : NULL;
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

static dn_entity find_chunk(const dn_registry *world, const dn_nav_grid *grid, int number) {
    if (number == 0) {
        return grid->costs_;
    }

    dn_entity above = find_chunk(world, grid, (number - 1) / DN_NAV_CHUNK_BRANCHES);
    const dn_nav_chunk *parent = DN_GET(world, above, dn_nav_chunk);

    return parent ? parent->branches[(number - 1) % DN_NAV_CHUNK_BRANCHES] : DN_NO_ENTITY;
}

/* Spawns a chunk and those below it. Null if it lies past the last cell. */
static dn_entity spawn_chunk(dn_registry *world, dn_entity owner, const dn_nav_grid_desc *desc,
                             int number, uint64_t *checksum) {
    int first = number * DN_NAV_CHUNK_CELLS;
    int left = desc->cells.w * desc->cells.h - first;

    if (left <= 0) {
        return DN_NO_ENTITY;
    }

    dn_nav_chunk chunk = {.grid = owner};
    for (int i = 0; i < DN_NAV_CHUNK_CELLS && i < left; i++) {
        chunk.costs[i] = desc->costs ? desc->costs[first + i] : 1;
        *checksum += checksum_of(first + i, chunk.costs[i]);
    }

    for (int i = 0; i < DN_NAV_CHUNK_BRANCHES; i++) {
        chunk.branches[i] =
            spawn_chunk(world, owner, desc, number * DN_NAV_CHUNK_BRANCHES + 1 + i, checksum);
    }

    return dn_spawn(world, &(dn_value){DN_TYPE(dn_nav_chunk), &chunk}, 1);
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

    dn_entity entity = dn_spawn(world, NULL, 0);
    grid.costs_ = spawn_chunk(world, entity, desc, 0, &grid.checksum_);
    dn_set(world, entity, (dn_value){DN_TYPE(dn_nav_grid), &grid});
    dn_navigator_prepare_routes(world, entity);
    return entity;
}

void dn_nav_grid_read(const dn_registry *world, const dn_nav_grid *grid, uint8_t *costs,
                      int stride) {
    const dn_nav_chunk *chunk = NULL;

    for (int y = 0, place = 0; y < grid->cells.h; y++) {
        for (int x = 0; x < grid->cells.w; x++, place++) {
            if (place % DN_NAV_CHUNK_CELLS == 0) {
                dn_entity holder = find_chunk(world, grid, place / DN_NAV_CHUNK_CELLS);
                chunk = DN_GET(world, holder, dn_nav_chunk);
            }

            costs[y * stride + x] = chunk ? chunk->costs[place % DN_NAV_CHUNK_CELLS] : 0;
        }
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

    int place = place_of(found, cell);
    dn_entity holder = find_chunk(world, found, place / DN_NAV_CHUNK_CELLS);
    const dn_nav_chunk *chunk = DN_GET(world, holder, dn_nav_chunk);

    return chunk ? chunk->costs[place % DN_NAV_CHUNK_CELLS] : DN_NAV_BLOCKED;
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
    dn_entity holder = find_chunk(world, found, place / DN_NAV_CHUNK_CELLS);
    dn_nav_chunk *chunk = DN_MUT(world, holder, dn_nav_chunk);

    if (!chunk || !dn_entity_equal(chunk->grid, grid)) {
        return DN_REFUSE("entity %u is a clone of a grid, and has no costs of its own", grid.index);
    }

    uint8_t *held = &chunk->costs[place % DN_NAV_CHUNK_CELLS];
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

void dn_nav_grids_install(dn_registry *world) {
    dn_referrers_install(world, DN_TYPE(dn_nav_chunk), offsetof(dn_nav_chunk, grid));
    dn_referrers_cascade(world, DN_TYPE(dn_nav_chunk), DN_TYPE(dn_nav_grid));
}
