/* The platform module is all that the engine asks of SDL about the machine: a window, its events,
 * time, threads and the names of keys. Its headers show no SDL type, so nothing above it depends
 * on SDL's version.
 *
 * The app polls the window in each frame, and events_sdl.c turns each of SDL's events into a
 * dn_raw_event, which is where a key press enters the engine. window_sdl.c opens the window and its
 * GL context, and
 * desktop.h has the rest of what a game asks of it. system.h has time and the user's folders,
 * thread.h and pool.c have threads, and names_sdl.c names the keys and buttons. On Windows,
 * start_windows.c runs before main. On the web, browser.h has what SDL lacks there. */
#ifndef DUNLIN_PLATFORM_WINDOW_H
#define DUNLIN_PLATFORM_WINDOW_H

#include "dunlin/platform.h"

typedef struct dn_window dn_window;

typedef enum dn_window_graphics {
    DN_WINDOW_PLAIN = 0, /* for SDL_Renderer */
    DN_WINDOW_GL = 1,    /* with a current OpenGL 3.3 core context */
    DN_WINDOW_GLES = 2,  /* with a current OpenGL ES 3.0 context */
} dn_window_graphics;

typedef struct dn_window_desc {
    const char *title;
    int width, height; /* in the desktop's units, which HiDPI makes larger than pixels */
    int scale;         /* how many logical screens wide that is, if it is a whole number */
    bool resizable;
    bool fullscreen;
    bool vsync;
    bool headless; /* needs no display, and is never shown */
    bool uses_gpu; /* through a context of its own, or through SDL_Renderer */
    dn_window_graphics graphics;
} dn_window_desc;

typedef struct dn_window_size {
    int width, height;
} dn_window_size;

/* The size that a window opens at: the one asked for, or less in the same shape if `room` is too
 * small. It stays a whole multiple of the logical screen where it can, which keeps pixel art even.
 */
dn_window_size dn_window_fit(const dn_window_desc *desc, dn_window_size room);

/* Fails, saying so, if there is no display to open a window on. */
bool dn_display_exists(void);

/* Fails if there is no display, unless headless, or if the context cannot be made. A process has
 * one window at a time. */
dn_window *dn_window_open(const dn_window_desc *desc);
void dn_window_close(dn_window *window);

/* The size in pixels of what is drawn to. */
void dn_window_pixel_size(const dn_window *window, int *width, int *height);

/* Pixels to one of the desktop's units: above 1 on HiDPI. */
float dn_window_pixel_ratio(const dn_window *window);

void dn_window_resize(dn_window *window, int width, int height);
void dn_window_set_fullscreen(dn_window *window, bool fullscreen);
bool dn_window_is_minimized(const dn_window *window);

/* The display's refresh rate in hertz, or 60 if it is unknown. */
int dn_window_refresh_rate(const dn_window *window);

void dn_window_gl_swap(dn_window *window);

/* Returns NULL if the current context lacks the function. */
typedef void (*dn_gl_function)(void);
dn_gl_function dn_window_gl_function(const char *name);

struct SDL_Window *dn_window_sdl(const dn_window *window);

/* Takes the next event, with any position in pixels of the window. */
bool dn_window_poll(dn_window *window, dn_raw_event *event);

/* Shows each SDL_Event to `observer` as it is polled. Returning true drops the event. */
union SDL_Event;
typedef bool dn_window_observer(const union SDL_Event *event, void *user);
void dn_window_observe(dn_window *window, dn_window_observer *observer, void *user);

/* Starts text events and puts the input method's list near `area`, in pixels. NULL stops them. */
void dn_window_set_text_area(dn_window *window, const dn_rect *area);

/* Returns text for dn_free; it is empty if the clipboard holds none. */
char *dn_clipboard_get(void);
void dn_clipboard_set(const char *text);

#endif
