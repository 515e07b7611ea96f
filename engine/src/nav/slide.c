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

dn_vec2 dn_flow_slide(const dn_flow_cache *flow, dn_spot from, dn_vec2 move, float clearance) {
    unsigned walls = flow->search.walls[from.place];
    dn_vec2 size = flow->search.grid.cell_size;
    dn_vec2 end = dn_vec2_add(from.inside, move);

    clearance = dn_clamp(clearance, flow->side * least_clearance, flow->side / 2);
    end.x = keep_between(end.x, walls & LEFT, clearance, walls & RIGHT, size.x - clearance);
    end.y = keep_between(end.y, walls & UP, clearance, walls & DOWN, size.y - clearance);

    for (int corner = 1; corner < DN_MOVES; corner += 2) {
        if (walls >> corner & 1) {
            end = round_corner(end, move, dn_moves[corner], size, clearance);
        }
    }

    return dn_vec2_sub(end, from.inside);
}
