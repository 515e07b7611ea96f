/* A mover's own motion: gliding when seen from above, and walking and flying under gravity. */
#include "mover/turn.h"

/* A walk feels for the ground after each stride, so that it follows crests and dips at speed. */
static const double stride = 4;
static const double most_strides = 256;

static dn_xy *center_of(dn_turn *turn) {
    return &turn->obstacles->subject.figure.center;
}

static dn_side side_of(const dn_turn *turn, dn_xy normal) {
    double cosine = turn->obstacles->subject.floor_cosine;
    double upward = -normal.y * turn->down;

    return upward >= cosine ? DN_FLOOR : (upward <= -cosine ? DN_CEILING : DN_WALL);
}

/* Undoes the little that the tolerance let it sink. On a floor it rises straight, or it would
 * creep down slopes. */
static void resurface(dn_turn *turn, const dn_crossing *entry, dn_xy travel) {
    double depth = entry->sunk - dn_xy_dot(travel, entry->normal);
    bool on_floor = side_of(turn, entry->normal) == DN_FLOOR;
    dn_xy lift = on_floor ? (dn_xy){0, depth / entry->normal.y} : dn_xy_scale(entry->normal, depth);
    dn_impact above;

    if (depth > 1e-9 && !dn_obstacles_cast(turn->obstacles, lift, &above)) {
        *center_of(turn) = dn_xy_add(*center_of(turn), lift);
    }
}

bool dn_turn_advance(dn_turn *turn, dn_xy motion, dn_impact *impact) {
    bool stopped = dn_obstacles_cast(turn->obstacles, motion, impact);
    dn_xy travel = dn_xy_scale(motion, impact->entry.time);

    *center_of(turn) = dn_xy_add(*center_of(turn), travel);
    if (stopped) {
        resurface(turn, &impact->entry, travel);
    }

    return stopped;
}

static void note_as(dn_mover *mover, dn_side side, dn_surface surface) {
    if (side == DN_FLOOR) {
        mover->on_floor = true;
        mover->floor = surface;
    } else if (side == DN_WALL) {
        mover->on_wall = true;
        mover->wall = surface;
    } else {
        mover->on_ceiling = true;
        mover->ceiling = surface;
    }
}

dn_side dn_turn_note(dn_turn *turn, const dn_impact *impact) {
    dn_side side = side_of(turn, impact->entry.normal);

    if (side != DN_FLOOR) {
        note_as(turn->mover, side, impact->surface);
    }

    return side;
}

static void land(dn_turn *turn, const dn_impact *impact) {
    note_as(turn->mover, DN_FLOOR, impact->surface);
    turn->velocity.y = 0;
}

static dn_xy clipped(dn_xy v, dn_xy normal) {
    return dn_xy_sub(v, dn_xy_scale(normal, dn_least(dn_xy_dot(v, normal), 0)));
}

/* Whether a motion got nowhere, and the next would only go back into the surface before. */
static bool is_wedged(const dn_turn *turn, dn_xy travel, dn_xy next, dn_xy last_normal) {
    return dn_xy_length(travel) < turn->obstacles->subject.tolerance &&
           dn_xy_dot(next, last_normal) < -1e-9;
}

void dn_turn_glide(dn_turn *turn, dn_xy motion, dn_xy *velocity) {
    dn_xy wish = motion;
    dn_xy last_normal = {0, 0};
    dn_xy kept = velocity ? *velocity : (dn_xy){0, 0};
    dn_xy wished = kept;
    dn_impact impact;

    for (int i = 0; i < DN_SLIDE_LIMIT && dn_turn_advance(turn, motion, &impact); i++) {
        dn_xy travel = dn_xy_scale(motion, impact.entry.time);
        dn_xy normal = impact.entry.normal;

        /* Clipping the wish, not the last slide, keeps a curve from steering it. */
        wish = dn_xy_scale(wish, 1 - impact.entry.time);
        motion = clipped(wish, normal);
        kept = clipped(wished, normal);
        dn_turn_note(turn, &impact);

        if (is_wedged(turn, travel, motion, last_normal)) {
            kept = (dn_xy){0, 0};
            break;
        }

        last_normal = normal;
    }

    if (velocity) {
        *velocity = kept;
    }
}

/* Drops the part of the wish that a surface stops, and returns the way along it for the rest. A
 * floor or a ceiling keeps the speed across, and a wall keeps the speed of rising or falling. */
static dn_xy deflect(dn_turn *turn, const dn_impact *impact, dn_xy *wish) {
    dn_xy normal = impact->entry.normal;
    dn_side side = dn_turn_note(turn, impact);

    if (side == DN_WALL) {
        wish->x = wish->x * normal.x < 0 ? 0 : wish->x;
        turn->velocity.x = turn->velocity.x * normal.x < 0 ? 0 : turn->velocity.x;
    } else if (turn->velocity.y * normal.y <= 0) {
        wish->y = 0;
        turn->velocity.y = 0;
    }

    if (dn_xy_dot(*wish, normal) >= 0) {
        return *wish;
    }

    return side == DN_WALL ? (dn_xy){-wish->y * normal.y / normal.x, wish->y}
                           : (dn_xy){wish->x, -wish->x * normal.x / normal.y};
}

/* Ends a fall at the first floor, and returns how far it had yet to go across. */
static double fly(dn_turn *turn, dn_xy wish, bool lands) {
    dn_xy motion = wish;
    dn_xy last_normal = {0, 0};
    dn_impact impact;

    for (int i = 0; i < DN_SLIDE_LIMIT && dn_turn_advance(turn, motion, &impact); i++) {
        dn_xy travel = dn_xy_scale(motion, impact.entry.time);
        bool falling = lands && turn->velocity.y * turn->down >= 0;

        wish = dn_xy_scale(wish, 1 - impact.entry.time);
        if (falling && side_of(turn, impact.entry.normal) == DN_FLOOR) {
            land(turn, &impact);
            return wish.x;
        }

        motion = deflect(turn, &impact, &wish);
        if (is_wedged(turn, travel, motion, last_normal)) {
            /* Between two steep slopes it stands, or it could never jump out. */
            if (wish.y * turn->down > 0) {
                land(turn, &impact);
            }

            turn->velocity = (dn_xy){0, wish.y != 0 ? 0 : turn->velocity.y};
            break;
        }

        last_normal = impact.entry.normal;
    }

    return 0;
}

bool dn_turn_descend(dn_turn *turn, double depth, dn_impact *impact) {
    dn_xy start = *center_of(turn);
    dn_xy probe = {0, (depth + 4 * turn->obstacles->subject.tolerance) * turn->down};

    if (dn_turn_advance(turn, dn_xy_limit(probe), impact) &&
        side_of(turn, impact->entry.normal) == DN_FLOOR) {
        return true;
    }

    *center_of(turn) = start;
    return false;
}

static bool find_floor(dn_turn *turn, double depth) {
    dn_impact impact;
    bool found = dn_turn_descend(turn, depth, &impact);

    if (found) {
        land(turn, &impact);
    }

    return found;
}

double dn_turn_steepest(const dn_turn *turn) {
    double cosine = turn->obstacles->subject.floor_cosine;
    return sqrt(1 - cosine * cosine) / cosine;
}

static double step_height(const dn_turn *turn) {
    return turn->mover->step_height > 0 ? fmin(turn->mover->step_height, DN_SWEEP_LIMIT) : 0;
}

/* Up, across and down. It stays unless that takes it the whole way, to a floor. */
static bool climb_step(dn_turn *turn, double across) {
    dn_xy start = *center_of(turn);
    dn_impact impact;

    dn_turn_advance(turn, (dn_xy){0, -step_height(turn) * turn->down}, &impact);
    if (!dn_turn_advance(turn, (dn_xy){across, 0}, &impact) &&
        find_floor(turn, fabs(center_of(turn)->y - start.y))) {
        return true;
    }

    *center_of(turn) = start;
    return false;
}

static void take_stride(dn_turn *turn, double across) {
    dn_xy start = *center_of(turn);
    dn_mover before = *turn->mover;
    double speed = turn->velocity.x;

    fly(turn, (dn_xy){across, 0}, false);
    if (turn->velocity.x == speed || step_height(turn) == 0) {
        return;
    }

    if (climb_step(turn, start.x + across - center_of(turn)->x)) {
        turn->mover->on_wall = before.on_wall;
        turn->mover->wall = before.wall;
        turn->velocity.x = speed;
    }
}

/* Follows the ground until it ends, and returns how far it then had yet to go. */
static double walk(dn_turn *turn, double across) {
    double steepest = dn_turn_steepest(turn);
    int strides = (int)dn_most(1, dn_least(ceil(fabs(across) / stride), most_strides));
    double each = across / strides;

    for (int left = strides - 1; left >= 0; left--) {
        double start = center_of(turn)->y;

        take_stride(turn, each);
        double rise = dn_most((start - center_of(turn)->y) * turn->down, 0);
        bool stopped = turn->velocity.x == 0;

        if (!find_floor(turn, rise + dn_most(fabs(each) * steepest, step_height(turn)))) {
            turn->mover->on_floor = false;
            turn->mover->floor = (dn_surface){0};
            return stopped ? 0 : each * left;
        }

        if (stopped) {
            break;
        }
    }

    return 0;
}

static void add_gravity(dn_turn *turn) {
    const dn_mover *mover = turn->mover;
    double falling = turn->velocity.y * turn->down;
    double faster = falling + fabs((double)mover->gravity) * turn->dt;

    if (mover->max_fall > 0) {
        faster = dn_least(faster, dn_most(mover->max_fall, falling));
    }

    turn->velocity.y = faster * turn->down;
}

static void fall(dn_turn *turn, double across) {
    const dn_subject *subject = &turn->obstacles->subject;

    add_gravity(turn);
    dn_xy motion = dn_xy_limit((dn_xy){across, turn->velocity.y * turn->dt});

    /* However weak gravity is, a drop must take it past the top. */
    if (subject->drops && motion.y >= 0) {
        motion.y = dn_most(motion.y, 4 * subject->tolerance);
    }

    double rest = fly(turn, motion, true);
    if (rest != 0) {
        fly(turn, (dn_xy){walk(turn, rest), 0}, false);
    }
}

void dn_turn_move(dn_turn *turn, bool was_on_floor) {
    dn_xy motion = dn_xy_limit(dn_xy_scale(turn->velocity, turn->dt));

    if (turn->down == 0) {
        dn_turn_glide(turn, motion, &turn->velocity);
        return;
    }

    /* A velocity of its own, up or down, takes it off the ground. */
    if (was_on_floor && turn->velocity.y == 0) {
        motion.x = walk(turn, motion.x);
    }

    if (!turn->mover->on_floor) {
        fall(turn, motion.x);
    }
}
