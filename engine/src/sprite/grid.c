#include "sprite/grid.h"

#include "core/array.h"
#include "core/min_max.h"
#include "render/quads.h"

#include <math.h>
#include <string.h>

enum {
    ROWS_FOR_EACH_BUCKET = 2,
    CELLS_ACROSS_VIEW = 16, /* at most, so that specks do not make a search visit a myriad */
    REACHES_IN_CELL = 2,
    FURTHEST_CELL = 1 << 30,
};

#define NO_ROW UINT32_MAX

/* One layer's grid, for sprites of about one size. */
typedef struct dn_grid_level {
    int layer;
    int exponent;
    double cells_in_unit;
    float reach; /* the greatest that any of them has had */
} dn_grid_level;

/* The rows of all the cells that have one hash. */
typedef struct dn_grid_bucket {
    uint32_t first, count;
    uint32_t searched_in;
} dn_grid_bucket;

typedef struct dn_grid_link {
    uint32_t before, after;
    uint32_t bucket; /* NO_ROW if it is nowhere */
} dn_grid_link;

typedef struct cell_range {
    int left, top, right, bottom; /* all inclusive */
} cell_range;

/* Of the least power of two that is not below a length. */
static int exponent_above(double length) {
    int exponent = 0;
    return frexp(length, &exponent) == 0.5 ? exponent - 1 : exponent;
}

void dn_sprite_grid_reset(dn_sprite_grid *grid, size_t rows, dn_rect view) {
    size_t buckets = 1;
    while (buckets * ROWS_FOR_EACH_BUCKET < rows) {
        buckets *= 2;
    }

    arrclear(grid->levels);
    arrsetlen(grid->buckets, buckets);
    arrsetlen(grid->links, rows);
    arrsetcap(grid->found, rows);

    for (size_t i = 0; i < buckets; i++) {
        grid->buckets[i] = (dn_grid_bucket){.first = NO_ROW};
    }

    memset(grid->links, 0xff, rows * sizeof *grid->links);
    grid->searches = 0;
    grid->finest = isfinite(view.w) ? exponent_above(view.w / CELLS_ACROSS_VIEW) : 0;
}

void dn_sprite_grid_free(dn_sprite_grid *grid) {
    arrfree(grid->levels);
    arrfree(grid->buckets);
    arrfree(grid->links);
    arrfree(grid->found);
}

static dn_grid_level *level_for(dn_sprite_grid *grid, const dn_footprint *place) {
    int exponent = dn_max_int(exponent_above((double)place->reach * REACHES_IN_CELL), grid->finest);
    exponent += (exponent - grid->finest) % 2; /* half as many grids to search */

    for (size_t i = 0; i < arrlenu(grid->levels); i++) {
        if (grid->levels[i].layer == place->layer && grid->levels[i].exponent == exponent) {
            return &grid->levels[i];
        }
    }

    arrput(grid->levels, ((dn_grid_level){place->layer, exponent, ldexp(1, -exponent), 0}));
    return &arrlast(grid->levels);
}

/* The outermost cells reach to infinity. */
static int cell_at(const dn_grid_level *level, double coordinate) {
    double cell = coordinate * level->cells_in_unit + FURTHEST_CELL;
    return cell > 0 ? (int)(cell < INT32_MAX - 1 ? cell : INT32_MAX - 1) : 0;
}

/* The cells of a row have neighbouring buckets, which a search then reads together. */
static uint32_t bucket_at(const dn_sprite_grid *grid, const dn_grid_level *level, int x, int y) {
    uint64_t row = (uint64_t)(level - grid->levels) << 32 | (uint32_t)y;
    uint32_t start = (uint32_t)(row * UINT64_C(0x9e3779b97f4a7c15) >> 40);

    return (start + (uint32_t)x) & (uint32_t)(arrlenu(grid->buckets) - 1);
}

static void unlink_row(dn_sprite_grid *grid, uint32_t row) {
    dn_grid_link *link = &grid->links[row];
    if (link->bucket == NO_ROW) {
        return;
    }

    dn_grid_bucket *bucket = &grid->buckets[link->bucket];
    *(link->before == NO_ROW ? &bucket->first : &grid->links[link->before].after) = link->after;

    if (link->after != NO_ROW) {
        grid->links[link->after].before = link->before;
    }

    bucket->count--;
    link->bucket = NO_ROW;
}

void dn_sprite_grid_put(dn_sprite_grid *grid, uint32_t row, const dn_footprint *place) {
    unlink_row(grid, row);

    if (!place || !isfinite(place->center.x) || !isfinite(place->center.y) ||
        !isfinite(place->reach)) {
        return;
    }

    dn_grid_level *level = level_for(grid, place);
    uint32_t index =
        bucket_at(grid, level, cell_at(level, place->center.x), cell_at(level, place->center.y));
    dn_grid_bucket *bucket = &grid->buckets[index];

    if (bucket->first != NO_ROW) {
        grid->links[bucket->first].before = row;
    }

    grid->links[row] = (dn_grid_link){NO_ROW, bucket->first, index};
    bucket->first = row;
    bucket->count++;
    level->reach = dn_max(level->reach, place->reach);
}

/* The margin covers rounding to the screen's pixels and to the world's, and that of floats. */
static cell_range cells_in_view(const dn_grid_level *level, dn_canvas *canvas) {
    dn_draw_set_layer(canvas, level->layer, 0);
    dn_rect view = dn_canvas_view(canvas);
    double margin = level->reach + 2 + 2 / dn_canvas_pixels_per_unit(canvas) +
                    1e-5 * (level->reach + fabsf(view.x) + fabsf(view.y));

    dn_draw_set_layer(canvas, 0, 0);
    return (cell_range){cell_at(level, view.x - margin), cell_at(level, view.y - margin),
                        cell_at(level, view.x + margin + view.w),
                        cell_at(level, view.y + margin + view.h)};
}

/* Adds the first row of each bucket, and counts all its rows in `work`. */
static void find_first_rows(dn_sprite_grid *grid, const dn_grid_level *level, cell_range cells,
                            double *work) {
    for (int y = cells.top; y <= cells.bottom; y++) {
        for (int x = cells.left; x <= cells.right; x++) {
            dn_grid_bucket *bucket = &grid->buckets[bucket_at(grid, level, x, y)];

            if (bucket->count > 0 && bucket->searched_in != grid->searches) {
                bucket->searched_in = grid->searches;
                *work += bucket->count;
                arrput(grid->found, bucket->first);
            }
        }
    }
}

static void begin_search(dn_sprite_grid *grid) {
    if (++grid->searches == 0) {
        for (size_t i = 0; i < arrlenu(grid->buckets); i++) {
            grid->buckets[i].searched_in = 0;
        }

        grid->searches = 1;
    }

    arrclear(grid->found);
}

bool dn_sprite_grid_search(dn_sprite_grid *grid, dn_canvas *canvas, size_t limit) {
    double rows = 0;
    double cells = 0;
    begin_search(grid);

    for (size_t i = 0; i < arrlenu(grid->levels); i++) {
        cell_range range = cells_in_view(&grid->levels[i], canvas);

        cells += (range.right + 1.0 - range.left) * (range.bottom + 1.0 - range.top);
        if (cells > (double)limit) {
            return false;
        }

        find_first_rows(grid, &grid->levels[i], range, &rows);
    }

    /* All the lists are followed side by side, so that no link waits for the last one's memory. */
    for (size_t i = 0; rows <= (double)limit && i < arrlenu(grid->found); i++) {
        uint32_t next = grid->links[grid->found[i]].after;

        if (next != NO_ROW) {
            arrput(grid->found, next);
        }
    }

    return rows <= (double)limit;
}
