/* A mover's turn, from its components and back to them. */
#include "mover/turn.h"

#include "transform/family.h"

static void forget_last_step(dn_mover *mover) {
    mover->drop = false;
    mover->crushed = false;
    mover->on_floor = false;
    mover->on_wall = false;
    mover->on_ceiling = false;
    mover->floor = (dn_surface){0};
    mover->wall = (dn_surface){0};
    mover->ceiling = (dn_surface){0};
    mover->floor_velocity = (dn_vec2){0, 0};
}

static double finite_or_zero(float value) {
    return isfinite(value) ? value : 0;
}

/* Rounded apart, a rider and its platform would cross pixels at different times, and shiver. */
static void align_with_floor(dn_turn *turn) {
    const dn_obstacles *obstacles = turn->obstacles;
    size_t floor = dn_block_of(obstacles, turn->mover->floor.entity);
    dn_impact impact;

    if (floor != DN_NO_BLOCK) {
        double gap =
            obstacles->subject.figure.center.x - turn->offset.x - obstacles->blocks[floor].origin.x;

        dn_turn_advance(turn, (dn_xy){round(gap) - gap, 0}, &impact);
    }
}

/* All that happens to a mover before its own motion. Returns false if it is crushed. */
static bool be_moved(dn_turn *turn, const dn_mover *before) {
    dn_mover *mover = turn->mover;

    turn->obstacles->subject.moment = DN_BEFORE_SHIFTS;

    bool stands = dn_turn_keep_footing(turn, before);
    bool free = dn_turn_escape(turn);

    if (free || stands || !dn_xy_is_zero(turn->inherited)) {
        free = dn_turn_yield(turn, before->floor.entity) && free;
    }

    /* One that has grown into a ceiling stands there until it has room. */
    if (!free) {
        turn->velocity = (dn_xy){0, 0};
        mover->on_floor = stands;
        mover->floor = stands ? before->floor : (dn_surface){0};
    }

    mover->crushed = mover->crushed || !free;
    return free;
}

static void play(dn_turn *turn) {
    dn_mover *mover = turn->mover;
    dn_mover before = *mover;

    forget_last_step(mover);
    if (!be_moved(turn, &before)) {
        return;
    }

    /* Or a sinking platform would get below its feet again. */
    turn->obstacles->subject.drops = before.drop;
    if (before.drop && before.on_floor) {
        turn->velocity.y += dn_most(mover->floor_velocity.y, 0);
    }

    dn_turn_move(turn, before.on_floor);

    if (mover->whole_pixels && mover->on_floor && mover->floor_velocity.x != 0 &&
        turn->velocity.x == 0) {
        align_with_floor(turn);
    }
}

/* Adds a motion in the world to a position under `parent`, which may be NULL. */
static void displace(dn_vec2 *position, const dn_relative *parent, dn_xy travel) {
    dn_affine inverse = DN_AFFINE_IDENTITY;

    if (!parent || dn_affine_invert(parent->pose, &inverse)) {
        inverse.origin = *position;
        *position = dn_xy_narrow(dn_xy_apply(&inverse, travel));
    }
}

static const dn_relative *parent_of(const dn_obstacles *obstacles, size_t relative) {
    size_t parent =
        relative == DN_NO_RELATIVE ? DN_NO_RELATIVE : obstacles->relatives[relative].parent;
    return parent == DN_NO_RELATIVE ? NULL : &obstacles->relatives[parent];
}

void dn_turn_take(dn_obstacles *obstacles, const dn_round *round, dn_entity entity,
                  size_t relative) {
    dn_mover *mover = DN_MUT(round->world, entity, dn_mover);
    dn_velocity *velocity = DN_MUT(round->world, entity, dn_velocity);
    dn_transform *local = DN_MUT(round->world, entity, dn_transform);
    const dn_relative *parent = parent_of(obstacles, relative);
    dn_affine pose = dn_affine_of(local);
    double gravity = finite_or_zero(mover->gravity);
    dn_figure figure;

    pose = parent ? dn_affine_multiply(parent->pose, pose) : pose;
    if (!dn_figure_at(DN_GET(round->world, entity, dn_collider), &pose, &figure)) {
        return;
    }

    dn_turn turn = {
        .obstacles = obstacles,
        .mover = mover,
        .velocity = {finite_or_zero(velocity->x), finite_or_zero(velocity->y)},
        .offset = dn_xy_linear(&pose, dn_xy_of(DN_GET(round->world, entity, dn_collider)->offset)),
        .highest_escape = INFINITY,
        .dt = round->dt,
        .down = (gravity > 0) - (gravity < 0),
    };

    /* It starts from where it was before its parent moved, so that this is swept too. */
    if (parent) {
        turn.inherited =
            dn_travel_between(dn_xy_apply(&parent->previous, dn_xy_of(local->position)),
                              dn_xy_apply(&parent->pose, dn_xy_of(local->position)));
    }

    dn_obstacles_begin(obstacles, entity, mover, figure);
    obstacles->subject.figure.center = dn_xy_sub(figure.center, turn.inherited);

    if (round->is_late) {
        dn_mover before = *mover;
        be_moved(&turn, &before);
    } else {
        play(&turn);
        mover->air_time = mover->on_floor ? 0 : mover->air_time + round->dt;
    }

    dn_turn_remember_sizes(&turn);
    displace(&local->position, parent, dn_xy_sub(obstacles->subject.figure.center, figure.center));
    *velocity = (dn_velocity){(float)turn.velocity.x, (float)turn.velocity.y};
}
