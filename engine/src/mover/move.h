/* Moving one mover in one step. A dn_move is the working state that move.c, resize.c, push.c and
 * slide.c share while they do so. */
#ifndef DUNLIN_MOVER_MOVE_H
#define DUNLIN_MOVER_MOVE_H

#include "mover/obstacles.h"

enum {
    DN_SLIDE_LIMIT = 8 /* surfaces that one motion follows */
};

/* One pass over all the movers. */
typedef struct dn_move_pass {
    dn_registry *world;
    float dt;
    bool is_late; /* they have moved in this step already, and are only carried and pushed */
} dn_move_pass;

typedef struct dn_move {
    dn_obstacles *obstacles; /* whose subject is the mover */
    dn_mover *mover;
    dn_xy velocity;
    dn_xy inherited;       /* how far its ancestors' motion would take it */
    dn_xy lift;            /* how far a change of size has moved it */
    double highest_escape; /* the most that it may rise to get out of something */
    double dt;
    double down; /* the sign of gravity, or zero */
} dn_move;

typedef enum dn_side {
    DN_FLOOR,
    DN_WALL,
    DN_CEILING,
} dn_side;

/* move.c: moves every mover, against obstacles that have just been listed. */
void dn_move_all(dn_obstacles *obstacles, const dn_move_pass *pass);

/* resize.c: makes up for a change of size since `before`. Returns whether there was one, and the
 * mover still stands. */
bool dn_move_after_resize(dn_move *move, const dn_mover *before);
void dn_move_remember_sizes(dn_move *move);

/* slide.c */

/* Goes straight as far as it can, and returns whether something stopped it. */
bool dn_move_advance(dn_move *move, dn_xy motion, dn_impact *impact);

/* Goes down to a floor that is within `depth`, or else stays. */
bool dn_move_descend(dn_move *move, double depth, dn_impact *impact);

/* The gradient of the steepest floor. */
double dn_move_steepest(const dn_move *move);

/* Tells the mover what it has met. */
dn_side dn_move_note_contact(dn_move *move, const dn_impact *impact);

/* Keeps the share of a motion that runs along each surface. `velocity` may be NULL. */
void dn_move_slide(dn_move *move, dn_xy motion, dn_xy *velocity);

/* The mover's own motion. */
void dn_move_by_velocity(dn_move *move, bool was_on_floor);

/* push.c: what happens to a mover before that. Each returns false if it is left inside something.
 */

/* Takes it out of whatever it began the step in. */
bool dn_move_depenetrate(dn_move *move);

/* Lets its floor or its parent carry it, and the solids that have moved push it.
 * `floor` is what it stood on. */
bool dn_move_with_solids(dn_move *move, dn_entity floor);

#endif
