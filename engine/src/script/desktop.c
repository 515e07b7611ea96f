/* The script words for the window, the cursor, the clipboard, dropped files and rumble. */
#include "script/state.h"

#include "core/path.h"
#include "data/file.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"
#include "input/rumble.h"
#include "platform/desktop.h"

#include <math.h>

static dn_window *window_of(const dn_command_call *call) {
    return dn_renderer_window(((const dn_script *)call->user)->host.renderer);
}

static bool run_drop(const dn_command_call *call) {
    dn_script *script = call->user;
    char path[DN_PATH_SIZE];

    if (!dn_path_beside(script->path, call->args[0], path) ||
        (!dn_folder_exists(path) && !dn_file_expect(path))) {
        return false;
    }

    dn_script_send(script, (dn_raw_event){.kind = DN_RAW_DROP, .text = path});
    return true;
}

static bool run_clipboard(const dn_command_call *call) {
    dn_clipboard_set(call->args[0]);
    return true;
}

static bool run_nudge(const dn_command_call *call) {
    dn_script *script = call->user;
    dn_vec2 by;
    if (!dn_command_float(call, 0, &by.x) || !dn_command_float(call, 1, &by.y)) {
        return false;
    }

    script->pointer = dn_vec2_add(script->pointer, by);
    dn_script_send(script,
                   (dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = script->pointer});
    return true;
}

static bool expect_title(const dn_command_call *call) {
    return dn_script_compare(call->args[0], dn_window_title(window_of(call)));
}

static bool expect_window(const dn_command_call *call) {
    dn_window_size found = dn_window_measure(window_of(call));
    int width;
    int height;

    return dn_command_int(call, 0, &width) && dn_command_int(call, 1, &height) &&
           ((found.width == width && found.height == height) ||
            dn_fail("expected %d by %d, found %d by %d", width, height, found.width, found.height));
}

static bool expect_clipboard(const dn_command_call *call) {
    char *text = dn_clipboard_get();
    bool holds = dn_script_compare(call->args[0], text);

    dn_free(text);
    return holds;
}

static const char *describe_cursor(dn_mouse_cursor cursor) {
    static const char *const shapes[] = {"arrow",    "hand",     "text",      "crosshair", "move",
                                         "resize_x", "resize_y", "forbidden", "wait"};

    if (cursor.captured || cursor.hidden) {
        return cursor.captured ? "captured" : "hidden";
    }

    size_t shape = (size_t)cursor.shape < DN_COUNT_OF(shapes) ? (size_t)cursor.shape : 0;
    return cursor.image ? dn_id_name(cursor.image) : shapes[shape];
}

static bool expect_cursor(const dn_command_call *call) {
    const dn_scene *top = dn_script_scene(call->user, 0);

    return dn_script_compare(call->args[0], top ? describe_cursor(top->cursor) : "");
}

static bool expect_rumble(const dn_command_call *call) {
    const dn_scene *top = dn_script_scene(call->user, 0);
    dn_rumble found = top ? dn_controls_rumble(top->controls, DN_SCRIPT_PAD) : (dn_rumble){0};
    float low;
    float high;

    return dn_command_float(call, 0, &low) && dn_command_float(call, 1, &high) &&
           (dn_fmax(fabsf(found.low - low), fabsf(found.high - high)) <= 1e-4f ||
            dn_fail("expected %s and %s, found %g and %g", call->args[0], call->args[1],
                    (double)found.low, (double)found.high));
}

const dn_command_desc dn_script_desktop_steps[] = {
    {"drop", run_drop, "FILE", NULL, NULL},
    {"clipboard", run_clipboard, "TEXT", NULL, NULL},
    {"nudge", run_nudge, "X Y", NULL, NULL},
    {0},
};

const dn_command_desc dn_script_desktop_expectations[] = {
    {"title", expect_title, "TEXT", NULL, NULL},
    {"window", expect_window, "WIDTH HEIGHT", NULL, NULL},
    {"clipboard", expect_clipboard, "TEXT", NULL, NULL},
    {"cursor", expect_cursor, "LOOK", NULL, NULL},
    {"rumble", expect_rumble, "LOW HIGH", NULL, NULL},
    {0},
};
