/* Keeping agents out of blocked cells. */
#include "nav/flow.h"

#include <math.h>

enum {
    RIGHT = 1 << 0,
    DOWN = 1 << 2,
    LEFT = 1 << 4,
    UP = 1 << 6,
};

/* Of a cell: enough that rounding never puts an agent over the edge. */
static const float least_clearance = 1.0f / 128;

/* Takes the end of a move, measured from the top left of a cell, round the corner of the diagonal
 * neighbour on one `side`. */
static dn_vec2 round_corner(dn_vec2 end, dn_vec2 move, dn_cell side, dn_vec2 size,
                            float clearance) {
    dn_vec2 corner = {side.x > 0 ? size.x : 0, side.y > 0 ? size.y : 0};
    dn_vec2 gap = {(corner.x - end.x) * (float)side.x, (corner.y - end.y) * (float)side.y};

    if (gap.x < 0 || gap.y < 0) {
        float *nearer_face = gap.x > gap.y ? &gap.x : &gap.y;
        *nearer_face = dn_fmax(*nearer_face, clearance);
    } else if (dn_vec2_dot(gap, gap) < clearance * clearance) {
        /* One that meets the corner head on would balance there. */
        float *sideways = fabsf(move.x) > fabsf(move.y) ? &gap.y : &gap.x;
        *sideways = dn_fmax(*sideways, clearance / 8);
        gap = dn_vec2_scale(gap, clearance / sqrtf(dn_vec2_dot(gap, gap)));
    } else {
        return end;
    }

    return (dn_vec2){corner.x - gap.x * (float)side.x, corner.y - gap.y * (float)side.y};
}

static float keep_between(float value, bool has_low, float low, bool has_high, float high) {
    return has_low && value < low ? low : (has_high && value > high ? high : value);
}

static dn_vec2 slide_among_rectangles(const dn_flow_cache *flow, dn_spot from, dn_vec2 move,
                                      float clearance) {
    unsigned walls = flow->search.walls[from.place];
    dn_vec2 size = flow->size;
    dn_vec2 end = dn_vec2_add(from.inside, move);

    end.x = keep_between(end.x, walls & LEFT, clearance, walls & RIGHT, size.x - clearance);
    end.y = keep_between(end.y, walls & UP, clearance, walls & DOWN, size.y - clearance);

    for (int corner = 1; corner < DN_MOVES; corner += 2) {
        if (walls >> corner & 1) {
            end = round_corner(end, move, dn_moves[corner], size, clearance);
        }
    }

    return dn_vec2_sub(end, from.inside);
}

dn_vec2 dn_flow_slide(const dn_flow_cache *flow, dn_spot from, dn_vec2 move, float clearance) {
    const dn_nav_grid *grid = &flow->search.grid;

    /* The blocked cells of a grid for wide agents already reach this far from the walls. */
    clearance -= grid->width_ > 1 ? (float)(grid->width_ - 1) * flow->side / 2 : 0;
    clearance = dn_clamp(clearance, flow->side * least_clearance, flow->side / 2);

    if (grid->hex_side_ > 0) {
        return dn_flow_slide_among_hexagons(flow, from, move, clearance);
    }

    if (dn_flow_is_slanted(flow)) {
        move =
            slide_among_rectangles(flow, from, dn_affine_apply(flow->to_lattice, move), clearance);
        return dn_affine_apply(flow->from_lattice, move);
    }

    return slide_among_rectangles(flow, from, move, clearance);
}
