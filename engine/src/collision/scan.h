/* Visits the bodies of one grid that may touch a shape: each once, and with some that do not.
 *
 *     for (dn_grid_scan scan = dn_scan_near(space, grid, shape); dn_scan_next(&scan);) {
 *         for (const dn_body *body = scan.first; body < scan.end; body++) {
 */
#ifndef DUNLIN_COLLISION_SCAN_H
#define DUNLIN_COLLISION_SCAN_H

#include "collision/space.h"

typedef struct dn_grid_scan {
    const dn_body *first, *end;

    const dn_body *bodies;
    const uint32_t *starts;
    size_t slot_count, stride;
    size_t width;    /* slots in a row */
    size_t rows;     /* not yet begun */
    size_t row_slot; /* where the next begins */
    size_t wrapped;  /* slots of this row that lie past the end of the ring */
} dn_grid_scan;

/* The rows must not overlap on the ring. */
static inline dn_grid_scan dn_scan_slots(const dn_space *space, const dn_body_grid *grid,
                                         size_t slot, size_t width, size_t rows) {
    return (dn_grid_scan){
        .bodies = space->bodies,
        .starts = space->starts + grid->first_slot,
        .slot_count = grid->slot_count,
        .stride = grid->stride,
        .width = width,
        .rows = rows,
        .row_slot = slot,
    };
}

static inline dn_grid_scan dn_scan_all(const dn_space *space, const dn_body_grid *grid) {
    return dn_scan_slots(space, grid, 0, grid->slot_count, 1);
}

static inline bool dn_scan_is_all(const dn_grid_scan *scan) {
    return scan->width == scan->slot_count;
}

static inline dn_grid_scan dn_scan_near(const dn_space *space, const dn_body_grid *grid,
                                        dn_round_box shape) {
    double reach_x = shape.half.x + shape.radius + grid->reach.x;
    double reach_y = shape.half.y + shape.radius + grid->reach.y;
    int64_t left = dn_cell_along(shape.center.x - reach_x, grid->cells_per_x);
    int64_t top = dn_cell_along(shape.center.y - reach_y, grid->cells_per_y);
    int64_t columns = dn_cell_along(shape.center.x + reach_x, grid->cells_per_x) - left + 1;
    int64_t rows = dn_cell_along(shape.center.y + reach_y, grid->cells_per_y) - top + 1;

    double extent = (double)(rows - 1) * (double)grid->stride + (double)columns;
    if (extent >= (double)grid->slot_count) {
        return dn_scan_all(space, grid);
    }

    size_t slot = dn_slot_of_cell(grid, left, top);
    if ((size_t)columns >= grid->stride) {
        return dn_scan_slots(space, grid, slot, (size_t)extent, 1);
    }

    return dn_scan_slots(space, grid, slot, (size_t)columns, (size_t)rows);
}

/* What visiting the present run costs, for dn_space_charge. */
static inline size_t dn_scan_cost(const dn_grid_scan *scan) {
    return 1 + (size_t)(scan->end - scan->first);
}

/* Moves to the next run of bodies, which may be empty. Returns false after the last. */
static inline bool dn_scan_next(dn_grid_scan *scan) {
    size_t from = 0;
    size_t to = scan->wrapped;

    if (scan->wrapped == 0) {
        if (scan->rows == 0) {
            return false;
        }

        from = scan->row_slot & (scan->slot_count - 1);
        to = from + scan->width;
        scan->row_slot += scan->stride;
        scan->rows--;
    }

    scan->wrapped = to > scan->slot_count ? to - scan->slot_count : 0;
    scan->first = scan->bodies + scan->starts[from];
    scan->end = scan->bodies + scan->starts[to - scan->wrapped];
    return true;
}

#endif
