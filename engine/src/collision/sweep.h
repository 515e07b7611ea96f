/* Visits the bodies of one grid that may touch a shape: each once, and with some that do not.
 *
 *     for (dn_sweep sweep = dn_sweep_near(space, grid, shape); dn_sweep_next(&sweep);) {
 *         for (const dn_body *body = sweep.first; body < sweep.end; body++) {
 */
#ifndef DUNLIN_COLLISION_SWEEP_H
#define DUNLIN_COLLISION_SWEEP_H

#include "collision/space.h"

typedef struct dn_sweep {
    const dn_body *first, *end;

    const dn_body *bodies;
    const uint32_t *starts;
    size_t slot_count, stride;
    size_t width;    /* slots in a row */
    size_t rows;     /* not yet begun */
    size_t row_slot; /* where the next begins */
    size_t wrapped;  /* slots of this row that lie past the end of the ring */
} dn_sweep;

/* The rows must not overlap on the ring. */
static inline dn_sweep dn_sweep_slots(const dn_space *space, const dn_body_grid *grid, size_t slot,
                                      size_t width, size_t rows) {
    return (dn_sweep){
        .bodies = space->bodies,
        .starts = space->starts + grid->first_slot,
        .slot_count = grid->slot_count,
        .stride = grid->stride,
        .width = width,
        .rows = rows,
        .row_slot = slot,
    };
}

static inline dn_sweep dn_sweep_all(const dn_space *space, const dn_body_grid *grid) {
    return dn_sweep_slots(space, grid, 0, grid->slot_count, 1);
}

static inline bool dn_sweep_is_all(const dn_sweep *sweep) {
    return sweep->width == sweep->slot_count;
}

static inline dn_sweep dn_sweep_near(const dn_space *space, const dn_body_grid *grid,
                                     dn_shape shape) {
    double reach_x = shape.half_x + shape.radius + grid->reach.x;
    double reach_y = shape.half_y + shape.radius + grid->reach.y;
    int64_t left = dn_cell_along(shape.x - reach_x, grid->cells_per_x);
    int64_t top = dn_cell_along(shape.y - reach_y, grid->cells_per_y);
    int64_t columns = dn_cell_along(shape.x + reach_x, grid->cells_per_x) - left + 1;
    int64_t rows = dn_cell_along(shape.y + reach_y, grid->cells_per_y) - top + 1;

    double extent = (double)(rows - 1) * (double)grid->stride + (double)columns;
    if (extent >= (double)grid->slot_count) {
        return dn_sweep_all(space, grid);
    }

    size_t slot = dn_slot_of_cell(grid, left, top);
    if ((size_t)columns >= grid->stride) {
        return dn_sweep_slots(space, grid, slot, (size_t)extent, 1);
    }

    return dn_sweep_slots(space, grid, slot, (size_t)columns, (size_t)rows);
}

/* What visiting the present run costs, for dn_space_charge. */
static inline size_t dn_sweep_cost(const dn_sweep *sweep) {
    return 1 + (size_t)(sweep->end - sweep->first);
}

/* Moves to the next run of bodies, which may be empty. Returns false after the last. */
static inline bool dn_sweep_next(dn_sweep *sweep) {
    size_t from = 0;
    size_t to = sweep->wrapped;

    if (sweep->wrapped == 0) {
        if (sweep->rows == 0) {
            return false;
        }

        from = sweep->row_slot & (sweep->slot_count - 1);
        to = from + sweep->width;
        sweep->row_slot += sweep->stride;
        sweep->rows--;
    }

    sweep->wrapped = to > sweep->slot_count ? to - sweep->slot_count : 0;
    sweep->first = sweep->bodies + sweep->starts[from];
    sweep->end = sweep->bodies + sweep->starts[to - sweep->wrapped];
    return true;
}

#endif
