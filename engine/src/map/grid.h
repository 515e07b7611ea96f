/* Where a map's cells lie, in pixels from its origin, for every orientation. */
#ifndef DUNLIN_MAP_GRID_H
#define DUNLIN_MAP_GRID_H

#include "dunlin/map_data.h"

enum {
    DN_CELL_LIMIT = 64 << 20 /* cells in a map, and the farthest that one lies from the origin */
};

/* Tiled's, in the order of dn_orientation. It ends in NULL. */
extern const char *const dn_orientation_names[];

typedef struct dn_map_grid_desc {
    dn_orientation orientation;
    int cell_width, cell_height;
    int rows;     /* an isometric map's origin depends on them */
    int hex_side; /* zero for a staggered map */
    bool stagger_x, stagger_even;
    dn_vec2 skew;
} dn_map_grid_desc;

typedef struct dn_map_grid {
    dn_map_grid_desc desc;
    dn_affine projection; /* from the pixels in which Tiled gives objects */

    /* Orthogonal, isometric and oblique cells are the squares of a lattice. */
    dn_affine lattice;

    /* The others lie in lines, rows or columns, of which every second is shifted by half a cell. */
    bool in_lines;
    float span;  /* of a cell, along its line */
    float pitch; /* from one line to the next */
    float cap;   /* how far a cell's pointed end reaches into the next line */
} dn_map_grid;

/* Fails if the cells would have no area. */
bool dn_map_grid_init(dn_map_grid *grid, const dn_map_grid_desc *desc);

/* Where the bottom left of a cell's tile goes. */
dn_vec2 dn_map_grid_anchor(const dn_map_grid *grid, dn_cell cell);

dn_vec2 dn_map_grid_center(const dn_map_grid *grid, dn_cell cell);
dn_cell dn_map_grid_cell_at(const dn_map_grid *grid, dn_vec2 point);
dn_cell_range dn_map_grid_cells_in(const dn_map_grid *grid, dn_rect area);
dn_rect dn_map_grid_bounds(const dn_map_grid *grid, dn_cell_range cells);
int dn_map_grid_neighbors(const dn_map_grid *grid, dn_cell cell, dn_cell neighbors[6]);

/* The cell that lies some steps along a grid's two axes. Where cells lie in lines, those run down
 * to the right and down to the left, as on an isometric map. */
dn_cell dn_map_grid_step(const dn_map_grid *grid, dn_cell cell, dn_cell steps);

/* Writes the corners of a cell, and returns how many: 4 or 6. */
int dn_map_grid_outline(const dn_map_grid *grid, dn_cell cell, dn_vec2 corners[6]);

static inline bool dn_map_grid_is_shifted(const dn_map_grid *grid, int line) {
    return (line % 2 == 0) == grid->desc.stagger_even;
}

static inline bool dn_range_contains(dn_cell_range range, dn_cell cell) {
    return cell.x >= range.x && cell.y >= range.y && (int64_t)cell.x - range.x < range.w &&
           (int64_t)cell.y - range.y < range.h;
}

/* These take any numbers, and give a range that lies within twice the limit. */
dn_cell_range dn_range_union(dn_cell_range a, dn_cell_range b);
dn_cell_range dn_range_intersect(dn_cell_range a, dn_cell_range b);

#endif
