/* The script words that stand in for a player. Their events take the same path as a player's. */
#include "script/state.h"

#include "core/suggest.h"
#include "dunlin/log.h"
#include "dunlin/ui_drag.h"
#include "ui/host.h"

#include <stdio.h>
#include <string.h>

static const char *const button_names[] = {"left", "middle", "right", NULL};

/* The UI catches up first, so that an event meets the same widgets at any frame rate. */
void dn_script_send(dn_script *script, dn_raw_event event) {
    script->host.catch_up(script->host.user);
    script->host.send(script->host.user, &event);
    dn_script_await_effect(script);
}

static dn_raw_event pad_event(dn_script *script, dn_raw_kind kind, int code) {
    if (!script->has_pad) {
        script->has_pad = true;
        dn_script_send(script, (dn_raw_event){.kind = DN_RAW_PAD_ADDED, .pad = DN_SCRIPT_PAD});
    }

    return (dn_raw_event){.kind = kind, .pad = DN_SCRIPT_PAD, .code = code};
}

static bool read_pad_button(dn_script *script, const char *name, dn_raw_event *event) {
    dn_pad_button button;
    if (!dn_pad_button_from_name(name, &button)) {
        return false;
    }

    *event = pad_event(script, DN_RAW_PAD_BUTTON, (int)button);
    return true;
}

static bool read_mouse_button(const dn_script *script, const char *name, dn_raw_event *event) {
    int index;
    if (!dn_find_name(button_names, "mouse button", name, &index)) {
        return false;
    }

    *event = (dn_raw_event){.kind = DN_RAW_MOUSE_BUTTON,
                            .code = DN_MOUSE_LEFT + index,
                            .clicks = 1,
                            .position = script->pointer};
    return true;
}

static bool read_key(const char *name, dn_raw_event *event) {
    dn_key key;
    if (!dn_key_from_name(name, &key)) {
        return false;
    }

    int letter = 'a' + (int)key - DN_KEY_A;
    *event = (dn_raw_event){
        .kind = DN_RAW_KEY, .code = (int)key, .letter = (char)(letter <= 'z' ? letter : 0)};
    return true;
}

/* A key's name, which may be several words; or "pad:NAME", or "mouse:NAME". */
static bool read_control(const dn_command_call *call, dn_raw_event *event) {
    char name[64] = "";

    for (int i = 0; i < call->count; i++) {
        size_t length = strlen(name);
        snprintf(name + length, sizeof name - length, "%s%s", i > 0 ? " " : "", call->args[i]);
    }

    if (strncmp(name, "pad:", 4) == 0) {
        return read_pad_button(call->user, name + 4, event);
    }

    if (strncmp(name, "mouse:", 6) == 0) {
        return read_mouse_button(call->user, name + 6, event);
    }

    return read_key(name, event);
}

static unsigned modifier_of(const dn_raw_event *event) {
    /* In the order of the keys, which repeats for the right hand. */
    static const unsigned modifiers[] = {DN_MOD_CTRL, DN_MOD_SHIFT, DN_MOD_ALT, DN_MOD_GUI};

    bool is_modifier = event->kind == DN_RAW_KEY && event->code >= DN_KEY_LEFT_CTRL &&
                       event->code <= DN_KEY_RIGHT_GUI;
    return is_modifier ? modifiers[(event->code - DN_KEY_LEFT_CTRL) % 4] : 0;
}

static void set_held(dn_script *script, dn_raw_event event, bool down) {
    unsigned modifier = modifier_of(&event);

    script->modifiers = down ? script->modifiers | modifier : script->modifiers & ~modifier;
    event.modifiers = script->modifiers;
    event.down = down;
    dn_script_send(script, event);
}

/* Down for one tick. */
static void tap(dn_script *script, dn_raw_event event) {
    event.modifiers = script->modifiers;
    script->release = event;

    event.modifiers |= modifier_of(&event);
    event.down = true;
    dn_script_send(script, event);
}

/* `key`, `down` and `up`. */
static bool run_key(const dn_command_call *call) {
    dn_raw_event event;
    if (!read_control(call, &event)) {
        return false;
    }

    if (strcmp(call->name, "key") == 0) {
        tap(call->user, event);
    } else {
        set_held(call->user, event, strcmp(call->name, "down") == 0);
    }

    return true;
}

static bool run_pad(const dn_command_call *call) {
    dn_raw_event event;
    if (!read_pad_button(call->user, call->args[0], &event)) {
        return false;
    }

    tap(call->user, event);
    return true;
}

static bool run_axis(const dn_command_call *call) {
    dn_pad_axis axis;
    float value;
    if (!dn_pad_axis_from_name(call->args[0], &axis) || !dn_command_float(call, 1, &value)) {
        return false;
    }

    dn_raw_event event = pad_event(call->user, DN_RAW_PAD_AXIS, (int)axis);
    event.value = dn_clamp(value, -1, 1);
    dn_script_send(call->user, event);
    return true;
}

static bool aim_at_widget(const dn_script *script, const char *id, dn_vec2 *position) {
    dn_ui *ui;
    dn_node node;
    if (!dn_script_find_widget(script, id, &ui, &node)) {
        return false;
    }

    if (ui != script->host.overlay(script->host.user) &&
        !dn_scene_stack_gives_input_to(script->host.stack, ui)) {
        return dn_fail("expected \"%s\" within reach, found another scene over it", id);
    }

    return dn_ui_aim(ui, node, position);
}

/* The arguments from `first` on: a widget's ID, or a point. */
static bool read_place(const dn_command_call *call, int first, dn_vec2 *to) {
    dn_script *script = call->user;

    script->host.catch_up(script->host.user);
    if (call->count == first + 1 ? !aim_at_widget(script, call->args[first], to)
                                 : !dn_command_float(call, first, &to->x) ||
                                       !dn_command_float(call, first + 1, &to->y)) {
        return false;
    }

    dn_vec2 screen = dn_renderer_size(script->host.renderer);
    if (!dn_rect_contains((dn_rect){0, 0, screen.x, screen.y}, *to)) {
        return dn_fail("expected a point on the screen, which is %g by %g", (double)screen.x,
                       (double)screen.y);
    }

    return true;
}

static bool run_move(const dn_command_call *call) {
    dn_script *script = call->user;
    if (!read_place(call, 0, &script->pointer)) {
        return false;
    }

    dn_script_send(script,
                   (dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = script->pointer});
    return true;
}

static bool run_click(const dn_command_call *call) {
    dn_raw_event event;
    if (!run_move(call) || !read_mouse_button(call->user, "left", &event)) {
        return false;
    }

    tap(call->user, event);
    return true;
}

/* The target is looked for once the drag has begun, because reaching it may scroll the source away.
 */
static bool run_drag(const dn_command_call *call) {
    dn_script *script = call->user;
    dn_command_call source = *call;
    dn_raw_event button;
    dn_ui *ui;
    dn_node node;

    source.count = 1;
    if (!run_move(&source) || !dn_script_find_widget(script, call->args[0], &ui, &node) ||
        !read_mouse_button(script, "left", &button)) {
        return false;
    }

    set_held(script, button, true);
    dn_script_send(script, (dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = {-100, -100}});

    bool has_arrived = (dn_ui_dragging(ui) ||
                        dn_fail("expected \"%s\" to be dragged, found it fixed", call->args[0])) &&
                       read_place(call, 1, &script->pointer);
    if (!has_arrived) {
        return false;
    }

    button.position = script->pointer;
    dn_script_send(script,
                   (dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = script->pointer});
    set_held(script, button, false);
    return true;
}

/* With a finger of its own, beside any that `touch` holds. */
static bool run_tap(const dn_command_call *call) {
    dn_raw_event event = {.kind = DN_RAW_FINGER, .clicks = 1};
    if (!read_place(call, 0, &event.position)) {
        return false;
    }

    tap(call->user, event);
    return true;
}

/* The finger that the first argument names. Fails with NULL. */
static dn_raw_event *read_finger(const dn_command_call *call) {
    dn_script *script = call->user;
    int number;
    if (!dn_command_int(call, 0, &number)) {
        return NULL;
    }

    if (number < 1 || number > DN_SCRIPT_FINGER_LIMIT) {
        dn_fail("expected a finger from 1 to %d, found %d", DN_SCRIPT_FINGER_LIMIT, number);
        return NULL;
    }

    script->fingers[number - 1].code = number;
    return &script->fingers[number - 1];
}

static bool run_touch(const dn_command_call *call) {
    dn_raw_event *finger = read_finger(call);
    if (!finger || !read_place(call, 1, &finger->position)) {
        return false;
    }

    finger->kind = finger->down ? DN_RAW_FINGER_MOVE : DN_RAW_FINGER;
    finger->clicks = 1;
    finger->down = true;
    dn_script_send(call->user, *finger);
    return true;
}

static bool run_release(const dn_command_call *call) {
    dn_raw_event *finger = read_finger(call);
    if (!finger) {
        return false;
    }

    if (!finger->down) {
        return dn_fail("expected finger %d to be down, found it lifted", finger->code);
    }

    finger->kind = DN_RAW_FINGER;
    finger->down = false;
    dn_script_send(call->user, *finger);
    return true;
}

static bool run_wheel(const dn_command_call *call) {
    dn_script *script = call->user;
    dn_raw_event event = {
        .kind = DN_RAW_WHEEL, .position = script->pointer, .modifiers = script->modifiers};

    if (!dn_command_float(call, 0, &event.wheel.y)) {
        return false;
    }

    dn_script_send(script, event);
    return true;
}

static bool run_type(const dn_command_call *call) {
    dn_script *script = call->user;
    dn_ui *overlay = script->host.overlay(script->host.user);
    dn_rect area;

    if (!(overlay && dn_ui_text_area(overlay, &area)) &&
        !dn_scene_stack_text_area(script->host.stack, &area)) {
        return dn_fail("expected a text field that is being edited, found none");
    }

    dn_script_send(script, (dn_raw_event){.kind = DN_RAW_TEXT, .text = call->args[0]});
    return true;
}

const dn_command_desc dn_script_input_steps[] = {
    {"key", run_key, "KEY...", NULL, NULL},
    {"down", run_key, "KEY...", NULL, NULL},
    {"up", run_key, "KEY...", NULL, NULL},
    {"pad", run_pad, "BUTTON", NULL, NULL},
    {"axis", run_axis, "AXIS VALUE", NULL, NULL},
    {"move", run_move, "ID|X [Y]", NULL, NULL},
    {"click", run_click, "ID|X [Y]", NULL, NULL},
    {"drag", run_drag, "ID ID|X [Y]", NULL, NULL},
    {"wheel", run_wheel, "NOTCHES", NULL, NULL},
    {"type", run_type, "TEXT", NULL, NULL},
    {"tap", run_tap, "ID|X [Y]", NULL, NULL},
    {"touch", run_touch, "FINGER ID|X [Y]", NULL, NULL},
    {"release", run_release, "FINGER", NULL, NULL},
    {0},
};
