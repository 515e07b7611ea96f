/* What joins a game to the desktop. window.c has the calls for the window and the clipboard,
 * cursor.c shows the top scene's cursor, and drops.c takes dropped files to play. */
#ifndef DUNLIN_APP_DESKTOP_H
#define DUNLIN_APP_DESKTOP_H

#include "dunlin/app.h"
#include "replay/driver.h"

typedef struct dn_desktop {
    /* What the window was last told. */
    dn_mouse_cursor cursor;
    int cursor_scale;

    /* These wait, because the screen must keep its size through a tick or a drawing. */
    dn_window_size next_size;
    int next_display;
    bool is_moving;

    dn_dropped *drops; /* that wait for the next tick */
} dn_desktop;

/* Call them in each frame, between its ticks and its drawing. */
void dn_app_follow_window(dn_app *app);
void dn_app_follow_cursor(dn_app *app);

/* Whether the event is of a captured mouse, and so none of the UI's business. */
bool dn_app_captures(const dn_app *app, const dn_raw_event *event);

/* Reads the file now, if the game listens for drops, and keeps it for dn_app_play_drops. */
void dn_app_take_drop(dn_app *app, const char *path);
void dn_app_play_drops(dn_app *app);
void dn_app_deliver_drop(void *app, const dn_dropped *file);
void dn_app_free_drops(dn_app *app);

#endif
