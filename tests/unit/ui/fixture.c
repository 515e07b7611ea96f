#include "fixture.h"

#include "audio/system.h"
#include "dunlin/memory.h"
#include "event/commands.h"
#include "render/renderer.h"
#include "resource/owners.h"
#include "text/system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 640,
    HEIGHT = 480,
    PAD = 7
};

dn_ui *ui;
dn_assets *assets;
dn_ui_data game_data;

static dn_resources *resources;
static dn_renderer *renderer;
static dn_text_system *text_system;
static dn_commands *commands;
static dn_audio *audio;
static dn_sounds *sounds;
static dn_color *picture;
static char heard[2048];

static bool say(const dn_command_call *call) {
    for (int i = 0; i < call->count; i++) {
        size_t used = strlen(heard);
        snprintf(heard + used, sizeof heard - used, "%s%s", call->args[i],
                 i + 1 < call->count ? "," : ";");
    }

    return true;
}

static bool find_data(dn_ui_data *data, void *user) {
    (void)user;
    data->value = game_data.value;
    data->pool = game_data.pool;
    return true;
}

static void stop(void) {
    dn_ui_destroy(ui);
    dn_commands_destroy(commands);
    dn_sounds_destroy(sounds);
    dn_assets_destroy(assets);
    dn_audio_destroy(audio);
    dn_text_system_destroy(text_system);
    dn_renderer_destroy(renderer);
    dn_resources_destroy(resources);
    dn_free(picture);
    picture = NULL;
}

void start(void) {
    if (resources) {
        stop();
    } else {
        atexit(stop);
    }

    resources = dn_resources_create(&(dn_resources_desc){.root = test_folder()});
    renderer = dn_renderer_create(&(dn_renderer_desc){.resources = resources,
                                                      .window.headless = true,
                                                      .width = WIDTH,
                                                      .height = HEIGHT,
                                                      .backend = DN_BACKEND_SOFTWARE});
    assert_non_null(renderer);
    text_system = dn_text_system_create(renderer, resources);
    assert_true(dn_resources_add_module(resources, &dn_ui_module, NULL));

    audio = dn_audio_create(&(dn_audio_desc){.resources = resources, .silent = true});
    assets = dn_assets_create(resources);
    sounds = dn_sounds_create(&(dn_sounds_desc){.audio = audio, .assets = assets});
    commands = dn_commands_create();
    dn_commands_add(commands, &(dn_command_desc){.name = "say", .run = say, .usage = "WORD..."});
    ui = dn_ui_create(&(dn_ui_desc){.assets = assets,
                                    .commands = commands,
                                    .sounds = sounds,
                                    .screen = {WIDTH, HEIGHT},
                                    .find_data = find_data});
}

dn_node node(const char *id) {
    dn_node found = dn_ui_find(ui, id);

    if (!dn_ui_alive(ui, found)) {
        fail_msg("%s", dn_error());
    }

    return found;
}

dn_rect rect_of(const char *id) {
    return dn_ui_rect(ui, node(id));
}

dn_node add_button(dn_node parent, const char *id) {
    char command[64];
    snprintf(command, sizeof command, "say %s", id);
    return dn_ui_button(ui, DESC(.parent = parent, .id = id, .text = id, .command = command));
}

const char *said(void) {
    heard[0] = '\0';
    assert_true(dn_commands_flush(commands));
    return heard;
}

static bool send(dn_raw_event event) {
    return dn_ui_handle(ui, &event);
}

bool move_to(float x, float y) {
    return send((dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = {x, y}});
}

static bool left_button(float x, float y, bool down) {
    return send((dn_raw_event){.kind = DN_RAW_MOUSE_BUTTON,
                               .code = DN_MOUSE_LEFT,
                               .down = down,
                               .clicks = 1,
                               .position = {x, y}});
}

bool press_at(float x, float y) {
    return left_button(x, y, true);
}

bool release_at(float x, float y) {
    return left_button(x, y, false);
}

/* Every tap also checks that a release is consumed exactly when its press was. */
bool click_at(float x, float y) {
    bool consumed = press_at(x, y);
    assert_int_equal(release_at(x, y), consumed);
    return consumed;
}

bool click(const char *id) {
    dn_vec2 at;

    if (!dn_ui_aim(ui, node(id), &at)) {
        fail_msg("%s: %s", id, dn_error());
    }

    return click_at(at.x, at.y);
}

bool wheel_at(float x, float y, float notches) {
    return send((dn_raw_event){.kind = DN_RAW_WHEEL, .position = {x, y}, .wheel.y = notches});
}

bool finger(dn_raw_kind kind, bool down, float x, float y) {
    return send((dn_raw_event){.kind = kind,
                               .code = DN_MOUSE_LEFT,
                               .down = down,
                               .clicks = 1,
                               .position = {x, y},
                               .touch = true});
}

bool key_event(int code, bool down, unsigned modifiers) {
    return send(
        (dn_raw_event){.kind = DN_RAW_KEY, .code = code, .down = down, .modifiers = modifiers});
}

bool chord(int code, unsigned modifiers) {
    bool consumed = key_event(code, true, modifiers);
    assert_int_equal(key_event(code, false, modifiers), consumed);
    return consumed;
}

bool key(int code) {
    return chord(code, 0);
}

bool type(const char *text) {
    return send((dn_raw_event){.kind = DN_RAW_TEXT, .text = text});
}

bool pad_event(int button, bool down) {
    return send(
        (dn_raw_event){.kind = DN_RAW_PAD_BUTTON, .code = button, .down = down, .pad = PAD});
}

bool pad(int button) {
    bool consumed = pad_event(button, true);
    assert_int_equal(pad_event(button, false), consumed);
    return consumed;
}

bool axis(int code, float value) {
    return send((dn_raw_event){.kind = DN_RAW_PAD_AXIS, .code = code, .value = value, .pad = PAD});
}

void run(float seconds) {
    for (long frame = 0; frame < lroundf(seconds * 100); frame++) {
        dn_ui_update(ui, 0.01f);
    }
}

void draw(void) {
    dn_renderer_begin_frame(renderer, &(dn_frame_desc){.clear = DN_BLACK});
    dn_ui_draw(ui, dn_renderer_begin_screen(renderer, assets));
    dn_renderer_end_pass(renderer);
    dn_renderer_end_frame(renderer);

    if (picture) {
        dn_free(picture);
        picture = NULL;
    }
}

dn_color pixel(float x, float y) {
    int width;
    int height;

    if (!picture) {
        picture = dn_renderer_capture(renderer, &width, &height);
    }

    assert_true(dn_rect_contains((dn_rect){0, 0, WIDTH, HEIGHT}, (dn_vec2){x, y}));
    return picture[(int)y * WIDTH + (int)x];
}

int count_pixels(dn_rect area, dn_color color) {
    int count = 0;

    for (int y = area.y; y < area.y + area.h; y++) {
        for (int x = area.x; x < area.x + area.w; x++) {
            dn_color found = pixel(x, y);
            count += abs(found.r - color.r) + abs(found.g - color.g) + abs(found.b - color.b) <= 4;
        }
    }

    return count;
}
