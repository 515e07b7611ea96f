/* The window, the displays, the clipboard and dropped files. The cursor is a field of dn_scene, and
 * rumble is in input.h.
 *
 *     dn_app_set_title(scene->app, "Crabs: level 2");
 *     DN_SUBSCRIBE(scene->bus, dn_file_dropped, open_level, scene);
 *
 * The clipboard's text and dropped files are recorded, so play may use them. What the calls for the
 * window and the displays return is not: show it in a menu, and keep it out of play. */
#ifndef DUNLIN_DESKTOP_H
#define DUNLIN_DESKTOP_H

#include "dunlin/app.h"
#include "dunlin/bitmap.h"

DN_BEGIN_API

/* Sizes are in the desktop's units, which HiDPI makes larger than pixels. */
typedef struct dn_window_info {
    int width, height;
    int display; /* the one that it is on */
} dn_window_info;

dn_window_info dn_app_window(const dn_app *app);

void dn_app_set_title(dn_app *app, const char *title);

/* Copies the bitmap. Fails in a browser. */
bool dn_app_set_icon(dn_app *app, const dn_bitmap *icon);

/* Takes effect after this frame's ticks, or once the full screen is left. A size that is too large
 * for the display shrinks to fit, in the same shape. Fails in a browser. */
bool dn_app_set_window_size(dn_app *app, int width, int height);

typedef struct dn_display {
    const char *name; /* lasts until the next frame */
    int width, height;
    int refresh_rate; /* in hertz; zero if it is unknown */
} dn_display;

/* Display 0 is the main one. An index out of range gives zeros and an empty name. */
int dn_app_display_count(const dn_app *app);
dn_display dn_app_display(const dn_app *app, int index);

/* Puts the window, or the full screen, in the middle of a display, after this frame's ticks. Fails
 * if there is no such display, and in a browser. */
bool dn_app_move_to_display(dn_app *app, int index);

/* Returns a copy of its text, for dn_free, which is "" if it holds none. Fails in a browser. */
char *dn_app_clipboard(dn_app *app);

/* A replay leaves the clipboard as it is. */
void dn_app_set_clipboard(dn_app *app, const char *text);

/* Emitted on the app's bus, before a tick, for each file that the player has dropped on the window.
 * What it points to lasts until the listener returns. */
typedef struct dn_file_dropped {
    const char *name;  /* without its folder */
    const void *bytes; /* with a zero after them; NULL if it could not be read */
    size_t size;
    const char *error; /* why not, or NULL */
} dn_file_dropped;
DN_TYPE_DECLARE(dn_file_dropped);

DN_END_API

#endif
