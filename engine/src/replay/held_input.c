#include "replay/held_input.h"

#include "dunlin/id.h"

#include <string.h>

enum {
    PRESSED = 1,
    HELD = 2,
    RELEASED = 4
};

bool dn_same_point(dn_vec2 a, dn_vec2 b) {
    uint64_t first;
    uint64_t second;

    memcpy(&first, &a, sizeof first);
    memcpy(&second, &b, sizeof second);
    return first == second;
}

static unsigned phases_of(const dn_action_sample *sample) {
    return (sample->pressed ? PRESSED : 0U) | (sample->held ? HELD : 0U) |
           (sample->released ? RELEASED : 0U);
}

/* The frame's count if the action is idle in it. */
static int index_of(const dn_input_frame *frame, const dn_action_sample *like) {
    int index = 0;

    while (index < frame->count && (frame->samples[index].action != like->action ||
                                    frame->samples[index].player != like->player)) {
        index++;
    }

    return index;
}

static dn_action_sample sample_in(const dn_input_frame *frame, const dn_action_sample *like) {
    int index = index_of(frame, like);

    return index < frame->count
               ? frame->samples[index]
               : (dn_action_sample){.action = like->action, .player = like->player};
}

void dn_held_input_age(dn_held_input *held) {
    dn_input_frame *frame = &held->frame;
    int kept = 0;

    for (int i = 0; i < frame->count; i++) {
        dn_action_sample was = frame->samples[i];

        if (was.held) {
            frame->samples[kept++] = (dn_action_sample){
                .action = was.action, .value = was.value, .player = was.player, .held = true};
        }
    }

    frame->count = kept;

    for (int slot = 0; slot < DN_FINGER_LIMIT; slot++) {
        frame->fingers[slot].phases &= DN_FINGER_HELD;
    }
}

static void apply_action(dn_input_frame *frame, const dn_record *record) {
    dn_action_sample sample = {
        .action = dn_id_hash(record->text),
        .value = {record->real[0], record->real[1]},
        .wheel = {record->real[2], record->real[3]},
        .player = (uint8_t)record->whole[0],
        .pressed = record->whole[1] & PRESSED,
        .held = record->whole[1] & HELD,
        .released = record->whole[1] & RELEASED,
    };

    int index = index_of(frame, &sample);
    if (index < (int)DN_COUNT_OF(frame->samples)) {
        frame->samples[index] = sample;
        frame->count += index == frame->count;
    }
}

static void apply_finger(dn_held_input *held, size_t slot, dn_finger_sample sample) {
    held->frame.fingers[slot] = sample;

    for (int i = 0; i < DN_SCENE_LIMIT; i++) {
        held->finger_world[i][slot] = sample.position;
    }
}

void dn_held_input_apply(dn_held_input *held, const dn_record *record) {
    dn_vec2 point = {record->real[0], record->real[1]};

    if (record->kind == DN_RECORD_POINTER) {
        held->frame.pointer = point;
        held->frame.pointer_free = record->whole[0];

        for (int i = 0; i < DN_SCENE_LIMIT; i++) {
            held->world[i] = point;
        }
    } else if (record->kind == DN_RECORD_WORLD) {
        held->world[record->whole[0]] = point;
    } else if (record->kind == DN_RECORD_PADS) {
        held->frame.pads = (uint8_t)record->whole[0];
    } else if (record->kind == DN_RECORD_ACTION) {
        apply_action(&held->frame, record);
    } else if (record->kind == DN_RECORD_FINGER) {
        apply_finger(held, (size_t)record->whole[0],
                     (dn_finger_sample){point, (unsigned)record->whole[1]});
    } else if (record->kind == DN_RECORD_FINGER_WORLD) {
        held->finger_world[record->whole[0]][record->whole[1]] = point;
    }
}

/* Looks at the actions that are in `among`. */
static bool next_action_change(const dn_input_frame *old, const dn_input_frame *frame,
                               const dn_input_frame *among, dn_record *change) {
    for (int i = 0; i < among->count; i++) {
        dn_action_sample was = sample_in(old, &among->samples[i]);
        dn_action_sample is = sample_in(frame, &among->samples[i]);

        if (phases_of(&was) != phases_of(&is) || !dn_same_point(was.value, is.value) ||
            !dn_same_point(was.wheel, is.wheel)) {
            *change = (dn_record){.kind = DN_RECORD_ACTION,
                                  .whole = {is.player, phases_of(&is)},
                                  .real = {is.value.x, is.value.y, is.wheel.x, is.wheel.y},
                                  .text = dn_id_name(is.action)};
            return true;
        }
    }

    return false;
}

static bool next_finger_change(const dn_input_frame *old, const dn_input_frame *frame,
                               dn_record *change) {
    for (int slot = 0; slot < DN_FINGER_LIMIT; slot++) {
        dn_finger_sample was = old->fingers[slot];
        dn_finger_sample is = frame->fingers[slot];

        if (was.phases != is.phases || (is.phases && !dn_same_point(was.position, is.position))) {
            *change = (dn_record){.kind = DN_RECORD_FINGER,
                                  .whole = {(uint64_t)slot, is.phases},
                                  .real = {is.position.x, is.position.y}};
            return true;
        }
    }

    return false;
}

bool dn_held_input_next_change(const dn_held_input *held, const dn_input_frame *frame,
                               dn_record *change) {
    const dn_input_frame *old = &held->frame;

    if (!dn_same_point(old->pointer, frame->pointer) || old->pointer_free != frame->pointer_free) {
        *change = (dn_record){.kind = DN_RECORD_POINTER,
                              .whole = {frame->pointer_free},
                              .real = {frame->pointer.x, frame->pointer.y}};
        return true;
    }

    if (old->pads != frame->pads) {
        *change = (dn_record){.kind = DN_RECORD_PADS, .whole = {frame->pads}};
        return true;
    }

    return next_action_change(old, frame, frame, change) ||
           next_action_change(old, frame, old, change) || next_finger_change(old, frame, change);
}
