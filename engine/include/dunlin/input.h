/* A scene's view of the player: named actions, by polling or as signals on its bus.
 *
 *     if (dn_input_pressed(scene->input, "jump")) { ... }
 *     dn_vec2 heading = dn_input_vector(scene->input, "move");
 *
 * Exactly one step sees each press. An unknown action is reported once, and reads as idle.
 * controls.h defines the actions. */
#ifndef DUNLIN_INPUT_H
#define DUNLIN_INPUT_H

#include "dunlin/type.h"

DN_BEGIN_API

typedef struct dn_input dn_input;

typedef enum dn_action_phase {
    DN_ACTION_PRESSED = 0,
    DN_ACTION_HELD = 1, /* in every step that the action is down, the first included */
    DN_ACTION_RELEASED = 2,
} dn_action_phase;

/* Emitted on the scene's bus at the start of a step. One that a listener consumes is hidden from
 * polling too. */
typedef struct dn_action_signal {
    dn_id action;
    dn_action_phase phase;
    int player;
    dn_vec2 value; /* a button or an axis uses only x */
    bool paused;   /* the scene's time stands still, so no step follows */
} dn_action_signal;

DN_TYPE_DECLARE(dn_action_signal);

bool dn_action_is(const dn_action_signal *signal, const char *action, dn_action_phase phase);

/* A tap shorter than a step is pressed and released, but not held. */
bool dn_input_pressed(const dn_input *input, const char *action);
bool dn_input_held(const dn_input *input, const char *action);
bool dn_input_released(const dn_input *input, const char *action);

/* From -1 to 1, or from 0 to 1 for a button. The wheel adds its notches, to one step. */
float dn_input_axis(const dn_input *input, const char *action);

/* No longer than 1, apart from the wheel's notches. Down is positive. */
dn_vec2 dn_input_vector(const dn_input *input, const char *action);

/* Whether the action was pressed within the last `steps` steps, counting this one. Taking the
 * press also uses it up, so that one press makes one jump. */
bool dn_input_buffered(const dn_input *input, const char *action, int steps);
bool dn_input_take(dn_input *input, const char *action, int steps);

/* The pointer in logical screen pixels, and through the scene's camera. */
dn_vec2 dn_input_pointer(const dn_input *input);
dn_vec2 dn_input_pointer_world(const dn_input *input);

/* Whether the pointer is in the window and over no widget. */
bool dn_input_pointer_free(const dn_input *input);

enum {
    DN_FINGER_LIMIT = 32 /* in one step, those that have just lifted included */
};

/* A finger on the screen that the UI did not take. */
typedef struct dn_finger {
    int id;         /* the same until it lifts; a scene counts them from 1 */
    dn_vec2 screen; /* in logical pixels; while `pressed`, where it landed */
    dn_vec2 world;  /* through the scene's camera */
    dn_vec2 start;  /* where it landed on the screen */
    dn_vec2 motion; /* on the screen, since the last step */
    bool pressed, held, released;
    bool cancelled; /* `released` without lifting: the scene was covered, or the focus lost */
} dn_finger;

/* This step's fingers, in the order in which they landed. An index out of range gives all zeros. */
int dn_input_finger_count(const dn_input *input);
dn_finger dn_input_finger(const dn_input *input, int index);

/* A scene's input is player 0's. This gives another player's, which lives as long and serves every
 * call here. Returns NULL unless `player` is from 0 to 7. */
dn_input *dn_input_player(dn_input *input, int player);

bool dn_input_has_pad(const dn_input *input);

/* Shakes the pad that the player is using, if any. `low` and `high` are the strengths of its heavy
 * and its light motor, from 0 to 1. It replaces any earlier rumble, so zeros stop one. */
void dn_input_rumble(dn_input *input, float low, float high, float seconds);

/* The scene hears the actions of this set, and those that are in no set. It starts with none, as
 * after NULL. Actions that drop out are released. Refused if no action is in the set. */
bool dn_input_use_set(dn_input *input, const char *set);

DN_END_API

#endif
