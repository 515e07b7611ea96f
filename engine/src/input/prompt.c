#include "input/prompt.h"

#include "core/array.h"
#include "dunlin/phrase.h"
#include "input/controls.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A stick that drifts, or a mouse that is nudged, says nothing of what is in the player's hands. */
void dn_controls_note_device(dn_controls *controls, const dn_raw_event *event) {
    const float deliberate_tilt = 0.5f;
    dn_raw_kind kind = event->kind;
    bool is_press = event->down && !event->repeat;

    if ((kind == DN_RAW_PAD_BUTTON && is_press) ||
        (kind == DN_RAW_PAD_AXIS && fabsf(event->value) >= deliberate_tilt)) {
        controls->last_device = DN_DEVICE_PAD;
        controls->pads.last_used = event->pad;
    } else if ((kind == DN_RAW_KEY || kind == DN_RAW_MOUSE_BUTTON) && is_press) {
        controls->last_device = DN_DEVICE_KEYBOARD;
    }
}

/* Of several players, some press keys while others hold pads. */
static dn_device device_of(const dn_controls *controls, int player) {
    bool uses_pad = controls->pads.players > 1 || controls->last_device == DN_DEVICE_PAD;
    return uses_pad && dn_player_has_pad(&controls->pads, player) ? DN_DEVICE_PAD
                                                                  : DN_DEVICE_KEYBOARD;
}

uint64_t dn_controls_prompt_edition(const dn_controls *controls) {
    uint64_t edition = controls->change_count + (uint64_t)controls->action_count;

    for (int player = 0; player < DN_PLAYER_LIMIT; player++) {
        edition = edition * DN_DEVICE_COUNT + device_of(controls, player);
    }

    return edition;
}

/* The first binding on a device, or else on the other. */
static dn_binding_text first_binding(const dn_control *control, dn_device device) {
    for (int i = 0; i < DN_DEVICE_COUNT * DN_BINDING_LIMIT; i++) {
        int tried = ((int)device + i / DN_BINDING_LIMIT) % DN_DEVICE_COUNT;
        dn_source source = control->bound[tried][i % DN_BINDING_LIMIT];

        if (source.kind != DN_SOURCE_NONE) {
            return dn_source_text(source);
        }
    }

    return (dn_binding_text){.label = "?"};
}

/* The labels of a stick's directions start with its name, which stands for several of them. */
static const char *name_of_whole(const char *label) {
    static const char *const wholes[] = {
        DN_WORDS_IN("a key or button", "L-stick"),
        DN_WORDS_IN("a key or button", "R-stick"),
        DN_WORDS_IN("a key or button", "D-pad"),
    };

    for (size_t i = 0; i < DN_COUNT_OF(wholes); i++) {
        if (strncmp(label, wholes[i], strlen(wholes[i])) == 0) {
            return wholes[i];
        }
    }

    return NULL;
}

static void join_labels(const dn_binding_text *texts, int count, char label[DN_PROMPT_SIZE]) {
    const char *whole = count > 1 ? name_of_whole(texts[0].label) : NULL;
    size_t length = 0;

    for (int i = 0; i < count; i++) {
        whole = name_of_whole(texts[i].label) == whole ? whole : NULL;
        length += (size_t)snprintf(label + length, DN_PROMPT_SIZE - length, "%s%s",
                                   i > 0 ? "/" : "", texts[i].label);
    }

    if (whole) {
        snprintf(label, DN_PROMPT_SIZE, "%s", whole);
    }
}

bool dn_controls_prompt(const dn_controls *controls, const char *name, char label[DN_PROMPT_SIZE]) {
    int player;
    if (!dn_read_player(&name, &player)) {
        return false;
    }

    player = player < 0 ? 0 : player;

    const dn_action *action = *name ? dn_id_map_get(&controls->by_id, dn_id_hash(name)) : NULL;
    const dn_control *first =
        action ? action->controls[player] : dn_controls_control(controls, name, player);
    if (!first) {
        return false;
    }

    dn_binding_text texts[DN_DIRECTION_COUNT] = {0};
    int count = action ? action->direction_count : 1;

    for (int i = 0; i < count; i++) {
        texts[i] = first_binding(&first[i], device_of(controls, player));
    }

    join_labels(texts, count, label);
    return true;
}

bool dn_controls_is_press_of(const dn_controls *controls, const dn_raw_event *event, dn_id action) {
    dn_source pressed = {.kind = event->kind == DN_RAW_KEY ? DN_SOURCE_KEY : DN_SOURCE_PAD_BUTTON,
                         .code = event->code};
    bool is_press = (event->kind == DN_RAW_KEY || event->kind == DN_RAW_PAD_BUTTON) && event->down;

    for (ptrdiff_t i = 0; is_press && i < arrlen(controls->playing); i++) {
        const dn_control *control = controls->playing[i];

        for (int slot = 0; control->action->id == action && slot < DN_BINDING_LIMIT; slot++) {
            dn_source bound = control->bound[dn_source_device(pressed)][slot];

            if (bound.kind == pressed.kind && bound.code == pressed.code &&
                (bound.modifiers & ~event->modifiers) == 0) {
                return true;
            }
        }
    }

    return false;
}
