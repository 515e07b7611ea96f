/* The inside of a scene's dn_input. */
#ifndef DUNLIN_INPUT_INPUT_H
#define DUNLIN_INPUT_INPUT_H

#include "input/controls.h"

/* One player's use of one action. */
typedef struct dn_action_state {
    /* Fed, and waiting for a step. */
    dn_press_values values;
    dn_vec2 wheel;
    dn_latch latch;
    bool held_in_step; /* as of the last step, whatever has happened in a pause since */

    /* What this step sees. */
    uint8_t phases;     /* a bit for each dn_action_phase */
    uint32_t press_age; /* in steps, counting this one; zero if there is no press to take */
    dn_vec2 step_value;
} dn_action_state;

typedef struct dn_pointer {
    dn_vec2 screen;
    dn_vec2 world;
    uint32_t is_free;
} dn_pointer;

/* Snapshots copy these bytes, so there are no pointers and no padding. */
typedef struct dn_input_data {
    dn_id set;
    dn_pointer pointer;
    dn_pointer pointer_at_press; /* of the first button since the last step */
    uint32_t has_press;
    uint32_t pads;
    uint32_t unused; /* in place of padding */
    dn_scene_fingers fingers;
    dn_action_state actions[DN_ACTION_LIMIT][DN_PLAYER_LIMIT];
} dn_input_data;

/* A dn_input is one player's view of what a scene's players share. */
struct dn_input {
    struct dn_scene_input *scene;
    int player;
};

typedef struct dn_scene_input {
    dn_controls *controls;
    dn_bus *bus;
    dn_input views[DN_PLAYER_LIMIT];
    bool has_chosen_set;
    dn_input_data data;
} dn_scene_input;

static inline uint8_t dn_phase_bit(dn_action_phase phase) {
    return (uint8_t)(1U << phase);
}

#endif
