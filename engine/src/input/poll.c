/* Reading a scene's input. */
#include "input/input.h"

#include "core/causes.h"

static bool is_usable(const dn_input *input, const char *call) {
    if (!input) {
        dn_refuse(call, "the input is NULL");
    }

    return input != NULL;
}

static dn_action_state *find_state(const dn_input *input, const char *name, const char *call) {
    if (!is_usable(input, call)) {
        return NULL;
    }

    const dn_action *action = dn_controls_action(input->scene->controls, name, call);
    return action ? &input->scene->data.actions[action->index][input->player] : NULL;
}

static bool shows(const dn_action_state *state, dn_action_phase phase) {
    return state && (state->phases & dn_phase_bit(phase));
}

static bool has_recent_press(const dn_action_state *state, int steps) {
    return state && steps > 0 && state->press_age > 0 && state->press_age <= (uint32_t)steps;
}

bool dn_action_is(const dn_action_signal *signal, const char *action, dn_action_phase phase) {
    if (!signal) {
        return DN_REFUSE("the signal is NULL");
    }

    return signal->phase == phase && signal->action == dn_id_hash(action);
}

bool dn_input_pressed(const dn_input *input, const char *action) {
    return shows(find_state(input, action, __func__), DN_ACTION_PRESSED);
}

bool dn_input_held(const dn_input *input, const char *action) {
    return shows(find_state(input, action, __func__), DN_ACTION_HELD);
}

bool dn_input_released(const dn_input *input, const char *action) {
    return shows(find_state(input, action, __func__), DN_ACTION_RELEASED);
}

float dn_input_axis(const dn_input *input, const char *action) {
    const dn_action_state *state = find_state(input, action, __func__);
    return state ? state->step_value.x : 0;
}

dn_vec2 dn_input_vector(const dn_input *input, const char *action) {
    const dn_action_state *state = find_state(input, action, __func__);
    return state ? state->step_value : (dn_vec2){0};
}

bool dn_input_buffered(const dn_input *input, const char *action, int steps) {
    return has_recent_press(find_state(input, action, __func__), steps);
}

bool dn_input_take(dn_input *input, const char *action, int steps) {
    dn_action_state *state = find_state(input, action, __func__);
    if (!has_recent_press(state, steps)) {
        return false;
    }

    state->press_age = 0;
    return true;
}

dn_vec2 dn_input_pointer(const dn_input *input) {
    return is_usable(input, __func__) ? input->scene->data.pointer.screen : (dn_vec2){0};
}

dn_vec2 dn_input_pointer_world(const dn_input *input) {
    return is_usable(input, __func__) ? input->scene->data.pointer.world : (dn_vec2){0};
}

bool dn_input_pointer_free(const dn_input *input) {
    return is_usable(input, __func__) && input->scene->data.pointer.is_free;
}

int dn_input_finger_count(const dn_input *input) {
    return is_usable(input, __func__) ? input->scene->data.fingers.shown_count : 0;
}

dn_finger dn_input_finger(const dn_input *input, int index) {
    bool exists =
        is_usable(input, __func__) && index >= 0 && index < input->scene->data.fingers.shown_count;

    return exists ? input->scene->data.fingers.list[index].shown : (dn_finger){0};
}

dn_input *dn_input_player(dn_input *input, int player) {
    if (DN_REFUSED_NULL(input) || DN_REFUSED(player < 0 || player >= DN_PLAYER_LIMIT,
                                             "the player is %d; it needs a player from 0 to %d",
                                             player, DN_PLAYER_LIMIT - 1)) {
        return NULL;
    }

    return &input->scene->views[player];
}

bool dn_input_has_pad(const dn_input *input) {
    return is_usable(input, __func__) && (input->scene->data.pads & (1U << input->player));
}
