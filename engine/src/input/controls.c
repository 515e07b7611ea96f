/* The table of actions. */
#include "input/controls.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/suggest.h"

#include <jansson.h>
#include <string.h>

static const float default_dead_zone = 0.2f;

dn_controls *dn_controls_create(void) {
    dn_controls *controls = dn_alloc(sizeof *controls);
    controls->dead_zone = default_dead_zone;
    dn_pads_set_players(&controls->pads, 1);

    return controls;
}

void dn_controls_destroy(dn_controls *controls) {
    if (!controls) {
        return;
    }

    for (int i = 0; i < controls->action_count; i++) {
        dn_action_destroy(controls->actions[i]);
    }

    dn_id_map_free(&controls->by_id);
    dn_id_map_free(&controls->reported);
    arrfree(controls->playing);
    json_decref(controls->unclaimed);
    json_decref(controls->dropped);
    dn_pads_free(&controls->pads);
    dn_free(controls);
}

static void list_playing(dn_controls *controls) {
    arrclear(controls->playing);

    for (int i = 0; i < controls->action_count; i++) {
        dn_action *action = controls->actions[i];

        for (int player = 0; player < controls->pads.players; player++) {
            for (int direction = 0; direction < action->direction_count; direction++) {
                arrput(controls->playing, &action->controls[player][direction]);
            }
        }
    }
}

bool dn_controls_set_players(dn_controls *controls, int count) {
    if (DN_REFUSED_NULL(controls) ||
        DN_REFUSED(count < 1 || count > DN_PLAYER_LIMIT,
                   "the count is %d; it takes from 1 to %d players", count, DN_PLAYER_LIMIT)) {
        return false;
    }

    /* A player who has left will hear no more key-ups. */
    for (ptrdiff_t i = 0; i < arrlen(controls->playing); i++) {
        dn_control *control = controls->playing[i];
        if (control->player >= count) {
            memset(control->key_down, 0, sizeof control->key_down);
        }
    }

    dn_pads_set_players(&controls->pads, count);
    list_playing(controls);
    dn_controls_refresh(controls);
    return true;
}

void dn_controls_add(dn_controls *controls, dn_action *action) {
    dn_action_finish(action);
    action->index = controls->action_count;
    action->heard_at = controls->fed_at;
    action->dead_zone =
        action->dead_zone == 0 ? controls->dead_zone : dn_fmax(action->dead_zone, 0);

    controls->actions[controls->action_count++] = action;
    dn_id_map_put(&controls->by_id, action->id, action);
    dn_controls_claim_changes(controls, action);

    if (action->players_named > controls->pads.players) {
        dn_pads_set_players(&controls->pads, action->players_named);
    }

    list_playing(controls);
    dn_controls_give_way(controls, action);

    /* What is already down is not a new press. */
    dn_controls_resume_keys(controls, action);
    dn_controls_refresh(controls);
    for (int player = 0; player < DN_PLAYER_LIMIT; player++) {
        dn_activity *activity = &action->activity[player];
        dn_press_values_take(&activity->values, dn_latch_take(&activity->latch));
    }
}

static dn_action *create_with_bindings(const dn_action_desc *desc) {
    dn_action *action = dn_action_create(desc);

    for (size_t i = 0; action && i < DN_COUNT_OF(desc->bindings); i++) {
        if (desc->bindings[i] && !dn_action_bind(action, desc->bindings[i])) {
            dn_action_destroy(action);
            return NULL;
        }
    }

    return action;
}

static dn_action *find_action(const dn_controls *controls, const char *name) {
    dn_id id = dn_id_hash(name);
    return id != 0 ? dn_id_map_get(&controls->by_id, id) : NULL;
}

bool dn_controls_define(dn_controls *controls, const dn_action_desc *desc) {
    if (DN_REFUSED_NULL(controls) || DN_REFUSED_NULL(desc) || DN_REFUSED_NULL(desc->name)) {
        return false;
    }

    if (find_action(controls, desc->name)) {
        return true;
    }

    if (controls->action_count == DN_ACTION_LIMIT) {
        return DN_REFUSE("\"%s\": a game is limited to %d actions", desc->name, DN_ACTION_LIMIT);
    }

    dn_action *action = create_with_bindings(desc);
    if (!action) {
        return DN_REFUSE("\"%s\": %s", desc->name, dn_error());
    }

    dn_controls_add(controls, action);
    return true;
}

const dn_action *dn_controls_action(dn_controls *controls, const char *name, const char *call) {
    const dn_action *action = find_action(controls, name);
    if (action) {
        return action;
    }

    /* Polling repeats every step, so one report is enough. A map has no key zero. */
    dn_id key = dn_id_hash(name) | 1;
    if (dn_id_map_get(&controls->reported, key)) {
        return NULL;
    }

    dn_suggestion suggestion = {.word = name ? name : ""};
    for (int i = 0; i < controls->action_count; i++) {
        dn_suggest(&suggestion, controls->actions[i]->name);
    }

    dn_fail_unknown("action", &suggestion);
    dn_refuse(call, "%s", dn_error());
    dn_id_map_put(&controls->reported, key, controls);
    return NULL;
}

dn_control *dn_controls_control(const dn_controls *controls, const char *name, int player) {
    for (int i = 0; i < controls->action_count; i++) {
        dn_action *action = controls->actions[i];

        for (int direction = 0; direction < action->direction_count; direction++) {
            if (strcmp(action->direction_names[direction], name) == 0) {
                return &action->controls[player][direction];
            }
        }
    }

    dn_suggestion suggestion = {.word = name};
    for (ptrdiff_t i = 0; i < arrlen(controls->playing); i++) {
        dn_suggest(&suggestion, dn_control_name(controls->playing[i]));
    }

    dn_fail_unknown("control", &suggestion);
    return NULL;
}
