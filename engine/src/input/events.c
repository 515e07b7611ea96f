/* Raw events: which bindings they press and release. */
#include "input/controls.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/named_numbers.h"
#include "input/prompt.h"

#include <math.h>
#include <string.h>

static bool same_button(dn_source a, dn_source b) {
    return a.kind == b.kind && a.code == b.code;
}

static bool includes(unsigned modifiers, unsigned wanted) {
    return (modifiers & wanted) == wanted;
}

static bool matches(dn_source bound, dn_source press) {
    return same_button(bound, press) && includes(press.modifiers, bound.modifiers);
}

/* Whether the press also makes a longer chord that a scene hears, as Ctrl+S does for S. */
static bool is_outdone(const dn_controls *controls, const dn_action *action, dn_source bound,
                       dn_source press) {
    for (ptrdiff_t i = 0; i < arrlen(controls->playing); i++) {
        const dn_control *rival = controls->playing[i];
        bool is_heard = rival->action->heard_at == controls->fed_at;

        for (int slot = 0; is_heard && slot < DN_BINDING_LIMIT; slot++) {
            dn_source chord = rival->bound[DN_DEVICE_KEYBOARD][slot];
            bool is_longer =
                chord.modifiers != bound.modifiers && includes(chord.modifiers, bound.modifiers);

            if (is_longer && matches(chord, press) && dn_actions_meet(action, rival->action)) {
                return true;
            }
        }
    }

    return false;
}

/* The slot of a control that a press sets off, or -1. */
static int slot_fired(const dn_controls *controls, const dn_control *control, dn_source press) {
    for (int slot = 0; slot < DN_BINDING_LIMIT; slot++) {
        dn_source bound = control->bound[DN_DEVICE_KEYBOARD][slot];

        if (matches(bound, press) && !is_outdone(controls, control->action, bound, press)) {
            return slot;
        }
    }

    return -1;
}

/* Events made by scripts carry no modifiers of their own, so the keys seen down count too. */
static dn_source source_of(const dn_controls *controls, const dn_raw_event *event,
                           dn_source_kind kind, int code) {
    dn_source source = {.kind = kind, .code = code, .modifiers = event->modifiers};

    for (int key = DN_KEY_LEFT_CTRL; key <= DN_KEY_RIGHT_GUI; key++) {
        if (controls->modifier_keys & (1U << (key - DN_KEY_LEFT_CTRL))) {
            source.modifiers |= dn_key_modifier(key);
        }
    }

    return source;
}

/* Presses it for one action, or with NULL for all. */
static void press_button(const dn_controls *controls, const dn_action *only, dn_source press) {
    for (ptrdiff_t i = 0; i < arrlen(controls->playing); i++) {
        dn_control *control = controls->playing[i];
        int slot = !only || control->action == only ? slot_fired(controls, control, press) : -1;

        if (slot >= 0) {
            control->key_down[slot] = true;
        }
    }
}

/* A chord lasts as long as its key, whatever becomes of its modifiers. */
static void release_button(dn_controls *controls, dn_source release) {
    for (ptrdiff_t i = 0; i < arrlen(controls->playing); i++) {
        dn_control *control = controls->playing[i];

        for (int slot = 0; slot < DN_BINDING_LIMIT; slot++) {
            if (same_button(control->bound[DN_DEVICE_KEYBOARD][slot], release)) {
                control->key_down[slot] = false;
            }
        }
    }
}

static void handle_button(dn_controls *controls, const dn_raw_event *event, dn_source_kind kind,
                          bool consumed) {
    dn_source source = source_of(controls, event, kind, event->code);

    if (!event->down) {
        release_button(controls, source);
    } else if (!consumed && !event->repeat) {
        press_button(controls, NULL, source);
    }

    dn_controls_refresh(controls);
}

void dn_controls_resume_keys(const dn_controls *controls, const dn_action *action) {
    for (int key = 0; key < DN_KEY_LIMIT && !dn_action_is_button(action); key++) {
        if (controls->keys_down[key]) {
            press_button(controls, action,
                         source_of(controls, &(dn_raw_event){0}, DN_SOURCE_KEY, key));
        }
    }
}

static void track_key(dn_controls *controls, const dn_raw_event *event, bool consumed) {
    if ((unsigned)event->code < DN_KEY_LIMIT && (!event->down || !(consumed || event->repeat))) {
        controls->keys_down[event->code] = event->down;
    }

    if (dn_key_modifier(event->code) == 0) {
        return;
    }

    unsigned bit = 1U << (event->code - DN_KEY_LEFT_CTRL);
    unsigned keys = controls->modifier_keys;
    controls->modifier_keys = (uint8_t)(event->down ? keys | bit : keys & ~bit);
}

/* A button is tapped for each whole notch. An axis or a vector takes the fractions too, and is
 * tapped only to say that it moved. */
static void roll_control(const dn_control *control, float distance, int notches) {
    dn_activity *activity = &control->action->activity[control->player];
    dn_vec2 direction = dn_control_direction(control);
    dn_vec2 tap_value = direction;

    if (!dn_action_is_button(control->action)) {
        activity->wheel = dn_vec2_add(activity->wheel, dn_vec2_scale(direction, distance));
        notches = activity->latch.waiting == 0 ? 1 : 0;
        tap_value = (dn_vec2){0};
    }

    for (int i = 0; i < notches && !dn_latch_down(activity->latch); i++) {
        dn_latch_set(&activity->latch, true);
        dn_press_values_set(&activity->values, activity->latch, tap_value);
        dn_latch_set(&activity->latch, false);
    }
}

/* Touchpads scroll by fractions of a notch, which add up in `remainder`. */
static void roll_wheel(dn_controls *controls, dn_source source, float amount, float *remainder) {
    if (amount == 0) {
        return;
    }

    float total = amount * *remainder > 0 ? amount + *remainder : amount;
    int notches = (int)dn_fmin(fabsf(total), DN_WAITING_EDGE_LIMIT);
    *remainder = total - truncf(total);

    for (ptrdiff_t i = 0; i < arrlen(controls->playing); i++) {
        if (slot_fired(controls, controls->playing[i], source) >= 0) {
            roll_control(controls->playing[i], fabsf(amount), notches);
        }
    }
}

static void handle_wheel(dn_controls *controls, const dn_raw_event *event) {
    int across = event->wheel.x > 0 ? DN_DIRECTION_RIGHT : DN_DIRECTION_LEFT;
    roll_wheel(controls, source_of(controls, event, DN_SOURCE_WHEEL, across), event->wheel.x,
               &controls->wheel_remainder.x);

    int along = event->wheel.y > 0 ? DN_DIRECTION_UP : DN_DIRECTION_DOWN;
    roll_wheel(controls, source_of(controls, event, DN_SOURCE_WHEEL, along), event->wheel.y,
               &controls->wheel_remainder.y);
}

static void move_pointer(dn_controls *controls, const dn_raw_event *event, bool consumed) {
    controls->pointer = event->position;
    controls->pointer_free = !consumed;
    controls->pointer_lifts = event->touch && event->kind == DN_RAW_MOUSE_BUTTON && !event->down;

    if (event->kind == DN_RAW_MOUSE_BUTTON && event->down && !consumed && !controls->clicked) {
        controls->click = event->position;
        controls->clicked = true;
    }
}

static void release_all(dn_controls *controls) {
    for (ptrdiff_t i = 0; i < arrlen(controls->playing); i++) {
        memset(controls->playing[i]->key_down, 0, sizeof controls->playing[i]->key_down);
    }

    memset(controls->keys_down, 0, sizeof controls->keys_down);
    controls->modifier_keys = 0;
    dn_finger_slots_cancel(controls->fingers);
    dn_pads_release_all(&controls->pads);
    dn_controls_refresh(controls);
}

static bool check_numbers(const dn_raw_event *event) {
    return dn_check_finite(DN_NUMBERS({"value", event->value}, {"position.x", event->position.x},
                                      {"position.y", event->position.y},
                                      {"wheel.x", event->wheel.x}, {"wheel.y", event->wheel.y}));
}

void dn_controls_handle(dn_controls *controls, const dn_raw_event *event, bool consumed) {
    if (DN_REFUSED_NULL(controls) || DN_REFUSED_NULL(event) ||
        DN_REFUSED(!check_numbers(event), "the event's %s", dn_error())) {
        return;
    }

    dn_controls_note_device(controls, event);

    switch (event->kind) {
    case DN_RAW_KEY:
        track_key(controls, event, consumed);
        handle_button(controls, event, DN_SOURCE_KEY, consumed);
        break;
    case DN_RAW_MOUSE_BUTTON:
        move_pointer(controls, event, consumed);
        handle_button(controls, event, DN_SOURCE_MOUSE, consumed);
        break;
    case DN_RAW_POINTER_MOVE:
        move_pointer(controls, event, consumed);
        break;
    case DN_RAW_POINTER_LEAVE:
        controls->pointer_free = false;
        break;
    case DN_RAW_FINGER:
    case DN_RAW_FINGER_MOVE:
        if (!consumed) {
            dn_finger_slots_handle(controls->fingers, event);
        }
        break;
    case DN_RAW_WHEEL:
        if (!consumed) {
            handle_wheel(controls, event);
        }
        break;
    case DN_RAW_PAD_ADDED:
    case DN_RAW_PAD_REMOVED:
    case DN_RAW_PAD_BUTTON:
    case DN_RAW_PAD_AXIS:
        dn_pads_handle(&controls->pads, event, consumed);
        dn_controls_refresh(controls);
        break;
    case DN_RAW_FOCUS_LOST:
        release_all(controls);
        break;
    default:
        break;
    }
}

bool dn_controls_holds_axis(const dn_controls *controls, const dn_raw_event *event) {
    const float pushed = 0.3f;

    return event->kind == DN_RAW_PAD_AXIS &&
           fabsf(dn_pads_axis(&controls->pads, event->pad, event->code)) > pushed;
}
