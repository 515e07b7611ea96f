/* An action: its definition, each player's bindings, and what they are doing now. */
#ifndef DUNLIN_INPUT_ACTION_H
#define DUNLIN_INPUT_ACTION_H

#include "dunlin/id.h"
#include "input/latch.h"
#include "input/source.h"

enum {
    DN_DEVICE_COUNT = 2,
    DN_SETS_PER_ACTION = 8,
};

typedef struct dn_action dn_action;

/* One direction of an action, for one player: what a row of a rebinding menu shows. */
typedef struct dn_control {
    dn_action *action;
    int player;
    int direction;
    dn_source bound[DN_DEVICE_COUNT][DN_BINDING_LIMIT];
    dn_source defaults[DN_DEVICE_COUNT][DN_BINDING_LIMIT];
    dn_source saved[DN_DEVICE_COUNT][DN_BINDING_LIMIT]; /* `bound`, at the last load or save */
    bool key_down[DN_BINDING_LIMIT];                    /* of the keyboard and mouse slots */
    bool is_exclusive; /* rebound in this run, by a rule that shares nothing */
} dn_control;

/* What one player has done with an action since the last tick. */
typedef struct dn_activity {
    dn_latch latch;
    dn_press_values values; /* for each, the latest that was not zero */
    dn_vec2 wheel;
} dn_activity;

struct dn_action {
    dn_id id;
    const char *name;
    int index;           /* in order of definition */
    int direction_count; /* 1, 2 or 4; zero until its first binding */
    dn_id sets[DN_SETS_PER_ACTION];
    int set_count;
    int players_named; /* one more than the highest player in its bindings */
    float dead_zone;
    bool fixed;
    uint64_t heard_at;                          /* the last tick in which a scene could hear it */
    char *direction_names[DN_DIRECTION_COUNT];  /* "move.up" */
    char *direction_labels[DN_DIRECTION_COUNT]; /* "Move up" */
    char *label;
    dn_control controls[DN_PLAYER_LIMIT][DN_DIRECTION_COUNT];
    dn_activity activity[DN_PLAYER_LIMIT];
};

/* Makes an action with none of the description's bindings, or fails with NULL. */
dn_action *dn_action_create(const dn_action_desc *desc);
void dn_action_destroy(dn_action *action);

/* Adds a default binding. After a failure, the action is only good to destroy. */
bool dn_action_bind(dn_action *action, const char *text);

/* Ends the definition: call it once, after the last binding. */
void dn_action_finish(dn_action *action);

/* Whether a scene that uses `set`, which may be zero, hears the action. */
bool dn_action_in_set(const dn_action *action, dn_id set);

/* Whether some scene could hear both. */
bool dn_actions_meet(const dn_action *a, const dn_action *b);

/* The value that a control gives its action at full strength. */
dn_vec2 dn_control_direction(const dn_control *control);

static inline bool dn_action_is_button(const dn_action *action) {
    return action->direction_count == 1;
}

static inline const char *dn_control_name(const dn_control *control) {
    return control->action->direction_names[control->direction];
}

static inline const char *dn_control_label(const dn_control *control) {
    return control->action->direction_labels[control->direction];
}

#endif
