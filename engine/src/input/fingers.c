#include "input/fingers.h"

_Static_assert(sizeof(dn_scene_finger) == 64, "a finger's state must have no padding");

static const unsigned cancellation = DN_FINGER_RELEASED | DN_FINGER_CANCELLED;

static void end_hold(unsigned *phases, unsigned how) {
    if (*phases & DN_FINGER_HELD) {
        *phases = (*phases & DN_FINGER_PRESSED) | how;
    }
}

/* Takes what a reader sees next. A press is seen where it was made, so a finger that has moved on
 * since then lifts a turn later. */
static unsigned take_phases(unsigned *phases, dn_vec2 start, dn_vec2 position) {
    bool has_moved = start.x != position.x || start.y != position.y;
    unsigned taken = *phases;

    if ((taken & DN_FINGER_PRESSED) && has_moved) {
        *phases &= ~(unsigned)DN_FINGER_PRESSED;
        return DN_FINGER_PRESSED | DN_FINGER_HELD;
    }

    *phases &= DN_FINGER_HELD;
    return taken;
}

static void land(dn_finger_slot slots[DN_FINGER_LIMIT], const dn_raw_event *event) {
    for (int i = 0; i < DN_FINGER_LIMIT; i++) {
        if (slots[i].phases == 0) {
            slots[i] = (dn_finger_slot){event->code, event->position, event->position,
                                        DN_FINGER_PRESSED | DN_FINGER_HELD};
            return;
        }
    }
}

void dn_finger_slots_handle(dn_finger_slot slots[DN_FINGER_LIMIT], const dn_raw_event *event) {
    if (event->kind == DN_RAW_FINGER && event->down) {
        land(slots, event);
        return;
    }

    for (int i = 0; i < DN_FINGER_LIMIT; i++) {
        if ((slots[i].phases & DN_FINGER_HELD) && slots[i].code == event->code) {
            slots[i].position = event->position;

            if (event->kind == DN_RAW_FINGER) {
                end_hold(&slots[i].phases, DN_FINGER_RELEASED);
            }
        }
    }
}

void dn_finger_slots_cancel(dn_finger_slot slots[DN_FINGER_LIMIT]) {
    for (int i = 0; i < DN_FINGER_LIMIT; i++) {
        end_hold(&slots[i].phases, cancellation);
    }
}

void dn_finger_slots_sample(dn_finger_slot slots[DN_FINGER_LIMIT], dn_input_frame *frame) {
    for (int i = 0; i < DN_FINGER_LIMIT; i++) {
        dn_finger_slot *slot = &slots[i];
        unsigned phases = take_phases(&slot->phases, slot->start, slot->position);
        dn_vec2 position = phases & DN_FINGER_PRESSED ? slot->start : slot->position;

        frame->fingers[i] = phases ? (dn_finger_sample){position, phases} : (dn_finger_sample){0};
    }
}

/* What a step saw happen is over: only where the fingers are is still true. */
static void forget_changes(dn_scene_fingers *fingers) {
    int kept = 0;

    for (int i = 0; i < fingers->count; i++) {
        dn_scene_finger finger = fingers->list[i];
        fingers->list[i] = (dn_scene_finger){0};

        finger.shown.pressed = false;
        finger.shown.motion = (dn_vec2){0};
        if (!finger.shown.released) {
            fingers->list[kept++] = finger;
        }
    }

    fingers->shown_count -= fingers->count - kept;
    fingers->count = kept;
}

void dn_scene_fingers_drop_unseen(dn_scene_fingers *fingers) {
    while (fingers->count > fingers->shown_count) {
        fingers->list[--fingers->count] = (dn_scene_finger){0};
    }
}

void dn_scene_fingers_begin_tick(dn_scene_fingers *fingers, const dn_input_frame *frame) {
    forget_changes(fingers);

    if (!frame) {
        dn_scene_fingers_drop_unseen(fingers);
    }

    /* After a rewind, a slot may be free or another finger's. */
    for (int i = 0; i < fingers->count; i++) {
        dn_scene_finger *finger = &fingers->list[i];
        unsigned phases = frame ? frame->fingers[finger->slot].phases : 0;

        if (phases == 0 || (phases & DN_FINGER_PRESSED)) {
            end_hold(&finger->phases, cancellation);
            finger->shown.held = finger->shown.held && frame;
        }
    }
}

/* A finger that landed before the scene could hear it has no entry, and so stays unseen. */
void dn_scene_fingers_feed(dn_scene_fingers *fingers, int slot, dn_finger_sample sample,
                           dn_vec2 world) {
    if ((sample.phases & DN_FINGER_PRESSED) && fingers->count < DN_FINGER_LIMIT) {
        fingers->last_id = fingers->last_id % INT32_MAX + 1;
        fingers->list[fingers->count++] = (dn_scene_finger){
            .shown = {fingers->last_id, sample.position, world, .start = sample.position},
            .slot = (uint32_t)slot,
            .phases = DN_FINGER_PRESSED | DN_FINGER_HELD,
        };
    }

    for (int i = 0; i < fingers->count; i++) {
        dn_scene_finger *finger = &fingers->list[i];
        if (finger->slot != (uint32_t)slot || !(finger->phases & DN_FINGER_HELD)) {
            continue;
        }

        finger->screen = sample.position;
        finger->world = world;

        if (!(sample.phases & DN_FINGER_HELD)) {
            end_hold(&finger->phases, DN_FINGER_RELEASED | (sample.phases & cancellation));
        }
    }
}

static void show(dn_scene_finger *finger) {
    dn_finger *shown = &finger->shown;
    unsigned phases = take_phases(&finger->phases, shown->start, finger->screen);

    shown->pressed = phases & DN_FINGER_PRESSED;
    shown->held = phases & DN_FINGER_HELD;
    shown->released = phases & DN_FINGER_RELEASED;
    shown->cancelled = phases & DN_FINGER_CANCELLED;

    if (!shown->pressed) {
        shown->motion = dn_vec2_sub(finger->screen, shown->screen);
        shown->screen = finger->screen;
        shown->world = finger->world;
    }
}

void dn_scene_fingers_show(dn_scene_fingers *fingers) {
    forget_changes(fingers);
    fingers->shown_count = fingers->count;

    for (int i = 0; i < fingers->count; i++) {
        show(&fingers->list[i]);
    }
}
