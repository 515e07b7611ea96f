/* What a script can expect. */
#include "script/state.h"

#include "core/array.h"
#include "core/field_path.h"
#include "core/walk.h"
#include "data/assign.h"
#include "dunlin/log.h"
#include "ui/host.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LIST_SIZE = 512
};

bool dn_script_compare(const char *expected, const char *found) {
    return strcmp(expected, found) == 0 ||
           dn_fail("expected \"%s\", found \"%s\"", expected, found);
}

static bool expect_scene(const dn_command_call *call) {
    const dn_scene *top = dn_script_scene(call->user, 0);

    return dn_script_compare(call->args[0], top ? top->name : "");
}

static void append_word(char list[LIST_SIZE], const char *word) {
    size_t length = strlen(list);
    snprintf(list + length, LIST_SIZE - length, "%s%s", length > 0 ? " " : "", word);
}

static bool expect_stack(const dn_command_call *call) {
    const dn_scene_stack *stack = ((const dn_script *)call->user)->host.stack;
    char expected[LIST_SIZE] = "";
    char found[LIST_SIZE] = "";

    for (int i = 0; i < call->count; i++) {
        append_word(expected, call->args[i]);
    }

    for (int i = 0; i < dn_scene_stack_count(stack); i++) {
        append_word(found, dn_scene_stack_at(stack, i)->name);
    }

    return dn_script_compare(expected, found);
}

static bool expect_kept(const dn_command_call *call) {
    const dn_scene *top = dn_script_scene(call->user, 0);
    char expected[LIST_SIZE] = "";
    char found[LIST_SIZE] = "";
    bool agree = !dn_scene_kept_key(top, call->count);

    for (int i = 0; i < call->count; i++) {
        const char *key = dn_scene_kept_key(top, i);

        agree = agree && key && strcmp(key, call->args[i]) == 0;
        append_word(expected, call->args[i]);
    }

    for (int i = 0; dn_scene_kept_key(top, i); i++) {
        append_word(found, dn_scene_kept_key(top, i));
    }

    return agree || dn_fail("expected \"%s\", found \"%s\"", expected, found);
}

/* The value is read as an argument of a scene is, so that "1.0" is 1 and an enum goes by name. */
static bool expect_app(const dn_command_call *call) {
    dn_value state = dn_scene_stack_state(((const dn_script *)call->user)->host.stack);
    const dn_scene *top = dn_script_scene(call->user, 0);
    dn_pool *pool = top ? top->app_pool : NULL;
    const char *path = call->args[0];

    if (!state.type) {
        return dn_fail("the app has no state");
    }

    dn_reached found =
        dn_field_reach(pool, state.type, (void *)state.data, path, DN_FIND_STRICT, false);
    if (!found.at) {
        return dn_fail_in("%s", path);
    }

    size_t size = dn_field_size(&found.field);
    char *draft = memcpy(dn_alloc(size), found.at, size);
    bool holds = dn_assign_field_in(pool, &found.field, draft, path, call->args[1]);

    if (holds && !dn_field_equal_in(&found.field, pool, draft, pool, found.at)) {
        char *text = NULL;

        dn_field_print(&text, pool, &found.field, found.at, DN_SPELL_SHORT);
        holds = dn_fail("%s: expected %s, found %s", path, call->args[1], text);
        arrfree(text);
    }

    dn_free(draft);
    return holds;
}

static bool expect_text(const dn_command_call *call) {
    dn_ui *ui;
    dn_node node;

    return dn_script_find_widget(call->user, call->args[0], &ui, &node) &&
           (dn_script_compare(call->args[1], dn_ui_text(ui, node)) ||
            dn_fail_in("%s", call->args[0]));
}

static bool expect_value(const dn_command_call *call) {
    dn_ui *ui;
    dn_node node;
    float expected;

    if (!dn_script_find_widget(call->user, call->args[0], &ui, &node) ||
        !dn_command_float(call, 1, &expected)) {
        return false;
    }

    /* It allows for a slider's rounding, but never so much that two whole numbers are alike. */
    float tolerance = dn_clamp(1e-4f * fabsf(expected), 1e-4f, 0.25f);
    float found = dn_ui_value(ui, node);

    return fabsf(found - expected) <= tolerance ||
           dn_fail("%s: expected %s, found %.*g", call->args[0], call->args[1],
                   fabsf(found) < 1e6f ? 7 : 10, (double)found);
}

static bool expect_focus(const dn_command_call *call) {
    const dn_scene *top = dn_script_scene(call->user, 0);

    return dn_script_compare(call->args[0], top ? dn_ui_id(top->ui, dn_ui_focused(top->ui)) : "");
}

const dn_command_desc dn_script_expectations[] = {
    {"scene", expect_scene, "NAME", NULL, NULL},   {"stack", expect_stack, "NAME...", NULL, NULL},
    {"kept", expect_kept, "[KEY]...", NULL, NULL}, {"app", expect_app, "FIELD VALUE", NULL, NULL},
    {"text", expect_text, "ID TEXT", NULL, NULL},  {"value", expect_value, "ID NUMBER", NULL, NULL},
    {"focus", expect_focus, "ID", NULL, NULL},     {0},
};
