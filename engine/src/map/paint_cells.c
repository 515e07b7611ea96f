/* Drawing the cells of a tile layer that can be seen, in Tiled's order. */
#include "core/min_max.h"
#include "map/painter.h"

typedef struct walk {
    dn_map_painter *painter;
    dn_cell_range range;

    /* Neighbours mostly share a chunk, and often a tile. */
    dn_cell chunk;
    dn_chunk_view tiles;
    dn_tile tile;
    dn_tile_image image;
    bool has_image;
} walk;

dn_cell_range dn_range_at_most(dn_cell_range range, int64_t limit) {
    while ((int64_t)range.w * range.h > limit) {
        bool wide = range.w > range.h;
        int *start = wide ? &range.x : &range.y;
        int *length = wide ? &range.w : &range.h;

        *start += *length / 4;
        *length /= 2;
    }

    return range;
}

static void paint_cell(walk *state, int x, int y) {
    dn_map_painter *painter = state->painter;
    dn_cell cell = {x, y};
    dn_cell chunk = dn_chunk_of(cell);

    if (chunk.x != state->chunk.x || chunk.y != state->chunk.y) {
        state->chunk = chunk;
        state->tiles =
            dn_chunk_view_of(painter->world, painter->entity, &painter->layer->layer, chunk);
    }

    dn_tile tile = dn_chunk_tile(state->tiles, cell);
    if (tile != 0 && tile != state->tile) {
        state->tile = tile;
        state->has_image =
            dn_tile_image_at(painter->map, tile, NULL, &painter->tilemap->time, &state->image);
    }

    if (tile != 0 && state->has_image) {
        dn_affine pose = DN_AFFINE_IDENTITY;

        pose.origin = dn_vec2_add(painter->origin, dn_map_grid_anchor(&painter->map->grid, cell));
        dn_paint_tile(painter, &state->image, pose, painter->tint);
    }
}

static void walk_rows(walk *state, bool left, bool up) {
    dn_cell_range range = state->range;

    for (int row = 0; row < range.h; row++) {
        for (int column = 0; column < range.w; column++) {
            paint_cell(state, range.x + (left ? range.w - 1 - column : column),
                       range.y + (up ? range.h - 1 - row : row));
        }
    }
}

/* Isometric cells whose x and y have the same sum stand side by side. */
static void walk_diagonals(walk *state) {
    dn_cell_range range = state->range;

    for (int sum = 0; sum < range.w + range.h - 1; sum++) {
        for (int x = dn_max_int(0, sum - range.h + 1); x <= sum && x < range.w; x++) {
            paint_cell(state, range.x + x, range.y + sum - x);
        }
    }
}

/* In each row, the columns that are shifted down come after the others. */
static void walk_shifted_columns(walk *state) {
    dn_cell_range range = state->range;
    int first_high = dn_map_grid_is_shifted(&state->painter->map->grid, range.x) ? 1 : 0;

    for (int half = 0; half < 2 * range.h; half++) {
        for (int column = (first_high + half) % 2; column < range.w; column += 2) {
            paint_cell(state, range.x + column, range.y + half / 2);
        }
    }
}

static dn_cell_range visible_range(const dn_map_painter *painter) {
    dn_cell_range changed = painter->tilemap->changed_;
    dn_cell_range used = dn_range_union(painter->layer->layer.cells, changed);
    dn_vec2 cell = painter->map->map.cell_size;

    /* A change may have put any tile in the layer. */
    float reach =
        (changed.w > 0 ? painter->map->reach : painter->layer->reach) +
        (painter->map->map.orientation == DN_ORIENTATION_ORTHOGONAL ? 0 : dn_max(cell.x, cell.y));
    dn_rect view = painter->view;
    dn_rect wider = {view.x - reach, view.y - reach, view.w + 2 * reach, view.h + 2 * reach};

    return dn_range_at_most(
        dn_range_intersect(dn_map_grid_cells_in(&painter->map->grid, wider), used), DN_CELL_LIMIT);
}

void dn_paint_cells(dn_map_painter *painter) {
    const dn_map_model *map = painter->map;
    walk state = {.painter = painter, .range = visible_range(painter), .chunk = {INT32_MIN, 0}};

    if (map->map.orientation == DN_ORIENTATION_ISOMETRIC) {
        walk_diagonals(&state);
    } else if (map->grid.desc.stagger_x) {
        walk_shifted_columns(&state);
    } else if (map->grid.in_lines) {
        walk_rows(&state, false, false);
    } else {
        walk_rows(&state, map->draws_left, map->draws_up);
    }
}
