/* Fingers, from raw events to the frames of ticks, and from those to a scene's steps. At each stage
 * a finger waits until it has been seen to land and to lift, so no tap is lost. */
#ifndef DUNLIN_INPUT_FINGERS_H
#define DUNLIN_INPUT_FINGERS_H

#include "input/drive.h"

/* A finger as the events tell of it. */
typedef struct dn_finger_slot {
    int code;
    dn_vec2 start, position;
    unsigned phases; /* PRESSED and RELEASED wait for a tick; zero if the slot is free */
} dn_finger_slot;

void dn_finger_slots_handle(dn_finger_slot slots[DN_FINGER_LIMIT], const dn_raw_event *event);
void dn_finger_slots_cancel(dn_finger_slot slots[DN_FINGER_LIMIT]);
void dn_finger_slots_sample(dn_finger_slot slots[DN_FINGER_LIMIT], dn_input_frame *frame);

/* A finger as the frames tell of it. Snapshots copy these, so there is no padding. */
typedef struct dn_scene_finger {
    dn_finger shown; /* to this step; before its first, only where it landed */
    dn_vec2 screen, world;
    uint32_t slot;
    unsigned phases; /* PRESSED and RELEASED wait for a step */
} dn_scene_finger;

typedef struct dn_scene_fingers {
    int32_t last_id;
    int32_t count;
    int32_t shown_count; /* those that a step has seen come first */
    dn_scene_finger list[DN_FINGER_LIMIT];
} dn_scene_fingers;

/* Begins a tick, and cancels the fingers that its frame, which may be NULL, has lost. */
void dn_scene_fingers_begin_tick(dn_scene_fingers *fingers, const dn_input_frame *frame);
void dn_scene_fingers_feed(dn_scene_fingers *fingers, int slot, dn_finger_sample sample,
                           dn_vec2 world);

/* Shows a step what was fed. */
void dn_scene_fingers_show(dn_scene_fingers *fingers);

/* Forgets the fingers that no step has seen. */
void dn_scene_fingers_drop_unseen(dn_scene_fingers *fingers);

#endif
