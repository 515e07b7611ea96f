/* The player's changes to the bindings, as their settings file holds them:
 *
 *     {"version": 1, "changes": {"jump": {"keyboard": ["J"]}, "p1:move.up": {"pad": ["pad:y"]}}}
 */
#include "input/config.h"

#include "core/string.h"
#include "data/json_values.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"
#include "input/controls.h"

#include <string.h>

enum {
    CHANGES_VERSION = 1
};

static const char *const device_keys[] = {"keyboard", "pad", NULL};

/* Returns a string for dn_free. */
static char *key_of(const dn_control *control) {
    const char *name = dn_control_name(control);
    return control->player == 0 ? dn_string_copy(name)
                                : dn_string_format("p%d:%s", control->player, name);
}

static bool read_slot(const dn_json *at, dn_device device, dn_source *source) {
    const char *text;
    if (!dn_json_string(at, &text)) {
        return false;
    }

    if (!dn_source_parse(text, source)) {
        return dn_json_fail_here(at);
    }

    if (source->kind != DN_SOURCE_NONE && dn_source_device(*source) != device) {
        return dn_json_fail(at, "\"%s\" is not a %s binding", text, device_keys[device]);
    }

    return true;
}

/* One control's saved change, as it is being read. */
typedef struct reading {
    dn_control *control;
    bool warns;
    bool has_faults;
} reading;

static bool went_well(reading *run, bool well) {
    if (!well && run->warns) {
        dn_json_warn_unused();
    }

    run->has_faults |= !well;
    return well;
}

static void read_slots(reading *run, const dn_json *list, dn_device device) {
    if (!went_well(run, dn_json_expect_array(list))) {
        return;
    }

    went_well(run, json_array_size(list->value) <= DN_BINDING_LIMIT ||
                       dn_json_fail(list, "a control is limited to %d bindings a device",
                                    DN_BINDING_LIMIT));

    for (int i = 0; i < DN_BINDING_LIMIT; i++) {
        dn_json item = dn_json_item(list, (size_t)i);
        dn_source source = {0};

        if (went_well(run, !item.value || read_slot(&item, device, &source))) {
            dn_control_put(run->control, device, i, source);
        }
    }
}

/* Takes in what it can, and returns whether that was all. */
static bool read_change(const dn_json *change, dn_control *control, bool warns) {
    reading run = {.control = control, .warns = warns};
    went_well(&run, dn_json_expect_keys(change, device_keys));

    for (int device = 0; device < DN_DEVICE_COUNT; device++) {
        dn_json list = dn_json_member(change, device_keys[device]);
        if (list.value) {
            read_slots(&run, &list, (dn_device)device);
        }
    }

    return !run.has_faults;
}

static void warn_of_faults(const dn_json *changes) {
    const char *key;
    json_t *value;

    json_object_foreach (changes->value, key, value) {
        dn_json change = dn_json_member(changes, key);
        dn_control scratch = {0};
        read_change(&change, &scratch, true);
    }
}

static void mark_action_saved(dn_action *action) {
    for (int player = 0; player < DN_PLAYER_LIMIT; player++) {
        for (int direction = 0; direction < action->direction_count; direction++) {
            dn_control *control = &action->controls[player][direction];
            memcpy(control->saved, control->bound, sizeof control->saved);
        }
    }
}

void dn_controls_mark_saved(dn_controls *controls) {
    for (int i = 0; i < controls->action_count; i++) {
        mark_action_saved(controls->actions[i]);
    }

    json_object_clear(controls->dropped);
}

void dn_controls_claim_changes(dn_controls *controls, dn_action *action) {
    for (int player = 0; player < DN_PLAYER_LIMIT; player++) {
        for (int direction = 0; direction < action->direction_count; direction++) {
            dn_control *control = &action->controls[player][direction];
            dn_control_reset(control);

            char *key = key_of(control);
            dn_json change = {.value = json_object_get(controls->unclaimed, key), .key = key};
            if (change.value && !action->fixed && read_change(&change, control, false)) {
                json_object_del(controls->unclaimed, key);
            }

            dn_free(key);
        }
    }

    mark_action_saved(action);
}

void dn_controls_drop_changes(dn_controls *controls, int player) {
    const char *key;
    json_t *value;
    void *next;

    controls->dropped = controls->dropped ? controls->dropped : json_object();

    json_object_foreach_safe(controls->unclaimed, next, key, value) {
        const char *name = key;
        int owner;
        if (dn_read_player(&name, &owner) && (owner < 0 ? 0 : owner) == player) {
            json_object_set(controls->dropped, key, value);
            json_object_del(controls->unclaimed, key);
        }
    }
}

static bool check_section(const dn_json *saved) {
    dn_json changes = dn_json_member(saved, "changes");

    return dn_json_expect_not_newer(saved, CHANGES_VERSION) &&
           (!changes.value || dn_json_expect_object(&changes));
}

bool dn_controls_read_changes(dn_controls *controls, const dn_json *saved) {
    if (saved->value && !check_section(saved)) {
        return false;
    }

    dn_json changes = dn_json_member(saved, "changes");
    warn_of_faults(&changes);

    json_decref(controls->unclaimed);
    controls->unclaimed = json_deep_copy(changes.value);
    json_object_clear(controls->dropped);

    for (int i = 0; i < controls->action_count; i++) {
        dn_controls_claim_changes(controls, controls->actions[i]);
    }

    dn_controls_refresh(controls);
    return true;
}

/* Stores `source` at `index`, and then takes any empty slots off the end. */
static void write_slot(json_t *list, size_t index, dn_source source) {
    while (json_array_size(list) <= index) {
        json_array_append_new(list, json_string(""));
    }

    dn_binding_text text = dn_source_text(source);
    json_array_set_new(list, index, json_string(text.name));

    for (size_t count = json_array_size(list); count > 0; count--) {
        const char *last = json_string_value(json_array_get(list, count - 1));
        if (!last || *last) {
            break;
        }

        json_array_remove(list, count - 1);
    }
}

static json_t *write_slots(const dn_source *slots) {
    json_t *list = json_array();

    for (size_t i = 0; i < DN_BINDING_LIMIT; i++) {
        write_slot(list, i, slots[i]);
    }

    return list;
}

/* Puts in the slots that differ from `base`, and returns whether any does. */
static bool merge_slots(json_t *change, const dn_control *control, int device,
                        const dn_source *base) {
    const char *key = device_keys[device];
    json_t *stored = json_object_get(change, key);
    json_t *defaults = write_slots(control->defaults[device]);
    json_t *list = json_copy(json_is_array(stored) ? stored : defaults);
    bool changed = false;

    for (size_t i = 0; i < DN_BINDING_LIMIT; i++) {
        if (!dn_source_equal(control->bound[device][i], base[i])) {
            write_slot(list, i, control->bound[device][i]);
            changed = true;
        }
    }

    if (changed && json_equal(list, defaults)) {
        json_object_del(change, key);
    } else if (changed) {
        json_object_set(change, key, list);
    }

    json_decref(list);
    json_decref(defaults);
    return changed;
}

static bool merge_control(json_t *changes, const dn_control *control, const json_t *dropped) {
    char *key = key_of(control);
    json_t *stored = json_object_get(changes, key);
    json_t *change = json_is_object(stored) ? json_copy(stored) : json_object();
    bool changed = false;

    for (int device = 0; device < DN_DEVICE_COUNT; device++) {
        const dn_source *base =
            json_object_get(dropped, key) ? control->defaults[device] : control->saved[device];
        changed |= merge_slots(change, control, device, base);
    }

    if (changed && json_object_size(change) == 0) {
        json_object_del(changes, key);
    } else if (changed) {
        json_object_set(changes, key, change);
    }

    json_decref(change);
    dn_free(key);
    return changed;
}

static bool merge_controls(json_t *changes, const dn_controls *controls) {
    bool changed = false;
    const char *key;
    json_t *unused;

    json_object_foreach (controls->dropped, key, unused) {
        changed |= json_object_del(changes, key) == 0;
    }

    for (int player = 0; player < DN_PLAYER_LIMIT; player++) {
        for (int i = 0; i < controls->action_count; i++) {
            const dn_action *action = controls->actions[i];

            for (int direction = 0; direction < action->direction_count; direction++) {
                changed |=
                    merge_control(changes, &action->controls[player][direction], controls->dropped);
            }
        }
    }

    return changed;
}

json_t *dn_controls_merge_changes(const dn_controls *controls, json_t *stored) {
    bool is_usable = stored && check_section(&(dn_json){.value = stored});
    json_t *section = is_usable ? json_deep_copy(stored) : json_object();

    json_object_set_new(section, "version", json_integer(CHANGES_VERSION));
    if (!json_object_get(section, "changes")) {
        json_object_set_new(section, "changes", json_object());
    }

    if (!merge_controls(json_object_get(section, "changes"), controls) && stored) {
        json_decref(section);
        return json_incref(stored);
    }

    return section;
}

uint64_t dn_controls_change_count(const dn_controls *controls) {
    return controls->change_count;
}
