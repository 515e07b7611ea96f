/* A scene's input: from the frames of app ticks to its own steps and signals. */
#include "input/input.h"

#include "core/causes.h"
#include "core/suggest.h"
#include "dunlin/memory.h"

#include <string.h>

static const char *const phase_names[] = {"pressed", "held", "released", NULL};

DN_TYPE_DEFINE(dn_action_signal,
               DN_FIELDS(DN_ID_FIELD(dn_action_signal, action),
                         DN_ENUM_FIELD(dn_action_signal, phase, phase_names),
                         DN_FIELD(dn_action_signal, player), DN_FIELD(dn_action_signal, value),
                         DN_FIELD(dn_action_signal, paused)));

_Static_assert(sizeof(dn_action_state) == 96, "an action's state must have no padding");

dn_input *dn_input_create(const dn_input_desc *desc) {
    if (DN_REFUSED_NULL(desc) || DN_REFUSED_NULL(desc->controls)) {
        return NULL;
    }

    dn_scene_input *scene = dn_alloc(sizeof *scene);
    scene->controls = desc->controls;
    scene->bus = desc->bus;

    for (int player = 0; player < DN_PLAYER_LIMIT; player++) {
        scene->views[player] = (dn_input){scene, player};
    }

    return &scene->views[0];
}

void dn_input_destroy(dn_input *input) {
    if (input) {
        dn_free(input->scene);
    }
}

void *dn_input_state(dn_input *input, size_t *size) {
    dn_input_data *data = &input->scene->data;
    size_t actions = (size_t)input->scene->controls->action_count;

    *size = offsetof(dn_input_data, actions) + actions * sizeof data->actions[0];
    return data;
}

/* Reads as idle at once. If a step saw it held, the next one sees it released. */
static void cut_off(dn_action_state *state) {
    *state = (dn_action_state){.latch = state->latch, .held_in_step = state->held_in_step};
    dn_latch_cancel(&state->latch);
}

static void feed_action(dn_action_state *state, const dn_action *action,
                        const dn_action_sample *sample) {
    state->phases &= dn_phase_bit(DN_ACTION_HELD);

    if (!sample) {
        dn_latch_set(&state->latch, false);
        return;
    }

    if (sample->pressed) {
        dn_latch_set(&state->latch, false);
        dn_latch_set(&state->latch, true);
    }

    /* A button pressed before the scene could hear it stays up, or the press that opened a scene
     * would act in it. A direction carries on, as a player who holds it expects. */
    if (!sample->held) {
        dn_latch_set(&state->latch, false);
    } else if (!dn_action_is_button(action)) {
        dn_latch_resume(&state->latch);
    }

    if (sample->pressed || sample->held) {
        dn_press_values_set(&state->values, state->latch, sample->value);
    }

    state->wheel = dn_vec2_add(state->wheel, sample->wheel);
}

void dn_input_set_pads(dn_input *input, uint8_t pads) {
    input->scene->data.pads = pads;
}

void dn_input_set_pointer(dn_input *input, dn_vec2 screen, dn_vec2 world) {
    input->scene->data.pointer = (dn_pointer){screen, world, false};
}

/* In slow motion, the pointer moves on for several ticks before a step sees a click. */
static void note_press(dn_input_data *data, const dn_action *action) {
    if (!data->has_press && dn_action_is_button(action) && dn_action_in_set(action, data->set)) {
        data->pointer_at_press = data->pointer;
        data->has_press = true;
    }
}

/* Lets the chords of the scene's set hide their keys, until a tick in which no scene hears them. */
static void note_heard_actions(const dn_scene_input *scene) {
    const dn_controls *controls = scene->controls;

    for (int i = 0; i < controls->action_count; i++) {
        if (dn_action_in_set(controls->actions[i], scene->data.set)) {
            controls->actions[i]->heard_at = controls->fed_at;
        }
    }
}

void dn_input_feed(dn_input *input, const dn_input_frame *frame, dn_vec2 pointer_world) {
    dn_controls *controls = input->scene->controls;
    dn_input_data *data = &input->scene->data;

    if (frame) {
        data->pointer = (dn_pointer){frame->pointer, pointer_world, frame->pointer_free};
        data->pads = frame->pads;
        controls->fed_at = controls->ticks;
        note_heard_actions(input->scene);
    } else {
        data->pointer.is_free = false;
        data->has_press = false;
    }

    dn_scene_fingers_begin_tick(&data->fingers, frame);

    const dn_action_sample *samples[DN_ACTION_LIMIT][DN_PLAYER_LIMIT] = {0};
    for (int i = 0; frame && i < frame->count; i++) {
        const dn_action_sample *sample = &frame->samples[i];
        const dn_action *action = dn_id_map_get(&controls->by_id, sample->action);

        if (action && sample->player < DN_PLAYER_LIMIT) {
            samples[action->index][sample->player] = sample;
        }

        if (action && sample->pressed) {
            note_press(data, action);
        }
    }

    for (int i = 0; i < controls->action_count; i++) {
        bool heard = frame && dn_action_in_set(controls->actions[i], data->set);

        for (int player = 0; player < DN_PLAYER_LIMIT; player++) {
            if (heard) {
                feed_action(&data->actions[i][player], controls->actions[i], samples[i][player]);
            } else {
                cut_off(&data->actions[i][player]);
            }
        }
    }
}

void dn_input_feed_finger(dn_input *input, int slot, dn_finger_sample sample, dn_vec2 world) {
    dn_scene_fingers_feed(&input->scene->data.fingers, slot, sample, world);
}

static void show_action(dn_action_state *state, bool paused) {
    dn_phases phases = dn_latch_take(&state->latch);
    state->phases = (uint8_t)((phases.pressed ? dn_phase_bit(DN_ACTION_PRESSED) : 0) |
                              (phases.held ? dn_phase_bit(DN_ACTION_HELD) : 0) |
                              (phases.released ? dn_phase_bit(DN_ACTION_RELEASED) : 0));

    dn_vec2 value = dn_press_values_take(&state->values, phases);
    state->step_value = dn_vec2_add(value, state->wheel);
    state->wheel = (dn_vec2){0};

    if (paused) {
        return;
    }

    if (phases.pressed) {
        state->press_age = 1;
    } else if (state->press_age > 0 && state->press_age < UINT32_MAX) {
        state->press_age++;
    }
}

static void emit_phase(dn_bus *bus, dn_action_state *state, dn_action_signal signal,
                       dn_action_phase phase) {
    signal.phase = phase;
    signal.value = phase == DN_ACTION_RELEASED ? (dn_vec2){0} : state->step_value;

    if (!(state->phases & dn_phase_bit(phase)) || !DN_EMIT(bus, dn_action_signal, signal)) {
        return;
    }

    state->phases &= (uint8_t)~dn_phase_bit(phase);
    state->held_in_step = state->held_in_step && phase != DN_ACTION_RELEASED;

    if (phase == DN_ACTION_PRESSED && !signal.paused) {
        state->press_age = 0;
    }

    if (phase != DN_ACTION_RELEASED && !(state->phases & dn_phase_bit(DN_ACTION_HELD))) {
        state->step_value = (dn_vec2){0};
    }
}

static void emit_signals(dn_bus *bus, dn_action_state *state, dn_action_signal signal) {
    /* An action that is down again was released first. */
    bool release_first = state->latch.held;

    if (release_first) {
        emit_phase(bus, state, signal, DN_ACTION_RELEASED);
    }

    emit_phase(bus, state, signal, DN_ACTION_PRESSED);
    emit_phase(bus, state, signal, DN_ACTION_HELD);

    if (!release_first) {
        emit_phase(bus, state, signal, DN_ACTION_RELEASED);
    }
}

/* A release that came in a pause has been signalled, but no step has polled it. */
static void show_missed_release(dn_action_state *state) {
    if (state->held_in_step && !state->latch.held) {
        state->phases |= dn_phase_bit(DN_ACTION_RELEASED);
    }

    state->held_in_step = state->latch.held;
}

static void deliver(dn_scene_input *scene, bool paused) {
    const dn_controls *controls = scene->controls;

    if (scene->data.has_press) {
        scene->data.pointer = scene->data.pointer_at_press;
        scene->data.has_press = false;
    }

    if (paused) {
        dn_scene_fingers_drop_unseen(&scene->data.fingers);
    } else {
        dn_scene_fingers_show(&scene->data.fingers);
    }

    /* Everything is shown first, so that a listener can poll any action. */
    for (int i = 0; i < controls->action_count; i++) {
        for (int player = 0; player < DN_PLAYER_LIMIT; player++) {
            show_action(&scene->data.actions[i][player], paused);
        }
    }

    for (int i = 0; i < controls->action_count; i++) {
        for (int player = 0; player < DN_PLAYER_LIMIT; player++) {
            dn_action_state *state = &scene->data.actions[i][player];
            dn_action_signal signal = {
                .action = controls->actions[i]->id, .player = player, .paused = paused};

            if (scene->bus && state->phases != 0) {
                emit_signals(scene->bus, state, signal);
            }

            if (!paused) {
                show_missed_release(state);
            }
        }
    }
}

void dn_input_begin_step(dn_input *input) {
    deliver(input->scene, false);
}

void dn_input_paused_tick(dn_input *input) {
    deliver(input->scene, true);
}

static bool check_set(const dn_controls *controls, const char *name) {
    dn_suggestion suggestion = {.word = name};

    for (int i = 0; i < controls->action_count; i++) {
        for (int set = 0; set < controls->actions[i]->set_count; set++) {
            const char *known = dn_id_name(controls->actions[i]->sets[set]);
            if (strcmp(known, name) == 0) {
                return true;
            }

            dn_suggest(&suggestion, known);
        }
    }

    return dn_fail_unknown("action set", &suggestion);
}

bool dn_input_use_set(dn_input *input, const char *set) {
    if (!input) {
        return DN_REFUSE("the input is NULL");
    }

    const dn_controls *controls = input->scene->controls;
    if (set && !check_set(controls, set)) {
        return DN_REFUSE("%s", dn_error());
    }

    dn_input_data *data = &input->scene->data;
    dn_id previous = data->set;
    data->set = dn_id_hash(set);
    input->scene->has_chosen_set = true;
    note_heard_actions(input->scene);

    for (int i = 0; i < controls->action_count; i++) {
        const dn_action *action = controls->actions[i];
        bool drops_out = dn_action_in_set(action, previous) && !dn_action_in_set(action, data->set);

        for (int player = 0; drops_out && player < DN_PLAYER_LIMIT; player++) {
            cut_off(&data->actions[i][player]);
        }
    }

    return true;
}

bool dn_input_default_to_set(dn_input *input, const char *set) {
    return check_set(input->scene->controls, set) &&
           (input->scene->has_chosen_set || dn_input_use_set(input, set));
}
