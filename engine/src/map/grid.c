/* From cells to pixels and back, for lattices and for staggered lines; and ranges of cells. */
#include "map/grid.h"

#include "dunlin/log.h"

#include "core/min_max.h"

#include <math.h>

DN_TYPE_DEFINE(dn_cell, DN_FIELDS(DN_FIELD(dn_cell, x), DN_FIELD(dn_cell, y)));
DN_TYPE_DEFINE(dn_cell_range, DN_FIELDS(DN_FIELD(dn_cell_range, x), DN_FIELD(dn_cell_range, y),
                                        DN_FIELD(dn_cell_range, w), DN_FIELD(dn_cell_range, h)));

const char *const dn_orientation_names[] = {"orthogonal", "isometric", "staggered",
                                            "hexagonal",  "oblique",   NULL};

/* Rounds down, to a number that sums cannot overflow. A NaN lands outside every map. */
static int to_index(double value) {
    const double limit = 2.0 * DN_CELL_LIMIT;
    return (int)(value > -limit ? floor(dn_fmin_double(value, limit)) : -limit);
}

static dn_cell_range range_between(double left, double top, double right, double bottom) {
    dn_cell_range range = {to_index(left), to_index(top), 0, 0};

    range.w = to_index(right) - range.x;
    range.h = to_index(bottom) - range.y;
    return range.w > 0 && range.h > 0 ? range : (dn_cell_range){0};
}

dn_cell_range dn_range_union(dn_cell_range a, dn_cell_range b) {
    a = a.w > 0 && a.h > 0 ? a : b;
    b = b.w > 0 && b.h > 0 ? b : a;

    return range_between(dn_fmin_double(a.x, b.x), dn_fmin_double(a.y, b.y),
                         dn_fmax_double((double)a.x + a.w, (double)b.x + b.w),
                         dn_fmax_double((double)a.y + a.h, (double)b.y + b.h));
}

dn_cell_range dn_range_intersect(dn_cell_range a, dn_cell_range b) {
    return range_between(dn_fmax_double(a.x, b.x), dn_fmax_double(a.y, b.y),
                         dn_fmin_double((double)a.x + a.w, (double)b.x + b.w),
                         dn_fmin_double((double)a.y + a.h, (double)b.y + b.h));
}

/* The code for lines is written for rows. These swap x and y where the lines are columns. */

static dn_vec2 transpose(const dn_map_grid *grid, dn_vec2 v) {
    return grid->desc.stagger_x ? (dn_vec2){v.y, v.x} : v;
}

static dn_cell transpose_cell(const dn_map_grid *grid, dn_cell cell) {
    return grid->desc.stagger_x ? (dn_cell){cell.y, cell.x} : cell;
}

/* Of the box around a cell in a line. It may be a pixel less than the map says. */
static dn_vec2 box_size(const dn_map_grid *grid) {
    return transpose(grid, (dn_vec2){grid->span, grid->pitch + grid->cap});
}

/* As in Tiled since 1.10.1, half a span and a cap are each rounded down to whole pixels. */
static bool init_lines(dn_map_grid *grid) {
    dn_vec2 size =
        transpose(grid, (dn_vec2){(float)grid->desc.cell_width, (float)grid->desc.cell_height});
    float side = (float)grid->desc.hex_side;

    grid->in_lines = true;
    grid->span = 2 * floorf(size.x / 2);
    grid->cap = truncf((size.y - side) / 2);
    grid->pitch = grid->cap + side;
    return (size.x >= 2 && size.y >= 2) ||
           dn_fail("staggered cells must be at least 2 pixels a side");
}

bool dn_map_grid_init(dn_map_grid *grid, const dn_map_grid_desc *desc) {
    float width = (float)desc->cell_width;
    float height = (float)desc->cell_height;
    dn_vec2 unit = {width, height};

    *grid = (dn_map_grid){.desc = *desc, .projection = DN_AFFINE_IDENTITY};

    if (desc->orientation == DN_ORIENTATION_STAGGERED ||
        desc->orientation == DN_ORIENTATION_HEXAGONAL) {
        return init_lines(grid);
    }

    if (desc->orientation == DN_ORIENTATION_ISOMETRIC) {
        dn_vec2 top = {floorf((float)desc->rows * width / 2), 0};

        grid->lattice = (dn_affine){{width / 2, height / 2}, {-width / 2, height / 2}, top};
        unit.x = height;
    } else {
        grid->lattice = (dn_affine){{width, desc->skew.y}, {desc->skew.x, height}, {0, 0}};
    }

    dn_affine *lattice = &grid->lattice;
    grid->projection = (dn_affine){{lattice->x_axis.x / unit.x, lattice->x_axis.y / unit.x},
                                   {lattice->y_axis.x / unit.y, lattice->y_axis.y / unit.y},
                                   lattice->origin};
    return lattice->x_axis.x * lattice->y_axis.y != lattice->x_axis.y * lattice->y_axis.x ||
           dn_fail("the skew flattens the cells");
}

static float shift_of(const dn_map_grid *grid, int line) {
    return dn_map_grid_is_shifted(grid, line) ? grid->span / 2 : 0;
}

/* The top left of the box around a cell in a line. */
static dn_vec2 corner_in_line(const dn_map_grid *grid, dn_cell cell) {
    dn_cell at = transpose_cell(grid, cell);

    return transpose(grid, (dn_vec2){(float)at.x * grid->span + shift_of(grid, at.y),
                                     (float)at.y * grid->pitch});
}

static dn_vec2 lattice_point(const dn_map_grid *grid, dn_cell cell, float right, float down) {
    return dn_affine_apply(grid->lattice, (dn_vec2){(float)cell.x + right, (float)cell.y + down});
}

dn_vec2 dn_map_grid_anchor(const dn_map_grid *grid, dn_cell cell) {
    if (grid->in_lines) {
        return dn_vec2_add(corner_in_line(grid, cell), (dn_vec2){0, box_size(grid).y});
    }

    /* That of a diamond is the corner of the box around it. */
    return grid->desc.orientation == DN_ORIENTATION_ISOMETRIC
               ? lattice_point(grid, cell, 0.5f, 1.5f)
               : lattice_point(grid, cell, 0, 1);
}

dn_vec2 dn_map_grid_center(const dn_map_grid *grid, dn_cell cell) {
    if (grid->in_lines) {
        return dn_vec2_add(corner_in_line(grid, cell), dn_vec2_scale(box_size(grid), 0.5f));
    }

    return lattice_point(grid, cell, 0.5f, 0.5f);
}

/* Divides, as multiplying by an inverse would put a point on an edge in the wrong cell. */
static dn_cell cell_in_lattice(const dn_map_grid *grid, dn_vec2 point) {
    dn_vec2 across = grid->lattice.x_axis;
    dn_vec2 down = grid->lattice.y_axis;
    double x = (double)point.x - grid->lattice.origin.x;
    double y = point.y;
    double area = (double)across.x * down.y - (double)across.y * down.x;

    return (dn_cell){to_index((x * down.y - y * down.x) / area),
                     to_index((y * across.x - x * across.y) / area)};
}

static int index_in_line(const dn_map_grid *grid, int line, float along) {
    return to_index(((double)along - shift_of(grid, line)) / grid->span);
}

static dn_cell cell_in_lines(const dn_map_grid *grid, dn_vec2 point) {
    dn_vec2 at = transpose(grid, point);
    int line = to_index((double)at.y / grid->pitch);
    int index = index_in_line(grid, line, at.x);

    /* The corners beside a cell's pointed end belong to the line before. */
    float middle = ((float)index + 0.5f) * grid->span + shift_of(grid, line);
    float edge = grid->cap * fabsf(at.x - middle) / (grid->span / 2);

    if (at.y - (float)line * grid->pitch < edge) {
        line--;
        index = index_in_line(grid, line, at.x);
    }

    return transpose_cell(grid, (dn_cell){index, line});
}

dn_cell dn_map_grid_cell_at(const dn_map_grid *grid, dn_vec2 point) {
    return grid->in_lines ? cell_in_lines(grid, point) : cell_in_lattice(grid, point);
}

dn_cell_range dn_map_grid_cells_in(const dn_map_grid *grid, dn_rect area) {
    dn_cell_range range = {0};
    if (!(area.w >= 0 && area.h >= 0) || isnan(area.x) || isnan(area.y)) {
        return range;
    }

    for (int corner = 0; corner < 4; corner++) {
        dn_vec2 point = {area.x + (corner & 1 ? area.w : 0), area.y + (corner & 2 ? area.h : 0)};
        dn_cell cell = dn_map_grid_cell_at(grid, point);
        int slack = grid->in_lines ? 1 : 0;

        range = dn_range_union(
            range, (dn_cell_range){cell.x - slack, cell.y - slack, 1 + 2 * slack, 1 + 2 * slack});
    }

    return range;
}

static dn_rect bounds_of_lines(const dn_map_grid *grid, dn_cell_range cells) {
    dn_cell first = transpose_cell(grid, (dn_cell){cells.x, cells.y});
    dn_cell count = transpose_cell(grid, (dn_cell){cells.w, cells.h});
    dn_vec2 start = {(float)first.x * grid->span, (float)first.y * grid->pitch};
    dn_vec2 size = {(float)count.x * grid->span, (float)count.y * grid->pitch + grid->cap};

    if (count.y > 1) {
        size.x += grid->span / 2;
    } else {
        start.x += shift_of(grid, first.y);
    }

    start = transpose(grid, start);
    size = transpose(grid, size);
    return (dn_rect){start.x, start.y, size.x, size.y};
}

dn_rect dn_map_grid_bounds(const dn_map_grid *grid, dn_cell_range cells) {
    if (grid->in_lines) {
        return bounds_of_lines(grid, cells);
    }

    dn_vec2 start = lattice_point(grid, (dn_cell){cells.x, cells.y}, 0, 0);
    dn_vec2 across = dn_vec2_scale(grid->lattice.x_axis, (float)cells.w);
    dn_vec2 down = dn_vec2_scale(grid->lattice.y_axis, (float)cells.h);

    return (dn_rect){start.x + dn_fmin(down.x, 0), start.y + dn_fmin(across.y, 0),
                     across.x + fabsf(down.x), down.y + fabsf(across.y)};
}

int dn_map_grid_neighbors(const dn_map_grid *grid, dn_cell cell, dn_cell neighbors[6]) {
    static const dn_cell square_steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

    dn_cell at = transpose_cell(grid, (dn_cell){to_index(cell.x), to_index(cell.y)});
    int back = dn_map_grid_is_shifted(grid, at.y) ? 0 : -1;
    const dn_cell line_steps[] = {{back, -1},    {back + 1, -1}, {back, 1},
                                  {back + 1, 1}, {-1, 0},        {1, 0}};

    const dn_cell *steps = grid->in_lines ? line_steps : square_steps;
    int count = grid->desc.hex_side > 0 ? 6 : 4;

    for (int i = 0; i < count; i++) {
        neighbors[i] = transpose_cell(grid, (dn_cell){at.x + steps[i].x, at.y + steps[i].y});
    }

    return count;
}

dn_cell dn_map_grid_step(const dn_map_grid *grid, dn_cell cell, dn_cell steps) {
    if (!grid->in_lines) {
        return (dn_cell){cell.x + steps.x, cell.y + steps.y};
    }

    dn_cell at = transpose_cell(grid, cell);
    dn_cell by = transpose_cell(grid, (dn_cell){steps.x - steps.y, steps.x + steps.y});
    int half_cells =
        by.x + dn_map_grid_is_shifted(grid, at.y) - dn_map_grid_is_shifted(grid, at.y + by.y);

    return transpose_cell(grid, (dn_cell){at.x + half_cells / 2, at.y + by.y});
}

int dn_map_grid_outline(const dn_map_grid *grid, dn_cell cell, dn_vec2 corners[6]) {
    if (!grid->in_lines) {
        corners[0] = lattice_point(grid, cell, 0, 0);
        corners[1] = lattice_point(grid, cell, 1, 0);
        corners[2] = lattice_point(grid, cell, 1, 1);
        corners[3] = lattice_point(grid, cell, 0, 1);
        return 4;
    }

    /* In a staggered map two pairs of these coincide. */
    float span = grid->span;
    const dn_vec2 hexagon[] = {{span / 2, 0},       {span, grid->cap},
                               {span, grid->pitch}, {span / 2, grid->pitch + grid->cap},
                               {0, grid->pitch},    {0, grid->cap}};

    for (int i = 0; i < 6; i++) {
        corners[i] = dn_vec2_add(corner_in_line(grid, cell), transpose(grid, hexagon[i]));
    }

    return 6;
}
