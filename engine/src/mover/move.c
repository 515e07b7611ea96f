/* Moving each mover, from its components and back to them. A mover goes after its ancestors and
 * after whatever moves its floor, and those that move solids go before the rest. */
#include "mover/move.h"

#include "core/array.h"
#include "core/float_bits.h"
#include "dunlin/query.h"
#include "transform/family.h"
#include "transform/jump.h"

#include <stdlib.h>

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
static void align_with_floor(dn_move *move) {
    const dn_obstacles *obstacles = move->obstacles;
    size_t floor = dn_block_of(obstacles, move->mover->floor.entity);
    dn_impact impact;

    if (floor != DN_NO_BLOCK) {
        double gap = obstacles->subject.form.center.x - obstacles->subject.offset.x -
                     obstacles->blocks[floor].origin.x;

        dn_move_advance(move, (dn_xy){dn_round_double(gap) - gap, 0}, &impact);
    }
}

/* All that happens to a mover before its own motion. Returns false if it is crushed. */
static bool be_moved(dn_move *move, const dn_mover *before) {
    dn_mover *mover = move->mover;

    move->obstacles->subject.phase = DN_BEFORE_SHIFTS;

    dn_xy start = move->obstacles->subject.form.center;
    bool stands = dn_move_after_resize(move, before);
    move->lift = dn_xy_sub(move->obstacles->subject.form.center, start);

    bool free = dn_move_depenetrate(move);

    if (free || stands || !dn_xy_is_zero(move->inherited)) {
        free = dn_move_with_solids(move, before->floor.entity) && free;
    }

    /* One that has grown into a ceiling stands there until it has room. */
    if (!free) {
        move->velocity = (dn_xy){0, 0};
        mover->on_floor = stands;
        mover->floor = stands ? before->floor : (dn_surface){0};
    }

    mover->crushed = mover->crushed || !free;
    return free;
}

static void simulate(dn_move *move) {
    dn_mover *mover = move->mover;
    dn_mover before = *mover;

    forget_last_step(mover);
    if (!be_moved(move, &before)) {
        return;
    }

    /* Or a sinking platform would get below its feet again. */
    move->obstacles->subject.drops = before.drop;
    if (before.drop && before.on_floor) {
        move->velocity.y += dn_most(mover->floor_velocity.y, 0);
    }

    dn_move_by_velocity(move, before.on_floor);

    if (mover->whole_pixels && mover->on_floor && mover->floor_velocity.x != 0 &&
        move->velocity.x == 0) {
        align_with_floor(move);
    }
}

/* Adds a motion in the world to a position under `parent`, which may be NULL. */
static void displace(dn_vec2 *position, const dn_family_node *parent, dn_xy travel) {
    dn_affine inverse = DN_AFFINE_IDENTITY;

    if (!parent || dn_affine_invert(parent->pose, &inverse)) {
        inverse.origin = *position;
        *position = dn_xy_narrow(dn_xy_apply(&inverse, travel));
    }
}

static const dn_family_node *parent_of(const dn_obstacles *obstacles, size_t node) {
    size_t parent = node == DN_NO_FAMILY_NODE ? DN_NO_FAMILY_NODE : obstacles->nodes[node].parent;
    return parent == DN_NO_FAMILY_NODE ? NULL : &obstacles->nodes[parent];
}

static bool is_drawn_changing_shape(const dn_registry *world, dn_entity entity) {
    if (!DN_HAS(world, entity, dn_transform)) {
        return false;
    }

    dn_affine before = dn_pose_before(world, entity);
    dn_affine now = dn_pose_now(world, entity);

    return before.x_axis.x != now.x_axis.x || before.x_axis.y != now.x_axis.y ||
           before.y_axis.x != now.y_axis.x || before.y_axis.y != now.y_axis.y;
}

/* Only a change of scale is drawn gradually. After any other change of size, a lift that glided
 * would show the mover in its floor or above it. */
static void show_lift(dn_registry *world, dn_entity entity, dn_entity floor,
                      const dn_family_node *parent, dn_xy lift) {
    dn_vec2 jump = {0, 0};

    if (!dn_xy_is_zero(lift) && !is_drawn_changing_shape(world, entity) &&
        !is_drawn_changing_shape(world, floor)) {
        displace(&jump, parent, lift);
        dn_position_jumped_by(world, entity, jump);
    }
}

static void move_one(dn_obstacles *obstacles, const dn_move_pass *pass, dn_entity entity,
                     size_t node) {
    dn_mover *mover = DN_MUT(pass->world, entity, dn_mover);
    dn_velocity *velocity = DN_MUT(pass->world, entity, dn_velocity);
    dn_transform *local = DN_MUT(pass->world, entity, dn_transform);
    const dn_family_node *parent = parent_of(obstacles, node);
    dn_affine pose = dn_affine_of(local);
    double gravity = finite_or_zero(mover->gravity);

    pose = parent ? dn_affine_multiply(parent->pose, pose) : pose;
    if (!dn_obstacles_begin(obstacles, pass->world, entity, &pose)) {
        return;
    }

    dn_xy center = obstacles->subject.form.center;
    dn_move move = {
        .obstacles = obstacles,
        .mover = mover,
        .velocity = {finite_or_zero(velocity->x), finite_or_zero(velocity->y)},
        .highest_escape = INFINITY,
        .dt = pass->dt,
        .down = (gravity > 0) - (gravity < 0),
    };

    /* It starts from where it was before its parent moved, so that this is swept too. */
    if (parent) {
        move.inherited =
            dn_travel_between(dn_xy_apply(&parent->previous, dn_xy_of(local->position)),
                              dn_xy_apply(&parent->pose, dn_xy_of(local->position)));
    }

    obstacles->subject.form.center = dn_xy_sub(center, move.inherited);

    if (pass->is_late) {
        dn_mover before = *mover;
        be_moved(&move, &before);
    } else {
        simulate(&move);
        mover->air_time = mover->on_floor ? 0 : mover->air_time + pass->dt;
    }

    dn_move_remember_sizes(&move);
    show_lift(pass->world, entity, mover->floor.entity, parent, move.lift);
    displace(&local->position, parent, dn_xy_sub(obstacles->subject.form.center, center));
    *velocity = (dn_velocity){(float)move.velocity.x, (float)move.velocity.y};
}

static int compare_queued(const void *first, const void *second) {
    const dn_queued *a = first;
    const dn_queued *b = second;

    if (a->depth != b->depth) {
        return a->depth > b->depth ? -1 : 1;
    }

    return (a->entity.index > b->entity.index) - (a->entity.index < b->entity.index);
}

/* The lowest goes first, so that each one of a pile lands on the one below. */
static void queue_nodes(dn_obstacles *obstacles, const dn_registry *world) {
    arrclear(obstacles->queue);

    for (size_t i = 0; i < arrlenu(obstacles->nodes); i++) {
        const dn_family_node *node = &obstacles->nodes[i];

        if (node->leader == i) {
            double y = node->block == DN_NO_BLOCK ? node->pose.origin.y
                                                  : obstacles->blocks[node->block].form.center.y;
            double depth = DN_GET(world, node->entity, dn_mover)->gravity < 0 ? -y : y;
            bool is_early = node->has_blocks && isfinite(depth);

            arrput(obstacles->queue, ((dn_queued){node->entity, i, is_early ? depth : -INFINITY}));
        }
    }

    if (arrlenu(obstacles->queue) > 1) {
        qsort(obstacles->queue, arrlenu(obstacles->queue), sizeof(dn_queued), compare_queued);
    }
}

/* Puts the mover that moves a node on the stack, unless it has been there. */
static bool schedule_leader(dn_obstacles *obstacles, size_t node) {
    size_t leader = dn_leader_of(obstacles, node);

    if (leader == DN_NO_FAMILY_NODE || obstacles->nodes[leader].is_scheduled) {
        return false;
    }

    obstacles->nodes[leader].is_scheduled = true;
    arrput(obstacles->stack, leader);
    return true;
}

/* With a stack of its own, since a chain or a pile may be of any height. */
static void move_after_its_leaders(dn_obstacles *obstacles, const dn_move_pass *pass,
                                   size_t mover) {
    schedule_leader(obstacles, mover);

    while (arrlenu(obstacles->stack) > 0) {
        const dn_family_node *top = &obstacles->nodes[arrlast(obstacles->stack)];

        if (!schedule_leader(obstacles, top->parent) && !schedule_leader(obstacles, top->support)) {
            size_t node = arrpop(obstacles->stack);

            move_one(obstacles, pass, top->entity, node);
            dn_node_moved(obstacles, pass->world, node);
        }
    }
}

void dn_move_all(dn_obstacles *obstacles, const dn_move_pass *pass) {
    queue_nodes(obstacles, pass->world);

    for (size_t i = 0; i < arrlenu(obstacles->queue); i++) {
        move_after_its_leaders(obstacles, pass, obstacles->queue[i].node);
    }

    for (dn_iter it = DN_QUERY(pass->world, DN_WITH(dn_mover)); dn_iter_each(&it);) {
        if (dn_node_of(obstacles, it.entity) == DN_NO_FAMILY_NODE) {
            move_one(obstacles, pass, it.entity, DN_NO_FAMILY_NODE);
        }
    }
}
