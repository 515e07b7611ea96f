/* Changing bindings while the game runs. */
#include "input/controls.h"

#include "core/array.h"
#include "core/causes.h"

typedef struct place {
    dn_control *control; /* NULL for nowhere */
    dn_device device;
    int index;
} place;

void dn_control_put(dn_control *control, dn_device device, int index, dn_source source) {
    if (device == DN_DEVICE_KEYBOARD && !dn_source_equal(control->bound[device][index], source)) {
        control->key_down[index] = false;
    }

    control->bound[device][index] = source;
}

void dn_control_reset(dn_control *control) {
    for (int device = 0; device < DN_DEVICE_COUNT; device++) {
        for (int i = 0; i < DN_BINDING_LIMIT; i++) {
            dn_control_put(control, (dn_device)device, i, control->defaults[device][i]);
        }
    }
}

static bool find_place(const dn_controls *controls, dn_binding_slot slot, const char *call,
                       place *found) {
    *found = (place){.device = slot.device, .index = slot.index};

    if (!controls || !slot.control) {
        dn_refuse(call, controls ? "it needs the name of a control" : "controls is NULL");
    } else if (slot.player < 0 || slot.player >= DN_PLAYER_LIMIT) {
        dn_refuse(call, "there is no player %d", slot.player);
    } else if ((unsigned)slot.device >= DN_DEVICE_COUNT ||
               (unsigned)slot.index >= DN_BINDING_LIMIT) {
        dn_refuse(call, "there is no slot %d on device %d", slot.index, (int)slot.device);
    } else {
        found->control = dn_controls_control(controls, slot.control, slot.player);
        if (!found->control) {
            dn_refuse(call, "%s", dn_error());
        }
    }

    return found->control != NULL;
}

static dn_source source_at(place at) {
    return at.control->bound[at.device][at.index];
}

dn_binding_text dn_controls_binding(const dn_controls *controls, dn_binding_slot slot) {
    place at;
    return dn_source_text(find_place(controls, slot, __func__, &at) ? source_at(at)
                                                                    : (dn_source){0});
}

/* Players share the keyboard, but each has a pad of their own. */
static bool compete(const dn_control *a, const dn_control *b, dn_device device) {
    return a != b && (device == DN_DEVICE_KEYBOARD || a->player == b->player) &&
           dn_actions_meet(a->action, b->action);
}

static int index_of(const dn_control *control, dn_source source) {
    for (int i = 0; i < DN_BINDING_LIMIT && source.kind != DN_SOURCE_NONE; i++) {
        if (dn_source_equal(control->bound[dn_source_device(source)][i], source)) {
            return i;
        }
    }

    return -1;
}

/* The first place that has `source` and competes with `control`. A fixed one comes before all. */
static place find_conflict(const dn_controls *controls, const dn_control *control,
                           dn_source source) {
    place first = {0};
    dn_device device = dn_source_device(source);

    for (ptrdiff_t i = 0; i < arrlen(controls->playing); i++) {
        place at = {controls->playing[i], device, index_of(controls->playing[i], source)};
        if (at.index < 0 || !compete(control, at.control, device)) {
            continue;
        }

        if (at.control->action->fixed) {
            return at;
        }

        if (!first.control) {
            first = at;
        }
    }

    return first;
}

/* A control has each source once, so one that it has already changes slots. */
static void put_once(place at, dn_source source) {
    int index = index_of(at.control, source);
    if (index >= 0) {
        dn_control_put(at.control, at.device, index, source_at(at));
    }

    dn_control_put(at.control, at.device, at.index, source);
}

/* Empties the place if `source` would make a conflict there. */
static void put_if_free(const dn_controls *controls, place at, dn_source source) {
    bool is_free =
        index_of(at.control, source) < 0 && !find_conflict(controls, at.control, source).control;

    dn_control_put(at.control, at.device, at.index, is_free ? source : (dn_source){0});
}

/* Takes `source` from everyone who competes with `control`, and offers them `freed` instead. */
static void swap_out(const dn_controls *controls, const dn_control *control, dn_source source,
                     dn_source freed) {
    for (place at = find_conflict(controls, control, source); at.control;
         at = find_conflict(controls, control, source)) {
        put_if_free(controls, at, freed);
    }
}

static bool read_source(place at, const char *binding, dn_source *source) {
    if (at.control->action->fixed) {
        return dn_fail("\"%s\" is fixed", dn_control_name(at.control));
    }

    if (!dn_source_parse(binding, source)) {
        return false;
    }

    if (source->kind != DN_SOURCE_NONE && dn_source_device(*source) != at.device) {
        return dn_fail("\"%s\" is for another device than the slot", binding);
    }

    return true;
}

static bool may_proceed(place conflict, dn_conflict_rule rule, const char *binding) {
    if (!conflict.control || rule == DN_CONFLICT_SHARE) {
        return true;
    }

    bool fixed = conflict.control->action->fixed;
    if (rule == DN_CONFLICT_SWAP && !fixed) {
        return true;
    }

    return dn_fail("\"%s\" is already bound to \"%s\"%s", binding,
                   dn_control_name(conflict.control), fixed ? ", which is fixed" : "");
}

bool dn_controls_rebind(dn_controls *controls, dn_binding_slot slot, const char *binding,
                        dn_conflict_rule rule, dn_binding_slot *other) {
    if (other) {
        *other = (dn_binding_slot){0};
    }

    if (DN_REFUSED_NULL(binding) || DN_REFUSED((unsigned)rule > DN_CONFLICT_SHARE,
                                               "%d is not a rule for conflicts", (int)rule)) {
        return false;
    }

    place at;
    dn_source source = {0};
    if (!find_place(controls, slot, __func__, &at) || !read_source(at, binding, &source)) {
        return false;
    }

    dn_source previous = source_at(at);
    if (dn_source_equal(source, previous)) {
        return true;
    }

    place conflict = find_conflict(controls, at.control, source);
    if (conflict.control && other) {
        *other = (dn_binding_slot){dn_control_name(conflict.control), conflict.control->player,
                                   conflict.device, conflict.index};
    }

    if (!may_proceed(conflict, rule, binding)) {
        return false;
    }

    put_once(at, source);
    at.control->is_exclusive = rule != DN_CONFLICT_SHARE;
    if (rule == DN_CONFLICT_SWAP) {
        swap_out(controls, at.control, source, previous);
    }

    controls->change_count++;
    dn_controls_refresh(controls);
    return true;
}

static bool is_default_of(const dn_control *control, dn_device device, dn_source source) {
    for (int i = 0; i < DN_BINDING_LIMIT; i++) {
        if (dn_source_equal(control->defaults[device][i], source)) {
            return true;
        }
    }

    return false;
}

/* Does what the rebinding would have done, had the control been there: a fixed one refuses. */
static void give_way(dn_controls *controls, dn_control *late, dn_device device, int index) {
    place at = {late, device, index};
    place taker = find_conflict(controls, late, source_at(at));

    if (taker.control && taker.control->is_exclusive &&
        !is_default_of(taker.control, device, source_at(at))) {
        put_if_free(controls, late->action->fixed ? taker : at,
                    taker.control->defaults[device][taker.index]);
        controls->change_count++;
    }
}

void dn_controls_give_way(dn_controls *controls, dn_action *action) {
    for (int player = 0; player < controls->pads.players; player++) {
        for (int direction = 0; direction < action->direction_count; direction++) {
            for (int i = 0; i < DN_BINDING_LIMIT; i++) {
                give_way(controls, &action->controls[player][direction], DN_DEVICE_KEYBOARD, i);
                give_way(controls, &action->controls[player][direction], DN_DEVICE_PAD, i);
            }
        }
    }
}

/* A player who took one of a control's keys goes back to their own, or both would have it. */
static void take_back_keys(const dn_controls *controls, const dn_control *owner) {
    for (ptrdiff_t i = 0; i < arrlen(controls->playing); i++) {
        dn_control *taker = controls->playing[i];

        for (int slot = 0; slot < DN_BINDING_LIMIT; slot++) {
            place at = {taker, DN_DEVICE_KEYBOARD, slot};
            dn_source own = taker->defaults[at.device][slot];

            if (!dn_source_equal(source_at(at), own) && index_of(owner, source_at(at)) >= 0 &&
                compete(owner, taker, at.device)) {
                put_if_free(controls, at, own);
            }
        }
    }
}

bool dn_controls_reset(dn_controls *controls, int player) {
    if (DN_REFUSED_NULL(controls) || DN_REFUSED(player < 0 || player >= DN_PLAYER_LIMIT,
                                                "the player is %d; it needs a player from 0 to %d",
                                                player, DN_PLAYER_LIMIT - 1)) {
        return false;
    }

    for (int i = 0; i < controls->action_count; i++) {
        for (int direction = 0; direction < controls->actions[i]->direction_count; direction++) {
            dn_control_reset(&controls->actions[i]->controls[player][direction]);
        }
    }

    for (ptrdiff_t i = 0; i < arrlen(controls->playing); i++) {
        if (controls->playing[i]->player == player) {
            take_back_keys(controls, controls->playing[i]);
        }
    }

    dn_controls_drop_changes(controls, player);
    controls->change_count++;
    dn_controls_refresh(controls);
    return true;
}
