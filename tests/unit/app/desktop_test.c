/* The window, the cursor, the clipboard, dropped files and rumble, and what is recorded of them. */
#include "unit/app/rig.h"

#include "app/app_state.h"
#include "data/file.h"
#include "input/rumble.h"
#include "platform/desktop.h"

#include <SDL.h>
#include <string.h>

typedef struct Desk {
    int bytes;
} Desk;

DN_TYPE_DEFINE(Desk, DN_FIELDS(DN_FIELD(Desk, bytes)));

static void paste(const dn_scene *scene) {
    char *text = dn_app_clipboard(scene->app);

    rig_note("[%s]", text);
    ((Desk *)scene->state)->bytes += (int)strlen(text);
    dn_free(text);
}

static void on_drop(const dn_file_dropped *file, dn_delivery *delivery) {
    const dn_scene *scene = delivery->user;

    paste(scene);
    rig_note("%s=%s/%d", file->name, file->bytes ? (const char *)file->bytes : file->error,
             (int)file->size);
    ((Desk *)scene->state)->bytes += (int)file->size;
}

static bool enter(dn_scene *scene) {
    DN_BIND(scene->controls, "paste", "V");
    DN_BIND(scene->controls, "fire", "mouse:left");
    DN_SUBSCRIBE(scene->bus, dn_file_dropped, on_drop, scene);
    dn_ui_button(scene->ui, &(dn_node_desc){.id = "button", .text = "Button"});
    return true;
}

static void step(dn_scene *scene) {
    if (dn_input_pressed(scene->input, "paste")) {
        paste(scene);
        dn_app_set_clipboard(scene->app, "used");
    }

    if (dn_input_pressed(scene->input, "fire")) {
        rig_note("fire");
    }
}

static const dn_scene_desc desk = {"desk", .enter = enter, .step = step, .state = DN_TYPE(Desk)};
static const dn_scene_desc menu = {.name = "menu"};
static const dn_app_desc game = {.scenes = {&desk, &menu}};

static void drop(dn_app *app, const char *path) {
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_DROP, .text = path});
}

static void press_pad(dn_app *app, int pad) {
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_PAD_BUTTON, .pad = pad, .down = true});
}

TEST(a_replay_needs_neither_the_dropped_files_nor_the_clipboard) {
    const char *notes = "[é 1%\n] a b.txt=ab/4 [é 1%\n] empty=/0 "
                        "[é 1%\n] box=box: is a folder, not a file/0 [é 1%\n]";
    const char *recording = test_path("run.rec");
    dn_app *app = RIG_TRY(&game, "--record", recording);

    dn_clipboard_set("é 1%\n");
    drop(app, test_write_bytes("box/a b.txt", "ab\0c", 4));
    drop(app, test_write("box/empty", ""));
    drop(app, test_path("box"));
    assert_notes("");

    rig_frames(app, 2);
    rig_key(app, "V", true);
    rig_frames(app, 2);
    assert_notes(notes);
    dn_app_destroy(app);

    assert_null(strstr(test_read(recording), test_folder()));
    assert_true(dn_file_delete(test_path("box/a b.txt")));

    app = RIG_TRY(&game, "--replay", recording);
    dn_clipboard_set("the watcher's");
    drop(app, test_path("box/empty"));
    assert_true(dn_app_run(app));
    assert_notes(notes);
    assert_logged_once("replayed 4 ticks, and 5 hashes agreed");

    char *outside_play = dn_app_clipboard(app);
    char *real = dn_clipboard_get();
    assert_string_equal(outside_play, "");
    assert_string_equal(real, "the watcher's");
    dn_free(outside_play);
    dn_free(real);
    dn_app_destroy(app);
}

TEST(a_file_that_nothing_listens_for_is_not_recorded) {
    const char *recording = test_path("run.rec");
    dn_app *app = RIG_TRY(&game, "--record", recording, "--scene", "menu");

    drop(app, test_write("diary.txt", "private"));
    rig_frames(app, 1);
    dn_app_destroy(app);
    assert_null(strstr(test_read(recording), "diary"));
}

TEST(the_systems_drop_reaches_the_game_once) {
    dn_app *app = rig_open(&game);
    char *path = SDL_strdup(test_write("level.txt", "###"));

    dn_clipboard_set("x");
    SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = path}});
    rig_frames(app, 3); // NOLINT(clang-analyzer-unix.Malloc): the window frees the path
    assert_notes("[x] level.txt=###/3");

    drop(app, test_path("level.txt"));
    dn_app_destroy(app);
}

TEST(a_captured_mouse_moves_past_the_edge_and_misses_widgets_until_a_menu_opens) {
    dn_app *app = rig_open(&game);
    dn_scene *scene = dn_app_scene(app, 0);

    rig_frames(app, 1);
    dn_rect box = dn_ui_rect(scene->ui, dn_ui_find(scene->ui, "button"));
    dn_vec2 on_button = {box.x + box.w / 2, box.y + box.h / 2};

    rig_click(app, on_button);
    scene->cursor.captured = true;
    rig_frames(app, 2);
    assert_notes("");

    rig_click(app, on_button);
    rig_frames(app, 2);
    assert_notes("fire");

    SDL_Event motion = {.motion = {.type = SDL_MOUSEMOTION, .x = 5, .y = 6, .xrel = 300}};
    SDL_PushEvent(&motion);
    SDL_PushEvent(&motion);
    rig_frames(app, 1);
    assert_vec2(dn_input_pointer(scene->input), 600, 0);

    rig_run(app, "push menu");
    SDL_PushEvent(&motion);
    rig_frames(app, 1);
    assert_vec2(dn_input_pointer(dn_app_scene(app, 0)->input), 5, 6);
    dn_app_destroy(app);
}

static SDL_SystemCursor asked_cursor;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses the name
SDL_Cursor *__wrap_SDL_CreateSystemCursor(SDL_SystemCursor id);

SDL_Cursor *__wrap_SDL_CreateSystemCursor(SDL_SystemCursor id) {
    asked_cursor = id;
    return NULL;
}
// NOLINTEND(bugprone-reserved-identifier)

TEST(the_top_scenes_cursor_shape_is_asked_of_the_system) {
    static const struct {
        dn_cursor_shape shape;
        SDL_SystemCursor system;
    } shapes[] = {
        {DN_CURSOR_HAND, SDL_SYSTEM_CURSOR_HAND},
        {DN_CURSOR_ARROW, SDL_SYSTEM_CURSOR_ARROW},
        {DN_CURSOR_TEXT, SDL_SYSTEM_CURSOR_IBEAM},
        {DN_CURSOR_CROSSHAIR, SDL_SYSTEM_CURSOR_CROSSHAIR},
        {DN_CURSOR_MOVE, SDL_SYSTEM_CURSOR_SIZEALL},
        {DN_CURSOR_RESIZE_X, SDL_SYSTEM_CURSOR_SIZEWE},
        {DN_CURSOR_RESIZE_Y, SDL_SYSTEM_CURSOR_SIZENS},
        {DN_CURSOR_FORBIDDEN, SDL_SYSTEM_CURSOR_NO},
        {DN_CURSOR_WAIT, SDL_SYSTEM_CURSOR_WAIT},
    };
    dn_app *app = rig_open(&game);

    for (size_t i = 0; i < DN_COUNT_OF(shapes); i++) {
        dn_app_scene(app, 0)->cursor.shape = shapes[i].shape;
        rig_frames(app, 1);
        assert_int_equal(asked_cursor, shapes[i].system);
    }

    rig_run(app, "push menu");
    rig_frames(app, 1);
    assert_int_equal(asked_cursor, SDL_SYSTEM_CURSOR_ARROW);

    rig_run(app, "pop");
    rig_frames(app, 1);
    assert_int_equal(asked_cursor, SDL_SYSTEM_CURSOR_WAIT);
    dn_app_destroy(app);
}

TEST(a_cursor_that_is_missing_or_too_large_is_reported_once) {
    dn_bitmap *wide = dn_bitmap_create(129, 8);
    assert_true(dn_bitmap_save(wide, test_path("wide.png")));
    dn_bitmap_destroy(wide);

    dn_app *app = rig_open(&game);
    dn_app_scene(app, 0)->cursor.image = dn_asset("wide.png");
    rig_frames(app, 3);
    assert_logged_once("the cursor: wide.png: is 129 by 8 pixels");

    dn_app_scene(app, 0)->cursor.image = dn_asset("absent.png");
    rig_frames(app, 3);
    assert_logged_once("absent.png");
    dn_app_destroy(app);
}

TEST(only_the_pad_in_the_players_hands_rumbles) {
    dn_app *app = rig_open(&(dn_app_desc){.scenes = {&menu}});
    dn_input *input = dn_app_scene(app, 0)->input;

    press_pad(app, 7);
    press_pad(app, 8);
    dn_input_rumble(input, 2, 0.25f, 1);
    assert_near(dn_controls_rumble(app->controls, 7).low, 0, 0);
    assert_near(dn_controls_rumble(app->controls, 8).low, 1, 0);

    dn_input_rumble(input, 1, 1, 0);
    rig_key(app, "W", true);
    dn_input_rumble(input, 1, 1, 1);
    assert_near(dn_controls_rumble(app->controls, 8).low, 0, 0);

    dn_controls_set_players(app->controls, 2);
    dn_input_rumble(dn_input_player(input, 1), 0.5f, 0, 1);
    assert_near(dn_controls_rumble(app->controls, 7).low, 0, 0);
    assert_near(dn_controls_rumble(app->controls, 8).low, 0.5, 0);
    dn_app_destroy(app);
}

static int note_motors(void *user, Uint16 low, Uint16 high) {
    (void)user;
    rig_note("%d,%d", low, high);
    return 0;
}

TEST(rumble_reaches_the_motors_once_at_the_strength_that_the_player_chose) {
    dn_app *app = rig_open(&(dn_app_desc){.scenes = {&menu}});
    int index = SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .naxes = SDL_CONTROLLER_AXIS_MAX,
        .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
        .Rumble = note_motors,
    });

    rig_frames(app, 2);
    press_pad(app, SDL_JoystickGetDeviceInstanceID(index));
    dn_input_rumble(dn_app_scene(app, 0)->input, 1, 0.5f, 30);
    dn_controls_update_rumble(app->controls, 0, false);
    dn_controls_update_rumble(app->controls, 0, false);
    assert_notes("65535,32767");

    dn_input_rumble(dn_app_scene(app, 0)->input, 0, 0, 0);
    dn_controls_update_rumble(app->controls, 0, false);
    assert_notes("0,0");

    rig_run(app, "setting rumble 0.5");
    dn_input_rumble(dn_app_scene(app, 0)->input, 1, 0, 30);
    dn_controls_update_rumble(app->controls, 0, false);
    assert_notes("32767,0");

    /* Turning it off stops the rumble that is under way. */
    rig_run(app, "setting rumble 0");
    dn_controls_update_rumble(app->controls, 0, false);
    assert_notes("0,0");
    dn_app_destroy(app);
}

TEST(the_window_changes_size_between_ticks_and_refuses_what_cannot_be) {
    dn_app *app = rig_open(&game);

    assert_true(dn_app_set_window_size(app, 400, 300));
    assert_int_equal(dn_app_window(app).width, 320);
    rig_frames(app, 1);
    assert_int_equal(dn_app_window(app).width, 400);
    assert_int_equal(dn_app_window(app).height, 300);

    assert_false(dn_app_set_window_size(app, 0, 300));
    assert_logged_once("the size is 0 by 300");
    assert_false(dn_app_move_to_display(app, 99));
    assert_error("there is no display 99");
    assert_true(dn_app_display(app, 0).width > 0);
    assert_string_equal(dn_app_display(app, 99).name, "");
    dn_app_destroy(app);
}
