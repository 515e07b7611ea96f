#include "support/test.h"

#include "platform/names.h"
#include "platform/window.h"

#include <SDL.h>
#include <stdlib.h>

static dn_window *open_window(void) {
    dn_window *window =
        dn_window_open(&(dn_window_desc){.width = 64, .height = 64, .headless = true});

    assert_non_null(window);
    return window;
}

static dn_raw_event translated(dn_window *window, SDL_Event given) {
    dn_raw_event event = {0};

    while (dn_window_poll(window, &event)) {
    }

    /* The SDL3 compatibility layer lets no program push a text event. */
    if (SDL_PushEvent(&given) == 0 && given.type == SDL_TEXTEDITING_EXT) {
        SDL_free(given.editExt.text);
        dn_window_close(window);
        skip();
    }

    assert_true(dn_window_poll(window, &event));
    return event;
}

TEST(without_a_display_a_window_does_not_open_unseen) {
    test_set_variable("SDL_VIDEODRIVER", "dummy");

    assert_null(dn_window_open(&(dn_window_desc){.width = 64, .height = 64}));
    assert_error("there is no display");
    test_set_variable("SDL_VIDEODRIVER", NULL);
}

static void assert_fits_as(dn_window_desc desc, dn_window_size room, int width, int height) {
    dn_window_size size = dn_window_fit(&desc, room);

    assert_int_equal(size.width, width);
    assert_int_equal(size.height, height);
}

TEST(a_window_shrinks_to_the_display_and_keeps_its_shape) {
    dn_window_desc wide = {.width = 1920, .height = 1080, .scale = 1};

    assert_fits_as(wide, (dn_window_size){2560, 1400}, 1920, 1080);
    assert_fits_as(wide, (dn_window_size){1366, 720}, 1280, 720);
    assert_fits_as(wide, (dn_window_size){800, 600}, 800, 450);
    assert_fits_as(wide, (dn_window_size){0}, 1920, 1080);
}

TEST(a_scaled_window_shrinks_by_whole_multiples_while_it_can) {
    dn_window_desc sixfold = {.width = 1920, .height = 1080, .scale = 6};

    assert_fits_as(sixfold, (dn_window_size){1920, 1010}, 1600, 900);
    assert_fits_as(sixfold, (dn_window_size){640, 480}, 640, 360);
    assert_fits_as(sixfold, (dn_window_size){160, 480}, 160, 90);
}

TEST(input_methods_are_asked_to_show_their_candidates) {
    dn_window *window = open_window();

    assert_true(SDL_GetHintBoolean(SDL_HINT_IME_SHOW_UI, SDL_FALSE));
    dn_window_close(window);
}

TEST(a_key_has_a_position_and_a_letter) {
    dn_window *window = open_window();
    SDL_Keysym french_a = {SDL_SCANCODE_Q, SDLK_a, KMOD_RCTRL | KMOD_NUM, 0};
    dn_raw_event key = translated(
        window, (SDL_Event){.key = {.type = SDL_KEYDOWN, .repeat = 1, .keysym = french_a}});

    assert_int_equal(key.kind, DN_RAW_KEY);
    assert_string_equal(dn_key_name(key.code), "Q");
    assert_int_equal(key.letter, 'a');
    assert_int_equal(key.modifiers, DN_MOD_CTRL);
    assert_true(key.down && key.repeat);
    dn_window_close(window);
}

TEST(a_finger_is_one_event_in_pixels_without_its_echo_from_the_mouse) {
    dn_window *window = open_window();
    SDL_Event given = {
        .tfinger = {.type = SDL_FINGERDOWN, .touchId = 1, .fingerId = 4, .x = 0.25f, .y = 0.5f}};

    dn_raw_event first = translated(window, given);
    assert_true(first.kind == DN_RAW_FINGER && first.down);
    assert_vec2(first.position, 16, 32);

    dn_raw_event echo;
    SDL_PushEvent(
        &(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .which = SDL_TOUCH_MOUSEID}});
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .which = SDL_TOUCH_MOUSEID}});
    assert_false(dn_window_poll(window, &echo));

    given.type = SDL_FINGERMOTION;
    dn_raw_event moved = translated(window, given);
    assert_true(moved.kind == DN_RAW_FINGER_MOVE && moved.code == first.code);

    given.tfinger.fingerId = 5;
    assert_int_not_equal(translated(window, given).code, first.code);
    dn_window_close(window);
}

static bool note_wheel(const SDL_Event *event, void *notches) {
    *(float *)notches = event->wheel.preciseY;
    return false;
}

/* The SDL3 compatibility layer rounds a pushed wheel event, so this asks what SDL delivered. */
TEST(a_wheel_event_is_where_the_pointer_last_was) {
    dn_window *window = open_window();

    translated(window, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 5, .y = 9}});

    float notches = 0;
    dn_window_observe(window, note_wheel, &notches);
    dn_raw_event wheel = translated(
        window, (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = -1, .preciseY = -1.5f}});

    assert_vec2(wheel.position, 5, 9);
    assert_true(notches <= -1);
    assert_vec2(wheel.wheel, 0, notches);
    dn_window_close(window);
}

TEST(a_long_composition_arrives_whole) {
    static const char text[] = "きょうはいいてんきですねとてもあたたかい";
    dn_window *window = open_window();

    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): polling frees the event's text
    dn_raw_event event = translated(window, (SDL_Event){.editExt = {.type = SDL_TEXTEDITING_EXT,
                                                                    .text = SDL_strdup(text),
                                                                    .start = 4}});

    assert_int_equal(event.kind, DN_RAW_COMPOSITION);
    assert_string_equal(event.text, text);
    assert_int_equal(event.code, 4);
    dn_window_close(window);
}

TEST(a_name_that_only_sdl3_has_reads_on_any_sdl) {
    dn_key key = DN_KEY_NONE;
    dn_pad_button button = DN_PAD_A;

    assert_true(dn_key_from_name("NonUSBackslash", &key));
    assert_int_equal(key, SDL_SCANCODE_NONUSBACKSLASH);
    assert_string_equal(dn_key_name((dn_key)SDL_SCANCODE_LANG9), "Language 9");

    assert_true(dn_pad_button_from_name("misc2", &button));
    assert_int_equal(button, SDL_CONTROLLER_BUTTON_TOUCHPAD + 1);
}

TEST(names_ignore_case_and_suggest_the_nearest) {
    dn_key key = DN_KEY_NONE;
    dn_pad_button button = DN_PAD_A;
    dn_pad_axis axis = DN_AXIS_LEFT_X;

    assert_true(dn_key_from_name("left shift", &key) && key == DN_KEY_LEFT_SHIFT);
    assert_true(dn_pad_button_from_name("dpdown", &button) && button == DN_PAD_DOWN);
    assert_true(dn_pad_axis_from_name("righttrigger", &axis) && axis == DN_AXIS_RIGHT_TRIGGER);
    assert_false(dn_key_from_name("", &key));
    assert_false(dn_key_from_name("Esc", &key));
    assert_error("(the nearest is \"Escape\")");
    assert_false(dn_pad_button_from_name("strat", &button));
    assert_error("(the nearest is \"start\")");
}
