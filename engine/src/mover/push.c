/* What moves a mover besides itself. All of it is swept too, so that nothing is ever put through a
 * wall: where there is no room, the mover is crushed instead. */
#include "core/array.h"
#include "mover/move.h"

enum {
    MOST_WAYS = 24
};

/* A push goes along a surface only if this much of the way along it is in the push's direction. */
static const double least_headway = 0.5;

static size_t list_ways_out(const dn_obstacles *obstacles, dn_xy ways[MOST_WAYS]) {
    const double d = 0.7071067811865476;
    const dn_xy compass[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}, {-d, -d}, {d, -d}, {-d, d}, {d, d}};
    size_t count = 0;

    for (; count < DN_COUNT_OF(compass); count++) {
        ways[count] = compass[count];
    }

    for (size_t i = 0; i < arrlenu(obstacles->obstacles) && count < MOST_WAYS; i++) {
        if (dn_obstacle_overlaps(obstacles, &obstacles->obstacles[i], &ways[count])) {
            count++;
        }
    }

    return count;
}

/* How far it is along a unit vector until the subject has left all that holds it. */
static double distance_out(const dn_obstacles *obstacles, dn_xy way) {
    double distance = 0;

    for (size_t i = 0; i < arrlenu(obstacles->obstacles); i++) {
        const dn_obstacle *obstacle = &obstacles->obstacles[i];
        dn_xy point = obstacles->subject.form.center;
        dn_xy normal;
        dn_convex hull;
        dn_span span;

        if (dn_obstacle_overlaps(obstacles, obstacle, &normal) &&
            dn_obstacle_hull(obstacles, obstacle, &hull, &point) &&
            dn_convex_span(hull, &(dn_ray){point, way, 0}, &span)) {
            distance = dn_most(distance, span.leave);
        }
    }

    return distance;
}

bool dn_move_depenetrate(dn_move *move) {
    dn_obstacles *obstacles = move->obstacles;
    dn_form *form = &obstacles->subject.form;

    if (!dn_obstacles_first_overlap(obstacles)) {
        return true;
    }

    dn_xy ways[MOST_WAYS];
    size_t count = list_ways_out(obstacles, ways);
    double shortest = dn_least(2 * dn_most(form->half.x, form->half.y), DN_SWEEP_LIMIT);
    dn_xy best = {0, 0};

    for (size_t i = 0; i < count; i++) {
        dn_obstacles_cover(obstacles, dn_extent_between(form->center, form->center));

        double distance = distance_out(obstacles, ways[i]);
        dn_xy motion = dn_xy_scale(ways[i], distance);
        dn_impact impact;

        if (distance < shortest && -motion.y * move->down <= move->highest_escape &&
            !dn_obstacles_cast(obstacles, motion, &impact)) {
            shortest = distance;
            best = motion;
        }
    }

    form->center = dn_xy_add(form->center, best);
    return !dn_xy_is_zero(best);
}

/* Gains `distance` along a unit vector, by way of any gentle slopes. */
static void push_along(dn_move *move, dn_xy direction, double distance) {
    dn_xy motion = dn_xy_scale(direction, distance);
    dn_impact impact;

    for (int i = 0; i < DN_SLIDE_LIMIT && dn_move_advance(move, dn_xy_limit(motion), &impact);
         i++) {
        dn_xy along = {-impact.entry.normal.y, impact.entry.normal.x};
        double headway = dn_xy_dot(along, direction);

        dn_move_note_contact(move, &impact);
        if (fabs(headway) < least_headway) {
            return;
        }

        distance *= 1 - impact.entry.time;
        motion = dn_xy_scale(along, distance / headway);
    }
}

/* Seen from the block, the mover has gone from `origin` by its own travel less the block's shift.
 * Returns how far that takes it behind the side that it meets, or zero. */
static double overrun(dn_move *move, size_t block, dn_xy origin, dn_impact *met) {
    dn_obstacles *obstacles = move->obstacles;
    dn_xy travel = dn_xy_sub(obstacles->subject.form.center, origin);
    dn_xy motion = dn_xy_sub(travel, obstacles->blocks[block].shift);

    if (!dn_obstacles_cast_block(obstacles, block, origin, motion, met)) {
        return 0;
    }

    return met->entry.sunk - dn_xy_dot(motion, met->entry.normal);
}

/* A one-way platform passes through a mover that it cannot lift. */
static bool push(dn_move *move, size_t block, dn_xy origin) {
    dn_impact met;
    double distance = overrun(move, block, origin, &met);

    move->obstacles->subject.pusher = block;

    for (int tries = 0; distance > 0 && tries < 2; tries++) {
        dn_move_note_contact(move, &met);
        push_along(move, met.entry.normal, distance);
        distance = overrun(move, block, origin, &met);
    }

    return distance <= 0 || met.one_way;
}

/* Whether a block is the subject's ancestor, or moves with its parent as the subject does. */
static bool is_kin(const dn_obstacles *obstacles, const dn_block *block) {
    size_t own = obstacles->subject.node;

    return own != DN_NO_FAMILY_NODE &&
           (dn_node_contains(obstacles, obstacles->nodes[own].parent, block->node) ||
            dn_node_contains(obstacles, block->node, own));
}

/* A floor that moves, or is kin, takes the place of the mover's parent, so that it is carried once.
 * The game may have moved it since it stood there. */
static size_t carrier_of(dn_move *move, dn_entity floor) {
    dn_obstacles *obstacles = move->obstacles;
    size_t block = dn_block_of(obstacles, floor);
    if (block == DN_NO_BLOCK) {
        return DN_NO_BLOCK;
    }

    const dn_block *below = &obstacles->blocks[block];
    dn_xy probe = {0, 4 * obstacles->subject.tolerance * move->down};
    dn_impact impact;

    bool rides =
        (!dn_xy_is_zero(below->shift) || is_kin(obstacles, below)) &&
        dn_obstacles_cast_block(obstacles, block, obstacles->subject.form.center, probe, &impact);
    return rides ? block : DN_NO_BLOCK;
}

/* Whether the block has carried the nearest mover above the subject too. */
static bool shares_carrier(const dn_obstacles *obstacles, size_t carrier) {
    size_t own = obstacles->subject.node;
    size_t above = own == DN_NO_FAMILY_NODE ? own : obstacles->nodes[own].parent;
    size_t leader = dn_leader_of(obstacles, above);

    return leader != DN_NO_FAMILY_NODE && obstacles->nodes[leader].carrier == carrier;
}

static bool carry(dn_move *move, size_t carrier, dn_xy origin) {
    dn_xy shift = move->obstacles->blocks[carrier].shift;

    /* A parent that rides it too has the shift in its motion already. */
    move->obstacles->subject.pusher = carrier;
    dn_move_slide(move, shares_carrier(move->obstacles, carrier) ? move->inherited : shift, NULL);

    if (move->dt > 0) {
        dn_vec2 *velocity = &move->mover->floor_velocity;
        *velocity = dn_vec2_add(*velocity, dn_xy_narrow(dn_xy_scale(shift, 1 / move->dt)));
    }

    return push(move, carrier, origin);
}

/* One that stands follows the ground downhill, unless its parent lifts it. */
static void follow_parent(dn_move *move, bool stands) {
    dn_impact impact;

    dn_move_slide(move, move->inherited, NULL);

    if (stands && move->inherited.y * move->down >= 0) {
        dn_move_descend(move, fabs(move->inherited.x) * dn_move_steepest(move), &impact);
    }
}

/* A child that has yet to take its turn may not get as far as its parent would take it. */
static bool can_push(const dn_obstacles *obstacles, size_t block) {
    const dn_block *pusher = &obstacles->blocks[block];
    bool waits = pusher->yields && obstacles->nodes[pusher->node].parent != DN_NO_FAMILY_NODE;

    return block != obstacles->subject.carrier && !waits && !dn_xy_is_zero(pusher->shift);
}

/* Lets each block near the mover's way push it, in order. A push may bring later ones near. */
static bool be_pushed(dn_move *move, dn_xy origin) {
    dn_obstacles *obstacles = move->obstacles;
    const dn_form *form = &obstacles->subject.form;
    bool free = true;
    bool is_listed = false;

    for (size_t next = 0; !is_listed;) {
        dn_xy center = form->center;

        dn_tree_list(&obstacles->block_tree,
                     dn_extent_grow(dn_extent_between(origin, center), form->half), 1,
                     &obstacles->pushers);
        is_listed = true;

        for (size_t i = 0; is_listed && i < arrlenu(obstacles->pushers); i++) {
            size_t block = obstacles->pushers[i];

            if (block >= next && can_push(obstacles, block)) {
                free = push(move, block, origin) && free;
                next = block + 1;
                is_listed = dn_xy_is_zero(dn_xy_sub(form->center, center));
            }
        }
    }

    return free;
}

bool dn_move_with_solids(dn_move *move, dn_entity floor) {
    dn_obstacles *obstacles = move->obstacles;
    dn_subject *subject = &obstacles->subject;
    dn_xy origin = subject->form.center;
    bool free = true;

    subject->phase = DN_DURING_SHIFTS;
    subject->carrier = carrier_of(move, floor);

    if (subject->node != DN_NO_FAMILY_NODE) {
        obstacles->nodes[subject->node].carrier = subject->carrier;
    }

    if (subject->carrier != DN_NO_BLOCK) {
        free = carry(move, subject->carrier, origin);
    } else if (!dn_xy_is_zero(move->inherited)) {
        follow_parent(move, !dn_entity_is_null(floor));
    }

    if (obstacles->has_shifts) {
        free = be_pushed(move, origin) && free;
    }

    subject->phase = DN_AFTER_SHIFTS;
    return free;
}
