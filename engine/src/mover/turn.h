/* One mover's part of a step. */
#ifndef DUNLIN_MOVER_TURN_H
#define DUNLIN_MOVER_TURN_H

#include "mover/obstacles.h"

enum {
    DN_SLIDE_LIMIT = 8 /* surfaces that one motion follows */
};

/* A turn for every mover. */
typedef struct dn_round {
    dn_registry *world;
    float dt;
    bool is_late; /* they have moved in this step already, and are only carried and pushed */
} dn_round;

typedef struct dn_turn {
    dn_obstacles *obstacles; /* whose subject is the mover */
    dn_mover *mover;
    dn_xy velocity;
    dn_xy offset;          /* of its centre from its origin, in the world */
    dn_xy inherited;       /* how far its ancestors' motion would take it */
    double highest_escape; /* the most that it may rise to get out of something */
    double dt;
    double down; /* the sign of gravity, or zero */
} dn_turn;

typedef enum dn_side {
    DN_FLOOR,
    DN_WALL,
    DN_CEILING,
} dn_side;

/* round.c: gives the turns, in a obstacles that has just been listed. */
void dn_round_play(dn_obstacles *obstacles, const dn_round *round);

/* turn.c: takes one. `relative` may be DN_NO_RELATIVE. */
void dn_turn_take(dn_obstacles *obstacles, const dn_round *round, dn_entity entity,
                  size_t relative);

/* footing.c: makes up for a change of size since `before`. Returns whether there was one, and the
 * mover still stands. */
bool dn_turn_keep_footing(dn_turn *turn, const dn_mover *before);
void dn_turn_remember_sizes(dn_turn *turn);

/* slide.c */

/* Goes straight as far as it can, and returns whether something stopped it. */
bool dn_turn_advance(dn_turn *turn, dn_xy motion, dn_impact *impact);

/* Goes down to a floor that is within `depth`, or else stays. */
bool dn_turn_descend(dn_turn *turn, double depth, dn_impact *impact);

/* The gradient of the steepest floor. */
double dn_turn_steepest(const dn_turn *turn);

/* Tells the mover what it has met. */
dn_side dn_turn_note(dn_turn *turn, const dn_impact *impact);

/* Keeps the part of a motion that runs along each surface. `velocity` may be NULL. */
void dn_turn_glide(dn_turn *turn, dn_xy motion, dn_xy *velocity);

/* The mover's own motion. */
void dn_turn_move(dn_turn *turn, bool was_on_floor);

/* shove.c: what happens to a mover before that. Each returns false if it is left inside something.
 */

/* Takes it out of whatever it began the step in. */
bool dn_turn_escape(dn_turn *turn);

/* Lets its floor or its parent carry it, and the solids that have moved push it.
 * `floor` is what it stood on. */
bool dn_turn_yield(dn_turn *turn, dn_entity floor);

#endif
