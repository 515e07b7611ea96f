#include "platform/window_sdl.h"

#include "core/array.h"
#include "core/string.h"
#include "dunlin/log.h"
#include "platform/browser.h"
#include "platform/desktop.h"
#include "platform/system.h"

#include <string.h>

enum {
    USUAL_REFRESH_RATE = 60
};

/* SDL's offscreen driver reaches a GPU through EGL, which Windows lacks. There a window is hidden.
 */
static bool is_offscreen(const dn_window_desc *desc) {
    return desc->headless && (!desc->uses_gpu || !dn_is_windows());
}

static void set_hints(const dn_window_desc *desc) {
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, desc->headless ? "0" : "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");

    /* Text fields draw what is being composed, and leave the list of candidates to the system. */
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");

    /* The icon that dunlin_add_game links in. SDL would look for it by a path of limited length. */
    SDL_SetHint(SDL_HINT_WINDOWS_INTRESOURCE_ICON, "1");

    /* In a browser, SDL would suspend the program as it shows a frame, under a callback. */
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_ASYNCIFY, "0");

    /* A headless window never has the focus, without which SDL drops pad events. */
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, desc->headless ? "1" : "0");

    if (is_offscreen(desc)) {
        /* On the web, SDL takes "dummy" only alone. */
        const char *drivers = DN_IN_BROWSER ? "dummy" : "offscreen,dummy";
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, drivers, SDL_HINT_OVERRIDE);
    } else {
        SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    }
}

/* With no display SDL still succeeds, on a driver that shows nothing. */
static bool driver_shows_nothing(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return !strcmp(driver, "offscreen") || !strcmp(driver, "dummy") || !strcmp(driver, "evdev");
}

static bool start_video(const dn_window_desc *desc) {
    set_hints(desc);

    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return dn_fail("there is no display (%s); use --headless to run without one",
                       SDL_GetError());
    }

    if (!desc->headless && driver_shows_nothing()) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        return dn_fail("there is no display; use --headless to run without one");
    }

    return true;
}

bool dn_display_exists(void) {
    if (!start_video(&(dn_window_desc){0})) {
        return false;
    }

    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return true;
}

/* A browser may deny them to a page, and the game can still be played. */
static bool start_pads(void) {
    bool started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;

    if (!started) {
        dn_log(DN_LOG_WARNING, "pads will not work: %s", SDL_GetError());
    }

    return started;
}

static void ask_for_gl(dn_window_graphics graphics) {
    bool embedded = graphics == DN_WINDOW_GLES;

    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        embedded ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, embedded ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

static Uint32 window_flags(const dn_window_desc *desc) {
    Uint32 flags = SDL_WINDOW_ALLOW_HIGHDPI;

    flags |= desc->graphics != DN_WINDOW_PLAIN ? SDL_WINDOW_OPENGL : 0;
    flags |= desc->fullscreen && !desc->headless ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0;

    /* A canvas always takes the size of its frame. */
    flags |= desc->headless && !is_offscreen(desc) ? SDL_WINDOW_HIDDEN : 0;
    flags |= desc->resizable || DN_IN_BROWSER ? SDL_WINDOW_RESIZABLE : 0;
    return flags;
}

dn_window_size dn_window_fit(const dn_window_desc *desc, dn_window_size room) {
    double share = SDL_min((double)room.width / desc->width, (double)room.height / desc->height);
    if (share >= 1 || share <= 0) {
        return (dn_window_size){desc->width, desc->height};
    }

    double whole_scale = SDL_floor(share * desc->scale + 1e-9);
    share = whole_scale >= 1 ? whole_scale / desc->scale : share;

    return (dn_window_size){SDL_max((int)(desc->width * share + 0.5), 1),
                            SDL_max((int)(desc->height * share + 0.5), 1)};
}

/* A display without its task bars. Empty if that is unknown, or does not matter. */
static SDL_Rect usable_area(const dn_window_desc *desc, int display) {
    SDL_Rect area;
    return !desc->headless && SDL_GetDisplayUsableBounds(display, &area) == 0 ? area
                                                                              : (SDL_Rect){0};
}

/* Only a window that is open can say how thick its title bar and borders are. */
static void make_room_for_frame(SDL_Window *handle, const dn_window_desc *desc, SDL_Rect area) {
    int top;
    int left;
    int bottom;
    int right;

    if (SDL_RectEmpty(&area) ||
        SDL_GetWindowBordersSize(handle, &top, &left, &bottom, &right) != 0) {
        return;
    }

    dn_window_size room = {area.w - left - right, area.h - top - bottom};
    dn_window_size size = dn_window_fit(desc, room);

    SDL_SetWindowSize(handle, size.width, size.height);
    SDL_SetWindowPosition(handle, area.x + left + (room.width - size.width) / 2,
                          area.y + top + (room.height - size.height) / 2);
}

static bool create_window(dn_window *window, const dn_window_desc *desc) {
    SDL_GL_ResetAttributes();
    if (desc->graphics != DN_WINDOW_PLAIN) {
        ask_for_gl(desc->graphics);
    }

    SDL_Rect area = usable_area(desc, 0);
    dn_window_size size = dn_window_fit(desc, (dn_window_size){area.w, area.h});

    window->handle =
        SDL_CreateWindow(desc->title ? desc->title : "Dunlin", SDL_WINDOWPOS_CENTERED,
                         SDL_WINDOWPOS_CENTERED, size.width, size.height, window_flags(desc));
    if (!window->handle) {
        return dn_fail("cannot open a window: %s", SDL_GetError());
    }

    make_room_for_frame(window->handle, desc, area);
    if (desc->graphics == DN_WINDOW_PLAIN) {
        return true;
    }

    window->context = SDL_GL_CreateContext(window->handle);
    if (!window->context) {
        return dn_fail("cannot make an OpenGL context: %s", SDL_GetError());
    }

    /* Where this is refused, the app's frame limiter stands in. */
    SDL_GL_SetSwapInterval(desc->vsync && !desc->headless);
    return true;
}

dn_window *dn_window_open(const dn_window_desc *desc) {
    if (!start_video(desc)) {
        return NULL;
    }

    dn_window *window = dn_alloc(sizeof *window);
    window->is_headless = desc->headless;
    window->finds_pads = start_pads();

    if (!create_window(window, desc)) {
        dn_window_close(window);
        return NULL;
    }

    /* Left on, an input method would take the keys that a game is played with. */
    SDL_StopTextInput();
    return window;
}

void dn_window_close(dn_window *window) {
    if (!window) {
        return;
    }

    for (size_t i = 0; i < arrlenu(window->pads); i++) {
        SDL_GameControllerClose(window->pads[i]);
    }

    dn_window_set_cursor_mode(window, false, false);
    SDL_FreeCursor(window->cursor);
    SDL_GL_DeleteContext(window->context);
    SDL_DestroyWindow(window->handle);

    if (window->finds_pads) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }

    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    arrfree(window->pads);
    dn_free(window->text);
    dn_free(window);
}

void dn_window_pixel_size(const dn_window *window, int *width, int *height) {
    SDL_GetWindowSizeInPixels(window->handle, width, height);
}

float dn_window_pixel_ratio(const dn_window *window) {
    int units;
    int pixels;
    int unused;

    SDL_GetWindowSize(window->handle, &units, &unused);
    dn_window_pixel_size(window, &pixels, &unused);
    return units > 0 && pixels > 0 ? (float)pixels / (float)units : 1;
}

void dn_window_resize(dn_window *window, int width, int height) {
    SDL_SetWindowSize(window->handle, width, height);
}

void dn_window_resize_to_fit(dn_window *window, dn_window_size size) {
    dn_window_desc desc = {
        .width = size.width, .height = size.height, .headless = window->is_headless};
    SDL_Rect area = usable_area(&desc, dn_window_display(window));

    size = dn_window_fit(&desc, (dn_window_size){area.w, area.h});
    SDL_RestoreWindow(window->handle);
    SDL_SetWindowSize(window->handle, size.width, size.height);
    make_room_for_frame(window->handle, &desc, area);
}

void dn_window_set_fullscreen(dn_window *window, bool fullscreen) {
    if (window->is_headless) {
        return;
    }

    if (DN_IN_BROWSER) {
        dn_browser_set_fullscreen(fullscreen);
    } else {
        SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

bool dn_window_is_minimized(const dn_window *window) {
    return (SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED) != 0;
}

int dn_window_refresh_rate(const dn_window *window) {
    SDL_DisplayMode mode;
    int display = SDL_GetWindowDisplayIndex(window->handle);

    if (display < 0 || SDL_GetCurrentDisplayMode(display, &mode) != 0 || mode.refresh_rate <= 0) {
        return USUAL_REFRESH_RATE;
    }

    return mode.refresh_rate;
}

void dn_window_gl_swap(dn_window *window) {
    SDL_GL_SwapWindow(window->handle);
}

dn_gl_function dn_window_gl_function(const char *name) {
    /* ISO C has no cast from an object pointer to a function pointer. */
    void *address = SDL_GL_GetProcAddress(name);
    dn_gl_function function;

    memcpy(&function, &address, sizeof function);
    return function;
}

struct SDL_Window *dn_window_sdl(const dn_window *window) {
    return window->handle;
}

void dn_window_set_text_area(dn_window *window, const dn_rect *area) {
    float ratio = dn_window_pixel_ratio(window);
    dn_rect place = area ? *area : (dn_rect){0};
    place = (dn_rect){place.x / ratio, place.y / ratio, place.w / ratio, place.h / ratio};

    if (DN_IN_BROWSER) {
        dn_browser_set_text_area(area ? &place : NULL);
    }

    if (!area) {
        SDL_StopTextInput();
        return;
    }

    SDL_SetTextInputRect(&(SDL_Rect){(int)place.x, (int)place.y, (int)place.w, (int)place.h});

    if (!SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    }
}

char *dn_clipboard_get(void) {
    char *theirs = SDL_GetClipboardText();
    char *ours = dn_string_copy(theirs ? theirs : "");

    SDL_free(theirs);
    return ours;
}

void dn_clipboard_set(const char *text) {
    SDL_SetClipboardText(text);

    if (DN_IN_BROWSER) {
        dn_browser_copy(text);
    }
}
