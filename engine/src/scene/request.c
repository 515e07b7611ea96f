/* Asking for a change of scene, from C or by a named command. */
#include "scene/stack_state.h"

#include "core/array.h"
#include "core/field.h"
#include "core/list_field.h"
#include "core/refuse.h"
#include "core/type_saved.h"
#include "core/walk.h"
#include "data/assign.h"
#include "dunlin/game.h"

#include <string.h>

void *dn_copy_argument(const dn_type *type, const void *data) {
    if (!type) {
        return NULL;
    }

    void *copy = dn_alloc(type->size);
    if (data) {
        memcpy(copy, data, type->size);
    } else {
        dn_type_init(type, copy);
    }

    return copy;
}

static bool check_transition(const dn_change_desc *desc) {
    if ((unsigned)desc->transition > DN_TRANSITION_SLIDE_DOWN) {
        return dn_fail("%d is not a transition", (int)desc->transition);
    }

    return DN_VALUE_OR(desc->transition_seconds, 0) >= 0 ||
           dn_fail("a transition cannot last less than no time");
}

/* No pool lasts from one scene to the next but the app's. */
static bool check_plain(const dn_type *type) {
    return !type || !dn_type_holds_lists(type) ||
           dn_fail(
               "%s has a list or a dn_string, so it cannot pass between scenes; put that in the "
               "app's state",
               type->name);
}

static bool find_target(const dn_scene_stack *stack, const char *name, dn_request *change) {
    change->target = dn_scene_stack_find_scene(stack, name ? name : "");
    if (!change->target) {
        return false;
    }

    const dn_type *wanted = change->target->args;
    if (change->value_type && !dn_type_equal(change->value_type, wanted)) {
        return dn_fail("scene \"%s\" takes %s, not %s", name,
                       wanted ? wanted->name : "no arguments", change->value_type->name);
    }

    change->value_type = wanted;
    return check_plain(wanted);
}

typedef struct value_pair {
    const char *a, *b;
} value_pair;

static dn_walk_step compare_unsaved(const dn_visit *visit, void *user) {
    const value_pair *values = user;
    const dn_field *field = &visit->field;
    const dn_member *member = dn_form_of(field) == DN_FORM_STRUCT ? field->type->unsaved : NULL;

    for (; member && member->size > 0; member++) {
        size_t offset = visit->offset + member->offset;

        if (memcmp(values->a + offset, values->b + offset, member->size) != 0) {
            return DN_WALK_STOP;
        }
    }

    return DN_WALK_INTO;
}

/* Padding may hold anything, but only a whole description tells it from a member. */
static bool is_same_value(const dn_type *type, const void *a, const void *b) {
    dn_field whole = dn_field_of_type(type);

    return memcmp(a, b, type->size) == 0 ||
           (dn_type_check_saved_whole(type) && dn_field_equal(&whole, a, b) &&
            dn_walk(whole, compare_unsaved, &(value_pair){a, b}));
}

static bool is_same_request(const dn_request *a, const dn_request *b) {
    if (a->kind != b->kind || a->target != b->target || a->asker != b->asker ||
        strcmp(a->key, b->key) != 0) {
        return false;
    }

    if (!a->value || !b->value) {
        return a->value == b->value;
    }

    return dn_type_equal(a->value_type, b->value_type) &&
           is_same_value(a->value_type, a->value, b->value);
}

/* As when a button is pressed twice during one slow frame. */
static bool repeats_last_request(const dn_scene_stack *stack, const dn_request *change) {
    return arrlenu(stack->changes) > 0 && is_same_request(&arrlast(stack->changes), change);
}

/* As when `update` runs in several frames before the next tick, and asks in each. */
static bool was_asked_in_earlier_turn(const dn_scene_stack *stack, const dn_request *change) {
    for (size_t i = 0; i < arrlenu(stack->changes) && stack->changes[i].turn < change->turn; i++) {
        if (is_same_request(&stack->changes[i], change)) {
            return true;
        }
    }

    return false;
}

/* Commands speak for the top scene, so two clicks on Back in one tick close one menu. */
static uint64_t top_serial(const dn_scene_stack *stack) {
    return stack->count > 0 ? stack->scenes[stack->count - 1]->serial : 0;
}

/* A replace is meant for the scene on top as it is asked for, and not for a menu that is about to
 * open over that. A scene that is entering counts as the top. */
static uint64_t find_replaced(const dn_scene_stack *stack, uint64_t asker) {
    bool push_waits = false;

    for (size_t i = 0; i < arrlenu(stack->changes); i++) {
        push_waits = push_waits || stack->changes[i].kind == DN_REQUEST_PUSH;
    }

    if (!push_waits) {
        return 0;
    }

    if (stack->arriving) {
        return stack->arriving->serial;
    }

    /* One that enters by a load is not `arriving`. */
    return dn_scene_stack_place_of(stack, asker) < 0 ? asker : top_serial(stack);
}

/* Takes over the change's value. */
static void queue_request(dn_scene_stack *stack, dn_request change, bool may_repeat) {
    change.turn = stack->turn;
    change.replaced = change.kind == DN_REQUEST_REPLACE ? find_replaced(stack, change.asker) : 0;

    if (was_asked_in_earlier_turn(stack, &change) ||
        (!may_repeat && repeats_last_request(stack, &change))) {
        dn_free(change.value);
    } else {
        arrput(stack->changes, change);
    }
}

static bool request(const char *call, dn_scene *scene, dn_request_kind kind, const char *name,
                    const dn_change_desc *desc) {
    if (!scene) {
        return dn_refuse(call, "the scene is NULL");
    }

    dn_live_scene *live = (dn_live_scene *)scene;
    dn_change_desc given = desc ? *desc : (dn_change_desc){0};
    dn_request change = {
        .kind = kind,
        .asker = live->serial,
        .value_type = given.value.type,
        .has_own_value = given.value.type != NULL,
        .transition = given.transition,
        .transition_seconds = given.transition_seconds,
    };

    if (kind == DN_REQUEST_POP && given.key) {
        return dn_refuse(call, "a key names the scene that comes; use dn_scene_keep");
    }

    if (!check_transition(&given) || !dn_copy_key(change.key, given.key) ||
        !(kind == DN_REQUEST_POP ? check_plain(change.value_type)
                                 : find_target(live->stack, name, &change))) {
        return dn_refuse(call, "%s", dn_error());
    }

    change.value = dn_copy_argument(change.value_type, given.value.data);
    queue_request(live->stack, change, kind == DN_REQUEST_PUSH || kind == DN_REQUEST_POP);
    live->asked_for_change = true;
    return true;
}

bool dn_scene_push(dn_scene *scene, const char *name, const dn_change_desc *desc) {
    return request(__func__, scene, DN_REQUEST_PUSH, name, desc);
}

bool dn_scene_replace(dn_scene *scene, const char *name, const dn_change_desc *desc) {
    return request(__func__, scene, DN_REQUEST_REPLACE, name, desc);
}

bool dn_scene_reset(dn_scene *scene, const char *name, const dn_change_desc *desc) {
    return request(__func__, scene, DN_REQUEST_RESET, name, desc);
}

bool dn_game_reset(dn_scene *scene, const char *name, const dn_change_desc *desc) {
    return request(__func__, scene, DN_REQUEST_NEW_GAME, name, desc);
}

bool dn_scene_pop(dn_scene *scene, const dn_change_desc *desc) {
    return request(__func__, scene, DN_REQUEST_POP, NULL, desc);
}

static bool read_argument(dn_request *change, const char *word) {
    if (word[0] == '@') {
        return dn_copy_key(change->key, word + 1);
    }

    if (!change->value_type) {
        return dn_fail("scene \"%s\" takes no arguments", change->target->name);
    }

    change->has_own_value = true;
    return dn_assign_pair(change->value_type, change->value, word) ||
           dn_fail_in("scene \"%s\"", change->target->name);
}

bool dn_scene_stack_request_with_text(dn_scene_stack *stack, dn_request_kind kind, const char *name,
                                      const char *const *args, int arg_count) {
    dn_request change = {.kind = kind, .asker = top_serial(stack)};
    if (!find_target(stack, name, &change)) {
        return false;
    }

    change.value = dn_copy_argument(change.value_type, NULL);
    for (int i = 0; i < arg_count; i++) {
        if (!read_argument(&change, args[i])) {
            dn_free(change.value);
            return false;
        }
    }

    queue_request(stack, change, false);
    return true;
}

static bool request_from_call(const dn_command_call *call, dn_request_kind kind) {
    return dn_scene_stack_request_with_text(call->user, kind, call->args[0], call->args + 1,
                                            call->count - 1);
}

static bool run_push(const dn_command_call *call) {
    return request_from_call(call, DN_REQUEST_PUSH);
}

static bool run_replace(const dn_command_call *call) {
    return request_from_call(call, DN_REQUEST_REPLACE);
}

static bool run_reset(const dn_command_call *call) {
    return request_from_call(call, DN_REQUEST_RESET);
}

static bool run_new_game(const dn_command_call *call) {
    return request_from_call(call, DN_REQUEST_NEW_GAME);
}

static bool run_pop(const dn_command_call *call) {
    dn_scene_stack *stack = call->user;

    queue_request(stack, (dn_request){.kind = DN_REQUEST_POP, .asker = top_serial(stack)}, false);
    return true;
}

void dn_scene_stack_add_commands(dn_scene_stack *stack) {
    static const char usage[] = "SCENE [@KEY] [FIELD=VALUE]...";
    const dn_command_desc commands[] = {
        {"push", run_push, usage, stack, stack},   {"replace", run_replace, usage, stack, stack},
        {"reset", run_reset, usage, stack, stack}, {"new_game", run_new_game, usage, stack, stack},
        {"pop", run_pop, NULL, stack, stack},
    };

    for (size_t i = 0; i < DN_COUNT_OF(commands); i++) {
        dn_commands_add(stack->shared.commands, &commands[i]);
    }
}
