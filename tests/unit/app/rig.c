#include "unit/app/rig.h"

#include "app/app_state.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_FLAGS = 32,
    TRAIL_SIZE = 4096
};

static char *arguments[MOST_FLAGS];
static char trail[TRAIL_SIZE];

static int set_arguments(const char *const *flags) {
    const char *first[] = {"rig", "--headless", "--threads", "1", "--assets", test_folder()};
    int count = DN_COUNT_OF(first);

    memcpy(arguments, first, sizeof first);
    for (; flags && *flags && count < MOST_FLAGS; flags++) {
        arguments[count++] = (char *)*flags;
    }

    trail[0] = '\0';
    return count;
}

static dn_app_desc with_small_screen(const dn_app_desc *desc) {
    dn_app_desc sized = *desc;

    sized.width = desc->width ? desc->width : 320;
    sized.height = desc->height ? desc->height : 180;
    return sized;
}

dn_app *rig_try(const dn_app_desc *desc, const char *const *flags) {
    dn_app_desc sized = with_small_screen(desc);
    return dn_app_create(&sized, set_arguments(flags), arguments);
}

int rig_main(const dn_app_desc *desc, const char *const *flags) {
    dn_app_desc sized = with_small_screen(desc);
    return dn_main(&sized, set_arguments(flags), arguments);
}

dn_app *rig_open(const dn_app_desc *desc) {
    dn_app *app = rig_try(desc, NULL);

    if (!app) {
        fail_msg("%s", dn_error());
    }

    return app;
}

void rig_frames(dn_app *app, int count) {
    for (int i = 0; i < count; i++) {
        dn_app_step(app, 1.0 / app->config.tick_rate);
    }
}

void rig_run(dn_app *app, const char *line) {
    if (!dn_commands_run(dn_app_commands(app), line)) {
        fail_msg("%s", dn_error());
    }

    rig_frames(app, 1);
}

void rig_key(dn_app *app, const char *name, bool down) {
    dn_key key = DN_KEY_NONE;

    assert_true(dn_key_from_name(name, &key));
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_KEY, .code = key, .down = down});
}

void rig_click(dn_app *app, dn_vec2 position) {
    dn_raw_event button = {
        .kind = DN_RAW_MOUSE_BUTTON, .code = DN_MOUSE_LEFT, .down = true, .position = position};

    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = position});
    dn_app_send(app, &button);
    button.down = false;
    dn_app_send(app, &button);
}

dn_color rig_pixel(dn_app *app, int x, int y) {
    int width;
    int height;

    dn_scene_stack_draw(app->stack, &(dn_frame_desc){.clear = DN_BLACK}, app->alpha);
    dn_color *pixels = dn_renderer_capture(app->renderer, &width, &height);
    dn_color pixel = pixels[y * width + x];

    dn_free(pixels);
    return pixel;
}

static void append(char text[TRAIL_SIZE], const char *word) {
    size_t length = strlen(text);
    snprintf(text + length, TRAIL_SIZE - length, "%s%s", length > 0 ? " " : "", word);
}

const char *rig_stack(const dn_app *app) {
    static char names[TRAIL_SIZE];
    names[0] = '\0';

    for (int i = 0; i < dn_scene_stack_count(app->stack); i++) {
        append(names, dn_scene_stack_at(app->stack, i)->name);
    }

    return names;
}

void rig_note(const char *format, ...) {
    char word[256];
    va_list values;

    va_start(values, format);
    vsnprintf(word, sizeof word, format, values);
    va_end(values);

    append(trail, word);
}

const char *rig_take_notes(void) {
    static char taken[TRAIL_SIZE];

    memcpy(taken, trail, sizeof taken);
    trail[0] = '\0';
    return taken;
}
