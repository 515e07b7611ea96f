/* A mover's own motion: gliding when seen from above, and walking and flying under gravity. */
#include "mover/move.h"

#include "core/min_max.h"

/* A walk feels for the ground after each stride, so that it follows crests and dips at speed. */
static const double stride = 4;
static const double most_strides = 256;

static dn_xy *center_of(dn_move *move) {
    return &move->obstacles->subject.form.center;
}

static dn_side side_of(const dn_move *move, dn_xy normal) {
    double cosine = move->obstacles->subject.floor_cosine;
    double upward = -normal.y * move->down;

    return upward >= cosine ? DN_FLOOR : (upward <= -cosine ? DN_CEILING : DN_WALL);
}

/* Undoes the little that the tolerance let it sink. On a floor it rises straight, or it would
 * creep down slopes. */
static void resurface(dn_move *move, const dn_crossing *entry, dn_xy travel) {
    double depth = entry->sunk - dn_xy_dot(travel, entry->normal);
    bool on_floor = side_of(move, entry->normal) == DN_FLOOR;
    dn_xy lift = on_floor ? (dn_xy){0, depth / entry->normal.y} : dn_xy_scale(entry->normal, depth);
    dn_impact above;

    if (depth > 1e-9 && !dn_obstacles_cast(move->obstacles, lift, &above)) {
        *center_of(move) = dn_xy_add(*center_of(move), lift);
    }
}

bool dn_move_advance(dn_move *move, dn_xy motion, dn_impact *impact) {
    bool stopped = dn_obstacles_cast(move->obstacles, motion, impact);
    dn_xy travel = dn_xy_scale(motion, impact->entry.time);

    *center_of(move) = dn_xy_add(*center_of(move), travel);
    if (stopped) {
        resurface(move, &impact->entry, travel);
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

dn_side dn_move_note_contact(dn_move *move, const dn_impact *impact) {
    dn_side side = side_of(move, impact->entry.normal);

    if (side != DN_FLOOR) {
        note_as(move->mover, side, impact->surface);
    }

    return side;
}

static void land(dn_move *move, const dn_impact *impact) {
    note_as(move->mover, DN_FLOOR, impact->surface);
    move->velocity.y = 0;
}

static dn_xy clipped(dn_xy v, dn_xy normal) {
    return dn_xy_sub(v, dn_xy_scale(normal, dn_least(dn_xy_dot(v, normal), 0)));
}

/* Whether a motion got nowhere, and the next would only go back into the surface before. */
static bool is_wedged(const dn_move *move, dn_xy travel, dn_xy next, dn_xy last_normal) {
    return dn_xy_length(travel) < move->obstacles->subject.tolerance &&
           dn_xy_dot(next, last_normal) < -1e-9;
}

void dn_move_slide(dn_move *move, dn_xy motion, dn_xy *velocity) {
    dn_xy wish = motion;
    dn_xy last_normal = {0, 0};
    dn_xy kept = velocity ? *velocity : (dn_xy){0, 0};
    dn_xy wished = kept;
    dn_impact impact;

    for (int i = 0; i < DN_SLIDE_LIMIT && dn_move_advance(move, motion, &impact); i++) {
        dn_xy travel = dn_xy_scale(motion, impact.entry.time);
        dn_xy normal = impact.entry.normal;

        /* Clipping the wish, not the last slide, keeps a curve from bending it. */
        wish = dn_xy_scale(wish, 1 - impact.entry.time);
        motion = clipped(wish, normal);
        kept = clipped(wished, normal);
        dn_move_note_contact(move, &impact);

        if (is_wedged(move, travel, motion, last_normal)) {
            kept = (dn_xy){0, 0};
            break;
        }

        last_normal = normal;
    }

    if (velocity) {
        *velocity = kept;
    }
}

/* Drops the share of the wish that a surface stops, and returns the way along it for the rest. A
 * floor or a ceiling keeps the speed across, and a wall keeps the speed of rising or falling. */
static dn_xy deflect(dn_move *move, const dn_impact *impact, dn_xy *wish) {
    dn_xy normal = impact->entry.normal;
    dn_side side = dn_move_note_contact(move, impact);

    if (side == DN_WALL) {
        wish->x = wish->x * normal.x < 0 ? 0 : wish->x;
        move->velocity.x = move->velocity.x * normal.x < 0 ? 0 : move->velocity.x;
    } else if (move->velocity.y * normal.y <= 0) {
        wish->y = 0;
        move->velocity.y = 0;
    }

    if (dn_xy_dot(*wish, normal) >= 0) {
        return *wish;
    }

    return side == DN_WALL ? (dn_xy){-wish->y * normal.y / normal.x, wish->y}
                           : (dn_xy){wish->x, -wish->x * normal.x / normal.y};
}

/* Ends a fall at the first floor, and returns how far it had yet to go across. */
static double fly(dn_move *move, dn_xy wish, bool lands) {
    dn_xy motion = wish;
    dn_xy last_normal = {0, 0};
    dn_impact impact;

    for (int i = 0; i < DN_SLIDE_LIMIT && dn_move_advance(move, motion, &impact); i++) {
        dn_xy travel = dn_xy_scale(motion, impact.entry.time);
        bool falling = lands && move->velocity.y * move->down >= 0;

        wish = dn_xy_scale(wish, 1 - impact.entry.time);
        if (falling && side_of(move, impact.entry.normal) == DN_FLOOR) {
            land(move, &impact);
            return wish.x;
        }

        motion = deflect(move, &impact, &wish);
        if (is_wedged(move, travel, motion, last_normal)) {
            /* Between two steep slopes it stands, or it could never jump out. */
            if (wish.y * move->down > 0) {
                land(move, &impact);
            }

            move->velocity = (dn_xy){0, wish.y != 0 ? 0 : move->velocity.y};
            break;
        }

        last_normal = impact.entry.normal;
    }

    return 0;
}

bool dn_move_descend(dn_move *move, double depth, dn_impact *impact) {
    dn_xy start = *center_of(move);
    dn_xy probe = {0, (depth + 4 * move->obstacles->subject.tolerance) * move->down};

    if (dn_move_advance(move, dn_xy_limit(probe), impact) &&
        side_of(move, impact->entry.normal) == DN_FLOOR) {
        return true;
    }

    *center_of(move) = start;
    return false;
}

static bool find_floor(dn_move *move, double depth) {
    dn_impact impact;
    bool found = dn_move_descend(move, depth, &impact);

    if (found) {
        land(move, &impact);
    }

    return found;
}

double dn_move_steepest(const dn_move *move) {
    double cosine = move->obstacles->subject.floor_cosine;
    return sqrt(1 - cosine * cosine) / cosine;
}

static double step_height(const dn_move *move) {
    return move->mover->step_height > 0 ? dn_fmin_double(move->mover->step_height, DN_SWEEP_LIMIT)
                                        : 0;
}

/* Up, across and down. It stays unless that takes it the whole way, to a floor. */
static bool climb_step(dn_move *move, double across) {
    dn_xy start = *center_of(move);
    dn_impact impact;

    dn_move_advance(move, (dn_xy){0, -step_height(move) * move->down}, &impact);
    if (!dn_move_advance(move, (dn_xy){across, 0}, &impact) &&
        find_floor(move, fabs(center_of(move)->y - start.y))) {
        return true;
    }

    *center_of(move) = start;
    return false;
}

static void take_stride(dn_move *move, double across) {
    dn_xy start = *center_of(move);
    dn_mover before = *move->mover;
    double speed = move->velocity.x;

    fly(move, (dn_xy){across, 0}, false);
    if (move->velocity.x == speed || step_height(move) == 0) {
        return;
    }

    if (climb_step(move, start.x + across - center_of(move)->x)) {
        move->mover->on_wall = before.on_wall;
        move->mover->wall = before.wall;
        move->velocity.x = speed;
    }
}

/* Follows the ground until it ends, and returns how far it then had yet to go. */
static double walk(dn_move *move, double across) {
    double steepest = dn_move_steepest(move);
    int strides = (int)dn_most(1, dn_least(ceil(fabs(across) / stride), most_strides));
    double each = across / strides;

    for (int left = strides - 1; left >= 0; left--) {
        double start = center_of(move)->y;

        take_stride(move, each);
        double rise = dn_most((start - center_of(move)->y) * move->down, 0);
        bool stopped = move->velocity.x == 0;

        if (!find_floor(move, rise + dn_most(fabs(each) * steepest, step_height(move)))) {
            move->mover->on_floor = false;
            move->mover->floor = (dn_surface){0};
            return stopped ? 0 : each * left;
        }

        if (stopped) {
            break;
        }
    }

    return 0;
}

static void add_gravity(dn_move *move) {
    const dn_mover *mover = move->mover;
    double falling = move->velocity.y * move->down;
    double faster = falling + fabs((double)mover->gravity) * move->dt;

    faster = dn_least(faster, dn_most(dn_max_fall_of(mover), falling));
    move->velocity.y = faster * move->down;
}

static void fall(dn_move *move, double across) {
    const dn_subject *subject = &move->obstacles->subject;

    add_gravity(move);
    dn_xy motion = dn_xy_limit((dn_xy){across, move->velocity.y * move->dt});

    /* However weak gravity is, a drop must take it past the top. */
    if (subject->drops && motion.y >= 0) {
        motion.y = dn_most(motion.y, 4 * subject->tolerance);
    }

    double rest = fly(move, motion, true);
    if (rest != 0) {
        fly(move, (dn_xy){walk(move, rest), 0}, false);
    }
}

void dn_move_by_velocity(dn_move *move, bool was_on_floor) {
    dn_xy motion = dn_xy_limit(dn_xy_scale(move->velocity, move->dt));

    if (move->down == 0) {
        dn_move_slide(move, motion, &move->velocity);
        return;
    }

    /* A velocity of its own, up or down, takes it off the ground. */
    if (was_on_floor && move->velocity.y == 0) {
        motion.x = walk(move, motion.x);
    }

    if (!move->mover->on_floor) {
        fall(move, motion.x);
    }
}
