/* Input turns devices into named actions, such as "jump", so that play never asks about a key.
 *
 * The app has one dn_controls, which holds the actions (action.c), their bindings (binding.c,
 * source.c) and the pads (pads.c). A raw event presses or releases the bindings that match it
 * (events.c). Once a tick, frame.c gathers every player's actions in a dn_input_frame: plain data,
 * and all that a recording keeps of the devices. Each scene has its own dn_input (input.c), which
 * is fed those frames and which the game reads (poll.c). Events, ticks and steps come at different
 * rates, so latches (latch.h) between them see to it that no press is lost or seen twice.
 *
 * Fingers are no actions, but go the same way in the same frames (fingers.c).
 *
 * Bindings come from the game's code or its config (config.c). The player can change them
 * (rebind.c), and changes.c stores the differences.
 *
 * The app drives it so:
 *
 *     each raw event:  dn_controls_handle(controls, &event, consumed_by_ui);
 *     each app tick:   frame = dn_controls_tick(controls);
 *       each scene:    dn_input_feed(input, covered ? NULL : frame, pointer_in_world);
 *         each step:   dn_input_begin_step(input);
 *         or, if its time scale is zero, once:  dn_input_paused_tick(input);
 */
#ifndef DUNLIN_INPUT_DRIVE_H
#define DUNLIN_INPUT_DRIVE_H

#include "dunlin/controls.h"
#include "dunlin/event.h"
#include "dunlin/input.h"
#include "dunlin/platform.h"

typedef struct dn_action_sample {
    dn_id action;
    dn_vec2 value; /* of a tap that is already over, the value that it had */
    dn_vec2 wheel; /* notches in this tick */
    uint8_t player;
    bool pressed, held, released;
} dn_action_sample;

/* Bits, with the values that recordings give them. */
enum {
    DN_FINGER_PRESSED = 1,
    DN_FINGER_HELD = 2,
    DN_FINGER_RELEASED = 4,
    DN_FINGER_CANCELLED = 8,
};

/* A finger keeps one slot of the frames from its press to its release. */
typedef struct dn_finger_sample {
    dn_vec2 position;
    unsigned phases; /* zero for a slot that is free */
} dn_finger_sample;

/* All that scenes learn of the player in one app tick, as plain data. Idle actions have no sample,
 * and samples past `count` mean nothing. */
typedef struct dn_input_frame {
    dn_vec2 pointer; /* in logical screen pixels */
    bool pointer_free;
    uint8_t pads; /* a bit for each player who has one */
    dn_finger_sample fingers[DN_FINGER_LIMIT];
    int count;
    dn_action_sample samples[DN_ACTION_LIMIT * DN_PLAYER_LIMIT];
} dn_input_frame;

dn_controls *dn_controls_create(void);

/* Destroy every dn_input first. */
void dn_controls_destroy(dn_controls *controls);

/* Takes every event, with any position in logical pixels. A press that the UI consumed fires
 * nothing, but a release always releases. For a pointer move, `consumed` says that the pointer is
 * over a widget. */
void dn_controls_handle(dn_controls *controls, const dn_raw_event *event, bool consumed);

/* Whether the event moves an axis that the game already sees pushed. */
bool dn_controls_holds_axis(const dn_controls *controls, const dn_raw_event *event);

/* Each press is in exactly one frame. The frame is valid until the next call. */
const dn_input_frame *dn_controls_tick(dn_controls *controls);

typedef struct dn_input_desc {
    dn_controls *controls;
    dn_bus *bus; /* optional */
} dn_input_desc;

dn_input *dn_input_create(const dn_input_desc *desc);
void dn_input_destroy(dn_input *input);

/* Call it once in every app tick, for every scene. A NULL frame means that the scene gets no input:
 * its actions are released, and presses that no step has seen are dropped. */
void dn_input_feed(dn_input *input, const dn_input_frame *frame, dn_vec2 pointer_world);

/* Follows dn_input_feed, for each slot of its frame that is in use. */
void dn_input_feed_finger(dn_input *input, int slot, dn_finger_sample sample, dn_vec2 world);

/* What a scene learns even when it is fed no frame: who has a pad, and where the pointer is. */
void dn_input_set_pads(dn_input *input, uint8_t pads);
void dn_input_set_pointer(dn_input *input, dn_vec2 screen, dn_vec2 world);

/* Uses a set, unless dn_input_use_set has chosen one. Fails if no action is in it. */
bool dn_input_default_to_set(dn_input *input, const char *set);

/* Shows this step its share of what was fed, and emits the signals. */
void dn_input_begin_step(dn_input *input);

/* The same for a scene whose time stands still, so that its listeners can start it again. Presses
 * are spent here: they do not pile up for the next step. That step does poll the release of what
 * the one before it held. */
void dn_input_paused_tick(dn_input *input);

/* The whole state, for snapshots: bytes with no pointers or padding, to copy out and back. It is
 * valid for the same actions, defined in the same order. */
void *dn_input_state(dn_input *input, size_t *size);

#endif
