/* From the state of the devices to the values of actions, and from those to a tick's frame. */
#include "input/controls.h"

#include "core/array.h"

/* How far past its dead zone an analog source must go to press a button action, and how far back
 * it must come to release it. The gap keeps an unsteady thumb from pressing it again and again. */
static const float stick_press = 0.4f;
static const float stick_release = 0.25f;
static const float trigger_press = 0.05f;

/* Starts from zero at the edge of the dead zone, so that slow movement stays possible. */
static float past_dead_zone(float distance, float dead_zone) {
    return dn_clamp((distance - dead_zone) / (1 - dead_zone), 0, 1);
}

static float axis_strength(const dn_action *action, const dn_pad *pad, dn_source source) {
    float along = source.negative ? -pad->axes[source.code] : pad->axes[source.code];
    if (along <= 0) {
        return 0;
    }

    if (action->direction_count < DN_DIRECTION_COUNT || !dn_source_is_stick(source)) {
        return past_dead_zone(along, action->dead_zone);
    }

    /* A vector's dead zone is round, which keeps the stick's direction. */
    float across = pad->axes[source.code ^ 1];
    float distance = dn_vec2_length((dn_vec2){along, across});
    float strength = past_dead_zone(distance, action->dead_zone);
    return strength > 0 ? strength * along / distance : 0;
}

static float button_threshold(const dn_control *control, dn_source source) {
    bool down = dn_latch_down(control->action->activity[control->player].latch);

    if (dn_source_is_stick(source)) {
        return down ? stick_release : stick_press;
    }

    return down ? 0 : trigger_press;
}

static float pad_strength(const dn_control *control, const dn_pad *pad, dn_source source) {
    if (source.kind == DN_SOURCE_PAD_BUTTON) {
        return pad->buttons[source.code] ? 1 : 0;
    }

    if (source.kind != DN_SOURCE_PAD_AXIS) {
        return 0;
    }

    float strength = axis_strength(control->action, pad, source);
    if (dn_action_is_button(control->action) && strength < button_threshold(control, source)) {
        return 0;
    }

    return strength;
}

/* The strongest of a control's bindings, from 0 to 1. */
static float control_strength(const dn_pads *pads, const dn_control *control) {
    float strength = 0;

    for (int slot = 0; slot < DN_BINDING_LIMIT; slot++) {
        if (control->key_down[slot]) {
            return 1;
        }

        for (ptrdiff_t i = 0; i < arrlen(pads->list); i++) {
            if (dn_pad_serves(pads, &pads->list[i], control->player)) {
                dn_source source = control->bound[DN_DEVICE_PAD][slot];
                strength = dn_fmax(strength, pad_strength(control, &pads->list[i], source));
            }
        }
    }

    return strength;
}

static dn_vec2 action_value(const dn_pads *pads, const dn_action *action, int player) {
    dn_vec2 value = {0};

    for (int direction = 0; direction < action->direction_count; direction++) {
        const dn_control *control = &action->controls[player][direction];
        float strength = control_strength(pads, control);
        value = dn_vec2_add(value, dn_vec2_scale(dn_control_direction(control), strength));
    }

    return dn_vec2_dot(value, value) > 1 ? dn_vec2_normalize(value) : value;
}

static bool is_zero(dn_vec2 v) {
    return v.x == 0 && v.y == 0;
}

void dn_controls_refresh(dn_controls *controls) {
    for (int i = 0; i < controls->action_count; i++) {
        dn_action *action = controls->actions[i];

        for (int player = 0; player < DN_PLAYER_LIMIT; player++) {
            bool playing = player < controls->pads.players;
            dn_vec2 value = playing ? action_value(&controls->pads, action, player) : (dn_vec2){0};

            dn_activity *activity = &action->activity[player];
            dn_latch_set(&activity->latch, !is_zero(value));
            if (!is_zero(value)) {
                dn_press_values_set(&activity->values, activity->latch, value);
            }
        }
    }
}

static void sample_action(dn_input_frame *frame, dn_action *action, int player) {
    dn_activity *activity = &action->activity[player];
    dn_phases phases = dn_latch_take(&activity->latch);
    bool active = phases.pressed || phases.held;

    if (!active && !phases.released && is_zero(activity->wheel)) {
        return;
    }

    frame->samples[frame->count++] = (dn_action_sample){
        .action = action->id,
        .value = dn_press_values_take(&activity->values, phases),
        .wheel = activity->wheel,
        .player = (uint8_t)player,
        .pressed = phases.pressed,
        .held = phases.held,
        .released = phases.released,
    };
    activity->wheel = (dn_vec2){0};
}

const dn_input_frame *dn_controls_tick(dn_controls *controls) {
    dn_input_frame *frame = &controls->frame;
    controls->ticks++;

    /* A click acts where it was made, even if the pointer has moved on within the tick. */
    frame->pointer = controls->clicked ? controls->click : controls->pointer;
    frame->pointer_free = controls->clicked || controls->pointer_free;
    controls->clicked = false;
    controls->pointer_free = controls->pointer_free && !controls->pointer_lifts;

    dn_finger_slots_sample(controls->fingers, frame);

    frame->pads = 0;
    frame->count = 0;

    for (int player = 0; player < DN_PLAYER_LIMIT; player++) {
        if (dn_player_has_pad(&controls->pads, player)) {
            frame->pads |= (uint8_t)(1U << player);
        }

        for (int i = 0; i < controls->action_count; i++) {
            sample_action(frame, controls->actions[i], player);
        }
    }

    return frame;
}
