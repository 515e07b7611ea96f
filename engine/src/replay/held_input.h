/* A recording holds only changes of input. Its writer and its reader each keep the input that the
 * lines so far imply, by these same rules. */
#ifndef DUNLIN_REPLAY_HELD_INPUT_H
#define DUNLIN_REPLAY_HELD_INPUT_H

#include "dunlin/scene.h"
#include "input/drive.h"
#include "replay/record.h"

/* All zero is how a run starts. */
typedef struct dn_held_input {
    dn_input_frame frame;
    dn_vec2 world[DN_SCENE_LIMIT]; /* the pointer in each scene of the stack */
    dn_vec2 finger_world[DN_SCENE_LIMIT][DN_FINGER_LIMIT];
} dn_held_input;

/* Moves on a tick: what was held stays so, and all else is over. */
void dn_held_input_age(dn_held_input *held);

/* Takes a record of the pointer, pads, an action or a finger, and ignores the rest. */
void dn_held_input_apply(dn_held_input *held, const dn_record *record);

/* Gives a record that brings `held` nearer to `frame`, or returns false once they agree. */
bool dn_held_input_next_change(const dn_held_input *held, const dn_input_frame *frame,
                               dn_record *change);

/* Whether two points are the same to the bit, as a replay needs them. */
bool dn_same_point(dn_vec2 a, dn_vec2 b);

#endif
