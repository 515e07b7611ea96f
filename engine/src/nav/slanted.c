/* Flow fields on grids that are not orthogonal. Diamonds and parallelograms are rectangles in the
 * lattice's own space, which is scaled so that a distance from an edge is the same there as in the
 * world. So the code for rectangles serves them. Hexagons have their own. */
#include "nav/flow.h"

#include "collision/figure.h"
#include "nav/grid.h"

static bool is_hex(const dn_flow_cache *flow) {
    return flow->search.grid.hex_side_ > 0;
}

void dn_flow_take_slant(dn_flow_cache *flow) {
    dn_vec2 across = flow->axes.x_axis;
    dn_vec2 down = flow->axes.y_axis;
    float area = fabsf(across.x * down.y - across.y * down.x);

    flow->size = (dn_vec2){area / dn_vec2_length(down), area / dn_vec2_length(across)};
    flow->from_lattice = (dn_affine){
        dn_vec2_scale(across, 1 / flow->size.x), dn_vec2_scale(down, 1 / flow->size.y), {0, 0}};
    dn_affine_invert(flow->from_lattice, &flow->to_lattice);

    const dn_map_grid *layout = &flow->search.layout;
    dn_vec2 corners[6];
    int count = dn_map_grid_outline(layout, (dn_cell){0, 0}, corners);
    dn_xy center = dn_xy_of(dn_map_grid_center(layout, (dn_cell){0, 0}));

    flow->outline =
        dn_convex_under(flow->edges, corners, count, &DN_AFFINE_IDENTITY, dn_xy_negate(center));
}

dn_spot dn_flow_locate_slanted(const dn_flow_cache *flow, dn_vec2 point) {
    const dn_search *search = &flow->search;
    dn_vec2 at = dn_vec2_sub(point, search->grid.origin);
    dn_cell cell = dn_map_grid_cell_at(&search->layout, at);

    if (!dn_range_contains(search->grid.cells, cell)) {
        return (dn_spot){0};
    }

    dn_vec2 inside = dn_vec2_sub(at, dn_map_grid_center(&search->layout, cell));
    if (!is_hex(flow)) {
        inside =
            dn_vec2_add(dn_affine_apply(flow->to_lattice, inside), dn_vec2_scale(flow->size, 0.5f));
    }

    return (dn_spot){dn_search_place(search, cell), inside};
}

/* A move between hexagons could leave by a side, unless it makes for the next one's middle. */
dn_vec2 dn_flow_way_slanted(const dn_flow_cache *flow, dn_spot spot, dn_vec2 bearing) {
    int move = flow->choices[spot.place];

    if (!is_hex(flow)) {
        bool direct =
            dn_flow_is_direct(flow, spot.place, dn_affine_apply(flow->to_lattice, bearing));
        return direct ? bearing : flow->directions[move];
    }

    if (move == DN_MOVES) {
        return spot.place == flow->goal_place ? bearing : (dn_vec2){0, 0};
    }

    return dn_vec2_normalize(dn_vec2_sub(dn_flow_pixels(flow, dn_moves[move]), spot.inside));
}

dn_vec2 dn_flow_slide_among_hexagons(const dn_flow_cache *flow, dn_spot from, dn_vec2 move,
                                     float clearance) {
    unsigned walls = flow->search.walls[from.place] & ~flow->search.no_moves;
    dn_xy end = dn_xy_of(dn_vec2_add(from.inside, move));

    for (int i = 0; i < DN_MOVES; i++) {
        if (walls >> i & 1) {
            dn_gap gap = dn_point_gap(dn_xy_sub(end, dn_xy_of(dn_flow_pixels(flow, dn_moves[i]))),
                                      flow->outline);
            end = dn_xy_add(end, dn_xy_scale(gap.normal, dn_most(clearance - gap.distance, 0)));
        }
    }

    return dn_vec2_sub(dn_xy_narrow(end), from.inside);
}
