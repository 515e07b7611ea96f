/* Turns SDL's events into raw events, and opens pads as they are plugged in. */
#include "platform/window_sdl.h"

#include "core/array.h"
#include "core/hash.h"
#include "core/string.h"
#include "platform/browser.h"

static unsigned modifiers_from(unsigned held) {
    return (held & KMOD_SHIFT ? DN_MOD_SHIFT : 0u) | (held & KMOD_CTRL ? DN_MOD_CTRL : 0u) |
           (held & KMOD_ALT ? DN_MOD_ALT : 0u) | (held & KMOD_GUI ? DN_MOD_GUI : 0u);
}

static dn_raw_event key_event(const SDL_KeyboardEvent *key) {
    SDL_Keycode symbol = key->keysym.sym;

    return (dn_raw_event){
        .kind = DN_RAW_KEY,
        .code = (int)key->keysym.scancode,
        .down = key->type == SDL_KEYDOWN,
        .repeat = key->repeat != 0,
        .modifiers = modifiers_from(key->keysym.mod),
        .letter = (char)(symbol >= SDLK_a && symbol <= SDLK_z ? symbol : 0),
    };
}

static dn_raw_event text_event(dn_window *window, dn_raw_kind kind, const char *text, int caret) {
    dn_free(window->text);
    window->text = dn_string_copy(text ? text : "");

    return (dn_raw_event){.kind = kind, .code = caret, .text = window->text};
}

static dn_vec2 in_pixels(const dn_window *window, int x, int y) {
    return dn_vec2_scale((dn_vec2){(float)x, (float)y}, dn_window_pixel_ratio(window));
}

static dn_raw_event pointer_event(dn_window *window, dn_raw_kind kind, int x, int y) {
    if (!window->is_captured) {
        window->pointer = in_pixels(window, x, y);
    }

    return (dn_raw_event){
        .kind = kind, .position = window->pointer, .modifiers = modifiers_from(SDL_GetModState())};
}

static dn_raw_event motion_event(dn_window *window, const SDL_MouseMotionEvent *motion) {
    if (window->is_captured) {
        window->pointer =
            dn_vec2_add(window->pointer, in_pixels(window, motion->xrel, motion->yrel));
    }

    return pointer_event(window, DN_RAW_POINTER_MOVE, motion->x, motion->y);
}

static dn_raw_event button_event(dn_window *window, const SDL_MouseButtonEvent *button) {
    dn_raw_event event = pointer_event(window, DN_RAW_MOUSE_BUTTON, button->x, button->y);

    event.code = button->button;
    event.down = button->type == SDL_MOUSEBUTTONDOWN;
    event.clicks = button->clicks;
    return event;
}

static dn_raw_event wheel_event(const dn_window *window, const SDL_MouseWheelEvent *wheel) {
    /* In a browser, SDL 2 gives a sideways scroll in pixels, and the other in notches. */
    const float sideways_notch = DN_IN_BROWSER ? 100 : 1;

    return (dn_raw_event){
        .kind = DN_RAW_WHEEL,
        .wheel = {wheel->preciseX / sideways_notch, wheel->preciseY},
        .position = window->pointer,
        .modifiers = modifiers_from(SDL_GetModState()),
    };
}

static void count_taps(dn_window *window, const SDL_TouchFingerEvent *finger) {
    const Uint32 longest_gap = 350;   /* milliseconds */
    const float widest_drift = 0.04f; /* of the window */
    const SDL_TouchFingerEvent *last = &window->last_landing;
    float drift = dn_vec2_distance((dn_vec2){finger->x, finger->y}, (dn_vec2){last->x, last->y});
    bool repeats = finger->timestamp - last->timestamp <= longest_gap && drift <= widest_drift;

    window->taps = repeats ? window->taps + 1 : 1;
    window->last_landing = *finger;
}

/* Some systems report fingers on a trackpad too, and SDL can make them up from the mouse. */
static bool is_on_screen(const SDL_TouchFingerEvent *finger) {
    SDL_TouchDeviceType type = SDL_GetTouchDeviceType(finger->touchId);

    return finger->touchId != SDL_MOUSE_TOUCHID && type != SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE &&
           type != SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

static dn_raw_event finger_event(dn_window *window, const SDL_TouchFingerEvent *finger) {
    if (!is_on_screen(finger)) {
        return (dn_raw_event){0};
    }

    if (finger->type == SDL_FINGERDOWN) {
        count_taps(window, finger);
    }

    int width;
    int height;
    dn_window_pixel_size(window, &width, &height);

    uint64_t device = dn_hash_number(DN_HASH_START, (uint64_t)finger->touchId);
    uint64_t identity = dn_hash_number(device, (uint64_t)finger->fingerId);
    return (dn_raw_event){
        .kind = finger->type == SDL_FINGERMOTION ? DN_RAW_FINGER_MOVE : DN_RAW_FINGER,
        .code = (int)(identity & INT32_MAX),
        .down = finger->type == SDL_FINGERDOWN,
        .clicks = window->taps,
        .position = {finger->x * (float)width, finger->y * (float)height},
    };
}

/* SDL repeats a finger's events as the mouse's, which the app does in its own way. */
static bool echoes_finger(const SDL_Event *event) {
    bool is_button = event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;

    return (is_button && event->button.which == SDL_TOUCH_MOUSEID) ||
           (event->type == SDL_MOUSEMOTION && event->motion.which == SDL_TOUCH_MOUSEID);
}

static dn_raw_event window_event(const SDL_WindowEvent *change) {
    switch (change->event) {
    case SDL_WINDOWEVENT_FOCUS_LOST:
        return (dn_raw_event){.kind = DN_RAW_FOCUS_LOST};
    case SDL_WINDOWEVENT_LEAVE:
        return (dn_raw_event){.kind = DN_RAW_POINTER_LEAVE};
    default:
        return (dn_raw_event){0};
    }
}

/* The same each time that a pad is plugged in, unlike its device number. */
static int pad_identity(SDL_GameController *pad) {
    SDL_JoystickGUID model = SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(pad));
    uint64_t hash = dn_hash_bytes(DN_HASH_START, model.data, sizeof model.data);

    const char *serial = SDL_GameControllerGetSerial(pad);
    if (serial) {
        hash = dn_hash_bytes(hash, serial, SDL_strlen(serial));
    }

    return (int)(hash >> 33);
}

static dn_raw_event open_pad(dn_window *window, int device_index) {
    SDL_JoystickID number = SDL_JoystickGetDeviceInstanceID(device_index);
    SDL_GameController *pad = SDL_GameControllerOpen(device_index);
    if (!pad) {
        return (dn_raw_event){0};
    }

    /* SDL can announce a pad twice, and counts each opening. */
    for (size_t i = 0; i < arrlenu(window->pads); i++) {
        if (window->pads[i] == pad) {
            SDL_GameControllerClose(pad);
            return (dn_raw_event){0};
        }
    }

    arrput(window->pads, pad);
    return (dn_raw_event){.kind = DN_RAW_PAD_ADDED, .pad = number, .code = pad_identity(pad)};
}

static dn_raw_event close_pad(dn_window *window, SDL_JoystickID number) {
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(number);

    for (size_t i = 0; i < arrlenu(window->pads); i++) {
        if (window->pads[i] == pad) {
            SDL_GameControllerClose(pad);
            arrdel(window->pads, i);
            break;
        }
    }

    return (dn_raw_event){.kind = DN_RAW_PAD_REMOVED, .pad = number};
}

static dn_raw_event pad_event(dn_window *window, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        return open_pad(window, event->cdevice.which);
    case SDL_CONTROLLERDEVICEREMOVED:
        return close_pad(window, event->cdevice.which);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return (dn_raw_event){.kind = DN_RAW_PAD_BUTTON,
                              .pad = event->cbutton.which,
                              .code = event->cbutton.button,
                              .down = event->type == SDL_CONTROLLERBUTTONDOWN};
    case SDL_CONTROLLERAXISMOTION:
        return (dn_raw_event){.kind = DN_RAW_PAD_AXIS,
                              .pad = event->caxis.which,
                              .code = event->caxis.axis,
                              .value = dn_clamp((float)event->caxis.value / INT16_MAX, -1, 1)};
    default:
        return (dn_raw_event){0};
    }
}

/* An event with no kind is one that Dunlin has no use for. */
static dn_raw_event translate(dn_window *window, const SDL_Event *event) {
    if (echoes_finger(event)) {
        return (dn_raw_event){0};
    }

    switch (event->type) {
    case SDL_QUIT:
        return (dn_raw_event){.kind = DN_RAW_QUIT};
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return key_event(&event->key);
    case SDL_TEXTINPUT:
        return text_event(window, DN_RAW_TEXT, event->text.text, 0);
    case SDL_TEXTEDITING:
        return text_event(window, DN_RAW_COMPOSITION, event->edit.text, event->edit.start);
    case SDL_TEXTEDITING_EXT:
        return text_event(window, DN_RAW_COMPOSITION, event->editExt.text, event->editExt.start);
    case SDL_MOUSEMOTION:
        return motion_event(window, &event->motion);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return button_event(window, &event->button);
    case SDL_MOUSEWHEEL:
        return wheel_event(window, &event->wheel);
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION:
        return finger_event(window, &event->tfinger);
    case SDL_WINDOWEVENT:
        return window_event(&event->window);
    case SDL_RENDER_TARGETS_RESET:
        return (dn_raw_event){.kind = DN_RAW_TARGETS_RESET};
    case SDL_RENDER_DEVICE_RESET:
        return (dn_raw_event){.kind = DN_RAW_DEVICE_RESET};
    default:
        return pad_event(window, event);
    }
}

void dn_window_observe(dn_window *window, dn_window_observer *observer, void *user) {
    window->observer = observer;
    window->observer_user = user;
}

bool dn_window_poll(dn_window *window, dn_raw_event *event) {
    SDL_Event next;

    while (SDL_PollEvent(&next)) {
        /* An observer may free a drop's text, so it is copied first. */
        bool is_file = next.type == SDL_DROPFILE;
        dn_raw_event file =
            is_file ? text_event(window, DN_RAW_DROP, next.drop.file, 0) : (dn_raw_event){0};

        if (window->observer && window->observer(&next, window->observer_user)) {
            *event = (dn_raw_event){0};
        } else {
            *event = is_file ? file : translate(window, &next);
        }

        if ((is_file || next.type == SDL_DROPTEXT) && !window->observer) {
            SDL_free(next.drop.file);
        }

        if (next.type == SDL_TEXTEDITING_EXT) {
            SDL_free(next.editExt.text);
        }

        if (event->kind != 0) {
            return true;
        }
    }

    return false;
}
