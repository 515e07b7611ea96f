#include "platform/desktop.h"

#include "dunlin/log.h"
#include "platform/browser.h"
#include "platform/window_sdl.h"

/* It borrows the pixels. SDL's calls that take one copy it, and ignore NULL. */
static SDL_Surface *surface_of(dn_window_picture picture) {
    return SDL_CreateRGBSurfaceWithFormatFrom((void *)picture.pixels, picture.width, picture.height,
                                              32, picture.width * (int)sizeof(dn_color),
                                              SDL_PIXELFORMAT_RGBA32);
}

const char *dn_window_title(const dn_window *window) {
    return SDL_GetWindowTitle(window->handle);
}

void dn_window_set_title(dn_window *window, const char *title) {
    /* So that a game may set it in every frame. */
    if (SDL_strcmp(title, dn_window_title(window)) != 0) {
        SDL_SetWindowTitle(window->handle, title);
    }
}

void dn_window_set_icon(dn_window *window, dn_window_picture icon) {
    SDL_Surface *surface = surface_of(icon);

    SDL_SetWindowIcon(window->handle, surface);
    SDL_FreeSurface(surface);
}

dn_window_size dn_window_measure(const dn_window *window) {
    dn_window_size size;

    SDL_GetWindowSize(window->handle, &size.width, &size.height);
    return size;
}

int dn_display_count(void) {
    return SDL_max(SDL_GetNumVideoDisplays(), 0);
}

dn_display_mode dn_display_mode_of(int display) {
    const char *name = SDL_GetDisplayName(display);
    SDL_DisplayMode mode = {0};
    SDL_Rect bounds = {0};

    SDL_GetDesktopDisplayMode(display, &mode);
    SDL_GetDisplayBounds(display, &bounds);
    return (dn_display_mode){name ? name : "", {bounds.w, bounds.h}, mode.refresh_rate};
}

int dn_window_display(const dn_window *window) {
    int display = SDL_GetWindowDisplayIndex(window->handle);
    return SDL_max(display, 0);
}

void dn_window_move_to_display(dn_window *window, int display) {
    Uint32 fullscreen = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN_DESKTOP;
    int middle = (int)SDL_WINDOWPOS_CENTERED_DISPLAY((unsigned)display);

    /* Only a window can be moved. */
    SDL_SetWindowFullscreen(window->handle, 0);
    SDL_SetWindowPosition(window->handle, middle, middle);
    SDL_SetWindowFullscreen(window->handle, fullscreen);
}

/* NULL, as when the system has no such cursor, gives its usual one. */
static void use_cursor(dn_window *window, SDL_Cursor *cursor) {
    SDL_SetCursor(cursor ? cursor : SDL_GetDefaultCursor());
    SDL_FreeCursor(window->cursor);
    window->cursor = cursor;
}

void dn_window_set_cursor_shape(dn_window *window, dn_cursor_shape shape) {
    static const SDL_SystemCursor shapes[] = {
        [DN_CURSOR_ARROW] = SDL_SYSTEM_CURSOR_ARROW,
        [DN_CURSOR_HAND] = SDL_SYSTEM_CURSOR_HAND,
        [DN_CURSOR_TEXT] = SDL_SYSTEM_CURSOR_IBEAM,
        [DN_CURSOR_CROSSHAIR] = SDL_SYSTEM_CURSOR_CROSSHAIR,
        [DN_CURSOR_MOVE] = SDL_SYSTEM_CURSOR_SIZEALL,
        [DN_CURSOR_RESIZE_X] = SDL_SYSTEM_CURSOR_SIZEWE,
        [DN_CURSOR_RESIZE_Y] = SDL_SYSTEM_CURSOR_SIZENS,
        [DN_CURSOR_FORBIDDEN] = SDL_SYSTEM_CURSOR_NO,
        [DN_CURSOR_WAIT] = SDL_SYSTEM_CURSOR_WAIT,
    };
    bool is_known = (size_t)shape < DN_COUNT_OF(shapes);

    use_cursor(window, is_known ? SDL_CreateSystemCursor(shapes[shape]) : NULL);
}

void dn_window_set_cursor_image(dn_window *window, dn_window_picture image, int x, int y) {
    SDL_Surface *surface = surface_of(image);

    use_cursor(window, SDL_CreateColorCursor(surface, x, y));
    SDL_FreeSurface(surface);
}

void dn_window_set_cursor_mode(dn_window *window, bool hidden, bool captured) {
    window->is_captured = captured;

    if (!window->is_headless) {
        SDL_ShowCursor(hidden || captured ? SDL_DISABLE : SDL_ENABLE);
        SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
    }
}

char *dn_clipboard_read(void) {
    if (DN_IN_BROWSER) {
        dn_fail("a browser lets the player paste only into a text field");
        return NULL;
    }

    return dn_clipboard_get();
}

void dn_pad_rumble(int pad, float low, float high, float seconds) {
    SDL_GameController *controller = SDL_GameControllerFromInstanceID(pad);

    /* SDL has no rumble there. */
    for (int i = 0; DN_IN_BROWSER && i < SDL_NumJoysticks(); i++) {
        if (SDL_JoystickGetDeviceInstanceID(i) == pad) {
            dn_browser_rumble(i, low, high, seconds);
        }
    }

    /* To SDL, no time is for ever. */
    if (controller) {
        SDL_GameControllerRumble(controller, (Uint16)(low * UINT16_MAX),
                                 (Uint16)(high * UINT16_MAX),
                                 (Uint32)dn_clamp(seconds * 1000, 1, UINT16_MAX));
    }
}
