#include "input/action.h"

#include "core/string.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"

#include <math.h>
#include <string.h>

typedef struct action_form {
    const char *name;
    struct {
        const char *suffix;
        const char *label;
        dn_vec2 direction;
    } directions[DN_DIRECTION_COUNT];
} action_form;

/* By the number of parts. */
static const action_form forms[] = {
    [1] = {"a button", {{"", "", {1, 0}}}},
    [2] = {"an axis", {{".negative", " \xe2\x88\x92", {-1, 0}}, {".positive", " +", {1, 0}}}},
    [4] = {"a vector",
           {{".up", " up", {0, -1}},
            {".left", " left", {-1, 0}},
            {".down", " down", {0, 1}},
            {".right", " right", {1, 0}}}},
};

/* "quick_save" becomes "Quick save". */
static char *label_from_name(const char *name) {
    char *label = dn_string_copy(name);

    for (char *gap = strchr(label, '_'); gap; gap = strchr(gap, '_')) {
        *gap = ' ';
    }

    if (label[0] >= 'a' && label[0] <= 'z') {
        label[0] = (char)(label[0] - 'a' + 'A');
    }

    return label;
}

static bool read_sets(dn_action *action, const char *names) {
    for (names += strspn(names, " "); *names; names += strspn(names, " ")) {
        if (action->set_count == DN_SETS_PER_ACTION) {
            return dn_fail("an action is limited to %d sets", DN_SETS_PER_ACTION);
        }

        size_t length = strcspn(names, " ");
        char *name = dn_string_format("%.*s", (int)length, names);
        action->sets[action->set_count++] = dn_id_of(name);
        dn_free(name);
        names += length;
    }

    return true;
}

static bool check_desc(const dn_action_desc *desc) {
    if (!desc->name || !*desc->name) {
        return dn_fail("an action needs a name");
    }

    /* Saved bindings use them to name a part and a player. */
    if (strpbrk(desc->name, ".:")) {
        return dn_fail("an action's name cannot hold \".\" or \":\"");
    }

    if (!isfinite(desc->dead_zone) || desc->dead_zone >= 1) {
        return dn_fail("the dead zone must be below 1");
    }

    return true;
}

dn_action *dn_action_create(const dn_action_desc *desc) {
    if (!check_desc(desc)) {
        return NULL;
    }

    dn_action *action = dn_alloc(sizeof *action);
    action->id = dn_id_of(desc->name);
    action->name = dn_id_name(action->id);
    action->label = desc->label ? dn_string_copy(desc->label) : label_from_name(desc->name);
    action->dead_zone = desc->dead_zone;
    action->fixed = desc->fixed;

    if (desc->sets && !read_sets(action, desc->sets)) {
        dn_action_destroy(action);
        return NULL;
    }

    return action;
}

void dn_action_destroy(dn_action *action) {
    if (!action) {
        return;
    }

    for (int direction = 0; direction < DN_DIRECTION_COUNT; direction++) {
        dn_free(action->direction_names[direction]);
        dn_free(action->direction_labels[direction]);
    }

    dn_free(action->label);
    dn_free(action);
}

static bool add_default(dn_control *control, dn_source source) {
    dn_source *slots = control->defaults[dn_source_device(source)];

    for (int i = 0; i < DN_BINDING_LIMIT; i++) {
        if (slots[i].kind == DN_SOURCE_NONE || dn_source_equal(slots[i], source)) {
            slots[i] = source;
            return true;
        }
    }

    return dn_fail("an action is limited to %d bindings for each player and device",
                   DN_BINDING_LIMIT);
}

/* Unless a binding says otherwise, the keyboard is the first player's, and pads are alike. */
static bool serves_player(const dn_binding *binding, dn_source source, int player) {
    if (binding->player >= 0) {
        return player == binding->player;
    }

    return player == 0 || dn_source_device(source) == DN_DEVICE_PAD;
}

bool dn_action_bind(dn_action *action, const char *text) {
    dn_binding binding;
    if (!dn_binding_parse(text, &binding)) {
        return false;
    }

    if (action->direction_count != 0 && action->direction_count != binding.direction_count) {
        return dn_fail("\"%s\" is %s, but the action's first binding is %s", text,
                       forms[binding.direction_count].name, forms[action->direction_count].name);
    }

    action->direction_count = binding.direction_count;
    if (binding.player >= action->players_named) {
        action->players_named = binding.player + 1;
    }

    for (int player = 0; player < DN_PLAYER_LIMIT; player++) {
        for (int direction = 0; direction < binding.direction_count; direction++) {
            dn_source source = binding.directions[direction];

            if (serves_player(&binding, source, player) &&
                !add_default(&action->controls[player][direction], source)) {
                return false;
            }
        }
    }

    return true;
}

/* "Turn left/Turn right" names each part itself. Otherwise `suffix` tells them apart. */
static char *label_of_direction(const dn_action *action, int direction, const char *suffix) {
    const char *start = action->label;
    int count = 1;

    for (const char *slash = strchr(start, '/'); slash; slash = strchr(slash + 1, '/')) {
        if (count++ == direction) {
            start = slash + 1;
        }
    }

    if (count != action->direction_count) {
        return dn_string_format("%s%s", action->label, suffix);
    }

    return dn_string_format("%.*s", (int)strcspn(start, "/"), start);
}

void dn_action_finish(dn_action *action) {
    if (action->direction_count == 0) {
        action->direction_count = 1;
    }

    const action_form *form = &forms[action->direction_count];

    for (int direction = 0; direction < action->direction_count; direction++) {
        action->direction_names[direction] =
            dn_string_format("%s%s", action->name, form->directions[direction].suffix);
        action->direction_labels[direction] =
            label_of_direction(action, direction, form->directions[direction].label);

        for (int player = 0; player < DN_PLAYER_LIMIT; player++) {
            dn_control *control = &action->controls[player][direction];
            control->action = action;
            control->player = player;
            control->direction = direction;
            memcpy(control->bound, control->defaults, sizeof control->bound);
        }
    }
}

bool dn_action_in_set(const dn_action *action, dn_id set) {
    for (int i = 0; i < action->set_count; i++) {
        if (action->sets[i] == set) {
            return true;
        }
    }

    return action->set_count == 0;
}

bool dn_actions_meet(const dn_action *a, const dn_action *b) {
    for (int i = 0; i < a->set_count; i++) {
        if (dn_action_in_set(b, a->sets[i])) {
            return true;
        }
    }

    return a->set_count == 0;
}

dn_vec2 dn_control_direction(const dn_control *control) {
    return forms[control->action->direction_count].directions[control->direction].direction;
}
