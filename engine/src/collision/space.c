/* Building the grids: a counting sort of bodies by slot. */
#include "collision/space.h"

#include "core/array.h"
#include "core/min_max.h"
#include "core/prefetch.h"

#include <math.h>
#include <string.h>

enum {
    SIZE_CLASSES = 130, /* one for all that is under a pixel, then one for each float exponent */
    FEWEST_SLOTS = 64,
    SLOTS_PER_BODY = 2, /* at least */
    LOOK_AHEAD = 16,
};

static const double smallest_cell = 2;

/* Keeps bodies that touch in neighbouring cells, in spite of rounding. */
static const double cell_margin = 1.0001;

/* Bodies that look for nothing are kept apart, so that they are never compared with each other. */
static size_t class_of(const dn_body *body) {
    const uint32_t exponent_of_half = 126;
    float size = dn_max(dn_max(body->half.x, body->half.y), 0.5f);
    uint32_t bits;

    memcpy(&bits, &size, sizeof bits);
    return ((bits >> 23) - exponent_of_half) * 2 + ((body->mask | body->events) != 0);
}

/* Puts in a grid the body `first` and those of its class that follow. Returns where they end. */
static size_t admit_run(dn_space *space, uint32_t grid_index, size_t first) {
    dn_body_grid grid = space->grids[grid_index];
    size_t shared = class_of(&space->added[first]);
    size_t count = arrlenu(space->added);
    size_t at = first;

    for (; at < count && class_of(&space->added[at]) == shared; at++) {
        const dn_body *body = &space->added[at];

        grid.layers |= body->layers;
        grid.wants |= body->mask | body->events;
        grid.has_boxes |= !body->round;
        grid.reach.x = dn_max(grid.reach.x, body->half.x);
        grid.reach.y = dn_max(grid.reach.y, body->half.y);
        space->places[at] = grid_index;
    }

    grid.count += at - first;
    space->grids[grid_index] = grid;
    return at;
}

/* Makes a grid for each class in use, and leaves each body's grid in `places`. */
static void share_out(dn_space *space) {
    uint16_t numbers[SIZE_CLASSES * 2] = {0};

    for (size_t at = 0; at < arrlenu(space->added);) {
        uint16_t *number = &numbers[class_of(&space->added[at])];

        if (*number == 0) {
            arrput(space->grids, (dn_body_grid){0});
            *number = (uint16_t)arrlenu(space->grids);
        }

        at = admit_run(space, *number - 1u, at);
    }
}

/* About the side of a square ring. Being 3 or 5 modulo 8 spreads columns and diagonals over the
 * slots, and a golden-ratio remainder keeps each lap of a tall, narrow crowd off the last. */
static size_t stride_for(size_t slot_count) {
    size_t side = (size_t)sqrt((double)slot_count);
    size_t best = 0;
    double least_error = INFINITY;

    for (size_t stride = side | 1; stride < side + side / 4 + 8; stride += 2) {
        double error = fabs((double)(slot_count % stride) / (double)stride - 0.382);

        if ((stride % 8 == 3 || stride % 8 == 5) && error < least_error) {
            best = stride;
            least_error = error;
        }
    }

    return best;
}

static void lay_out(dn_body_grid *grid, size_t first_slot) {
    grid->cells_per_x = 1 / dn_fmax_double(2 * cell_margin * grid->reach.x, smallest_cell);
    grid->cells_per_y = 1 / dn_fmax_double(2 * cell_margin * grid->reach.y, smallest_cell);
    grid->first_slot = first_slot;
    grid->slot_count = FEWEST_SLOTS;

    while (grid->slot_count < grid->count * SLOTS_PER_BODY) {
        grid->slot_count *= 2;
    }

    grid->stride = stride_for(grid->slot_count);
}

static size_t slot_at(const dn_body_grid *grid, dn_vec2 point) {
    return dn_slot_of_cell(grid, dn_cell_along(point.x, grid->cells_per_x),
                           dn_cell_along(point.y, grid->cells_per_y));
}

/* Turns each body's grid in `places` into its slot, and leaves each slot's end in `starts`. */
static void count_slots(dn_space *space) {
    size_t count = arrlenu(space->added);
    size_t start_count = arrlenu(space->starts);
    uint32_t *starts = space->starts;
    uint32_t *places = space->places;

    for (size_t i = 0; i < count; i++) {
        const dn_body_grid *grid = &space->grids[places[i]];
        places[i] = (uint32_t)(grid->first_slot + slot_at(grid, space->added[i].center));
    }

    memset(starts, 0, start_count * sizeof *starts);

    for (size_t i = 0; i < count; i++) {
        starts[places[i]]++;
    }

    uint32_t total = 0;
    for (size_t slot = 0; slot < start_count; slot++) {
        total += starts[slot];
        starts[slot] = total;
    }
}

/* Filling each slot from its end leaves that as its start. The loops are short and apart so that,
 * in a crowd too large for the cache, many misses are in flight at once. */
static void fill_slots(dn_space *space) {
    size_t count = arrlenu(space->added);
    uint32_t *places = space->places;

    for (size_t i = count; i-- > 0;) {
        uint32_t slot = places[i];

        places[i] = --space->starts[slot];
        space->slots[places[i]] = slot;
    }

    for (size_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count) {
            const dn_body *soon = &space->bodies[places[i + LOOK_AHEAD]];

            dn_prefetch(soon);
            dn_prefetch(&soon->events + 1);
        }

        space->bodies[places[i]] = space->added[i];
    }
}

void dn_space_build(dn_space *space) {
    size_t count = arrlenu(space->added);
    size_t slot_count = 0;

    dn_space_drop_trees(space);
    arrclear(space->grids);
    if (count == 0) {
        arrclear(space->bodies);
        return;
    }

    arrsetlen(space->bodies, count);
    arrsetlen(space->slots, count);
    arrsetlen(space->places, count);
    share_out(space);

    for (size_t i = 0; i < arrlenu(space->grids); i++) {
        lay_out(&space->grids[i], slot_count);
        slot_count += space->grids[i].slot_count;
    }

    arrsetlen(space->starts, slot_count + 1);
    count_slots(space);
    fill_slots(space);
}

void dn_space_free(dn_space *space) {
    for (int i = 0; i < DN_LAYER_TREES; i++) {
        dn_tree_free(&space->trees[i].tree);
    }

    arrfree(space->added);
    dn_convex_list_free(&space->convexes);
    arrfree(space->terrains);
    arrfree(space->grids);
    arrfree(space->bodies);
    arrfree(space->starts);
    arrfree(space->slots);
    arrfree(space->places);
    arrfree(space->contacts);
    arrfree(space->touches);
    arrfree(space->meetings);
    arrfree(space->has_pass);
}
