/* Keeping a mover's feet on its floor when either changes size. It is lifted until they are no
 * lower than they were, and then lowered on to whatever is there. */
#include "mover/move.h"

/* How a mover's shape differs from the one that it ended the last step with. */
typedef struct change {
    dn_form old;
    dn_xy moved; /* its centre, from its origin */

    /* How much the solid that it stood on has grown in half heights, and its offset has risen. */
    double floor_growth, floor_rise;
    double floor_swing; /* as a block's */
} change;

/* Up and down only. */
typedef struct floor_size {
    float offset, half;
} floor_size;

static floor_size size_of_floor(const dn_move *move, const dn_mover *mover) {
    size_t block =
        mover->on_floor ? dn_block_of(move->obstacles, mover->floor.entity) : DN_NO_BLOCK;
    if (block == DN_NO_BLOCK || move->obstacles->blocks[block].is_map) {
        return (floor_size){0, 0};
    }

    const dn_block *floor = &move->obstacles->blocks[block];
    return (floor_size){(float)(floor->form.center.y + floor->form.middle.y - floor->origin.y),
                        (float)floor->form.half.y};
}

void dn_move_remember_sizes(dn_move *move) {
    const dn_form *form = &move->obstacles->subject.form;
    dn_mover *mover = move->mover;
    floor_size floor = size_of_floor(move, mover);

    mover->offset_ = dn_xy_narrow(move->obstacles->subject.offset);
    mover->half_ = dn_xy_narrow(form->half);
    mover->round_ = form->round;
    mover->floor_offset_ = floor.offset;
    mover->floor_half_ = floor.half;
}

static bool find_change(const dn_move *move, const dn_mover *before, change *found) {
    const dn_form *form = &move->obstacles->subject.form;
    dn_vec2 half = dn_xy_narrow(form->half);
    floor_size floor = size_of_floor(move, before);

    *found = (change){
        .old = {.half = dn_xy_of(before->half_), .round = before->round_},
        .moved = dn_xy_sub(dn_xy_of(dn_xy_narrow(move->obstacles->subject.offset)),
                           dn_xy_of(before->offset_)),
    };

    /* A floor that has gone has not shrunk. */
    if (floor.half != 0 || floor.offset != 0) {
        found->floor_growth = (double)floor.half - before->floor_half_;
        found->floor_rise = ((double)before->floor_offset_ - floor.offset) * move->down;
        found->floor_swing =
            move->obstacles->blocks[dn_block_of(move->obstacles, before->floor.entity)].swing;
    }

    return half.x != before->half_.x || half.y != before->half_.y ||
           form->round != before->round_ || !dn_xy_is_zero(found->moved) ||
           found->floor_growth != 0 || found->floor_rise != 0 || found->floor_swing != 0;
}

/* How far a form reaches from its centre along a unit vector, going by the box round it. */
static double reach_of(const dn_form *form, dn_xy axis) {
    double radius = form->round ? dn_least(form->half.x, form->half.y) : 0;
    return fabs(axis.x) * (form->half.x - radius) + fabs(axis.y) * (form->half.y - radius) + radius;
}

/* How far the change has put the mover into a floor with that normal, measured upright. */
static double sunk_into(const dn_move *move, const change *by, dn_xy normal) {
    double growth = reach_of(&move->obstacles->subject.form, normal) - reach_of(&by->old, normal);

    return (growth - dn_xy_dot(by->moved, normal)) / fabs(normal.y);
}

/* Lifts it by `lift`, and through `floor` by as much of `rise` as there is room for. It then comes
 * down on a floor that is no more than `sink` below where it began, or else returns there. */
static bool settle(dn_move *move, dn_entity floor, double lift, double rise, double sink) {
    dn_subject *subject = &move->obstacles->subject;
    dn_xy start = subject->form.center;
    dn_impact impact;

    if (!isfinite(lift + rise + sink)) {
        return false;
    }

    subject->form.center.y -= dn_least(lift, DN_SWEEP_LIMIT) * move->down;
    subject->passes = floor;
    dn_move_advance(move, dn_xy_limit((dn_xy){0, -rise * move->down}), &impact);
    subject->passes = DN_NO_ENTITY;

    if (dn_move_descend(move, fabs(subject->form.center.y - start.y) + sink, &impact)) {
        return true;
    }

    subject->form.center = start;
    return false;
}

bool dn_move_after_resize(dn_move *move, const dn_mover *before) {
    const dn_subject *subject = &move->obstacles->subject;
    const dn_form *form = &subject->form;
    bool is_stuck_standing = before->crushed && before->on_floor;
    change by;

    if (move->down == 0 || !(before->half_.y > 0) ||
        !(find_change(move, before, &by) || is_stuck_standing)) {
        return false;
    }

    double sunk = sunk_into(move, &by, (dn_xy){0, -move->down});
    double lift = dn_most(sunk, 0);

    /* In the air, feet that grow must not get past a one-way platform. */
    if (!before->on_floor) {
        settle(move, DN_NO_ENTITY, lift, 0, 0);
        return false;
    }

    dn_xy normal = dn_xy_of(before->floor.normal);
    if (-normal.y * move->down >= subject->floor_cosine) {
        lift = dn_most(lift, sunk_into(move, &by, normal));
    }

    /* A circle meets a slope nearer its middle than a box does. The side of a round floor moves by
     * more than its top, and twice is enough. */
    double sideways = fabs(by.moved.x) + fabs(form->half.x - by.old.half.x) +
                      (form->round != by.old.round ? form->half.x : 0);
    double slope = sideways * dn_move_steepest(move);
    double swing = by.floor_swing / subject->floor_cosine;
    double rise = dn_most(2 * by.floor_growth, 0) + dn_most(by.floor_rise, 0) + swing;
    double fall = dn_most(-2 * by.floor_growth, 0) + dn_most(-by.floor_rise, 0) + swing;

    /* A wider mover may have reached a slope beside its floor. */
    dn_entity floor = rise > 0 ? before->floor.entity : DN_NO_ENTITY;
    double widening = form->half.x < by.old.half.x ? 0 : slope;
    bool stands = settle(move, floor, lift, rise + widening, dn_most(-sunk, 0) + slope + fall);

    if (stands) {
        move->highest_escape = slope;
    }

    return stands;
}
