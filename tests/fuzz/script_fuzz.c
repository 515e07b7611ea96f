/* Play scripts, on a host that does nothing: no event arrives, no command runs and no file is
 * written. */
#include "fuzz/fuzz.h"

#include "app/app_state.h"
#include "script/state.h"
#include "ui/host.h"

enum {
    TURNS = 256
};

static void drop_event(void *ui, const dn_raw_event *event) {
    (void)ui;
    (void)event;
}

static void catch_up(void *ui) {
    dn_ui_update(ui, 0);
}

static bool skip_command(void *ui, const char *const *words, int count) {
    (void)ui;
    return count > 0 && *words[count - 1];
}

static bool skip_screenshot(void *ui, const char *path) {
    (void)ui;
    return *path;
}

static dn_ui *overlay(void *ui) {
    return ui;
}

static bool skip_step(const dn_command_call *call) {
    (void)call;
    return true;
}

static void hide(dn_commands *commands, const char *name, const char *usage) {
    dn_commands_add(commands, &(dn_command_desc){.name = name, .run = skip_step, .usage = usage});
}

/* These go past the host, to the disk, the clipboard or the window. */
static void hide_desktop(const dn_script *script) {
    hide(script->steps, "drop", "FILE");
    hide(script->steps, "clipboard", "TEXT");
    hide(script->steps, "resize", "WIDTH HEIGHT");
    hide(script->expectations, "clipboard", "TEXT");
}

FUZZ_TARGET(script) {
    dn_script *script = dn_script_open(fuzz_write("input.script", data, size));
    if (!script) {
        return;
    }

    dn_ui *ui = dn_ui_create(&(dn_ui_desc){.assets = fuzz_assets()});
    dn_script_host host = {.stack = fuzz_app()->stack,
                           .renderer = fuzz_app()->renderer,
                           .is_paused = true,
                           .send = drop_event,
                           .catch_up = catch_up,
                           .run = skip_command,
                           .screenshot = skip_screenshot,
                           .overlay = overlay,
                           .user = ui};
    bool is_well = true;

    hide_desktop(script);
    dn_ui_set_screen(ui, dn_renderer_size(host.renderer), 1);
    dn_ui_button(ui, &(dn_node_desc){.id = "go", .text = "Go"});

    /* Going on past a failed step reaches the lines after it. */
    for (int i = 0; i < TURNS && !dn_script_has_ended(script); i++) {
        is_well = dn_script_play(script, &host) && is_well;
    }

    if (dn_script_check_complete(script) && is_well) {
        fuzz_note_loaded();
    }

    dn_script_close(script);
    dn_ui_destroy(ui);
}
