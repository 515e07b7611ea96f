/* Waiting for the key, button or direction that the player wants in a cell. */
#include "ui/widgets/rebind.h"

#include <math.h>

static const float wait_seconds = 6;

/* A stick that is pushed this early is still moving the focus to the cell. */
static const float settling_seconds = 0.25f;

static const float axis_pushed = 0.6f;
static const float axis_centred = 0.3f;

/* Escape and Start back out, except for a control that the game itself puts there: the player
 * must be able to put it back. */
static const dn_source cancel_sources[DN_DEVICE_COUNT] = {
    [DN_DEVICE_KEYBOARD] = {.kind = DN_SOURCE_KEY, .code = DN_KEY_ESCAPE},
    [DN_DEVICE_PAD] = {.kind = DN_SOURCE_PAD_BUTTON, .code = DN_PAD_START},
};

static bool can_cancel_on_own_device(const dn_rebind_cell *cell) {
    for (int i = 0; i < DN_BINDING_LIMIT; i++) {
        if (dn_source_equal(cell->control->defaults[cell->device][i],
                            cancel_sources[cell->device])) {
            return false;
        }
    }

    return true;
}

static const char *cancel_hint(const dn_rebind_cell *cell) {
    if (!can_cancel_on_own_device(cell)) {
        return DN_WORDS_IN("controls", "Wait to cancel.");
    }

    return cell->device == DN_DEVICE_PAD ? DN_WORDS_IN("controls", "Start cancels.")
                                         : DN_WORDS_IN("controls", "Escape or pad B cancels.");
}

void dn_rebind_wait_begin(dn_rebind_cell *cell) {
    dn_rebind_list *list = cell->list;
    const char *prompt =
        cell->device == DN_DEVICE_PAD
            ? DN_WORDS_IN("controls", "{action}: press a button or a stick.\n{hint}")
            : DN_WORDS_IN("controls", "{action}: press a key or click.\n{hint}");

    dn_rebind_show(list, NULL);
    dn_rebind_show_buttons(list, true);
    dn_rebind_say(list, true,
                  DN_PHRASE_IN("controls", prompt,
                               DN_TRANSLATED("action", dn_control_label(cell->control)),
                               DN_TRANSLATED_IN("hint", "controls", cancel_hint(cell))));
    dn_ui_set_phrase(list->ui, cell->node, DN_PHRASE_IN("controls", "Press…"));
    dn_ui_set_style(list->ui, cell->node, "primary");

    dn_ui_grab(list->ui, cell->node);
    list->wait = (dn_rebind_wait){.cell = cell};
}

static void stop_waiting(dn_rebind_list *list) {
    list->wait = (dn_rebind_wait){0};
    dn_ui_grab(list->ui, DN_NO_NODE);
}

static bool is_settling(const dn_rebind_wait *wait) {
    return wait->settling.kind != DN_SOURCE_NONE;
}

void dn_rebind_wait_cancel(dn_rebind_list *list) {
    bool has_result = is_settling(&list->wait);
    stop_waiting(list);

    if (!has_result) {
        dn_rebind_show(list, NULL);
    }
}

void dn_rebind_wait_update(dn_rebind_list *list, float dt) {
    list->wait.seconds += dt;

    if (list->wait.seconds >= wait_seconds) {
        dn_rebind_wait_cancel(list);
    }
}

float dn_rebind_wait_left(const dn_rebind_cell *cell) {
    const dn_rebind_wait *wait = &cell->list->wait;
    return wait->cell == cell && !is_settling(wait) ? 1 - wait->seconds / wait_seconds : 0;
}

static void choose(dn_rebind_list *list, dn_source source) {
    dn_rebind_cell *cell = list->wait.cell;

    /* The grab lasts until a stick is back, or the rest of its travel would move the focus. */
    if (dn_source_is_stick(source)) {
        list->wait.settling = source;
    } else {
        stop_waiting(list);
    }

    dn_rebind_assign(cell, source);
}

/* The other device's usual ways back cancel too, so that nobody is trapped in the wrong column. */
static bool cancels(const dn_rebind_cell *cell, dn_source source) {
    dn_device device = dn_source_device(source);
    bool is_cancel = dn_source_equal(source, cancel_sources[device]);

    if (device == cell->device) {
        return is_cancel && can_cancel_on_own_device(cell);
    }

    return is_cancel || source.kind == DN_SOURCE_MOUSE ||
           (source.kind == DN_SOURCE_PAD_BUTTON && source.code == DN_PAD_B);
}

static void offer(dn_rebind_list *list, dn_source source) {
    dn_binding_text bare = dn_source_text((dn_source){.kind = source.kind, .code = source.code});

    if (cancels(list->wait.cell, source)) {
        dn_rebind_wait_cancel(list);
    } else if (dn_source_device(source) == list->wait.cell->device && *bare.label) {
        choose(list, source);
    }
}

static void offer_chord(dn_rebind_list *list, const dn_raw_event *event, dn_source_kind kind,
                        int code) {
    unsigned modifiers = event->modifiers | list->wait.modifiers;
    offer(list, (dn_source){.kind = kind, .code = code, .modifiers = modifiers});
}

/* A modifier starts a chord. It is a binding by itself only if it is let go alone. */
static void handle_key(dn_rebind_list *list, const dn_raw_event *event) {
    unsigned modifier = dn_key_modifier(event->code);

    if (event->repeat) {
        return;
    }

    if (event->down && modifier != 0) {
        list->wait.modifiers |= modifier;
    } else if (event->down) {
        offer_chord(list, event, DN_SOURCE_KEY, event->code);
    } else if (list->wait.modifiers & modifier) {
        list->wait.modifiers &= ~modifier;
        offer(list, (dn_source){.kind = DN_SOURCE_KEY, .code = event->code});
    }
}

static void handle_click(dn_rebind_list *list, const dn_raw_event *event) {
    /* The first half of this double click began the wait. */
    if (event->clicks == 2) {
        return;
    }

    if (dn_rect_contains(dn_ui_rect(list->ui, list->cancel), event->position)) {
        dn_rebind_wait_cancel(list);
    } else if (dn_rect_contains(dn_ui_rect(list->ui, list->clear), event->position)) {
        choose(list, (dn_source){0});
    } else {
        offer_chord(list, event, DN_SOURCE_MOUSE, event->code);
    }
}

static void handle_wheel(dn_rebind_list *list, const dn_raw_event *event) {
    dn_vec2 wheel = event->wheel;

    if (fabsf(wheel.x) > fabsf(wheel.y)) {
        offer_chord(list, event, DN_SOURCE_WHEEL,
                    wheel.x > 0 ? DN_DIRECTION_RIGHT : DN_DIRECTION_LEFT);
    } else if (wheel.y != 0) {
        offer_chord(list, event, DN_SOURCE_WHEEL,
                    wheel.y > 0 ? DN_DIRECTION_UP : DN_DIRECTION_DOWN);
    }
}

static void handle_axis(dn_rebind_list *list, const dn_raw_event *event) {
    if (event->code < 0 || event->code >= DN_PAD_AXIS_COUNT) {
        return;
    }

    dn_source source = {DN_SOURCE_PAD_AXIS, event->code, .negative = event->value < 0};
    bool *leaning = &list->wait.leaning[event->code];
    float distance = fabsf(event->value);

    if (distance < axis_centred) {
        *leaning = false;
    } else if (dn_source_is_stick(source) && list->wait.seconds < settling_seconds) {
        *leaning = true;
    } else if (distance >= axis_pushed && !*leaning) {
        offer(list, source);
    }
}

static bool ends_settling(const dn_rebind_wait *wait, const dn_raw_event *event) {
    if (event->kind == DN_RAW_PAD_AXIS) {
        return event->code == wait->settling.code && fabsf(event->value) < axis_centred;
    }

    return event->down;
}

void dn_rebind_wait_handle(dn_rebind_list *list, const dn_raw_event *event) {
    if (is_settling(&list->wait)) {
        if (ends_settling(&list->wait, event)) {
            stop_waiting(list);
        }
    } else if (event->kind == DN_RAW_KEY) {
        handle_key(list, event);
    } else if (event->kind == DN_RAW_MOUSE_BUTTON && event->down) {
        handle_click(list, event);
    } else if (event->kind == DN_RAW_WHEEL) {
        handle_wheel(list, event);
    } else if (event->kind == DN_RAW_PAD_BUTTON && event->down) {
        offer(list, (dn_source){.kind = DN_SOURCE_PAD_BUTTON, .code = event->code});
    } else if (event->kind == DN_RAW_PAD_AXIS) {
        handle_axis(list, event);
    }
}
