/* Keeping a mover's feet on its floor when either changes size. It is lifted until they are no
 * lower than they were, and then lowered on to whatever is there. */
#include "world/mover/turn.h"

/* How a mover's shape differs from the one that it ended the last step with. */
typedef struct change {
    dn_figure old;
    dn_xy moved;         /* its centre, from its origin */
    double floor_growth; /* of the solid that it stood on, in half heights */
} change;

static float half_height_of_floor(const dn_turn *turn, const dn_mover *mover) {
    size_t block = mover->on_floor ? dn_block_of(turn->scenery, mover->floor.entity) : DN_NO_BLOCK;
    return block == DN_NO_BLOCK ? 0 : (float)turn->scenery->blocks[block].figure.half.y;
}

void dn_turn_remember_sizes(dn_turn *turn) {
    turn->mover->offset_ = dn_xy_narrow(turn->offset);
    turn->mover->half_ = dn_xy_narrow(turn->scenery->subject.figure.half);
    turn->mover->floor_half_ = half_height_of_floor(turn, turn->mover);
}

static bool find_change(const dn_turn *turn, const dn_mover *before, change *found) {
    const dn_figure *figure = &turn->scenery->subject.figure;
    dn_vec2 half = dn_xy_narrow(figure->half);

    *found = (change){
        .old = {.half = dn_xy_of(before->half_), .round = figure->round},
        .moved = dn_xy_sub(dn_xy_of(dn_xy_narrow(turn->offset)), dn_xy_of(before->offset_)),
        .floor_growth = (double)half_height_of_floor(turn, before) - before->floor_half_,
    };

    return half.x != before->half_.x || half.y != before->half_.y || !dn_xy_is_zero(found->moved) ||
           found->floor_growth != 0;
}

/* How far the change has put the mover into a floor with that normal, measured upright. */
static double sunk_into(const dn_turn *turn, const change *by, dn_xy normal) {
    double growth =
        dn_figure_reach(&turn->scenery->subject.figure, normal) - dn_figure_reach(&by->old, normal);

    return (growth - dn_xy_dot(by->moved, normal)) / fabs(normal.y);
}

/* Lifts it by `lift`, and by as much of `rise` as there is room for. It then comes down on a floor
 * that is no more than `sink` below where it began, or else returns there. */
static bool settle(dn_turn *turn, double lift, double rise, double sink) {
    dn_subject *subject = &turn->scenery->subject;
    dn_xy start = subject->figure.center;
    dn_impact impact;

    if (!isfinite(lift + rise + sink)) {
        return false;
    }

    subject->figure.center.y -= dn_least(lift, DN_SWEEP_LIMIT) * turn->down;
    dn_turn_advance(turn, dn_xy_limit((dn_xy){0, -rise * turn->down}), &impact);

    if (dn_turn_descend(turn, fabs(subject->figure.center.y - start.y) + sink, &impact)) {
        return true;
    }

    subject->figure.center = start;
    return false;
}

bool dn_turn_keep_footing(dn_turn *turn, const dn_mover *before) {
    const dn_subject *subject = &turn->scenery->subject;
    bool is_stuck_standing = before->crushed && before->on_floor;
    change by;

    if (turn->down == 0 || !(before->half_.y > 0) ||
        !(find_change(turn, before, &by) || is_stuck_standing)) {
        return false;
    }

    double sunk = sunk_into(turn, &by, (dn_xy){0, -turn->down});
    double lift = dn_most(sunk, 0);

    /* In the air, feet that grow must not get past a one-way platform. */
    if (!before->on_floor) {
        settle(turn, lift, 0, 0);
        return false;
    }

    dn_xy normal = dn_xy_of(before->floor.normal);
    if (-normal.y * turn->down >= subject->floor_cosine) {
        lift = dn_most(lift, sunk_into(turn, &by, normal));
    }

    /* The top of a floor that grows from its base moves by twice the change in its half height. */
    double sideways = fabs(by.moved.x) + fabs(subject->figure.half.x - by.old.half.x);
    double slope = sideways * dn_turn_steepest(turn);
    double sink = dn_most(-sunk, 0) + slope + dn_most(-2 * by.floor_growth, 0);
    bool stands = settle(turn, lift, dn_most(2 * by.floor_growth, 0), sink);

    if (stands) {
        turn->highest_escape = slope;
    }

    return stands;
}
