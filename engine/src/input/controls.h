/* The inside of dn_controls, shared by the files that define, drive and rebind it. */
#ifndef DUNLIN_INPUT_CONTROLS_H
#define DUNLIN_INPUT_CONTROLS_H

#include "core/id_map.h"
#include "input/action.h"
#include "input/drive.h"
#include "input/fingers.h"
#include "input/pads.h"

struct dn_controls {
    dn_action *actions[DN_ACTION_LIMIT];
    int action_count;
    dn_id_map by_id;
    dn_id_map reported;   /* unknown names */
    dn_control **playing; /* every control of the players now in the game */
    float dead_zone;      /* for actions that give none */

    struct json_t *unclaimed; /* saved changes that no control has taken in whole */
    struct json_t *dropped;   /* those of them that a reset has ended since the last save */
    uint64_t change_count;

    dn_pads pads;
    dn_device last_device;        /* for prompts, and never for play */
    bool keys_down[DN_KEY_LIMIT]; /* whose press the UI left to the game */
    uint8_t modifier_keys;        /* a bit for each key from DN_KEY_LEFT_CTRL on */
    dn_vec2 wheel_remainder;
    dn_vec2 pointer;
    dn_vec2 click; /* where the first click since the last tick was */
    bool clicked;
    bool pointer_free;
    bool pointer_lifts; /* with its finger, once a tick has seen where that was */
    dn_finger_slot fingers[DN_FINGER_LIMIT];

    dn_input_frame frame;
    uint64_t ticks;
    uint64_t fed_at; /* the last tick in which any scene got input */
};

/* Takes over an action that has all its bindings. There must be room for it. */
void dn_controls_add(dn_controls *controls, dn_action *action);

/* Returns NULL for an unknown name, which it refuses as `call` the first time. */
const dn_action *dn_controls_action(dn_controls *controls, const char *name, const char *call);

/* Fails with NULL and the nearest name. `player` must be valid. */
dn_control *dn_controls_control(const dn_controls *controls, const char *name, int player);

/* Has a new axis or vector take up the keys that are already down. */
void dn_controls_resume_keys(const dn_controls *controls, const dn_action *action);

/* Brings every action up to date with the devices. */
void dn_controls_refresh(dn_controls *controls);

/* Applies the saved changes that are waiting for an action, or drops those of a player. */
void dn_controls_claim_changes(dn_controls *controls, dn_action *action);
void dn_controls_drop_changes(dn_controls *controls, int player);

/* Has a new action swap any default that the player has just given to another control. */
void dn_controls_give_way(dn_controls *controls, dn_action *action);

/* Changes one slot. What was held through it is let go at the next refresh. */
void dn_control_put(dn_control *control, dn_device device, int index, dn_source source);
void dn_control_reset(dn_control *control);

#endif
